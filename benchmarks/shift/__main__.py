"""Prints what happened as JSON, and ends with status 1 if a promise was broken."""

import argparse
import json
import os
import sys
import tempfile
import threading
import time
import uuid
from pathlib import Path
from random import Random
from statistics import median

from tqdm import tqdm

from benchmarks.orders import is_free, table_of
from benchmarks.shift.shift import KILLS, Shift, Tally
from benchmarks.shift.troubled_sim import TroubledSim
from spatial_nlu.nodes.operator import connected
from spatial_nlu.nodes.processes import Processes
from spatial_nlu.nodes.stack import (
    SimOptions,
    default_parameter_file,
    discovery_environment,
    make_room_for_images,
    ros_arguments,
    sim_nodes,
)
from spatial_nlu.world.scene import Scene, SceneObject

_KILLING = 0.6  # the share of the shift in which nodes are killed; memory is watched over the rest
_BOWL = SceneObject(
    id="bowl", label="bowl", color="blue", shape="bowl", position=(0.18, 0.08, 0.02), size=(0.14, 0.14, 0.04)
)


def _table(rng: Random) -> Scene:
    blocks = table_of(20, rng)
    kept = [item for item in blocks.objects if is_free(item, blocks.with_objects([_BOWL]))][:10]
    return blocks.with_objects([*kept, _BOWL])


def _work(options: argparse.Namespace, folder: str) -> tuple[Tally, dict[str, float]]:
    rng, namespace, ending = Random(options.seed), f"shift_{uuid.uuid4().hex[:8]}", threading.Event()
    Path(folder, "scene.json").write_text(_table(rng).model_dump_json())
    os.environ.update(discovery_environment("localhost"), SPATIAL_NLU_HOME=folder)
    make_room_for_images()
    nodes = sim_nodes(SimOptions(scene=f"{folder}/scene.json", real_time=not options.fast))
    arguments = ros_arguments(nodes.pop("sim"), namespace)
    with (
        Processes(nodes, default_parameter_file(), namespace) as processes,
        connected(namespace, processes.check) as operator,
        tqdm(total=options.count, unit="command") as progress,
    ):
        sim = TroubledSim(Random(f"{options.seed}/sim"), cli_args=arguments)
        simulator = threading.Thread(target=sim.run, args=(ending,))
        simulator.start()
        try:
            shift = Shift(
                operator,
                processes,
                sim,
                rng,
                lambda line: progress.write(line, sys.stderr) if options.verbose else None,
            )
            operator.wait_until_ready()
            faults = shift.faults(options.faults)
            while (count := shift.tally.statuses.total()) < options.count:
                fault, has_killed_all = next(faults), shift.tally.faults.keys() >= {*KILLS}
                shift.job("" if fault in KILLS and count > _KILLING * options.count and has_killed_all else fault)
                progress.update(shift.tally.statuses.total() - count)
            operator.wait_for(bool, 2)  # for any second answer
        finally:
            ending.set()
            simulator.join()
    return shift.tally, sim.inspector.peaks


def _memory(samples: list[dict[str, float]]) -> dict[str, list[int]]:
    """Each node's median in each of the last three tenths of the shift."""
    tenths = [samples[len(samples) * n // 10 : len(samples) * (n + 1) // 10] for n in (7, 8, 9)]
    return {name: [round(median(one.get(name, 0) for one in tenth)) for tenth in tenths] for name in samples[0]}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.shift", description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="commands; at least 10")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=float, default=0.3, help="the share of commands that get one")
    parser.add_argument("--fast", action="store_true", help="simulate flat out, not at the pace of real time")
    parser.add_argument("--verbose", action="store_true", help="log each turn")
    options, start = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder, open(os.dup(1), "w") as output:
        os.dup2(2, 1)  # PyBullet prints
        tally, peaks = _work(options, folder)
        wrongs = tally.wrongs | {"limit exceeded": [name for name, share in peaks.items() if share > 1]}
        report = {
            "minutes": round((time.monotonic() - start) / 60, 1),
            "statuses": tally.statuses,
            "faults": tally.faults,
            "peaks": {name: round(share, 3) for name, share in peaks.items()},
            "megabytes": _memory(tally.megabytes),
            "wrongs": wrongs,
        }
        print(json.dumps(report, indent=1), file=output)
    return any(wrongs.values())


if __name__ == "__main__":
    sys.exit(main())
