"""Recalling the arrangements that the operator has shown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import scipy

from spatial_nlu.planning.common_sense.network import Array, plain
from spatial_nlu.planning.common_sense.template_network import box_of, clearance
from spatial_nlu.world.geometry import apart, resting_on
from spatial_nlu.world.scene import MAX_METRES, Scene, SceneObject

_SAME_SORT = 0.68  # the cosine from which one label stands in for another, as "coffee mug" does for "mug"
_BY_COLOR, _BY_SIZE = 0.05, 0.02


class Recalled(NamedTuple):
    offset: Array
    rests: bool


class Shown:
    """Of two arrangements that fit equally, the later counts."""

    def __init__(self, arrangements: Sequence[Sequence[SceneObject]], vectors: Mapping[str, Array]) -> None:
        self._arrangements, self._vectors = [list(one) for one in reversed(arrangements) if one], vectors

    def pair(self, item: SceneObject, anchor: SceneObject) -> Recalled | None:
        """How the two likest things stood. Of several such pairs, the closest, and then that nearest the operator."""
        best, found = 0.0, None
        for parts in self._arrangements:
            as_item, as_anchor = self._likeness([item, anchor], parts)
            scores = (np.outer(as_item, as_anchor) * (1 - np.eye(len(parts)))).round(2)
            if scores.max() > best:
                pairs = [(parts[i], parts[j]) for i, j in np.argwhere(scores == scores.max())]
                best = scores.max()
                found = min(pairs, key=lambda pair: apart(*pair) + 0.1 * pair[1].position[1]), parts
        if found is None:
            return None
        (one, other), parts = found
        box, anchor_box = box_of(one), box_of(other)
        return Recalled((box - anchor_box)[:2] / clearance(anchor_box, box), supports(parts).get(one.id) == other.id)

    def whole(self, items: Sequence[SceneObject]) -> tuple[dict[str, SceneObject], dict[str, str]]:
        """By id, the part that each item plays in the arrangement that fits best; and which item rests on which."""
        best = 0.0
        roles: dict[str, SceneObject] = {}
        resting: dict[str, str] = {}
        for parts in self._arrangements:
            likeness = self._likeness(items, parts)
            travel = np.array([[apart(item, part) for part in parts] for item in items])
            rows, columns = scipy.optimize.linear_sum_assignment(likeness - 1e-3 * travel, maximize=True)
            cast = {items[i].id: parts[j] for i, j in zip(rows, columns, strict=True) if likeness[i, j]}
            score = likeness[rows, columns].sum().round(2)
            if score > best and len(cast) >= max(2, min(len(items), len(parts)) / 2):
                players = {part.id: key for key, part in cast.items()}
                best, roles = score, cast
                resting = {players[a]: players[b] for a, b in supports(parts).items() if {a, b} <= players.keys()}
        return roles, resting

    def _likeness(self, items: Sequence[SceneObject], parts: Sequence[SceneObject]) -> Array:
        """Zero for different sorts of thing. Among those of one sort, label, colour and size decide."""
        ours, theirs = (np.array([self._vectors[plain(one.label)] for one in group]) for group in (items, parts))
        unlike = [
            [
                _BY_COLOR * ((item.color != part.color) + (item.number != part.number))
                + _BY_SIZE * min(1, abs(np.log(np.prod(item.size) / np.prod(part.size))))
                for part in parts
            ]
            for item in items
        ]
        return np.where(ours @ theirs.T >= _SAME_SORT, ours @ theirs.T - unlike, 0)


def supports(parts: Sequence[SceneObject]) -> dict[str, str]:
    """By id, the highest thing that each rests on or in."""
    scene = Scene(table=(MAX_METRES, MAX_METRES), objects=()).with_objects(parts)
    rising = sorted(parts, key=lambda part: part.bottom)
    return {above.id: part.id for part in rising for above in resting_on(part, scene)}
