"""Commanding an arm and a gripper, and waiting until their sensors agree."""

import threading
from collections.abc import Callable
from typing import Protocol

import numpy as np

from spatial_nlu.motion.timing import braking
from spatial_nlu.world.cell import Cell, Fingers
from spatial_nlu.world.errors import MotionError, StoppedError
from spatial_nlu.world.frame import Joints, Trajectory, Vector

_ARRIVED = 0.002  # radians
_STILL = 0.01
_GRACE = 3.0  # seconds beyond the expected time
_EMPTY = 0.001  # fingers this close hold nothing


class Link(Protocol):
    """The wires to an arm's controller."""

    def send_trajectory(self, trajectory: Trajectory) -> None: ...

    def send_gripper(self, opening: float) -> None: ...

    def joints(self) -> Joints:
        """The latest reading."""

    def next_joints(self) -> Joints:
        """Wait for another."""


class Arm:
    """Setting `halt`, from any thread, brakes the arm and raises StoppedError from `follow`. The grip is kept."""

    def __init__(self, cell: Cell, link: Link) -> None:
        self._cell, self._link = cell, link
        self.halt = threading.Event()

    def angles(self) -> Vector:
        return self._of(self._link.joints().positions)

    def _of(self, readings: dict[str, float]) -> Vector:
        try:
            return np.array([readings[name] for name in self._cell.arm.joints])
        except KeyError as missing:
            raise MotionError(f"joint_states lacks the joint {missing}.") from None

    def _is_still(self, joints: Joints) -> bool:
        return bool(np.abs(self._of(joints.velocities)).max() < _STILL)

    def follow(self, trajectory: Trajectory) -> None:
        if self.halt.is_set():
            raise StoppedError
        due = self._link.joints().stamp + trajectory.times[-1]

        def has_arrived(joints: Joints) -> bool:
            is_there = np.abs(self._of(joints.positions) - trajectory.positions[-1]).max() < _ARRIVED
            return bool(joints.stamp >= due and is_there and self._is_still(joints))

        self._link.send_trajectory(trajectory)
        in_time = self._wait(lambda joints: self.halt.is_set() or has_arrived(joints), trajectory.times[-1] + _GRACE)
        if self.halt.is_set() or not in_time:
            joints = self._link.joints()
            stop = braking(self._of(joints.positions), self._of(joints.velocities), self._cell.arm)
            self._link.send_trajectory(stop)
            self._wait(lambda later: later.stamp > joints.stamp + stop.times[0] and self._is_still(later), _GRACE)
            raise (
                StoppedError
                if self.halt.is_set()
                else MotionError("The arm did not reach its goal; something may be in its way.")
            )

    def opening(self, joints: Joints | None = None) -> float:
        """Between the fingers; for a suction cup, 0 while it seals and 1 otherwise."""
        positions, gripper = (joints or self._link.joints()).positions, self._cell.gripper
        return (
            sum(positions[name] for name in gripper.joints)
            if isinstance(gripper, Fingers)
            else 1 - positions[gripper.sensor]
        )

    def is_holding(self) -> bool:
        """Meaningful after `close`."""
        return self.opening() > _EMPTY if isinstance(self._cell.gripper, Fingers) else self.opening() == 0

    def open(self, opening: float) -> None:
        self._link.send_gripper(opening)
        if not self._wait(lambda joints: abs(self.opening(joints) - opening) < 0.001, _GRACE):
            raise MotionError("The gripper did not open.")

    def close(self) -> None:
        first = self._link.joints()
        last = [self.opening(first), first.stamp]

        def has_settled(joints: Joints) -> bool:
            if abs(self.opening(joints) - last[0]) > 0.0002:
                last[:] = self.opening(joints), joints.stamp
            return last[1] > first.stamp and joints.stamp - last[1] > 0.08

        self._link.send_gripper(0.0)
        self._wait(has_settled, _GRACE)

    def _wait(self, is_over: Callable[[Joints], bool], seconds: float) -> bool:
        """By the arm's clock, which a simulator may run faster or slower than the wall's."""
        joints = self._link.joints()
        deadline = joints.stamp + seconds
        while not is_over(joints):
            if joints.stamp > deadline:
                return False
            joints = self._link.next_joints()
        return True
