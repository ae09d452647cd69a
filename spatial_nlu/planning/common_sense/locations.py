"""A user's own file of where things are found, in the form of a ConceptNet extract."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from spatial_nlu.grounding.runtime import common_meanings
from spatial_nlu.planning.common_sense.concepts import Things
from spatial_nlu.planning.common_sense.network import Array, plain
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.storage import read_capped

Pair = tuple[str, str]  # a thing, and a place
_MAX_BYTES = 100_000_000
_RELATION = "atlocation"
_THING_SPREAD, _PLACE_SPREAD = 0.1, 0.06  # a name counts e times less for each such fall in cosine
_DOUBT = 0.003  # the weight of knowing nothing, against which far neighbours fade


def read_locations(path: Path) -> list[Pair]:
    """Rows of thing, `atlocation`, place. Headers and rows of other relations are passed over."""
    try:
        lines = unicodedata.normalize("NFKC", read_capped(path, _MAX_BYTES).decode("utf-8-sig")).splitlines(
            keepends=True
        )
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    marks = (re.search(f'([\t,;|])[ "]*{_RELATION}', line, re.IGNORECASE) for line in lines)
    if (mark := next(filter(None, marks), None)) is None:
        raise InputError(f"{path}: no row reads thing, {_RELATION}, place, with tabs between them.")
    rows = csv.reader(lines, delimiter=mark[1], skipinitialspace=True, strict=True)
    try:
        return [pair for row in rows if (pair := _pair([cell.strip() for cell in row]))]
    except (csv.Error, ValueError) as error:
        raise InputError(f"{path}, line {rows.line_num}: {error}") from None


def _pair(cells: list[str]) -> Pair | None:
    column = next((k for k, cell in enumerate(cells) if cell.lower().startswith(_RELATION)), None)
    if column is None:
        return None
    if not (0 < column < len(cells) - 1 and cells[column - 1] and cells[column + 1]):
        raise ValueError(f"expected thing, {_RELATION}, place; got {cells!r:.80}")
    return plain(cells[column - 1]), plain(cells[column + 1])


class Locations:
    """A thing that is not listed is looked for where the most similar listed things are."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        places: dict[str, int] = {}
        self._found: dict[str, set[int]] = defaultdict(set)
        for thing, place in pairs:
            self._found[thing].add(places.setdefault(place, len(places)))
        self._things, self._places = _Names(list(self._found)), _Names(list(places))
        self._pairs = np.array([(row, place) for row, found in enumerate(self._found.values()) for place in found])

    def chances(self, things: Things, places: Things) -> Array:
        """How often things like each are found in places like each, from 0 to about 1."""
        neighbours = np.exp((self._things.cosines(things) - 1) / _THING_SPREAD)
        matches = np.exp((self._places.cosines(places) - 1) / _PLACE_SPREAD)
        counts = neighbours[:, self._pairs[:, 0]] @ matches[:, self._pairs[:, 1]].T
        return np.asarray(counts / (neighbours.sum(1, keepdims=True) + _DOUBT))


class _Names:
    """Thousands of names are too many to encode for a request, so each gets the mean of its words' stored vectors."""

    def __init__(self, names: Sequence[str]) -> None:
        words = common_meanings()
        unknown = np.zeros_like(words["table"])
        sums = np.array(
            [sum(words.get(word, words.get(word.removesuffix("s"), unknown)) for word in n.split()) for n in names]
        )
        self._names = np.array(names)
        self._vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-6)

    def cosines(self, things: Things) -> Array:
        return np.where(things.texts[:, None] == self._names, 1, things.vectors @ self._vectors.T)
