"""Lessons, as they are given and used in a conversation. Most wordings are among the cases of test_tasks.py."""

import json

import pytest
from things import block, bowl, table

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation, Resources
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.world.lessons import Lessons
from spatial_nlu.world.scene import UNKNOWN, SceneObject

SCENE = table(block("red", -0.2, -0.1), block("red_2", -0.05, -0.12), block("blue", 0.1, -0.12), bowl(0.15, 0.1))
LOOSE = [block(str(n), -0.28 + 0.08 * (n % 8), -0.22 + 0.08 * (n // 8)) for n in range(1, 12)]
STEPS = [block(str(20 + n), 0.045 * x, 0.15, 0.04 * z) for n, (x, z) in enumerate([(0, 0), (1, 0), (1, 1)])]
BUILT = table(*LOOSE, *STEPS, size=(0.7, 0.55))


def talk(grounder, *texts, scene=SCENE, lessons=None, sight=None):
    conversation = Conversation(grounder, DryRun(scene), resources=Resources(lessons or Lessons(), sight))
    return [conversation.say(text) for text in texts]


def test_a_name_follows_its_object_past_a_double_and_through_a_restart(grounder, home):
    moved = talk(
        grounder, "call the red block on the left Bob", "put Bob right of the blue block", lessons=Lessons.stored()
    )
    poses = {pose.id: pose.position for pose in moved[-1].objects}
    later = SCENE.with_objects(
        [item.at(poses[item.id]).model_copy(update={"id": f"new {item.id}"}) for item in SCENE.objects]
    )
    assert talk(grounder, "put Bob in the bowl", scene=later, lessons=Lessons.stored())[0].moves == ["new red"]


def test_a_name_is_used_in_answers(grounder):
    assert talk(grounder, "call the blue block Ada", "where is Ada?")[-1].message.startswith("Ada is ")


def test_a_doubtful_object_is_asked_about_before_it_is_named(grounder):
    turns = talk(grounder, "call the red block Bob", "the one on the right", "put Bob in the bowl")
    assert [turn.status for turn in turns] == ["asked", "done", "done"] and turns[-1].moves == ["red_2"]


@pytest.mark.parametrize(
    "text",
    ["call the blue block stop", "to halt means put it in the bowl", "call the blue block left", "red means blue"],
)
def test_words_that_control_the_arm_or_that_it_needs_cannot_be_taught(grounder, text):
    lessons = Lessons()
    taught, stopped = talk(grounder, text, "stop", lessons=lessons)
    assert (taught.status, stopped.status, lessons.all()) == ("refused", "stopped", {})


@pytest.mark.parametrize(
    "text",
    [
        "it is raining",
        "you are a good robot",
        "that is a shame",
        "the blue block is broken",
        "the bowl is empty",
        "this is a test",
    ],
)
def test_a_remark_is_not_kept_as_a_lesson_and_moves_nothing(grounder, text):
    lessons = Lessons()
    assert talk(grounder, "put the blue block in the bowl", text, lessons=lessons)[-1].moves == []
    assert lessons.all() == {}


@pytest.mark.parametrize("lesson", ["a citron is a round shiny yellow fruit", "a citron is a yellow block"])
@pytest.mark.parametrize(
    "text", ["put the citron in the bowl", "put the blue block on the citron", "swap the citron and the blue block"]
)
def test_a_taught_thing_that_is_not_there_is_not_guessed_at(grounder, lesson, text):
    turn = talk(grounder, lesson, text)[-1]
    assert (turn.status, turn.moves) == ("refused", []) and 'see "the citron"' in turn.message


def test_a_verb_may_use_other_lessons_but_not_itself(grounder):
    texts = ("a gem is a red block", "to stash something means put it in the bowl", "to hoard means stash all the gems")
    assert talk(grounder, *texts, "hoard")[-1].moves == ["red", "red_2"]
    assert talk(grounder, "to zorp something means zorp it")[0].status == "refused"


def test_lessons_are_listed_and_explained(grounder):
    *_, listed, explained = talk(grounder, "a gem is a red block", "what have I taught you?", "what is a gem?")
    assert "gem (kind)" in listed.message and "a red block" in explained.message


def test_a_structure_is_taken_apart_finished_recognised_and_extended(grounder):
    said = (
        "this is a stoop @0.045,0.15",
        "put block 22 in the back left corner",
        "is that a stoop?",
        "finish the stoop",
    )
    *_, partial, finished, whole, longer = talk(
        grounder, *said, "is that a stoop?", "build a stoop with three steps", scene=BUILT
    )
    assert partial.message.startswith("No") and "lacks a block on" in partial.message
    assert len(finished.moves) == 1 and whole.message.startswith("Yes")
    assert sum(pose.position[2] > 0.09 for pose in longer.objects) == 1, longer.message


def test_a_shown_arrangement_is_laid_out_again(grounder):
    mug, pen = (
        SceneObject(id=label, label=label, position=(x, 0, 0.02), size=(0.05, 0.05, 0.04))
        for label, x in (("mug", -0.1), ("stapler", 0.05))
    )
    said = ("this is how I like my desk", "swap the mug and the stapler", "arrange my desk")
    mug_at, pen_at = (pose.position[0] for pose in talk(grounder, *said, scene=table(mug, pen))[-1].objects)
    assert mug_at < pen_at


class Eyes:
    def __init__(self):
        self.known = []

    def know(self, looks):
        self.known = [lesson for lesson in looks if lesson.kind == "look"]

    def view(self, object_id):
        return [1.0] + [0.0] * 767


def test_a_description_and_then_a_view_reach_the_detector(grounder):
    tool = SceneObject(id="x", label=UNKNOWN, position=(-0.2, 0.1, 0.005), size=(0.12, 0.04, 0.01))
    eyes, said = Eyes(), ("a caliper is a flat metal tool with two jaws", "this is a caliper @-0.2,0.1")
    turns = talk(grounder, *said, scene=table(*SCENE.objects, tool), sight=eyes)
    assert [turn.status for turn in turns] == ["done", "done"]
    assert [(one.word, one.meaning, len(one.views)) for one in eyes.known] == [
        ("caliper", "a flat metal tool with two jaws", 1)
    ]


def test_a_damaged_store_is_reported_and_left_and_commands_still_work(grounder, home):
    home.mkdir()
    (home / "lessons.json").write_text("{")
    taught, moved = talk(
        grounder, "call the blue block Ada", "put the blue block in the bowl", lessons=Lessons.stored()
    )
    assert (taught.status, moved.status) == ("failed", "done") and "damaged" in taught.message
    assert (home / "lessons.json").read_text() == "{"


def test_a_lesson_in_plan_lasts_for_its_own_line(home, tmp_path, capsys):
    lines = [["call the blue block Ada", "put Ada in the bowl"], ["put Ada in the bowl"]]
    batch = tmp_path / "batch.jsonl"
    batch.write_text("".join(json.dumps({"scene": SCENE.model_dump(), "say": say}) + "\n" for say in lines))
    assert main(["plan", "--batch", str(batch)]) == 0
    first, second = (json.loads(line)["turns"][-1] for line in capsys.readouterr().out.splitlines())
    assert (first["moves"], second["moves"], home.exists()) == (["blue"], [], False)
