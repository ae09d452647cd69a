"""Whatever stands on the table and is no known kind of object: the arm must still avoid it."""

import cv2
import numpy as np

from spatial_nlu.perception.rectangles import Rectangle
from spatial_nlu.perception.view import Mask, View
from spatial_nlu.world.scene import UNKNOWN, SceneObject

_MARGIN = 0.006  # this near to a known object, a point is part of it
_MIN_HEIGHT = 0.012
_MIN_AREA = 0.02**2


def find_leftovers(view: View, foreground: Mask, known: list[SceneObject]) -> list[SceneObject]:
    """A box, down to the table, around each sizeable patch that no known object accounts for."""
    pixels = np.flatnonzero(foreground & (view.xyz[2] > _MIN_HEIGHT))
    points = view.points(pixels)
    for item in known:
        is_outside = (Rectangle.of(item).outside(points[:, :2]) > _MARGIN) | (points[:, 2] > item.top + _MARGIN)
        pixels, points = pixels[is_outside], points[is_outside]
    if len(pixels) * view.pixel_size**2 < _MIN_AREA:
        return []
    mask = np.zeros(foreground.shape, np.uint8)
    mask.flat[pixels] = 1
    labels = np.asarray(cv2.connectedComponents(mask)[1], np.int32).flat[pixels]
    leftovers = []
    for label in np.flatnonzero(np.bincount(labels) * view.pixel_size**2 > _MIN_AREA):
        patch = points[labels == label]
        box, top = (
            Rectangle.around(patch[:, :2], np.radians(cv2.minAreaRect(patch[:, :2].copy())[2]), 0),
            float(patch[:, 2].max()),
        )
        (x, y), (width, depth) = box.centre, box.size + _MARGIN
        leftovers.append(
            SceneObject(id="?", label=UNKNOWN, position=(x, y, top / 2), size=(width, depth, top), yaw=box.yaw)
        )
    return leftovers
