"""What kind of thing was said, and which words name things: a small network over the frozen encoder."""

import torch
from torch import Tensor, nn

from spatial_nlu.grounding.network.encoder import SHARED_LAYERS, WIDTH, TextEncoder, padding_of
from spatial_nlu.world.acts import ACTS, ASPECTS, RELATIONS, TAGS

_HIDDEN = 128
_HEADS = (len(ACTS), len(RELATIONS), len(ASPECTS))


def read(encoder: TextEncoder, pieces: Tensor) -> Tensor:
    """The second layer's states, which still know each word's place, beside the last's, which know its meaning."""
    states = early = encoder(pieces)
    for layer in encoder.layers[SHARED_LAYERS:]:
        states = layer(states, src_key_padding_mask=padding_of(pieces))
    return torch.cat([early, states], -1)


class ListenerNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.inlet = nn.Sequential(nn.Dropout(0.2), nn.Linear(2 * WIDTH, _HIDDEN), nn.LayerNorm(_HIDDEN))
        self.mixer = nn.Conv1d(_HIDDEN, _HIDDEN, 5, padding=2)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(_HIDDEN, 4, 2 * _HIDDEN, 0.0, "gelu", batch_first=True) for _ in range(2)
        )
        self.tags = nn.Linear(_HIDDEN, len(TAGS))
        self.sentence = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * _HIDDEN, sum(_HEADS)))
        self.gist = nn.Linear(WIDTH, len(ACTS))

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        """For sentences of one length: logits of the act, the relation, the aspect, and each piece's tag."""
        hidden = self.inlet(states)
        hidden = hidden + nn.functional.gelu(self.mixer(hidden.transpose(1, 2))).transpose(1, 2)
        for layer in self.layers:
            hidden = layer(hidden)
        act, relation, aspect = self.sentence(torch.cat([hidden.mean(1), hidden.amax(1)], -1)).split(_HEADS, -1)
        return act + self.gist(states[..., WIDTH:].mean(1)), relation, aspect, self.tags(hidden)


class Hearer(nn.Module):
    """One sentence's pieces to the chances of each."""

    def __init__(self, encoder: TextEncoder, network: ListenerNetwork) -> None:
        super().__init__()
        self.encoder, self.network = encoder, network

    def forward(self, pieces: Tensor) -> tuple[Tensor, ...]:
        return tuple(logits[0].softmax(-1) for logits in self.network(read(self.encoder, pieces)))
