"""Choosing among the candidate ends, and how sure that choice is."""

from typing import NamedTuple

import numpy as np

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.beliefs import Beliefs
from spatial_nlu.grounding.candidates import FIELD, Places, literal_places
from spatial_nlu.grounding.layout import Array, Layout, sigmoid
from spatial_nlu.grounding.places import is_covered, overlaps

TOLERANCE = 0.0131  # a place this near on each axis counts as the same
# [spread, half millimetres]: the chance that a place meant this far off along one axis falls within the tolerance.
_MISSES, _SPREADS = np.arange(400) / 2000, np.array(meaning.SPREADS)[:, None]
_WITHIN = sigmoid(1.7 * (TOLERANCE - _MISSES) / _SPREADS) - sigmoid(1.7 * (-TOLERANCE - _MISSES) / _SPREADS)
# How much less likely a taken place is: for the best guess, and, more warily, for the confidence in it.
_TAKEN, _TAKEN_WARY = 0.02, 0.25
_FIELD_SHARE = 0.4
_PATTERN_DOUBT = 1.3  # the network is too sure about patterns of like blocks; fitted on Blocks dev
_GUESS = 0.2  # below this confidence there is no mode worth the name
_DISTANCE_COST = 20  # per metre, against the chance of a hit
_FRAMES = (*meaning.FRAMES, "field")
_NEEDS = np.array(
    [[name in ("towards", "between") or "anchor" in name, name == "between" or "second" in name] for name in _FRAMES]
)
_OFF_LATTICE = np.isin(meaning.FRAMES, (*meaning.ANCHORLESS_FRAMES, "towards", "between"))


class Choice(NamedTuple):
    ends: Array
    confidence: float
    anchors: list[int]  # the roles that the end depends on
    raised: bool
    latitude: float
    places: Places
    frame: str


def choose(beliefs: Beliefs, layout: Layout, source: int, axes: Array) -> Choice:
    """`axes` comes from `axis_places`."""
    places = literal_places(beliefs, layout, source, axes)
    if has_field := layout.suits_field and not _is_explicit(places, beliefs, layout, source):
        field = Places.likeliest(beliefs.spot_xy, _FIELD_SHARE * beliefs.spot, FIELD)
        places = Places.join(places._replace(mass=(1 - _FIELD_SHARE) * places.mass), field)

    overlap = overlaps(layout, source, places.xy).max(1)
    raised = np.where(overlap > 0.2, beliefs.raised[1], 0) * (not layout.flat)
    blocked = np.maximum((overlap * 4).clip(max=1) * (1 - raised), (np.abs(places.xy) > layout.table / 2).any(1))
    weights = places.mass * (1 - blocked * (1 - _TAKEN))
    dx, dy = (np.abs(along[:, None] - along) for along in places.xy.astype(np.float32).T)
    spreads = np.vstack([beliefs.spread, [0, 0, 1], [0.9, 0.1, 0]]).astype(np.float32)[places.frame]
    hits, distances = (_within(dx) * _within(dy) * spreads.T[:, None]).sum(0), np.hypot(dx, dy)
    # A clear mode wins; where there is none, a place among the likely ones is the least wrong.
    best = int(((hits - _DISTANCE_COST * distances) @ weights + 0.2 * weights).argmax())

    grounded = np.where(_NEEDS[places.frame], beliefs.exists[1:], 1).prod(1)
    lost = places.mass * blocked * (1 - _TAKEN_WARY)
    confidence = hits[best] @ ((places.mass - lost) * grounded) / (1 - lost.sum())
    confidence **= _PATTERN_DOUBT if has_field else 1
    # Of the readings that agree with it, the likeliest literal one has the exact distance and names its anchor.
    agreeing = weights * (distances[best] < 0.01) * (places.frame != FIELD)
    best = int(agreeing.argmax()) if agreeing.any() else best
    frame, sides = int(places.frame[best]), places.sides[best]
    ends = places.xy[best, None] if np.isnan(sides[0, 0]) else sides
    if confidence < _GUESS and has_field:
        ends = _geometric_median(places.xy, weights)[None]
    anchors = (1 + np.flatnonzero(_NEEDS[frame])).tolist()
    return Choice(
        ends, float(confidence), anchors, bool(raised[best] > 0.5), _latitude(beliefs, frame), places, _FRAMES[frame]
    )


def _geometric_median(xy: Array, weights: Array) -> Array:
    """The point that is the least wrong on average, by Weiszfeld's method."""
    pull = weights
    for _ in range(8):
        median: Array = pull @ xy / pull.sum()
        pull = weights / (np.linalg.norm(xy - median, axis=1) + 0.002)
    return median


def _within(misses: Array) -> Array:
    return _WITHIN.take((misses * 2000 + 0.5).astype(int), axis=1, mode="clip")


def _is_explicit(places: Places, beliefs: Beliefs, layout: Layout, source: int) -> bool:
    """The field knows only free places on a lattice, so it has no say where the words plainly name another."""
    measured = beliefs.frame[:-1] @ beliefs.magnitude[..., len(meaning.STEPS) :].sum(-1).max(-1)
    any_side = beliefs.frame[0] * beliefs.direction[0, -1]
    taken = places.mass @ is_covered(layout, source, places.xy)
    return bool(max(measured, any_side, beliefs.frame @ _OFF_LATTICE) > 0.9 or taken > 0.97)


def _latitude(beliefs: Beliefs, frame: int) -> float:
    """The table as a whole and each of its sides are regions; every other place is a point."""
    if _FRAMES[frame] not in ("table", "self"):
        return 0.0
    direction = meaning.DIRECTIONS[int(beliefs.direction[frame].argmax())]
    if _FRAMES[frame] == "self":
        return 0.2 if direction == "centre" else 0.0
    x, y = meaning.COMPASS.get(direction, (0, 0))
    is_side = abs(x) + abs(y) == 1 and beliefs.magnitude[frame, abs(y)].argmax() < len(meaning.STEPS)
    return 0.08 if is_side else 0.0
