"""A Franka arm and hand, directly over the Franka Control Interface."""

import contextlib
import threading
from collections.abc import Iterator

import franky
import numpy as np

from spatial_nlu.motion.driver import Driver
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import ArmError
from spatial_nlu.world.frame import Trajectory
from spatial_nlu.world.wiring import Franka

_PERIOD = 0.01
_EVERY = 3  # of a trajectory's points is a waypoint; franky needs a few control cycles for each
_FINGER_SPEED = 0.08
_ERRORS = (
    franky.CommandException,
    franky.ControlException,
    franky.IncompatibleVersionException,
    franky.InvalidOperationException,
    franky.NetworkException,
    franky.ProtocolException,
    franky.RealtimeException,
    RuntimeError,
)


class FrankaDriver(Driver):
    """The robot stops by itself when the connection ends, so nothing is ever left moving."""

    def __init__(self, cell: Cell, wiring: Franka, patience: float) -> None:
        super().__init__(cell, f"the Franka at {wiring.host}", patience)
        mode = franky.RealtimeConfig.Enforce if wiring.needs_real_time else franky.RealtimeConfig.Ignore
        with self._reporting("cannot be reached; unlock it and activate FCI in Desk"):
            self._robot, self._hand = franky.Robot(wiring.host, realtime_config=mode), franky.Gripper(wiring.host)
            self._width: float = self._hand.width
        self._gripping: franky.BoolFuture | None = None
        self._commanding, self._closed = threading.Lock(), threading.Event()
        # Reading the hand waits for its next packet, which comes far less often than the arm's.
        self._threads = [threading.Thread(target=read, daemon=True) for read in (self._read_arm, self._read_hand)]
        for thread in self._threads:
            thread.start()

    @contextlib.contextmanager
    def _reporting(self, what: str) -> Iterator[None]:
        try:
            yield
        except _ERRORS as error:
            self.fault = f"{self._source[0].upper()}{self._source[1:]} {what}: {str(error).splitlines()[0]}"
            raise ArmError(self.fault) from None

    def _read_arm(self) -> None:
        names = self.cell.arm.joints
        while not self._closed.wait(_PERIOD):
            with contextlib.suppress(ArmError), self._reporting("gave up"):
                with self._commanding:
                    self._robot.poll_motion()
                state = self._robot.state
                positions, velocities = (dict(zip(names, row.tolist(), strict=True)) for row in (state.q, state.dq))
                self._hear(positions, velocities, self._width)

    def _read_hand(self) -> None:
        while not self._closed.wait(2 * _PERIOD):
            with contextlib.suppress(ArmError), self._reporting("lost its hand"):
                self._width = self._hand.width

    def send_trajectory(self, trajectory: Trajectory) -> None:
        kept = np.arange(len(trajectory.times) - 1, -1, -_EVERY)[::-1]
        milliseconds = np.diff((1000 * trajectory.times[kept]).round().astype(int), prepend=0)
        waypoints = [
            franky.JointWaypoint(
                franky.JointState(trajectory.positions[index], trajectory.velocities[index]),
                minimum_time=franky.Duration(int(duration)),
            )
            for index, duration in zip(kept, milliseconds, strict=True)
        ]
        with self._reporting("refused to move"), self._commanding:
            if self._robot.has_errors:  # the operator has asked for this motion since the reflex was reported
                self._robot.recover_from_errors()
            self._robot.move(franky.JointWaypointMotion(waypoints), asynchronous=True)

    def send_halt(self) -> None:
        with contextlib.suppress(ArmError), self._reporting("did not stop"), self._commanding:
            if self._robot.is_in_control:
                self._robot.move(franky.JointStopMotion(relative_dynamics_factor=0.5), asynchronous=True)

    def send_gripper(self, opening: float) -> None:
        gripper = self.cell.gripper
        with self._reporting("refused to move its hand"):
            if opening > 0:
                self._gripping = self._hand.move_async(opening, _FINGER_SPEED)
            else:  # any width counts as a grasp, or the hand would let go; the width then says if it holds anything
                self._gripping = self._hand.grasp_async(0, _FINGER_SPEED, gripper.force, 0.001, gripper.max_opening)

    def is_gripper_busy(self) -> bool:
        return self._gripping is not None and not self._gripping.wait(0)

    def close(self) -> None:
        super().close()
        self._closed.set()
        for thread in self._threads:
            thread.join()
        with contextlib.suppress(*_ERRORS):
            self._robot.join_motion()
        del self._robot, self._hand, self._gripping  # the robot takes one connection at a time
