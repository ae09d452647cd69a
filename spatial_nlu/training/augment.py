"""Mirrored copies of people's instructions."""

import re
from dataclasses import replace
from random import Random

from spatial_nlu.training.example import Example


def _both_ways(pairs: str) -> dict[str, str]:
    swaps = dict(pair.split("/") for pair in pairs.split())
    return {b: a for a, b in swaps.items()} | swaps


_SWAPS = (
    _both_ways("left/right east/west ne/nw se/sw"),
    _both_ways(
        "north/south above/below top/bottom upper/lower up/down upward/downward upwards/downwards ne/se nw/sw "
        "higher/lower highest/lowest topmost/bottommost uppermost/lowermost"
    )
    | {"lower": "upper", "under": "above", "underneath": "above", "beneath": "above"},
)
_PARTS = (re.compile(r"left|(?<![bp])right|(?<!l)east|(?<!lo)west|\b[ns][ew]\b"), re.compile(r"north|south|\b[a-z]+\b"))
# Wordings in which a direction word means something else, or has no mirror image.
_NOT_MIRRORED = (
    re.compile(
        r"right (?:above|below|under|next|on|in |behind|beside|between|up|over|at |angle|to the|against|beneath)"
        r"|clock|\b(?:first|second|third|fourth|fifth|last|\d(?:st|nd|rd|th))\b(?! (?:open|empty|avail))|\b[lj]\b"
    ),
    re.compile(
        r"on (?:the )?top|atop|\bover\b|front|behind|\bback|pick|lift|stack"
        r"|lin(?:e|es|ed|ing)\b.{0,12}\bup\b|up (?:against|with|to)"
        r"|(?:put|set|place|lay)\b.{0,6}down|forward|\b(?:you|me|near|far|rear|high|low|base)\b"
        r"|clos|nearest|f[au]rthe|clock|face"
        r"|\b(?:first|second|third|fourth|fifth|last|\d(?:st|nd|rd|th))\b(?! (?:open|empty|avail))"
        r"|\b[ljt]\b|tower|rest|match"
    ),
)


def mirrored(example: Example, rng: Random) -> Example:
    """Flip each axis half of the time, where the wording allows it."""
    text, signs = example.text.lower(), [1, 1, 1]
    for axis, swaps in enumerate(_SWAPS):
        if rng.random() < 0.5 and not _NOT_MIRRORED[axis].search(text):
            signs[axis] = -1
            text = _swap(text, _PARTS[axis], swaps)
    if signs == [1, 1, 1]:
        return example
    objects = [
        item.at([s * p for s, p in zip(signs, item.position, strict=True)], item.yaw * signs[0] * signs[1])
        for item in example.scene.objects
    ]
    end = example.end and (example.end[0] * signs[0], example.end[1] * signs[1], example.end[2])
    return replace(example, text=text, scene=example.scene.with_objects(objects), end=end)


def _swap(text: str, parts: re.Pattern[str], swaps: dict[str, str]) -> str:
    return parts.sub(lambda found: swaps.get(found[0], found[0]), text)
