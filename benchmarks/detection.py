"""The RGB-D detector beside OWL-ViT, and `spatial-nlu detect`."""

import itertools
import tempfile
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from PIL import Image

from benchmarks.clock import seconds
from benchmarks.command import run_command
from benchmarks.report import Section, duration
from spatial_nlu.perception.detector import Detector
from spatial_nlu.perception.pretrained import Proposer
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.training.evaluate_detector import pair_up
from spatial_nlu.training.tables import THINGS
from spatial_nlu.training.tabletops import random_tabletop
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.scene import Scene, SceneObject

ROUNDS = 5
PHOTO, LARGE_PHOTO = (1280, 960), (4048, 3036)


class Table(NamedTuple):
    objects: int = 20
    width: float = 0.04
    is_numbered: bool = False
    resolution: tuple[int, int] = (800, 600)

    def blocks(self, rng: Random) -> Scene:
        pitch = 1.65 * self.width
        columns, rows = int(0.57 / pitch), int(0.4 / pitch)
        places = rng.sample(list(itertools.product(range(columns), range(rows))), self.objects)
        objects = (
            SceneObject(
                id=str(n),
                label=f"block {n}" if self.is_numbered else "block",
                color="white" if self.is_numbered else rng.choice(list(PALETTE)),
                position=(pitch * (x - (columns - 1) / 2), pitch * (y - (rows - 1) / 2), self.width / 2),
                size=(self.width,) * 3,
                yaw=rng.uniform(-0.7, 0.7),
            )
            for n, (x, y) in enumerate(places, 1)
        )
        return Scene(table=(0.6, 0.4), objects=tuple(objects))

    def cell(self) -> Cell:
        cell = Cell.named()
        return cell.model_copy(update={"camera": cell.camera.model_copy(update={"resolution": self.resolution})})


TABLES = {
    "20 coloured blocks": Table(),
    "20 numbered blocks": Table(is_numbered=True),
    "200 coloured blocks, half as wide": Table(200, 0.02),
    "20 coloured blocks, 2530 x 1897": Table(resolution=(2530, 1897)),
}


def _detector() -> Section:
    rng, owl, right = Random(8), Proposer("cpu"), Counter[str]()
    first, following, passes = defaultdict(list), defaultdict(list), []
    for _ in range(ROUNDS + 1):
        for name, table in TABLES.items():
            cell, scene = table.cell(), table.blocks(rng)
            frame, detector = Simulation(cell, scene).camera.capture(0), Detector(cell)
            start = time.perf_counter()
            seen = detector.see(frame)
            first[name].append(time.perf_counter() - start)
            following[name].append(seconds(partial(detector.see, frame)))
            right[name] += sum(pair.is_named_right and pair.error < 0.002 for pair in pair_up(scene, seen))
            if table == Table():
                passes.append(seconds(partial(owl.propose, Image.fromarray(frame.color))))
    owl_time, usual = median(passes[1:]), median(next(iter(following.values()))[1:])
    rows = [("", "First frame", "Against OWL-ViT", "Next frame", "Times the first row's", "Blocks right")]
    for name, table in TABLES.items():
        new, tracked = median(first[name][1:]), median(following[name][1:])
        faster, found = f"{owl_time / new:.0f} times faster", f"{right[name]} of {table.objects * (ROUNDS + 1)}"
        rows.append((name, duration(new), faster, duration(tracked), f"{tracked / usual:.1f}", found))
    method = f"""A new scene, at 800 x 600 unless the row says, through a new `Detector`; then the same frame again,
        which is detected afresh and also matched to the tracked objects. In turns with OWL-ViT's boxes for the first
        row's picture, which took {duration(owl_time)}. Medians of {ROUNDS}, after a round to warm up. Right is within
        2 mm, with the right label and colour."""
    return Section("The detector", method, rows)


def _command() -> Section:
    rng, labels = Random(8), list(dict.fromkeys(["block", "bowl", "tray", *THINGS]))
    with tempfile.TemporaryDirectory() as folder:
        photos, large = [Path(folder, f"{n}.jpg") for n in range(10)], Path(folder, "large.jpg")
        for path in reversed(photos):
            frame = Simulation(Cell.named(), random_tabletop(rng, cluttered=False)).camera.capture(0)
            Image.fromarray(frame.color).resize(PHOTO).save(path)
        Image.fromarray(frame.color).resize(LARGE_PHOTO).save(large)
        jobs = {
            "1 photo of 1.2 megapixels, 3 labels": (photos[:1], labels[:3]),
            "10 photos": (photos, labels[:3]),
            "30 labels": (photos[:1], labels[:30]),
            "12 megapixels": ([large], labels[:3]),
        }
        runs = {
            name: run_command("detect", *paths, *(f"--label={word}" for word in words), "--device=cpu")
            for name, (paths, words) in jobs.items()
        }
    usual = next(iter(runs.values()))[0]
    rows = [
        (name, duration(taken), f"{taken / usual:.1f}", str(sum(len(line["objects"]) for line in lines)))
        for name, (taken, lines) in runs.items()
    ]
    method = """One run each, from start to exit, with the models on disk. The photos are JPEG files of random simulated
        tables. Each row changes one thing in the first."""
    return Section("`spatial-nlu detect`", method, [("", "Time", "Times the first row's", "Objects found"), *rows])


def measure() -> list[Section]:
    return [_detector(), _command()]
