"""Questions, context, pointing and doubt, on a known scene."""

import itertools
import json
import math
from pathlib import Path
from random import Random

import pytest
import shapely
from things import block, bowl, table, thing

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.dialogue.journal import Journal, read_journal
from spatial_nlu.dialogue.pointing import Pointing
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.corpora import read_jsonl
from spatial_nlu.training.evaluate_dialogue import evaluate_acts, evaluate_descriptions
from spatial_nlu.world.scene import SceneObject
from spatial_nlu.world.topology import rcc8


def mug(key, x, y):
    return SceneObject(id=key, label="mug", shape="cylinder", position=(x, y, 0.045), size=(0.07, 0.07, 0.09))


SCENE = table(
    block("red", -0.2, -0.1),
    block("blue", -0.05, -0.15),
    block("green", 0.1, -0.15, width=0.05),
    block("yellow", 0.1, -0.15, 0.05, width=0.03),
    thing("tray", "gray", 0.27, 0.12, (0.18, 0.12, 0.02)),
    bowl(0, 0.08, color="white"),
    mug("far mug", 0.3, -0.02),
    mug("near mug", -0.3, -0.18),
    size=(0.8, 0.5),
)
HOME = {item.id: item.position for item in SCENE.objects}
LEFT_OF_BOWL, IN_BOWL = "put the red block left of the bowl", "put the red block in the bowl"


def talk(grounder, *texts, confirms=False):
    conversation = Conversation(grounder, DryRun(SCENE))
    conversation.confirms = confirms
    return [conversation.say(text) for text in texts]


def displaced(turn):
    return {pose.id: pose.position for pose in turn.objects if math.dist(pose.position, HOME[pose.id]) > 1e-4}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("where is the yellow block?", "The yellow block is on the green block."),
        ("where is the banana?", 'I don\'t see "the banana"'),
        ("how many blocks are there?", "There are 4 "),
        ("how many mugs are on the left?", "There is 1 "),
        ("how many things are in the bowl", "0. "),
        ("what is on the green block?", "The yellow block is on"),
        ("what is between the red block and the green block", "The blue block is between"),
        ("which block is the biggest?", "The green block is the biggest."),
        ("which block is the second biggest?", "The red block and the blue block are the second biggest."),
        ("which block is nearest to the tray", "The green block is nearest"),
        ("is the red block left of the blue one?", "Yes,"),
        ("is the red block right of the blue one?", "No,"),
        ("is the yellow block touching the green block", "Yes,"),
        ("are all the blocks at the front?", "Yes,"),
        ("is there a purple block", "No,"),
        ("is the bowl empty", "Yes,"),
        ("how far is the red block from the blue block?", " 11 cm; their centres are 15.8 cm apart"),
        ("how far apart are the bowl and the tray, in inches?", " 4.33 inches"),
        ("how tall is the green block in mm", "is 50 mm tall."),
        ("how much taller is the green block than the red block", "is 1 cm taller"),
        ("would the green block fit in the bowl?", "Yes,"),
        ("would the tray fit in the bowl?", "No,"),
        ("does the green block fit between the red block and the blue block", "Yes, the gap is 11 cm"),
        ("does the bowl fit between the red block and the blue block", "No, the gap is 11 cm"),
        ("describe the table", "I see 8 objects: 2 mugs, a red block,"),
        ("describe the bowl and the tray", "The white bowl is 11 cm left of the gray tray."),
        ("what am I pointing at? @-0.2,-0.1", "the red block"),
        ("what am I pointing at? @0.1,-0.15,0.02", "the green block"),
        ("what am I pointing at?", "I don't see you pointing"),
    ],
)
def test_a_question_is_answered_from_geometry_and_moves_nothing(grounder, text, said):
    (turn,) = talk(grounder, text)
    assert (turn.status, displaced(turn)) == ("answered", {}) and said in turn.message, turn.message


def test_a_question_may_need_a_question_and_be_asked_again(grounder):
    asked, first, second = talk(grounder, "how tall is the mug in inches?", "the one by the tray", "and the bowl?")
    assert asked.status == "asked" and sorted(asked.highlights) == ["far mug", "near mug"]
    assert first.highlights == ["far mug"] and "3.54 inches" in first.message and "1.57 inches" in second.message


BLUE_IN_TRAY = {"blue": (0.27, 0.12, 0.023)}
RED_IN_BOWL, BLUE_IN_BOWL = {"red": (0, 0.08, 0.023)}, {"blue": (0, 0.08, 0.023)}


