"""`spatial-nlu sim`."""

import math
import os
import queue
import re
import signal
import sys
import threading
import uuid
from argparse import Namespace
from pathlib import PurePosixPath

from spatial_nlu.nodes.operator import Operator, connected
from spatial_nlu.nodes.processes import Processes
from spatial_nlu.nodes.stack import SimOptions, default_parameter_file, discovery_environment, sim_nodes
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.messages import Pose, Request, Turn, poses_of
from spatial_nlu.world.scene import Scene


def run(options: Namespace) -> None:
    for text in options.say:
        Request.parse({"scene": Scene(table=(1, 1), objects=()), "text": text}, "--say")
    is_typed = not options.serve and (not options.say or (options.prompt and sys.stdin.isatty()))
    nodes = sim_nodes(
        SimOptions(
            scene=options.scene,
            cell=options.cell,
            gui=options.gui,
            record=options.record,
            real_time=options.serve or options.gui,
            device=options.device or "",
            weights=str(options.weights or ""),
        )
    )
    # A private namespace keeps a scripted run from hearing, or commanding, any other cell on this machine.
    namespace = (
        options.namespace if options.namespace is not None else "" if options.serve else f"sim_{uuid.uuid4().hex[:8]}"
    )
    if not re.fullmatch(r"/?([A-Za-z_]\w*(/|$))*", namespace, re.ASCII):
        raise InputError(f"{namespace!r} is not a ROS namespace: use letters, digits and underscores.")
    if options.params and not options.params.is_file():
        raise InputError(f"{options.params}: no such parameter file")
    os.environ.update(discovery_environment(options.discovery))

    interrupted = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: interrupted.set())
    print("Starting the nodes...", file=sys.stderr)
    with (
        Processes(nodes, options.params or default_parameter_file(), namespace) as processes,
        connected(namespace, processes.check) as operator,
    ):
        session = _Session(operator, interrupted, options.json)
        session.wait_until_ready()
        for text in options.say:
            session.script(text)
        if options.record and options.say:
            operator.call("sim/save_recording")
            print(f"Saved the animation to {options.record}", file=sys.stderr)
        if options.serve:
            topic = PurePosixPath("/", namespace, "instruction")
            print(f"Ready. Publish instructions on {topic}; Ctrl-C ends.", file=sys.stderr)
            session.listen()
        elif is_typed and sys.stdin.isatty():
            session.prompt()
        elif is_typed:
            for line in filter(None, map(str.strip, sys.stdin)):
                session.script(line)


class _Session:
    """Prints each turn, with the simulator's poses and the scene file's ids in place of the detector's."""

    def __init__(self, operator: Operator, interrupted: threading.Event, as_json: bool) -> None:
        self._operator, self._interrupted, self._as_json = operator, interrupted, as_json
        self._truth: list[Pose] = []

    def wait_until_ready(self) -> None:
        self._operator.wait_until_ready(self._interrupted.is_set)
        if self._interrupted.is_set():
            raise KeyboardInterrupt
        self._truth = self._ask_truth()

    def _ask_truth(self) -> list[Pose]:
        return poses_of(Scene.from_json(self._operator.call("sim/truth")[1]))

    def script(self, text: str) -> None:
        """Ctrl-C halts the arm and ends the run."""
        if not self._as_json:
            print(f"> {text}", flush=True)
        self._operator.send(text)
        turn = self._operator.next_turn(self._interrupted.is_set)
        if turn is None:
            self._operator.call("stop")
            self._show(self._operator.next_turn())
            raise KeyboardInterrupt
        self._show(turn)

    def listen(self) -> None:
        while turn := self._operator.next_turn(self._interrupted.is_set):
            if not self._as_json:
                print(f"> {turn.text!r}")
            self._show(turn)

    def prompt(self) -> None:
        """Lines are read during motion too, so that "stop" can be typed. Ctrl-C halts a moving arm, or else ends."""
        lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=_read_lines, args=(lines,), daemon=True).start()
        print("Type an instruction. Ctrl-C stops the arm; Ctrl-D ends.", file=sys.stderr)
        pending, is_open = 0, True
        while is_open or pending:
            if not pending:
                print("> ", end="", file=sys.stderr, flush=True)
            if turn := self._operator.next_turn(lambda: self._interrupted.is_set() or not lines.empty()):
                pending = max(pending - 1, 0)
                self._show(turn)
            elif self._interrupted.is_set():
                if not pending:
                    break
                self._interrupted.clear()
                self._operator.call("stop")
            elif not (line := lines.get()):
                is_open = False
            elif line.strip():
                pending += 1
                self._operator.send(line.strip())
        print(file=sys.stderr)

    def _show(self, turn: Turn | None) -> None:
        assert turn is not None
        if not self._as_json:
            return print(f"{turn.status}: {turn.message}", flush=True)
        before, self._truth = self._truth, self._ask_truth()
        moves = [_true_id(key, turn, before, self._truth) for key in turn.moves]
        print(turn.model_copy(update={"moves": moves, "objects": self._truth}).model_dump_json(), flush=True)


def _true_id(seen_id: str, turn: Turn, before: list[Pose], after: list[Pose]) -> str:
    """The object nearest to where the camera last saw it; if the camera lost it, the one that went furthest."""
    seen = next((pose for pose in turn.objects if pose.id == seen_id), None)
    if seen is None:
        return max(zip(before, after, strict=True), key=lambda pair: math.dist(pair[0].position, pair[1].position))[
            0
        ].id
    return min(after + before, key=lambda pose: math.dist(pose.position, seen.position)).id


def _read_lines(lines: queue.SimpleQueue[str]) -> None:
    """Unbuffered, since a thread that blocks in `sys.stdin` holds a lock that Python needs in order to exit."""
    while line := os.read(0, 4096):
        lines.put(line.decode(errors="replace"))
    lines.put("")
