"""Places for several objects in one container, or on one top."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from spatial_nlu.planning.placement import ends_inside, lowered, objection
from spatial_nlu.planning.room import Limits
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, apart, footprint, overlapping
from spatial_nlu.world.scene import WALL, Scene, SceneObject

# Between neighbours, along the holder and across it: room for fingers both ways, one way, or hardly.
_GAPS = ((0.012, 0.012), (0.009, 0.009), (0.003, 0.009), (0.003, 0.003))
_MAX_LAYERS = 4


def pack(
    items: Sequence[SceneObject], holder: SceneObject, scene: Scene, limits: Limits, coming: Sequence[SceneObject] = ()
) -> list[SceneObject]:
    """Side by side, and piled only when the floor is full. The `scene` has only what will stay where it is.

    Room is left for what is `coming` later.
    """
    nearby = [holder, *overlapping(holder, scene.objects)]
    items = sorted(items, key=lambda item: (item.shape == "sphere", -round(math.prod(item.size[:2]), 4)))
    banned = [(key, xy) for key, xy in limits.banned if any(item.id == key for item in items)]
    placed: list[SceneObject] = []
    is_alone = len(items) + len(coming) + len(nearby) == 2 and holder.is_container
    cells = [] if is_alone else _cells([*items, *coming], holder, nearby[1:], [xy for _, xy in banned])
    for item, cell in zip(items, itertools.chain(cells, itertools.repeat(None)), strict=False):
        here = scene.with_objects([*nearby, *placed])
        options = [item.at((*cell, holder.seat + item.size[2] / 2), _squared(item, holder, cells))] if cell else []
        options = options or list(_on_what_is_there(item, holder, here))
        allowed = (
            one for one in options if all(k != item.id or math.dist(xy, one.position[:2]) > 0.01 for k, xy in banned)
        )
        if (found := next(allowed, None)) is None:
            raise RefusedError(
                f"There is no room for {item.name} {'in' if holder.is_container else 'on'} {holder.name}."
            )
        placed.append(found)
    return placed


def _squared(item: SceneObject, holder: SceneObject, cells: Sequence[object]) -> float:
    if item.is_round or len(cells) == 1:
        return item.yaw
    base = holder.yaw * (not holder.is_round)
    period = math.pi / 2 if abs(item.size[0] - item.size[1]) < SLACK else math.pi
    return item.yaw - math.remainder(item.yaw - base, period)


def _on_what_is_there(item: SceneObject, holder: SceneObject, scene: Scene) -> Iterator[SceneObject]:
    if holder.is_container:
        spots = map(item.at, ends_inside(item, holder, scene))
        highest = holder.top + (_MAX_LAYERS - 1) * item.size[2]
        yield from sorted((spot for spot in spots if spot.bottom < highest), key=lambda spot: round(spot.bottom, 2))
        return
    load = [other for other in scene.objects if other.bottom > holder.bottom]
    piled = (lowered(item, (one.position[0], one.position[1]), scene, True) for one in load or [holder])
    yield from sorted((one for one in piled if not objection(one, scene, True, [])), key=lambda one: one.bottom)


def _cells(
    items: Sequence[SceneObject],
    holder: SceneObject,
    contents: Sequence[SceneObject],
    banned: Sequence[tuple[float, float]],
) -> list[tuple[float, float]]:
    """The roomiest grid that has a free cell for each, or else the one with the most."""
    size, yaw = np.max([item.size[:2] for item in items], 0), holder.yaw * (not holder.is_round)
    turn = np.array([[math.cos(yaw), math.sin(yaw)], [-math.sin(yaw), math.cos(yaw)]])
    floor = footprint(holder, -WALL - SLACK if holder.is_container else 0)
    load = [other for other in contents if other.top > holder.seat + SLACK and apart(other, holder) < max(holder.size)]
    taken = shapely.union_all([*(footprint(other, 0.003) for other in load), *map(shapely.Point, banned)])
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2 @ turn
    phases = (0, 0.5, 0.25, 0.75) if load or banned else (0, 0.5)
    best: list[tuple[float, float]] = []
    for gaps, phase in itertools.product(_GAPS, itertools.product(phases, repeat=2)):
        pitch = size + gaps
        steps = [np.arange(-count, count + 1) for count in np.minimum(holder.size[:2] // pitch // 2 + 1, 12)]
        offsets = (np.stack(np.meshgrid(*steps), -1).reshape(-1, 2) + phase) * pitch
        centres = offsets[np.argsort(np.hypot(*offsets.T).round(4), kind="stable")] @ turn + holder.position[:2]
        outlines = shapely.polygons(centres[:, None] + corners)
        free = centres[shapely.contains(floor, outlines) & ~shapely.intersects(taken, outlines)][: len(items)]
        if len(free) > len(best):
            best = [(x, y) for x, y in free.round(5).tolist()]
        if len(best) == len(items):
            break
    return sorted(best, key=lambda cell: -round(cell[1], 3))  # the largest at the back, where they hide nothing
