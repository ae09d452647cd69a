"""From the network's distributions to the likeliest place, and its mass."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.layout import Array, Layout, cell_centres, sigmoid
from spatial_nlu.grounding.places import FIRST_OBJECT, SELF, TABLE, is_covered, overlaps

TOLERANCE = 0.0131  # a place this near on each axis counts as the same
_NEGLIGIBLE = 0.002
_CANDIDATES = 64
_ANY_SIDE = meaning.DIRECTIONS.index("any_side")
_SIGNS = np.array(meaning.SIGNS) + 1
_SPREADS = np.array(meaning.SPREADS, np.float32)
# How much less likely a taken place is: for the best guess, and, more warily, for the confidence in it.
_TAKEN, _TAKEN_WARY = 0.02, 0.25
_FIELD_SHARE = 0.5
_OFF_LATTICE = ("self", "table", "table/self", "self/table", "towards", "between")


@dataclass(frozen=True)
class Beliefs:
    """One sentence's `Reading`, as probabilities."""

    frame: Array
    direction: Array
    magnitude: Array
    spread: Array
    raised: Array
    region: Array
    anchors: Array  # [2, object]
    exists: Array  # [2]
    spots: tuple[Array, Array] | None  # the field's places, and their probabilities


class Places(NamedTuple):
    """Candidate ends, a row each."""

    xy: Array
    mass: Array
    frame: np.ndarray
    row: np.ndarray  # the reference, and
    magnitude: np.ndarray  # the magnitude, of a place on any side; otherwise -1


class Choice(NamedTuple):
    ends: Array
    confidence: float
    frame: str
    raised: bool
    places: Places


def choose(beliefs: Beliefs, layout: Layout, source: int, axes: Array) -> Choice:
    """`axes` comes from `axis_places`."""
    parts = [part for frame in range(len(meaning.FRAMES)) for part in _candidates(beliefs, layout, source, axes, frame)]
    places = Places(*(np.concatenate(column) for column in zip(*parts, strict=True)))
    likeliest = np.argsort(-places.mass)[:_CANDIDATES]
    places = Places(*(column[likeliest] for column in places))

    if beliefs.spots:
        places = _with_field(places, beliefs, layout, source)

    overlap = overlaps(layout, source, places.xy).max(1)
    raised = np.where(overlap > 0.2, beliefs.raised[1], 0) * (not layout.flat)
    beyond = (np.abs(places.xy) - layout.table / 2).max(1)
    blocked = np.maximum((overlap * 4).clip(max=1) * (1 - raised), beyond > 0)
    weights = places.mass * (1 - blocked * (1 - _TAKEN))
    misses = np.abs(places.xy[:, None] - places.xy)[..., None]
    within = (sigmoid(1.7 * (TOLERANCE - misses) / _SPREADS) - sigmoid(1.7 * (-TOLERANCE - misses) / _SPREADS)).prod(2)
    spreads = np.vstack([beliefs.spread, [0, 0, 1], [0.9, 0.1, 0]])[places.frame]
    hits = (within * spreads).sum(-1)
    distances = np.hypot(misses[:, :, 0, 0], misses[:, :, 1, 0])
    # A clear mode wins; where there is none, a place among the likely ones is the least wrong.
    best = int(((hits - 12 * distances) @ weights + 0.2 * weights).argmax())

    frames = [(*meaning.FRAMES, "field")[frame] for frame in places.frame]
    needs = np.array(
        [
            [frame in ("towards", "between") or "anchor" in frame, frame == "between" or "second" in frame]
            for frame in frames
        ]
    )
    grounded = np.where(needs, beliefs.exists, 1).prod(1)
    lost = places.mass * blocked * (1 - _TAKEN_WARY)
    confidence = hits[best] @ ((places.mass - lost) * grounded) / (1 - lost.sum())
    agreeing = np.flatnonzero((distances[best] < 0.008) & (places.frame < len(meaning.FRAMES)))
    if frames[best] == "field" and len(agreeing):  # the same place, with the exact gap and a named anchor
        best = agreeing[places.mass[agreeing].argmax()]
    ends = places.xy[best, None]
    if places.magnitude[best] >= 0:
        ends = _sides(layout, source, axes, places.row[best], places.magnitude[best])
    return Choice(ends, float(confidence), frames[best], bool(raised[best] > 0.5), places)


def _with_field(literal: Places, beliefs: Beliefs, layout: Layout, source: int) -> Places:
    """Average the two opinions. The field looks for room, so it has no say where the words plainly name a place."""
    assert beliefs.spots is not None
    xy, mass = beliefs.spots
    taken = literal.mass @ is_covered(layout, source, literal.xy)
    is_lattice = sum(beliefs.frame[k] for k, name in enumerate(meaning.FRAMES) if name in _OFF_LATTICE) < 0.9
    is_free_choice = literal.mass @ (literal.magnitude >= 0) > 0.9
    is_measured = beliefs.frame[:-1] @ beliefs.magnitude[..., len(meaning.STEPS) :].sum(-1).max(-1) > 0.9
    share = _FIELD_SHARE * (is_lattice and not is_free_choice and not is_measured and taken < 0.97)
    likeliest = np.argsort(-mass)[:_CANDIDATES]
    field = _places(xy[likeliest], share * mass[likeliest], len(meaning.FRAMES))
    return (
        Places(*map(np.concatenate, zip(literal._replace(mass=(1 - share) * literal.mass), field, strict=True)))
        if share
        else literal
    )


