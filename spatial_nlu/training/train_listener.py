"""Training the listener. The encoder is frozen, so it reads each sentence once."""

import re
from collections import defaultdict
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm, trange

from spatial_nlu.grounding.listener import PUNCTUATION, pieces_of
from spatial_nlu.grounding.network.encoder import TextEncoder
from spatial_nlu.grounding.network.inference import MeanPooler, torch_runner
from spatial_nlu.grounding.network.listener import ListenerNetwork, read
from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.grounding.words import split_words
from spatial_nlu.training.loop import Run
from spatial_nlu.training.talk import TALK, Stock, utter
from spatial_nlu.world.acts import ACTS, ASPECTS, RELATIONS, TAGS
from spatial_nlu.world.weights import write_weights

STEPS = 7000
_SENTENCES_PER_STEP, _BATCH, _LONGEST = 10, 48, 48
_UNTAGGED = -100


def _corpus(run: Run, people: list[str]) -> list[tuple[Tensor, Tensor, Tensor]]:
    """For each length of sentence: the encoder's states, the sentences' classes, and their pieces' tags."""
    rng, weights, count = Random(run.seed), Weights.of_encoder(), run.steps * _SENTENCES_PER_STEP
    encoder = TextEncoder.of(weights).to(run.device)
    split = Vocabulary(weights.pieces, torch_runner(MeanPooler(encoder), run.device)).split
    stock = Stock(rng, count // 20 + 10, rng.sample(people, min(len(people), count // 10)))
    by_length = defaultdict(list)
    for _ in trange(count, desc="Writing", mininterval=2):
        said = utter(rng, stock)
        words = [(word.text, tags) for text, tags in said.pieces for word in split_words(text)]
        words = [pair for pair in words if pair[0] not in PUNCTUATION]
        pieces, firsts = pieces_of([word for word, _ in words], split)
        tag_at = {first: TAGS.index(tags.get("role", "O")) for first, (_, tags) in zip(firsts, words, strict=True)}
        classes = ACTS.index(said.act), RELATIONS.index(said.relation), ASPECTS.index(said.aspect)
        if words and len(pieces) <= _LONGEST:
            by_length[len(pieces)].append((pieces, classes, [tag_at.get(n, _UNTAGGED) for n in range(len(pieces))]))
    groups = []
    for rows in tqdm(by_length.values(), "Encoding", mininterval=2):
        pieces_, classes_, tags_ = (torch.tensor(column, device=run.device) for column in zip(*rows, strict=True))
        groups.append((torch.cat([read(encoder, some).half() for some in torch.split(pieces_, 64)]), classes_, tags_))
    return groups


def train_listener(people: list[str], run: Run) -> Path:
    """`people` are commands that people wrote, so that no wording of theirs is taken for anything else."""
    torch.manual_seed(run.seed)
    groups, rng, network = _corpus(run, people), Random(run.seed), ListenerNetwork().to(run.device)
    optimiser = torch.optim.AdamW(network.parameters(), 1.5e-3, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1.5e-3, total_steps=run.steps + 1, pct_start=0.1)
    for _ in (progress := trange(run.steps, desc="Training", mininterval=5)):
        loss = torch.zeros((), device=run.device)
        for states, classes, tags in rng.choices(groups, [len(group[0]) for group in groups], k=2):
            rows = torch.randint(len(states), (_BATCH // 2,))
            *heads, tagged = network(states[rows].float())
            loss += 2 * functional.cross_entropy(tagged.flatten(0, 1), tags[rows].flatten())
            for logits, wanted in zip(heads, classes[rows].T, strict=True):
                loss += functional.cross_entropy(logits, wanted, label_smoothing=0.02)
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        progress.set_postfix(loss=f"{loss.item():.2f}", refresh=False)
    spellings = "\n".join(sorted(set(re.findall(r"(?<![$<.\w])[a-z]{3,}", str(TALK["acts"]) + TALK["undo"]))))
    return write_weights(run.folder / "listener.safetensors", network.cpu().state_dict(), "f2", vocabulary=spellings)
