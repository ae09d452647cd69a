"""Giving the camera's objects the cell's labels and the taught classes."""

import itertools
from collections.abc import Sequence

import numpy as np
from PIL import Image

from spatial_nlu.perception.taught import TaughtClasses, read_taught
from spatial_nlu.perception.view import View
from spatial_nlu.perception.vocabulary import KINDS, Vocabulary
from spatial_nlu.world.scene import SceneObject

_SURE = 0.6
_LEAST_SIZE = 0.012
_CONTEXT = 1.15  # a crop takes in a little of what sticks out
_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))


class Namer:
    """With no labels and nothing taught, it loads no model."""

    def __init__(self, labels: Sequence[str], device: str = "auto") -> None:
        self._labels = list(labels)
        self._classifiers: list[Vocabulary | TaughtClasses] = [*read_taught()]
        self.is_needed = bool(labels or self._classifiers)
        if self.is_needed:
            from spatial_nlu.perception.pretrained import Embedder

            self._embedder = Embedder(device)
            words = [*labels, *(kind for kind in KINDS if kind not in labels)]
            self._classifiers[:0] = [Vocabulary(words, self._embedder.texts)] if labels else []
            self._embedder.pictures([Image.new("RGB", (8, 8))])  # loads it now, and not during the first look

    def name(self, view: View, items: Sequence[SceneObject]) -> list[str | None]:
        """None for an object that is none of them."""
        if not self.is_needed or not items:
            return [None] * len(items)
        picture = Image.fromarray(view.color)
        embeddings = self._embedder.pictures([picture.crop(_outline(view, item)) for item in items])
        names: list[str | None] = [None] * len(items)
        for classes in self._classifiers:  # examples overrule words
            for index, chances in enumerate(classes.chances(embeddings)):
                label = classes.labels[chances.argmax()]
                is_scrap = sorted(items[index].size)[1] < _LEAST_SIZE
                if (
                    not is_scrap
                    and chances.max() > _SURE
                    and (isinstance(classes, TaughtClasses) or label in self._labels)
                ):
                    names[index] = label
        return names


def _outline(view: View, item: SceneObject) -> tuple[int, int, int, int]:
    cos, sin = np.cos(item.yaw), np.sin(item.yaw)
    pixels = view.project(item.position + _CORNERS * item.size * _CONTEXT @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])[
        0
    ]
    (left, top), (right, bottom) = np.floor(pixels.min(0)).astype(int) - 2, np.ceil(pixels.max(0)).astype(int) + 2
    return left, top, right, bottom
