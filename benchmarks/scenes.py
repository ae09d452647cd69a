"""Tables to time things on."""

from random import Random

from spatial_nlu.training.tables import COLORS, THINGS
from spatial_nlu.world.scene import Scene, SceneObject


def scene_of(count: int, numbered: bool, rng: Random) -> Scene:
    side = int((3 * count) ** 0.5)
    cells = rng.sample([(x, y) for x in range(side) for y in range(side)], count)
    objects = [
        SceneObject(
            id=str(n),
            label=f"block {n + 1}" if numbered else rng.choice(["block", rng.choice(THINGS)]),
            color=None if numbered else rng.choice(COLORS),
            position=(0.07 * (x - side / 2 + 0.5), 0.07 * (y - side / 2 + 0.5), 0.02),
            size=(0.04, 0.04, 0.04),
        )
        for n, (x, y) in enumerate(cells)
    ]
    return Scene(table=(0.07 * side + 0.1,) * 2, objects=tuple(objects))
