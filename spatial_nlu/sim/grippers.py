"""Simulated grippers. Both hold by forces and friction alone."""

import numpy as np

from spatial_nlu.world.bodies import Bullet, Robot
from spatial_nlu.world.cell import SIMULATED_FINGER_SPEED, Fingers, Suction

_SEAL_GAP = 0.002
_LIP = 0.0015  # the soft rim, just outside the stem


class SimFingers:
    """Two force-limited fingers on one gear."""

    def __init__(self, bullet: Bullet, robot: Robot, config: Fingers) -> None:
        self._bullet, self._robot, self._config = bullet, robot, config
        left, right = robot.fingers
        gear = bullet.createConstraint(
            robot.body, left, robot.body, right, bullet.JOINT_GEAR, (1, 0, 0), (0, 0, 0), (0, 0, 0)
        )
        bullet.changeConstraint(gear, gearRatio=-1, erp=0.5, maxForce=10 * config.force)
        for finger in robot.fingers:
            bullet.resetJointState(robot.body, finger, config.max_opening / 2)
            bullet.changeDynamics(robot.body, finger, lateralFriction=1.5, spinningFriction=0.005, frictionAnchor=True)
        self.command(config.max_opening)

    def command(self, opening: float) -> None:
        half = min(max(opening, 0), self._config.max_opening) / 2
        for finger in self._robot.fingers:
            self._bullet.setJointMotorControl2(
                self._robot.body,
                finger,
                self._bullet.POSITION_CONTROL,
                half,
                force=self._config.force,
                positionGain=0.5,
                maxVelocity=(self._config.speed or SIMULATED_FINGER_SPEED) / 2,
            )

    def step(self) -> None:
        """The motors need no tending."""

    def readings(self) -> dict[str, tuple[float, float]]:
        states = self._bullet.getJointStates(self._robot.body, self._robot.fingers)
        return {name: state[:2] for name, state in zip(self._config.joints, states, strict=True)}


class SimSuction:
    """While the cup's whole rim is on one surface, air pressure pushes that object against it."""

    def __init__(self, bullet: Bullet, robot: Robot, config: Suction) -> None:
        self._bullet, self._robot, self._config = bullet, robot, config
        self._on = self._sealed = False
        self._rim = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]) * (config.diameter / 2 + _LIP)
        bullet.changeDynamics(robot.body, robot.tip, lateralFriction=1.5, spinningFriction=0.005, frictionAnchor=True)

    def command(self, opening: float) -> None:
        self._on = opening <= 0

    def step(self) -> None:
        self._sealed = False
        if not self._on:
            return
        bullet = self._bullet
        centre, orientation = bullet.getLinkState(self._robot.body, self._robot.tip, computeForwardKinematics=True)[4:6]
        axes = np.reshape(bullet.getMatrixFromQuaternion(orientation), (3, 3))
        rim, outward = centre + self._rim @ axes.T, axes[:, 2]
        hits = bullet.rayTestBatch((rim - _SEAL_GAP * outward).tolist(), (rim + _SEAL_GAP * outward).tolist())
        bodies = {hit[0] for hit in hits}
        if len(bodies) == 1 and not bodies & {-1, self._robot.body}:
            self._sealed = True
            bullet.applyExternalForce(hits[0][0], -1, -self._config.force * outward, centre, bullet.WORLD_FRAME)

    def readings(self) -> dict[str, tuple[float, float]]:
        return {self._config.sensor: (float(self._sealed), 0.0)}
