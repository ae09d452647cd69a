"""The network's inputs, as tensors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from numpy.typing import NDArray
from torch import Tensor

from spatial_nlu.grounding.arrays import padded, stack
from spatial_nlu.grounding.layout import Layout
from spatial_nlu.grounding.sentence import Sentence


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


def pad(arrays: Sequence[NDArray[Any]], device: torch.device) -> Tensor:
    """Stack arrays of unequal shapes."""
    return torch.from_numpy(padded(arrays)).to(device)


def collate(sentences: Sequence[Sentence], layouts: Sequence[Layout], device: torch.device) -> Batch:
    return Batch(*(torch.from_numpy(array).to(device) for array in stack(sentences, layouts).values()))
