"""The simulated arm's trajectory controller."""

import numpy as np
from scipy.interpolate import CubicHermiteSpline

from spatial_nlu.world.cell import ArmConfig
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import Trajectory

_MARGIN = 0.95  # the motors overshoot a little when braking sets in


class Controller:
    """Its `setpoint` is a row of angles and a row of velocities."""

    def __init__(self, arm: ArmConfig) -> None:
        self._limits = _MARGIN * np.array(arm.max_acceleration)
        self.setpoint = np.array([arm.home, np.zeros(len(arm.home))])
        self._spline: CubicHermiteSpline | None = None
        self._progress, self._rate, self._is_halting = 0.0, 1.0, False

    @property
    def is_active(self) -> bool:
        return self._spline is not None

    def follow(self, trajectory: Trajectory) -> None:
        """Replace the current trajectory, going on from the present setpoint as joint_trajectory_controller does."""
        values = (trajectory.times, trajectory.positions, trajectory.velocities)
        if not (len(trajectory.times) and all(np.isfinite(part).all() for part in values)):
            raise InputError("A trajectory needs at least one point, and finite numbers.")
        if (np.diff(trajectory.times, prepend=0) <= 0).any() or trajectory.velocities[-1].any():
            raise InputError("A trajectory's times must increase from above zero, and it must end at rest.")
        self._spline = CubicHermiteSpline(
            np.append(0, trajectory.times),
            np.vstack([self.setpoint[0], trajectory.positions]),
            np.vstack([self.setpoint[1], trajectory.velocities]),
        )
        self._progress, self._rate, self._is_halting = 0.0, 1.0, False

    def halt(self) -> None:
        """Along its path, which is known to be clear, and as hard as the limits allow."""
        self._is_halting = True

    def advance(self, seconds: float) -> None:
        spline = self._spline
        assert spline is not None
        self._progress = min(self._progress + self._rate * seconds, spline.x[-1])
        slope = spline(self._progress, 1)
        if self._is_halting:
            slowest = np.sign(slope) * self.setpoint[1] - self._limits * seconds
            self._rate = float(np.clip((slowest / (np.abs(slope) + 1e-9)).max(), 0, self._rate))
        self.setpoint = np.array([spline(self._progress), self._rate * slope])
        if self._progress == spline.x[-1] or not self._rate:
            self._spline = None
