"""What must be so before an arm may move, and how fast it may."""

from dataclasses import dataclass

from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Plan

SPEED_STEP = 0.25
HALTED = "The arm was stopped. Say resume, release or home."
NOT_CALIBRATED = "The cell is not calibrated. Run spatial-nlu calibrate."


@dataclass
class Interlocks:
    """Speeds are shares of the arm's limits."""

    top_speed: float = 1.0
    speed: float = 1.0
    is_enabled: bool = True
    is_calibrated: bool = True
    is_halted: bool = False

    @classmethod
    def at_start(cls, cell: Cell, is_real: bool) -> "Interlocks":
        top = cell.safety.speed
        return cls(top, min(top, SPEED_STEP), False, False) if is_real else cls(top, top)

    def switch(self, plan: Plan) -> str | None:
        """The reply to a control word that moves nothing; None for any other plan."""
        if plan.control in ("enable", "disable"):
            self.is_enabled = plan.control == "enable"
            return f"The arm is {plan.control}d."
        if plan.control in ("faster", "slower"):
            wanted = self.speed + SPEED_STEP * (1 if plan.control == "faster" else -1)
            self.speed = min(max(wanted, SPEED_STEP), self.top_speed)
            return f"The speed is {self.speed:.0%}{', the most that this cell allows' * (wanted > self.top_speed)}."
        if plan.control == "stop":
            return HALTED if self.is_halted else "Stopped."
        return None

    def check(self, plan: Plan) -> None:
        """Showing the marker is the one motion that needs no calibration."""
        if not self.is_calibrated and plan.marker_pose is None:
            raise RefusedError(NOT_CALIBRATED)
        if not self.is_enabled:
            raise RefusedError("The arm is disabled. Say enable first.")
        if plan.control == "resume" and not self.is_halted:
            raise RefusedError("There is nothing to resume.")
        if self.is_halted and plan.control is None and plan.marker_pose != 0:
            raise RefusedError(HALTED)
