"""Which nodes make up a simulated cell, and their parameters. `ros2 launch` and `spatial-nlu sim` both start these."""

import os
from dataclasses import dataclass
from pathlib import Path

from spatial_nlu.world.assets import asset
from spatial_nlu.world.cell import DEFAULT_CELL, Cell
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.scene import Scene

NODE_ARGUMENTS = ("-m", "spatial_nlu.nodes")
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
        "grounder": {
            name: value for name, value in (("device", options.device), ("weights", options.weights)) if value
        },
        "sim": cell
        | {"scene": str(scene_file), "gui": options.gui, "record": options.record, "real_time": options.real_time},
        "detector": cell,
        "executor": cell,
        "commander": {},
    }
    return {name: parameters | {"use_sim_time": name != "sim"} for name, parameters in nodes.items()}


def discovery_environment(reach: str) -> dict[str, str]:
    """Always set, never inherited: sourcing ROS sets the range to the whole subnet, where anyone could move the arm."""
    if reach not in ("localhost", "subnet"):
        raise InputError(f"discovery is {reach!r}; it must be localhost or subnet")
    return {"ROS_AUTOMATIC_DISCOVERY_RANGE": reach.upper()}
