"""How a group of objects fits a pattern, whichever way round it stands."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spatial_nlu.planning.structures.frames import QUARTER, Frame, frames_at, headings, steps_to_neighbours
from spatial_nlu.planning.structures.grouping import JOINED, gaps_between
from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.props import is_prop
from spatial_nlu.planning.structures.relations import Bodies
from spatial_nlu.planning.structures.search import Search
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject

_MOST_NEARBY, _NEARBY = 12, 0.2
_LENIENCE = 0.3


@dataclass(frozen=True)
class Fit:
    """The object that plays each role that is filled. `strays` are built into it, but play none.

    The `idle` are the rest of its group.
    """

    pattern: Pattern
    frame: Frame
    players: Mapping[int, SceneObject]
    strays: Sequence[SceneObject]
    idle: int

    @property
    def absent(self) -> list[int]:
        return [role for role in range(len(self.pattern)) if role not in self.players]

    @property
    def is_whole(self) -> bool:
        return len(self.players) == len(self.pattern) and not self.strays

    @property
    def is_telling(self) -> bool:
        """Whether it is more than a likeness by chance, as of two pillars in a row of spares."""
        return not self.absent or len(self.players) >= max(2, self.idle)

    def is_outgrown_by(self, other: "Fit") -> bool:
        """A whole one may be the start of a larger: an arch and a pillar are an unfinished arcade."""
        own = {part.id for part in self.players.values()}
        ends = ([other.players.get(role) for role in link[:2]] for link in other.pattern.links)
        return self.is_whole and own < {part.id for pair in ends if all(pair) for part in pair if part}

    @property
    def score(self) -> int:
        return 4 * len(self.players) - len(self.pattern) - len(self.strays)


class Site:
    """A group of objects, and those near it, which may be parts cut off by a missing one."""

    def __init__(self, group: Sequence[SceneObject], others: Sequence[SceneObject] = ()) -> None:
        inside, centres = {item.id for item in group}, np.array([item.position[:2] for item in group])
        away = {o.id: np.hypot(*(centres - o.position[:2]).T).min() for o in others if o.id not in inside}
        near = sorted((o for o in others if away.get(o.id, math.inf) < _NEARBY), key=lambda o: away[o.id])
        self.group, self.objects = group, [*group, *near[:_MOST_NEARBY]]
        self._floor, self._headings = min(item.bottom for item in group), headings(group)
        self._views: dict[Frame, tuple[list[SceneObject], Bodies]] = {}

    @cached_property
    def _gaps(self) -> Vector:
        return gaps_between(self.objects)

    def fits(self, pattern: Pattern, is_lenient: bool = False) -> list[Fit]:
        """The best, which may be several. To be lenient is to overlook what the parts are, and some of where."""
        suits = np.array([[is_lenient or role.suits(item) for item in self.objects] for role in pattern.roles])
        found: list[Fit] = []
        for frame in self._frames(pattern):
            if frame not in self._views:
                seen = [frame.inward(item) for item in self.objects]
                self._views[frame] = seen, Bodies(seen)
            seen, bodies = self._views[frame]
            may_belong = [n < len(self.group) or _is_squared(item) for n, item in enumerate(seen)]
            for cast in Search(pattern, seen, bodies, suits & may_belong, _LENIENCE * is_lenient).best(len(self.group)):
                if not found or len(cast) >= len(found[0].players):
                    players = {role: self.objects[n] for role, n in sorted(cast.items())}
                    found = [fit for fit in found if len(fit.players) == len(cast)]
                    strays = self._strays(pattern, list(cast.values()))
                    idle = {item.id for item in self.group} - {item.id for item in (*players.values(), *strays)}
                    found.append(Fit(pattern, frame, players, strays, len(idle)))
        best = max((fit.score for fit in found), default=0)
        return [fit for fit in found if fit.score == best]

    def _frames(self, pattern: Pattern) -> Iterator[Frame]:
        for heading in self._headings:
            yield from frames_at(heading, self._floor)
        if pattern.is_oblique and len(steps := steps_to_neighbours(self.group)) > 2:  # its axes are nothing to go by
            link = next(link for link in pattern.links if not link.is_on)
            x, y = pattern.bodies.centres[link.second] - pattern.bodies.centres[link.first]
            for step_x, step_y in steps[:8]:
                for turn, hand in ((0, 1), (0, -1), (math.pi, 1), (math.pi, -1)):
                    yield Frame(math.atan2(step_y, step_x) + turn - hand * math.atan2(y, x), hand < 0, self._floor)

    def _strays(self, pattern: Pattern, playing: list[int]) -> list[SceneObject]:
        """What is as near to a part as its parts are to each other."""
        reach = JOINED
        if not any(pattern.supports):
            reach = max(reach, 1.2 * float(np.median(np.sort(pattern.bodies.gaps.max(2))[:, 1])))
        gaps = self._gaps[playing].min(0)
        is_stray = (gaps < JOINED) | ((gaps < reach) & (np.arange(len(gaps)) < len(self.group)))
        return [item for n, item in enumerate(self.objects) if is_stray[n] and n not in playing and not is_prop(item)]


def _is_squared(item: SceneObject) -> bool:
    """A loose block may lie where a part is wanted by chance, but seldom squarely too."""
    return item.is_round or abs(math.remainder(item.yaw, QUARTER)) < 0.2
