"""Text to words: one case, no accents, spelling mended."""

import re
import unicodedata
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from spatial_nlu.grounding.lexicon import COLOR_WORDS, COMMAND_WORDS, THING_WORDS
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.wording import is_plural

MAX_WORDS = 160
_WORD = re.compile(
    r"""\d+/\d+ | \d+(?:st|nd|rd|th)\b | \d+\.\d+ | (?<![\w.])\.\d+
      | \d+,\d+(?=\s*(?:[cm]?m\b|cent|mill|met|inch|f[eo]*t\b|block|"))  # a decimal comma needs a unit
      | \d+ | [^\W\d_]+n't | 's\b | [^\W\d_]+ | [,.;:?!] | [-=]> | (?<![\w-])-(?=\.?\d) | (?<=\d)\"""",
    re.VERBOSE,
)
_PUNCTUATION = str.maketrans({"\u2019": "'", "\u201d": '"', "\u2044": "/", "\u2212": "-", "\u2014": ",", "\u2013": ","})
_SIGNS = {"->": "to", "=>": "to", "-": "minus"}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"))
_KNOWN = COMMAND_WORDS | COLOR_WORDS | THING_WORDS
_SPELLINGS = (*sorted(COMMAND_WORDS | COLOR_WORDS), *sorted(THING_WORDS))


@dataclass(slots=True)
class Word:
    """A word, where it starts in the text, and its value if it is a number."""

    text: str
    start: int
    number: float | None = None


def split_words(text: str) -> list[Word]:
    if not text.isascii():
        spaced = "".join(f" {c}" if "FRACTION" in unicodedata.name(c, "") else c for c in text)
        text = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return [
        Word(_SIGNS.get(found[0], found[0]), found.start())
        for found in _WORD.finditer(text.casefold().translate(_PUNCTUATION))
    ]


def instruction_words(text: str) -> list[Word]:
    if len(words := split_words(text)) > MAX_WORDS:
        raise InputError(f"The instruction has {len(words)} words; the limit is {MAX_WORDS}.")
    return words


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    """Of a label or a taught phrase, which come again with every request."""
    return tuple(word.text for word in split_words(name))


def mend_spelling(words: list[Word], label_words: Collection[str], dictionary: Container[str]) -> list[Word]:
    """Replace each word that no dictionary has by a label or a command word one slip away, or by two run together."""

    def is_known(text: str) -> bool:
        return text in _KNOWN or text in label_words

    mended = []
    for word in words:
        text, parts = word.text, [word.text]
        if len(text) > 2 and text.isalpha() and not is_known(text) and text not in dictionary:
            halves = ([text[:k], text[k:]] for k in range(2, len(text) - 1))
            nearest = _nearest(text, (*sorted(label_words), *_SPELLINGS))
            parts = [nearest] if nearest != text else next((two for two in halves if all(map(is_known, two))), parts)
        mended += [Word(part, word.start) for part in parts]
    return mended


def _nearest(text: str, spellings: Sequence[str]) -> str:
    near = process.extract(text, spellings, scorer=OSA.distance, score_cutoff=1 if len(text) < 8 else 2, limit=8)
    # Among equals, swapped letters are the likeliest slip, then a dropped one.
    ranked = ((slips, sorted(word) != sorted(text), len(word) <= len(text), i, word) for word, slips, i in near)
    return min(ranked, default=(text,))[-1]


@lru_cache(4096)
def forms(word: str) -> frozenset[str]:
    """It, and what it may be the plural of."""
    if word[0].isdigit():
        return frozenset([word.rstrip("stndrh")])  # "the 18th block"
    plurals = [(ending, stem) for ending, stem in _PLURALS if len(word) > 3 and word.endswith(ending)]
    return frozenset([word, *(word.removesuffix(ending) + stem for ending, stem in plurals)])


def singular(word: str) -> str:
    """The form that the lexicon has, if it has one."""
    stems = forms(word) - {word} if is_plural(word) else ()
    return min(stems, key=lambda stem: (stem not in THING_WORDS, not stem.endswith("y"), -len(stem)), default=word)


def occurrences(phrase: str, words: Sequence[Word]) -> list[int]:
    """The positions of the words that spell it, each time that they do."""
    wanted = words_of(phrase)
    starts = (
        start
        for start in range(len(words) - len(wanted) + 1)
        if all(
            text in forms(word.text) or text + "s" == word.text
            for text, word in zip(wanted, words[start:], strict=False)
        )
    )
    return [start + offset for start in starts for offset in range(len(wanted))]
