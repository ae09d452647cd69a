"""An executor with no arm: it only updates the scene."""

from collections.abc import Callable

from spatial_nlu.motion.interlocks import Interlocks
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Move, Outcome, Plan, Status
from spatial_nlu.world.scene import Point, Scene, SceneObject

_HELD_HEIGHT = 0.2

EndChooser = Callable[[Scene, Move], Point | None]


def first_end(scene: Scene, move: Move) -> Point | None:
    return move.ends[0] if move.ends else None


class DryRun:
    """`choose_end` may refuse a move, as an arm's planner does for reach and grasps."""

    def __init__(self, scene: Scene, choose_end: EndChooser = first_end) -> None:
        self._scene, self._choose_end = scene, choose_end
        self._held: SceneObject | None = None
        self._interlocks = Interlocks()

    def execute(self, plan: Plan) -> Outcome:
        if plan.control == "look":
            return self._outcome("done", "")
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
        message, moved = "The arm is home.", list[str]()
        for move in plan.moves:
            item = self._scene[move.object]
            try:
                end = self._choose_end(self._scene, move)
            except RefusedError as refusal:
                return self._outcome("refused", str(refusal), moved)
            self._held = None if end else item
            self._scene = self._scene.replacing(item.at(end or item.position))
            message = f"I moved {item.name}." if end else f"I am holding {item.name}."
            moved.append(item.id)
        return self._outcome("done", message, moved)

    def _outcome(self, status: Status, message: str, moves: list[str] | None = None) -> Outcome:
        held_at = (*self._held.position[:2], self._held.position[2] + _HELD_HEIGHT) if self._held else None
        return Outcome(
            status=status, message=message, moves=moves or [], scene=self._scene, held=self._held, held_at=held_at
        )
