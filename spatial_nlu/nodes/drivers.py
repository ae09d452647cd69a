"""From a cell file to its arm's driver. Each is imported only when used, since each needs packages of its own."""

import atexit
import tempfile
import time
from pathlib import Path

from std_msgs.msg import String

from spatial_nlu.motion.driver import Driver
from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import ArmError, InputError
from spatial_nlu.world.wiring import Dobot, Franka, Ros2Control

SILENCE = 1.0  # seconds without a real arm's joint states before its goal is cancelled
_DESCRIPTION_SECONDS = 20.0
_REMEDIES = {
    "ros2_control": "source a ROS 2 installation that has it",
    "franka": "install spatial_nlu[franka]",
    "dobot": "install spatial_nlu[dobot]",
}


def real_driver(cell: Cell, node: CellNode) -> Driver:
    wiring = cell.driver
    assert wiring is not None
    try:
        if isinstance(wiring, Franka):
            from spatial_nlu.motion.franka import FrankaDriver

            return FrankaDriver(cell, wiring, SILENCE)
        if isinstance(wiring, Dobot):
            from spatial_nlu.motion.dobot import DobotDriver

            return DobotDriver(cell, wiring, SILENCE)
        from spatial_nlu.nodes.ros2_control import Ros2ControlDriver

        return Ros2ControlDriver(cell, wiring, node, SILENCE)
    except ModuleNotFoundError as error:
        raise InputError(f"The {wiring.kind} driver needs {error.name}: {_REMEDIES[wiring.kind]}.") from None


def with_own_description(cell: Cell, node: CellNode) -> Cell:
    """The cell with the URDF that its robot publishes, if it names a topic for that."""
    if not isinstance(cell.driver, Ros2Control) or cell.driver.description is None:
        return cell
    heard: list[String] = []
    subscription = node.create_subscription(String, cell.driver.description, heard.append, LATCHED)
    deadline = time.monotonic() + _DESCRIPTION_SECONDS
    while not heard:
        if time.monotonic() > deadline:
            raise ArmError(f"Nothing on {subscription.topic_name}: start the robot's driver first.")
        node.spinner.spin_once(0.1)
    node.destroy_subscription(subscription)
    with tempfile.NamedTemporaryFile(prefix="robot_description_", suffix=".urdf", delete=False) as file:
        file.write(heard[0].data.encode())
    atexit.register(Path(file.name).unlink, missing_ok=True)
    return cell.with_urdf(Path(file.name))
