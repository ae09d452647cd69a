"""A task while it is being worked out: the stages so far, and the table as they will leave it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.dialogue.tasks.selection import Selector
from spatial_nlu.planning.arranging import Stage, moves_for
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.scheme import after
from spatial_nlu.world.goals import Goal, Things
from spatial_nlu.world.messages import Move
from spatial_nlu.world.scene import Scene, SceneObject


class Draft:
    """`notes` are told with the result. With any `doubts`, it asks before it moves."""

    def __init__(self, exchange: Exchange, limits: Limits) -> None:
        self.exchange, self.limits = exchange, limits
        attention = exchange.memory.attention
        self.attention = replace(attention, points=list(attention.points))
        self.selector = Selector(exchange.grounder, exchange.scene, self.attention, exchange.references.settled)
        self.stages: list[Stage] = []
        self.moves: list[list[Move]] = []
        self.stage = Stage()
        self.kept: set[str] = set()
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self.last: Objects = []  # what the last clause was about
        self.place = exchange.memory.place  # of the last clause that had one
        self.before_closing: list[Callable[[], None]] = []

    @property
    def scene(self) -> Scene:
        return self.selector.scene

    def close(self) -> None:
        """Whatever is added next is grounded in the table as this stage leaves it."""
        while self.before_closing:
            self.before_closing.pop(0)()
        stage = self.stage
        if not (stage.subjects or stage.holding):
            return
        for earlier in self.stages[-1:]:
            if earlier.holding and stage.subjects[:1] == [earlier.holding]:  # to pick it up is part of moving it
                earlier.holding, self.moves[-1] = None, self.moves[-1][:-1]
        stage.kept = self.kept
        stage.settled = {key for earlier in self.stages for key in earlier.subjects if _is_placed(key, earlier)}
        moves = moves_for(stage, self.scene, self.limits)
        self.stages.append(stage)
        self.moves.append(moves)
        self.selector.scene = after(moves, self.scene)
        self.stage = Stage(pause=0 if moves else stage.pause)

    def objects(
        self,
        goal: Goal,
        but: Iterable[str] = (),
        default: Things | None = None,
        cost: Callable[[SceneObject], float] = lambda _: 0,
    ) -> Objects:
        """What the clause is about. With no noun phrase and no `default`, it is about what the last one was."""
        phrases = goal.things or [*filter(None, [default])]
        if not phrases:
            return self.last or self.selector.select(Things(words="it", traits=["it"]))
        spared = [
            item.id
            for item in self.selector.several(
                [
                    _widened(things)
                    for things in goal.but
                    if things.names or things.traits or things.numbers or things.place
                ]
            )
        ]
        found: Objects = []
        for things in phrases:
            others = [*spared, *but, *(item.id for item in found), *(self.kept if things.amount != "one" else ())]
            chosen = self.selector.select(things, others, goal.kind == "clear", cost)
            if "rest" in things.traits and things.amount == "all" and self._is_all(things, chosen):
                self.doubts.append(f'I take "{things.words}" to mean all of them.')
            found += chosen
        unnamed = sum(not (things.names or things.traits or things.numbers or things.place) for things in goal.but)
        return found[: len(found) - unnamed]  # "all but one"

    def _is_all(self, things: Things, chosen: Objects) -> bool:
        """With nothing to be other than, "every other block" may mean alternate ones."""
        whole = self.selector.fitting(things.model_copy(update={"traits": []}))
        return len(chosen) == len(whole) and not (self.selector.mentioned or self.attention.recent)

    def about(self, items: Sequence[SceneObject], anchors: Sequence[SceneObject] = ()) -> None:
        ids, self.last = [item.id for item in items], list(items)
        self.selector.mentioned += ids
        self.attention.notice(*ids[-1:], *(one.id for one in anchors[:2] if self.scene.find(one.id)))
        self.attention.group = ids if len(ids) > 1 else [*(k for k in self.stage.subjects if k not in ids), *ids]

    def add(self, facts: Sequence[Fact], anchors: Sequence[SceneObject] = ()) -> None:
        self.about(list({fact.item.id: fact.item for fact in facts}.values()), anchors)
        placed = {fact.item.id for fact in facts}  # to be given a place is to be cleared away too
        self.stage.facts = [one for one in self.stage.facts if one.kind != "table" or one.item.id not in placed] + [
            *facts
        ]

    def is_busy_with(self, items: Iterable[SceneObject]) -> bool:
        return bool(self.before_closing) or not {item.id for item in items}.isdisjoint(self.stage.subjects)


def _is_placed(key: str, stage: Stage) -> bool:
    return not any(fact.item.id == key and fact.kind in ("table", "far") for fact in stage.facts)


def _widened(things: Things) -> Things:
    """ "Except red" spares every red one."""
    is_bare = things.amount == "one" and len(things.words.split()) == 1 and not things.traits
    return things.every() if is_bare else things
