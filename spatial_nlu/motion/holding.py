"""What an executor finds in the gripper when it starts, and where to set a load down."""

import math

import numpy as np

from spatial_nlu.motion.kinematics import ToolPose
from spatial_nlu.world.geometry import is_on_table, overlapping
from spatial_nlu.world.messages import Grip
from spatial_nlu.world.scene import UNKNOWN, Point, Scene, SceneObject

_ASSUMED_SIZE = 0.05
_SAME_WIDTH = 0.003
_SPARE_ENDS = 12


def still_holds(grip: Grip, opening: float) -> bool:
    return abs(opening - grip.width) < _SAME_WIDTH


def unknown_grip(tool: ToolPose, opening: float) -> Grip:
    """A cube at the tool's tip, all of it below, stands for what no one saw being picked up."""
    side = max(opening, _ASSUMED_SIZE)
    x, y, z = tool.position
    item = SceneObject(id="held", label=UNKNOWN, position=(x, y, z - side / 2), size=(side,) * 3, yaw=tool.yaw)
    return Grip(item=item, tool=(x, y, z), yaw=tool.yaw, opening=opening + 0.01 if opening else 1.0, width=opening)


def resting_places(item: SceneObject, scene: Scene) -> list[Point]:
    """Where it came from, if that is known, and then the free table nearest to there."""
    xs, ys = (np.arange(-side / 2, side / 2, 0.03) for side in scene.table)
    grid = (item.at((x, y, item.size[2] / 2)) for x in xs for y in ys)
    free = [spot.position for spot in grid if is_on_table(spot, scene) and not overlapping(spot, scene.objects)]
    free.sort(key=lambda end: math.dist(end, item.position))
    return [item.position] * (item.label != UNKNOWN) + free[: 3 * _SPARE_ENDS : 3]
