"""A turn is `done` only if what was asked is so, whatever a hand moves or the detector forgets meanwhile."""

import math

import pytest
from things import block, bowl, table

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.perception.detector import Detector
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.relations import gap, holds

SCENE = table(block("red", -0.2, -0.1), block("green", -0.05, -0.12), block("blue", 0.1, -0.1), bowl(0.18, 0.1))
AWAY, LEFT_OF_BLUE = (-0.1, 0.08), "put the red block left of the blue block"

AND_THEN = ", then put the green block in the bowl"


class Shoved(DryRun):
    """At the end of each plan, the next of the `shoves` takes an object to a place, or with none off the table."""

    def __init__(self, *shoves, scene=SCENE):
        super().__init__(scene)
        self.shoves = list(shoves)

    def execute(self, plan):
        outcome = super().execute(plan)
        if not (outcome.moves and self.shoves):
            return outcome
        (key, xy), scene = self.shoves.pop(0), self._scene
        moved = [scene[key].at((*xy, scene[key].size[2] / 2))] if xy else []
        self._scene = scene.with_objects([*scene.others(key), *moved])
        message = f"{outcome.message} Note that {scene[key].name} has moved too."
        return outcome.model_copy(update={"scene": self._scene, "disturbed": [key], "message": message})


def shoved(grounder, text, *shoves, scene=SCENE):
    executor = Shoved(*shoves, scene=scene)
    return Conversation(grounder, executor).say(text), executor._scene


def is_so(scene, *claims):
    words = (claim.split() for claim in claims)
    return all(
        holds(how, scene[item], scene[other], scene, *(scene[key] for key in rest)) for item, how, other, *rest in words
    )


@pytest.mark.parametrize(
    "text, shove, moves, claims",
    [
        (LEFT_OF_BLUE, ("blue", AWAY), "red red", ["red left blue"]),
        (LEFT_OF_BLUE, ("blue", (0.2, -0.1)), "red", ["red left blue"]),
        ("put the red block next to the blue block", ("blue", AWAY), "red red", ["red near blue"]),
        ("put the red block in the bowl", ("bowl", AWAY), "red red", ["red in bowl"]),
        (
            "put the red block between the green block and the blue block",
            ("blue", AWAY),
            "red red",
            ["red between green blue"],
        ),
        (LEFT_OF_BLUE + AND_THEN, ("blue", AWAY), "red green red", ["red left blue", "green in bowl"]),
        (LEFT_OF_BLUE + AND_THEN, ("red", (0.25, -0.1)), "red green red", ["red left blue", "green in bowl"]),
        (
            f"{LEFT_OF_BLUE} and the green block in the bowl",
            ("bowl", AWAY),
            "red green green",
            ["red left blue", "green in bowl"],
        ),
        (
            f"{LEFT_OF_BLUE}, then put the green block behind the red block",
            ("blue", (-0.1, 0.02)),
            "red green red green",
            ["red left blue", "green behind red"],
        ),
        (f"{LEFT_OF_BLUE}, then put the blue block in the bowl", ("bowl", AWAY), "red blue blue", ["blue in bowl"]),
        (
            "move the red block 5 cm to the left, then put the green block in the bowl",
            ("bowl", AWAY),
            "red green green",
            ["green in bowl"],
        ),
    ],
)
def test_only_what_no_longer_holds_is_done_again(grounder, text, shove, moves, claims):
    turn, scene = shoved(grounder, text, shove)
    assert (turn.status, turn.moves) == ("done", moves.split()) and is_so(scene, *claims), turn.message


def test_a_stated_distance_is_kept(grounder):
    turn, scene = shoved(grounder, "put the red block 5 cm behind the green block", ("green", (-0.05, -0.15)))
    assert turn.status == "done" and gap(scene["red"], scene["green"]) == pytest.approx(0.05, abs=0.002)


def test_a_swap_is_mended(grounder):
    turn, scene = shoved(grounder, "swap the red block and the blue block", ("red", AWAY))
    assert turn.status == "done" and math.dist(scene["red"].position, SCENE["blue"].position) < 0.002


@pytest.mark.parametrize(
    "text", ["put all the blocks around the bowl", "put the red block with the bowl, then wait 1 second"]
)
def test_what_was_laid_out_by_an_object_follows_it(grounder, text):
    start = SCENE.replacing(bowl(0.1, 0.05, 0.1))
    _, calm = shoved(grounder, text, scene=start)
    turn, scene = shoved(grounder, text, ("bowl", (-0.13, 0.05)), scene=start)
    assert turn.status == "done", turn.message
    for key in turn.moves:
        assert gap(scene[key], scene["bowl"]) < gap(calm[key], calm["bowl"]) + 0.03


def test_what_was_to_be_held_is_picked_up_again(grounder):
    turn, scene = shoved(grounder, f"{LEFT_OF_BLUE}, then pick up the green block", ("blue", AWAY))
    assert turn.status == "done" and "holding the green block" in turn.message and is_so(scene, "red left blue")


