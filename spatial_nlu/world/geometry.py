"""Footprints, and what rests on what."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely
from shapely import Polygon

from spatial_nlu.world.scene import WALL, Scene, SceneObject

SLACK = 0.002  # measured boxes may overlap by this much without touching
_RESTING = 0.006  # and hover by this much while resting
_SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
_CIRCLE = np.array([(math.cos(k * math.pi / 12), math.sin(k * math.pi / 12)) for k in range(24)])


def usual_gap(flat: bool) -> float:
    """The gap left when no distance is given. People lay flat patterns tight."""
    return 0.0055 if flat else 0.009


def footprint(item: SceneObject, grown: float = 0.0) -> Polygon:
    """The outline seen from above, moved outwards by `grown`."""
    return _outline(item.position[:2], item.size[:2], item.yaw, item.is_round, grown)


@lru_cache(4096)
def _outline(
    centre: tuple[float, float], size: tuple[float, float], yaw: float, is_round: bool, grown: float
) -> Polygon:
    half_x, half_y = (max(extent / 2 + grown, 1e-4) for extent in size)
    cos, sin = math.cos(yaw), math.sin(yaw)
    axes = ((half_x * cos, half_x * sin), (-half_y * sin, half_y * cos))
    outline: Polygon = shapely.polygons((_CIRCLE if is_round else _SQUARE) @ axes + centre)
    return outline


def apart(first: SceneObject, second: SceneObject) -> float:
    """The distance between two centres, seen from above."""
    return math.dist(first.position[:2], second.position[:2])


def nearby(item: SceneObject, others: Iterable[SceneObject], margin: float = 0.0) -> list[SceneObject]:
    """A quick first sieve: every other object whose footprint may come within the margin of this one's."""
    (x, y, _), reach = item.position, math.hypot(item.size[0], item.size[1]) + 2 * margin
    return [
        other
        for other in others
        if 2 * math.hypot(other.position[0] - x, other.position[1] - y) < reach + other.size[0] + other.size[1]
        and other.id != item.id
    ]


def overlapping(item: SceneObject, others: Iterable[SceneObject]) -> list[SceneObject]:
    """Those whose footprints share more than a sliver with this one's, at any height."""
    return [other for other in nearby(item, others) if footprint(other).intersects(footprint(item, -SLACK))]


def fits_inside(item: SceneObject, container: SceneObject, clearance: float = -SLACK) -> bool:
    return container.is_container and footprint(container, -WALL - clearance).contains(footprint(item))


def resting_on(item: SceneObject, scene: Scene) -> list[SceneObject]:
    """What is on or in this object."""
    return [
        other
        for other in overlapping(item, scene.objects)
        if other.bottom > item.bottom + SLACK / 2
        and (abs(other.bottom - item.top) < _RESTING or (fits_inside(other, item) and other.bottom < item.top))
    ]


def is_on_table(item: SceneObject, scene: Scene) -> bool:
    """Whether it lies within the table's edges, give or take the error of a measurement."""
    half_x, half_y = (side / 2 + SLACK for side in scene.table)
    return shapely.box(-half_x, -half_y, half_x, half_y).contains(footprint(item))
