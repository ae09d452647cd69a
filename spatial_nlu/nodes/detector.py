"""The newest RGB-D frame to a scene."""

import time
from functools import partial
from typing import Any

from rclpy.clock import Clock, ClockType
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.nodes.conversions import to_frame, to_seconds
from spatial_nlu.perception.detector import Detector
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.scene import Scene

_NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
_MAX_SKEW = 0.02
_SILENCE = 10.0


class DetectorNode(CellNode):
    def __init__(self) -> None:
        super().__init__("detector")
        self._detector, self._publish = Detector(self.cell()), self.sender("scene", LATCHED)
        is_compressed = self.parameter("compressed", False)
        topics = {
            "camera/color/image_raw" + "/compressed" * is_compressed: CompressedImage if is_compressed else Image,
            "camera/depth/image_raw": Image,
            "camera/color/camera_info": CameraInfo,
        }
        self._messages: dict[str, Any] = dict.fromkeys(topics)
        self._heard_at = dict.fromkeys(topics, time.monotonic())
        self._last: tuple[bytes, Scene] | None = None
        for topic, kind in topics.items():
            self.create_subscription(kind, topic, partial(self._collect, topic), _NEWEST)
        self.create_timer(_SILENCE, self._report_silence, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def _report_silence(self) -> None:
        for topic, heard_at in self._heard_at.items():
            if time.monotonic() - heard_at > _SILENCE:
                self.get_logger().warning(
                    f"Nothing on {self.resolve_topic_name(topic)} for {time.monotonic() - heard_at:.0f} s."
                )

    def _collect(self, topic: str, message: Any) -> None:
        self._messages[topic], self._heard_at[topic] = message, time.monotonic()
        color, depth, info = self._messages.values()
        if not (color and depth and info):
            return
        stamp = to_seconds(color.header.stamp)
        if abs(stamp - to_seconds(depth.header.stamp)) > _MAX_SKEW:
            return
        self._messages |= dict.fromkeys(list(self._messages)[:2])
        pixels = color.data.tobytes() + depth.data.tobytes()
        try:
            if self._last is None or self._last[0] != pixels:  # a simulator at rest repeats its frame
                self._last = pixels, self._detector.see(to_frame(color, depth, info))
        except InputError as error:
            self.get_logger().error(str(error), throttle_duration_sec=10)
            return
        self._publish(self._last[1].model_copy(update={"stamp": stamp}))
