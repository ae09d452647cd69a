"""Where a cell's camera and table were measured to be, and the file that keeps it."""

from pathlib import Path
from typing import Literal

from spatial_nlu.world.cell import Cell, Color
from spatial_nlu.world.errors import InputError, StorageError
from spatial_nlu.world.records import Record
from spatial_nlu.world.scene import Point
from spatial_nlu.world.storage import home, write_whole


class Setup(Record):
    """The parts of a cell file that a calibration depends on. When one changes, it no longer holds."""

    base: Point
    base_yaw: float
    joints: list[str]
    camera: str

    @classmethod
    def of(cls, cell: Cell) -> "Setup":
        arm, topic = cell.arm, cell.camera.topics.color.removesuffix("/compressed")
        return cls(base=arm.base, base_yaw=arm.base_yaw, joints=sorted(arm.joints), camera=topic)


class Calibration(Record):
    """In the table frame, whose z = 0 is the measured plane. `error_mm` is on samples left out of the fit."""

    version: Literal[1] = 1
    setup: Setup
    method: Literal["marker", "touch"]
    error_mm: float
    camera_position: Point
    camera_looks_at: Point
    camera_roll: float
    base_height: float
    base_tilt: tuple[float, float]
    table_color: Color

    def applied(self, cell: Cell) -> Cell:
        if self.setup != Setup.of(cell):
            raise InputError("The arm's base, its joints or the camera's topic have changed since the calibration.")
        camera = {"position": self.camera_position, "looks_at": self.camera_looks_at, "roll": self.camera_roll}
        arm = {"base": (*cell.arm.base[:2], self.base_height), "base_tilt": self.base_tilt}
        return cell.model_copy(
            update={
                "camera": cell.camera.model_copy(update=camera),
                "arm": cell.arm.model_copy(update=arm),
                "table": cell.table.model_copy(update={"color": self.table_color}),
            }
        )


class CalibrationFile:
    """One for each cell file's name and namespace."""

    def __init__(self, cell_name: str, namespace: str) -> None:
        self.path = home("calibration", *filter(None, namespace.split("/")), f"{Path(cell_name).stem}.json")

    def read(self) -> Calibration | None:
        try:
            return Calibration.load(self.path) if self.path.exists() else None
        except InputError as error:
            raise StorageError(
                f"{error}. It is damaged or from a newer version: move it away, and calibrate again."
            ) from None

    def write(self, calibration: Calibration) -> None:
        """The one that it replaces is kept beside it. One that cannot be read is left alone."""
        if self.read():
            write_whole(self.path.with_suffix(".previous.json"), self.path.read_bytes())
        write_whole(self.path, calibration.model_dump_json(indent=1).encode())
