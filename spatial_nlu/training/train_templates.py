"""Training the network of implicit spatial templates."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from spatial_nlu.planning.common_sense.network import Embed, embed_once
from spatial_nlu.planning.common_sense.template_network import FILE_NAME, USUAL, TemplateNetwork
from spatial_nlu.training.embedding import shipped_embed
from spatial_nlu.training.household import Household
from spatial_nlu.training.loop import Run
from spatial_nlu.training.perceptrons import INPUT_SCALE, exported, fit, perceptron
from spatial_nlu.training.triples import Triple, conventional_triples, explicit_relations, read_triples
from spatial_nlu.world.weights import write_weights

STEPS = 6000
_WORD_WIDTH = 64
_STRANGE = 0.6  # a household thing with no higher cosine to any name in the conventions has no convention
_OTHERS = 30_000
_WORD_NOISE = 0.04  # for each part of a unit vector; teaches it to treat near words alike
_UNRELATED = np.array([np.nan] * 4 + [0, 0, np.nan])


def train_templates(extra: Path | None, run: Run) -> Path:
    own, embed, conventions = read_triples(extra) if extra else [], shipped_embed(), conventional_triples()
    network = learn_templates(conventions, own, strangers(conventions, embed), embed, run)
    return write_weights(run.folder / FILE_NAME, network.arrays(), np.float16)


def strangers(conventions: Sequence[Triple], embed: Embed) -> list[str]:
    things = sorted({entry.thing for entry in Household(Random(0)).entries})
    theirs, ours = embed_once(embed, things, sorted({one.item for one in conventions}))
    return [thing for thing, cosine in zip(things, (theirs @ ours.T).max(1), strict=True) if cosine < _STRANGE]


def learn_templates(
    conventions: Sequence[Triple], own: Sequence[Triple], others: Sequence[str], embed: Embed, run: Run
) -> TemplateNetwork:
    """The user's `own` examples replace the conventions for the same words. `others` are things that have none."""
    rng, replaced = Random(run.seed), {(one.anchor, one.item) for one in own if one.relation in USUAL}
    usual = [one for one in conventions if (one.anchor, one.item) not in replaced]
    usual = [one._replace(relation=relation) for one in usual for relation in (USUAL[0], rng.choice(USUAL))]
    leading = [one for one in usual if one.target[-1]]
    unrelated, explicit = _without_convention([*usual, *own], others, rng)
    groups = [(usual, 64), (leading, 64), (unrelated, 96), (explicit, 32), *([(own, 128)] if own else [])]
    triples = [one for group, _ in groups for one in group]
    starts = np.cumsum([0, *(len(group) for group, _ in groups)]).tolist()
    rows = {word: row for row, word in enumerate(sorted({word for one in triples for word in one[:3]}))}
    vectors = torch.from_numpy(embed(list(rows)))
    indices = torch.tensor([[rows[word] for word in (one.anchor, one.relation, one.item)] for one in triples])
    boxes = torch.from_numpy(np.array([one.box for one in triples], np.float32))
    targets = torch.from_numpy(np.array([one.target for one in triples], np.float32))
    torch.manual_seed(run.seed)
    noise = torch.randn(4096, vectors.shape[1]) * _WORD_NOISE
    words, body = perceptron([vectors.shape[1], _WORD_WIDTH]), perceptron([3 * _WORD_WIDTH + 4, 192, 128, 7])

    def loss() -> Tensor:
        batch = torch.cat([torch.randint(starts[k], starts[k + 1], (count,)) for k, (_, count) in enumerate(groups)])
        noisy = vectors[indices[batch]] + noise[torch.randint(len(noise), (len(batch), 3))]
        scale, shift = 0.3 + torch.rand(len(batch), 1), torch.randn(len(batch), 4) * torch.tensor([0.2, 0.2, 0, 0])
        outputs = body(torch.cat([words(noisy * INPUT_SCALE).flatten(1), boxes[batch] * scale + shift], 1))
        wanted = targets[batch].nan_to_num()
        places = functional.smooth_l1_loss(outputs[:, :4], wanted[:, :4], reduction="none", beta=0.1)
        flags = functional.binary_cross_entropy_with_logits(outputs[:, 4:], wanted[:, 4:], reduction="none")
        weights = torch.tensor([1, 1, 0.3, 0.3, 4, 2, 1]) * targets[batch].isfinite()
        return (torch.cat([places, flags], 1) * weights).sum(1).mean()

    fit(nn.ModuleList([words, body]), loss, run)
    return TemplateNetwork(exported(words, INPUT_SCALE), exported(body))


def _without_convention(
    known: Sequence[Triple], others: Sequence[str], rng: Random
) -> tuple[list[Triple], list[Triple]]:
    """Pairs that share no setting; and relations that say where, between any two things."""
    pairs, names = {(one.anchor, one.item) for one in known}, sorted({one.item for one in known})
    relations, unrelated, explicit = list(explicit_relations().items()), [], []
    for _ in range(_OTHERS):
        anchor, item = (rng.choice(names if rng.random() < 0.65 else others) for _ in range(2))
        box, (relation, (x, y, rests)) = rng.choice(known).box, rng.choice(relations)
        explicit.append(Triple(anchor, relation, item, box, np.array([x, y, np.nan, np.nan, rests, 1, np.nan])))
        if (anchor, item) not in pairs:
            unrelated.append(Triple(anchor, rng.choice(USUAL), item, box, _UNRELATED))
    return unrelated, explicit
