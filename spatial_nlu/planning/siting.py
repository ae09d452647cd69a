"""Where on the table a shape goes: where it is asked for, and where the most of it stands already."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import scipy
from numpy.typing import NDArray

from spatial_nlu.planning.facts import clearance, halves, margins
from spatial_nlu.planning.room import XY, Room
from spatial_nlu.planning.shapes import Build
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.geometry import SLACK
from spatial_nlu.world.scene import SceneObject

_IN_PLACE, _IN_LINE = 0.004, 0.1  # metres, radians
_BARGAINS = 40
_WHOLE = "the whole shape"


def site(build: Build, room: Room, known: Mapping[str, SceneObject]) -> list[SceneObject]:
    """Each part's last pose, in the order of building. One that stands well enough keeps the pose that it has."""
    now = [room.scene[part.id] for part in build.parts]
    slots = np.array([part.position for part in build.parts])
    roles = np.unique([repr(role) for role in build.roles], return_inverse=True)[1]
    is_square = np.array([_is_square(item, part) for item, part in zip(now, build.parts, strict=True)])
    if not build.is_anchored:
        slots = _shifted(build, slots, now, (roles[:, None] == roles) & is_square[:, None], room, known)
    misses = scipy.spatial.distance.cdist([item.position for item in now], slots)
    stays = (misses < (SLACK if build.is_anchored else _IN_PLACE * 1.5)) & is_square[:, None]
    late = np.outer([item.bottom for item in now], slots[:, 2])  # what lies on top is moved first, so it goes low
    _, chosen = scipy.optimize.linear_sum_assignment(
        np.where(roles[:, None] == roles, misses + 500 * late + 1000 * ~stays, 1e9)
    )
    return [
        item if stays[n, slot] else item.at(slots[slot], build.parts[n].yaw)
        for slot, n, item in sorted(zip(chosen, range(len(now)), now, strict=True), key=lambda one: one[0])
    ]


def _is_square(item: SceneObject, part: SceneObject) -> bool:
    period = math.pi / 2 if abs(item.size[0] - item.size[1]) < _IN_PLACE else math.pi
    return item.is_round or abs(math.remainder(item.yaw - part.yaw, period)) < _IN_LINE


def _shifted(
    build: Build,
    slots: Vector,
    now: list[SceneObject],
    may_stay: NDArray[np.bool_],
    room: Room,
    known: Mapping[str, SceneObject],
) -> Vector:
    extents = np.array([(*halves(part), part.size[2] / 2) for part in build.parts])
    low, high = (slots - extents).min(0), (slots + extents).max(0)
    slots = slots - (*(low + high)[:2] / 2, -room.scene.floor)
    middle = np.mean([item.position for item in now], 0)
    whole = now[0].model_copy(update={"id": _WHOLE, "shape": "box", "size": tuple(high - low)}).at(middle, 0)
    if base := next((known[fact.others[0].id] for fact in build.where if fact.is_support), None):
        return np.asarray(np.add(slots, (*base.position[:2], base.seat - room.scene.floor)))
    where = [replace(fact, item=whole, others=tuple(known[one.id] for one in fact.others)) for fact in build.where]
    centre = room.best(
        whole,
        [margin for fact in where for margin in margins(fact, room.gap)],
        known,
        {other.id: least for fact in where for other in fact.others if (least := clearance(fact))},
        [part.at(slot) for part, slot in zip(build.parts, slots, strict=True)],
        _bargains(np.array([item.position for item in now]), slots, may_stay),
    )
    if centre is None:
        width, depth = (f"{100 * extent:.0f}" for extent in whole.size[:2])
        raise RefusedError(
            f"There is no room {'there ' * bool(where)}for the {build.name}: it needs {width} by {depth} cm."
        )
    return np.asarray(np.add(slots, (*centre, 0)))


def _bargains(positions: Vector, slots: Vector, may_stay: NDArray[np.bool_]) -> dict[XY, float]:
    """Each part votes for the shifts that would leave it where it is. Only a shift with a part on the ground counts."""
    shifts = positions[:, None] - slots
    may_stay = may_stay & (np.abs(shifts[..., 2]) < _IN_PLACE)
    grounded = shifts[may_stay & (slots[:, 2] < slots[:, 2].min() + 0.015), :2]
    if not len(grounded):
        return {}
    votes = scipy.spatial.KDTree(shifts[may_stay, :2]).query_ball_point(grounded, _IN_PLACE, return_length=True)
    best = np.lexsort((np.hypot(*grounded.T), -votes))[:_BARGAINS]
    return {(float(x), float(y)): float(count) for (x, y), count in zip(grounded[best], votes[best], strict=True)}
