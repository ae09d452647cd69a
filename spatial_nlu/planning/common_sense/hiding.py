"""Where to look for something that cannot be seen."""

import math
from collections.abc import Sequence

from spatial_nlu.planning.common_sense.knowledge import Knowledge
from spatial_nlu.planning.common_sense.network import Embed
from spatial_nlu.world.scene import SceneObject

_BY_COLOR = 0.5
_BY_AREA = 0.2


def likely_places(words: str, candidates: Sequence[SceneObject], embed: Embed, knowledge: Knowledge) -> list[str]:
    """The ids of the containers and covers, likeliest first. Of two alike, one of the thing's colour, or the larger."""
    if not candidates:
        return []
    things = knowledge.probe.read([words, *(place.label for place in candidates)], embed, first_place=1)
    usual = knowledge.suitability(things.rows([0]), things.rows(range(1, len(candidates) + 1)))[0]
    scores = {
        place.id: score
        + _BY_COLOR * (place.color in words.lower().split())
        + _BY_AREA * math.log(place.size[0] * place.size[1])
        for place, score in zip(candidates, usual, strict=True)
    }
    return sorted(scores, key=lambda key: -scores[key])
