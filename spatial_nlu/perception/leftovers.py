"""Whatever stands on the table and is no regular shape. The arm must avoid it, and may be told what it is."""

import cv2
import numpy as np

from spatial_nlu.perception.colors import color_name, paint_of
from spatial_nlu.perception.rectangles import Rectangle
from spatial_nlu.perception.solids import Solid
from spatial_nlu.perception.view import Floats, Mask, Pixels, View, clusters
from spatial_nlu.world.geometry import fits_inside, footprint
from spatial_nlu.world.scene import UNKNOWN, SceneObject

_MARGIN = 0.006  # this near to a known object, a point is part of it
_MIN_HEIGHT = 0.008
_MIN_AREA = 0.02**2
_CELL = 0.001
_THIN = 0.015
_HIDDEN = 0.003  # added to a box, for the far side that the camera does not see


def find_leftovers(
    view: View, foreground: Mask, solids: list[Solid], known: list[SceneObject]
) -> tuple[list[Solid], list[SceneObject]]:
    """The solids that are truly regular, and a box down to the table around each sizeable patch of anything else.

    A flat part of an irregular thing passes for a block, so a solid must be regular in itself to stay beside one.
    """
    everything = [solid.item for solid in solids] + known
    handles = [solid.item for solid in solids if _is_a_handle(solid.item, everything)]
    solids = [solid for solid in solids if solid.item not in handles]
    raised = np.flatnonzero(foreground & (view.xyz[2] > _MIN_HEIGHT))
    leftovers = _boxes(view, _unexplained(view, raised, [solid.item for solid in solids] + known))
    if not leftovers and not handles:
        return solids, []
    parts = [solid for solid in solids if not _is_regular(view, solid.item, leftovers)]
    solids = [solid for solid in solids if all(solid is not part for part in parts)]
    rest = _boxes(view, _unexplained(view, raised, [solid.item for solid in solids] + known + handles))
    return solids, rest + [item.model_copy(update={"label": UNKNOWN}) for item in handles]


def _is_a_handle(item: SceneObject, others: list[SceneObject]) -> bool:
    """Thin, in mid-air, and beside a container."""
    if min(item.size[:2]) > _THIN or item.bottom < _THIN:
        return False
    return any(
        other.is_container
        and item.top < other.top + _MARGIN
        and footprint(item).distance(footprint(other)) < _MARGIN
        and not fits_inside(item, other)
        for other in others
    )


def _is_regular(view: View, item: SceneObject, leftovers: list[SceneObject]) -> bool:
    outline = footprint(item)
    touching = [footprint(other) for other in leftovers if footprint(other).distance(outline) < _MARGIN]
    if not touching or item.shape == "card":
        return True
    if item.shape == "sphere" or max(other.intersection(outline).area for other in touching) > 0.6 * outline.area:
        return False
    body = Rectangle.of(item)
    top = Rectangle(body.yaw, body.low + 0.15 * body.size, body.high - 0.15 * body.size).samples(item.top)
    return bool((np.abs(view.cover(top)) < 0.002).mean() > 0.85) and min(item.size[:2]) > 0.02


def _unexplained(view: View, pixels: Pixels, known: list[SceneObject]) -> Pixels:
    """By a map, seen from above, of the height up to which there is a known object."""
    x, y, z = view.xyz.reshape(3, -1).take(pixels, 1)
    if not len(pixels):
        return pixels
    corner = np.array([x.min(), y.min()])
    columns, rows = ((x - corner[0]) / _CELL).astype(np.intp), ((y - corner[1]) / _CELL).astype(np.intp)
    heights = np.zeros((rows.max() + 1, columns.max() + 1), np.float32)
    for item in sorted(known, key=lambda item: item.top):
        body = Rectangle.of(item)
        outline = Rectangle(body.yaw, body.low - _MARGIN, body.high + _MARGIN).corners
        cv2.fillConvexPoly(heights, ((outline - corner) / _CELL).astype(np.int32), (item.top + _MARGIN,))
    return pixels.compress(z > heights[rows, columns])


def _boxes(view: View, pixels: Pixels) -> list[SceneObject]:
    """Patches are joined as they lie on the table, where neighbours in the picture may be far apart."""
    if len(pixels) * view.pixel_size**2 < _MIN_AREA:
        return []
    points = view.points(pixels)
    patches = clusters(points, 0.005, int(_MIN_AREA / view.pixel_size**2))
    return [_box(points[patch], view.colors(pixels[patch])) for patch in patches]


def _box(points: Floats, colors: Floats) -> SceneObject:
    box = Rectangle.around(points[:, :2], np.radians(cv2.minAreaRect(points[:, :2].copy())[2]), 0)
    (x, y), (width, depth), top = box.centre, box.size + _HIDDEN, float(points[:, 2].max())
    color, position = color_name(paint_of(colors) / 0.9), (x, y, top / 2)
    return SceneObject(
        id=f"at {x}", label=UNKNOWN, color=color, position=position, size=(width, depth, top), yaw=box.yaw
    )
