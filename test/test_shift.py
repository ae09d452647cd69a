"""A short shift, with every kind of fault."""

import json
import subprocess
import sys

import pytest
from manual import ROOT, example

pytestmark = pytest.mark.real_time
FAULTS = {"slip", "hand", "hand during a move", "dropped frames"} | {
    f"{name} killed" for name in ("grounder", "detector", "executor", "watchdog", "commander")
}


def test_no_promise_is_broken():
    command = [sys.executable, *example("python -m benchmarks.shift").words[1:], "--count=40", "--faults=0.8"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    assert not any(report["wrongs"].values()), report["wrongs"]
    assert done.returncode == 0 and report["faults"].keys() == FAULTS
    assert report["statuses"]["done"] >= 20
