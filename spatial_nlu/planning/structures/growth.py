"""How a structure repeats: a motif, and the steps that it grows by, as the built-in shapes do."""

import itertools
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy

from spatial_nlu.planning.shapes import Cell, Shape
from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.posing import FINGERS, posed
from spatial_nlu.planning.structures.relations import BLOCK
from spatial_nlu.planning.structures.roles import bearing, form, is_long
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject

_SAME_PLACE = 0.014
_NEAREST = 7  # of a corner's neighbours, as steps


@dataclass(frozen=True)
class Growth:
    """Steps are in millimetres, so that their sums are exact. The motif alone has the size `least`."""

    motif: Sequence[SceneObject]
    steps: Sequence[Cell]
    least: int = 1

    def parts(self, size: int) -> list[SceneObject]:
        shifts = next(itertools.islice(Shape(grows=list(self.steps)).sizes(), size - self.least, None))
        copies = [
            part.at(np.add(part.position, np.divide(shift, 1000)).tolist()) for shift in shifts for part in self.motif
        ]
        centres = [copy.position for copy in copies]
        is_repeated = np.tril(scipy.spatial.distance.cdist(centres, centres) < _SAME_PLACE, -1).any(1)
        return [copy.model_copy(update={"id": str(n)}) for n, copy in enumerate(copies) if not is_repeated[n]]


def growths(pattern: Pattern) -> list[tuple[Growth, int]]:
    """Each way to grow it from something smaller, with its size. The simplest is first, and sideways before upwards."""
    try:
        parts = posed(pattern, _stand_ins(pattern))
    except RefusedError:
        return []
    centres = np.array([part.position for part in parts])
    kinds = np.array([f"{form(part)} {is_long(part) and round(np.cos(bearing(part)) ** 2)}" for part in parts])
    found = []
    for steps in _step_sets(centres, kinds):
        for repeats, (motif, covered) in enumerate(_erosions(centres, kinds, steps), 2):
            is_chance = (
                len(steps) > 1 and repeats == 2 and (len(motif) > 1 or (len(steps) == 2 and not steps[:, 2].any()))
            )
            if covered == len(parts) and not is_chance:
                growth = Growth([parts[n] for n in motif], [(x, y, z) for x, y, z in np.round(steps * 1000).tolist()])
                extra = _counted_in(growth.motif, steps[0]) - 1 if len(steps) == 1 else 0
                is_slab = len(steps) == 3 and bool(steps[:, 2].any())  # a wall gets longer, and no higher
                spread = float(np.linalg.norm(np.ptp(centres[motif], axis=0)))
                rank = is_slab, len(motif), len(steps), bool(steps[:, 2].any()), spread
                found.append((rank, replace(growth, least=1 + extra), repeats + extra))
    return [(growth, size) for _, growth, size in sorted(found, key=lambda entry: entry[0])]


def _stand_ins(pattern: Pattern) -> list[SceneObject]:
    """Of one size for each form, scaled to usual blocks."""
    scale = BLOCK / statistics.median(min(model.size[:2]) for model in pattern.models)
    found = []
    for model in pattern.models:
        like = [
            (*sorted(other.size[:2], reverse=True), other.size[2])
            for other in pattern.models
            if form(other) == form(model)
        ]
        size = tuple((np.median(like, 0) * scale).tolist())
        found.append(model.model_copy(update={"size": size, "yaw": bearing(model), "color": None}))
    return found


def _step_sets(centres: Vector, kinds: Vector) -> Iterator[Vector]:
    """From a corner to its like: along a line, or over a triangle, a rectangle, or a pyramid on that."""
    corner = np.lexsort(np.round(centres / _SAME_PLACE / 2).T[[1, 0, 2]])[0]
    steps = sorted((centres - centres[corner])[kinds == kinds[corner]], key=lambda step: float(step @ step))[1:]
    yield from (_mean_step(centres, step)[None] for step in steps[: 2 * _NEAREST])
    for a, b in itertools.combinations(steps[:_NEAREST], 2):
        if np.linalg.norm(np.cross(a, b)) > BLOCK**2 / 2:
            a, b = np.round(a, 3), np.round(b, 3)
            yield np.array([a, b])
            if abs(a @ b) < BLOCK**2 / 4:
                yield np.array([a, b, a + b])
                yield from (np.array([a, b, a + b, up]) for up in steps[:_NEAREST] if up[2] > FINGERS > a[2] + b[2])


def _mean_step(centres: Vector, step: Vector) -> Vector:
    steps = (centres - centres[:, None]).reshape(-1, 3)
    return np.asarray(steps[np.linalg.norm(steps - step, axis=1) < _SAME_PLACE].mean(0))


def _erosions(centres: Vector, kinds: Vector, steps: Vector) -> Iterator[tuple[list[int], int]]:
    """For 2, 3 and more repeats: the parts that can take every step so often, and how many parts they then reach."""
    leads = np.array(
        [
            (scipy.spatial.distance.cdist(centres + step, centres) < _SAME_PLACE) & (kinds[:, None] == kinds)
            for step in steps
        ]
    )
    motif = np.ones(len(centres), bool)
    for taken in range(1, len(centres)):
        if not (motif := (leads @ motif).all(0)).any():
            return
        reached = motif
        for _ in range(taken):
            reached = reached | (reached @ leads).any(0)
        yield np.flatnonzero(motif).tolist(), int(reached.sum())


def _counted_in(motif: Sequence[SceneObject], step: Vector) -> int:
    """What a person counts: the blocks along a wall, but the arches of an arcade and the teeth of battlements."""
    centres = np.array([part.position for part in motif])
    is_solid = np.linalg.norm(step) < max(motif[0].size) + FINGERS
    counted = centres[np.abs(centres[:, 2] - (centres[:, 2].min() if is_solid else centres[:, 2].max())) < _SAME_PLACE]
    return 1 + int((scipy.spatial.distance.cdist(counted + step, counted) < _SAME_PLACE).any())
