"""Relations to places, and places to moves."""

import itertools
import json
from pathlib import Path
from random import Random

import pytest
from things import block, bowl, table, thing

from spatial_nlu.planning.arranging import Stage, moves_for
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.shapes import SHAPES, Build, in_cells
from spatial_nlu.planning.timeline import in_order, starts_and_ends
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import footprint, is_on_table, overlapping, resting_on
from spatial_nlu.world.goals import Goal
from spatial_nlu.world.messages import Move
from spatial_nlu.world.relations import holds
from spatial_nlu.world.topology import CONVERSE, compose

COLORS = ("red", "green", "blue", "yellow", "pink", "cyan")
SCENE = table(*(block(color, -0.25 + 0.1 * n, -0.13) for n, color in enumerate(COLORS)), bowl(0, 0.1))


def fact(words, scene=SCENE, **more):
    item, kind, *others = words.split()
    return Fact(kind, scene[item], tuple(scene[key] for key in others), **more)


def planned(stage, scene=SCENE, limits=None):
    """Each move takes an uncovered object to a free place on the table."""
    moves = moves_for(stage, scene, limits or Limits())
    for move in moves:
        assert resting_on(scene[move.object], scene) == []
        scene = move.made_in(scene)
        item = scene[move.object]
        level = [one for one in overlapping(item, scene.objects) if one.top > item.bottom + 0.002]
        assert is_on_table(item, scene) and all(one.is_container for one in level)
    return moves, scene


@pytest.mark.parametrize("seed", range(25))
def test_relations_that_some_table_has_are_all_made_true(seed):
    rng = Random(seed)
    spots = rng.sample([(x * 0.07, y * 0.07) for x in range(-2, 3) for y in (-1, 0)], 5)
    model = table(*(block(color, *spot) for color, spot in zip(COLORS, spots, strict=False)))
    true = [
        f"{a.id} {kind} {b.id}"
        for a, b in itertools.permutations(model.objects, 2)
        for kind in ("left", "right", "front", "behind", "near")
        if holds(kind, a, b, model)
    ]
    said = rng.sample(true, 4)
    _, scene = planned(Stage([fact(words) for words in said]))
    assert [
        words for words in said for a, kind, b in [words.split()] if not holds(kind, scene[a], scene[b], scene)
    ] == []


def test_what_is_true_already_needs_no_move():
    assert planned(Stage([fact("red left green"), fact("pink right blue")]))[0] == []


@pytest.mark.parametrize(
    ("conflicting", "spare"),
    [
        (["red left green", "green left blue", "blue left red"], "pink behind cyan"),
        (["red on green", "green on red"], "blue left pink"),
        (["red on green", "red left green"], "blue in bowl"),
        (["red far green", "green touching red"], "blue left pink"),
        (["red in bowl", "green touching red", "green far bowl"], "blue left pink"),
    ],
)
def test_a_conflict_is_named_and_nothing_else_is(conflicting, spare):
    with pytest.raises(RefusedError, match="conflict") as refusal:
        moves_for(Stage([fact(words) for words in (spare, *conflicting)]), SCENE, Limits())
    assert all(str(fact(words)) in str(refusal.value) for words in conflicting)
    assert str(fact(spare)) not in str(refusal.value)


def test_the_compositions_are_the_published_ones():
    assert sum(len(compose(a, b)) for a in CONVERSE for b in CONVERSE) == 193
    assert compose("NTPP", "EC") == {"DC"} and compose("EC", "TPP") == {"EC", "PO", "TPP", "NTPP"}
    path = Path(__file__).parents[2] / "shared/data/algebras/RCC8_Algebra.json"
    if path.exists():
        for first, row in json.loads(path.read_bytes())["TransTable"].items():
            for second, allowed in row.items():
                assert compose(first, second) == set(allowed.split("|") if isinstance(allowed, str) else allowed)


