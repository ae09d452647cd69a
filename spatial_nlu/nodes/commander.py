"""The conversation, on the instruction and result topics."""

import math
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from geometry_msgs.msg import PointStamped
from std_msgs.msg import Bool, Empty, String
from std_srvs.srv import SetBool

from spatial_nlu.dialogue.conversation import CALLED_OFF, Conversation, Resources
from spatial_nlu.dialogue.decision import THRESHOLD
from spatial_nlu.dialogue.journal import Journal
from spatial_nlu.dialogue.pointing import SETTLES, Pointing
from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.nodes.threads import Worker
from spatial_nlu.world.errors import InputError, SpatialNluError, StorageError
from spatial_nlu.world.keywords import keyword
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.lessons import Lesson, Lessons
from spatial_nlu.world.messages import (
    HALTING,
    MAX_TEXT,
    ArmState,
    Entry,
    Message,
    Outcome,
    Plan,
    Prediction,
    Request,
    Turn,
    Utterance,
)
from spatial_nlu.world.scene import MAX_METRES, Point, Scene
from spatial_nlu.world.showing import Impression, Inspection, KnownLooks

_MAX_WAITING = 16
_RESEND_PERIOD = 1.0
_LOST = 5.0  # seconds without the executor's heartbeat
_NO_TABLE = Scene(table=(1, 1), objects=())
_OVERHEARD = "overheard"


class _Job(NamedTuple):
    utterance: Utterance
    points: list[Point]


