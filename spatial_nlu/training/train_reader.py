"""Training the reader, on sentences that are written afresh for each step."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from spatial_nlu.grounding.marks import CLOSED, FLAGS, HEADS, IDLE, features, idle_contexts
from spatial_nlu.grounding.network.reader import ReaderNetwork
from spatial_nlu.grounding.runtime import Weights, onnx_runner
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.training.loop import Run, optimise
from spatial_nlu.training.marking import ANY, Marked
from spatial_nlu.training.tasks import TASKS, Writer
from spatial_nlu.world.weights import write_weights

STEPS = 18_000
_SENTENCES, _GROUPS = 48, 3
_SURVEYED, _WORDINGS, _MOSTLY = 300_000, 400, 0.85
_UNTRAINED = -100
_NOISE, _BLURRED = 0.15, 0.04  # so that a word it has never met is read by its neighbours and its likes


def _targets(words: list[Marked]) -> Tensor:
    rows = [(word.opens, word.role, word.sense, word.kind, word.link, word.whole) for word in words]
    return torch.tensor(
        [
            [_UNTRAINED if mark == ANY else head.index(mark) for head, mark in zip(HEADS, row, strict=True)]
            for row in rows
        ]
        + [[_UNTRAINED] * len(HEADS)]
    )


def train_reader(people: list[str], start: Path | None, run: Run) -> Path:
    torch.manual_seed(run.seed)
    encoder, network = Weights.of_encoder(), ReaderNetwork().to(run.device)
    if start:
        network.load_state_dict({name: torch.from_numpy(array) for name, array in Weights.read(start).arrays.items()})
    vocabulary = Vocabulary(encoder.pieces, onnx_runner("text_encoder", encoder=encoder))
    dictionary = [word for word in encoder.pieces[2000:9000] if word.isascii() and word.isalpha() and len(word) > 3]
    writer = Writer(Random(run.seed), people, dictionary)

    def losses(rng: Random) -> Iterator[Tensor]:
        sentences = sorted(writer.rarest(rng, _SENTENCES), key=len)
        vocabulary.meanings([word.word.text for words in sentences for word in words])
        for first in range(0, _SENTENCES, _SENTENCES // _GROUPS):
            group = sentences[first : first + _SENTENCES // _GROUPS]
            rows = [
                features([word.word for word in words], dict(enumerate(word.flag for word in words)), vocabulary)
                for words in group
            ]
            inputs = pad_sequence([torch.from_numpy(row) for row in rows], True)
            meanings = inputs[..., len(FLAGS) :]
            spread = _NOISE + 4 * _NOISE * (torch.rand(*inputs.shape[:2], 1) < _BLURRED)
            meanings += torch.randn_like(meanings) * spread * meanings.any(-1, keepdim=True)
            targets = pad_sequence([_targets(words) for words in group], True, _UNTRAINED).to(run.device)
            heads = network(inputs.to(run.device)).split([len(head) for head in HEADS], -1)
            terms = [
                functional.cross_entropy(logits.flatten(0, 1), wanted.flatten(), reduction="sum")
                for logits, wanted in zip(heads, targets.unbind(-1), strict=True)
            ]
            yield torch.stack(terms).sum() / (_SENTENCES * (8 + inputs.shape[1] / 2))

    path = run.folder / "reader.safetensors"
    if optimise(network, torch.optim.AdamW(network.parameters(), 3e-3, (0.9, 0.98), weight_decay=0.03), losses, run):
        write_weights(path, network.cpu().state_dict(), "f2", vocabulary=spellings(writer))
    return path


def spellings(writer: Writer) -> str:
    """The templates' words, which are never mended; and then, each after its sign, what the reader checks its marks by.

    `!` is for verbs, `~` for where a word is idle, and `=` for a word with a sense that it has had.
    """
    rng, verbs, uses, idle_uses = Random(0), set[str](), Counter[str](), Counter[str]()
    marked = itertools.chain.from_iterable(writer.phrases(rng, _WORDINGS))
    senses = {f"={word.word.text} {word.sense}" for word in marked if word.sense in CLOSED}
    for words in (writer.write(rng) for _ in range(_SURVEYED)):
        starts = [n for n, word in enumerate(words) if word.opens == "clause"]
        for clause in (words[first:end] for first, end in itertools.pairwise([*starts, len(words)])):
            contexts = idle_contexts(
                [word.word.text for word in clause], [word.sense for word in clause], clause[0].kind
            )
            for word, keys in zip(clause, contexts, strict=True):
                uses.update(keys[:2] * (word.sense != ANY))
                idle_uses.update(keys * (word.sense in IDLE))
            verbs |= {word.word.text for word in clause if word.sense == "verb" and len(word.word.text) > 3}
    idle = [key for key, count in idle_uses.items() if count > _MOSTLY * uses[key] + bool(uses[key])]
    own = re.findall(r"(?<![$<.~@#=\w])[a-z]{3,}", str(list(TASKS.values())))
    return "\n".join(sorted({*own, *senses, *(f"!{verb}" for verb in verbs), *(f"~{key}" for key in idle)}))
