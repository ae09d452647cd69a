"""What training minimises: the likelihood of a person's move, or of a generated sentence's whole parse."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as logistic_loss
from torch.nn.functional import nll_loss, softplus

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.layout import Layout, cell_centres
from spatial_nlu.grounding.network.batch import pad
from spatial_nlu.grounding.network.lang_unet import Reading
from spatial_nlu.grounding.network.selector import CHOICE_SIZES
from spatial_nlu.grounding.places import FIRST_OBJECT, SELF, TABLE, axis_places, is_covered
from spatial_nlu.grounding.sentence import Sentence
from spatial_nlu.training.example import Example, Parse

_UNKNOWN = -100
_SPREADS = np.array(meaning.SPREADS, np.float32)
_WITHOUT_ANCHOR = [meaning.FRAMES.index(name) for name in (*meaning.ANCHORLESS_FRAMES, "map")]
_SIGN_TABLE = torch.zeros(len(meaning.DIRECTIONS), 3, 3)
for _index, (_x, _y) in enumerate(meaning.SIGNS):
    _SIGN_TABLE[_index, _x + 1, _y + 1] = 1
_SIGN_TABLE[-1] = _SIGN_TABLE[1:5].mean(0)


def _kernel(misses: np.ndarray) -> np.ndarray:
    """The density, per centimetre, of missing by this much along one axis, for each spread."""
    scaled = np.minimum(np.square(misses[..., None] / _SPREADS), 50)
    return np.asarray(np.exp(-scaled / 2) * (0.01 / np.sqrt(2 * np.pi)) / _SPREADS, np.float32)


def _cross_entropy(log_probs: Tensor, targets: object) -> Tensor:
    classes = torch.as_tensor(np.asarray(targets), device=log_probs.device).flatten()
    return nll_loss(log_probs.reshape(-1, log_probs.shape[-1]), classes, reduction="sum")


def move_loss(
    reading: Reading, examples: Sequence[Example], sentences: Sequence[Sentence], layouts: Sequence[Layout]
) -> Tensor:
    """Only the object and its end are known: every reading that leads there shares the credit."""
    device = reading.frame.device
    along, midway, cells, covered, raised = [], [], [], [], []
    for example, sentence, layout in zip(examples, sentences, layouts, strict=True):
        end = np.array(example.end or (0, 0, 0), np.float32)
        xy = layout.centres[:, :2]
        along.append(_kernel(axis_places(layout, example.source, sentence.quantities) - end[:2, None, None, None]))
        midway.append(
            _kernel((xy[:, None] + xy) / 2 - end[:2]).prod(2) * (1 - np.eye(len(xy), dtype=np.float32))[..., None]
        )
        cell_size = layout.table[:, None] / meaning.GRID
        shares = (1 - np.abs(cell_centres(layout.table) - end[:2, None]) / cell_size).clip(0) * (0.01 / cell_size)
        cells.append(np.outer(*shares).ravel())
        covered.append(int(is_covered(layout, example.source, end[None, :2])[0]))
        raised.append(
            float(end[2] - layout.halves[example.source, 2] > example.scene.floor + 0.002 + 0.01 * layout.uniform)
        )

    anchors = reading.objects.log_probs[:, 1:3].exp()
    weights = anchors.new_zeros(len(examples), 4, FIRST_OBJECT + anchors.shape[-1])
    weights[:, :2, FIRST_OBJECT:] = anchors
    weights[:, 2, SELF] = weights[:, 3, TABLE] = 1
    references = torch.tensor(meaning.AXIS_REFERENCES, device=device)
    count = len(references)
    by_axis = torch.einsum("bfam,barsmk->bfarsk", reading.magnitude[:, :count].exp(), pad(along, device))
    signs = torch.einsum("bfd,dxy->bfxy", reading.direction[:, :count].exp(), _SIGN_TABLE.to(device))
    same = torch.einsum("bfr,bfrxk,bfryk->bfxyk", weights, by_axis[:, :4, 0], by_axis[:, :4, 1])
    apart = (weights[:, references[4:], :, None, None] * by_axis[:, 4:]).sum(3)
    joint = torch.cat([same, apart[:, :, 0, :, None] * apart[:, :, 1, None]], 1)
    spreads = reading.spread.exp()
    on_axes = ((joint * signs[..., None]).sum((2, 3)) * spreads[:, :count]).sum(-1)
    between = torch.einsum("bi,bj,bijk,bk->b", anchors[:, 0], anchors[:, 1], pad(midway, device), spreads[:, -1])
    assert reading.region is not None
    on_map = (reading.region.exp() * pad(cells, device)).sum(-1)
    densities = torch.column_stack([on_axes, torch.zeros_like(between), between, on_map])
    end_loss = -((densities * reading.frame.exp()).sum(-1) + 1e-8).log() - 0.05 * (on_map + 1e-8).log()
    if reading.spots:
        ends = densities.new_tensor([(example.end or (0, 0))[:2] for example in examples])
        misses = (reading.spots.xy - ends[:, None]).norm(dim=-1)
        closeness = torch.logaddexp(-0.5 * (misses / 0.006).square(), -misses / 0.015 - 3)
        end_loss = end_loss - (reading.spots.log_probs + closeness).logsumexp(-1)
    level = reading.raised[torch.arange(len(examples)), covered]
    end_loss = end_loss + 0.5 * logistic_loss(level, level.new_tensor(raised), reduction="none")

    has_end = level.new_tensor([example.end is not None for example in examples])
    intents = [meaning.INTENTS.index("move" if example.end else "pick") for example in examples]
    uses_anchor = 1 - reading.frame.detach().exp()[:, _WITHOUT_ANCHOR].sum(-1)
    present = softplus(-reading.objects.exists[:, 0]) + has_end * uses_anchor * softplus(-reading.objects.exists[:, 1])
    loss = _cross_entropy(reading.objects.log_probs[:, 0], [example.source for example in examples])
    loss = loss + (has_end * end_loss).sum() + 0.5 * _cross_entropy(reading.intent, intents) + 0.1 * present.sum()
    return loss / len(examples)


def parse_loss(
    reading: Reading, examples: Sequence[Example], sentences: Sequence[Sentence], layouts: Sequence[Layout]
) -> Tensor:
    """Every choice is known."""
    size, phrase_count, word_count, _ = reading.tags.shape
    tags = np.full((size, phrase_count, word_count), _UNKNOWN)
    choices = np.full((len(CHOICE_SIZES), size, phrase_count), _UNKNOWN)
    fits = np.zeros(reading.named.shape, np.float32)
    is_said = np.zeros((size, phrase_count), np.float32)
    intents, frames, directions = np.full((3, size), _UNKNOWN)
    magnitudes = np.full((size, 2), _UNKNOWN)
    raised = np.full(size, -1, np.float32)
    for row, (example, sentence) in enumerate(zip(examples, sentences, strict=True)):
        parse = example.parse
        assert parse is not None
        intents[row] = meaning.INTENTS.index(parse.intent)
        marks = [next((t for start, end, t in parse.marks if start <= word.start < end), {}) for word in sentence.words]
        for column, phrase in enumerate(meaning.PHRASES if parse.phrases else ()):
            tags[row, column, : len(marks)] = [meaning.TAGS.index(mark.get(phrase, "outside")) for mark in marks]
            if said := parse.phrases.get(phrase):
                choices[:, row, column] = (
                    meaning.RELATIONS.index(said.relation),
                    meaning.GROUPS.index(said.group),
                    meaning.KEYS.index(said.key),
                    said.ordinal,
                    said.denied,
                    said.any_one,
                )
                is_said[row, column] = 1
                fits[row, column, [i for i in said.fits if i != example.source or column not in (1, 2)]] = 1
        if place := parse.place:
            frames[row], raised[row] = meaning.FRAMES.index(place.frame), place.raised
            directions[row] = meaning.DIRECTIONS.index(place.direction) if place.direction else _UNKNOWN
            magnitudes[row] = [_magnitude(parse, axis, sentence, marks) for axis in (0, 1)]

    device = reading.frame.device
    fit, said_mask, level = (torch.from_numpy(array).to(device) for array in (fits, is_said, raised))
    exists = fit.amax(-1)
    rows, own_frame = np.arange(size), frames.clip(0)
    loss = 0.7 * _cross_entropy(reading.tags, tags) + 2 * _cross_entropy(reading.intent, intents)
    for logits, targets in zip(torch.split(reading.choices, list(CHOICE_SIZES), -1), choices, strict=True):
        loss = loss + 1.5 * _cross_entropy(logits.log_softmax(-1), targets)
    loss = loss - 0.5 * (fit / fit.sum(-1, keepdim=True).clamp(min=1) * reading.objects.log_probs.clamp(min=-12)).sum()
    loss = loss + 0.5 * logistic_loss(reading.objects.exists, exists, said_mask, reduction="sum")
    loss = loss + _cross_entropy(reading.frame, frames) + _cross_entropy(reading.direction[rows, own_frame], directions)
    loss = loss + _cross_entropy(reading.magnitude[rows, own_frame], magnitudes)
    loss = loss + 0.3 * _cross_entropy(reading.spread[rows, own_frame], np.where(frames < 0, _UNKNOWN, 0))
    loss = loss + 0.5 * logistic_loss(reading.raised[:, 1], level.clamp(min=0), (level >= 0).float(), reduction="sum")
    return loss / size


def _magnitude(parse: Parse, axis: int, sentence: Sentence, marks: list[dict[str, str]]) -> int:
    magnitude = parse.place.magnitudes[axis] if parse.place else None
    if not isinstance(magnitude, str):
        return _UNKNOWN if magnitude is None else magnitude
    meant = [i for i, quantity in enumerate(sentence.quantities) if "xy"[axis] in marks[quantity.last]]
    if not meant:  # a typo has spoilt the distance
        return _UNKNOWN
    return len(meaning.STEPS) + meaning.MEASURES.index(magnitude) * meaning.MAX_QUANTITIES + meant[0]
