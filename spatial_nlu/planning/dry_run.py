"""An executor with no arm: it only updates the scene."""

import math

from spatial_nlu.motion.interlocks import Interlocks
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Move, Outcome, Plan, Status
from spatial_nlu.world.rehearsal import Rehearser, rehearse
from spatial_nlu.world.scene import Point, Scene, SceneObject

_HELD_HEIGHT = 0.2
_SECONDS, _SECONDS_PER_METRE = 5.0, 1.5  # of a move by the simulated Panda


def without_an_arm(scene: Scene, move: Move) -> tuple[Point | None, float]:
    """Every free place is taken to be within reach."""
    end = move.ends[0] if move.ends else None
    return end, _SECONDS + _SECONDS_PER_METRE * (math.dist(scene[move.object].position, end) if end else 0)


class DryRun:
    """`rehearser` may refuse a move, as an arm's planner does for reach and grasps."""

    def __init__(self, scene: Scene, rehearser: Rehearser = without_an_arm) -> None:
        self._scene, self._rehearser = scene, rehearser
        self._held: SceneObject | None = None
        self._interlocks = Interlocks()

    def execute(self, plan: Plan) -> Outcome:
        if plan.control == "look":
            return self._outcome("done", "")
        if plan.is_rehearsal:
            return rehearse(plan.scene or self._scene, plan.moves, self._rehearser)
        if reply := self._interlocks.switch(plan):
            return self._outcome("stopped" if plan.control == "stop" else "done", reply)
        try:
            self._interlocks.check(plan)
        except RefusedError as refusal:
            return self._outcome("refused", str(refusal))
        if plan.control in ("release", "put_down"):
            held, self._held = self._held, None
            return (
                self._outcome("done", f"I put {held.name} down.", [held.id])
                if held
                else self._outcome("done", "The gripper is open.")
            )
        made = rehearse(self._scene, plan.moves, self._rehearser)
        if made.status != "done" or made.scene is None:
            return self._outcome(made.status, made.message)
        self._scene, message = made.scene, "The arm is home."
        if plan.moves:
            item = self._scene[plan.moves[-1].object]
            self._held = None if plan.moves[-1].ends else item
            message = f"I am holding {item.name}." if self._held else f"I moved {item.name}."
        return self._outcome("done", message, [move.object for move in plan.moves])

    def _outcome(self, status: Status, message: str, moves: list[str] | None = None) -> Outcome:
        held_at = (*self._held.position[:2], self._held.position[2] + _HELD_HEIGHT) if self._held else None
        return Outcome(
            status=status, message=message, moves=moves or [], scene=self._scene, held=self._held, held_at=held_at
        )
