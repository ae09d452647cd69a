"""Boxes in a picture, as rows of x0, y0, x1, y1."""

import cv2
import numpy as np

from spatial_nlu.perception.view import Floats


def overlaps(these: Floats, those: Floats) -> Floats:
    """Intersection over union, for every pair."""
    low, high = np.maximum(these[:, None, :2], those[:, :2]), np.minimum(these[:, None, 2:], those[:, 2:])
    shared = (high - low).clip(0).prod(-1)
    return np.asarray(shared / (areas(these)[:, None] + areas(those) - shared + 1e-12))


def areas(boxes: Floats) -> Floats:
    return np.asarray((boxes[:, 2:] - boxes[:, :2]).prod(-1))


def distinct(boxes: Floats, scores: Floats, least: float, overlap: float) -> list[int]:
    """The best of each cluster of boxes, best first."""
    sized = np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])
    return [int(index) for index in cv2.dnn.NMSBoxes(sized.tolist(), scores.tolist(), least, overlap)]
