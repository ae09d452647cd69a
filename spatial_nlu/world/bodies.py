"""PyBullet bodies for tables, objects and arms. The simulator and the motion planner each build their own."""

import math
import sys
import tempfile
import weakref
from functools import partial
from typing import Any
from xml.etree import ElementTree

from scipy.spatial.transform import Rotation

from spatial_nlu.world.cell import Cell, Fingers
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.scene import WALL, SceneObject
from spatial_nlu.world.silence import silenced
from spatial_nlu.world.urdf import TIP_LINK, with_tool

TABLE_THICKNESS = 0.04
_BOWL_STAVES = 16


sys.stderr.flush()
with silenced(2):
    import pybullet


class Bullet:
    """One PyBullet world: the module's functions, bound to it."""

    def __init__(self, gui: bool = False) -> None:
        self._client = pybullet.connect(pybullet.GUI if gui else pybullet.DIRECT)
        weakref.finalize(self, pybullet.disconnect, self._client).atexit = False

    def __getattr__(self, name: str) -> Any:
        value = getattr(pybullet, name)
        self.__dict__[name] = partial(value, physicsClientId=self._client) if callable(value) else value
        return self.__dict__[name]


def yaw_quaternion(yaw: float) -> tuple[float, float, float, float]:
    return 0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2)


def collision_shape(bullet: Bullet, item: SceneObject) -> int:
    half_x, half_y, half_z = (extent / 2 for extent in item.size)
    if item.shape == "sphere":
        return int(bullet.createCollisionShape(bullet.GEOM_SPHERE, radius=min(half_x, half_y, half_z)))
    if item.shape == "cylinder":
        return int(bullet.createCollisionShape(bullet.GEOM_CYLINDER, radius=min(half_x, half_y), height=2 * half_z))
    boxes = container_boxes(item) if item.is_container else [((half_x, half_y, half_z), (0.0, 0.0, 0.0), 0.0)]
    if len(boxes) == 1:
        return int(bullet.createCollisionShape(bullet.GEOM_BOX, halfExtents=boxes[0][0]))
    return int(
        bullet.createCollisionShapeArray(
            [bullet.GEOM_BOX] * len(boxes),
            halfExtents=[halves for halves, _, _ in boxes],
            collisionFramePositions=[centre for _, centre, _ in boxes],
            collisionFrameOrientations=[yaw_quaternion(yaw) for _, _, yaw in boxes],
        )
    )


Box = tuple[tuple[float, float, float], tuple[float, float, float], float]  # half extents, centre, yaw


def container_boxes(item: SceneObject) -> list[Box]:
    """A floor and walls, in the container's own frame."""
    half_x, half_y, half_z = (extent / 2 for extent in item.size)
    skin = min(WALL, half_x, half_y, half_z) / 2
    floor_centre = (0.0, 0.0, skin - half_z)
    if item.shape == "tray":
        ends = [((skin, half_y, half_z), (side * (half_x - skin), 0.0, 0.0), 0.0) for side in (-1, 1)]
        sides = [((half_x, skin, half_z), (0.0, side * (half_y - skin), 0.0), 0.0) for side in (-1, 1)]
        return [((half_x, half_y, skin), floor_centre, 0.0), *ends, *sides]
    radius, step = min(half_x, half_y) - skin, 2 * math.pi / _BOWL_STAVES
    half_stave = radius * math.tan(step / 2)
    angles = [k * step for k in range(_BOWL_STAVES)]
    walls = [((skin, half_stave, half_z), (radius * math.cos(a), radius * math.sin(a), 0.0), a) for a in angles]
    # Four planks, each a diameter long, floor the bowl up to a sliver by the wall.
    plank = (radius * math.cos(step), radius * math.sin(step), skin)
    return [*((plank, floor_centre, a) for a in angles[: _BOWL_STAVES // 2 : 2]), *walls]


def add_table(bullet: Bullet, cell: Cell) -> int:
    halves = [cell.table.size[0] / 2, cell.table.size[1] / 2, TABLE_THICKNESS / 2]
    color = [*(channel / 255 for channel in cell.table.color), 1]
    shape = bullet.createCollisionShape(bullet.GEOM_BOX, halfExtents=halves)
    visual = bullet.createVisualShape(bullet.GEOM_BOX, halfExtents=halves, rgbaColor=color)
    return int(bullet.createMultiBody(0, shape, visual, (0, 0, -TABLE_THICKNESS / 2), useMaximalCoordinates=True))


class Robot:
    """The cell's arm in a PyBullet world, at its home pose, with its joints and links by index."""

    def __init__(self, bullet: Bullet, cell: Cell, visible: bool) -> None:
        arm = cell.arm
        flags = bullet.URDF_USE_INERTIA_FROM_FILE
        try:
            with tempfile.NamedTemporaryFile(suffix=".urdf") as file, silenced(1):
                with_tool(cell, visible).write(file.name)
                self.body: int = bullet.loadURDF(
                    file.name, arm.base, Rotation.from_matrix(arm.rotation).as_quat(), useFixedBase=True, flags=flags
                )
        except (pybullet.error, ElementTree.ParseError):
            raise InputError(f"{arm.urdf}: PyBullet cannot load it: check its meshes, and arm.flange_link") from None
        self.info = [bullet.getJointInfo(self.body, index) for index in range(bullet.getNumJoints(self.body))]
        self.joints = [self._index(name, 1) for name in arm.joints]
        self.fingers = [
            self._index(name, 1) for name in (cell.gripper.joints if isinstance(cell.gripper, Fingers) else ())
        ]
        self.tip = self._index(TIP_LINK, 12)
        for name, joint, angle in zip(arm.joints, self.joints, arm.home, strict=True):
            lower, upper = self.info[joint][8:10]
            if lower < upper and not lower <= angle <= upper:
                raise InputError(f"arm.home: {angle} is outside the limits of {name}")
            bullet.resetJointState(self.body, joint, angle)

    def _index(self, name: str, column: int) -> int:
        names = [info[column].decode() for info in self.info]
        if name not in names:
            raise InputError(f"The cell names {name!r}, which its URDF lacks. It has: {', '.join(names)}.")
        return names.index(name)
