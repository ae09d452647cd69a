"""The shipped model, the decision rule and the conversation, on known scenes."""

import gc
import subprocess
import sys

import pytest
from things import block, bowl, table, thing

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.motion.planner import MotionPlanner
from spatial_nlu.planning.dry_run import DryRun

SCENE = table(
    block("red", -0.2, -0.1),
    block("green", 0.0, -0.1),
    block("yellow", -0.2, 0.1, width=0.05),
    block("yellow_2", -0.08, 0.1, width=0.03),
    block("7", 0.05, -0.1),
    bowl(0.15, 0.08),
)


def talk(grounder, *texts, scene=SCENE, **options):
    conversation = Conversation(grounder, DryRun(scene, **options))
    return [conversation.say(text) for text in texts]


def where(turn, object_id):
    return next(pose.position for pose in turn.objects if pose.id == object_id)


@pytest.mark.parametrize(
    ("text", "moved", "end"),
    [
        ("put the red block left of the bowl", "red", (0.051, 0.08, 0.02)),
        ("put the red block in the bowl", "red", (0.15, 0.08, 0.023)),
        ("stack block seven on the red cube", "7", (-0.2, -0.1, 0.06)),
        ("move the green block 35 mm towards me", "green", (0.0, -0.135, 0.02)),
        ("move the red block 2 inches to your left", "red", (-0.1492, -0.1, 0.02)),
        ("put block 7 3 cm behind the red block", "7", (-0.2, -0.03, 0.02)),
        ("put the largest block in the middle of the table", "yellow", (0, 0, 0.025)),
        ("put block 7 between the red block and the green block", "7", (-0.1, -0.1, 0.02)),
        ("put the smallest block in the front right corner", "yellow_2", (0.276, -0.176, 0.015)),
    ],
)
def test_it_acts_on_a_clear_command(grounder, text, moved, end):
    (turn,) = talk(grounder, text)
    assert (turn.status, turn.moves) == ("done", [moved])
    assert where(turn, moved) == pytest.approx(end, abs=0.0005)


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("put the yellow block in the bowl", "asked", "the small one or the big one"),
        ("move the red block", "asked", "Where should I put the red block"),
        ("put the purple block in the bowl", "refused", 'don\'t see "the purple block"'),
        ("put the red block next to the banana", "refused", 'don\'t see "the banana"'),
        ("move the red block 20 cm to the left", "refused", "off the table"),
        ("put the red block right of the green block", "refused", "occupied by block 7"),
        ("put the red block left of the red block", "refused", "relative to itself"),
        ("don't put the red block in the bowl", "refused", "won't move"),
        ("what a lovely morning", "refused", "only move things"),
        ("put the red block in the bowl and then put block 9 on the green block", "refused", 'see "block 9"'),
        ("put the bowl in the bowl", "refused", "relative to itself"),
        ("  ", "refused", "empty"),
        ("go " * 400, "refused", "limit is 1000"),
    ],
)
def test_nothing_moves_when_it_asks_or_refuses(grounder, text, status, reason):
    (turn,) = talk(grounder, text)
    assert (turn.status, turn.moves) == (status, [])
    assert reason in turn.message
    assert [pose.position for pose in turn.objects] == [item.position for item in SCENE.objects]


@pytest.mark.parametrize(
    ("texts", "moved", "end"),
    [
        (["put the yellow block in the bowl", "the small one"], "yellow_2", (0.15, 0.08, 0.018)),
        (["put the red block on the yellow block", "the one on the left"], "red", (-0.2, 0.1, 0.07)),
        (["move the red block", "in the bowl"], "red", (0.15, 0.08, 0.023)),
        (["put the yellow block in the bowl", "put the green block in the bowl"], "green", (0.15, 0.08, 0.023)),
        (["pick up the red block", "put it in the bowl"], "red", (0.15, 0.08, 0.023)),
        (["pick up the red block", "release"], "red", (-0.2, -0.1, 0.02)),
    ],
)
def test_the_next_utterance_may_be_an_answer_or_a_new_command(grounder, texts, moved, end):
    last = talk(grounder, *texts)[-1]
    assert (last.status, last.moves) == ("done", [moved])
    assert where(last, moved) == pytest.approx(end, abs=0.0005)


