"""JSON and YAML to plain data, with nothing silently dropped or reinterpreted."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import yaml

from spatial_nlu.world.errors import InputError

MAX_YAML_VALUES = 30_000  # over twice what the fullest scene has


def repeated(names: Iterable[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if count > 1), None)


def decode_json(text: str | bytes, source: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_mapping)
    except UnicodeDecodeError:
        raise InputError(f"{source}: not valid JSON: save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: not valid JSON: {error}") from None


def decode_yaml(content: bytes, source: str) -> Any:
    try:
        return yaml.load(content, _Loader)
    except _TooLargeError:
        raise InputError(f"{source}: over the limit of {MAX_YAML_VALUES} values, with its aliases spelt out") from None
    except yaml.reader.ReaderError as error:
        raise InputError(f"{source}: not valid YAML: {error.reason} at {error.position}; save it as UTF-8") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{source}: not valid YAML: {' '.join(str(error).split())}") from None


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError(f"the key {repeated(key for key, _ in pairs)!r:.40} is given twice")
    return mapping


class _TooLargeError(Exception):
    pass


class _Loader(yaml.SafeLoader):
    """Leaves a scalar as text for its field to read, since YAML would make 8 of the id 010, and False of "no"."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def __init__(self, stream: bytes) -> None:
        super().__init__(stream)
        self._values, self._sizes = 0, dict[yaml.Node, int]()

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        """An alias counts for all that it stands for."""
        before, node = self._values, super().compose_node(parent, index)
        self._values += self._sizes.get(node, 1)
        self._sizes[node] = self._values - before
        if self._values > MAX_YAML_VALUES:
            raise _TooLargeError
        return node

    def compose_mapping_node(self, anchor: str | None) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        if key := repeated(key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            raise ValueError(f"the key {key!r:.40} is given twice, in the mapping at line {node.start_mark.line + 1}")
        return node


for _tag, _form in {"null": "~|null|Null|NULL|", "merge": "<<", "int": r"0|-?[1-9][0-9]{0,17}"}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_form})$"), None)
