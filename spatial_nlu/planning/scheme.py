"""A task's stages with their moves: planned, rehearsed, and compared with the table as they are made."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from spatial_nlu.planning.arranging import Stage, check_present, moves_for
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.truth import check_true
from spatial_nlu.planning.upkeep import has_stayed, lasting, recognised, undone
from spatial_nlu.world.errors import RefusedError, StoppedError
from spatial_nlu.world.messages import MAX_MOVES, Move, Outcome, Plan
from spatial_nlu.world.scene import Scene, SceneObject

_REHEARSALS = 6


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
        moves.append((_mending if stage.met_in else moves_for)(replace(stage, coming=coming), later, limits))
        later = after(moves[-1], later)
    return Scheme(stages, moves, scene, limits, pause)


def _mending(stage: Stage, scene: Scene, limits: Limits) -> list[Move]:
    """For only what no longer holds, unless those moves would undo more of it."""
    part = undone(stage, scene)
    if not part.subjects:
        return [Move(object=stage.holding, ends=[])] if stage.holding else []
    moves = moves_for(part, scene, limits)
    if {*undone(stage, after(moves, scene)).subjects} - {*part.subjects}:
        moves = moves_for(stage, scene, limits)
    return moves


def is_upset(scheme: Scheme, plan: Plan, seen: Scene) -> bool:
    """Whether something that it places things by has moved, which would explain a move that went wrong."""
    made = [move.object for move in plan.moves[: scheme.made]]
    anchors = [one for stage in scheme.stages for one in stage.anchors if one.id not in made[-1:]]
    expected = after(plan.moves[: scheme.made], scheme.scene)
    return not has_stayed(anchors, expected, recognised(seen, expected), made)


def replanned(scheme: Scheme, plan: Plan, seen: Scene, held: SceneObject | None) -> Scheme | None:
    """With the moves that are still to be made on the table as it is `seen`. None if all is as it was asked for."""
    expected = after(plan.moves[: scheme.made], scheme.scene)
    stages, known = _remaining(scheme, expected), recognised(seen, expected)
    pending = [undone(stage, known) if stage.met_in else stage for stage in stages]
    holding = stages[-1].holding if stages else None
    is_met = all(stage.met_in and not part.subjects for stage, part in zip(stages, pending, strict=True))
    if is_met and holding in (None, held and held.id):
        return None
    # What they are placed by must still be there, if it ever was an object and not a mere place.
    needed = {key for stage in stages for key in (stage.holding, *stage.subjects, *(one.id for one in stage.anchors))}
    wanted = [item for item in scheme.scene.objects if item.id in needed]
    if lost := next((item for item in wanted if known.find(item.id) and not seen.find(item.id)), None):
        raise RefusedError(f"I have lost track of {lost.name}. Please say it again.")
    check_present(wanted, seen)
    other = planned(stages, seen, scheme.limits, scheme.pause)
    for index, stage in enumerate(stages, 1):  # an exact place is of no use once its support has gone from under it
        supports = (replace(fact, point=None) for fact in stage.facts if fact.is_support and fact.point)
        check_true(supports, after(itertools.chain(*other.moves[:index]), seen))
    return other if any(other.moves) else None


def _remaining(scheme: Scheme, expected: Scene) -> list[Stage]:
    """The stages with moves still to make, and what is to last of the others."""
    made, stages, count = [move.object for moves in scheme.moves for move in moves][: scheme.made], [], 0
    for index, (stage, moves) in enumerate(zip(scheme.stages, scheme.moves, strict=True), 1):
        begun, count = count < scheme.made, count + len(moves)
        if count > scheme.made:
            stages.append(replace(stage, pause=0) if begun else stage)
        else:
            superseded = {key for later in scheme.stages[index:] for key in (*later.subjects, later.holding) if key}
            holding = stage.holding if index == len(scheme.stages) else None
            rest = lasting(stage, expected, superseded | {holding or ""}, made[count:])
            stages.append(replace(rest, holding=holding))
    return stages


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


def after(moves: Iterable[Move], scene: Scene) -> Scene:
    for move in moves:
        scene = move.made_in(scene)
    return scene
