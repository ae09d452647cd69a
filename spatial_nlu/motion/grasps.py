"""The ways in which a gripper can take an object from above."""

import math
from typing import NamedTuple

import numpy as np

from spatial_nlu.motion.kinematics import ToolPose
from spatial_nlu.world.cell import Fingers, Suction
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.scene import WALL, SceneObject

_PLAY = (0.004, 0.002)  # between each finger and the object, where neighbours allow it and where they do not
_MIN_THICKNESS = 0.005
_CUP_PRESS = 0.0002


class Grasp(NamedTuple):
    pose: ToolPose
    opening: float  # before closing, and after letting go
    width: float  # while holding


def grasps(item: SceneObject, gripper: Fingers | Suction) -> list[Grasp]:
    """The firmest first."""
    return _pinches(item, gripper) if isinstance(gripper, Fingers) else _seals(item, gripper)


def _seals(item: SceneObject, cup: Suction) -> list[Grasp]:
    if item.shape == "sphere" or min(item.size[:2]) < cup.diameter + 0.005:
        raise RefusedError(f"I can't pick up {item.name}: it has no flat top as wide as the suction cup.")
    position = np.array([*item.position[:2], item.seat - _CUP_PRESS])
    return [Grasp(ToolPose(position, item.yaw + turn * math.pi / 2), 1.0, 0.0) for turn in range(4)]


def _pinches(item: SceneObject, fingers: Fingers) -> list[Grasp]:
    height = item.size[2]
    if height < _MIN_THICKNESS:
        raise RefusedError(f"I can't pick up {item.name}: it is too thin for fingers. It needs a suction cup.")
    if item.shape == "sphere":
        depths = [min(height / 2 + 0.008, height - 0.002)]
    else:
        depths = sorted(
            {min(depth, height - 0.002 - WALL * item.is_container) for depth in (0.022, 0.01)}, reverse=True
        )
    turns = [item.yaw + k * math.pi / 2 for k in range(4)] + [
        math.pi / 4 + k * math.pi / 2 for k in range(4 * item.is_round)
    ]
    found = []
    for depth in depths:
        for play in _PLAY:
            for k, yaw in enumerate(turns):
                across, centre = item.size[1 - k % 2], np.array([*item.position[:2], item.top - depth])
                if item.is_container:  # by the rim
                    centre[:2] += np.array([math.sin(yaw), -math.cos(yaw)]) * (across - WALL) / 2
                    found += [Grasp(ToolPose(centre, yaw + flip), WALL + 3 * play, WALL) for flip in (0, math.pi)]
                elif across + 2 * play <= fingers.max_opening:
                    found.append(Grasp(ToolPose(centre, yaw), across + 2 * play, across))
    if not found:
        raise RefusedError(f"I can't pick up {item.name}: it is wider than the fingers open.")
    return found
