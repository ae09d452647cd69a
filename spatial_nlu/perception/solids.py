"""Faces to blocks, cards, cylinders and balls, with their hidden parts completed."""

import itertools
import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from spatial_nlu.perception.colors import Shading, color_name, side_color_name
from spatial_nlu.perception.faces import Face
from spatial_nlu.perception.rectangles import Rectangle
from spatial_nlu.perception.view import Floats, View
from spatial_nlu.world.geometry import fits_inside, overlapping
from spatial_nlu.world.scene import SceneObject, Shape

_SAME_HEIGHT = 0.005
_MIN_WIDTH = 0.012
_CARD_THICKNESS = 0.007
_LABELS = {"box": "block", "sphere": "ball"}


@dataclass
class Solid:
    """An object, and whether the camera saw enough of it to be sure of its size."""

    item: SceneObject
    is_whole: bool
    lowest_seen: float


def find_solids(view: View, faces: list[Face], containers: list[SceneObject]) -> list[Solid]:
    """From the top down, so that whatever hides part of an object is known before it."""
    solids: list[Solid] = []
    groups = _groups(faces)
    shading = [
        (side.normal, float(side.paint.sum() / (group[0].paint.sum() + 1)))
        for group in groups
        for side in group
        if group[0].is_level and side.normal is not None
    ]
    spots = np.zeros((len(groups), 3))  # each solid's x, y and longest side

    def near(x: float, y: float, reach: float) -> list[Solid]:
        xs, ys, sides = spots[: len(solids)].T
        return [solids[index] for index in np.flatnonzero(np.hypot(xs - x, ys - y) < reach + 1.5 * sides)]

    for group in sorted(groups, key=lambda group: (-round(group[0].top / 0.01), -sum(map(_weight, group)))):
        reach = 2 * sum(math.dist(*face.bounds) for face in group)  # with room for what is hidden
        known = [solid.item for solid in near(*group[0].middle, reach)]
        if _is_explained(group, known):
            continue
        solid = _ball(group) or _prism(view, group, known, containers, shading)
        if solid and not any(_coincide(solid.item, other) for other in known):
            spots[len(solids)] = *solid.item.position[:2], max(solid.item.size)
            solids.append(solid)
    for solid in sorted(solids, key=lambda solid: solid.item.top):
        others = [other.item for other in near(*solid.item.position[:2], max(solid.item.size)) if other is not solid]
        solid.item = _seated(solid, others, containers)
    return solids


def _weight(face: Face) -> int:
    return len(face.core) * (3 if face.is_level else 1)


def _groups(faces: list[Face]) -> list[list[Face]]:
    """Join each upright face to the tops that begin just behind its upper edge. The weightiest face comes first."""
    if not faces:
        return []
    joined = np.zeros((len(faces), len(faces)), bool)
    levels = [index for index, face in enumerate(faces) if face.is_level]
    sides = [index for index, face in enumerate(faces) if face.normal is not None]
    middles, tops, hues, widths = (
        np.array(column) for column in zip(*((f.middle, f.top, f.hue, f.width) for f in faces), strict=True)
    )
    may_meet = (
        (np.abs(tops[sides, None] - tops[levels]) < _SAME_HEIGHT)
        & (cdist(hues[sides], hues[levels]) < 0.08)
        & (cdist(middles[sides], middles[levels]) < (widths[sides, None] + widths[levels]) / 2 + 0.007)
    )
    for side, level in np.argwhere(may_meet).tolist():
        joined[sides[side], levels[level]] = _is_top_of(faces[levels[level]], faces[sides[side]])
    topless = [index for index in sides if not joined[index].any()]
    for a, b in itertools.combinations(topless, 2):
        joined[a, b] = math.dist(faces[a].middle, faces[b].middle) < 0.04 and _are_one_side(faces[a], faces[b])
    count, labels = connected_components(joined, directed=False)
    groups: list[list[Face]] = [[] for _ in range(count)]
    for face, label in sorted(zip(faces, labels, strict=True), key=lambda pair: -_weight(pair[0])):
        groups[label].append(face)
    return groups


def _is_top_of(level: Face, side: Face) -> bool:
    assert side.normal is not None
    x, y = side.normal
    axes = np.array([(-x, -y, 0), (-y, x, 0)], np.float32)
    (plane, span), (behind, across) = axes @ side.core.T, axes @ level.core.T
    behind -= plane.sum() / len(plane)
    if behind.min() <= -0.003:
        return False
    across = across[(behind > 0) & (behind < 0.007)]
    return bool(np.count_nonzero((across > span.min() + 0.001) & (across < span.max() - 0.001)) >= 6)


