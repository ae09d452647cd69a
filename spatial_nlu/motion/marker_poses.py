"""The poses in which the arm shows its marker to the camera."""

import math

import numpy as np

from spatial_nlu.motion.kinematics import ToolPose
from spatial_nlu.world.messages import MARKER_POSES

_HEIGHTS = (0.16, 0.24)
_TILT, _TURN = math.radians(20), math.radians(35)
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def marker_pose(number: int, table: tuple[float, float], home_yaw: float) -> ToolPose:
    """A spiral over the middle of the table. Each pose leans another way, or the fit would be degenerate."""
    heading, reach = number * _GOLDEN_ANGLE, 0.3 * math.sqrt(number / MARKER_POSES)
    x, y = reach * table[0] * math.cos(heading), reach * table[1] * math.sin(heading)
    lean = (_TILT * math.cos(1.7 * number), _TILT * math.sin(1.7 * number))
    return ToolPose(np.array([x, y, _HEIGHTS[number % 2]]), home_yaw + _TURN * math.sin(1.1 * number), lean)
