"""From what is to be true at once, to the last pose of every object that must move for it."""

import graphlib
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from spatial_nlu.planning import consistency
from spatial_nlu.planning.facts import Fact, clearance, margins
from spatial_nlu.planning.packing import pack
from spatial_nlu.planning.placement import lowered, objection
from spatial_nlu.planning.room import Limits, Room
from spatial_nlu.planning.sequencing import is_displaced, loads, sequence, sharing
from spatial_nlu.planning.shapes import Build
from spatial_nlu.planning.siting import site
from spatial_nlu.planning.solver import lay_out
from spatial_nlu.planning.truth import check_true, closed_up
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import fits_inside, footprint, overlapping
from spatial_nlu.world.messages import Move
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

_MAX_JOINT = 24  # objects whose places are solved for together
_ELBOW_ROOM = 0.02
_TALLEST, _HOVERING = 1.0, 0.01
_UNASKED = 1.5  # the cost, in moves, of moving what a statement only measures from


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

    @property
    def subjects(self) -> list[str]:
        parts = (part.id for build in self.builds for part in build.parts)
        return list(dict.fromkeys([*(fact.item.id for fact in self.facts), *parts]))


def moves_for(stage: Stage, scene: Scene, limits: Limits) -> list[Move]:
    arranger = _Arranger(stage, scene, limits)
    try:
        targets = arranger.targets()
    except _UnderminedError as error:  # it is parked first, and the rest are placed by it there
        return moves_for(replace(stage, facts=[Fact("table", scene[str(error)]), *stage.facts]), scene, limits)
    # What fails wherever it goes may be easier with its neighbours gone.
    late = Counter(key for key, _ in limits.banned)
    moves = sequence(dict(sorted(targets.items(), key=lambda pair: late[pair[0]] % 3 == 2)), arranger.room)
    for item in (scene[move.object] for move in moves):
        if item.id in stage.kept or item.label == UNKNOWN:
            why = "it is to stay where it is" if item.id in stage.kept else "I don't know what it is"
            raise RefusedError(f"I would have to move {item.name}, and {why}.")
    ends = {move.object: scene[move.object].at(move.ends[0], targets[move.object].yaw) for move in moves}
    check_true(stage.facts, scene.with_objects([ends.get(item.id, item) for item in scene.objects]))
    moves += [Move(object=stage.holding, ends=[])] if stage.holding else []
    return [moves[0].model_copy(update={"pause": stage.pause}), *moves[1:]] if moves else []


class _UnderminedError(Exception):
    """The object with this id has to move, and something has been placed by it already."""


