"""`spatial-nlu doctor`."""

import importlib
import os
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterable
from functools import partial

from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.nodes.stack import discovery_environment
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.downloads import GROUPS
from spatial_nlu.world.errors import SpatialNluError
from spatial_nlu.world.storage import home


def run(options: Namespace) -> None:
    cell = Cell.named(options.cell).checked_real() if options.cell else None
    needs_objects = bool(cell and cell.labels) or any(home("classes").glob("*.safetensors"))
    faults = _report(
        [
            ("grounder", _grounder),
            ("user's folder", _home),
            *(
                (f"models for {group}", partial(_models, group, needs_objects and group == "objects"))
                for group in GROUPS
            ),
            ("ROS", _ros),
        ]
    )
    if cell:
        from spatial_nlu.nodes.checkup import Checkup
        from spatial_nlu.nodes.operator import connected

        os.environ.update(discovery_environment(options.discovery))
        with connected(options.namespace or "") as operator:
            faults += _report(Checkup(operator.node, cell, options.cell).checks())
    if faults:
        raise SpatialNluError(f"{faults} of the checks failed.")


def _report(checks: Iterable[tuple[str, Callable[[], str]]]) -> int:
    faults = 0
    for name, check in checks:
        try:
            print(f"ok    {name}: {check()}", flush=True)
        except SpatialNluError as error:
            faults += 1
            print(f"FAIL  {name}: {error}", flush=True)
    return faults


def _grounder() -> str:
    Grounder()
    return "the shipped model loads"


def _home() -> str:
    try:
        tempfile.TemporaryFile(dir=next(path for path in (home().resolve() / "x").parents if path.exists())).close()
    except OSError as error:
        raise SpatialNluError(f"{home()} cannot be written: {error.strerror}. Set SPATIAL_NLU_HOME.") from None
    return f"{home()}, with {sum(len(classes.labels) for classes in read_taught())} taught classes"


def _models(group: str, is_needed: bool) -> str:
    if all(download.cached() for download in GROUPS[group]):
        return "downloaded"
    if is_needed:
        raise SpatialNluError(f"They are needed, and not on the disk. Run spatial-nlu download {group}.")
    return f"not downloaded; first use will, or spatial-nlu download {group}"


def _ros() -> str:
    try:
        importlib.import_module("spatial_nlu.nodes.base")
    except ImportError as error:
        raise SpatialNluError(f"{error}. Source ROS 2, or install spatial_nlu[ros].") from None
    return "rclpy loads"
