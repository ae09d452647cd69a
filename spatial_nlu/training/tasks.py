"""Generated tasks and lessons, with the marks that the reader should give each word."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

from spatial_nlu.grounding.lexicon import COLOR_WORDS, THING_WORDS
from spatial_nlu.grounding.listener import PUNCTUATION
from spatial_nlu.grounding.quantities import read_numbers
from spatial_nlu.grounding.words import split_words
from spatial_nlu.training.bundled import bundled
from spatial_nlu.training.corpora import LOGOS
from spatial_nlu.training.marking import ANY, Marked, read_marks
from spatial_nlu.training.tables import COLORS, MATERIALS, THINGS, made_up_word
from spatial_nlu.training.talk import Stock, utter
from spatial_nlu.training.wording import BOOK, Pieces, expand, literal, say

TASKS = BOOK["t"] = bundled("tasks")
_CONTAINERS = "bowl bowl bowl bowl bowl tray tray tray bin basket box plate cup dish container drawer bucket".split()
_COUNTS = "two two three three three four four five six eight nine ten twelve 2 3 4 6 20".split()
_OPEN = (ANY, "name", "noun", "nouns", "number", "count", "levels", "copies", "amount", "taught", "stray", "verb")
_STOCK = 12_000
_OVERSAMPLED, _SURVEYED = 2, 30_000
_BEYOND_ONE_MOVE = "nouns things all count others half matching mismatched separate structure nothing".split()
_LESSONS = ("taught_thing", "taught_place", "taught_verb", "taught_shape")
_NAMES = COLOR_WORDS | THING_WORDS | frozenset(" ".join(LOGOS).split())
_SIMPLE_PLACE, _SIMPLE_COMMAND = 9, 16  # words; a shorter one may be plain enough for the reader


class _Slots(dict[str, Pieces]):
    """A slot's words carry their marks as a template's do, and a flag after a `!`."""

    def __init__(self, rng: Random, stock: Stock, dictionary: list[str]) -> None:
        self._rng, self._stock, self._dictionary = rng, stock, dictionary
        self._style = rng.choices(["", "$t.numbered", "$t.branded"], [15, 4, 1])[0]

    def __missing__(self, name: str) -> Pieces:
        rng, choice = self._rng, self._rng.choice
        if name in ("plain", "name"):
            return expand(rng, self._style or {"plain": "$t.mixed", "name": "$t.coloured"}[name], self)
        fillers: dict[str, Callable[[], str]] = {
            "c": lambda: f"{choice(COLORS if rng.random() < 0.8 else sorted(COLOR_WORDS))}~name",
            "m": lambda: self._noun(choice([*MATERIALS, *LOGOS, self._new(), self._new()]), "~name"),
            "logo": lambda: self._noun(choice(LOGOS), "~name"),
            "x": lambda: self._noun(self._thing(), "~noun"),
            "xs": lambda: self._noun(self._thing(), "s~nouns"),
            "box": lambda: self._noun(choice(_CONTAINERS), "~noun"),
            "boxes": lambda: self._noun(choice(_CONTAINERS), "s~nouns"),
            "n": lambda: f"{choice(_COUNTS)}~count",
            "l": lambda: f"{choice([*_COUNTS, 'one'])}~levels",
            "p": lambda: f"{choice(_COUNTS)}~copies",
            "k": lambda: f"{choice([rng.randint(1, 20)] * 8 + ['one', rng.randint(21, 200)])}~number",
            "q": lambda: " ".join(f"{word}~amount" for word in self._said("{1|2|3|5|10|two|2.5|half an} $talk.unit")),
            "T": lambda: " ".join(f"{word}~amount" for word in self._said(_DURATION)),
            "U": lambda: self._longer(self._stock.places, _SIMPLE_PLACE),
            "K": lambda: self._longer(self._stock.single_moves, _SIMPLE_COMMAND).rstrip(" .!?"),
            "other": lambda: " ".join(self._said(_ASIDE)),
            "new": self._new,
            "w": lambda: choice(self._dictionary),
            "news": lambda: f"{self._new()}s~nouns",
            "verb": lambda: f"{choice([made_up_word(rng), choice(TASKS['unknown_verbs'].split())])}~taught",
            "any": lambda: self._taught("name", choice(_LESSONS)),
            "tn": lambda: self._taught("name", "taught_thing"),
            "tns": lambda: f"{self._new()}s~nouns!taught_thing",
            "tp": lambda: self._taught("name", "taught_place"),
            "tv": lambda: self._taught("taught", "taught_verb"),
            "ts": lambda: self._taught("taught", "taught_shape"),
            "look": lambda: f"{choice(TASKS['qualities'].split())}~name",
            "part": lambda: f"{choice(TASKS['parts'].split())}~stray",
        }
        return literal(fillers[name]())

    def _said(self, template: str) -> list[str]:
        return [piece.text for piece in say(self._rng, template)]

    def _thing(self) -> str:
        rng = self._rng
        return rng.choice(["block"] * 7 + ["cube", "cube", made_up_word(rng), *rng.sample(THINGS, 4), "bowl"])

    def _noun(self, noun: str, ending: str) -> str:
        is_hissed = ending.startswith("s") and noun.endswith(("s", "x", "sh", "ch"))
        return noun.replace(" ", "~name ") + "e" * is_hissed + ending

    def _new(self) -> str:
        rng = self._rng
        return rng.choice([made_up_word(rng), rng.choice(TASKS["terms"].split()), rng.choice(self._dictionary)])

    def _taught(self, sense: str, flag: str) -> str:
        return " ".join(f"{self._new()}~{sense}!{flag}" for _ in range(self._rng.choice([1, 1, 1, 2])))

    def _longer(self, texts: list[str], least: int) -> str:
        while len(words := split_words(self._rng.choice(texts))) < least or len(words) > 30:
            pass
        return " ".join(word.text for word in words if word.text != '"')


_DURATION = (
    "{{2|3|5|five|ten|10|30|two|1.5|a few|a couple of} {seconds|seconds|seconds|secs|s|minutes}"
    "|{a|one|half a} {second|minute|moment}}"
)
_ASIDE = (
    "{tell me a joke|make me a coffee|tell me {how many are left|where it is|what you see}|sing a song|call my boss"
    "|turn off the lights|count them|take a photo|order a pizza|wave|describe the table|do a dance|open the window}"
)


def _may_be_one_move(words: list[Marked]) -> bool:
    if any(word.sense == "stray" for word in words):
        return False
    if words[0].whole:
        return True
    subjects = [word for word in words if word.role == "what" and word.sense in ("noun", "thing", "name", "number")]
    clauses = sum(word.opens == "clause" for word in words)
    is_plain = not any(word.sense in _BEYOND_ONE_MOVE or word.flag in _LESSONS for word in words)
    is_single = sum(word.opens != "nothing" and word.role == "what" for word in words) < 2 or not subjects
    return (
        is_plain and is_single and clauses < 3 and all(word.kind in ("put", "state", "pick", "keep") for word in words)
    )


def _pairs(words: list[Marked]) -> Iterator[tuple[str, str]]:
    """Of neighbouring words, with names and numbers standing for their kinds."""
    forms = (word.sense if word.sense in _OPEN else f"{word.word.text} {word.sense}" for word in words)
    return itertools.pairwise(["", *forms])


class Writer:
    """`people` are single moves that people wrote, none of which may be taken for a task."""

    def __init__(self, rng: Random, people: list[str], dictionary: list[str]) -> None:
        self._stock, self._dictionary = Stock(rng, _STOCK, people), dictionary
        self._sources = [self._stock.single_moves, people or self._stock.single_moves]

    def rarest(self, rng: Random, count: int) -> list[list[Marked]]:
        """A sample that favours wordings which the templates seldom write."""
        drafts = [self.write(rng) for _ in range(_OVERSAMPLED * count)]
        odds = [sum(self._seen.get(pair, 1) ** -0.7 for pair in _pairs(words)) / (len(words) + 4) for words in drafts]
        draws = [
            rng.expovariate(odd if words[0].sense != ANY else sum(odds) / len(odds))
            for odd, words in zip(odds, drafts, strict=True)
        ]
        return [words for _, words in sorted(zip(draws, drafts, strict=True), key=lambda pair: pair[0])[:count]]

    @cached_property
    def _seen(self) -> Counter[tuple[str, str]]:
        rng = Random(0)
        return Counter(pair for _ in range(_SURVEYED) for pair in _pairs(self.write(rng)))

    def phrases(self, rng: Random, count: int) -> Iterator[list[Marked]]:
        """So many wordings of each template, however seldom a sentence uses it."""
        for entry in TASKS.values():
            for template in [entry] if isinstance(entry, str) else entry:
                for _ in range(count):
                    yield read_marks(expand(rng, template, _Slots(rng, self._stock, self._dictionary)))

    def write(self, rng: Random) -> list[Marked]:
        while not 0 < len(words := list(self._as_spoken(rng, self._draft(rng)))) <= 64:
            pass
        words[0].opens = "clause"
        if not _may_be_one_move(words):
            words = [replace(word, whole="task") for word in words]
        for word, read in zip(words, (read_numbers([word.word])[0] for word in words), strict=True):
            is_name = word.sense in ("name", "noun", "nouns") or read.text.removesuffix("s") in _NAMES
            if not word.flag and rng.random() < (0.75 if is_name and word.role != "term" else 0.01):
                word.flag = "label"
        return words

    def _draft(self, rng: Random) -> list[Marked]:
        share, slots = rng.random(), _Slots(rng, self._stock, self._dictionary)
        if share < 0.18:
            text = rng.choice(rng.choice(self._sources))
            words = split_words(text)
            kind = ANY if any(word.text in _DENIALS for word in words) else "put"
            return [Marked(word, "nothing" if kind else ANY, kind=kind, whole="move") for word in words]
        if share < 0.27:
            while (said := utter(rng, self._stock)).act in ("command", "several", "amended", "object", "place"):
                pass
            flag = rng.choice([*_LESSONS[:2], "", "", "", ""])  # what is asked about may have been taught
            words = [word for text, _ in said.pieces for word in split_words(text)]
            return [Marked(word, flag=flag * (word.text in THING_WORDS and rng.random() < 0.6)) for word in words]
        if share < 0.30:  # a task that is spoken of, or forbidden
            marked = read_marks(expand(rng, "#and {$t.not_orders $t.clause|$t.not_orders $t.core|$t.remarks}", slots))
            return [Marked(word.word, flag=word.flag) for word in marked]
        link, *pieces = expand(rng, rng.choice(TASKS["sentence"]), slots)
        opening = say(rng, "[{robot|hey|hey robot|ok|okay|so|now|alright|um} [,]||||]")
        ending = say(rng, "[@ [,] $t.politely||||] [.|.|!|?|]")
        return read_marks([link, *opening, *pieces, *ending])

    def _as_spoken(self, rng: Random, words: list[Marked]) -> Iterator[Marked]:
        """Without punctuation or articles, with hesitations, and with words that have no part in the task."""
        is_spoken, is_terse, opens = rng.random() < 0.25, rng.random() < 0.08, "nothing"
        stray_at = rng.randrange(len(words) + 1) if rng.random() < 0.1 else -1
        is_hedged = words[-1].kind in ("put", "build", "swap", "sort") and rng.random() < 0.05
        words = words[:-1] if is_hedged and words[1:] and words[-1].word.text in PUNCTUATION else words
        for index, word in enumerate(words):
            if (is_spoken and word.word.text in PUNCTUATION) or (is_terse and word.word.text == "the"):
                opens = opens if opens == "clause" or word.opens == "nothing" else word.opens
                continue
            yield replace(word, opens=opens) if opens != "nothing" and word.opens != "clause" else word
            opens = "nothing"
            is_gap = index + 1 == len(words) or words[index + 1].role != word.role
            if 0 <= stray_at <= index and is_gap and word.sense != ANY and word.role != "term":
                stray_at = -1
                yield from self._aside(rng, "{$t.stray|$t.stray|um|uh|<w>}", word)
        if is_hedged:
            yield from self._aside(rng, "$t.proviso", words[-1])

    def _aside(self, rng: Random, template: str, last: Marked) -> list[Marked]:
        text = " ".join(piece.text for piece in expand(rng, template, _Slots(rng, self._stock, self._dictionary)))
        sense = "none" if text in ("um", "uh") else "stray"
        return [Marked(word, "nothing", "none", sense, last.kind, last.link) for word in split_words(text)]


_DENIALS = frozenset("don't dont not never no shouldn't mustn't can't".split())
