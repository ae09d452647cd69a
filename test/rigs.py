"""A simulated cell into which tests inject faults."""

from things import block, table

from spatial_nlu.training.rig import Rig
from spatial_nlu.world.bodies import yaw_quaternion
from spatial_nlu.world.calibration import Calibration, Setup
from spatial_nlu.world.messages import Move, Plan

START, END = (-0.15, -0.05, 0.02), (0.15, 0.05, 0.02)


class FaultyRig(Rig):
    """Calls `mishap` before each reading of the joints."""

    def __init__(self, cell, mishap=lambda rig: None, scene=None):
        super().__init__(cell, scene or table(block("red", *START[:2]), block("green", 0.15, -0.12)))
        self.mishap, self.closings = mishap, 0

    def send_gripper(self, opening):
        self.closings += opening == 0
        super().send_gripper(opening)

    def next_joints(self):
        self.mishap(self)
        return super().next_joints()

    @property
    def red(self):
        return self.simulation.truth()["red"].position

    def put_red(self, position):
        self.simulation.bullet.resetBasePositionAndOrientation(
            self.simulation.bodies["red"], position, yaw_quaternion(0)
        )

    def move(self, ends=(END,)):
        scene = self.control("look").scene
        red = next(item for item in scene.objects if item.color == "red")
        return self.executor.execute(Plan(moves=[Move(object=red.id, ends=list(ends))], scene=scene))

    def control(self, word):
        self.arm.halt.clear()
        return self.executor.execute(Plan(control=word))


def calibration_of(cell):
    """The one that is exactly right."""
    camera = {f"camera_{name}": getattr(cell.camera, name) for name in ("position", "looks_at", "roll")}
    base = {"base_height": cell.arm.base[2], "base_tilt": cell.arm.base_tilt}
    return Calibration(
        setup=Setup.of(cell), method="marker", error_mm=0, table_color=cell.table.color, **camera, **base
    )
