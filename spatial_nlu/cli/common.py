"""What `ground`, `plan` and `evaluate` share: the model, the cell's checks, and batches."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from spatial_nlu.dialogue.decision import THRESHOLD
from spatial_nlu.dialogue.references import Grounder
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
    planner(cell.table.size)  # a fault in the URDF is bad input, not a reason to refuse each move
    return lambda scene, move: planner(scene.table).rehearse(scene, move)


def run_batch(path: str, answer: Callable[[bytes], dict[str, Any]]) -> None:
    """One line out for each line in, at once; a bad line does not end the run."""
    with _as_text(path) as lines:
        while line := lines.readline(MAX_FILE_BYTES):
            try:
                if len(line) == MAX_FILE_BYTES:
                    while line and not line.endswith("\n"):
                        line = lines.readline(MAX_FILE_BYTES)
                    raise InputError(f"The line is longer than the limit of {MAX_FILE_BYTES} bytes.")
                if line := line.removeprefix("\ufeff").strip():  # joined files have a mark at each seam
                    print(json.dumps(answer(line.encode(errors="surrogateescape"))), flush=True)
            except InputError as error:
                print(json.dumps({"error": str(error)}), flush=True)


def _as_text(path: str) -> io.TextIOWrapper:
    """Bytes that are not UTF-8 spoil only their own line. PowerShell writes UTF-16."""
    try:
        file = open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if file.peek(4)[:4].decode("utf-16", "replace") in ("{", "\r", "\n"):
        return io.TextIOWrapper(file, "utf-16", "replace")
    return io.TextIOWrapper(file, "utf-8", "surrogateescape")
