"""What a label says about a thing: its kind, the groups that the kind is in, and its qualities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from spatial_nlu.planning.common_sense.network import Array, Embed, Network, embed_once, plain


class Things(NamedTuple):
    """A row for each label. Of "toy box", the head is "box" and the qualifier "toy"."""

    texts: Array
    vectors: Array
    heads: Array
    qualifiers: Array
    concepts: Array  # the chance that each applies

    def rows(self, chosen: Sequence[int] | Array) -> "Things":
        indices = np.asarray(chosen, int)
        return Things(*(column[indices] for column in self))


class Probe(NamedTuple):
    """The network's first outputs are the kinds, which exclude each other. The rest do not."""

    network: Network
    kind_count: int

    def __call__(self, vectors: Array, heads: Array) -> Array:
        logits = self.network(np.hstack([vectors, heads]))
        return np.hstack(
            [
                scipy.special.softmax(logits[:, : self.kind_count], axis=1),
                scipy.special.expit(logits[:, self.kind_count :]),
            ]
        )

    def read(self, labels: Sequence[str], embed: Embed, first_place: int) -> Things:
        """Only the labels from `first_place` on, those of containers, have a qualifier of their own."""
        texts = [plain(label) for label in labels]
        qualifiers = texts[:first_place] + [text.rpartition(" ")[0] or text for text in texts[first_place:]]
        vectors, heads, qualifying = embed_once(embed, texts, [head_of(text) for text in texts], qualifiers)
        return Things(np.array(texts), vectors, heads, qualifying, self(vectors, heads))


def head_of(text: str) -> str:
    return text.rpartition(" ")[2]
