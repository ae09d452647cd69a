"""Descriptions to classifier weights, in the space of SigLIP's pictures (Ilinykh and Noble, "Describe Me an Auklet").

Like a layer of `TaughtClasses`, the weights have a column for each class, and the last row is the bias.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image
from scipy.special import logsumexp

from spatial_nlu.perception.view import Floats
from spatial_nlu.world.assets import asset
from spatial_nlu.world.lessons import VIEW_LENGTH, Lesson
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.weights import read_weights

_SHARPNESS = 117.0  # SigLIP's own
_DISCOUNT, _TYPICAL_SHARPNESS = 0.5, 30.0
_VIEW_SHARPNESS, _SAME_THING = 80.0, 0.78  # views count for a crop that is more like them than this, else against
_MAX_REMEMBERED = 5000
_OPENING = re.compile(
    r"^(?:(?:this|that|it|these|those|there|here|the (?:picture|object|image|photo))"
    r"(?:['\u2019]s| is| are| looks like| appears to be| seems like| seems to be)?\s+)?"
    r"(?:(?:an? )?(?:picture|photo|image) (?:of|looks like) )?(?:an? |the )?"
)
# Orange is also a thing.
_COLOR = re.compile(rf"\b(?:{'|'.join(sorted(PALETTE.keys() - {'orange'}))}|grey|colou?r(?:ed)?)\b,? ?")


class Embeds(Protocol):
    def pictures(self, pictures: Sequence[Image.Image]) -> Floats: ...

    def texts(self, texts: Sequence[str]) -> Floats: ...


class Described(NamedTuple):
    """What is known of one class: ways to say what it is, and embeddings of pictures of it."""

    texts: Sequence[str]
    views: Sequence[Sequence[float]] = ()

    @classmethod
    def by(cls, look: Lesson) -> "Described":
        """The word may mean something already, or be made up, so it is heard both with and without."""
        meaning = gist(look.meaning)
        return cls([look.meaning, f"{look.word}, {meaning}"] if meaning else [look.word], look.views)


@cache
def shipped_sights() -> tuple[dict[str, Floats], dict[str, list[str]]]:
    """Embeddings of `typical` things, and of the `nouns` and `qualities` that descriptions are made of."""
    arrays, words = read_weights(asset("models", "sights.safetensors"))
    return {name: array.astype(np.float32) for name, array in arrays.items()}, json.loads(words["words"])


def gist(description: str) -> str:
    """Without each sentence's "this is a picture of a", which says nothing of the thing."""
    sentences = re.split(r"[!;]|\.(?!\d)", " ".join(description.lower().split()))
    return ", ".join(filter(None, (_OPENING.sub("", sentence.strip()) for sentence in sentences)))


def prompts(text: str) -> list[str]:
    """A description, unlike a short label, is also read without its colours: others of its kind may differ."""
    said = gist(text) or text
    colorless = _COLOR.sub("", said).strip(", ") if len(text.split()) > 3 else ""
    return [f"a photo of a {phrase}" for phrase in (said, colorless or said)]


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def layer(inputs: Floats, weights: Floats) -> Floats:
    return np.asarray(inputs @ weights[:-1] + weights[-1])


def weights_of(vectors: Floats) -> Floats:
    """From embeddings of texts. Vague words fit everything, so each loses part of its fit to typical things."""
    fits = logsumexp(_TYPICAL_SHARPNESS * shipped_sights()[0]["typical"] @ vectors.T, 0) / _TYPICAL_SHARPNESS
    return np.asarray(_SHARPNESS * np.vstack([vectors.T, -_DISCOUNT * fits]))


class Interpreter:
    def __init__(self, embedder: Embeds) -> None:
        self._embedder = embedder
        self._vectors: dict[str, Floats] = {}

    def weights(self, classes: Sequence[Described]) -> Floats:
        """Their outputs are logits, on one scale for every call."""
        said = [[prompt for text in one.texts for prompt in prompts(text)] for one in classes]
        if len(self._vectors) > _MAX_REMEMBERED:
            self._vectors.clear()
        if new := sorted({prompt for row in said for prompt in row} - self._vectors.keys()):
            self._vectors.update(zip(new, self._embedder.texts(new), strict=True))
        means = [np.mean([self._vectors[prompt] for prompt in row], 0) for row in said]
        weights = weights_of(unit(np.reshape(means, (-1, VIEW_LENGTH))))
        for column, one in enumerate(classes):
            if len(one.views):
                weights[:, column] += _VIEW_SHARPNESS * np.append(unit(np.mean(one.views, 0)), -_SAME_THING)
        return weights
