"""Bowls and trays, found by their rims: tall, thin and closed."""

import math

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from spatial_nlu.perception.colors import color_name, hue_gap, nearest_hue, paint_of, side_color_name
from spatial_nlu.perception.rectangles import Rectangle
from spatial_nlu.perception.view import Floats, Mask, Pixels, View, clusters
from spatial_nlu.world.scene import WALL, SceneObject

_ON_RIM = 0.0028
_MIN_WIDTH, _MAX_WIDTH = 0.04, 0.5
_SECTORS = 36


def find_containers(view: View) -> tuple[list[SceneObject], Mask]:
    """The containers, and the foreground that is left without them."""
    pixels = np.flatnonzero(view.foreground)
    remaining = view.foreground.copy()
    containers: list[SceneObject] = []
    if len(pixels):
        points = view.points(pixels)
        on_rim = _thin_tops(points, max(0.002, 1.7 * view.pixel_size))
        rims, hues = points[on_rim], nearest_hue(view.colors(pixels[on_rim]))
        for rough in _bowls(rims, hues) + _trays(rims, hues):
            if any(
                math.dist(rough.position, other.position) + math.dist(rough.size, other.size) < 0.015
                for other in containers
            ):
                continue
            container, own = _measure(view, rough, pixels, points)
            remaining.flat[pixels[own]] = False
            containers.append(container)
    return containers, remaining


