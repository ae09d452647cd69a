"""What a part must be like."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import scipy

from spatial_nlu.planning.structures.frames import QUARTER
from spatial_nlu.world.scene import SceneObject

_DISTINCT = 1.45  # one side is this many times another in what is long, tall or flat
_ALIKE = 1.2  # proportions this close are the same, even on two sides of that line
NOTICEABLY = 1.06
_SQUARE = 0.35  # radians
_COLOURS, _BY_CHANCE = 8, 0.01


def _proportions(item: SceneObject) -> tuple[float, float]:
    return max(item.size[:2]) / min(item.size[:2]), item.size[2] / min(item.size[:2])


def is_long(item: SceneObject) -> bool:
    return _proportions(item)[0] > _DISTINCT


def is_larger(first: SceneObject, second: SceneObject) -> bool:
    return max(first.size) > NOTICEABLY * max(second.size)


def form(item: SceneObject) -> str:
    """ "block", "long block", "tall cylinder"."""
    noun, height = {"box": "block", "sphere": "ball"}.get(item.shape, item.shape), _proportions(item)[1]
    if item.shape == "card":
        return noun
    kind = "long " if is_long(item) else "tall " if height > _DISTINCT else "flat " if height < 1 / _DISTINCT else ""
    return kind + noun


def bearing(item: SceneObject) -> float:
    """Of its longer side."""
    return item.yaw + QUARTER * (item.size[1] > item.size[0])


@dataclass(frozen=True)
class Role:
    """Anything of the form of one of those `seen` in it will do. A `colour` that is not `firm` is only preferred."""

    seen: tuple[SceneObject, ...]
    colour: str | None = None
    is_colour_firm: bool = False

    @property
    def model(self) -> SceneObject:
        return self.seen[0]

    @property
    def noun(self) -> str:
        *kind, noun = form(self.model).split()
        return " ".join([*kind, *([self.colour] if self.colour and self.is_colour_firm else []), noun])

    def suits(self, item: SceneObject) -> bool:
        if self.is_colour_firm and item.color != self.colour and (item.color or not item.hidden):
            return False
        return any(form(item) == form(one) or _are_alike(item, one) for one in self.seen)

    def lies_like(self, item: SceneObject) -> bool:
        """Whether it points the right way, if it has a way."""
        turn = math.remainder(bearing(item) - bearing(self.model), math.pi)
        return not (is_long(item) and is_long(self.model)) or abs(turn) < 1.5 * _SQUARE

    def turned(self, item: SceneObject) -> SceneObject:
        """As little as will make it lie as it should."""
        if item.is_round:
            return item
        if not is_long(self.model):
            return item.at(item.position, item.yaw - math.remainder(item.yaw, QUARTER))
        askew = math.remainder(wanted := bearing(self.model), QUARTER)
        wanted -= askew * (abs(askew) < _SQUARE)
        return item.at(item.position, item.yaw - math.remainder(bearing(item) - wanted, math.pi))


def _are_alike(first: SceneObject, second: SceneObject) -> bool:
    ratios = (a / b for a, b in zip(_proportions(first), _proportions(second), strict=True))
    return first.shape == second.shape and all(1 / _ALIKE < ratio < _ALIKE for ratio in ratios)


def shared_roles(examples: Sequence[Sequence[SceneObject]]) -> list[Role]:
    """Of examples whose parts correspond. Colours are firm if they set parts apart, and agree too well for chance.

    Among many parts some colour always agrees. The summit is only one part, so its colour needs less evidence.
    """
    players = list(zip(*examples, strict=True))
    colours = [seen[0].color if len(seen) > 1 and len({one.color for one in seen}) == 1 else None for seen in players]
    agreed, chance = sum(map(bool, colours)), _COLOURS ** (1.0 - len(examples))
    is_meant = scipy.special.bdtrc(agreed - 1, len(players), chance) < _BY_CHANCE
    roles = []
    for seen, colour in zip(players, colours, strict=True):
        is_summit = all(other[0].position[2] < seen[0].bottom for other in players if other is not seen)
        is_firm = len(set(colours)) > 1 and (is_meant or (is_summit and len(examples) > 2))
        roles.append(Role(seen, colour if is_meant or is_summit else None, bool(colour and is_firm)))
    return roles
