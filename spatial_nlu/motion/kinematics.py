"""Forward and inverse kinematics from the cell's URDF, for a tool that points down."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from spatial_nlu.world.bodies import Bullet, Robot
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Vector

_LIMIT_MARGIN = 0.02
_ITERATIONS = 60
_MAX_STEP, _STUCK = 0.4, 1e-6
_STILL = np.eye(4)
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])  # of x, y and z; np.cross is slow on small arrays


class ToolPose(NamedTuple):
    """`yaw` is the heading of the tool's x axis. It points down, but for a `lean` about the table's x and y."""

    position: Vector
    yaw: float
    lean: tuple[float, float] = (0.0, 0.0)


class Kinematics:
    """A model of the arm in a PyBullet world of its own. Its poses are worked out many at a time, as arrays."""

    def __init__(self, cell: Cell) -> None:
        self.bullet, self._arm = Bullet(), cell.arm
        self.robot = robot = Robot(self.bullet, cell, visible=False)
        self.home = np.array(cell.arm.home)
        self.lower, self.upper = (np.array([robot.info[joint][column] for joint in robot.joints]) for column in (8, 9))
        is_endless = self.lower > self.upper
        self.lower[is_endless], self.upper[is_endless] = -math.tau, math.tau
        self._chain = np.argsort(robot.joints).tolist()

        # At home: the tip's pose, and each joint's axis, as a point, a direction and a twist.
        self._tip, frames = self._at_home(robot.tip), np.array([self._at_home(joint) for joint in robot.joints])
        inertial = [self.bullet.getLinkState(robot.body, joint)[1] for joint in robot.joints]  # the axes' own frames
        directions = Rotation.from_quat(inertial).apply([robot.info[joint][13] for joint in robot.joints])
        directions /= np.linalg.norm(directions, axis=1, keepdims=True)
        self._axes = np.stack([frames[:, :, 3], np.pad(directions, ((0, 0), (0, 1)))], -1)
        twists = np.zeros_like(frames)
        twists[:, :3, :3] = np.cross(np.eye(3), directions[:, None])
        twists[:, :3, 3] = np.cross(frames[:, :3, 3], directions)
        self._twists = twists, twists @ twists

    def _at_home(self, link: int) -> Vector:
        position, orientation = self.bullet.getLinkState(self.robot.body, link, computeForwardKinematics=True)[4:6]
        pose = np.eye(4)
        pose[:3, :3], pose[:3, 3] = np.reshape(self.bullet.getMatrixFromQuaternion(orientation), (3, 3)), position
        return pose

    def set(self, angles: Vector) -> None:
        self.bullet.resetJointStatesMultiDof(self.robot.body, self.robot.joints, angles[:, None].tolist())

    def displacements(self, path: Vector) -> Vector:
        """[pose, joint, 4, 4]: how what each joint carries has moved from home, as a product of exponentials."""
        turns = (path - self.home)[:, :, None, None]
        moved: Vector = _STILL + np.sin(turns) * self._twists[0] + (1 - np.cos(turns)) * self._twists[1]
        for inner, outer in itertools.pairwise(self._chain):
            moved[:, outer] = moved[:, inner] @ moved[:, outer]
        return moved

    def tips(self, path: Vector) -> Vector:
        """The tool's 4x4 pose for each row of angles."""
        return self.displacements(path)[:, self._chain[-1]] @ self._tip

    def tool(self, angles: Vector) -> ToolPose:
        (tip,) = self.tips(angles[None])
        return ToolPose(tip[:3, 3], math.atan2(tip[1, 0], tip[0, 0]))

    def tool_in_base(self, angles: Vector) -> Vector:
        """As a 4x4 matrix. It does not depend on the calibration, which is made from it."""
        (pose,) = self.tips(angles[None])
        pose[:3, 3] -= self._arm.base
        pose[:3] = self._arm.rotation.T @ pose[:3]
        return np.asarray(pose)

    def solve(self, goal: ToolPose, seed: Vector) -> Vector | None:
        path = self.solve_along(goal, goal.position[None], seed)
        return None if path is None else path[0]

    def solve_along(self, goal: ToolPose, positions: Vector, seed: Vector) -> Vector | None:
        """The goal's attitude at every one of the positions, or None.

        Damped least squares within the joint limits; spare joints lean towards the seed.
        """
        cos, sin = math.cos(goal.yaw), math.sin(goal.yaw)
        wanted, path = np.array([[cos, sin, 0], [sin, -cos, 0], [0, 0, -1]]), np.tile(seed, (len(positions), 1))
        if any(goal.lean):
            wanted = Rotation.from_rotvec([*goal.lean, 0]).as_matrix() @ wanted
        lower, upper = self.lower + _LIMIT_MARGIN, self.upper - _LIMIT_MARGIN
        for _ in range(_ITERATIONS):
            moved = self.displacements(path)
            tips = moved[:, self._chain[-1], :3] @ self._tip
            turn = wanted @ tips[:, :, :3].mT
            errors = np.hstack([positions - tips[:, :, 3], 0.15 * (turn - turn.mT)[:, _LAST, _NEXT]])
            if np.abs(errors).max() < 2e-5 and np.trace(turn, axis1=1, axis2=2).min() > 2:
                return path
            lines = moved[:, :, :3] @ self._axes
            axes, levers = lines[..., 1], tips[:, None, :, 3] - lines[..., 0]
            swept = axes[..., _NEXT] * levers[..., _LAST] - axes[..., _LAST] * levers[..., _NEXT]
            columns = np.concatenate([swept, 0.3 * axes], -1)
            damping = (1e-5 + 0.05 * (errors**2).sum(1))[:, None, None] * np.eye(6)
            steps = (columns @ np.linalg.solve(columns.mT @ columns + damping, errors[..., None]))[..., 0]
            steps *= _MAX_STEP / np.maximum(np.abs(steps).max(1, keepdims=True), _MAX_STEP)
            path, last = np.minimum(np.maximum(path + steps, lower), upper), path
            if np.abs(path - last).max() < _STUCK:
                break
        return None

    def seed_for(self, goal: ToolPose) -> Vector:
        """The home pose, with the first joint turned towards the goal and the last to the goal's yaw."""
        shoulder = self._axes[0, :2, 0]
        headings = [math.atan2(*(point[:2] - shoulder)[::-1]) for point in (goal.position, self._tip[:, 3])]
        seed = self.home.copy()
        seed[0] += math.remainder(headings[0] - headings[1], math.tau)
        middle = (self.lower[-1] + self.upper[-1]) / 2
        down = np.sign(self._axes[-1, 2, 1])
        seed[-1] = middle + math.remainder(seed[-1] + down * (goal.yaw - self.tool(seed).yaw) - middle, math.tau)
        return np.asarray(np.clip(seed, self.lower, self.upper))
