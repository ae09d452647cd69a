"""Running the Lang-UNet on one request."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from spatial_nlu.grounding import meaning
from spatial_nlu.grounding.beliefs import Beliefs, inputs
from spatial_nlu.grounding.candidates import Places
from spatial_nlu.grounding.decode import choose
from spatial_nlu.grounding.layout import Layout
from spatial_nlu.grounding.listener import Listener
from spatial_nlu.grounding.places import axis_places
from spatial_nlu.grounding.reader import Reader
from spatial_nlu.grounding.runtime import Runner, Weights, is_cpu, onnx_runner
from spatial_nlu.grounding.sentence import read_sentence
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.world.messages import ROLES, Prediction, Referent, Request

_RIVAL = 0.15  # an object this likely, beside the likeliest, is a candidate
_NAME_SPAN = 5  # words of one name lie no further apart than this
_layout = lru_cache(1)(Layout.of)  # a turn asks several things of one scene


@dataclass(frozen=True)
class Explanation:
    """A prediction, with what lies behind it."""

    prediction: Prediction
    words: list[str]
    beliefs: Beliefs
    places: Places


class Grounder:
    """Text and a scene in; which object, and where to, out."""

    def __init__(self, weights: Path | None = None, device: str = "auto") -> None:
        encoder, network = Weights.of_encoder(), Weights.of_grounder(weights)
        self._believe, pool = (
            _onnx_runners(encoder, network) if is_cpu(device) else torch_runners(encoder, network, device)
        )
        self._vocabulary, self._encoder = Vocabulary(encoder.pieces, pool), encoder
        self._heard: tuple[object, Prediction] | None = None

    @cached_property
    def _listener(self) -> Listener:
        listener = Listener(self._encoder, self._vocabulary)
        del self._encoder  # 90 MB, of which each graph now has its own copy
        return listener

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._vocabulary)

    def ground(self, request: Request) -> Prediction:
        if request.wants == "act":
            return self._hear(request).model_copy(update={"id": request.id})
        if request.wants == "meanings":
            return Prediction(id=request.id, meanings=self._vocabulary.meanings(request.phrases).round(5).tolist())
        return self.explain(request).prediction if request.scene.objects else Prediction(id=request.id)

    def _hear(self, request: Request) -> Prediction:
        """The last is kept, since the commander sends each utterance ahead. Where things stand has no say in it."""
        key = request.text, request.taught, {(item.label, item.color, item.shape) for item in request.scene.objects}
        if self._heard is None or self._heard[0] != key:
            self._heard = key, Prediction(act=self._listener.hear(request), task=self._reader.read(request))
        return self._heard[1]

    def explain(self, request: Request) -> Explanation:
        """The scene must not be empty."""
        ids = [item.id for item in request.scene.objects]
        sentence, layout = read_sentence(request.text, request.scene.objects, self._vocabulary), _layout(request.scene)
        barred = np.zeros((len(meaning.PHRASES), len(ids)), np.float32)
        for role, allowed in (request.only | {role: [key] for role, key in request.fixed.items()}).items():
            barred[ROLES.index(role)] = [key not in allowed for key in ids]
        beliefs = Beliefs(*self._believe(inputs(sentence, layout, barred)))
        for role, key in request.fixed.items():
            beliefs.objects[ROLES.index(role)], beliefs.exists[ROLES.index(role)] = [one == key for one in ids], 1
        for chances in (beliefs.objects[role] for role in np.flatnonzero(beliefs.any_one > 0.5)):
            best, rivals = chances.argmax(), chances > _RIVAL * chances.max()  # "a red block": one stands for all
            chances[rivals], chances[best] = 0, chances[rivals].sum()

        source, intent = int(beliefs.objects[0].argmax()), meaning.INTENTS[int(beliefs.intent.argmax())]
        choice = choose(beliefs, layout, source, axis_places(layout, source, sentence.quantities))
        words = [word.text for word in sentence.words]
        certainty = beliefs.intent.max() * beliefs.objects[0, source] * beliefs.exists[0]
        prediction = Prediction(
            id=request.id,
            intent=intent,
            referents=[_referent(beliefs, role, ids, words) for role in [0, *choice.anchors * (intent == "move")]],
            ends=[] if intent == "pick" else choice.ends.astype(float).round(5).tolist(),
            raised=choice.raised,
            latitude=choice.latitude,
            confidence={"move": certainty * choice.confidence, "pick": certainty}.get(intent, 0),
            frame=choice.frame,
            places=np.column_stack([choice.places.xy, choice.places.mass])[choice.places.mass > 0.003]
            .round(4)
            .tolist(),
        )
        return Explanation(prediction, words, beliefs, choice.places)


def _onnx_runners(encoder: Weights, network: Weights) -> tuple[Runner, Runner]:
    return onnx_runner("grounder", encoder=encoder, network=network), onnx_runner("text_encoder", encoder=encoder)


def torch_runners(encoder: Weights, network: Weights, device: str) -> tuple[Runner, Runner]:
    from spatial_nlu.grounding.network.inference import Believer, MeanPooler, torch_runner
    from spatial_nlu.world.processors import choose_device

    processor, believer = choose_device(device), Believer.of(encoder, network)
    return torch_runner(believer, processor), torch_runner(MeanPooler(believer.encoder), processor)


def _referent(beliefs: Beliefs, role: int, ids: list[str], words: list[str]) -> Referent:
    chances, tags, named = beliefs.objects[role], beliefs.tags[role], beliefs.named[role]
    source, rivals = beliefs.objects[0].argmax(), np.flatnonzero(chances >= _RIVAL * chances.max())
    rivals = rivals[np.argsort(-chances[rivals], kind="stable")]
    naming = tags[:, meaning.TAGS.index("name")]
    names = np.flatnonzero(naming > 0.5)
    return Referent(
        role=ROLES[role],
        words=" ".join(word for word, outside in zip(words, tags[:, 0], strict=True) if outside < 0.5),
        candidates=[ids[index] for index in rivals],
        chances=chances[rivals].tolist(),
        exists=beliefs.exists[role],
        is_named=bool(tags[:, 2:].max() > 0.5),
        is_clear=bool((np.abs(naming - 0.5) > 0.35).all() and (not len(names) or np.ptp(names) <= _NAME_SPAN)),
        is_source=role > 0 and named[source] > -1 and np.count_nonzero(named > named[source] - 2) == 1,
    )
