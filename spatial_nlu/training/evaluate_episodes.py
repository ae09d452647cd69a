"""Whole tasks in physics, through the camera, judged by the simulator's true poses."""

import math
import sys
from collections.abc import Callable, Sequence
from random import Random

from tqdm import tqdm, trange

from spatial_nlu.dialogue.conversation import Conversation, Grounder
from spatial_nlu.training.claims import Case, is_met
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.geometry import footprint
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.scene import Scene, SceneObject, Shape

_TABLE = (0.6, 0.4)
_BOWL = (0.13, 0.13, 0.04)


def scattered(rng: Random, things: Sequence[tuple[str, Shape, tuple[float, float, float]]]) -> Scene:
    """Each is a colour, a shape and a size. Ids count from 0."""
    placed: list[SceneObject] = []
    while len(placed) < len(things):
        color, shape, size = things[len(placed)]
        x, y = (
            rng.uniform(-1, 1) * (side / 2 - 0.01 - size[0] * (0.5 if shape == "bowl" else 0.71)) for side in _TABLE
        )
        fields = {"label": "block" if shape == "box" else shape, "color": color, "shape": shape, "size": size}
        item = SceneObject.parse(
            fields | {"id": str(len(placed)), "position": (x, y, size[2] / 2), "yaw": rng.uniform(0, math.pi)}
        )
        if all(footprint(item).distance(footprint(other)) > 0.02 for other in placed):
            placed.append(item)
        elif rng.random() < 0.005:
            placed.clear()
    return Scene(table=_TABLE, objects=tuple(placed))


def _cube(color: str, width: float = 0.04) -> tuple[str, Shape, tuple[float, float, float]]:
    return color, "box", (width, width, width)


def _ids(numbers: Sequence[int]) -> str:
    return ",".join(map(str, numbers))


def _into_bowls(rng: Random, colors: list[str]) -> Case:
    count = rng.randint(2, 3)
    homes = [*range(count), *rng.choices(range(count), k=rng.randint(0, 2))]
    scene = scattered(rng, [*((color, "bowl", _BOWL) for color in colors[:count]), *(_cube(colors[n]) for n in homes)])
    if rng.random() < 0.5:
        text = rng.choice(
            [
                "put the blocks into the matching bowls",
                "put each block in the bowl of its colour",
                "sort the blocks by colour",
            ]
        )
        return Case(scene, [text], [f"in {count + n} {home}" for n, home in enumerate(homes)])
    return Case(
        scene, [f"put all the blocks in the {colors[0]} bowl"], [f"in {_ids(range(count, count + len(homes)))} 0"]
    )


def _pyramid(rng: Random, colors: list[str]) -> Case:
    width = rng.choice([0.035, 0.04, 0.045])
    scene, (a, b, c, d, e, f, *_) = scattered(rng, [_cube(color, width) for color in colors[:6]]), colors
    if rng.random() < 0.5:
        return Case(
            scene, [rng.choice(["build a pyramid", "stack the six blocks into a pyramid"])], ["pyramid 0,1,2,3,4,5"]
        )
    text = f"make a pyramid with {a}, {b} and {c} on the bottom, {d} and {e} in the middle and {f} on top"
    return Case(scene, [text], ["pyramid 0,1,2,3,4,5", "down 0,1,2", "over 5,3", "over 5,4"])


def _sorted_row(rng: Random, colors: list[str]) -> Case:
    widths = sorted(rng.sample([0.025, 0.03, 0.035, 0.04, 0.045, 0.05, 0.055], rng.randint(4, 5)))
    scene, is_rising = scattered(rng, list(map(_cube, colors, widths))), rng.random() < 0.5
    order = "smallest to largest" if is_rising else "largest to smallest"
    text = f"{rng.choice(['line up the blocks', 'put the blocks in a row'])} from {order}"
    return Case(scene, [text], [f"row {_ids(range(len(widths))[:: 1 if is_rising else -1])}"])


def _tower(rng: Random, colors: list[str]) -> Case:
    count = rng.randint(3, 5)
    things = [_cube(color) for color in colors[: count + rng.randint(0, 1)]]
    names = ", ".join(colors[:count])
    text = rng.choice([f"stack the blocks in the order {names}", f"build a tower, from bottom to top: {names}"])
    return Case(scattered(rng, things), [text], [f"on {_ids(range(count)[::-1])}"])


def _swap(rng: Random, colors: list[str]) -> Case:
    shape: Shape = rng.choice(["box", "cylinder"])
    things = [
        (colors[0], shape, (0.04, 0.04, 0.04)),
        *(_cube(color, rng.choice([0.03, 0.04, 0.05])) for color in colors[1:5]),
    ]
    scene = scattered(rng, things)
    text = f"{rng.choice(['swap', 'exchange'])} {scene['0'].name} {rng.choice(['and', 'with'])} {scene['1'].name}"
    return Case(scene, [text], ["swapped 0,1", "only 0,1"])


EPISODES: dict[str, Callable[[Random, list[str]], Case]] = {
    "blocks into bowls": _into_bowls,
    "pyramid": _pyramid,
    "sorted row": _sorted_row,
    "tower": _tower,
    "swap": _swap,
}


def episode(name: str, seed: object) -> Case:
    rng = Random(f"{name}/{seed}")
    return EPISODES[name](rng, rng.sample(sorted(PALETTE), len(PALETTE)))


def attempt(grounder: Grounder, case: Case) -> tuple[bool, bool, str]:
    """Whether the task is truly complete, whether the robot says that it is, and what it says."""
    rig = Rig(Cell.named(), case.scene)
    turn = Conversation(grounder, rig.executor).say(case.say[0])
    is_complete = all(is_met(claim, case.scene, rig.simulation.truth(), turn) for claim in case.claims)
    return is_complete, turn.status == "done", f"{turn.status}: {turn.message}"


def evaluate_episodes(grounder: Grounder, count: int, seed: int) -> dict[str, float]:
    figures = dict.fromkeys([*EPISODES, "said done, but is not"], 0.0)
    for name in EPISODES:
        for n in trange(count, desc=name, mininterval=10):
            is_complete, is_claimed, reply = attempt(grounder, case := episode(name, f"{seed}/{n}"))
            figures[name] += (is_complete and is_claimed) / count
            figures["said done, but is not"] += is_claimed and not is_complete
            if not (is_complete and is_claimed):
                tqdm.write(f"{name} {n}: {case.say[0]!r}: {reply}", sys.stderr)
    return figures
