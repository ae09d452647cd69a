"""Whether what a command asked for is still so when its moves have been made. If it may not be, it becomes a task."""

import math
from dataclasses import replace
from typing import cast

from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.history import Deed
from spatial_nlu.dialogue.tasks.carrying import go_on
from spatial_nlu.planning.arranging import Stage
from spatial_nlu.planning.facts import Fact, Kind
from spatial_nlu.planning.grounded import as_in, fact_of
from spatial_nlu.planning.scheme import Scheme, after
from spatial_nlu.planning.truth import is_seen_true
from spatial_nlu.planning.upkeep import has_stayed, recognised
from spatial_nlu.world.messages import Move, Outcome
from spatial_nlu.world.scene import Scene


def verified(exchange: Exchange, moves: list[Move], deed: Deed, outcome: Outcome) -> Outcome:
    """The executor vouches for the last object's place; not for its anchors, nor for what it moved before."""
    if outcome.status != "refused":
        exchange.memory.resume = None
    if outcome.is_halted and outcome.status != "refused":
        exchange.memory.resume = lambda later, resumed: verified(later, moves, deed, resumed)
    seen, key = outcome.whole_scene, moves[-1].object
    if outcome.is_halted or seen is None or key not in outcome.moves:
        return outcome
    made = [_as_made(move, deed.before, seen) for move in moves]
    expected, placed = after(made, deed.before), {move.object for move in moves if move.ends}
    anchors = list(deed.prediction.roles.values())[1:] if deed.prediction else []
    needed = [item for item in expected.objects if item.id != key and item.id in (*placed, *anchors)]
    if not needed or has_stayed(needed, expected, recognised(seen, expected), placed):
        return outcome
    facts = as_in(expected, sorted(placed - {key})) + (
        _asked_for(exchange, deed, expected, key) if key in placed else []
    )
    others = {item.id for item in seen.objects} - placed - {key}  # nothing else was to be moved
    stage = Stage(facts, holding=None if key in placed else key, kept=others, settled=others)
    earlier = len(moves) - len(outcome.moves)  # made before a stop
    scheme = Scheme([stage], [made], deed.before, exchange.limits(), made=earlier)
    deed.moved = deed.moved[: max(earlier, 0)]
    return go_on(exchange, scheme, deed, outcome)


def _as_made(move: Move, before: Scene, seen: Scene) -> Move:
    """With the one of its ends that the arm took it to."""
    item = before[move.object]
    found = [*filter(None, [seen.find(item.id)])] or [one for one in seen.objects if one.name == item.name] or [item]
    ends = sorted(move.ends, key=lambda end: min(math.dist(end, one.position) for one in found))
    return move.model_copy(update={"ends": ends[:1]})


def _asked_for(exchange: Exchange, deed: Deed, expected: Scene, key: str) -> list[Fact]:
    """A plain relation, where the words are no more than that; or else the same place, measured from the anchors."""
    if deed.prediction is None or not deed.prediction.ends:
        return as_in(expected, [key])
    prediction, (item, *anchors) = deed.prediction, (expected[one] for one in deed.prediction.roles.values())
    goals = exchange.grounder.goals(deed.command.text, deed.before) if deed.command and deed.command.text else []
    place = goals[0].place if len(goals) == 1 and not goals[0].unread else None
    if place and anchors and place.distance is None and len(place.relations) == 1 and not place.is_denied:
        plain = Fact(cast(Kind, place.relations[0]), item, tuple(anchors), is_ordered=True)
        if len(anchors) == 1 + (plain.kind == "between") and is_seen_true(plain, expected):
            return [plain]
    scene = expected.with_objects([deed.before[key], *expected.others(key)])
    fact = fact_of(prediction, scene)
    return [replace(fact, point=item.position[:2]) if fact.point else fact]
