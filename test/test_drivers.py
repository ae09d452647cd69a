"""The contract that every driver keeps, each against the nearest thing to its arm."""

import contextlib
import socket
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from cells import GRIPPERS, controller, running, saved, wired
from things import table

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.kinematics import Kinematics, ToolPose
from spatial_nlu.motion.timing import timed
from spatial_nlu.nodes.base import CellNode
from spatial_nlu.nodes.drivers import real_driver
from spatial_nlu.nodes.simulated_arm import SimulatedDriver
from spatial_nlu.world.cell import Cell, Fingers
from spatial_nlu.world.errors import ArmError, StoppedError
from spatial_nlu.world.wiring import Dobot, Franka

pytestmark = pytest.mark.real_time


@contextlib.contextmanager
def spinning(namespace, make):
    node, ending = CellNode("contract", namespace=namespace), threading.Event()
    driver = make(node)
    thread = threading.Thread(target=node.run, args=(ending,))
    thread.start()
    try:
        assert driver.readings.wait(bool, 60)
        yield driver
    finally:
        ending.set()
        thread.join()
        node.destroy_node()


@contextlib.contextmanager
def simulated(folder):
    arguments = ["-r", "__ns:=/contract_sim", "-p", f"scene:={saved(table(), folder / 'scene.yaml')}"]
    with (
        running([sys.executable, "-m", "spatial_nlu.nodes", "sim", "--ros-args", *arguments]),
        spinning("contract_sim", lambda node: SimulatedDriver(Cell.named(), node, 10)) as driver,
    ):
        time.sleep(1)
        yield driver


@contextlib.contextmanager
def ros2_control(folder, kind):
    cell = wired(kind)
    with (
        controller(kind, saved(cell, folder / "cell.yaml"), saved(table(), folder / "scene.yaml")),
        spinning(kind, lambda node: real_driver(cell, node)) as driver,
    ):
        driver.connect()
        time.sleep(1)
        yield driver


@contextlib.contextmanager
def franka(_):
    host = "127.0.0.1"
    cell = Cell.named("fr3").model_copy(update={"driver": Franka(kind="franka", host=host, needs_real_time=False)})
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, 1337))  # fails if anything else, which we must not command, is listening there
    with running([Path(sys.executable).with_name("franky-sim"), "--simulator", "mujoco", "--hostname", host]):
        deadline, driver = time.monotonic() + 60, None
        while driver is None:
            assert time.monotonic() < deadline
            with contextlib.suppress(ArmError):
                driver = real_driver(cell, time.sleep(0.5))
        with contextlib.closing(driver):
            yield driver


def magician():
    from pydobotlab.simulator import install_simulator

    return Cell.named("magician").model_copy(update={"driver": Dobot(kind="dobot", port=install_simulator(1)[0])})


def dobot(_):
    return contextlib.closing(real_driver(magician(), None))


@pytest.fixture(scope="class", params=["simulated", *GRIPPERS, "franka direct", "dobot"])
def driver(request, tmp_path_factory, control_msgs):
    if package := {"franka": "franka_msgs", "ur_io": "ur_msgs"}.get(request.param):
        pytest.importorskip(package)
    others, folder = {"simulated": simulated, "franka direct": franka, "dobot": dobot}, tmp_path_factory.mktemp("cell")
    with others[request.param](folder) if request.param in others else ros2_control(folder, request.param) as driver:
        yield driver


def swing(driver, radians, speed=0.5):
    """Round a corner: first about the base, then the wrist."""
    start, axes = Arm(driver).angles(), np.eye(len(driver.cell.arm.joints))
    corner = start + radians * axes[0]
    return timed(np.array([start, corner, corner + radians * axes[-1]]), driver.cell.arm, speed)


class TestContract:
    def test_it_keeps_to_the_path_and_arrives(self, driver):
        arm, path, seen, read = Arm(driver), swing(driver, 0.25), [], driver.next_joints

        def record():
            seen.append(read())
            return seen[-1]

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(driver, "next_joints", record)
            arm.follow(path)
        angles = np.array([[joints.positions[name] for name in driver.cell.arm.joints] for joints in seen])
        assert len(angles) > 10 and np.abs(angles[:, None] - path.positions).max(2).min(1).max() < 0.02
        assert arm.angles() == pytest.approx(path.positions[-1], abs=driver.cell.arm.tolerance)

    def test_a_stop_from_another_thread_halts_it_for_good_and_it_can_move_again(self, driver):
        arm, path = Arm(driver), swing(driver, -0.9, 0.25)

        def stop_on_the_way():
            driver.readings.wait(
                lambda joints: joints.positions[driver.cell.arm.joints[0]] < path.positions[0, 0] - 0.05, 20
            )
            arm.stop()

        threading.Thread(target=stop_on_the_way).start()
        with pytest.raises(StoppedError):
            arm.follow(path)
        halted = arm.angles()
        time.sleep(1)
        assert arm.angles() == pytest.approx(halted, abs=0.003)
        assert 0.05 < path.positions[0, 0] - halted[0] < 0.5
        with pytest.raises(StoppedError):
            arm.follow(swing(driver, 0.1))
        arm.halt.clear()
        arm.follow(swing(driver, 0.1))
        assert arm.angles()[0] == pytest.approx(halted[0] + 0.1, abs=0.01)

    def test_the_gripper_opens_and_closes(self, driver):
        arm = Arm(driver)
        arm.open(0.05 if isinstance(driver.cell.gripper, Fingers) else None)
        arm.close()
        has_no_sensor = not isinstance(driver.cell.gripper, Fingers)
        assert arm.opening() < 0.002 and arm.is_holding() == has_no_sensor
        arm.open()
        assert arm.opening() == pytest.approx(driver.cell.gripper.max_opening, abs=0.002) and not arm.is_holding()


def test_the_dobots_poses_are_those_of_its_urdf():
    from spatial_nlu.motion.dobot import to_angles, to_poses

    cell = Cell.named("magician")
    kinematics, goal = Kinematics(cell), ToolPose(np.array([0.08, 0.03, 0.05]), 0.4)
    angles = kinematics.solve(goal, kinematics.seed_for(goal))
    (pose,) = to_poses(angles[None])
    assert pose[:3] / 1000 == pytest.approx(
        kinematics.tool_in_base(angles)[:3, 3] + (0, 0, cell.gripper.length), abs=1e-4
    )
    assert to_angles(pose) == pytest.approx(angles, abs=1e-3)


def test_a_dobot_alarm_is_reported_by_name():
    with dobot(None) as driver, pytest.raises(ArmError, match=r"alarm: [A-Z]"):
        Arm(driver).follow(swing(driver, 2.0, 1.0))


def test_an_arm_that_is_not_there_is_named(tmp_path):
    cell = Cell.named("fr3").model_copy(
        update={"driver": Franka(kind="franka", host="127.0.0.1", needs_real_time=False)}
    )
    with socket.socket() as closed_port:
        closed_port.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        closed_port.bind(("127.0.0.1", 1337))
        with pytest.raises(ArmError, match=r"Franka at 127\.0\.0\.1 cannot be reached"):
            real_driver(cell, None)
