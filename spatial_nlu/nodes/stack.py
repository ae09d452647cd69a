"""Which nodes make up a cell, and their parameters. `ros2 launch` and the command line both start these."""

import importlib.metadata
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from spatial_nlu.world.assets import asset
from spatial_nlu.world.cell import DEFAULT_CELL, Cell
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.scene import Scene

NODE_ARGUMENTS = ("-m", "spatial_nlu.nodes")
ROLES = {
    "all": ("grounder", "detector", "executor", "watchdog", "commander"),
    "robot": ("executor", "watchdog", "commander"),
    "models": ("grounder", "detector"),
}
_DDS_PROFILE_VARIABLES = ("FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE")
Parameters = dict[str, str | bool | float | list[float]]


@dataclass(frozen=True)
class SimOptions:
    """Empty strings mean the shipped files, or else what the parameter file says."""

    scene: str = ""
    cell: str = DEFAULT_CELL
    gui: bool = False
    record: str = ""
    real_time: bool = True
    device: str = ""
    weights: str = ""


def default_parameter_file() -> Path:
    return asset("config", "parameters.yaml")


def sim_nodes(options: SimOptions) -> dict[str, Parameters]:
    """Each node's parameters, which override the parameter file's. Bad files are reported before anything starts."""
    scene_file = Path(options.scene or asset("config", "scenes", "demo.yaml")).resolve()
    scene = Scene.load(scene_file)
    Cell.named(options.cell)
    if options.record and (
        Path(options.record).is_dir() or not os.access(Path(options.record).resolve().parent, os.W_OK)
    ):
        raise InputError(f"{options.record}: cannot write the animation there")
    if options.gui and not os.environ.get("DISPLAY"):
        raise InputError("A window needs a display, and DISPLAY is not set.")
    # Of the scene file, only the simulator learns more than the table.
    cell: Parameters = {"cell": options.cell, "table": list(scene.table), "flat": scene.flat}
    nodes: dict[str, Parameters] = {
        "grounder": _given(device=options.device, weights=options.weights),
        "sim": cell
        | {"scene": str(scene_file), "gui": options.gui, "record": options.record, "real_time": options.real_time},
        "detector": cell | _given(device=options.device),
        "executor": cell,
        "watchdog": cell,
        "commander": {},
    }
    return {name: parameters | {"use_sim_time": name != "sim"} for name, parameters in nodes.items()}


def real_nodes(cell: str, role: str = "all", device: str = "", weights: str = "") -> dict[str, Parameters]:
    """Those that this machine runs."""
    if role not in ROLES:
        raise InputError(f"nodes is {role!r}; it must be one of {', '.join(ROLES)}")
    Cell.named(cell).checked_real()
    models = {"grounder": _given(device=device, weights=weights), "detector": _given(device=device)}
    return {name: {"cell": cell, "real": True, **models.get(name, {})} for name in ROLES[role]}


def _given(**values: str) -> Parameters:
    return {name: value for name, value in values.items() if value}


def operator_nodes(console: bool, speech: bool) -> dict[str, Parameters]:
    """Their own options are in the parameter file."""
    return {name: {} for name, is_wanted in (("console", console), ("speech", speech)) if is_wanted}


def ros_arguments(parameters: Parameters, namespace: str, parameter_file: Path | None = None) -> list[str]:
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/|$))*", namespace, re.ASCII):
        raise InputError(f"{namespace!r} is not a ROS namespace: use letters, digits and underscores.")
    arguments = ["--ros-args", "-r", f"__ns:=/{namespace.strip('/')}"]
    arguments += ["--params-file", str(parameter_file or default_parameter_file())]
    for key, value in parameters.items():
        arguments += ["-p", f"{key}:={json.dumps(value, ensure_ascii=False)}"]
    return arguments


def is_restarted(name: str, status: int) -> bool:
    """Not after a fault that the node has explained, which would only recur; nor a simulator, whose table is lost."""
    return name != "sim" and status not in (1, 2)


def discovery_environment(reach: str) -> dict[str, str]:
    """Always set, never inherited: sourcing ROS sets the range to the whole subnet, where anyone could move the arm."""
    if reach not in ("localhost", "subnet"):
        raise InputError(f"discovery is {reach!r}; it must be localhost or subnet")
    return {"ROS_AUTOMATIC_DISCOVERY_RANGE": reach.upper()}


def make_room_for_images() -> None:
    """Before ROS starts in this process. Jazzy's Fast DDS reads the older variable, which Kilted's warns about."""
    if not os.environ.keys() & set(_DDS_PROFILE_VARIABLES):
        is_jazzy = int(importlib.metadata.version("rclpy").split(".")[0]) < 8
        os.environ[_DDS_PROFILE_VARIABLES[is_jazzy]] = str(asset("config", "fastdds_images.xml"))
