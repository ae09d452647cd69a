"""The eight relations of the Region Connection Calculus (Randell, Cui and Cohn 1992), between outlines."""

import itertools
from collections import defaultdict
from functools import cache
from typing import Literal

from shapely import Polygon

Rcc8 = Literal["DC", "EC", "PO", "EQ", "TPP", "NTPP", "TPPI", "NTPPI"]


def rcc8(first: Polygon, second: Polygon, slack: float = 0.0) -> Rcc8:
    """Edges within `slack` of each other count as one."""

    def grown(outline: Polygon, by: float) -> Polygon:
        return outline.buffer(by, join_style="mitre") if by else outline

    if first.distance(second) > slack:
        return "DC"
    if grown(first, -slack).intersection(second).area == 0 and grown(second, -slack).intersection(first).area == 0:
        return "EC"
    is_part, is_whole = grown(second, slack).covers(first), grown(first, slack).covers(second)
    if is_part == is_whole:
        return "EQ" if is_part else "PO"
    if first.boundary.distance(second.boundary) <= slack:
        return "TPP" if is_part else "TPPI"
    return "NTPP" if is_part else "NTPPI"


CONVERSE = {
    "DC": "DC",
    "EC": "EC",
    "PO": "PO",
    "EQ": "EQ",
    "TPP": "TPPI",
    "NTPP": "NTPPI",
    "TPPI": "TPP",
    "NTPPI": "NTPP",
}


def compose(first: str, second: str) -> frozenset[str]:
    """What may hold of A and C, given `first` of A and B, and `second` of B and C."""
    return _compositions()[first, second]


@cache
def _compositions() -> dict[tuple[str, str], frozenset[str]]:
    """From every three arcs of a circle. That gives the published table, as a test checks."""
    steps = 8
    arcs = [(start, length) for start in range(steps) for length in range(1, steps - 1)]

    def related(first: tuple[int, int], second: tuple[int, int]) -> str:
        (cells, ends), (others, other_ends) = (
            ({(start + n) % steps for n in range(length)}, {start, (start + length) % steps})
            for start, length in (first, second)
        )
        if cells <= others or others <= cells:
            part = "TPP" if ends & other_ends else "NTPP"
            return "EQ" if cells == others else part if cells < others else CONVERSE[part]
        return "PO" if cells & others else "EC" if ends & other_ends else "DC"

    relations = {(first, second): related(first, second) for first in arcs for second in arcs}
    table = defaultdict(set)
    for first, middle, last in itertools.product(arcs[: steps - 2], arcs, arcs):
        table[relations[first, middle], relations[middle, last]].add(relations[first, last])
    return {pair: frozenset(found) for pair, found in table.items()}
