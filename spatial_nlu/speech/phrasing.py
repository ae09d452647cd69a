"""How likely an operator is to say these words at this table: a trigram model, with classes for what varies."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from spatial_nlu.world.assets import asset
from spatial_nlu.world.looks import PALETTE

EDGE, NUMBER, COLOUR, THING = "<>", "<number>", "<colour>", "<thing>"
NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
).split()
_DIGITS = {word: str(number) for number, word in enumerate(NUMBER_WORDS) if word != "one"}
_SAME = {"centimeters": "cm", "centimetres": "cm", "centimeter": "cm", "centimetre": "cm", "grey": "gray"}
_DISCOUNT, _UNHEARD = 0.8, 1e-4
_ON_THE_TABLE = 0.8  # the share of names that are of something there
_COMMON, _SOUNDS_ALIKE = 300, 0.5
_SWALLOWED = ("the", "of", "to")


def words_of(text: str) -> list[str]:
    return [_DIGITS.get(word) or _SAME.get(word, word) for word in re.findall(r"[a-z']+|\d+(?:\.\d+)?", text.lower())]


def class_of(word: str, things: Iterable[str]) -> str:
    return NUMBER if word[0].isdigit() else COLOUR if word in PALETTE else THING if word in things else word


class Phrasing:
    def __init__(self) -> None:
        stored = json.loads(asset("models", "phrasing.json").read_bytes())
        self._counts = Counter({tuple(gram.split()): count for gram, count in stored["counts"].items()})
        self._totals, self._kinds = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count
            self._kinds[gram[:-1]] += 1
        self._things = frozenset(stored["things"])
        common = [gram[0] for gram, _ in self._counts.most_common() if len(gram) == 1 and gram[0][0] != "<"]
        self._spellings = {word: word for word in common[:_COMMON]} | {
            str(n): word for n, word in enumerate(NUMBER_WORDS)
        }
        self.prime([])

    def prime(self, names: Iterable[str]) -> None:
        self._present = frozenset(word for name in names for word in words_of(name))

    def _class(self, word: str) -> str:
        kind = class_of(word, self._things)
        return kind if (kind,) in self._counts else THING

    def _chance(self, gram: tuple[str, ...]) -> float:
        """By absolute discounting."""
        lower, total = self._chance(gram[1:]) if len(gram) > 1 else 0.0, self._totals[gram[:-1]]
        kept = max(self._counts[gram] - _DISCOUNT, 0) + _DISCOUNT * self._kinds[gram[:-1]] * lower
        return kept / total if total else lower

    def log_chance(self, words: Sequence[str]) -> float:
        kinds = [EDGE, EDGE, *map(self._class, words), EDGE]
        total = sum(math.log(self._chance(tuple(kinds[n : n + 3]))) for n in range(len(kinds) - 2))
        sizes = {NUMBER: 30, COLOUR: len(PALETTE), THING: len(self._things)}
        for before, word, kind in zip(["", *words], words, kinds[2:], strict=False):
            if kind in sizes:
                is_rare = word not in (self._things if kind == THING else self._spellings) and (
                    kind == THING or before == "block"
                )
                share = _UNHEARD if is_rare and kind != COLOUR else 1 / sizes[kind]
                here = [
                    one for one in self._present if self._class(one) == kind and (kind != NUMBER or before == "block")
                ]
                total += math.log(
                    share * (1 - _ON_THE_TABLE) + _ON_THE_TABLE * (word in here) / len(here) if here else share
                )
        return total

    def variants(self, words: list[str]) -> Iterator[list[str]]:
        """With one word changed to one that sounds like it, or to a colour on the table; or with one put in."""
        for n, word in enumerate(words):
            spelt = self._spellings.get(word, word)
            alike = process.extract(
                spelt, self._spellings, scorer=OSA.normalized_similarity, score_cutoff=_SOUNDS_ALIKE, limit=8
            )
            names = () if word in self._present or word in PALETTE else self._present & PALETTE.keys()
            for other in {key for _, _, key in alike}.union(names) - {word}:
                yield [*words[:n], other, *words[n + 1 :]]
            yield from ([*words[:n], small, *words[n:]] for small in _SWALLOWED)
            if word.isdigit() and words[n - 1 : n] == ["block"]:  # "block 20, 4 cm" comes out as "block 24 cm"
                splits = [(word[:-1], word[-1]), (f"{word[:-1]}0", word[-1])] * (len(word) > 1)
                yield from ([*words[:n], *split, *words[n + 1 :]] for split in splits)
