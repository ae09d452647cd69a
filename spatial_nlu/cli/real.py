"""`spatial-nlu real`."""

from argparse import Namespace

from spatial_nlu.cli.terminal import running
from spatial_nlu.nodes.stack import real_nodes


def run(options: Namespace) -> None:
    nodes = real_nodes(options.cell, options.nodes, options.device or "", str(options.weights or ""))
    with running(nodes, options, options.namespace or "") as terminal:
        if options.serve or options.nodes == "models":
            terminal.serve()
        else:
            terminal.converse()
