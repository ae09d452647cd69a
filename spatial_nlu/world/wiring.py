"""How a real cell's arm, gripper and camera are reached: the `driver` and `camera.topics` parts of a cell file."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from spatial_nlu.world.records import Record


def ros_name(name: str) -> str:
    parts = name.removeprefix("/").split("/")
    if not all(part.isascii() and part.isidentifier() and "__" not in part for part in parts):
        raise ValueError("a ROS name has letters, digits and single underscores between its slashes")
    return name


RosName = Annotated[str, AfterValidator(ros_name)]


class GripperAction(Record):
    """`joint` reads `open` at the widest opening and `closed` at none, and is taken to be linear between."""

    kind: Literal["gripper_command", "parallel_gripper_command", "franka"]
    name: RosName
    joint: str
    open: float
    closed: float

    @model_validator(mode="after")
    def _has_travel(self) -> Self:
        if self.open == self.closed:
            raise ValueError("open and closed must differ")
        return self


class SuctionOutput(Record):
    """A service that switches the vacuum: a `std_srvs/SetBool`, or Universal Robots' `set_io` with its `pin`."""

    kind: Literal["set_bool", "ur_io"]
    name: RosName
    pin: Annotated[int, Field(ge=0, le=17)] = 0


class Ros2Control(Record):
    kind: Literal["ros2_control"]
    controller: RosName
    gripper: Annotated[GripperAction | SuctionOutput, Field(discriminator="kind")]
    joint_states: Annotated[list[RosName], Field(min_length=1)] = ["joint_states"]
    description: RosName | None = None  # a topic whose URDF replaces the cell's

    @property
    def action(self) -> str:
        return f"{self.controller}/follow_joint_trajectory"

    @property
    def cancel_service(self) -> str:
        return f"{self.action}/_action/cancel_goal"


class Franka(Record):
    kind: Literal["franka"]
    host: str
    needs_real_time: bool = True


class Dobot(Record):
    kind: Literal["dobot"]
    port: str


Wiring = Annotated[Ros2Control | Franka | Dobot, Field(discriminator="kind")]


class CameraTopics(Record):
    """A colour topic whose name ends in `/compressed` carries compressed images. A webcam's `depth` is null."""

    color: RosName = "camera/color/image_raw"
    depth: RosName | None = "camera/depth/image_raw"
    info: RosName | None = "camera/color/camera_info"
