"""Common things and colours, with their synonyms and categories."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import yaml

_DATA = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)

SYNONYMS: dict[str, list[str]] = defaultdict(list)
CATEGORIES: dict[str, list[str]] = defaultdict(list)
for _categories, _things in _DATA["kinds"].items():
    for _thing in _things.split(", "):
        _names = _thing.split("/")
        SYNONYMS[_names[0]] += _names[1:]
        CATEGORIES[_names[0]] += _categories.split("/")
SYNONYMS, CATEGORIES = dict(SYNONYMS), dict(CATEGORIES)

COLORS = {names[0]: names[1:] for names in (entry.split("/") for entry in _DATA["colors"].split(", "))}
COLOR_WORDS = frozenset(COLORS).union(*COLORS.values())
SHAPE_WORDS: dict[str, list[str]] = _DATA["shapes"]
COMMAND_WORDS = frozenset(_DATA["commands"].split())
THING_WORDS = frozenset(" ".join(frozenset(SYNONYMS).union(*SYNONYMS.values(), *CATEGORIES.values())).split())


@lru_cache(4096)
def other_names(thing: str) -> frozenset[str]:
    """What else a thing with this label may be called; empty for an unknown one."""
    usual = [thing] if thing in SYNONYMS else [label for label, names in SYNONYMS.items() if thing in names]
    return frozenset(name for label in usual for name in (label, *SYNONYMS[label], *CATEGORIES[label]))
