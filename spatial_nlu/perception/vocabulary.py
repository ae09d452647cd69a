"""Telling, from its words alone, which label a crop shows."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import softmax

from spatial_nlu.perception.view import Floats

KINDS = ("block", "card", "cylinder", "ball", "bowl", "tray")
# SigLIP ranks well but its absolute scores are poor, so a label must beat these to count as seen.
_OTHERS = ("an object", "a thing on a table", "an empty table", "a blurry background", "a hand", "a robot arm")
_SHARPNESS = 117.0  # SigLIP's own


def prompt(label: str) -> str:
    """A description stands as it is."""
    return label if len(label.split()) > 3 else f"a photo of a {label}."


class Vocabulary:
    def __init__(self, labels: Sequence[str], embed: Callable[[Sequence[str]], Floats]) -> None:
        self.labels = list(labels)
        self._vectors = embed([*map(prompt, labels), *(f"a photo of {other}." for other in _OTHERS)])

    def chances(self, embeddings: Floats) -> Floats:
        """[crop, label]. What is left of each row is the chance that it is none of them."""
        return np.asarray(softmax(_SHARPNESS * embeddings @ self._vectors.T, 1)[:, : len(self.labels)])
