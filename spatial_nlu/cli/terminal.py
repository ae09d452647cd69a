"""Running a cell's nodes from a terminal, and talking to them. `sim` and `real` share it."""

import contextlib
import os
import queue
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from spatial_nlu.nodes.operator import Operator, connected
from spatial_nlu.nodes.processes import Processes
from spatial_nlu.nodes.stack import Parameters, default_parameter_file, discovery_environment, operator_nodes
from spatial_nlu.nodes.threads import set_by_signals
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.messages import Turn

_READ_AHEAD = 100


@contextlib.contextmanager
def running(nodes: dict[str, Parameters], options: Namespace, namespace: str) -> Iterator["Terminal"]:
    if options.params and not options.params.is_file():
        raise InputError(f"{options.params}: no such parameter file")
    os.environ.update(discovery_environment(options.discovery))
    interrupted = set_by_signals()
    print("Starting the nodes...", file=sys.stderr)
    nodes |= operator_nodes(options.console is not None, options.speech)
    if options.console is not None:
        nodes["console"]["port"] = options.console
    with (
        Processes(nodes, options.params or default_parameter_file(), namespace) as processes,
        connected(namespace, processes.check) as operator,
    ):
        if "commander" in nodes:
            operator.wait_until_ready(interrupted.is_set)
        if interrupted.is_set():
            raise KeyboardInterrupt
        yield Terminal(operator, interrupted)


class Terminal:
    """Prints each turn for people, or else as `as_json` writes it."""

    def __init__(self, operator: Operator, interrupted: threading.Event) -> None:
        self.operator, self._interrupted = operator, interrupted
        self.as_json: Callable[[Turn], str] | None = None

    def converse(self) -> None:
        """Lines are read on a thread, so that the nodes are looked after while none comes."""
        lines: queue.Queue[str] = queue.Queue(_READ_AHEAD)
        threading.Thread(target=_read_lines, args=(lines, self.operator.wake), daemon=True).start()
        if sys.stdin.isatty():
            return self._prompt(lines)
        while True:
            if turn := self.operator.next_turn(lambda: self._interrupted.is_set() or not lines.empty()):
                self._show(turn)
            elif self._interrupted.is_set():
                raise KeyboardInterrupt
            elif not (line := lines.get()):
                return None
            elif line.strip():
                self.script(line.strip())

    def script(self, text: str) -> None:
        """Ctrl-C halts the arm and ends the run."""
        if not self.as_json:
            print(f"> {text}", flush=True)
        key = self.operator.send(text)
        while (turn := self.operator.next_turn(self._interrupted.is_set)) and turn.id != key:
            self._show(turn)  # someone else's, from the console or by voice
        if turn is None:
            self.operator.call("stop")
            self._show(self.operator.next_turn())
            raise KeyboardInterrupt
        self._show(turn)

    def serve(self) -> None:
        topic = PurePosixPath(self.operator.node.get_namespace(), "instruction")
        print(f"Ready. Publish instructions on {topic}; Ctrl-C ends.", file=sys.stderr)
        while turn := self.operator.next_turn(self._interrupted.is_set):
            if not self.as_json:
                print(f"> {turn.text!r}")
            self._show(turn)

    def _prompt(self, lines: queue.Queue[str]) -> None:
        """Lines are read during motion too, so that "stop" can be typed. Ctrl-C halts a moving arm, or else ends."""
        print("Type an instruction. Ctrl-C stops the arm; Ctrl-D ends.", file=sys.stderr)
        pending, is_open = 0, True
        while is_open or pending:
            if not pending:
                print("> ", end="", file=sys.stderr, flush=True)
            if turn := self.operator.next_turn(lambda: self._interrupted.is_set() or not lines.empty()):
                pending = max(pending - 1, 0)
                self._show(turn)
            elif self._interrupted.is_set():
                if not pending:
                    break
                self._interrupted.clear()
                self.operator.call("stop")
            elif not (line := lines.get()):
                is_open = False
            elif line.strip():
                pending += 1
                self.operator.send(line.strip())
        print(file=sys.stderr)

    def _show(self, turn: Turn | None) -> None:
        assert turn is not None
        print(self.as_json(turn) if self.as_json else f"{turn.status}: {turn.message}", flush=True)


def _read_lines(lines: queue.Queue[str], wake: Callable[[], None]) -> None:
    """Not from `sys.stdin`: a thread that blocks there holds a lock that Python needs in order to exit."""
    with open(0, encoding="utf-8-sig", errors="replace", closefd=False) as source:
        for line in source:
            lines.put(line)
            wake()
    lines.put("")
