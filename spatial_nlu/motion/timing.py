"""Giving a path the quickest timing within the arm's velocity, acceleration and jerk limits."""

import math

import numpy as np
from scipy.interpolate import BSpline
from scipy.ndimage import uniform_filter1d

from spatial_nlu.world.cell import ArmConfig
from spatial_nlu.world.frame import Trajectory, Vector

PERIOD = 0.02
_FINE = 0.004
_MARGIN = 0.995  # for what a controller makes of the points
_STEPS = 80  # along the path
_LONGEST_RAMP = 0.1  # seconds from no acceleration to full; smoothing over any longer would bend the path
_TINY = 1e-9


def timed(
    corners: Vector, arm: ArmConfig, speed: float, rounding: Vector | None = None, vigour: float = 1.0
) -> Trajectory:
    """From rest to rest along a line of joint poses, whose inner corners are rounded.

    Two corners share the line between them in the ratio of their `rounding`. `vigour` scales the acceleration alone.
    """
    is_new = np.append(True, np.abs(np.diff(corners, axis=0)).max(1) > 1e-4)
    if is_new.sum() < 2:
        return Trajectory(np.array([PERIOD]), corners[:1], np.zeros_like(corners[:1]))
    limits = _MARGIN * np.array([arm.max_velocity, arm.max_acceleration, arm.max_jerk])
    limits[1] = vigour * np.minimum(limits[1], limits[2] * _LONGEST_RAMP)
    curve = _curve(corners[is_new], (np.ones(len(corners)) if rounding is None else rounding)[is_new])
    path = _smoothed(_quickest(curve, limits), limits[2])

    # Between the steps of the search a limit may be passed slightly: slow the whole by as much as that needs.
    excess = [(_peak(path, order) / limit).max() ** (1 / order) for order, limit in enumerate(limits, 1)]
    step = _FINE * max(1, *excess) / speed
    velocities = np.gradient(path, step, axis=0)
    velocities[-1] = 0
    keep = np.arange(len(path) - 1, 0, -max(round(PERIOD / step), 1))[::-1]
    return Trajectory(keep.astype(float) * step, path[keep], velocities[keep])


def _curve(corners: Vector, rounding: Vector) -> BSpline:
    if len(corners) == 2:
        return BSpline([0, 0, 1, 1], corners, 1)
    return BSpline(np.pad(np.append(0, rounding[1:-1].cumsum()), 2, "edge"), corners, 2)


def _quickest(curve: BSpline, limits: Vector) -> Vector:
    """Poses at even times, with no regard to jerk."""
    knots = np.unique(curve.t)
    marks = np.append(0, np.sqrt(np.diff(knots)).cumsum())
    shares = (1 - np.cos(np.linspace(0, math.pi, _STEPS + 1))) / 2  # closer at the ends, where the arm is slow
    grid = np.interp(shares * marks[-1], marks, knots)
    grid[np.abs(grid[1:-1, None] - knots[1:-1]).argmin(0) + 1] = knots[1:-1]  # where the curvature jumps
    rates = np.sqrt(_squared_rates(curve, grid, limits))
    spans = 2 * np.diff(grid) / (rates[:-1] + rates[1:])
    times = np.append(0, spans.cumsum())
    instants = np.linspace(0, times[-1], math.ceil(times[-1] / _FINE) + 2)
    step = np.minimum(np.searchsorted(times, instants, "right") - 1, _STEPS - 1)
    since = instants - times[step]
    return np.asarray(curve(grid[step] + since * (rates[step] + since * np.diff(rates)[step] / (2 * spans[step]))))


def _squared_rates(curve: BSpline, grid: Vector, limits: Vector) -> Vector:
    """Time-optimal path parameterisation: as fast as each point allows, forwards and then backwards.

    Over one step a joint accelerates by `after * y - before * x`, where x and y are the squared rates at its ends.
    The toppra library finds the same in several times as long, which an operator would wait for.
    """
    middles, steps = (grid[:-1] + grid[1:]) / 2, np.diff(grid)[:, None]
    slope, bend = curve(middles, 1), curve(middles, 2)
    after, before = (slope / (2 * steps) + side * bend / 2 for side in (1, -1))
    is_turning = after * before <= 0
    after, before = (np.abs(part) / limits[1] + _TINY for part in (after, before))
    highest = np.where(is_turning, 1 / (after + before), np.inf).min(1)
    # One joint's need to slow down must not clash with another's limit.
    clash = np.maximum(before[:, :, None] * after[:, None] - after[:, :, None] * before[:, None], _TINY**2)
    starts, ends = (((part[:, :, None] + part[:, None]) / clash).min((1, 2)) for part in (after, before))
    caps = ((limits[0] / (np.abs(curve(grid, 1)) + _TINY)) ** 2).min(1)
    caps[:-1], caps[[0, -1]] = np.minimum.reduce([caps[:-1], highest, starts]), 0
    caps[1:] = np.minimum.reduce([caps[1:], highest, ends])
    squared, pairs = caps.tolist(), np.stack([after, before], -1).tolist()
    for k, joints in enumerate(pairs):
        squared[k + 1] = min(squared[k + 1], *[(1 + b * squared[k]) / a for a, b in joints])
    for k, joints in reversed(list(enumerate(pairs))):
        squared[k] = min(squared[k], *[(1 + a * squared[k + 1]) / b for a, b in joints])
    return np.array(squared)


def _smoothed(path: Vector, max_jerk: Vector) -> Vector:
    """With each jump of acceleration spread just widely enough. Only the first and the last cost any time."""
    sudden, most = np.diff(path, 2, axis=0), max_jerk * _FINE**3
    ramps = np.ceil((np.abs(sudden[[0, -1]]) / most).max(1) / 2).astype(int)  # half of each, in samples
    sudden = np.pad(sudden, (ramps, (0, 0)), "edge")
    for window in range(1, round(2 * _LONGEST_RAMP / _FINE) + 2, 2):
        if window >= len(sudden) or (np.abs(sudden[window:] - sudden[:-window]) <= most * window).all():
            break
    count = np.arange(1, len(sudden) + 1)
    envelope = np.minimum(np.minimum(count / (2 * ramps[0] + 1), count[::-1] / (2 * ramps[1] + 1)), 1)
    smooth = uniform_filter1d(sudden, window, axis=0, mode="nearest") * envelope[:, None]

    # That leaves it a little short of rest, and of its goal: a gentle push and pull make up both.
    share = count / (len(count) + 1)
    pushes, effects = (
        (share * (1 - share) * [np.ones_like(share), share]).T,
        np.array([np.ones_like(count), count[::-1]]),
    )
    smooth += pushes @ np.linalg.solve(effects @ pushes, [np.zeros_like(most), path[-1] - path[0]] - effects @ smooth)
    return np.asarray(path[0] + np.vstack([np.zeros_like(most), smooth]).cumsum(0).cumsum(0))


def _peak(path: Vector, order: int) -> Vector:
    """Each joint's highest derivative of that order, with rest before and after."""
    padded = np.concatenate([path[[0] * order], path, path[[-1] * order]])
    return np.asarray(np.abs(np.diff(padded, order, axis=0)).max(0) / _FINE**order)
