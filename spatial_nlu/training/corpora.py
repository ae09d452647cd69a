"""Reading people's instructions: the Blocks corpora, and JSON Lines of a user's own."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import ConfigDict, model_validator

from spatial_nlu.training.example import Example
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import Record
from spatial_nlu.world.scene import Point, Scene, SceneObject

BLOCK_WIDTH = 0.04
_SCALE = BLOCK_WIDTH / 0.1524
TOLERANCE = 0.05 * _SCALE
SUFFIXES = {"labelled": "", "blank": "_blank", "3d": "_v2"}
LOGOS = (
    "adidas,bmw,burger king,coca cola,esso,heineken,hp,mcdonalds,mercedes benz,nvidia,"
    "pepsi,shell,sri,starbucks,stella artois,target,texaco,toyota,twitter,ups"
).split(",")


def read_blocks(data: Path, corpus: str, split: str) -> list[Example]:
    """The one-move notes of `data/blocks`. `corpus` is a key of SUFFIXES, and `split` is train or dev."""
    path = data / "blocks" / f"{split}set{SUFFIXES[corpus]}.json.gz"
    try:
        with gzip.open(path) as lines:
            return [example for line in lines for example in _moves(json.loads(line), corpus)]
    except (OSError, EOFError, ValueError, KeyError) as error:
        raise InputError(f"Cannot read the Blocks corpus {path}: {error}. See docs/training.md.") from None


def _moves(build: dict[str, Any], corpus: str) -> Iterator[Example]:
    states = np.array(build["states"])[..., [0, 2, 1]] * _SCALE
    if corpus == "labelled":
        states[..., 2] = BLOCK_WIDTH / 2
    labels = {"digit": [f"block {i + 1}" for i in range(20)], "logo": [f"{logo} block" for logo in LOGOS]}
    for note in build["notes"]:
        before, after = states[note["start"]], states[note["finish"]]
        travel = np.linalg.norm(after - before, axis=1)
        if note["type"] != "A0" or (corpus == "3d" and (travel > 0.01 * _SCALE).sum() != 1):
            continue
        objects = [
            SceneObject(id=f"b{i}", label=label, position=position, size=(BLOCK_WIDTH,) * 3)
            for i, (label, position) in enumerate(
                zip(labels.get(build["decoration"], ["block"] * 20), before.tolist(), strict=False)
            )
        ]
        scene = Scene(table=(0.57, 0.57), flat=corpus == "labelled", objects=tuple(objects))
        source = int(travel.argmax())
        yield from (Example(scene, text, source, tuple(after[source].tolist())) for text in note["notes"])


def is_digit_build(example: Example) -> bool:
    return example.scene.objects[0].label == "block 1"


def in_paper_subset(example: Example) -> bool:
    return is_digit_build(example) and len(example.scene.objects) == 20 and len(example.text.split()) <= 40


class _Line(Record):
    model_config = ConfigDict(extra="ignore")
    scene: Scene
    text: str
    object: str
    end: Point | None = None

    @model_validator(mode="after")
    def _object_is_there(self) -> Self:
        if self.scene.find(self.object) is None:
            raise ValueError(f"object {self.object!r} is not in the scene")
        return self


def read_jsonl(path: Path) -> list[Example]:
    """Lines of `{"scene", "text", "object", "end"}`; `end` is left out for "pick up"."""
    try:
        rows = path.read_bytes().splitlines()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    lines = [_Line.from_json(row, f"{path} line {n}") for n, row in enumerate(rows, 1) if row.strip()]
    if not lines:
        raise InputError(f"{path}: no examples")
    return [
        Example(line.scene, line.text, line.scene.objects.index(line.scene[line.object]), line.end) for line in lines
    ]
