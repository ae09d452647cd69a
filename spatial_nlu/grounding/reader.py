"""Reading a sentence as a task: a network marks each word, and the marks are put together as goals."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from spatial_nlu.grounding.composing import compose
from spatial_nlu.grounding.layout import Array
from spatial_nlu.grounding.lexicon import THING_WORDS
from spatial_nlu.grounding.marks import CLOSED, HEADS, IDLE, KINDS, OPENS, ROLES, SENSES, Mark, features, idle_contexts
from spatial_nlu.grounding.names import called
from spatial_nlu.grounding.quantities import read_numbers
from spatial_nlu.grounding.runtime import Weights, onnx_runner
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.grounding.words import Word, forms, mend_spelling, occurrences, singular, split_words, words_of
from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.goals import MAX_GOALS, Goal, Task
from spatial_nlu.world.messages import Request

_RANGE = re.compile(r"(?<=\d) ?[-\u2013] ?(?=\d)")
_CLITICS = ("ll", "d", "ve", "re")  # of "I'll" and the like
_FLAGS = {"place": "taught_place", "verb": "taught_verb", "structure": "taught_shape"}
_LIKE_A_VERB = 0.62  # a verb that it has not met must be this like one that it has


class Reader:
    def __init__(self, vocabulary: Vocabulary, weights: Path | None = None) -> None:
        network = Weights.read(weights or asset("models", "reader.safetensors"))
        self._run, self._vocabulary = onnx_runner("reader", network=network), vocabulary
        self._spellings = frozenset(word for word in network.pieces if word.isalpha())
        self._idle = frozenset(word[1:] for word in network.pieces if word.startswith("~"))
        self._senses = frozenset(word[1:] for word in network.pieces if word.startswith("="))
        self._verbs = [word[1:] for word in network.pieces if word.startswith("!")]

    def read(self, request: Request) -> Task:
        typed = split_words(_RANGE.sub(" to ", request.text))
        names = {f"{item.label} {item.color or ''}" for item in request.scene.objects}
        labels = {word for name in names for word in words_of(name) if word.isalpha()}
        taught = {word for phrase in request.taught for word in words_of(phrase)}
        things = labels | taught | THING_WORDS
        own = {word.text for word in typed if forms(word.text) & things}
        spelt = {word.start: word.text for word in typed}
        words = read_numbers(mend_spelling(typed, self._spellings | labels | own, self._vocabulary.known))
        for word in words:  # a new word may be one slip from a thing that is not here
            is_absent = word.text in THING_WORDS and not any(called(item, word.text) for item in request.scene.objects)
            word.text = spelt[word.start] if is_absent and word.text not in self._spellings else word.text
        if not words:
            return Task(goals=[])
        (logits,) = self._run({"words": features(words, _flags(words, labels, request.taught), self._vocabulary)[None]})
        heads = np.split(logits[0, :-1], np.cumsum([len(head) for head in HEADS[:-1]]), axis=1)
        opens, roles, senses, kinds, links, wholes = (_log_softmax(head) for head in heads)
        marks = [
            Mark(word, spelt[word.start], OPENS[opening], ROLES[role], SENSES[sense])
            for word, opening, role, sense in zip(
                words, opens.argmax(1), roles.argmax(1), senses.argmax(1), strict=True
            )
        ]
        for index, word in enumerate(words):  # the network is not shown a taught word, so it cannot see its plural
            if marks[index].sense in ("name", "noun") and word.text not in taught and forms(word.text) & taught:
                marks[index] = marks[index]._replace(sense="nouns")
        starts = [0, *(index for index, mark in enumerate(marks) if index and mark.opens == "clause")]
        if len(starts) > MAX_GOALS:
            raise InputError(f"The instruction has {len(starts)} clauses; the limit is {MAX_GOALS}.")
        goals, doubts = list[Goal](), [opens[1:, 2].clip(None, -1e-6)]
        doubts[0] = np.maximum(doubts[0], np.log1p(-np.exp(doubts[0])))
        idle = np.logaddexp.reduce(senses[:, [SENSES.index(sense) for sense in IDLE]], 1)
        for first, end in itertools.pairwise([*starts, len(marks)]):
            kind, link = (_log_softmax(head[first:end].mean(0)) for head in (kinds, links))
            clause, is_last = marks[first:end], end == len(marks) or words[end].text in ".!?"
            goal = compose(clause, KINDS[kind.argmax()], HEADS[-2][link.argmax()])
            unread = list(self._unread(clause, goal.kind))
            left = {
                "unread": goal.unread + [mark.typed for mark in unread],
                "strays": [mark.typed for mark in unread if mark.sense == "stray" and mark.role != "free"],
                "guesses": [mark.typed for mark in clause if self._is_guess(mark, taught)],
            }
            goals.append(goal.model_copy(update=left | {"ends_sentence": is_last}))
            is_read = np.array([mark.role not in ("free", "meaning") and mark.word.text.isalnum() for mark in clause])
            is_idle = np.array(
                [mark.sense in IDLE for mark in clause]
            )  # whose role, and which idle sense, are no matter
            sure = np.where(is_idle, idle[first:end], np.minimum(roles[first:end].max(1), senses[first:end].max(1)))
            doubts += [np.array([kind.max(), link.max()]), sure[is_read]]
        confidence, is_one_move = np.exp([np.concatenate(doubts).min(), _log_softmax(wholes.mean(0))[1]])
        return Task(goals=goals, confidence=confidence, is_one_move=is_one_move)

    def _is_guess(self, mark: Mark, taught: set[str]) -> bool:
        """A word's nearest neighbours include its opposites, so "full" may have been taken for "empty"."""
        is_closed = mark.sense in CLOSED and mark.role not in ("meaning", "term", "free")
        known = (form in taught or f"{form} {mark.sense}" in self._senses for form in forms(mark.word.text))
        return is_closed and not any(known)

    def _unread(self, clause: Sequence[Mark], kind: str) -> Iterator[Mark]:
        """The network's word that something is idle is not enough: it must have been idle there in training."""
        texts, senses = [mark.word.text for mark in clause], [mark.sense for mark in clause]
        contexts = (idle_contexts(words, senses, kind) for words in (texts, list(map(singular, texts))))
        for mark, keys, singulars in zip(clause, *contexts, strict=True):  # a plural is idle where its singular is
            alone, in_kind, after, before = (
                not self._idle.isdisjoint(pair) for pair in zip(keys, singulars, strict=True)
            )
            is_sign = not mark.word.text.isalnum() and len(mark.word.text) == 1
            is_idle = alone or in_kind or (after and before) or is_sign
            if mark.role in ("meaning", "term") or mark.word.text in _CLITICS:
                continue
            if mark.sense == "verb" and not is_idle and senses.count("verb") == 1:
                meanings = self._vocabulary.meanings([mark.word.text, *self._verbs])
                is_idle = bool((meanings[1:] @ meanings[0]).max() > _LIKE_A_VERB)
            if mark.role == "free" or mark.sense == "stray" or (mark.sense in IDLE and not is_idle):
                yield mark


def _log_softmax(logits: Array) -> Array:
    """Importing SciPy's would take as long as loading the reader."""
    return np.asarray(logits - np.logaddexp.reduce(logits, -1, keepdims=True))


def _flags(words: Sequence[Word], labels: set[str], taught: Mapping[str, str]) -> dict[int, str]:
    flags = {index: "label" for index, word in enumerate(words) if forms(word.text) & labels}
    for phrase in sorted(taught, key=len):
        flags |= dict.fromkeys(occurrences(phrase, words), _FLAGS.get(taught[phrase], "taught_thing"))
    return flags
