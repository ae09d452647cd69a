"""The driver for the `sim` node's arm."""

import numpy as np
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import JointState
from std_msgs.msg import Float64
from trajectory_msgs.msg import JointTrajectory

from spatial_nlu.motion.driver import SIMULATED_SETTLING, Driver
from spatial_nlu.nodes.base import QUEUED, CellNode
from spatial_nlu.nodes.conversions import STOP, to_joints, to_trajectory_message
from spatial_nlu.world.braking import braking
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Trajectory


class SimulatedDriver(Driver):
    """Its readings keep the simulator's clock."""

    settling = SIMULATED_SETTLING

    def __init__(self, cell: Cell, node: CellNode, patience: float) -> None:
        super().__init__(cell, "joint_states", patience)
        self._trajectories = node.create_publisher(JointTrajectory, "arm_controller/joint_trajectory", QUEUED)
        self._openings = node.create_publisher(Float64, "gripper/opening", QUEUED)
        self._is_commanded = False
        node.create_subscription(
            JointState, "joint_states", lambda state: self.readings.put(to_joints(state)), qos_profile_sensor_data
        )

    def send_trajectory(self, trajectory: Trajectory) -> None:
        self._is_commanded = True
        self._trajectories.publish(to_trajectory_message(trajectory, self.cell.arm.joints))

    def send_halt(self) -> None:
        joints = self.readings.value
        if joints and (self._is_commanded or np.abs(list(joints.velocities.values())).max() > 0.01):
            message = to_trajectory_message(braking(joints, self.cell.arm), self.cell.arm.joints)
            message.header.frame_id = STOP
            self._trajectories.publish(message)
            self._is_commanded = False

    def send_gripper(self, opening: float) -> None:
        self._openings.publish(Float64(data=float(opening)))
