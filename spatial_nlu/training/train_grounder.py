"""Training the shipped grounder on people's instructions and generated ones together."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from spatial_nlu.grounding.layout import Layout
from spatial_nlu.grounding.network.batch import collate
from spatial_nlu.grounding.network.encoder import TextEncoder
from spatial_nlu.grounding.network.inference import MeanPooler, torch_runner
from spatial_nlu.grounding.network.lang_unet import LangUNet
from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.grounding.sentence import read_sentence
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.training.augment import mirrored
from spatial_nlu.training.example import Example
from spatial_nlu.training.generator import generate
from spatial_nlu.training.loop import Run, optimise
from spatial_nlu.training.losses import move_loss, parse_loss

STEPS, FINE_TUNING_STEPS = 6100, 200
_PEOPLE_PER_STEP, _GENERATED_PER_STEP, _EXTRA_PER_STEP = 22, 26, 8
_MAX_TRAINING_WORDS = 70


def train_grounder(people: Sequence[Example], extra: Sequence[Example], start: Path | None, run: Run) -> Path:
    """Train from the text encoder alone, or on from the weights at `start` at a gentler rate."""
    torch.manual_seed(run.seed)
    pretrained = Weights.of_encoder()
    encoder = TextEncoder.of(pretrained).to(run.device)
    vocabulary = Vocabulary(pretrained.pieces, torch_runner(MeanPooler(encoder), run.device))
    network = (LangUNet.of(Weights.of_grounder(start), encoder) if start else LangUNet(encoder)).to(run.device)
    rate = 0.3 if start else 1.0
    heads = [parameter for name, parameter in network.named_parameters() if not name.startswith("layers.")]
    groups = [{"params": list(network.layers.parameters()), "lr": 2.5e-4 * rate}, {"params": heads, "lr": 1e-3 * rate}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    by_length = sorted((e for e in people if len(e.text.split()) <= _MAX_TRAINING_WORDS), key=lambda e: len(e.text))

    def loss_of(examples: Sequence[Example], layouts: Sequence[Layout]) -> Tensor:
        sentences = [
            read_sentence(e.text, e.scene.objects, vocabulary, not e.parse or e.parse.use_kin) for e in examples
        ]
        batch = collate(sentences, layouts, run.device)
        sources = torch.tensor([example.source for example in examples], device=run.device)
        is_generated = examples[0].parse is not None
        with torch.no_grad():
            encoded = encoder(batch.pieces)
        has_field = not is_generated and all(layout.suits_field for layout in layouts)
        lattice = torch.arange(batch.widths.shape[1], device=run.device) if has_field else None
        reading = network(batch, encoded, sources, with_map=not is_generated, lattice=lattice)
        return (parse_loss if is_generated else move_loss)(reading, examples, sentences, layouts)

    def losses(rng: Random) -> Iterator[Tensor]:
        # Sentences of like length go together, so that little time is spent on padding.
        generated = sorted((generate(rng) for _ in range(_GENERATED_PER_STEP)), key=lambda pair: len(pair[0].text))
        for part in (generated[:16], generated[16:]):
            yield loss_of(*zip(*part, strict=True)) * len(part) / len(generated)
        if by_length:
            middle, reach = rng.randrange(len(by_length)), len(by_length) // 25 + 1
            alike = by_length[max(0, middle - reach) : middle + reach]
            examples = [
                mirrored(example, rng)
                for example in rng.choices(alike, [1.4 if e.scene.flat else 1 for e in alike], k=_PEOPLE_PER_STEP)
            ]
            yield loss_of(examples, [Layout.of(example.scene) for example in examples])
        if extra:
            examples = rng.choices(extra, k=_EXTRA_PER_STEP)
            yield loss_of(examples, [Layout.of(example.scene) for example in examples])

    result = run.folder / "grounder.safetensors"
    if optimise(network, optimiser, losses, run):
        network.save(result)
    return result
