"""The whole stack on a simulated arm: `ros2 launch spatial_nlu sim.launch.py`."""

import sys

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from spatial_nlu.nodes.stack import NODE_ARGUMENTS, SimOptions, default_parameter_file, discovery_environment, sim_nodes

ARGUMENTS = {
    "scene": ("", "A scene file; empty for the demo scene"),
    "cell": (SimOptions.cell, "A cell file, or the name of a shipped cell"),
    "namespace": ("", "The namespace of every node, topic and service"),
    "params_file": (str(default_parameter_file()), "The nodes' parameters"),
    "gui": ("false", "Show PyBullet's window"),
    "record": ("", "A GIF to save at shutdown"),
    "discovery": ("localhost", "Who can reach the cell: localhost or subnet"),
}


def start_nodes(context: LaunchContext) -> list[Action]:
    given = context.launch_configurations
    options = SimOptions(given["scene"], given["cell"], given["gui"].lower() == "true", given["record"])
    return [
        Node(
            executable=sys.executable,
            arguments=[*NODE_ARGUMENTS, name],
            exec_name=name,
            namespace=given["namespace"] or None,
            parameters=[
                given["params_file"],
                {
                    key: ParameterValue(value, value_type=str) if isinstance(value, str) else value
                    for key, value in parameters.items()
                },
            ],
            additional_env=discovery_environment(given["discovery"]),
            output="screen",
            on_exit=Shutdown(),
        )
        for name, parameters in sim_nodes(options).items()
    ]


def generate_launch_description() -> LaunchDescription:
    declared = [
        DeclareLaunchArgument(name, default_value=value, description=text) for name, (value, text) in ARGUMENTS.items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=start_nodes)])
