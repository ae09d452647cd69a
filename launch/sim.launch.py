"""The whole stack on a simulated arm: `ros2 launch spatial_nlu sim.launch.py`."""

from launch import LaunchDescription

from spatial_nlu.nodes.launching import Arguments, describe
from spatial_nlu.nodes.stack import SimOptions, sim_nodes

ARGUMENTS: Arguments = {
    "scene": ("", "A scene file; empty for the demo scene"),
    "cell": (SimOptions.cell, "A cell file, or the name of a shipped cell"),
    "gui": ("false", "Show PyBullet's window"),
    "record": ("", "A GIF to save at shutdown"),
}


def generate_launch_description() -> LaunchDescription:
    return describe(
        ARGUMENTS,
        lambda given: sim_nodes(
            SimOptions(given["scene"], given["cell"], given["gui"].lower() == "true", given["record"])
        ),
    )
