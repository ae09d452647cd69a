import json
import math
import subprocess
import sys
from itertools import combinations
from random import Random

import pytest
import yaml
from manual import example

from spatial_nlu.cli.main import main
from spatial_nlu.planning.common_sense.belonging import homes
from spatial_nlu.planning.common_sense.hiding import likely_places
from spatial_nlu.planning.common_sense.knowledge import Knowledge
from spatial_nlu.planning.common_sense.locations import read_locations
from spatial_nlu.planning.common_sense.templates import Templates
from spatial_nlu.training.embedding import shipped_embed
from spatial_nlu.training.evaluate_belonging import evaluate_tidying
from spatial_nlu.training.household import Household
from spatial_nlu.training.triples import read_triples
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.geometry import is_on_table, overlapping
from spatial_nlu.world.scene import Scene, SceneObject

SIZES = {"plate": (0.14, 0.14), "laptop": (0.2, 0.14), "saucer": (0.08, 0.08), "bowl": (0.12, 0.12)}
SIZES |= dict.fromkeys(["fork", "knife", "spoon", "pen"], (0.02, 0.11))


@pytest.fixture(scope="module")
def embed():
    return shipped_embed()


def thing(label, key=None, xy=(0, 0), bottom=0.0, **fields):
    size = fields.pop("size", (*SIZES.get(label, (0.04, 0.04)), 0.02))
    return SceneObject(id=key or label, label=label, position=(*xy, bottom + size[2] / 2), size=size, **fields)


def block(color=None, side=0.04, label="block", **fields):
    return {"label": label, "color": color, "size": (side,) * 3, **fields}


def tidy(embed, contents, loose, bowls=None):
    """The index of each loose thing's bowl, and whether it is sure."""

    def made(fields, **more):
        return thing(**({"label": fields} if isinstance(fields, str) else fields), **more)

    objects = []
    for k, (bowl, inside) in enumerate(zip(bowls or ["bowl"] * len(contents), contents, strict=True)):
        objects.append(made(bowl, key=str(k), xy=(0.3 * k, 0), shape="bowl", size=(0.28, 0.28, 0.04)))
        for n, one in enumerate(inside):
            objects.append(made(one, key=f"{k}.{n}", xy=(0.3 * k + 0.06 * n - 0.09, 0), bottom=0.003))
    items = [made(one, key=f"loose{n}", xy=(0.07 * n, -0.3)) for n, one in enumerate(loose)]
    found = homes(Scene(table=(3, 1), objects=objects + items), items, embed, Knowledge.load())
    return [int(found[item.id].container) for item in items], [found[item.id].is_sure for item in items]


def numbered(*numbers):
    return [f"block {number}" for number in numbers]


