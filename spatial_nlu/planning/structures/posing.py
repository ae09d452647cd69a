"""From a pattern's relations to coordinates, for the very blocks that will play its roles."""

import itertools
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from spatial_nlu.planning.facts import TOUCH, Fact, Kind
from spatial_nlu.planning.shapes import realised
from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.relations import Bodies, Link
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject

SEAM, FINGERS = 0.004, 0.0105  # between parts that touch, and between those where a finger has to go
_OPENING, _LEDGE = 0.022, 0.006
_SOFT = 10.0  # a spread that leaves a fact only its wish
_SIDES: dict[tuple[int, bool], Kind] = {
    (0, True): "right",
    (0, False): "left",
    (1, True): "behind",
    (1, False): "front",
}


def building_order(pattern: Pattern, first: Collection[int] = ()) -> list[int]:
    """Level by level, and in each so that few parts arrive with neighbours both beside and behind them."""
    order, facing = sorted(first), _facing(pattern.bodies)
    is_corner = np.asarray(facing.any(1)).sum(1) == 2
    while rest := [role for role in range(len(pattern)) if role not in order]:
        sides = facing[:, order].any(1).sum(1)
        order.append(min(rest, key=lambda role: (pattern.levels[role], -sides[role], not is_corner[role])))
    return order


def _facing(bodies: Bodies) -> Vector:
    """By two parts and an axis: whether one is where a finger would go to hold the other along it."""
    is_level = np.minimum.outer(bodies.tops, bodies.tops) - np.maximum.outer(bodies.bottoms, bodies.bottoms) > 0.012
    is_facing = (bodies.gaps > -0.01) & (bodies.gaps < 0.016) & (bodies.gaps[..., ::-1] < -0.012)
    return np.asarray(is_facing & is_level[..., None])


def posed(
    pattern: Pattern, cast: Sequence[SceneObject], order: Sequence[int] = (), standing: Collection[int] = ()
) -> list[SceneObject]:
    """All in the pattern's frame, with room for fingers if it is to be built in an `order`. Those `standing` stay."""
    parts = [item if n in standing else pattern.roles[n].turned(item) for n, item in enumerate(cast)]
    bodies, gaps = Bodies(parts), _working_gaps(pattern, order, standing)
    beside = [link for link in pattern.links if not link.is_on]
    is_ring = pattern.is_oblique and len(beside) >= pattern.levels.count(0)
    facts = [
        *(fact for upper in range(len(parts)) for fact in _resting(pattern, parts, bodies, upper, gaps)),
        *(_beside(pattern, parts, bodies, link, gaps) for link in beside if not is_ring),
        *(_in_ring(pattern, parts, bodies, beside) if is_ring else ()),
        *_kept_apart(pattern, parts, np.where((gaps == SEAM) & bool(standing), TOUCH, gaps)),
    ]
    placed = realised(facts, parts, SEAM, [parts[n] for n in standing] or None)
    overlaps = -Bodies(placed).gaps.max(2)
    for upper, lowers in enumerate(pattern.supports):
        if upper not in standing and any(overlaps[lower, upper] < _LEDGE for lower in lowers):
            raise RefusedError("I have no block long enough to bridge the gap.")
    return placed


def _working_gaps(pattern: Pattern, order: Sequence[int], standing: Collection[int]) -> Vector:
    """By two parts and an axis. Fingers need room along one axis only, and only for a part that is hemmed in."""
    facing = _facing(pattern.bodies)
    gaps = np.full(facing.shape, SEAM)
    # A new one is sited where some of its parts may lie already, so any of them can be there first.
    earlier = {role: list(order[:n] if standing else order) for n, role in enumerate(order) if role not in standing}
    if any(facing[role, others].any(0).all() for role, others in earlier.items()):
        fixed = list(standing)  # the axis with fewer joints, above all between parts that stay, is the one to open
        axis = min(
            (1, 0),
            key=lambda axis: (
                facing[fixed][:, fixed, axis].sum(),
                facing[fixed, :, axis].sum(),
                facing[..., axis].sum(),
            ),
        )
        gaps[..., axis] = FINGERS
    return gaps


