"""Placing objects whose relations bear on each other, all at once."""

from collections.abc import Collection, Sequence

from spatial_nlu.planning import consistency
from spatial_nlu.planning.board import Board
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.solver import lay_out
from spatial_nlu.planning.truth import closed_up
from spatial_nlu.world.errors import RefusedError

_MAX_JOINT = 24  # objects whose places are solved for together
_UNASKED = 1.5  # the cost, in moves, of moving what a statement only measures from


def place_together(
    board: Board, facts: Sequence[Fact], spare: set[str], parts: set[str], kept: Collection[str]
) -> None:
    """Statements, and orders that bear on each other, are one scene graph.

    What is `spare` may be moved to make them true. The `parts` of shapes and what is `kept` may not.
    """
    joint = [fact for fact in facts if fact.others and not fact.spread and fact.kind != "table" and not fact.point]
    sideways = [fact for fact in joint if not fact.is_support]
    pairs = {(fact.item.id, other.id) for fact in sideways for other in fact.others}
    is_tangled = any((second, first) in pairs for first, second in pairs) or len(
        {fact.item.id for fact in sideways}
    ) < len(sideways)
    if not (is_tangled or any(not fact.is_ordered for fact in sideways)):
        return
    joint = [fact for fact in joint if not parts & {one.id for one in (fact.item, *fact.others)}]
    costs = dict.fromkeys(spare - parts, _UNASKED) | {fact.item.id: 1.0 for fact in joint}
    costs = {key: cost + len(board.loads[key]) for key, cost in costs.items() if key not in kept}
    if len(costs) > _MAX_JOINT:
        raise RefusedError(f"That ties {len(costs)} objects to each other; the limit is {_MAX_JOINT}.")
    if not costs or (found := lay_out(joint, costs, board.room)) is None:
        raise consistency.conflict(joint, lambda some: not some or lay_out(some, costs, board.room) is not None)
    raised = {fact.item.id for fact in joint if fact.is_support}
    riders = {key for base in found for key in board.loads[base] & costs.keys()}
    found = {key: board.now[key].position[:2] for key in sorted(riders)} | found  # the rest were placed by them
    board.lift(found)
    laid = {key: board.now[key] for key in costs if key not in raised and key in board.room.leaving}
    for key in laid.keys() & found.keys():
        laid[key] = laid[key].at((*found[key], board.scene.floor + laid[key].size[2] / 2))
    for key in sorted(laid, key=lambda key: key not in found):  # what moves anyway closes a gap for nothing
        standing = {k: one for k, one in board.room.taken.items() if k not in board.loads[key]} | laid
        laid[key] = closed_up(laid[key], joint, standing, board.scene)
    for target in laid.values():
        board.put(target)
