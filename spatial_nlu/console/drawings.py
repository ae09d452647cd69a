"""The scene and the grounder's beliefs as shapes that the page can draw, and a click as a point on the table."""

from typing import Any

import cv2
import numpy as np
import shapely

from spatial_nlu.world.cell import CameraConfig
from spatial_nlu.world.frame import Frame, Vector
from spatial_nlu.world.geometry import footprint
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.messages import Proposal
from spatial_nlu.world.scene import Point, Scene, SceneObject

_MAX_WIDTH = 960
Shape = dict[str, Any]


class Lens:
    """Pixels are in shares of the picture's sides."""

    def __init__(self, camera: CameraConfig, frame: Frame) -> None:
        self._position, size = np.array(camera.position), frame.color.shape[1::-1]
        self._to_pixels = np.diag([1 / size[0], 1 / size[1], 1]) @ frame.intrinsics @ camera.rotation.T

    def project(self, points: Vector) -> Vector:
        projected = (points - self._position) @ self._to_pixels.T
        return np.asarray(projected[:, :2] / projected[:, 2:])

    def silhouette(self, item: SceneObject, outline: Vector) -> Vector:
        """`outline` is that of its footprint."""
        points = np.column_stack([np.vstack([outline, outline]), np.repeat((item.bottom, item.top), len(outline))])
        pixels = self.project(points)
        return pixels[cv2.convexHull(pixels.astype(np.float32), returnPoints=False).ravel().astype(np.intp)]

    def clicked(self, click: tuple[float, float], scene: Scene | None) -> Point:
        """The centre of the nearest object under the click, or else the table there."""
        under = [
            item
            for item in (scene.objects if scene else ())
            if not item.hidden and shapely.contains_xy(shapely.Polygon(self.silhouette(item, _outline(item))), *click)
        ]
        if item := min(
            under, key=lambda item: (item.is_container, np.linalg.norm(self._position - item.position)), default=None
        ):
            return _own_point(item)
        ray = np.linalg.solve(self._to_pixels, [*click, 1])
        x, y, _ = self._position - ray * self._position[2] / min(ray[2], -1e-6)
        return float(x), float(y), 0.0


def _outline(item: SceneObject) -> Vector:
    return shapely.get_coordinates(footprint(item))[:-1]


def _own_point(item: SceneObject) -> Point:
    """A container's centre may be under what it holds, so its point is on its rim."""
    x, y, z = item.position
    if not item.is_container:
        return x, y, z
    x, y = shapely.get_coordinates(footprint(item, -0.002))[0]
    return float(x), float(y), item.top


def picture(frame: Frame) -> bytes:
    scale = min(1, _MAX_WIDTH / frame.color.shape[1])
    small = cv2.resize(frame.color[..., ::-1], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _shape(item: SceneObject) -> Shape:
    return {
        "id": item.id,
        "name": item.name.removeprefix("the "),
        "mark": "" if item.number is None else str(item.number),
        "color": "#{:02x}{:02x}{:02x}".format(*PALETTE.get(item.color or "white", PALETTE["gray"])),
        "centre": item.position[:2],
        "outline": _outline(item).round(4).tolist(),
        "is_faint": item.is_container or item.hidden,
    }


def _shapes(scene: Scene) -> list[Shape]:
    return [_shape(item) for item in sorted(scene.objects, key=lambda item: item.seat)]


def table(scene: Scene, lens: Lens | None) -> Shape:
    shapes, by_id = _shapes(scene), {item.id: item for item in scene.objects}
    seen = [
        {key: shape[key] for key in ("id", "name", "is_faint")}
        | {"outline": lens.silhouette(by_id[shape["id"]], np.array(shape["outline"])).round(4).tolist()}
        for shape in shapes
        if lens
    ]
    return {"size": scene.table, "objects": shapes, "in_picture": seen}


def preview(proposal: Proposal) -> Shape:
    """The two maps over the table as it is, and the table as the moves would leave it."""
    before, after, arrows, prediction = proposal.scene, proposal.scene, [], proposal.prediction
    for move in (move for move in proposal.moves if move.ends):
        arrows.append([after[move.object].position[:2], move.ends[0][:2]])
        after = move.made_in(after)
    source = prediction.referents[0] if prediction and prediction.referents else None
    starts = (
        [(*before[key].position[:2], chance) for key, chance in zip(source.candidates, source.chances, strict=False)]
        if source
        else []
    )
    ends = (prediction.places or [(*end, 1.0) for end in prediction.ends[:1]]) if prediction and prediction.ends else []
    return {
        "size": before.table,
        "before": _shapes(before),
        "after": _shapes(after),
        "arrows": arrows,
        "steps": [step.model_dump() for step in proposal.steps],
        "starts": starts or [(*start, 1.0) for start, _ in arrows],
        "ends": ends or [(*end, 1.0) for _, end in arrows],
    }
