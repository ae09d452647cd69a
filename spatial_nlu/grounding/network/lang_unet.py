"""The shipped Lang-UNet: attention heads over the words select objects, and a mixture and a U-Net place them."""

import copy
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import elu, softplus

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.network.batch import Batch
from spatial_nlu.grounding.network.encoder import SHARED_LAYERS, WIDTH, TextEncoder, padding_of
from spatial_nlu.grounding.network.field import Field, Spots
from spatial_nlu.grounding.network.selector import EXCLUDED, PHRASE_WIDTH, Selection, Selector
from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.grounding.sentence import MATCH_FEATURES, WORD_FEATURES
from spatial_nlu.world.errors import ModelError

_TUNED_LAYERS = 3
_PHRASE_HEADS, _PLACE_HEADS = 4, 8
_PLACE_WIDTH = 384
_MAP_TEXT = 12
_PER_AXIS = len(meaning.STEPS) + len(meaning.MEASURES)
_PER_FRAME = (len(meaning.DIRECTIONS), 2 * _PER_AXIS, len(meaning.SPREADS))


class Reading(NamedTuple):
    """What the network makes of a batch. Distributions are log probabilities."""

    intent: Tensor
    tags: Tensor  # [batch, phrase, word, tag]
    choices: Tensor  # [batch, phrase, CHOICE_SIZES], logits
    named: Tensor  # [batch, phrase, object]
    objects: Selection  # by PHRASES
    source: Tensor  # the object that the place is worked out for
    frame: Tensor
    direction: Tensor  # [batch, frame, direction]
    magnitude: Tensor  # [batch, frame, axis, magnitude]
    spread: Tensor  # [batch, frame, spread]
    raised: Tensor  # logits that the end rests on something, where the place is [free, covered]
    region: Tensor | None  # [batch, GRID * GRID], x major
    spots: Spots | None
    place_attention: Tensor  # [batch, word]


def _one_hot(index: Tensor, like: Tensor) -> Tensor:
    return (index[:, None] == torch.arange(like.shape[-1], device=index.device)).float()


