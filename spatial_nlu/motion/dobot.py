"""A Dobot Magician with its suction cup, over its serial port."""

import contextlib
import math
import struct
import threading
from collections import deque
from collections.abc import Iterator

import numpy as np
from pydobotlab import CommandID, DobotError, Magician, PTPMode

from spatial_nlu.motion.driver import Driver
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import ArmError
from spatial_nlu.world.frame import Trajectory, Vector
from spatial_nlu.world.wiring import Dobot

_REAR_ARM, _FOREARM, _WRIST = 135.0, 147.0, 59.7  # millimetres, as in urdf/magician.urdf
_FULL_SPEED = 200.0  # millimetres or degrees a second, and a second squared
_PERIOD = 0.02
_STRAIGHT = 0.5  # millimetres or degrees by which a line may miss the checked path
_LONGEST = 40.0
_QUEUED = 2  # lines in the arm's own queue, which is all that it would still do if we died


class DobotDriver(Driver):
    """The arm takes straight lines, not timed joint positions, so a trajectory is cut into lines."""

    def __init__(self, cell: Cell, wiring: Dobot, patience: float) -> None:
        super().__init__(cell, f"the Dobot at {wiring.port}", patience)
        self._arm = Magician(wiring.port, via_broker=False, require_panel=False, verbose=False)
        self._lines: deque[tuple[Vector, float]] = deque()
        self._queued: deque[int] = deque()
        self._commanding, self._closed = threading.Lock(), threading.Event()
        with self._reporting():
            self._arm.connect()
            self._empty_queue()
            self._arm.write_command(CommandID.GET_SET_PTP_COORDINATE_PARAMS, struct.pack("<4f", *[_FULL_SPEED] * 4))
            self._vacuum = all(self._arm.read_command(CommandID.GET_SET_END_EFFECTOR_SUCTION_CUP).params[:2])
        self._thread = threading.Thread(target=self._tend, daemon=True)
        self._thread.start()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            with self._commanding:
                yield
        except DobotError as error:
            self.fault = f"The Dobot says: {' '.join(str(error).split())}"
            raise ArmError(self.fault) from None

    def _empty_queue(self) -> None:
        self._lines.clear()
        self._queued.clear()
        self._arm.force_stop_queue()
        self._arm.clear_queue()
        self._arm.start_queue()

    def _tend(self) -> None:
        while not self._closed.wait(_PERIOD):
            for step in (self._read, self._feed):  # the lock is free between them, for a halt
                with contextlib.suppress(ArmError), self._reporting():
                    step()

    def _read(self) -> None:
        angles = to_angles(np.array(self._arm.get_pose().as_xyzr()))
        self._hear(dict(zip(self.cell.arm.joints, angles.tolist(), strict=True)), {})

    def _feed(self) -> None:
        if not self._lines and not self._queued:
            return
        if alarms := self._arm.get_alarms():
            self._empty_queue()
            self.fault = f"The Dobot raised an alarm: {', '.join(alarms.names())}."
        done = self._arm.queued_cmd_current_index()
        while self._queued and self._queued[0] <= done:
            self._queued.popleft()
        if self._lines and len(self._queued) < _QUEUED:
            end, speed = self._lines.popleft()
            share = np.clip(100 * speed / _FULL_SPEED, 5, 100)
            self._arm.queue_command(CommandID.GET_SET_PTP_COMMON_PARAMS, struct.pack("<2f", share, 100))
            self._queued.append(self._arm.move_to(*end, mode=PTPMode.MOVL_XYZ, wait=False))

    def send_trajectory(self, trajectory: Trajectory) -> None:
        poses, times = to_poses(trajectory.positions), trajectory.times
        corners = _corners(poses, 0, len(poses) - 1)
        speeds = np.linalg.norm(np.diff(poses[[0, *corners]], axis=0), axis=1) / np.diff(times[corners], prepend=0)
        with self._reporting():
            if self._arm.get_alarms():  # the operator has asked for this motion since the alarm was reported
                self._arm.clear_alarm()
            self._lines = deque(zip(poses[corners], speeds, strict=True))

    def send_halt(self) -> None:
        with contextlib.suppress(ArmError), self._reporting():
            self._empty_queue()

    def send_gripper(self, opening: float) -> None:
        with self._reporting():
            self._arm.write_command(CommandID.GET_SET_END_EFFECTOR_SUCTION_CUP, bytes([1, opening <= 0]))
        self._switch_vacuum(opening <= 0)

    def close(self) -> None:
        super().close()
        self._closed.set()
        self._thread.join()
        self._arm.disconnect()


def to_poses(angles: Vector) -> Vector:
    """Rows of the URDF's five joints to the Dobot's x, y, z and r, in millimetres and degrees."""
    base, rear, _, level, wrist = angles.T
    reach = _REAR_ARM * np.sin(rear) + _FOREARM * np.cos(level) + _WRIST
    height = _REAR_ARM * np.cos(rear) + _FOREARM * np.sin(level)
    return np.column_stack([reach * np.cos(base), reach * np.sin(base), height, np.degrees(base + wrist)])


def to_angles(pose: Vector) -> Vector:
    x, y, height, turn = pose
    base, reach = math.atan2(y, x), math.hypot(x, y) - _WRIST
    span = math.hypot(reach, height)
    rear = math.atan2(reach, height) - math.acos(
        np.clip((_REAR_ARM**2 + span**2 - _FOREARM**2) / (2 * _REAR_ARM * span), -1, 1)
    )
    level = math.atan2(height - _REAR_ARM * math.cos(rear), reach - _REAR_ARM * math.sin(rear))
    return np.array([base, rear, -rear - level, level, math.radians(turn) - base])


def _corners(poses: Vector, first: int, last: int) -> list[int]:
    """Douglas and Peucker's method, in four dimensions: where each line ends."""
    offsets, line = poses[first : last + 1] - poses[first], poses[last] - poses[first]
    along = (offsets @ line / max(line @ line, 1e-9)).clip(0, 1)
    misses = np.linalg.norm(offsets - along[:, None] * line, axis=1)
    if last - first < 2 or (misses.max() < _STRAIGHT and np.linalg.norm(line) < _LONGEST):
        return [last]
    middle = first + int(misses.argmax()) if misses.max() >= _STRAIGHT else (first + last) // 2
    return _corners(poses, first, middle) + _corners(poses, middle, last)
