"""From what is to be true at once, to the last pose of every object that must move for it."""

import graphlib
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from spatial_nlu.planning import consistency
from spatial_nlu.planning.alone import place_alone
from spatial_nlu.planning.board import Board, UnderminedError
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.packing import pack
from spatial_nlu.planning.placement import lowered
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.sequencing import is_displaced, sequence, sharing
from spatial_nlu.planning.shapes import Build
from spatial_nlu.planning.siting import site
from spatial_nlu.planning.together import place_together
from spatial_nlu.planning.truth import check_true
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import overlapping
from spatial_nlu.world.messages import Move
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

_ELBOW_ROOM = 0.02


@dataclass
class Stage:
    """Goals that hold together when it ends. It begins with a `pause`, in seconds, and may end `holding` an object.

    What is `kept` may not move. What an earlier stage has `settled` is built on, or put back, and never cleared away.
    """

    facts: list[Fact] = field(default_factory=list)
    builds: list[Build] = field(default_factory=list)
    pause: float = 0.0
    holding: str | None = None
    kept: Collection[str] = ()
    settled: Collection[str] = ()
    coming: Sequence[Fact] = ()  # of later stages, to leave room for
    met_in: Scene | None = None  # the table on which it held, once its moves have been made

    @property
    def objects(self) -> list[SceneObject]:
        """Those that it gives a place."""
        return [*(fact.item for fact in self.facts), *(part for build in self.builds for part in build.parts)]

    @property
    def subjects(self) -> list[str]:
        return list(dict.fromkeys(item.id for item in self.objects))

    @property
    def anchors(self) -> list[SceneObject]:
        """What they are placed by."""
        return [one for fact in self.facts for one in fact.anchors] + [
            one for made in self.builds for one in made.anchors
        ]


def check_present(items: Iterable[SceneObject], scene: Scene) -> None:
    present = {item.id for item in scene.objects}
    if gone := next((item for item in items if item.id not in present), None):
        raise RefusedError(f"I no longer see {gone.name}.")


def moves_for(stage: Stage, scene: Scene, limits: Limits) -> list[Move]:
    check_present(stage.objects, scene)
    board = Board(scene, limits, stage.anchors, stage.subjects, stage.settled)
    try:
        targets = _Arranger(stage, board).targets()
    except UnderminedError as error:  # it is parked first, and the rest are placed by it there
        return moves_for(replace(stage, facts=[Fact("table", scene[str(error)]), *stage.facts]), scene, limits)
    # What fails wherever it goes may be easier with its neighbours gone.
    late = Counter(key for key, _ in limits.banned)
    moves = sequence(dict(sorted(targets.items(), key=lambda pair: late[pair[0]] % 3 == 2)), board.room)
    for item in (scene[move.object] for move in moves):
        if item.id in stage.kept or item.label == UNKNOWN:
            why = "it is to stay where it is" if item.id in stage.kept else "I don't know what it is"
            raise RefusedError(f"I would have to move {item.name}, and {why}.")
    ends = {move.object: scene[move.object].at(move.ends[0], targets[move.object].yaw) for move in moves}
    check_true(stage.facts, scene.with_objects([ends.get(item.id, item) for item in scene.objects]))
    moves += [Move(object=stage.holding, ends=[])] if stage.holding else []
    return [moves[0].model_copy(update={"pause": stage.pause}), *moves[1:]] if moves else []


