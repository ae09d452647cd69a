"""One operator's conversation with the cell."""

import contextlib
import math
from collections.abc import Callable, Sequence
from typing import Protocol

from spatial_nlu.dialogue.decision import THRESHOLD
from spatial_nlu.dialogue.exchange import Exchange, Memory, Policy, Question
from spatial_nlu.dialogue.glossary import Glossary, bearers
from spatial_nlu.dialogue.references import Grounder, written_points
from spatial_nlu.dialogue.resources import Resources
from spatial_nlu.dialogue.routing import respond
from spatial_nlu.world.errors import InputError, RefusedError, SpatialNluError, StorageError
from spatial_nlu.world.keywords import is_retraction, keyword
from spatial_nlu.world.messages import (
    HALTING,
    MAX_TEXT,
    Entry,
    Outcome,
    Plan,
    Proposal,
    Turn,
    check_text,
    poses_of,
)
from spatial_nlu.world.scene import Point, Scene
from spatial_nlu.world.wording import sentence

__all__ = ["CALLED_OFF", "Conversation", "Executor", "Grounder", "Resources"]
CALLED_OFF = "Called off by a stop."
_MOVED = 0.01


class Executor(Protocol):
    def execute(self, plan: Plan) -> Outcome: ...


class Conversation:
    """Acts when it is sure, asks when it is not, answers questions, and refuses what cannot be done.

    While `confirms` is set, it asks before every move. `on_proposal` hears of each move before it is made or asked
    about, and `on_entry` gets the record of each turn.
    """

    def __init__(
        self, grounder: Grounder, executor: Executor, threshold: float = THRESHOLD, resources: Resources | None = None
    ) -> None:
        self._resources = resources or Resources()
        self._grounder, self._executor, self._threshold = grounder, executor, threshold
        self.confirms = False
        self.on_proposal: Callable[[Proposal], None] = lambda _: None
        self.on_entry: Callable[[Entry], None] = lambda _: None
        self._memory = Memory()
        self._exchange: Exchange | None = None
        self._trouble = ""

    @property
    def question(self) -> Question | None:
        """The one that is open."""
        return self._memory.question

    def say(self, text: str, is_called_off: bool = False, points: Sequence[Point] = ()) -> Turn:
        """`points` were pointed at since the last utterance. One that a stop has called off only gets a reply."""
        self._exchange, self._trouble = None, ""
        try:
            outcome = self._respond(text, is_called_off, points)
        except SpatialNluError as error:
            self._memory.question, outcome = None, self._cut_short(error)
        scene = outcome.whole_scene
        self._note(outcome)
        if scene:
            self._follow_names(scene)
        self._memory.has_just_moved = outcome.status == "done" and bool(outcome.moves)
        if scene and outcome.held and outcome.held_at:
            scene = scene.replacing(outcome.held.at(outcome.held_at))
        exchange: Exchange | None = self._exchange
        turn = Turn(
            text=text[:MAX_TEXT],
            status=outcome.status,
            message=outcome.message + self._trouble,
            moves=outcome.moves,
            objects=poses_of(scene) if scene else [],
            highlights=exchange.highlights if exchange else [],
        )
        details = exchange.record() if exchange else {}
        if exchange:
            exchange.question = None  # an open question holds its exchange, which must not hold the one before
        self.on_entry(Entry(turn=turn, points=list(points), confirms=self.confirms, after=outcome, **details))
        return turn

    def _cut_short(self, error: SpatialNluError) -> Outcome:
        return self._exchange.cut_short(error) if self._exchange else Outcome(status="failed", message=str(error))

    def _note(self, outcome: Outcome) -> None:
        if outcome.scene and not outcome.held and not outcome.is_halted:
            self._memory.history.settle(outcome.scene)
            self._memory.sightings.see(outcome.scene)
            self._memory.resume = None

    def _follow_names(self, scene: Scene) -> None:
        """After a restart, only its place tells a named object from its doubles."""
        lessons = self._resources.lessons
        with contextlib.suppress(StorageError):  # the next lesson will report it
            for lesson in (lesson for lesson in lessons.all().values() if lesson.kind == "name"):
                found, then = bearers(lesson, scene), lesson.examples[0][0]
                if len(found) == 1 and (found[0].id != then.id or math.dist(found[0].position, then.position) > _MOVED):
                    lessons.keep(lesson.model_copy(update={"examples": [found]}))

    def _begin(self, state: Outcome, scene: Scene) -> Exchange:
        try:
            lessons = self._resources.lessons.all()
        except StorageError as error:
            lessons, self._trouble = {}, f" {error}"
        policy = Policy(self._threshold, self.confirms, self._executor.execute, self.on_proposal, self._resources)
        self._exchange = Exchange(Glossary(self._grounder, lessons), policy, self._memory, state, scene)
        return self._exchange

    def _respond(self, text: str, is_called_off: bool, points: Sequence[Point]) -> Outcome:
        memory, word = self._memory, keyword(text[:MAX_TEXT])
        if word == "stop" and memory.has_just_moved and is_retraction(text):
            word, is_called_off = None, False  # there is nothing left to halt, so it takes the move back
        if word and word != "yes" and word != "no" and word != "put_down" and (word in HALTING or not is_called_off):
            memory.question = None
            outcome = self._executor.execute(Plan(control=word))
            if word == "resume" and memory.resume and (scene := outcome.whole_scene):
                return self._begin(outcome, scene).take_up(outcome)
            return outcome
        state = self._executor.execute(Plan(control="look"))
        scene = state.whole_scene
        if is_called_off or scene is None or state.status != "done":
            memory.question = None
            return state.model_copy(update={"status": "stopped", "message": CALLED_OFF}) if is_called_off else state
        self._note(state)
        exchange = self._begin(state, scene)
        try:
            if text.strip() or not points:  # a point alone may answer a question
                check_text(text)
        except ValueError as fault:
            return exchange.reply("refused", sentence(str(fault)))
        try:
            text, written = written_points(text)
            return respond(exchange, text, [*points, *written], word)
        except (InputError, RefusedError) as error:
            return exchange.reply("refused", str(error))
