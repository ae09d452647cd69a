"""Saying what sets one thing apart. The interpreter listens to each candidate, and the clearest is spoken."""

import numpy as np
from scipy.special import log_softmax

from spatial_nlu.perception.interpreter import Described, Interpreter, layer, shipped_sights, weights_of
from spatial_nlu.perception.view import Floats

_NOUNS, _QUALITIES = 2, 2
_TRUTH = 0.5  # how much it counts that words fit the thing, beside that they fit no other
_WORD_COST = 0.5


def describe(target: Floats, others: Floats, interpreter: Interpreter) -> str:
    """A noun phrase, from the embeddings of the thing and of those that it must be told from."""
    things, (vectors, words) = np.vstack([target, others]), shipped_sights()
    nouns, colors, qualities = (weights_of(vectors[part]) for part in ("nouns", "colors", "qualities"))
    color = words["colors"][layer(target, colors).argmax()]
    phrases = [  # the noun and the colour go by truth alone: a false one may be telling, but misleads a person
        f"{quality} {color} {words['nouns'][noun]}".strip()
        for noun in np.argsort(-layer(target, nouns))[:_NOUNS]
        for quality in ("", *np.take(words["qualities"], np.argsort(-_merits(things, qualities))[:_QUALITIES]))
    ]
    merits = _merits(things, interpreter.weights([Described([phrase]) for phrase in phrases]))
    phrase = phrases[int(np.argmax(merits - _WORD_COST * np.array([len(phrase.split()) for phrase in phrases])))]
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"


def _merits(things: Floats, weights: Floats) -> Floats:
    """For each class: the log chance that a listener takes it for the first thing, and its fit to that thing."""
    logits = layer(things, weights)
    return np.asarray(log_softmax(logits, 0)[0] + _TRUTH * logits[0])
