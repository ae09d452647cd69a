"""Qualitative relations between two parts, whatever their sizes: aligned, flush, halfway, touching, apart."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from spatial_nlu.planning.facts import halves
from spatial_nlu.planning.structures.roles import Role, is_long
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject

BLOCK = 0.04
RESTING = 0.007
# In units, of which a pair of usual blocks has one width:
_SNAP, _PLAY, _TOUCHING, _STILL_TOUCHING, _SLIVER = 0.22, 0.28, 0.34, 0.45, 0.27
Indices = NDArray[np.intp]


class Offset(NamedTuple):
    """From one part to another along one axis, as signed amounts of the three `Bodies.measures`.

    Aligned is (0, 0, 0); flush at one end (1, 0, 0); halfway over an edge (1, 0.5, 0); touching (1, 1, 0); and apart
    has some `space`. It holds from `low` to `high` units off that ideal.
    """

    slide: float
    step: float
    space: float
    low: float
    high: float


class Link(NamedTuple):
    """The `second` part is on the `first`, or else both are on the table."""

    first: int
    second: int
    is_on: bool
    offsets: tuple[Offset, ...]


class Bodies:
    """Parts as arrays. The turn of one that is not long is no part of a relation, but it may need `elbow` room."""

    def __init__(self, parts: Sequence[SceneObject]) -> None:
        self.centres = np.array([part.position[:2] for part in parts])
        self.halves = np.array([halves(part) if is_long(part) else [sum(part.size[:2]) / 4] * 2 for part in parts])
        self.elbow = np.maximum(np.array([halves(part) for part in parts]) - self.halves - 0.002, 0)
        self.widths = np.array([min(part.size[:2]) for part in parts])
        self.bottoms, self.tops = np.array([(part.bottom, part.top) for part in parts]).T
        self.gaps = np.abs(self.centres - self.centres[:, None]) - self.halves - self.halves[:, None]
        is_level = np.abs(self.bottoms - self.tops[:, None]) < RESTING
        self.carries = is_level & (self.gaps.max(2) < -0.001) & (self.bottoms > self.bottoms[:, None] + 1e-4)
        self.is_grounded = ~self.carries.any(0) & (self.bottoms < self.bottoms.min() + 2 * RESTING)

    def measures(self, first: Indices | int, second: Indices | int) -> Vector:
        """By axis: how far the smaller can slide within the larger, its extent, and the unit.

        The unit grows more slowly than the parts do, since a hand is no steadier with small ones.
        """
        a, b = self.halves[first], self.halves[second]
        unit = np.sqrt(BLOCK * (self.widths[first] + self.widths[second]) / 2)[..., None]
        return np.stack(np.broadcast_arrays(np.abs(a - b), 2 * np.minimum(a, b), unit), -1)

    def errors(self, offsets: Vector, first: Indices, second: Indices) -> tuple[Vector, Vector]:
        """How far each pair is from the ideal of these offsets, and how much of that sizes and turns excuse."""
        measures = self.measures(first, second)
        errors = self.centres[second] - self.centres[first] - (offsets[..., :3] * measures).sum(-1)
        excuse = np.minimum(measures[..., 0], 0.01) / 2
        elbow = (self.elbow[first] + self.elbow[second]) * (errors * offsets[..., 1] > 0) * (abs(offsets[..., 1]) == 1)
        return errors / measures[..., 2], (excuse + elbow) / measures[..., 2]


def links_of(bodies: Bodies, roles: Sequence[Role]) -> Iterator[Link]:
    """Each part to what it rests on, and each on the table to its neighbours."""
    supports = [_supports(bodies, upper) for upper in range(len(roles))]
    for upper, lowers in enumerate(supports):
        for lower in lowers:
            offsets = [_offset(bodies, lower, upper, axis) for axis in (0, 1)]
            for axis in (0, 1):  # what it bridges need only be on the right side
                aside = bodies.centres[lowers, axis].mean() - bodies.centres[lower, axis]
                if abs(aside) > _PLAY * bodies.widths[lower]:
                    give = 0.3 + is_long(roles[upper].model)
                    offsets[axis] = offsets[axis]._replace(low=-_PLAY - give / 2, high=_PLAY + give / 2)
            yield Link(lower, upper, True, tuple(offsets))
    for first, second in _neighbours(bodies, [n for n, lowers in enumerate(supports) if not lowers]):
        is_spanned = any(is_long(role.model) and {_foot(supports, n) for n in lowers} >= {first, second}
                         for role, lowers in zip(roles, supports, strict=True))  # fmt: skip
        yield Link(first, second, False, tuple(_offset(bodies, first, second, axis, is_spanned) for axis in (0, 1)))


def _foot(supports: Sequence[Sequence[int]], part: int) -> int:
    return _foot(supports, supports[part][0]) if supports[part] else part


def _supports(bodies: Bodies, upper: int) -> list[int]:
    """A part that sits squarely on one is not on the next as well for overhanging it a little."""
    lowers = np.flatnonzero(bodies.carries[:, upper])
    shares = (-bodies.gaps[lowers, upper] / (2 * np.minimum(bodies.halves[lowers], bodies.halves[upper]))).min(1)
    is_seated = (np.abs(bodies.centres[lowers] - bodies.centres[upper]) < 0.6 * bodies.halves[lowers]).all(1).any()
    return [int(lower) for lower in lowers[shares > _SLIVER * is_seated]]


def _neighbours(bodies: Bodies, grounded: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Those face to face, and those with no third nearer to both."""
    distances = scipy.spatial.distance.cdist(bodies.centres[grounded], bodies.centres[grounded])
    for a, b in itertools.combinations(range(len(grounded)), 2):
        gaps = bodies.gaps[grounded[a], grounded[b]] / BLOCK
        is_facing = gaps.max() < _TOUCHING and gaps.min() < -0.4
        if is_facing or np.maximum(distances[a], distances[b]).min() > 0.9 * distances[a, b]:
            yield grounded[a], grounded[b]


