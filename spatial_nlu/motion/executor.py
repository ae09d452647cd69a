"""Carrying out plans, and believing only the camera about the result."""

import contextlib
import math
from collections.abc import Callable

import numpy as np

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.planner import Delivery, Hold, MotionPlanner
from spatial_nlu.world.cell import Cell, Fingers
from spatial_nlu.world.errors import MotionError, RefusedError, StoppedError
from spatial_nlu.world.geometry import is_on_table, overlapping, resting_on
from spatial_nlu.world.messages import Move, Outcome, Plan, Status
from spatial_nlu.world.scene import Point, Scene, SceneObject

ATTEMPTS = 3
AT_GOAL = 0.004  # leaves a millimetre of the promised five for the camera's own error
_MOVED = 0.005
_HALTED = "The arm was stopped. Say resume, release or home."


class Executor:
    """`look` returns a scene from a frame taken after it was called."""

    def __init__(self, cell: Cell, arm: Arm, look: Callable[[], Scene]) -> None:
        self._cell, self._arm, self._look = cell, arm, look
        self._planner = MotionPlanner(cell)
        self._scene: Scene | None = None
        self._hold: Hold | None = None
        self._handled: str | None = None  # the object that the gripper may be touching
        self._remaining: list[Move] = []
        self._is_halted, self._is_enabled = False, True
        self._moved: list[str] = []
        self._has_acted = False

    def execute(self, plan: Plan) -> Outcome:
        """The caller clears `arm.halt` before, so that a stop is never lost between the two."""
        self._moved, self._has_acted = [], False
        try:
            return self._outcome("stopped" if plan.control == "stop" else "done", self._run(plan))
        except StoppedError:
            self._is_halted = True
            grip = f" I am still holding {self._hold.load.item.name}." if self._hold else ""
            return self._outcome("stopped", f"Stopped.{grip} Say resume, release or home.")
        except RefusedError as refusal:
            return self._outcome("failed" if self._has_acted else "refused", str(refusal))
        except MotionError as fault:
            return self._outcome("failed", str(fault))

    def _run(self, plan: Plan) -> str:
        if plan.control == "look":
            self._refresh()
            return _HALTED if self._is_halted else ""
        if plan.control in ("enable", "disable"):
            self._is_enabled = plan.control == "enable"
            return f"The arm is {plan.control}d."
        if plan.control == "stop":
            return _HALTED if self._is_halted else "Stopped."
        if not self._is_enabled:
            raise RefusedError("The arm is disabled. Say enable first.")
        if plan.control == "resume" and not self._is_halted:
            raise RefusedError("There is nothing to resume.")
        if plan.control is None and self._is_halted:
            raise RefusedError(_HALTED)
        if self._arm.halt.is_set():
            self._remaining = self._remaining if plan.control else list(plan.moves)
            raise StoppedError
        self._is_halted = False
        if plan.control != "resume":
            self._remaining = list(plan.moves)
        if plan.control == "release":
            return self._release()
        if plan.scene:
            self._check_unchanged(plan.scene)
        message = "The arm is home."
        if not self._remaining:
            self._go_home()
        while self._remaining:
            message = self._make(self._remaining[0], is_resumed=plan.control == "resume")
            self._remaining.pop(0)
        return message

    def _refresh(self) -> Scene:
        self._scene = self._look()
        return self._scene

    def _seen(self) -> Scene:
        return self._scene or self._refresh()

    def _check_unchanged(self, planned: Scene) -> None:
        """The words were grounded in `planned`; they may mean something else on a table that has changed."""
        if self._scene is None or self._scene.stamp != planned.stamp:
            self._refresh()
        if changed := self._displaced(planned, self._hold.load.item.id if self._hold else None):
            raise RefusedError(f"The table has changed: {changed[0].name} is not where it was. Please say it again.")

    def _displaced(self, before: Scene, but: str | None) -> list[SceneObject]:
        now = {item.id: item.position for item in self._seen().objects}
        return [
            item
            for item in before.objects
            if item.id != but and (item.id not in now or math.dist(now[item.id], item.position) > _MOVED)
        ]

    def _make(self, move: Move, is_resumed: bool) -> str:
        if self._hold and self._hold.load.item.id != move.object:
            raise RefusedError(f"I am holding {self._hold.load.item.name}. Tell me where to put it, or say release.")
        if is_resumed and not self._hold:
            self._go_home()
            if move.ends and any(self._is_at(move.object, end) for end in move.ends):
                return self._report(move.object, self._seen())
        before, trouble = self._seen(), ""
        for _ in range(ATTEMPTS):
            trouble, end = self._attempt(move)
            if not trouble:
                return self._report(move.object, before)
            move = move.model_copy(update={"ends": [end] if end else []})
        raise MotionError(f"I tried {ATTEMPTS} times, but {trouble}.")

    def _attempt(self, move: Move) -> tuple[str, Point | None]:
        """One pick and place, ending at home with a fresh look. Returns what went wrong, and the end aimed for."""
        scene, arm = self._clear_table(), self._arm
        if self._hold:
            item, delivery = self._hold.load.item, self._planner.put_down(scene, self._hold, move.ends, arm.angles())
        else:
            item = self._pickable(move.object)
            approach, hold, delivery = self._planner.pick_and_place(scene, move, arm.angles())
            self._has_acted, self._handled = True, item.id
            arm.open(hold.grasp.opening)
            arm.follow(approach)
            arm.close()
            if not arm.is_holding():
                arm.open(hold.grasp.opening)
                self._go_home()
                return f"the grasp missed {item.name}", delivery.end
            self._hold = hold
        return self._deliver(item, delivery), delivery.end

    def _clear_table(self) -> Scene:
        """With the arm at home, whatever reaches over the table is not the arm: look again, then refuse."""
        if self._seen().obstructed and self._is_home() and self._refresh().obstructed:
            raise RefusedError("Something is reaching over the table. I won't move until it is clear.")
        return self._seen()

    def _is_home(self) -> bool:
        return bool(np.abs(self._arm.angles() - self._planner.kinematics.home).max() < 0.01)

    def _pickable(self, object_id: str) -> SceneObject:
        item = self._seen().find(object_id)
        if item is None:
            raise RefusedError("The object is no longer on the table, as far as I can see.")
        if load := resting_on(item, self._seen()):
            raise RefusedError(f"I can't move {item.name}: {load[0].name} is on it.")
        return item

    def _deliver(self, item: SceneObject, delivery: Delivery) -> str:
        assert self._hold is not None
        arm, opening = self._arm, self._hold.grasp.opening
        self._has_acted = True
        if item.id not in self._moved:
            self._moved.append(item.id)
        arm.follow(delivery.carry)
        was_dropped = not arm.is_holding()
        if delivery.retreat or was_dropped:
            arm.open(opening)
            self._hold = None
        if delivery.retreat:
            arm.follow(delivery.retreat)
        found = self._refresh().find(item.id)
        if delivery.end and self._is_at(item.id, delivery.end):
            return ""
        if was_dropped:
            return f"I dropped {item.name}"
        if delivery.end is None:
            if found and not found.hidden and math.dist(found.position, item.position) < _MOVED:
                arm.open(opening)
                self._hold = None
                return f"{item.name} is still on the table"
            return ""
        if found is None or found.hidden:
            raise MotionError(f"I let go of {item.name} at the goal, but I can't see it there.")
        return f"{item.name} ended {1000 * math.dist(found.position, delivery.end):.0f} mm from its goal"

    def _is_at(self, object_id: str, end: Point) -> bool:
        found = self._seen().find(object_id)
        return found is not None and not found.hidden and math.dist(found.position, end) <= AT_GOAL

    def _report(self, object_id: str, before: Scene) -> str:
        item = self._hold.load.item if self._hold else self._seen()[object_id]
        self._moved += [] if object_id in self._moved else [object_id]
        message = f"I am holding {item.name}." if self._hold else f"I moved {item.name}."
        disturbed = self._displaced(before, object_id)
        return f"{message} Note that {disturbed[0].name} has moved too." if disturbed else message

    def _go_home(self) -> None:
        """With whatever is held."""
        angles = self._arm.angles()
        if not self._is_home():
            if self._hold:
                path = self._planner.put_down(self._seen(), self._hold, [], angles).carry
            else:
                path = self._planner.go_home(self._seen(), angles, self._arm.opening(), self._handled)
            self._has_acted = True
            self._arm.follow(path)
        self._refresh()

    def _release(self) -> str:
        """Set down what is held, never drop it: where it came from, or else on the free table nearest to that."""
        if self._hold is None:
            gripper = self._cell.gripper
            self._go_home()
            self._arm.open(gripper.max_opening if isinstance(gripper, Fingers) else 1.0)
            return "The gripper is open."
        item, scene = self._hold.load.item, self._seen()
        grid = (
            item.at((x, y, item.size[2] / 2)) for x in np.arange(-0.5, 0.5, 0.05) for y in np.arange(-0.5, 0.5, 0.05)
        )
        free = [spot.position for spot in grid if is_on_table(spot, scene) and not overlapping(spot, scene.objects)]
        ends = [item.position, *sorted(free, key=lambda end: math.dist(end, item.position))[:12]]
        self._remaining = [Move(object=item.id, ends=ends)]
        self._make(self._remaining[0], is_resumed=False)
        return f"I put {item.name} down."

    def _outcome(self, status: Status, message: str) -> Outcome:
        held = held_at = None
        if self._hold:
            held = self._hold.load.item
            with contextlib.suppress(MotionError):  # silent joint states are already the outcome
                x, y, z = self._planner.collisions.carried(self._hold.load, self._arm.angles())[0]
                held_at = round(x, 4), round(y, 4), round(z, 4)
        return Outcome(
            status=status,
            message=message,
            moves=self._moved,
            scene=self._scene,
            held=held,
            held_at=held_at,
            is_halted=self._is_halted,
        )
