"""`spatial-nlu replay`."""

from argparse import Namespace
from datetime import datetime

from spatial_nlu.dialogue.journal import read_journal
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.storage import home, write_whole


def run(options: Namespace) -> None:
    log = sorted(read_journal(), key=lambda pair: datetime.fromisoformat(pair[1].time))
    if options.export:
        lines = [f"{entry.correction.model_dump_json(exclude_none=True)}\n" for _, entry in log if entry.correction]
        if options.export.exists():
            raise InputError(f"{options.export} exists already.")
        write_whole(options.export, "".join(lines).encode())
        return print(f"Wrote {len(lines)} corrected commands to {options.export}.")
    if not log:
        raise InputError(f"Nothing is logged in {home('log')}.")
    if options.entry is None:
        for number, (_, entry) in enumerate(log, 1):
            print(f"{number:>4}  {entry.time[:19]}  {entry.turn.status:<8}  {entry.turn.text!r}")
        return None
    number = len(log) if options.entry == "last" else int(options.entry) if options.entry.isdecimal() else 0
    if not 1 <= number <= len(log):
        raise InputError(f"There is no entry {options.entry!r}: give last, or a number from 1 to {len(log)}.")

    from spatial_nlu.grounding.grounder import Grounder
    from spatial_nlu.training.replay import replay
    from spatial_nlu.world.cell import Cell

    name, logged = log[number - 1]
    entries = [entry for its, entry in log[:number] if its == name]
    turn = replay(entries, Grounder(options.weights, options.device or "auto"), Cell.named(options.cell))
    if options.json:
        return print(turn.model_dump_json())
    print(f"> {turn.text!r}\nthen  {logged.turn.status}: {logged.turn.message}\nnow   {turn.status}: {turn.message}")