class UNet(nn.Module):
    """A map of the table, for places that no anchor and offset describe."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Conv2d(channels, 16, 3, 1, 1),
                nn.Conv2d(16, 24, 4, 2, 1),
                nn.Conv2d(24, 32, 4, 2, 1),
                nn.Conv2d(32, 32, 4, 2, 1),
            ]
        )
        self.up = nn.ModuleList(nn.ConvTranspose2d(a, b, 4, 2, 1) for a, b in ((32, 32), (32, 24), (24, 16)))
        self.out = nn.Conv2d(16, 1, 1)

    def forward(self, grid: Tensor) -> Tensor:
        skips = []
        for layer in self.down:
            grid = elu(layer(grid))
            skips.append(grid)
        for layer, skip in zip(self.up, skips[-2::-1], strict=True):
            grid = elu(layer(grid)) + skip
        logits: Tensor = self.out(grid)
        return logits.flatten(1).log_softmax(-1)


class LangUNet(nn.Module):
    """Starts from a copy of the encoder's middle layers; the encoder itself stays frozen and is saved apart."""

    def __init__(self, encoder: TextEncoder) -> None:
        super().__init__()
        self.layers = copy.deepcopy(encoder.layers[SHARED_LAYERS : SHARED_LAYERS + _TUNED_LAYERS]).requires_grad_(True)
        self.hints = nn.Linear(WORD_FEATURES + 2, WIDTH, bias=False)
        self.dropout = nn.Dropout(0.1)
        self.match = nn.Sequential(nn.Linear(MATCH_FEATURES, 24), nn.GELU(), nn.Linear(24, 1))
        self.tag = nn.Linear(WIDTH, len(meaning.PHRASES) * len(meaning.TAGS))
        self.salience = nn.Linear(WIDTH, _PHRASE_HEADS + _PLACE_HEADS)
        self.phrase = nn.Sequential(nn.Linear(WIDTH, PHRASE_WIDTH), nn.GELU(), nn.LayerNorm(PHRASE_WIDTH))
        self.phrase_value = nn.Linear(WIDTH, WIDTH)
        self.role = nn.Parameter(torch.zeros(len(meaning.PHRASES), PHRASE_WIDTH))
        self.selector = Selector()
        self.place_value = nn.Linear(WIDTH, 2 * WIDTH)
        self.place_text = nn.Linear(3 * WIDTH, _PLACE_WIDTH)
        self.place_geometry = nn.Linear(12, _PLACE_WIDTH, bias=False)
        self.place = nn.Sequential(
            nn.GELU(), nn.Linear(_PLACE_WIDTH, _PLACE_WIDTH), nn.GELU(), nn.LayerNorm(_PLACE_WIDTH)
        )
        self.intent = nn.Sequential(nn.GELU(), nn.Linear(_PLACE_WIDTH, len(meaning.INTENTS)))
        self.whole = nn.Linear(_PLACE_WIDTH, len(meaning.FRAMES) + 2 + _MAP_TEXT + sum(_PER_FRAME))
        self.per_frame = nn.Linear(_PLACE_WIDTH, (len(meaning.AXIS_FRAMES) + 2) * sum(_PER_FRAME))
        self.quantity_axis = nn.Linear(WIDTH, 2)
        self.unet = UNet(6 + _MAP_TEXT)
        self.field = Field(_PLACE_WIDTH)
        nn.init.normal_(self.hints.weight, std=0.05)
        nn.init.zeros_(self.per_frame.weight)

    def save(self, path: Path) -> None:
        save_file({name: tensor.half().contiguous().cpu() for name, tensor in self.state_dict().items()}, path)

    @classmethod
    def of(cls, weights: Weights, encoder: TextEncoder) -> "LangUNet":
        network = cls(encoder)
        try:
            network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.arrays.items()})
        except RuntimeError:
            raise ModelError(f"{weights.path} does not hold a grounder that this version can read.") from None
        return network.eval()

    def forward(
        self,
        batch: Batch,
        encoded: Tensor,
        source: Tensor | None = None,
        with_map: bool = True,
        lattice: Tensor | None = None,
        barred: Tensor | None = None,
    ) -> Reading:
        """`encoded` comes from the frozen encoder. Training gives the true `source`; otherwise the likeliest is taken.

        The field looks around the objects whose indices are in `lattice`. `barred` [batch, phrase, object] is 1
        for objects that the conversation has ruled out.
        """
        flags = batch.scene_flags[:, None].expand(-1, encoded.shape[1], -1)
        states = self.dropout(encoded) + self.hints(torch.cat([batch.piece_features, flags], -1))
        for layer in self.layers:
            states = layer(states, src_key_padding_mask=padding_of(batch.pieces))
        rows = torch.arange(len(states), device=states.device)[:, None]
        opening, words = states[:, 0], self.dropout(states[rows, batch.first_piece])
        is_word = batch.first_piece > 0
        salience = self.salience(words) + EXCLUDED * ~is_word[..., None]

        tags = self.tag(words).unflatten(-1, (len(meaning.PHRASES), -1)).transpose(1, 2).log_softmax(-1)
        gates = tags.exp() * is_word[:, None, :, None]
        fits = (
            self.match(batch.matches)[..., 0] * 3 + 12 * batch.matches[..., :2].amax(-1) - 6 - 4 * batch.matches[..., 5]
        )
        named = -(gates[..., 2] @ softplus(-fits) + gates[..., 3] @ softplus(fits))
        weights = gates[..., 1:].sum(-1)[..., None] * salience[:, None, :, :_PHRASE_HEADS].clamp(-30, 8).exp()
        weights = weights / (weights.sum(2, keepdim=True) + 0.3)  # a phrase with no words stays near zero
        values = self.phrase_value(words).unflatten(-1, (_PHRASE_HEADS, -1))
        phrases = self.phrase(torch.einsum("bpwh,bwhd->bphd", weights, values).flatten(2)) + self.role
        objects, source = self._select(batch, phrases, named if barred is None else named + EXCLUDED * barred, source)

        attention = salience[..., _PHRASE_HEADS:].softmax(1)
        pooled = torch.einsum("bwh,bwhd->bhd", attention, self.place_value(words).unflatten(-1, (_PLACE_HEADS, -1)))
        text = self.place_text(torch.cat([opening, pooled.flatten(1)], -1))
        is_source = _one_hot(source, named)[:, None]
        anchors = objects.log_probs[:, 1:3].exp()
        offsets = batch.centres - is_source @ batch.centres
        geometry = anchors.detach() @ torch.cat([(offsets / 0.02).tanh(), (offsets.abs() / 0.15).tanh()], -1)
        place = self.place(text + self.place_geometry(geometry.flatten(1)))

        frame, raised, map_text, shared = self.whole(place).split(
            [len(meaning.FRAMES), 2, _MAP_TEXT, sum(_PER_FRAME)], -1
        )
        per_frame = self.per_frame(place).unflatten(-1, (-1, sum(_PER_FRAME))) + shared[:, None]
        direction, magnitude, spread = per_frame.split(_PER_FRAME, -1)
        steps, measures = magnitude.unflatten(-1, (2, -1)).split([len(meaning.STEPS), len(meaning.MEASURES)], -1)
        quantities = (
            self.quantity_axis(words[rows, batch.quantity_word]) + EXCLUDED * (batch.quantity_word < 0)[..., None]
        )
        read = measures[..., None] + quantities.transpose(1, 2)[:, None, :, None]
        mentions = fits.sigmoid() * is_word[..., None] * batch.is_object[:, None]
        mentions = mentions * (mentions / (mentions.sum(-1, keepdim=True) + 1e-6)).square()  # "block" singles out none
        roles = torch.cat([is_source, anchors], 1)
        return Reading(
            intent=self.intent(text).log_softmax(-1),
            tags=tags,
            choices=self.selector.choices(phrases),
            named=named,
            objects=objects,
            source=source,
            frame=frame.log_softmax(-1),
            direction=direction.log_softmax(-1),
            magnitude=torch.cat([steps, read.flatten(-2)], -1).log_softmax(-1),
            spread=spread.log_softmax(-1),
            raised=raised,
            region=self._map(batch, torch.cat([batch.is_object[:, None], roles], 1), map_text) if with_map else None,
            spots=None if lattice is None else self.field(batch, words, place, mentions, roles, lattice),
            place_attention=attention.mean(-1),
        )

    def _select(self, batch: Batch, phrases: Tensor, named: Tensor, source: Tensor | None) -> tuple[Selection, Tensor]:
        """Landmarks first, then the moved object, then the anchors, which may be named in relation to it."""
        marks = self.selector(batch, phrases[:, 3:], named[:, 3:], None, None)
        first, second = marks.members.chunk(2, 1)
        moved = self.selector(batch, phrases[:, :1], named[:, :1], (first[:, :1], second[:, :1]), None)
        if source is None:
            source = moved.log_probs[:, 0].argmax(-1)
        is_source = _one_hot(source, named)
        anchors = self.selector(batch, phrases[:, 1:3], named[:, 1:3], (first[:, 1:], second[:, 1:]), is_source)
        return Selection(*(torch.cat(parts, 1) for parts in zip(moved, anchors, marks, strict=True))), source

    def _map(self, batch: Batch, selections: Tensor, text: Tensor) -> Tensor:
        painted = torch.einsum("bcn,bnx,bny->bcxy", selections, batch.cells[:, :, 0], batch.cells[:, :, 1])
        axis = torch.linspace(-1, 1, meaning.GRID, device=text.device)
        coordinates = torch.stack(torch.meshgrid(axis, axis, indexing="ij")).expand(len(text), -1, -1, -1)
        tiled = text[..., None, None].expand(-1, -1, meaning.GRID, meaning.GRID)
        region: Tensor = self.unet(torch.cat([painted, coordinates, tiled], 1))
        return region
