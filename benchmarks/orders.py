"""Things to ask of a cell, each with a test of whether it has come true."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from spatial_nlu.world.geometry import footprint, is_on_table, resting_on
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.relations import HEADINGS, holds
from spatial_nlu.world.scene import Scene, SceneObject

AT_GOAL = 0.005
_SIDES = {"left": "left of", "right": "to the right of", "front": "in front of", "behind": "behind"}
_WAYS = {"left": "to the left", "right": "to the right", "front": "towards me", "behind": "away from me"}
_VERBS = ("put", "move", "place", "please put")


class Order(NamedTuple):
    text: str
    is_true: Callable[[Scene], bool]


def table_of(count: int, rng: Random) -> Scene:
    """Numbered blocks of any colour, on the default cell's table."""
    places = rng.sample([(0.075 * x - 0.225, 0.075 * y - 0.15, 0.02) for x in range(7) for y in range(5)], count)
    colors = [color for color in PALETTE if color != "black"]  # its number could not be read
    blocks = (
        SceneObject(id=str(n), label=f"block {n}", color=rng.choice(colors), position=place, size=(0.04,) * 3)
        for n, place in enumerate(places, 1)
    )
    return Scene(table=(0.6, 0.4), objects=tuple(item.at(item.position, rng.uniform(-0.4, 0.4)) for item in blocks))


def is_free(item: SceneObject, scene: Scene, but: str = "", gap: float = 0.012) -> bool:
    others = (other for other in scene.others(item.id) if other.id != but)
    return is_on_table(item, scene) and all(footprint(item).distance(footprint(other)) > gap for other in others)


def loose(scene: Scene) -> list[SceneObject]:
    """The numbered blocks with nothing on them."""
    return [item for item in scene.objects if item.number is not None and not resting_on(item, scene)]


def _pairs(scene: Scene, rng: Random) -> Iterator[tuple[SceneObject, SceneObject, str]]:
    anchors = [item for item in scene.objects if item.number is not None or item.is_container]
    found = [(item, other, side) for item in loose(scene) for other in anchors if other is not item for side in _SIDES]
    yield from rng.sample(found, len(found))


def related(item: SceneObject, relation: str, anchor: SceneObject) -> Callable[[Scene], bool]:
    return lambda now: holds(relation, now[item.id], now[anchor.id], now)


def beside(scene: Scene, rng: Random) -> Order | None:
    for item, anchor, side in _pairs(scene, rng):
        step = (item.size[0] + max(anchor.size[:2])) * 0.6 + 0.01
        x, y = (at + step * way for at, way in zip(anchor.position, HEADINGS[side], strict=False))
        if anchor.bottom < 0.002 and is_free(item.at((x, y, item.size[2] / 2)), scene, anchor.id):
            return Order(f"{rng.choice(_VERBS)} {item.name} {_SIDES[side]} {anchor.name}", related(item, side, anchor))
    return None


def onto(scene: Scene, rng: Random) -> Order | None:
    for item, anchor, _ in _pairs(scene, rng):
        if anchor.top < 0.1 and not resting_on(anchor, scene):
            word = "in" if anchor.is_container else "on"
            return Order(f"{rng.choice(_VERBS)} {item.name} {word} {anchor.name}", related(item, word, anchor))
    return None


def nudge(scene: Scene, rng: Random) -> Order | None:
    for item, _, side in _pairs(scene, rng):
        centimetres = rng.randint(3, 15)
        x, y = (at + centimetres / 100 * way for at, way in zip(item.position, HEADINGS[side], strict=False))
        if item.bottom < 0.002 and is_free(item.at((x, y, item.position[2])), scene):
            return Order(
                f"move {item.name} {centimetres} cm {_WAYS[side]}", at_place(item.at((x, y, item.position[2])))
            )
    return None


def at_place(*items: SceneObject, reach: float = AT_GOAL) -> Callable[[Scene], bool]:
    return lambda now: all(math.dist(now[item.id].position, item.position) <= reach for item in items)


def swap(scene: Scene, rng: Random) -> Order | None:
    flat = [item for item in loose(scene) if item.bottom < 0.002]
    if len(flat) < 2:
        return None
    first, second = rng.sample(flat, 2)
    return Order(f"swap {first.name} and {second.name}", at_place(first.at(second.position), second.at(first.position)))


def tower(scene: Scene, rng: Random) -> Order | None:
    flat = [item for item in loose(scene) if item.bottom < 0.002]
    if len(flat) < 3:
        return None
    low, middle, high = rng.sample(flat, 3)
    steps = related(middle, "on", low), related(high, "on", middle)
    text = f"put {middle.name} on {low.name}, then put {high.name} on {middle.name}"
    return Order(text, lambda now: all(step(now) for step in steps))
