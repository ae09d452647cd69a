"""Model-written operator sentences, and a judge of the moves that they ask for. Nothing is trained on them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spatial_nlu.dialogue.decision import Decision
from spatial_nlu.grounding.meaning import COMPASS
from spatial_nlu.training.bundled import bundled
from spatial_nlu.world.geometry import fits_inside, footprint
from spatial_nlu.world.scene import Scene, SceneObject

_EXACT = 0.001


class Case(NamedTuple):
    """`wanted` is "none", or an object's id and then its goal, such as "red left bowl 0.05"."""

    scene: Scene
    text: str
    wanted: str


def read_cases(name: str) -> Iterator[Case]:
    tables = bundled("operator_scenes")
    for table, sentences in bundled(f"operator_{name}").items():
        scene = Scene.parse(tables[table])
        yield from (Case(scene, text, wanted) for text, wanted in sentences.items())


def is_right(case: Case, decision: Decision) -> bool:
    if case.wanted == "none" or decision.verdict != "act":
        return case.wanted == "none" and decision.verdict != "act"
    object_id, *goal = case.wanted.split()
    if decision.object != object_id or (decision.end is None) != (goal == ["pick"]):
        return False
    return decision.end is None or _meets(
        case.scene[object_id], case.scene[object_id].at(decision.end), case.scene, *goal
    )


def _meets(before: SceneObject, after: SceneObject, scene: Scene, relation: str, *terms: str) -> bool:
    xy = np.array(after.position[:2])
    if relation == "by":
        return math.dist(xy - before.position[:2], [float(term) for term in terms]) <= _EXACT
    if relation == "table":
        signs = np.array(COMPASS.get(terms[0], (0, 0)))
        room = np.array(scene.table) / 2 - np.array(after.size[:2]) / 2 - signs * xy
        return bool(room[signs != 0].max() <= 0.03 if signs.any() else np.abs(xy).max() <= 0.005)
    anchor = scene[terms[0]]
    offset, gap = xy - anchor.position[:2], footprint(after).distance(footprint(anchor))
    if relation == "in":
        return fits_inside(after, anchor)
    if relation == "on":
        return bool(np.abs(offset).max() <= _EXACT and abs(after.bottom - anchor.top) <= _EXACT)
    if relation == "between":
        return math.dist(xy, np.add(anchor.position, scene[terms[1]].position)[:2] / 2) <= 0.005
    if relation == "near":
        return 0.005 <= gap <= anchor.size[0] + after.size[0]
    is_spaced = abs(gap - float(terms[1])) <= _EXACT if len(terms) > 1 else 0.005 <= gap <= 0.015
    return is_spaced and (relation == "next" or tuple(np.sign(offset.round(3))) == COMPASS[relation])
