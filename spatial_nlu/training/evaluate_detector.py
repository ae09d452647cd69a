"""How often the detector has an object's place and name right, from one noisy frame."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from tqdm import trange

from spatial_nlu.perception.detector import Detector
from spatial_nlu.perception.rectangles import Rectangle
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.training.tabletops import random_conditions, random_tabletop
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.wiring import CameraTopics


class Pairing(NamedTuple):
    """A missed object has no `found`, and a phantom no `true`."""

    true: SceneObject | None
    found: SceneObject | None

    @property
    def error(self) -> float:
        return math.dist(self.true.position, self.found.position) if self.true and self.found else math.inf

    @property
    def is_named_right(self) -> bool:
        true, found = self.true, self.found
        return bool(true and found and (true.label, true.color or "white") == (found.label, found.color))


def pair_up(truth: Scene, seen: Scene) -> Iterator[Pairing]:
    costs = [
        [min(math.dist(a.position, b.position), 0.03) + (a.is_container != b.is_container) for b in seen.objects]
        for a in truth.objects
    ]
    distances = np.reshape(costs, (len(truth.objects), len(seen.objects)))
    pairs = {i: j for i, j in zip(*linear_sum_assignment(distances), strict=True) if distances[i, j] < 0.03}
    yield from (Pairing(item, seen.objects[pairs[i]] if i in pairs else None) for i, item in enumerate(truth.objects))
    yield from (Pairing(None, item) for j, item in enumerate(seen.objects) if j not in pairs.values())


def _share_in_view(simulation: Simulation, item: SceneObject) -> float:
    """Of the lines of sight to points throughout the object, the share that meet it first."""
    points = np.concatenate([Rectangle.of(item).samples(z) for z in np.linspace(item.bottom, item.top, 7)[1:-1]])
    camera = np.array(simulation.cell.camera.position)
    hits = simulation.bullet.rayTestBatch([camera.tolist()] * len(points), (points + 0.1 * (points - camera)).tolist())
    return sum(hit[0] == simulation.bodies[item.id] for hit in hits) / len(hits)


def with_webcam(cell: Cell) -> Cell:
    """Overhead and without depth, with the arm turned aside."""
    camera = cell.camera.model_copy(update={"position": (0, 0, 1.1), "topics": CameraTopics(depth=None)})
    arm = cell.arm.model_copy(update={"home": [1.5, *cell.arm.home[1:]]})
    return cell.model_copy(update={"camera": camera, "arm": arm}).with_table(cell.table.size, flat=True)


def _from_above(scene: Scene) -> Scene:
    """A webcam is told a container's height, so that is not held against it."""
    return scene.with_objects(
        [item.at((*item.position[:2], item.size[2] / 2 * (not item.is_container))) for item in scene.objects]
    )


def evaluate_detector(count: int, seed: int, has_depth: bool = True) -> dict[str, float]:
    """For every object, and for those with at least a quarter of their outline in view."""
    cell, pairings, in_view = Cell.named() if has_depth else with_webcam(Cell.named()), list[Pairing](), list[Pairing]()
    for n in trange(count, desc="scenes", mininterval=2):
        rng = Random(f"{seed}/{n}")
        simulation = Simulation(cell, random_tabletop(rng, cluttered=has_depth))
        seen = Detector(cell).see(simulation.camera.capture(0, random_conditions(rng)))
        found = list(pair_up(*(scene if has_depth else _from_above(scene) for scene in (simulation.truth(), seen))))
        pairings += found
        in_view += [pairing for pairing in found if pairing.true and _share_in_view(simulation, pairing.true) >= 0.25]
    real = [pairing for pairing in pairings if pairing.true]
    return {
        "objects": len(real),
        "within 2 mm": float(np.mean([pairing.error <= 0.002 for pairing in real])),
        "label and colour right": float(np.mean([pairing.is_named_right for pairing in real])),
        "both": float(np.mean([pairing.is_named_right and pairing.error <= 0.002 for pairing in real])),
        "objects in view": len(in_view),
        "in view: both": float(np.mean([pairing.is_named_right and pairing.error <= 0.002 for pairing in in_view])),
        "median error, mm": 1000 * float(np.median([pairing.error for pairing in real])),
        "missed": sum(pairing.found is None for pairing in real),
        "phantoms": len(pairings) - len(real),
    }
