"""Which container each loose thing belongs in, going by what has been put away already."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy
import shapely

from spatial_nlu.planning.common_sense.criteria import Contents, Criterion, Rule, measured_criteria
from spatial_nlu.planning.common_sense.knowledge import Knowledge
from spatial_nlu.planning.common_sense.likeness import chances_by_meaning
from spatial_nlu.planning.common_sense.network import Array, Embed, plain
from spatial_nlu.world.geometry import SLACK, footprint
from spatial_nlu.world.scene import Scene, SceneObject

_MAX_TRIALS = 24  # examples on which each criterion is tried
_LEAD, _LEAD_WITHOUT_EXAMPLES = 1.02, 1.4  # the odds on the best container, under which it is a toss-up
_ODD_ONES = 0.1  # the share of examples that even the right criterion cannot put back
_ABSTAINING = 0.05  # what is left of a criterion's weight, for a thing on which it has no view


class Home(NamedTuple):
    container: str
    is_sure: bool


def homes(scene: Scene, loose: Sequence[SceneObject], embed: Embed, knowledge: Knowledge) -> dict[str, Home]:
    """By the id of each loose thing; empty if there is no container. Criteria count as they explain the examples."""
    moving = {item.id for item in loose}
    staying = [item for item in scene.objects if item.id not in moving]
    containers = [item for item in staying if item.is_container]
    if len(containers) < 2 or not loose:
        return {item.id: Home(container.id, True) for container in containers for item in loose}
    objects = [*loose, *(item for item in staying if not item.is_container)]
    contents = _contents(objects, len(loose), containers)
    criteria = [Criterion(_by_meaning(objects, containers, embed, knowledge), _prior_of_meaning(objects, contents))]
    criteria += measured_criteria(objects, containers)
    weights = _weigh(criteria, contents)

    def predict() -> Array:
        hypotheses = _hypotheses([criterion.rule(range(len(loose)), contents) for criterion in criteria])
        has_view = hypotheses.max(2) > _LEAD_WITHOUT_EXAMPLES * hypotheses.min(2)
        return np.asarray(np.einsum("hi,hic->ic", weights[:, None] * np.where(has_view, 1, _ABSTAINING), hypotheses))

    chances, has_examples = predict(), any(contents)
    is_empty = np.array([not inside for inside in contents])
    lead = _LEAD if has_examples else _LEAD_WITHOUT_EXAMPLES
    rivals = chances * lead >= chances.max(1, keepdims=True)
    wants_any_empty = (rivals.sum(1) > 1) & ~(rivals & ~is_empty).any(1)
    is_sure = (rivals.sum(1) == 1) | (wants_any_empty & has_examples)
    for k in np.flatnonzero(wants_any_empty).tolist():  # the first of a new sort claims a container for the rest
        if not contents[best := int(chances[k].argmax())]:
            contents[best].append(k)
            chances[wants_any_empty] = predict()[wants_any_empty]
    return {item.id: Home(containers[int(chances[k].argmax())].id, bool(is_sure[k])) for k, item in enumerate(loose)}


def _contents(objects: Sequence[SceneObject], first: int, containers: Sequence[SceneObject]) -> list[list[int]]:
    """A heap counts whole, and what is in a bowl on a tray is the bowl's."""
    contents: list[list[int]] = [[] for _ in containers]
    outlines = [footprint(container) for container in containers]
    for k, item in enumerate(objects[first:], first):
        over = np.flatnonzero(shapely.contains_xy(outlines, *item.position[:2])).tolist()
        if under := [n for n in over if containers[n].bottom < item.bottom + SLACK]:
            contents[min(under, key=lambda n: outlines[n].area)].append(k)
    return contents


def _by_meaning(
    objects: Sequence[SceneObject], containers: Sequence[SceneObject], embed: Embed, knowledge: Knowledge
) -> Rule:
    things = knowledge.probe.read([item.label for item in (*objects, *containers)], embed, len(objects))
    places = things.rows(range(len(objects), len(things.texts)))

    def rule(items: Sequence[int], contents: Contents) -> Array:
        distinct = [things.rows(list({things.texts[k]: k for k in inside}.values())) for inside in contents]
        return chances_by_meaning(things.rows(items), distinct, places, knowledge)

    return rule


def _prior_of_meaning(objects: Sequence[SceneObject], contents: Contents) -> float:
    """It grows with the variety of labels. One label explains no sorting, unless everything goes together."""
    labels = [plain(item.label) for item in objects]
    held = [labels[k] for inside in contents for k in inside]
    if sum(map(bool, contents)) == 1:
        return len(set(labels)) / 2
    return 0.02 if len(set(held or labels)) == 1 else len(set(labels)) / 2


def _hypotheses(chances: Sequence[Array]) -> Array:
    """Each criterion alone; then each with meaning, as when fruit goes in one bowl and blocks go by their colour."""
    joint = [chances[0] * other for other in chances[1:]]
    return np.stack([*chances, *(both / both.sum(1, keepdims=True) for both in joint)])


def _weigh(criteria: Sequence[Criterion], contents: Contents) -> Array:
    """The posterior of each hypothesis, from how well it puts each example back when that is taken out."""
    priors = [criterion.prior for criterion in criteria]
    scores = np.log([*priors, *(min(priors[0], 1) * prior / 2 for prior in priors[1:])])
    examples = [(k, home) for home, inside in enumerate(contents) for k in inside] if len(criteria) > 1 else []
    chance = np.full((1, len(contents)), 1 / len(contents))
    for k, home in examples[:: math.ceil(len(examples) / _MAX_TRIALS) or 1]:
        rest = [[other for other in inside if other != k] for inside in contents]
        guesses = [one.rule([k], rest) if rest[home] or not one.needs_examples else chance for one in criteria]
        scores += np.log(_hypotheses(guesses)[:, 0, home] + _ODD_ONES / len(contents))
    return np.asarray(scipy.special.softmax(scores))
