"""The blocks and poses that make a pattern whole, afresh or around what stands."""

import itertools
import math
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import shapely

from spatial_nlu.planning.shapes import Build
from spatial_nlu.planning.structures.casting import casts
from spatial_nlu.planning.structures.matching import Fit
from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.posing import FINGERS, building_order, posed
from spatial_nlu.planning.structures.props import is_prop
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import fits_inside, footprint, is_on_table
from spatial_nlu.world.scene import Scene, SceneObject

_MOST_CASTS, _MOST_WAYS = 3, 6
_HAND, _FINGER = 0.02, 0.065  # the hand overhangs a part by the first, at the second height above it


def afresh(word: str, pattern: Pattern, pool: Sequence[SceneObject]) -> Build:
    refusals = []
    for cast in itertools.islice(casts(pattern, pool, {}), _MOST_CASTS):
        try:
            parts = posed(pattern, cast, order := building_order(pattern))
            return Build(word, [parts[role] for role in order], order)  # each its own role, to keep that order
        except RefusedError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def completed(word: str, fits: Sequence[Fit], scene: Scene, pool: Sequence[SceneObject]) -> Build:
    """Of the ways in which what stands could be part of it, the one that is easiest to go on with."""
    ways, refusals = [], []
    for fit in itertools.islice(_distinct(fits), _MOST_WAYS):
        try:
            build = _around(word, fit, pool)
            ways.append((_trouble(build, fit, scene), build))
        except RefusedError as refusal:
            refusals.append(refusal)
        if ways and not any(ways[-1][0]):
            break
    if not ways:
        raise refusals[0]
    (is_off_the_table, *_), build = min(ways, key=lambda way: way[0])
    if is_off_the_table:
        raise RefusedError(f"There is no room for the rest of the {word}: it would go off the table.")
    return build


def _places(fit: Fit) -> list[SceneObject]:
    """Roughly where the absent parts belong."""
    role, player = next(iter(fit.players.items()))
    models = [fit.frame.outward(model) for model in fit.pattern.models]
    steps = np.array([models[n].position for n in fit.absent]) - models[role].position
    spots = player.position + steps * player.size[2] / models[role].size[2]
    return [models[n].at(spot) for n, spot in zip(fit.absent, spots, strict=True)]


def _distinct(fits: Sequence[Fit]) -> Iterator[Fit]:
    """Symmetry gives the same way several times."""
    seen: list[list[SceneObject]] = []
    for fit in fits:
        places = _places(fit)
        if not any(
            all(any(math.dist(one.position, other.position) < 0.02 for other in old) for one in places) for old in seen
        ):
            seen.append(places)
            yield fit


def _around(word: str, fit: Fit, pool: Sequence[SceneObject]) -> Build:
    """A part that is out of place is the first choice for one that is missing, and a block in the way the next."""
    places = _places(fit)
    pool = sorted(pool, key=lambda item: not _crowding([item], places))
    kept, lowered = _within_reach(fit)
    spare = [part for part in (*fit.players.values(), *fit.strays) if not is_prop(part)]
    pattern, refusals, order = fit.pattern, [], building_order(fit.pattern, kept)
    options = list(itertools.islice(casts(pattern, [*spare, *pool], kept | lowered), _MOST_CASTS))
    for standing, cast in itertools.product(_ever_fewer(pattern, kept), options):
        try:
            parts = posed(pattern, [fit.frame.inward(part) for part in cast], order, standing)
        except RefusedError as refusal:
            refusals.append(refusal)
            continue
        roles = [role for role in order if not is_prop(cast[role])]
        return Build(word, [cast[n] if n in standing else fit.frame.outward(parts[n]) for n in roles], roles, (), True)
    raise refusals[0]


def _within_reach(fit: Fit) -> tuple[dict[int, SceneObject], dict[int, SceneObject]]:
    """The parts that may stay, and for a role at the foot of a pile too high for the hand, the part taken off it."""
    pattern, kept, lowered = fit.pattern, dict(fit.players), {}
    scale = statistics.mean(part.size[2] / pattern.models[role].size[2] for role, part in kept.items())
    for low in fit.absent:
        is_near = scale * pattern.bodies.gaps[low].max(1) < _HAND
        rises = scale * (pattern.bodies.tops - pattern.bodies.tops[low])
        high = next((role for role in kept if is_near[role] and rises[role] > _FINGER), None)
        if high is not None and pattern.supports[high] and pattern.roles[low].suits(kept[high]):
            lowered[low] = kept.pop(high)
            kept = {role: kept[role] for role in _upheld(pattern, kept)}
    return kept, lowered


def _upheld(pattern: Pattern, roles: Iterable[int]) -> list[int]:
    found: list[int] = []
    for role in sorted(roles):
        found += [role] * all(lower in found for lower in pattern.supports[role])
    return found


def _ever_fewer(pattern: Pattern, kept: Mapping[int, SceneObject]) -> Iterator[list[int]]:
    """Which parts stay: all, or if the hole between them is too small, those on one side of it, or at last one."""
    yield list(kept)
    centres, hole = pattern.bodies.centres, next(role for role in range(len(pattern)) if role not in kept)
    sides = [
        _upheld(pattern, (role for role in kept if sign * (centres[role, axis] - centres[hole, axis]) < 0.01))
        for axis in (0, 1)
        for sign in (-1, 1)
    ]
    yield from sorted((side for side in sides if 1 < len(side) < len(kept)), key=len, reverse=True)[:2]
    yield [min(kept)]


def _trouble(build: Build, fit: Fit, scene: Scene) -> tuple[bool, int, int]:
    """Whether it leaves the table, how much is in its way, and how many parts that were right must move."""
    own, right = {part.id for part in build.parts}, list(fit.players.values())
    new = [part for part in build.parts if part not in right]
    others = [item for item in scene.objects if item.id not in own and not fits_inside(right[0], item)]
    return not all(is_on_table(part, scene) for part in new), _crowding(others, new), len(new) - len(fit.absent)


def _crowding(others: Sequence[SceneObject], parts: Sequence[SceneObject]) -> int:
    """How many are where a part, or the fingers that bring it, must go."""
    room = shapely.union_all([footprint(part, FINGERS) for part in parts])
    return sum(room.intersects(footprint(other)) for other in others)
