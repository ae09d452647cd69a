"""Which object a noun phrase means: soft, differentiable filtering and ranking."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from spatial_nlu.grounding.layout import BEARINGS, OBJECT_FEATURES
from spatial_nlu.grounding.meaning import FIXED_KEYS, GROUPS, KEYS, ORDINALS, RELATIONS
from spatial_nlu.grounding.network.batch import Batch

PHRASE_WIDTH = 192
CHOICE_SIZES = (len(RELATIONS), len(GROUPS), len(KEYS), ORDINALS, 2, 2)  # then: the relation is denied; any one will do
EXCLUDED = -60.0
_FAR = 500.0  # in ties: further than anything on a table
_HIDDEN = 64


class Selection(NamedTuple):
    """For [batch, phrase]."""

    log_probs: Tensor  # over the objects
    exists: Tensor  # the logit that anything fits

    @property
    def members(self) -> Tensor:
        """0..1 for each object; every one of several equal fits is a full member."""
        return _members(self.log_probs) * self.exists.sigmoid()[..., None]


def _members(scores: Tensor) -> Tensor:
    return (scores - scores.amax(-1, keepdim=True)).clamp(min=-30).exp()


def _is_rank(ranks: Tensor, count: int) -> Tensor:
    misses = ranks[..., None] - torch.arange(count, device=ranks.device)
    return (-3 * misses.square()).clamp(min=-30).exp()


class Selector(nn.Module):
    """One set of weights for every phrase, so a word learned of the moved object also holds of an anchor."""

    def __init__(self) -> None:
        super().__init__()
        self.choices = nn.Linear(PHRASE_WIDTH, sum(CHOICE_SIZES))
        self.gains = nn.Linear(PHRASE_WIDTH, 4)
        self.describe = nn.Linear(OBJECT_FEATURES + 14, _HIDDEN)
        self.modulate = nn.Linear(PHRASE_WIDTH, 3 * _HIDDEN)
        self.existence = nn.Parameter(torch.tensor([1.5, 1.0, 1.0, 1.0, 6.0]))
        nn.init.zeros_(self.modulate.weight)

    def forward(
        self, batch: Batch, phrases: Tensor, named: Tensor, marks: tuple[Tensor, Tensor] | None, source: Tensor | None
    ) -> Selection:
        """`named` is the log fit of each object's name, `marks` the landmarks' members, `source` one-hot."""
        relation, group, key, ordinal, denied, _ = (
            part.softmax(-1) for part in self.choices(phrases).split(CHOICE_SIZES, -1)
        )
        gains = self.gains(phrases)
        sharpness = 2 * softplus(gains[..., :3] + 1)
        named = named + EXCLUDED * (1 - batch.is_object[:, None])
        itself = torch.eye(named.shape[-1], device=named.device)

        related = to_mark = to_other_mark = to_source = torch.zeros_like(named)
        if marks is not None:
            holds = _related(batch, relation, marks)
            fails = (1 - 2.5 * holds).clamp(min=0) * (1 - marks[0])
            related = (denied[..., :1] * holds + denied[..., 1:] * fails + 1e-3).log()
            to_marks = batch.distances[:, None] + _FAR * (1 - _members((marks[0] + 1e-9).log()))[:, :, None]
            to_mark, to_other_mark = (
                to_marks.amin(-1).expand_as(named),
                (to_marks + _FAR * itself).amin(-1).expand_as(named),
            )
        scores = named + sharpness[..., :1] * related
        grouped = ((_groups(batch, _members(scores)) * group[:, :, None]).sum(-1) + 1e-3).log()
        scores = scores + sharpness[..., 1:2] * grouped
        members = _members(scores)
        share = members / members.sum(-1, keepdim=True)

        is_source = torch.zeros_like(named) if source is None else source[:, None].expand_as(named)
        if source is not None:
            to_source = is_source @ batch.distances
        spread = share @ batch.distances.square()
        relative = [-to_other_mark, to_mark, -to_source - _FAR * is_source, to_source, -(spread + 1).sqrt()]
        values = key[..., : len(FIXED_KEYS)] @ batch.keys.transpose(1, 2)
        values = values + (torch.stack(relative, -1) * key[:, :, None, len(FIXED_KEYS) :]).sum(-1)
        ahead = (values[:, :, None] - values[..., None]).sigmoid() * (1 - itself)
        ranks = (ahead * members[:, :, None]).sum(-1)
        is_ranked = 1 - key[..., :1]
        ranked = is_ranked * ((_is_rank(ranks, ORDINALS) * ordinal[:, :, None]).sum(-1) + 0.01).log()
        lead = is_ranked * ((values - (share * values).sum(-1, keepdim=True)) / 40).clamp(-4, 4)

        # What filtering and ranking cannot say is left to a small network over the object's surroundings.
        company = torch.einsum("bpk,bjkr->bpjr", members, batch.relations[..., [0, 1, 2, 3, 10, 11, 12]]).clamp(max=4)
        own = [
            related / 4,
            grouped / 4,
            ranked / 4,
            lead,
            is_ranked * (-ranks).exp(),
            (-to_source / 40).exp(),
            (-to_mark / 40).exp(),
        ]
        surroundings = [batch.features[:, None].expand(-1, named.shape[1], -1, -1), company / 2, torch.stack(own, -1)]
        scale, shift, readout = self.modulate(phrases)[:, :, None].chunk(3, -1)
        rest = ((self.describe(torch.cat(surroundings, -1)) * (1 + scale) + shift).relu() * readout).sum(-1) / 4

        scores = scores + sharpness[..., 2:] * ranked + gains[..., 3:] * lead + rest
        log_probs = (scores + EXCLUDED * is_source + EXCLUDED * (1 - batch.is_object[:, None])).log_softmax(-1)
        fits = torch.stack([named.clamp(min=-12), related, grouped, ranked], -1)
        fit = (log_probs.exp().detach()[..., None] * fits).sum(2)
        are_enough = (6 * (members.sum(-1, keepdim=True) - torch.arange(ORDINALS, device=fit.device) - 0.4)).sigmoid()
        too_few = is_ranked[..., 0] * (1 - (ordinal * are_enough).sum(-1)).detach()  # the fifth of four
        return Selection(log_probs, fit @ self.existence[:4] + self.existence[4] - 8 * too_few)


def _related(batch: Batch, relation: Tensor, marks: tuple[Tensor, Tensor]) -> Tensor:
    """How well each object stands in the phrase's relation to any of its landmarks."""
    pairs = torch.einsum("bpr,bjkr->bpjk", relation[..., 2:], batch.relations)
    first, second = ((batch.bearings[:, None] * mark[:, :, None, :, None]).amax(3) for mark in marks)
    between = (first * second.roll(BEARINGS // 2, -1)).amax(-1)
    return relation[..., :1] + relation[..., 1:2] * between + (pairs * marks[0][:, :, None]).amax(-1)


def _groups(batch: Batch, members: Tensor) -> Tensor:
    """Membership of each of GROUPS; rows and columns are counted among `members` only."""
    in_line = torch.einsum("bpk,bjka->bpja", members, batch.lines)
    line_share = (members[..., None] / in_line.clamp(min=1)).repeat_interleave(2, -1)
    lines_beyond = (line_share[:, :, None] * batch.beyond[:, None]).sum(3)
    nth_line = _is_rank(lines_beyond, 3).transpose(-1, -2).flatten(-2)
    in_long_line = (4 * (in_line.flip(-1) - 2.3)).sigmoid()
    return torch.cat([batch.groups[:, None].expand(-1, members.shape[1], -1, -1), nth_line, in_long_line], -1)
