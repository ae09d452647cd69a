"""Carrying out plans, and believing only the camera about the result."""

import contextlib
import math
import time
from collections.abc import Callable

import numpy as np

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.holding import resting_places, still_holds, unknown_grip
from spatial_nlu.motion.interlocks import HALTED, NOT_CALIBRATED, Interlocks
from spatial_nlu.motion.planner import Delivery, MotionPlanner
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import ArmError, ChangedError, HoldingError, MotionError, RefusedError, StoppedError
from spatial_nlu.world.geometry import resting_on
from spatial_nlu.world.messages import ArmState, Grip, Move, Outcome, Plan, Status
from spatial_nlu.world.rehearsal import rehearse
from spatial_nlu.world.scene import UNKNOWN, Point, Scene, SceneObject

ATTEMPTS = 3
AT_GOAL = 0.004  # leaves a millimetre of the promised five for the camera's own error
_MOVED = 0.005
_FRESH = 1.0  # seconds for which a look can be acted on
_UNKNOWN_LOAD = (
    'There seems to be something in the gripper. Say "put it down" and I will let it go low over the table, '
    'or take hold of it and say "release".'
)


class Executor:
    """`look` returns a scene from a frame taken after it was called."""

    def __init__(self, cell: Cell, arm: Arm, look: Callable[[], Scene], interlocks: Interlocks | None = None) -> None:
        self._arm, self._look = arm, look
        self._interlocks = interlocks or Interlocks.at_start(cell, is_real=False)
        self._planner = MotionPlanner(cell)
        self._scene: Scene | None = None
        self._seen_at = 0.0
        self._hold: Grip | None = None
        self._trying: Grip | None = None  # the gripper may be around this object, or touching it
        self._must_feel = True
        self._remaining: list[Move] = []
        self._expected: Scene | None = None
        self._rehearsed: tuple[object, Outcome] | None = None
        self._moved: list[str] = []
        self._has_acted, self._is_noted, self._step = False, False, ""

    def calibrate(self, cell: Cell) -> None:
        self._planner, self._scene, self._interlocks.is_calibrated = MotionPlanner(cell), None, True

    def recall(self, grip: Grip | None) -> None:
        """The grasp that an earlier executor was making when it ended."""
        self._trying = grip

    def state(self) -> ArmState:
        locks = self._interlocks
        return ArmState(
            is_enabled=locks.is_enabled,
            is_calibrated=locks.is_calibrated,
            is_halted=locks.is_halted,
            speed=locks.speed,
            grip=self._hold or self._trying,
            notice=self._notice(),
            step=self._step,
            moves_left=len(self._remaining),
        )

    def execute(self, plan: Plan) -> Outcome:
        """The caller clears `arm.halt` before, so that a stop is never lost between the two."""
        self._moved, self._has_acted = [], False
        if plan.is_rehearsal and plan.scene:
            return self._rehearse(plan, plan.scene).model_copy(update={"reach": self._planner.reach, "scene": None})
        try:
            return self._outcome("stopped" if plan.control == "stop" else "done", self._run(plan))
        except StoppedError:
            self._interlocks.is_halted = True
            return self._outcome("stopped", f"Stopped.{self._holding()} Say resume, release or home.")
        except RefusedError as refusal:
            outcome = self._outcome("failed" if self._has_acted else "refused", str(refusal))
            is_surprise = bool(self._moved) and len(plan.moves) > 1  # since every move passed its rehearsal
            return outcome.model_copy(update={"has_changed": is_surprise or isinstance(refusal, ChangedError)})
        except ArmError as fault:
            self._interlocks.is_halted |= self._has_acted
            self._must_feel = True
            advice = f"{self._holding()} Say resume, release or home." * self._has_acted
            return self._outcome("failed", f"{fault}{advice}")
        except MotionError as fault:
            return self._outcome("failed", str(fault))

    def _rehearse(self, plan: Plan, scene: Scene) -> Outcome:
        """A plan is usually rehearsed for the commander just before it is made, so the last result is kept."""
        self._planner.speed = self._interlocks.speed
        key = plan.moves, scene, self._planner.speed, self._planner
        if self._rehearsed is None or self._rehearsed[0] != key or self._rehearsed[1].status == "stopped":
            self._rehearsed = key, rehearse(scene, plan.moves, self._planner.rehearse, self._arm.halt.is_set)
        return self._rehearsed[1]

    def _holding(self) -> str:
        return f" I am still holding {self._hold.item.name}." if self._hold else ""

    def _notice(self) -> str:
        if self._hold and self._hold.item.label == UNKNOWN:
            return _UNKNOWN_LOAD
        return HALTED.replace(" Say", f"{self._holding()} Say") if self._interlocks.is_halted else ""

    def _run(self, plan: Plan) -> str:
        if reply := self._interlocks.switch(plan):
            return f"{reply} {self._notice()}".strip() if plan.control == "enable" else reply
        self._feel()
        if plan.control == "look":
            self._refresh()
        if plan.control in ("look", "feel"):
            return self._notice()
        if self._hold and self._hold.item.label == UNKNOWN:
            if plan.control == "release" and self._interlocks.is_enabled:  # it needs no calibration
                return self._let_go()
            if plan.control not in ("put_down", "release"):
                raise RefusedError(_UNKNOWN_LOAD)
        self._interlocks.check(plan)
        if plan.control != "resume":
            self._remaining, self._expected = list(plan.moves), plan.scene
        if self._arm.halt.is_set():
            raise StoppedError
        self._interlocks.is_halted, self._planner.speed = False, self._interlocks.speed
        if plan.marker_pose is not None:
            return self._show_marker(plan.marker_pose)
        if plan.scene:
            self._check_unchanged(plan.scene)
        elif time.monotonic() - self._seen_at > _FRESH:
            self._refresh()
        if plan.control in ("release", "put_down"):
            return self._release()
        if len(plan.moves) > 1 and plan.scene and (refusal := self._rehearse(plan, plan.scene)).status == "refused":
            raise RefusedError(refusal.message)
        if not self._remaining and not plan.pause:
            self._go_home()
        message = self._make_remaining(is_resumed=plan.control == "resume") or "The arm is home."
        self._wait(plan.pause)
        return message

    def _make_remaining(self, is_resumed: bool) -> str:
        """Before each move, the table must be as the moves before it should have left it."""
        message = ""
        while self._remaining:
            move = self._remaining[0]
            self._wait(move.pause)
            if is_resumed and not self._hold:
                self._go_home()
            # With a load, a stopped arm stays where it is and hides part of the table.
            is_due = len(self._remaining) > 1 if is_resumed else bool(message or move.pause)
            if self._expected and is_due and not self._hold:
                self._check_displaced(self._expected, move.object if is_resumed else None)
            before, message = self._seen(), self._make(move, is_resumed)
            seen = self._seen().find(move.object)
            self._expected = before.replacing(seen) if seen else before
            self._remaining.pop(0)
            is_resumed = False
        return message

    def _wait(self, seconds: float) -> None:
        if seconds:
            self._step = "waiting"
            if self._arm.halt.wait(seconds):
                raise StoppedError
            self._refresh()

    def _feel(self) -> None:
        """At the start and after a fault, only the gripper itself can say what it holds."""
        if not self._must_feel:
            return
        grip, opening, self._hold = self._hold or self._trying, self._arm.opening(), None
        if grip and still_holds(grip, opening):
            self._hold = grip
        elif self._arm.is_holding() and not (grip and abs(opening - grip.opening) < 0.002):
            self._hold = unknown_grip(self._planner.kinematics.tool(self._arm.angles()), opening)
        self._interlocks.is_halted |= bool(grip or self._hold)
        self._must_feel = False

    def _refresh(self) -> Scene:
        if not self._interlocks.is_calibrated:
            raise RefusedError(NOT_CALIBRATED)
        self._scene, self._seen_at = self._look(), time.monotonic()
        return self._scene

    def _seen(self) -> Scene:
        return self._scene or self._refresh()

    def _check_unchanged(self, planned: Scene) -> None:
        """The words were grounded in `planned`; they may mean something else on a table that has changed."""
        if self._scene is None or self._scene.stamp != planned.stamp or time.monotonic() - self._seen_at > _FRESH:
            self._refresh()
        self._check_displaced(planned, self._hold.item.id if self._hold else None)

    def _check_displaced(self, expected: Scene, but: str | None) -> None:
        if changed := self._displaced(expected, but):
            raise ChangedError(f"The table has changed: {changed[0].name} is not where it was. Please say it again.")

    def _displaced(self, before: Scene, but: str | None) -> list[SceneObject]:
        known = (item for item in before.objects if item.id != but and item.label != UNKNOWN)
        return [item for item in known if self._seen_as(item, item.position, _MOVED) is None]

    def _seen_as(self, item: SceneObject, place: Point, reach: float) -> SceneObject | None:
        """It, or its double: a detector that has been restarted, or has lost track, gives it a new id."""
        near = (other for other in self._seen().objects if math.dist(other.position, place) <= reach)
        return next((other for other in near if other.id == item.id or other.name == item.name), None)

    def _show_marker(self, number: int) -> str:
        if self._hold:
            raise RefusedError(f"I am holding {self._hold.item.name}. Say release first.")
        path = self._planner.show_marker(number, self._arm.angles())
        self._has_acted, self._scene = True, None
        self._arm.follow(path)
        return "The marker is in view." if number else "The arm is home."

    def _make(self, move: Move, is_resumed: bool) -> str:
        if self._hold and self._hold.item.id != move.object:
            raise HoldingError(self._hold.item.name)
        if not self._hold and not self._is_home():  # the arm may be hiding part of the table
            self._go_home()
        before, trouble, self._is_noted = self._seen(), "", False
        item = self._hold.item if self._hold else self._pickable(move.object)
        if is_resumed and not self._hold and any(self._is_at(item, end) for end in move.ends):
            return self._report(item, before)
        for _ in range(ATTEMPTS):
            trouble, end = self._attempt(move)
            if not trouble:
                return self._report(item, before)
            move = move.model_copy(update={"ends": [end] if end else []})
        raise MotionError(f"I tried {ATTEMPTS} times, but {trouble}.")

    def _attempt(self, move: Move) -> tuple[str, Point | None]:
        """One pick and place, ending at home with a fresh look. Returns what went wrong, and the end aimed for."""
        scene, arm, self._step = self._clear_table(), self._arm, "planning"
        if self._hold:
            delivery = self._planner.put_down(scene, self._hold, move, arm.angles())
        else:
            item = self._pickable(move.object)
            approach, self._trying, delivery = self._planner.pick_and_place(scene, move, arm.angles())
            self._has_acted, self._step = True, "reaching"
            arm.open(self._trying.opening)
            arm.follow(approach)
            self._step = "grasping"
            arm.close()
            if not arm.is_holding():
                arm.open(self._trying.opening)
                self._go_home()
                return f"the grasp missed {item.name}", delivery.end
            self._hold = self._trying = self._trying.model_copy(update={"width": arm.opening()})
        return self._deliver(self._hold, delivery), delivery.end

    def _clear_table(self) -> Scene:
        """With the arm at home, whatever reaches over the table is not the arm: look again, then refuse."""
        if self._seen().obstructed and self._is_home() and self._refresh().obstructed:
            raise RefusedError("Something is reaching over the table. I won't move until it is clear.")
        return self._seen()

    def _is_home(self) -> bool:
        return bool(np.abs(self._arm.angles() - self._planner.kinematics.home).max() < 0.03)

    def _pickable(self, object_id: str) -> SceneObject:
        item = self._seen().find(object_id)
        if item is None:
            raise RefusedError("The object is no longer on the table, as far as I can see.")
        if load := resting_on(item, self._seen()):
            raise RefusedError(f"I can't move {item.name}: {load[0].name} is on it.")
        return item

    def _carry(self, hold: Grip, delivery: Delivery) -> bool:
        """Whether the load was still there at the end of the way."""
        self._has_acted, self._step = True, "carrying"
        self._arm.follow(delivery.carry)
        is_held, self._step = self._arm.is_holding(), "letting go"
        if delivery.retreat or not is_held:
            self._arm.open(hold.opening)
            self._hold, self._trying = None, hold
            if delivery.retreat:
                self._arm.follow(delivery.retreat)
            self._let_go()
        self._step = "checking"
        return is_held

    def _deliver(self, hold: Grip, delivery: Delivery) -> str:
        item = hold.item
        self._note_moved(item)
        was_dropped = not self._carry(hold, delivery)
        found = self._refresh().find(item.id)
        if delivery.end and self._is_at(item, delivery.end):
            return ""
        if was_dropped:
            return f"I dropped {item.name}"
        if delivery.end is None:
            if found and not found.hidden and math.dist(found.position, item.position) < _MOVED:
                self._let_go()
                return f"{item.name} is still on the table"
            return ""
        if found is None or found.hidden:
            raise MotionError(f"I let go of {item.name} at the goal, but I can't see it there.")
        return f"{item.name} ended {1000 * math.dist(found.position, delivery.end):.0f} mm from its goal"

    def _note_moved(self, item: SceneObject) -> None:
        """Once for each move, however many attempts it takes."""
        if not self._is_noted:
            self._moved.append(item.id)
        self._is_noted = True

    def _is_at(self, item: SceneObject, end: Point) -> bool:
        found = self._seen_as(item, end, AT_GOAL)
        return found is not None and not found.hidden

    def _report(self, item: SceneObject, before: Scene) -> str:
        self._note_moved(item)
        message = f"I am holding {item.name}." if self._hold else f"I moved {item.name}."
        disturbed = self._displaced(before, item.id)
        return f"{message} Note that {disturbed[0].name} has moved too." if disturbed else message

    def _go_home(self) -> None:
        """With whatever is held."""
        if not self._is_home():
            angles, touched = self._arm.angles(), self._trying.item.id if self._trying else None
            if self._hold:
                path = self._planner.put_down(self._seen(), self._hold, None, angles).carry
            else:
                path = self._planner.go_home(self._seen(), angles, self._arm.opening(), touched)
            self._has_acted = True
            self._arm.follow(path)
        if self._trying and not self._hold:
            self._let_go()
        self._refresh()

    def _let_go(self) -> str:
        self._arm.open()
        self._hold = self._trying = None
        self._interlocks.is_halted = False
        return "The gripper is open."

    def _release(self) -> str:
        """Set down what is held, never drop it."""
        if self._hold is None:
            self._go_home()
            return self._let_go()
        item, scene = self._hold.item, self._seen()
        move = Move(object=item.id, ends=resting_places(item, scene))
        if not move.ends:
            raise RefusedError("There is no free place on the table to put it.")
        if item.label == UNKNOWN:  # with no idea of what it is, there is nothing for the camera to check
            self._carry(self._hold, self._planner.put_down(scene, self._hold, move, self._arm.angles()))
            self._refresh()
            return "I opened the gripper low over the table."
        self._remaining = [move]
        self._make(move, is_resumed=False)
        self._remaining = []
        return f"I put {item.name} down."

    def _outcome(self, status: Status, message: str) -> Outcome:
        held_at, tool, self._step = None, None, ""
        with contextlib.suppress(MotionError):  # silent joint states are already the outcome
            if not self._must_feel:
                angles, collisions = self._arm.angles(), self._planner.collisions
                tool = self._planner.kinematics.tool_in_base(angles).tolist()
                if self._hold:
                    held_at = np.round(collisions.carried(collisions.load(self._hold), angles)[0], 4).tolist()
        return Outcome(
            status=status,
            message=message,
            moves=self._moved,
            scene=self._scene,
            held=self._hold.item if self._hold else None,
            held_at=held_at,
            is_halted=self._interlocks.is_halted,
            tool=tool,
        )
