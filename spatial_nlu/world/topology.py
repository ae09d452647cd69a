"""The eight relations of the Region Connection Calculus (Randell, Cui and Cohn 1992), between outlines."""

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
