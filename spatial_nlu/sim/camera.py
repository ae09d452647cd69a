"""A simulated RGB-D camera."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np

from spatial_nlu.world.bodies import Bullet
from spatial_nlu.world.cell import CameraConfig
from spatial_nlu.world.frame import Frame, Vector

_NEAR, _FAR = 0.2, 12.0


@dataclass(frozen=True)
class Conditions:
    """Lighting, and a sensor's faults. The default is an ideal camera."""

    light_direction: tuple[float, float, float] = (-0.3, -0.6, 1.0)
    light_color: tuple[float, float, float] = (1.0, 1.0, 1.0)
    ambient: float = 0.6
    diffuse: float = 0.42
    blur: float = 0.0  # standard deviation in pixels
    color_noise: float = 0.0  # standard deviation, of 255
    depth_noise: float = 0.0  # standard deviation in metres
    holes: float = 0.0  # share of depth pixels lost


class Camera:
    """Its lens just takes in the table, and `headroom` metres above it."""

    def __init__(self, bullet: Bullet, config: CameraConfig, table: tuple[float, float], headroom: float) -> None:
        self._bullet, self._size = bullet, config.resolution
        self._has_depth = config.topics.depth is not None
        self._random = np.random.default_rng(0)
        rotation, (width, height) = config.rotation, config.resolution
        spans = [(-side / 2 - 0.02, side / 2 + 0.02) for side in table]
        corners = (np.array(list(itertools.product(*spans, (0, headroom)))) - config.position) @ rotation
        slopes = corners[:, :2] / corners[:, 2:].clip(min=_NEAR)
        focal = (np.array(self._size) / np.ptp(slopes, axis=0)).min()
        centre = np.array(self._size) / 2 - focal * (slopes.max(0) + slopes.min(0)) / 2
        self.intrinsics: Vector = np.array([[focal, 0, centre[0]], [0, focal, centre[1]], [0, 0, 1]])

        self._view = bullet.computeViewMatrix(config.position, config.looks_at, -rotation[:, 1])
        # PyBullet's software renderer samples each pixel at its lower left corner.
        left, top = -centre[0] / focal, (centre[1] + 1) / focal
        edges = np.array([left, left + width / focal, top - height / focal, top]) * _NEAR
        self._projection = bullet.computeProjectionMatrix(*edges, _NEAR, _FAR)

    def capture(self, stamp: float, conditions: Conditions | None = None) -> Frame:
        bullet, light = self._bullet, conditions or Conditions()
        _, _, rgba, buffer, _ = bullet.getCameraImage(
            *self._size,
            self._view,
            self._projection,
            lightDirection=light.light_direction,
            lightAmbientCoeff=light.ambient,
            lightDiffuseCoeff=light.diffuse,
            lightSpecularCoeff=0,
            renderer=bullet.ER_TINY_RENDERER,
            flags=bullet.ER_NO_SEGMENTATION_MASK,
        )
        color = np.asarray(rgba, np.uint8).reshape(*self._size[::-1], 4)[..., :3].copy()
        buffer = np.asarray(buffer, np.float32).reshape(self._size[::-1])
        depth = np.where(buffer < 0.9999, _FAR * _NEAR / (_FAR - (_FAR - _NEAR) * buffer), 0).astype(np.float32)
        if conditions:
            tinted = color * np.array(light.light_color, np.float32)
            blurred = cv2.GaussianBlur(tinted, (3, 3), light.blur) if light.blur else tinted
            color = (
                (blurred + light.color_noise * self._random.standard_normal(color.shape, np.float32))
                .clip(0, 255)
                .astype(np.uint8)
            )
            depth += light.depth_noise * self._random.standard_normal(depth.shape, np.float32) * (depth > 0)
            depth = (depth * (self._random.random(depth.shape, np.float32) >= light.holes)).round(3)
        return Frame(color, depth * self._has_depth, self.intrinsics, stamp)
