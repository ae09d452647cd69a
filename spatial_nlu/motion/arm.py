"""Commanding an arm and a gripper through any driver, and waiting until their sensors agree."""

import contextlib
import threading
from collections.abc import Callable

import numpy as np

from spatial_nlu.motion.driver import Driver
from spatial_nlu.world.cell import Fingers
from spatial_nlu.world.errors import ArmError, StoppedError
from spatial_nlu.world.frame import Joints, Trajectory, Vector

OFF_PATH = 0.1  # radians
_STILL = 0.01  # radians a second
_STEADY = 0.3  # seconds in one place count as still too, for an arm whose velocities are noisy
_GRACE = 3.0  # seconds for the gripper, and for braking
_STALL = 1.5  # seconds without progress. A paused controller may resume by itself, so its goal must not be left.
_SLOWEST = 20  # times the planned duration; a pendant's speed slider stretches it
_EMPTY = 0.002  # fingers this close hold nothing
_OPENED, _SLIPPED = 0.002, 0.004
_REACTION = 0.05  # seconds from a reading to a command's effect

Watcher = Callable[[float, Joints], None]  # told how far along its trajectory the arm is, in the trajectory's seconds


class _SlipError(Exception):
    pass


def _pass(progress: float, joints: Joints) -> None:
    pass


