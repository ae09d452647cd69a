"""Order in time. Each clause is an interval, and its linking words constrain the intervals' ends.

This is the relative timeline of Leeuwenberg and Moens (2018). The absolute one adds the trajectories' durations.
"""

import itertools
from collections.abc import Sequence

import networkx

from spatial_nlu.world.errors import RefusedError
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
    graph: networkx.DiGraph[int] = networkx.DiGraph()  # an edge: the one's end is no later than the other's start
    graph.add_nodes_from(range(len(groups)))
    spans: list[list[int]] = []  # a main clause, with those that hang on it
    for index, link in enumerate(links):
        is_main = index > 0 and links[index - 1].endswith("_next")
        if is_main:
            graph.add_edge(*((index - 1, index) if links[index - 1] == "before_next" else (index, index - 1)))
        elif link == "before_last" and index:
            graph.add_edges_from((index, other) for other in spans[-1])
        if is_main or (link == "before_last" and index):
            spans[-1].append(index)
        else:
            spans.append([index])
    spans.sort(key=lambda span: {"first": -1, "finally": 1}.get(links[span[0]], 0))
    for earlier, later in itertools.pairwise(spans):
        graph.add_edges_from(itertools.product(earlier, later))
    if not networkx.is_directed_acyclic_graph(graph):
        raise RefusedError("Those steps would each have to come before another.")
    return [groups[index] for index in networkx.lexicographical_topological_sort(graph)]


def starts_and_ends(moves: Sequence[Move], seconds: Sequence[float]) -> list[tuple[float, float]]:
    """Seconds from the start of the plan, for each move."""
    ends = itertools.accumulate(move.pause + taken for move, taken in zip(moves, seconds, strict=True))
    return [(end - taken, end) for end, taken in zip(ends, seconds, strict=True)]