def _ideal(bodies: Bodies, link: Link, gaps: Vector) -> Vector:
    offsets = np.array(link.offsets)
    seams = offsets[:, 1] * gaps[link.first, link.second] * (offsets[:, 2] == 0) * (not link.is_on)
    return np.asarray((offsets[:, :3] * bodies.measures(link.first, link.second)).sum(1) + seams)


def _at(parts: Sequence[SceneObject], link: Link, point: Vector) -> Fact:
    where = float(point[0]), float(point[1])
    return Fact("at", parts[link.second], (parts[link.first],), point=where, spread=_SOFT, is_ordered=True)


def _resting(
    pattern: Pattern, parts: Sequence[SceneObject], bodies: Bodies, upper: int, gaps: Vector
) -> Iterator[Fact]:
    if not (lowers := pattern.supports[upper]):
        return
    seen = pattern.bodies
    is_centred = len(lowers) > 1 and np.abs(seen.centres[lowers].mean(0) - seen.centres[upper]).max() < 0.012
    yield Fact("on", parts[upper], tuple(parts[lower] for lower in lowers), spread=_SOFT, is_ordered=bool(is_centred))
    for link in () if is_centred else pattern.links:
        if link.is_on and link.second == upper:
            yield _at(parts, link, _ideal(bodies, link, gaps))


def _beside(pattern: Pattern, parts: Sequence[SceneObject], bodies: Bodies, link: Link, gaps: Vector) -> Fact:
    """A gap that is bridged is in proportion to what bridges it, but stays a gap."""
    point, seen, ends = _ideal(bodies, link, gaps), pattern.bodies, [link.first, link.second]
    over = (seen.gaps[ends].max(2) < 0).all(0)
    spans = [n for n, lowers in enumerate(pattern.supports) if len(lowers) > 1 and over[n]]
    for axis, offset in enumerate(link.offsets):
        if offset.space and spans:
            scale = bodies.halves[spans[0], axis] / seen.halves[spans[0], axis]
            least = bodies.halves[ends, axis].sum() + min(seen.gaps[link.first, link.second, axis], _OPENING)
            most = bodies.halves[ends, axis].sum() + 2 * bodies.halves[spans[0], axis] - 4 * _LEDGE
            point[axis] = np.sign(offset.space) * max(min(np.ptp(seen.centres[ends, axis]) * scale, most), least)
    return _at(parts, link, point)


def _in_ring(pattern: Pattern, parts: Sequence[SceneObject], bodies: Bodies, links: Sequence[Link]) -> Iterator[Fact]:
    """Relations along two axes would not close a curve, so it keeps its proportions."""
    first, second = np.array([link[:2] for link in links]).T
    steps = pattern.bodies.centres[second] - pattern.bodies.centres[first]
    needed = (bodies.halves[first] + bodies.halves[second] + SEAM) / np.maximum(np.abs(steps), 1e-6)
    scale = max(bodies.widths.mean() / pattern.bodies.widths.mean(), needed.min(1).max())
    return (_at(parts, link, step * scale) for link, step in zip(links, steps, strict=True))


def _kept_apart(pattern: Pattern, parts: Sequence[SceneObject], gaps: Vector) -> Iterator[Fact]:
    """Parts that come to share a height keep to the sides of each other that they were seen on."""
    seen, tops = pattern.bodies, list[float]()
    for part, lowers in zip(parts, pattern.supports, strict=True):
        tops.append(part.size[2] + max((tops[lower] for lower in lowers), default=0))
    for a, b in itertools.combinations(range(len(parts)), 2):
        shared = min(tops[a], tops[b]) - max(tops[a] - parts[a].size[2], tops[b] - parts[b].size[2])
        if shared > 0.002 and seen.gaps[a, b].max() < 0.03:
            axis = int((seen.gaps[a, b] - gaps[a, b]).argmax())
            side = _SIDES[axis, bool(seen.centres[b, axis] > seen.centres[a, axis])]
            yield Fact(side, parts[b], (parts[a],), float(gaps[a, b, axis]), spread=_SOFT)