class _Arranger:
    def __init__(self, stage: Stage, board: Board) -> None:
        self._stage, self._board = stage, board
        self._facts: dict[str, list[Fact]] = defaultdict(list)
        for fact in map(board.fresh, stage.facts):
            if any(other.id == fact.item.id for other in fact.others):
                raise RefusedError(f"I can't place {fact.item.name} relative to itself.")
            self._facts[fact.item.id].append(fact)

    def targets(self) -> dict[str, SceneObject]:
        board = self._board
        facts = [fact for some in self._facts.values() for fact in some]
        stated = {other.id for fact in facts if not fact.is_ordered and not fact.is_support for other in fact.others}
        spare = {key for key in stated if key in board.now and key not in self._stage.kept and not board.loads[key]}
        consistency.check(facts, {*board.room.leaving, *spare})
        if self._stage.holding:
            board.lift(board.loads[self._stage.holding])
        self._clear_places(facts)
        build_of = {part.id: build for build in self._stage.builds for part in build.parts}
        place_together(board, facts, spare, {*build_of}, self._stage.kept)
        for key in self._in_order(build_of):
            own = build_of[key].where if key in build_of else self._facts[key]
            board.relied_on |= {other.id for fact in own for other in fact.others}
            if key in board.room.leaving and key in build_of:
                self._build(build_of[key])
            elif key in board.room.leaving:
                self._place(key)
        while board.room.leaving:  # only in the way
            place_alone(board, board.now[min(board.room.leaving, key=lambda key: (-board.now[key].top, key))], [])
        board.check_rest()
        order = dict.fromkeys([*(fact.item.id for fact in self._stage.facts), *board.targets])
        return {key: board.targets[key] for key in order}

    def _in_order(self, build_of: dict[str, Build]) -> list[str]:
        """After whatever each is placed by. Those with a place of their own go before those that only need room."""
        board, subjects = self._board, self._stage.subjects
        graph = {
            key: [o.id for f in (build_of[key].where if key in build_of else self._facts[key]) for o in f.others]
            for key in sorted(subjects, key=lambda key: all(fact.kind == "table" for fact in self._facts[key]))
            if key in board.room.leaving
        }
        try:
            return [key for key in graphlib.TopologicalSorter(graph).static_order() if key in graph]
        except graphlib.CycleError:
            raise RefusedError("Those places each depend on another, so I can't settle any of them.") from None

    def _clear_places(self, facts: Sequence[Fact]) -> None:
        """What is on a top that is needed, or at an exact place, is to be parked."""
        board = self._board
        for fact in facts:
            if fact.kind == "on" and fact.is_support and not fact.others[0].is_container:
                base = fact.others[0]
                load = board.loads.get(base.id, set()) - {fact.item.id}
                is_roomy = math.prod(base.size[:2]) > 2 * (len(load) + 1) * math.prod(fact.item.size[:2])
                if not is_roomy and not load & {*self._stage.settled} and not board.rests_on(fact.item, base):
                    board.lift(sorted(load))
            elif fact.kind == "at" and fact.point and not fact.spread and not fact.others:
                there = overlapping(fact.item.at((*fact.point, 0)), board.scene.objects)
                board.lift(one.id for one in there if not one.is_container and one.id not in self._stage.settled)

    def _build(self, build: Build) -> None:
        board = self._board
        for fact in (fact for fact in build.where if fact.is_support and not fact.others[0].is_container):
            board.lift(sorted(board.loads.get(fact.others[0].id, ())))
        parts = {part.id for part in build.parts}
        board.lift(sorted(key for part in parts for key in board.loads[part]))
        targets = site(board.fresh_build(build), board.room, board.known)
        if build.is_anchored:  # it cannot go elsewhere, so loose things make way
            moving = [
                one.model_copy(update={"size": tuple(side + _ELBOW_ROOM for side in one.size)})
                for one in targets
                if is_displaced(board.now[one.id], one)
            ]
            board.lift(
                one.id
                for _, one in sharing(moving, list(board.room.taken.values()))
                if not one.is_container and one.id not in board.relied_on
            )
        for target in targets:
            board.put(target)

    def _place(self, key: str) -> None:
        board = self._board
        item, facts = board.now[key], [board.fresh(fact) for fact in self._facts[key]]
        support = next((fact for fact in facts if fact.is_support), None)
        exact = next((fact for fact in facts if fact.point and not fact.spread and fact.kind != "within"), None)
        if exact and exact.point and (support or not exact.others):
            stays = math.dist(exact.point, item.position[:2]) < 0.003
            point = (item.position[0], item.position[1]) if stays else exact.point
            item = item.at(item.position, exact.yaw)
            board.put(lowered(item, point, board.standing, bool(support)))
        elif support:
            self._fill(support.others[0])
        else:
            place_alone(board, item, facts)

    def _fill(self, holder: SceneObject) -> None:
        """With everything that goes in it or on it, at once."""
        board = self._board
        items = [
            item
            for key, item in board.room.leaving.items()
            if any(fact.is_support and fact.others[0].id == holder.id and not fact.point for fact in self._facts[key])
        ]
        has_moved = holder.id not in board.now or is_displaced(board.now[holder.id], holder)
        for item in sorted(items, key=lambda item: item.bottom):
            is_undermined = any(item.id in board.loads[key] for key in board.room.leaving)
            if not has_moved and board.rests_on(item, holder) and not is_undermined:
                board.put(item)
        if items := [item for item in items if item.id in board.room.leaving]:
            coming = [fact.item for fact in self._stage.coming if fact.kind == "in" and fact.others[0].id == holder.id]
            for target in pack(items, holder, board.standing, board.room.limits, coming):
                board.put(target)
