"""One RGB-D picture, and the state of the arm's joints."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Frame:
    color: NDArray[np.uint8]  # RGB
    depth: NDArray[np.float32]  # metres along the optical axis, 0 for a hole
    intrinsics: Vector  # 3x3
    stamp: float


@dataclass(frozen=True)
class Joints:
    """By joint name."""

    positions: dict[str, float]
    velocities: dict[str, float]
    stamp: float


@dataclass(frozen=True)
class Trajectory:
    """Rows are instants and columns are the cell's joints. Times are seconds from its start."""

    times: Vector
    positions: Vector
    velocities: Vector
