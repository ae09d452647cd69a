"""One turn of a conversation: the table as it is now, and the ways to act on it, ask about it or reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.decision import Decision, decide
from spatial_nlu.dialogue.descriptions import Describer, listed, tell_apart
from spatial_nlu.dialogue.doubts import intention, offer, rival_ends
from spatial_nlu.dialogue.history import Deed, History
from spatial_nlu.dialogue.references import Attention, Grounder, References
from spatial_nlu.dialogue.units import Units
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Correction, Move, Outcome, Plan, Prediction, Proposal, Status
from spatial_nlu.world.scene import Point, Scene, SceneObject

_FILLERS = ("one", "please", "yes", "no", "i", "mean", "meant")
_ORDER = {"first": 0, "second": 1, "third": 2, "last": -1, "1st": 0, "2nd": 1, "3rd": 2}


@dataclass
class Question:
    """What was asked, and what to do with each kind of answer. An answer with nothing to do is asked again."""

    message: str
    command: Command | None = None
    subject: str | None = None  # the object to be moved, where that is settled
    candidates: list[str] = field(default_factory=list)
    wordings: list[str] = field(default_factory=list)  # of the candidates or the places, as they were offered
    places: list[Point] = field(default_factory=list)
    on_object: Callable[["Exchange", str], Outcome] | None = None
    on_place: Callable[["Exchange", Point], Outcome] | None = None
    on_yes: Callable[["Exchange"], Outcome] | None = None
    is_doubt: bool = True  # not a mere confirmation

    def option(self, act: Act) -> int | None:
        """The one that the answer repeats word for word, or names by its position in the question."""
        said = [word for word in act.words if word.isalnum() and word != "the"]
        for index, wording in enumerate(self.wordings):
            if said == [word for word in wording.lower().split() if word != "the"]:
                return index
        ordinal = act.aspect if act.kind == "option" else " ".join(word for word in said if word not in _FILLERS)
        index = _ORDER.get(ordinal, len(self.wordings))  # "the first one" could also name block 1, but not here
        return index % len(self.wordings) if self.wordings and index < len(self.wordings) else None


@dataclass
class Memory:
    """What lasts from turn to turn."""

    attention: Attention = field(default_factory=Attention)
    history: History = field(default_factory=History)
    units: Units = field(default_factory=Units)
    question: Question | None = None
    has_just_moved: bool = False
    refused: tuple[Command, Prediction] | None = None  # if the last turn was that
    last_query: Act | None = None  # if the last turn was one


class Policy(NamedTuple):
    threshold: float
    confirms: bool
    execute: Callable[[Plan], Outcome]
    on_proposal: Callable[[Proposal], None]


class Exchange:
    def __init__(self, grounder: Grounder, policy: Policy, memory: Memory, state: Outcome, scene: Scene) -> None:
        self.grounder, self.policy, self.memory, self.state, self.scene = grounder, policy, memory, state, scene
        self.question, memory.question = memory.question, None
        self.refused, memory.refused = memory.refused, None
        self.references = References(grounder, scene, memory.attention)
        self.names = Describer(self.references)
        self.highlights: list[str] = []
        self.act: Act | None = None
        self._plan: Plan | None = None
        self._correction: Correction | None = None

    def record(self) -> dict[str, Any]:
        return {"before": self.state, "act": self.act, "plan": self._plan, "correction": self._correction}

    def reply(self, status: Status, message: str) -> Outcome:
        return self.state.model_copy(update={"status": status, "message": message})

    def ask(self, question: Question) -> Outcome:
        self.memory.question = question
        self.highlights = question.candidates or [*filter(None, [question.subject])]
        return self.reply("asked", question.message)

    def ask_which(
        self,
        candidates: Sequence[SceneObject],
        then: Callable[["Exchange", str], Outcome],
        command: Command | None = None,
    ) -> Outcome:
        message, offered = tell_apart(candidates, self.scene, lambda item: self.names.among(item, candidates))
        ids = [item.id for item in offered.values() or candidates]
        self.memory.attention.rivals = ids
        return self.ask(Question(message, command, candidates=ids, wordings=list(offered), on_object=then))

    def ask_where(self, command: Command, item: SceneObject, preface: str = "") -> Outcome:
        return self.ask(Question(f"{preface}Where should I put {self.names.name(item)}?", command, item.id))

    def obey(self, command: Command, first: Sequence[Move] = (), is_unsure: bool = False) -> Outcome:
        """`first` are moves that undo a mistake; the command is grounded in the table as they will leave it."""
        scene = self.scene
        for move in first:
            scene = scene.replacing(scene[move.object].at(move.ends[0]))
        return self.consider(command.ground(self.grounder, scene), command, first, scene, is_unsure)

    def consider(
        self,
        prediction: Prediction,
        command: Command | None,
        first: Sequence[Move] = (),
        grounded_in: Scene | None = None,
        is_unsure: bool = False,
    ) -> Outcome:
        scene, held = grounded_in or self.scene, self.state.held
        decision = decide(scene, prediction, 1.1 if is_unsure else self.policy.threshold)
        if decision.verdict == "refuse" or decision.object is None:
            if decision.object and prediction.intent == "move" and prediction.referents[0].exists >= 0.5:
                self.memory.attention.notice(decision.object)  # "then put it behind"
            if command and command.text and prediction.intent in ("move", "pick"):
                self.memory.refused = command, prediction
            raise RefusedError(decision.message)
        doubt, source = decision.doubt, decision.object
        if held and held.id != source and not (doubt and held.id in prediction.referents[0].candidates):
            raise RefusedError(f"I am holding {held.name}. Tell me where to put it, or say release.")

        def make(exchange: "Exchange", ends: list[Point], is_agreed: bool) -> Outcome:
            moves = [*(move for move in first if move.object != source), Move(object=source, ends=ends)]
            deed = Deed(self.scene, [move.object for move in moves], command, prediction, scene)
            return exchange.carry_out(moves, deed, is_agreed)

        if decision.verdict == "act" and decision.move:
            return make(self, decision.move.ends, False)
        self._propose([decision.move] if decision.move and not doubt else [], prediction)
        command = command or Command("")
        if doubt is None and decision.move is None:
            return self.ask(Question(decision.message, command, source))
        if doubt is None:
            return self._ask_about_place(decision, prediction, command, scene, make)

        def choose(exchange: "Exchange", key: str) -> Outcome:
            return exchange.obey(command.fixing(doubt.role, key), first)

        if doubt.exists < 0.5:
            return self.ask(Question(decision.message, command, on_object=choose))
        return self.ask_which([scene[key] for key in doubt.candidates], choose, command)

    def _ask_about_place(
        self,
        decision: Decision,
        prediction: Prediction,
        command: Command,
        scene: Scene,
        make: Callable[["Exchange", list[Point], bool], Outcome],
    ) -> Outcome:
        move = decision.move
        assert move is not None
        question = Question(decision.message, command, move.object, on_yes=lambda later: make(later, move.ends, True))
        if move.ends:
            question.message, offered = offer(scene, move.object, rival_ends(scene, prediction, decision), self.names)
            question.wordings, question.places = list(offered), list(offered.values())
            question.on_place = lambda later, end: make(later, [end], True)
        return self.ask(question)

    def _propose(self, moves: Sequence[Move], prediction: Prediction | None) -> None:
        self.policy.on_proposal(Proposal(scene=self.scene, moves=list(moves), prediction=prediction))

    def carry_out(self, moves: list[Move], deed: Deed, is_agreed: bool = False, **steps: int) -> Outcome:
        """`steps` says how many deeds it `undoes` or `redoes`."""
        self._propose(moves, deed.prediction)
        if self.policy.confirms and not is_agreed:
            question = Question(f"Shall I {intention(self.scene, moves, self.names)}?", deed.command, moves[-1].object)
            question.is_doubt, question.on_yes = False, lambda later: later.carry_out(moves, deed, True, **steps)
            return self.ask(question)
        self._plan = Plan(moves=moves, scene=deed.before)
        anchors = [referent.candidates[0] for referent in deed.prediction.referents[1:]] if deed.prediction else []
        self.memory.history.begin(deed, **steps)
        outcome = self.policy.execute(self._plan)
        earlier = [self.scene[key].name for key in dict.fromkeys(outcome.moves) if key != moves[-1].object]
        if outcome.status == "done" and earlier:
            outcome = outcome.model_copy(update={"message": f"I put {listed(earlier)} back. {outcome.message}"})
        if outcome.status != "refused":
            self.memory.attention.notice(moves[-1].object, *anchors)
        command, seen = deed.command, outcome.scene and outcome.scene.find(moves[-1].object)
        if (
            outcome.status == "done"
            and command
            and command.said
            and command.is_mended
            and command.said.scene.find(moves[-1].object)
        ):
            end = seen.position if isinstance(seen, SceneObject) and moves[-1].ends else None
            self._correction = Correction(
                scene=command.said.scene, text=command.said.text, object=moves[-1].object, end=end
            )
        return outcome
