"""A simulated cell as `spatial-nlu sim` runs it, and a client of its topics."""

import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from std_msgs.msg import String
from trajectory_msgs.msg import JointTrajectory

from spatial_nlu.nodes.base import QUEUED
from spatial_nlu.nodes.operator import Operator, connected
from spatial_nlu.world.messages import Turn
from spatial_nlu.world.scene import Scene

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"


class Served:
    def __init__(self, operator: Operator, process: psutil.Process, seconds_to_start: float) -> None:
        self.operator, self.process, self.seconds_to_start = operator, process, seconds_to_start
        self.commands: list[tuple[float, JointTrajectory]] = []  # to the arm, with when each was heard
        self._words = operator.node.create_publisher(String, "instruction", QUEUED)
        operator.node.create_subscription(
            JointTrajectory,
            "arm_controller/joint_trajectory",
            lambda message: self.commands.append((time.perf_counter(), message)),
            QUEUED,
        )
        self.pause(1)

    def pause(self, seconds: float) -> None:
        self.operator.wait_for(bool, seconds)

    def publish(self, text: str) -> float:
        self.commands.clear()
        instant = time.perf_counter()
        self._words.publish(String(data=text))
        return instant

    def turn(self) -> Turn:
        turn = self.operator.next_turn()
        assert turn is not None
        return turn

    def truth(self) -> Scene:
        return Scene.from_json(self.operator.call("sim/truth")[1])


@contextmanager
def served(scene: Scene, is_paced: bool = True) -> Iterator[Served]:
    """Unpaced, it is the headless `sim`, which waits for lines that never come."""
    with tempfile.TemporaryDirectory() as folder:
        path, namespace = Path(folder, "scene.json"), f"bench_{uuid.uuid4().hex[:8]}"
        path.write_text(scene.model_dump_json())
        command = [sys.executable, "-m", "spatial_nlu", "sim", "--scene", str(path), "--namespace", namespace]

        def check() -> None:
            assert process.poll() is None, "The cell ended."

        with connected(namespace, check) as operator:
            start = time.perf_counter()
            with subprocess.Popen(
                command + ["--serve"] * is_paced,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"SPATIAL_NLU_HOME": folder},
            ) as process:
                try:
                    operator.wait_until_ready()
                    yield Served(operator, psutil.Process(process.pid), time.perf_counter() - start)
                finally:
                    process.terminate()
