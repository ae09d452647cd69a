"""Objects on a table. Metres and radians; x right, y away from the operator, z up."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from spatial_nlu.world.documents import repeated
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import Record
from spatial_nlu.world.wording import is_plural

MAX_OBJECTS = 500
MAX_METRES = 5.0
MAX_RADIANS = 2 * math.tau
NOT_DEGREES = "angles are in radians, not degrees"
UNKNOWN = "unknown object"  # the label of whatever the detector sees but cannot explain
WALL = 0.003  # the thickness of a container's walls and floor


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _in_metres(value: float) -> float:
    if abs(value) > MAX_METRES:
        raise ValueError(f"over {MAX_METRES:g} m; lengths are in metres, not millimetres")
    return value


Metres = Annotated[float, AfterValidator(_in_metres)]
Length = Annotated[float, Field(gt=0), AfterValidator(_in_metres)]
Point = tuple[Metres, Metres, Metres]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Shape = Literal["box", "cylinder", "sphere", "card", "bowl", "tray"]


class SceneObject(Record):
    """`position` is the centre, and `size` the full extents before turning by `yaw`."""

    id: Annotated[str, StringConstraints(min_length=1, max_length=100)]
    label: Name
    color: Annotated[Name | None, BeforeValidator(lambda value: _lower(value) or None)] = None
    shape: Annotated[Shape, BeforeValidator(_lower)] = "box"
    position: Point
    size: tuple[Length, Length, Length]
    yaw: float = 0.0
    hidden: bool = False  # the detector remembers it there, but cannot see it now

    @property
    def is_container(self) -> bool:
        return self.shape in ("bowl", "tray")

    @property
    def number(self) -> int | None:
        """The 7 of "block 7"."""
        digits = re.search(r"(?<!\d)\d{1,3}$", self.label)
        return int(digits[0]) if digits else None

    @property
    def kind(self) -> str:
        """The "block" of "block 7" and of "pepsi block"."""
        return self.label.lower().rstrip("0123456789# ").rpartition(" ")[2]

    @property
    def is_round(self) -> bool:
        return self.shape in ("bowl", "cylinder", "sphere")

    @property
    def bottom(self) -> float:
        return self.position[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.position[2] + self.size[2] / 2

    @property
    def seat(self) -> float:
        """The height at which something put on or in this object rests."""
        return self.bottom + WALL if self.is_container else self.top

    @property
    def name(self) -> str:
        """What to call it in a sentence: "the red block", "block 7"."""
        if self.number is not None:
            return self.label
        coloured = self.color and self.color not in self.label.lower()
        return f"the {self.color} {self.label}" if coloured else f"the {self.label}"

    @property
    def be(self) -> str:
        """The verb that agrees with its name: "the key is", "the keys are"."""
        return "are" if is_plural(self.label) else "is"

    def at(self, position: Sequence[float], yaw: float | None = None) -> "SceneObject":
        """The same object somewhere else."""
        pose = {"position": tuple(map(float, position)), "yaw": self.yaw if yaw is None else float(yaw)}
        return self.model_copy(update=pose)


class Scene(Record):
    """A table and what is on it. Nothing stacks in a `flat` scene."""

    version: Literal[1] = 1
    table: tuple[Length, Length]
    flat: bool = False
    obstructed: bool = False  # something reaches over the table from outside the picture
    stamp: float | None = None  # when the camera took it, in seconds
    objects: Annotated[
        tuple[SceneObject, ...],
        Field(max_length=MAX_OBJECTS, fail_fast=True),
        BeforeValidator(lambda objects: () if objects is None else objects),
    ]

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        if key := repeated(item.id for item in self.objects):
            raise ValueError(f"the id {key!r} is used more than once")
        return self

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return super().load(path).checked_units(str(path))

    def checked_units(self, source: str = "scene") -> Self:
        """For one that a person wrote, and whose numbers are possible only in other units."""
        for item in self.objects:
            if abs(item.yaw) > MAX_RADIANS:
                raise InputError(f"{source}: {item.id!r} has a yaw of {item.yaw:g}; {NOT_DEGREES}")
            if max(item.size) > max(1, 2 * max(self.table)):
                raise InputError(
                    f"{source}: {item.id!r} measures {max(item.size):g} m, far more than the table; "
                    "lengths are in metres, not centimetres or millimetres"
                )
        return self

    @property
    def floor(self) -> float:
        """The table's height: zero, unless every one of several objects is above that, as in Blocks 3-D."""
        lowest = min((item.bottom for item in self.objects), default=0)
        return lowest if lowest > 0.005 and len(self.objects) > 2 else 0.0

    @property
    def names(self) -> list[str]:
        return sorted({item.name.removeprefix("the ") for item in self.objects})

    def find(self, object_id: str | None) -> SceneObject | None:
        return next((item for item in self.objects if item.id == object_id), None)

    def __getitem__(self, object_id: str) -> SceneObject:
        found = self.find(object_id)
        if found is None:
            raise KeyError(object_id)
        return found

    def others(self, object_id: str) -> list[SceneObject]:
        return [item for item in self.objects if item.id != object_id]

    def with_objects(self, objects: Sequence[SceneObject]) -> "Scene":
        return self.model_copy(update={"objects": tuple(objects)})

    def replacing(self, changed: SceneObject) -> "Scene":
        return self.with_objects([changed if item.id == changed.id else item for item in self.objects])
