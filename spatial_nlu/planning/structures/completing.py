"""The blocks and poses that make a pattern whole, afresh or around what stands."""

import itertools
from collections.abc import Iterator, Sequence

from spatial_nlu.planning.sequencing import sharing
from spatial_nlu.planning.shapes import Build
from spatial_nlu.planning.structures.casting import casts
from spatial_nlu.planning.structures.matching import Fit
from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.posing import building_order, posed
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import apart, fits_inside, is_on_table
from spatial_nlu.world.scene import Scene, SceneObject

_MOST_CASTS, _MOST_WAYS = 3, 6
_HAND, _FINGER = 0.07, 0.025  # a hand this near to what is higher than its fingers are long may not get down


def afresh(word: str, pattern: Pattern, pool: Sequence[SceneObject]) -> Build:
    refusals = []
    for cast in itertools.islice(casts(pattern, pool, {}), _MOST_CASTS):
        try:
            parts, order = posed(pattern, cast), building_order(pattern)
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


def _distinct(fits: Sequence[Fit]) -> Iterator[Fit]:
    """Symmetry gives the same way several times."""
    seen: list[list[SceneObject]] = []
    for fit in fits:
        role, player = next(iter(fit.players.items()))
        models = [fit.frame.outward(model) for model in fit.pattern.models]
        shift = [now - was for now, was in zip(player.position, models[role].position, strict=True)]
        places = [models[n].at([a + b for a, b in zip(models[n].position, shift, strict=True)]) for n in fit.absent]
        if not any(all(any(apart(one, other) < 0.02 for other in old) for one in places) for old in seen):
            seen.append(places)
            yield fit


def _around(word: str, fit: Fit, pool: Sequence[SceneObject]) -> Build:
    """A part that is out of place is the first choice for one that is missing."""
    pattern, refusals = fit.pattern, []
    options = list(itertools.islice(casts(pattern, [*fit.strays, *pool], fit.players), _MOST_CASTS))
    for standing, cast in itertools.product(_ever_fewer(fit), options):
        try:
            parts = [fit.frame.outward(part) for part in posed(pattern, [*map(fit.frame.inward, cast)], standing)]
        except RefusedError as refusal:
            refusals.append(refusal)
            continue
        order = building_order(pattern, standing)
        return Build(word, [cast[role] if role in standing else parts[role] for role in order], order, is_anchored=True)
    raise refusals[0]


def _ever_fewer(fit: Fit) -> Iterator[list[int]]:
    """Which parts stay: all, or if the hole between them is too small, those on one side of it."""
    yield list(fit.players)
    centres, hole = fit.pattern.bodies.centres, fit.absent[0]
    sides = [
        [role for role in fit.players if sign * (centres[role, axis] - centres[hole, axis]) < 0.01]
        for axis in (0, 1)
        for sign in (-1, 1)
    ]
    for side in sorted((side for side in sides if len(side) < len(fit.players)), key=len, reverse=True)[:2]:
        for role in list(side):
            if not set(fit.pattern.supports[role]) <= set(side):
                side.remove(role)
        if side:
            yield side


def _trouble(build: Build, fit: Fit, scene: Scene) -> tuple[bool, int, int, int]:
    """Whether it leaves the table; what is in its way; right parts that move; and new ones deep beside old ones."""
    own, right = {part.id for part in build.parts}, list(fit.players.values())
    new = [part for part in build.parts if part not in right]
    others = [item for item in scene.objects if item.id not in own and not fits_inside(right[0], item)]
    deep = sum(apart(part, old) < _HAND and old.top > part.top + _FINGER for part in new for old in right)
    return (
        not all(is_on_table(part, scene) for part in new),
        len(sharing(new, others)),
        len(new) - len(fit.absent),
        deep,
    )
