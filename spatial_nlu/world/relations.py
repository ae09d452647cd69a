"""How objects stand to each other, and their measures, from their geometry alone."""

import math
from collections.abc import Callable

import numpy as np
import shapely

from spatial_nlu.world.geometry import SLACK, fits_inside, footprint, nearby, resting_on
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.topology import rcc8

HEADINGS = {"left": (-1, 0), "right": (1, 0), "front": (0, -1), "behind": (0, 1)}
NEAR = 0.05  # between edges
_SPREAD = math.radians(60)  # either side of a heading


def gap(first: SceneObject, second: SceneObject) -> float:
    """Between their nearest points."""
    rise = max(first.bottom - second.top, second.bottom - first.top, 0)
    return math.hypot(footprint(first).distance(footprint(second)), rise)


def is_in(item: SceneObject, container: SceneObject) -> bool:
    return (
        item.id != container.id and item.bottom > container.bottom - SLACK and fits_inside(item, container, -2 * SLACK)
    )


def support_of(item: SceneObject, scene: Scene) -> SceneObject | None:
    """What it rests on or in; None for the table."""
    near = nearby(item, scene.objects, SLACK)
    below = [other for other in near if gap(item, other) < NEAR and _rests_on(item, other, scene)]
    return max(below, key=lambda other: other.seat, default=None)


def _rests_on(item: SceneObject, other: SceneObject, scene: Scene) -> bool:
    return bool(resting_on(other, scene.with_objects([item]))) or (is_in(item, other) and item.bottom < other.top)


def _is_towards(heading: tuple[int, int], item: SceneObject, other: SceneObject) -> bool:
    """Clear of the other's outline, and within a cone about the heading from its nearest part."""
    corners = shapely.get_coordinates(footprint(other)) - item.position[:2]
    along, across = corners @ heading, corners @ heading[::-1]
    return bool(along.max() < 0 and max(across.min(), -across.max(), 0) < -along.mean() * math.tan(_SPREAD))


def _is_between(item: SceneObject, first: SceneObject, second: SceneObject) -> bool:
    line, offset = (np.subtract(one.position[:2], first.position[:2]) for one in (second, item))
    corridor = footprint(first).union(footprint(second)).convex_hull
    return bool(0.05 * line @ line < offset @ line < 0.95 * line @ line) and corridor.intersects(footprint(item))


def holds(
    relation: str, item: SceneObject, other: SceneObject, scene: Scene, second: SceneObject | None = None
) -> bool:
    """Whether "the item is <relation> the other" is true. Contact is by RCC-8 on the outlines, at a shared height."""
    if item.id in (other.id, second and second.id):
        return False
    if relation in HEADINGS:
        return _is_towards(HEADINGS[relation], item, other)
    if relation == "between":
        return second is not None and _is_between(item, other, second)
    if relation in ("under", "around"):
        return holds("on" if relation == "under" else "in", other, item, scene)
    if relation == "in":
        return is_in(item, other)
    if relation == "on":
        return _rests_on(item, other, scene) or (
            scene.flat and gap(item, other) < NEAR and holds("behind", item, other, scene)
        )
    if relation == "near":
        return gap(item, other) <= NEAR and not (_rests_on(item, other, scene) or _rests_on(other, item, scene))
    contact = rcc8(footprint(item), footprint(other), SLACK)
    if relation == "overlapping":
        return contact not in ("DC", "EC")
    is_touching = contact != "DC" and gap(item, other) <= 2 * SLACK
    return is_touching == (relation == "touching")


def volume(item: SceneObject) -> float:
    return math.prod(item.size) * (math.pi / 6 if item.shape == "sphere" else math.pi / 4 if item.is_round else 1)


# Each aspect's measure in metres, signed so that more is more of it.
SCALES: dict[str, Callable[[SceneObject], float]] = {
    "big": lambda item: volume(item) ** (1 / 3),
    "small": lambda item: -(volume(item) ** (1 / 3)),
    "tall": lambda item: item.size[2],
    "short": lambda item: -item.size[2],
    "wide": lambda item: item.size[0],
    "narrow": lambda item: -min(item.size[:2]),
    "long": lambda item: max(item.size[:2]),
    "left": lambda item: -item.position[0],
    "right": lambda item: item.position[0],
    "front": lambda item: -item.position[1],
    "back": lambda item: item.position[1],
    "high": lambda item: item.top,
    "low": lambda item: -item.top,
}
