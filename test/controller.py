"""A robot's own ROS drivers, over PyBullet: a trajectory controller, grippers of each kind, and a streaming camera.

The controller keeps joint_trajectory_controller's documented rules. Words on `inject` make it misbehave.
"""

import importlib.util
import sys
import time

import numpy as np
import rclpy
from control_msgs import action
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from std_srvs.srv import SetBool

from spatial_nlu.nodes.conversions import to_seconds, to_trajectory
from spatial_nlu.nodes.sim import SimNode
from spatial_nlu.nodes.stack import make_room_for_images
from spatial_nlu.nodes.threads import set_by_signals
from spatial_nlu.sim.marker import SimMarker
from spatial_nlu.training.evaluate_calibration import MARKER_REACH
from spatial_nlu.world.braking import braking
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import Trajectory

Result = action.FollowJointTrajectory.Result
CLOSED = 0.85  # like an xArm's, the gripper's joint reads 0 when it is open


class Controller(SimNode):
    def __init__(self):
        super().__init__()
        self.sim, self.fault, self.marker = self._simulation, "", None
        self.names, self.widest = self.sim.cell.arm.joints, self.sim.cell.gripper.max_opening
        self.running, self.gripping = None, []
        self.group = ReentrantCallbackGroup()
        self.serve(action.FollowJointTrajectory, "arm/follow_joint_trajectory", self.follow, self.judge)
        self.serve_gripper(action.GripperCommand, "plain", lambda goal: self.width(goal.command.position))
        if hasattr(action, "ParallelGripperCommand"):
            self.serve_gripper(
                action.ParallelGripperCommand, "parallel", lambda goal: self.width(*goal.command.position)
            )
        if importlib.util.find_spec("franka_msgs"):
            from franka_msgs.action import Grasp, Move

            self.serve_gripper(Move, "franka/move", lambda goal: goal.width)
            self.serve_gripper(Grasp, "franka/grasp", lambda goal: goal.width)
        self.serve_vacuum(SetBool, "vacuum", lambda request: request.data)
        if importlib.util.find_spec("ur_msgs"):
            from ur_msgs.srv import SetIO

            self.serve_vacuum(SetIO, "set_io", lambda request: (request.fun, request.pin, request.state) == (1, 3, 1))
        self.create_subscription(String, "inject", self.inject, 10)
        self.events = self.create_publisher(String, "events", 100)
        self.gripper_states = self.create_publisher(JointState, "gripper/joint_states", 10)

    def serve(self, kind, name, execute, judge=lambda _: GoalResponse.ACCEPT):
        def accept(_):
            return CancelResponse.ACCEPT

        ActionServer(self, kind, name, execute, goal_callback=judge, cancel_callback=accept, callback_group=self.group)

    def width(self, position):
        return self.widest * (1 - position / CLOSED)

    def serve_gripper(self, kind, name, opening):
        async def execute(handle):
            self.sim.grip(opening(handle.request))
            self.gripping.append(settled := Future(executor=self.spinner))
            await settled
            has_arrived = abs(self.opening() - opening(handle.request)) < 0.001
            (handle.succeed if has_arrived else handle.abort)()  # a stall is a failure without allow_stalling
            return kind.Result()

        self.serve(kind, name, execute)

    def serve_vacuum(self, kind, name, is_on):
        def switch(request, response):
            self.sim.grip(0.0 if is_on(request) else 1.0)
            response.success = True
            return response

        self.create_service(kind, name, switch)

    def opening(self):
        return sum(position for position, _ in self.sim.gripper.readings().values())

    def inject(self, message):
        word, *numbers = message.data.split() or [""]
        if word in ("marker", "lay"):
            self.marker = self.marker or SimMarker(self.sim.bullet)
        elif word == "unmarker":
            self.marker = self.marker.remove()
        if word == "lay":
            self.marker.lay(*map(float, numbers))
        self.fault, self._frame = word, None
        self.events.publish(String(data=f"injected {word}"))

    def judge(self, goal):
        try:
            trajectory = to_trajectory(goal.trajectory, self.names)
        except InputError:
            return GoalResponse.REJECT
        is_timed = len(trajectory.times) and (np.diff(trajectory.times) > 0).all()
        is_now = not to_seconds(goal.trajectory.header.stamp)
        is_valid = is_timed and is_now and not trajectory.velocities[-1].any() and self.fault != "reject"
        return GoalResponse.ACCEPT if is_valid else GoalResponse.REJECT

    async def follow(self, handle):
        self.finish("preempted", -1)
        trajectory = to_trajectory(handle.request.trajectory, self.names)
        if self.fault == "short":
            count = len(trajectory.times) * 2 // 3
            speeds = trajectory.velocities[:count] * (np.arange(count) < count - 1)[:, None]
            trajectory = Trajectory(trajectory.times[:count], trajectory.positions[:count], speeds)
        self.sim.controller.follow(trajectory)
        self.running = handle, trajectory, self.sim.time, (ended := Future(executor=self.spinner))
        self.events.publish(String(data="accepted"))
        event, code = await ended
        {"succeeded": handle.succeed, "cancelled": handle.canceled}.get(event, handle.abort)()
        return Result(error_code=code, error_string=event * bool(code))

    def finish(self, event, code=0):
        if self.running:
            ended, self.running = self.running[-1], None
            if event != "succeeded":
                self.hold()
            ended.set_result((event, code))
            self.events.publish(String(data=event))

    def hold(self):
        self.sim.controller.follow(braking(self.sim.joints(), self.sim.cell.arm))

    def supervise(self):
        handle, trajectory, started, _ = self.running
        goal, elapsed = handle.request, self.sim.time - started
        angles = np.array([self.sim.joints().positions[name] for name in self.names])
        desired = [np.interp(elapsed, trajectory.times, column) for column in trajectory.positions.T]

        def exceeds(tolerances):
            return any(0 < one.position < abs((angles - desired)[self.names.index(one.name)]) for one in tolerances)

        if handle.is_cancel_requested:
            self.finish("cancelled")
        elif self.fault == "stall":  # as a paused Universal Robots controller does: its clock stops, and the goal stays
            if not self.sim.is_at_rest and np.abs(list(self.sim.joints().velocities.values())).max() > 0.02:
                self.hold()
        elif elapsed < trajectory.times[-1]:
            if self.fault == "abort" or exceeds(goal.path_tolerance):
                self.finish("Aborted due to path tolerance violation", Result.PATH_TOLERANCE_VIOLATED)
        elif not exceeds(goal.goal_tolerance):
            self.finish("succeeded")
        elif 0 < to_seconds(goal.goal_time_tolerance) < elapsed - trajectory.times[-1]:
            self.finish("Aborted due to goal_time_tolerance", Result.GOAL_TOLERANCE_VIOLATED)

    def _publish_state(self):
        if self.running:
            self.supervise()
        while self.gripping and self.sim.is_at_rest:
            self.gripping.pop().set_result(None)
        if self.fault != "silent":
            joints, names = self.sim.joints(), sorted(self.names, reverse=True)
            positions, velocities = (
                [values[name] for name in names] for values in (joints.positions, joints.velocities)
            )
            self._joints_out.publish(JointState(name=names, position=positions, velocity=velocities))
            drive = CLOSED * (1 - self.opening() / self.widest)
            self.gripper_states.publish(JointState(name=["drive_joint"], position=[drive]))
        for _ in range(4):  # an action's goal, cancel and result are each several callbacks
            self.spinner.spin_once(0)

    def _publish_frame(self):
        if self.fault == "marker":
            self.marker.follow(self.sim.robot.body, self.sim.robot.tip, MARKER_REACH)
        if self.fault != "blind":
            super()._publish_frame()
        self._frame_due = time.monotonic() + 0.2


if __name__ == "__main__":
    make_room_for_images()
    rclpy.init(args=sys.argv, signal_handler_options=rclpy.signals.SignalHandlerOptions.NO)
    Controller().run(set_by_signals())
