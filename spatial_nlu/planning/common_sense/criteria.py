"""Rules for sorting by what can be measured: colour, shade, shape, size and number."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from spatial_nlu.grounding.lexicon import COLOR_WORDS
from spatial_nlu.planning.common_sense.network import Array, plain
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.scene import SceneObject

Contents = Sequence[Sequence[int]]  # for each container, the indices of the objects in it
Rule = Callable[[Sequence[int], Contents], Array]  # for each of some objects, the chance of each container

_SLIP = 0.02  # people misplace things
_FRESH = 0.2  # the pull of an empty container, where that of one with the same value is 1
_SIZE_STEP, _NUMBER_STEP = 0.06, 1.5  # the least differences that matter, of log size and of number
_DARK, _LIGHT = 0.33, 0.66


class Criterion(NamedTuple):
    rule: Rule
    prior: float  # beside about 1 for sorting by meaning
    needs_examples: bool = True


def measured_criteria(objects: Sequence[SceneObject], containers: Sequence[SceneObject]) -> list[Criterion]:
    """Those on which the objects differ."""
    colors, numbers = [color_of(item) for item in objects], [item.number for item in objects]
    sizes = [sum(map(math.log, item.size)) / 3 / _SIZE_STEP for item in objects]
    heights = [math.log(item.size[2]) / _SIZE_STEP for item in objects]
    by_value: list[tuple[Sequence[Hashable], float]] = [
        (colors, 0.3),
        ([_shade(color) for color in colors], 0.03),
        ([item.shape for item in objects], 0.15),
        ([(color, item.shape) for color, item in zip(colors, objects, strict=True)], 0.02),
        ([None if number is None else number % 2 for number in numbers], 0.05),
    ]
    by_order: list[tuple[Sequence[float | None], float]] = [
        (sizes, 0.05),
        (heights, 0.01),
        ([None if number is None else number / _NUMBER_STEP for number in numbers], 0.05),
    ]
    criteria = [Criterion(_same_value(values), prior) for values, prior in by_value if len(set(values)) > 1]
    criteria += [Criterion(_nearest_value(values), prior) for values, prior in by_order if len(set(values)) > 1]
    for ours, theirs in ((colors, list(map(color_of, containers))), (numbers, [one.number for one in containers])):
        matches = np.array([[value is not None and value == other for other in theirs] for value in ours])
        if matches.any():
            criteria.append(Criterion(_matching(matches), 0.4, needs_examples=False))
    return criteria


def color_of(item: SceneObject) -> str | None:
    """As seen, or else as its label says."""
    color = item.color or next((word for word in plain(item.label).split()[:-1] if word in COLOR_WORDS), None)
    return color and color.replace("grey", "gray")


def _shade(color: str | None) -> str | None:
    words = (color or "").split()
    if said := {"dark", "light"}.intersection(words):
        return min(said)
    if not words or words[-1] not in ImageColor.colormap:
        return None
    red, green, blue, *_ = PALETTE.get(words[-1]) or ImageColor.getrgb(words[-1])
    luma = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
    return "dark" if luma < _DARK else "light" if luma > _LIGHT else None


def _chances(pulls: Array) -> Array:
    return np.asarray((pulls + _SLIP) / (pulls + _SLIP).sum(1, keepdims=True))


def _same_value(values: Sequence[Hashable]) -> Rule:
    def pull(value: Hashable, inside: Sequence[int]) -> float:
        if value is None:
            return 0
        return sum(values[k] == value for k in inside) / len(inside) if inside else _FRESH

    return lambda items, contents: _chances(np.array([[pull(values[k], one) for one in contents] for k in items]))


def _nearest_value(values: Sequence[float | None]) -> Rule:
    """The values are in steps that just matter."""
    line = np.array([np.nan if value is None else value for value in values])
    apart = np.nan_to_num(np.abs(line[:, None] - line), nan=1e3)
    fresh = np.where(np.isnan(line), 1e3, 4.0)

    def rule(items: Sequence[int], contents: Contents) -> Array:
        rows = list(items)
        gaps = np.stack([apart[np.ix_(rows, one)].min(1) if one else fresh[rows] for one in contents], axis=1)
        return _chances(np.exp(gaps.min(1, keepdims=True) - gaps))

    return rule


def _matching(matches: Array) -> Rule:
    """Red things go in the red bowl, and block 2 in tray 2. The rest go where nothing matches."""
    chances = _chances(matches + _FRESH * ~matches.any(0))
    return lambda items, contents: chances[list(items)]
