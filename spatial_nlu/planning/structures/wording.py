"""Plain words for what a structure is, and for what one lacks."""

import math
from collections import Counter

from spatial_nlu.planning.structures.matching import Fit
from spatial_nlu.planning.structures.pattern import Pattern
from spatial_nlu.planning.structures.roles import is_larger
from spatial_nlu.world.wording import counted, first_few, listed, together

_MOST_NAMED = 3


def description(pattern: Pattern) -> str:
    """From the top down: "a long block on 2 blocks apart"."""
    levels = []
    for level in sorted(set(pattern.levels), reverse=True):
        nouns = Counter(role.noun for role, own in zip(pattern.roles, pattern.levels, strict=True) if own == level)
        levels.append(listed([counted(count, noun) for noun, count in nouns.items()]))
    beside, graded = (
        [link.offsets for link in pattern.links if not link.is_on],
        ", graded in size" * bool(pattern.grades),
    )
    if not beside and len(levels) == len(pattern) and len(set(levels)) == 1:
        return f"{counted(len(pattern), pattern.roles[0].noun)}, one on another{graded}"
    if not beside:
        return " on ".join(levels) + graded
    is_apart = all(any(offset.space for offset in offsets) for offsets in beside)
    if any(not any(offsets[axis].slide for offsets in beside) for axis in (0, 1)):
        layout = "in a row" if len(beside) > 1 else "side by side"
    else:
        centres = pattern.bodies.centres[pattern.bodies.is_grounded]
        width, depth = (
            round(span / (1.1 * pattern.bodies.widths.mean())) + 1 for span in centres.max(0) - centres.min(0)
        )
        layout = f"in a figure {width} wide and {depth} deep"
    return f"{' on '.join(levels)} {layout}{', with gaps' * is_apart}{graded}"


def faults(fit: Fit) -> str:
    """ "a block on the red block and the blue block", and then whatever is there that should not be."""
    wanted = [(role, place) for role in fit.absent if (place := _place(fit, role))][:_MOST_NAMED]
    lacks = [f"{counted(1, fit.pattern.roles[role].noun)} {place}" for role, place in wanted]
    if more := len(fit.absent) - len(lacks):
        lacks.append(f"{more} more part{'s' * (more > 1)}")
    names = [item.name for item in fit.strays]
    wrong = (
        f"{first_few(together(names), _MOST_NAMED)} {'are' if len(names) > 1 else fit.strays[0].be} out of place"
        if names
        else ""
    )
    return "; ".join(filter(None, [", and ".join(lacks), wrong]))


def miscast(fit: Fit) -> str:
    """What is wanted in place of each part that is of the wrong kind, colour or size."""
    roles, players = fit.pattern.roles, fit.players
    wanted = {role: roles[role].noun for role, part in players.items() if not roles[role].suits(part)}
    for larger, smaller in fit.pattern.grades:
        if not wanted and not is_larger(players[larger], players[smaller]):
            wanted[smaller] = f"smaller {roles[smaller].noun}"
    return listed([f"{counted(1, noun)} in place of {players[n].name}" for n, noun in wanted.items()][:_MOST_NAMED])


def _place(fit: Fit, role: int) -> str | None:
    """By parts that are there, as the operator sees them."""
    pattern, players = fit.pattern, fit.players
    if lowers := pattern.supports[role]:
        return (
            f"on {listed(together([players[n].name for n in lowers]))}" if all(n in players for n in lowers) else None
        )
    neighbours = [other for link, other in pattern.touching[role] if other in players and not pattern.links[link].is_on]
    if not neighbours:
        return None
    (x, y, _), *around = (fit.frame.outward(pattern.models[n]).position for n in (role, *neighbours))
    if len(around) == 2 and math.dist(*around) > 1.8 * math.dist((x, y), around[0][:2]):
        return f"between {listed(together([players[n].name for n in neighbours]))}"
    right, back = x - around[0][0], y - around[0][1]
    side = (
        ("right of" if right > 0 else "left of") if abs(right) > abs(back) else "behind" if back > 0 else "in front of"
    )
    return f"{side} {players[neighbours[0]].name}"
