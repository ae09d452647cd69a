"""Giving the camera's objects the cell's labels and the taught classes."""

from collections.abc import Sequence

from PIL import Image

from spatial_nlu.perception.crops import is_scrap, outline
from spatial_nlu.perception.interpreter import Described, Interpreter
from spatial_nlu.perception.taught import TaughtClasses, read_taught
from spatial_nlu.perception.view import View
from spatial_nlu.perception.vocabulary import KINDS, Vocabulary
from spatial_nlu.world.scene import SceneObject

_SURE = 0.6


class Namer:
    """With no labels and nothing taught, it loads no model."""

    def __init__(self, labels: Sequence[str], device: str = "auto") -> None:
        self._labels = list(labels)
        self._classifiers: list[Vocabulary | TaughtClasses] = [*read_taught()]
        self.is_needed = bool(labels or self._classifiers)
        if self.is_needed:
            from spatial_nlu.perception.pretrained import Embedder

            self._embedder = Embedder(device)
            words = {word: Described([word]) for word in (*labels, *KINDS)}
            self._classifiers[:0] = [Vocabulary(words, Interpreter(self._embedder))] if labels else []
            self._embedder.pictures([Image.new("RGB", (8, 8))])  # loads it now, and not during the first look

    def name(self, view: View, items: Sequence[SceneObject]) -> list[str | None]:
        """None for an object that is none of them."""
        if not self.is_needed or not items:
            return [None] * len(items)
        picture = Image.fromarray(view.color)
        embeddings = self._embedder.pictures([picture.crop(outline(view, item)) for item in items])
        names: list[str | None] = [None] * len(items)
        for classes in self._classifiers:  # examples overrule words
            for index, chances in enumerate(classes.chances(embeddings)):
                label = classes.labels[chances.argmax()]
                if (
                    not is_scrap(items[index])
                    and chances.max() > _SURE
                    and (isinstance(classes, TaughtClasses) or label in self._labels)
                ):
                    names[index] = label
        return names
