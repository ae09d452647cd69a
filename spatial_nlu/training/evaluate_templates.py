"""The templates on words that they were not trained on. This trains a network of its own."""

from pathlib import Path
from random import Random

import numpy as np
import torch

from spatial_nlu.planning.common_sense.network import Array, Embed, embed_once
from spatial_nlu.planning.common_sense.template_network import CENTRED, USUAL
from spatial_nlu.training.loop import Run
from spatial_nlu.training.train_templates import STEPS, learn_templates, strangers
from spatial_nlu.training.triples import conventional_triples

_HELD_OUT = 0.2


def evaluate_templates(embed: Embed, seed: int, steps: int = STEPS) -> dict[str, float]:
    """On each convention between a trained anchor and a held-out item."""
    rng, conventions = Random(seed), conventional_triples()
    names, others = sorted({one.item for one in conventions}), strangers(conventions, embed)
    held = {word for group in (names, others) for word in rng.sample(group, round(_HELD_OUT * len(group)))}
    train = [one for one in conventions if held.isdisjoint((one.anchor, one.item))]
    test = [one for one in conventions if one.item in held and one.anchor not in held]
    run = Run(Path(), steps, seed, torch.device("cpu"))
    network = learn_templates(train, [], [other for other in others if other not in held], embed, run)
    strange = rng.choices(sorted(held.intersection(others)), k=len(test))
    anchors, items, unrelated, trained, relation = embed_once(
        embed, [one.anchor for one in test], [one.item for one in test], strange, [one.item for one in train], USUAL[:1]
    )
    boxes, truth = np.array([one.box for one in test]), np.array([one.target for one in test])
    known, known_anchors = np.array([one.target for one in train]), np.array([one.anchor for one in train])
    rows = [np.flatnonzero(known_anchors == one.anchor) for one in test]
    rows = [found if len(found) else np.arange(len(train)) for found in rows]
    template = network(anchors, relation, items, boxes)
    guesses = {
        "network": np.hstack([template.offset, template.size]),
        "nearest word": known[
            [found[(trained[found] @ item).argmax()] for found, item in zip(rows, items, strict=True)]
        ],
        "anchor's median": np.array([np.median(known[found], axis=0) for found in rows]),
        "random": known[rng.choices(range(len(train)), k=len(test))],
    }
    figures = {
        f"{name}: {key}": value for name, guess in guesses.items() for key, value in _score(guess, truth).items()
    }
    return {
        "words": len(held.intersection(names)),
        "pairs": len(test),
        **figures,
        "conventions recognised": float(np.mean(template.belongs > 0.5)),
        "strangers left out": float(np.mean(network(anchors, relation, unrelated, boxes).belongs < 0.5)),
    }


def _score(guess: Array, truth: Array) -> dict[str, float]:
    turns = np.arctan2(guess[:, 1], guess[:, 0]) - np.arctan2(truth[:, 1], truth[:, 0])
    has_direction = np.abs(truth[:, :2]).max(1) > CENTRED
    return {
        "within 45 degrees": float(np.mean(np.cos(turns[has_direction]) > np.sqrt(0.5))),
        "offset error": float(np.linalg.norm((guess - truth[:, : guess.shape[1]])[:, :2], axis=1).mean()),
        "log size error": float(np.abs(guess[:, 2:4] - truth[:, 2:4]).mean()),
    }
