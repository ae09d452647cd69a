"""Objects in a flat scene, from one overhead picture with no depth."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np
import shapely

from spatial_nlu.perception.colors import color_name, hue_gap, paint_of
from spatial_nlu.perception.faces import find_cuts
from spatial_nlu.perception.solids import Solid
from spatial_nlu.perception.view import Floats, Mask, View
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.geometry import fits_inside, footprint, overlapping
from spatial_nlu.world.scene import UNKNOWN, SceneObject, Shape

# What a webcam cannot measure, unless the cell file says. A block is taken to be a cube.
HEIGHTS = {"card": 0.002, "cylinder": 0.04, "bowl": 0.04, "tray": 0.02, UNKNOWN: 0.12}
_MIN_WIDTH, _MAX_BLOCK, _MIN_CONTAINER = 0.016, 0.07, 0.09
_CARD = (0.059, 0.084)  # a playing card, within its edge
_LEAN = 0.02  # how far past the table's edge the top of something on it may seem to be
_EDGE = 0.002  # the dark edge round a face, which its patch of paint stops short of


def see_from_above(frame: Frame, cell: Cell) -> tuple[View, list[Solid], list[SceneObject]]:
    """A view with the depth that the objects would give; those of known kinds; and the rest."""
    picture = _Picture(frame, cell)
    found, unknown, intruder = list[SceneObject](), list[SceneObject](), np.zeros(frame.depth.shape, bool)
    for patch in picture.patches():
        items = patch.explain()
        if patch.share_covered(items) > 0.8:
            found += items
        elif patch.reaches_edge:
            intruder[patch.window] |= patch.mask
        else:
            unknown.append(patch.prism(patch.mask, UNKNOWN, "box"))
    depth = picture.depth_with(found + unknown)
    depth[intruder] *= 0.5
    view = View(replace(frame, depth=depth), cell)
    view.is_obstructed = bool(intruder.any())
    return view, [Solid(item, True, item.bottom) for item in found], unknown


class _Picture:
    def __init__(self, frame: Frame, cell: Cell) -> None:
        self.heights = HEIGHTS | cell.camera.heights
        self.camera = np.array(cell.camera.position)
        self._to_table = cell.camera.rotation @ np.linalg.inv(frame.intrinsics)
        rows, columns = np.ogrid[: frame.depth.shape[0], : frame.depth.shape[1]]
        self._descent = -(self._to_table[2, 0] * columns + self._to_table[2, 1] * rows + self._to_table[2, 2])
        self.view = View(replace(frame, depth=self.depth_with([])), cell)
        self.lean = int(_LEAN / self.view.pixel_size)
        self.is_cut = find_cuts(self.view.color, self.view.depth, math.inf)
        self.is_off_table = (np.abs(self.view.xyz[:2]) > np.divide(cell.table.size, 2)[:, None, None] - 0.004).any(0)

    def depth_with(self, items: list[SceneObject]) -> np.ndarray:
        heights = np.zeros(self._descent.shape, np.float32)
        for item in sorted(items, key=lambda item: item.seat):
            cv2.fillConvexPoly(heights, self.outline(item, [item.seat]), (item.seat,))
        return np.asarray((self.camera[2] - heights) / self._descent.clip(min=0.01), np.float32)

    def outline(self, item: SceneObject, heights: list[float]) -> np.ndarray:
        corners = shapely.get_coordinates(footprint(item))
        points = np.concatenate([np.column_stack([corners, np.full(len(corners), z)]) for z in heights])
        return cv2.convexHull(self.view.project(points)[0].round().astype(np.int32))

    def on_plane(self, pixels: np.ndarray, height: float) -> Floats:
        """Where each (column, row) would be, if it lay at this height."""
        rays = np.column_stack([pixels, np.ones(len(pixels))]) @ self._to_table.T
        return np.asarray(self.camera[:2] + rays[:, :2] * (height - self.camera[2]) / rays[:, 2:], np.float32)

    def patches(self) -> Iterator["_Patch"]:
        mask = cv2.morphologyEx(self.view.foreground.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
        for label, (x, y, width, height, area) in enumerate(stats[1:].tolist(), 1):
            if area * self.view.pixel_size**2 > _MIN_WIDTH**2:
                left, top = max(x - self.lean, 0), max(y - self.lean, 0)
                window = np.s_[top : y + height + self.lean, left : x + width + self.lean]
                yield _Patch(self, window, labels[window] == label)


class _Patch:
    """A connected piece of what is not table. Its masks cover only its `window` of the picture."""

    def __init__(self, picture: _Picture, window: tuple[slice, slice], mask: Mask) -> None:
        self._picture, self.window, self.mask = picture, window, mask
        self._corner = np.array([window[1].start, window[0].start], np.int32)
        self._color, self._is_off_table = picture.view.color[window], picture.is_off_table[window]
        self._heights, self._pixel_size = picture.heights, picture.view.pixel_size
        self.reaches_edge = bool(self._is_off_table[mask].any())

    def share_covered(self, items: list[SceneObject]) -> float:
        covered = np.zeros(self.mask.shape, np.uint8)
        for item in items:
            cv2.fillConvexPoly(covered, self._picture.outline(item, [item.bottom, item.top]) - self._corner, (1,))
        return float(covered[self.mask].mean())

    def explain(self) -> list[SceneObject]:
        """Its faces, from the largest down. A face within another is a mark on it, unless that is a container."""
        reach = np.ones((2 * self._picture.lean + 1,) * 2, np.uint8)
        grown = self.mask | (cv2.dilate(self.mask.view(np.uint8), reach).view(bool) & self._is_off_table)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(
            (grown & ~self._picture.is_cut[self.window]).view(np.uint8), connectivity=4
        )
        areas, items = stats[:, cv2.CC_STAT_AREA] * self._pixel_size**2, list[SceneObject]()
        for label in sorted(range(1, count), key=lambda label: -areas[label]):
            is_face = areas[label] > _MIN_WIDTH**2 / 2 and self.mask[face := labels == label].mean() > 0.5
            if is_face and (item := self._from_face(face)):
                around = [other for other in items if overlapping(item, [other])]
                if not around:
                    items.append(item)
                elif all(other.is_container and fits_inside(item, other, -0.004) for other in around) and (
                    item.shape == "box" or (item.color != around[0].color and not item.is_container)
                ):
                    items.append(item.at((*item.position[:2], around[0].seat + item.size[2] / 2)))
        return items

    def _from_face(self, face: Mask) -> SceneObject | None:
        paint, outline = paint_of(self._color[face].astype(np.float32)), self._on_plane(face, 0.0)
        (narrow, wide), area = sorted(cv2.minAreaRect(outline)[1]), cv2.contourArea(outline)
        if narrow > 0.8 * _MIN_CONTAINER:
            return self._container(face, paint)
        is_round = area < 0.86 * narrow * wide and wide < 1.1 * narrow
        if narrow < _MIN_WIDTH or (area < 0.9 * narrow * wide and not is_round):
            return None
        shape: Shape = "cylinder" if is_round else "box" if wide < min(1.15 * narrow, 1.2 * _MAX_BLOCK) else "card"
        if shape == "card" and not np.allclose((narrow, wide), _CARD, rtol=0.12):  # another oblong may be tall
            return None
        label, side = "block" if shape == "box" else shape, (narrow + wide) / 2 + 2 * _EDGE
        height = self._heights.get(label) or side * self._picture.camera[2] / (self._picture.camera[2] + side)
        (x, y), (width, depth), degrees = cv2.minAreaRect(self._on_plane(face, height))
        grown = (2 * _EDGE if shape != "cylinder" else 0) + 2 * self._pixel_size
        if shape == "box":
            width = depth = (width + depth) / 2
            height = self._heights.get(label) or width + grown
        return _item(label, shape, color_name(paint), (x, y), (width + grown, depth + grown, height), degrees)

    def _container(self, floor: Mask, paint: Floats) -> SceneObject | None:
        """Its floor and walls are one hue."""
        alike = np.zeros(self.mask.shape, np.uint8)
        alike[self.mask] = hue_gap(self._color[self.mask].astype(np.float32), paint) < 0.06
        labels = cv2.connectedComponents(alike)[1]
        body = labels == np.bincount(labels[floor & (alike > 0)], minlength=1).argmax()
        outline = self._on_plane(body, 0.0)
        (narrow, wide), area = sorted(cv2.minAreaRect(outline)[1]), cv2.contourArea(outline)
        shape: Shape = "bowl" if area < 0.86 * narrow * wide else "tray"
        if narrow < _MIN_CONTAINER or area < 0.74 * narrow * wide or (shape == "bowl" and wide > 1.15 * narrow):
            return None
        return self.prism(body, shape, shape).model_copy(update={"color": color_name(paint)})

    def prism(self, silhouette: Mask, label: str, shape: Shape) -> SceneObject:
        """An upright body's footprint is what its silhouette covers both at its foot and at its top."""
        height = self._heights[label]
        foot, top = (shapely.Polygon(self._on_plane(silhouette, z)) for z in (0.0, height))
        both = foot if label == UNKNOWN else foot.intersection(top)
        centre, size, degrees = cv2.minAreaRect(shapely.get_coordinates(both).astype(np.float32))
        extents = (np.mean(size),) * 2 if shape == "bowl" else size
        return _item(label, shape, None, centre, (*extents, height), degrees)

    def _on_plane(self, mask: Mask, height: float) -> Floats:
        """The mask's convex outline, if it lay at this height."""
        contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return self._picture.on_plane(cv2.convexHull(np.concatenate(contours)).reshape(-1, 2) + self._corner, height)


def _item(
    label: str, shape: Shape, color: str | None, centre: Sequence[float], size: Sequence[float], degrees: float
) -> SceneObject:
    quarters = round(degrees / 90)
    extents = (size[quarters % 2], size[1 - quarters % 2], size[2])
    yaw = 0.0 if shape in ("bowl", "cylinder") else math.radians(degrees - 90 * quarters)
    position = (centre[0], centre[1], size[2] / 2)
    return SceneObject(
        id=f"at {centre}", label=label, color=color, shape=shape, position=position, size=extents, yaw=yaw
    )
