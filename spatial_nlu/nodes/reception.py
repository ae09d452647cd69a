"""The commander's queue: each instruction is taken once, and answered once."""

import threading
import time
from collections.abc import Callable

from cachetools import FIFOCache
from std_msgs.msg import String

from spatial_nlu.nodes.base import CellNode
from spatial_nlu.nodes.inbox import listen
from spatial_nlu.nodes.ledger import RECEIPTS
from spatial_nlu.nodes.threads import MAX_WAITING
from spatial_nlu.world.keywords import keyword
from spatial_nlu.world.messages import HALTING, MAX_TEXT, Receipt, Reminder, Status, Turn, Utterance

_REMEMBERED = 5000
_DISCOVERY_SECONDS = 6.0  # a listener that has not been found by then is taken to be gone
_LOST = "The commander was not running, or ended before it answered. That is not repeated: please check the table."


class Reception:
    """`take` is given each one that is let in. `halt` is called first for a stop, however many are waiting."""

    def __init__(self, node: CellNode, take: Callable[[Utterance], None], halt: Callable[[], None]) -> None:
        self._take, self._halt, self._lock = take, halt, threading.Lock()
        self._open, self._answered = set[str](), FIFOCache[str, None](_REMEMBERED)
        self._started_at, self._overtaken_at = time.monotonic(), 0.0
        self._results = node.create_publisher(String, "result", RECEIPTS.depth)
        self._send_receipt = node.sender("receipt", RECEIPTS)
        listen(node, self.hear)
        node.receive("watchdog/reminder", Reminder, self._remind)

    def hear(self, utterance: Utterance) -> None:
        if not self._is_known(utterance.id):
            self.overtake()
            self._admit(utterance)

    def overtake(self) -> None:
        """What was said before now, and has not come, must no longer be carried out."""
        self._overtaken_at = time.monotonic()

    def answer(self, key: str, turn: Turn) -> None:
        with self._lock:
            self._open.discard(key)
            self._answered[key] = None
        self._results.publish(String(data=turn.model_copy(update={"id": key}).model_dump_json()))
        self._send_receipt(Receipt(id=key, is_answered=True))

    def _is_known(self, key: str) -> bool:
        with self._lock:
            return key in self._open or key in self._answered

    def _admit(self, utterance: Utterance) -> None:
        is_stop = keyword(utterance.text[:MAX_TEXT]) in HALTING
        if is_stop:
            self._halt()
        if len(self._open) <= MAX_WAITING * (1 + is_stop):
            self._open.add(utterance.id)
            self._send_receipt(Receipt(id=utterance.id))
            self._take(utterance)
        elif is_stop:
            self._turn_away(utterance, "stopped", "Stopped.")
        else:
            self._turn_away(utterance, "refused", f"I am busy: {MAX_WAITING} instructions are waiting.")

    def _remind(self, reminder: Reminder) -> None:
        """Of one that an earlier commander took, or that came while there was none."""
        now = time.monotonic()
        is_heard = self._results.get_subscription_count() >= reminder.listeners
        if self._is_known(reminder.id) or not (is_heard or now > self._started_at + _DISCOVERY_SECONDS):
            return
        is_late = reminder.is_void or now - reminder.age < self._overtaken_at
        if is_late and keyword(reminder.text[:MAX_TEXT]) not in HALTING:
            self._turn_away(reminder, "failed", _LOST)
        else:
            self._admit(reminder)

    def _turn_away(self, utterance: Utterance, status: Status, message: str) -> None:
        self.answer(utterance.id, Turn(text=utterance.text[:MAX_TEXT], status=status, message=message))
