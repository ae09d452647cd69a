"""The newest value from another thread."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Latest(Generic[Item]):
    def __init__(self) -> None:
        self.value: Item | None = None
        self._put_at = time.monotonic()
        self._changed = threading.Condition()

    @property
    def age(self) -> float:
        """Seconds since the last value, or since the start. No other machine's clock has a say in it."""
        return time.monotonic() - self._put_at

    def is_recent(self, seconds: float) -> bool:
        return self.value is not None and self.age < seconds

    def put(self, value: Item) -> None:
        with self._changed:
            self.value, self._put_at = value, time.monotonic()
            self._changed.notify_all()

    def wait(self, is_wanted: Callable[[Item], object], seconds: float | None) -> Item | None:
        with self._changed:
            is_there = self._changed.wait_for(lambda: self.value is not None and is_wanted(self.value), seconds)
            return self.value if is_there else None
