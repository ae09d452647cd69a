"""The network that predicts the next picture, and its training. No position enters here."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from spatial_nlu.sim.explorer import JOINTS, PIXELS
from spatial_nlu.training.exploring.transitions import Transitions
from spatial_nlu.training.loop import Run, optimise
from spatial_nlu.world.frame import Vector

_CODE = 3  # one more than the plane needs, so that nothing forces the codes to lie flat
_SENSATION = PIXELS * PIXELS * 3
_BATCH = 100
_LEARNING_RATE = 2e-3


def _perceptron(*sizes: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise(sizes):
        layer = nn.Linear(inputs, outputs)
        nn.init.normal_(layer.weight, std=inputs**-0.5)
        layers += [layer, nn.SiLU()]
    return nn.Sequential(*layers[:-1])


class MotorEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = _perceptron(JOINTS, 150, 100, 50, _CODE)

    def forward(self, motors: Tensor) -> Tensor:
        codes: Tensor = self.layers(3 * motors)  # wide enough to reach the units' bends from the first step
        return codes

    @torch.no_grad()
    def encode(self, motors: Vector) -> Vector:
        return np.asarray(self(torch.tensor(motors, dtype=torch.float32)).numpy(), np.float64)


class Predictor(nn.Module):
    """f(m_t, s_t, m_t+1) -> s_t+1, with one encoder for both motor commands."""

    def __init__(self) -> None:
        super().__init__()
        self.encoder = MotorEncoder()
        self.layers = _perceptron(2 * _CODE + _SENSATION, 200, 150, 100, _SENSATION)

    def forward(self, motors: Tensor, before: Tensor) -> Tensor:
        after: Tensor = self.layers(torch.cat([self.encoder(motors).flatten(1), before], 1))
        return after


def learn(transitions: Transitions, steps: int, seed: int) -> MotorEncoder:
    motors = torch.tensor(transitions.motors, dtype=torch.float32)
    pictures = torch.from_numpy(transitions.pictures).flatten(2)
    sample = pictures[:2000].flatten(0, 1).float()
    mean = sample.mean(0)
    spread = (sample - mean).std()
    torch.manual_seed(seed)
    network = Predictor()

    def losses(_: Random) -> Iterator[Tensor]:
        batch = torch.randint(len(motors), (_BATCH,))
        before, after = ((pictures[batch] - mean) / spread).unbind(1)
        yield nn.functional.mse_loss(network(motors[batch], before), after)

    optimiser = torch.optim.Adam(network.parameters(), _LEARNING_RATE, fused=True)
    optimise(network, optimiser, losses, Run(Path(), steps, seed, torch.device("cpu")), is_resumable=False)
    return network.encoder
