"""The conversation, on the instruction and result topics."""

import threading
import time
import uuid
from collections.abc import Callable

from std_msgs.msg import Empty, String

from spatial_nlu.dialogue.conversation import CALLED_OFF, Conversation
from spatial_nlu.dialogue.decision import THRESHOLD
from spatial_nlu.dialogue.keywords import keyword
from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.nodes.threads import Worker
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import HALTING, MAX_TEXT, ArmState, Message, Outcome, Plan, Prediction, Request, Turn
from spatial_nlu.world.scene import Scene

_MAX_WAITING = 16
_RESEND_PERIOD = 1.0
_LOST = 5.0  # seconds without the executor's heartbeat


class CommanderNode(CellNode):
    """It is the conversation's grounder and executor, by asking those nodes."""

    def __init__(self) -> None:
        super().__init__("commander")
        self._conversation = Conversation(self, self, self.parameter("threshold", THRESHOLD))
        self._patience = self.parameter("reply_timeout", 60.0)
        self._called_off, self._answered = threading.Event(), threading.Event()
        self._awaited, self._arm = "", Latest[ArmState]()
        self._answer: Message | None = None

        self._send_request, self._send_plan, self._send_turn = (
            self.sender(topic) for topic in ("grounding/request", "plan", "result")
        )
        self._ready = self.create_publisher(Empty, "ready", LATCHED)
        self.receive("grounding/prediction", Prediction, self._hear_answer)
        self.receive("outcome", Outcome, self._hear_answer)
        self.receive("arm_state", ArmState, self._arm.put, LATCHED)
        self._worker = Worker(self._respond, self._called_off)
        self._worker.add(None)
        self.create_subscription(Empty, "stopped", lambda _: self._halt(), QUEUED)
        self.create_subscription(String, "instruction", self._hear_instruction, QUEUED)

    def _hear_instruction(self, message: String) -> None:
        text = message.data
        if keyword(text[:MAX_TEXT]) in HALTING:
            self._halt()
        elif self._worker.unfinished > _MAX_WAITING:
            self._send_turn(
                Turn(
                    text=text[:MAX_TEXT],
                    status="refused",
                    message=f"I am busy: {_MAX_WAITING} instructions are waiting.",
                )
            )
            return
        self._worker.add(text)

    def _halt(self) -> None:
        """At once, ahead of whatever is waiting. It follows any plan on the same topic, so it cannot overtake one."""
        self._worker.interrupt()
        self._send_plan(Plan(control="stop"))

    def _respond(self, text: str | None) -> None:
        if text is None:
            return self._greet()
        turn = Turn(
            text=text[:MAX_TEXT], status="failed", message="The commander met an error of its own; see its log."
        )
        try:
            turn = self._conversation.say(text, self._called_off.is_set())
        finally:
            self._send_turn(turn)

    def _greet(self) -> None:
        """Wait for the grounder and for a first look at the table. If either fails, instructions will say so."""
        deadline = time.monotonic() + self._patience
        try:
            self.ground(Request(scene=Scene(table=(1, 1), objects=()), text="hello"))
            while (look := self.execute(Plan(control="look"))).status == "failed" and time.monotonic() < deadline:
                self.get_logger().warning(f"Still waiting. {look.message}")
                time.sleep(_RESEND_PERIOD)
        except SpatialNluError as error:
            self.get_logger().warning(str(error))
        self._ready.publish(Empty())

    def _hear_answer(self, answer: Message) -> None:
        if answer.id == self._awaited:
            self._answer = answer
            self._answered.set()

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
        run = self._arm.wait(lambda _: self._arm.age < _LOST, _LOST)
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
