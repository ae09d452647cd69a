"""Training the published network, with the published recipe."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from spatial_nlu.grounding.network.paper import PaperLangUNet
from spatial_nlu.grounding.words import split_words
from spatial_nlu.training.example import Example
from spatial_nlu.training.loop import Run, optimise

_PER_STEP = 4


def train_paper(examples: Sequence[Example], run: Run) -> Path:
    torch.manual_seed(run.seed)
    words = sorted({word.text for example in examples for word in split_words(example.text)})
    classes = sorted({item.label for example in examples for item in example.scene.objects})
    network = PaperLangUNet(words, classes).to(run.device)

    def error(example: Example) -> Tensor:
        start = example.scene.objects[example.source].position
        wanted = torch.tensor([start[:2], (example.end or start)[:2]]) / torch.tensor(example.scene.table)
        found: Tensor = network(*network.inputs(example.text, example.scene))[0]
        return (found - wanted.to(run.device)).abs().mean()

    def losses(rng: Random) -> Iterator[Tensor]:
        yield torch.stack([error(example) for example in rng.choices(examples, k=_PER_STEP)]).mean()

    result = run.folder / "paper.safetensors"
    if optimise(network, torch.optim.Adam(network.parameters(), 1e-3, weight_decay=1e-9), losses, run):
        network.save(result)
    return result
