"""One turn of a conversation: the table as it is now, what is remembered, and the ways to ask and reply."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.descriptions import Describer, tell_apart
from spatial_nlu.dialogue.glossary import Glossary, bearers
from spatial_nlu.dialogue.history import History
from spatial_nlu.dialogue.references import Attention, References, UnknownWordError, pointed_at
from spatial_nlu.dialogue.resources import Resources
from spatial_nlu.dialogue.sightings import Sightings
from spatial_nlu.dialogue.tasks.selection import Selector
from spatial_nlu.dialogue.units import Units
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.structures import assembly
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import RefusedError, SpatialNluError, StoppedError
from spatial_nlu.world.goals import Place
from spatial_nlu.world.messages import Correction, Outcome, Plan, Prediction, Proposal, Status
from spatial_nlu.world.scene import Point, Scene, SceneObject
from spatial_nlu.world.wording import index_of

_FILLERS = ("one", "please", "yes", "no", "i", "mean", "meant")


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
        # "The first one" could also name block 1, but not here.
        position = len(self.wordings) - 1 if ordinal == "last" else index_of(ordinal)
        return position if position in range(len(self.wordings)) else None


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
        self.act: Act | None = None
        self._plan: Plan | None = None
        self._latest, self._moved = state, list(state.moves)
        self.correction: Correction | None = None

    def _see(self, scene: Scene) -> None:
        self.scene, self.references = scene, References(self.grounder, scene, self.memory.attention)
        names = (lesson for lesson in self.grounder.lessons.values() if lesson.kind == "name")
        self.grounder.members = {lesson.word: [item.id for item in bearers(lesson, scene)] for lesson in names}
        self._taught = {ids[0]: word for word, ids in self.grounder.members.items() if len(ids) == 1}
        self.names = self.names_in(scene)

    def names_in(self, scene: Scene) -> Describer:
        return Describer(References(self.grounder, scene, self.memory.attention), self._taught)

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
        self._latest = self.policy.execute(plan)
        self._moved += self._latest.moves
        return self._latest

    def limits(self) -> Limits:
        """Asked for each time, since a calibration moves the arm's reach."""
        return Limits(self.policy.execute(Plan(is_rehearsal=True, scene=self.scene)).reach)

    def take_up(self, resumed: Outcome) -> Outcome:
        """Goes on with a task that was stopped, once the executor has finished the moves that it had."""
        resume = self.memory.resume
        return resume(self, resumed) if resume and resumed.status != "refused" else resumed

    def cut_short(self, error: SpatialNluError) -> Outcome:
        """With the moves made so far. After a stop the table is as it was last seen; after a fault, no one knows."""
        if isinstance(error, StoppedError):
            return self._latest.model_copy(update={"status": "stopped", "message": str(error), "moves": self._moved})
        return Outcome(status="failed", message=str(error), moves=self._moved)

    def propose(self, proposal: Proposal) -> None:
        self.memory.proposal = proposal
        self.policy.on_proposal(proposal)

    def record(self) -> dict[str, Any]:
        return {"before": self.state, "act": self.act, "plan": self._plan, "correction": self.correction}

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
