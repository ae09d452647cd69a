"""The actions and services by which ROS grippers are worked. Each imports only the package that it needs."""

import importlib
from abc import ABC, abstractmethod
from typing import Any

from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.task import Future
from sensor_msgs.msg import JointState
from std_srvs.srv import SetBool

from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import ArmError, InputError
from spatial_nlu.world.wiring import GripperAction, SuctionOutput

_FINGER_SPEED = 0.08


def interface(module: str, name: str) -> Any:
    try:
        return getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError):
        raise InputError(f"This cell needs {module}.{name}: source the workspace of the robot's driver.") from None


class GripperClient(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self._pending: Future | None = None

    @abstractmethod
    def is_ready(self) -> bool: ...

    @abstractmethod
    def send(self, opening: float) -> None: ...

    @abstractmethod
    def is_busy(self) -> bool:
        """Raises if the command was turned down."""


class _Fingers(GripperClient):
    """An action's result is not trusted: closing on an object counts as a failure for some. The width decides."""

    def __init__(self, node: Node, cell: Cell, wiring: GripperAction) -> None:
        super().__init__(node.resolve_topic_name(wiring.name))
        self._tool, self._wiring = cell.gripper, wiring
        kinds = {
            "gripper_command": {"": ("control_msgs.action", "GripperCommand")},
            "parallel_gripper_command": {"": ("control_msgs.action", "ParallelGripperCommand")},
            "franka": {"/move": ("franka_msgs.action", "Move"), "/grasp": ("franka_msgs.action", "Grasp")},
        }[wiring.kind]
        self._types = [interface(*kind) for kind in kinds.values()]
        self._clients = [
            ActionClient(node, kind, wiring.name + end) for kind, end in zip(self._types, kinds, strict=True)
        ]
        self._result: Future | None = None

    def is_ready(self) -> bool:
        return all(client.server_is_ready() for client in self._clients)

    def send(self, opening: float) -> None:
        wiring, force, which = self._wiring, float(self._tool.force), 0 if opening > 0 else -1
        goal = self._types[which].Goal()
        position = float(wiring.closed + (wiring.open - wiring.closed) * opening / self._tool.max_opening)
        if wiring.kind == "gripper_command":
            goal.command.position, goal.command.max_effort = position, force
        elif wiring.kind == "parallel_gripper_command":
            goal.command = JointState(name=[wiring.joint], position=[position], effort=[force])
        else:
            goal.width, goal.speed = float(opening), _FINGER_SPEED
            if opening <= 0:  # any width counts as a grasp, or the hand would let go
                goal.force, goal.epsilon.outer = force, float(self._tool.max_opening)
        self._pending, self._result = self._clients[which].send_goal_async(goal), None

    def is_busy(self) -> bool:
        if self._pending and self._pending.done():
            handle, self._pending = self._pending.result(), None
            if not handle.accepted:
                raise ArmError(f"{self.name} rejected the gripper's command.")
            self._result = handle.get_result_async()
        return bool(self._pending or (self._result and not self._result.done()))


class _Vacuum(GripperClient):
    def __init__(self, node: Node, wiring: SuctionOutput) -> None:
        super().__init__(node.resolve_service_name(wiring.name))
        self._wiring, self._type = wiring, interface("ur_msgs.srv", "SetIO") if wiring.kind == "ur_io" else SetBool
        self._client = node.create_client(self._type, wiring.name)

    def is_ready(self) -> bool:
        return bool(self._client.service_is_ready())

    def send(self, opening: float) -> None:
        request, is_on = self._type.Request(), bool(opening <= 0)
        if self._wiring.kind == "ur_io":
            request.fun, request.pin, request.state = request.FUN_SET_DIGITAL_OUT, self._wiring.pin, float(is_on)
        else:
            request.data = is_on
        self._pending = self._client.call_async(request)

    def is_busy(self) -> bool:
        if self._pending and self._pending.done():
            reply, self._pending = self._pending.result(), None
            if not reply.success:
                raise ArmError(f"{self.name} did not switch the vacuum.")
        return self._pending is not None


def gripper_client(node: Node, cell: Cell, wiring: GripperAction | SuctionOutput) -> GripperClient:
    return _Fingers(node, cell, wiring) if isinstance(wiring, GripperAction) else _Vacuum(node, wiring)