@pytest.mark.parametrize("answer", ["no", "never mind", "not the small one", "hmm, good question", "don't bother"])
def test_an_answer_that_chooses_nothing_does_not_move_the_first_candidate(grounder, answer):
    assert "yellow_2" not in talk(grounder, "put the yellow block in the bowl", answer)[-1].moves


@pytest.mark.parametrize("first", ["move the red block", "put the yellow block in the bowl", "pick up the red block"])
@pytest.mark.parametrize(
    "second",
    [
        "put the banana in the bowl",
        "take the banana and put it in the bowl",
        "banana in the bowl",
        "move the banana 5 cm left",
    ],
)
def test_a_new_command_about_an_absent_object_is_no_answer(grounder, first, second):
    last = talk(grounder, first, second)[-1]
    assert (last.status, last.moves) == ("refused", [])


@pytest.mark.parametrize(
    "text",
    [
        "put the red block under the green block",
        "move the red block 5 to the right",
        "move the red block -5 cm to the right",
        "put the red block on the edge of the table",
        "turn the red block over and put it in the bowl",
        "put the red block in the bowl unless it is heavy",
        "pick up the third yellow block from the left",
    ],
)
def test_it_does_not_guess_or_drop_part_of_a_sentence(grounder, text):
    assert talk(grounder, text)[0].status in ("asked", "refused")


@pytest.mark.parametrize("first", ["move the red block", "pick up the red block"])
@pytest.mark.parametrize(
    "place", ["on the green block", "on block 7", "left of the green block", "next to the bowl", "5 cm to the right"]
)
def test_it_means_the_object_in_hand_or_in_question(grounder, first, place):
    whole = talk(grounder, f"put the red block {place}")[0]
    for second in (f"put it {place}", place):
        last = talk(grounder, first, second)[-1]
        assert (last.status, last.objects) == ("done", whole.objects), (second, last.message)


@pytest.mark.parametrize("first", ["move the red block", "pick up the red block"])
@pytest.mark.parametrize(
    "second", ["what a nice bowl", "where is the bowl?", "not in the bowl", "I like block 7", "is it in the bowl?"]
)
def test_a_remark_is_no_place(grounder, first, second):
    assert talk(grounder, first, second)[-1].moves == []


def test_it_will_not_take_a_second_object(grounder):
    last = talk(grounder, "pick up the red block", "put the green block in the bowl")[-1]
    assert last.status == "refused"
    assert "holding the red block" in last.message


def test_next_to_picks_a_free_side(grounder):
    scene = table(
        block("red", -0.2, 0), block("blue", 0, 0), block("1", -0.05, 0), block("2", 0, 0.05), block("3", 0, -0.05)
    )
    (turn,) = talk(grounder, "put the red block next to the blue block", scene=scene)
    assert where(turn, "red") == pytest.approx((0.049, 0, 0.02))


def test_on_means_behind_in_a_flat_scene(grounder):
    scene = table(block("red", -0.2, 0), block("blue", 0, 0), flat=True)
    (turn,) = talk(grounder, "put the red block on top of the blue block", scene=scene)
    assert where(turn, "red") == pytest.approx((0, 0.0455, 0.02))


def test_a_second_block_finds_room_in_the_bowl(grounder):
    turn = talk(grounder, "put the red block in the bowl", "put the smallest block in the bowl")[-1]
    x, y, z = where(turn, "yellow_2")
    assert z == pytest.approx(0.018)
    assert 0.035 < max(abs(x - 0.15), abs(y - 0.08)) < 0.052


@pytest.mark.parametrize(
    ("scene", "text", "reason"),
    [
        (
            table(block("red", 0, 0), block("green", 0, 0, 0.04), bowl(0.2, 0)),
            "put the red block in the bowl without moving the green block",
            "I would have to move the green block",
        ),
        (table(block("red", 0, 0, width=0.06), bowl(0.2, 0, 0.07)), "put the red block in the bowl", "does not fit"),
        (
            table(block("red", 0, 0), thing("sphere", "green", 0.2, 0, (0.05,) * 3)),
            "put the red block on the ball",
            "fall off",
        ),
        (table(), "pick up the red block", "nothing on the table"),
    ],
)
def test_it_refuses_what_physics_forbids(grounder, scene, text, reason):
    (turn,) = talk(grounder, text, scene=scene)
    assert turn.status == "refused"
    assert reason in turn.message


