"""What `doctor` finds out about a real cell from its topics. It commands nothing."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import JointState

from spatial_nlu.motion.interlocks import NOT_CALIBRATED
from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.nodes.camera import CameraFeed
from spatial_nlu.nodes.drivers import real_driver, with_own_description
from spatial_nlu.nodes.grippers import gripper_client, interface
from spatial_nlu.nodes.stack import ROLES
from spatial_nlu.perception.detector import Detector
from spatial_nlu.world.bodies import Bullet, Robot
from spatial_nlu.world.calibration import Calibration, CalibrationFile
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import SpatialNluError
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import ArmState
from spatial_nlu.world.wiring import GripperAction, Ros2Control

Check = tuple[str, Callable[[], str]]  # what it checks, and a function that says what it found or raises the remedy
_LISTENING_SECONDS = 6.0


class Checkup:
    def __init__(self, node: CellNode, cell: Cell, cell_name: str) -> None:
        self._node, self._cell, self._file = node, cell, CalibrationFile(cell_name, node.get_namespace())
        self._feed, self._joints = CameraFeed(node, cell.camera, 0), set[str]()
        self._state, self._in_use = Latest[ArmState](), Latest[Calibration]()
        node.receive("arm_state", ArmState, self._state.put, LATCHED)
        node.receive("calibration", Calibration, self._in_use.put, LATCHED)
        for topic in cell.driver.joint_states if isinstance(cell.driver, Ros2Control) else ():
            node.create_subscription(
                JointState, topic, lambda state: self._joints.update(state.name), qos_profile_sensor_data
            )

    def checks(self) -> Iterator[Check]:
        self._listen(lambda: False)
        wiring = self._cell.driver
        yield from (("kinematics", self._kinematics), ("camera", self._camera))
        if isinstance(wiring, Ros2Control):
            for name, check in (
                ("joint states", self._joint_states),
                ("controller", self._controller),
                ("gripper", self._gripper),
            ):
                yield name, partial(check, wiring)
        else:
            yield "arm", self._direct_arm
        yield from (("calibration", self._calibration), ("table", self._table), ("nodes", self._nodes))

    def _listen(self, is_over: Callable[[], object]) -> bool:
        deadline = time.monotonic() + _LISTENING_SECONDS
        while not is_over() and time.monotonic() < deadline:
            self._node.spinner.spin_once(0.05)
        return bool(is_over())

    def _kinematics(self) -> str:
        Robot(Bullet(), with_own_description(self._cell, self._node), visible=False)
        return f"{len(self._cell.arm.joints)} joints, with the home pose within their limits"

    def _camera(self) -> str:
        if self._feed.shots.value is None:
            images = [
                name
                for name, kinds in self._node.get_topic_names_and_types()
                if "Image" in kinds[0] and self._node.count_publishers(name)
            ]
            raise SpatialNluError(
                f"{self._feed.trouble(_LISTENING_SECONDS)} Start the camera's driver, or set camera.topics. "
                f"Image topics now: {', '.join(images) or 'none'}."
            )
        height, width = self._feed.frame(self._feed.shots.value).color.shape[:2]
        return f"{width} x {height} pixels"

    def _joint_states(self, wiring: Ros2Control) -> str:
        wanted = [
            *self._cell.arm.joints,
            *([wiring.gripper.joint] if isinstance(wiring.gripper, GripperAction) else []),
        ]
        if missing := [name for name in wanted if name not in self._joints]:
            raise SpatialNluError(
                f"{' and '.join(wiring.joint_states)} lack {', '.join(missing)}. Start the robot's driver, or set "
                f"arm.joints and driver.joint_states. Joints heard: {', '.join(sorted(self._joints)) or 'none'}."
            )
        return f"all {len(wanted)} joints are heard"

    def _controller(self, wiring: Ros2Control) -> str:
        interface("control_msgs.action", "FollowJointTrajectory")
        suffix = "/follow_joint_trajectory/_action/status"
        topics = (name for name, _ in self._node.get_topic_names_and_types() if self._node.count_publishers(name))
        found = [name.removesuffix(suffix) for name in topics if name.endswith(suffix)]
        if (wanted := self._node.resolve_topic_name(wiring.controller)) not in found:
            raise SpatialNluError(
                f"There is no controller {wanted}. Load it, or set driver.controller. "
                f"Controllers now: {', '.join(found) or 'none'}."
            )
        return str(wanted)

    def _gripper(self, wiring: Ros2Control) -> str:
        client = gripper_client(self._node, self._cell, wiring.gripper)
        if not self._listen(client.is_ready):
            raise SpatialNluError(
                f"No {wiring.gripper.kind} answers at {client.name}. Start it, or set driver.gripper."
            )
        return client.name

    def _direct_arm(self) -> str:
        if self._state.value:
            return "the executor holds the connection"
        driver = real_driver(self._cell, self._node)
        try:
            return f"{len(driver.joints().velocities)} joints are read"
        finally:
            driver.close()

    def _calibrated(self) -> tuple[Calibration, Cell]:
        if (calibration := self._in_use.value or self._file.read()) is None:
            raise SpatialNluError(NOT_CALIBRATED)
        return calibration, calibration.applied(self._cell)

    def _calibration(self) -> str:
        calibration, _ = self._calibrated()
        return f"by {calibration.method}, with a held-out error of {calibration.error_mm:.1f} mm"

    def _table(self) -> str:
        if self._feed.shots.value is None or not (self._in_use.value or self._file.path.exists()):
            raise SpatialNluError("It cannot be checked without the camera and a calibration.")
        scene = Detector(self._calibrated()[1]).see(self._feed.frame(self._feed.shots.value))
        if scene.obstructed:
            raise SpatialNluError("Something reaches over it. If that is the arm, say home, or change arm.home.")
        return f"{len(scene.objects)} objects are on it"

    def _nodes(self) -> str:
        here = self._node.neighbours()
        if missing := [name for name in ROLES["all"] if name not in here]:
            raise SpatialNluError(f"Not running: {', '.join(missing)}. Start real.launch.py, or spatial-nlu real.")
        if (state := self._state.value) and state.notice:
            raise SpatialNluError(state.notice)
        return f"all running; the arm is {'enabled' if state and state.is_enabled else 'disabled'}"
