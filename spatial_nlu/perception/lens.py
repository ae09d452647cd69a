"""Taking a lens's distortion out of a frame."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import Frame


def pinhole(shape: tuple[int, ...], field_of_view: float) -> np.ndarray:
    """The intrinsics of an ideal lens that takes in this angle across."""
    focal = shape[1] / 2 / np.tan(field_of_view / 2)
    return np.array([[focal, 0, (shape[1] - 1) / 2], [0, focal, (shape[0] - 1) / 2], [0, 0, 1]])


def undistorted(frame: Frame, coefficients: tuple[float, ...]) -> Frame:
    """The coefficients are OpenCV's. Depth is not blended: that would invent surfaces at every edge."""
    if not np.isfinite(coefficients).all():
        raise InputError(f"The camera's distortion is that of no lens: {list(coefficients)}.")
    columns, rows = _sources(frame.depth.shape, frame.intrinsics.tobytes(), coefficients)
    color = np.asarray(cv2.remap(frame.color, columns, rows, cv2.INTER_LINEAR), np.uint8)
    return replace(
        frame, color=color, depth=np.asarray(cv2.remap(frame.depth, columns, rows, cv2.INTER_NEAREST), np.float32)
    )


@lru_cache(maxsize=2)
def _sources(
    shape: tuple[int, int], intrinsics: bytes, coefficients: tuple[float, ...]
) -> tuple[np.ndarray, np.ndarray]:
    matrix = np.frombuffer(intrinsics).reshape(3, 3)
    return cv2.initUndistortRectifyMap(matrix, np.array(coefficients), np.eye(3), matrix, shape[::-1], cv2.CV_32FC1)