def _are_one_side(first: Face, second: Face) -> bool:
    """Whether these are pieces of a face that its number cuts apart, rather than sides of two blocks."""
    points = np.concatenate([first.points, second.points])
    spreads = np.sqrt(np.abs(np.linalg.eigvalsh(np.cov(points[:, :2].T))))
    width, height = np.linalg.norm(np.ptp(points[:, :2], axis=0)), np.ptp(points[:, 2])
    is_face_sized = width < 1.6 * (height + 0.005) and height < 1.3 * width
    return bool(is_face_sized and spreads[0] < 0.001 and np.linalg.norm(first.hue - second.hue) < 0.05)


def _is_explained(group: list[Face], known: list[SceneObject]) -> bool:
    """Whether it lies on known objects, as the groove between two neighbours does."""
    points = np.concatenate([face.core.T[:, ::3] for face in group], 1).T
    centre, within = (points.sum(0) / len(points)).tolist(), np.zeros(len(points), bool)
    for item in known:
        if math.dist(centre[:2], item.position[:2]) < 1.5 * max(item.size):
            is_level = np.abs(points[:, 2] - item.position[2]) < item.size[2] / 2 + 0.0015
            within |= is_level & (Rectangle.of(item).outside(points[:, :2]) < 0.003)
    return bool(np.count_nonzero(within) > 0.7 * len(within))


def _coincide(item: SceneObject, other: SceneObject) -> bool:
    if math.dist(item.position[:2], other.position[:2]) > max(other.size[:2]):
        return False
    shares_height = min(item.top, other.top) - max(item.bottom, other.bottom) > 0.5 * min(item.size[2], other.size[2])
    return shares_height and bool(Rectangle.of(other).outside(np.array(item.position[:2])) < 0)


def _item(
    face: Face, color: str, shape: Shape, centre: Floats, size: tuple[float, float, float], yaw: float
) -> SceneObject:
    return SceneObject(
        id=f"pixel {face.pixels[0]}",
        label=_LABELS.get(shape, shape),
        color=color,
        shape=shape,
        position=tuple(centre),
        size=size,
        yaw=yaw,
    )


def _ball(group: list[Face]) -> Solid | None:
    face = group[0]
    if face.is_level or face.normal is not None or len(face.core) < 80:
        return None
    points = face.core.astype(float)
    *centre, offset = np.linalg.lstsq(np.column_stack([2 * points, np.ones(len(points))]), np.square(points).sum(1))[0]
    radius = math.sqrt(abs(offset + np.square(centre).sum()))
    if (
        np.std(np.linalg.norm(points - centre, axis=1)) > 0.0009
        or not _MIN_WIDTH / 2 < radius < 0.1
        or face.top < centre[2] + 0.7 * radius
    ):
        return None
    return Solid(
        _item(face, color_name(face.paint / 0.9), "sphere", np.array(centre), (2 * radius,) * 3, 0),
        True,
        centre[2] - radius,
    )


def _prism(
    view: View, group: list[Face], known: list[SceneObject], containers: list[SceneObject], shading: Shading
) -> Solid | None:
    tops, sides = [face for face in group if face.is_level], [face for face in group if not face.is_level]
    top = tops[0].top if tops else max(face.top for face in sides)
    xy = np.concatenate([face.points.T[:2] for face in group], 1).T
    outline = np.concatenate([face.core[:, :2] for face in tops or sides])
    long_sides = (face for face in sides if max(np.diff(face.bounds, axis=0)[0, :2]) > 0.015)
    wall = next((face.normal for face in long_sides if face.normal is not None), None)
    _, extents, degrees = cv2.minAreaRect(outline) if wall is None else (0, (0, 0), 0)
    is_round = wall is None and _is_disc(outline, min(extents))
    yaw = 0.0 if is_round else math.radians(degrees) if wall is None else math.atan2(wall[1], wall[0])
    box = Rectangle.around(xy, yaw, 0.7)
    skin = 0.45 * view.pixel_size * (box.size > _MIN_WIDTH)  # pixel centres stop short of the edges
    box = Rectangle(box.yaw, box.low - skin, box.high + skin)
    lowest = min((face.bounds[0][2] - 0.002 for face in sides), default=top)
    if box.size.max() < _MIN_WIDTH or (not tops and top - lowest < 0.007):
        return None

    if not tops:  # its top is where the object that hides it begins
        above = [item for item in known + containers if Rectangle.of(item).outside(box.centre) < 0.4 * box.size.max()]
        bottoms = [item.bottom for item in above if -_SAME_HEIGHT < item.bottom - top < 0.5 * max(item.size[:2])]
        if not bottoms:  # a glimpse of some other object's side
            return None
        top = min(bottoms)
    seen = box.size.copy()
    floor = max((c.seat for c in containers if Rectangle.of(c).outside(box.centre) < 0 and c.seat < top), default=0.0)
    is_card = top - floor < _CARD_THICKNESS
    if not is_card:
        box = _completed(view, box, top, top - lowest, top - floor, known)
    if box.size.min() < _MIN_WIDTH * 0.7 or (
        tops and not sides and len(outline) * view.pixel_size**2 < 0.1 * box.size.prod()
    ):
        return None
    # A side cut short by something in front is taken for a cube's, unless the table is about as near.
    height = max(top - lowest, min(box.size.min(), top - floor), 0.001)
    if abs(height - box.size.min()) < 0.003:
        height = box.size.mean() if np.ptp(box.size) < 0.003 else box.size.min()
    height = max(min(height, top - floor), 0.001)
    centre = np.array([*box.centre, max(top, height) - height / 2])
    shape: Shape = "card" if is_card else "cylinder" if is_round else "box"
    face = tops[0] if tops and len(tops[0].core) >= 60 else group[0]
    item = _item(
        face,
        color_name(face.paint) if face.is_level else side_color_name(face.paint, face.normal, shading),
        shape,
        centre,
        (box.size[0], box.size[1], height),
        box.yaw,
    )
    return Solid(item, bool((box.size - seen).max() < 0.002), lowest)


