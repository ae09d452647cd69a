"""The coordinates that each choice of reference, sign and magnitude stands for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spatial_nlu.grounding.layout import Array, Layout
from spatial_nlu.grounding.meaning import MAGNITUDES, MAX_QUANTITIES, STEPS
from spatial_nlu.grounding.quantities import Quantity
from spatial_nlu.world.geometry import usual_gap

SELF, TABLE, FIRST_OBJECT = 0, 1, 2  # rows of the reference axis
PITCH = 1.09  # one "space", in object widths
_STEPS = np.array(STEPS, np.float32)


def axis_places(layout: Layout, source: int, quantities: Sequence[Quantity]) -> Array:
    """[axis, reference, sign + 1, magnitude]: the coordinate at which the moved object's centre ends."""
    gap, width = usual_gap(layout.flat), layout.widths[source]
    own_half = layout.halves[source, :2, None]
    contact = (layout.halves[:, :2].T + own_half)[..., None]
    to_edge = (layout.table[:, None] / 2 - own_half)[..., None]
    read = np.zeros(MAX_QUANTITIES, np.float32)
    read[: len(quantities)] = [quantity.value * (width if quantity.in_widths else 1) for quantity in quantities]
    diagonal = read / np.sqrt(2)

    pitch = PITCH * (layout.widths[:, None] + width) / 2
    beside = np.where(_STEPS < 1, contact * _STEPS, contact + gap + (_STEPS - 1) * pitch)
    fractions = np.arange(1, len(STEPS) + 1) / len(STEPS)
    offsets = np.concatenate(
        [
            _join(_STEPS * PITCH * width, read, read, diagonal),
            _join((to_edge - gap) * fractions, to_edge - read, read, diagonal),
            _join(beside, contact + read, read, contact + diagonal),
        ],
        axis=1,
    )
    origins = np.column_stack([layout.centres[source, :2], np.zeros(2), layout.centres[:, :2].T])
    return np.asarray(origins[..., None, None] + offsets[:, :, None] * np.array([[-1], [0], [1]]), np.float32)


def _join(*parts: Array) -> Array:
    """Side by side along the magnitude axis."""
    joined, start = np.empty((2, parts[0].shape[-2] if parts[0].ndim > 1 else 1, MAGNITUDES), np.float32), 0
    for part in parts:
        joined[..., start : (start := start + part.shape[-1])] = part
    return joined


def overlaps(layout: Layout, source: int, places: Array) -> Array:
    """[place, object]: the share of the smaller footprint that the moved object would have in common with each."""
    own, halves = layout.halves[source, :2], layout.halves[:, :2]
    depths = own + halves - np.abs(places[:, None] - layout.centres[:, :2])
    shares: Array = (depths / (2 * np.minimum(own, halves))).clip(0, 1).prod(-1)
    shares[:, source] = 0
    return shares


def is_covered(layout: Layout, source: int, places: Array) -> NDArray[np.bool_]:
    """Whether there is enough beneath each place to rest on."""
    return np.asarray(overlaps(layout, source, places).max(1) > 0.2)
