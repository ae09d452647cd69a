"""The operator's words, from both of their topics."""

import zlib
from collections.abc import Callable
from typing import Any

from rclpy.qos import HistoryPolicy, QoSProfile
from std_msgs.msg import String

from spatial_nlu.nodes.base import CellNode
from spatial_nlu.world.messages import Utterance

_ALL = QoSProfile(history=HistoryPolicy.KEEP_ALL)  # in a burst, each must still get its "busy"


def listen(node: CellNode, hear: Callable[[Utterance], None]) -> None:
    """An utterance that has no id gets one from how it was sent, so every node gives it the same."""

    def identify(utterance: Utterance, sent: dict[str, Any]) -> None:
        marks = sent["source_timestamp"], sent["publication_sequence_number"] or 0, zlib.crc32(utterance.text.encode())
        hear(utterance if utterance.id else utterance.model_copy(update={"id": "{:x}-{:x}-{:x}".format(*marks)}))

    def hear_json(message: String, sent: dict[str, Any]) -> None:
        if utterance := node.parsed(message, Utterance, "utterance"):
            identify(utterance, sent)

    node.create_subscription(
        String, "instruction", lambda message, sent: identify(Utterance(text=message.data), sent), _ALL
    )
    node.create_subscription(String, "utterance", hear_json, _ALL)
