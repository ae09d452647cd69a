"""Stable ids from frame to frame, and memory of what is out of sight."""

import itertools
import math
import operator

import numpy as np
from scipy.optimize import linear_sum_assignment

from spatial_nlu.perception.rectangles import Rectangle
from spatial_nlu.perception.solids import Solid
from spatial_nlu.perception.view import View
from spatial_nlu.world.geometry import SLACK, footprint, overlapping
from spatial_nlu.world.scene import SceneObject

_UNMATCHED = 100.0
_MAX_GONE = 100
_EDGE, _STRAY = 0.0025, 0.02  # how sharply an edge is seen, and the share of samples that noise may spoil


class Tracker:
    """An object that leaves the table, in the gripper or a hand, gets its old id when it is back."""

    def __init__(self, id_prefix: str, is_irregular: bool = False) -> None:
        self._is_irregular = is_irregular
        self._present: list[SceneObject] = []
        self._gone: list[SceneObject] = []
        self._ids = (f"{id_prefix}{n}" for n in itertools.count(1))

    @property
    def ids(self) -> set[str]:
        return {item.id for item in self._present + self._gone}

    def still_there(self, view: View) -> list[SceneObject]:
        return [item for item in self._present if not _is_seen_through(view, item)]

    def update(self, view: View, solids: list[Solid]) -> list[SceneObject]:
        for card in (item for item in self._present if item.shape == "card"):
            solids = _pieced_together(card, solids)
        known = self._present + self._gone
        is_there = [False] * len(known)
        for index, item in enumerate(self._present):
            is_there[index] = view.is_obstructed if self._is_irregular else not _is_seen_through(view, item)
        costs = np.array(
            [
                [_cost(item, there, solid, self._is_irregular) for solid in solids]
                for item, there in zip(known, is_there, strict=True)
            ]
        )
        costs = costs.reshape(len(known), len(solids))
        matches = {
            row: column
            for row, column in zip(*linear_sum_assignment(costs), strict=True)
            if costs[row, column] < _UNMATCHED
        }

        present, gone = [], []
        for row, item in enumerate(known):
            solid = solids[matches[row]] if row in matches else None
            if solid and not (view.is_obstructed and not solid.is_whole):
                present.append(_updated(item, solid, view))
            elif is_there[row]:
                present.append(item.model_copy(update={"hidden": True}))
            else:
                gone.append(item)
        # What was remembered cannot be where something else is now seen.
        seen = [item for item in present if not item.hidden]
        if not view.is_obstructed:  # parts of the arm can pass for objects
            new = [solid.item for column, solid in enumerate(solids) if column not in matches.values()]
            seen += [item.model_copy(update={"id": next(self._ids)}) for item in new]
        remembered = [item for item in present if item.hidden]
        displaced = [item for item in remembered if any(_is_in_place_of(other, item) for other in seen)]
        self._present = sorted(
            seen + [item for item in remembered if item not in displaced], key=lambda item: (len(item.id), item.id)
        )
        self._gone = (displaced + gone)[:_MAX_GONE]
        return self._present


def _pieced_together(card: SceneObject, solids: list[Solid]) -> list[Solid]:
    """What stands on a card cuts the sight of it into pieces, which would pass for smaller cards."""
    over = overlapping(card, (solid.item for solid in solids))
    pieces = [
        item
        for item in over
        if (item.shape, item.color) == ("card", card.color)
        and footprint(card, SLACK).contains(footprint(item).centroid)
    ]
    if not pieces or not any(item.bottom > card.bottom and item.shape != "card" for item in over):
        return solids
    return [*(solid for solid in solids if solid.item not in pieces), Solid(card, False, card.bottom)]


def _is_seen_through(view: View, item: SceneObject) -> bool:
    """Whether the camera sees past where the object's body should be, or sees bare table where a card was."""
    body = Rectangle.of(item)
    inset = body.size * 0.2
    samples = Rectangle(body.yaw, body.low + inset, body.high - inset).samples(
        item.seat - (0.25 * item.size[2] if item.shape == "sphere" else 0)
    )
    is_thin = item.seat - item.bottom < 0.008
    return bool((view.cover(samples) < (0.003 if is_thin else -0.006)).mean() > (0.6 if is_thin else 0.2))


def _is_in_place_of(item: SceneObject, other: SceneObject) -> bool:
    reach = min(*item.size[:2], *other.size[:2]) / 2
    level = abs(item.position[2] - other.position[2]) < min(item.size[2], other.size[2]) / 2 + 0.001
    return (
        item.is_container == other.is_container and level and math.dist(item.position[:2], other.position[:2]) < reach
    )


def _cost(item: SceneObject, is_there: bool, solid: Solid, is_irregular: bool) -> float:
    found = solid.item
    distance = math.dist(item.position, found.position)
    if is_irregular:  # its box changes with the side that is seen
        return distance if item.label == found.label else _UNMATCHED
    looks_alike = item.shape == found.shape and item.color == found.color
    if not looks_alike and solid.is_whole:  # most pairs
        return _UNMATCHED
    resized = max(map(abs, map(operator.sub, sorted(item.size), sorted(found.size))))
    old, new = item.number, found.number
    numbers_agree = old == new or old is None or (new is None and not solid.is_whole)
    alike = looks_alike and numbers_agree and (resized < 0.006 or not solid.is_whole)
    if _is_in_place_of(found, item) and (alike or (is_there and not solid.is_whole)):
        return distance + (0 if is_there else 0.1)
    if not alike or (old != new and solid.is_whole):
        return _UNMATCHED
    # One that has been seen to leave is likelier to have moved than one that is merely out of sight.
    return float(1 + distance + 20 * resized + 3 * is_there + 2 * (old != new))


def _explains(item: SceneObject, found: SceneObject, view: View) -> bool:
    """Whether the old pose fits all that is in view. Most of one that is fitted to a sliver is a guess."""
    if item.shape != "box" or not overlapping(item, [found]) or abs(item.top - found.top) > _EDGE:
        return False
    old = Rectangle.of(item)
    inside = Rectangle(old.yaw, old.low + _EDGE, old.high - _EDGE).samples(item.top, 10)
    claimed = Rectangle.of(found).samples(found.top, 10)
    is_beyond, is_seen_there = old.outside(claimed[:, :2]) > _EDGE, np.abs(view.cover(claimed)) < _EDGE
    return bool((view.cover(inside) < -0.006).mean() < _STRAY and (is_beyond & is_seen_there).mean() < _STRAY)


def _updated(item: SceneObject, solid: Solid, view: View) -> SceneObject:
    """A partial view does not overrule what a better one showed."""
    found = solid.item
    if solid.is_whole:
        return found.model_copy(update={"id": item.id})
    if math.dist(item.position, found.position) < 0.003 or _explains(item, found, view):
        return item.model_copy(update={"hidden": False, "label": found.label if item.number is None else item.label})
    return found.model_copy(
        update={"id": item.id, "color": item.color, "label": item.label if item.number is not None else found.label}
    )
