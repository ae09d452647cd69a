"""Word pieces, and the meanings of single words."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import BertPreTokenizer

from spatial_nlu.grounding.layout import Array
from spatial_nlu.grounding.runtime import Runner, common_meanings

PADDING, UNKNOWN, START, END = 0, 100, 101, 102
_MAX_CACHED = 20_000
_MAX_PIECES = 16


class Vocabulary:
    def __init__(self, pieces: Sequence[str], pool: Runner) -> None:
        """`pool` runs the whole encoder."""
        self.known = {piece: index for index, piece in enumerate(pieces)}
        tokenizer = Tokenizer(WordPiece(self.known, unk_token="[UNK]"))
        tokenizer.pre_tokenizer = BertPreTokenizer()
        self.split = lru_cache(_MAX_CACHED)(lambda text: tokenizer.encode(text).ids[:_MAX_PIECES] or [UNKNOWN])
        self._pool = pool
        self._common = common_meanings()
        self._meanings = dict(self._common)

    def meanings(self, texts: Sequence[str]) -> Array:
        """A unit vector for each word or short phrase."""
        if len(self._meanings) > len(self._common) + _MAX_CACHED:
            self._meanings = dict(self._common)
        if new := [text for text in dict.fromkeys(texts) if text not in self._meanings]:
            rows = [[START, *self.split(text), END] for text in new]
            longest = max(map(len, rows))
            (vectors,) = self._pool({"pieces": np.array([row + [PADDING] * (longest - len(row)) for row in rows])})
            self._meanings.update(zip(new, vectors, strict=True))
        return np.stack([self._meanings[text] for text in texts])
