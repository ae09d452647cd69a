"""A structure's own axes, whichever way it stands on the table."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spatial_nlu.world.frame import Vector
from spatial_nlu.world.scene import SceneObject

QUARTER = math.pi / 2
_AGREED = 0.75  # the length of the mean of angles, as unit vectors
_SAME = 0.2  # radians


class Frame(NamedTuple):
    """Its x axis has this `heading` on the table, and its z starts at the `floor`."""

    heading: float = 0.0
    is_mirrored: bool = False
    floor: float = 0.0

    def inward(self, item: SceneObject) -> SceneObject:
        (x, y, z), hand = item.position, -1 if self.is_mirrored else 1
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return item.at(
            (x * cos + y * sin, hand * (y * cos - x * sin), z - self.floor), hand * (item.yaw - self.heading)
        )

    def outward(self, item: SceneObject) -> SceneObject:
        (x, y, z), hand = item.position, -1 if self.is_mirrored else 1
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return item.at(
            (x * cos - hand * y * sin, x * sin + hand * y * cos, z + self.floor), hand * item.yaw + self.heading
        )


def frames_at(heading: float, floor: float) -> list[Frame]:
    """All eight with these axes, the least turned first."""
    return [Frame(heading + turns * QUARTER, flip, floor) for turns in (0, 2, 1, -1) for flip in (False, True)]


def headings(parts: Sequence[SceneObject]) -> list[float]:
    """Where its axes may point, the likeliest first: along its parts' faces, or from part to neighbouring part."""
    steps = steps_to_neighbours(parts)
    by_faces, faces_agree = mean_heading([part.yaw for part in parts if not part.is_round])
    by_places, places_agree = mean_heading(np.arctan2(steps[:, 1], steps[:, 0]).tolist())
    found = [by_faces] if faces_agree else [by_places] if places_agree else [0.0]
    is_by_command = places_agree and abs(by_places) < _SAME / 4  # along the table, with faces that agree by chance
    if is_by_command and abs(math.remainder(found[0] - by_places, QUARTER)) > _SAME:
        found.insert(0, by_places)
    return [_refined(heading, parts) for heading in found]


def steps_to_neighbours(parts: Sequence[SceneObject]) -> Vector:
    """From each of the lowest parts to the nearest other."""
    floor = min(part.bottom for part in parts)
    centres = np.array([part.position[:2] for part in parts if part.bottom < floor + 0.008])
    if len(centres) < 2:
        return np.zeros((0, 2))
    steps = centres - centres[:, None]
    nearest = (np.linalg.norm(steps, axis=2) + np.diag([np.inf] * len(centres))).argmin(1)
    return np.asarray(steps[np.arange(len(centres)), nearest])


def mean_heading(angles: Sequence[float]) -> tuple[float, bool]:
    """Up to quarter turns, and whether they agree."""
    mean = np.exp(4j * np.array(angles)).sum() / max(len(angles), 1)
    return float(np.angle(mean)) / 4, bool(abs(mean) > _AGREED)


def _refined(heading: float, parts: Sequence[SceneObject]) -> float:
    """Parts far apart on one line give its direction better than their faces do."""
    centres = np.array([complex(*part.position[:2]) for part in parts])
    steps, width = (centres - centres[:, None]).ravel(), min(min(part.size[:2]) for part in parts)
    turns = (np.angle(steps) - heading + QUARTER / 2) % QUARTER - QUARTER / 2
    weights = np.abs(steps) ** 2 * (np.abs(turns * steps) < 0.35 * width) * (np.abs(turns) < _SAME)
    return heading + float(weights @ turns / (weights.sum() + len(parts) * width**2))
