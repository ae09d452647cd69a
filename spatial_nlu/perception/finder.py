"""Finding labelled or taught objects in a plain photo."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from spatial_nlu.perception.boxes import areas, distinct
from spatial_nlu.perception.crops import squared
from spatial_nlu.perception.interpreter import Described, Embeds, Interpreter, gist, unit
from spatial_nlu.perception.pretrained import Embedder, Proposer
from spatial_nlu.perception.taught import TaughtClasses
from spatial_nlu.perception.view import Floats
from spatial_nlu.perception.vocabulary import KINDS, Vocabulary
from spatial_nlu.world.lessons import Lesson, key_of

_ANYTHING = ("an object", "a toy", "a tool", "food")
_PROPOSED, _PLAINLY_SEEN = 0.02, 0.15  # OWL-ViT's scores
_TAUGHT_FIT, _TAUGHT_SCORE = 0.35, 0.4
_MAX_CROPS, _CLOSE_UP = 30, 2
_OVERLAP = 0.45
_FILLS, _STANDS_OUT = 0.4, 0.1  # a subject's share of a close-up; the score of a part that is a thing in itself


class Finding(NamedTuple):
    label: str
    score: float
    box: tuple[float, ...]  # x0, y0, x1, y1 in pixels


class Finder:
    """With no labels it looks for the taught classes and looks, or, if there are none, for the built-in kinds."""

    def __init__(
        self, labels: Sequence[str], taught: Sequence[TaughtClasses], device: str, looks: Sequence[Lesson] = ()
    ) -> None:
        known = {key_of(label): label for classes in taught for label in classes.labels}
        by_word = {look.key: look for look in looks}
        typed = labels or [*(look.word for look in looks), *known.values()] or KINDS
        self._as_typed = {key_of(label): label for label in typed}
        self._taught = [classes for classes in taught if any(key_of(name) in self._as_typed for name in classes.labels)]
        self._proposer, self._embedder = Proposer(device), Embedder(device)
        described = {
            label: Described.by(by_word[key]) if key in by_word else Described([label])
            for key, label in self._as_typed.items()
            if key in by_word or key not in known
        }
        self._vocabulary = Vocabulary(described, Interpreter(self._embedder)) if described else None
        words = [gist(one.texts[0]) for one in described.values()]
        self._queries = self._proposer.queries([*words, *_ANYTHING]) if words else None

    def find(self, photo: Image.Image) -> list[Finding]:
        boxes, features = self._proposer.propose(photo)
        found = self._by_words(photo, boxes, features)
        for classes in self._taught:
            found += self._by_examples(photo, classes, boxes, features)
        boxes, scores = np.reshape([one.box for one in found], (-1, 4)), np.array([one.score for one in found])
        return [found[index] for index in distinct(boxes, scores, 0, _OVERLAP)]

    def _by_words(self, photo: Image.Image, boxes: Floats, features: Floats) -> list[Finding]:
        if self._vocabulary is None or self._queries is None:
            return []
        labels, scores = self._vocabulary.labels, self._proposer.scores(features, self._queries)
        best = scores.max(1)
        kept = distinct(boxes, best, max(_PROPOSED, 0.15 * float(best.max())), 0.3)[:_MAX_CROPS]
        corners = in_pixels(boxes[kept], photo)
        if (subject := _subject(corners, scores[kept, : len(labels)].max(1), photo)) is not None:
            row = self._vocabulary.close_up_chances(close_up_embedding(self._embedder, photo))
            return [Finding(labels[row.argmax()], float(row.max()), tuple(subject.tolist()))] if row.sum() > 0.5 else []
        corners = np.vstack([corners, (0, 0, *photo.size)])  # the proposer may have seen only parts of the thing
        chances = self._vocabulary.chances(
            self._embedder.pictures([squared(photo.crop(tuple(box))) for box in corners])
        )
        seen = np.minimum(np.vstack([scores[kept], 0 * scores[0]])[:, : len(labels)] / _PLAINLY_SEEN, 1)
        beliefs = chances * (0.6 + 0.4 * seen) * np.minimum(np.append(best[kept], 0) / best.max() + 0.5, 1)[:, None]
        found: list[Finding] = []
        for index in np.argsort(-beliefs.max(1)):
            label, box = int(beliefs[index].argmax()), corners[index]
            is_part = any(_share_within(box, np.array(other.box)) > 0.8 for other in found)
            is_whole_scene = index == len(kept) and (found or len(kept) > _CLOSE_UP)
            if chances[index].sum() > 0.5 and not is_whole_scene and not (is_part and seen[index, label] < 0.7):
                found.append(Finding(labels[label], float(beliefs[index, label]), tuple(box.tolist())))
        return found

    def _by_examples(
        self, photo: Image.Image, classes: TaughtClasses, boxes: Floats, features: Floats
    ) -> list[Finding]:
        boxes, fits = classes.find(boxes, features)
        kept = distinct(boxes, fits, _TAUGHT_FIT, _OVERLAP)[:_MAX_CROPS]
        corners = in_pixels(boxes[kept], photo)
        embeddings = self._embedder.pictures([photo.crop(tuple(box)) for box in corners])
        return [
            Finding(self._as_typed[name], float(fit * row.max()), tuple(box))
            for fit, row, box in zip(fits[kept], classes.chances(embeddings), corners.tolist(), strict=True)
            if fit * row.sum() > _TAUGHT_SCORE and (name := key_of(classes.labels[row.argmax()])) in self._as_typed
        ]


def close_up_embedding(embedder: Embeds, photo: Image.Image) -> Floats:
    """The mean over three framings."""
    small = ImageOps.contain(photo, (448, 448)) if max(photo.size) > 448 else photo
    return unit(embedder.pictures([small, ImageOps.mirror(squared(small, 1.2)), squared(small, 2.2)]).mean(0))


def _subject(corners: Floats, scores: Floats, photo: Image.Image) -> Floats | None:
    """The box of the one thing that a close-up shows; None for any other photo."""
    whole = np.array([0.0, 0.0, *photo.size])
    if not len(corners):
        return whole
    largest = int(areas(corners).argmax())
    rest = [index for index in range(len(corners)) if index != largest]
    has_parts_only = all(
        _share_within(corners[index], corners[largest]) > 0.8 and scores[index] < _STANDS_OUT for index in rest
    )
    is_close = _share_within(whole, corners[largest]) > _FILLS and len(rest) <= _CLOSE_UP
    return corners[largest] if is_close and has_parts_only else None


def _share_within(box: Floats, other: Floats) -> float:
    shared = np.concatenate([np.maximum(box[:2], other[:2]), np.minimum(box[2:], other[2:])])
    return float((shared[2:] - shared[:2]).clip(0).prod() / areas(box[None])[0])


def in_pixels(boxes: Floats, photo: Image.Image) -> Floats:
    """Within the photo, and at least a pixel wide."""
    corners = (boxes.clip(0, 1) * np.tile(photo.size, 2)).astype(float).round()
    corners[:, :2] = np.minimum(corners[:, :2], np.subtract(photo.size, 1))
    corners[:, 2:] = np.maximum(corners[:, 2:], corners[:, :2] + 1)
    return np.asarray(corners)
