"""The part of a picture that a model is shown."""

import itertools

import numpy as np
from PIL import Image, ImageOps

from spatial_nlu.perception.rectangles import axes_of
from spatial_nlu.perception.view import Floats, Mask, View
from spatial_nlu.world.scene import UNKNOWN, SceneObject

_CONTEXT = 1.15  # a crop takes in a little of what sticks out
_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
_LEAST_SIZE = 0.012
_SLACK = 0.004


def is_scrap(item: SceneObject) -> bool:
    return sorted(item.size)[1] < _LEAST_SIZE


def is_part(item: SceneObject) -> bool:
    """A scrap of a regular shape, or a handle. Any other irregular object reaches down to the table."""
    return item.bottom > _LEAST_SIZE / 2 if item.label == UNKNOWN else is_scrap(item)


def outline(view: View, item: SceneObject) -> tuple[int, int, int, int]:
    pixels = view.project(item.position + _CORNERS * item.size * _CONTEXT @ axes_of(item))[0]
    (left, top), (right, bottom) = np.floor(pixels.min(0)).astype(int) - 2, np.ceil(pixels.max(0)).astype(int) + 2
    return left, top, right, bottom


def alone(view: View, item: SceneObject, others: list[SceneObject]) -> Image.Image:
    """With its neighbours painted out, so that a bowl is not taken for what is in it."""
    left, top, right, bottom = outline(view, item)
    window = np.s_[max(top, 0) : max(bottom, 1), max(left, 0) : max(right, 1)]
    color, points = view.color[window].copy(), np.moveaxis(view.xyz, 0, -1)[window]
    if not color.size:
        return Image.new("RGB", (1, 1))
    is_own, is_other = _is_within(points, item), np.zeros(color.shape[:2], bool)
    for other in others:
        if not is_part(other):
            is_other |= _is_within(points, other) & (~is_own | (np.prod(other.size) < np.prod(item.size)))
    table = view.color[::8, ::8][~view.foreground[::8, ::8] & (np.abs(view.xyz[2, ::8, ::8]) < _SLACK)]
    color[is_other & view.foreground[window]] = np.median(table, 0) if len(table) else 0
    return squared(Image.fromarray(color))


def squared(crop: Image.Image, margin: float = 1.0) -> Image.Image:
    """Padded, since words tell a long thing from a round one and a stretched crop does not."""
    side, edge = max(crop.size), tuple(np.median(np.asarray(crop)[[0, -1]], (0, 1)).astype(int).tolist())
    return ImageOps.expand(ImageOps.pad(crop, (side, side), color=edge), round(side * (margin - 1) / 2), edge)


def _is_within(points: Floats, item: SceneObject) -> Mask:
    return np.asarray((np.abs((points - item.position) @ axes_of(item).T) < np.divide(item.size, 2) + _SLACK).all(-1))
