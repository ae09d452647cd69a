"""English lists, plurals and ordinals."""

import re
from collections import Counter
from collections.abc import Sequence

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_SINGULARS = frozenset("atlas canvas chassis lens thermos".split())


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(words: Sequence[str], most: int) -> str:
    return listed([*words[:most], *["others"] * (len(words) > most)])


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def is_plural(noun: str) -> bool:
    """Of its last word: "keys" and "scissors" are, and "glass" and "lens" are not."""
    word = noun.lower().rpartition(" ")[2]
    return len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "'s")) and word not in _SINGULARS


def together(names: Sequence[str]) -> list[str]:
    """With those that are alike said once: "the 2 green blocks"."""
    counts = Counter(names).items()
    return [name if count == 1 else f"the {counted(count, name.removeprefix('the '))}" for name, count in counts]


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
    if noun.endswith("y") and noun[-2:-1] not in "aeou":
        return f"{count} {noun[:-1]}ies"
    return (
        f"{count} {noun}{'es' if noun.endswith(('ss', 'us', 'x', 'sh', 'ch')) else '' if noun.endswith('s') else 's'}"
    )


def ordinal(index: int) -> str:
    """Of a position that is counted from 0."""
    if index < len(_ORDINALS):
        return _ORDINALS[index]
    number = index + 1
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def index_of(word: str) -> int | None:
    """The position that "third" or "3rd" names, counted from 0."""
    if digits := re.fullmatch(r"([1-9]\d{0,2})(?:st|nd|rd|th)", word):
        return int(digits[1]) - 1
    return _ORDINALS.index(word) if word in _ORDINALS else None
