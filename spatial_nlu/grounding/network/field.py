"""Scoring places against every mentioned object at once, for patterns built of like blocks.

People describe such places with several anchors and with paths, which one anchor and one offset cannot say.
"""

import itertools
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from spatial_nlu.grounding.network.batch import Batch
from spatial_nlu.grounding.network.encoder import WIDTH
from spatial_nlu.grounding.network.selector import EXCLUDED
from spatial_nlu.grounding.places import PITCH

_BINS = 11  # along each axis, with their centres at 0, 0.5, 1, 2, 3 and 5 spaces each way
_HIDDEN, _PATTERNS = 256, 32
_OFFSETS = [
    *itertools.product(range(-2, 3), repeat=2),
    *((x * reach, y * reach) for reach in (0.45, 3) for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1))),
]


class Spots(NamedTuple):
    """The lattice around every object, [batch, spot]."""

    xy: Tensor
    log_probs: Tensor


class Field(nn.Module):
    """Each mention scores every offset from its object. The scores add up, so a place must suit them all."""

    def __init__(self, place_width: int) -> None:
        super().__init__()
        self.from_word = nn.Linear(WIDTH, _HIDDEN)
        self.from_place = nn.Linear(place_width, 4 * _HIDDEN + _PATTERNS + len(_OFFSETS))
        self.scores = nn.Linear(_HIDDEN, _BINS**2 + 2 * _BINS)
        self.patterns = nn.Linear(_BINS**2, _PATTERNS)

    def forward(
        self, batch: Batch, words: Tensor, place: Tensor, mentions: Tensor, roles: Tensor, lattice: Tensor
    ) -> Spots:
        """`mentions` is [batch, word, object], and `roles` [batch, source and two anchors, object]."""
        context, by_role, taste, prior = self.from_place(place).split(
            [_HIDDEN, 3 * _HIDDEN, _PATTERNS, len(_OFFSETS)], -1
        )
        experts = torch.cat([self.from_word(words) + context[:, None], by_role.unflatten(-1, (3, -1))], 1)
        scores = torch.cat([mentions, roles], 1).transpose(1, 2) @ self.scores(gelu(experts))
        joint, along_x, along_y = scores.split([_BINS**2, _BINS, _BINS], -1)
        tables = joint.unflatten(-1, (_BINS, _BINS)) + along_x[..., None] + along_y[..., None, :]

        centres, pitch = batch.centres[..., :2], PITCH * batch.widths[:, :1, None]
        xy = (centres[:, lattice, None] + pitch[..., None] * centres.new_tensor(_OFFSETS)).flatten(1, 2)
        in_x, in_y = (_binned((xy[:, None, :, k] - centres[..., k, None]) / pitch) for k in (0, 1))
        fit = ((in_x @ tables) * in_y).sum((1, 3))
        stays = (batch.is_object - roles[:, 0])[..., None, None]
        neighbours = ((in_x * stays).permute(0, 2, 3, 1) @ in_y.transpose(1, 2)).flatten(2)
        fit = fit + (self.patterns(neighbours).relu() * taste[:, None]).sum(-1)
        prior = prior[:, None] + EXCLUDED * (1 - batch.is_object[:, lattice, None])
        return Spots(xy, (fit + prior.flatten(1)).log_softmax(-1))


def _binned(spaces: Tensor) -> Tensor:
    """Each offset, shared between its two nearest bins."""
    index = spaces.clamp(-1, 1) + spaces.clamp(-3, 3) / 2 + spaces.clamp(-5, 5) / 2
    return (index[..., None] - torch.arange(-5, 6, device=spaces.device)).abs_().neg_().add_(1).relu_()
