"""The networks as functions from arrays to arrays, in torch."""

import numpy as np
import torch
from torch import Tensor, nn

from spatial_nlu.grounding.network.batch import Batch
from spatial_nlu.grounding.network.encoder import TextEncoder
from spatial_nlu.grounding.network.lang_unet import LangUNet
from spatial_nlu.grounding.runtime import Arrays, Runner, Weights
from spatial_nlu.grounding.vocabulary import PADDING


def torch_runner(module: nn.Module, device: torch.device) -> Runner:
    module.to(device)

    @torch.inference_mode()
    def run(arrays: Arrays) -> list[np.ndarray]:
        return [
            tensor.cpu().numpy()
            for tensor in module(*(torch.from_numpy(array).to(device) for array in arrays.values()))
        ]

    return run


class MeanPooler(nn.Module):
    """The whole encoder, as it was published: a unit vector for each row of pieces."""

    def __init__(self, encoder: TextEncoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, pieces: Tensor) -> tuple[Tensor]:
        states = self.encoder(pieces, len(self.encoder.layers))
        return (nn.functional.normalize((states * (pieces != PADDING)[..., None]).sum(1)),)


class Believer(nn.Module):
    """Takes what `beliefs.inputs` gives, and returns the fields of `Beliefs`."""

    def __init__(self, encoder: TextEncoder, network: LangUNet) -> None:
        super().__init__()
        self.encoder, self.network = encoder, network

    @classmethod
    def of(cls, encoder: Weights, network: Weights) -> "Believer":
        lower = TextEncoder.of(encoder)
        return cls(lower, LangUNet.of(network, lower))

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        *fields, barred, lattice = tensors
        batch = Batch(*fields)
        reading = self.network(batch, self.encoder(batch.pieces), lattice=lattice, barred=barred)
        outputs = (
            reading.intent.exp(),
            reading.tags[:, :3].exp(),
            reading.choices[:, :3, -2:].softmax(-1)[..., 1],
            reading.named[:, :3],
            reading.objects.log_probs[:, :3].exp(),
            reading.objects.exists[:, :3].sigmoid(),
            *(log_probs.exp() for log_probs in (reading.frame, reading.direction, reading.magnitude, reading.spread)),
            reading.raised.sigmoid(),
            reading.region.exp(),
            reading.spots.xy,
            reading.spots.log_probs.exp(),
            reading.place_attention,
        )
        return tuple(output[0] for output in outputs)
