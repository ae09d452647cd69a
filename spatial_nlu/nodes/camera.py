"""A cell's camera topics, as whole frames."""

import time
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from spatial_nlu.nodes.conversions import to_frame, to_seconds
from spatial_nlu.world.cell import CameraConfig
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.latest import Latest

_NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
_MAX_SKEW = 0.5  # a network loses some images, and a table that is worth a look is still


class Shot(NamedTuple):
    """Still undecoded, since most are never used. `taken_at` is the earliest that it can be, by our own clock."""

    color: Image | CompressedImage
    depth: Image | None
    info: CameraInfo | None
    taken_at: float

    def repeats(self, other: "Shot") -> bool:
        """As a simulator at rest does."""
        pairs = ((self.color, other.color), (self.depth, other.depth))
        return all(np.array_equal(ours.data, theirs.data) for ours, theirs in pairs if ours and theirs)


class CameraFeed:
    """The newest frame wins. Stamps are compared only with each other: the camera's clock need not be ours."""

    def __init__(self, node: Node, camera: CameraConfig, latency: float) -> None:
        self._node, self._camera, self._latency = node, camera, latency
        self.shots = Latest[Shot]()
        topics = camera.topics
        kinds = {
            topics.color: CompressedImage if topics.color.endswith("/compressed") else Image,
            topics.depth: Image,
            topics.info: CameraInfo,
        }
        self._heard: dict[str, Latest[Any]] = {topic: Latest() for topic in kinds if topic}
        for topic in self._heard:
            node.create_subscription(kinds[topic], topic, partial(self._collect, topic), _NEWEST)

    def _collect(self, topic: str, message: Any) -> None:
        self._heard[topic].put(message)
        if any(heard.value is None for heard in self._heard.values()):
            return
        topics, last = self._camera.topics, self.shots.value
        color, depth, info = (
            self._heard[name].value if name else None for name in (topics.color, topics.depth, topics.info)
        )
        assert color is not None
        stamp = to_seconds(color.header.stamp)
        if depth and abs(stamp - to_seconds(depth.header.stamp)) > _MAX_SKEW:
            return
        if last and (color is last.color or (depth and depth is last.depth)):
            return
        if not (last and stamp and color.header.stamp == last.color.header.stamp):  # a stuck driver repeats a frame
            age = max(self._heard[name].age for name in (topics.color, topics.depth) if name)
            self.shots.put(Shot(color, depth, info, time.monotonic() - age - self._latency))

    def frame(self, shot: Shot) -> Frame:
        return to_frame(shot.color, shot.depth, shot.info, self._camera.field_of_view)

    def trouble(self, seconds: float) -> str:
        """Why there has been no frame for this long; empty if there has been one."""
        if self.shots.value and self.shots.age < seconds:
            return ""
        silent = [
            self._node.resolve_topic_name(topic)
            for topic, heard in self._heard.items()
            if heard.value is None or (heard.age >= seconds and topic != self._camera.topics.info)
        ]
        if silent:
            return f"Nothing on {' or '.join(silent)}."
        return "The camera's stamps stand still, or its colour and depth are never stamped alike."
