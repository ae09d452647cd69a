"""Minimising margin losses over many objects at once, as a linear program with whole numbers for the choices."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from math import inf

import numpy as np
import scipy

from spatial_nlu.planning.facts import Fact, Margin, clearance, halves, margins
from spatial_nlu.planning.room import XY, Room
from spatial_nlu.world.geometry import overlapping
from spatial_nlu.world.scene import SceneObject
from spatial_nlu.world.silence import silenced

_PER_METRE = 0.1
_MAX_NODES, _MAX_ROUNDS = 300, 25
_STAYS = 1e-5


class Program:
    """Over the x and y of each `free` object; the rest are `known`."""

    def __init__(self, free: Mapping[str, XY], known: Mapping[str, SceneObject]) -> None:
        """`free` gives how far from the origin each may go."""
        self._known, self._rows = known, list[tuple[dict[int, float], float]]()
        self._columns = {coordinate: n for n, coordinate in enumerate(itertools.product(free, (0, 1)))}
        self._variables = [(0.0, -free[key][axis], free[key][axis], 0) for key, axis in self._columns]

    def choice(self, cost: float = 0.0) -> int:
        self._variables.append((cost, 0, 1, 1))
        return len(self._variables) - 1

    def add(self, margin: Margin, unless: Mapping[int, float] = {}) -> None:
        """`unless` gives, for each of some choices, how much slack making it gives the margin."""
        row, constant = {choice: -slack for choice, slack in unless.items()}, margin.constant
        for (key, axis), factor in margin.factors.items():
            if (key, axis) in self._columns:
                row[self._columns[key, axis]] = factor
            else:
                constant += factor * self._known[key].position[axis]
        if margin.weight < inf:
            row[len(self._variables)] = -1
            self._variables.append((margin.weight, 0, inf, 0))
        self._rows.append((row, -constant))

    def either(self, options: Sequence[Margin], slack: float) -> None:
        waived = [self.choice() for _ in options]
        for margin, choice in zip(options, waived, strict=True):
            self.add(margin, {choice: slack})
        self._rows.append((dict.fromkeys(waived, 1.0), len(options) - 1))

    def solve(self) -> dict[str, XY] | None:
        entries = [(by, n, column) for n, (row, _) in enumerate(self._rows) for column, by in row.items() if by]
        factors, rows, columns = np.reshape(entries, (-1, 3)).T
        shape = len(self._rows), len(self._variables)
        matrix = scipy.sparse.csr_array((factors, (rows.astype(np.int32), columns.astype(np.int32))), shape)
        costs, lows, highs, is_whole = np.array(self._variables).T
        with silenced(1):
            found = scipy.optimize.milp(
                costs,
                integrality=is_whole,
                bounds=scipy.optimize.Bounds(lows, highs),
                constraints=scipy.optimize.LinearConstraint(matrix, -inf, [most + 1e-7 for _, most in self._rows]),
                options={"node_limit": _MAX_NODES, "mip_rel_gap": 0.03},
            ).x
        if found is None:
            return None
        return {key: (float(found[n]), float(found[n + 1])) for (key, axis), n in self._columns.items() if axis == 0}


def coordinates(
    facts: Iterable[Fact], parts: Sequence[SceneObject], fixed: Sequence[SceneObject], gap: float
) -> dict[str, XY] | None:
    """Where the parts of a shape lie, given those that are `fixed`. Nothing else is in the way."""
    known = {part.id: part for part in fixed}
    program = Program({part.id: (inf, inf) for part in parts if part.id not in known}, known)
    for fact in facts:
        if any(one.id not in known for one in (fact.item, *fact.others)):
            for margin in margins(fact, gap):
                program.add(margin)
    found = program.solve() if len(parts) > len(known) else {}
    return None if found is None else found | {key: (one.position[0], one.position[1]) for key, one in known.items()}


def lay_out(facts: Sequence[Fact], costs: Mapping[str, float], room: Room) -> dict[str, XY] | None:
    """The fewest moves that make the facts true. `costs` has each object that may move, and what that would cost.

    Two objects are kept apart only once they have been found to collide, since few ever do.
    """
    objects = {one.id: one for fact in facts for one in (fact.item, *fact.others)}
    free = {key: objects[key] for key in costs if key in objects}
    raised = {fact.item.id for fact in facts if fact.is_support}
    obstacles = {key: one for key, one in room.leaving.items() if key in costs} | room.taken | objects
    program, span = Program(dict.fromkeys(free, (inf, inf)), obstacles), 2 * max(room.scene.table)
    for key, item in free.items():
        moves = program.choice(costs[key])
        for axis, sign in itertools.product((0, 1), (-1, 1)):
            away = Margin({(key, axis): sign}, -sign * item.position[axis])
            program.add(away, {moves: span})
            program.add(away._replace(weight=_PER_METRE))
            program.add(Margin({(key, axis): sign}, -max(room.edges(item)[axis], sign * item.position[axis])))
        for margin in room.limits.margins(key):
            program.add(margin._replace(weight=50))
    apart: dict[tuple[str, str], float] = {}
    for fact in facts:
        for margin in margins(fact, room.gap):
            program.add(margin)
        is_piled = fact.kind == "near" and overlapping(fact.item, fact.others)  # which the margins take for near
        if (least := clearance(fact) or (room.fingers if is_piled else None)) is not None:
            apart |= {(min(fact.item.id, other.id), max(fact.item.id, other.id)): least for other in fact.others}
    solid = {*free, *room.taken} - raised
    for _ in range(_MAX_ROUNDS):
        if (found := program.solve()) is None:
            return None
        placed = obstacles | {key: free[key].at((*xy, 0)) for key, xy in found.items()}
        moved = {key for key, xy in found.items() if np.abs(np.subtract(xy, free[key].position[:2])).max() > _STAYS}
        pairs = {(min(pair), max(pair)) for pair in itertools.product(moved - raised, solid)} | apart.keys()
        clashes = [
            options
            for first, second in sorted(pairs)
            if first != second
            and (options := _ways_apart(placed[first], placed[second], apart.get((first, second), room.fingers)))
        ]
        if not clashes:
            return {key: found[key] for key in moved}
        for options in clashes:
            program.either(options, span)
    return None


def _ways_apart(first: SceneObject, second: SceneObject, gap: float) -> list[Margin]:
    """None, if they are apart already."""
    needed = [halves(first)[axis] + halves(second)[axis] + gap for axis in (0, 1)]
    if any(abs(first.position[axis] - second.position[axis]) > needed[axis] - 1e-4 for axis in (0, 1)):
        return []
    return [
        Margin({(first.id, axis): sign, (second.id, axis): -sign}, needed[axis])
        for axis, sign in itertools.product((0, 1), (-1, 1))
    ]
