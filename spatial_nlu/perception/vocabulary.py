"""Telling, from its words and any views, which label a crop shows."""

from collections.abc import Mapping

import numpy as np
from scipy.special import softmax

from spatial_nlu.perception.interpreter import Described, Interpreter, layer
from spatial_nlu.perception.view import Floats

KINDS = ("block", "card", "cylinder", "ball", "bowl", "tray")
# SigLIP ranks well but its absolute scores are poor, so a label must beat these to count as seen.
OTHERS = ("object", "thing on a table", "bare table", "blurry background", "hand", "robot arm")


class Vocabulary:
    def __init__(self, classes: Mapping[str, Described], interpreter: Interpreter) -> None:
        self.labels = list(classes)
        self._weights = interpreter.weights([*classes.values(), *(Described([other]) for other in OTHERS)])

    def chances(self, embeddings: Floats) -> Floats:
        """[crop, label]. What is left of each row is the chance that it is none of them."""
        return np.asarray(softmax(layer(embeddings, self._weights), 1)[:, : len(self.labels)])
