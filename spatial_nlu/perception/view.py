"""A frame seen from the table: a point for each pixel, true colours, and what is not table."""

from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import Frame

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Pixels = NDArray[np.intp]  # indices into the flattened image

_ABOVE_TABLE = 0.004
_OVERHANG = 0.03
_MAX_HEIGHT = 0.34  # the arm waits above this
_DEPTH_JUMP = 0.02


@lru_cache(maxsize=2)
def _rays(shape: tuple[int, int], to_table: bytes) -> NDArray[np.float32]:
    rows, columns = np.indices(shape)
    return np.tensordot(np.frombuffer(to_table).reshape(3, 3), [columns, rows, np.ones(shape)], 1).astype(np.float32)


class View:
    """Pixel arrays are indexed [row, column]; `xyz` has the axis first."""

    def __init__(self, frame: Frame, cell: Cell) -> None:
        if frame.depth.shape != frame.color.shape[:2]:
            raise InputError(
                f"The depth image is {frame.depth.shape} but the colour image {frame.color.shape[:2]}: align them."
            )
        self.camera = np.array(cell.camera.position)
        self._to_pixels = frame.intrinsics @ cell.camera.rotation.T
        self.pixel_size = float(np.linalg.norm(self.camera) / frame.intrinsics[0, 0])
        self.depth = cv2.medianBlur(frame.depth, 3)
        self.xyz = _rays(self.depth.shape, np.linalg.inv(self._to_pixels).tobytes()) * self.depth
        self.xyz += self.camera.astype(np.float32)[:, None, None]
        x, y, z = self.xyz
        outside = np.maximum(
            np.abs(x) - np.float32(cell.table.size[0] / 2), np.abs(y) - np.float32(cell.table.size[1] / 2)
        )
        level = (np.abs(z) <= _ABOVE_TABLE) & (outside < -0.002)
        sample = frame.color[::6, ::6][level[::6, ::6]]
        if len(sample) < 20:
            raise InputError(
                "The camera sees no table where the cell file puts it: check its pose and the depth's units."
            )

        # The table's colour is known, so its look gives the light on every upward face.
        table = np.array(cell.table.color)
        gains = table / np.maximum(np.median(sample, axis=0), 1)
        self.color = cv2.transform(frame.color, np.diag(gains))
        smooth = cv2.blur(self.color, (3, 3))
        unlike_table = cv2.inRange(smooth, np.floor(table * 0.85 - 4), np.ceil(table * 1.13 + 4)) == 0
        raised = (z > _ABOVE_TABLE) & (self.depth > 0)
        intruder = self._cut_off(raised)
        raised &= z < _MAX_HEIGHT
        self.foreground: Mask = ((raised & (outside < _OVERHANG)) | (level & unlike_table)) & ~intruder
        self.is_obstructed = bool(np.count_nonzero(outside[intruder & raised] < 0) > 50)

    def _cut_off(self, raised: Mask) -> Mask:
        """What reaches in from outside the picture: the arm, or someone's hand."""
        if not (raised[[0, -1]].any() or raised[:, [0, -1]].any()):
            return np.zeros_like(raised)
        jumps = cv2.morphologyEx(self.depth, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _DEPTH_JUMP
        framed = np.pad((raised & ~jumps).view(np.uint8), 1, constant_values=1)
        cv2.floodFill(framed, None, (0, 0), (2,))
        return cv2.dilate((framed[1:-1, 1:-1] == 2).view(np.uint8), np.ones((5, 5), np.uint8)) > 0

    def points(self, pixels: Pixels) -> Floats:
        return self.xyz.reshape(3, -1).take(pixels, 1).T

    def colors(self, pixels: Pixels) -> Floats:
        return self.color.reshape(-1, 3).take(pixels, 0).astype(np.float32)

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """The (column, row) at which each point appears, and its depth."""
        projected = (points - self.camera) @ self._to_pixels.T
        return (projected[..., :2] / projected[..., 2:]).astype(np.float32), projected[..., 2]

    def rectified(self, to_plane: Floats, side: int) -> tuple[Floats, Floats]:
        """The brightness and the `cover` of a square grid, whose (column, row, 1) `to_plane` takes to a point."""
        homography, flags = self._to_pixels @ (to_plane - np.outer(self.camera, (0, 0, 1))), cv2.WARP_INVERSE_MAP
        red, green, blue = cv2.split(
            cv2.warpPerspective(self.color, homography, (side, side), flags=flags | cv2.INTER_LINEAR)
        )
        seen = cv2.warpPerspective(self.depth, homography, (side, side), flags=flags | cv2.INTER_NEAREST)
        (across, down, start), steps = homography[2], np.arange(side)
        depths = start + across * steps + down * steps[:, None]
        return cv2.max(cv2.max(red, green), blue).astype(np.float32), np.where(seen > 0, depths - seen, -1.0)

    def cover(self, points: Floats) -> Floats:
        """How far in front of each point the seen surface lies; negative where the camera sees past it."""
        places, depths = self.project(points)
        seen = cv2.remap(
            self.depth, places.reshape(-1, *places.shape[-2:]), None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
        )
        seen = seen.reshape(depths.shape)
        return np.where(seen > 0, depths - seen, -1.0)


def clusters(points: Floats, reach: float, least: int) -> list[Pixels]:
    """Indices of the points, in groups of over `least`, within which no gap seen from above is much over `reach`."""
    if len(points) <= least:
        return []
    cells = tuple(((points[:, :2] - points[:, :2].min(0)) / reach).astype(int).T)
    grid = np.zeros((cells[0].max() + 1, cells[1].max() + 1), np.uint8)
    grid[cells] = 1
    owners = np.asarray(cv2.connectedComponents(grid)[1], np.int32)[cells]
    groups = np.split(np.argsort(owners, kind="stable"), np.cumsum(np.bincount(owners))[:-1])
    return [group for group in groups if len(group) > least]
