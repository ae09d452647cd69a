"""The conversation, on the instruction and result topics."""

import math
import threading
import time
import uuid
from typing import NamedTuple

from geometry_msgs.msg import PointStamped
from std_msgs.msg import Bool, Empty
from std_srvs.srv import SetBool

from spatial_nlu.dialogue.conversation import Conversation, Resources
from spatial_nlu.dialogue.decision import THRESHOLD
from spatial_nlu.dialogue.journal import Journal
from spatial_nlu.dialogue.pointing import SETTLES, Pointing
from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.nodes.colleagues import Colleagues
from spatial_nlu.nodes.reception import Reception
from spatial_nlu.nodes.threads import Worker
from spatial_nlu.world.errors import SpatialNluError, StorageError
from spatial_nlu.world.keywords import keyword
from spatial_nlu.world.lessons import Lessons
from spatial_nlu.world.messages import MAX_TEXT, Entry, Turn, Utterance
from spatial_nlu.world.scene import MAX_METRES, Point


class _Job(NamedTuple):
    utterance: Utterance
    points: list[Point]


class CommanderNode(CellNode):
    def __init__(self) -> None:
        super().__init__("commander")
        self._resources = Resources.configured(
            Lessons.stored(),
            *(self.parameter(key, "") for key in ("language_model", "language_model_name", "locations")),
        )
        self._called_off, self._pointing = threading.Event(), Pointing()
        self._worker = Worker(self._respond, self._called_off)
        self._colleagues = self._resources.sight = others = Colleagues(self, self._called_off, self._worker.lock)
        self._conversation = Conversation(others, others, self.parameter("threshold", THRESHOLD), self._resources)
        self._journal = Journal(self.parameter("log_megabytes", 100.0))
        self._conversation.on_proposal, self._conversation.on_entry = self.sender("proposal"), self._log
        others.on_stop = self._halt

        self._ready = self.create_publisher(Empty, "ready", LATCHED)
        self._mode = self.create_publisher(Bool, "confirming", LATCHED)
        self._set_mode(SetBool.Request(data=self.parameter("confirm", self.is_real)), SetBool.Response())
        self._worker.add(None)
        self._click_timer = self.every(SETTLES / 3, self._check_click)
        self.create_service(SetBool, "confirm", self._set_mode)
        self.create_subscription(Empty, "stopped", self._hear_stop, QUEUED)
        self.create_subscription(PointStamped, "pointing", self._hear_point, QUEUED)
        self._reception = Reception(self, self._take, self._halt)

    def _set_mode(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        self._conversation.confirms, response.success = request.data, True
        self._mode.publish(Bool(data=request.data))
        return response

    def _hear_point(self, message: PointStamped) -> None:
        point = (message.point.x, message.point.y, message.point.z)
        if message.header.frame_id not in ("", "table") or not math.hypot(*point) < MAX_METRES:
            self.get_logger().error('A point must be in metres, in the frame "table".', throttle_duration_sec=5)
            return
        self._pointing.hear(point, time.monotonic())
        self._click_timer.reset()

    def _check_click(self) -> None:
        if self._pointing.is_settled(time.monotonic()):
            self._click_timer.cancel()
            question = self._conversation.question
            if self._pointing.has_click and question and question.is_doubt and not self._worker.unfinished:
                self._reception.hear(Utterance(id=uuid.uuid4().hex, text=""))

    def _take(self, utterance: Utterance) -> None:
        if (text := utterance.text[:MAX_TEXT]).strip() and not keyword(text):
            self._colleagues.overhear(text, may_stop=bool(self._worker.unfinished))  # a stop must not wait its turn
        self._worker.add(_Job(utterance, self._pointing.take(time.monotonic())))

    def _hear_stop(self, _: Empty) -> None:
        self._halt()
        self._reception.overtake()

    def _halt(self) -> None:
        """At once, ahead of whatever is waiting."""
        self._worker.interrupt()
        self._colleagues.stop_arm()

    def _respond(self, job: _Job | None) -> None:
        if job is None:
            self._colleagues.greet()
            self._share_looks()
            self._ready.publish(Empty())
            return
        text = job.utterance.text
        turn = Turn(
            text=text[:MAX_TEXT], status="failed", message="The commander met an error of its own; see its log."
        )
        try:
            self._share_looks()
            turn = self._conversation.say(text, self._called_off.is_set(), job.points)
        finally:
            self._reception.answer(job.utterance.id, turn)

    def _log(self, entry: Entry) -> None:
        try:
            self._journal.write(entry)
        except StorageError as error:
            self.get_logger().error(str(error), throttle_duration_sec=60)

    def _share_looks(self) -> None:
        """Another program may have changed the lessons."""
        try:
            self._colleagues.know(list(self._resources.lessons.all().values()))
        except SpatialNluError as error:
            self.get_logger().warning(str(error), throttle_duration_sec=60)
