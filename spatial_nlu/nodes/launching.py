"""What the launch files share. Only they import this, since only a full ROS installation has `launch`."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from spatial_nlu.nodes.stack import (
    NODE_ARGUMENTS,
    Parameters,
    default_parameter_file,
    discovery_environment,
    is_restarted,
    operator_nodes,
)

Arguments = dict[str, tuple[str | None, str]]  # the default, and what it is for

_COMMON: Arguments = {
    "namespace": ("", "The namespace of every node, topic and service"),
    "params_file": (str(default_parameter_file()), "The nodes' parameters"),
    "console": ("false", "Start the console too"),
    "speech": ("false", "Start the speech node too"),
    "discovery": ("localhost", "Who can reach the cell: localhost or subnet"),
}


def describe(arguments: Arguments, nodes: Callable[[dict[str, str]], dict[str, Parameters]]) -> LaunchDescription:
    def start(context: LaunchContext) -> list[Action]:
        given = context.launch_configurations
        extra = operator_nodes(*(given[name].lower() == "true" for name in ("console", "speech")))
        return [_node(name, parameters, given) for name, parameters in (nodes(given) | extra).items()]

    declared = [
        DeclareLaunchArgument(name, default_value=value, description=text)
        for name, (value, text) in (arguments | _COMMON).items()
    ]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])


def _node(name: str, parameters: Parameters, given: dict[str, str]) -> Node:
    typed = {
        key: ParameterValue(value, value_type=str) if isinstance(value, str) else value
        for key, value in parameters.items()
    }
    return Node(
        executable=sys.executable,
        arguments=[*NODE_ARGUMENTS, name],
        exec_name=name,
        namespace=given["namespace"] or None,
        parameters=[given["params_file"], typed],
        additional_env=discovery_environment(given["discovery"]),
        output="screen",
        respawn=name != "sim",
        respawn_delay=0.5,
        on_exit=partial(_after_exit, name),
    )


def _after_exit(name: str, event: Any, context: LaunchContext) -> Action | None:
    return None if context.is_shutdown or is_restarted(name, event.returncode) else Shutdown()
