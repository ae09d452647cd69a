"""A place in words, as facts about the objects that are to go there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import scipy

from spatial_nlu.dialogue.references import pointed_at
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.dialogue.tasks.selection import Selector
from spatial_nlu.planning.facts import Fact, Kind, halves
from spatial_nlu.planning.grounded import at_point
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.geometry import apart, usual_gap
from spatial_nlu.world.goals import Place
from spatial_nlu.world.relations import HEADINGS, is_in, support_of
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.wording import listed

_PAIRINGS = ("matching", "mismatched", "separate")
_PLAIN: dict[str, Kind] = {"left": "left", "right": "right", "front": "front", "behind": "behind", "near": "near"}
_PLAIN |= {"far": "far", "touching": "touching", "with": "near", "around": "near"}
_CORNERS = ((-1, 1), (1, 1), (-1, -1), (1, -1))
_INSET = 0.012  # from an edge of the table


def area(name: str, centre: Sequence[float], size: Sequence[float]) -> SceneObject:
    """A part of the table, as an object that is not in the scene."""
    return SceneObject(
        id=f"({name})", label=name, position=(centre[0], centre[1], 0.0005), size=(size[0], size[1], 0.001)
    )


def vacated(item: SceneObject) -> SceneObject:
    """Where it is now, as something to keep away from."""
    return item.model_copy(update={"id": f"({item.id})", "label": f"place of {item.name}", "color": None})


def _heading(relations: Sequence[str]) -> Vector:
    return np.asarray(np.sum([(0, 0), *(HEADINGS.get(relation, (0, 0)) for relation in relations)], 0))


def region_of(relations: Sequence[str], scene: Scene) -> SceneObject:
    heading = _heading(relations)
    name = " ".join(
        relation
        for relation in ("front", "behind", "left", "right", "middle", "corner", "edge")
        if relation in relations
    )
    is_narrow = (heading != 0) | ("middle" in relations)
    shares = np.where(is_narrow, 0.48 if {*relations} <= {*HEADINGS, "on", "in", "at"} else 1 / 3, 1)
    return area(
        name.replace("behind", "back") or "table",
        heading * scene.table * (1 - shares) / 2,
        (shares * scene.table).tolist(),
    )


def anchors_of(place: Place, selector: Selector, items: Sequence[SceneObject]) -> Objects:
    """Where the objects are to be shared out, every one that fits."""
    is_paired, is_holder = bool({*_PAIRINGS} & {*place.relations}), bool({"in", "at", *_PAIRINGS} & {*place.relations})
    is_holder &= not any(things.names and things.names[-1][0].startswith("block") for things in place.of)
    phrases = [things.every() if is_paired and len(place.of) == 1 else things for things in place.of]
    if len(items) > 1 and len(phrases) == 1 and phrases[0].traits == ["nearest"] and not phrases[0].place:
        phrases = [phrases[0].model_copy(update={"traits": [], "amount": "all"})]  # to each of them
    but = [item.id for item in items] if len(items) == 1 or any(things.amount != "one" for things in phrases) else []
    anchors: Objects = []
    for things in phrases:
        found = selector.select(things, [*but, *(one.id for one in anchors)], is_holder)
        if things.shape:  # its top, or the end of it that faces that way
            heading = next((HEADINGS[relation] for relation in place.relations if relation in HEADINGS), None)
            found = [max(found, key=lambda one: np.dot(one.position, (*heading, -0.01) if heading else (0, 0, 1)))]
        anchors += found
    return anchors


def facts_for(items: Objects, place: Place, anchors: Objects, selector: Selector, is_ordered: bool) -> list[Fact]:
    spread = (len(items) > 1) * math.sqrt(len(items)) * 1.3 * max(max(item.size[:2]) for item in items)
    if not anchors:
        facts = list(_by_the_table(items, place, selector, spread))
    elif "between" in place.relations:
        if len(anchors) != 2:
            raise RefusedError(f"Between which two? I see {listed([one.name for one in anchors[:4]])}.")
        facts = [Fact("between", item, tuple(anchors), spread=spread) for item in items]
    elif len(anchors) > 1 and not {"in", "on", "at", *_PAIRINGS} & {*place.relations}:  # of them all
        facts = [
            fact for one in anchors for item in items for fact in _by(item, place, one, selector.scene, spread + 0.3)
        ]
    else:
        pairs = zip(items, _shared_out(items, anchors, place), strict=True)
        facts = [fact for item, one in pairs for fact in _by(item, place, one, selector.scene, spread)]
    is_ordered &= not place.is_denied
    return [replace(fact, is_ordered=is_ordered or fact.is_ordered, is_denied=place.is_denied) for fact in facts]


def _by(item: SceneObject, place: Place, anchor: SceneObject, scene: Scene, spread: float) -> Iterator[Fact]:
    relations = [relation for relation in place.relations if relation not in _PAIRINGS] or ["in"]
    if len(headings := [HEADINGS[relation] for relation in relations if relation in HEADINGS]) == 2 and not spread:
        gap = place.distance or usual_gap(scene.flat)
        x, y = np.sum(headings, 0) * (np.add(halves(item), halves(anchor)) + gap)
        yield Fact("at", item, (anchor,), point=(x, y), spread=0.02, is_ordered=True)
        return
    for relation in relations:
        if relation in _PLAIN:
            yield Fact(_PLAIN[relation], item, (anchor,), place.distance, spread=spread)
        elif relation == "aligned":
            offsets = np.abs(np.subtract(item.position, anchor.position))
            yield Fact("same_x" if offsets[0] < offsets[1] else "same_y", item, (anchor,))
        elif relation == "under":
            yield Fact("front", item, (anchor,), spread=spread) if scene.flat else Fact("on", anchor, (item,))
        elif scene.find(anchor.id) is None:  # a taught place
            yield Fact("at", item, point=anchor.position[:2], spread=spread + 0.07, is_ordered=True)
        elif anchor.is_container:
            yield Fact("in", item, (anchor,))
        elif relation == "at":
            yield (
                Fact("near", item, (anchor,), spread=spread)
                if spread
                else at_point(item, anchor.position, support_of(anchor, scene))
            )
        elif relation == "in" and math.prod(anchor.size[:2]) < 2 * math.prod(item.size[:2]):
            raise RefusedError(f"I can't put anything in {anchor.name}: it is not a container.")
        else:
            yield Fact("behind", item, (anchor,), spread=spread) if scene.flat else Fact("on", item, (anchor,))


def _shared_out(items: Objects, anchors: Objects, place: Place) -> Objects:
    """An anchor for each, evenly, and with the least carrying."""
    if any("nearest" in things.traits and not things.place for things in place.of) and len(anchors) > 1:
        return [min(anchors, key=lambda one: apart(item, one)) for item in items]
    if len(anchors) == 1 and not {"matching", "mismatched"} & {*place.relations}:
        return anchors * len(items)
    if len(items) == len(place.of) == len(anchors):  # "respectively"
        return anchors
    costs = np.array([[apart(item, one) - 5 * is_in(item, one) for one in anchors] for item in items])
    if (pairing := next((word for word in ("mismatched", "matching") if word in place.relations), None)) is not None:
        is_same = np.array([[item.color is not None and item.color == one.color for one in anchors] for item in items])
        costs[is_same != (pairing == "matching")] = np.inf
        if lone := [item for item, row in zip(items, costs, strict=True) if np.isinf(row).all()]:
            noun, colour = anchors[0].kind, "matches" if pairing == "matching" else "differs from"
            raise RefusedError(
                f"I see no {noun} whose colour {colour} {listed([item.name for item in lone[:4]], 'or')}."
            )
    turns = len(items) if pairing else math.ceil(len(items) / len(anchors))
    _, chosen = scipy.optimize.linear_sum_assignment(np.hstack([costs + 2 * turn for turn in range(turns)]))
    return [anchors[column % len(anchors)] for column in chosen]


def _by_the_table(items: Objects, place: Place, selector: Selector, spread: float) -> Iterator[Fact]:
    scene, relations, points = selector.scene, place.relations, selector.attention.points
    heading = _heading(relations)
    if "there" in relations:
        last = scene.find(next((key for key in selector.attention.recent if scene.find(key) not in items), None))
        if not points and last is None:
            raise RefusedError('I don\'t know where "there" is: point at it, or say it in words.')
        point = points.pop(0) if points or last is None else last.position
        under = pointed_at(point, [one for one in scene.objects if one.is_container and one not in items], 0)
        under = under or pointed_at(point, [one for one in scene.objects if one not in items], 0)
        for item in items:
            if under:
                yield from _by(item, Place(relations=["on"]), under, scene, spread)
            else:
                yield Fact("at", item, point=point[:2], spread=spread + 0.02, is_ordered=True)
    elif place.distance is not None and heading.any():
        for item in items:
            support = support_of(item, scene)
            yield at_point(item, item.position[:2] + heading * place.distance, support if support in items else None)
    elif "aside" in relations:
        yield from (Fact("far", item, (vacated(item),), 0.06) for item in items)
    elif "corner" in relations and not heading.any():
        corners = sorted(_CORNERS, key=lambda corner: -np.dot(corner, items[0].position[:2]))
        for index, item in enumerate(items):
            x, y = corners[index % 4]
            yield _within(item, ["corner", "left" if x < 0 else "right", "front" if y < 0 else "behind"], scene, 0)
    elif heading.any() or "middle" in relations:
        yield from (_within(item, relations, scene, spread / 2) for item in items)
    elif "table" in relations:
        yield from (Fact("table", item) for item in items)
    else:
        raise RefusedError(f"I didn't understand where to put {listed([item.name for item in items[:4]])}.")


def _within(item: SceneObject, relations: Sequence[str], scene: Scene, spread: float) -> Fact:
    zone, heading = region_of(relations, scene), _heading(relations)
    is_outermost = bool({"corner", "edge"} & {*relations})
    ideal = (
        heading * (np.divide(scene.table, 2) - halves(item) - _INSET) if is_outermost else np.array(zone.position[:2])
    )
    x, y = np.where((heading == 0) & ("middle" not in relations) & bool(spread), item.position[:2], ideal)
    return Fact("within", item, (zone,), point=(x, y), spread=spread * ("middle" in relations or is_outermost))
