"""Lengths in the operator's own units."""

from collections.abc import Sequence

from spatial_nlu.grounding.quantities import metres_per_unit
from spatial_nlu.world.scene import SceneObject

_NAMES = {0.001: ("mm", 0), 0.01: ("cm", 1), 0.1: ("dm", 2), 1.0: ("m", 3), 0.0254: ("inches", 2), 0.3048: ("feet", 2)}


class Units:
    """Centimetres, until the operator uses another; that one then lasts."""

    def __init__(self) -> None:
        self._metres = 0.01

    def hear(self, words: Sequence[str]) -> None:
        for before, word in zip(["", *words], words, strict=False):
            if word != "in" and (word != "m" or before != "i") and (metres := metres_per_unit(word)):
                self._metres = metres

    def _number(self, metres: float) -> str:
        return f"{round(metres / self._metres, _NAMES[self._metres][1]) + 0:g}"

    def length(self, metres: float) -> str:
        number, name = self._number(metres), _NAMES[self._metres][0]
        return f"{number} { ({'inches': 'inch', 'feet': 'foot'}.get(name, name) if number == '1' else name) }"

    def size(self, item: SceneObject) -> str:
        width, depth, height = map(self.length, item.size)
        return f"{width} across and {height} tall" if item.is_round else f"{width} wide, {depth} deep and {height} tall"
