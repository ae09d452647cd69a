"""The frozen text encoder, all-MiniLM-L6-v2: the grounder's lower layers, and the meaning of single words."""

import torch
from torch import Tensor, nn

from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.grounding.vocabulary import PADDING

WIDTH = 384
SHARED_LAYERS = 2


def bert_layer() -> nn.TransformerEncoderLayer:
    return nn.TransformerEncoderLayer(WIDTH, 12, 4 * WIDTH, 0.0, "gelu", 1e-12, batch_first=True)


class TextEncoder(nn.Module):
    """BERT in plain torch, which starts seconds sooner than importing transformers."""

    def __init__(self, piece_count: int) -> None:
        super().__init__()
        self.pieces = nn.Parameter(torch.empty(piece_count, WIDTH))
        self.positions = nn.Parameter(torch.empty(512, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(bert_layer() for _ in range(6))

    @classmethod
    def of(cls, weights: Weights) -> "TextEncoder":
        with torch.device("meta"):
            encoder = cls(len(weights.pieces))
        encoder.load_state_dict({name: torch.from_numpy(array) for name, array in weights.arrays.items()}, assign=True)
        return encoder.eval().requires_grad_(False)

    def forward(self, pieces: Tensor, depth: int = SHARED_LAYERS) -> Tensor:
        states: Tensor = self.norm(self.pieces[pieces] + self.positions[: pieces.shape[1]])
        for layer in self.layers[:depth]:
            states = layer(states, src_key_padding_mask=padding_of(pieces))
        return states


def padding_of(pieces: Tensor) -> Tensor | None:
    """No mask for a single sentence: attention is faster without one."""
    return pieces == PADDING if pieces.shape[0] > 1 else None