class Arm:
    """After `stop`, from any thread, `follow` and `open` raise StoppedError until `halt` is cleared."""

    def __init__(self, driver: Driver) -> None:
        self._cell, self._driver = driver.cell, driver
        self.halt = threading.Event()
        self._sending = threading.Lock()
        self.is_moving = False
        self.on_moving: Callable[[], None] = lambda: None  # called before each trajectory is sent

    def stop(self) -> None:
        with self._sending:
            self.halt.set()
            self._driver.send_halt()

    def angles(self) -> Vector:
        return self._of(self._driver.joints().positions)

    def _of(self, readings: dict[str, float], names: list[str] | None = None) -> Vector:
        try:
            values = np.array([readings[name] for name in names or self._cell.arm.joints])
        except KeyError as missing:
            raise ArmError(f"The joint states lack the joint {missing}.") from None
        if not np.isfinite(values).all():
            raise ArmError("The joint states hold a value that is not a number.")
        return values

    def _is_still(self, joints: Joints) -> bool:
        return bool(np.abs(self._of(joints.velocities)).max() < _STILL)

    def reach(self, trajectory: Trajectory, opening: float) -> None:
        """Fingers whose speed is known go to the `opening` on the way, and must be there before they go down."""
        gripper, aloft = self._cell.gripper, trajectory.aloft
        speed = gripper.speed if isinstance(gripper, Fingers) else None
        if not (speed and aloft and aloft[0] == 0):
            self.open(opening)
            return self.follow(trajectory)

        def check(progress: float, joints: Joints) -> None:
            if progress >= aloft[1] - _REACTION and abs(self.opening(joints) - opening) >= _OPENED:
                raise ArmError("The fingers were not ready in time: is gripper.speed in the cell's file too high?")

        self._send_opening(opening)
        if (on_the_way := speed * (aloft[1] - 2 * _REACTION)) < abs(self.opening() - opening):
            self._wait(lambda joints: abs(self.opening(joints) - opening) < max(on_the_way, _OPENED), _GRACE)
        self.follow(trajectory, check)
        self._await_opening(opening)

    def carry(self, trajectory: Trajectory) -> bool:
        """False if the grip gave on the way. The arm then halts, or its fingers would come down on what it lost."""
        width = self.opening()

        def check(_: float, joints: Joints) -> None:
            if abs(self.opening(joints) - width) > _SLIPPED or not self.is_holding(joints):
                raise _SlipError

        try:
            self.follow(trajectory, check)
        except _SlipError:
            self._await_steady(self._driver.joints(), must_move=False)
            return False
        return True

    def withdraw(self, trajectory: Trajectory) -> None:
        """Fingers open fully as soon as they are clear."""
        if not isinstance(self._cell.gripper, Fingers):
            return self.follow(trajectory)
        aloft, widest, is_sent = trajectory.aloft, self._cell.gripper.max_opening, False

        def open_once(progress: float, _: Joints) -> None:
            nonlocal is_sent
            if not is_sent and aloft and aloft[0] <= progress and aloft[1] == trajectory.times[-1]:
                self._send_opening(widest)
                is_sent = True

        self.follow(trajectory, open_once)
        if not is_sent:
            self._send_opening(widest)
        self._await_opening(widest)

    def follow(self, trajectory: Trajectory, on_the_way: Watcher = _pass) -> None:
        start = self._driver.joints()
        if np.abs(self._of(start.positions) - trajectory.positions[0]).max() > OFF_PATH / 2:
            raise ArmError("The arm was moved after its path was planned.")
        self.is_moving = True
        try:
            self.on_moving()
            with self._sending:
                if self.halt.is_set():
                    raise StoppedError
                self._driver.fault = ""
                self._driver.send_trajectory(trajectory)
            self._watch(trajectory, start, on_the_way)
        except BaseException:
            with self._sending:
                self._driver.send_halt()
            with contextlib.suppress(ArmError):  # silence has already been reported
                halted = self._driver.joints().stamp
                self._wait(lambda joints: joints.stamp > halted + 0.1 and self._is_still(joints), _GRACE)
            raise
        finally:
            self.is_moving = False

    def _watch(self, trajectory: Trajectory, start: Joints, on_the_way: Watcher) -> None:
        tolerance, duration, progress = self._cell.arm.tolerance, trajectory.times[-1], start
        while True:
            joints = self._driver.next_joints()
            if self.halt.is_set():
                raise StoppedError
            if self._driver.fault:
                raise ArmError(self._driver.fault)
            angles, elapsed = self._of(joints.positions), joints.stamp - start.stamp
            misses = np.abs(trajectory.positions - angles).max(1)
            on_the_way(trajectory.times[misses.argmin()], joints)
            is_steady = self._is_still(joints) or joints.stamp - progress.stamp > _STEADY
            if misses[-1] < tolerance and elapsed >= duration and is_steady:
                return
            if misses.min() > OFF_PATH:
                raise ArmError("The arm left its path.")
            is_early = misses[-1] < tolerance and elapsed < duration
            if is_early or np.abs(angles - self._of(progress.positions)).max() > tolerance:
                progress = joints
            if joints.stamp - progress.stamp > _STALL or elapsed > _SLOWEST * duration + _GRACE:
                raise ArmError(
                    f"The arm did not reach its goal: it stalled {np.degrees(misses[-1]):.1f} degrees short."
                )

    def opening(self, joints: Joints | None = None) -> float:
        """Between the fingers; for a suction cup, 0 while it seals and 1 otherwise."""
        positions, gripper = (joints or self._driver.joints()).positions, self._cell.gripper
        if isinstance(gripper, Fingers):
            return float(self._of(positions, list(gripper.joints)).sum())
        return float(self._of(positions, [gripper.sensor])[0] < 0.5)

    def is_holding(self, joints: Joints | None = None) -> bool:
        """Fingers are left wide open between moves, so any that are part open are taken to hold something."""
        gripper = self._cell.gripper
        if isinstance(gripper, Fingers):
            return _EMPTY < self.opening(joints) < gripper.max_opening - _OPENED
        return self.opening(joints) == 0

    def open(self, opening: float | None = None) -> None:
        """Fully, by default."""
        wanted = opening or self._cell.gripper.max_opening
        self._send_opening(wanted)
        self._await_opening(wanted)

    def _send_opening(self, opening: float) -> None:
        if self.halt.is_set():
            raise StoppedError
        self._driver.send_gripper(opening)

    def _await_opening(self, wanted: float) -> None:
        if not self._wait(
            lambda joints: abs(self.opening(joints) - wanted) < _OPENED and not self._driver.is_gripper_busy(), _GRACE
        ):
            raise ArmError(f"The gripper did not open. {self._driver.fault}".strip())

    def close(self) -> None:
        first = self._driver.joints()
        self._driver.send_gripper(0.0)
        self._await_steady(first, must_move=True)
        if isinstance(self._cell.gripper, Fingers) and self.opening() > self.opening(first) - 0.0005:
            raise ArmError(f"The gripper did not close. {self._driver.fault}".strip())

    def _await_steady(self, first: Joints, must_move: bool) -> None:
        last = first

        def has_settled(joints: Joints) -> bool:
            nonlocal last
            if abs(self.opening(joints) - self.opening(last)) > 0.0002 or self._driver.is_gripper_busy():
                last = joints
            return (last.stamp > first.stamp or not must_move) and joints.stamp - last.stamp > self._driver.settling

        self._wait(has_settled, _GRACE)

    def _wait(self, is_over: Callable[[Joints], bool], seconds: float) -> bool:
        """By the arm's clock, which a simulator may run faster or slower than the wall's."""
        joints = self._driver.joints()
        deadline = joints.stamp + seconds
        while not is_over(joints):
            if joints.stamp > deadline:
                return False
            joints = self._driver.next_joints()
        return True
