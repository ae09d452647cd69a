"""Tasks that are stopped, or whose table changes, part of the way through."""

import pytest
from things import block, bowl, table

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.errors import SpatialNluError
from spatial_nlu.world.messages import Outcome, Plan

LOOSE = table(block("red", -0.2, -0.1), block("green", -0.05, -0.12), block("blue", 0.1, -0.12), bowl(0.15, 0.1))
COVERED = LOOSE.replacing(LOOSE["green"].at((-0.2, -0.1, 0.06)))
TWO_STEPS = "put the red block in the bowl, then put the green block on the blue block"


class Meddled:
    """After the first move the table is changed, and the plan given up. `mishap` answers the next rehearsal."""

    def __init__(self, scene, change, mishap=None):
        self.run, self.change, self.mishap = DryRun(scene), change, mishap

    def execute(self, plan):
        if plan.is_rehearsal and self.mishap and not self.change:
            mishap, self.mishap = self.mishap, None
            return mishap()
        if plan.is_rehearsal or not plan.moves or not self.change:
            return self.run.execute(plan)
        first = self.run.execute(Plan(moves=plan.moves[:1]))
        self.run, self.change = DryRun(scene := self.change(first.scene)), None
        return first.model_copy(update={"status": "failed", "has_changed": True, "scene": scene})


def shifted(key):
    return lambda scene: scene.replacing(scene[key].at((-0.1, 0.12, 0.02)))


def stop():
    return Outcome(status="stopped", message="Stopped.")


def end_of_executor():
    raise SpatialNluError("The executor node is not running.")


def where(turn, key):
    return pytest.approx(next(pose.position for pose in turn.objects if pose.id == key), abs=0.002)


def test_a_stop_while_planning_again_tells_the_moves_made(grounder):
    conversation = Conversation(grounder, Meddled(LOOSE, shifted("blue"), stop))
    stopped = conversation.say(TWO_STEPS)
    assert (stopped.status, stopped.moves) == ("stopped", ["red"])
    assert stopped.message == "Stopped. I moved the red block."
    assert where(stopped, "blue") == (-0.1, 0.12, 0.02)
    assert conversation.say("undo").moves == ["red"]


def test_a_fault_while_planning_again_tells_the_moves_made(grounder):
    turn = Conversation(grounder, Meddled(LOOSE, shifted("blue"), end_of_executor)).say(TWO_STEPS)
    assert (turn.status, turn.moves, turn.message) == ("failed", ["red"], "The executor node is not running.")


@pytest.mark.parametrize(
    ("text", "gone", "name"),
    [
        (TWO_STEPS, "green", "the green block"),
        (TWO_STEPS, "blue", "the blue block"),
        ("put all the blocks in the bowl", "bowl", "the blue bowl"),
        ("put the red block in the bowl, then stack the green block and the blue block", "blue", "the blue block"),
        ("put the red block in the bowl, then pick up the green block", "green", "the green block"),
    ],
)
def test_what_vanishes_during_a_task_is_named(grounder, text, gone, name):
    turn = Conversation(grounder, Meddled(LOOSE, lambda scene: scene.with_objects(scene.others(gone)))).say(text)
    assert (turn.status, len(turn.moves)) == ("failed", 1)
    assert f"I no longer see {name}." in turn.message


def test_a_move_that_needs_another_out_of_the_way_is_planned_again_too(grounder):
    turn = Conversation(grounder, Meddled(COVERED, shifted("blue"))).say("put the red block on the blue block")
    assert (turn.status, turn.message) == ("done", "I moved the green block out of the way. I moved the red block.")
    assert where(turn, "red") == (-0.1, 0.12, 0.06)


def test_a_move_that_got_only_as_far_as_parking_is_not_repeated_with_the_parked_object(grounder):
    conversation = Conversation(grounder, Meddled(COVERED, lambda scene: scene.with_objects(scene.others("red"))))
    assert conversation.say("put the red block in the bowl").moves == ["green"]
    again = conversation.say("do that again")
    assert (again.status, again.moves) == ("refused", [])


@pytest.mark.parametrize("text", ["put the red block in the bowl", "pick up the red block"])
def test_a_covered_block_is_got_at_in_physics(grounder, cell, text):
    turn = Conversation(grounder, Rig(cell, COVERED).executor).say(text)
    assert (turn.status, len(turn.moves)) == ("done", 2) and "the green block out of the way" in turn.message
