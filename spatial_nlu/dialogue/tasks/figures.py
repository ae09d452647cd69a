"""A shape in words, as a build: how many parts it takes, and which goes where."""

import colorsys
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from spatial_nlu.grounding.lexicon import COLORS
from spatial_nlu.planning.consistency import conflict
from spatial_nlu.planning.facts import Fact, halves
from spatial_nlu.planning.shapes import SHAPES, Build, Cell, in_cells, in_ring, squared
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import usual_gap
from spatial_nlu.world.goals import Goal
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.relations import SCALES
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.wording import counted, listed

Pins = Sequence[tuple[str, SceneObject]]
LINES = ("row", "column", "diagonal", "tower")
_STACKED = ("tower", "pyramid", "staircase")
FROM = {"left": (1, 0, 0), "right": (-1, 0, 0), "front": (0, 1, 0), "behind": (0, -1, 0)}
FROM |= {"bottom": (0, 1, 100), "top": (0, -1, -100)}
_RANKS = {"biggest": ("size", True), "smallest": ("size", False), "tallest": ("height", True)}
_RANKS |= {"shortest": ("height", False), "highest": ("number", True), "lowest": ("number", False)}
_TIGHT, _ONE_HEIGHT = 0.004, 0.0015
_SHUFFLED = 8  # parts; relations among more than this are not searched


def _hue(item: SceneObject) -> float:
    name = next((usual for usual in PALETTE if item.color == usual or item.color in COLORS.get(usual, ())), "gray")
    hue, saturation, _ = colorsys.rgb_to_hsv(*PALETTE[name])
    return hue if saturation > 0.2 else 2


KEYS: dict[str, Callable[[SceneObject], Any]] = {
    "size": lambda item: round(SCALES["big"](item) / 0.002),
    "height": lambda item: round(item.size[2] / 0.002),
    "width": lambda item: round(max(item.size[:2]) / 0.002),
    "number": lambda item: item.number,
    "colour": lambda item: (_hue(item), item.color or ""),
    "rainbow": _hue,
    "kind": lambda item: item.kind,
    "alphabet": lambda item: item.name.removeprefix("the ").casefold(),
}


