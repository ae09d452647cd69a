"""The real stack against a robot's drivers in another process, from its first start through each fault."""

import contextlib
import math
import os
import signal
import subprocess
from random import Random

import numpy as np
import pytest
from cells import COMMAND, Client, controller, node_pid, running, saved, wired
from manual import example
from rigs import calibration_of
from std_msgs.msg import String
from things import block, table

from spatial_nlu.training.evaluate_calibration import misplaced
from spatial_nlu.world.assets import asset
from spatial_nlu.world.calibration import CalibrationFile

pytestmark = [pytest.mark.usefixtures("control_msgs"), pytest.mark.real_time]
SCENE = table(block("red", -0.15, -0.12), block("green", 0.2, -0.15))


@contextlib.contextmanager
def real_cell(folder, namespace, true=None, command=None):
    """Calibrated already, unless the `true` cell differs from its file."""
    cell_file = saved(wired(), folder / "cell.yaml")
    if true is None:
        CalibrationFile(cell_file, namespace).write(calibration_of(wired()))
    command = command or [*COMMAND, "real", "--serve", "--cell", cell_file, "--namespace", namespace]
    with (
        controller(namespace, saved(true or wired(), folder / "true.yaml"), saved(SCENE, folder / "scene.yaml")),
        running(command) as process,
    ):
        client = Client(namespace)
        assert client.confirm(False) is True  # a real cell starts by asking before each move
        client.process = process
        yield client


def move_red(client):
    """Sends the red block to the other side, and returns its goal."""
    x, y, z = client.truth("red")
    client.send(f"move the red block 20 cm to the {'right' if x < -0.05 else 'left'}")
    return x + (0.2 if x < -0.05 else -0.2), y, z


def speed_up(client):
    assert [client.call(service).success for service in ("enable", "faster", "faster", "faster")] == [True] * 4


def test_from_a_new_cell_file_to_the_main_job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(wired(), tmp_path / "my_cell.yaml")
    real = [*COMMAND, *example("real --cell").arguments, "--console", "0", "--serve", "--namespace", "new"]
    check, calibrate = example("doctor --cell").arguments, example("calibrate --cell").arguments
    with real_cell(tmp_path, "new", misplaced(wired(), Random(0)), real) as client:

        def command(*words):
            return subprocess.run([*COMMAND, *words, "--namespace", "new"], capture_output=True, text=True, timeout=400)

        start = client.wait_for_rest()
        doctor = command(*check)
        assert doctor.returncode == 1 and "FAIL  calibration: The cell is not calibrated" in doctor.stdout
        assert "disabled" in command(*calibrate, "--yes").stderr
        assert client.call("enable").success
        for text in ("home", "move the red block 20 cm to the right"):
            assert "not calibrated" in client.say(text)["message"]
        assert client.wait_for_rest() == pytest.approx(start, abs=1e-3)

        client.inject("marker")
        calibrated = command(*calibrate, "--yes")
        assert "Held-out error: 0." in calibrated.stdout, calibrated.stderr
        client.inject("unmarker")
        assert "FAIL" not in command(*check).stdout
        client.joints.clear()
        goal = move_red(client)
        assert client.result()["status"] == "done"
        assert math.dist(client.truth("red"), goal) <= 0.003
        limits = wired().arm.max_velocity[::-1]
        assert 0.1 < (np.abs([state.velocity for state in client.joints]) / limits).max() <= 0.255


@pytest.fixture(scope="class")
def cell(tmp_path_factory):
    with real_cell(tmp_path_factory.mktemp("cell"), "faulty") as client:
        assert "disabled" in client.say("move the red block 20 cm to the right")["message"]
        yield client


@pytest.fixture
def client(cell):
    """Each test starts enabled, at home and empty-handed."""
    cell.inject("")
    speed_up(cell)
    assert cell.call("release").success
    cell.events.clear()
    return cell


def wait_until_carrying(client):
    client.wait(lambda: client.truth("red")[2] > 0.03)


def assert_stays_still(client):
    rest = client.wait_for_rest()
    client.events.clear()
    client.pause(1.5)
    assert client.wait_for_rest() == pytest.approx(rest, abs=0.002) and "accepted" not in client.events


@contextlib.contextmanager
def frozen(client, *names):
    pids = [node_pid(client.process, name) for name in names]
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


