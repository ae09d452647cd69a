"""Constraint satisfaction: the most roles that objects can play with every relation between them holding."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import scipy

from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.relations import Bodies
from spatial_nlu.planning.structures.roles import NOTICEABLY
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject

_FINALISTS = 6  # in each frame
_IN_PLACE = 0.4  # of its width, for a part that is cut off from the rest by a missing one


class Search:
    """A relation leaves its other end next to no choice, so a first part decides the rest by propagation."""

    def __init__(
        self, pattern: Pattern, objects: Sequence[SceneObject], bodies: Bodies, suits: Vector, lenience: float
    ) -> None:
        self._pattern, self._bodies = pattern, bodies
        is_low = np.array([not lowers for lowers in pattern.supports])
        self._may_play = suits & (is_low[:, None] == bodies.is_grounded)
        for role in np.flatnonzero(np.ptp(pattern.bodies.halves, axis=1) > 0).tolist():
            self._may_play[role] &= [pattern.roles[role].lies_like(item) for item in objects]
        is_near = bodies.gaps.max(2) < 0.06 + 2 * max(pattern.bodies.gaps[k[:2]].max() for k in pattern.links)
        is_beside = np.outer(bodies.is_grounded, bodies.is_grounded) & is_near & ~np.eye(len(objects), dtype=bool)
        first, second = np.nonzero(bodies.carries | is_beside)
        errors, excuse = bodies.errors(offsets := pattern.offsets[:, None], first, second)
        holds = ((offsets[..., 3] - excuse - lenience < errors) & (errors < offsets[..., 4] + excuse + lenience)).all(2)
        lower, upper, is_on = np.array([link[:3] for link in pattern.links]).T
        holds &= is_on[:, None] == bodies.carries[first, second]
        holds &= self._may_play[lower][:, first] & self._may_play[upper][:, second]
        sizes = np.array([max(item.size) for item in objects])
        for larger, smaller in () if lenience else pattern.grades:
            holds[(lower == larger) & (upper == smaller)] &= sizes[first] > NOTICEABLY * sizes[second]
            holds[(upper == larger) & (lower == smaller)] &= sizes[second] > NOTICEABLY * sizes[first]
        self._options: dict[tuple[int, int, int], list[int]] = defaultdict(list)  # by link, role and its player
        links, pairs = np.nonzero(holds)
        order = np.argsort(np.abs(errors[links, pairs]).sum(1))
        for link, a, b in zip(
            links[order].tolist(), first[pairs[order]].tolist(), second[pairs[order]].tolist(), strict=True
        ):
            self._options[link, pattern.links[link].first, a].append(b)
            self._options[link, pattern.links[link].second, b].append(a)
        self._may_start = self._may_play & is_low[:, None]

    def best(self, group: int) -> list[dict[int, int]]:
        """Objects by role, starting from one of the first `group` objects."""
        casts, tried = [], set[tuple[int, int]]()
        for role, player in np.argwhere(self._may_start[:, :group]).tolist():
            if (role, player) not in tried:
                casts.append(self._spread({}, role, player))
                tried.update(casts[-1].items())
        return [self._across_gaps(cast) for cast in sorted(casts, key=len, reverse=True)[:_FINALISTS]]

    def _spread(self, cast: dict[int, int], role: int, player: int) -> dict[int, int]:
        cast[role], queue, used = player, [role], {*cast.values(), player}
        for known in queue:
            for link, other in self._pattern.touching[known]:
                if other not in cast:
                    for option in self._options.get((link, known, cast[known]), ()):
                        if option not in used and self._agrees(cast, other, option):
                            cast[other] = option
                            used.add(option)
                            queue.append(other)
                            break
        for upper, lowers in enumerate(self._pattern.supports):  # it is not right without all that it should be on
            if upper in cast and not all(lower in cast for lower in lowers):
                del cast[upper]
        return cast

    def _agrees(self, cast: Mapping[int, int], role: int, player: int) -> bool:
        return all(
            cast[other] in self._options.get((link, role, player), ())
            for link, other in self._pattern.touching[role]
            if other in cast
        )

    def _across_gaps(self, cast: dict[int, int]) -> dict[int, int]:
        """Where the parts so far say that the others should be, each by the nearest of them."""
        ideal, bodies = self._pattern.bodies, self._bodies
        roles, players = np.array(list(cast.items())).T
        nearest = scipy.spatial.distance.cdist(ideal.centres, ideal.centres[roles]).argmin(1)
        scale = (bodies.widths[players] / ideal.widths[roles]).mean()
        places = bodies.centres[players[nearest]] + (ideal.centres - ideal.centres[roles[nearest]]) * scale
        is_there = self._may_start & (scipy.spatial.distance.cdist(places, bodies.centres) < _IN_PLACE * bodies.widths)
        for role, player in np.argwhere(is_there).tolist():
            if role not in cast and player not in cast.values() and self._agrees(cast, role, player):
                self._spread(cast, role, player)
        return cast
