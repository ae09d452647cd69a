"""A structure that has a name: to recognise, build, finish and extend."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spatial_nlu.planning.shapes import SHAPES, Build
from spatial_nlu.planning.structures.completing import afresh, completed
from spatial_nlu.planning.structures.family import Family, built_in, taught
from spatial_nlu.planning.structures.grouping import building_blocks, groups_of
from spatial_nlu.planning.structures.matching import Fit, Site
from spatial_nlu.planning.structures.pattern import MAX_PARTS, Pattern
from spatial_nlu.planning.structures.props import is_prop, propped
from spatial_nlu.planning.structures.wording import description, faults, miscast
from spatial_nlu.world.errors import InputError, RefusedError
from spatial_nlu.world.geometry import overlapping
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.wording import counted

_MOST_SITES = 12
_FAMILIAR = 3  # what a size that was shown is worth, where a part in place is worth 3


@dataclass(frozen=True)
class Match:
    """`missing` is empty if it is whole. It names the `absent` parts, if there are any, and then the `strays`."""

    is_whole: bool
    parts: Sequence[SceneObject]
    missing: str
    absent: int = 0
    strays: Sequence[SceneObject] = ()
    size: int | None = None


class Structure:
    """Where a method takes `among`, it looks only at those objects."""

    def __init__(self, word: str, family: Family) -> None:
        self.word, self._family = word, family

    @staticmethod
    def of(word: str, examples: Sequence[Sequence[SceneObject]]) -> "Structure":
        examples = [
            propped(some, min((one.bottom for one in some), default=0)) for some in map(building_blocks, examples)
        ]
        if not examples or not all(1 < len(parts) <= MAX_PARTS for parts in examples):
            raise RefusedError(f"An example of a structure needs from 2 to {MAX_PARTS} parts, containers aside.")
        return Structure(word, taught(examples))

    @staticmethod
    def of_shape(name: str, is_flat: bool = False) -> "Structure":
        if name not in SHAPES:
            raise InputError(f"There is no shape {name!r}. The shapes are {', '.join(SHAPES)}.")
        return Structure(name, built_in(SHAPES[name], is_flat))

    @property
    def size(self) -> int | None:
        """As taught. None if it does not repeat, or is built in."""
        return self._family.shown[0].size if self._family.shown else None

    def describe(self) -> str:
        family = self._family
        if not family.shown:
            return f"any size of this: {description(next(p for p in family.sizes(family.accepted) if len(p) > 2))}"
        return description(family.shown[0]) + ", and it can be extended" * bool(family.grown)

    def recognise(self, scene: Scene, among: Sequence[SceneObject] | None = None) -> Match:
        """The whole one, or else the nearest thing to one."""
        sites = _sites(scene, among)
        fit = max((fits[0] for _, fits in self._found(sites, self._family.accepted)), key=self._merit, default=None)
        for like in () if fit and fit.is_whole else self._lookalikes(sites):
            if (wrong := miscast(like)) or not fit:
                parts = _seen(like.players.values())
                return Match(False, parts, wrong or "the right spacing of its parts", 1, (), like.pattern.size)
        if not fit:
            usual = self._family.shown[0] if self._family.shown else next(self._family.sizes(self._family.accepted))
            return Match(False, [], f"all of it: {description(usual)}", len(usual))
        parts = _seen(fit.players.values())
        return Match(fit.is_whole, parts, faults(fit), len(fit.absent), fit.strays, fit.pattern.size)

    def build(self, pool: Sequence[SceneObject], size: int | None = None) -> Build:
        """With no size, a built-in shape is as large as the pool allows."""
        pool, family = building_blocks(pool), self._family
        if size is not None:
            options = [self._sized(size)]
        elif not (options := list(family.shown)):
            sizes = itertools.takewhile(lambda pattern: len(pattern) <= len(pool), family.sizes(family.accepted))
            options = [*sizes][:-4:-1] or [self._sized(int(family.accepted))]
        refusals = []
        for pattern in options:
            try:
                return afresh(self.word, pattern, pool)
            except RefusedError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def finish(self, scene: Scene, pool: Sequence[SceneObject], among: Sequence[SceneObject] | None = None) -> Build:
        """Whole ones are left alone, and their parts too."""
        found = [fits for _, fits in self._found(_sites(scene, among), self._family.accepted)]
        spoken_for = {part.id for fits in found if not fits[0].absent for part in fits[0].players.values()}
        partial = [fits for fits in found if not spoken_for & {part.id for part in fits[0].players.values()}]
        if not found:
            raise RefusedError(f"I see no part of {counted(1, self.word)}.")
        if not partial:
            wrong = faults(max((fits[0] for fits in found), key=self._merit))
            raise RefusedError(f"The {self.word} has all its parts already{f', but {wrong}' * bool(wrong)}.")
        pool = [item for item in building_blocks(pool) if item.id not in spoken_for]
        return completed(self.word, max(partial, key=lambda fits: self._merit(fits[0])), scene, pool)

    def extend(
        self,
        scene: Scene,
        pool: Sequence[SceneObject],
        to: int | None = None,
        by: int | None = None,
        among: Sequence[SceneObject] | None = None,
    ) -> Build:
        """By one, if neither is given."""
        self._check_repeats()
        found = [
            (site, fits[0])
            for site, fits in self._found(_sites(scene, among), self._family.least)
            if fits[0].pattern.size
        ]
        if not found:
            raise RefusedError(f"I see no part of {counted(1, self.word)}.")
        site, fit = max(found, key=lambda pair: (not pair[1].absent and len(pair[1].players), self._merit(pair[1])))
        now = fit.pattern.size or 0
        size = now + (1 if by is None else by) if to is None else to
        if size < now or (size == now and not fit.absent):
            raise RefusedError(f"The {self.word} is of size {now} already.")
        if not (fits := site.fits(self._family.spaced(self._sized(size), site.group))) or not fits[0].absent:
            raise RefusedError(f"I can't see how to make this {self.word} of size {size}.")
        return completed(self.word, fits, scene, building_blocks(pool))

    def _check_repeats(self) -> None:
        if not self._family.grown:
            raise RefusedError(f"The {self.word} does not repeat, so I know only one size of it.")

    def _sized(self, size: int) -> Pattern:
        self._check_repeats()
        if pattern := self._family.sized(size):
            return pattern
        if size < (least := next(self._family.sizes(self._family.least)).size or 0):
            raise RefusedError(f"The smallest {self.word} is of size {least}.")
        raise RefusedError(f"I have too few blocks: {counted(1, self.word)} of size {size} takes over {MAX_PARTS}.")

    def _merit(self, fit: Fit) -> tuple[bool, int, int]:
        return fit.is_whole, fit.score + _FAMILIAR * (fit.pattern in self._family.shown), -fit.idle

    def _lookalikes(self, sites: Sequence[Site]) -> Iterator[Fit]:
        """Groups that would be whole, but for what their parts are or for a little spacing."""
        for site, pattern in itertools.product(sites, self._family.shown):
            fits = [fit for fit in site.fits(pattern, True) if fit.is_whole] if len(site.group) == len(pattern) else []
            yield from sorted(fits, key=lambda fit: len(miscast(fit)))[:1]

    def _found(self, sites: Sequence[Site], least: float) -> Iterator[tuple[Site, list[Fit]]]:
        """For each group, its best fits to the nearest pattern, if two parts or more are in place."""
        for site in sites:
            patterns = self._family.near(site.group, least)
            if len(site.group) == 1:  # only parts that stand apart can make it more than a loose block
                patterns = [pattern for pattern in patterns if pattern.is_spaced and not self._family.is_elastic][:2]
            if fits := self._nearest(site, patterns):
                yield site, fits

    def _nearest(self, site: Site, patterns: Sequence[Pattern]) -> list[Fit]:
        found: list[list[Fit]] = []
        for pattern in patterns:
            whole = next((fits[0].pattern for fits in found if fits[0].is_whole), None)
            if whole and (len(pattern) <= len(whole) or (pattern.size or 0) > (whole.size or 0) + 1):
                continue
            if (fits := site.fits(pattern)) and fits[0].is_telling:
                found.append(fits)
        found = [fits for fits in found if not any(fits[0].is_outgrown_by(other[0]) for other in found)]
        return max(found, key=lambda fits: self._merit(fits[0]), default=[])


def _sites(scene: Scene, among: Sequence[SceneObject] | None) -> list[Site]:
    """Only a camera's scene, which has a stamp, can have parts that are there and not in it."""
    seen = scene.objects if among is None else among
    props = filter(is_prop, propped(scene.objects, scene.floor)) if scene.stamp is not None else ()
    objects = building_blocks([*seen, *(prop for prop in props if among is None or overlapping(prop, seen))])
    groups = groups_of(objects)[:_MOST_SITES]
    before = itertools.accumulate(map(len, groups), initial=0)
    return [
        Site(group[: MAX_PARTS + 1], objects) for group, n in zip(groups, before, strict=False) if n < 2 * MAX_PARTS
    ]


def _seen(parts: Iterable[SceneObject]) -> list[SceneObject]:
    return [part for part in parts if not is_prop(part)]