class TestFaults:
    @pytest.mark.parametrize("by_words", [True, False])
    def test_a_stop_waits_for_no_other_node_and_keeps_the_grip(self, client, by_words):
        goal, plans = move_red(client), []
        client.node.create_subscription(String, "plan", lambda message: plans.append(message.data), 10)
        wait_until_carrying(client)
        with frozen(client, "grounder", "detector", "commander"):
            client.send("stop") if by_words else client.call("stop")
            client.wait(lambda: "cancelled" in client.events)
            assert_stays_still(client)
        assert [client.result()["status"] for _ in range(1 + by_words)] == ["stopped"] * (1 + by_words)
        assert client.truth("red")[2] > 0.03
        client.wait(lambda: any('"stop"' in plan for plan in plans))  # the commander has caught up
        assert client.say("resume")["status"] == "done"
        assert math.dist(client.truth("red"), goal) <= 0.005

    @pytest.mark.parametrize(
        ("fault", "cause", "is_cancelled"),
        [
            ("reject", "rejected", False),
            ("abort", "path tolerance violation", False),
            ("short", "degrees short", False),
            ("stall", "stalled", True),
            ("silent", "Nothing from /faulty/joint_states", True),
        ],
    )
    def test_a_controller_fault_ends_the_goal_and_is_reported(self, client, fault, cause, is_cancelled):
        client.call("slower"), client.call("slower"), client.call("slower")
        start = client.truth("red")
        if not is_cancelled:
            client.inject(fault)
        move_red(client)
        if is_cancelled:
            client.wait(lambda: "accepted" in client.events)
            client.inject(fault)
        turn = client.result()
        assert turn["status"] == "failed" and cause in turn["message"]
        client.wait(lambda: not is_cancelled or "cancelled" in client.events)
        client.inject("")
        assert_stays_still(client)
        assert client.truth("red") == pytest.approx(start, abs=0.001)
        assert "Say resume" in client.say("move the green block 5 cm to the left")["message"]

    def test_after_a_protective_stop_it_says_what_it_holds_and_waits(self, client):
        start = client.truth("red")
        move_red(client)
        wait_until_carrying(client)
        client.inject("abort")
        turn = client.result()
        assert turn["status"] == "failed" and "still holding the red block" in turn["message"]
        client.inject("")
        assert_stays_still(client)
        assert client.say("put it down")["status"] == "done"
        assert math.dist(client.truth("red"), start) <= 0.005

    def test_a_silent_camera_is_named(self, client):
        client.inject("blind")
        turn = client.say("move the green block 5 cm to the left")
        assert turn["status"] == "failed" and "/faulty/camera/color/image_raw" in turn["message"]
        assert "accepted" not in client.events

    @pytest.mark.parametrize("name", ["grounder", "detector", "commander", "watchdog"])
    def test_a_killed_node_is_restarted_and_nothing_is_replayed(self, client, name):
        goal, killed, green = move_red(client), node_pid(client.process, name), client.truth("green")
        wait_until_carrying(client)
        os.kill(killed, signal.SIGKILL)
        client.wait(lambda: node_pid(client.process, name) not in (None, killed))
        client.wait(lambda: not client.states[-1]["is_busy"])
        assert_stays_still(client)
        assert math.dist(client.truth("red"), goal) <= 0.005 and client.truth("green") == pytest.approx(
            green, abs=0.001
        )
        client.wait(
            lambda: client.send("hello") or client.pause(1) or any(t["text"] == "hello" for t in client.results)
        )
        client.pause(2)
        client.results.clear()
        client.confirm(False)
        move_red(client)
        turn = client.result()
        assert turn["status"] == "done", turn["message"]

    def test_the_watchdog_cancels_a_dead_executors_goal_and_the_next_waits_with_the_load(self, client):
        client.call("slower"), client.call("slower"), client.call("slower")
        start, run = client.truth("red"), client.states[-1]["id"]
        move_red(client)
        wait_until_carrying(client)
        with frozen(client, "executor"):  # so that no successor can be the one to cancel
            client.wait(lambda: "cancelled" in client.events)
            os.kill(node_pid(client.process, "executor"), signal.SIGKILL)
        assert client.result()["status"] == "failed"
        client.wait(lambda: client.states[-1]["id"] != run and client.states[-1]["notice"])
        assert "holding the red block" in client.states[-1]["notice"] and not client.states[-1]["is_enabled"]
        assert_stays_still(client)
        speed_up(client)
        assert client.say("put it down")["status"] == "done"
        assert math.dist(client.truth("red"), start) <= 0.005

    def test_a_new_executor_cancels_a_goal_that_was_left_over(self, client):
        move_red(client)
        client.wait(lambda: "accepted" in client.events)
        client.inject("stall")
        with frozen(client, "watchdog"):
            os.kill(node_pid(client.process, "executor"), signal.SIGKILL)
            client.wait(lambda: "cancelled" in client.events)
        assert client.result()["status"] == "failed"


def test_the_launch_file_starts_the_same_cell(tmp_path):
    pytest.importorskip("launch_ros")
    arguments = [f"cell:={tmp_path / 'cell.yaml'}", "namespace:=launched_real"]
    launch = ["ros2", "launch", str(asset("launch", "real.launch.py")), *arguments]
    with real_cell(tmp_path, "launched_real", command=launch) as client:
        killed, run = node_pid(client.process, "executor"), client.states[-1]["id"]
        os.kill(killed, signal.SIGKILL)
        client.wait(lambda: client.states[-1]["id"] != run)
        speed_up(client)
        goal = move_red(client)
        assert client.result()["status"] == "done"
        assert math.dist(client.truth("red"), goal) <= 0.005
