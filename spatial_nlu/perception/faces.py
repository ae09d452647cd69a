"""Cutting the foreground into faces, along dark edges and changes of colour or depth."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from spatial_nlu.perception.colors import hue, paint_of
from spatial_nlu.perception.view import Floats, Mask, Pixels, View

_MIN_PIXELS = 24
_DEPTH_STEP = 7  # in pixel widths
_GROWTH = 3  # pixels by which a face takes back the edges around it


@dataclass
class Face:
    """`core` is surely on the face; `points` reaches out to its edges."""

    pixels: Pixels
    core: Floats
    points: Floats
    paint: Floats
    top: float
    is_level: bool
    normal: Floats | None  # of a flat upright face, towards the camera

    @cached_property
    def hue(self) -> Floats:
        return hue(self.paint)

    @cached_property
    def bounds(self) -> tuple[list[float], list[float]]:
        """The least and the greatest x, y and z of its core."""
        return self.core.min(0).tolist(), self.core.max(0).tolist()

    @property
    def middle(self) -> tuple[float, float]:
        low, high = self.bounds
        return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2

    @property
    def width(self) -> float:
        """Of its bounds, corner to corner, seen from above."""
        return math.dist(self.bounds[0][:2], self.bounds[1][:2])


def find_faces(view: View, foreground: Mask) -> list[Face]:
    x, y, width, height = cv2.boundingRect(cv2.dilate(foreground.view(np.uint8), np.ones((11, 11), np.uint8)))
    if not width:
        return []
    window = np.s_[y : y + height, x : x + width]
    depth, inside, step = view.depth[window], foreground[window], _DEPTH_STEP * view.pixel_size
    uncut = inside & ~find_cuts(view.color[window], depth, step)
    count, labels = cv2.connectedComponents(uncut.view(np.uint8), connectivity=4)
    members = np.flatnonzero(inside)
    cores = np.asarray(labels, np.int32).take(members)
    cores *= (np.bincount(cores) >= _MIN_PIXELS).take(cores)
    labels.ravel()[members] = cores
    _grow(labels, members.compress(cores == 0), depth, step * 0.6)

    grown = labels.take(members).astype(np.min_scalar_type(count))  # short integers are sorted in linear time
    order = np.argsort(grown, kind="stable")
    members, is_core = members.take(order), cores.take(order) > 0
    pixels = members + members // width * (view.depth.shape[1] - width) + (y * view.depth.shape[1] + x)
    ends = np.cumsum(np.bincount(grown)).tolist()
    return [_describe(view, pixels[a:b], is_core[a:b]) for a, b in itertools.pairwise(ends) if b > a]


def find_cuts(color: np.ndarray, depth: np.ndarray, depth_step: float) -> Mask:
    red, green, blue = cv2.split(color)
    bright = cv2.max(cv2.max(red, green), blue)
    paint = cv2.morphologyEx(cv2.medianBlur(bright, 3), cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    pair = np.ones((2, 2), np.uint8)
    red, green, blue = cv2.split(cv2.morphologyEx(color, cv2.MORPH_GRADIENT, pair))
    change = cv2.max(cv2.max(red, green), blue)
    level = paint.astype(np.float32)
    is_dark = bright < 0.84 * level - 3
    return np.asarray(
        is_dark | (change > 0.16 * level + 12) | (cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, pair) > depth_step)
    )


def _grow(labels: np.ndarray, loose: Pixels, depth: np.ndarray, depth_step: float) -> None:
    """Spread the labels a little way over the `loose` pixels, wherever the surface goes on."""
    grown, depths, width = labels.ravel(), depth.ravel(), labels.shape[1]
    for _ in range(_GROWTH):
        best, least, own = np.zeros(len(loose), grown.dtype), np.full(len(loose), depth_step, np.float32), depths[loose]
        for offset in (-1, 1, -width, width):
            label, step = (
                grown.take(loose + offset, mode="clip"),
                np.abs(depths.take(loose + offset, mode="clip") - own),
            )
            is_better = (label > 0) & (step < least)
            best, least = np.where(is_better, label, best), np.where(is_better, step, least)
        grown[loose] = best
        loose = loose.compress(best == 0)


def _describe(view: View, pixels: Pixels, is_core: Mask) -> Face:
    """Points are kept with the axis first, on which numpy is several times quicker."""
    inner, points = pixels[is_core], view.points(pixels).T
    core = points.compress(is_core, 1)
    heights, paint = np.sort(core[2]), paint_of(view.colors(inner))
    at_top = np.abs(core[2] - heights[int(0.85 * len(heights))]) < 0.0025
    centre = core.sum(1) / len(inner)
    offsets = core - centre[:, None]
    (xx, xy, _), (_, yy, _), (_, _, zz) = (offsets @ offsets.T / (len(inner) - 1)).tolist()
    thickness = math.sqrt(abs((xx + yy) / 2 - math.hypot((xx - yy) / 2, xy)))
    is_thin, share = thickness < 0.0009 + 0.2 * view.pixel_size, np.count_nonzero(at_top) / len(inner)
    is_flat = share > 0.75 or (share > 0.3 and not is_thin and np.std(core[2, at_top]) < 0.001)
    if is_flat and not (is_thin and thickness < math.sqrt(zz)):
        level = core.compress(at_top, 1)
        top = float(np.sort(level[2])[level.shape[1] // 2])
        return Face(
            inner[at_top], level.T, points.compress(np.abs(points[2] - top) < 0.002, 1).T, paint, top, True, None
        )
    along = math.atan2(2 * xy, xx - yy) / 2
    facing = np.array([-math.sin(along), math.cos(along)])
    facing *= np.sign(facing @ (view.camera[:2] - core[:2, 0]))
    beside = (points[2] > heights[0]) & (points[2] < heights[-1])
    if is_thin:
        beside &= np.abs(facing @ (points[:2] - centre[:2, None])) < 0.002
    top = float(heights[int(0.98 * len(heights))]) + 0.002
    return Face(inner, core.T, points.compress(beside | is_core, 1).T, paint, top, False, facing if is_thin else None)
