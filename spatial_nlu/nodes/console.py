"""The operator's web page, joined to the cell's topics."""

import array
import os
import sys
import threading
import time
from pathlib import Path

import numpy as np
from geometry_msgs.msg import Point as PointMessage
from geometry_msgs.msg import PointStamped
from std_msgs.msg import Bool, Header, String, UInt8MultiArray
from std_srvs.srv import SetBool

from spatial_nlu.console import drawings
from spatial_nlu.console.access import Access
from spatial_nlu.console.server import Action, Server
from spatial_nlu.dialogue.references import pointed_at
from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.nodes.camera import CameraFeed, Shot
from spatial_nlu.nodes.stack import ROLES
from spatial_nlu.world.cell import CameraConfig
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import MAX_TEXT, ArmState, Heard, Proposal, Turn, Utterance
from spatial_nlu.world.scene import Point, Scene

_PICTURE_PERIOD, _HEALTH_PERIOD = 0.15, 1.0
_SILENCE = 6.0


class ConsoleNode(CellNode):
    def __init__(self) -> None:
        super().__init__("console")
        files = (Path(name) if (name := self.parameter(key, "")) else None for key in ("certificate", "key"))
        token = os.environ.get("SPATIAL_NLU_TOKEN", "")  # not a parameter, which any node could read
        access = Access(self.parameter("host", Access.host), self.parameter("port", Access.port), token, *files)
        self._scene, self._arm = Latest[Scene](), Latest[ArmState]()
        self._camera: tuple[CameraConfig, CameraFeed] | None = None
        self._shown: Shot | None = None
        self._lens: drawings.Lens | None = None
        self._say, self._words = self.sender("utterance"), self.create_publisher(String, "instruction", QUEUED)
        self._points = self.create_publisher(PointStamped, "pointing", QUEUED)
        self._recordings = self.create_publisher(UInt8MultiArray, "speech/audio", QUEUED)
        self._confirm = self.create_client(SetBool, "confirm")
        self._server = server = Server(access, self)

        self.receive("camera/config", CameraConfig, self._hear_camera, LATCHED)
        self.receive("scene", Scene, self._hear_scene, LATCHED)
        self.receive("arm_state", ArmState, self._hear_arm, LATCHED)
        self.receive("proposal", Proposal, lambda proposal: server.tell(preview=drawings.preview(proposal)))
        self.receive("result", Turn, lambda turn: server.note(turn.model_dump(exclude={"objects"})))
        self.receive("speech/heard", Heard, lambda heard: server.tell(heard=heard.model_dump() | {"at": time.time()}))
        self.create_subscription(Bool, "confirming", lambda message: server.tell(confirms=message.data), LATCHED)
        self.every(_PICTURE_PERIOD, self._show_picture)
        self.every(_HEALTH_PERIOD, self._show_health)
        print(f"The console is at {server.address}", file=sys.stderr, flush=True)

    def run(self, ending: threading.Event) -> None:
        super().run(ending)
        self._server.close()

    def act(self, action: Action) -> None:
        if action.kind == "stop":
            self._stop_now()
        elif action.kind == "say":
            if not self.count_publishers(self.resolve_topic_name("confirming")):
                raise InputError("The commander node is not running, so that was not sent.")
            self._say(Utterance(id=action.id, text=action.text[: MAX_TEXT + 1]))
        elif action.kind == "confirm":
            self._confirm.call_async(SetBool.Request(data=action.is_on))
        elif action.kind == "click" and self._lens:
            self._point(self._lens.clicked(action.click, self._scene.value))
        elif action.kind == "point":
            item = pointed_at((*action.point, float("inf")), self._scene.value.objects if self._scene.value else (), 0)
            self._point((*action.point, item.seat if item else 0.0))

    def _stop_now(self) -> None:
        """In words, which both the executor and the commander hear, and which get a line in the history."""
        self._words.publish(String(data="stop"))
        if not self._arm.is_recent(_SILENCE):
            raise InputError("The executor does not answer. If the arm is moving, use its emergency stop.")

    def hear(self, recording: bytes) -> None:
        if not self._recordings.get_subscription_count():
            raise InputError("The speech node is not running: start the cell with --speech.")
        self._recordings.publish(UInt8MultiArray(data=array.array("B", recording)))

    def _point(self, point: Point) -> None:
        x, y, z = point
        self._points.publish(PointStamped(header=Header(frame_id="table"), point=PointMessage(x=x, y=y, z=z)))
        pixel = self._lens.project(np.array([point]))[0].tolist() if self._lens else None
        self._server.tell(pointed={"point": [x, y], "pixel": pixel, "at": time.time()})

    def _hear_camera(self, camera: CameraConfig) -> None:
        self._camera, self._shown = (camera, self._camera[1] if self._camera else CameraFeed(self, camera, 0)), None

    def _hear_scene(self, scene: Scene) -> None:
        self._scene.put(scene)
        self._server.tell(table=drawings.table(scene, self._lens))

    def _hear_arm(self, state: ArmState) -> None:
        self._arm.put(state)
        self._server.tell(arm=state.model_dump(exclude={"grip"}))

    def _show_picture(self) -> None:
        if not (self._camera and self._server.is_watched):
            return
        camera, feed = self._camera
        if (shot := feed.shots.value) and shot is not self._shown:
            try:
                frame = feed.frame(shot)
            except InputError:  # the detector reports it
                return
            is_new, self._shown, self._lens = self._shown is None, shot, drawings.Lens(camera, frame)
            self._server.tell(picture=drawings.picture(frame))
            if is_new and self._scene.value:
                self._hear_scene(self._scene.value)

    def _show_health(self) -> None:
        here = set(self.neighbours())
        health = {name: "" if name in here else "not running" for name in (*ROLES["all"], *({"speech"} & here))}
        if self._arm.age > _SILENCE:  # the graph remembers a killed node for a while
            health["executor"] = health["executor"] or "silent"
        is_still = not (self._arm.value and self._arm.value.is_busy)  # a simulator renders only at rest
        health["camera"] = self._camera[1].trouble(_SILENCE) * is_still if self._camera else "unknown"
        if (
            not health["camera"]
            and is_still
            and self._scene.age > _SILENCE
            and self._arm.value
            and self._arm.value.is_calibrated
        ):
            health["detector"] = health["detector"] or "silent"
        self._server.tell(health=health)
