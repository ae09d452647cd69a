"""Turned rectangles on the table."""

import math
from dataclasses import dataclass

import numpy as np

from spatial_nlu.perception.view import Floats
from spatial_nlu.world.scene import SceneObject


@dataclass
class Rectangle:
    """`low` and `high` bound it along its own axes, which are the table's turned by `yaw`."""

    yaw: float
    low: Floats
    high: Floats

    @classmethod
    def around(cls, xy: Floats, yaw: float, stray_percent: float) -> "Rectangle":
        yaw = math.remainder(yaw, math.pi / 2)
        ordered, strays = np.sort(_axes(yaw).T @ xy.T), round(stray_percent / 100 * (len(xy) - 1))
        return cls(yaw, ordered[:, strays], ordered[:, -1 - strays])

    @classmethod
    def of(cls, item: SceneObject) -> "Rectangle":
        centre, halves = item.position[:2] @ _axes(item.yaw), np.array(item.size[:2]) / 2
        return cls(item.yaw, centre - halves, centre + halves)

    @property
    def size(self) -> Floats:
        return self.high - self.low

    @property
    def centre(self) -> Floats:
        return _axes(self.yaw) @ (self.low + self.high) / 2

    @property
    def corners(self) -> Floats:
        return np.where([(0, 0), (1, 0), (1, 1), (0, 1)], self.high, self.low) @ _axes(self.yaw).T

    def local(self, xy: Floats) -> Floats:
        return xy @ _axes(self.yaw)

    def outside(self, xy: Floats) -> Floats:
        """How far each point is outside; negative within."""
        x, y = _axes(self.yaw).T @ xy.T  # axis first, on which numpy is several times quicker
        (left, near), (right, far) = self.low, self.high
        return np.asarray(np.maximum(np.maximum(left - x, x - right), np.maximum(near - y, y - far)))

    def samples(self, z: float, count: int = 5) -> Floats:
        """A grid of points inside it, at a height."""
        shares = (np.indices((count, count)).reshape(2, -1).T + 0.5) / count
        return np.column_stack([(self.low + shares * self.size) @ _axes(self.yaw).T, np.full(len(shares), z)])


def axes_of(item: SceneObject) -> Floats:
    """Its own x, y and z, as rows."""
    cos, sin = math.cos(item.yaw), math.sin(item.yaw)
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def _axes(yaw: float) -> Floats:
    return np.array([[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]])
