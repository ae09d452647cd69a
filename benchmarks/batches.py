"""`ground` and `plan` as their users run them: as a batch that is fed a line at a time, or once from the start."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.clock import seconds
from spatial_nlu.world.scene import Scene


def _command(name: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", "spatial_nlu", name, "--device", "cpu", *arguments]


class Batch:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def timed(self, scene: Scene, **words: object) -> tuple[float, dict[str, Any]]:
        """The seconds from writing a line to reading its answer, and the answer."""
        line, replies = json.dumps({"scene": scene.model_dump(exclude_defaults=True), **words}), list[str]()

        def ask() -> None:
            assert self._process.stdin and self._process.stdout
            print(line, file=self._process.stdin, flush=True)
            replies.append(self._process.stdout.readline())

        taken, answer = seconds(ask), json.loads(replies[0])
        assert "error" not in answer, answer
        return taken, answer

    @property
    def peak_megabytes(self) -> float:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())
        assert found
        return int(found[1]) / 1024


@contextmanager
def batch(name: str) -> Iterator[Batch]:
    command = _command(name, "--batch", "-")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Batch(process)


def one_shot(name: str, scene: Scene, text: str) -> float:
    """The seconds from starting the command on a scene file to its exit."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.json")
        path.write_text(scene.model_dump_json())
        command = _command(name, "--scene", str(path), text)
        return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))
