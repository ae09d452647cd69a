"""One size of one structure: roles, and the relations between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from spatial_nlu.planning.structures.relations import Bodies, Link, links_of
from spatial_nlu.planning.structures.roles import Role, form, shared_roles
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject

MAX_PARTS = 64
_LARGER = 1.12


@dataclass(frozen=True, eq=False)
class Pattern:
    """Roles are in order from the bottom up. In each pair of `grades`, the first is the larger part."""

    roles: Sequence[Role]
    links: Sequence[Link]
    grades: Sequence[tuple[int, int]] = ()
    size: int | None = None

    @staticmethod
    def of(parts: Sequence[SceneObject], size: int | None = None) -> "Pattern":
        """Of parts in their own frame."""
        parts = sorted(parts, key=lambda part: (round(part.bottom, 2), part.position[:2]))
        roles = shared_roles([parts])
        pattern = Pattern(roles, list(links_of(Bodies(parts), roles)), size=size)
        return replace(pattern, grades=pattern._grades_in(parts) if pattern._tapers else ())

    def __len__(self) -> int:
        return len(self.roles)

    @cached_property
    def models(self) -> list[SceneObject]:
        return [role.model for role in self.roles]

    @cached_property
    def bodies(self) -> Bodies:
        return Bodies(self.models)

    @cached_property
    def offsets(self) -> Vector:
        """By link and axis."""
        return np.array([link.offsets for link in self.links]).reshape(-1, 2, 5)

    @cached_property
    def supports(self) -> list[list[int]]:
        return [[link.first for link in self.links if link.is_on and link.second == n] for n in range(len(self))]

    @cached_property
    def levels(self) -> list[int]:
        levels: list[int] = []
        for lowers in self.supports:
            levels.append(max((levels[lower] + 1 for lower in lowers), default=0))
        return levels

    @cached_property
    def touching(self) -> list[list[tuple[int, int]]]:
        """For each role, its links by number, with the role at the other end."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.roles]
        for number, link in enumerate(self.links):
            found[link.first].append((number, link.second))
            found[link.second].append((number, link.first))
        return found

    @cached_property
    def is_spaced(self) -> bool:
        return any(offset.space for link in self.links for offset in link.offsets)

    @cached_property
    def is_oblique(self) -> bool:
        """Whether no two neighbours on the table are in line, or few are, as in a ring."""
        beside = [all(offset.step for offset in link.offsets) for link in self.links if not link.is_on]
        return 2 * sum(beside) > len(beside)

    def shared_with(self, examples: Sequence[Sequence[SceneObject]]) -> "Pattern":
        """Loosened to take in more examples, whose parts are in its frame and in the order of its roles."""
        offsets, ends = self.offsets.copy(), np.array([link[:2] for link in self.links]).T
        for parts in examples:
            errors, _ = Bodies(parts).errors(offsets, *ends)
            offsets[..., 3] = np.minimum(offsets[..., 3], errors - 0.1)
            offsets[..., 4] = np.maximum(offsets[..., 4], errors + 0.1)
        links = [
            link._replace(
                offsets=tuple(
                    o._replace(low=low, high=high) for o, (*_, low, high) in zip(link.offsets, new, strict=True)
                )
            )
            for link, new in zip(self.links, offsets.tolist(), strict=True)
        ]
        grades = self._grades_in(self.models)
        is_graded = all(self._grades_in(parts) == grades for parts in examples)
        return Pattern(shared_roles([self.models, *examples]), links, grades if is_graded else (), self.size)

    def _grades_in(self, parts: Sequence[SceneObject]) -> list[tuple[int, int]]:
        pairs = [pair for link in self.links for pair in ((link.first, link.second), (link.second, link.first))]
        return [
            (a, b)
            for a, b in pairs
            if form(parts[a]) == form(parts[b]) and max(parts[a].size) > _LARGER * max(parts[b].size)
        ]

    @property
    def _tapers(self) -> bool:
        """In one example, sizes are taken to be meant only if they change at every step in one direction."""
        grades, centres = self._grades_in(self.models), np.array([model.position for model in self.models])
        steps = {(a, b): centres[b] - centres[a] for link in self.links for a, b in (link[:2], link[1::-1])}
        return len(grades) > 1 and any(
            set(grades) == {pair for pair, step in steps.items() if sign * step[axis] > 0.015}
            and len({round(centres[role, axis], 2) for pair in grades for role in pair}) > 2
            for axis in range(3)
            for sign in (-1, 1)
        )