def test_reach_is_checked_only_with_a_cell(grounder, cell):
    scene, text = table(block("red", 0, 0.1), size=(1.6, 0.4)), "move the red block 75 cm to the right"
    assert talk(grounder, text, scene=scene)[0].status == "done"
    (turn,) = talk(grounder, text, scene=scene, rehearser=MotionPlanner(cell.with_table(scene.table, False)).rehearse)
    assert turn.status == "refused"
    assert "out of reach" in turn.message


class Recording:
    def __init__(self, grounder):
        self.grounder, self.requests = grounder, []

    def ground(self, request):
        self.requests.append(request)
        return self.grounder.ground(request)


def test_a_plain_command_takes_two_requests(grounder):
    talk(recording := Recording(grounder), "put the red block left of the bowl")
    assert [request.wants for request in recording.requests] == ["act", "move"]


@pytest.mark.parametrize(
    "text", ["describe the table", "put the yellow block in the bowl", "where are the yellow blocks", "red, the bowl"]
)
def test_no_request_is_made_twice_in_a_turn(grounder, text):
    talk(recording := Recording(grounder), text)
    assert len({request.model_dump_json() for request in recording.requests}) == len(recording.requests)


@pytest.mark.parametrize("text", ["where is the yellow block", "put the yellow block in the bowl", "build a tower"])
def test_unanswered_questions_do_not_pile_up(grounder, text):
    def kept():
        gc.collect()
        return sum(type(one) in (Exchange, Question) for one in gc.get_objects())

    conversation = Conversation(grounder, DryRun(SCENE))
    conversation.confirms, before = True, kept()
    for _ in range(10):
        conversation.say(text)
    assert kept() - before <= 3


def test_the_conversation_starts_without_the_slow_libraries():
    slow = {"onnxruntime", "scipy.optimize", "scipy.spatial", "scipy.special", "tokenizers", "torch"}
    code = "import sys, spatial_nlu.dialogue.conversation; print(*sys.modules)"
    assert not slow & {*subprocess.check_output([sys.executable, "-c", code], text=True).split()}


@pytest.mark.parametrize(
    ("objects", "text", "message"),
    [
        ((), " ", "The instruction is empty."),
        ((), "a" * 1001, "The instruction has 1001 characters; the limit is 1000."),
        ((), "build a tower", "I see nothing on the table."),
        ((), "swap them", "I see nothing on the table."),
        ((), "remember this arrangement", "I see nothing on the table."),
        ((), "which is the biggest", "I see nothing on the table."),
        ((bowl(0, 0),), "build a tower", "I don't see anything to build with."),
        ((bowl(0, 0),), "how many blocks are there", "0. I see no blocks on the table."),
        ((bowl(0, 0),), "how many bowls are there", "There is 1 on the table: the blue bowl."),
        ((bowl(0, 0),), "which is the second biggest", "There are too few for any to be the second biggest."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_it_says_plainly_when_there_is_nothing_to_go_on(grounder, objects, text, message):
    assert talk(grounder, text, scene=table(*objects))[0].message == message


def test_ordinals_go_beyond_the_third(grounder):
    graded = table(*(block(str(n), 0.08 * n - 0.28, 0, width=0.07 - 0.007 * n) for n in range(1, 7)))
    assert talk(grounder, "which block is the fifth biggest", scene=graded)[0].message.startswith("Block 5 is")
    alike = table(
        *(block("red", 0.1 * n - 0.2, -0.1).model_copy(update={"id": str(n)}) for n in range(4)), bowl(0, 0.1)
    )
    assert talk(grounder, "put the red block in the bowl", "the fourth one", scene=alike)[1].moves == ["3"]


def test_undoing_a_move_that_changed_nothing_leaves_the_one_before_it(grounder):
    again = "put the red block left of the bowl"
    turns = talk(grounder, again, "put the green block in the bowl", again, "undo")
    assert turns[2].status == "done"
    assert not turns[3].moves and "already" in turns[3].message
