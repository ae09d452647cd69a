"""Giving a path a timing within the arm's velocity, acceleration and jerk limits."""

import itertools
from collections.abc import Sequence

import numpy as np
import ruckig
from scipy.interpolate import make_interp_spline

from spatial_nlu.world.cell import ArmConfig
from spatial_nlu.world.frame import Joints, Trajectory, Vector

PERIOD = 0.02
_FINE = 0.004


def timed(legs: Sequence[Vector], arm: ArmConfig, speed: float, overlap: float) -> Trajectory:
    """Each leg is a few joint poses, evenly spaced along a smooth curve, and begins where the last one ends.

    Ruckig times each from rest to rest. A leg starts before the last has ended, by `overlap` of the shorter one's
    time, which rounds the corner. Ruckig's own waypoints are not used: it would send them to a cloud service.
    """
    limits = np.array([arm.max_velocity, arm.max_acceleration, arm.max_jerk]) * speed ** np.array([[1], [2], [3]])
    moving = [_leg(leg, limits) for leg in legs if np.ptp(leg, axis=0).max() > 1e-4]
    starts = [0]
    for earlier, later in itertools.pairwise(moving):
        starts.append(starts[-1] + len(earlier) - int(overlap * min(len(earlier), len(later))))
    path = np.tile(legs[0][0], (starts[-1] + len(moving[-1]) if moving else 2, 1))
    for start, leg in zip(starts, moving, strict=False):
        path[start:] += leg[np.minimum(np.arange(len(path) - start), len(leg) - 1)] - leg[0]

    # Curves and overlaps add to each leg's own rates: slow the whole by as much as the worst excess needs.
    padded = np.pad(path, ((3, 3), (0, 0)), "edge")
    excess = [
        (np.abs(np.diff(padded, order, axis=0)) / _FINE**order / limit).max() ** (1 / order)
        for order, limit in enumerate(limits, 1)
    ]
    times = np.arange(len(path)) * _FINE * max(1, *excess)
    velocities = np.gradient(path, times, axis=0)
    velocities[-1] = 0
    keep = np.arange(len(path) - 1, 0, -round(PERIOD / _FINE))[::-1]
    return Trajectory(times[keep], path[keep], velocities[keep])


def _leg(poses: Vector, limits: Vector) -> Vector:
    curve = make_interp_spline(np.linspace(0, 1, len(poses)), poses, k=min(len(poses) - 1, 4))
    steepest = np.abs(curve(np.linspace(0, 1, 9), 1)).max(0) + 1e-9
    request, profile = ruckig.InputParameter(1), ruckig.Trajectory(1)
    request.current_position, request.target_position = [0.0], [1.0]
    request.max_velocity, request.max_acceleration, request.max_jerk = (
        [rate] for rate in (limits / steepest).min(1) * (0.95, 0.85, 0.65)
    )
    ruckig.Ruckig(1).calculate(request, profile)
    instants = np.linspace(0, profile.duration, int(profile.duration / _FINE) + 2)
    return np.asarray(curve([profile.at_time(instant)[0][0] for instant in instants]))


def braking(joints: Joints, arm: ArmConfig) -> Trajectory:
    """One point at which the arm can come to rest soonest. Controllers reject an empty trajectory, and move on."""
    angles, velocities = np.array([(joints.positions[name], joints.velocities[name]) for name in arm.joints]).T
    duration = max(float((np.abs(velocities) / arm.max_acceleration).max()), 2 * PERIOD)
    return Trajectory(np.array([duration]), (angles + velocities * duration / 2)[None], np.zeros((1, len(angles))))
