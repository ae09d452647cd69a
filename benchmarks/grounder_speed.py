"""Requests through `spatial-nlu ground --batch -`, one at a time, beside forward passes of the published Lang-UNet."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import torch

from spatial_nlu.grounding.network.paper import PaperLangUNet
from spatial_nlu.training.generator import generate
from spatial_nlu.training.tables import COLORS, THINGS
from spatial_nlu.world.scene import Scene, SceneObject

ROUNDS, PER_ROUND = 10, 20


def scene_of(count: int, numbered: bool, rng: Random) -> Scene:
    side = int((3 * count) ** 0.5)
    cells = rng.sample([(x, y) for x in range(side) for y in range(side)], count)
    objects = [
        SceneObject(
            id=str(n),
            label=f"block {n + 1}" if numbered else rng.choice(["block", rng.choice(THINGS)]),
            color=None if numbered else rng.choice(COLORS),
            position=(0.07 * (x - side / 2 + 0.5), 0.07 * (y - side / 2 + 0.5), 0.02),
            size=(0.04, 0.04, 0.04),
        )
        for n, (x, y) in enumerate(cells)
    ]
    return Scene(table=(0.07 * side + 0.1,) * 2, objects=tuple(objects))


def request_for(count: int, numbered: bool, rng: Random) -> str:
    """A new scene and a new sentence each time. Half name objects that are there; half are the generator's."""
    scene = scene_of(count, numbered, rng)
    first, second = rng.sample(scene.objects, 2)
    plain = f"Move {first.name} so that it is directly to the left of {second.name}."
    return json.dumps(
        {"scene": scene.model_dump(exclude_defaults=True), "text": rng.choice([plain, generate(rng)[0].text])}
    )


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu")
    command = [sys.executable, "-m", "spatial_nlu", "ground", "--batch", "-", "--device", parser.parse_args().device]
    rng = Random(1)
    paper = PaperLangUNet([str(n) for n in range(1000)], [f"block {n + 1}" for n in range(20)]).eval()
    inputs = paper.inputs("Move block 3 so that it is directly to the left of block 7.", scene_of(20, True, rng))
    cases = {
        f"{count} {'numbered blocks' if numbered else 'mixed objects'}": (count, numbered)
        for count in (20, 200)
        for numbered in (True, False)
    }
    times: dict[str, list[float]] = {name: [] for name in ("published network, one pass", *cases)}

    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ours,
        torch.inference_mode(),
    ):

        def ask(line: str) -> None:
            assert ours.stdin and ours.stdout
            print(line, file=ours.stdin, flush=True)
            assert "decision" in json.loads(ours.stdout.readline())

        ask(request_for(20, True, rng))
        paper(*inputs)
        for _ in range(ROUNDS):
            times["published network, one pass"] += [seconds(partial(paper, *inputs)) for _ in range(3)]
            for name, case in cases.items():
                lines = [request_for(*case, rng) for _ in range(PER_ROUND)]
                times[name] += [seconds(partial(ask, line)) for line in lines]
        peak = next(
            line for line in Path(f"/proc/{ours.pid}/status").read_text().splitlines() if line.startswith("VmHWM")
        )

    baseline = statistics.median(times["published network, one pass"])
    for name, values in times.items():
        median = statistics.median(values)
        mean = statistics.mean(values)
        print(f"{name:<30}median {1000 * median:6.1f} ms   mean {1000 * mean:6.1f} ms   {baseline / median:5.1f}x")
    print(f"peak memory {int(peak.split()[1]) / 1024:.0f} MB")


if __name__ == "__main__":
    main()