def _is_disc(xy: Floats, narrowest: float) -> bool:
    _, radius = cv2.minEnclosingCircle(xy)
    return bool(cv2.contourArea(cv2.convexHull(xy)) > 0.86 * math.pi * radius**2 and narrowest > _MIN_WIDTH)


def _completed(
    view: View, box: Rectangle, top: float, seen_height: float, clear_height: float, known: list[SceneObject]
) -> Rectangle:
    """Grow a partly hidden top into a square, or a cube's, but only into space that the camera cannot see."""
    if (
        box.size.max() > 1.2 * clear_height
        and max(abs(box.size.min() - seen_height), abs(seen_height - clear_height)) < 0.003
    ):
        return box
    for side in dict.fromkeys((max(seen_height, box.size.max()), box.size.max())):
        for target in (
            [clear_height] if side + 0.003 < clear_height < 1.6 * side and seen_height < side - 0.003 else []
        ) + [side]:
            grown: Rectangle | None = box
            for axis in np.argsort(box.size):
                grown = grown and _stretched(view, grown, axis, target, top, known)
            if grown:
                return grown
    return _stretched(view, box, int(box.size.argmin()), max(seen_height, _MIN_WIDTH), top, known) or box


def _stretched(
    view: View, box: Rectangle, axis: int, length: float, top: float, known: list[SceneObject]
) -> Rectangle | None:
    lack = np.eye(2)[axis] * (length - box.size[axis])
    if lack[axis] < 0.0013:
        return box
    keep = np.eye(2)[axis] * box.size[axis]
    taller = [Rectangle.of(item) for item in known if item.bottom < top - _SAME_HEIGHT < item.top]

    def objection(added: Rectangle) -> float:
        samples = added.samples(top)
        is_wrong = view.cover(samples) < 0.003
        for other in taller:
            is_wrong |= other.outside(samples[:, :2]) < -0.001
        return float(is_wrong.mean())

    before = objection(Rectangle(box.yaw, box.low - lack, box.high - keep))
    after = objection(Rectangle(box.yaw, box.low + keep, box.high + lack))
    if min(before, after) > 0.45:
        return None
    return (
        Rectangle(box.yaw, box.low - lack, box.high) if before < after else Rectangle(box.yaw, box.low, box.high + lack)
    )


def _seated(solid: Solid, others: list[SceneObject], containers: list[SceneObject]) -> SceneObject:
    """Stand it on the highest thing beneath it. With nothing there to see, a cube keeps its height."""
    item = solid.item
    if item.shape == "sphere":
        return item
    ceiling = min(solid.lowest_seen + _SAME_HEIGHT, item.top - 0.0005)
    seats = [other.top for other in overlapping(item, others) if item.shape == "card" or other.top < item.top - 0.008]
    seats += [c.seat if fits_inside(item, c, -0.004) else c.top for c in overlapping(item, containers)]
    bottom = max((seat for seat in seats if seat < ceiling), default=0.0)
    is_whole_cube = abs(item.top - solid.lowest_seen - min(item.size[:2])) < 0.003
    if item.bottom - bottom > (0.008 if is_whole_cube else 0.6 * item.size[2]) and item.shape == "box":
        bottom = item.bottom
    height = max(item.top - bottom, 0.001)
    shape = "card" if height < _CARD_THICKNESS else item.shape
    x, y, _ = item.position
    changes = {
        "position": (x, y, bottom + height / 2),
        "size": (*item.size[:2], height),
        "shape": shape,
        "label": _LABELS.get(shape, shape),
    }
    return item.model_copy(update=changes)
