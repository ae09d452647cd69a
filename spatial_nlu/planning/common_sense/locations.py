"""A user's own file of where things are found, in the form of a ConceptNet extract."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.planning.common_sense.concepts import Things
from spatial_nlu.planning.common_sense.network import Array, plain
from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import InputError

Pair = tuple[str, str]  # a thing, and a place
_RELATION = "atlocation"
_THING_SPREAD, _PLACE_SPREAD = 0.1, 0.06  # a name counts e times less for each such fall in cosine
_DOUBT = 0.003  # the weight of knowing nothing, against which far neighbours fade


def read_locations(path: Path) -> list[Pair]:
    """Rows of thing, `atlocation`, place. Headers and rows of other relations are passed over."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    marks = (re.search(f'([\t,;|])[ "]*{_RELATION}', line, re.IGNORECASE) for line in lines)
    if (mark := next(filter(None, marks), None)) is None:
        raise InputError(f"{path}: no row reads thing, {_RELATION}, place, with tabs between them.")
    pairs = []
    for number, line in enumerate(lines, 1):
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=mark[1], skipinitialspace=True))]
        except csv.Error as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        if _RELATION in line.lower():
            column = next((k for k, cell in enumerate(cells) if cell.lower() == _RELATION), 0)
            if not (0 < column < len(cells) - 1 and cells[column - 1] and cells[column + 1]):
                raise InputError(f"{path}, line {number}: expected thing, {_RELATION}, place; got {line!r:.80}")
            pairs.append((plain(cells[column - 1]), plain(cells[column + 1])))
    return pairs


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
        words = _word_vectors()
        unknown = np.zeros_like(words["table"])
        sums = np.array(
            [sum(words.get(word, words.get(word.removesuffix("s"), unknown)) for word in n.split()) for n in names]
        )
        self._names = np.array(names)
        self._vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-6)

    def cosines(self, things: Things) -> Array:
        return np.where(things.texts[:, None] == self._names, 1, things.vectors @ self._vectors.T)


@cache
def _word_vectors() -> dict[str, Array]:
    common = Weights.read(asset("models", "word_meanings.safetensors"))
    return dict(zip(common.pieces, common.arrays["meanings"], strict=True))
