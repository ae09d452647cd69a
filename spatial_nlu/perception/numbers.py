"""Reading the number on a block, by matching each visible face against every number's picture."""

import math
from functools import cache

import cv2
import numpy as np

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
    return np.array([np.rot90(picture, turn).ravel() for picture in blurred for turn in range(4)])


def read_number(view: View, item: SceneObject) -> int | None:
    cos, sin = math.cos(item.yaw), math.sin(item.yaw)
    x, y, z = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) * np.array(item.size)[:, None] / 2
    faces = [(z, x, y), (-y, x, z), (x, y, z), (y, -x, z), (-x, -y, z)]
    evidence, best = np.zeros(len(_CANDIDATES)), np.zeros(len(_CANDIDATES))
    blankness = 0.0
    for index, (outward, right, up) in enumerate(faces):
        if matched := _match(view, item.position + outward, right, up, turns=4 if index == 0 else 1):
            likeness, weight = matched
            blankness += weight * (1 if not likeness.any() else -1)
            evidence -= weight * np.log(1.02 - likeness**2)
            best = np.maximum(best, likeness)
    number = int((evidence * np.where(_USUAL, 1, 0.8)).argmax())
    return number if best[number] > 0.65 and blankness < 0 else None


def _match(view: View, centre: Floats, right: Floats, up: Floats, turns: int) -> tuple[Floats, float] | None:
    """Each number's correlation with one face, and how many pixels speak for it; None for a hidden face."""
    corners, _ = view.project(np.array([centre - right - up, centre + right - up, centre - right + up]))
    (a, b), (c, d) = corners[1:] - corners[0]
    area = b * c - a * d  # negative for a face that is turned away
    if area < 9 * max(math.hypot(a, b), math.hypot(c, d)):
        return None
    steps = (np.arange(-_SHIFT, _SIDE + _SHIFT) + 0.5 - _SIDE / 2) * 2 * _MIDDLE / _SIDE
    points = centre + steps[None, :, None] * right - steps[:, None, None] * up
    inner = np.s_[_SHIFT:-_SHIFT, _SHIFT:-_SHIFT]
    is_seen = (np.abs(view.cover(points[inner])) < 0.007).ravel()
    picture = cv2.remap(view.color, view.project(points)[0], None, cv2.INTER_LINEAR).max(-1).astype(np.float32)
    samples = picture[inner].ravel()[is_seen]
    if is_seen.mean() < 0.5:
        return None
    if samples.std() < 0.12 * samples.mean():
        return np.zeros(len(_CANDIDATES)), float(area * is_seen.mean())
    shifted = np.lib.stride_tricks.sliding_window_view(picture, (_SIDE, _SIDE)).reshape(-1, _SIDE**2)
    likeness = _standardised(_templates()[:: 4 // turns, is_seen]) @ _standardised(shifted[:, is_seen]).T
    return likeness.reshape(len(_CANDIDATES), -1).max(1).clip(0), float(area * is_seen.mean())


def _standardised(rows: Floats) -> Floats:
    centred = rows - rows.mean(1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6))
