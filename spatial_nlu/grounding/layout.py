"""A scene's geometry as arrays. It holds no labels, so nothing built on it learns which object is which."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spatial_nlu.grounding.meaning import COMPASS, GRID
from spatial_nlu.world.scene import Scene

Array = NDArray[np.floating[Any]]

BEARINGS = 12
OBJECT_FEATURES = 30
_TIE = 0.004  # positions closer than this rank about equal
_SIZE_TIE = 0.015  # and so do sizes within this ratio
_UNITS = np.array([np.divide(signs, np.hypot(*signs)) for signs in COMPASS.values()], np.float32)
_ANGLES = np.arange(BEARINGS) * 2 * np.pi / BEARINGS
_BEARING_UNITS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1).astype(np.float32)


def sigmoid(x: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2), np.float32)


@dataclass(frozen=True)
class Layout:
    """Pair arrays are indexed [object, other]. The last axes follow the tuples of `meaning`."""

    table: Array
    flat: bool
    uniform: bool  # every object has one size and colour
    centres: Array
    halves: Array  # half extents along the table's axes
    widths: Array
    distances: Array  # in ties
    relations: Array  # 0..1, by PAIR_RELATIONS
    bearings: Array  # 0..1: the other lies near, in each of BEARINGS directions
    lines: Array  # 0..1: the other is in the same column, the same row
    beyond: Array  # 0..1: the other is in a line further left, right, front, back
    groups: Array  # 0..1, by FIXED_GROUPS
    keys: Array  # in ties, by FIXED_KEYS
    features: Array
    cells: Array  # [object, axis, GRID]: the footprint on the U-Net's grid

    @property
    def suits_field(self) -> bool:
        """Like blocks, and few enough: the field's cost grows with the square of their number."""
        return self.uniform and len(self.widths) <= 32

    @classmethod
    def of(cls, scene: Scene) -> "Layout":
        objects = scene.objects
        table = np.array(scene.table, np.float32)
        centres = np.array([item.position for item in objects], np.float32)
        sizes = np.array([item.size for item in objects], np.float32)
        yaws = np.array([0 if item.is_round else item.yaw for item in objects], np.float32)
        halves = sizes / 2
        halves[:, :2] = np.abs(np.cos(yaws))[:, None] * halves[:, :2] + np.abs(np.sin(yaws))[:, None] * halves[:, 1::-1]
        widths = sizes[:, :2].mean(1)
        xy, others = centres[:, :2], 1 - np.eye(len(objects), dtype=np.float32)

        # Until they are returned, axes and directions come first: numpy is slow along a short last axis.
        planar, reaches = np.ascontiguousarray(xy.T), np.ascontiguousarray(halves[:, :2].T)
        offsets = planar[..., None] - planar[:, None]
        spans, distances = np.abs(offsets), np.hypot(*offsets)
        headings = offsets / (distances + 1e-6)
        gaps = np.hypot(*np.maximum(spans - reaches[..., None] - reaches[:, None], 0))
        scale = (widths[:, None] + widths) / 2

        bottoms, tops = centres[:, 2] - halves[:, 2], centres[:, 2] + halves[:, 2]
        hollow = np.array([item.is_container for item in objects])
        over = (spans < reaches[:, None] + 0.4 * reaches[..., None]).all(0) * others
        within = hollow & (widths[:, None] < widths)
        on = over * np.where(hollow, within & (bottoms[:, None] > bottoms - 0.003), bottoms[:, None] > centres[:, 2])
        resting = on * np.where(hollow | (bottoms[:, None] < tops + 0.01), 1, 0.3).astype(np.float32)
        apart = others * (1 - np.maximum(on, on.T))

        cosines, leads = _along(_UNITS, headings), _along(_UNITS[:4], offsets)
        squareness = np.square(np.square(np.square(np.maximum(cosines, 0))))  # much faster than a power
        nearness = np.exp(-gaps / (3 * scale))
        compass = sigmoid(9 * (cosines - 0.55)) * (0.5 + 0.5 * squareness) * (apart * (0.4 + 0.6 * nearness))
        near = apart / (1 + (gaps / scale) ** 2)
        lines = sigmoid(12 * (0.6 - spans / scale))
        pairs = [resting, resting.T, near, lines[1] * apart, lines[0] * apart]
        bearings = np.exp(9 * (_along(-_BEARING_UNITS, headings) - 1)) * (apart * (0.3 + 0.7 * nearness))

        room = np.where(apart > 0, gaps / scale, 8).min(1).clip(max=8)
        touching = apart * sigmoid(8 * (0.7 - gaps / scale))
        neighbours = touching.sum(1)
        level, load = (on * ~hollow).sum(1), on.sum(0)
        stacked, covered, tower = level > 0, load > 0, level + load * ~hollow > 0
        alone = sigmoid(4 * (room - 0.9)) * ~tower
        everything = np.ones_like(room)
        groups = [everything, alone, stacked, covered, tower, ~covered, np.exp(-2 * (neighbours - 1) ** 2), neighbours]

        bulk, height, length = (
            np.log(size) / _SIZE_TIE for size in (sizes.prod(1) ** (1 / 3), sizes[:, 2], sizes.max(1))
        )
        radius = np.hypot(xy[:, 0], xy[:, 1]) / _TIE
        keys = np.column_stack(
            [
                0 * room,
                xy @ _UNITS.T / _TIE,
                bulk,
                -bulk,
                height,
                -height,
                length,
                tops / _TIE,
                -tops / _TIE,
                -radius,
                radius,
                10 * room,
            ]
        )
        features = np.column_stack(
            [
                2 * xy / table,
                np.abs(2 * xy / table),
                (xy - xy.mean(0)) / (2 * xy.std(0) + 0.02),
                (touching * (cosines > 0.92)).max(2).T,
                (lines * apart).sum(2).T.clip(max=6) / 3,
                (leads < -0.02).sum(2).T.clip(max=3) / 3,
                np.column_stack([stacked, covered, tower, level / 2, load / 2, hollow, alone]).clip(max=2),
                room / 4,
                neighbours.clip(max=6) / 3,
                near.sum(1).clip(max=8) / 3,
            ]
        )
        cell_size = table[:, None] / GRID
        reach = halves[:, :2, None] + cell_size / 2 - np.abs(cell_centres(table) - xy[..., None])
        return cls(
            table=table,
            flat=scene.flat,
            uniform=bool(np.ptp(sizes, axis=0).max() < 0.003) and len({item.color for item in objects}) == 1,
            centres=centres,
            halves=halves,
            widths=widths,
            distances=(distances + gaps) / (2 * _TIE),
            relations=_by_pair(np.stack([*compass, *pairs], dtype=np.float32)),
            bearings=_by_pair(bearings),
            lines=_by_pair(lines),
            beyond=_by_pair((leads < 0) * (1 - lines.repeat(2, axis=0))),
            groups=np.column_stack(groups).clip(max=1).astype(np.float32),
            keys=(keys - keys.mean(0)).astype(np.float32),
            features=features.astype(np.float32),
            cells=(reach / cell_size).clip(0, 1),
        )


def _along(units: Array, vectors: Array) -> Array:
    return np.asarray(np.einsum("ua,ajk->ujk", units, vectors))


def _by_pair(planes: Array) -> Array:
    return np.ascontiguousarray(np.moveaxis(planes, 0, -1))


def cell_centres(table: Array) -> Array:
    """[axis, GRID]: where the U-Net's cells are."""
    return np.asarray(table[:, None] * ((np.arange(GRID) + 0.5) / GRID - 0.5), np.float32)
