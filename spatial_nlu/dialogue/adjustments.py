"""Changing the last move by geometry alone: further, less far, a nudge, or the opposite side."""

import math

import numpy as np

from spatial_nlu.dialogue.history import Deed
from spatial_nlu.grounding.quantities import read_quantities, with_numbers
from spatial_nlu.planning.placement import prediction_at
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.geometry import footprint
from spatial_nlu.world.messages import Prediction
from spatial_nlu.world.relations import HEADINGS, is_in, support_of
from spatial_nlu.world.scene import Scene, SceneObject

A_BIT, A_LOT = 0.02, 0.05
_LEAST_GAP = 0.003


def count_in(act: Act) -> int:
    """How many steps to undo or redo."""
    words = with_numbers(act.rest)
    numbers = [int(word.number) for word in words if word.number] + [2] * bool(
        {"twice", "both", "couple"} & {*act.rest}
    )
    return max([1, *numbers, 3 * ("thrice" in act.rest)])


def _amount(act: Act, item: SceneObject) -> float:
    for quantity in read_quantities(with_numbers(act.words)):
        return quantity.value * (item.size[0] if quantity.in_widths else 1)
    if any(word[0].isdigit() for word in act.words):
        raise RefusedError('I need a unit for that distance, as in "2 cm further".')
    return A_LOT if {"lot", "much", "way", "deal"} & {*act.words} and "that" not in act.words else A_BIT


def _anchor(deed: Deed, scene: Scene) -> SceneObject | None:
    """The one object that the place was given by."""
    referents = deed.prediction.referents[1:] if deed.prediction else []
    return scene.find(referents[0].candidates[0]) if len(referents) == 1 else None


def _outwards(deed: Deed, item: SceneObject, anchor: SceneObject | None) -> Vector:
    """Away from the anchor; or, where the words gave only a way to go, on along it."""
    start = anchor or (deed.grounded_in or deed.before)[item.id]
    offset = np.subtract(item.position[:2], start.position[:2])
    if np.linalg.norm(offset) < 0.003:
        raise RefusedError(f"I don't know which way that is: tell me where to put {item.name}.")
    angle = math.atan2(offset[1], offset[0])
    snapped = round(angle * 4 / math.pi) * math.pi / 4  # a measured position is a little off the line that was meant
    angle = snapped if abs(snapped - angle) < 0.06 else angle
    return np.array([math.cos(angle), math.sin(angle)])


def nudged(act: Act, item: SceneObject, scene: Scene) -> Prediction:
    if act.relation not in HEADINGS:
        raise RefusedError(f"I didn't understand which way to move {item.name}.")
    return _shifted(item, np.multiply(HEADINGS[act.relation], _amount(act, item)), scene)


def _shifted(item: SceneObject, offset: Vector, scene: Scene) -> Prediction:
    return prediction_at(item, item.position[:2] + offset, raised=support_of(item, scene) is not None)


def adjusted(act: Act, deed: Deed, scene: Scene, named: SceneObject | None) -> Prediction:
    """`named` is the object in "the other side of the bowl"."""
    item, anchor = scene[deed.moved[-1]], named or _anchor(deed, scene)
    is_approach = deed.prediction is not None and deed.prediction.frame == "towards" and named is None
    if anchor and is_in(item, anchor):
        raise RefusedError(f"I don't know which way that is: {item.name} {item.be} in {anchor.name}.")
    if act.kind == "opposite":
        _outwards(deed, item, anchor)
        is_relative = anchor is None and deed.prediction is not None and deed.prediction.frame == "self"
        pivot = (deed.grounded_in or deed.before)[item.id] if is_relative or is_approach else anchor
        return prediction_at(item, 2 * np.array(pivot.position[:2] if pivot else (0, 0)) - item.position[:2], anchor)
    is_closer = bool({"closer", "nearer"} & {*act.words})
    heading = _outwards(deed, item, None if is_approach and not is_closer else anchor)
    amount = _amount(act, item)
    if act.kind == "less" and anchor and amount in (A_BIT, A_LOT) and (is_closer or not is_approach):
        amount = min(amount, footprint(item).distance(footprint(anchor)) - _LEAST_GAP)
        if amount < _LEAST_GAP:
            raise RefusedError(f"I can't put {item.name} any closer to {anchor.name}.")
    return _shifted(item, heading * amount * (1 if act.kind == "further" else -1), scene)
