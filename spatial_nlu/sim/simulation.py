"""An arm, a table and a scene's objects under PyBullet's physics."""

import math
import tempfile

import numpy as np
from PIL import ImageColor

from spatial_nlu.sim.camera import Camera
from spatial_nlu.sim.controller import Controller
from spatial_nlu.sim.grippers import SimFingers, SimSuction
from spatial_nlu.sim.meshes import mesh_of
from spatial_nlu.world.bodies import Bullet, Robot, add_table, collision_shape, yaw_quaternion
from spatial_nlu.world.cell import Cell, Fingers
from spatial_nlu.world.frame import Joints
from spatial_nlu.world.looks import PALETTE, face
from spatial_nlu.world.scene import Scene, SceneObject

TIME_STEP = 1 / 240
FLOOR = -0.75
_DENSITY = 600.0
_MASS_RANGE = (0.03, 0.15)  # keeps contacts with the arm well conditioned
_HEADROOM = 0.18
_STILL_SECONDS = 0.1
_SETTLE_SECONDS = 3.0  # what still rolls or trembles after this long is left as it is


class Simulation:
    """Offers what a real cell does: a trajectory controller, a gripper, joint readings and a camera."""

    def __init__(self, cell: Cell, scene: Scene, gui: bool = False) -> None:
        self.cell, self._scene = cell, scene
        self.bullet = bullet = Bullet(gui)
        for costly in (bullet.COV_ENABLE_GUI, bullet.COV_ENABLE_SHADOWS, bullet.COV_ENABLE_RENDERING):
            bullet.configureDebugVisualizer(costly, 0)
        bullet.setGravity(0, 0, -9.81)
        bullet.setPhysicsEngineParameter(
            fixedTimeStep=TIME_STEP, numSolverIterations=80, deterministicOverlappingPairs=1
        )
        bullet.changeDynamics(add_table(bullet, cell), -1, lateralFriction=1.0)
        self._add_fixtures()
        self.robot = Robot(bullet, cell, visible=True)
        gripper = cell.gripper
        self.gripper = (
            SimFingers(bullet, self.robot, gripper)
            if isinstance(gripper, Fingers)
            else SimSuction(bullet, self.robot, gripper)
        )
        self._textures: dict[int | None, int] = {}
        self.bodies = {item.id: self._add_object(item) for item in scene.objects}
        headroom = max([_HEADROOM, *(item.top + 0.05 for item in scene.objects)])
        self.camera = Camera(bullet, cell.camera, cell.table.size, headroom)

        self.time = 0.0
        self.controller = Controller(cell.arm)
        self._disturbed_at = self._moved_at = 0.0
        self._drive()
        while not self.is_at_rest:
            self.step(12)
        bullet.resetDebugVisualizerCamera(0.9, 20, -35, (0, 0.1, 0.1))
        bullet.configureDebugVisualizer(bullet.COV_ENABLE_RENDERING, 1)

    def _add_fixtures(self) -> None:
        """The floor, and the column that the arm stands on."""
        bullet, (x, y, z) = self.bullet, self.cell.arm.base
        speck = bullet.createVisualShape(bullet.GEOM_BOX, halfExtents=(1e-5,) * 3)  # drawing the floor is slow
        bullet.createMultiBody(
            0, bullet.createCollisionShape(bullet.GEOM_PLANE), speck, (0, 0, FLOOR), useMaximalCoordinates=True
        )
        column = bullet.createVisualShape(bullet.GEOM_BOX, halfExtents=(0.1, 0.13, 0.1), rgbaColor=(0.35, 0.37, 0.4, 1))
        bullet.createMultiBody(0, -1, column, (x, y + 0.03, min(z, 0) - 0.1))

    def _add_object(self, item: SceneObject) -> int:
        bullet = self.bullet
        color = [*(channel / 255 for channel in _rgb(item)), 1]
        visual = bullet.createVisualShape(bullet.GEOM_MESH, rgbaColor=color, **mesh_of(item)._asdict())
        mass = np.clip(_DENSITY * math.prod(item.size) * (0.2 if item.is_container else 1), *_MASS_RANGE)
        body: int = bullet.createMultiBody(
            mass, collision_shape(bullet, item), visual, item.position, yaw_quaternion(item.yaw)
        )
        rolling = 0.0005 * (item.shape == "sphere")
        bullet.changeDynamics(
            body, -1, lateralFriction=0.8, rollingFriction=rolling, spinningFriction=rolling, frictionAnchor=True
        )
        if item.shape in ("box", "card"):
            if item.number not in self._textures:
                with tempfile.NamedTemporaryFile(suffix=".png") as file:
                    face(item.number).convert("RGB").save(file.name)
                    self._textures[item.number] = bullet.loadTexture(file.name)
            bullet.changeVisualShape(body, -1, textureUniqueId=self._textures[item.number])
        return body

    def grip(self, opening: float) -> None:
        """Metres between the fingers; zero or less closes them, or turns the vacuum on."""
        self.gripper.command(opening)
        self.wake()

    def wake(self) -> None:
        self._disturbed_at = self._moved_at = self.time

    def step(self, count: int) -> None:
        for _ in range(count):
            self.time += TIME_STEP
            if self.controller.is_active:
                self.controller.advance(TIME_STEP)
                self._drive()
                self.wake()
            self.gripper.step()
            self.bullet.stepSimulation()
        if not self.controller.is_active and self._is_moving():
            self._moved_at = self.time

    def _drive(self) -> None:
        joints, (angles, velocities) = self.robot.joints, self.controller.setpoint
        self.bullet.setJointMotorControlArray(
            self.robot.body,
            joints,
            self.bullet.POSITION_CONTROL,
            targetPositions=angles - velocities * TIME_STEP,  # the velocity term makes up the step
            targetVelocities=velocities,
            forces=[self.robot.info[joint][10] for joint in joints],
            positionGains=[0.3] * len(joints),
        )

    def _is_moving(self) -> bool:
        speeds = [math.hypot(*self.bullet.getBaseVelocity(body)[0]) for body in self.bodies.values()]
        return max([*speeds, *map(abs, self.joints().velocities.values())]) > 0.003

    @property
    def is_at_rest(self) -> bool:
        settled = self.time - self._moved_at > _STILL_SECONDS or self.time - self._disturbed_at > _SETTLE_SECONDS
        return not self.controller.is_active and settled

    def joints(self) -> Joints:
        states = self.bullet.getJointStates(self.robot.body, self.robot.joints)
        readings = {
            name: state[:2] for name, state in zip(self.cell.arm.joints, states, strict=True)
        } | self.gripper.readings()
        positions, velocities = ({name: reading[k] for name, reading in readings.items()} for k in (0, 1))
        return Joints(positions, velocities, self.time)

    def truth(self) -> Scene:
        """Where everything really is: for judging and reporting, never for acting."""
        poses = (self.bullet.getBasePositionAndOrientation(self.bodies[item.id]) for item in self._scene.objects)
        return self._scene.with_objects(
            [
                item.at(np.round(position, 5).tolist(), round(self.bullet.getEulerFromQuaternion(orientation)[2], 4))
                for item, (position, orientation) in zip(self._scene.objects, poses, strict=True)
            ]
        )


def _rgb(item: SceneObject) -> tuple[int, ...]:
    in_label = next((word for word in item.label.lower().split() if word in PALETTE), "white")
    name = (item.color or in_label).replace("grey", "gray").replace(" ", "")
    return PALETTE.get(name) or (ImageColor.getrgb(name) if name in ImageColor.colormap else PALETTE["gray"])
