"""Questions that settle a doubt: find what makes the grounding uncertain, and ask what tells those apart.

The method is that of Deruyttere, Milewski and Moens (2021).
"""

import math
from collections.abc import Sequence

from spatial_nlu.dialogue.decision import Decision
from spatial_nlu.dialogue.descriptions import Describer, describe_place
from spatial_nlu.planning.placement import possible_ends, prediction_at
from spatial_nlu.planning.timeline import starts_and_ends
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Move, Plan, Prediction, Step
from spatial_nlu.world.scene import Point, Scene

_RIVAL_PLACE = 0.08  # a place with this much belief is worth offering
_DISTINCT = 0.018
_MAX_PLACES = 3
_TOLD, _DESCRIBED = 4, 40  # moves of a question, and of a timeline


def rival_ends(scene: Scene, prediction: Prediction, decision: Decision) -> list[Point]:
    """The decision's end, and the other free places that the grounder half believes in."""
    assert decision.object is not None and decision.end is not None
    item, ends = scene[decision.object], [decision.end]

    def belief(x: float, y: float) -> float:
        return sum(mass for *xy, mass in prediction.places if math.dist(xy, (x, y)) < _DISTINCT)

    for x, y, _ in sorted(prediction.places, key=lambda place: (-round(belief(*place[:2]), 2), -place[2])):
        is_new = all(math.dist((x, y), end[:2]) > _DISTINCT for end in ends)
        if is_new and len(ends) < _MAX_PLACES and belief(x, y) > _RIVAL_PLACE:
            try:
                ends.append(possible_ends(scene, prediction_at(item, (x, y), raised=prediction.raised))[0])
            except RefusedError:
                continue
    return ends


def offer(scene: Scene, object_id: str, ends: Sequence[Point], names: Describer) -> tuple[str, dict[str, Point]]:
    """A question about these places, and those of them that its words tell apart."""
    item, offered = scene[object_id], dict[str, Point]()
    for end in ends:
        offered.setdefault(describe_place(item.at(end), scene, names), end)
    first, *others = offered
    return f"Shall I put {names.name(item)} {first}?" + "".join(f" Or {words}?" for words in others), offered


def intentions(scene: Scene, moves: Sequence[Move], names: Describer | None = None) -> list[str]:
    """Such as "put the red block in the bowl"."""
    told = []
    for move in moves:
        item, scene = scene[move.object], move.made_in(scene)
        name = names.name(item) if names else item.name
        told.append(
            f"put {name} {describe_place(scene[item.id], scene, names if len(moves) == 1 else None)}"
            if move.ends
            else f"pick up {name}"
        )
    return told


def shall_i(scene: Scene, moves: Sequence[Move], names: Describer) -> str:
    told = intentions(scene, moves[:_TOLD], names) + [f"go on, for {len(moves)} moves in all"] * (len(moves) > _TOLD)
    return f"Shall I {', then '.join(told) or 'wait'}?"


def timeline(scene: Scene, plan: Plan, seconds: Sequence[float]) -> list[Step]:
    spans, steps = starts_and_ends(plan.moves, seconds or [0] * len(plan.moves)), []
    told = intentions(scene, plan.moves[:_DESCRIBED]) + [
        f"move {scene[one.object].name}" for one in plan.moves[_DESCRIBED:]
    ]
    for move, words, (start, end) in zip(plan.moves, told, spans, strict=True):
        steps += [Step(words="wait", start=start - move.pause, end=start)] * bool(move.pause)
        steps.append(Step(words=words, start=start, end=end))
    last = spans[-1][1] if spans else 0
    return steps + [Step(words="wait", start=last, end=last + plan.pause)] * bool(plan.pause)


def spoken_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60) if seconds >= 100 else (0, round(seconds))
    spans = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in ((minutes, "minute"), (rest, "second")) if count]
    return f"about {' and '.join(spans) or '0 seconds'}"