class _Arranger:
    def __init__(self, stage: Stage, scene: Scene, limits: Limits) -> None:
        self._stage, self._scene, self._loads = stage, scene, loads(scene.objects)
        self._now = {item.id: item for item in scene.objects}
        named = [one for fact in [*stage.facts, *(f for b in stage.builds for f in b.where)] for one in fact.others]
        if gone := [one for one in (f.item for f in stage.facts) if one.id not in self._now]:
            raise RefusedError(f"I no longer see {gone[0].name}.")
        self._known = {one.id: one for one in named} | self._now
        self._facts: dict[str, list[Fact]] = defaultdict(list)
        for fact in map(self._fresh, stage.facts):
            if any(other.id == fact.item.id for other in fact.others):
                raise RefusedError(f"I can't place {fact.item.name} relative to itself.")
            self._facts[fact.item.id].append(fact)
        self.room = Room(scene, limits, dict(self._now))
        self._targets: dict[str, SceneObject] = {}
        self._relied_on: set[str] = set()
        self._lift(stage.subjects)

    def _fresh(self, fact: Fact) -> Fact:
        others = tuple(self._known.get(other.id, other) for other in fact.others)
        return replace(fact, item=self._known[fact.item.id], others=others)

    def _lift(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key in self.room.taken and key not in self._targets:
                self.room.leaving[key] = self.room.taken.pop(key)

    def _put(self, target: SceneObject) -> None:
        """Whatever rode on it must be dealt with too."""
        old = self._now[target.id]
        self.room.leaving.pop(target.id, None)
        self._targets[target.id] = self._known[target.id] = self.room.taken[target.id] = target
        if not is_displaced(old, target):
            return
        if old.id in self._relied_on and old.id not in self._stage.subjects:
            raise _UnderminedError(old.id)
        riders = [self._now[key] for key in self._loads[old.id] if key in self.room.taken and key not in self._targets]
        self._lift(rider.id for rider in riders)
        for rider in sorted(riders, key=lambda rider: (rider.bottom, rider.id)):
            is_held = old.is_container and footprint(old).contains(footprint(rider).centroid)
            if rider.id not in self._targets and (is_held or rider.id in self._stage.settled):
                shift = (new - was for new, was in zip(target.position, old.position, strict=True))
                self._put(rider.at([at + by for at, by in zip(rider.position, shift, strict=True)]))

    def targets(self) -> dict[str, SceneObject]:
        facts = [fact for some in self._facts.values() for fact in some]
        stated = {other.id for fact in facts if not fact.is_ordered and not fact.is_support for other in fact.others}
        spare = {key for key in stated if key in self._now and key not in self._stage.kept and not self._loads[key]}
        consistency.check(facts, {*self.room.leaving, *spare})
        if self._stage.holding:
            self._lift(self._loads[self._stage.holding])
        self._clear_places(facts)
        self._place_together(facts, spare)
        build_of = {part.id: build for build in self._stage.builds for part in build.parts}
        for key in self._in_order(build_of):
            own = build_of[key].where if key in build_of else self._facts[key]
            self._relied_on |= {other.id for fact in own for other in fact.others}
            if key in self.room.leaving and key in build_of:
                self._build(build_of[key])
            elif key in self.room.leaving:
                self._place(key)
        while self.room.leaving:  # only in the way
            self._on_the_table(self._now[min(self.room.leaving, key=lambda key: (-self._now[key].top, key))], [])
        self._check_rest()
        order = dict.fromkeys([*(fact.item.id for fact in self._stage.facts), *self._targets])
        return {key: self._targets[key] for key in order}

    def _in_order(self, build_of: dict[str, Build]) -> list[str]:
        """After whatever each is placed by. Those with a place of their own go before those that only need room."""
        subjects = self._stage.subjects
        graph = {
            key: [o.id for f in (build_of[key].where if key in build_of else self._facts[key]) for o in f.others]
            for key in sorted(subjects, key=lambda key: all(fact.kind == "table" for fact in self._facts[key]))
            if key in self.room.leaving
        }
        try:
            return [key for key in graphlib.TopologicalSorter(graph).static_order() if key in graph]
        except graphlib.CycleError:
            raise RefusedError("Those places each depend on another, so I can't settle any of them.") from None

    def _clear_places(self, facts: Sequence[Fact]) -> None:
        """What is on a top that is needed, or at an exact place, is to be parked."""
        for fact in facts:
            if fact.kind == "on" and fact.is_support and not fact.others[0].is_container:
                base = fact.others[0]
                load = self._loads.get(base.id, set()) - {fact.item.id}
                is_roomy = math.prod(base.size[:2]) > 2 * (len(load) + 1) * math.prod(fact.item.size[:2])
                if not is_roomy and not load & {*self._stage.settled} and not self._rests_on(fact.item, base):
                    self._lift(sorted(load))
            elif fact.kind == "at" and fact.point and not fact.spread and not fact.others:
                there = overlapping(fact.item.at((*fact.point, 0)), self._scene.objects)
                self._lift(one.id for one in there if not one.is_container and one.id not in self._stage.settled)

    def _place_together(self, facts: Sequence[Fact], spare: set[str]) -> None:
        """Statements, and orders that bear on each other, are one scene graph."""
        joint = [fact for fact in facts if fact.others and not fact.spread and fact.kind != "table" and not fact.point]
        sideways = [fact for fact in joint if not fact.is_support]
        pairs = {(fact.item.id, other.id) for fact in sideways for other in fact.others}
        is_tangled = any((second, first) in pairs for first, second in pairs) or len(
            {fact.item.id for fact in sideways}
        ) < len(sideways)
        if not (is_tangled or any(not fact.is_ordered for fact in sideways)):
            return
        parts = {part.id for build in self._stage.builds for part in build.parts}
        joint = [fact for fact in joint if not parts & {one.id for one in (fact.item, *fact.others)}]
        costs = dict.fromkeys(spare - parts, _UNASKED) | {fact.item.id: 1.0 for fact in joint}
        costs = {key: cost + len(self._loads[key]) for key, cost in costs.items() if key not in self._stage.kept}
        if len(costs) > _MAX_JOINT:
            raise RefusedError(f"That ties {len(costs)} objects to each other; the limit is {_MAX_JOINT}.")
        if not costs or (found := lay_out(joint, costs, self.room)) is None:
            raise consistency.conflict(joint, lambda some: not some or lay_out(some, costs, self.room) is not None)
        raised = {fact.item.id for fact in joint if fact.is_support}
        riders = {key for base in found for key in self._loads[base] & costs.keys()}
        found = {key: self._now[key].position[:2] for key in sorted(riders)} | found  # the rest were placed by them
        self._lift(found)
        laid = {key: self._now[key] for key in costs if key not in raised and key in self.room.leaving}
        for key in laid.keys() & found.keys():
            laid[key] = laid[key].at((*found[key], self._scene.floor + laid[key].size[2] / 2))
        for key in sorted(laid, key=lambda key: key not in found):  # what moves anyway closes a gap for nothing
            standing = {k: one for k, one in self.room.taken.items() if k not in self._loads[key]} | laid
            laid[key] = closed_up(laid[key], joint, standing, self._scene)
        for target in laid.values():
            self._put(target)

    def _build(self, build: Build) -> None:
        for fact in (fact for fact in build.where if fact.is_support and not fact.others[0].is_container):
            self._lift(sorted(self._loads.get(fact.others[0].id, ())))
        parts = {part.id for part in build.parts}
        self._lift(sorted(key for part in parts for key in self._loads[part]))
        targets = site(build, self.room, self._known)
        if build.is_anchored:  # it cannot go elsewhere, so loose things make way
            moving = [
                one.model_copy(update={"size": tuple(side + _ELBOW_ROOM for side in one.size)})
                for one in targets
                if is_displaced(self._now[one.id], one)
            ]
            self._lift(
                one.id
                for _, one in sharing(moving, list(self.room.taken.values()))
                if not one.is_container and one.id not in self._relied_on
            )
        for target in targets:
            self._put(target)

    def _place(self, key: str) -> None:
        item, facts = self._now[key], [self._fresh(fact) for fact in self._facts[key]]
        support = next((fact for fact in facts if fact.is_support), None)
        exact = next((fact for fact in facts if fact.point and not fact.spread and fact.kind != "within"), None)
        if exact and exact.point and (support or not exact.others):
            stays = math.dist(exact.point, item.position[:2]) < 0.003
            point = (item.position[0], item.position[1]) if stays else exact.point
            item = item.at(item.position, exact.yaw)
            self._put(lowered(item, point, self._scene.with_objects(list(self.room.taken.values())), bool(support)))
        elif support:
            self._fill(support.others[0])
        else:
            self._on_the_table(item, facts)

    def _rests_on(self, item: SceneObject, holder: SceneObject) -> bool:
        is_in_it = fits_inside(item, holder) if holder.is_container else abs(item.bottom - holder.top) < 0.006
        return item.id in self._loads.get(holder.id, ()) and is_in_it

    def _fill(self, holder: SceneObject) -> None:
        """With everything that goes in it or on it, at once."""
        items = [
            item
            for key, item in self.room.leaving.items()
            if any(fact.is_support and fact.others[0].id == holder.id and not fact.point for fact in self._facts[key])
        ]
        has_moved = holder.id not in self._now or is_displaced(self._now[holder.id], holder)
        for item in sorted(items, key=lambda item: item.bottom):
            is_undermined = any(item.id in self._loads[key] for key in self.room.leaving)
            if not has_moved and self._rests_on(item, holder) and not is_undermined:
                self._put(item)
        if items := [item for item in items if item.id in self.room.leaving]:
            rest = self._scene.with_objects(list(self.room.taken.values()))
            coming = [fact.item for fact in self._stage.coming if fact.kind == "in" and fact.others[0].id == holder.id]
            for target in pack(items, holder, rest, self.room.limits, coming):
                self._put(target)

    def _on_the_table(self, item: SceneObject, facts: Sequence[Fact]) -> None:
        is_down = not any(item.id in load for load in self._loads.values())
        is_anywhere = all(fact.kind == "table" or (fact.is_denied and fact.kind in ("on", "in")) for fact in facts)
        if is_down and facts and is_anywhere:
            return self._put(item)
        losses = [margin for fact in facts for margin in margins(fact, self.room.gap)]
        near = {
            other.id: least
            for fact in facts
            for other in fact.others
            if (least := clearance(fact) or (self.room.gap - 5e-4 if fact.kind == "near" else None))
        }
        stay = {(item.position[0], item.position[1]): 0.5} if is_down and facts else {}
        rest = self._scene.with_objects(list(self.room.taken.values()))
        for room in self._rooms(item, facts, is_anywhere):
            if spot := room.best(item, losses, self._known, near, bargains=stay):
                placed = lowered(item, spot, rest, False)
                if not objection(placed, rest, False, list(rest.objects)):
                    return self._put(closed_up(placed, facts, self.room.taken, self._scene))
        raise RefusedError(f"There is no room to put {' and '.join(map(str, facts)) or f'{item.name} down'}.")

    def _rooms(self, item: SceneObject, facts: Sequence[Fact], is_anywhere: bool) -> Iterator[Room]:
        """The views of the table in which to look for its place, best first."""
        taken, old = self.room.taken, self.room.leaving.keys() | self._targets.keys()
        room = replace(self.room, leaving={key: self._now[key] for key in old if key != item.id})
        if is_anywhere:  # where nothing has to move first
            yield replace(room, taken=taken | {f"{key} at first": one for key, one in room.leaving.items()})
        anchors = [other for fact in facts if fact.kind != "far" for other in fact.others]
        floors = {
            key for key, one in taken.items() if any(other.id != key and fits_inside(other, one) for other in anchors)
        }
        if floors:  # beside something in a tray is in the tray too
            yield replace(room, taken={key: one for key, one in taken.items() if key not in floors})
        yield room

    def _check_rest(self) -> None:
        """Nothing may end in or against another object, or where it would fall."""
        gone = [key for key, target in self._targets.items() if is_displaced(self._now[key], target)]
        disturbed = {*gone}.union(*(self._loads[key] for key in gone))
        moved = [target for key, target in self._targets.items() if key in disturbed]
        if (top := max((target.top for target in moved), default=0)) > _TALLEST:
            raise RefusedError(f"That would be {top:.1f} m tall; the limit is {_TALLEST:g} m.")
        near: dict[str, list[SceneObject]] = defaultdict(list)
        for target, other in sharing(moved, list(self.room.taken.values())):
            if other.bottom < target.top - 0.003 and not fits_inside(other, target):
                near[target.id].append(other)
        for target in moved:
            if reason := objection(target, self._scene.with_objects(near[target.id]), True, []):
                raise RefusedError(f"I can't put {target.name} there: {reason}.")
            seats = [self._scene.floor, *(height for one in near[target.id] for height in (one.seat, one.top))]
            if all(target.bottom - seat > _HOVERING for seat in seats):
                raise RefusedError(f"I can't put {target.name} there: it would have nothing to rest on.")
