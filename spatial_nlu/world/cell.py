"""A work cell: an arm, its gripper, a camera and a table. Positions are in the table frame."""

import math
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field, PositiveFloat, model_validator

from spatial_nlu.world.assets import asset, resolved
from spatial_nlu.world.documents import repeated
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import MAX_SIDE
from spatial_nlu.world.records import Record
from spatial_nlu.world.scene import MAX_RADIANS, NOT_DEGREES, UNKNOWN, WALL, Length, Name, Point, SceneObject
from spatial_nlu.world.wiring import CameraTopics, Dobot, Franka, GripperAction, Ros2Control, Wiring

DEFAULT_CELL = "panda"
SIMULATED_FINGER_SPEED = 0.12
_BASE_CLEARANCE = 0.15  # from the table's far edge to the arm's first axis
_Channel = Annotated[int, Field(ge=1, le=255)]
Color = tuple[_Channel, _Channel, _Channel]
_DENSITY = 1000.0  # nothing is weighed, so everything counts as water


def _up_to(most: float, advice: str) -> AfterValidator:
    def check(value: float) -> float:
        if abs(value) > most:
            raise ValueError(f"over {most:.3g}; {advice}")
        return value

    return AfterValidator(check)


_Angle = Annotated[float, _up_to(MAX_RADIANS, NOT_DEGREES)]
_Rate = Annotated[float, Field(ge=0.05)]  # any slower, and a trajectory's points would fill the memory
_ToolLength = Annotated[float, Field(gt=0), _up_to(1, "lengths are in metres, not millimetres")]


def _about(axis: int, angle: float) -> NDArray[np.float64]:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.roll([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], axis, (0, 1))


class ArmConfig(Record):
    """Limits are per joint, in the order of `joints`. The flange's z axis points out of the arm."""

    urdf: str
    flange_link: str
    base: Point
    base_yaw: _Angle
    base_tilt: tuple[_Angle, _Angle] = (0.0, 0.0)  # about the table's x and y, as calibration finds it
    joints: Annotated[list[str], Field(min_length=1)]
    home: list[_Angle]
    max_velocity: list[Annotated[_Rate, _up_to(20, NOT_DEGREES)]]
    max_acceleration: list[_Rate]
    max_jerk: list[_Rate]
    tolerance: Annotated[float, Field(gt=0, le=0.02)] = 0.002  # radians from a goal that count as there

    @model_validator(mode="after")
    def _one_value_per_joint(self) -> Self:
        if twice := repeated(self.joints):
            raise ValueError(f"the joint {twice!r} is listed more than once")
        for name in ("home", "max_velocity", "max_acceleration", "max_jerk"):
            if len(getattr(self, name)) != len(self.joints):
                raise ValueError(f"{name} has {len(getattr(self, name))} values for {len(self.joints)} joints")
        return self

    @property
    def rotation(self) -> NDArray[np.float64]:
        """Base frame to table frame."""
        return _about(1, self.base_tilt[1]) @ _about(0, self.base_tilt[0]) @ _about(2, self.base_yaw)


class _Tool(Record):
    """Its tip is `length` out from the flange, and it is turned on the flange by `yaw`."""

    length: _ToolLength
    yaw: _Angle = 0.0
    force: PositiveFloat


class Fingers(_Tool):
    """Two parallel fingers on a box-shaped `body`, closing along its y axis. `mesh` is drawn in place of the box.

    Where the `speed` of their opening is given, in metres a second, the arm need not wait for them before it sets off.
    """

    kind: Literal["fingers"]
    joints: tuple[str, str]
    body: tuple[_ToolLength, _ToolLength, _ToolLength]
    mesh: str | None = None
    finger: tuple[_ToolLength, _ToolLength]
    max_opening: _ToolLength
    speed: _ToolLength | None = None

    @model_validator(mode="after")
    def _fingers_stick_out(self) -> Self:
        if self.length <= self.body[2]:
            raise ValueError("length must be more than the body's height")
        return self


class Suction(_Tool):
    """A cup on a stem. `sensor` names the entry of `joint_states` that is 1 while it seals."""

    kind: Literal["suction"]
    diameter: _ToolLength
    sensor: str = "vacuum"
    max_opening: ClassVar[float] = 1.0  # off


class CameraConfig(Record):
    """The simulator gives it a lens that takes in the whole table. On a real cell, calibration replaces its pose."""

    position: Point
    looks_at: Point
    resolution: tuple[Annotated[int, Field(ge=64, le=MAX_SIDE)], Annotated[int, Field(ge=64, le=MAX_SIDE)]]
    roll: _Angle = 0.0
    topics: CameraTopics = CameraTopics()
    field_of_view: Annotated[float, Field(gt=0.1, lt=3)] | None = None  # across, where there is no camera info
    latency: Annotated[float, Field(ge=0, le=5)] = 0.2  # a real camera's frames may be this old when they arrive
    heights: dict[Name, Length] = {}  # by label, since a webcam cannot measure them

    @model_validator(mode="after")
    def _looks_down(self) -> Self:
        if self.position[2] <= self.looks_at[2]:
            raise ValueError("the camera must be above the point that it looks at")
        if self.topics.info is None and self.field_of_view is None:
            raise ValueError("a camera with no info topic needs a field_of_view")
        return self

    @property
    def rotation(self) -> NDArray[np.float64]:
        """Optical frame (x right, y down, z forward) to table frame."""
        forward = np.subtract(self.looks_at, self.position)
        right = np.cross(forward, (0, 0, 1)) if np.any(forward[:2]) else np.array([1.0, 0, 0])
        axes = np.column_stack([right, np.cross(forward, right), forward])
        return np.asarray(axes / np.linalg.norm(axes, axis=0) @ _about(2, self.roll))


