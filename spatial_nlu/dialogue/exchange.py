"""One turn of a conversation: the table as it is now, and the ways to act on it, ask about it or reply."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.decision import Decision, decide
from spatial_nlu.dialogue.descriptions import Describer, listed, tell_apart
from spatial_nlu.dialogue.doubts import intentions, offer, rival_ends
from spatial_nlu.dialogue.glossary import Glossary, bearers
from spatial_nlu.dialogue.history import Deed, History
from spatial_nlu.dialogue.references import AbsentError, Attention, References, UnknownWordError, pointed_at
from spatial_nlu.dialogue.resources import Resources
from spatial_nlu.dialogue.sightings import Sightings
from spatial_nlu.dialogue.tasks.selection import Selector
from spatial_nlu.dialogue.units import Units
from spatial_nlu.planning.grounded import making_way
from spatial_nlu.planning.structures import assembly
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import HoldingError, NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import Place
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
    term: UnknownWordError | None = None  # whose meaning is wanted
    on_learned: Callable[["Exchange"], Outcome] | None = None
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
    sightings: Sightings = field(default_factory=Sightings)
    proposal: Proposal | None = None
    place: Place | None = None  # of the last command, for "the same with the rest"
    resume: Callable[["Exchange", Outcome], Outcome] | None = None  # takes up a task that was stopped


class Policy(NamedTuple):
    threshold: float
    confirms: bool
    execute: Callable[[Plan], Outcome]
    on_proposal: Callable[[Proposal], None]
    resources: Resources


class Exchange:
    def __init__(self, grounder: Glossary, policy: Policy, memory: Memory, state: Outcome, scene: Scene) -> None:
        self.grounder, self.policy, self.memory, self.state, self.scene = grounder, policy, memory, state, scene
        self.question, memory.question = memory.question, None
        self.refused, memory.refused = memory.refused, None
        self._see(scene)
        self.highlights: list[str] = []
        self.doubts_lesson = False
        self.act: Act | None = None
        self._plan: Plan | None = None
        self._correction: Correction | None = None

    def _see(self, scene: Scene) -> None:
        self.scene, self.references = scene, References(self.grounder, scene, self.memory.attention)
        names = (lesson for lesson in self.grounder.lessons.values() if lesson.kind == "name")
        self.grounder.members = {lesson.word: [item.id for item in bearers(lesson, scene)] for lesson in names}
        self.names = Describer(
            self.references, {ids[0]: word for word, ids in self.grounder.members.items() if len(ids) == 1}
        )

    def look_again(self) -> None:
        self.state = self.policy.execute(Plan(control="look"))
        self._see(self.state.whole_scene or self.scene)

    def recall(self, text: str) -> None:
        """Finds the members of each taught kind that the text speaks of."""
        glossary = self.grounder
        for lesson in glossary.used_in(text):
            if lesson.kind == "kind" and lesson.word not in glossary.members:
                glossary.members[lesson.word] = []
                self.recall(lesson.meaning)
                selector = Selector(glossary, self.scene, self.memory.attention, {})
                phrases = glossary.as_things(lesson.meaning, self.scene).things
                with contextlib.suppress(RefusedError):  # what it is defined by is not on the table
                    found = [item for one in phrases for item in selector.fitting(one.every())]
                    glossary.members[lesson.word] = [item.id for item in found]

    def pointed_group(self) -> list[SceneObject] | None:
        points = self.memory.attention.points
        item = pointed_at(points[-1], self.scene.objects) if points else None
        return assembly(self.scene, [item.id]) if item else None

    def execute(self, plan: Plan) -> Outcome:
        self._plan = plan
        return self.policy.execute(plan)

    def propose(self, proposal: Proposal) -> None:
        self.memory.proposal = proposal
        self.policy.on_proposal(proposal)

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
            scene = move.made_in(scene)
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
        if not first and not held and not is_unsure and (outcome := self._making_way(prediction, command, decision)):
            return outcome
        if decision.verdict == "refuse" or decision.object is None:
            if decision.object and prediction.intent == "move" and prediction.referents[0].exists >= 0.5:
                self.memory.attention.notice(decision.object)  # "then put it behind"
            if command and command.text and prediction.intent in ("move", "pick"):
                self.memory.refused = command, prediction
            if decision.absent:
                raise AbsentError(decision.absent)
            raise (NotUnderstoodError if prediction.intent in ("other", "several") else RefusedError)(decision.message)
        doubt, source = decision.doubt, decision.object
        if held and held.id != source and not (doubt and held.id in prediction.referents[0].candidates):
            raise HoldingError(held.name)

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

    def _making_way(self, prediction: Prediction, command: Command | None, decision: Decision) -> Outcome | None:
        """Where the object is covered, or the top that it is to go on, whatever is in the way is parked first."""
        is_clear = prediction.confidence >= self.policy.threshold and not decision.doubt and not decision.absent
        if not is_clear or command is None or not (moves := making_way(prediction, self.scene, bool(command.said))):
            return None
        deed = Deed(self.scene, [move.object for move in moves], command, prediction, self.scene, is_task=True)
        return self.carry_out(moves, deed)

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
        self.propose(Proposal(scene=self.scene, moves=list(moves), prediction=prediction))

    def carry_out(self, moves: list[Move], deed: Deed, is_agreed: bool = False, **steps: int) -> Outcome:
        """`steps` says how many deeds it `undoes` or `redoes`."""
        self._propose(moves, deed.prediction)
        if self.policy.confirms and not is_agreed:
            told = intentions(self.scene, moves, self.names) if len(moves) <= 3 else [f"make {len(moves)} moves"]
            question = Question(f"Shall I {', and then '.join(told)}?", deed.command, moves[-1].object)
            question.is_doubt, question.on_yes = False, lambda later: later.carry_out(moves, deed, True, **steps)
            return self.ask(question)
        anchors = [referent.candidates[0] for referent in deed.prediction.referents[1:]] if deed.prediction else []
        self.memory.history.begin(deed, **steps)
        outcome = self.execute(Plan(moves=moves, scene=deed.before))
        earlier = [self.scene[key].name for key in dict.fromkeys(outcome.moves) if key != moves[-1].object]
        if outcome.status == "done" and earlier:
            told_first = (
                f"I moved {listed(earlier)} out of the way." if deed.is_task else f"I put {listed(earlier)} back."
            )
            outcome = outcome.model_copy(update={"message": f"{told_first} {outcome.message}"})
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