def _places(xy: Array, mass: Array, frame: int, row: int = -1, magnitude: int = -1) -> Places:
    keep = np.flatnonzero(mass.ravel() >= min(_NEGLIGIBLE / 10, mass.max()))
    return Places(
        xy.reshape(-1, 2)[keep], mass.ravel()[keep], *(np.full(len(keep), value) for value in (frame, row, magnitude))
    )


def _top(probabilities: Array, count: int) -> np.ndarray:
    order = np.argsort(-probabilities)[:count]
    return order[probabilities[order] >= min(0.01, probabilities[order[0]])]


def _candidates(beliefs: Beliefs, layout: Layout, source: int, axes: Array, frame: int) -> Iterator[Places]:
    mass, name, xy = beliefs.frame[frame], meaning.FRAMES[frame], layout.centres[:, :2]
    if mass < _NEGLIGIBLE:
        return
    first, second = (_top(anchor, 4) for anchor in beliefs.anchors)
    if name == "map":
        cells = _top(beliefs.region * 100, 12)
        centres = cell_centres(layout.table)
        yield _places(
            np.column_stack([centres[0, cells // meaning.GRID], centres[1, cells % meaning.GRID]]),
            mass * beliefs.region[cells],
            frame,
        )
    elif name == "between":
        pairs = np.outer(beliefs.anchors[0, first], beliefs.anchors[1, second]) * (first[:, None] != second)
        distinct = max(1 - beliefs.anchors[0] @ beliefs.anchors[1], 0.4)  # "the two red blocks" names one set twice
        yield _places((xy[first, None] + xy[second]) / 2, mass * pairs / distinct, frame)
    elif name == "towards":
        headings = xy[first] - xy[source]
        headings /= np.linalg.norm(headings, axis=1, keepdims=True) + 1e-6
        shifts = (axes[0, SELF, ::2] - xy[source, 0])[..., None, None]
        masses = (
            beliefs.direction[frame, 1:3, None, None] * beliefs.magnitude[frame, 0, :, None] * beliefs.anchors[0, first]
        )
        yield _places(xy[source] + shifts * headings, mass * masses, frame)
    else:
        references = {"self": [(SELF, 1.0)], "table": [(TABLE, 1.0)]}
        for key, anchor, likely in zip(("anchor", "second"), beliefs.anchors, (first, second), strict=True):
            references[key] = [(FIRST_OBJECT + index, anchor[index]) for index in likely]
        x_name, y_name = meaning.AXIS_FRAMES[frame]
        for x_row, x_share in references[x_name]:
            for y_row, y_share in [(x_row, 1.0)] if x_name == y_name else references[y_name]:
                if (share := mass * x_share * y_share) >= _NEGLIGIBLE / 4:
                    yield from _around(beliefs, layout, source, axes, frame, (x_row, y_row), share)


def _around(
    beliefs: Beliefs, layout: Layout, source: int, axes: Array, frame: int, rows: tuple[int, int], mass: float
) -> Iterator[Places]:
    directions, magnitudes = beliefs.direction[frame], beliefs.magnitude[frame]
    likely = [_top(magnitudes[axis], 5) for axis in (0, 1)]
    for direction in _top(directions, 5):
        if direction == _ANY_SIDE:
            for magnitude in likely[0]:
                side = _sides(layout, source, axes, rows[0], magnitude)[:1]
                yield _places(side, mass * directions[direction] * magnitudes[:1, magnitude], frame, rows[0], magnitude)
            continue
        (xs, x_mass), (ys, y_mass) = (
            (axes[axis, rows[axis], 1, :1], np.ones(1))
            if sign == 1
            else (axes[axis, rows[axis], sign, likely[axis]], magnitudes[axis, likely[axis]])
            for axis, sign in enumerate(_SIGNS[direction])
        )
        grid = np.empty((len(xs), len(ys), 2), np.float32)
        grid[..., 0], grid[..., 1] = xs[:, None], ys
        yield _places(grid, mass * directions[direction] * x_mass[:, None] * y_mass, frame)


def _sides(layout: Layout, source: int, axes: Array, row: int, magnitude: int) -> Array:
    """The four sides of a reference: free ones first, and among those the nearest to the moved object."""
    sides = np.column_stack([axes[axis, row, _SIGNS[1:5, axis], magnitude] for axis in (0, 1)])
    off_table = (np.abs(sides) + layout.halves[source, :2] > layout.table / 2).any(1)
    taken = overlaps(layout, source, sides).max(1) > 0
    travel = np.linalg.norm(sides - layout.centres[source, :2], axis=1)
    return sides[np.argsort(10 * (off_table | taken) + travel)]
