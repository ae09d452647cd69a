"""The driver for any arm under ros2_control's joint_trajectory_controller."""

import threading
import time
from functools import partial
from typing import Any

from action_msgs.msg import GoalStatus
from action_msgs.srv import CancelGoal
from control_msgs.action import FollowJointTrajectory
from control_msgs.msg import JointTolerance
from rclpy.action import ActionClient
from rclpy.qos import qos_profile_sensor_data
from rclpy.task import Future
from sensor_msgs.msg import JointState

from spatial_nlu.motion.arm import OFF_PATH
from spatial_nlu.motion.driver import Driver
from spatial_nlu.nodes.base import CellNode
from spatial_nlu.nodes.conversions import to_duration, to_joints, to_trajectory_message
from spatial_nlu.nodes.grippers import gripper_client
from spatial_nlu.world.cell import Cell, Suction
from spatial_nlu.world.errors import ArmError
from spatial_nlu.world.frame import Trajectory
from spatial_nlu.world.wiring import GripperAction, Ros2Control

_GOAL_TOLERANCE = 0.01
_GOAL_SECONDS = 2.0
_CONNECTING_SECONDS = 5.0


class Ros2ControlDriver(Driver):
    def __init__(self, cell: Cell, wiring: Ros2Control, node: CellNode, patience: float) -> None:
        super().__init__(cell, " or ".join(map(node.resolve_topic_name, wiring.joint_states)), patience)
        self._wiring, self._name = wiring, node.resolve_topic_name(wiring.action)
        self._client = ActionClient(node, FollowJointTrajectory, wiring.action)
        self._cancel = node.create_client(CancelGoal, wiring.cancel_service)
        self._gripper = gripper_client(node, cell, wiring.gripper)
        self._goal: object = None  # stands for the goal in hand, so that news of an older one is not taken for it
        self._positions: dict[str, float] = {}
        self._is_clear = threading.Event()
        self._clearing = node.every(0.05, self._cancel_leftovers)
        for topic in wiring.joint_states:
            node.create_subscription(JointState, topic, self._hear_state, qos_profile_sensor_data)

    def _cancel_leftovers(self) -> None:
        if self._cancel.service_is_ready() and not self._is_clear.is_set():
            self._cancel.call_async(CancelGoal.Request()).add_done_callback(lambda _: self._is_clear.set())
        elif self._is_clear.is_set():
            self._clearing.cancel()

    def _hear_state(self, state: JointState) -> None:
        """The arm and the gripper may be in one message or in two, with their joints in any order."""
        joints, wiring, tool = to_joints(state), self._wiring.gripper, self.cell.gripper
        wanted = self.cell.arm.joints + ([wiring.joint] if isinstance(wiring, GripperAction) else [])
        self._positions |= joints.positions
        if missing := [name for name in wanted if name not in self._positions]:
            self.fault = f"The joint states lack {', '.join(missing)}."
        elif self.cell.arm.joints[0] in joints.positions:
            opening = None
            if isinstance(wiring, GripperAction):
                opening = (
                    tool.max_opening * (self._positions[wiring.joint] - wiring.closed) / (wiring.open - wiring.closed)
                )
            elif isinstance(tool, Suction) and tool.sensor in self._positions:
                opening = 1 - self._positions[tool.sensor]
            self.fault = self.fault if self.readings.value else ""
            self._hear({name: self._positions[name] for name in self.cell.arm.joints}, joints.velocities, opening)

    def connect(self) -> None:
        deadline = time.monotonic() + _CONNECTING_SECONDS
        while not (self._is_clear.is_set() and self._client.server_is_ready() and self._gripper.is_ready()):
            if time.monotonic() > deadline:
                missing = self._gripper.name if self._client.server_is_ready() else self._name
                raise ArmError(f"Nothing answers at {missing}: start the robot's driver, and activate its controllers.")
            time.sleep(0.02)

    def send_trajectory(self, trajectory: Trajectory) -> None:
        names = self.cell.arm.joints
        goal = FollowJointTrajectory.Goal(
            trajectory=to_trajectory_message(trajectory, names),
            path_tolerance=[JointTolerance(name=name, position=OFF_PATH) for name in names],
            goal_tolerance=[JointTolerance(name=name, position=_GOAL_TOLERANCE) for name in names],
            goal_time_tolerance=to_duration(_GOAL_SECONDS),
        )
        self._goal = token = object()
        self._client.send_goal_async(goal).add_done_callback(partial(self._hear_verdict, token))

    def _hear_verdict(self, token: object, future: Future) -> None:
        handle = future.result()
        if handle.accepted and token is not self._goal:  # the halt may have overtaken the goal
            handle.cancel_goal_async()
        elif handle.accepted:
            handle.get_result_async().add_done_callback(lambda ended: self._hear_result(token, ended.result()))
        elif token is self._goal:
            self.fault = f"The controller {self._name} rejected the trajectory: is it active, with these joints?"

    def _hear_result(self, token: object, reply: Any) -> None:
        if token is self._goal and reply.status != GoalStatus.STATUS_SUCCEEDED:
            verb = "aborted" if reply.status == GoalStatus.STATUS_ABORTED else "cancelled"
            self.fault = f"The controller {verb} the trajectory. {reply.result.error_string}".strip()

    def send_halt(self) -> None:
        """An empty request cancels every goal."""
        self._goal = None
        self._cancel.call_async(CancelGoal.Request())

    def send_gripper(self, opening: float) -> None:
        self._gripper.send(opening)
        if not isinstance(self._wiring.gripper, GripperAction):
            self._switch_vacuum(opening <= 0)

    def is_gripper_busy(self) -> bool:
        return self._gripper.is_busy() or super().is_gripper_busy()
