"""Placing one object on the table, with everything else where it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spatial_nlu.planning.board import Board
from spatial_nlu.planning.facts import Fact, clearance, margins
from spatial_nlu.planning.placement import lowered, objection
from spatial_nlu.planning.room import Room
from spatial_nlu.planning.truth import closed_up
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import fits_inside
from spatial_nlu.world.scene import SceneObject


def place_alone(board: Board, item: SceneObject, facts: Sequence[Fact]) -> None:
    is_down = not any(item.id in load for load in board.loads.values())
    is_anywhere = all(fact.kind == "table" or (fact.is_denied and fact.kind in ("on", "in")) for fact in facts)
    if is_down and facts and is_anywhere:
        return board.put(item)
    losses = [margin for fact in facts for margin in margins(fact, board.room.gap)]
    near = {
        other.id: least
        for fact in facts
        for other in fact.others
        if (least := clearance(fact) or (board.room.gap - 5e-4 if fact.kind == "near" else None))
    }
    stay = {(item.position[0], item.position[1]): 0.5} if is_down and facts else {}
    rest = board.standing
    for room in _rooms(board, item, facts, is_anywhere):
        if spot := room.best(item, losses, board.known, near, bargains=stay):
            placed = lowered(item, spot, rest, False)
            if not objection(placed, rest, False, list(rest.objects)):
                return board.put(closed_up(placed, facts, board.room.taken, board.scene))
    raise RefusedError(f"There is no room to put {' and '.join(map(str, facts)) or f'{item.name} down'}.")


def _rooms(board: Board, item: SceneObject, facts: Sequence[Fact], is_anywhere: bool) -> Iterator[Room]:
    """The views of the table in which to look for its place, best first."""
    taken, old = board.room.taken, board.room.leaving.keys() | board.targets.keys()
    room = replace(board.room, leaving={key: board.now[key] for key in old if key != item.id})
    if is_anywhere:  # where nothing has to move first
        yield replace(room, taken=taken | {f"{key} at first": one for key, one in room.leaving.items()})
    anchors = [other for fact in facts if fact.kind != "far" for other in fact.others]
    floors = {
        key for key, one in taken.items() if any(other.id != key and fits_inside(other, one) for other in anchors)
    }
    if floors:  # beside something in a tray is in the tray too
        yield replace(room, taken={key: one for key, one in taken.items() if key not in floors})
    yield room
