"""A move to checked trajectories: up, across and down, with the corners rounded."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from spatial_nlu.motion.collisions import Collisions, Load
from spatial_nlu.motion.grasps import grasps
from spatial_nlu.motion.interlocks import SPEED_STEP
from spatial_nlu.motion.kinematics import Kinematics, ToolPose
from spatial_nlu.motion.marker_poses import marker_pose
from spatial_nlu.motion.timing import timed
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Trajectory, Vector
from spatial_nlu.world.geometry import is_on_table
from spatial_nlu.world.messages import Grip, Move
from spatial_nlu.world.scene import Point, Scene, SceneObject

_HOVER = 0.045  # above the tallest object
_DROP = 0.0006  # an object is let go this far above its seat, in case that is higher than measured
_CHECK_STEP = 0.012  # radians of any joint between collision checks: under a centimetre at the tool
_STYLES = ((0.0, 0.3), (0.0, 0.0), (0.08, 0.0), (0.2, 0.0))  # extra height, and overlap of the legs
_HIGHEST = 0.4  # no higher way round an obstacle is tried
_HANDLING = 1.0  # seconds of a move that go on the gripper, settling and looking
_OUT_OF_REACH = "it is out of reach"
_MARKER = SceneObject(id="marker", label="marker", shape="cylinder", position=(0, 0, 0), size=(0.45, 0.45, 0.04))
_MARKER_CLEARANCE = 0.1


@dataclass(frozen=True)
class Delivery:
    """From wherever the arm is to `end` and on home; with no `end`, home with the object."""

    end: Point | None
    carry: Trajectory
    retreat: Trajectory | None


class _BlockedError(Exception):
    """Why one way of making a move fails."""


class MotionPlanner:
    """Every trajectory that it returns is within the limits and clear of the scene."""

    def __init__(self, cell: Cell) -> None:
        self._cell = cell
        self.kinematics = Kinematics(cell)
        self.collisions = Collisions(cell, self.kinematics)
        self.speed, self._ceiling = cell.safety.speed, 0.0

    def _use(self, scene: Scene) -> None:
        self.collisions.set_scene(scene)
        self._ceiling = max((item.top for item in scene.objects), default=0) + _HOVER

    def rehearse(self, scene: Scene, move: Move) -> tuple[Point | None, float]:
        """The end that the arm would serve from its home pose, and the seconds that it would take."""
        approach, _, delivery = self.pick_and_place(scene, move, self.kinematics.home)
        paths = filter(None, (approach, delivery.carry, delivery.retreat))
        return delivery.end, _HANDLING + sum(float(path.times[-1]) for path in paths)

    @cached_property
    def reach(self) -> list[tuple[float, float]]:
        """The outline of where the tool can point down just over the table; empty if that is everywhere."""
        (width, depth), yaw = self._cell.table.size, self.kinematics.tool(self.kinematics.home).yaw

        def reaches(spot: Vector) -> bool:
            poses = (ToolPose(np.array([*spot, z]), yaw) for z in (0.02, 0.12))
            return all(self.kinematics.solve(pose, self.kinematics.seed_for(pose)) is not None for pose in poses)

        table = shapely.box(-width / 2, -depth / 2, width / 2, depth / 2)
        rim = shapely.get_coordinates(table.segmentize(max(width, depth) / 3))[:-1]
        if all(map(reaches, rim)) or not reaches(np.zeros(2)):
            return []
        shares = np.linspace(1, 0, 13)
        return [tuple(next(spot * share for share in shares if reaches(spot * share))) for spot in rim]

    def pick_and_place(self, scene: Scene, move: Move, start: Vector) -> tuple[Trajectory, Grip, Delivery]:
        """The approach, the grasp, and the rest. All of it is checked before anything moves."""
        self._use(scene)
        item, objections = scene[move.object], list[str]()
        if objection := self._cell.safety.objection(item):
            raise RefusedError(f"I won't pick up {item.name}: {objection}.")
        holds = list(self._holds(item, objections))
        if not holds:
            raise RefusedError(f"I can't pick up {item.name}: {_likeliest(objections)}.")
        objections.clear()
        for turn in _turns(item, move.yaw):
            for end in _or_home(move.ends):
                for hold, angles in holds:
                    try:
                        delivery = self._deliver(hold, angles, end, turn)
                        return self._travel(start, angles, hold.opening, item.id), hold, delivery
                    except _BlockedError as blocked:
                        objections.append(str(blocked))
        raise RefusedError(f"I can't put {item.name} there: {_likeliest(objections)}.")

    def put_down(self, scene: Scene, hold: Grip, move: Move | None, start: Vector) -> Delivery:
        """With no move, it goes home with what it holds."""
        self._use(scene)
        objections = []
        for end in _or_home(move.ends if move else []):
            for turn in _turns(hold.item, move.yaw if move else None):
                try:
                    return self._deliver(hold, start, end, turn)
                except _BlockedError as blocked:
                    objections.append(str(blocked))
        raise RefusedError(f"I can't put {hold.item.name} there: {_likeliest(objections)}.")

    def go_home(self, scene: Scene, start: Vector, opening: float, ignored: str | None) -> Trajectory:
        self._use(scene)
        try:
            return self._travel(start, None, opening, ignored)
        except _BlockedError as blocked:
            raise RefusedError(f"I can't move the arm home: {blocked}.") from None

    def show_marker(self, number: int, start: Vector) -> Trajectory:
        """Over an empty table, since the camera cannot yet be trusted. Pose 0 is home."""
        self._use(Scene(table=self._cell.table.size, objects=()))
        self._ceiling, home, opening = _MARKER_CLEARANCE, self.kinematics.home, self._cell.gripper.max_opening
        marker = Load(_MARKER, ((0, 0, -_MARKER.size[2]), (0, 0, 0, 1)))
        try:
            if number == 0:
                return self._travel(start, None, opening, None, marker)
            pose = marker_pose(number, self._cell.table.size, self.kinematics.tool(home).yaw)
            path = np.array([start, self._reach(pose, self.kinematics.seed_for(pose))])
            trajectory = timed([path], self._cell.arm, min(self.speed, SPEED_STEP), 0)
            if objection := self._objection(trajectory, opening, None, marker):
                raise _BlockedError(objection)
        except _BlockedError as blocked:
            raise RefusedError(f"I can't show the marker there: {blocked}.") from None
        return trajectory

    def _holds(self, item: SceneObject, objections: list[str]) -> Iterator[tuple[Grip, Vector]]:
        """Grasps in reach that clear the neighbours; among equals, the least turn of the wrist first."""
        options, solved = grasps(item, self._cell.gripper), dict[tuple[float, ...], Vector | None]()
        home_yaw = self.kinematics.tool(self.kinematics.home).yaw
        for grasp in sorted(
            options,
            key=lambda g: (
                round(g.pose.position[2], 4),
                round(g.width - g.opening, 4),
                -math.cos(g.pose.yaw - home_yaw),
            ),
        ):
            key = (*grasp.pose.position, grasp.pose.yaw)
            if key not in solved:
                solved[key] = self.kinematics.solve(grasp.pose, self.kinematics.seed_for(grasp.pose))
            if (angles := solved[key]) is None:
                objections.append(_OUT_OF_REACH)
            elif obstacle := self.collisions.obstacle(angles, grasp.opening, item.id):
                objections.append(f"the gripper would hit {obstacle}")
            else:
                yield (
                    Grip(
                        item=item,
                        tool=tuple(grasp.pose.position),
                        yaw=grasp.pose.yaw,
                        opening=grasp.opening,
                        width=grasp.width,
                    ),
                    angles,
                )

    def _deliver(self, hold: Grip, start: Vector, end: Point | None, turn: float) -> Delivery:
        item, load = hold.item, self.collisions.load(hold)
        if end is None:
            return Delivery(None, self._travel(start, None, hold.width, item.id, load), None)
        if not is_on_table(item.at(end, item.yaw + turn), Scene(table=self._cell.table.size, objects=())):
            raise _BlockedError("that place is off the table")
        dx, dy, dz = np.subtract(hold.tool, item.position)
        offset = np.array(
            [dx * math.cos(turn) - dy * math.sin(turn), dx * math.sin(turn) + dy * math.cos(turn), dz + _DROP]
        )
        pose = ToolPose(offset + end, hold.yaw + turn)
        angles = self._reach(pose, self.kinematics.seed_for(pose))
        if obstacle := self.collisions.obstacle(angles, hold.opening, item.id, load):
            raise _BlockedError(f"the gripper would hit {obstacle}")
        carry = self._travel(start, angles, hold.width, item.id, load)
        return Delivery(end, carry, self._travel(angles, None, hold.opening, item.id, above=end[2] + item.size[2] / 2))

    def _reach(self, pose: ToolPose, seed: Vector) -> Vector:
        angles = self.kinematics.solve(pose, seed)
        if angles is None:
            raise _BlockedError(_OUT_OF_REACH)
        return angles

    def _rise(self, angles: Vector, height: float) -> Vector:
        """Joint poses straight up from these to a height."""
        pose, poses = self.kinematics.tool(angles), [angles]
        for z in np.linspace(pose.position[2], height, 5)[1:] if height > pose.position[2] + 0.002 else ():
            poses.append(self._reach(pose.at_height(z), poses[-1]))
        return np.array(poses)

    def _travel(
        self,
        start: Vector,
        goal: Vector | None,
        opening: float,
        handled: str | None,
        load: Load | None = None,
        above: float = 0.0,
    ) -> Trajectory:
        """To `goal` from above, or else home."""
        hanging = abs(load.offset[0][2]) + load.item.size[2] / 2 if load else 0.0
        ends = [self.kinematics.tool(angles).position[2] for angles in (start, goal) if angles is not None]
        objection = None
        for extra, overlap in _STYLES:
            height = max(self._ceiling + hanging, above + _HOVER, min(ends) + _HOVER * (goal is not None)) + extra
            if objection and height > _HIGHEST:
                break
            up, down = (
                self._rise(start, height),
                self.kinematics.home[None] if goal is None else self._rise(goal, height)[::-1],
            )
            trajectory = timed([up, np.array([up[-1], down[0]]), down], self._cell.arm, self.speed, overlap)
            objection = self._objection(trajectory, opening, handled, load)
            if objection is None:
                return trajectory
        raise _BlockedError(objection)

    def _objection(self, trajectory: Trajectory, opening: float, handled: str | None, load: Load | None) -> str | None:
        path = trajectory.positions
        if (path < self.kinematics.lower).any() or (path > self.kinematics.upper).any():
            return "a joint would pass its limit"
        travelled = np.append(0, np.abs(np.diff(path[:, :-1], axis=0)).max(1, initial=0).cumsum())
        stops = np.linspace(0, travelled[-1], int(travelled[-1] / _CHECK_STEP) + 2)
        for angles in np.column_stack([np.interp(stops, travelled, joint) for joint in path.T]):
            if obstacle := self.collisions.obstacle(angles, opening, handled, load):
                return f"the arm would hit {obstacle} on the way"
        return None


def _or_home(ends: list[Point]) -> Sequence[Point | None]:
    return ends or [None]


def _turns(item: SceneObject, yaw: float | None) -> list[float]:
    """To the `yaw`, or else not at all; failing that, in ways that give the same footprint."""
    is_square = abs(item.size[0] - item.size[1]) < 0.003
    least = 0.0 if yaw is None else math.remainder(yaw - item.yaw, math.pi / 2 if is_square else math.pi)
    return [least + turn for turn in (0.0, *([math.pi / 2, -math.pi / 2] if is_square else []), math.pi)]


def _likeliest(objections: list[str]) -> str:
    """Some wrist angles are always out of reach: that is the reason only if there is no other."""
    return next((reason for reason in objections if reason != _OUT_OF_REACH), _OUT_OF_REACH)
