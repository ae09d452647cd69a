"""`spatial-nlu sim`."""

import math
import sys
import uuid
from argparse import Namespace

from spatial_nlu.cli.terminal import running
from spatial_nlu.nodes.operator import Operator
from spatial_nlu.nodes.stack import SimOptions, sim_nodes
from spatial_nlu.world.errors import SpatialNluError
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
            real_time=options.serve or options.gui or options.console is not None,
            device=options.device or "",
            weights=str(options.weights or ""),
        )
    )
    # A private namespace keeps a scripted run from hearing, or commanding, any other cell on this machine.
    namespace = (
        options.namespace if options.namespace is not None else "" if options.serve else f"sim_{uuid.uuid4().hex[:8]}"
    )
    with running(nodes, options, namespace) as terminal:
        if options.json:
            terminal.as_json = _Truth(terminal.operator).as_json
        for text in options.say:
            terminal.script(text)
        if options.record and options.say:
            is_saved, trouble = terminal.operator.call("sim/save_recording")
            if not is_saved:
                raise SpatialNluError(trouble)
            print(f"Saved the animation to {options.record}", file=sys.stderr)
        if options.serve:
            terminal.serve()
        elif is_typed:
            terminal.converse()


class _Truth:
    """Turns with the simulator's poses and the scene file's ids in place of the detector's."""

    def __init__(self, operator: Operator) -> None:
        self._operator = operator
        self._poses = self._ask()

    def _ask(self) -> list[Pose]:
        return poses_of(Scene.from_json(self._operator.call("sim/truth")[1]))

    def as_json(self, turn: Turn) -> str:
        before, self._poses = self._poses, self._ask()
        moves = [_true_id(key, turn, before, self._poses) for key in turn.moves]
        return turn.model_copy(update={"moves": moves, "objects": self._poses}).model_dump_json()


def _true_id(seen_id: str, turn: Turn, before: list[Pose], after: list[Pose]) -> str:
    """The object nearest to where the camera last saw it; if the camera lost it, the one that went furthest."""
    seen = next((pose for pose in turn.objects if pose.id == seen_id), None)
    if seen is None:
        return max(zip(before, after, strict=True), key=lambda pair: math.dist(pair[0].position, pair[1].position))[
            0
        ].id
    now, then = (min(poses, key=lambda pose: math.dist(pose.position, seen.position)) for poses in (after, before))
    return (
        now.id if math.dist(now.position, seen.position) < math.dist(then.position, seen.position) + 0.01 else then.id
    )
