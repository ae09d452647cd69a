"""The moves that plans take, against the fewest that a breadth-first search of the blocks world finds."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from random import Random

from tqdm import tqdm, trange

from spatial_nlu.dialogue.conversation import Grounder
from spatial_nlu.training.claims import Case
from spatial_nlu.training.evaluate_tasks import judge
from spatial_nlu.world.scene import Scene, SceneObject

_COLORS = ("red", "green", "blue", "yellow", "purple", "orange")
_WIDTH, _PITCH = 0.04, 0.12
Stacks = frozenset[tuple[int | None, tuple[str, ...]]]  # each by its first place, or None, and from the bottom up


def _successors(stacks: Stacks, places: int) -> Iterator[Stacks]:
    for place, (*rest, top) in stacks:
        others = stacks - {(place, (*rest, top))} | ({(place, tuple(rest))} if rest else set())
        free = {None, *range(places)} - ({at for at, _ in others} - {None})
        yield from (frozenset(others | {(at, (top,))}) for at in free)
        yield from (frozenset(others - {(at, stack)} | {(at, (*stack, top))}) for at, stack in others)


def fewest(start: Stacks, places: int, is_goal: Callable[[Stacks], bool]) -> int:
    """A block may go on any other, to one of the numbered `places`, or anywhere else."""
    depths, queue = {start: 0}, deque([start])
    while not is_goal(stacks := queue.popleft()):
        for successor in _successors(stacks, places):
            if successor not in depths:
                depths[successor] = depths[stacks] + 1
                queue.append(successor)
    return depths[stacks]


def _task(rng: Random, stacks: list[list[str]]) -> tuple[str, list[str], int]:
    """Its words, what must then hold, and the fewest moves."""
    names = rng.sample([name for stack in stacks for name in stack], rng.randint(3, sum(map(len, stacks))))
    loose, kind = frozenset((None, tuple(stack)) for stack in stacks), rng.choice(["tower", "chain", "swap"])
    if kind == "tower":
        least = fewest(loose, 0, lambda now: any(stack[: len(names)] == tuple(names) for _, stack in now))
        return f"build a tower, from bottom to top: {', '.join(names)}", [f"on {','.join(names[::-1])}"], least
    if kind == "chain":
        a, b, c = names[:3]
        least = fewest(loose, 0, lambda now: any(f"{c} {b} {a}" in " ".join(stack) for _, stack in now))
        return f"put the {a} block on the {b} block and the {b} block on the {c} block", [f"on {a},{b},{c}"], least
    a, b = names[:2]
    spots = {name: (at, level) for at, stack in enumerate(stacks) for level, name in enumerate(stack)}
    wanted = {(*spots[b], a), (*spots[a], b)}
    wanted |= {
        (*spot, name)
        for name, spot in spots.items()
        if name not in (a, b) and any(spot[0] == at and spot[1] < level for at, level, _ in wanted)
    }

    def is_swapped(now: Stacks) -> bool:
        return wanted <= {(at, level, name) for at, stack in now for level, name in enumerate(stack)}

    least = fewest(frozenset(enumerate(map(tuple, stacks))), len(stacks), is_swapped)
    return f"swap the {a} block and the {b} block", [f"swapped {a},{b}"], least


def evaluate_economy(grounder: Grounder, count: int, seed: int) -> dict[str, float]:
    """Four or five blocks in random stacks, which are to become a tower, a chain of two moves, or a swap."""
    ratios, wrong = [], 0
    for n in trange(count, desc="tasks", mininterval=5):
        rng = Random(f"{seed}/{n}")
        stacks: list[list[str]] = [[] for _ in range(4)]
        for color in rng.sample(_COLORS, rng.randint(4, 5)):
            rng.choice(stacks).append(color)
        objects = [
            SceneObject(
                id=color,
                label="block",
                color=color,
                position=((at - 1.5) * _PITCH, 0, (level + 0.5) * _WIDTH),
                size=(_WIDTH,) * 3,
            )
            for at, stack in enumerate(stacks)
            for level, color in enumerate(stack)
        ]
        text, claims, least = _task(rng, [*filter(None, stacks)])
        turn, unmet = judge(grounder, Case(Scene(table=(0.6, 0.4), objects=tuple(objects)), [text], claims))
        if unmet or len(turn.moves) != least:
            tqdm.write(f"{stacks}: {text}: {turn.moves}, against {least}: {turn.message}", sys.stderr)
        wrong += bool(unmet)
        ratios.append((len(turn.moves), least))
    made, least = map(sum, zip(*ratios, strict=True))
    worst = max(moves / max(fewest_moves, 1) for moves, fewest_moves in ratios)
    return {"moves": made, "fewest": least, "ratio": made / least, "worst ratio": worst, "not achieved": wrong}
