"""One RGB-D picture, and the state of the arm's joints."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spatial_nlu.world.errors import InputError

MAX_SIDE = 4096  # pixels
Vector = NDArray[np.float64]


def check_size(width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise InputError(f"A frame has {width} x {height} pixels; each side must have 1 to {MAX_SIDE}.")


@dataclass(frozen=True)
class Frame:
    color: NDArray[np.uint8]  # RGB
    depth: NDArray[np.float32]  # metres along the optical axis, 0 for a hole
    intrinsics: Vector  # 3x3
    stamp: float

    def __post_init__(self) -> None:
        for height, width in (self.color.shape[:2], self.depth.shape):
            check_size(width, height)
        if not (np.isfinite(self.intrinsics).all() and np.linalg.det(self.intrinsics) > 0):
            raise InputError(f"The camera's intrinsics are those of no lens: {self.intrinsics.ravel().tolist()}.")


@dataclass(frozen=True)
class Joints:
    """By joint name."""

    positions: dict[str, float]
    velocities: dict[str, float]
    stamp: float


@dataclass(frozen=True)
class Trajectory:
    """Rows are instants and columns are the cell's joints. Times are seconds from its start.

    Between the times `aloft`, the gripper is clear of everything however wide it is, and would stay so in a halt.
    """

    times: Vector
    positions: Vector
    velocities: Vector
    aloft: tuple[float, float] | None = None
