"""Running the nodes as child processes, where there is no `ros2 launch`."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Self

from spatial_nlu.nodes.stack import NODE_ARGUMENTS, Parameters, is_restarted, ros_arguments
from spatial_nlu.world.errors import InputError, SpatialNluError

_PR_SET_PDEATHSIG = 1
_EXIT_SECONDS = 30
_SHORT_LIFE, _MAX_CRASHES = 15.0, 3


class Processes:
    """They end with this process, however it ends."""

    def __init__(self, nodes: dict[str, Parameters], parameter_file: Path, namespace: str) -> None:
        self._nodes, self._parameter_file, self._namespace = nodes, parameter_file, namespace
        self._crashes: dict[str, int] = dict.fromkeys(nodes, 0)
        self._started_at: dict[str, float] = {}
        self._children = {name: self._start(name) for name in nodes}

    def _start(self, name: str) -> subprocess.Popen[bytes]:
        prctl = ctypes.CDLL(None).prctl
        arguments = ros_arguments(self._nodes[name], self._namespace, self._parameter_file)
        self._started_at[name] = time.monotonic()
        return subprocess.Popen(
            [sys.executable, "-P", *NODE_ARGUMENTS, name, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,  # only PyBullet's chatter; the nodes log to standard error
            env=os.environ,
            start_new_session=True,  # Ctrl-C reaches only us, so the arm is halted before its simulator ends
            preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
        )

    def check(self) -> None:
        """Start again any node that has ended, unless it keeps doing so at once."""
        for name, child in self._children.items():
            if child.poll() is None:
                continue
            self._crashes[name] = (
                self._crashes[name] + 1 if time.monotonic() - self._started_at[name] < _SHORT_LIFE else 0
            )
            ending = f"The {name} node ended with status {child.returncode}."
            if not is_restarted(name, child.returncode) or self._crashes[name] > _MAX_CRASHES:
                raise (InputError if child.returncode == 2 else SpatialNluError)(ending)
            print(f"{ending} Starting it again.", file=sys.stderr)
            self._children[name] = self._start(name)

    def pid(self, name: str) -> int:
        return self._children[name].pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for names in (["executor"], self._children):
            children = [self._children[name] for name in names if name in self._children]
            for child in children:
                child.terminate()
            for child in children:
                try:
                    child.wait(_EXIT_SECONDS)
                except subprocess.TimeoutExpired:
                    child.kill()
                    child.wait()
