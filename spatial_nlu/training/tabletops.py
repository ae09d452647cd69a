"""Random scenes that stand up under physics, and random conditions to see them in."""

import math
from random import Random
from typing import Any

from spatial_nlu.sim.camera import Conditions
from spatial_nlu.world.geometry import fits_inside, footprint, is_on_table
from spatial_nlu.world.looks import NUMBERS, PALETTE
from spatial_nlu.world.scene import Scene, SceneObject


def random_tabletop(rng: Random, cluttered: bool) -> Scene:
    """3 to 12 blocks, cards, bowls and trays. If `cluttered`, blocks also touch, stack and lie in containers."""
    scene = Scene(table=(0.6, 0.4), objects=())
    count = rng.randint(3, 12)
    numbers = rng.sample(NUMBERS, count)
    kinds = rng.choices(["bowl", "tray"], k=rng.choice([0, 1, 1, 2]) if count > 3 else 1) + ["card"] * rng.choice(
        [0, 0, 1]
    )
    for kind, number in zip(kinds + ["block"] * count, numbers, strict=False):
        item = _random_object(rng, kind, number)
        for _ in range(200):
            placed = _beside_or_on(rng, item, scene) if cluttered and kind == "block" and rng.random() < 0.45 else None
            spot = (rng.uniform(-0.3, 0.3), rng.uniform(-0.2, 0.2), item.size[2] / 2)
            loose = item.at(spot, rng.uniform(-math.pi, math.pi))
            if placed is None and _is_clear(loose, scene, 0.003 if cluttered else 0.015):
                placed = loose
            if placed and is_on_table(placed, scene.model_copy(update={"table": (0.59, 0.39)})):
                scene = scene.with_objects([*scene.objects, placed])
                break
    return scene


def _random_object(rng: Random, kind: str, number: int) -> SceneObject:
    width, wide = rng.choice([0.03, 0.04, 0.04, 0.04, 0.05, rng.uniform(0.03, 0.05)]), rng.uniform(0.11, 0.15)
    sizes = {
        "block": (width, width, width),
        "card": (0.063, 0.088, 0.002),
        "bowl": (wide, wide, rng.uniform(0.03, 0.05)),
        "tray": (wide * 1.3, wide, rng.uniform(0.015, 0.03)),
    }
    label = f"block {number}" if kind == "block" and rng.random() < 0.45 else kind
    shape: Any = "box" if kind == "block" else kind
    return SceneObject(
        id=f"n{number}", label=label, color=rng.choice(list(PALETTE)), shape=shape, position=(0, 0, 0), size=sizes[kind]
    )


def _beside_or_on(rng: Random, item: SceneObject, scene: Scene) -> SceneObject | None:
    if not scene.objects:
        return None
    other = rng.choice(scene.objects)
    (x, y, _), half = other.position, item.size[2] / 2
    if other.is_container:
        placed = item.at(
            (x + rng.uniform(-0.03, 0.03), y + rng.uniform(-0.03, 0.03), other.seat + half), rng.uniform(-1, 1)
        )
        return placed if fits_inside(placed, other, 0.002) and _is_clear(placed, scene, 0.001, other) else None
    if other.shape == "card":
        return None
    if rng.random() < 0.5:
        turn = rng.choice([0, 0, rng.uniform(-0.6, 0.6)])
        placed = item.at(
            (x + rng.uniform(-0.003, 0.003), y + rng.uniform(-0.003, 0.003), other.top + half), other.yaw + turn
        )
        return placed if placed.top < 0.15 and _is_clear(placed, scene, 0) else None
    heading, reach = other.yaw + rng.randrange(4) * math.pi / 2, (other.size[0] + item.size[0]) / 2 + 1e-4
    placed = item.at((x + reach * math.cos(heading), y + reach * math.sin(heading), half), other.yaw)
    return placed if other.bottom < 0.001 and _is_clear(placed, scene, 0) else None


def _is_clear(item: SceneObject, scene: Scene, gap: float, but: SceneObject | None = None) -> bool:
    level = (
        other
        for other in scene.objects
        if other is not but and other.top > item.bottom + 1e-4 and other.bottom < item.top
    )
    return all(footprint(item).distance(footprint(other)) > gap for other in level)


def random_conditions(rng: Random) -> Conditions:
    """Light from any side at half to full strength and tinted by up to 15%, with blur, noise and holes."""
    heading, strength = rng.uniform(0, 2 * math.pi), rng.uniform(0.55, 1.0)
    slant, ambient = rng.uniform(0.1, 1.0), rng.uniform(0.5, 0.7)
    red, green, blue = (strength * rng.uniform(0.85, 1) for _ in range(3))
    return Conditions(
        light_direction=(slant * math.cos(heading), slant * math.sin(heading), 1.0),
        light_color=(red, green, blue),
        ambient=ambient,
        diffuse=1 - ambient,
        blur=rng.uniform(0, 0.5),
        color_noise=rng.uniform(0, 3),
        depth_noise=rng.uniform(0, 0.0015),
        holes=rng.uniform(0, 0.01),
    )
