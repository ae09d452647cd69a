"""A task's stages with their moves: planned, rehearsed, and compared with the table as they are made."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from spatial_nlu.planning.arranging import Stage, check_present, moves_for
from spatial_nlu.planning.room import Limits
from spatial_nlu.world.errors import RefusedError, StoppedError
from spatial_nlu.world.messages import MAX_MOVES, Move, Outcome, Plan
from spatial_nlu.world.scene import Scene, SceneObject

_REHEARSALS = 6
_AS_PLANNED = 0.008


@dataclass
class Scheme:
    """Each stage's moves from the table as in `scene`, and the `seconds` of each. `pause` follows the last."""

    stages: list[Stage]
    moves: list[list[Move]]
    scene: Scene
    limits: Limits
    pause: float = 0.0
    seconds: Sequence[float] = ()
    made: int = 0

    def plan(self, held: SceneObject | None) -> Plan:
        """Whatever is in the gripper is first put back, unless it is the first to be moved."""
        moves: list[Move] = []
        for move in (move for some in self.moves for move in some):
            if held and held.id != move.object:
                moves.append(Move(object=held.id, ends=[held.position]))
            moves.append(move)
            held = None if move.ends else after(moves, self.scene)[move.object]
        if len(moves) > MAX_MOVES:
            raise RefusedError(f"That takes {len(moves)} moves; the limit is {MAX_MOVES}.")
        return Plan(moves=moves, pause=self.pause, scene=self.scene)


def planned(stages: list[Stage], scene: Scene, limits: Limits, pause: float) -> Scheme:
    moves, later = [], scene
    for index, stage in enumerate(stages, 1):
        coming = [fact for other in stages[index:] for fact in other.facts if fact.item.id not in stage.subjects]
        moves.append(moves_for(replace(stage, coming=coming), later, limits))
        later = after(moves[-1], later)
    return Scheme(stages, moves, scene, limits, pause)


def replanned(scheme: Scheme, stages: list[Stage], seen: Scene) -> Scheme:
    """What they are placed by must still be there, if it ever was an object and not a mere place."""
    needed = {key for stage in stages for key in (stage.holding, *(one.id for one in stage.anchors))}
    check_present((item for item in scheme.scene.objects if item.id in needed), seen)
    return planned(stages, seen, scheme.limits, scheme.pause)


def rehearsed(scheme: Scheme, execute: Callable[[Plan], Outcome], held: SceneObject | None = None) -> Scheme:
    """Where the arm cannot make a move, that place is barred and the task is planned again."""
    refusal = ""
    for _ in range(_REHEARSALS):
        plan = scheme.plan(held)
        outcome = execute(plan.model_copy(update={"is_rehearsal": True}))
        if outcome.status == "stopped":
            raise StoppedError(outcome.message)
        if outcome.status == "done":
            return replace(scheme, seconds=outcome.seconds)
        refusal, move = refusal or outcome.message, plan.moves[len(outcome.seconds)]
        if not move.ends:
            break
        limits = replace(scheme.limits, banned=[*scheme.limits.banned, (move.object, move.ends[0][:2])])
        try:
            other = planned(scheme.stages, scheme.scene, limits, scheme.pause)
        except RefusedError:
            break
        if other.moves == scheme.moves:
            break
        scheme = other
    raise RefusedError(refusal)


def unfinished(scheme: Scheme, plan: Plan, seen: Scene, held: SceneObject | None) -> list[Stage]:
    """The stages with moves still to make, and those whose work has been disturbed and was to last."""
    expected, stages, count = after(plan.moves[: scheme.made], scheme.scene), [], 0
    for index, (stage, moves) in enumerate(zip(scheme.stages, scheme.moves, strict=True)):
        begun, count = count < scheme.made, count + len(moves)
        superseded = {key for later in scheme.stages[index + 1 :] for key in later.subjects}
        lasting = {*stage.subjects} - superseded - {held.id if held else ""}
        is_disturbed = any(
            (now := seen.find(key)) is None or math.dist(now.position, expected[key].position) > _AS_PLANNED
            for key in lasting
        )
        if count > scheme.made:
            stages.append(replace(stage, pause=0) if begun else stage)
        elif is_disturbed:
            stages.append(replace(stage, pause=0, holding=None, facts=[f for f in stage.facts if f.item.id in lasting]))
    return stages


def after(moves: Iterable[Move], scene: Scene) -> Scene:
    for move in moves:
        scene = move.made_in(scene)
    return scene
