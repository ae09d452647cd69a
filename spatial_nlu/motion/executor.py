"""Carrying out plans: what may start, what is left after a stop, and how each ended."""

import contextlib
import time
from collections.abc import Callable

import numpy as np

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.handling import Handler
from spatial_nlu.motion.holding import resting_places
from spatial_nlu.motion.interlocks import HALTED, Interlocks
from spatial_nlu.motion.planner import MotionPlanner
from spatial_nlu.motion.sight import Sight
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import ArmError, ChangedError, MotionError, RefusedError, StoppedError
from spatial_nlu.world.messages import ArmState, Grip, Move, Outcome, Plan, Status
from spatial_nlu.world.rehearsal import rehearse
from spatial_nlu.world.scene import Scene

_UNKNOWN_LOAD = (
    'There seems to be something in the gripper. Say "put it down" and I will let it go low over the table, '
    'or take hold of it and say "release".'
)


class Executor:
    """`look` returns a scene from a frame taken after it was called."""

    def __init__(self, cell: Cell, arm: Arm, look: Callable[[], Scene], interlocks: Interlocks | None = None) -> None:
        self._arm, self._interlocks = arm, interlocks or Interlocks.at_start(cell, is_real=False)
        self._sight = Sight(look, self._interlocks)
        self._hand = Handler(arm, MotionPlanner(cell), self._sight)
        self._must_feel = True
        self._remaining: list[Move] = []
        self._pauses: list[float] = []  # the seconds still to wait before each of those, and after the last
        self._expected: Scene | None = None
        self._rehearsed: tuple[object, Outcome] | None = None

    def calibrate(self, cell: Cell) -> None:
        self._hand.planner, self._sight.last, self._interlocks.is_calibrated = MotionPlanner(cell), None, True

    def recall(self, grip: Grip | None) -> None:
        """The grasp that an earlier executor was making when it ended."""
        self._hand.trying = grip

    def state(self) -> ArmState:
        locks = self._interlocks
        return ArmState(
            is_enabled=locks.is_enabled,
            is_calibrated=locks.is_calibrated,
            is_halted=locks.is_halted,
            speed=locks.speed,
            grip=self._hand.hold or self._hand.trying,
            notice=self._notice(),
            step=self._hand.step,
            moves_left=len(self._remaining),
        )

    def execute(self, plan: Plan) -> Outcome:
        """The caller clears `arm.halt` before, so that a stop is never lost between the two."""
        hand = self._hand
        hand.begin()
        if plan.is_rehearsal and plan.scene:
            return self._rehearse(plan, plan.scene).model_copy(update={"reach": hand.planner.reach, "scene": None})
        try:
            return self._outcome("stopped" if plan.control == "stop" else "done", self._run(plan))
        except StoppedError:
            self._interlocks.is_halted = True
            return self._outcome("stopped", f"Stopped.{self._holding()} Say resume, release or home.")
        except RefusedError as refusal:
            outcome = self._outcome("failed" if hand.has_acted else "refused", str(refusal))
            is_surprise = bool(hand.moved) and len(plan.moves) > 1  # since every move passed its rehearsal
            return outcome.model_copy(update={"has_changed": is_surprise or isinstance(refusal, ChangedError)})
        except ArmError as fault:
            self._interlocks.is_halted |= hand.has_acted
            self._must_feel = True
            advice = f"{self._holding()} Say resume, release or home." * hand.has_acted
            return self._outcome("failed", f"{fault}{advice}")
        except MotionError as fault:
            return self._outcome("failed", str(fault))

    def _rehearse(self, plan: Plan, scene: Scene) -> Outcome:
        """A plan is usually rehearsed for the commander just before it is made, so the last result is kept."""
        planner = self._hand.planner
        planner.speed = self._interlocks.speed
        key = plan.moves, scene, planner.speed, planner
        if self._rehearsed is None or self._rehearsed[0] != key or self._rehearsed[1].status == "stopped":
            self._rehearsed = key, rehearse(scene, plan.moves, planner.rehearse, self._arm.halt.is_set)
        return self._rehearsed[1]

    def _holding(self) -> str:
        return f" I am still holding {self._hand.hold.item.name}." if self._hand.hold else ""

    def _notice(self) -> str:
        if self._hand.holds_unknown:
            return _UNKNOWN_LOAD
        return HALTED.replace(" Say", f"{self._holding()} Say") if self._interlocks.is_halted else ""

    def _run(self, plan: Plan) -> str:
        hand, locks = self._hand, self._interlocks
        if reply := locks.switch(plan):
            return f"{reply} {self._notice()}".strip() if plan.control == "enable" else reply
        if self._must_feel:  # at the start, and after a fault
            was_gripping = bool(hand.hold or hand.trying)
            hand.feel()
            locks.is_halted, self._must_feel = locks.is_halted or was_gripping or bool(hand.hold), False
        if plan.control == "look":
            self._sight.refresh()
        if plan.control in ("look", "feel"):
            return self._notice()
        if hand.holds_unknown and plan.control == "release" and locks.is_enabled:  # it needs no calibration
            reply, locks.is_halted = hand.let_go(), False
            return reply
        if hand.holds_unknown and plan.control not in ("put_down", "release"):
            raise RefusedError(_UNKNOWN_LOAD)
        locks.check(plan)
        if plan.control != "resume":
            self._line_up(plan.moves, plan.scene, plan.pause)
        if self._arm.halt.is_set():
            raise StoppedError
        locks.is_halted, hand.planner.speed = False, locks.speed
        return self._move(plan) if plan.marker_pose is None else hand.show_marker(plan.marker_pose)

    def _line_up(self, moves: list[Move], expected: Scene | None = None, last_pause: float = 0.0) -> None:
        self._remaining, self._expected = list(moves), expected
        self._pauses = [*(move.pause for move in moves), last_pause]

    def _move(self, plan: Plan) -> str:
        hand = self._hand
        self._sight.freshen(plan.scene)
        if plan.scene:  # the words were grounded in it, and may mean something else on a table that has changed
            self._sight.check_unchanged(plan.scene, hand.hold.item.id if hand.hold else None)
        if plan.control in ("release", "put_down"):
            return self._release()
        if len(plan.moves) > 1 and plan.scene and (refusal := self._rehearse(plan, plan.scene)).status == "refused":
            raise RefusedError(refusal.message)
        if not self._remaining and not any(self._pauses):
            hand.go_home()
        return self._make_remaining(is_resumed=plan.control == "resume") or "The arm is home."

    def _release(self) -> str:
        """Set down what is held, never drop it."""
        hand = self._hand
        if hand.hold is None:
            hand.go_home()
            return hand.let_go()
        item = hand.hold.item
        move = Move(object=item.id, ends=resting_places(item, self._sight.scene()))
        if not move.ends:
            raise RefusedError("There is no free place on the table to put it.")
        if hand.holds_unknown:
            hand.set_down_unchecked(hand.hold, move)
            return "I opened the gripper low over the table."
        self._line_up([move])
        self._make_remaining(is_resumed=False)
        return f"I put {item.name} down."

    def _make_remaining(self, is_resumed: bool) -> str:
        """Before each move, the table must be as the moves before it should have left it."""
        hand, message = self._hand, ""
        while self._remaining:
            move = self._remaining[0]
            self._wait()
            if is_resumed and not hand.hold:
                hand.go_home()
            # With a load, a stopped arm stays where it is and hides part of the table.
            is_due = len(self._remaining) > 1 if is_resumed else bool(message or move.pause)
            if self._expected and is_due and not hand.hold:
                self._sight.check_unchanged(self._expected, move.object if is_resumed else None)
            before, message = self._sight.scene(), hand.make(move, is_resumed)
            seen = self._sight.scene().find(move.object)
            self._expected = before.replacing(seen) if seen else before
            del self._remaining[0], self._pauses[0]
            is_resumed = False
        self._wait()
        return message

    def _wait(self) -> None:
        """For what is left of the next pause."""
        if any(self._pauses[:1]):
            self._hand.step, end = "waiting", time.monotonic() + self._pauses[0]
            is_stopped = self._arm.halt.wait(self._pauses[0])
            self._pauses[0] = max(end - time.monotonic(), 0.0) * is_stopped
            if is_stopped:
                raise StoppedError
            self._sight.refresh()

    def _outcome(self, status: Status, message: str) -> Outcome:
        hand = self._hand
        held_at, tool, hand.step = None, None, ""
        with contextlib.suppress(MotionError):  # silent joint states are already the outcome
            if not self._must_feel:
                angles, collisions = self._arm.angles(), hand.planner.collisions
                tool = hand.planner.kinematics.tool_in_base(angles).tolist()
                if hand.hold:
                    held_at = np.round(collisions.carried(collisions.load(hand.hold), angles)[0], 4).tolist()
        return Outcome(
            status=status,
            message=message,
            moves=hand.moved,
            disturbed=hand.disturbed,
            scene=self._sight.last,
            held=hand.hold.item if hand.hold else None,
            held_at=held_at,
            is_halted=self._interlocks.is_halted,
            tool=tool,
        )