def _thin_tops(points: Floats, cell: float) -> Mask:
    """The points along the top of anything narrower than five cells of a height map."""
    x, y = (((along - along.min()) / np.float32(cell)).astype(np.intp) + 3 for along in points.T[:2])
    heights = np.zeros((x.max() + 4, y.max() + 4), np.float32)
    cells = x * heights.shape[1] + y
    np.maximum.at(heights.reshape(-1), cells, points[:, 2])
    bulk = cv2.morphologyEx(heights, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    crest = cv2.dilate(heights - bulk, np.ones((3, 3), np.uint8)) + bulk
    return np.asarray((points[:, 2] > bulk.take(cells) + 0.005) & (points[:, 2] > crest.take(cells) - 0.003))


def _coverage(offsets: Floats) -> float:
    """The share of all directions in which there is a point."""
    sectors = (np.arctan2(offsets[:, 1], offsets[:, 0]) * _SECTORS / (2 * np.pi)) // 1 % _SECTORS
    return len(np.unique(sectors)) / _SECTORS


def _circles(xy: Floats) -> tuple[Floats, Floats]:
    """Least-squares centres and radii for [..., point, 2]."""
    design = np.concatenate([2 * xy, np.ones_like(xy[..., :1])], -1).astype(float)
    solved = (np.linalg.pinv(design) @ np.square(xy).sum(-1, keepdims=True))[..., 0]
    return solved[..., :2], np.sqrt(np.abs(solved[..., 2] + np.square(solved[..., :2]).sum(-1)))


def _bowls(rims: Floats, hues: np.ndarray) -> list[SceneObject]:
    """Circles by RANSAC. The points that they explain lose their hue, which keeps them from the search for trays."""
    random, bowls = np.random.default_rng(0), []
    for cluster in clusters(rims, 0.006, 80):
        while len(cluster := cluster[hues[cluster] >= 0]) > 80:
            centres, radii = _circles(rims[random.choice(cluster, (80, 3)), :2])
            misses = np.abs(cdist(centres, rims[cluster[::3], :2]) - radii[:, None])
            votes = (misses < _ON_RIM).sum(1) * (2 * radii > _MIN_WIDTH) * (2 * radii < _MAX_WIDTH)
            if votes.max() < 15:
                break
            centre, radius = centres[votes.argmax()], radii[votes.argmax()]
            for _ in range(3):
                near = np.abs(cdist([centre], rims[:, :2])[0] - radius) < _ON_RIM
                if near.sum() < 20:
                    break
                top = np.median(rims[near, 2])
                level = near & (np.abs(rims[:, 2] - top) < 0.003)
                centre, radius = _circles(rims[level, :2])
            around = np.abs(cdist([centre], rims[cluster, :2])[0] - radius)
            is_square = ((around > _ON_RIM) & (around < 0.3 * radius)).sum() > 0.5 * near.sum()
            if (
                near.sum() < 20
                or 2 * radius < _MIN_WIDTH
                or is_square
                or _coverage(rims[level, :2] - centre) < 0.55
                or (hues[near] < 0).mean() > 0.5
            ):
                break
            hues[near] = -1
            width = 2 * radius + WALL
            bowls.append(
                SceneObject(id="?", label="bowl", shape="bowl", position=(*centre, top / 2), size=(width, width, top))
            )
    return bowls


def _trays(rims: Floats, hues: np.ndarray) -> list[SceneObject]:
    trays = []
    for shade in np.unique(hues[hues >= 0]):
        alike = rims[hues == shade]
        for cluster in clusters(alike, 0.03, 80):
            top = float(np.median(alike[cluster, 2]))
            xy = alike[cluster][np.abs(alike[cluster, 2] - top) < 0.003, :2]
            if len(xy) > 80 and (walls := _walls(xy)):
                (x, y), (width, depth) = walls.centre, walls.size + WALL
                trays.append(
                    SceneObject(
                        id="?",
                        label="tray",
                        shape="tray",
                        position=(x, y, top / 2),
                        size=(width, depth, top),
                        yaw=walls.yaw,
                    )
                )
    return trays


def _walls(xy: Floats) -> Rectangle | None:
    """The rectangle along which the points lie, if there is one; strays do not sway it."""

    def sharpest(yaws: Floats, points: Floats) -> float:
        """The yaw at which the points pile up most, on both axes."""
        turns = np.concatenate([yaws, yaws + np.pi / 2])
        bins = (np.column_stack([np.cos(turns), np.sin(turns)]) @ points.T / 0.002).astype(np.intp)
        bins -= bins.min()
        width = bins.max() + 1
        counts = np.bincount((bins + width * np.arange(len(turns))[:, None]).ravel(), minlength=width * len(turns))
        return float(yaws[np.square(counts).reshape(2, len(yaws), width).sum((0, 2)).argmax()])

    coarse = sharpest(np.radians(np.arange(-45, 45, 2.0)), xy[:: len(xy) // 400 + 1])
    box = Rectangle.around(xy, sharpest(coarse + np.radians(np.arange(-1.5, 1.6, 0.25)), xy), 3)
    if box.size.min() < _MIN_WIDTH:
        return None
    local = box.local(xy)
    for edge in (box.low, box.high):
        for axis in (0, 1):
            edge[axis] = np.median([edge[axis], *local[np.abs(local[:, axis] - edge[axis]) < 0.004, axis]])
    on_wall = np.abs(box.outside(xy)) < _ON_RIM
    return box if on_wall.mean() > 0.75 and _coverage(xy[on_wall] - box.centre) > 0.55 else None


def _measure(view: View, rough: SceneObject, pixels: Pixels, points: Floats) -> tuple[SceneObject, Mask]:
    """Add the colour and the height of the floor, and say which of the pixels show the container itself."""
    if rough.shape == "bowl":
        outside = cdist([rough.position[:2]], points[:, :2])[0] - rough.size[0] / 2
    else:
        outside = Rectangle.of(rough).outside(points[:, :2])
    walls = (np.abs(outside + WALL / 2) < WALL + 0.0003) & (points[:, 2] < rough.top + 0.003)
    paint = np.median(view.colors(pixels[walls & (points[:, 2] >= np.median(points[walls, 2]))]), axis=0)
    inside = np.flatnonzero((outside < -2 * WALL) & (points[:, 2] < rough.top - 0.004))
    alike = inside[hue_gap(view.colors(pixels[inside]), paint) < 0.08]
    bottom = max(float(np.percentile(points[alike, 2], 10)) - WALL, 0) if len(alike) > 100 else 0.0
    foot = np.percentile(points[walls & (outside > -WALL), 2], 1)
    if bottom < 0.005 or foot < 0.005 or bottom > foot + 0.004:
        bottom = 0.0
    floor = alike[points[alike, 2] < bottom + WALL + 0.0025]
    own = walls & (points[:, 2] > bottom - 0.002)
    own[floor] = True
    own |= (outside < 0) & (outside > -3 * WALL) & (np.abs(points[:, 2] - bottom - WALL) < 0.002)
    color = color_name(paint_of(view.colors(pixels[floor]))) if len(floor) > 100 else side_color_name(paint, None, [])
    x, y, _ = rough.position
    measured = {
        "color": color,
        "position": (x, y, (rough.top + bottom) / 2),
        "size": (*rough.size[:2], rough.top - bottom),
    }
    return rough.model_copy(update=measured | {"yaw": math.remainder(rough.yaw, math.pi)}), own
