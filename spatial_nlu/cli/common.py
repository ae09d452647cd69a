"""What `ground`, `plan` and `evaluate` share: the model, the cell's checks, and batches."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from spatial_nlu.dialogue.conversation import Grounder
from spatial_nlu.dialogue.decision import THRESHOLD
from spatial_nlu.planning.dry_run import without_an_arm
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import MAX_FILE_BYTES
from spatial_nlu.world.rehearsal import Rehearser


def load_grounder(options: Namespace) -> Grounder:
    if options.model == "paper":
        from spatial_nlu.grounding.network.paper import PaperGrounder

        if options.weights is None:
            raise InputError("The paper's weights are not shipped: run `train --model paper`, and pass its --weights.")
        return PaperGrounder(options.weights, options.device or "auto")
    from spatial_nlu.grounding.grounder import Grounder as Shipped

    return Shipped(options.weights, options.device or "auto")


def threshold(options: Namespace) -> float:
    return THRESHOLD if options.threshold is None else float(options.threshold)


def rehearser(options: Namespace) -> Rehearser:
    if options.cell is None:
        return without_an_arm
    from functools import lru_cache

    from spatial_nlu.motion.planner import MotionPlanner
    from spatial_nlu.world.cell import Cell

    cell = Cell.named(options.cell)
    planner = lru_cache(4)(lambda table: MotionPlanner(cell.with_table(table, cell.table.flat)))
    return lambda scene, move: planner(scene.table).rehearse(scene, move)


def run_batch(path: str, answer: Callable[[bytes], dict[str, Any]]) -> None:
    """One line out for each line in, at once; a bad line does not end the run."""
    try:
        lines = sys.stdin.buffer if path == "-" else open(path, "rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    with lines:
        while line := lines.readline(MAX_FILE_BYTES):
            try:
                if len(line) == MAX_FILE_BYTES:
                    while line and not line.endswith(b"\n"):
                        line = lines.readline(MAX_FILE_BYTES)
                    raise InputError(f"The line is longer than the limit of {MAX_FILE_BYTES} bytes.")
                if line.removeprefix(b"\xef\xbb\xbf").strip():
                    print(json.dumps(answer(line)), flush=True)
            except InputError as error:
                print(json.dumps({"error": str(error)}), flush=True)
