"""The order in time in which the members of a set are moved: "smallest first", "from right to left", "red last"."""

import numpy as np

from spatial_nlu.dialogue.tasks.figures import FROM, by_key, with_ranks_as_order
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.dialogue.tasks.selection import Selector
from spatial_nlu.world.errors import NotUnderstoodError
from spatial_nlu.world.goals import Goal


def in_turn(goal: Goal, items: Objects, selector: Selector) -> Objects:
    """Empty where the clause gives no order."""
    goal = with_ranks_as_order(goal)
    if not (goal.key or goal.pins or goal.start or goal.is_falling is not None):
        return []
    if goal.key or (goal.is_falling is not None and len(goal.things) == 1):
        items = by_key(items, goal.key, bool(goal.is_falling))[0]
    elif goal.start in FROM:
        items = sorted(items, key=lambda item: float(np.dot(item.position, FROM[goal.start or ""])))
    elif goal.is_falling:
        items = items[::-1]
    firsts, lasts = (selector.several([pin.things for pin in goal.pins if pin.end == end]) for end in ("first", "last"))
    if len(items) < 2 or any(item not in items for item in (*firsts, *lasts)):
        raise NotUnderstoodError(f'I didn\'t understand the order in "{goal.words}".')
    return [*firsts, *(item for item in items if item not in (*firsts, *lasts)), *lasts]
