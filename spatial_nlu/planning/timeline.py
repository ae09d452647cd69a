"""Order in time. Each clause is an interval, and its linking words constrain the intervals' ends.

This is the relative timeline of Leeuwenberg and Moens (2018). The absolute one adds the trajectories' durations.
"""

import itertools
from collections.abc import Sequence

from spatial_nlu.world.goals import Goal
from spatial_nlu.world.messages import Move


def in_order(goals: Sequence[Goal]) -> list[list[Goal]]:
    """Groups of clauses, one after another. The clauses of a group were given no order among themselves."""
    groups: list[list[Goal]] = []
    for goal in goals:
        if not groups or goal.link != "and" or groups[-1][0].link.endswith("_next") or groups[-1][-1].kind == "wait":
            groups.append([])
        groups[-1].append(goal)
    links = [group[0].link for group in groups]
    spans: list[list[int]] = []  # a main clause with those that hang on it, in their order in time
    waiting: list[int] = []  # clauses that hang on a main clause which is yet to come
    for index, link in enumerate(links):
        if link.endswith("_next") and index + 1 < len(links):
            waiting.append(index)
        elif spans and link == "before_last" and not waiting:
            spans[-1].insert(0, index)
        else:
            earlier = [one for one in waiting if links[one] == "before_next"]
            spans.append([*earlier, index, *(one for one in waiting if one not in earlier)])
            waiting = []
    spans.sort(key=lambda span: {"first": -1, "finally": 1}.get(links[min(span)], 0))
    return [groups[index] for span in spans for index in span]


def starts_and_ends(moves: Sequence[Move], seconds: Sequence[float]) -> list[tuple[float, float]]:
    """Seconds from the start of the plan, for each move."""
    ends = itertools.accumulate(move.pause + taken for move, taken in zip(moves, seconds, strict=True))
    return [(end - taken, end) for end, taken in zip(ends, seconds, strict=True)]
