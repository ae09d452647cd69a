"""Examples for the templates: from the model-written conventions, from arrangements, and from Visual Genome."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from spatial_nlu.planning.common_sense.network import Array, plain
from spatial_nlu.planning.common_sense.shown import supports
from spatial_nlu.planning.common_sense.template_network import USUAL, box_of, clearance
from spatial_nlu.training.bundled import bundled
from spatial_nlu.world.documents import decode_json
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import MAX_DATA_BYTES
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.storage import read_capped

_FARTHEST = 4.0  # beyond this offset, only the direction is kept


class Triple(NamedTuple):
    """`target` holds the fields of a `Template` in their order, with NaN for what is not known."""

    anchor: str
    relation: str
    item: str
    box: Array
    target: Array


def triple(words: tuple[str, str, str], anchor: Array, item: Array, rests: bool, follows: float = math.nan) -> Triple:
    offset = (item - anchor)[:2] / clearance(anchor, item)
    offset /= max(1, np.abs(offset).max() / _FARTHEST)
    return Triple(*words, anchor, np.array([*offset, *np.log(item[2:] / anchor[2:]), rests, 1, follows]))


@cache
def _conventions() -> Any:
    return bundled("conventions")


def explicit_relations() -> dict[str, list[float]]:
    """The offset of each, and whether it rests."""
    return {name: row for names, row in _conventions()["relations"].items() for name in names.split("/")}


def conventional_triples() -> list[Triple]:
    """One for each two names that share a setting."""
    found: dict[tuple[str, str], tuple[int, Triple]] = {}
    for setting in _conventions()["settings"].values():
        rows = [(names.split("/"), row.split(", ")) for names, row in setting.items()]
        for (i, (anchors, first)), (j, (items, second)) in permutations(enumerate(rows), 2):
            boxes = [np.array(row[:4], float) / 100 for row in (first, second)]
            for anchor, item in product(anchors, items):
                if (anchor, item) not in found or min(i, j) < found[anchor, item][0]:
                    example = triple((anchor, USUAL[0], item), boxes[0], boxes[1], second[4:] == anchors[:1], i < j)
                    found[anchor, item] = min(i, j), example
    return [example for _, example in found.values()]


def arrangement_triples(parts: Sequence[SceneObject]) -> list[Triple]:
    under = supports(parts)
    return [
        triple((plain(a.label), USUAL[0], plain(b.label)), box_of(a), box_of(b), under.get(b.id) == a.id)
        for a, b in permutations(parts, 2)
    ]


def read_triples(path: Path) -> list[Triple]:
    """A `.jsonl` file has a scene on each line, and any other is Visual Genome's `relationships.json`."""
    if path.suffix.lower() == ".jsonl":
        triples = [example for scene in Scene.load_lines(path) for example in arrangement_triples(scene.objects)]
    else:
        triples = _visual_genome(path)
    if not triples:
        raise InputError(f"{path}: it holds no two things that are related.")
    return triples


def _visual_genome(path: Path) -> list[Triple]:
    images = decode_json(read_capped(path, MAX_DATA_BYTES), str(path))
    if not isinstance(images, list):
        raise InputError(f"{path}: expected a list of images, as in Visual Genome's relationships.json")
    triples: list[Triple] = []
    for number, image in enumerate(tqdm(images, "reading", mininterval=2, delay=2), 1):
        try:
            triples += _image_triples(image["relationships"])
        except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{path}: image {number} is not valid: {type(error).__name__}: {error}") from None
    return triples


def _image_triples(relationships: list[Any]) -> Iterator[Triple]:
    """In "cup on saucer" the saucer is the anchor. Up is away from the operator, and the boxes span one metre."""
    parts = [(one["object"], one["subject"]) for one in relationships]
    if not parts:
        return
    boxes = np.array([[[part[key] for key in "xywh"] for part in pair] for pair in parts], float)
    if not np.isfinite(boxes).all():
        raise ValueError("a box has a side that is not a number")
    span = np.maximum((boxes[..., :2] + boxes[..., 2:]).max((0, 1)), 1)
    boxes[..., :2] = (boxes[..., :2] + boxes[..., 2:] / 2 - span / 2) * [1, -1]
    resting = {name for name, row in explicit_relations().items() if row[2]}
    for relationship, pair, both in zip(relationships, parts, boxes / span.max(), strict=True):
        if (both[:, 2:] > 0).all():
            anchor, item = (plain(part.get("name") or part["names"][0]) for part in pair)
            relation = plain(relationship["predicate"])
            yield triple((anchor, relation, item), both[0], both[1], relation in resting)
