"""`spatial-nlu stop`, and every other command that calls the service of its name."""

import os
from argparse import Namespace

from spatial_nlu.nodes.operator import connected
from spatial_nlu.nodes.stack import discovery_environment


def run(options: Namespace) -> None:
    os.environ.update(discovery_environment(options.discovery))
    with connected(options.namespace or "") as operator:
        print(operator.call(options.command.replace("-", "_"))[1])
