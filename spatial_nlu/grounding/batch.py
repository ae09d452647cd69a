"""Sentences and layouts, padded into tensors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from spatial_nlu.grounding.layout import Layout
from spatial_nlu.grounding.meaning import MAX_QUANTITIES
from spatial_nlu.grounding.sentence import Sentence

_FROM_SENTENCE = ("pieces", "first_piece", "piece_features", "matches")
_FROM_LAYOUT = (
    "centres",
    "widths",
    "distances",
    "relations",
    "bearings",
    "lines",
    "beyond",
    "groups",
    "keys",
    "features",
    "cells",
)


class Batch(NamedTuple):
    """The fields of `Sentence` and `Layout`, with a leading batch axis."""

    pieces: Tensor
    first_piece: Tensor
    piece_features: Tensor
    matches: Tensor
    centres: Tensor
    widths: Tensor
    distances: Tensor
    relations: Tensor
    bearings: Tensor
    lines: Tensor
    beyond: Tensor
    groups: Tensor
    keys: Tensor
    features: Tensor
    cells: Tensor
    is_object: Tensor
    scene_flags: Tensor
    quantity_word: Tensor  # -1 where there is none


def pad(arrays: Sequence[NDArray[Any]], device: torch.device, fill: float = 0) -> Tensor:
    """Stack arrays of unequal shapes."""
    shape = map(max, zip(*(array.shape for array in arrays), strict=True))
    padded = np.full((len(arrays), *shape), fill, arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(padded).to(device)


def collate(sentences: Sequence[Sentence], layouts: Sequence[Layout], device: torch.device) -> Batch:
    units = [[quantity.last for quantity in sentence.quantities] for sentence in sentences]
    return Batch(
        **{name: pad([getattr(sentence, name) for sentence in sentences], device) for name in _FROM_SENTENCE},
        **{name: pad([getattr(layout, name) for layout in layouts], device) for name in _FROM_LAYOUT},
        is_object=pad([np.ones_like(layout.widths) for layout in layouts], device),
        scene_flags=torch.tensor([[float(layout.flat), float(layout.uniform)] for layout in layouts], device=device),
        quantity_word=torch.tensor([row + [-1] * (MAX_QUANTITIES - len(row)) for row in units], device=device),
    )
