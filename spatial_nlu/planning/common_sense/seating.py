"""Fitting laid-out places onto a table."""

import math
from collections.abc import Sequence

import numpy as np

from spatial_nlu.planning.common_sense.network import Array
from spatial_nlu.planning.common_sense.template_network import clearance

GAP = 0.01
_EDGE = 0.02
_TIGHTEST = 0.85  # a row of places may be squeezed to this share of its width before some move to the far side


def step_clear(box: Array, taken: Sequence[Array], direction: Array) -> Array:
    """The box, moved along the main axis of `direction` until it is clear of the others."""
    box, axis = box.copy(), int(np.abs(direction).argmax())
    sign = math.copysign(1, direction[axis])
    for other in sorted(taken, key=lambda other: sign * other[axis]):
        if (np.abs(box - other)[:2] < clearance(box, other) + GAP / 2).all():
            box[axis] = other[axis] + sign * (clearance(box, other)[axis] + GAP)
    return box


def seat(places: Sequence[Array], table: tuple[float, float]) -> list[Array]:
    """The centres on the table of each place's boxes, which are given about its centrepiece.

    Places stand side by side along the near edge. If they do not fit, half go along the far edge, turned to face them.
    """
    room = np.array(table) - 2 * _EDGE
    widths = sum(float(np.subtract(*_bounds(boxes)[::-1])[0]) for boxes in places)
    near = len(places) if widths * _TIGHTEST <= room[0] else math.ceil(len(places) / 2)
    depth = room[1] if near == len(places) else (room[1] - GAP) / 2
    centres = []
    for k, boxes in enumerate(places):
        column, columns, facing = (k, near, 1) if k < near else (k - near, len(places) - near, -1)
        width = room[0] / columns
        corner = np.array([column * width - room[0] / 2, -room[1] / 2])
        centres.append(facing * (corner + _fit(boxes, np.array([width, depth]))))
    return centres


def keep_on_table(box: Array, table: tuple[float, float]) -> Array:
    limit = (np.array(table) - box[2:]).clip(0) / 2
    return np.asarray(box[:2].clip(-limit, limit))


def _bounds(boxes: Array) -> tuple[Array, Array]:
    return (boxes[:, :2] - boxes[:, 2:] / 2).min(0), (boxes[:, :2] + boxes[:, 2:] / 2).max(0)


def _fit(boxes: Array, room: Array) -> Array:
    """From the near left corner of the room: at its front, as central as can be, and squeezed if need be."""
    boxes = boxes.copy()
    for _ in range(30):
        low, high = _bounds(boxes)
        boxes[:, :2] *= np.minimum(1, room / (high - low)).clip(0.9)
    low, high = _bounds(boxes)
    return np.asarray(boxes[:, :2] + np.array([min(max(room[0] / 2, -low[0]), room[0] - high[0]), -low[1]]))
