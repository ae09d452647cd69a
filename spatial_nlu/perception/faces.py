"""Cutting the foreground into faces, along dark edges and changes of colour or depth."""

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


def find_faces(view: View, foreground: Mask) -> list[Face]:
    x, y, width, height = cv2.boundingRect(cv2.dilate(foreground.view(np.uint8), np.ones((11, 11), np.uint8)))
    if not width:
        return []
    window = np.s_[y : y + height, x : x + width]
    depth, inside, step = view.depth[window], foreground[window], _DEPTH_STEP * view.pixel_size
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        (inside & ~find_cuts(view.color[window], depth, step)).view(np.uint8), connectivity=4
    )
    labels *= (stats[:, cv2.CC_STAT_AREA] >= _MIN_PIXELS)[np.asarray(labels, np.int32)]
    is_core = labels.ravel() > 0
    grown = _grow(labels, inside, depth, step * 0.6)

    members = np.flatnonzero(grown)
    members = members[np.argsort(grown[members], kind="stable")]
    faces = []
    for local in np.split(members, np.searchsorted(grown[members], np.arange(1, count))):
        if len(local):
            pixels = (local // width + y) * view.depth.shape[1] + local % width + x
            faces.append(_describe(view, pixels, is_core[local]))
    return faces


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


def _grow(labels: np.ndarray, inside: Mask, depth: np.ndarray, depth_step: float) -> np.ndarray:
    """Flattened labels, spread a little way over the cuts wherever the surface goes on."""
    grown, depths, width = labels.ravel().copy(), depth.ravel(), labels.shape[1]
    loose = np.flatnonzero(inside.ravel() & (grown == 0))
    for _ in range(_GROWTH):
        neighbours = (loose[:, None] + [-1, 1, -width, width]).clip(0, len(grown) - 1)
        steps = np.where(grown[neighbours] > 0, np.abs(depths[neighbours] - depths[loose, None]), np.inf)
        joins = steps.min(1, initial=np.inf) < depth_step
        grown[loose[joins]] = grown[neighbours[joins, steps[joins].argmin(1)]]
        loose = loose[~joins]
    return grown


def _describe(view: View, pixels: Pixels, is_core: Mask) -> Face:
    points = view.points(pixels)
    core = points[is_core]
    heights = np.sort(core[:, 2])
    high = heights[int(0.85 * len(heights))]
    at_top = np.abs(core[:, 2] - high) < 0.0025
    paint = paint_of(view.colors(pixels[is_core]))
    spreads, axes = np.linalg.eigh(np.cov(core[:, :2].T))
    thickness = np.sqrt(abs(spreads[0]))
    is_thin = thickness < 0.0009 + 0.2 * view.pixel_size
    if at_top.mean() > 0.75 or (at_top.mean() > 0.3 and not is_thin and np.std(core[at_top, 2]) < 0.001):
        top = float(np.median(core[at_top, 2]))
        if not (is_thin and thickness < np.std(core[:, 2])):
            return Face(
                pixels[is_core][at_top],
                core[at_top],
                points[np.abs(points[:, 2] - top) < 0.002],
                paint,
                top,
                True,
                None,
            )
    facing = axes[:, 0] * np.sign(axes[:, 0] @ (view.camera[:2] - core[0, :2]))
    beside = (points[:, 2] > heights[0]) & (points[:, 2] < heights[-1])
    if is_thin:
        beside &= np.abs((points[:, :2] - core[:, :2].mean(0)) @ facing) < 0.002
    top = float(heights[int(0.98 * len(heights))]) + 0.002
    return Face(pixels[is_core], core, points[beside | is_core], paint, top, False, facing if is_thin else None)
