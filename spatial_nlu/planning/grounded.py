"""Facts that stand for places which are already known exactly: a grounding, or an earlier table."""

import math
from collections.abc import Iterable
from dataclasses import replace

from spatial_nlu.planning.arranging import Stage
from spatial_nlu.planning.facts import Fact, Mark
from spatial_nlu.world.geometry import SLACK, fits_inside, overlapping, resting_on
from spatial_nlu.world.messages import Prediction
from spatial_nlu.world.relations import support_of
from spatial_nlu.world.scene import Scene, SceneObject


def fact_of(prediction: Prediction, scene: Scene) -> Fact:
    item, *anchors = (scene[key] for key in prediction.roles.values())
    end = prediction.ends[0]
    if prediction.raised and len(anchors) == 1 and math.dist(end, anchors[0].position[:2]) < SLACK:
        return Fact("in" if anchors[0].is_container else "on", item, (anchors[0],), is_ordered=True)
    beneath = overlapping(placed := item.at((*end, 0)), scene.objects)
    beneath = [other for other in beneath if prediction.raised or fits_inside(placed, other)]
    marks = tuple(Mark(scene[key], _shares(role, prediction.frame)) for role, key in list(prediction.roles.items())[1:])
    if beneath:
        return replace(at_point(item, end, max(beneath, key=lambda other: other.seat)), marks=marks)
    return Fact("at", item, point=end, spread=prediction.latitude, is_ordered=True, marks=marks)


def _shares(role: str, frame: str) -> tuple[float, float] | None:
    """A frame names what x and y are measured from, as in "anchor/self". A move towards something is made once."""
    if frame in ("between", "towards"):
        return (0.5, 0.5) if frame == "between" else None
    x, _, y = (frame or role).partition("/")
    return float(x == role), float((y or x) == role)


def making_way(prediction: Prediction, scene: Scene, clears_top: bool) -> Stage | None:
    """For a grounding whose object is covered, or the top that it is to go on. Only what is raised may be parked."""
    if prediction.intent not in ("move", "pick") or min(referent.exists for referent in prediction.referents) < 0.5:
        return None
    item, anchor = scene[prediction.roles["source"]], scene.find(prediction.roles.get("anchor"))
    is_topped = anchor and prediction.raised and not anchor.is_container and prediction.referents[1].is_named
    if not resting_on(item, scene) and not (clears_top and is_topped and anchor and resting_on(anchor, scene)):
        return None
    stage = Stage([fact_of(prediction, scene)]) if prediction.ends else Stage(holding=item.id)
    spared = {one.id for one in scene.objects if one.bottom < scene.floor + SLACK} - {item.id}
    return replace(stage, kept=spared, settled=spared)


def at_point(item: SceneObject, point: Iterable[float], support: SceneObject | None, yaw: float | None = None) -> Fact:
    x, y, *_ = point
    if support is None:
        return Fact("at", item, point=(x, y), yaw=yaw, is_ordered=True)
    return Fact("in" if support.is_container else "on", item, (support,), point=(x, y), yaw=yaw, is_ordered=True)


def as_in(then: Scene, keys: Iterable[str]) -> list[Fact]:
    return [at_point(then[key], then[key].position, support_of(then[key], then), then[key].yaw) for key in keys]
