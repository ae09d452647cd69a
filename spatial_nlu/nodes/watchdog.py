"""Halts the arm if the executor falls silent. It keeps the grasp, and the open instructions, for a node's successor."""

from collections.abc import Callable

from action_msgs.srv import CancelGoal

from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.nodes.drivers import real_driver
from spatial_nlu.nodes.ledger import Ledger
from spatial_nlu.nodes.simulated_arm import SimulatedDriver
from spatial_nlu.world.errors import ArmError
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import ArmState
from spatial_nlu.world.wiring import Dobot, Ros2Control

_TIMEOUT, _CHECKS = 0.5, 10


class WatchdogNode(CellNode):
    def __init__(self) -> None:
        super().__init__("watchdog")
        self._cell, self._state = self.cell(), Latest[ArmState]()
        self._halt, self._missed = self._way_to_halt(), 0
        self._remember = self.sender("watchdog/memory", LATCHED)
        self._remember(ArmState())
        self._timer = self.every(_TIMEOUT / _CHECKS, self._check)
        self._timer.cancel()
        self._ledger = Ledger(self)
        self.receive("arm_state", ArmState, self._hear, LATCHED)

    def _way_to_halt(self) -> Callable[[], object]:
        """No real driver is made until it is needed: a new one halts the arm, even under a healthy executor."""
        wiring = self._cell.driver
        if not self.is_real:
            return SimulatedDriver(self._cell, self, _TIMEOUT).send_halt
        if isinstance(wiring, Ros2Control):
            client = self.create_client(CancelGoal, wiring.cancel_service)
            return lambda: client.call_async(CancelGoal.Request())
        if isinstance(wiring, Dobot):  # its port is free once the executor is dead
            return lambda: real_driver(self._cell, self).close()
        return lambda: None  # a Franka stops when its connection ends

    def _hear(self, state: ArmState) -> None:
        if self._state.value is None or state.grip != self._state.value.grip:
            self._remember(state)
        self._state.put(state)
        self._missed = 0
        if not state.is_moving:
            self._timer.cancel()
        elif self._timer.is_canceled():
            self._timer.reset()

    def _check(self) -> None:
        """Checks are counted, not seconds: after a pause of its own, heartbeats may be waiting to be read."""
        self._missed += 1
        if self._missed < _CHECKS:
            return
        self._timer.cancel()
        try:
            self._halt()
        except ArmError as error:
            self.get_logger().error(str(error))
        self.get_logger().error("The executor fell silent while the arm was moving: the arm is told to halt.")
