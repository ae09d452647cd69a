"""Running the Lang-UNet on one request."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import torch

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.batch import collate
from spatial_nlu.grounding.decode import Beliefs, Places, choose
from spatial_nlu.grounding.encoder import TextEncoder
from spatial_nlu.grounding.field import suits_field
from spatial_nlu.grounding.layout import Array, Layout, sigmoid
from spatial_nlu.grounding.network import LangUNet, Reading
from spatial_nlu.grounding.places import axis_places
from spatial_nlu.grounding.sentence import Sentence, read_sentence
from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.messages import Prediction, Referent, Request

_ROLES: tuple[Literal["source", "anchor", "second"], ...] = ("source", "anchor", "second")
_RIVAL = 0.15  # an object this likely, beside the likeliest, is a candidate


def choose_device(name: str = "auto") -> torch.device:
    """`auto` is CUDA where there is one."""
    try:
        device = torch.device(("cuda" if torch.cuda.is_available() else "cpu") if name == "auto" else name)
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"The device {name!r} cannot be used: {str(error).splitlines()[0]}") from None
    return device


@dataclass(frozen=True)
class Explanation:
    """A prediction, with what lies behind it."""

    prediction: Prediction
    words: list[str]
    attention: Array  # [source, anchor, second, place; word]
    starts: Array  # a probability for each object
    places: Places
    region: Array  # the U-Net's share of the end map, [x, y]
    raw_confidence: float


class Grounder:
    """Text and a scene in; which object, and where to, out."""

    def __init__(self, weights: Path | None = None, device: str = "auto") -> None:
        self._device = choose_device(device)
        encoder = TextEncoder.load()
        self.network = LangUNet.load(weights or asset("models", "grounder.safetensors"), encoder).to(self._device)
        self._encoder = encoder.to(self._device)

    def ground(self, request: Request) -> Prediction:
        return self.explain(request).prediction if request.scene.objects else Prediction(id=request.id)

    @torch.inference_mode()
    def explain(self, request: Request) -> Explanation:
        """The scene must not be empty."""
        objects = request.scene.objects
        sentence, layout = read_sentence(request.text, objects, self._encoder), Layout.of(request.scene)
        batch, barred = collate([sentence], [layout], self._device), None
        if request.only:
            barred = torch.zeros(1, len(meaning.PHRASES), len(objects), device=self._device)
            for role, ids in request.only.items():
                barred[0, _ROLES.index(role), [item.id not in ids for item in objects]] = 1
        return self._interpret(
            request,
            sentence,
            layout,
            self.network(batch, self._encoder(batch.pieces), with_field=suits_field(layout), barred=barred),
        )

    def _interpret(self, request: Request, sentence: Sentence, layout: Layout, reading: Reading) -> Explanation:
        def array(tensor: torch.Tensor | None) -> Array:
            assert tensor is not None
            return tensor[0].cpu().numpy()

        source, intents, tags = int(reading.source), np.exp(array(reading.intent)), np.exp(array(reading.tags)[:3])
        chances, exists = np.exp(array(reading.objects.log_probs)[:3]), sigmoid(array(reading.objects.exists)[:3])
        for row, (particular, any_one) in zip(chances, array(reading.choices)[:3, -2:], strict=True):
            if any_one > particular:  # "a red block": the likeliest stands for all that fit
                best, rivals = row.argmax(), row > _RIVAL * row.max()
                row[rivals], row[best] = 0, row[rivals].sum()
        distributions = (
            np.exp(array(part)) for part in (reading.frame, reading.direction, reading.magnitude, reading.spread)
        )
        frame, direction, magnitude, spread = distributions
        spots = reading.spots and (array(reading.spots.xy), np.exp(array(reading.spots.log_probs)))
        beliefs = Beliefs(
            frame,
            direction,
            magnitude,
            spread,
            sigmoid(array(reading.raised)),
            np.exp(array(reading.region)),
            chances[1:],
            exists[1:],
            spots,
        )
        choice = choose(beliefs, layout, source, axis_places(layout, source, sentence.quantities))

        intent = meaning.INTENTS[int(intents.argmax())]
        roles = [0] + [
            k
            for k in (1, 2)
            if intent == "move" and (_ROLES[k] in choice.frame or choice.frame in ("between", "towards")[: 3 - k])
        ]
        named, objects = array(reading.named), request.scene.objects
        referents = [
            Referent(
                role=_ROLES[k],
                words=" ".join(word.text for word, tag in zip(sentence.words, tags[k], strict=True) if tag[0] < 0.5),
                candidates=[
                    objects[i].id for i in np.argsort(-chances[k]) if chances[k, i] >= _RIVAL * chances[k].max()
                ],
                certainty=chances[k].max(),
                exists=exists[k],
                is_clear=bool((np.abs(tags[k, :, 2] - 0.5) > 0.35).all()),
                is_source=k > 0 and named[k, source] > max(-1, np.delete(named[k], source).max(initial=-99) + 2),
            )
            for k in roles
        ]
        raw = float(intents.max() * chances[0, source] * exists[0] * (choice.confidence if intent == "move" else 1))
        prediction = Prediction(
            id=request.id,
            intent=intent,
            referents=referents,
            ends=[] if intent == "pick" else choice.ends.astype(float).round(5).tolist(),
            raised=choice.raised,
            latitude=_latitude(choice.frame, direction, magnitude),
            confidence=self._calibrated(raw) if intent in ("move", "pick") else 0.0,
        )
        attention = np.vstack([1 - tags[..., 0], array(reading.place_attention)])
        region = frame[-1] * beliefs.region.reshape(meaning.GRID, meaning.GRID)
        return Explanation(
            prediction, [word.text for word in sentence.words], attention, chances[0], choice.places, region, raw
        )

    def _calibrated(self, raw: float) -> float:
        slope, bias = self.network.calibration.tolist()
        odds = np.clip(raw, 1e-6, 1 - 1e-6) / np.clip(1 - raw, 1e-6, 1)
        return float(sigmoid(slope * np.log(odds) + bias))


def _latitude(frame: str, directions: Array, magnitudes: Array) -> float:
    """A side of the table is a region; every other place is a point."""
    if frame != "table":
        return 0.0
    index = meaning.FRAMES.index(frame)
    signs = meaning.COMPASS.get(meaning.DIRECTIONS[int(directions[index].argmax())], (0, 0))
    is_side = sum(map(abs, signs)) == 1 and magnitudes[index, abs(signs[1])].argmax() < len(meaning.STEPS)
    return 0.08 if is_side else 0.0
