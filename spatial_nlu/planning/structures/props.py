"""Parts that the camera cannot see, but that must be there, or what it does see would fall."""

import itertools
from collections.abc import Sequence

import numpy as np

from spatial_nlu.planning.structures.relations import RESTING
from spatial_nlu.world.geometry import apart, footprint, overlapping
from spatial_nlu.world.scene import SceneObject

_LABEL = "part that I can't see"
_MOST = 16
_OVERHANG = 0.003  # a centre this near the edge of its one support is not held by it alone


def is_prop(item: SceneObject) -> bool:
    return item.label == _LABEL


def propped(objects: Sequence[SceneObject], floor: float) -> list[SceneObject]:
    """With a part like itself under whatever floats, and a twin of the one support of whatever would tip."""
    found = list(objects)
    for item in found:
        if item.bottom > floor + 2 * RESTING and len(found) < len(objects) + _MOST and (prop := _prop(item, found)):
            prop = prop.model_copy(update={"id": f"under {item.id}", "label": _LABEL, "color": None, "hidden": True})
            level = [one for one in found if min(one.top, prop.top) - max(one.bottom, prop.bottom) > RESTING]
            is_free = not any(footprint(one).intersects(footprint(prop, -RESTING)) for one in level)
            found += [prop] * (is_free and prop.bottom > floor - RESTING)
    return found


def _prop(item: SceneObject, objects: Sequence[SceneObject]) -> SceneObject | None:
    beneath = [other for other in overlapping(item, objects) if other.bottom < item.bottom - RESTING]
    if any(other.is_container for other in beneath):
        return None
    supports = [other for other in beneath if abs(other.top - item.bottom) < RESTING]
    if any(apart(a, item) + apart(item, b) < 1.1 * apart(a, b) for a, b in itertools.combinations(supports, 2)):
        return None
    if not (supports := [other for other in supports if footprint(other).intersects(footprint(item, -RESTING))]):
        side = min(item.size[:2])
        cube = item.model_copy(update={"size": (side, side, side)})
        return cube.at((*item.position[:2], item.bottom - side / 2))
    support = min(supports, key=lambda other: apart(item, other))
    centre = item.model_copy(update={"size": (1e-4, 1e-4, 1e-4)})
    if footprint(support, -_OVERHANG).intersects(footprint(centre)):
        return None
    x, y = 2 * np.array(item.position[:2]) - support.position[:2]
    return support.at((x, y, support.position[2]))
