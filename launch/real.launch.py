"""The stack on a real arm and camera: `ros2 launch spatial_nlu real.launch.py cell:=my_cell.yaml`."""

from launch import LaunchDescription

from spatial_nlu.nodes.launching import Arguments, describe
from spatial_nlu.nodes.stack import real_nodes

ARGUMENTS: Arguments = {
    "cell": (None, "A cell file with a driver"),
    "nodes": ("all", "all; or on two machines, robot on one and models on the other"),
}


def generate_launch_description() -> LaunchDescription:
    return describe(ARGUMENTS, lambda given: real_nodes(given["cell"], given["nodes"]))
