"""The executor's last look at the table, and what has changed in it."""

import math
import time
from collections.abc import Callable

from spatial_nlu.motion.interlocks import NOT_CALIBRATED, Interlocks
from spatial_nlu.world.errors import ChangedError, RefusedError
from spatial_nlu.world.scene import UNKNOWN, Point, Scene, SceneObject

MOVED = 0.005
_AT_GOAL = 0.004  # leaves a millimetre of the promised five for the camera's own error
_FRESH = 1.0  # seconds for which a look can be acted on


class Sight:
    """`look` returns a scene from a frame taken after it was called."""

    def __init__(self, look: Callable[[], Scene], interlocks: Interlocks) -> None:
        self._look, self._interlocks = look, interlocks
        self.last: Scene | None = None
        self._seen_at = 0.0

    def refresh(self) -> Scene:
        if not self._interlocks.is_calibrated:
            raise RefusedError(NOT_CALIBRATED)
        self.last, self._seen_at = self._look(), time.monotonic()
        return self.last

    def scene(self) -> Scene:
        return self.last or self.refresh()

    def freshen(self, planned: Scene | None) -> None:
        """Looks again, unless the last look is recent, and is the one that was `planned` in."""
        is_other = planned is not None and (self.last is None or self.last.stamp != planned.stamp)
        if is_other or time.monotonic() - self._seen_at > _FRESH:
            self.refresh()

    def check_unchanged(self, expected: Scene, but: str | None) -> None:
        if changed := self.displaced(expected, but):
            raise ChangedError(f"The table has changed: {changed[0].name} is not where it was. Please say it again.")

    def displaced(self, before: Scene, but: str | None) -> list[SceneObject]:
        known = (item for item in before.objects if item.id != but and item.label != UNKNOWN)
        return [item for item in known if self._seen_as(item, item.position, MOVED) is None]

    def is_at(self, item: SceneObject, end: Point) -> bool:
        found = self._seen_as(item, end, _AT_GOAL)
        return found is not None and not found.hidden

    def _seen_as(self, item: SceneObject, place: Point, reach: float) -> SceneObject | None:
        """It, or its double: a detector that has been restarted, or has lost track, gives it a new id."""
        near = (other for other in self.scene().objects if math.dist(other.position, place) <= reach)
        return next((other for other in near if other.id == item.id or other.name == item.name), None)
