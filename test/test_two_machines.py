"""The models on one host and the arm on another, as two network namespaces whose clocks disagree."""

import contextlib
import os
import select
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from cells import COMMAND, controller, saved, wired
from rigs import calibration_of
from things import block, table

from spatial_nlu.world.calibration import CalibrationFile


def ip(*words):
    subprocess.run(["ip", *words], check=True)


@pytest.fixture
def hosts():
    if os.geteuid() or not (shutil.which("ip") and shutil.which("faketime")):
        pytest.skip("needs root, iproute2 and faketime")
    if int(Path("/proc/sys/net/core/rmem_max").read_text()) < 2**22:
        pytest.skip("raw images need net.core.rmem_max of 4194304")
    names = [f"nlu{os.getpid()}{role}" for role in "rm"]
    with contextlib.ExitStack() as stack:
        for name in names:
            ip("netns", "add", name)
            stack.callback(ip, "netns", "delete", name)
        ip("link", "add", "wire", "netns", names[0], "type", "veth", "peer", "wire", "netns", names[1])
        for number, name in enumerate(names, 1):
            ip("-n", name, "address", "add", f"192.0.2.{number}/24", "dev", "wire")
            for device in ("lo", "wire"):
                ip("-n", name, "link", "set", device, "up")
        yield names


def on(host, folder):
    """With shared memory of that host's own, or the two would fight over Fast DDS's ports in it."""
    (folder / host).mkdir(exist_ok=True)
    own_memory = ["sh", "-c", 'mount --bind "$0" /dev/shm && exec "$@"', str(folder / host)]
    return ["ip", "netns", "exec", host, *own_memory, "env", "ROS_AUTOMATIC_DISCOVERY_RANGE=SUBNET"]


@contextlib.contextmanager
def group(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, bufsize=0, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGINT)


@pytest.mark.real_time
def test_a_job_a_cut_link_and_the_job_again(hosts, control_msgs, tmp_path):
    robot, models = hosts
    cell, scene = (
        saved(wired(), tmp_path / "cell.yaml"),
        saved(table(block("red", -0.08, -0.1)), tmp_path / "scene.yaml"),
    )
    CalibrationFile(cell, "split").write(calibration_of(wired()))
    real = [*COMMAND, "real", "--cell", cell, "--namespace", "split", "--discovery", "subnet", "--nodes"]
    elsewhere = [f"SPATIAL_NLU_HOME={tmp_path / 'other'}", "faketime", "-f", "+3h"]
    with (
        controller("split", cell, scene, on(robot, tmp_path)),
        group([*on(models, tmp_path), *elsewhere, *real, "models"]),
        group([*on(robot, tmp_path), *real, "robot"]) as terminal,
    ):

        def reply():
            assert select.select([terminal.stdout], [], [], 180)[0]
            return terminal.stdout.readline().decode()

        def say(text):
            terminal.stdin.write(f"{text}\n".encode())
            assert reply() == f"> {text}\n"
            return reply()

        assert all(say(word).startswith("done") for word in ("enable", "faster", "faster", "faster"))
        assert say("move the red block 20 cm to the right").startswith("asked: Shall I put the red block")
        assert say("yes") == "done: I moved the red block.\n"
        ip("-n", models, "link", "set", "wire", "down")
        assert say("move the red block 20 cm to the left").startswith("failed: I have not seen the table")
        assert say("stop").startswith("stopped")
        ip("-n", models, "link", "set", "wire", "up")
        replies = (say("where is the red block") for _ in range(6))
        assert "front right" in next(line for line in replies if "not seen the table" not in line)
        assert say("undo").startswith("asked") and say("yes") == "done: I moved the red block.\n"
        terminal.stdin.close()
