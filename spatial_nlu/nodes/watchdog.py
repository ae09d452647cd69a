"""Halts the arm when the executor falls silent while the arm moves, and remembers its grasp for the next one."""

from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.nodes.drivers import driver_for, real_driver
from spatial_nlu.world.errors import ArmError
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import ArmState
from spatial_nlu.world.wiring import Dobot, Ros2Control

_TIMEOUT = 0.5


class WatchdogNode(CellNode):
    def __init__(self) -> None:
        super().__init__("watchdog")
        self._cell, self._state = self.cell(), Latest[ArmState]()
        is_shared = not self.is_real or isinstance(self._cell.driver, Ros2Control)
        self._driver = driver_for(self._cell, self, _TIMEOUT) if is_shared else None
        self._remember = self.sender("watchdog/memory", LATCHED)
        self._remember(ArmState())
        self._timer = self.every(_TIMEOUT / 10, self._check)
        self._timer.cancel()
        self.receive("arm_state", ArmState, self._hear, LATCHED)

    def _hear(self, state: ArmState) -> None:
        if self._state.value is None or state.grip != self._state.value.grip:
            self._remember(state)
        self._state.put(state)
        if not state.is_moving:
            self._timer.cancel()
        elif self._timer.is_canceled():
            self._timer.reset()

    def _check(self) -> None:
        if self._state.age < _TIMEOUT:
            return
        self._timer.cancel()
        if self._driver:
            self._driver.send_halt()
        elif isinstance(self._cell.driver, Dobot):  # its port is free now. A Franka stops when its connection ends.
            try:
                real_driver(self._cell, self).close()
            except ArmError as error:
                self.get_logger().error(str(error))
        self.get_logger().error("The executor fell silent while the arm was moving: the arm is told to halt.")
