"""Lang-UNet as published (Venkatesh et al., ICRA 2021): the baseline for speed and accuracy."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import elu

from spatial_nlu.grounding.words import split_words
from spatial_nlu.world.errors import ModelError
from spatial_nlu.world.messages import Prediction, Referent, Request
from spatial_nlu.world.processors import choose_device
from spatial_nlu.world.scene import Scene
from spatial_nlu.world.weights import read_weights

GRID = 96
_TEXT_WIDTH, _CHANNELS = 128, 128


class PaperLangUNet(nn.Module):
    """It knows a fixed list of words and one of classes; index 0 of each stands for the rest."""

    def __init__(self, words: Sequence[str], classes: Sequence[str]) -> None:
        super().__init__()
        self.words, self.classes = ({name: index for index, name in enumerate(names, 1)} for names in (words, classes))
        self.embed = nn.Embedding(len(words) + 1, _TEXT_WIDTH)
        self.lstm = nn.LSTM(_TEXT_WIDTH, _TEXT_WIDTH // 2, 2, batch_first=True, bidirectional=True)
        self.attend = nn.Conv1d(_TEXT_WIDTH, 4, 3, padding=1)
        self.to_classes = nn.Linear(_TEXT_WIDTH, len(classes) + 1)
        self.down = nn.ModuleList(nn.Conv2d(n, _CHANNELS, 5, 2, 2) for n in (4 + 2 * _TEXT_WIDTH, *[_CHANNELS] * 3))
        self.up = nn.ModuleList(nn.ConvTranspose2d(n, _CHANNELS, 5, 2, 2, 1) for n in (_CHANNELS, *[2 * _CHANNELS] * 3))
        self.out = nn.Conv2d(_CHANNELS, 2, 1)

    def inputs(self, text: str, scene: Scene) -> tuple[Tensor, Tensor, Tensor]:
        """Word indices, the one-hot grid of classes and the grid of sizes, each as a batch of one."""
        classes, sizes = torch.zeros(1, len(self.classes) + 1, GRID, GRID), torch.zeros(1, 2, GRID, GRID)
        for item in scene.objects:
            x, y = ((np.divide(item.position[:2], scene.table) + 0.5) * GRID).astype(int).clip(0, GRID - 1)
            classes[0, self.classes.get(item.label, 0), x, y] = 1
            sizes[0, :, x, y] = torch.tensor(np.divide(item.size[:2], scene.table))
        words = torch.tensor([[self.words.get(word.text, 0) for word in split_words(text)] or [0]])
        device = self.out.weight.device
        return words.to(device), classes.to(device), sizes.to(device)

    def forward(self, words: Tensor, classes: Tensor, sizes: Tensor) -> Tensor:
        """[batch, start and end, x and y], in shares of the table from its centre."""
        states, _ = self.lstm(self.embed(words))
        heads = self.attend(states.transpose(1, 2)).softmax(-1) @ states
        selected = torch.einsum("bhc,bcxy->bhxy", self.to_classes(heads[:, :2]), classes)
        tiled = heads[:, 2:].flatten(1)[..., None, None].expand(-1, -1, GRID, GRID)
        grid, skips = torch.cat([selected, tiled, sizes], 1), []
        for layer in self.down:
            grid = elu(layer(grid))
            skips.append(grid)
        grid = elu(self.up[0](skips.pop()))
        for layer in self.up[1:]:
            grid = elu(layer(torch.cat([grid, skips.pop()], 1)))
        maps = self.out(grid).flatten(2).softmax(-1).unflatten(2, (GRID, GRID))
        centres = (torch.arange(GRID, device=grid.device) + 0.5) / GRID - 0.5
        return torch.stack([maps.sum(3) @ centres, maps.sum(2) @ centres], -1)

    def save(self, path: Path) -> None:
        names = {"words": json.dumps(list(self.words)), "classes": json.dumps(list(self.classes))}
        save_file({name: tensor.cpu().clone() for name, tensor in self.state_dict().items()}, path, names)


class PaperGrounder:
    """The network has no confidence: it takes the object nearest to its start, and is always sure."""

    def __init__(self, weights: Path, device: str = "auto") -> None:
        arrays, names = read_weights(weights)
        try:
            self._network = PaperLangUNet(json.loads(names["words"]), json.loads(names["classes"]))
            self._network.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
        except (KeyError, RuntimeError):
            raise ModelError(
                f"{weights} does not hold the paper's network: make one with `train --model paper`."
            ) from None
        self._network.eval().to(choose_device(device))

    @torch.inference_mode()
    def ground(self, request: Request) -> Prediction:
        if request.wants == "act":  # it knows only commands
            return Prediction(id=request.id)
        scene = request.scene
        if not scene.objects:
            return Prediction(id=request.id)
        start, end = self._network(*self._network.inputs(request.text, scene))[0].cpu().numpy() * scene.table
        nearest = min(scene.objects, key=lambda item: float(np.linalg.norm(start - item.position[:2])))
        source = Referent(role="source", words="", candidates=[nearest.id], exists=1)
        return Prediction(id=request.id, intent="move", referents=[source], ends=[tuple(end)], confidence=1)
