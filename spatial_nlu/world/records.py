"""Validated records, and reading them from JSON and YAML."""

import difflib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from spatial_nlu.world.documents import decode_json, decode_yaml
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.storage import read_capped

MAX_FILE_BYTES = 2_000_000
MAX_DATA_BYTES = 1_000_000_000  # to train on


class Record(BaseModel):
    """Immutable, finite, and strict about its keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @classmethod
    def parse(cls, data: Any, source: str = "") -> Self:
        """Validate decoded data; `source` names it in the error."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise InputError(f"{source or cls.__name__}: {_explain(error, cls)}") from None

    @classmethod
    def from_json(cls, text: str | bytes, source: str = "") -> Self:
        """Validate one JSON document."""
        return cls.parse(decode_json(text, source or cls.__name__), source)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a `.json` file as JSON, and any other as YAML."""
        decode = decode_json if Path(path).suffix.lower() == ".json" else decode_yaml
        return cls.parse(decode(read_capped(path, MAX_FILE_BYTES), str(path)), str(path))

    @classmethod
    def load_lines(cls, path: str | Path) -> list[Self]:
        """Read JSON Lines. Blank lines are skipped."""
        lines = enumerate(read_capped(path, MAX_DATA_BYTES).splitlines(), 1)
        return [cls.from_json(line, f"{path}, line {number}") for number, line in lines if line.strip()]


def _explain(error: ValidationError, kind: type[Record]) -> str:
    """Unknown keys come first, since they are often why others are missing."""
    problems, misspelt = [], set()
    for problem in sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")[:4]:
        path, given = problem["loc"], problem["input"]
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            keys = [key for key in _keys_at(kind, path[:-1]) if key != path[-1]]
            meant = _closest(str(path[-1]), keys)
            message = f"unknown key (did you mean {meant}?)" if meant else f"unknown key (expected {', '.join(keys)})"
            misspelt.add((*path[:-1], meant))
        elif problem["type"] == "missing" and path in misspelt:
            continue
        elif problem["type"] == "union_tag_not_found":
            written = _closest("kind", map(str, given))
            message = f"{written}: unknown key (did you mean kind?)" if written else "its kind is missing"
        elif problem["type"] == "model_type":
            message = "expected a mapping of keys to values"
        elif isinstance(given, str | int | float):
            message += f" (got {given!r:.40})"
        problems.append(f"{'.'.join(map(str, path)):.200}: {message}" if path else message)
    return "; ".join(problems)


def _closest(word: str, words: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:100].lower(), list(words), 1)), None)


def _keys_at(kind: type[Record], path: Sequence[str | int]) -> list[str]:
    """A step that is no key is a place in a list, or the tag of a union."""
    kinds = [kind]
    for step in path:
        fields = (one.model_fields[str(step)] for one in kinds if step in one.model_fields)
        kinds = [inner for field in fields for inner in _records_in(field.annotation)] or kinds
    return list(dict.fromkeys(key for one in kinds for key in one.model_fields))


def _records_in(annotation: Any) -> list[type[Record]]:
    if parts := get_args(annotation):
        return [kind for part in parts for kind in _records_in(part)]
    return [annotation] if isinstance(annotation, type) and issubclass(annotation, Record) else []
