"""A move to a grasp and to checked trajectories."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from more_itertools import seekable

from spatial_nlu.motion.collisions import ROOMY, TIGHT, Collisions, Load
from spatial_nlu.motion.grasps import grasps
from spatial_nlu.motion.interlocks import SPEED_STEP
from spatial_nlu.motion.kinematics import Kinematics, ToolPose
from spatial_nlu.motion.marker_poses import marker_pose
from spatial_nlu.motion.travel import OUT_OF_REACH, BlockedError, Tool, Travel
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Trajectory, Vector
from spatial_nlu.world.geometry import is_on_table
from spatial_nlu.world.messages import Grip, Move
from spatial_nlu.world.scene import Point, Scene, SceneObject

_DROP = 0.0006  # an object is let go this far above its seat, in case that is higher than measured
_HANDLING = 0.5  # seconds of a move that go on the gripper, settling and looking
_MARKER = SceneObject(id="marker", label="marker", shape="cylinder", position=(0, 0, 0), size=(0.45, 0.45, 0.04))
_MARKER_CLEARANCE = 0.055


@dataclass(frozen=True)
class Delivery:
    """From wherever the arm is to `end` and on home; with no `end`, home with the object."""

    end: Point | None
    carry: Trajectory
    retreat: Trajectory | None
    yaw: float | None = None


class MotionPlanner:
    """Every trajectory that it returns is within the limits and clear of the scene."""

    def __init__(self, cell: Cell) -> None:
        self._cell = cell
        self.kinematics = Kinematics(cell)
        self.collisions = Collisions(cell, self.kinematics)
        self.speed = cell.safety.speed

    def _over(self, scene: Scene) -> Travel:
        self.collisions.set_scene(scene)
        return Travel(
            self._cell,
            self.kinematics,
            self.collisions,
            self.speed,
            max((item.top for item in scene.objects), default=0),
        )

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
        travel, item, objections = self._over(scene), scene[move.object], list[str]()
        if objection := self._cell.safety.objection(item):
            raise RefusedError(f"I won't pick up {item.name}: {objection}.")
        holds = seekable(self._holds(item, objections))  # the first usually serves
        if not holds:
            raise RefusedError(f"I can't pick up {item.name}: {_likeliest(objections)}.")
        objections = []
        for turn in _turns(item, move.yaw):
            for end, clearance in itertools.product(_or_home(move.ends), (ROOMY, TIGHT)):
                holds.seek(0)
                for hold, angles in holds:
                    is_stricter = clearance > TIGHT  # than the check that every hold has passed
                    if is_stricter and self.collisions.obstacle(angles[None], hold.opening, item.id, None, clearance):
                        continue
                    try:
                        delivery = self._deliver(travel, hold, angles, end, turn, clearance)
                        return travel.between(start, angles, Tool(hold.opening, item.id)), hold, delivery
                    except BlockedError as blocked:
                        objections.append(str(blocked))
        raise RefusedError(f"I can't put {item.name} there: {_likeliest(objections)}.")

    def put_down(self, scene: Scene, hold: Grip, move: Move | None, start: Vector) -> Delivery:
        """With no move, it goes home with what it holds."""
        travel, objections = self._over(scene), []
        for end in _or_home(move.ends if move else []):
            for turn in _turns(hold.item, move.yaw if move else None):
                try:
                    return self._deliver(travel, hold, start, end, turn)
                except BlockedError as blocked:
                    objections.append(str(blocked))
        raise RefusedError(f"I can't put {hold.item.name} there: {_likeliest(objections)}.")

    def go_home(self, scene: Scene, start: Vector, opening: float, ignored: str | None) -> Trajectory:
        try:
            return self._over(scene).between(start, None, Tool(opening, ignored))
        except BlockedError as blocked:
            raise RefusedError(f"I can't move the arm home: {blocked}. Clear its way, and ask again.") from None

    def show_marker(self, number: int, start: Vector) -> Trajectory:
        """Over an empty table, since the camera cannot yet be trusted. Pose 0 is home."""
        travel = self._over(Scene(table=self._cell.table.size, objects=())).clearing(_MARKER_CLEARANCE)
        tool = Tool(self._cell.gripper.max_opening, None, Load(_MARKER, ((0, 0, -_MARKER.size[2]), (0, 0, 0, 1))))
        try:
            if number == 0:
                return travel.between(start, None, tool)
            pose = marker_pose(number, self._cell.table.size, self.kinematics.tool(self.kinematics.home).yaw)
            return travel.directly(start, self._reach(pose), tool, min(self.speed, SPEED_STEP))
        except BlockedError as blocked:
            raise RefusedError(f"I can't show the marker there: {blocked}.") from None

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
                objections.append(OUT_OF_REACH)
            elif obstacle := self.collisions.obstacle(angles[None], grasp.opening, item.id):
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

    def _deliver(
        self, travel: Travel, hold: Grip, start: Vector, end: Point | None, turn: float, clearance: float = TIGHT
    ) -> Delivery:
        item, load = hold.item, self.collisions.load(hold)
        loaded = Tool(hold.width, item.id, load)
        if end is None:
            return Delivery(None, travel.between(start, None, loaded), None)
        if not is_on_table(item.at(end, item.yaw + turn), Scene(table=self._cell.table.size, objects=())):
            raise BlockedError("that place is off the table")
        dx, dy, dz = np.subtract(hold.tool, item.position)
        offset = np.array(
            [dx * math.cos(turn) - dy * math.sin(turn), dx * math.sin(turn) + dy * math.cos(turn), dz + _DROP]
        )
        pose = ToolPose(offset + end, hold.yaw + turn)
        angles = self._reach(pose)
        if obstacle := self.collisions.obstacle(angles[None], hold.opening, item.id, load, clearance):
            raise BlockedError(f"the gripper would hit {obstacle}")
        carry, placed_top = travel.between(start, angles, loaded), end[2] + item.size[2] / 2
        return Delivery(
            end, carry, travel.clearing(placed_top).between(angles, None, Tool(hold.opening, item.id)), item.yaw + turn
        )

    def _reach(self, pose: ToolPose) -> Vector:
        angles = self.kinematics.solve(pose, self.kinematics.seed_for(pose))
        if angles is None:
            raise BlockedError(OUT_OF_REACH)
        return angles


def _or_home(ends: list[Point]) -> Sequence[Point | None]:
    return ends or [None]


def _turns(item: SceneObject, yaw: float | None) -> list[float]:
    """To the `yaw`, or else not at all; failing that, in ways that give the same footprint."""
    is_square = abs(item.size[0] - item.size[1]) < 0.003
    least = 0.0 if yaw is None else math.remainder(yaw - item.yaw, math.pi / 2 if is_square else math.pi)
    return [least + turn for turn in (0.0, *([math.pi / 2, -math.pi / 2] if is_square else []), math.pi)]


def _likeliest(objections: list[str]) -> str:
    """Some wrist angles are always out of reach: that is the reason only if there is no other."""
    return next((reason for reason in objections if reason != OUT_OF_REACH), OUT_OF_REACH)
