"""The newest RGB-D frame to a scene."""

from functools import partial
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, Image

from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.nodes.conversions import to_frame, to_seconds
from spatial_nlu.perception.detector import Detector
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.scene import Scene

_NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
_TOPICS = {"camera/color/image_raw": Image, "camera/depth/image_raw": Image, "camera/color/camera_info": CameraInfo}
_MAX_SKEW = 0.02


class DetectorNode(CellNode):
    def __init__(self) -> None:
        super().__init__("detector")
        self._detector, self._publish = Detector(self.cell()), self.sender("scene", LATCHED)
        self._messages: list[Any] = [None] * len(_TOPICS)
        self._last: tuple[bytes, Scene] | None = None
        for slot, (topic, kind) in enumerate(_TOPICS.items()):
            self.create_subscription(kind, topic, partial(self._collect, slot), _NEWEST)

    def _collect(self, slot: int, message: Any) -> None:
        self._messages[slot] = message
        color, depth, info = self._messages
        if (
            not (color and depth and info)
            or abs(to_seconds(color.header.stamp) - to_seconds(depth.header.stamp)) > _MAX_SKEW
        ):
            return
        self._messages[:2] = None, None
        pixels = color.data.tobytes() + depth.data.tobytes()
        try:
            if self._last is None or self._last[0] != pixels:  # a simulator at rest repeats its frame
                self._last = pixels, self._detector.see(to_frame(color, depth, info))
        except InputError as error:
            self.get_logger().error(str(error), throttle_duration_sec=10)
            return
        self._publish(self._last[1].model_copy(update={"stamp": to_seconds(color.header.stamp)}))
