"""A three-joint arm that carries a camera over a scene that can be slid about."""

import colorsys
import tempfile

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from spatial_nlu.world.assets import asset
from spatial_nlu.world.bodies import Bullet, yaw_quaternion
from spatial_nlu.world.frame import Vector

JOINTS = 3
PIXELS = 16
MAX_SHIFT = 0.5  # metres, along each axis
_BASE_HEIGHT = 0.72
_FIELD_OF_VIEW = 70  # degrees
_SAMPLES = 2  # along each side of a pixel, which averages its patch as a real sensor's does
_FLOOR_HALF = 1.45  # fills the view at any pose and shift
_FLOOR_PATCHES = 7
_BOXES = 16


class Explorer:
    """A motor command is three numbers from -1 to 1, which span the joints' ranges. The joints are set, not driven."""

    def __init__(self, seed: int = 0) -> None:
        self._bullet = bullet = Bullet()
        self._arm = bullet.loadURDF(str(asset("urdf", "explorer.urdf")), (0, 0, _BASE_HEIGHT), useFixedBase=True)
        self._limits = np.array([bullet.getJointInfo(self._arm, joint)[9] for joint in range(JOINTS)])
        self._projection = bullet.computeProjectionMatrixFOV(_FIELD_OF_VIEW, 1, 0.05, 2)
        random = np.random.default_rng(seed)
        bodies = [self._add_floor(random), *(self._add_box(random) for _ in range(_BOXES))]
        self._scene = {body: bullet.getBasePositionAndOrientation(body) for body in bodies}

    def _add_floor(self, random: np.random.Generator) -> int:
        bullet, corners = self._bullet, np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        sheet = bullet.createVisualShape(
            bullet.GEOM_MESH,
            vertices=[(*((2 * corner - 1) * _FLOOR_HALF), 0) for corner in corners],
            normals=[(0, 0, 1)] * 4,
            uvs=corners.tolist(),
            indices=[0, 1, 2, 0, 2, 3],
        )
        body: int = bullet.createMultiBody(0, -1, sheet)
        patches = Image.fromarray(random.integers(0, 256, (_FLOOR_PATCHES, _FLOOR_PATCHES, 3), np.uint8))
        with tempfile.NamedTemporaryFile(suffix=".png") as file:
            patches.resize((512, 512), Image.Resampling.BICUBIC).save(file.name)
            bullet.changeVisualShape(body, -1, textureUniqueId=bullet.loadTexture(file.name), rgbaColor=(1, 1, 1, 1))
        return body

    def _add_box(self, random: np.random.Generator) -> int:
        bullet, halves = self._bullet, random.uniform((0.05, 0.05, 0.02), (0.12, 0.12, 0.08))
        color = (*colorsys.hsv_to_rgb(random.random(), 0.8, 0.9), 1)
        box = bullet.createVisualShape(bullet.GEOM_BOX, halfExtents=halves, rgbaColor=color)
        place = (*random.uniform(-0.8, 0.8, 2) * _FLOOR_HALF, halves[2])
        return int(bullet.createMultiBody(0, -1, box, place, yaw_quaternion(random.uniform(0, np.pi))))

    def shift_scene(self, shift: Vector) -> None:
        """To this many metres, in x and y, from where it began."""
        for body, ((x, y, z), orientation) in self._scene.items():
            self._bullet.resetBasePositionAndOrientation(body, (x + shift[0], y + shift[1], z), orientation)

    def look(self, motor: Vector) -> NDArray[np.uint8]:
        """The RGB picture from this pose. The camera points down and does not turn with the arm."""
        bullet, (x, y, z), side = self._bullet, self._move(motor), PIXELS * _SAMPLES
        rgba = bullet.getCameraImage(
            side,
            side,
            bullet.computeViewMatrix((x, y, z), (x, y, 0), (0, 1, 0)),
            self._projection,
            lightDirection=(-0.3, -0.6, 1),
            lightSpecularCoeff=0,
            renderer=bullet.ER_TINY_RENDERER,
            flags=bullet.ER_NO_SEGMENTATION_MASK,
        )[2]
        fine = np.asarray(rgba, np.uint8).reshape(side, side, 4)
        return np.asarray(cv2.resize(fine, (PIXELS, PIXELS), interpolation=cv2.INTER_AREA)[..., :3], np.uint8)

    def true_tips(self, motors: Vector) -> Vector:
        """Where each command really puts the tip, in metres from the base: for scores and anchors, never to learn."""
        return np.array([self._move(motor)[:2] for motor in motors])

    def angles(self, motor: Vector) -> Vector:
        """In radians."""
        return np.asarray(motor * self._limits)

    def _move(self, motor: Vector) -> tuple[float, float, float]:
        for joint, angle in enumerate(self.angles(motor)):
            self._bullet.resetJointState(self._arm, joint, angle)
        x, y, z = self._bullet.getLinkState(self._arm, JOINTS, computeForwardKinematics=True)[4]
        return x, y, z
