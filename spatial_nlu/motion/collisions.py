"""Checking the arm, and what it carries, against the scene."""

import math
from typing import NamedTuple

import numpy as np

from spatial_nlu.motion.kinematics import Kinematics
from spatial_nlu.world.bodies import add_table, collision_shape, yaw_quaternion
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Vector
from spatial_nlu.world.messages import Grip
from spatial_nlu.world.scene import Scene, SceneObject

_CLEARANCE = 0.0005
_SINKING = -0.002  # a carried object starts and ends in contact, and its size is only measured
_FAR_IN_CHAIN = 4
_MAX_SHAPES = 300

Transform = tuple[tuple[float, ...], tuple[float, ...]]


class Load(NamedTuple):
    """A carried object, and its pose in the tool's frame."""

    item: SceneObject
    offset: Transform


class Collisions:
    """The scene as the camera saw it, in the kinematic model's world."""

    def __init__(self, cell: Cell, kinematics: Kinematics) -> None:
        self._kinematics, self._bullet, self._robot = kinematics, kinematics.bullet, kinematics.robot
        self._table = add_table(self._bullet, cell)
        self._links = [
            link for link in range(len(self._robot.info)) if self._bullet.getCollisionShapeData(self._robot.body, link)
        ]
        self._far_apart = np.subtract.outer(self._links, self._links) > _FAR_IN_CHAIN
        self._keep_out = [box.solid for box in cell.safety.keep_out]
        self._shapes: dict[tuple[object, ...], int] = {}
        self.set_scene(Scene(table=cell.table.size, objects=()))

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
        halves = np.reshape([(*[np.hypot(*item.size[:2])] * 2, item.size[2]) for item in objects], (-1, 3)) / 2
        self._bounds = np.stack([centres - halves, centres + halves], 1)

    def load(self, grip: Grip) -> Load:
        bullet, item = self._bullet, grip.item
        tool = bullet.invertTransform(grip.tool, bullet.getQuaternionFromEuler((math.pi, 0, grip.yaw)))
        return Load(item, bullet.multiplyTransforms(*tool, item.position, yaw_quaternion(item.yaw)))

    def carried(self, load: Load, angles: Vector) -> Transform:
        pose: Transform = self._bullet.multiplyTransforms(*self._tip(angles), *load.offset)
        return pose

    def _tip(self, angles: Vector) -> Transform:
        self._kinematics.set(angles)
        pose: Transform = self._bullet.getLinkState(self._robot.body, self._robot.tip, computeForwardKinematics=True)[
            4:6
        ]
        return pose

    def obstacle(self, angles: Vector, opening: float, ignored: str | None, load: Load | None = None) -> str | None:
        """The name of something that the arm or its load would hit; `ignored` is the object being handled."""
        bullet, robot = self._bullet, self._robot.body
        for finger in self._robot.fingers:
            bullet.resetJointState(robot, finger, opening / 2)
        self._kinematics.set(angles)
        boxes = np.array([bullet.getAABB(robot, link) for link in self._links])
        if boxes[:, 0, 2].min() < 0.002 and any(hit[3] >= 0 for hit in bullet.getClosestPoints(robot, self._table, 0)):
            return "the table"
        for first, second in np.argwhere(_meet(boxes, boxes) & self._far_apart):
            if bullet.getClosestPoints(robot, robot, 0, self._links[first], self._links[second]):
                return "the arm itself"
        for item in self._near(boxes, ignored):
            if bullet.getClosestPoints(
                robot, -1, _CLEARANCE, **self._as("B", item, (item.position, yaw_quaternion(item.yaw)))
            ):
                return item.name
        if load:
            pose = self.carried(load, angles)
            reach = np.linalg.norm(load.item.size) / 2
            for item in self._near(np.array([[np.subtract(pose[0], reach), np.add(pose[0], reach)]]), load.item.id):
                hits = bullet.getClosestPoints(
                    -1,
                    -1,
                    0,
                    **self._as("A", load.item, pose),
                    **self._as("B", item, (item.position, yaw_quaternion(item.yaw))),
                )
                if any(hit[8] < _SINKING for hit in hits):
                    return item.name
        return None

    def _near(self, boxes: Vector, ignored: str | None) -> list[SceneObject]:
        near = (self._objects[index] for index in np.flatnonzero(_meet(self._bounds, boxes).any(1)))
        return [item for item in near if item.id != ignored]

    def _as(self, side: str, item: SceneObject, pose: Transform) -> dict[str, object]:
        return {
            f"collisionShape{side}": self._shape(item),
            f"collisionShapePosition{side}": pose[0],
            f"collisionShapeOrientation{side}": pose[1],
        }


def _meet(these: Vector, those: Vector) -> np.ndarray:
    """Which [low, high] boxes come within a few millimetres of which."""
    return np.asarray(((these[:, None, 0] < those[:, 1] + 0.003) & (those[:, 0] < these[:, None, 1] + 0.003)).all(-1))
