"""The free room on a table, and the place in it where margin losses are least."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf

import numpy as np
import scipy

from spatial_nlu.planning.facts import Margin, halves
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.geometry import usual_gap
from spatial_nlu.world.scene import Scene, SceneObject

XY = tuple[float, float]
_STEP, _MOST_STEPS = 0.005, 160
_EDGE = 0.003
_ELBOW_ROOM, _SHADOW = 0.022, 0.7  # the camera looks from the front: a tall thing hides this share of its height
_FINGER_ROOM = 0.012
_BANNED = 0.03
# In moves:
_CROWDED, _HIDDEN, _NOT_YET_FREE, _PER_METRE = 0.04, 0.1, 0.12, 0.1


@dataclass(frozen=True)
class Limits:
    """What the arm cannot do: go outside the outline of its `reach`, or take an object to a `banned` place."""

    reach: Sequence[XY] = ()
    banned: Sequence[tuple[str, XY]] = ()

    def margins(self, key: str, offset: XY = (0, 0)) -> list[Margin]:
        sides = scipy.spatial.ConvexHull(self.reach).equations if len(self.reach) > 2 else ()
        return [Margin({(key, 0): x, (key, 1): y}, c + x * offset[0] + y * offset[1]) for x, y, c in sides]


@dataclass
class Room:
    """`taken` are in the way for good. What is `leaving` is in the way only until it has been moved."""

    scene: Scene
    limits: Limits
    taken: dict[str, SceneObject]
    leaving: dict[str, SceneObject] = field(default_factory=dict)

    @property
    def gap(self) -> float:
        return usual_gap(self.scene.flat)

    @property
    def fingers(self) -> float:
        return self.gap - 0.001

    def edges(self, item: SceneObject) -> XY:
        """How far from the middle of the table it can be."""
        x, y = (self.scene.table[axis] / 2 - halves(item)[axis] - _EDGE for axis in (0, 1))
        return x, y

    def best(
        self,
        whole: SceneObject,
        losses: Iterable[Margin],
        known: Mapping[str, SceneObject],
        clearances: Mapping[str, float] = {},
        parts: Sequence[SceneObject] = (),
        bargains: Mapping[XY, float] = {},
    ) -> XY | None:
        """The best centre for a rigid `whole`, whose `parts` are placed about its centre.

        The losses' other objects are `known`. `bargains` are places where that many moves are saved.
        """
        parts = parts or [whole.at((0, 0, whole.size[2] / 2))]
        losses = [self._bound(margin, whole.id, known) for margin in losses]
        for offset in {part.position[:2] for part in parts} if self.limits.reach else ():
            losses += self.limits.margins(whole.id, offset)
        near = [known[key] for key in clearances]
        axes = [self._axis(whole, axis, losses, near, clearances, bargains) for axis in (0, 1)]
        if not all(map(len, axes)):
            return None
        grid = axes[0][:, None], axes[1][None, :]
        cost = _PER_METRE * np.sqrt((grid[0] - whole.position[0]) ** 2 + (grid[1] - whole.position[1]) ** 2)
        for factors, constant, weight in losses:
            excess = constant + sum(factor * grid[axis] for (_, axis), factor in factors.items())
            cost += np.where(excess > 1e-6, inf, 0) if weight == inf else weight * np.maximum(excess, 0)
        self._add_obstacles(cost, axes, parts, {**self.taken, **{one.id: one for one in near}}, clearances)
        for (x, y), saved in bargains.items():
            cost[np.ix_(axes[0] == x, axes[1] == y)] -= saved * (1 + _NOT_YET_FREE)
        column, row = np.unravel_index(cost.argmin(), cost.shape)
        return (float(axes[0][column]), float(axes[1][row])) if cost[column, row] < inf else None

    @staticmethod
    def _bound(margin: Margin, key: str, known: Mapping[str, SceneObject]) -> Margin:
        fixed = sum(by * known[other].position[axis] for (other, axis), by in margin.factors.items() if other != key)
        own = {coordinate: by for coordinate, by in margin.factors.items() if coordinate[0] == key}
        return Margin(own, margin.constant + fixed, margin.weight)

    def _axis(
        self,
        whole: SceneObject,
        axis: int,
        losses: list[Margin],
        near: list[SceneObject],
        clearances: Mapping[str, float],
        bargains: Iterable[XY],
    ) -> Vector:
        """An even lattice, and each coordinate at which a loss begins."""
        edge = self.edges(whole)[axis]
        exact = [-m.constant / m.factors[whole.id, axis] for m in losses if list(m.factors) == [(whole.id, axis)]]
        exact += [
            one.position[axis] + side * (halves(one)[axis] + halves(whole)[axis] + clearances[one.id] + 1e-3 * 0.5)
            for one in near
            for side in (-1, 1)
        ]
        even = np.linspace(-edge, edge, min(int(2 * max(edge, 0) / _STEP) + 2, _MOST_STEPS))
        found = np.unique(np.append(even, [*exact, whole.position[axis], *(place[axis] for place in bargains)]))
        return np.asarray(found[np.abs(found) <= edge + _EDGE])

    def _add_obstacles(
        self,
        cost: Vector,
        axes: list[Vector],
        parts: Sequence[SceneObject],
        taken: Mapping[str, SceneObject],
        clearances: Mapping[str, float],
    ) -> None:
        def boxes(items: Iterable[SceneObject]) -> Vector:
            return np.array([(*item.position[:2], *halves(item), item.top) for item in items]).reshape(-1, 5)

        def cover(others: Vector, grown: Vector | float, own: Vector, shadow: float = 0) -> Vector:
            """How many of the others each place would bring a part too near to."""
            centres = (others[:, None, :2] - own[:, :2]).reshape(-1, 2)
            reach = ((others[:, 2:4] + np.reshape(grown, (-1, 1)))[:, None] + own[:, 2:4]).reshape(-1, 2)
            low, high = centres - reach, centres + reach
            if shadow:
                rise = (others[:, None, 4] - own[:, 4]).ravel()
                low[:, 1], high[:, 1] = centres[:, 1], centres[:, 1] + (reach[:, 1] + shadow * rise) * (rise > 0.02)
            counts = np.zeros((len(axes[0]) + 1, len(axes[1]) + 1), np.int32)
            starts = [np.searchsorted(axes[axis], low[:, axis], "right") for axis in (0, 1)]
            ends = [np.maximum(np.searchsorted(axes[axis], high[:, axis]), starts[axis]) for axis in (0, 1)]
            for xs, ys, sign in ((starts, starts, 1), (ends, starts, -1), (starts, ends, -1), (ends, ends, 1)):
                np.add.at(counts, (xs[0], ys[1]), sign)
            return np.asarray(counts.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1])

        own, others = boxes(parts), boxes(taken.values())
        cost[cover(others, np.array([clearances.get(key, self.fingers) for key in taken]), own) > 0] = inf
        cost += _CROWDED * (cover(others, _ELBOW_ROOM, own) > 0) + _HIDDEN * (cover(others, 0, own, _SHADOW) > 0)
        ground = own[own[:, 4] < own[:, 4].min() + 0.015]
        cost += _NOT_YET_FREE * np.minimum(cover(boxes(self.leaving.values()), _FINGER_ROOM, ground), 6)
        for part, box in zip(parts, own, strict=True):
            if spots := [(*xy, 0, 0, 0) for key, xy in self.limits.banned if key == part.id]:
                cost[cover(np.array(spots), _BANNED, box[None] * (1, 1, 0, 0, 0)) > 0] = inf
