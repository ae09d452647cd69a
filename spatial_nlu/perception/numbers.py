"""Reading the number on a block, by matching each visible face against every number's picture."""

import math
from functools import cache

import cv2
import numpy as np

from spatial_nlu.perception.rectangles import axes_of
from spatial_nlu.perception.view import Floats, View
from spatial_nlu.world.looks import face
from spatial_nlu.world.scene import SceneObject

_SIDE = 28  # samples across the middle of a face
_MIDDLE = 0.76
_SHIFT = 2  # samples of misalignment that are searched, each way
_CANDIDATES = np.arange(100)
_USUAL = (_CANDIDATES >= 1) & (_CANDIDATES <= 20)


@cache
def _templates() -> Floats:
    """[number and quarter turn, sample]."""
    margin = 64 * (1 - _MIDDLE)
    crops = (face(int(n)).resize((_SIDE, _SIDE), box=(margin, margin, 128 - margin, 128 - margin)) for n in _CANDIDATES)
    blurred = (cv2.GaussianBlur(np.asarray(crop, np.float32) / 255, (0, 0), 0.7) for crop in crops)
    return _standardised(np.array([np.rot90(picture, turn).ravel() for picture in blurred for turn in range(4)]))


def read_number(view: View, item: SceneObject) -> int | None:
    x, y, z = axes_of(item) * np.array(item.size)[:, None] / 2
    faces = [(z, x, y), (-y, x, z), (x, y, z), (y, -x, z), (-x, -y, z)]
    evidence, best = np.zeros(len(_CANDIDATES)), np.zeros(len(_CANDIDATES))
    blankness = 0.0
    for index, (outward, right, up) in enumerate(faces):
        if matched := _match(view, item.position + outward, right, up, turns=4 if index == 0 else 1):
            likeness, weight, share = matched
            blankness += weight * (1 if not likeness.any() else -1)
            evidence -= weight * np.log(1.02 - likeness**2)
            best = np.maximum(best, likeness)
            if index == 0 and share > 0.95 and _is_plain(likeness):
                break
    number = int((evidence * np.where(_USUAL, 1, 0.8)).argmax())
    return number if best[number] > 0.65 and blankness < 0 else None


def _is_plain(likeness: Floats) -> bool:
    """Whether a top in full view is blank, or shows one number beyond doubt, so that the sides need not be read."""
    second, first = np.sort(likeness)[-2:]
    return bool(first == 0 or (first > 0.8 and first - second > 0.04))


def _match(view: View, centre: Floats, right: Floats, up: Floats, turns: int) -> tuple[Floats, float, float] | None:
    """Each number's correlation with one face, how many pixels speak for it, and the share in view; None if hidden."""
    corners, _ = view.project(np.array([centre - right - up, centre + right - up, centre - right + up]))
    (a, b), (c, d) = (corners[1:] - corners[0]).tolist()
    area = b * c - a * d  # negative for a face that is turned away
    if area < 9 * max(math.hypot(a, b), math.hypot(c, d)):
        return None
    step = 2 * _MIDDLE / _SIDE
    to_face = np.column_stack([step * right, -step * up, centre + (0.5 - _SIDE / 2 - _SHIFT) * step * (right - up)])
    picture, cover = view.rectified(to_face, _SIDE + 2 * _SHIFT)
    inner = np.s_[_SHIFT:-_SHIFT, _SHIFT:-_SHIFT]
    is_seen = (np.abs(cover[inner]) < 0.007).ravel()
    samples = picture[inner].ravel()[is_seen]
    if (share := len(samples) / len(is_seen)) < 0.5:
        return None
    mean, deviation = cv2.meanStdDev(samples)
    if deviation < 0.12 * mean:
        return np.zeros(len(_CANDIDATES)), area * share, share
    shifted = np.lib.stride_tricks.sliding_window_view(picture, (_SIDE, _SIDE)).reshape(-1, _SIDE**2)
    templates = _templates()[:: 4 // turns]
    if share < 1:
        templates, shifted = _standardised(templates.compress(is_seen, 1)), shifted.compress(is_seen, 1)
    likeness = templates @ _standardised(shifted).T
    return likeness.reshape(len(_CANDIDATES), -1).max(1).clip(0), area * share, share


def _standardised(rows: Floats) -> Floats:
    centred = rows - rows.mean(1, keepdims=True)
    return np.asarray(centred / (np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None] + 1e-6))
