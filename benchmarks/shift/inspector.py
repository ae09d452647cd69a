"""Watching the simulated arm for collisions, and for how near it comes to its limits."""

import numpy as np

from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.world.frame import Trajectory, Vector

LIMITS = ("position", "velocity", "acceleration", "jerk")
_TOUCH, _SHOVE, _PRESS = 0.05, 0.5, 2.0  # newtons; the last is more than any block weighs


class Inspector:
    """`peaks` are shares of each limit. Jerk is that of the commands; the rest is measured on the arm."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._arm = simulation, simulation.cell.arm
        self._names = {body: key for key, body in simulation.bodies.items()}
        robot = simulation.robot
        self._range = np.array([robot.info[joint][8:10] for joint in robot.joints])
        self._last: tuple[float, Vector] | None = None
        self.peaks = dict.fromkeys(LIMITS, 0.0)
        self.collisions: set[str] = set()
        self.gripped: int | None = None  # the body between the fingers, until they are wide open again

    def check(self) -> None:
        self._check_contacts()
        joints = self._simulation.joints()
        angles, velocities = np.array([(joints.positions[n], joints.velocities[n]) for n in self._arm.joints]).T
        self._note("position", (angles - self._range.mean(1)) / (np.ptp(self._range, axis=1) / 2))
        self._note("velocity", velocities / self._arm.max_velocity)
        if self._last:
            self._note(
                "acceleration",
                (velocities - self._last[1]) / (joints.stamp - self._last[0]) / self._arm.max_acceleration,
            )
        self._last = joints.stamp, velocities

    def check_command(self, trajectory: Trajectory) -> None:
        if len(trajectory.times) > 3:
            period = trajectory.times[-1] - trajectory.times[-2]
            self._note("jerk", np.diff(trajectory.positions, 3, axis=0) / period**3 / self._arm.max_jerk)

    def _note(self, limit: str, shares: Vector) -> None:
        self.peaks[limit] = max(self.peaks[limit], float(np.abs(shares).max()))

    def _check_contacts(self) -> None:
        """The moving arm may touch only what it grips, and that only with its fingers."""
        simulation, fingers = self._simulation, self._simulation.robot.fingers
        hits = [hit for hit in simulation.bullet.getContactPoints(simulation.robot.body) if hit[9] > _TOUCH]
        left, right = ({hit[2] for hit in hits if hit[3] == finger} for finger in fingers)
        opening = sum(position for position, _ in simulation.gripper.readings().values())
        if opening > simulation.cell.gripper.max_opening - 0.001:
            self.gripped = None
        if not simulation.controller.is_active:
            self.gripped = next(iter(left & right), self.gripped)
            return
        for _, _, body, link, *_ in hits:
            if link >= 0 and not (link in fingers and body == self.gripped):
                self.collisions.add(f"link {link} hit {self._names.get(body, 'the table')}")
        load = simulation.bullet.getContactPoints(self.gripped) if self.gripped in left & right else ()
        for hit in load:  # it is lifted and set down, but must not be pushed against anything
            if hit[2] in self._names and hit[9] > (_SHOVE if abs(hit[7][2]) < 0.5 else _PRESS):
                self.collisions.add(f"the load hit {self._names[hit[2]]}")
