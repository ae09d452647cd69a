"""Short claims about how a task leaves the table, and whether they are true."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from spatial_nlu.world.geometry import apart
from spatial_nlu.world.messages import Turn
from spatial_nlu.world.relations import holds, is_in
from spatial_nlu.world.scene import Scene, SceneObject

_CLOSE = 0.008
Objects = Sequence[SceneObject]


class Case(NamedTuple):
    scene: Scene
    say: list[str]
    claims: list[str]


def is_stack(top_down: Objects) -> bool:
    return all(apart(a, b) < _CLOSE and abs(a.bottom - b.top) < 0.003 for a, b in itertools.pairwise(top_down))


def is_row(items: Objects, axis: int = 0) -> bool:
    steps = np.diff([item.position[axis] for item in items])
    is_straight = np.ptp([item.position[1 - axis] for item in items]) < _CLOSE
    return bool(is_straight and (steps > 0).all() and all(item.bottom < 0.002 for item in items))


def is_pyramid(items: Objects) -> bool:
    ordered = sorted(items, key=lambda item: (round(item.bottom, 2), item.position[0]))
    layers = [list(layer) for _, layer in itertools.groupby(ordered, lambda item: round(item.bottom, 2))]
    return [len(layer) for layer in layers] == list(range(len(layers), 0, -1)) and all(
        math.dist(item.position[:2], np.mean([lower[n].position[:2], lower[n + 1].position[:2]], 0)) < _CLOSE
        for lower, upper in itertools.pairwise(layers)
        for n, item in enumerate(upper)
    )


def is_met(claim: str, before: Scene, after: Scene, turn: Turn) -> bool:
    """A claim is a word and its operands: ids with commas between them, a status or a count."""
    word, operand, *rest = claim.split()
    keys = operand.split(",")
    items = [item for key in keys if (item := after.find(key))]
    displaced = {item.id for item in after.objects if math.dist(item.position, before[item.id].position) > 0.002}
    checks: dict[str, Callable[[], bool]] = {
        "status": lambda: turn.status == operand,
        "moves": lambda: len(turn.moves) == int(operand),
        "order": lambda: [key for key in dict.fromkeys(turn.moves) if key in keys] == keys,
        "only": lambda: displaced == {*keys},
        "still": lambda: displaced.isdisjoint(keys),
        "in": lambda: all(is_in(item, after[rest[0]]) for item in items),
        "count": lambda: sum(is_in(item, after[rest[0]]) for item in after.objects) == int(operand),
        "on": lambda: is_stack(items),
        "tower": lambda: is_stack(sorted(items, key=lambda item: -item.top)),
        "down": lambda: all(item.bottom < 0.002 for item in items),
        "over": lambda: items[0].bottom > items[1].position[2],
        "floor": lambda: all(item.bottom < 0.005 for item in items),
        "row": lambda: is_row(items),
        "line": lambda: is_row(sorted(items, key=lambda item: item.position[0])),
        "column": lambda: is_row(sorted(items, key=lambda item: item.position[1]), 1),
        "pyramid": lambda: is_pyramid(items),
        "at": lambda: apart(items[0], before[keys[1]]) < _CLOSE,
        "near": lambda: math.dist(items[0].position[:2], list(map(float, keys[1:]))) < 0.03,
        "swapped": lambda: all(apart(after[a], before[b]) < _CLOSE for a, b in itertools.permutations(keys)),
    }
    return checks[word]() if word in checks else holds(word, items[0], items[1], after)
