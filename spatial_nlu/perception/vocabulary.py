"""Telling, from its words and any views, which label a crop shows."""

from collections.abc import Mapping

import numpy as np
from scipy.special import softmax

from spatial_nlu.perception.interpreter import Described, Interpreter, layer, shipped_sights, weights_of
from spatial_nlu.perception.view import Floats

KINDS = ("block", "card", "cylinder", "ball", "bowl", "tray")
# SigLIP ranks well but its absolute scores are poor, so a label must beat these to count as seen.
OTHERS = ("object", "thing on a table", "bare table", "blurry background", "hand", "robot arm")
_HEAD_START = 2.0  # of the others, in logits: the interpreter discounts them for being vague
_NOUN_HANDICAP = 4.5  # a label may be a loose or a long way to say the very same noun


class Vocabulary:
    def __init__(self, classes: Mapping[str, Described], interpreter: Interpreter) -> None:
        self.labels = list(classes)
        self._weights = interpreter.weights([*classes.values(), *(Described([other]) for other in OTHERS)])

    def chances(self, embeddings: Floats) -> Floats:
        """[crop, label]. What is left of each row is the chance that it is none of them."""
        logits = layer(embeddings, self._weights)
        logits[:, len(self.labels) :] += _HEAD_START
        return np.asarray(softmax(logits, 1)[:, : len(self.labels)])

    def close_up_chances(self, embedding: Floats) -> Floats:
        """It shows something, so common nouns are rivals too. The more labels, the likelier that it is one of them."""
        count, logits = len(self.labels), layer(embedding, self._weights)
        nouns = layer(embedding, weights_of(shipped_sights()[0]["nouns"])) - _NOUN_HANDICAP
        return np.asarray(softmax(np.concatenate([logits[:count] + np.log(count), logits[count:], nouns]))[:count])