@pytest.mark.parametrize(
    ("texts", "ends"),
    [
        (["where is the red block?", "put it in the bowl"], RED_IN_BOWL),
        ([LEFT_OF_BOWL, "put the blue block on it"], {"red": (-0.099, 0.08, 0.02), "blue": (-0.099, 0.08, 0.06)}),
        ([LEFT_OF_BOWL, "pick it up again", "put it in the bowl"], RED_IN_BOWL),
        ([LEFT_OF_BOWL, "a bit further"], {"red": (-0.119, 0.08, 0.02)}),
        ([LEFT_OF_BOWL, "5 cm further", "a little closer"], {"red": (-0.129, 0.08, 0.02)}),
        ([LEFT_OF_BOWL, "a bit towards me"], {"red": (-0.099, 0.06, 0.02)}),
        ([LEFT_OF_BOWL, "the opposite side"], {"red": (0.099, 0.08, 0.02)}),
        ([LEFT_OF_BOWL, "no, the right"], {"red": (0.099, 0.08, 0.02)}),
        ([LEFT_OF_BOWL, "no, in the bowl"], RED_IN_BOWL),
        ([LEFT_OF_BOWL, "no, behind it"], {"red": (0, 0.179, 0.02)}),
        ([LEFT_OF_BOWL, "the same with the blue block"], {"red": (-0.099, 0.08, 0.02), "blue": (-0.148, 0.08, 0.02)}),
        (["move the red block 5 cm to the right", "do that again"], {"red": (-0.1, -0.1, 0.02)}),
        ([IN_BOWL, "no, I meant the blue one"], BLUE_IN_BOWL),
        ([IN_BOWL, "no, I meant the tray"], {"red": (0.27, 0.12, 0.023)}),
        ([IN_BOWL, "put the purple block in the tray", "no, I meant the blue one"], RED_IN_BOWL | BLUE_IN_TRAY),
        ([IN_BOWL, "move the blue block 2 m to the left", "no, in the tray"], RED_IN_BOWL | BLUE_IN_TRAY),
        ([f"{IN_BOWL}, sorry, I meant the blue block"], BLUE_IN_BOWL),
        (["pick up the red block", "no, the blue one", "in the bowl"], BLUE_IN_BOWL),
        (["put the left mug in the bowl", "no, the other one"], {"far mug": (0, 0.08, 0.048)}),
        (["put the mug in the bowl", "the one near me"], {"near mug": (0, 0.08, 0.048)}),
        (["put the mug in the bowl", "not the one by the tray"], {"near mug": (0, 0.08, 0.048)}),
        (["put the mug in the bowl", "how many mugs are there?", "@0.3,-0.02"], {"far mug": (0, 0.08, 0.048)}),
        (["put that there @-0.2,-0.1 @0.15,-0.03"], {"red": (0.15, -0.03, 0.02)}),
        (["put that there", "@-0.2,-0.1", "@0.02,0.1"], RED_IN_BOWL),
        (["@-0.05,-0.15", "put this one in the bowl"], BLUE_IN_BOWL),
        (["put the red block here @-0.05,-0.15"], {"red": (-0.05, -0.15, 0.06)}),
        ([IN_BOWL, "no, I meant the blue one", "undo"], RED_IN_BOWL),
        ([LEFT_OF_BOWL, IN_BOWL, "put the blue block in the tray", "undo the last two moves", "redo"], RED_IN_BOWL),
        ([LEFT_OF_BOWL, "put the blue block on it", "undo", "undo", "redo", "undo"], {}),
        ([IN_BOWL, "put the blue block in the tray", "put the red block back"], {"blue": (0.27, 0.12, 0.023)}),
        (["put the yellow block in the bowl", "put the green block in the tray", "put everything back"], {}),
        *(([IN_BOWL, text], {}) for text in ("take that back", "put it back", "cancel that", "scratch that")),
    ],
)
def test_context(grounder, texts, ends):
    last = talk(grounder, *texts)[-1]
    assert last.status == "done", last.message
    assert displaced(last) == {key: pytest.approx(end, abs=0.0005) for key, end in ends.items()}


@pytest.mark.parametrize(
    "texts",
    [
        ["undo"],
        ["a bit further"],
        ["put it in the bowl"],
        ["put the red block there"],
        ["put that in the bowl @0.2,0"],
        ["@-0.2,-0.1", "how many mugs are there?", "put that in the tray"],
        [IN_BOWL, "never mind"],
        [IN_BOWL, "don't undo that"],
        [IN_BOWL, "should I do the same with the blue block?"],
        ["the same with the blue block and the green block"],
        [IN_BOWL, "how tall is the green block", "no, I meant the blue one"],
        [IN_BOWL, "what is in the bowl", "cancel that"],
        [IN_BOWL, "undo three moves"],
        [IN_BOWL, "undo", "put the blue block in the tray", "redo"],
        ["put the mug in the bowl", "forget it", "the left one"],
        [IN_BOWL, "the coffee machine is broken again"],
    ],
)
def test_without_the_context_that_it_needs_nothing_moves(grounder, texts):
    assert talk(grounder, *texts)[-1].moves == []


def test_undo_will_not_put_an_object_where_another_now_is(grounder):
    texts = (IN_BOWL, "put the blue block there @-0.2,-0.1", "put the red block back")
    assert "occupied by the blue block" in talk(grounder, *texts)[-1].message


def test_while_it_confirms_nothing_moves_without_a_yes(grounder):
    turns = talk(grounder, IN_BOWL, "no", IN_BOWL, "no, the blue one", "yes", "undo", "hello", "yes", confirms=True)
    assert [turn.status for turn in turns] == "asked stopped asked asked done asked refused answered".split()
    assert turns[0].message == "Shall I put the red block in the white bowl?"
    assert displaced(turns[-1]).keys() == {"blue"}


