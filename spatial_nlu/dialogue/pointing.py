"""Which points of a stream of clicks or gestures were meant."""

import math
from collections import deque
from dataclasses import dataclass

from spatial_nlu.world.scene import Point

LASTS = 20.0  # seconds for which a point waits for words
SETTLES = 0.3  # a point that is left within this time was only passed over
_STEADY = 0.03


@dataclass
class _Dwell:
    point: Point
    since: float
    until: float
    is_click: bool  # no stream led up to it


class Pointing:
    """Times are in seconds, by any one clock."""

    def __init__(self) -> None:
        self._dwells: deque[_Dwell] = deque(maxlen=4)
        self._heard_at = -math.inf

    def hear(self, point: Point, now: float) -> None:
        last, is_streamed = self._dwells[-1] if self._dwells else None, now - self._heard_at < SETTLES
        self._heard_at = now
        if last and is_streamed and math.dist(last.point[:2], point[:2]) < _STEADY:
            last.point, last.until, last.is_click = point, now, False
            return
        if last and now - last.since < SETTLES:
            self._dwells.pop()
        self._dwells.append(_Dwell(point, now, now, not is_streamed))

    def is_settled(self, now: float) -> bool:
        return now - self._heard_at >= SETTLES

    @property
    def has_click(self) -> bool:
        """Only a click answers a question by itself: a hand that happens to rest must not move the arm."""
        return bool(self._dwells) and self._dwells[-1].is_click

    def take(self, now: float) -> list[Point]:
        points = [dwell.point for dwell in self._dwells if now - dwell.until < LASTS]
        self._dwells.clear()
        return points
