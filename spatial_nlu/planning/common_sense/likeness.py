"""How well a thing goes with what a container holds, judged by their labels.

A small network, trained on generated scenarios, weighs several kinds of evidence. The main one is Bayesian concept
learning (Tenenbaum 1999): of the concepts that cover a container's examples, the narrower is the likelier.
"""

from collections.abc import Sequence

import numpy as np
import scipy

from spatial_nlu.planning.common_sense.concepts import Things
from spatial_nlu.planning.common_sense.knowledge import Knowledge
from spatial_nlu.planning.common_sense.network import Array

_FLOOR = 0.002  # no concept is ever ruled out
_OF_CONTENTS = 19  # how many features `_against_contents` gives


def chances_by_meaning(items: Things, contents: Sequence[Things], containers: Things, knowledge: Knowledge) -> Array:
    """For each item, the chance of each container."""
    return np.asarray(
        scipy.special.softmax(knowledge.scorer(evidence(items, contents, containers, knowledge))[..., 0], axis=1)
    )


def evidence(items: Things, contents: Sequence[Things], containers: Things, knowledge: Knowledge) -> Array:
    """Item by container by feature. Each feature is given as it is, and as its lead over the best other container."""
    held = np.array([one.concepts.mean(0) if len(one.texts) else 0 * knowledge.rates for one in contents])
    own = np.zeros((len(items.texts), len(contents), _OF_CONTENTS + 3), np.float32)
    for k, inside in enumerate(contents):
        if len(inside.texts):
            elsewhere = np.delete(held, k, axis=0).max(0, initial=0)
            own[:, k, :_OF_CONTENTS] = _against_contents(items, inside, elsewhere, knowledge)
    own[..., -3] = [not len(inside.texts) for inside in contents]
    own[..., -2] = knowledge.suitability(items, containers) / 4
    own[..., -1] = own[..., -2] * own[..., -3]
    ranked = np.sort(own, axis=1)
    best, second = ranked[:, -1:], ranked[:, -2:][:, :1]
    return np.concatenate([own, own - np.where(own == best, second, best)], axis=2)


def _against_contents(items: Things, inside: Things, elsewhere: Array, knowledge: Knowledge) -> Array:
    rates = knowledge.rates
    lifts, their_lifts = ((things.concepts + _FLOOR) / (rates + _FLOOR) for things in (items, inside))
    fit = np.log(their_lifts).sum(0) * min(1, 3 / len(inside.texts)) + np.log(rates) / 2
    rule, telling_rule = scipy.special.softmax(fit), scipy.special.softmax(fit + 2 * np.log(1.02 - elsewhere))
    pairs = np.log((lifts * np.sqrt(rates) / np.sqrt(rates).sum()) @ their_lifts.T) / 3
    cosines, kinds = items.vectors @ inside.vectors.T, slice(len(knowledge.kept))
    same_kind = np.sqrt(items.concepts[:, kinds]) @ np.sqrt(inside.concepts[:, kinds]).T
    head_cosines = items.heads @ inside.heads.T
    their_words = [set(text.split()) for text in inside.texts]
    shared = np.array([[not words.isdisjoint(text.split()) for words in their_words] for text in items.texts])
    columns = [
        *(np.log(lifts @ weights) / 3 for weights in (rule, telling_rule)),
        *(items.concepts @ weights for weights in (rule, telling_rule)),
        *(
            summary(one, axis=1)
            for one in (pairs, 2 * cosines, same_kind, head_cosines)
            for summary in (np.max, np.mean)
        ),
        shared.mean(1),
        shared.all(1),
        items.concepts[:, kinds].max(1),
        np.log(rates) @ rule / 3,
        np.linalg.norm(inside.vectors.mean(0)),
        bool(set.intersection(*their_words)),
        1 / len(inside.texts),
    ]
    return np.stack(np.broadcast_arrays(*columns), axis=1)
