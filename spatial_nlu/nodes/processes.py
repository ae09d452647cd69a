"""Running the nodes as child processes, where there is no `ros2 launch`."""

import ctypes
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Self

from spatial_nlu.nodes.stack import NODE_ARGUMENTS, Parameters
from spatial_nlu.world.errors import InputError, SpatialNluError

_PR_SET_PDEATHSIG = 1
_EXIT_SECONDS = 30


class Processes:
    """They end with this process, however it ends."""

    def __init__(self, nodes: dict[str, Parameters], parameter_file: Path, namespace: str) -> None:
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        prctl = ctypes.CDLL(None).prctl
        for name, parameters in nodes.items():
            overrides = [
                part
                for key, value in parameters.items()
                for part in ("-p", f"{key}:={json.dumps(value, ensure_ascii=False)}")
            ]
            ros_arguments = [
                "--ros-args",
                "-r",
                f"__ns:=/{namespace.strip('/')}",
                "--params-file",
                str(parameter_file),
                *overrides,
            ]
            self._children[name] = subprocess.Popen(
                [sys.executable, "-P", *NODE_ARGUMENTS, name, *ros_arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,  # only PyBullet's chatter; the nodes log to standard error
                env=os.environ,
                start_new_session=True,  # Ctrl-C reaches only us, so the arm is halted before its simulator ends
                preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
            )

    def check(self) -> None:
        for name, child in self._children.items():
            if child.poll() is not None:
                raise (InputError if child.returncode == 2 else SpatialNluError)(
                    f"The {name} node ended with status {child.returncode}."
                )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for names in (["executor"], self._children):
            children = [self._children[name] for name in names]
            for child in children:
                child.terminate()
            for child in children:
                try:
                    child.wait(_EXIT_SECONDS)
                except subprocess.TimeoutExpired:
                    child.kill()
                    child.wait()
