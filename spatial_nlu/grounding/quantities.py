"""Numbers and distances, read exactly from the words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from text_to_num import text2num

from spatial_nlu.grounding.words import Word

_METRES_PER_UNIT = {
    re.compile(r"mm|mms|mils?|millimet(re|er)s?"): 0.001,
    re.compile(r"cm|cms|centimet(re|er)s?"): 0.01,
    re.compile(r"dm|decimet(re|er)s?"): 0.1,
    re.compile(r"m|met(re|er)s?"): 1.0,
    re.compile(r'in|inch|inches|"'): 0.0254,
    re.compile(r"ft|foot|feet"): 0.3048,
}
_SECONDS_PER_UNIT = {
    re.compile(r"s|secs?|seconds?|moments?"): 1,
    re.compile(r"mins?|minutes?"): 60,
    re.compile(r"hours?"): 3600,
}
_A_FEW = 3.0
_WIDTHS = re.compile(r"(block|cube|box|space|spot|width|length|place|row|column|square|step|unit|position)(e?s)?")
_FRACTIONS = {"half": 0.5, "halves": 0.5, "quarter": 0.25, "quarters": 0.25, "thirds": 1 / 3}
_DIGITS = re.compile(r"(\d{0,9}[.,]?\d{1,9})(?:/([1-9]\d{0,3}))?")
_NUMERAL = re.compile(
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty"
)


@dataclass(frozen=True, slots=True)
class Quantity:
    """A distance spelt by words[first:last + 1], in metres or else in widths of the moved object."""

    first: int
    last: int
    value: float
    in_widths: bool


def read_numbers(words: list[Word]) -> list[Word]:
    """Give each number its value; one that is spelt in several words becomes one word."""
    read, i = [], 0
    while i < len(words):
        word, length = words[i], 1
        if digits := _DIGITS.fullmatch(word.text):
            word.number = float(digits[1].replace(",", ".")) / int(digits[2] or 1)
        elif _NUMERAL.fullmatch(word.text):
            word.number, length = _spelt_number([later.text for later in words[i : i + 7]])
            if word.text != "one" or length > 1:  # "one" is a pronoun too
                word.text = f"{word.number:g}"
        read.append(word)
        i += length
    return read


def with_numbers(texts: Iterable[str]) -> list[Word]:
    """For words that have been split already."""
    return read_numbers([Word(text, 0) for text in texts])


def _spelt_number(texts: list[str]) -> tuple[float, int]:
    for length in range(len(texts), 0, -1):
        if not _NUMERAL.fullmatch(texts[length - 1]):
            continue
        whole, _, decimals = " ".join(texts[:length]).partition(" point ")
        try:
            fraction = "".join(str(text2num(digit, "en")) for digit in decimals.split())
            return float(f"{text2num(whole, 'en')}.{fraction}0"), length
        except ValueError:
            continue
    return 0.0, 1


def metres_per_unit(word: str) -> float | None:
    return next((metres for unit, metres in _METRES_PER_UNIT.items() if unit.fullmatch(word)), None)


def read_quantities(words: list[Word]) -> list[Quantity]:
    """Every amount that is followed by a unit. Whether it is meant as a distance is left to the network."""
    quantities: list[Quantity] = []
    texts = [word.text for word in words]
    for last, text in enumerate(texts):
        scale = metres_per_unit(text)
        if scale is None and not _WIDTHS.fullmatch(text):
            continue
        if text == "in" and texts[last + 1 : last + 2] in (["front"], ["the"], ["between"], ["line"], ["a"]):
            continue
        if amount := _amount_before(words, last):
            first, value = amount
            if texts[last + 1 : last + 4] == ["and", "a", "half"]:
                value += 0.5
            quantities.append(Quantity(first, last, value * (scale or 1), in_widths=scale is None))
    return quantities


def _amount_before(words: list[Word], end: int) -> tuple[int, float] | None:
    """The first word and the value of "2", "an", "half a", "three quarters of an", "1 1/2" or "two and a half"."""

    def text(i: int) -> str:
        return words[i].text if i >= 0 else ""

    def number(i: int) -> float | None:
        return words[i].number if i >= 0 else None

    i = end - 1
    article = text(i) in ("a", "an")
    i -= article
    i -= text(i) == "of"
    if text(i) == "couple":
        return i, 2.0
    if text(i) in _FRACTIONS:
        value = _FRACTIONS[text(i)]
        if text(i).endswith("s") or text(i - 1) in ("a", "one"):
            value *= number(i - 1) or 1
            i -= 1
    elif "/" in text(i) and (fraction := number(i)) is not None:
        value = fraction
        if (whole := number(i - 1)) is not None and text(i - 2) not in ("block", "number"):
            return i - 1, whole + value
    elif article:
        return end - 1, 1.0
    elif (plain := number(end - 1)) is not None:
        return end - 1, plain
    else:
        return None
    if text(i - 1) == "and" and (whole := number(i - 2)) is not None:
        return i - 2, whole + value
    return max(i, 0), value


def read_seconds(words: list[Word]) -> float | None:
    """The sum of every span of time in them."""
    spans = []
    for last, word in enumerate(words):
        if scale := next((seconds for unit, seconds in _SECONDS_PER_UNIT.items() if unit.fullmatch(word.text)), None):
            amount = (0, _A_FEW) if last and words[last - 1].text == "few" else _amount_before(words, last)
            spans += [scale * amount[1]] if amount else []
    return sum(spans) if spans else None
