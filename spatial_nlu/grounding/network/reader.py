"""The reader: a BiLSTM over the meanings of single words, which marks each word's part in a task."""

from torch import Tensor, nn

from spatial_nlu.grounding.marks import FLAGS, HEADS
from spatial_nlu.grounding.network.encoder import WIDTH

_INLET, _HIDDEN = 128, 160


class ReaderNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.inlet = nn.Sequential(nn.Linear(WIDTH + len(FLAGS), _INLET), nn.LayerNorm(_INLET))
        self.lower = nn.LSTM(_INLET, _HIDDEN, batch_first=True, bidirectional=True)
        self.upper = nn.LSTM(2 * _HIDDEN, _HIDDEN, batch_first=True, bidirectional=True)
        self.outlet = nn.Sequential(nn.LayerNorm(2 * _HIDDEN), nn.Linear(2 * _HIDDEN, sum(map(len, HEADS))))
        self.shortcut = nn.Linear(_INLET, sum(map(len, HEADS)))

    def forward(self, words: Tensor) -> Tensor:
        """[sentence, word, the logits of every head, side by side]."""
        words = self.inlet(words)
        lower = self.lower(words)[0]
        logits: Tensor = self.outlet(lower + self.upper(lower)[0]) + self.shortcut(words)
        return logits


class Marker(nn.Module):
    """Under the name that the runtime gives its weights."""

    def __init__(self, network: ReaderNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, words: Tensor) -> tuple[Tensor]:
        return (self.network(words),)
