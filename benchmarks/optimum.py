"""The least time in which an arm could go along a trajectory's path, worked out without the project's own timing."""

import numpy as np
import toppra
from scipy.interpolate import BSpline, make_interp_spline
from scipy.optimize import linprog

from spatial_nlu.world.cell import ArmConfig
from spatial_nlu.world.frame import Trajectory, Vector

_POINTS, _ROUNDS = 400, 12


def _path(trajectory: Trajectory) -> BSpline:
    """By the trajectory's own time. It starts less than a period, and so a few microradians, after rest."""
    rest = [(1, np.zeros(trajectory.positions.shape[1]))]
    times = np.append(0, trajectory.times)
    start = trajectory.positions[0] - trajectory.velocities[0] * times[1] / 3
    return make_interp_spline(times, np.vstack([start, trajectory.positions]), bc_type=(rest, rest))


def without_jerk_limit(trajectory: Trajectory, arm: ArmConfig) -> float:
    """By TOPP-RA."""
    poses = _path(trajectory)(np.linspace(0, trajectory.times[-1], 60))
    lengths = np.append(0, np.linalg.norm(np.diff(poses, axis=0), axis=1).cumsum())
    even = np.linspace(0, lengths[-1], _POINTS)
    kept = np.flatnonzero(np.diff(lengths, prepend=-1) > 0.002)
    kept[-1] = len(lengths) - 1
    limits = [
        toppra.constraint.JointVelocityConstraint(np.array(arm.max_velocity)),
        toppra.constraint.JointAccelerationConstraint(np.array(arm.max_acceleration)),
    ]
    path = toppra.SplineInterpolator(lengths[kept], poses[kept])
    solver = toppra.algorithm.TOPPRA(limits, path, gridpoints=even, parametrizer="ParametrizeConstAccel")
    return float(solver.compute_trajectory(0, 0).duration)


def with_every_limit(trajectory: Trajectory, arm: ArmConfig) -> float:
    """By sequential linear programs over x, the square of the rate at which the trajectory is played."""
    path, end = _path(trajectory), trajectory.times[-1]
    instants = (trajectory.times[:-1] + trajectory.times[1:]) / 2
    knots = np.pad(np.linspace(0, end, len(instants) // 2), 3, "edge")
    basis = BSpline(knots, np.eye(len(knots) - 4), 3)
    x, slope, bend = (basis(instants, order)[:, None] for order in range(3))
    first, second, third = (path(instants, order)[..., None] for order in (1, 2, 3))
    velocity, acceleration, jerk = (
        np.array(limit)[:, None] for limit in (arm.max_velocity, arm.max_acceleration, arm.max_jerk)
    )
    speeding, jolting = (
        (second * x + first * slope / 2) / acceleration,
        (third * x + 1.5 * second * slope + first * bend / 2) / jerk,
    )
    weights: Vector = np.ones(len(knots) - 4)
    for round_ in range(_ROUNDS):
        last = (x @ weights)[..., None]
        # The jerk is `jolting` times the root of x, so it is bounded by the tangent of 1 / root at the last answer.
        rows = [(first / velocity) ** 2 * x, speeding, -speeding]
        rows += [(side * jolting * last**0.5 + x / (2 * last)) / 1.5 for side in (1, -1)]
        matrix, trust = np.concatenate(rows).reshape(-1, len(weights)), 1 + 0.5 / (1 + round_)
        bounds = np.column_stack([weights / trust, weights * trust])
        weights = linprog(-(x / last**1.5).sum((0, 1)), matrix, np.ones(len(matrix)), bounds=bounds).x
    return float(end * ((basis(np.linspace(0, end, _POINTS)) @ weights) ** -0.5).mean())
