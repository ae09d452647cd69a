"""The frozen text encoder, all-MiniLM-L6-v2: the grounder's lower layers, and the meaning of single words."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import BertPreTokenizer
from torch import Tensor, nn

from spatial_nlu.world.assets import asset
from spatial_nlu.world.weights import read_weights

WIDTH = 384
SHARED_LAYERS = 2
MAX_PIECES_PER_WORD = 3
PADDING, START, END = 0, 101, 102
_MAX_CACHED_WORDS = 20_000


def bert_layer() -> nn.TransformerEncoderLayer:
    return nn.TransformerEncoderLayer(WIDTH, 12, 4 * WIDTH, 0.0, "gelu", 1e-12, batch_first=True)


class TextEncoder(nn.Module):
    """BERT in plain torch, which starts seconds sooner than importing transformers."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        super().__init__()
        self.vocabulary = {piece: index for index, piece in enumerate(vocabulary)}
        self.pieces = nn.Parameter(torch.empty(len(vocabulary), WIDTH))
        self.positions = nn.Parameter(torch.empty(512, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(bert_layer() for _ in range(6))
        tokenizer = Tokenizer(WordPiece(self.vocabulary, unk_token="[UNK]"))
        tokenizer.pre_tokenizer = BertPreTokenizer()
        self.split = lru_cache(_MAX_CACHED_WORDS)(lambda text: tokenizer.encode(text).ids or [100])
        self._meanings: dict[str, NDArray[np.float32]] = {}

    @classmethod
    def load(cls, path: Path | None = None) -> "TextEncoder":
        """Read the shipped file, whose matrices are int8 with a scale for each row."""
        arrays, metadata = read_weights(path or asset("models", "text_encoder.safetensors"))
        with torch.device("meta"):
            encoder = cls(metadata["vocabulary"].split("\n"))
        state = {name: torch.from_numpy(arrays[name]).float() for name in encoder.state_dict()}
        for name, tensor in state.items():
            if f"{name}.scale" in arrays:
                tensor *= torch.from_numpy(arrays[f"{name}.scale"])
        encoder.load_state_dict(state, assign=True)
        return encoder.eval().requires_grad_(False)

    def forward(self, pieces: Tensor, depth: int = SHARED_LAYERS) -> Tensor:
        states: Tensor = self.norm(self.pieces[pieces] + self.positions[: pieces.shape[1]])
        for layer in self.layers[:depth]:
            states = layer(states, src_key_padding_mask=padding_of(pieces))
        return states

    @torch.no_grad()
    def meanings(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each word or short phrase."""
        if len(self._meanings) > _MAX_CACHED_WORDS:
            self._meanings.clear()
        if new := [text for text in dict.fromkeys(texts) if text not in self._meanings]:
            rows = [torch.tensor([START, *self.split(text)[:16], END]) for text in new]
            pieces = nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self.pieces.device)
            summed = (self(pieces, len(self.layers)) * (pieces != PADDING)[..., None]).sum(1)
            self._meanings.update(zip(new, nn.functional.normalize(summed).cpu().numpy(), strict=True))
        return np.stack([self._meanings[text] for text in texts])


def padding_of(pieces: Tensor) -> Tensor | None:
    """No mask for a single sentence: attention is faster without one."""
    return pieces == PADDING if len(pieces) > 1 else None
