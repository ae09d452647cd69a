"""The one interface behind which every arm sits."""

import time
from abc import ABC, abstractmethod

from spatial_nlu.world.cell import Cell, Fingers
from spatial_nlu.world.errors import ArmError
from spatial_nlu.world.frame import Joints, Trajectory
from spatial_nlu.world.latest import Latest

SIMULATED_SETTLING = 0.015  # a simulator's readings do not lag, so two that agree are enough
VACUUM_SECONDS = 0.4  # for a vacuum to build up or to die away
_FIRST_READING_SECONDS = 10.0  # ROS takes a while to find a topic


class Driver(ABC):
    """No command waits for the arm. A new driver halts whatever an earlier one left moving.

    Readings name the cell's arm joints, and its fingers or its vacuum sensor.
    """

    settling = 0.1  # seconds for which fingers must read the same to count as closed: a gripper's readings may lag

    def __init__(self, cell: Cell, source: str, patience: float) -> None:
        """Readings from `source` are overdue after `patience` seconds."""
        self.cell, self._source, self._patience = cell, source, patience
        self.readings = Latest[Joints]()
        self.fault = ""  # why the controller gave up the last trajectory
        self._vacuum, self._switched_at = False, 0.0

    @abstractmethod
    def send_trajectory(self, trajectory: Trajectory) -> None: ...

    @abstractmethod
    def send_halt(self) -> None:
        """From any thread, at once. The grip is kept, and the trajectory never resumes."""

    @abstractmethod
    def send_gripper(self, opening: float) -> None:
        """Metres. Zero closes with the cell's force, or turns the vacuum on."""

    def connect(self) -> None:  # noqa: B027
        """Wait until commands will be heard, or raise. Most drivers are connected from the start."""

    def is_gripper_busy(self) -> bool:
        return time.monotonic() < self._switched_at + VACUUM_SECONDS

    def close(self) -> None:
        self.send_halt()

    def joints(self) -> Joints:
        """The latest reading, if it is recent."""
        return self.readings.value if self.readings.value and self.readings.age < 0.5 else self.next_joints()

    def next_joints(self) -> Joints:
        last = self.readings.value
        patience = self._patience if last else max(self._patience, _FIRST_READING_SECONDS)
        joints = self.readings.wait(lambda joints: joints is not last, patience)
        if joints is None:
            raise ArmError(f"Nothing from {self._source} for {patience:g} s. {self.fault}".strip())
        return joints

    def _switch_vacuum(self, is_on: bool) -> None:
        """With no sensor a cup counts as sealed while it is on, and the camera alone judges the grasp."""
        self._vacuum, self._switched_at = is_on, time.monotonic()

    def _hear(self, positions: dict[str, float], velocities: dict[str, float], opening: float | None = None) -> None:
        """Velocities that the arm does not report are worked out from its positions."""
        last, now, gripper = self.readings.value, time.monotonic(), self.cell.gripper
        if not velocities.keys() >= positions.keys():
            if last and now - last.stamp < 0.02:
                return
            before = last or Joints(positions, {}, now - 1)
            velocities = {name: (q - before.positions[name]) / (now - before.stamp) for name, q in positions.items()}
        if isinstance(gripper, Fingers):
            tool = {} if opening is None else dict.fromkeys(gripper.joints, opening / 2)
        else:
            tool = {gripper.sensor: float(self._vacuum) if opening is None else 1 - opening}
        self.readings.put(Joints(positions | tool, velocities, now))