RED, BLUE, GREEN, YELLOW = map(block, ["red", "blue", "green", "yellow"])
BALL = {"label": "ball", "shape": "sphere"}
ODD = {"red": ["apple", "cup", "pen"], "blue": ["sock", "ball", "fork"]}
SORTINGS = {
    "colour": ([[RED], [BLUE]], [BLUE, RED], [1, 0]),
    "two colours together": ([[RED, GREEN], [BLUE, YELLOW]], [YELLOW, GREEN], [1, 0]),
    "colour, with a slip": ([[RED, RED, RED, BLUE], [BLUE, BLUE]], [BLUE, RED], [1, 0]),
    "colour, not kind": ([[RED, block("red", **BALL)], [BLUE, block("blue", **BALL)]], [block("blue", **BALL)], [1]),
    "colour, of odd things": (
        [[block(color, label=label) for label in labels] for color, labels in ODD.items()],
        [block("blue", label="stapler"), block("red", label="comb")],
        [1, 0],
    ),
    "kind, not colour": ([[RED, BLUE], [block("green", **BALL), block("red", **BALL)]], [GREEN], [0]),
    "shape": ([[RED, BLUE], [block(c, shape="cylinder") for c in ("red", "green")]], [GREEN], [0]),
    "size": (
        [[block("red", 0.03), block("blue", 0.031)], [block("green", 0.05), block("red", 0.052)]],
        [block("green", 0.029), block("blue", 0.049)],
        [0, 1],
    ),
    "shade": ([[block("black"), block("navy")], [block("white"), block("beige")]], [block("ivory")], [1]),
    "parity": ([numbered(1, 3, 7), numbered(2, 6, 8)], numbered(4, 9, 12), [1, 0, 1]),
    "low and high": ([numbered(1, 2, 4), numbered(13, 16, 17)], numbered(14, 3), [1, 0]),
    "a new colour": ([[RED], [BLUE], []], [GREEN, RED], [2, 0]),
    "all together": ([[RED, GREEN], []], [BLUE], [0]),
    "like the one": ([[RED], []], [BLUE], [0]),
    "another kind": ([[RED, GREEN], []], ["fork", BLUE], [1, 0]),
    "meaning": ([["apple", "pear"], ["hammer", "pliers"]], ["chisel", "quince"], [1, 0]),
    "meaning, not colour": (
        [[block("red", label="apple")], [block("black", label="hammer")]],
        [block("red", label="screwdriver")],
        [1],
    ),
    "meaning and colour": ([[block("red", label="apple"), "pear"], [RED, RED], [BLUE, BLUE]], [RED, "plum"], [1, 0]),
    "a narrower kind": ([["wool socks", "knee socks"], ["blouse", "chinos"]], ["tube socks", "cardigan"], [0, 1]),
    "material": (
        [["wooden spoon", "wooden bowl"], ["steel fork", "metal plate"]],
        ["wooden plate", "steel bowl"],
        [0, 1],
    ),
}


@pytest.mark.parametrize("name", SORTINGS)
def test_tidying_follows_the_rule_that_the_examples_show(embed, name):
    contents, loose, wanted = SORTINGS[name]
    assert tidy(embed, contents, loose) == (wanted, [True] * len(loose))


@pytest.mark.parametrize("rule", ["color", "side", "label"])
def test_tidying_ignores_what_varies_at_random(embed, rule):
    rng, right = Random(0), 0
    values = {"color": ["red", "blue", "green"], "side": [0.025, 0.036, 0.05], "label": ["block", "ball", "cylinder"]}

    def draw(k):
        return block(**{key: one[k] if key == rule else rng.choice(one) for key, one in values.items()})

    for _ in range(20):
        contents = [[draw(k) for _ in range(3)] for k in range(3)]
        right += tidy(embed, contents, [draw(k) for k in range(3)])[0] == [0, 1, 2]
    assert right >= 19


def test_empty_containers_go_by_their_labels_and_colours(embed):
    found = tidy(embed, [[]] * 3, ["soda can", "banana", "wrench"], ["toolbox", "recycling bin", "fruit bowl"])
    assert found == ([1, 2, 0], [True] * 3)
    bowls = [{"label": "bowl", "color": color} for color in ("blue", "red")]
    assert tidy(embed, [[], []], [RED, BLUE], bowls) == ([1, 0], [True] * 2)
    assert tidy(embed, [[], [RED]], [RED, BLUE], bowls)[0] == [1, 0]
    assert tidy(embed, [[RED], [BLUE]], [RED, BLUE], bowls)[0] == [0, 1]
    assert tidy(embed, [[], []], [RED, BLUE], ["fruit bowl", "toy box"]) == ([1, 1], [True] * 2)


def test_with_nothing_to_go_on_it_is_unsure_but_keeps_like_with_like(embed):
    found, sure = tidy(embed, [[], []], [RED, BLUE, RED, BLUE])
    assert found[:2] == found[2:] and found[0] != found[1] and not any(sure)
    assert tidy(embed, [[RED], [BLUE]], [GREEN])[1] == [False]
    assert tidy(embed, [[], []], [RED], ["bowl", "tray"])[1] == [False]
    assert tidy(embed, [[]], [RED]) == ([0], [True])
    assert homes(Scene(table=(1, 1), objects=[thing("pen")]), [thing("pen")], embed, Knowledge.load()) == {}


