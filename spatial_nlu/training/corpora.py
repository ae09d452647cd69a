"""Reading people's instructions: the Blocks corpora, and JSON Lines of a user's own."""

import gzip
import json
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from pydantic import ConfigDict, model_validator

from spatial_nlu.training.example import Example
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.messages import Correction
from spatial_nlu.world.scene import Scene, SceneObject

BLOCK_WIDTH = 0.04
_SCALE = BLOCK_WIDTH / 0.1524
TOLERANCE = 0.05 * _SCALE
SUFFIXES = {"labelled": "", "blank": "_blank", "3d": "_v2"}
LOGOS = (
    "adidas,bmw,burger king,coca cola,esso,heineken,hp,mcdonalds,mercedes benz,nvidia,"
    "pepsi,shell,sri,starbucks,stella artois,target,texaco,toyota,twitter,ups"
).split(",")


class Note(NamedTuple):
    text: str
    before: Scene
    after: Scene


def read_blocks(data: Path, corpus: str, split: str) -> list[Example]:
    """The one-move notes of `data/blocks`. `corpus` is a key of SUFFIXES, and `split` is train or dev."""
    examples = []
    for text, before, after in read_notes(data, corpus, split, "A0"):
        travel = [math.dist(old.position, new.position) for old, new in zip(before.objects, after.objects, strict=True)]
        if corpus != "3d" or sum(metres > 0.01 * _SCALE for metres in travel) == 1:
            source = int(np.argmax(travel))
            examples.append(Example(before, text, source, after.objects[source].position))
    return examples


def read_notes(data: Path, corpus: str, split: str, kind: str) -> list[Note]:
    path = data / "blocks" / f"{split}set{SUFFIXES[corpus]}.json.gz"
    try:
        with gzip.open(path) as lines:
            return [note for line in lines for note in _notes(json.loads(line), corpus, kind)]
    except (OSError, EOFError, ValueError, KeyError) as error:
        raise InputError(f"Cannot read the Blocks corpus {path}: {error}. See docs/training.md.") from None


def _notes(build: dict[str, Any], corpus: str, kind: str) -> Iterator[Note]:
    states = np.array(build["states"])[..., [0, 2, 1]] * _SCALE
    if corpus == "labelled":
        states[..., 2] = BLOCK_WIDTH / 2
    labels = {"digit": [f"block {i + 1}" for i in range(20)], "logo": [f"{logo} block" for logo in LOGOS]}

    @cache
    def scene(state: int) -> Scene:
        pairs = zip(labels.get(build["decoration"], ["block"] * 20), states[state].tolist(), strict=False)
        objects = (
            SceneObject(id=f"b{i}", label=label, position=at, size=(BLOCK_WIDTH,) * 3)
            for i, (label, at) in enumerate(pairs)
        )
        return Scene(table=(0.57, 0.57), flat=corpus == "labelled", objects=tuple(objects))

    for note in (note for note in build["notes"] if note["type"] == kind):
        yield from (Note(text, scene(note["start"]), scene(note["finish"])) for text in note["notes"])


def is_digit_build(example: Example) -> bool:
    return example.scene.objects[0].label == "block 1"


def in_paper_subset(example: Example) -> bool:
    return is_digit_build(example) and len(example.scene.objects) == 20 and len(example.text.split()) <= 40


class _Line(Correction):
    model_config = ConfigDict(extra="ignore")

    @model_validator(mode="after")
    def _object_is_there(self) -> Self:
        if self.scene.find(self.object) is None:
            raise ValueError(f"object {self.object!r} is not in the scene")
        return self


def read_jsonl(path: Path) -> list[Example]:
    """Lines of `{"scene", "text", "object", "end"}`; `end` is left out for "pick up"."""
    if not (lines := _Line.load_lines(path)):
        raise InputError(f"{path}: no examples")
    return [
        Example(line.scene, line.text, line.scene.objects.index(line.scene[line.object]), line.end) for line in lines
    ]
