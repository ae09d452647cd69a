"""Knowing the camera's objects by the looks that an operator has taught."""

import math
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from spatial_nlu.perception import describer
from spatial_nlu.perception.crops import alone, is_part
from spatial_nlu.perception.interpreter import Described, Embeds, Interpreter, layer
from spatial_nlu.perception.view import Floats, View
from spatial_nlu.perception.vocabulary import KINDS, OTHERS
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.lessons import Lesson
from spatial_nlu.world.scene import MAX_OBJECTS, UNKNOWN, Scene, SceneObject

_SURE = 0.6
_UNMOVED = 0.008
_RIVALS = [Described([word]) for word in (*OTHERS, *KINDS)]


class _Sighting(NamedTuple):
    scene: Scene
    view: View


class _Studied(NamedTuple):
    item: SceneObject
    embedding: Floats
    plainness: Floats  # the logits of its being no more than it seems, or anything else

    def holds_for(self, item: SceneObject) -> bool:
        """A regular object is known by its id, and an irregular one for as long as it lies still."""
        moved = math.dist(item.position, self.item.position) + math.dist(item.size, self.item.size)
        return item.label == self.item.label and (item.label != UNKNOWN or moved < _UNMOVED)


class Eyes:
    """`notice`, `words`, `due` and `expect` never wait for the model, and may run beside the one thread that does."""

    def __init__(self, embedder: Embeds) -> None:
        self._embedder, self._interpreter = embedder, Interpreter(embedder)
        self._sighting: _Sighting | None = None
        self._studied: dict[str, _Studied] = {}  # replaced whole, since another thread may be reading it
        self._looks: list[Lesson] = []
        self._interpreted: list[tuple[Lesson, Floats]] = []
        self._lock = threading.Lock()

    def know(self, looks: Sequence[Lesson]) -> None:
        """These replace every earlier look. Lessons of other kinds are ignored."""
        self.expect(looks)
        self.interpret()
        self.study()

    def view(self, object_id: str) -> list[float]:
        sighting = self._showing(object_id)
        self._study(sighting, [sighting.scene[object_id]])
        return [round(float(value), 5) for value in self._studied[object_id].embedding]

    def describe(self, object_id: str) -> str:
        sighting = self._showing(object_id)
        others = [item for item in sighting.scene.others(object_id) if not item.hidden and not is_part(item)]
        items = [sighting.scene[object_id], *others]
        self._study(sighting, [item for item in items if not self._is_studied(item)])
        embeddings = np.array([self._studied[item.id].embedding for item in items])
        return describer.describe(embeddings[0], embeddings[1:], self._interpreter)

    def notice(self, scene: Scene, view: View) -> None:
        if not view.is_obstructed:
            self._sighting = _Sighting(scene, view)

    def words(self, scene: Scene) -> dict[str, str]:
        """By id, for each object that a look fits."""
        if not (interpreted := self._interpreted):
            return {}
        weights, words = np.column_stack([column for _, column in interpreted]), {}
        for item in filter(_can_be_named, scene.objects):
            if studied := self._studied.get(item.id):
                chances = softmax(np.append(layer(studied.embedding, weights), studied.plainness))[: len(interpreted)]
                if chances.sum() > _SURE:
                    words[item.id] = interpreted[chances.argmax()][0].word
        return words

    def expect(self, looks: Sequence[Lesson]) -> None:
        """A look that is not among them is forgotten at once. A new one counts after `interpret`."""
        with self._lock:
            self._looks = [look for look in looks if look.kind == "look"]
            self._interpreted = [pair for pair in self._interpreted if pair[0] in self._looks]

    def interpret(self) -> None:
        looks = self._looks
        classes = [*map(Described.by, looks), *_RIVALS] if looks else []  # the rivals now, to load the model once
        columns: list[Floats] = list(self._interpreter.weights(classes).T) if classes else []
        with self._lock:
            self._interpreted = [pair for pair in zip(looks, columns, strict=False) if pair[0] in self._looks]

    @property
    def has_uninterpreted(self) -> bool:
        return len(self._interpreted) < len(self._looks)

    def due(self) -> list[SceneObject]:
        """The objects that `study` has yet to show to the model."""
        return self._due(self._sighting) if self._sighting else []

    def study(self) -> None:
        """Irregular objects go first, since they have no other name."""
        if sighting := self._sighting:
            due = self._due(sighting)
            self._study(sighting, [item for item in due if item.label == UNKNOWN])
            self._study(sighting, [item for item in due if item.label != UNKNOWN])

    def _due(self, sighting: _Sighting) -> list[SceneObject]:
        items = sighting.scene.objects if self._interpreted else ()
        return [item for item in items if not item.hidden and _can_be_named(item) and not self._is_studied(item)]

    def _is_studied(self, item: SceneObject) -> bool:
        return item.id in self._studied and self._studied[item.id].holds_for(item)

    def _showing(self, object_id: str) -> _Sighting:
        sighting = self._sighting
        if sighting is None or (item := sighting.scene.find(object_id)) is None or item.hidden:
            raise InputError("I can't see that object now.")
        return sighting

    def _study(self, sighting: _Sighting, items: list[SceneObject]) -> None:
        if not items:
            return
        plain = self._interpreter.weights([*_RIVALS, *(Described([item.name.removeprefix("the ")]) for item in items)])
        crops = [alone(sighting.view, item, sighting.scene.others(item.id)) for item in items]
        studied = dict(list(self._studied.items())[-MAX_OBJECTS:])
        for own, (item, embedding) in enumerate(zip(items, self._embedder.pictures(crops), strict=True), len(_RIVALS)):
            rivals = [*range(len(_RIVALS)), *[own] * (item.label != UNKNOWN)]
            studied[item.id] = _Studied(item, embedding, layer(embedding, plain[:, rivals]))
        self._studied = studied


def _can_be_named(item: SceneObject) -> bool:
    return item.number is None and not is_part(item)