def test_scenarios_are_read_and_scored(embed, tmp_path):
    scenario = {
        "receptacles": ["crate", "tub"],
        "seen_placements": [["leek", "crate"], ["Jenga", "tub"]],
        "unseen_placements": [["dominoes", "tub"], ["radish", "tub"]],
    }
    (tmp_path / "tidying").mkdir()
    (tmp_path / "tidying" / "scenarios.yml").write_text(yaml.safe_dump([scenario]))
    assert evaluate_tidying(tmp_path, embed)["all: right"] == 0.5


def test_generated_scenarios_never_show_the_answer():
    household, rng = Household(Random(0)), Random(1)
    for scenario in (household.scenario(rng) for _ in range(50)):
        assert set(scenario.homes) == set(range(len(scenario.containers)))
        assert not set(scenario.loose) & {k for inside in scenario.contents for k in inside}


PLACES = [thing(label) for label in ("pencil case", "toolbox", "fruit bowl", "jewelry box")]


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("the Spanner", "toolbox"),
        ("a ripe quince", "fruit bowl"),
        ("my earrings", "jewelry box"),
        ("pen", "pencil case"),
    ],
)
def test_the_usual_place_is_searched_first(embed, words, place):
    order = likely_places(words, PLACES, embed, Knowledge.load())
    assert order[0] == place and sorted(order) == sorted(one.id for one in PLACES)


def test_a_file_of_locations_outweighs_common_sense(embed, tmp_path):
    path = tmp_path / "places.tsv"
    path.write_text(
        "thing\trelation\tplace\r\nspare_key\tAtLocation\tfruit_bowl\r\n\r\nkey\tisa\ttool\r\n", "utf-8-sig"
    )
    assert read_locations(path) == [("spare key", "fruit bowl")]
    assert likely_places("the spare key", PLACES, embed, Knowledge.load(path))[0] == "fruit bowl"
    assert likely_places("the spare key", PLACES, embed, Knowledge.load())[0] != "fruit bowl"


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "no row"), (b"a\tatlocation\tb\nc\tatlocation\n", "line 2"), (b"\xff\xfe", "UTF-8")]
)
def test_a_bad_file_of_locations_is_explained(tmp_path, content, message):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Knowledge.load(tmp_path / "bad")


@pytest.mark.parametrize(
    ("item", "relation", "anchor", "direction"),
    [
        ("spoon", "with", "bowl", (1, 0)),
        ("fork", "with", "plate", (-1, 0)),
        ("cake fork", "next to", "plate", (-1, 0)),
        ("mouse", "with", "laptop", (1, 0)),
        ("fork", "right of", "plate", (1, 0)),
        ("block", "behind", "bowl", (0, 1)),
        ("block", "with", "laptop", (-1, 0)),
    ],
)
def test_a_thing_goes_on_its_usual_side(embed, item, relation, anchor, direction):
    item, anchor = thing(item, xy=(-0.2, 0.1)), thing(anchor)
    spot = Templates(embed).place(item, relation, anchor)
    assert math.dist([value / math.hypot(*spot.xy) for value in spot.xy], direction) < 0.4
    assert spot.on is None and not overlapping(item.at((*spot.xy, 0)), [anchor])


def test_a_cup_goes_on_its_saucer_and_an_unusual_request_is_kept(embed):
    assert Templates(embed).place(thing("cup"), "with", thing("saucer")).on == "saucer"
    assert Templates(embed).place(thing("saucer"), "with", thing("cup")).on is None
    assert Templates(embed).place(thing("plate"), "on", thing("cup")).on == "cup"


def arrange(embed, labels, shown=(), table=(0.6, 0.4)):
    items = [thing(label, f"{label}{labels[:k].count(label) or ''}") for k, label in enumerate(labels)]
    scene = Scene(table=table, objects=items)
    spots = Templates(embed, shown).arrange(items, scene)
    assert all(is_on_table(scene[key].at((*spot.xy, 0)), scene) for key, spot in spots.items())
    return spots, {key: scene[key].at((*spot.xy, 0)) for key, spot in spots.items() if not spot.on}


def test_a_table_is_set(embed):
    spots, laid = arrange(embed, ["spoon", "cup", "hammer", "knife", "glass", "fork", "plate", "saucer", "block"])
    across = [spots[key].xy[0] for key in ("fork", "plate", "knife", "spoon")]
    assert across == sorted(across) and spots["glass"].xy > spots["plate"].xy
    assert spots["cup"] == (spots["saucer"].xy, "saucer") and not {"hammer", "block"} & spots.keys()
    assert not any(overlapping(first, [second]) for first, second in combinations(laid.values(), 2))


