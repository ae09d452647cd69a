"""Validated records, and reading them from JSON and YAML."""

import json
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from spatial_nlu.world.errors import InputError

MAX_FILE_BYTES = 2_000_000


class Record(BaseModel):
    """Immutable, finite, and strict about its keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @classmethod
    def parse(cls, data: Any, source: str = "") -> Self:
        """Validate decoded data; `source` names it in the error."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise InputError(f"{source or cls.__name__}: {_explain(error)}") from None

    @classmethod
    def from_json(cls, text: str | bytes, source: str = "") -> Self:
        """Validate one JSON document."""
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{source or cls.__name__}: not valid JSON: {error}") from None
        return cls.parse(data, source)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a `.json` file as JSON, and any other as YAML."""
        try:
            with open(path, "rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
            if len(content) > MAX_FILE_BYTES:
                raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES} bytes")
            if Path(path).suffix.lower() == ".json":
                return cls.from_json(content, str(path))
            return cls.parse(yaml.safe_load(content), str(path))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None


def _explain(error: ValidationError) -> str:
    problems = []
    for problem in error.errors()[:4]:
        where = ".".join(map(str, problem["loc"]))
        message = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            message = "unknown key"
        elif problem["type"] == "model_type":
            message = "expected a mapping of keys to values"
        elif isinstance(problem["input"], str | int | float):
            message += f" (got {problem['input']!r:.40})"
        problems.append(f"{where}: {message}" if where else message)
    return "; ".join(problems)
