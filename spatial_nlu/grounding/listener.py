"""Telling by its meaning what kind of thing was said: a command, an answer, a correction, a question."""

from collections.abc import Callable, Sequence

import numpy as np

from spatial_nlu.grounding.lexicon import THING_WORDS
from spatial_nlu.grounding.runtime import Weights, onnx_runner
from spatial_nlu.grounding.vocabulary import END, START, Vocabulary
from spatial_nlu.grounding.words import instruction_words, mend_spelling, words_of
from spatial_nlu.world.acts import ACTS, ASPECTS, RELATIONS, TAGS, Act
from spatial_nlu.world.assets import asset
from spatial_nlu.world.messages import Request

_SWITCH_COST = 1.5  # of a tag that differs from the last word's, so that phrases stay whole
PUNCTUATION = frozenset(",.;:?!")


def pieces_of(words: Sequence[str], split: Callable[[str], list[int]]) -> tuple[list[int], list[int]]:
    """The word pieces, and where each word's first is."""
    pieces, firsts = [START], []
    for word in words:
        firsts.append(len(pieces))
        pieces += split(word)[:3]
    return [*pieces, END], firsts


class Listener:
    """Punctuation is not shown to it, since speech has none that can be trusted."""

    def __init__(self, encoder: Weights, vocabulary: Vocabulary, weights: Weights | None = None) -> None:
        network = weights or Weights.read(asset("models", "listener.safetensors"))
        self._spellings = frozenset(network.pieces)  # of its own words, such as "redo", which must not be mended
        self._run, self._vocabulary = onnx_runner("listener", encoder=encoder, network=network), vocabulary

    def hear(self, request: Request) -> Act:
        typed = instruction_words(request.text)
        labels = {word for item in request.scene.objects for word in words_of(item.label)}
        things = labels | THING_WORDS
        own = (word.text for word in typed if word.text.removesuffix("s") in things)
        known = self._spellings.union(labels, own, *map(words_of, request.taught))
        words = [word.text for word in mend_spelling(typed, known, self._vocabulary.known)]
        heard = [index for index, word in enumerate(words) if word not in PUNCTUATION]
        if not heard:
            return Act(kind="chatter")
        pieces, firsts = pieces_of([words[index] for index in heard], self._vocabulary.split)
        act, relation, aspect, tags = self._run({"pieces": np.array([pieces])})
        tag_of = dict(zip(heard, _best_path(np.log(tags[firsts] + 1e-9)), strict=True))
        return Act(
            kind=ACTS[act.argmax()],
            confidence=act.max(),
            relation=RELATIONS[relation.argmax()],
            aspect=ASPECTS[aspect.argmax()],
            words=words,
            tags=[TAGS[tag_of.get(index, 0)] for index in range(len(words))],
        )


def _best_path(scores: np.ndarray) -> list[int]:
    """Viterbi's."""
    switching, total, steps = _SWITCH_COST * (1 - np.eye(len(TAGS))), scores[0], []
    for row in scores[1:]:
        steps.append((total[:, None] - switching).argmax(0))
        total = (total[:, None] - switching).max(0) + row
    path = [int(total.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]
