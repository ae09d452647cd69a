"""The likeliest ends that the network's choices stand for."""

from typing import NamedTuple

import numpy as np

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.beliefs import Beliefs
from spatial_nlu.grounding.layout import Array, Layout, cell_centres
from spatial_nlu.grounding.places import FIRST_OBJECT, SELF, TABLE, overlaps

FIELD = len(meaning.FRAMES)  # stands for the frame of a place that the field found
_TOWARDS, _BETWEEN, _MAP = (meaning.FRAMES.index(name) for name in ("towards", "between", "map"))
_REFERENCES = np.array(meaning.AXIS_REFERENCES)
_SIGNS = np.array(meaning.SIGNS) + 1
_NEGLIGIBLE = 0.002
_KEPT, _ANCHORS, _MAGNITUDES = 40, 3, 4


class Places(NamedTuple):
    """Candidate ends, a row each."""

    xy: Array
    mass: Array
    frame: np.ndarray
    sides: Array  # [place, 4, 2]: for "next to", every side, best first; otherwise NaN

    @classmethod
    def likeliest(cls, xy: Array, mass: Array, frame: int | np.ndarray) -> "Places":
        kept = _top(mass.ravel(), _KEPT)
        kept = kept[mass.flat[kept] >= min(_NEGLIGIBLE / 10, mass.max())]
        index = np.unravel_index(kept, mass.shape)
        frames = np.broadcast_to(frame, mass.shape)[index]
        return cls(
            np.broadcast_to(xy, (*mass.shape, 2))[index], mass[index], frames, np.full((len(kept), 4, 2), np.nan)
        )

    @classmethod
    def join(cls, *parts: "Places") -> "Places":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _top(values: Array, count: int) -> np.ndarray:
    """The indices of the largest along the last axis, in no order."""
    return np.argpartition(-values, min(count, values.shape[-1]) - 1)[..., :count]


def literal_places(beliefs: Beliefs, layout: Layout, source: int, axes: Array) -> Places:
    """`axes` comes from `axis_places`."""
    anchors, xy = _top(beliefs.objects[1:], _ANCHORS), layout.centres[:, :2]
    shares = np.take_along_axis(beliefs.objects[1:], anchors, 1)
    rows = np.vstack([FIRST_OBJECT + anchors, np.full_like(anchors, [[SELF], [TABLE]])])
    weights = np.vstack([shares, np.zeros_like(shares)])
    weights[2:, 0] = 1
    parts = [_on_axes(beliefs, axes, rows, weights), *_any_side(beliefs, layout, source, axes, rows[0], shares[0])]
    if beliefs.frame[_MAP] > _NEGLIGIBLE:
        cells = np.stack(np.meshgrid(*cell_centres(layout.table), indexing="ij"), -1).reshape(-1, 2)
        parts.append(Places.likeliest(cells, beliefs.frame[_MAP] * beliefs.region, _MAP))
    if beliefs.frame[_BETWEEN] > _NEGLIGIBLE:
        pairs = np.outer(*shares) * (anchors[0, :, None] != anchors[1])
        distinct = max(1 - beliefs.objects[1] @ beliefs.objects[2], 0.4)  # "the two red blocks" names one set twice
        parts.append(
            Places.likeliest(
                (xy[anchors[0], None] + xy[anchors[1]]) / 2, beliefs.frame[_BETWEEN] * pairs / distinct, _BETWEEN
            )
        )
    if beliefs.frame[_TOWARDS] > _NEGLIGIBLE:
        headings = xy[anchors[0]] - xy[source]
        headings /= np.linalg.norm(headings, axis=1, keepdims=True) + 1e-6
        shifts = (axes[0, SELF, ::2] - xy[source, 0])[..., None, None]
        mass = beliefs.direction[_TOWARDS, 1:3, None, None] * beliefs.magnitude[_TOWARDS, 0, :, None] * shares[0]
        parts.append(Places.likeliest(xy[source] + shifts * headings, beliefs.frame[_TOWARDS] * mass, _TOWARDS))
    places = Places.join(*parts)
    kept = _top(places.mass, _KEPT)
    return Places(*(column[kept] for column in places))


def _on_axes(beliefs: Beliefs, axes: Array, rows: np.ndarray, weights: Array) -> Places:
    """Every [frame, direction, x reference, x magnitude, y reference, y magnitude] that is worth a look."""
    masses = beliefs.frame[: len(_REFERENCES)]
    frames = np.flatnonzero(masses >= min(_NEGLIGIBLE, masses.max()))
    values, chances = [], []
    for axis, signs in enumerate(_SIGNS.T):
        references, magnitudes = _REFERENCES[frames, axis], _top(beliefs.magnitude[frames, axis], _MAGNITUDES)
        shares = beliefs.magnitude[frames[:, None], axis, magnitudes]
        shares = np.where(signs[:, None] == 1, np.arange(_MAGNITUDES) == 0, shares[:, None])  # level with it: one place
        values.append(axes[axis, rows[references][:, None, :, None], signs[:, None, None], magnitudes[:, None, None]])
        chances.append(shares[:, :, None])
    x_weights, y_weights = weights[_REFERENCES[frames].T]
    is_shared = (_REFERENCES[frames, 0] == _REFERENCES[frames, 1])[:, None, None]
    pairs = x_weights[..., None] * np.where(is_shared, np.eye(rows.shape[1]), y_weights[:, None])
    mass = (masses[frames, None] * beliefs.direction[frames, :-1])[..., None, None] * chances[0]
    mass = mass[..., None, None] * chances[1][:, :, None, None] * pairs[:, None, :, None, :, None]
    xy = np.stack(np.broadcast_arrays(values[0][..., None, None], values[1][:, :, None, None]), -1)
    return Places.likeliest(xy, mass, frames.reshape(-1, 1, 1, 1, 1, 1))


def _any_side(
    beliefs: Beliefs, layout: Layout, source: int, axes: Array, rows: np.ndarray, shares: Array
) -> list[Places]:
    """All of the mass goes to the best side: a free one, and among those the nearest to the moved object."""
    mass = beliefs.frame[0] * beliefs.direction[0, -1] * np.outer(shares, beliefs.magnitude[0, 0])
    anchors, magnitudes = np.nonzero(mass > _NEGLIGIBLE)
    if not len(anchors):
        return []
    sides = np.stack([axes[axis, rows[anchors, None], _SIGNS[1:5, axis], magnitudes[:, None]] for axis in (0, 1)], -1)
    off_table = (np.abs(sides) + layout.halves[source, :2] > layout.table / 2).any(-1)
    taken = overlaps(layout, source, sides.reshape(-1, 2)).max(1).reshape(-1, 4) > 0
    order = np.argsort(10 * (off_table | taken) + np.linalg.norm(sides - layout.centres[source, :2], axis=-1))
    sides = np.take_along_axis(sides, order[..., None], 1)
    return [Places(sides[:, 0], mass[anchors, magnitudes], np.zeros(len(sides), int), sides)]
