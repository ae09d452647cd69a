"""Facts by the objects' true outlines. Places are solved for with upright rectangles, and one fact at a time."""

from collections.abc import Iterable, Mapping

import numpy as np
import shapely

from spatial_nlu.planning.facts import FAR, TOUCH, Fact
from spatial_nlu.planning.placement import objection
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, footprint, overlapping
from spatial_nlu.world.relations import HEADINGS, NEAR, gap, holds, support_of
from spatial_nlu.world.scene import Scene, SceneObject

_CLOSE = {"touching": (SLACK, TOUCH), "near": (NEAR, NEAR - 2 * SLACK)}  # the widest gap, and the one to leave
_PLAIN = (*HEADINGS, "on", "in", "near", "touching", "between", "table")


def closed_up(
    item: SceneObject, facts: Iterable[Fact], standing: Mapping[str, SceneObject], scene: Scene
) -> SceneObject:
    """Slid up to what it is to touch or be next to, since a round or turned thing does not fill its rectangle."""
    for fact in (fact for fact in facts if fact.kind in _CLOSE and not fact.is_denied and fact.gap is None):
        (most, wanted), pair = _CLOSE[fact.kind], {fact.item.id, fact.others[0].id}
        if item.id in pair and (other := standing.get(min(pair - {item.id}))):
            here, there = shapely.get_coordinates(shapely.shortest_line(footprint(item), footprint(other)))
            if (distance := float(np.linalg.norm(there - here))) > most:
                slid = item.at(np.add(item.position, (*(there - here) * (1 - wanted / distance), 0)).tolist())
                rest = scene.with_objects(list(standing.values()))
                item = item if objection(slid, rest, False, overlapping(item, rest.objects)) else slid
    return item


def check_true(facts: Iterable[Fact], scene: Scene) -> None:
    """A fact with a point, a distance or a crowd's leeway is not a plain relation, and is left to its margins."""
    for fact in facts:
        is_plain = not (fact.point or fact.spread or fact.gap is not None)
        if is_plain and all(scene.find(one.id) for one in fact.others) and not _is_true(fact, scene):
            raise RefusedError(f"I can't find a way to end with {fact}, so I have moved nothing.")


def is_seen_true(fact: Fact, scene: Scene) -> bool:
    """Whether it is a relation that outlines alone can settle, and they bear it out."""
    is_plain = fact.kind in _PLAIN and not fact.point and fact.gap is None
    if not (is_plain and all(scene.find(one.id) for one in (fact.item, *fact.others))):
        return False
    if fact.kind in HEADINGS and not fact.is_denied:  # within 45 degrees, where everyone would agree on the word
        offset = np.subtract(scene[fact.item.id].position, scene[fact.others[0].id].position)[:2]
        if offset @ HEADINGS[fact.kind] < np.abs(offset).max():
            return False
    return _is_true(fact, scene)


def _is_true(fact: Fact, scene: Scene) -> bool:
    item, others = scene[fact.item.id], [scene[one.id] for one in fact.others]
    if fact.kind == "table":
        return fact.is_denied or support_of(item, scene) is None
    if fact.is_support:  # where there is no more room, things are piled
        below: SceneObject | None = item
        while below and not holds(fact.kind, below, others[0], scene):
            below = support_of(below, scene.with_objects([one for one in scene.objects if one.bottom < below.bottom]))
        return below is not None
    if fact.kind == "near" and not fact.is_denied:  # at the foot of a pile is next to its top
        return bool(0 < footprint(item).distance(footprint(others[0])) <= NEAR) or holds("near", item, others[0], scene)
    if fact.kind == "touching" and not fact.is_denied:
        return gap(item, others[0]) <= 2 * SLACK
    if fact.kind == "far" and not fact.is_denied:
        return gap(item, others[0]) >= FAR - 2 * SLACK
    if fact.kind in _PLAIN:
        return holds(fact.kind, item, others[0], scene, *others[1:2]) != fact.is_denied
    return True
