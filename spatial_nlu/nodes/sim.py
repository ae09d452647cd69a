"""PyBullet behind the topics of a real camera and a real arm's controller."""

import threading
import time
from pathlib import Path

from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_msgs.msg import Empty, Float64
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory

from spatial_nlu.nodes.base import QUEUED, CellNode
from spatial_nlu.nodes.conversions import STOP, to_camera_messages, to_joint_state, to_stamp, to_trajectory
from spatial_nlu.nodes.inbox import listen
from spatial_nlu.sim.recorder import Recorder
from spatial_nlu.sim.simulation import TIME_STEP, Simulation
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.messages import Utterance
from spatial_nlu.world.scene import Scene

_STEPS = 5
# Seconds of wall time between messages.
_MOVING_PERIOD, _RESTING_PERIOD, _FRAME_PERIOD = 0.01, 0.2, 2.0
_REST_BEFORE_FRAME = 0.3


class SimNode(CellNode):
    """At rest it sleeps, and lets the clock run on. While anything moves it steps, paced or flat out."""

    def __init__(self, **options: object) -> None:
        super().__init__("sim", **options)
        self._simulation = Simulation(
            self.cell(), Scene.load(self.parameter("scene", "")), self.parameter("gui", False)
        )
        self._real_time, record = self.parameter("real_time", True), self.parameter("record", "")
        self._recorder = Recorder(self._simulation, Path(record)) if record else None
        self._frame: tuple[Image, Image, CameraInfo] | None = None
        self._frame_due = self._state_due = 0.0

        self._clock_out = self.create_publisher(Clock, "/clock", 1)
        self._joints_out = self.create_publisher(JointState, "joint_states", 10)
        self._camera_out = [
            self.create_publisher(Image, "camera/color/image_raw", 2),
            self.create_publisher(Image, "camera/depth/image_raw", 2),
            self.create_publisher(CameraInfo, "camera/color/camera_info", 2),
        ]
        self.create_subscription(JointTrajectory, "arm_controller/joint_trajectory", self._follow, QUEUED)
        self.create_subscription(
            Float64, "gripper/opening", lambda message: self._simulation.grip(message.data), QUEUED
        )
        self.create_subscription(Empty, "camera/trigger", self._want_frame, 1)
        self.create_service(Trigger, "sim/truth", self._tell_truth)
        if self._recorder:
            listen(self, self._caption)
            self.create_service(Trigger, "sim/save_recording", self._save)

    def run(self, ending: threading.Event) -> None:
        simulation, last = self._simulation, time.monotonic()
        while not ending.is_set():
            if simulation.is_at_rest:
                if time.monotonic() >= self._frame_due:
                    self._publish_frame()
                self._publish_state()
                self.spinner.spin_once(_RESTING_PERIOD)
                now = time.monotonic()
                if simulation.is_at_rest:
                    simulation.time += now - last
                last = now
                continue
            last = max(last + _STEPS * TIME_STEP, time.monotonic() - 0.2) if self._real_time else time.monotonic()
            self._advance()
            time.sleep(max(0, last - time.monotonic()))
            self.spinner.spin_once(0)
        if self._recorder:
            self._recorder.save()

    def _advance(self) -> None:
        self._simulation.step(_STEPS)
        self._frame, self._frame_due = None, self._frame_due and time.monotonic() + _REST_BEFORE_FRAME
        if time.monotonic() >= self._state_due:
            self._publish_state()
        if self._recorder:
            self._recorder.observe()

    def _publish_state(self) -> None:
        self._state_due = time.monotonic() + _MOVING_PERIOD
        self._joints_out.publish(to_joint_state(self._simulation.joints()))
        self._clock_out.publish(Clock(clock=to_stamp(self._simulation.time)))

    def _publish_frame(self) -> None:
        simulation = self._simulation
        self._frame = self._frame or to_camera_messages(simulation.camera.capture(simulation.time), simulation.time)
        simulation.time += TIME_STEP
        for publisher, message in zip(self._camera_out, self._frame, strict=True):
            message.header.stamp = to_stamp(simulation.time)
            publisher.publish(message)
        self._frame_due = time.monotonic() + _FRAME_PERIOD

    def _want_frame(self, _: Empty) -> None:
        self._frame_due = 0.0

    def _follow(self, message: JointTrajectory) -> None:
        if message.header.frame_id == STOP:
            return self._simulation.controller.halt()
        try:
            self._simulation.controller.follow(to_trajectory(message, self._simulation.cell.arm.joints))
        except InputError as error:
            self.get_logger().error(f"Trajectory rejected. {error}")

    def _tell_truth(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        response.success, response.message = True, self._simulation.truth().model_dump_json(exclude_none=True)
        return response

    def _caption(self, utterance: Utterance) -> None:
        assert self._recorder is not None
        self._recorder.caption = utterance.text

    def _save(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        assert self._recorder is not None
        try:
            self._recorder.save()
            response.success = True
        except SpatialNluError as error:
            response.message = str(error)
        return response
