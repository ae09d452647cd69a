"""Relations that are to hold between objects, and the margin losses that measure how far each is from holding."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import cos, inf, sin
from typing import Literal, NamedTuple

from spatial_nlu.world.relations import HEADINGS
from spatial_nlu.world.scene import SceneObject

LEAST_GAP = 0.005
TOUCH = 0.0015
FAR = 0.12
_NEAR = 0.035
_GIVE = 0.004  # what is this close to its ideal place is left there
# A move costs 1. These are per metre: of a firm wish, of an instruction's ideal place, and of a mere preference.
_FIRM, _IDEAL, _PREFERRED = 300.0, 100.0, 0.5

Kind = Literal[
    "left", "right", "front", "behind", "same_x", "same_y", "on", "in", "near", "touching", "far", "between", "at",
    "within", "table",
]  # fmt: skip
_WORDS = {
    "left": "left of",
    "right": "right of",
    "front": "in front of",
    "near": "next to",
    "far": "away from",
    "same_x": "in line with",
    "same_y": "in line with",
    "within": "in",
}


class Mark(NamedTuple):
    """An object, as it stood when a point was worked out from it.

    If it moves, the point goes with it by these `shares` of the way in x and in y. With none, the point is lost.
    """

    item: SceneObject
    shares: tuple[float, float] | None = (1, 1)


@dataclass(frozen=True)
class Fact:
    """ "The `item` is left of the `others`". One of those that is not on the table is a region or a remembered place.

    `gap` is between edges, where it was stated. `point` is the place to be `at`, from the other if there is one, or
    the best place `within` a region, `on` or `in` something. `spread` is how much further off it may be, as one of a
    crowd. An `is_ordered` fact asks for a move to the ideal place; any other is content with whatever makes it true.
    """

    kind: Kind
    item: SceneObject
    others: tuple[SceneObject, ...] = ()
    gap: float | None = None
    point: tuple[float, float] | None = None
    spread: float = 0.0
    yaw: float | None = None
    is_ordered: bool = False
    is_denied: bool = False
    marks: tuple[Mark, ...] = ()

    @property
    def anchors(self) -> list[SceneObject]:
        """What it is placed by."""
        return [*self.others, *(mark.item for mark in self.marks)]

    @property
    def is_support(self) -> bool:
        return self.kind in ("on", "in") and not self.is_denied

    def __str__(self) -> str:
        if not self.others:
            return f"{self.item.name} {'on the table' if self.kind == 'table' else 'there'}"
        distance = f"{100 * self.gap:g} cm " if self.gap and self.kind in HEADINGS else ""
        relation = f"{'not ' * self.is_denied}{distance}{_WORDS.get(self.kind, self.kind)}"
        return f"{self.item.name} {relation} {' and '.join(other.name for other in self.others)}"


class Margin(NamedTuple):
    """The loss `weight * max(0, constant + sum(factor * coordinate))`. Coordinates are by id and axis."""

    factors: Mapping[tuple[str, int], float]
    constant: float
    weight: float = inf


def halves(item: SceneObject) -> tuple[float, float]:
    """Of the upright rectangle around its outline."""
    return _halves(item.size[0], item.size[1], 0.0 if item.is_round else item.yaw)


@lru_cache(4096)
def _halves(width: float, depth: float, yaw: float) -> tuple[float, float]:
    along, across = abs(cos(yaw)), abs(sin(yaw))
    return (width * along + depth * across) / 2, (width * across + depth * along) / 2


def margins(fact: Fact, usual_gap: float) -> Iterator[Margin]:
    """Whether two things overlap, or are far apart, is not convex: that is left to whoever minimises these."""
    kind, wish = fact.kind, _IDEAL if fact.is_ordered else _PREFERRED
    offsets = [
        {(fact.item.id, axis): 1.0} | {(other.id, axis): -1 / len(fact.others) for other in fact.others}
        for axis in (0, 1)
    ]
    reach = [halves(fact.item)[axis] + (halves(fact.others[0])[axis] if fact.others else 0) for axis in (0, 1)]
    if kind in HEADINGS:
        yield from _to_one_side(fact, offsets, reach, usual_gap, wish)
    elif fact.is_denied:
        return
    elif kind in ("same_x", "same_y"):
        yield from _within(offsets[kind == "same_y"], 0, 0)
    elif kind == "within":
        for axis, room in enumerate(halves(fact.others[0])):
            yield from _within(offsets[axis], 0, max(room - halves(fact.item)[axis], 0) + fact.spread)
            yield from _within({(fact.item.id, axis): 1}, (fact.point or fact.others[0].position)[axis], 0, wish)
    elif kind == "between":
        yield from _between(fact, offsets, wish)
    elif kind not in ("far", "table"):
        for axis in (0, 1):
            ideal = fact.point[axis] if fact.point and kind == "at" else 0
            most = {"near": reach[axis] + (fact.gap or _NEAR), "touching": reach[axis] + 2 * TOUCH}.get(kind, _GIVE)
            yield from _within(offsets[axis], ideal, most + fact.spread)
            yield from _within(offsets[axis], ideal, 0, wish)


def _to_one_side(
    fact: Fact, offsets: list[dict[tuple[str, int], float]], reach: list[float], usual_gap: float, wish: float
) -> Iterator[Margin]:
    axis, sign = fact.kind in ("front", "behind"), sum(HEADINGS[fact.kind])
    ahead, aside = _scaled(offsets[axis], sign), offsets[not axis]
    if fact.is_denied:
        yield Margin(ahead, 0)
        return
    gap = usual_gap if fact.gap is None else fact.gap
    yield Margin(_scaled(ahead, -1), reach[axis] + (min(gap, LEAST_GAP) if fact.gap is None else gap))
    if fact.gap is not None:
        yield Margin(ahead, -reach[axis] - gap - _GIVE - fact.spread, inf if fact.is_ordered else _PREFERRED)
    yield from _within(ahead, reach[axis] + gap, 0, wish)
    yield from _within(aside, 0, 0, wish * 1.5)
    for side in (-1, 1):  # within 45 degrees, where everyone would agree on the word
        yield Margin({**_scaled(aside, side), **_scaled(ahead, -1)}, -0.003 - fact.spread, _FIRM)


def _between(fact: Fact, offsets: list[dict[tuple[str, int], float]], wish: float) -> Iterator[Margin]:
    for axis in (0, 1):
        span = abs(fact.others[0].position[axis] - fact.others[1].position[axis])
        yield from _within(offsets[axis], 0, min(span / 4, 0.02) + _GIVE + fact.spread)
        yield from _within(offsets[axis], 0, 0, wish)


def _within(
    factors: Mapping[tuple[str, int], float], ideal: float, most: float, weight: float = inf
) -> Iterator[Margin]:
    yield Margin(factors, -ideal - most, weight)
    yield Margin(_scaled(factors, -1), ideal - most, weight)


def _scaled(factors: Mapping[tuple[str, int], float], by: float) -> dict[tuple[str, int], float]:
    return {key: factor * by for key, factor in factors.items()}


def clearance(fact: Fact) -> float | None:
    """How far it must keep from the others, where that is not the usual room for fingers."""
    if fact.kind == "far" or (fact.is_denied and fact.kind in ("near", "touching", "within", "between")):
        return fact.gap or (FAR if fact.kind == "far" else 0.06 if fact.kind == "near" else 0.012)
    if fact.kind == "near" or (fact.kind in HEADINGS and fact.gap is not None):
        return None if fact.gap is None else fact.gap - 1e-4
    return TOUCH if fact.kind in ("touching", "between") else None