def _offset(bodies: Bodies, first: int, second: int, axis: int, is_spanned: bool = False) -> Offset:
    """The nearest relation that has a name, or else what was seen."""
    slack, extent, unit = bodies.measures(first, second)[axis].tolist()
    signed = float(bodies.centres[second, axis] - bodies.centres[first, axis])
    distance, gaps = abs(signed), bodies.gaps[first, second] / unit
    play = _PLAY + 0.12 * max(gaps.max(), 0)
    slide, step, space, low, high = 1.0, 0.0, 0.0, -play, play
    if distance < (play - _PLAY + _SNAP) * unit + min(slack, 0.01) / 2:
        slide = 0.0
    elif abs(distance - slack) < _SNAP * unit and slack > _PLAY * unit:
        pass
    elif distance < slack:
        slide = distance / slack
    elif gaps[axis] < -_SNAP * (not bodies.carries[first, second]) or bodies.carries[first, second]:
        step = (distance - slack) / extent
        step = 0.5 if abs(step - 0.53) < 0.13 else step
    elif gaps[axis] - 1.3 * (bodies.elbow[first, axis] + bodies.elbow[second, axis]) / unit < _TOUCHING:
        step, high = 1.0, _STILL_TOUCHING
    else:
        step, space = 1.0, float(gaps[axis])
        low = _TOUCHING - 0.04 - space if is_spanned else -min(0.5 * space, 0.4 + 0.1 * space)
        low, high = min(low, -0.2), 0.6 + 0.5 * space if is_spanned else 0.35 + 0.15 * space
    error = (distance - slide * slack - step * extent) / unit - space
    low, high, sign = min(low, error - 0.1), max(high, error + 0.1), math.copysign(1, signed)
    return Offset(sign * slide, sign * step, sign * space, *sorted((sign * low, sign * high)))
