"""Finding labelled or taught objects in a plain photo."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from spatial_nlu.perception.boxes import areas, distinct
from spatial_nlu.perception.pretrained import Embedder, Proposer
from spatial_nlu.perception.taught import TaughtClasses
from spatial_nlu.perception.view import Floats
from spatial_nlu.perception.vocabulary import KINDS, Vocabulary

_ANYTHING = ("an object", "a toy", "a tool", "food")
_PROPOSED, _PLAINLY_SEEN = 0.02, 0.15  # OWL-ViT's scores
_TAUGHT_FIT, _TAUGHT_SCORE = 0.35, 0.4
_MAX_CROPS, _CLOSE_UP = 30, 2
_OVERLAP = 0.45


class Finding(NamedTuple):
    label: str
    score: float
    box: tuple[float, ...]  # x0, y0, x1, y1 in pixels


class Finder:
    """With no labels it looks for the taught classes, or, if there are none, for the built-in kinds."""

    def __init__(self, labels: Sequence[str], taught: Sequence[TaughtClasses], device: str) -> None:
        known = {label.casefold(): label for classes in taught for label in classes.labels}
        self._as_typed = {label.strip().casefold(): label for label in labels} or known
        self._taught = [
            classes for classes in taught if any(name.casefold() in self._as_typed for name in classes.labels)
        ]
        self._proposer, self._embedder = Proposer(device), Embedder(device)
        words = [label for key, label in self._as_typed.items() if key not in known] if self._as_typed else KINDS
        self._vocabulary = Vocabulary(words, self._embedder.texts) if words else None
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
        corners = np.vstack([in_pixels(boxes[kept], photo), (0, 0, *photo.size)])  # a close-up may be all object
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
            if fit * row.sum() > _TAUGHT_SCORE and (name := classes.labels[row.argmax()].casefold()) in self._as_typed
        ]


def squared(crop: Image.Image) -> Image.Image:
    """Padded, since words tell a long thing from a round one and a stretched crop does not."""
    side = max(crop.size)
    return ImageOps.pad(
        crop, (side, side), color=tuple(np.median(np.asarray(crop)[[0, -1]], (0, 1)).astype(int).tolist())
    )


def _share_within(box: Floats, other: Floats) -> float:
    shared = np.concatenate([np.maximum(box[:2], other[:2]), np.minimum(box[2:], other[2:])])
    return float((shared[2:] - shared[:2]).clip(0).prod() / areas(box[None])[0])


def in_pixels(boxes: Floats, photo: Image.Image) -> Floats:
    """Within the photo, and at least a pixel wide."""
    corners = (boxes.clip(0, 1) * np.tile(photo.size, 2)).astype(float).round()
    corners[:, :2] = np.minimum(corners[:, :2], np.subtract(photo.size, 1))
    corners[:, 2:] = np.maximum(corners[:, 2:], corners[:, :2] + 1)
    return np.asarray(corners)
