"""Which of the blocks at hand plays each role."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import scipy

from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.posing import building_order
from spatial_nlu.planning.structures.roles import form, is_larger, is_long
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject
from spatial_nlu.world.wording import counted

_SAME = 0.003
_UNSUITED = 1e6
_MOST_SIZES = 5


def casts(
    pattern: Pattern, pool: Sequence[SceneObject], given: Mapping[int, SceneObject]
) -> Iterator[list[SceneObject]]:
    """Ways to fill the roles not `given`: like parts of one size if there are enough, from early in the pool."""
    taken = {item.id for item in given.values()}
    pool = list({item.id: item for item in pool if item.id not in taken}.values())
    roles = [role for role in building_order(pattern, given) if role not in given]
    suits = np.array([[pattern.roles[role].suits(item) for item in pool] for role in roles], bool)
    _check_enough(pattern, roles, suits)
    found = {}
    for chosen in _choices(pattern, roles, pool, suits, given):
        cast = [({**given} | dict(zip(roles, (pool[n] for n in chosen), strict=True)))[n] for n in range(len(pattern))]
        if all(is_larger(cast[larger], cast[smaller]) for larger, smaller in pattern.grades):
            off_colour = any(r.colour not in (None, part.color) for r, part in zip(pattern.roles, cast, strict=True))
            overhangs = sum(k.is_on and cast[k.second].size[2] > cast[k.first].size[2] + _SAME for k in pattern.links)
            rank = not _is_level(pattern, cast), _is_motley(pattern, cast), off_colour, overhangs, max(chosen)
            found[tuple(chosen)] = rank, cast
    if not found:
        raise RefusedError("Its parts go from large to small, and I have no blocks of such different sizes.")
    return (cast for _, cast in sorted(found.values(), key=lambda pair: pair[0]))


def _check_enough(pattern: Pattern, roles: Sequence[int], suits: Vector) -> None:
    rows, columns = scipy.optimize.linear_sum_assignment(suits, maximize=True)
    filled = set(rows[suits[rows, columns]])
    if short := Counter(pattern.roles[role].noun for n, role in enumerate(roles) if n not in filled):
        needed = Counter(pattern.roles[role].noun for role in roles)
        noun = next(iter(short))
        have = needed[noun] - short[noun]
        if noun.startswith("long") and not have:
            raise RefusedError(f"I have no block long enough: it takes {counted(needed[noun], noun)}.")
        raise RefusedError(
            f"I have too few blocks: it takes {counted(needed[noun], noun)}, and I have {have or 'none'} to use."
        )


def _choices(
    pattern: Pattern, roles: Sequence[int], pool: Sequence[SceneObject], suits: Vector, given: Mapping[int, SceneObject]
) -> Iterator[list[int]]:
    """For longer and longer beginnings of the pool, and each common size, the blocks nearest to that size."""
    heights, lengths = np.array([(item.size[2], max(item.size[:2])) for item in pool]).T
    models = [pattern.models[role] for role in roles]
    usual = form(pattern.models[0])
    like = [item for item in [*given.values(), *pool] if pattern.roles[0].suits(item)] or pool
    common = Counter(round(item.size[2] / _SAME) * _SAME for item in like).most_common(_MOST_SIZES)
    weights = np.linspace(2, 1, len(roles))[:, None]  # an odd one out does least harm on top
    off_colour = np.array([[bool(c := pattern.roles[r].colour) and item.color != c for item in pool] for r in roles])
    ends = sorted({min(len(roles) + more, len(pool)) for more in (0, 1, 2, 3, 4, 6, 8, 12, 16, 32, len(pool))})
    for end, (height, _) in itertools.product(ends, common):
        scale = height / pattern.models[0].size[2]
        wanted = np.array([height if form(m) == usual and not pattern.grades else m.size[2] * scale for m in models])
        cost = weights * np.maximum(np.abs(heights - wanted[:, None]) - _SAME, 0) * 1000
        cost += [is_long(m) * 100 * np.abs(lengths - max(m.size[:2]) * scale) for m in models]
        cost += 0.5 * off_colour + 0.01 * weights * np.arange(len(pool)) + _UNSUITED * (1 - suits)
        rows, chosen = scipy.optimize.linear_sum_assignment(cost[:, :end])
        if suits[rows, chosen].all():
            yield chosen.tolist()


def _is_level(pattern: Pattern, cast: Sequence[SceneObject]) -> bool:
    tops: list[float] = []
    for part, lowers in zip(cast, pattern.supports, strict=True):
        under = [tops[lower] for lower in lowers] or [0.0]
        if max(under) - min(under) > _SAME:
            return False
        tops.append(max(under) + part.size[2])
    return True


def _is_motley(pattern: Pattern, cast: Sequence[SceneObject]) -> bool:
    """Whether parts that should be of one size are not."""
    heights: dict[str, list[float]] = {}
    for model, part in zip(pattern.models, cast, strict=True):
        heights.setdefault(form(model), []).append(part.size[2])
    return not pattern.grades and any(max(some) - min(some) > _SAME for some in heights.values())
