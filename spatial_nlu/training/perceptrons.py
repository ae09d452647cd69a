"""Training the small networks of common sense."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from spatial_nlu.planning.common_sense.network import Network
from spatial_nlu.training.loop import Run, optimise

INPUT_SCALE = 8.0  # brings the parts of a unit vector near to the size that the initial weights expect


def perceptron(widths: Sequence[int], dropout: float = 0.0) -> nn.Sequential:
    layers = [part for pair in pairwise(widths) for part in (nn.ReLU(), nn.Dropout(dropout), nn.Linear(*pair))]
    return nn.Sequential(*layers[2:])


def fit(network: nn.Module, loss: Callable[[], Tensor], run: Run, rate: float = 3e-3, decay: float = 0.05) -> None:
    """These take seconds on a CPU, so no checkpoint is kept."""
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=decay, fused=True)
    optimise(network, optimiser, lambda _: [loss()], run, is_resumable=False)


def exported(network: nn.Module, input_scale: float = 1.0) -> Network:
    """For numpy, with a factor that was applied to the inputs folded into the first layer."""
    linears = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
    (weight, bias), *rest = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in linears]
    return Network([(weight * input_scale, bias), *rest])