def test_an_undo_is_mended(grounder):
    conversation = Conversation(grounder, executor := Shoved())
    conversation.say("put the red block and the green block in the bowl")
    executor.shoves = [("red", AWAY), ("green", AWAY)]
    assert conversation.say("undo").status == "done"
    assert all(math.dist(item.position, executor._scene[item.id].position) < 0.002 for item in SCENE.objects)


@pytest.mark.parametrize(
    "text", [LEFT_OF_BLUE, "move the red block 5 cm to the left", "swap the red block and the blue block"]
)
def test_an_unrelated_object_is_only_noted(grounder, text):
    turn, _ = shoved(grounder, text, ("green", AWAY))
    assert (turn.status, turn.moves) == ("done", shoved(grounder, text)[0].moves)
    assert turn.message.endswith("Note that the green block has moved too.")


@pytest.mark.parametrize(
    "text, shoves, reason",
    [
        (LEFT_OF_BLUE, [("blue", None)], "I no longer see the blue block"),
        (LEFT_OF_BLUE, [("blue", (-0.28, 0.1))], "no room"),
        (LEFT_OF_BLUE, [("blue", AWAY), ("blue", (-0.15, -0.1))] * 4, "It keeps changing"),
        ("move the red block 5 cm towards the blue block", [("blue", (-0.25, 0.1))], "no longer where it was"),
    ],
)
def test_what_cannot_be_mended_has_failed(grounder, text, shoves, reason):
    turn, _ = shoved(grounder, text, *shoves)
    assert turn.status == "failed" and reason in turn.message and {*turn.moves} == {"red"}, turn.message


@pytest.mark.parametrize("more", ["", AND_THEN])
def test_with_confirmation_on_it_asks_before_it_mends(grounder, more):
    conversation = Conversation(grounder, executor := Shoved(("blue", AWAY)))
    conversation.confirms = True
    conversation.say(LEFT_OF_BLUE + more)
    asked = conversation.say("yes")
    assert asked.status == "asked" and asked.moves.count("red") == 1 and "has changed. Shall I" in asked.message
    assert conversation.say("yes").moves == ["red"] and is_so(executor._scene, "red left blue")


class Meddled(Rig):
    """`meddle` is called once, as the arm begins to carry its `nth` load."""

    def __init__(self, cell, meddle, nth=1):
        super().__init__(cell, SCENE)
        self.meddle, self.nth = meddle, nth

    def next_joints(self):
        hand = self.executor._hand
        if self.meddle and hand.step == "carrying" and len(hand.moved) == self.nth:
            meddle, self.meddle = self.meddle, None
            meddle(self)
        return super().next_joints()

    def shove(self, key):
        self.simulation.bullet.resetBasePositionAndOrientation(self.simulation.bodies[key], (*AWAY, 0.02), (0, 0, 0, 1))
        self.forget_frame()

    def restart_detector(self):
        self._detector = Detector(self.cell, id_prefix="new", eyes=self.eyes)


@pytest.mark.parametrize(
    "text, key, nth, claims",
    [
        (LEFT_OF_BLUE, "blue", 1, ["red left blue"]),
        ("put the red block on the blue block", "blue", 1, ["red on blue"]),
        (
            "put the red block on the blue block, then put the green block in the bowl",
            "red",
            2,
            ["red on blue", "green in bowl"],
        ),
    ],
)
def test_a_hand_moves_something_while_the_arm_is_carrying(grounder, cell, text, key, nth, claims):
    rig = Meddled(cell, lambda rig: rig.shove(key), nth)
    turn = Conversation(grounder, rig.executor).say(text)
    assert turn.status == "done" and is_so(rig.simulation.truth(), *claims), turn.message


def test_the_anchor_is_moved_while_the_arm_is_stopped(grounder, cell):
    rig = Meddled(cell, lambda rig: rig.arm.stop())
    conversation = Conversation(grounder, rig.executor)
    assert conversation.say(LEFT_OF_BLUE).status == "stopped"
    rig.shove("blue")
    rig.arm.halt.clear()
    assert conversation.say("resume").status == "done" and is_so(rig.simulation.truth(), "red left blue")
    assert conversation.say("undo").status == "done"
    assert math.dist(rig.simulation.truth()["red"].position, SCENE["red"].position) < 0.005


@pytest.mark.parametrize(
    "more, nth, is_shoved, status",
    [
        ("", 1, False, "done"),
        ("", 1, True, "failed"),
        (AND_THEN, 1, False, "failed"),
        (AND_THEN, 2, False, "done"),
    ],
)
def test_a_restarted_detector_ends_in_a_true_done_or_a_failure(grounder, cell, more, nth, is_shoved, status):
    rig = Meddled(cell, lambda rig: (rig.restart_detector(), is_shoved and rig.shove("blue")), nth)
    turn = Conversation(grounder, rig.executor).say(LEFT_OF_BLUE + more)
    truth = rig.simulation.truth()
    assert (turn.status, len(turn.moves)) == (status, nth), turn.message
    assert is_so(truth, "red left blue") != is_shoved and is_so(truth, "green in bowl") == (nth == 2)
