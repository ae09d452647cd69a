"""The fewest moves that take objects to their last poses: supports first, and a parking spot only in a deadlock."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import shapely

from spatial_nlu.planning.room import Room
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, footprint
from spatial_nlu.world.messages import Move
from spatial_nlu.world.scene import SceneObject

_SEARCHED = 9  # objects; among more, a deadlock is broken by a rule of thumb
_Step = tuple[str, bool]  # an object, and whether it is only parked


def sharing(firsts: Sequence[SceneObject], seconds: Sequence[SceneObject]) -> list[tuple[SceneObject, SceneObject]]:
    """The pairs of different objects whose outlines overlap, at any heights."""
    if not firsts or not seconds:
        return []
    found = shapely.STRtree([footprint(one) for one in seconds]).query(
        [footprint(one, -SLACK) for one in firsts], "intersects"
    )
    return [(firsts[a], seconds[b]) for a, b in sorted(found.T.tolist()) if firsts[a].id != seconds[b].id]


def loads(objects: Sequence[SceneObject]) -> dict[str, set[str]]:
    """What is above or in each."""
    found = {item.id: set[str]() for item in objects}
    for lower, upper in sharing(objects, objects):
        if upper.bottom > lower.seat - 3 * SLACK and upper.bottom > lower.bottom + SLACK / 4:
            found[lower.id].add(upper.id)
    return found


def is_displaced(item: SceneObject, target: SceneObject) -> bool:
    return math.dist(item.position, target.position) > SLACK or abs(item.yaw - target.yaw) > 0.05


def sequence(targets: Mapping[str, SceneObject], room: Room) -> list[Move]:
    """Of moves that could come next, the one whose target is listed first is made."""
    scene = room.scene
    now = {key: scene[key] for key in targets}
    above = loads(list(now.values()))
    pending = {key for key in targets if is_displaced(now[key], targets[key])}
    needs = {key: set[str]() for key in targets}  # to be at their own targets first
    for key, carried in loads(list(targets.values())).items():
        for upper in carried:
            needs[upper].add(key)
    while more := {key for key in targets.keys() - pending if needs[key] & pending}.union(
        *(above[key] - pending for key in pending)
    ):
        pending |= more
    blockers = {key: set[str]() for key in targets}  # to be gone from where they are first
    for target, other in sharing([targets[key] for key in pending], [now[key] for key in pending]):
        blockers[target.id].add(other.id)

    moves, standing = [], {item.id: item for item in scene.objects}
    order = [key for key in targets if key in pending]
    for key, is_parked in _steps(order, above, blockers, {key: needs[key] & pending for key in order}):
        end = _parking(standing[key], standing, targets, room) if is_parked else targets[key]
        is_turned = abs(end.yaw - standing[key].yaw) > 0.01
        moves.append(Move(object=key, ends=[end.position], yaw=end.yaw if is_turned else None))
        standing[key] = end
    return moves


def _parking(
    item: SceneObject, standing: Mapping[str, SceneObject], targets: Mapping[str, SceneObject], room: Room
) -> SceneObject:
    taken = {**standing, **{f"{key} at last": target for key, target in targets.items()}}
    if (spot := replace(room, taken=taken, leaving={}).best(item, [], {})) is None:
        raise RefusedError(f"There is no free spot on the table to park {item.name}.")
    return item.at((*spot, room.scene.floor + item.size[2] / 2))


def _steps(
    order: list[str], above: Mapping[str, set[str]], blockers: Mapping[str, set[str]], needs: Mapping[str, set[str]]
) -> list[_Step]:
    def advance(gone: set[str], done: set[str]) -> list[_Step]:
        """Every move that can go straight to its target. Making one never costs another."""
        steps = []
        while key := next(
            (k for k in order if k not in done and above[k] <= gone and blockers[k] <= gone and needs[k] <= done), None
        ):
            steps.append((key, False))
            gone.add(key)
            done.add(key)
        return steps

    @cache
    def finish(parked: frozenset[str]) -> list[str]:
        """The fewest more objects to park."""
        gone, done = set(parked), set[str]()
        advance(gone, done)
        if len(done) == len(order):
            return []
        options = [key for key in order if key not in gone and above[key] <= gone]
        if not options:
            raise RefusedError("I can find no order in which to make those moves.")
        if len(order) - len(gone) > _SEARCHED:
            options = [
                max(options, key=lambda key: sum(key in above[k] or key in blockers[k] for k in order if k not in done))
            ]
        return min(([key, *finish(parked | {key})] for key in options), key=len)

    gone, done = set[str](), set[str]()
    steps = advance(gone, done)
    for key in finish(frozenset()):
        gone.add(key)
        steps += [(key, True), *advance(gone, done)]
    return steps
