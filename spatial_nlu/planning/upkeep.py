"""What must stay true of a stage whose moves have been made, and which of it a changed table has undone."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace

from spatial_nlu.motion.sight import MOVED
from spatial_nlu.planning.arranging import Stage
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.grounded import as_in
from spatial_nlu.planning.truth import is_seen_true
from spatial_nlu.world.scene import Scene, SceneObject

_AS_PLANNED = 0.008  # for what the arm has put down, which is never exactly where it was aimed


def recognised(seen: Scene, expected: Scene) -> Scene:
    """A restarted detector gives new ids. Each object that is as and where one was expected gets that one's back."""
    strangers = [item for item in seen.objects if not expected.find(item.id)]
    old: dict[str, str] = {}
    for lost in (item for item in expected.objects if strangers and not seen.find(item.id)):
        doubles = (one for one in strangers if one.name == lost.name and one.id not in old)
        if double := next((one for one in doubles if math.dist(one.position, lost.position) <= _AS_PLANNED), None):
            old[double.id] = lost.id
    return seen.with_objects(
        [one.model_copy(update={"id": old[one.id]}) if one.id in old else one for one in seen.objects]
    )


def has_stayed(objects: Iterable[SceneObject], then: Scene, now: Scene, placed: Collection[str]) -> bool:
    """One that was never on the table is a mere place, which stays."""
    pairs = ((old, now.find(old.id)) for one in objects if (old := then.find(one.id)))
    return all(
        new and math.dist(old.position, new.position) <= (_AS_PLANNED if old.id in placed else MOVED)
        for old, new in pairs
    )


def lasting(stage: Stage, expected: Scene, superseded: Collection[str], moved_since: Collection[str]) -> Stage:
    """Without what later stages give another place. What was placed by something that they moved just stays put."""

    def is_current(objects: Iterable[SceneObject]) -> bool:
        return not any(one.id in moved_since for one in objects)

    facts = [
        fact
        for fact in stage.facts
        if fact.item.id not in superseded
        and (is_current((fact.item, *fact.anchors)) or (fact.is_support and is_seen_true(fact, expected)))
    ]
    builds = [
        build
        for build in stage.builds
        if is_current((*build.parts, *build.anchors)) and not any(part.id in superseded for part in build.parts)
    ]
    rest = replace(stage, facts=facts, builds=builds, pause=0, met_in=expected)
    stated = {*superseded, *rest.subjects}
    return replace(rest, facts=[*facts, *as_in(expected, (key for key in stage.subjects if key not in stated))])


def undone(stage: Stage, scene: Scene) -> Stage:
    """The part of it that has to be done again. Statements bear on each other, so they are kept together."""
    then, placed = stage.met_in, stage.subjects
    assert then is not None

    def stands(fact: Fact) -> bool:
        return has_stayed((fact.item, *fact.anchors), then, scene, placed) or is_seen_true(fact, scene)

    broken = {fact.item.id for fact in stage.facts if not stands(fact)}
    facts = [fact for fact in stage.facts if fact.item.id in broken or (broken and not fact.is_ordered)]
    builds = [one for one in stage.builds if not has_stayed((*one.parts, *one.anchors), then, scene, placed)]
    return replace(stage, facts=facts, builds=builds, met_in=None)
