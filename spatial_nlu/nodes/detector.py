"""The newest camera frame to a scene."""

import math
import os
import threading
import time
import traceback
import uuid
from typing import NamedTuple

from std_msgs.msg import Empty

from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.nodes.camera import CameraFeed, Shot
from spatial_nlu.nodes.conversions import to_seconds
from spatial_nlu.nodes.displays import ScenePublisher
from spatial_nlu.nodes.recognition import Recognition
from spatial_nlu.perception.detector import Detector
from spatial_nlu.perception.naming import Namer
from spatial_nlu.world.calibration import Calibration
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.messages import Look, Sighting
from spatial_nlu.world.scene import Scene

_IDLE_PERIOD = 0.5  # between frames that no one has asked for
_SILENCE = 10.0


class _Asked(NamedTuple):
    id: str
    at: float


class DetectorNode(CellNode):
    """It detects on a thread of its own, so that each frame is timed as it arrives."""

    def __init__(self) -> None:
        super().__init__("detector")
        self._cell = cell = self.cell()
        if self.parameter("compressed", False):
            topics = cell.camera.topics.model_copy(update={"color": f"{cell.camera.topics.color}/compressed"})
            cell = cell.model_copy(update={"camera": cell.camera.model_copy(update={"topics": topics})})
        self._namer = Namer(cell.labels, self.parameter("device", "auto"))
        self._triggers = self.create_publisher(Empty, "camera/trigger", 1)
        self._recognition = Recognition(self, self.parameter("device", "auto"), self._ask_for_frame)
        self._detector = None if self.is_real else self._new_detector()
        self._feed = CameraFeed(self, cell.camera, cell.camera.latency * self.is_real)
        self._asked: _Asked | None = None  # only the executor asks, and only one thing at a time
        self._last: tuple[Detector, Shot, Scene] | None = None
        self._calibration: Calibration | None = None
        self._answered: str | None = None
        self._error = ""
        self._publish, self._answer = self.sender("scene", LATCHED), self.sender("sighting")
        self._display = ScenePublisher(self)
        self.receive("look", Look, self._hear_look)
        self.receive("calibration", Calibration, self._calibrate, LATCHED)
        self.every(_SILENCE, self._report_silence)

    def run(self, ending: threading.Event) -> None:
        watcher = threading.Thread(target=self._watch, args=(ending,))
        watcher.start()
        try:
            super().run(ending)
        finally:
            ending.set()
            watcher.join()
            self._recognition.close()

    def _new_detector(self, calibration: Calibration | None = None) -> Detector:
        """No id is used by two detectors: one that the executor still has must not come to mean another object."""
        cell = calibration.applied(self._cell) if calibration else self._cell
        return Detector(cell, self._namer, f"{uuid.uuid4().hex[:4]}-", self._recognition.eyes)

    def _calibrate(self, calibration: Calibration) -> None:
        if calibration == self._calibration:
            return
        self._calibration = calibration
        try:
            self._detector = self._new_detector(calibration)
        except InputError:
            self._detector = None
            self.get_logger().error("The executor's cell file differs from the detector's.")

    def _report_silence(self) -> None:
        if trouble := self._feed.trouble(_SILENCE):
            self.get_logger().warning(trouble)

    def _hear_look(self, look: Look) -> None:
        if look.calibration:
            self._calibrate(look.calibration)
        if (asked := self._awaited()) and look.id == asked.id:
            waited = time.monotonic() - asked.at
            self._answer(Sighting(id=look.id, error=self._feed.trouble(waited) or self._error or "Detection is slow."))
        else:
            self._asked, self._answered = _Asked(look.id, time.monotonic()), None
        self._ask_for_frame()

    def _ask_for_frame(self) -> None:
        self._triggers.publish(Empty())

    def _awaited(self) -> _Asked | None:
        asked = self._asked
        return asked if asked and asked.id != self._answered else None

    def _watch(self, ending: threading.Event) -> None:
        last: Shot | None = None

        def is_wanted(shot: Shot) -> bool:
            due = asked.at if (asked := self._awaited()) else last.taken_at + _IDLE_PERIOD if last else -math.inf
            return shot is not last and shot.taken_at > due

        while not ending.is_set():
            if (shot := self._feed.shots.wait(is_wanted, 0.2)) is None:
                continue
            last = shot
            try:
                scene, self._error = self._see(shot), ""
            except SpatialNluError as error:
                self._error = str(error)
                self.get_logger().error(self._error, throttle_duration_sec=_SILENCE)
                continue
            except Exception:  # better to be restarted than to stay alive but blind
                traceback.print_exc()
                os._exit(3)
            if (asked := self._awaited()) and asked.at < shot.taken_at:
                self._answer(Sighting(id=asked.id, scene=scene))
                self._answered = asked.id
            self._publish(scene)
            self._display.publish(scene)

    def _see(self, shot: Shot) -> Scene:
        if (detector := self._detector) is None:
            raise InputError("The detector has no calibration yet.")
        if self._last is None or self._last[0] is not detector or not shot.repeats(self._last[1]):
            self._last = detector, shot, detector.see(self._feed.frame(shot))
        self._recognition.keep_up()
        return detector.with_looks(self._last[2]).model_copy(update={"stamp": to_seconds(shot.color.header.stamp)})