class TableConfig(Record):
    """`color` is the top's RGB in white light: the detector judges the lighting by it."""

    size: tuple[Length, Length]
    color: Color
    flat: bool = False


class KeepOut(Record):
    """A box, square to the table, that no part of the arm or its load may enter."""

    name: Name
    low: Point
    high: Point

    @model_validator(mode="after")
    def _has_volume(self) -> Self:
        if any(low >= high for low, high in zip(self.low, self.high, strict=True)):
            raise ValueError("low must be below high on every axis")
        return self

    @property
    def solid(self) -> SceneObject:
        centre, size = np.add(self.low, self.high) / 2, np.subtract(self.high, self.low)
        return SceneObject(
            id=f"keep out {self.name}", label=f'keep-out box "{self.name}"', position=tuple(centre), size=tuple(size)
        )


class Safety(Record):
    """`speed` is the top share of the arm's limits. `payload` is in kilograms."""

    speed: Annotated[float, Field(ge=0.01, le=1)] = 1.0
    payload: PositiveFloat | None = None
    keep_out: list[KeepOut] = []
    never_pick: list[Name] = []

    def objection(self, item: SceneObject) -> str | None:
        """Why it must not be picked, if it must not."""
        words = {*item.label.casefold().split(), item.color}
        if item.label == UNKNOWN or any(words.issuperset(entry.casefold().split()) for entry in self.never_pick):
            return "this cell does not allow it"
        x, y, z = item.size
        mass = _DENSITY * (WALL * (x * y + 2 * z * (x + y)) if item.is_container else x * y * z)
        if self.payload and mass > self.payload:
            return f"at its size it may weigh {mass:.2f} kg, and the payload is {self.payload:g} kg"
        return None


class Cell(Record):
    arm: ArmConfig
    gripper: Annotated[Fingers | Suction, Field(discriminator="kind")]
    camera: CameraConfig
    table: TableConfig
    safety: Safety = Safety()
    driver: Wiring | None = None  # with none, the cell runs only in simulation
    labels: Annotated[list[Name], Field(max_length=200)] = []

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.camera.topics.depth is None and not self.table.flat:
            raise ValueError("a camera without depth needs a flat table: set table.flat")
        if self.driver is None:
            return self
        driver = self.driver
        drives_fingers = isinstance(driver.gripper, GripperAction) if isinstance(driver, Ros2Control) else None
        if isinstance(self.gripper, Fingers) != (isinstance(driver, Franka) or bool(drives_fingers)):
            raise ValueError(f"the driver cannot work a gripper of the kind {self.gripper.kind}")
        if (count := {Franka: 7, Dobot: 5}.get(type(driver))) and len(self.arm.joints) != count:
            raise ValueError(f"the {driver.kind} driver needs {count} joints")
        return self

    @classmethod
    def named(cls, name: str = DEFAULT_CELL) -> "Cell":
        """A cell file, or a shipped cell by name. Its URDF is looked for beside it, then among the shipped ones."""
        shipped = {path.stem: path for path in asset("config").glob("*.yaml") if path.stem != "parameters"}
        path = shipped.get(name, Path(name))
        if not path.exists():
            raise InputError(f"{name}: no such cell file. The shipped cells are {', '.join(sorted(shipped))}.")
        cell = cls.load(path)
        urdf = next(
            (
                found
                for found in (resolved(cell.arm.urdf, path.resolve().parent), asset("urdf", cell.arm.urdf))
                if found.is_file()
            ),
            None,
        )
        if urdf is None:
            raise InputError(f"{path}: arm.urdf: no such file as {cell.arm.urdf}")
        return cell.with_urdf(urdf)

    def checked_real(self) -> "Cell":
        if self.driver is None:
            raise InputError("The cell file has no driver, so it runs only in simulation; see docs/real-cells.md.")
        return self

    def simulated(self, size: tuple[float, float], flat: bool) -> "Cell":
        """With the simulator's camera topics, whatever the real camera's are, and fingers of a known speed."""
        topics = CameraTopics() if self.camera.topics.depth else CameraTopics(depth=None)
        cell = self.with_table(size, flat or topics.depth is None)
        gripper = self.gripper
        if isinstance(gripper, Fingers):
            gripper = gripper.model_copy(update={"speed": gripper.speed or SIMULATED_FINGER_SPEED})
        return cell.model_copy(update={"camera": self.camera.model_copy(update={"topics": topics}), "gripper": gripper})

    def with_urdf(self, path: Path) -> "Cell":
        return self.model_copy(update={"arm": self.arm.model_copy(update={"urdf": str(path)})})

    def with_table(self, size: tuple[float, float], flat: bool) -> "Cell":
        """This cell around a scene file's table: the arm steps back from one that would reach its base."""
        x, y, z = self.arm.base
        in_the_way = y > 0 and abs(x) < size[0] / 2 + _BASE_CLEARANCE
        base = (x, max(y, size[1] / 2 + _BASE_CLEARANCE) if in_the_way else y, z)
        table = self.table.model_copy(update={"size": size, "flat": flat})
        return self.model_copy(update={"table": table, "arm": self.arm.model_copy(update={"base": base})})
