"""Rows, towers, pyramids and the like: from cells to relations between parts, and from those to coordinates."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from spatial_nlu.planning.facts import Fact, Kind, halves
from spatial_nlu.planning.solver import coordinates
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.records import Record
from spatial_nlu.world.scene import SceneObject

Cell = tuple[float, float, float]
_LEVEL = 0.003  # supports this close in height can be bridged


class Shape(Record):
    grows: list[Cell] = []
    is_ring: bool = False
    may_be_short: bool = False  # its last row may be unfinished
    gap: float = 0.01

    def sizes(self, motif: Sequence[Cell] = ((0, 0, 0),)) -> Iterator[list[Cell]]:
        """The cells of each size in turn, from the bottom up, then from the back, then from the left."""
        cells, fresh = set(motif), set(motif)
        while True:
            yield sorted(cells, key=lambda cell: (cell[2], -cell[1], cell[0]))
            fresh = {(x + dx, y + dy, z + dz) for x, y, z in fresh for dx, dy, dz in self.grows} - cells
            cells |= fresh


SHAPES = {
    name: Shape.parse(data) for name, data in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items()
}


@dataclass(frozen=True)
class Build:
    """`parts` are posed as they will be, but for a shift of the whole, unless it `is_anchored`.

    Parts of one role may change places. The facts of `where` are about the whole, whatever their own item.
    """

    name: str
    parts: Sequence[SceneObject]
    roles: Sequence[object]
    where: Sequence[Fact] = ()
    is_anchored: bool = False

    @property
    def anchors(self) -> list[SceneObject]:
        return [other for fact in self.where for other in fact.others]


def squared(item: SceneObject) -> SceneObject:
    """Turned as little as will line it up with the table."""
    return item if item.is_round else item.at(item.position, item.yaw - math.remainder(item.yaw, math.pi / 2))


def in_cells(cells: Sequence[Cell], parts: Sequence[SceneObject], gap: float) -> list[SceneObject]:
    """One part in each cell, whatever their sizes."""
    if len({cell[:2] for cell in cells}) > 1:
        parts = [squared(part) for part in parts]
    return realised(list(relations_of(dict(zip(cells, parts, strict=True)), gap)), parts, gap)


def relations_of(parts: dict[Cell, SceneObject], gap: float) -> Iterator[Fact]:
    """Each part is on those half a cell or less from beneath it, and beside its neighbours."""
    for (x, y, z), part in parts.items():
        under = (parts.get((x + dx, y + dy, z - 1)) for dx, dy in itertools.product((-0.5, 0, 0.5), repeat=2))
        if supports := tuple(filter(None, under)):
            yield Fact("on", part, supports, spread=0.01 * (len(supports) > 1), is_ordered=True)
        neighbours = [(dx, dy) for dx, dy in ((-1, 0), (0, -1)) if (x + dx, y + dy, z) in parts]
        aslant = [(dx, -1) for dx in (-1, -0.5, 0.5, 1) if (x + dx, y - 1, z) in parts and (x, y - 1, z) not in parts]
        for dx, dy in neighbours + [offset for offset in aslant if abs(offset[0]) < 1 or not neighbours]:
            other = (parts[x + dx, y + dy, z],)
            kinds: list[Kind] = ["same_x" if not dx else "right" if dx < 0 else "left", "behind" if dy else "same_y"]
            if abs(dx) == 0.5:
                pitch = [halves(part)[axis] + halves(other[0])[axis] + gap for axis in (0, 1)]
                yield Fact("at", part, other, point=(-dx * pitch[0], pitch[1]), spread=0.01, is_ordered=True)
            else:
                yield from (Fact(kind, part, other, gap * (not supports)) for kind in kinds)


def in_ring(parts: Sequence[SceneObject], gap: float, hub: SceneObject | None = None) -> list[SceneObject]:
    """Clockwise from the back, about the origin."""
    parts, turn = [squared(part) for part in parts], math.tau / len(parts)
    widest = max(2 * math.hypot(*halves(part)) if not part.is_round else part.size[0] for part in parts)
    radius = (widest + gap / 2) / 2 / math.sin(min(turn, math.pi) / 2)
    if hub:
        radius = max(radius, (max(halves(hub)) if hub.is_round else math.hypot(*halves(hub))) + widest / 2 + gap / 2)
    points = ((radius * math.sin(n * turn), radius * math.cos(n * turn)) for n in range(len(parts)))
    facts = [Fact("at", part, point=point, is_ordered=True) for part, point in zip(parts, points, strict=True)]
    return realised(facts, parts, gap, [])


def realised(
    facts: Sequence[Fact], parts: Sequence[SceneObject], gap: float, fixed: Sequence[SceneObject] | None = None
) -> list[SceneObject]:
    """The parts where the facts put them, supports first. By default the first stands at the origin."""
    fixed = [parts[0].at((0, 0, parts[0].size[2] / 2))] if fixed is None else fixed
    if (found := coordinates(facts, parts, fixed, gap)) is None:
        raise RefusedError("Those objects differ too much in size to make that shape.")
    supports = {fact.item.id: fact.others for fact in facts if fact.is_support}
    placed = {part.id: part for part in fixed}
    for part in parts:
        tops = [placed[other.id].top for other in supports.get(part.id, ())] or [0.0]
        if max(tops) - min(tops) > _LEVEL:
            first, *_, last = supports[part.id]
            raise RefusedError(f"I can't rest {part.name} on {first.name} and {last.name}: their heights differ.")
        placed.setdefault(part.id, part.at((*found[part.id], max(tops) + part.size[2] / 2)))
    return [placed[part.id] for part in parts]