class CommanderNode(CellNode):
    """It is the conversation's grounder, executor and sight, by asking those nodes."""

    def __init__(self) -> None:
        super().__init__("commander")
        self._resources = Resources.configured(
            Lessons.stored(),
            *(self.parameter(key, "") for key in ("language_model", "language_model_name", "locations")),
        )
        self._resources.sight, self._looks = self, list[Lesson]()
        self._conversation = conversation = Conversation(
            self, self, self.parameter("threshold", THRESHOLD), self._resources
        )
        self._patience, self._journal = (
            self.parameter("reply_timeout", 60.0),
            Journal(self.parameter("log_megabytes", 100.0)),
        )
        self._called_off, self._answered = threading.Event(), threading.Event()
        self._awaited, self._arm, self._pointing = "", Latest[ArmState](), Pointing()
        self._answer: Message | None = None
        self._heard: deque[str] = deque(maxlen=1000)

        self._send_request, self._send_plan, self._send_turn = (
            self.sender(topic) for topic in ("grounding/request", "plan", "result")
        )
        conversation.on_proposal, conversation.on_entry = self.sender("proposal"), self._log
        self._ready, self._mode = (
            self.create_publisher(Empty, "ready", LATCHED),
            self.create_publisher(Bool, "confirming", LATCHED),
        )
        self._set_mode(SetBool.Request(data=self.parameter("confirm", self.is_real)), SetBool.Response())
        self.receive("grounding/prediction", Prediction, self._hear_answer)
        self._send_looks, self._send_inspection = self.sender("looks", LATCHED), self.sender("inspection")
        self.receive("impression", Impression, self._hear_answer)
        self.receive("outcome", Outcome, self._hear_answer)
        self.receive("arm_state", ArmState, self._arm.put, LATCHED)
        self._worker = Worker(self._respond, self._called_off)
        self._worker.add(None)
        self._click_timer = self.every(SETTLES / 3, self._check_click)
        self.create_service(SetBool, "confirm", self._set_mode)
        self.create_subscription(Empty, "stopped", lambda _: self._halt(), QUEUED)
        self.create_subscription(PointStamped, "pointing", self._hear_point, QUEUED)
        self.create_subscription(
            String, "instruction", lambda message: self._hear(Utterance(text=message.data)), QUEUED
        )
        self.receive("utterance", Utterance, self._hear)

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
                self._hear(Utterance(text=""))

    def _hear(self, utterance: Utterance) -> None:
        text = utterance.text[:MAX_TEXT]
        if utterance.id and utterance.id in self._heard:
            return
        self._heard.append(utterance.id)
        if keyword(text) in HALTING:
            self._halt()
        elif self._worker.unfinished > _MAX_WAITING:
            busy = f"I am busy: {_MAX_WAITING} instructions are waiting."
            return self._send_turn(Turn(id=utterance.id, text=text, status="refused", message=busy))
        elif self._worker.unfinished and text.strip():  # a stop in other words must not wait its turn
            self._send_request(Request(id=_OVERHEARD, scene=_NO_TABLE, text=text, wants="act"))
        self._worker.add(_Job(utterance, self._pointing.take(time.monotonic())))

    def _halt(self) -> None:
        """At once, ahead of whatever is waiting. It follows any plan on the same topic, so it cannot overtake one."""
        self._worker.interrupt()
        self._send_plan(Plan(control="stop"))

    def _respond(self, job: _Job | None) -> None:
        if job is None:
            return self._greet()
        text = job.utterance.text
        turn = Turn(
            text=text[:MAX_TEXT], status="failed", message="The commander met an error of its own; see its log."
        )
        try:
            self._share_looks()
            turn = self._conversation.say(text, self._called_off.is_set(), job.points)
        finally:
            self._send_turn(turn.model_copy(update={"id": job.utterance.id}))

    def _log(self, entry: Entry) -> None:
        try:
            self._journal.write(entry)
        except StorageError as error:
            self.get_logger().error(str(error), throttle_duration_sec=60)

    def _greet(self) -> None:
        """Wait for the grounder and for a first look at the table. If either fails, instructions will say so."""
        deadline = time.monotonic() + self._patience
        try:
            self.ground(Request(scene=_NO_TABLE, text="hello", wants="act"))
            while (look := self.execute(Plan(control="look"))).status == "failed" and time.monotonic() < deadline:
                self.get_logger().warning(f"Still waiting. {look.message}")
                time.sleep(_RESEND_PERIOD)
        except SpatialNluError as error:
            self.get_logger().warning(str(error))
        self._send_looks(KnownLooks())  # the detector may have looks that have since been forgotten
        self._share_looks()
        self._ready.publish(Empty())

    def _share_looks(self) -> None:
        """Another program may have changed the lessons."""
        try:
            self.know(list(self._resources.lessons.all().values()))
        except SpatialNluError as error:
            self.get_logger().warning(str(error), throttle_duration_sec=60)

    def know(self, looks: Sequence[Lesson]) -> None:
        if (looks := [lesson for lesson in looks if lesson.kind == "look"]) != self._looks:
            self._looks = looks
            self._consult(self._send_looks, KnownLooks(looks=looks))

    def view(self, object_id: str) -> list[float]:
        return self._consult(self._send_inspection, Inspection(object=object_id, wants="view")).view or []

    def describe(self, object_id: str) -> str:
        return self._consult(self._send_inspection, Inspection(object=object_id, wants="description")).description

    def _consult(self, send: Callable[[Message], None], question: Message) -> Impression:
        """Sent once, since the answer is costly."""
        send(question.model_copy(update={"id": self._expect()}))
        if not self._answered.wait(self._patience) or not isinstance(self._answer, Impression):
            raise SpatialNluError(f"The detector did not answer in {self._patience:g} s: it may be loading its model.")
        if self._answer.error:
            raise SpatialNluError(self._answer.error)
        return self._answer

    def _hear_answer(self, answer: Prediction | Outcome | Impression) -> None:
        if answer.id == self._awaited:
            self._answer = answer
            self._answered.set()
        elif answer.id == _OVERHEARD and isinstance(answer, Prediction) and answer.act and answer.act.kind == "stop":
            self._halt()

    def _expect(self) -> str:
        self._awaited = uuid.uuid4().hex
        self._answered.clear()
        return self._awaited

    def _ask(self, send: Callable[[Message], None], question: Message, node: str) -> Message | None:
        """For questions that do no harm if they arrive twice: they are repeated until the node is there to answer."""
        question = question.model_copy(update={"id": self._expect()})
        for _ in range(int(self._patience / _RESEND_PERIOD)):
            send(question)
            if self._answered.wait(_RESEND_PERIOD):
                return self._answer
        raise SpatialNluError(f"The {node} node did not answer in {self._patience:g} s.")

    def ground(self, request: Request) -> Prediction:
        prediction = self._ask(self._send_request, request, "grounder")
        assert isinstance(prediction, Prediction)
        if prediction.error:
            raise InputError(prediction.error)
        return prediction

    def execute(self, plan: Plan) -> Outcome:
        outcome = self._ask(self._send_plan, plan, "executor") if plan.control == "look" else self._command(plan)
        assert isinstance(outcome, Outcome)
        return outcome

    def _command(self, plan: Plan) -> Message | None:
        """Sent once, and never again. It may take any time, so long as the same executor is there."""
        run = self._arm.wait(lambda _: self._arm.is_recent(_LOST), _LOST)
        if run is None:
            raise SpatialNluError("The executor node is not running.")
        with self._worker.lock:
            if is_wanted := plan.control in HALTING or not self._called_off.is_set():
                self._send_plan(plan.model_copy(update={"id": self._expect()}))
        if not is_wanted:
            return self.execute(Plan(control="look")).model_copy(update={"status": "stopped", "message": CALLED_OFF})
        while not self._answered.wait(_RESEND_PERIOD):
            if not self._arm.wait(lambda state: state.id == run.id and self._arm.age < _LOST, 0):
                raise SpatialNluError("The executor node ended before it had finished. The command is not repeated.")
        return self._answer
