"""Laying things out around a centrepiece. Things are indices, into the boxes and into the templates of all pairs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from spatial_nlu.planning.common_sense.network import Array
from spatial_nlu.planning.common_sense.seating import step_clear
from spatial_nlu.planning.common_sense.template_network import CENTRED, Template, clearance

_PACKING = 0.5  # several things cover no more than this share of what they are on


def fits(box: Array, under: Array) -> bool:
    return bool((np.sort(box[2:]) < np.sort(under[2:])).all())


def centrepiece(pairs: Template, boxes: Array) -> int:
    """What most of the others are laid out around. In doubt, the larger."""
    return int(((pairs.belongs * pairs.follows).sum(1) * np.sqrt(boxes[:, 2:].min(1))).argmax())


def deal(centres: Sequence[int], others: Iterable[int], labels: Array) -> list[list[int]]:
    """Each place starts with its centrepiece. Things of one label go round the places in turn."""
    places, dealt = [[k] for k in centres], Counter[str]()
    for k in others:
        places[dealt[labels[k]] % len(places)].append(k)
        dealt[labels[k]] += 1
    return places


def stack(place: Sequence[int], pairs: Template, boxes: Array) -> dict[int, int]:
    """What rests on what, as far as there is room."""
    areas = boxes[:, 2:].prod(1)
    loads, on = np.zeros_like(areas), {}
    for k in place[1:]:
        chances = {
            other: pairs.rests[other, k] * pairs.belongs[other, k]
            for other in place
            if fits(boxes[k], boxes[other]) and (not loads[other] or loads[other] + areas[k] < _PACKING * areas[other])
        }
        if chances and chances[under := max(chances, key=chances.__getitem__)] > 0.5:
            on[k] = under
            loads[under] += areas[k]
    return on


def lay(place: Sequence[int], offsets: Array, on: Mapping[int, int], boxes: Array) -> Array:
    """The boxes, about the first. Rivals for a spot line up outwards from it."""
    centre = boxes[place[0]] * [0, 0, 1, 1]
    laid = {place[0]: centre}
    wishes = {
        k: (offsets[k] if np.abs(offsets[k]).max() > CENTRED else np.array([0, 1])) * clearance(centre, boxes[k])
        for k in place[1:]
        if k not in on
    }
    for k in sorted(wishes, key=lambda k: (np.abs(wishes[k]) - boxes[k, 2:] / 2).clip(0).sum()):
        direction = wishes[k] / clearance(centre, boxes[k])
        laid[k] = step_clear(np.concatenate([wishes[k], boxes[k, 2:]]), list(laid.values()), direction)
    for k in sorted(on, key=lambda k: -boxes[k, 2:].prod()):
        laid[k] = np.concatenate([laid[on[k]][:2], boxes[k, 2:]])
    return np.array([laid[k] for k in place])
