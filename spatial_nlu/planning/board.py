"""A table on which objects are being given their last poses, one after another."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from spatial_nlu.planning.facts import Fact, Mark
from spatial_nlu.planning.placement import objection
from spatial_nlu.planning.room import Limits, Room
from spatial_nlu.planning.sequencing import is_displaced, loads, sharing
from spatial_nlu.planning.shapes import Build
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import fits_inside, footprint
from spatial_nlu.world.scene import Scene, SceneObject

_TALLEST, _HOVERING = 1.0, 0.01


class UnderminedError(Exception):
    """The object with this id has to move, and something has been placed by it already."""


class Board:
    """Each dictionary is by id: `now` has the objects as they stand, and `targets` as they will.

    `known` has the newest pose of each, and of the `named` things that are not on the table, such as regions. The
    `subjects` are meant to move. What is `settled` rides along with its support.
    """

    def __init__(
        self,
        scene: Scene,
        limits: Limits,
        named: Iterable[SceneObject],
        subjects: Collection[str],
        settled: Collection[str],
    ) -> None:
        self.scene, self.loads, self._subjects, self._settled = scene, loads(scene.objects), subjects, settled
        self.now = {item.id: item for item in scene.objects}
        self.known = {one.id: one for one in named} | self.now
        self.room = Room(scene, limits, dict(self.now))
        self.targets: dict[str, SceneObject] = {}
        self.relied_on: set[str] = set()  # something has been placed by these
        self.lift(subjects)

    @property
    def standing(self) -> Scene:
        """With only what has been placed, or is to stay."""
        return self.scene.with_objects(list(self.room.taken.values()))

    def fresh(self, fact: Fact) -> Fact:
        others = tuple(self.known.get(other.id, other) for other in fact.others)
        point, marks = fact.point, []
        for old, shares in fact.marks:
            marks.append(Mark(new := self.known[old.id], shares))
            if point and shares:
                x, y = (point[axis] + shares[axis] * (new.position[axis] - old.position[axis]) for axis in (0, 1))
                point = x, y
            elif is_displaced(old, new):
                raise RefusedError(f"I placed {fact.item.name} by {old.name}, which is no longer where it was.")
        return replace(fact, item=self.known[fact.item.id], others=others, point=point, marks=tuple(marks))

    def fresh_build(self, build: Build) -> Build:
        """One that is anchored about a hub goes with the hub."""
        if not (build.is_anchored and build.anchors):
            return build
        hub = build.anchors[0]
        x, y = (self.known[hub.id].position[axis] - hub.position[axis] for axis in (0, 1))
        return replace(
            build, parts=[one.at((one.position[0] + x, one.position[1] + y, one.position[2])) for one in build.parts]
        )

    def lift(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key in self.room.taken and key not in self.targets:
                self.room.leaving[key] = self.room.taken.pop(key)

    def put(self, target: SceneObject) -> None:
        """Whatever rode on it must be dealt with too."""
        old = self.now[target.id]
        self.room.leaving.pop(target.id, None)
        self.targets[target.id] = self.known[target.id] = self.room.taken[target.id] = target
        if not is_displaced(old, target):
            return
        if old.id in self.relied_on and old.id not in self._subjects:
            raise UnderminedError(old.id)
        riders = [self.now[key] for key in self.loads[old.id] if key in self.room.taken and key not in self.targets]
        self.lift(rider.id for rider in riders)
        for rider in sorted(riders, key=lambda rider: (rider.bottom, rider.id)):
            is_held = old.is_container and footprint(old).contains(footprint(rider).centroid)
            if rider.id not in self.targets and (is_held or rider.id in self._settled):
                shift = (new - was for new, was in zip(target.position, old.position, strict=True))
                self.put(rider.at([at + by for at, by in zip(rider.position, shift, strict=True)]))

    def rests_on(self, item: SceneObject, holder: SceneObject) -> bool:
        is_in_it = fits_inside(item, holder) if holder.is_container else abs(item.bottom - holder.top) < 0.006
        return item.id in self.loads.get(holder.id, ()) and is_in_it

    def check_rest(self) -> None:
        """Nothing may end in or against another object, or where it would fall."""
        gone = [key for key, target in self.targets.items() if is_displaced(self.now[key], target)]
        disturbed = {*gone}.union(*(self.loads[key] for key in gone))
        moved = [target for key, target in self.targets.items() if key in disturbed]
        if (top := max((target.top for target in moved), default=0)) > _TALLEST:
            raise RefusedError(f"That would be {top:.1f} m tall; the limit is {_TALLEST:g} m.")
        near: dict[str, list[SceneObject]] = defaultdict(list)
        for target, other in sharing(moved, list(self.room.taken.values())):
            if other.bottom < target.top - 0.003 and not fits_inside(other, target):
                near[target.id].append(other)
        for target in moved:
            if reason := objection(target, self.scene.with_objects(near[target.id]), True, []):
                raise RefusedError(f"I can't put {target.name} there: {reason}.")
            seats = [self.scene.floor, *(height for one in near[target.id] for height in (one.seat, one.top))]
            if all(target.bottom - seat > _HOVERING for seat in seats):
                raise RefusedError(f"I can't put {target.name} there: it would have nothing to rest on.")
