"""Checking the arm, and what it carries, against the scene."""

import itertools
import math
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from spatial_nlu.motion.kinematics import Kinematics
from spatial_nlu.world.bodies import add_table, collision_shape, yaw_quaternion
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.messages import Grip
from spatial_nlu.world.scene import Scene, SceneObject

ROOMY, TIGHT = 0.002, 0.0005  # clearances; only the first covers the camera's error
_NEAR = 0.003
_SINKING = -0.002  # a carried object starts and ends in contact, and its size is only measured
_FAR_IN_CHAIN = 4
_MAX_SHAPES = 300
_TABLE, _ITSELF, _OBJECT, _LOAD = range(4)  # kinds of collision, in the order in which they are named

Transform = tuple[tuple[float, ...], tuple[float, ...]]


class Load(NamedTuple):
    """A carried object, and its pose in the tool's frame."""

    item: SceneObject
    offset: Transform


class Collisions:
    """The scene as the camera saw it, in the kinematic model's world.

    Bounding boxes are compared for a whole path at once, and PyBullet measures only the pairs whose boxes meet.
    """

    def __init__(self, cell: Cell, kinematics: Kinematics) -> None:
        self._kinematics, self._bullet, self._robot = kinematics, kinematics.bullet, kinematics.robot
        bullet, robot = self._bullet, self._robot
        self._table, self._widest = add_table(bullet, cell), cell.gripper.max_opening
        self._table_box = np.array(bullet.getAABB(self._table))
        self._links = [
            link for link in range(min(robot.joints), len(robot.info)) if bullet.getCollisionShapeData(robot.body, link)
        ]
        self._carriers = [robot.joints.index(max(one for one in robot.joints if one <= link)) for link in self._links]
        self._far_apart = np.nonzero(np.subtract.outer(self._links, self._links) > _FAR_IN_CHAIN)
        candidates = np.array([self._hulls(pose) for pose in (kinematics.home, np.zeros_like(kinematics.home))])
        tightest = np.abs(np.linalg.det(candidates)).argmin(0)
        self._link_hulls = candidates[tightest, np.arange(len(self._links))]
        self._keep_out = [box.solid for box in cell.safety.keep_out]
        self._shapes: dict[tuple[object, ...], int] = {}
        self.set_scene(Scene(table=cell.table.size, objects=()))

    def _hulls(self, angles: Vector) -> Vector:
        """Each link's bounding box in this pose, taken back to home: 4x4, with three half edges and the centre."""
        self._kinematics.set(angles)
        corners = []
        for opening in (0, self._widest):
            self._set_fingers(opening)
            corners.append([self._bullet.getAABB(self._robot.body, link) for link in self._links])
        low, high = np.min(corners, (0, 2)), np.max(corners, (0, 2))
        hulls = np.eye(4) * np.pad((high - low) / 2, ((0, 0), (0, 1)), constant_values=1)[:, None]
        hulls[:, :3, 3] = (high + low) / 2
        return np.asarray(np.linalg.solve(self._kinematics.displacements(angles[None])[0, self._carriers], hulls))

    def _set_fingers(self, opening: float) -> None:
        for finger in self._robot.fingers:
            self._bullet.resetJointState(self._robot.body, finger, opening / 2)

    def _shape(self, item: SceneObject) -> int:
        key = (item.shape, item.size)
        if key not in self._shapes:
            self._shapes[key] = collision_shape(self._bullet, item)
        return self._shapes[key]

    def set_scene(self, scene: Scene) -> None:
        if len(self._shapes) > _MAX_SHAPES:
            for shape in self._shapes.values():
                self._bullet.removeCollisionShape(shape)
            self._shapes.clear()
        self._objects = objects = [*scene.objects, *self._keep_out]
        centres = np.reshape([item.position for item in objects], (-1, 3))
        (x, y, z), yaws = np.reshape([item.size for item in objects], (-1, 3)).T, [item.yaw for item in objects]
        cos, sin = np.abs(np.cos(yaws)), np.abs(np.sin(yaws))
        halves = np.column_stack([x * cos + y * sin, x * sin + y * cos, z]) / 2
        self._bounds = np.stack([centres - halves, centres + halves], 1)

    def load(self, grip: Grip) -> Load:
        bullet, item = self._bullet, grip.item
        tool = bullet.invertTransform(grip.tool, bullet.getQuaternionFromEuler((math.pi, 0, grip.yaw)))
        return Load(item, bullet.multiplyTransforms(*tool, item.position, yaw_quaternion(item.yaw)))

    def carried(self, load: Load, angles: Vector) -> Transform:
        self._kinematics.set(angles)
        return self._carried(load)

    def _carried(self, load: Load) -> Transform:
        tip = self._bullet.getLinkState(self._robot.body, self._robot.tip, computeForwardKinematics=True)[4:6]
        pose: Transform = self._bullet.multiplyTransforms(*tip, *load.offset)
        return pose

    def obstacle(
        self, path: Vector, opening: float, ignored: str | None, load: Load | None = None, clearance: float = TIGHT
    ) -> str | None:
        """The name of the first thing that the arm or its load would hit; `ignored` is the object being handled."""
        boxes = self._boxes(path)
        outer, inner = self._far_apart
        suspects = [(pose, _TABLE, link, 0) for pose, link in np.argwhere(_meet(boxes, self._table_box)).tolist()]
        pairs = np.argwhere(_meet(boxes[:, outer], boxes[:, inner])).tolist()
        suspects += [(pose, _ITSELF, outer[pair], inner[pair]) for pose, pair in pairs]
        suspects += [(pose, _OBJECT, link, item) for pose, link, item in self._near(boxes, ignored)]
        if load:
            centres = (self._kinematics.tips(path) @ (*load.offset[0], 1))[:, None, None, :3]
            reach = np.linalg.norm(load.item.size) / 2 * np.array([[-1], [1]])
            suspects += [(pose, _LOAD, 0, item) for pose, _, item in self._near(centres + reach, load.item.id)]
        self._set_fingers(opening)
        for pose, group in itertools.groupby(sorted(suspects), itemgetter(0)):
            self._kinematics.set(path[pose])
            for _, kind, link, other in group:
                if name := self._hit(kind, self._links[link], other, load, clearance):
                    return name
        return None

    def _boxes(self, path: Vector) -> Vector:
        """[pose, link, low and high, axis]"""
        hulls = self._kinematics.displacements(path)[:, self._carriers, :3] @ self._link_hulls
        centres, halves = hulls[..., 3], np.abs(hulls[..., :3]) @ np.ones(3)
        return np.stack([centres - halves, centres + halves], -2)

    def _near(self, boxes: Vector, ignored: str | None) -> list[tuple[int, int, int]]:
        """The pose, the link and the object of each meeting."""
        poses, links = np.nonzero(boxes[..., 0, 2] < self._bounds[:, 1, 2].max(initial=-np.inf) + _NEAR)
        rows, items = np.nonzero(_meet(boxes[poses, links, None], self._bounds))
        found = zip(poses[rows].tolist(), links[rows].tolist(), items.tolist(), strict=True)
        return [one for one in found if self._objects[one[2]].id != ignored]

    def _hit(self, kind: int, link: int, other: int, load: Load | None, clearance: float) -> str | None:
        closest, robot = self._bullet.getClosestPoints, self._robot.body
        if kind == _TABLE:
            return "the table" if closest(robot, self._table, 0, link) else None
        if kind == _ITSELF:
            return "the arm itself" if closest(robot, robot, 0, link, self._links[other]) else None
        item = self._objects[other]
        body = self._as("B", item, (item.position, yaw_quaternion(item.yaw)))
        if load and kind == _LOAD:
            hits = closest(-1, -1, 0, **self._as("A", load.item, self._carried(load)), **body)
            return item.name if any(hit[8] < _SINKING for hit in hits) else None
        return item.name if closest(robot, -1, clearance, link, **body) else None

    def _as(self, side: str, item: SceneObject, pose: Transform) -> dict[str, object]:
        return {
            f"collisionShape{side}": self._shape(item),
            f"collisionShapePosition{side}": pose[0],
            f"collisionShapeOrientation{side}": pose[1],
        }


def _meet(these: Vector, those: Vector) -> np.ndarray:
    """Which [low, high] boxes come within a few millimetres of each other."""
    meets = (these[..., 0, :] < those[..., 1, :] + _NEAR) & (those[..., 0, :] < these[..., 1, :] + _NEAR)
    return np.asarray(meets[..., 0] & meets[..., 1] & meets[..., 2])
