"""Structures as a hand would build them, near misses of them, and a judge that shares nothing with the recogniser."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from spatial_nlu.training.bundled import bundled
from spatial_nlu.world.geometry import footprint, is_on_table
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.scene import Scene, SceneObject

TABLE = Scene(table=(0.6, 0.4), objects=())
_MARGIN = Scene(table=(0.57, 0.37), objects=())
_JITTER, _TWIST, _MOST_GAP, _LOOSE = 0.0025, math.radians(5), 0.008, 0.03
_ASTRAY, _ASKEW, _WIDEST_GAP = 0.25, math.radians(12), 0.014  # the first is in widths


class Piece(NamedTuple):
    """Its centre and length, in blocks."""

    x: float
    y: float
    level: float
    length: float = 1


Drawing = list[Piece]


def _drawn(view: str, picture: Any) -> Drawing:
    if view == "cells":
        return [Piece(*cell) for cell in picture]
    layers = [layer.split("/") for layer in picture.split("|")]
    return [
        Piece(sum(block.span()) / 4, *((0, len(rows) - 1 - n) if view == "side" else (-n, level)), len(block[0]) / 2)
        for level, rows in enumerate(layers)
        for n, row in enumerate(rows)
        for block in re.finditer(r"\[=*\]", row)
    ]


def kinds(group: str) -> dict[str, dict[int | None, Drawing]]:
    """By name and size."""
    return {
        name: {size: _drawn(view, one) for size, one in (some if isinstance(some, dict) else {None: some}).items()}
        for name, kind in bundled("structures")[group].items()
        for view, some in kind.items()
    }


def blocks_for(drawing: Drawing, rng: Random, width: float, prefix: str) -> list[SceneObject]:
    return [
        SceneObject(
            id=f"{prefix}{n}",
            label="block",
            color=rng.choice(list(PALETTE)),
            position=(0, 0, width / 2),
            size=(piece.length * width, width, width),
        )
        for n, piece in enumerate(drawing)
    ]


def by_hand(drawing: Drawing, rng: Random, width: float, reach: Drawing = []) -> list[SceneObject]:  # noqa: B006
    """Anywhere, any way round, each part a little off. There is room for it to grow as large as `reach`."""
    longest = max(piece.length for piece in drawing)  # which must still reach its supports
    middle, gap = np.mean([piece[:2] for piece in drawing], 0), rng.uniform(0.001, _MOST_GAP / longest)
    spare = max((piece.x for piece in reach), default=0) - max(piece.x for piece in drawing)
    for attempt in itertools.count():
        turn = np.exp(1j * rng.choice([rng.uniform(-0.3, 0.3), rng.uniform(-math.pi, math.pi)]))
        place, hand, parts = (
            complex(rng.uniform(-0.2, 0.2), rng.uniform(-0.12, 0.12)),
            rng.choice([-1, 1]),
            list[SceneObject](),
        )
        for piece, block in zip(drawing, blocks_for(drawing, rng, width, "part"), strict=True):
            ideal = complex(hand * (piece.x - middle[0]), piece.y - middle[1]) * (width + gap) * turn + place
            parts.append(_set_down(block, ideal, (piece.level + 0.5) * width, float(np.angle(turn)), parts, rng))
        grown = max(spare, 0) * 1.2 * width / 2
        if all(is_on_table(_wider(part, grown), _MARGIN) for part in parts) or attempt > 200:
            break
    return parts


def _wider(part: SceneObject, by: float) -> SceneObject:
    return part.model_copy(update={"size": (part.size[0] + 2 * by, part.size[1] + by, part.size[2])})


def _set_down(
    block: SceneObject, ideal: complex, z: float, yaw: float, others: Sequence[SceneObject], rng: Random
) -> SceneObject:
    """More carefully each time that it bumps into a neighbour, leaving room for the next."""
    for care in np.linspace(1, 0, 12):
        x, y = (at + care * rng.uniform(-_JITTER, _JITTER) for at in (ideal.real, ideal.imag))
        part = block.at((x, y, z), yaw + care * rng.uniform(-_TWIST, _TWIST) / (block.size[0] / block.size[1]))
        level = [other for other in others if abs(other.position[2] - z) < 0.001]
        if not any(footprint(part).intersects(footprint(other)) for other in level):
            break
    return part


def with_loose(
    parts: Sequence[SceneObject], blocks: Sequence[SceneObject], rng: Random, clear: float = _LOOSE
) -> Scene:
    """The blocks lie about, at least `clear` from the parts. Any for which there is no room are left out."""
    objects, outlines = list(parts), [footprint(part, clear) for part in parts]
    for block in blocks:
        for _ in range(300):
            loose = block.at(
                (rng.uniform(-0.28, 0.28), rng.uniform(-0.18, 0.18), block.size[2] / 2), rng.uniform(-3, 3)
            )
            if is_on_table(loose, _MARGIN) and not any(footprint(loose).intersects(other) for other in outlines):
                objects.append(loose)
                outlines.append(footprint(loose, 0.022))
                break
    return TABLE.with_objects(objects)


def _under(piece: Piece, drawing: Drawing, levels: int = 1) -> Drawing:
    return [
        other
        for other in drawing
        if other.level == piece.level - levels
        and abs(other.x - piece.x) < (other.length + piece.length) / 2
        and abs(other.y - piece.y) < 1
    ]


def lacking(drawing: Drawing, rng: Random) -> tuple[Drawing, Piece]:
    """Without one part that bears nothing, and that part."""
    gone = rng.choice([piece for piece in drawing if not _under(piece, drawing, -1)])
    return [piece for piece in drawing if piece != gone], gone


def _places(drawing: Drawing, length: float) -> Iterator[Piece]:
    """Where one more would stand firmly, against a face or on top."""
    for other, along, across, up in itertools.product(drawing, range(-6, 7), range(-2, 3), (0, 1)):
        piece = Piece(other.x + along / 2, other.y + across / 2, other.level + up, length)
        gaps = sorted([abs(along) / 2 - (other.length + length) / 2, abs(across) / 2 - 1])
        under = _under(piece, drawing)
        is_firm = not piece.level or (
            bool(under)
            and min(one.x - one.length / 2 for one in under) < piece.x < max(one.x + one.length / 2 for one in under)
            and min(one.y for one in under) - 0.5 < piece.y < max(one.y for one in under) + 0.5
        )
        if is_firm and not _under(piece, drawing, 0) and gaps[0] < 0 and (gaps[1] < 0 if up else gaps[1] == 0):
            yield piece


def near_miss(drawing: Drawing, fault: str, rng: Random) -> Drawing:
    """With a part `missing`, `shifted` by half a block or more, or `extra`."""
    rest, piece = (drawing, Piece(0, 0, -1)) if fault == "extra" else lacking(drawing, rng)
    return rest if fault == "missing" else [*rest, rng.choice(sorted(set(_places(rest, piece.length)) - {piece}))]


def exactly(drawing: Drawing) -> list[SceneObject]:
    blocks = blocks_for(drawing, Random(0), 0.04, "")
    return [
        one.at((0.04 * x, 0.04 * y, 0.04 * level + 0.02)) for one, (x, y, level, _) in zip(blocks, drawing, strict=True)
    ]


def stands(drawing: Drawing, parts: Sequence[SceneObject]) -> bool:
    """Whether each part is square, and within a quarter block of its own place in the drawing, some way round."""
    if len(parts) != len(drawing):
        return False
    width, ideal = parts[0].size[2], np.array(drawing)
    heading = np.angle(np.exp(4j * np.array([part.yaw for part in parts])).sum()) / 4
    if any(abs(math.remainder(part.yaw - heading, math.pi / 2)) > _ASKEW for part in parts):
        return False
    centres = np.array([complex(*part.position[:2]) for part in parts])
    rest = [(10 * (part.bottom / width), max(part.size) / width) for part in parts]
    wanted, is_unlike = ideal[:, :2] - ideal[:, :2].mean(0), cdist(rest, ideal[:, 2:] * (10, 1)) > 0.9
    for quarters, hand, error in itertools.product(range(4), (-1, 1), np.radians([0, -2, 2, -4, 4])):
        turned = (centres - centres.mean()) * np.exp(-1j * (heading + quarters * math.pi / 2 + error)) / width
        seen = np.c_[turned.real, hand * turned.imag]
        pitches = np.clip(seen.std(0) / (wanted.std(0) + 1e-9), 1, 1 + _WIDEST_GAP / width)
        misses = cdist(seen, wanted * pitches) + 9 * is_unlike
        if misses[linear_sum_assignment(misses)].max() < _ASTRAY:
            return True
    return False