@pytest.mark.parametrize("count", [2, 4])
def test_each_plate_gets_a_place_and_the_far_ones_face_back(embed, count):
    spots, _ = arrange(embed, ["plate", "fork", "knife"] * count)
    for k in ["", *range(1, count)]:
        (x, y), fork, knife = (spots[f"{label}{k}"].xy for label in ("plate", "fork", "knife"))
        assert 0.05 < (x - fork[0]) * -math.copysign(1, y) < 0.12 and (fork[0] - x) * (knife[0] - x) < 0


def test_things_without_a_convention_are_not_arranged_and_a_small_table_is_kept_to(embed):
    assert arrange(embed, ["block", "block", "ball"])[0] == {}
    assert len(arrange(embed, ["laptop", "mouse", "notebook", "lamp"], table=(0.25, 0.2))[0]) == 4


LEFT_HANDED = [thing("plate", xy=(0.05, 0)), thing("fork", xy=(0.15, 0)), thing("dinosaur", xy=(0.05, 0.12))]


def test_what_was_shown_outweighs_convention(embed):
    assert Templates(embed, [LEFT_HANDED]).place(thing("fork"), "with", thing("plate")).xy == pytest.approx((0.1, 0))
    assert Templates(embed, [LEFT_HANDED]).place(thing("fork"), "left of", thing("plate")).xy[0] < 0
    spots, _ = arrange(embed, ["dinosaur", "fork", "plate", "napkin"], [LEFT_HANDED])
    assert all(spots[part.id].xy == pytest.approx(part.position[:2]) for part in LEFT_HANDED)
    assert spots["napkin"].xy[0] < 0
    spots, _ = arrange(embed, ["plate", "fork"] * 2, [LEFT_HANDED])
    assert all(spots[f"fork{k}"].xy[0] > spots[f"plate{k}"].xy[0] for k in ("", 1))


def test_the_latest_showing_counts(embed):
    later = [thing("plate"), thing("fork", xy=(0, 0.15))]
    assert Templates(embed, [LEFT_HANDED, later]).place(thing("fork"), "with", thing("plate")).xy == (0, 0.15)


def test_training_on_visual_genome_teaches_a_relation(embed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kite = {"name": "Kite", "x": 100, "y": 0, "w": 100, "h": 100}
    child = {"names": ["child"], "x": 100, "y": 200, "w": 100, "h": 100}
    path = tmp_path / "relationships.json"
    related = [{"predicate": "FLOWN BY", "subject": kite, "object": child}]
    path.write_text(json.dumps([{"image_id": 1, "relationships": related}, {"image_id": 2, "relationships": []}]))
    (found,) = read_triples(path)
    assert found[:3] == ("child", "flown by", "kite") and found.target[:4] == pytest.approx([0, 2, 0, 0])
    assert main([*example("train --model templates --extra").arguments, "--steps", "150"]) == 0
    x, y = (
        Templates(embed, weights=tmp_path / "out/conventions/templates.safetensors")
        .place(thing("kite"), "flown by", thing("child"))
        .xy
    )
    assert y > 3 * abs(x)
    path.write_text(json.dumps([{"relationships": [{"predicate": "on", "subject": kite}]}]))
    with pytest.raises(InputError, match="image 1"):
        read_triples(path)


def test_arrangements_are_read_for_training(tmp_path):
    scene = Scene(table=(1, 1), objects=[thing("saucer"), thing("cup", bottom=0.02)])
    (tmp_path / "shown.jsonl").write_text(scene.model_dump_json() + "\n\n")
    assert {one.item: one.target[4] for one in read_triples(tmp_path / "shown.jsonl")} == {"cup": 1, "saucer": 0}


def test_none_of_it_imports_torch():
    modules = ", ".join(f"spatial_nlu.planning.common_sense.{name}" for name in ("belonging", "hiding", "templates"))
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'torch' not in sys.modules"], check=True)
