"""Sentences and layouts, padded into the arrays that the network takes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spatial_nlu.grounding.layout import Layout
from spatial_nlu.grounding.meaning import MAX_QUANTITIES
from spatial_nlu.grounding.sentence import Sentence

_FROM_SENTENCE = "pieces first_piece piece_features matches".split()
_FROM_LAYOUT = "centres widths distances relations bearings lines beyond groups keys features cells".split()


def padded(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    if len(arrays) == 1:
        return np.ascontiguousarray(arrays[0][None])
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return padded


def stack(sentences: Sequence[Sentence], layouts: Sequence[Layout]) -> dict[str, NDArray[Any]]:
    """The fields of a `Batch`, in order."""
    units = [[quantity.last for quantity in sentence.quantities] for sentence in sentences]
    return {
        **{name: padded([getattr(sentence, name) for sentence in sentences]) for name in _FROM_SENTENCE},
        **{name: padded([getattr(layout, name) for layout in layouts]) for name in _FROM_LAYOUT},
        "is_object": padded([np.ones_like(layout.widths) for layout in layouts]),
        "scene_flags": np.array([[layout.flat, layout.uniform] for layout in layouts], np.float32),
        "quantity_word": np.array([row + [-1] * (MAX_QUANTITIES - len(row)) for row in units]),
    }
