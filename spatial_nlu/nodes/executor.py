"""Plans to motion: the only node that commands the arm."""

import threading
import time
from collections import deque
from functools import partial
from typing import get_args

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.qos import qos_profile_sensor_data
from rclpy.task import Future
from sensor_msgs.msg import JointState
from std_msgs.msg import Empty, Float64
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.executor import Executor
from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.nodes.conversions import to_joints, to_trajectory_message
from spatial_nlu.nodes.threads import Latest, Worker
from spatial_nlu.world.errors import MotionError
from spatial_nlu.world.frame import Joints, Trajectory
from spatial_nlu.world.messages import HALTING, Control, Outcome, Plan
from spatial_nlu.world.scene import Scene

_TRIGGER_PERIOD = 1.0
_BRAKING_SECONDS = 3.0


class ExecutorNode(CellNode):
    def __init__(self) -> None:
        super().__init__("executor")
        cell = self.cell()
        self._joint_names, self._patience = cell.arm.joints, self.parameter("silence_timeout", 10.0)
        self._joints, self._scene = Latest[Joints](), Latest[Scene]()
        self._heard_at = 0.0
        self._accepted: deque[str] = deque(maxlen=1000)
        self._arm = Arm(cell, self)
        self._logic = Executor(cell, self._arm, self._look)
        self._worker = Worker(self._execute, self._arm.halt)

        self._trajectories = self.create_publisher(JointTrajectory, "arm_controller/joint_trajectory", QUEUED)
        self._openings = self.create_publisher(Float64, "gripper/opening", QUEUED)
        self._triggers = self.create_publisher(Empty, "camera/trigger", 1)
        self._stops = self.create_publisher(Empty, "stopped", QUEUED)
        self._report = self.sender("outcome")
        self.create_subscription(JointState, "joint_states", self._hear_joints, qos_profile_sensor_data)
        self.receive("scene", Scene, self._scene.put, LATCHED)
        self.receive("plan", Plan, self._accept)
        group = ReentrantCallbackGroup()  # a service that waits for the arm must not hold up the rest
        for control in get_args(Control):
            self.create_service(Trigger, control, partial(self._serve, control), callback_group=group)

    def run(self, ending: threading.Event) -> None:
        super().run(ending)
        self._worker.interrupt()
        deadline = time.monotonic() + _BRAKING_SECONDS
        while self._worker.unfinished and time.monotonic() < deadline:
            self.spinner.spin_once(0.02)

    def _accept(self, plan: Plan, finished: Future | None = None) -> None:
        if plan.control in HALTING:
            self._worker.interrupt()
        if not plan.id or plan.id not in self._accepted:  # a plan that arrives twice is carried out once
            self._accepted.append(plan.id)
            self._worker.add((plan, finished))

    async def _serve(self, control: Control, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        finished = Future(executor=self.spinner)
        self._accept(Plan(control=control), finished)
        if control in HALTING:
            self._stops.publish(Empty())
        outcome = await finished
        response.success, response.message = (
            outcome.status == ("stopped" if control == "stop" else "done"),
            outcome.message,
        )
        return response

    def _execute(self, job: tuple[Plan, Future | None]) -> None:
        plan, finished = job
        outcome = Outcome(status="failed", message="The executor met an error of its own; see its log.")
        try:
            outcome = self._logic.execute(plan)
        finally:
            self._report(outcome.model_copy(update={"id": plan.id}))
            if finished:
                finished.set_result(outcome)

    def _hear_joints(self, state: JointState) -> None:
        self._heard_at = time.monotonic()
        self._joints.put(to_joints(state))

    def _look(self) -> Scene:
        asked_at, deadline = self.joints().stamp, time.monotonic() + self._patience
        while time.monotonic() < deadline:
            self._triggers.publish(Empty())
            if scene := self._scene.wait(lambda scene: (scene.stamp or 0) > asked_at, _TRIGGER_PERIOD):
                return scene
        raise MotionError(f"No new scene for {self._patience:g} s: check the detector and the camera/ topics.")

    def send_trajectory(self, trajectory: Trajectory) -> None:
        self._trajectories.publish(to_trajectory_message(trajectory, self._joint_names))

    def send_gripper(self, opening: float) -> None:
        self._openings.publish(Float64(data=float(opening)))

    def joints(self) -> Joints:
        is_recent = time.monotonic() - self._heard_at < 0.5
        return self._joints.value if self._joints.value and is_recent else self.next_joints()

    def next_joints(self) -> Joints:
        last = self._joints.value
        joints = self._joints.wait(lambda joints: joints is not last, self._patience)
        if joints is None:
            raise MotionError(f"Nothing on joint_states for {self._patience:g} s: check the arm's driver.")
        return joints
