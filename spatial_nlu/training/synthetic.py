"""The synthetic task of the Lang-UNet paper, rebuilt from its description. Nothing is trained on it."""

import itertools
from random import Random

from spatial_nlu.training.example import Example
from spatial_nlu.world.scene import Scene, SceneObject

_KINDS = "apple banana orange lemon pear peach mango tomato potato onion carrot cucumber".split()
_ORDINALS = "first second third fourth fifth".split()
_COLUMNS, _ROWS, _PITCH = 8, 6, 0.1
_Cell = tuple[int, int]


def synthetic_example(rng: Random) -> Example:
    """Up to 24 objects of 12 kinds and varied sizes, loosely on a grid, and an instruction to pick one."""
    kind, other, *rest = rng.sample(_KINDS, len(_KINDS))
    cells = rng.sample(list(itertools.product(range(_COLUMNS), range(_ROWS))), _COLUMNS * _ROWS)
    widths = rng.sample([0.03 + 0.005 * k for k in range(9)], 9)
    task, count = rng.choice(["size", "row", "nth", "relation"]), rng.randint(3, 5)
    column, row = rng.randrange(_COLUMNS - count + 1), rng.randrange(1, _ROWS - 1)
    line = [(column + k, row) for k in range(count)]
    fixed: dict[_Cell, str] = {}
    if task == "size":
        word, choose = rng.choice([("largest", max), ("smallest", min)])
        fixed, phrase = dict.fromkeys(cells[:count], kind), f"the {word} {kind}"
        target = cells[widths.index(choose(widths[:count]))]
    elif task == "row":
        word, target = rng.choice([("leftmost", line[0]), ("rightmost", line[-1])])
        fixed, phrase = dict.fromkeys(line, kind), f"the {word} {kind} from the row of {kind}s"
    elif task == "nth":
        (word, step), n = rng.choice([("top", -1), ("bottom", 1)]), rng.randrange(count)
        fixed = dict.fromkeys(line + [(x, y + step) for x, y in line], kind)
        target, phrase = line[n], f"the {_ORDINALS[n]} {kind} in the {word} row"
    else:
        word, dx, dy = rng.choice(
            [("above", 0, 1), ("below", 0, -1), ("to the left of", -1, 0), ("to the right of", 1, 0)]
        )
        x, y = rng.randrange(1, _COLUMNS - 1), row
        target, phrase = (x + dx, y + dy), f"the {kind} {word} the {other}"
        elsewhere = [
            (u, v)
            for u, v in cells
            if (u, v) != (x, y) and (u - x) * dx + (v - y) * dy <= abs((u - x) * dy + (v - y) * dx)
        ]
        fixed = {(x, y): other} | dict.fromkeys([target, *elsewhere[: count - 1]], kind)
    free = [cell for cell in cells if cell not in fixed][: rng.randint(0, 24 - len(fixed))]
    placed = fixed | {cell: rng.choice(rest) for cell in free}

    objects = []
    for n, ((x, y), label) in enumerate(placed.items()):
        width = widths[n % len(widths)]
        position = (
            (x + 0.5 - _COLUMNS / 2) * _PITCH + rng.uniform(-0.008, 0.008),
            (y + 0.5 - _ROWS / 2) * _PITCH + rng.uniform(-0.008, 0.008),
            width / 2,
        )
        objects.append(SceneObject(id=f"s{n}", label=label, position=position, size=(width,) * 3))
    scene = Scene(table=(_COLUMNS * _PITCH, _ROWS * _PITCH), flat=True, objects=tuple(objects))
    return Example(scene, f"{rng.choice(['Pick', 'Pick up', 'Grab'])} {phrase}", list(placed).index(target))
