"""What goes into the network for one request, and what comes out."""

from typing import NamedTuple

import numpy as np

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.arrays import stack
from spatial_nlu.grounding.layout import Array, Layout
from spatial_nlu.grounding.runtime import Arrays
from spatial_nlu.grounding.sentence import Sentence

_SHORT = 20


class Beliefs(NamedTuple):
    """The fields of `Reading`. A role is the source, the anchor or the second anchor."""

    intent: Array
    tags: Array  # [role, word, tag]
    any_one: Array  # [role]
    named: Array  # [role, object], still a log
    objects: Array  # [role, object]
    exists: Array  # [role]
    frame: Array
    direction: Array
    magnitude: Array
    spread: Array
    raised: Array
    region: Array
    spot_xy: Array
    spot: Array
    place_attention: Array


def inputs(sentence: Sentence, layout: Layout, barred: Array | None = None) -> Arrays:
    """The field is costly: a short sentence that names two objects gets only the lattice around those."""
    count = len(layout.widths)
    fits = sentence.matches[..., :3].max(-1) > 0.3
    named = np.flatnonzero(fits[fits.sum(1) == 1].any(0))
    is_simple = len(named) == 2 and len(sentence.words) <= _SHORT
    lattice = np.arange(1) if not layout.suits_field else named if is_simple else np.arange(count)
    return stack([sentence], [layout]) | {
        "barred": np.zeros((1, len(meaning.PHRASES), count), np.float32) if barred is None else barred[None],
        "lattice": lattice,
    }
