"""`spatial-nlu console` and `spatial-nlu speech`: one more node for a cell that is running."""

import os
import sys
from argparse import Namespace

from spatial_nlu.nodes.stack import NODE_ARGUMENTS, discovery_environment, ros_arguments

_PARAMETERS = {
    "console": ("host", "port", "certificate", "key"),
    "speech": ("microphone", "wake_word", "speak", "keep_audio", "device"),
}


def run(options: Namespace) -> None:
    given = {name: value for name in _PARAMETERS[options.command] if (value := getattr(options, name)) is not None}
    arguments = [sys.executable, "-P", *NODE_ARGUMENTS, options.command, *ros_arguments(given, options.namespace or "")]
    os.execve(sys.executable, arguments, os.environ | discovery_environment(options.discovery))
