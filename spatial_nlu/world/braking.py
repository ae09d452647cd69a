"""Bringing an arm to rest as soon as its acceleration limits allow."""

import numpy as np

from spatial_nlu.world.cell import ArmConfig
from spatial_nlu.world.frame import Joints, Trajectory, Vector

_SHORTEST = 0.04  # seconds


def at_rest(angles: Vector, velocities: Vector, arm: ArmConfig) -> tuple[Vector, Vector]:
    """For each row: after how many seconds, and where."""
    seconds = np.maximum((np.abs(velocities) / arm.max_acceleration).max(1), _SHORTEST)
    return seconds, angles + velocities * seconds[:, None] / 2


def braking(joints: Joints, arm: ArmConfig) -> Trajectory:
    """It has one point, since controllers reject an empty trajectory, and move on."""
    angles, velocities = np.array([(joints.positions[name], joints.velocities[name]) for name in arm.joints]).T
    return Trajectory(*at_rest(angles[None], velocities[None], arm), np.zeros((1, len(angles))))
