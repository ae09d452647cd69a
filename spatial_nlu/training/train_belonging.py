"""Training the probe for concepts, and the scorer that weighs a thing against a container's contents."""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from spatial_nlu.planning.common_sense.concepts import Probe, Things, head_of
from spatial_nlu.planning.common_sense.knowledge import FILE_NAME, Knowledge
from spatial_nlu.planning.common_sense.likeness import evidence
from spatial_nlu.planning.common_sense.network import Array, Embed, Network, embed_once
from spatial_nlu.training.embedding import shipped_embed
from spatial_nlu.training.household import Household
from spatial_nlu.training.loop import Run
from spatial_nlu.training.perceptrons import INPUT_SCALE, exported, fit, perceptron
from spatial_nlu.world.weights import write_weights

STEPS = 3000
_FOLDS, _FAMILIAR = 3, 2  # shares of things; in use, some are among those trained on
_SCENARIOS_PER_STEP = 5
_MAX_CONTAINERS = 5


def train_belonging(run: Run) -> Path:
    rng, embed = Random(run.seed), shipped_embed()
    household = Household(rng)
    knowledge, things = learn_concepts(household, embed, run)
    scorer = learn_scorer(household, things, knowledge, embed, run)
    return write_weights(run.folder / FILE_NAME, replace(knowledge, scorer=scorer).arrays(), np.float16)


def learn_concepts(household: Household, embed: Embed, run: Run) -> tuple[Knowledge, Things]:
    """Knowledge with no scorer yet; and the entries, most as read by probes that never saw them, as in use."""
    rng, texts = Random(run.seed), [entry.text for entry in household.entries]
    places = sorted({place for places in household.places.values() for place in places})
    names = [concept.removeprefix("any ") for concept in household.concepts]
    vectors, heads, name_vectors, place_vectors = embed_once(embed, texts, list(map(head_of, texts)), names, places)
    truth = np.array([[name in entry.concepts for name in household.concepts] for entry in household.entries], "f4")
    inputs, kind_count = np.hstack([vectors, heads]), len(household.kinds)
    probe = _train_probe(inputs, truth, kind_count, run)
    concepts = probe(vectors, heads)
    fold_of = {entry.thing: rng.randrange(_FOLDS + _FAMILIAR) for entry in household.entries}
    folds = np.array([fold_of[entry.thing] for entry in household.entries])
    for held in (folds == fold for fold in range(_FOLDS)):
        concepts[held] = _train_probe(inputs[~held], truth[~held], kind_count, run)(vectors[held], heads[held])
    kept = np.zeros((kind_count, len(places)), np.float32)
    for row, kind in zip(kept, household.kinds, strict=True):
        for rank, place in enumerate(household.places[kind]):
            row[places.index(place)] = 0.75**rank
    rates = truth[[entry.text == entry.thing for entry in household.entries]].mean(0) / 2 + truth.mean(0) / 2
    knowledge = Knowledge(probe, rates, name_vectors, place_vectors, kept, Network([]))
    return knowledge, Things(np.array(texts), vectors, heads, vectors, concepts)


def _train_probe(vectors: Array, truth: Array, kind_count: int, run: Run) -> Probe:
    torch.manual_seed(run.seed)
    inputs, targets = torch.from_numpy(vectors) * INPUT_SCALE, torch.from_numpy(truth)
    network = perceptron([inputs.shape[1], 320, targets.shape[1]], dropout=0.2)

    def loss() -> Tensor:
        rows = torch.randint(len(inputs), (128,))
        logits, kinds = network(functional.dropout(inputs[rows], 0.2)), targets[rows, :kind_count]
        others = functional.binary_cross_entropy_with_logits(logits[:, kind_count:], targets[rows, kind_count:])
        return functional.cross_entropy(logits[:, :kind_count], kinds / kinds.sum(1, keepdim=True)) + 40 * others

    fit(network, loss, run, decay=0.15)
    return Probe(exported(network, INPUT_SCALE), kind_count)


def learn_scorer(household: Household, things: Things, knowledge: Knowledge, embed: Embed, run: Run) -> Network:
    rng = Random(run.seed)
    scenarios = [
        household.scenario(rng) for _ in tqdm(range(run.steps * _SCENARIOS_PER_STEP), "drawing", mininterval=2)
    ]
    labels = sorted({label for scenario in scenarios for label in scenario.containers})
    containers, row_of = knowledge.probe.read(labels, embed, 0), {label: row for row, label in enumerate(labels)}
    features, counts = [], []
    for names, contents, loose, _ in tqdm(scenarios, "weighing", mininterval=2):
        places = containers.rows([row_of[name] for name in names])
        found = evidence(things.rows(loose), [things.rows(inside) for inside in contents], places, knowledge)
        features.append(np.pad(found, ((0, 0), (0, _MAX_CONTAINERS - len(names)), (0, 0))))
        counts += [len(names)] * len(loose)
    inputs = torch.from_numpy(np.concatenate(features))
    is_absent = torch.arange(_MAX_CONTAINERS) >= torch.tensor(counts)[:, None]
    homes = torch.tensor([home for scenario in scenarios for home in scenario.homes])
    torch.manual_seed(run.seed)
    network = perceptron([inputs.shape[2], 64, 32, 1])

    def loss() -> Tensor:
        rows = torch.randint(len(inputs), (256,))
        return functional.cross_entropy(network(inputs[rows])[..., 0].masked_fill(is_absent[rows], -1e4), homes[rows])

    fit(network, loss, run)
    return exported(network)
