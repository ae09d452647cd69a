"""Whether relations can hold together, by point algebra on each axis and by RCC-8; and if not, which conflict."""

import itertools
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache

import numpy as np
import scipy

from spatial_nlu.planning.facts import Fact
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, footprint
from spatial_nlu.world.relations import HEADINGS
from spatial_nlu.world.topology import CONVERSE, compose, rcc8

_ANY, _APART, _INSIDE = frozenset(CONVERSE), frozenset({"DC", "EC"}), frozenset({"TPP", "NTPP", "EQ"})
_CONTACT = {"in": _INSIDE, "on": _ANY - _APART, "touching": frozenset({"EC"}), "far": frozenset({"DC"})}
_CONTACT |= dict.fromkeys([*HEADINGS, "near"], _APART)


def check(facts: Sequence[Fact], moving: Collection[str]) -> None:
    """What is not `moving` stays as it lies."""
    if not _is_consistent(facts, moving):
        raise conflict(facts, lambda some: _is_consistent(some, moving))


def conflict(facts: Sequence[Fact], can_hold: Callable[[Sequence[Fact]], bool]) -> RefusedError:
    """It names relations that cannot hold together, and of which none is to spare."""
    needed = list(facts)
    for fact in facts:
        if not can_hold(rest := [other for other in needed if other is not fact]):
            needed = rest
    if len(needed) < 2:
        return RefusedError(f"There is no room to have {needed[0] if needed else 'all of that'}.")
    return RefusedError(f"These conflict, so I have moved nothing: {'; '.join(map(str, needed))}.")


def _is_consistent(facts: Sequence[Fact], moving: Collection[str]) -> bool:
    said = {(fact.kind, fact.item.id, *(other.id for other in fact.others), fact.is_denied) for fact in facts}
    if any((*key[:-1], not key[-1]) in said for key in said):
        return False
    plain = [fact for fact in facts if len(fact.others) == 1 and not fact.is_denied]
    return all(_has_order(plain, axis) for axis in (0, 1, 2)) and _has_topology(plain, moving)


def _has_order(facts: Sequence[Fact], axis: int) -> bool:
    """Point algebra: no strict step may lie on a cycle."""
    index = {key: n for n, key in enumerate({one.id for fact in facts for one in (fact.item, *fact.others)})}
    strict, level = [], []
    for fact in facts:
        pair = index[fact.item.id], index[fact.others[0].id]
        sign = (*HEADINGS[fact.kind], 0)[axis] if fact.kind in HEADINGS else fact.is_support * (axis == 2)
        if sign:
            strict.append((pair[1], pair[0]) if sign > 0 else pair)
        elif axis < 2 and fact.kind in ("on", ("same_x", "same_y")[axis]):
            level += [pair, (pair[1], pair[0])]
    if not strict:
        return True
    steps = np.transpose(strict + level)
    graph = scipy.sparse.csr_array((np.ones_like(steps[0]), steps), (len(index), len(index)))
    _, cycle_of = scipy.sparse.csgraph.connected_components(graph, connection="strong")
    return all(cycle_of[low] != cycle_of[high] for low, high in strict)


def _has_topology(facts: Sequence[Fact], moving: Collection[str]) -> bool:
    """Path consistency. An object in one relation only cannot be part of a conflict, and is left out."""
    facts = [fact for fact in facts if fact.kind in _CONTACT]
    uses = Counter(one.id for fact in facts for one in (fact.item, *fact.others))
    facts = [fact for fact in facts if uses[fact.item.id] > 1]
    objects = {one.id: one for fact in facts for one in (fact.item, *fact.others)}
    possible = dict.fromkeys(itertools.permutations(objects, 2), _ANY)

    def narrow(first: str, second: str, allowed: frozenset[str]) -> bool:
        before = possible[first, second]
        possible[first, second] = before & allowed
        possible[second, first] = frozenset(CONVERSE[one] for one in before & allowed)
        return not before <= allowed

    for one, other in itertools.combinations((one for one in objects.values() if one.id not in moving), 2):
        narrow(one.id, other.id, frozenset({rcc8(footprint(one), footprint(other), SLACK)}))
    for fact in facts:
        narrow(fact.item.id, fact.others[0].id, _CONTACT[fact.kind])
    changed = {pair for pair, allowed in possible.items() if allowed != _ANY}
    while changed:
        first, middle = changed.pop()
        if not possible[first, middle]:
            return False
        for last in objects.keys() - {first, middle}:
            if narrow(first, last, _composed(possible[first, middle], possible[middle, last])):
                changed |= {(first, last), (last, first)}
    return True


@cache
def _composed(firsts: frozenset[str], seconds: frozenset[str]) -> frozenset[str]:
    return frozenset().union(*itertools.starmap(compose, itertools.product(firsts, seconds)))
