"""Small perceptrons on word vectors, run with numpy."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Embed = Callable[[Sequence[str]], Array]  # a unit vector for each word or short phrase


class Network(NamedTuple):
    """Linear layers, as (weight, bias), with ReLU between them."""

    layers: list[tuple[Array, Array]]

    @classmethod
    def stored_in(cls, arrays: Mapping[str, Array], name: str) -> "Network":
        count = sum(key.startswith(f"{name}.weight") for key in arrays)
        return cls([(arrays[f"{name}.weight{k}"], arrays[f"{name}.bias{k}"]) for k in range(count)])

    def arrays(self, name: str) -> dict[str, Array]:
        return {
            f"{name}.{part}{k}": array
            for k, layer in enumerate(self.layers)
            for part, array in zip(("weight", "bias"), layer, strict=True)
        }

    def __call__(self, inputs: Array) -> Array:
        for k, (weight, bias) in enumerate(self.layers):
            inputs = (np.maximum(inputs, 0) if k else inputs) @ weight.T + bias
        return inputs


def plain(label: str) -> str:
    """As the encoder reads it, with no article or serial number: "The Café_mug 2" is "cafe mug"."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", label.lower()) if not unicodedata.combining(c))
    words = " ".join(letters.replace("_", " ").replace("\u2019", "'").split())
    return re.sub(r"^(?:the|an?|my|some) | \d+$", "", words) or "thing"


def embed_once(embed: Embed, *groups: Sequence[str]) -> list[Array]:
    """The vectors of each group of texts, from one call."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(text for group in groups for text in group))}
    vectors = np.asarray(embed(list(rows)), np.float32)
    return [vectors[[rows[text] for text in group]] for group in groups]
