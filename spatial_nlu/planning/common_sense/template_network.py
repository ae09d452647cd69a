"""Implicit spatial templates (Collell, Van Gool and Moens 2018): from three words and a box to another box.

An offset is in units of the two boxes' half extents added together, so 1 is just clear of the anchor, and a convention
for a dinner table also serves a doll's one.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy

from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.planning.common_sense.network import Array, Network
from spatial_nlu.planning.facts import halves
from spatial_nlu.world.errors import ModelError
from spatial_nlu.world.scene import SceneObject

FILE_NAME = "templates.safetensors"
CENTRED = 0.3  # an offset under this has no direction
USUAL = ("with", "beside", "next to", "by", "near", "alongside")  # the relations that leave the place unsaid


class Template(NamedTuple):
    """Where an item goes, given an anchor. Each field has a row for each pair."""

    offset: Array
    size: Array  # the log of its width and depth over the anchor's
    rests: Array  # the chance that it goes on or in the anchor
    belongs: Array  # that there is a convention for the two at all
    follows: Array  # that it is laid out around the anchor, and not the anchor around it


class TemplateNetwork(NamedTuple):
    """`words` shortens a vector, whichever of the three it is."""

    words: Network
    body: Network

    @classmethod
    def read(cls, path: Path) -> "TemplateNetwork":
        arrays = Weights.read(path).arrays
        network = cls(Network.stored_in(arrays, "words"), Network.stored_in(arrays, "body"))
        if not network.body.layers:
            raise ModelError(f"{path} does not hold templates. Remove it, or train them again.")
        return network

    def arrays(self) -> dict[str, Array]:
        return self.words.arrays("words") | self.body.arrays("body")

    def __call__(self, anchors: Array, relations: Array, items: Array, boxes: Array) -> Template:
        """The vectors and the anchors' boxes broadcast against each other."""
        words = np.broadcast_arrays(*(self.words(vectors) for vectors in (anchors, relations, items)))
        boxes = np.broadcast_to(boxes, (*words[0].shape[:-1], 4))
        outputs = self.body(np.concatenate([*words, boxes], axis=-1))
        return Template(outputs[..., :2], outputs[..., 2:4], *np.moveaxis(scipy.special.expit(outputs[..., 4:]), -1, 0))


def box_of(item: SceneObject) -> Array:
    """The centre, width and depth of the upright rectangle around it."""
    return np.array([*item.position[:2], *np.multiply(2, halves(item))])


def clearance(anchor: Array, item: Array) -> Array:
    """The unit of an offset, for two boxes."""
    return np.asarray((anchor[..., 2:] + item[..., 2:]) / 2)
