"""The conversation's grounder, executor and sight, by asking those nodes."""

import threading
import time
import uuid
from collections.abc import Callable, Sequence

from spatial_nlu.dialogue.conversation import CALLED_OFF
from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.lessons import Lesson
from spatial_nlu.world.messages import HALTING, ArmState, Message, Outcome, Plan, Prediction, Request
from spatial_nlu.world.scene import Scene
from spatial_nlu.world.showing import Impression, Inspection, KnownLooks

_RESEND_PERIOD, _GREETING_PERIOD = 1.0, 0.1
_LOST = 5.0  # seconds without the executor's heartbeat
_NO_TABLE = Scene(table=(1, 1), objects=())
_OVERHEARD = "overheard"


class Colleagues:
    """One question at a time. No plan is sent once `called_off` is set, which happens only under `lock`."""

    def __init__(self, node: CellNode, called_off: threading.Event, lock: threading.Lock) -> None:
        self._called_off, self._lock, self._log = called_off, lock, node.get_logger()
        self._patience = node.parameter("reply_timeout", 60.0)
        self._awaited, self._answers, self._arm = "", Latest[Message](), Latest[ArmState]()
        self._looks, self._table, self._period = list[Lesson](), _NO_TABLE, _GREETING_PERIOD
        self.on_stop: Callable[[], None] = lambda: None
        self._send_request, self._send_plan = node.sender("grounding/request"), node.sender("plan")
        self._send_looks, self._send_inspection = node.sender("looks", LATCHED), node.sender("inspection")
        node.receive("grounding/prediction", Prediction, self._hear_answer)
        node.receive("impression", Impression, self._hear_answer)
        node.receive("outcome", Outcome, self._hear_answer)
        node.receive("arm_state", ArmState, self._arm.put, LATCHED)

    def greet(self) -> None:
        """Wait for the grounder and for a first look at the table. If either fails, instructions will say so."""
        deadline = time.monotonic() + self._patience
        try:
            self.ground(Request(scene=_NO_TABLE, text="hello", wants="act"))
            while (look := self.execute(Plan(control="look"))).status == "failed" and time.monotonic() < deadline:
                self._log.warning(f"Still waiting. {look.message}")
                time.sleep(_RESEND_PERIOD)
        except SpatialNluError as error:
            self._log.warning(str(error))
        self._period = _RESEND_PERIOD
        self._send_looks(KnownLooks())  # the detector may have looks that have since been forgotten

    def overhear(self, text: str, may_stop: bool) -> None:
        """The grounder reads it while the camera looks. If it `may_stop`, a stop in other words calls `on_stop`."""
        self._send_request(Request(id=_OVERHEARD * may_stop, scene=self._table, text=text, wants="act"))

    def stop_arm(self) -> None:
        """It follows any plan on the same topic, so it cannot overtake one."""
        self._send_plan(Plan(control="stop"))

    def know(self, looks: Sequence[Lesson]) -> None:
        if (looks := [lesson for lesson in looks if lesson.kind == "look"]) != self._looks:
            self._looks = looks
            self._consult(self._send_looks, KnownLooks(looks=looks))

    def view(self, object_id: str) -> list[float]:
        return self._consult(self._send_inspection, Inspection(object=object_id, wants="view")).view or []

    def describe(self, object_id: str) -> str:
        return self._consult(self._send_inspection, Inspection(object=object_id, wants="description")).description

    def ground(self, request: Request) -> Prediction:
        prediction = self._ask(self._send_request, request, "grounder")
        assert isinstance(prediction, Prediction)
        if prediction.error:
            raise InputError(prediction.error)
        return prediction

    def execute(self, plan: Plan) -> Outcome:
        outcome = self._ask(self._send_plan, plan, "executor") if plan.control == "look" else self._command(plan)
        assert isinstance(outcome, Outcome)
        self._table = outcome.whole_scene or self._table
        return outcome

    def _hear_answer(self, answer: Prediction | Outcome | Impression) -> None:
        if answer.id and answer.id == self._awaited:
            self._answers.put(answer)
        elif answer.id == _OVERHEARD and isinstance(answer, Prediction) and answer.act and answer.act.kind == "stop":
            self.on_stop()

    def _numbered(self, question: Message) -> Message:
        self._awaited = uuid.uuid4().hex
        return question.model_copy(update={"id": self._awaited})

    def _answer(self, seconds: float) -> Message | None:
        return self._answers.wait(lambda answer: answer.id == self._awaited, seconds)

    def _consult(self, send: Callable[[Message], None], question: Message) -> Impression:
        """Sent once, since the answer is costly."""
        send(self._numbered(question))
        if not isinstance(answer := self._answer(self._patience), Impression):
            raise SpatialNluError(f"The detector did not answer in {self._patience:g} s: it may be loading its model.")
        if answer.error:
            raise SpatialNluError(answer.error)
        return answer

    def _ask(self, send: Callable[[Message], None], question: Message, node: str) -> Message:
        """For questions that do no harm if they arrive twice: they are repeated until the node is there to answer."""
        question, deadline = self._numbered(question), time.monotonic() + self._patience
        while time.monotonic() < deadline:
            send(question)
            if answer := self._answer(self._period):
                return answer
        raise SpatialNluError(f"The {node} node did not answer in {self._patience:g} s.")

    def _command(self, plan: Plan) -> Message:
        """Sent once, and never again. It may take any time, so long as the same executor is there."""
        if not self._arm.wait(lambda _: self._arm.is_recent(_LOST), _LOST):
            raise SpatialNluError("The executor node is not running.")
        if plan.control:  # no look has just shown that the executor, which may be a new one, hears us
            self._ask(self._send_plan, Plan(control="feel"), "executor")
        assert self._arm.value is not None
        run = self._arm.value.id
        with self._lock:
            if is_wanted := plan.control in HALTING or not self._called_off.is_set():
                self._send_plan(self._numbered(plan))
        if not is_wanted:
            return self.execute(Plan(control="look")).model_copy(update={"status": "stopped", "message": CALLED_OFF})
        while not (answer := self._answer(_RESEND_PERIOD)):
            if not self._arm.wait(lambda state: state.id == run and self._arm.age < _LOST, 0):
                raise SpatialNluError("The executor node ended before it had finished. The command is not repeated.")
        return answer
