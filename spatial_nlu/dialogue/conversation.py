"""One operator's conversation with the cell."""

import re
from dataclasses import dataclass
from typing import Protocol

from spatial_nlu.dialogue.decision import THRESHOLD, Decision, decide
from spatial_nlu.dialogue.keywords import keyword
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.messages import HALTING, MAX_TEXT, Outcome, Plan, Prediction, Request, Status, Turn, poses_of
from spatial_nlu.world.scene import Scene, SceneObject

_PRONOUN = re.compile(r"\b(?:it|that one|this one)\b", re.IGNORECASE)
_STAND_IN = "the object"
CALLED_OFF = "Called off by a stop."
_Reply = tuple[Status, str]


class Grounder(Protocol):
    def ground(self, request: Request) -> Prediction: ...


class Executor(Protocol):
    def execute(self, plan: Plan) -> Outcome: ...


@dataclass(frozen=True)
class _Question:
    request: Request
    decision: Decision


class Conversation:
    """Acts when it is sure, asks when it is not, and refuses what cannot be done."""

    def __init__(self, grounder: Grounder, executor: Executor, threshold: float = THRESHOLD) -> None:
        self._grounder, self._executor, self._threshold = grounder, executor, threshold
        self._question: _Question | None = None

    def say(self, text: str, is_called_off: bool = False) -> Turn:
        """An utterance that a stop has called off gets a reply, and nothing else."""
        question, self._question = self._question, None
        try:
            outcome = self._respond(text, question, is_called_off)
        except SpatialNluError as error:
            outcome = Outcome(status="failed", message=str(error))
        scene = _with_held(outcome)
        if scene and outcome.held and outcome.held_at:
            scene = scene.replacing(outcome.held.at(outcome.held_at))
        return Turn(
            text=text[:MAX_TEXT],
            status=outcome.status,
            message=outcome.message,
            moves=outcome.moves,
            objects=poses_of(scene) if scene else [],
        )

    def _respond(self, text: str, question: _Question | None, is_called_off: bool) -> Outcome:
        word = keyword(text[:MAX_TEXT])
        if word and word != "yes" and word != "no" and (word in HALTING or not is_called_off):
            return self._executor.execute(Plan(control=word))
        state = self._executor.execute(Plan(control="look"))
        scene = _with_held(state)
        if scene is None or state.status != "done":
            return state
        if is_called_off:
            return state.model_copy(update={"status": "stopped", "message": CALLED_OFF})
        if state.is_halted:
            return state.model_copy(update={"status": "refused"})
        try:
            reply = (
                self._confirm(word == "yes", question) if word else self._consider(text, scene, state.held, question)
            )
        except InputError as error:
            reply = "refused", str(error)
        if isinstance(reply, Plan):
            return self._executor.execute(reply)
        return state.model_copy(update={"status": reply[0], "message": reply[1]})

    def _consider(self, text: str, scene: Scene, held: SceneObject | None, question: _Question | None) -> Plan | _Reply:
        request = Request.parse({"scene": scene, "text": text}, "Instruction")
        if question and not self._is_command(request):
            request = self._answered(question, request)
        elif held and not self._is_command(request):
            request = _reworded(request, _completed(text), source=[held.id])
        decision = decide(scene, self._grounder.ground(request), self._threshold)

        if held and decision.verdict != "refuse" and decision.object != held.id:
            return "refused", f"I am holding {held.name}. Tell me where to put it, or say release."
        if decision.verdict == "act" and decision.move:
            return Plan(moves=[decision.move], scene=scene)
        if decision.verdict == "ask":
            self._question = _Question(request, decision)
        return "asked" if decision.verdict == "ask" else "refused", decision.message

    def _is_command(self, request: Request) -> bool:
        """Whether the words name an object and what to do with it, so that they stand without what came before."""
        prediction = self._grounder.ground(request.model_copy(update={"text": _spelt_out(request.text)}))
        if prediction.intent not in ("move", "pick"):
            return prediction.intent in ("negated", "several")
        source = prediction.referents[0]
        if source.is_named:  # but in "on block 7", what passes for the moved object is the anchor
            completed = self._grounder.ground(request.model_copy(update={"text": _completed(request.text)}))
            anchor_words = {word for anchor in completed.referents[1:] for word in anchor.words.split()}
            return not anchor_words.issuperset(source.words.split()) or completed.referents[0].is_named
        is_described = len(source.words.split()) > 1 and source.words != _STAND_IN
        return is_described and prediction.confidence >= self._threshold

    def _answered(self, question: _Question, answer: Request) -> Request:
        """The earlier request, completed by a fragment such as "the big one" or "left of the bowl"."""
        asked, doubt = question.request.model_copy(update={"scene": answer.scene}), question.decision.doubt
        if doubt is None:
            return _reworded(answer, _completed(answer.text), source=[question.decision.object or ""])
        choice = self._grounder.ground(_reworded(answer, f"pick up {answer.text}", source=doubt.candidates))
        chosen = choice.referents[0] if choice.referents else None
        if choice.intent != "pick" or chosen is None or not chosen.words:
            return answer
        if chosen.exists < 0.5:
            return asked
        return asked.model_copy(update={"only": asked.only | {doubt.role: chosen.candidates}})

    def _confirm(self, agreed: bool, question: _Question | None) -> Plan | _Reply:
        if question is None:
            return "answered", "I have no open question. What shall I move?"
        if not agreed:
            return "stopped", "All right: I won't move anything."
        if question.decision.move is None:
            self._question = question
            return "asked", question.decision.message
        return Plan(moves=[question.decision.move], scene=question.request.scene)


def _spelt_out(text: str) -> str:
    """The grounder expects a noun for the moved object."""
    return _PRONOUN.sub(_STAND_IN, text, 1)


def _completed(place: str) -> str:
    """An answer to "where?" as a whole command."""
    return _spelt_out(place if _PRONOUN.search(place) else f"put it {place}")


def _reworded(request: Request, text: str, source: list[str]) -> Request:
    return request.model_copy(update={"text": text, "only": {"source": source}})


def _with_held(outcome: Outcome) -> Scene | None:
    """The camera cannot see what is in the gripper: it counts as being where it was picked up."""
    scene, held = outcome.scene, outcome.held
    if scene is None or held is None:
        return scene
    return scene.replacing(held) if scene.find(held.id) else scene.with_objects([*scene.objects, held])
