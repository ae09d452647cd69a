"""Expanding the phrasebook's templates into words that remember which phrase they belong to."""

import re
from collections.abc import Mapping
from functools import cache, reduce
from random import Random
from typing import Any, NamedTuple

from spatial_nlu.training.bundled import bundled

BOOK: dict[str, Any] = bundled("phrasebook")
BOOK["talk"] = bundled("talk")
_SYNTAX = re.compile(r"[{}\[\]|]|<\w+>|\$[\w.]*\w|[^{}\[\]|<$\s]+")


class Piece(NamedTuple):
    """A word, and its tag for each phrase that it is part of."""

    text: str
    tags: dict[str, str]


Pieces = list[Piece]
_Sequence = list["str | list[_Sequence]"]


@cache
def _parse(template: str) -> _Sequence:
    stack: list[list[_Sequence]] = [[[]]]
    for token in _SYNTAX.findall(template):
        if token in "{[":
            stack.append([[]])
        elif token == "|":
            stack[-1].append([])
        elif token in "}]":
            options = stack.pop()
            stack[-1][-1].append(options + [[] for _ in options if token == "]"])
        else:
            stack[-1][-1].append(token)
    return stack[0][0]


def say(rng: Random, template: str, **slots: Pieces) -> Pieces:
    """One random wording of a template."""
    return expand(rng, template, slots)


def expand(rng: Random, template: str, slots: Mapping[str, Pieces]) -> Pieces:
    return _expand(rng, _parse(template), slots)


def _expand(rng: Random, sequence: _Sequence, slots: Mapping[str, Pieces]) -> Pieces:
    pieces = []
    for node in sequence:
        if isinstance(node, list):
            pieces += _expand(rng, rng.choice(node), slots)
        elif node[0] == "<":
            pieces += slots[node[1:-1]]
        elif node[0] == "$":
            entry: Any = reduce(dict.__getitem__, node[1:].split("."), BOOK)
            pieces += _expand(rng, _parse(rng.choice(entry) if isinstance(entry, list) else entry), slots)
        else:
            pieces.append(Piece(node, {}))
    return pieces


def literal(text: str, tags: dict[str, str] | None = None) -> Pieces:
    return [Piece(word, tags or {}) for word in text.split()]


def within(pieces: Pieces, phrase: str) -> Pieces:
    """Mark the words that belong to no phrase yet as inside this one."""
    return [Piece(text, tags or {phrase: "inside"}) for text, tags in pieces]


def untagged(pieces: Pieces) -> Pieces:
    """Words that are said but not meant."""
    return [Piece(text, {"unmeant": "outside"}) for text, _ in pieces]
