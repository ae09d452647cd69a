"""Making one move, and believing only the camera about the result."""

import math

import numpy as np

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.holding import still_holds, unknown_grip
from spatial_nlu.motion.planner import Delivery, MotionPlanner
from spatial_nlu.motion.sight import MOVED, Sight
from spatial_nlu.world.errors import HoldingError, MotionError, RefusedError
from spatial_nlu.world.geometry import resting_on
from spatial_nlu.world.messages import Grip, Move
from spatial_nlu.world.scene import UNKNOWN, Point, Scene, SceneObject

_ATTEMPTS = 3
_AT_HOME = 0.03  # radians


class Handler:
    """It knows what the gripper holds. `moved`, `disturbed` and `has_acted` tell what has happened since `begin`."""

    def __init__(self, arm: Arm, planner: MotionPlanner, sight: Sight) -> None:
        self._arm, self.planner, self._sight = arm, planner, sight
        self.hold: Grip | None = None
        self.trying: Grip | None = None  # the gripper may be around this object, or touching it
        self.step, self._is_noted = "", False
        self.begin()

    def begin(self) -> None:
        self.moved, self.disturbed, self.has_acted = list[str](), list[str](), False

    @property
    def holds_unknown(self) -> bool:
        return self.hold is not None and self.hold.item.label == UNKNOWN

    def feel(self) -> None:
        """Asks the gripper itself what it holds."""
        grip, opening, self.hold = self.hold or self.trying, self._arm.opening(), None
        if grip and still_holds(grip, opening):
            self.hold = grip
        elif self._arm.is_holding() and not (grip and opening > grip.opening - 0.002):  # wider, they are still moving
            self.hold = unknown_grip(self.planner.kinematics.tool(self._arm.angles()), opening)

    def make(self, move: Move, is_resumed: bool = False) -> str:
        if self.hold and self.hold.item.id != move.object:
            raise HoldingError(self.hold.item.name)
        if not self.hold and not self._is_home():  # the arm may be hiding part of the table
            self.go_home()
        before, trouble, self._is_noted = self._sight.scene(), "", False
        item = self.hold.item if self.hold else self._pickable(move.object)
        if is_resumed and not self.hold and any(self._sight.is_at(item, end) for end in move.ends):
            return self._report(item, before)
        for _ in range(_ATTEMPTS):
            trouble, end = self._attempt(move)
            if not trouble:
                return self._report(item, before)
            move = move.model_copy(update={"ends": [end] if end else []})
        raise MotionError(f"I tried {_ATTEMPTS} times, but {trouble}.")

    def _attempt(self, move: Move) -> tuple[str, Point | None]:
        """One pick and place, ending at home with a fresh look. Returns what went wrong, and the end aimed for."""
        scene, arm, self.step = self._clear_table(), self._arm, "planning"
        if self.hold:
            delivery = self.planner.put_down(scene, self.hold, move, arm.angles())
        else:
            item = self._pickable(move.object)
            approach, self.trying, delivery = self.planner.pick_and_place(scene, move, arm.angles())
            self.has_acted, self.step = True, "reaching"
            arm.reach(approach, self.trying.opening)
            self.step = "grasping"
            arm.close()
            if not arm.is_holding():
                arm.open(self.trying.opening)
                self.go_home()
                return f"the grasp missed {item.name}", delivery.end
            self.hold = self.trying = self.trying.model_copy(update={"width": arm.opening()})
        return self._deliver(self.hold, delivery), delivery.end

    def _clear_table(self) -> Scene:
        """With the arm at home, whatever reaches over the table is not the arm: look again, then refuse."""
        if self._sight.scene().obstructed and self._is_home() and self._sight.refresh().obstructed:
            raise RefusedError("Something is reaching over the table. I won't move until it is clear.")
        return self._sight.scene()

    def _is_home(self) -> bool:
        return bool(np.abs(self._arm.angles() - self.planner.kinematics.home).max() < _AT_HOME)

    def _pickable(self, object_id: str) -> SceneObject:
        item = self._sight.scene().find(object_id)
        if item is None:
            raise RefusedError("The object is no longer on the table, as far as I can see.")
        if load := resting_on(item, self._sight.scene()):
            raise RefusedError(f"I can't move {item.name}: {load[0].name} is on it.")
        return item

    def _carry(self, hold: Grip, delivery: Delivery) -> bool:
        """Whether the load was still there at the end of the way."""
        self.has_acted, self.step = True, "carrying"
        while not self._arm.carry(delivery.carry):
            if not self._arm.is_holding():
                self.hold, self.trying = None, hold
                self.go_home()
                return False
            # It has only shifted, or it is soft.
            self.hold = self.trying = hold = hold.model_copy(update={"width": self._arm.opening()})
            move = Move(object=hold.item.id, ends=[delivery.end] if delivery.end else [], yaw=delivery.yaw)
            delivery = self.planner.put_down(self._sight.scene(), hold, move, self._arm.angles())
        self.step = "letting go"
        if delivery.retreat:
            self._arm.open(hold.opening)
            self.hold, self.trying = None, hold
            self._arm.withdraw(delivery.retreat)
            self.trying = None
        self.step = "checking"
        return True

    def _deliver(self, hold: Grip, delivery: Delivery) -> str:
        item = hold.item
        self._note_moved(item)
        was_dropped = not self._carry(hold, delivery)
        found = self._sight.refresh().find(item.id)
        if delivery.end and self._sight.is_at(item, delivery.end):
            return ""
        if was_dropped:
            return f"I dropped {item.name}"
        if delivery.end is None:
            if found and not found.hidden and math.dist(found.position, item.position) < MOVED:
                self.let_go()
                return f"{item.name} is still on the table"
            return ""
        if found is None or found.hidden:
            raise MotionError(f"I let go of {item.name} at the goal, but I can't see it there.")
        return f"{item.name} ended {1000 * math.dist(found.position, delivery.end):.0f} mm from its goal"

    def _note_moved(self, item: SceneObject) -> None:
        """Once for each move, however many attempts it takes."""
        if not self._is_noted:
            self.moved.append(item.id)
        self._is_noted = True

    def _report(self, item: SceneObject, before: Scene) -> str:
        self._note_moved(item)
        message = f"I am holding {item.name}." if self.hold else f"I moved {item.name}."
        disturbed = self._sight.displaced(before, item.id)
        self.disturbed += [other.id for other in disturbed]
        return f"{message} Note that {disturbed[0].name} has moved too." if disturbed else message

    def go_home(self) -> None:
        """With whatever is held."""
        if not self._is_home():
            scene, angles = self._sight.scene(), self._arm.angles()
            if self.hold:
                path = self.planner.put_down(scene, self.hold, None, angles).carry
            else:
                touched = self.trying.item.id if self.trying else None
                path = self.planner.go_home(scene, angles, self._arm.opening(), touched)
            self.has_acted = True
            self._arm.follow(path)
        if self.trying and not self.hold:
            self.let_go()
        self._sight.refresh()

    def let_go(self) -> str:
        self._arm.open()
        self.hold = self.trying = None
        return "The gripper is open."

    def set_down_unchecked(self, hold: Grip, move: Move) -> None:
        """With no idea of what the load is, there is nothing for the camera to check."""
        self._carry(hold, self.planner.put_down(self._sight.scene(), hold, move, self._arm.angles()))
        self._sight.refresh()

    def show_marker(self, number: int) -> str:
        if self.hold:
            raise RefusedError(f"I am holding {self.hold.item.name}. Say release first.")
        path = self.planner.show_marker(number, self._arm.angles())
        self.has_acted, self._sight.last = True, None
        self._arm.follow(path)
        return "The marker is in view." if number else "The arm is home."
