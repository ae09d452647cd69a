"""Checked trajectories over the table: up, across and down, with the corners rounded."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from spatial_nlu.motion.collisions import Collisions, Load
from spatial_nlu.motion.kinematics import Kinematics
from spatial_nlu.motion.timing import timed
from spatial_nlu.world.braking import at_rest
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Trajectory, Vector

OUT_OF_REACH = "it is out of reach"
_ALOFT = 0.005  # above the tallest object, for the fingers to move
# How far above that object the corners are; how much of the rise they round; and the share of the acceleration, less
# of which keeps a truer line. The first is the quickest, and the second needs less reach.
_STYLES = ((0.06, 0.05, 1.0), (0.045, 0.015, 1.0), (0.045, 0.005, 0.6), (0.125, 0.005, 0.6), (0.245, 0.005, 0.6))
_HOVER = _STYLES[1][0]
_HIGHEST = 0.4  # no higher way round an obstacle is tried
_RISE_STEP = 0.02
_TOP_SHARE = 8.0  # so that the corners at the top take nearly all of the rise's last step
_CHECK_STEP = 0.012  # radians of any joint between collision checks: under a centimetre at the tool
_DEEPEST, _DRIFT = 0.025, 0.0015  # fingers reach this far round an object, and must keep this straight beside it


class BlockedError(Exception):
    """Why one way of making a move fails."""


class Tool(NamedTuple):
    """The gripper on the way. The object that is being `handled` is no obstacle to it."""

    opening: float
    handled: str | None
    load: Load | None = None


@dataclass(frozen=True)
class Travel:
    """Over the scene that `collisions` has, whose `tallest` object is given. A straight halt is checked too."""

    cell: Cell
    kinematics: Kinematics
    collisions: Collisions
    speed: float
    tallest: float

    def clearing(self, height: float) -> "Travel":
        return replace(self, tallest=max(self.tallest, height))

    def between(self, start: Vector, goal: Vector | None, tool: Tool) -> Trajectory:
        """To `goal` from above, or else home."""
        hanging = abs(tool.load.offset[0][2]) + tool.load.item.size[2] / 2 if tool.load else 0.0
        ends = self.kinematics.tips(np.array([start] if goal is None else [start, goal]))[:, :3, 3]
        skyline = max(self.tallest + hanging, ends[:, 2].min() - _HOVER * (goal is None))
        objection = None
        for lift, rounded, vigour in _STYLES:
            top = skyline + lift
            if lift > _HOVER and top > _HIGHEST and objection:
                break
            up = self._rise(start, top - rounded, top)
            down = self.kinematics.home[None] if goal is None else self._rise(goal, top - rounded, top)
            if up is None or down is None:
                if objection == OUT_OF_REACH:
                    break
                objection = objection or OUT_OF_REACH
                continue
            shares = np.ones(len(up) + len(down))
            shares[len(up) - 1 : len(up) + 1] = _TOP_SHARE
            trajectory = timed(np.vstack([up, down[::-1]]), self.cell.arm, self.speed, shares, vigour)
            path = trajectory.positions
            halts = at_rest(path, trajectory.velocities, self.cell.arm)[1]
            tips, halted = (self.kinematics.tips(poses)[:, :3, 3] for poses in (path, halts))
            is_across = _apart(tips, ends).min(1) > 2 * _DRIFT  # a halt on the way up or down keeps to the line
            objection = self._drift(np.vstack([tips, halted[is_across]]), ends)
            if not (objection := objection or self._objection(path, tool, halts[is_across])):
                return self._marked(trajectory, np.minimum(tips, halted)[:, 2] > skyline + _ALOFT, tool)
        raise BlockedError(objection)

    def directly(self, start: Vector, goal: Vector, tool: Tool, speed: float) -> Trajectory:
        trajectory = timed(np.array([start, goal]), self.cell.arm, speed)
        if objection := self._objection(trajectory.positions, tool):
            raise BlockedError(objection)
        return trajectory

    def _rise(self, angles: Vector, straight: float, top: float) -> Vector | None:
        """Joint poses right above these: closely spaced up to the height `straight`, and then one at `top`."""
        pose = self.kinematics.tool(angles)
        x, y, z = pose.position
        if z > top - 0.002:
            return angles[None]
        heights = [*np.linspace(z, straight, max(math.ceil((straight - z) / _RISE_STEP), 0) + 1)[1:], top]
        poses = self.kinematics.solve_along(pose, np.array([(x, y, height) for height in heights]), angles)
        return None if poses is None else np.vstack([angles, poses])

    def _drift(self, tips: Vector, ends: Vector) -> str | None:
        """The handled object is not checked against, so the fingers must go straight while they are beside it."""
        apart, heights = _apart(tips, ends), tips[:, 2:]
        is_beside = (heights < np.minimum(self.tallest, ends[:, 2] + _DEEPEST)) & (apart < 2 * _DEEPEST)
        is_drifting = is_beside.any(1) & (apart.min(1) > _DRIFT)
        return "the gripper could not keep straight beside it" if is_drifting.any() else None

    def _marked(self, trajectory: Trajectory, is_aloft: np.ndarray, tool: Tool) -> Trajectory:
        first = int(is_aloft.argmax())
        last = first + int(np.append(is_aloft[first:], False).argmin()) - 1
        wide = tool._replace(opening=self.cell.gripper.max_opening)
        if last <= first or (
            self.cell.safety.keep_out and self._obstacle(trajectory.positions[first : last + 1], wide)
        ):
            return trajectory
        return replace(trajectory, aloft=(trajectory.times[first] * (first > 0), trajectory.times[last]))

    def _objection(self, path: Vector, tool: Tool, *halts: Vector) -> str | None:
        if (path < self.kinematics.lower).any() or (path > self.kinematics.upper).any():
            return "a joint would pass its limit"
        obstacle = self._obstacle(path, tool, *halts)
        return obstacle and f"the arm would hit {obstacle} on the way"

    def _obstacle(self, path: Vector, tool: Tool, *other_poses: Vector) -> str | None:
        travelled = np.append(0, np.abs(np.diff(path[:, :-1], axis=0)).max(1, initial=0).cumsum())
        stops = np.linspace(0, travelled[-1], int(travelled[-1] / _CHECK_STEP) + 2)
        poses = np.column_stack([np.interp(stops, travelled, joint) for joint in path.T])
        return self.collisions.obstacle(np.vstack([poses, *other_poses]), *tool)


def _apart(tips: Vector, ends: Vector) -> Vector:
    """[tip, end], seen from above."""
    return np.asarray(np.linalg.norm(tips[:, None, :2] - ends[:, :2], axis=2))
