"""All the patterns that one word stands for: those shown, and the other sizes of one that repeats."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from spatial_nlu.planning.shapes import Shape, in_ring
from spatial_nlu.planning.structures.frames import Frame, headings, steps_to_neighbours
from spatial_nlu.planning.structures.growth import Growth, growths
from spatial_nlu.planning.structures.matching import Site
from spatial_nlu.planning.structures.pattern import MAX_PARTS, Pattern
from spatial_nlu.planning.structures.posing import SEAM
from spatial_nlu.planning.structures.relations import BLOCK
from spatial_nlu.world.scene import SceneObject

_CUBE = SceneObject(id="0", label="block", position=(0, 0, BLOCK / 2), size=(BLOCK, BLOCK, BLOCK))
_MOST_GROWTHS = 6


@dataclass
class Family:
    """`shown` has the usual one first. `grown` gives the parts of each size from `least` up.

    Those from `accepted` up deserve the name. If it `is_elastic`, so do they at any spacing.
    """

    shown: Sequence[Pattern] = ()
    grown: Callable[[int], list[SceneObject]] | None = None
    least: int = 1
    accepted: float = math.inf
    is_elastic: bool = False
    _patterns: dict[int, Pattern | None] = field(default_factory=dict)

    def sized(self, size: int) -> Pattern | None:
        """None if there is none so small, or it has too many parts."""
        if size not in self._patterns:
            pattern = next((one for one in self.shown if one.size == size), None)
            is_possible = self.least <= size <= MAX_PARTS and (size == self.least or size < 6 or self.sized(size - 1))
            if not pattern and self.grown and is_possible and 1 < len(parts := self.grown(size)) <= MAX_PARTS:
                pattern = replace(Pattern.of(parts, size), grades=())
            self._patterns[size] = pattern
        return self._patterns[size]

    def sizes(self, start: float) -> Iterator[Pattern]:
        if start < math.inf:
            yield from filter(None, map(self.sized, range(int(start), MAX_PARTS + 1)))

    def near(self, group: Sequence[SceneObject], start: float) -> list[Pattern]:
        """What this group might be, or be part of."""
        below, above = list[Pattern](), list[Pattern]()
        for pattern in self.sizes(start):
            (below if len(pattern) < len(group) else above).append(pattern)
            if len(above) == 3:
                break
        return list(dict.fromkeys([*self.shown, *(self.spaced(pattern, group) for pattern in [*above, *below[-1:]])]))

    def spaced(self, pattern: Pattern, group: Sequence[SceneObject]) -> Pattern:
        """As widely as the group is, if it may be."""
        if not self.is_elastic or (scale := _spacing(group) / _spacing(pattern.models)) < 1.1:
            return pattern
        return Pattern.of(
            [one.at(np.multiply(one.position, (scale, scale, 1)).tolist()) for one in pattern.models], pattern.size
        )


def _spacing(parts: Sequence[SceneObject]) -> float:
    steps = steps_to_neighbours(parts)
    return float(np.median(np.hypot(*steps.T)) / np.median([min(part.size[:2]) for part in parts])) if len(steps) else 0


def built_in(shape: Shape, is_flat: bool) -> Family:
    def cubes(count: int) -> list[SceneObject]:
        return [_CUBE.model_copy(update={"id": str(n)}) for n in range(count)]

    if shape.is_ring:
        return Family((), lambda size: in_ring(cubes(size), shape.gap), 4, 4, True)
    pitch, height = 1000 * (BLOCK + SEAM), 1000 * BLOCK
    steps = [
        (x * pitch, (y + z) * pitch, 0.0) if is_flat else (x * pitch, y * pitch, z * height) for x, y, z in shape.grows
    ]
    growth, is_elastic = Growth(cubes(1), steps), not any(step[2] for step in steps)
    if shape.may_be_short:  # its size is its number of parts
        return Family((), lambda size: growth.parts(math.isqrt(size - 1) + 1)[:size], 3, 4, is_elastic)
    return Family((), growth.parts, 2, 2, is_elastic)


def taught(examples: Sequence[Sequence[SceneObject]]) -> Family:
    shown = _merged(examples)
    largest = max(shown, key=len)
    options = [_explained(shown, growth, largest, size) for growth, size in growths(largest)[:_MOST_GROWTHS]]
    family = max(options, key=lambda family: sum(bool(one.size) for one in family.shown), default=Family(shown))
    family.shown = [one for one in family.shown if one.size or not _is_glimpse(one, family.shown)]
    return family


def _is_glimpse(pattern: Pattern, shown: Sequence[Pattern]) -> bool:
    """Whether it is only some of another, shown as often or more: the camera may have missed the rest."""
    fuller = (one for one in shown if len(one) > len(pattern) and len(one.roles[0].seen) >= len(pattern.roles[0].seen))
    fits = (fit for one in fuller for fit in Site(pattern.models).fits(one))
    return any(len(fit.players) >= len(pattern) - (len(pattern) > 3) for fit in fits)


def _merged(examples: Sequence[Sequence[SceneObject]]) -> list[Pattern]:
    """One pattern for those that are alike, the commonest first. The first of them gives its ideal and way round."""
    kinds: list[tuple[Pattern, list[list[SceneObject]]]] = []
    for parts in examples:
        site = Site(parts)
        for pattern, others in (kind for kind in kinds if len(kind[0]) == len(parts)):
            fits = [fit for lenient in (False, True) for fit in site.fits(pattern, lenient) if fit.is_whole]
            if fits:
                fit = max(fits, key=lambda fit: _agreement(fit.pattern.models, list(fit.players.values())))
                others.append([fit.frame.inward(part) for part in fit.players.values()])
                break
        else:
            frame = Frame(headings(parts)[0], floor=min(part.bottom for part in parts))
            kinds.append((Pattern.of([frame.inward(part) for part in parts]), []))
    kinds.sort(key=lambda kind: -len(kind[1]))
    return [pattern.shared_with(others) if others else pattern for pattern, others in kinds]


def _agreement(firsts: Sequence[SceneObject], seconds: Sequence[SceneObject]) -> tuple[int, bool]:
    """Colours settle which way round a symmetric one is only if they all agree; else chance would seem a rule."""
    pairs = list(zip(firsts, seconds, strict=True))
    return sum(a.shape == b.shape for a, b in pairs), all(a.color == b.color for a, b in pairs)


def _explained(shown: Sequence[Pattern], growth: Growth, largest: Pattern, size: int) -> Family:
    family = Family((), growth.parts, growth.least)
    smaller = {len(one): one for n in range(growth.least, size) if len(shown) > 1 and (one := family.sized(n))}
    sized = []
    for pattern in shown:
        like = smaller.get(len(pattern))
        is_like = like and any(fit.is_whole for fit in Site(pattern.models).fits(like, True))
        sized.append(replace(pattern, size=size if pattern is largest else like.size if like and is_like else None))
    sizes = {pattern.size for pattern in sized if pattern.size}
    # If one more part makes the next size, only examples of several sizes tell it from one with a part too many.
    is_open = len(sizes) > 1 or len(growth.parts(size + 1)) > len(largest) + 1
    return Family(sized, growth.parts, growth.least, min(sizes) if is_open else math.inf)
