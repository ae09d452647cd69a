"""Forward and inverse kinematics from the cell's URDF, for a tool that points down."""

import math
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from spatial_nlu.world.bodies import Bullet, Robot
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Vector

_LIMIT_MARGIN = 0.02
_ITERATIONS = 60
_MAX_STEP = 0.4


class ToolPose(NamedTuple):
    """`yaw` is the heading of the tool's x axis. It points down, but for a `lean` about the table's x and y."""

    position: Vector
    yaw: float
    lean: tuple[float, float] = (0.0, 0.0)

    def at_height(self, z: float) -> "ToolPose":
        return ToolPose(np.array([*self.position[:2], z]), self.yaw)


class Kinematics:
    """A model of the arm in a PyBullet world of its own."""

    def __init__(self, cell: Cell) -> None:
        self.bullet, self._arm = Bullet(), cell.arm
        self.robot = robot = Robot(self.bullet, cell, visible=False)
        self.home = np.array(cell.arm.home)
        self.lower, self.upper = (np.array([robot.info[joint][column] for joint in robot.joints]) for column in (8, 9))
        is_endless = self.lower > self.upper
        self.lower[is_endless], self.upper[is_endless] = -math.tau, math.tau
        self._axes = np.array([robot.info[joint][13] for joint in robot.joints])

    def set(self, angles: Vector) -> None:
        self.bullet.resetJointStatesMultiDof(self.robot.body, self.robot.joints, angles[:, None].tolist())

    def _frames(self, angles: Vector) -> tuple[Vector, Vector]:
        """The origin and rotation of each joint's link, and last of the tip."""
        self.set(angles)
        states = self.bullet.getLinkStates(
            self.robot.body, [*self.robot.joints, self.robot.tip], computeForwardKinematics=True
        )
        rotations = [self.bullet.getMatrixFromQuaternion(state[5]) for state in states]
        return np.array([state[4] for state in states]), np.reshape(rotations, (-1, 3, 3))

    def tool(self, angles: Vector) -> ToolPose:
        origins, rotations = self._frames(angles)
        return ToolPose(origins[-1], math.atan2(rotations[-1, 1, 0], rotations[-1, 0, 0]))

    def tool_in_base(self, angles: Vector) -> Vector:
        """As a 4x4 matrix. It does not depend on the calibration, which is made from it."""
        origins, rotations = self._frames(angles)
        to_base, pose = self._arm.rotation.T, np.eye(4)
        pose[:3, :3], pose[:3, 3] = to_base @ rotations[-1], to_base @ (origins[-1] - self._arm.base)
        return pose

    def solve(self, goal: ToolPose, seed: Vector) -> Vector | None:
        """Damped least squares within the joint limits; spare joints lean towards the seed."""
        cos, sin = math.cos(goal.yaw), math.sin(goal.yaw)
        wanted, angles = np.array([[cos, sin, 0], [sin, -cos, 0], [0, 0, -1]]), seed
        if any(goal.lean):
            wanted = Rotation.from_rotvec([*goal.lean, 0]).as_matrix() @ wanted
        for _ in range(_ITERATIONS):
            origins, rotations = self._frames(angles)
            turn = wanted @ rotations[-1].T
            twist = np.array([turn[2, 1] - turn[1, 2], turn[0, 2] - turn[2, 0], turn[1, 0] - turn[0, 1]]) / 2
            error = np.concatenate([goal.position - origins[-1], 0.3 * twist])
            if np.abs(error).max() < 2e-5 and np.trace(turn) > 2:
                return angles
            axes, levers = np.einsum("jab,jb->ja", rotations[:-1], self._axes), origins[-1] - origins[:-1]
            swept = axes[:, [1, 2, 0]] * levers[:, [2, 0, 1]] - axes[:, [2, 0, 1]] * levers[:, [1, 2, 0]]
            jacobian = np.hstack([swept, 0.3 * axes]).T
            step = jacobian.T @ np.linalg.solve(
                jacobian @ jacobian.T + (1e-5 + 0.05 * error @ error) * np.eye(6), error
            )
            angles = np.clip(
                angles + step * min(1, _MAX_STEP / np.abs(step).max()),
                self.lower + _LIMIT_MARGIN,
                self.upper - _LIMIT_MARGIN,
            )
        return None

    def seed_for(self, goal: ToolPose) -> Vector:
        """The home pose, with the first joint turned towards the goal and the last to the goal's yaw."""
        origins, _ = self._frames(self.home)
        headings = [math.atan2(*(point[:2] - origins[0, :2])[::-1]) for point in (goal.position, origins[-1])]
        seed = self.home.copy()
        seed[0] += math.remainder(headings[0] - headings[1], math.tau)
        middle = (self.lower[-1] + self.upper[-1]) / 2
        down = np.sign(self._frames(seed)[1][-2, 2] @ self._axes[-1])
        seed[-1] = middle + math.remainder(seed[-1] + down * (goal.yaw - self.tool(seed).yaw) - middle, math.tau)
        return np.asarray(np.clip(seed, self.lower, self.upper))
