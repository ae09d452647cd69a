"""Which of the objects on a table belong together."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
import scipy
import shapely
from numpy.typing import NDArray

from spatial_nlu.planning.structures.frames import QUARTER, mean_heading
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.geometry import fits_inside, footprint
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

JOINED = 0.0175  # outlines this close touch, as far as a hand or a gripper can make them
_CLOSE, _SPACED, _IN_LINE, _EVEN = 0.65, 1.55, 0.3, 0.3  # in widths of a part
_SQUARE = 0.2  # radians


def building_blocks(objects: Sequence[SceneObject]) -> list[SceneObject]:
    return [item for item in objects if not item.is_container and item.label != UNKNOWN]


def gaps_between(objects: Sequence[SceneObject]) -> Vector:
    """Between outlines, seen from above."""
    outlines = np.array([footprint(item) for item in objects], object)
    return np.asarray(shapely.distance(outlines[:, None], outlines), float)


def assemblies(scene: Scene) -> list[list[SceneObject]]:
    """Every group of two or more, largest first."""
    return [group for group in groups_of(building_blocks(scene.objects)) if len(group) > 1]


def assembly(scene: Scene, seeds: Sequence[str] = ()) -> list[SceneObject]:
    """All that is joined to the objects with these ids, or with none, the group that looks the most built."""
    if seeds:
        groups = groups_of(building_blocks(scene.objects))
        return [item for group in groups if any(one.id in seeds for one in group) for item in group]
    return max(assemblies(scene), key=lambda group: _workmanship(group, scene), default=[])


def _workmanship(group: Sequence[SceneObject], scene: Scene) -> tuple[bool, int, int]:
    is_put_away = any(fits_inside(group[0], other) for other in scene.objects)
    touching = int(((gaps_between(group) < JOINED).sum(1) > 1).sum())
    raised = sum(item.bottom > scene.floor + 0.01 for item in group)
    return not is_put_away, touching + raised, len(group)


def groups_of(objects: Sequence[SceneObject]) -> list[list[SceneObject]]:
    """What touches is one group. Across a gap it takes a sign of intent: being lined up, or evenly spaced."""
    if not objects:
        return []
    gaps, widths = gaps_between(objects), np.array([min(item.size[:2]) for item in objects])
    joined, spans = gaps < JOINED, gaps / np.minimum.outer(widths, widths)
    is_alone = joined.sum(1) == 1
    is_stacked = (gaps == 0) @ np.array([item.bottom > min(o.top for o in objects) - 0.005 for item in objects])
    for a, b in np.argwhere(np.triu(~joined & (spans < _SPACED))):
        if spans[a, b] < _CLOSE or (is_stacked[a] and is_stacked[b]) or (is_alone[a] and is_alone[b]):
            joined[a, b] = _are_lined_up(objects[a], objects[b])
    for members in _components((spans < _SPACED) & np.outer(is_alone, is_alone)):
        if len(members) > 2 and _are_evenly_spaced([objects[n] for n in members]):
            joined[members[0], members] = True
    return sorted(([objects[n] for n in members] for members in _components(joined)), key=len, reverse=True)


def _components(joined: NDArray[np.bool_]) -> list[list[int]]:
    count, labels = scipy.sparse.csgraph.connected_components(joined, directed=False)
    return [np.flatnonzero(labels == label).tolist() for label in range(count)]


def _are_square(objects: Sequence[SceneObject]) -> bool:
    yaws = [item.yaw for item in objects if not item.is_round]
    return all(abs(math.remainder(a - b, QUARTER)) < _SQUARE for a, b in itertools.combinations(yaws, 2))


def _are_lined_up(first: SceneObject, second: SceneObject) -> bool:
    x, y = (second.position[axis] - first.position[axis] for axis in (0, 1))
    heading, _ = mean_heading([item.yaw for item in (first, second) if not item.is_round])
    aside = abs(math.remainder(math.atan2(y, x) - heading, QUARTER)) * math.hypot(x, y)
    return _are_square([first, second]) and aside < _IN_LINE * min(first.size[:2])


def _are_evenly_spaced(objects: Sequence[SceneObject]) -> bool:
    """In a closed ring, or else all square to each other."""
    centres, most = [item.position[:2] for item in objects], _EVEN * min(objects[0].size[:2])
    distances = scipy.spatial.distance.cdist(centres, centres)
    is_ring = len(objects) > 3 and np.ptp(np.sort(distances)[:, 1:3]) < most
    return bool(
        is_ring or (_are_square(objects) and np.ptp(scipy.sparse.csgraph.minimum_spanning_tree(distances).data) < most)
    )
