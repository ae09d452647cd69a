"""The whole simulated cell in one process, without ROS: for experiments that need many runs."""

from contextlib import suppress

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.driver import SIMULATED_SETTLING, Driver
from spatial_nlu.motion.executor import Executor
from spatial_nlu.motion.interlocks import Interlocks
from spatial_nlu.perception.detector import Detector
from spatial_nlu.perception.embedders import LazyEmbedder
from spatial_nlu.perception.eyes import Eyes
from spatial_nlu.perception.naming import Namer
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import ModelError
from spatial_nlu.world.frame import Joints, Trajectory
from spatial_nlu.world.scene import Scene


class Rig(Driver):
    """The executor gets joint readings and detected scenes from it, as it does from the topics."""

    settling = SIMULATED_SETTLING

    def __init__(self, cell: Cell, scene: Scene, believed: Cell | None = None, namer: Namer | None = None) -> None:
        """With `believed`, the cell is not as its file says, and starts as a real one does: uncalibrated."""
        cell = cell.simulated(scene.table, scene.flat)
        super().__init__(believed or cell, "the simulator", 0)
        self.eyes = Eyes(LazyEmbedder("auto"))
        self.simulation, self._detector = Simulation(cell, scene), Detector(self.cell, namer, eyes=self.eyes)
        self.arm = Arm(self)
        self.executor = Executor(self.cell, self.arm, self.look, Interlocks.at_start(self.cell, believed is not None))
        self._latest: Scene | None = None

    def calibrate(self, cell: Cell) -> None:
        self._detector = Detector(cell, eyes=self.eyes)
        self.executor.calibrate(cell)
        self.forget_frame()

    def forget_frame(self) -> None:
        """The last scene is reused until the arm is commanded. Call this after moving something by other means."""
        self._latest = None

    def send_trajectory(self, trajectory: Trajectory) -> None:
        self.forget_frame()
        self.simulation.controller.follow(trajectory)

    def send_halt(self) -> None:
        self.simulation.controller.halt()

    def send_gripper(self, opening: float) -> None:
        self.forget_frame()
        self.simulation.grip(opening)

    def joints(self) -> Joints:
        return self.simulation.joints()

    def next_joints(self) -> Joints:
        self.simulation.step(5)
        return self.simulation.joints()

    def look(self) -> Scene:
        if self._latest is None:
            self._latest = self._detector.see(self.simulation.camera.capture(self.simulation.time))
        with suppress(ModelError):  # `know` reports it, and blocks need no model
            self.eyes.study()
        return self._detector.with_looks(self._latest)
