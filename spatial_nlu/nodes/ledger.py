"""The watchdog's list of the instructions that have no answer yet, so that none dies with the commander."""

import time

from cachetools import FIFOCache
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Empty

from spatial_nlu.nodes.base import QUEUED, CellNode
from spatial_nlu.nodes.inbox import listen
from spatial_nlu.world.messages import MAX_TEXT, Receipt, Reminder, Utterance

RECEIPTS = QoSProfile(depth=1000, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_PERIOD = 0.5
_STALE = 10.0  # seconds after which the operator no longer expects the arm to set off
_MAX_OPEN, _MAX_RECEIPTS = 1000, 5000


class Ledger:
    def __init__(self, node: CellNode) -> None:
        self._open = FIFOCache[str, tuple[str, float]](_MAX_OPEN)  # the text, and when it was heard
        self._is_answered = FIFOCache[str, bool](_MAX_RECEIPTS)  # of those that a commander has taken
        self._node, self._stopped_at, self._remind = node, 0.0, node.sender("watchdog/reminder")
        self._timer = node.every(_PERIOD, self._go_through)
        listen(node, self._hear)
        node.receive("receipt", Receipt, self._hear_receipt, RECEIPTS)
        node.create_subscription(Empty, "stopped", self._hear_stop, QUEUED)

    def _hear(self, utterance: Utterance) -> None:
        if not self._is_answered.get(utterance.id):
            self._open.setdefault(utterance.id, (utterance.text[: MAX_TEXT + 1], time.monotonic()))
        if self._timer.is_canceled():
            self._timer.reset()

    def _hear_receipt(self, receipt: Receipt) -> None:
        self._is_answered[receipt.id] = receipt.is_answered
        if receipt.is_answered:
            self._open.pop(receipt.id, None)

    def _hear_stop(self, _: Empty) -> None:
        self._stopped_at = time.monotonic()

    def _go_through(self) -> None:
        if not self._open:
            self._timer.cancel()
        listeners = self._node.count_subscribers(self._node.resolve_topic_name("result"))
        for key, (text, heard_at) in self._open.items():
            if (age := time.monotonic() - heard_at) > _PERIOD:
                is_void = key in self._is_answered or age > _STALE or heard_at < self._stopped_at
                self._remind(Reminder(id=key, text=text, age=age, is_void=is_void, listeners=listeners))