@pytest.mark.parametrize(("name", "size"), [("row", 6), ("tower", 4), ("pyramid", 3), ("staircase", 3), ("square", 2)])
def test_a_shape_leaves_one_part_where_it_stands(name, size):
    cells = next(itertools.islice(SHAPES[name].sizes(), size - 1, None))
    parts = in_cells(cells, SCENE.objects[: len(cells)], SHAPES[name].gap)
    stage = Stage(builds=[Build(name, parts, [0] * len(parts))])
    moves, scene = planned(stage)
    assert len(moves) < len(cells)
    assert planned(stage, scene)[0] == []


def test_a_cycle_of_places_takes_one_parking_move():
    ring = COLORS[:4]
    facts = [Fact("at", SCENE[a], point=SCENE[b].position[:2]) for a, b in zip(ring, ring[1:] + ring[:1], strict=True)]
    assert len(planned(Stage(facts))[0]) == 5


def test_an_anchor_that_lies_on_the_object_is_parked_first():
    scene = table(block("red", 0, 0), block("green", 0, 0, 0.04))
    moves, scene = planned(Stage([fact("red on green", scene, is_ordered=True)]), scene)
    assert [move.object for move in moves] == ["green", "red"] and holds("on", scene["red"], scene["green"], scene)


def test_a_container_keeps_its_contents():
    scene = table(bowl(-0.2, 0), block("red", -0.2, 0, 0.003), block("green", 0.2, 0))
    _, scene = planned(Stage([fact("bowl left green", scene, is_ordered=True)]), scene)
    assert holds("in", scene["red"], scene["bowl"], scene) and scene["bowl"].position[0] > 0


def test_four_blocks_lie_side_by_side_in_a_bowl():
    _, scene = planned(Stage([fact(f"{color} in bowl") for color in COLORS[:4]]))
    outlines = [footprint(scene[color]) for color in COLORS[:4]]
    assert min(a.distance(b) for a, b in itertools.combinations(outlines, 2)) > 0.002


def test_a_container_that_is_too_small_is_refused():
    scene = table(*SCENE.objects[:6], bowl(0, 0.1, 0.07))
    with pytest.raises(RefusedError, match="no room"):
        moves_for(Stage([fact(f"{color} in bowl", scene) for color in COLORS]), scene, Limits())


def test_nothing_is_sent_out_of_reach_or_to_a_banned_place():
    reach = [(0.05, -0.2), (0.3, -0.2), (0.3, 0.2), (0.05, 0.2)]
    scene = table(block("red", 0, 0), block("green", 0, 0, 0.04))
    stage = Stage([Fact("table", scene["green"])])
    first = planned(stage, scene, Limits(reach))[1]["green"]
    second = planned(stage, scene, Limits(reach, [("green", first.position[:2])]))[1]["green"]
    assert min(first.position[0], second.position[0]) >= 0.0499
    assert max(abs(a - b) for a, b in zip(first.position, second.position, strict=True)) >= 0.029


def test_nothing_is_left_balanced_on_a_ball():
    scene = table(block("red", 0, 0), thing("sphere", "green", 0.2, 0, (0.05,) * 3))
    with pytest.raises(RefusedError):
        moves_for(Stage([fact("red on sphere", scene)]), scene, Limits())


@pytest.mark.parametrize(
    ("links", "order"),
    [
        ("and after_last finally", "0|1|2"),
        ("and and after_last", "01|2"),
        ("and before_last after_last", "1|0|2"),
        ("after_next and after_last", "1|0|2"),
        ("before_next and", "0|1"),
        ("after_next before_next and", "1|2|0"),
        ("before_next after_next and", "0|2|1"),
        ("finally first", "1|0"),
        ("and after_last before_last", "0|2|1"),
    ],
)
def test_linking_words_give_the_order_in_time(links, order):
    goals = [Goal(kind="put", words=str(n), link=link) for n, link in enumerate(links.split())]
    assert "|".join("".join(goal.words for goal in group) for group in in_order(goals)) == order


def test_a_pause_delays_every_later_move():
    moves = [Move(object="a", ends=[]), Move(object="b", ends=[], pause=5)]
    assert starts_and_ends(moves, [4, 3]) == [(0, 4), (9, 12)]
