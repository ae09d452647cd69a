"""The whole simulated cell in one process, without ROS: for experiments that need many runs."""

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.executor import Executor
from spatial_nlu.perception.detector import Detector
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Joints, Trajectory
from spatial_nlu.world.scene import Scene


class Rig:
    """The executor gets joint readings and detected scenes from it, as it does from the topics."""

    def __init__(self, cell: Cell, scene: Scene) -> None:
        cell = cell.with_table(scene.table, scene.flat)
        self.simulation, self._detector = Simulation(cell, scene), Detector(cell)
        self.arm = Arm(cell, self)
        self.executor = Executor(cell, self.arm, self.look)
        self._latest: Scene | None = None

    def forget_frame(self) -> None:
        """The last scene is reused until the arm is commanded. Call this after moving something by other means."""
        self._latest = None

    def send_trajectory(self, trajectory: Trajectory) -> None:
        self.forget_frame()
        self.simulation.follow(trajectory)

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
        return self._latest