def test_descriptions_are_found_again(grounder):
    assert evaluate_descriptions(grounder, 10, seed=7)["found again"] >= 0.98


def test_the_listeners_weights_fit_its_kinds(grounder):
    assert evaluate_acts(grounder)["right kind"] > 0.8


def test_only_a_click_or_a_resting_hand_is_a_point():
    pointing, path = Pointing(), [(-0.2, 0, 0)] * 15 + [(0.05 * n - 0.15, 0, 0) for n in range(6)] + [(0.2, 0, 0)] * 15
    for n, point in enumerate(path):
        pointing.hear(point, n / 30)
    assert not pointing.has_click and pointing.take(2) == [(-0.2, 0, 0), (0.2, 0, 0)]
    pointing.hear((0, 0.1, 0), 5)
    assert pointing.has_click and pointing.take(60) == []


def regions(count):
    rng = Random(0)
    corners = ([sorted(rng.sample(range(6), 2)) for _ in "xy"] for _ in range(count))
    return [shapely.box(x0, y0, x1, y1) for (x0, x1), (y0, y1) in corners]


def test_each_rcc8_relation_and_its_converse():
    square = shapely.box(0, 0, 4, 4)
    others = {"DC": (5, 0, 6, 1), "EC": (4, 0, 6, 1), "PO": (3, 3, 5, 5), "EQ": (0, 0, 4, 4)}
    for name, bounds in (others | {"TPP": (0, 1, 2, 2), "NTPP": (1, 1, 2, 2)}).items():
        rough = shapely.box(*(bound + 0.01 for bound in bounds))
        assert rcc8(shapely.box(*bounds), square) == rcc8(rough, square, slack=0.05) == name
        assert rcc8(square, shapely.box(*bounds)) == (name if name in others else f"{name}I")


def test_rcc8_composes_as_the_published_table_says():
    path = Path(__file__).parents[2] / "shared" / "data" / "algebras" / "RCC8_Algebra.json"
    if not path.exists():
        pytest.skip("needs RCC8_Algebra.json, from alreich/qualreas")
    published, shapes = json.loads(path.read_text())["TransTable"], list(dict.fromkeys(regions(400)))[:120]
    shapes += [shapely.box(-n, -n, 5 + n, 5 + n) for n in range(3)]
    relations, seen = [[rcc8(a, b) for b in shapes] for a in shapes], set()
    for a, b, c in itertools.product(range(len(shapes)), repeat=3):
        seen.add((relations[a][b], relations[b][c], relations[a][c]))
    allowed = {(r, s, t) for r, row in published.items() for s, cell in row.items() for t in cell.split("|")}
    assert seen <= allowed and len(seen) > 0.9 * len(allowed)


def logged(grounder, texts, megabytes=100):
    conversation = Conversation(grounder, DryRun(SCENE))
    conversation.on_entry = Journal(megabytes).write
    return [conversation.say(text) for text in texts]


def test_a_logged_command_is_rerun_in_physics_with_its_context(grounder, home, capsys):
    logged(grounder, ["where is the red block", "put it in the bowl"])
    assert main(["replay", "last", "--json"]) == 0
    turn = json.loads(capsys.readouterr().out)
    assert (turn["status"], turn["moves"]) == ("done", ["red"])
    assert math.dist(turn["objects"][0]["position"], RED_IN_BOWL["red"]) < 0.005


def test_corrected_commands_export_as_training_examples(grounder, home, tmp_path):
    logged(grounder, [IN_BOWL, "no, the blue one", "put the mug in the tray", "the left one", LEFT_OF_BOWL])
    assert main(["replay", "--export", str(tmp_path / "mine.jsonl")]) == 0
    examples = [(one.text, one.scene.objects[one.source].id) for one in read_jsonl(tmp_path / "mine.jsonl")]
    assert examples == [(IN_BOWL, "blue"), ("put the mug in the tray", "near mug")]
    assert main(["replay", "--export", str(tmp_path / "mine.jsonl")]) == 2


def test_the_log_keeps_to_its_cap_and_survives_a_cut_off_line(grounder, home, capsys):
    logged(grounder, [f"where is block {n}" for n in range(60)], megabytes=0.1)
    files = sorted((home / "log").iterdir())
    assert 50_000 < sum(path.stat().st_size for path in files) <= 100_000
    files[0].write_bytes(files[0].read_bytes()[:-20])
    assert [entry.turn.text for _, entry in read_journal()][-1] == "where is block 59"
    assert "Skipping" in capsys.readouterr().err


def test_the_first_stored_log_opens(home, capsys):
    (home / "log").mkdir(parents=True)
    (home / "log" / "a.00001.jsonl").write_bytes((Path(__file__).parent / "stored" / "log_1.jsonl").read_bytes())
    assert [entry.turn.status for _, entry in read_journal()] == ["done", "done"]
    assert not capsys.readouterr().err
