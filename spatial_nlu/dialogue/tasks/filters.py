"""Narrowing objects by what can be measured: their traits, their places, their ranks, and what they make up."""

import math
from collections.abc import Callable

import numpy as np

from spatial_nlu.dialogue.descriptions import region
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.planning.structures import assemblies
from spatial_nlu.world.errors import NotUnderstoodError
from spatial_nlu.world.geometry import apart, overlapping
from spatial_nlu.world.goals import Place, Things
from spatial_nlu.world.relations import HEADINGS, SCALES, gap, holds, volume
from spatial_nlu.world.scene import Scene, SceneObject

Objects = list[SceneObject]
_SUPERLATIVES = {"biggest": "big", "smallest": "small", "tallest": "tall", "shortest": "short", "highest": "high"}
_SUPERLATIVES |= {"lowest": "low", **{f"{side}most": side for side in ("left", "right", "front", "back")}}
_ALIKE = 0.003  # measures this close are the same


def with_traits(things: Things, items: Objects, models: Objects, scene: Scene) -> Objects:
    """`models` are what they are compared with, as in "bigger than the ball"."""
    for trait in things.traits:
        if trait in SCALES and items:
            measures = [SCALES[trait](item) for item in items]
            if models:
                least = SCALES[trait](models[0]) + _ALIKE
            elif things.amount == "one" or np.ptp(measures) < _ALIKE:
                least = max(measures) - _ALIKE
            else:
                least = (min(measures) + max(measures)) / 2
            items = [item for item, measure in zip(items, measures, strict=True) if measure > least]
        elif trait in ("odd", "even"):
            items = [item for item in items if item.number is not None and item.number % 2 == (trait == "odd")]
        elif trait == "alike":
            items = [item for item in items if any(item.color == one.color and item != one for one in models)]
        elif trait in ("empty", "stacked", "loose"):
            above = loads(scene.objects)
            busy = {key for key in above if above[key]}.union(*above.values() if trait != "empty" else ())
            items = [item for item in items if (item.id in busy) == (trait == "stacked")]
    return items


def is_at(place: Place, marks: Objects, scene: Scene) -> Callable[[SceneObject], bool]:
    above, is_whole = loads(scene.objects), any(things.shape for things in place.of)

    def on_the_table(item: SceneObject, relation: str) -> bool:
        if relation in HEADINGS:
            return bool(np.dot(item.position[:2], HEADINGS[relation]) > 0)
        outer = sum(abs(item.position[axis]) > scene.table[axis] / 4 for axis in (0, 1))
        if relation in ("middle", "edge", "corner"):
            return {"middle": region(item, scene) == "in the middle", "edge": outer > 0, "corner": outer > 1}[relation]
        return not any(item.id in keys for keys in above.values())

    def by(item: SceneObject, relation: str, mark: SceneObject) -> bool:
        if relation == "between":
            return holds(relation, item, marks[0], scene, marks[-1])
        if place.distance is not None and relation in ("in", "near", "far"):
            return item.id != mark.id and (gap(item, mark) > place.distance) == (relation == "far")
        if relation in ("in", "at") or (relation == "on" and not scene.flat):
            is_held = item.id in above[mark.id] if mark.id in above else bool(overlapping(mark, [item]))
            return is_held or (is_whole and item.id == mark.id)
        if relation in ("far", "with"):
            return holds("near", item, mark, scene) == (relation == "with")
        if relation not in (*HEADINGS, "on", "under", "near", "touching"):
            raise NotUnderstoodError(f'I can\'t tell what is "{relation}" something.')
        return holds(relation, item, mark, scene)

    def is_so(item: SceneObject) -> bool:
        tests = (
            any(by(item, one, mark) for mark in marks) if marks else on_the_table(item, one) for one in place.relations
        )
        return all(tests) != place.is_denied and not (place.is_denied and item in marks)

    return is_so


def ranked(things: Things, items: Objects, origin: SceneObject) -> Objects:
    """The best by each superlative, with any that tie. Nearness is to the `origin`."""
    for trait in things.traits:
        if trait in ("highest", "lowest") and "number" in things.words:
            items = [item for item in items if item.number is not None]
            scores = {item.id: (item.number or 0) * (1.0 if trait == "highest" else -1.0) for item in items}
        elif trait in _SUPERLATIVES:
            scores = {item.id: SCALES[_SUPERLATIVES[trait]](item) for item in items}
        elif trait in ("nearest", "furthest"):
            distance = gap if math.isclose(origin.size[2], 1) else apart  # a side of the table has no centre
            items = [item for item in items if item.id != origin.id]
            scores = {item.id: distance(item, origin) * (1 if trait == "furthest" else -1) for item in items}
        else:
            continue
        items = sorted(items, key=lambda item: (-scores[item.id], volume(item)))
        ties = [item for item in items if scores[item.id] > scores[items[0].id] - _ALIKE / 3]
        items = items[: things.counts[0]] if things.counts else ties
    return items


def wholes(shape: str, scene: Scene) -> list[Objects]:
    """The groups that could be called by that word. Towers that only stand side by side are several."""
    groups = assemblies(scene)
    if shape in ("row", "line") or scene.flat:
        return groups
    groups = [group for group in groups if len({round(item.bottom, 2) for item in group}) > 1]
    if shape.removesuffix("s") not in ("tower", "stack", "pile"):
        return groups
    solid = [item for item in scene.objects if not item.is_container]
    above = loads(solid)
    raised = set[str]().union(*above.values())
    stacks = [{item.id, *above[item.id]} for item in solid if above[item.id] and item.id not in raised]
    joined = {frozenset(stack.union(*(other for other in stacks if other & stack))) for stack in stacks}
    return [[item for item in solid if item.id in keys] for keys in sorted(joined, key=sorted)]