def cells_for(goal: Goal, name: str, available: int, is_open: bool) -> list[Cell]:
    """`is_open` means that not all that are available need be used."""
    shape, wanted = SHAPES[name], goal.count
    if goal.copies and name in ("row", "column", "grid", "square"):
        along = wanted or math.ceil(available / goal.copies)
        cells = [(n % along, -(n // along), 0.0) for n in range(along * goal.copies if wanted else available)]
        found: list[Cell] = [(-y, -x, z) if name == "column" else (x, y, z) for x, y, z in cells]
    elif shape.is_ring:
        found = [(n, 0, 0) for n in range(wanted or goal.levels or available)]
    elif goal.levels:
        if goal.levels > available:
            raise RefusedError(f"That {name} takes more parts than the {available} that I see to use.")
        found = next(cells for n, cells in enumerate(shape.sizes(), 1) if n == goal.levels or len(cells) > available)
    elif name in LINES:
        step = shape.grows[0]
        found = [(n * step[0], n * step[1], n * step[2]) for n in range(wanted or available)]
    else:
        wanted = wanted or available
        *smaller, found = _up_to(name, wanted)
        if shape.may_be_short:
            found = found[:wanted]
        elif len(found) > wanted and is_open and not goal.count and len(smaller) > 1:
            found = smaller[-1]
        elif len(found) > wanted and len(smaller) > 1:
            raise RefusedError(f"A {name} takes {len(smaller[-1])} or {len(found)} parts, not {wanted}.")
    if len(found) > available or len(found) < 2:
        raise RefusedError(f"That {name} takes {max(len(found), 2)} parts or more, and I see {available} to use.")
    if len(found) < available and not is_open:
        raise RefusedError(f"That {name} takes {counted(len(found), 'part')}, but you named {available}.")
    return found


def _up_to(name: str, count: int) -> list[list[Cell]]:
    """Each size, as far as the first with that many cells."""
    sizes = []
    for cells in SHAPES[name].sizes():
        sizes.append(cells)
        if len(cells) >= count:
            break
    return sizes


def with_ranks_as_order(goal: Goal) -> Goal:
    """ "With the biggest on the left" puts all of them in order."""
    for pin in goal.pins:
        rank = next((trait for trait in pin.things.traits if trait in _RANKS), None)
        if rank and pin.end != "middle" and len(pin.things.names) <= 1 and not pin.things.counts:
            key, is_most = _RANKS[rank]
            order = {"key": goal.key or key, "is_falling": is_most != (pin.end == "last"), "start": pin.end}
            goal = goal.model_copy(update=order | {"pins": [other for other in goal.pins if other is not pin]})
    return goal


def name_of(goal: Goal) -> str:
    """A row that runs from front to back is a column, and "sort" means a row unless it speaks of a top."""
    ends = {goal.start, *(pin.end for pin in goal.pins)}
    name = goal.shape or ("tower" if ends & {"top", "bottom"} else "row")
    return "column" if name == "row" and not goal.copies and ends & {"front", "behind", "top", "bottom"} else name


def figure(
    goal: Goal,
    name: str,
    cells: list[Cell],
    items: list[SceneObject],
    pins: Pins,
    among: Sequence[Fact],
    scene: Scene,
    hub: SceneObject | None = None,
) -> Build:
    """`among` are relations between its own parts. A ring goes round the `hub`."""
    cells = _from(goal.start, cells)
    pinned = _pinned(pins, cells, name)
    rest, role = _ordered(goal, name, [item for item in items if item not in pinned.values()], scene)
    if name == "pyramid" and not (pins or goal.key or goal.start or scene.flat):
        rest = levelled(rest, cells) or rest
    free = iter(rest)
    parts = [pinned.get(cell) or next(free) for cell in cells]
    parts = _related(parts, cells, among, name) if among else parts
    fixed = {part.id for part in pinned.values()} | {one.id for fact in among for one in (fact.item, *fact.others)}
    order = sorted(range(len(cells)), key=lambda n: cells[n][2])
    cells, parts = [cells[n] for n in order], [parts[n] for n in order]
    roles = [part.id if part.id in fixed else (role(part), _outline(part)) for part in parts]
    if SHAPES[name].is_ring:
        return Build(name, in_ring(parts, SHAPES[name].gap, hub), roles)
    cells = [(x, y + z, 0) for x, y, z in cells] if scene.flat else cells
    return Build(name, in_cells(cells, parts, _gap(name, parts, scene)), roles)


def levelled(items: Sequence[SceneObject], cells: Sequence[Cell]) -> list[SceneObject] | None:
    """Parts for the cells, from the bottom up, such that each level is of one height and can be bridged."""
    count = sum(cell[2] == cells[0][2] for cell in cells)
    if not count:
        return []
    for seed in {KEYS["height"](item): item for item in items}.values():
        level = [item for item in items if abs(item.size[2] - seed.size[2]) <= _ONE_HEIGHT][:count]
        used = {item.id for item in level}
        rest = [item for item in items if item.id not in used]
        if len(level) == count and (above := levelled(rest, cells[count:])) is not None:
            return level + above
    return None


def _outline(part: SceneObject) -> tuple[int, ...]:
    """Its size once it is lined up with the table, as far as the camera can tell sizes apart."""
    return tuple(round(half / 0.001) for half in (*halves(squared(part)), part.size[2] / 2))


def _from(end: str | None, cells: list[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: float(np.dot(cell, FROM[end]))) if end in FROM else cells


def _pinned(pins: Pins, cells: list[Cell], name: str) -> dict[Cell, SceneObject]:
    pinned: dict[Cell, SceneObject] = {}
    far = [
        pin for pin in pins if {pin[0], pins[0][0]} in ({"bottom", "top"}, {"left", "right"}) and pin[0] != pins[0][0]
    ]
    if name in LINES and far:  # in a list that began at the other end, the last is the outermost
        pins = [pin for pin in pins if pin not in far] + far[::-1]
    middle = (np.min(cells, 0) + np.max(cells, 0)) / 2
    for end, item in sorted(pins, key=lambda pin: pin[0] == "middle"):
        order = cells[::-1] if end == "last" else _from(end, cells)
        if end == "middle":
            order = sorted(cells, key=lambda cell: round(abs(cell[2] - middle[2]) * 100 + math.dist(cell, middle), 3))
        if item in pinned.values():
            raise RefusedError(f"I can't give {item.name} two places in the {name}.")
        if (cell := next((cell for cell in order if cell not in pinned), None)) is None:
            raise RefusedError(f"The {name} has no place left for {item.name}.")
        pinned[cell] = item
    return pinned


def _is_reversal(goal: Goal) -> bool:
    """Of the order that they stand in now."""
    is_standing = any(things.shape for things in goal.things) or (goal.kind == "build" and not goal.shape)
    return bool(goal.is_falling) and goal.key is None and is_standing


def _natural_key(items: Sequence[SceneObject]) -> str:
    return "number" if all(item.number is not None for item in items) else "size"


def by_key(
    items: list[SceneObject], key: str | None, is_falling: bool
) -> tuple[list[SceneObject], Callable[[SceneObject], Any]]:
    key = key or _natural_key(items)
    if key == "number" and (lacking := [item.name for item in items if item.number is None]):
        raise RefusedError(f"I can't order them by number: I see none on {listed(lacking[:4])}.")
    return sorted(items, key=KEYS[key], reverse=is_falling), KEYS[key]


def _ordered(
    goal: Goal, name: str, items: list[SceneObject], scene: Scene
) -> tuple[list[SceneObject], Callable[[SceneObject], Any]]:
    """In the order of the cells; and what two parts must share to change places."""
    key, is_falling, is_listed = goal.key, goal.is_falling, len(goal.things) > 1
    if _is_reversal(goal):
        return sorted(items, key=lambda item: (-round(item.bottom, 2), -item.position[0])), lambda item: item.id
    if key or ((is_falling is not None or goal.kind == "sort") and not is_listed and not goal.pins):
        if is_falling is None:
            is_falling = name in _STACKED and (key or _natural_key(items)) in ("size", "width") and goal.start != "top"
        return by_key(items, key, is_falling)
    if is_listed and name in LINES:
        return items[::-1] if is_falling else items, lambda item: item.id
    if name in _STACKED and not scene.flat:
        return sorted(
            items, key=lambda item: (item.shape == "sphere", -round(math.prod(item.size[:2]) ** 0.5 / 0.004))
        ), lambda item: item.shape
    return sorted(items, key=lambda item: item.position[0]), lambda _: 0


def _related(parts: list[SceneObject], cells: list[Cell], facts: Sequence[Fact], name: str) -> list[SceneObject]:
    def is_so(fact: Fact, at: dict[str, Cell]) -> bool:
        first, *rest = (np.subtract(at[fact.item.id], at[other.id]) for other in fact.others)
        if fact.kind in ("left", "right", "front", "behind"):
            way = {"front": "bottom", "behind": "top"}.get(fact.kind, fact.kind)
            return bool(np.dot(first, FROM[way]) < 0) != fact.is_denied
        if fact.kind == "between":
            return bool(first @ rest[0] < 0) != fact.is_denied
        return bool(np.abs(first).max() <= 1 and (fact.kind != "on" or first[2] + first[1] > 0)) != (
            fact.is_denied or fact.kind == "far"
        )

    def solution(some: Sequence[Fact]) -> list[SceneObject] | None:
        named = list(dict.fromkeys(one.id for fact in some for one in (fact.item, *fact.others)))
        for spots in itertools.islice(itertools.permutations(cells, len(named)), math.factorial(_SHUFFLED)):
            at = dict(zip(named, spots, strict=True))
            if all(is_so(fact, at) for fact in some):
                others = (part for part in parts if part.id not in at)
                return [
                    next((part for part in parts if at.get(part.id) == cell), None) or next(others) for cell in cells
                ]
        return None

    if (found := solution(facts)) is None:
        raise conflict(facts, lambda some: solution(some) is not None)
    return found


def _gap(name: str, parts: Sequence[SceneObject], scene: Scene) -> float:
    """A line keeps the spacing that most of it has already, and closes up if the table is short."""
    usual = usual_gap(flat=True) if scene.flat else SHAPES[name].gap
    if name not in ("row", "column") or len(parts) < 3:
        return usual
    axis = int(name == "column")
    room = (scene.table[axis] - 0.008 - sum(2 * halves(part.at((0, 0, 0), 0))[axis] for part in parts)) / (
        len(parts) - 1
    )
    across = np.array([part.position[1 - axis] for part in parts])
    line = across[np.argmax((np.abs(across[:, None] - across) < _TIGHT).sum(1))]
    lined = sorted(
        (part for part in parts if abs(part.position[1 - axis] - line) < _TIGHT), key=lambda part: part.position[axis]
    )
    gaps = [
        b.position[axis] - a.position[axis] - halves(a)[axis] - halves(b)[axis] for a, b in itertools.pairwise(lined)
    ]
    is_even = len(gaps) >= max(2, len(parts) / 2) and np.ptp(gaps) < _TIGHT and min(gaps) > 0.001
    return float(np.mean(gaps)) if is_even and np.mean(gaps) <= room else max(min(usual, room), _TIGHT)
