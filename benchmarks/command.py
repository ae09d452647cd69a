"""Timing a whole command, as a user's shell would."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any


def run_command(*arguments: str | Path) -> tuple[float, list[dict[str, Any]]]:
    """Its time from start to exit, with nothing taught, and the lines that it prints for `--json`."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        output = subprocess.check_output(
            [sys.executable, "-m", "spatial_nlu", *arguments, "--json"], env=os.environ | {"SPATIAL_NLU_HOME": home}
        )
        return time.perf_counter() - start, list(map(json.loads, output.splitlines()))
