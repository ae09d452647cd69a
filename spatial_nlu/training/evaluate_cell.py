"""Instructions through camera, detector, grounder and arm, judged by the simulator's true poses."""

import math
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from tqdm import tqdm, trange

from spatial_nlu.dialogue.conversation import Conversation, Grounder
from spatial_nlu.grounding.meaning import COMPASS
from spatial_nlu.training.corpora import is_digit_build, read_blocks
from spatial_nlu.training.rig import Rig
from spatial_nlu.training.scoring import is_within_tolerance
from spatial_nlu.training.tabletops import random_tabletop
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.geometry import fits_inside, footprint, is_on_table
from spatial_nlu.world.messages import Turn
from spatial_nlu.world.scene import Point, Scene, SceneObject

_AT_GOAL, _UNDISTURBED, _GAP = 0.005, 0.002, 0.01
_SIDES = {"left": "left of", "right": "to the right of", "front": "in front of", "back": "behind"}
OUTCOMES = ("done right", "asked", "refused", "done wrong", "failed")


class Job(NamedTuple):
    scene: Scene
    text: str
    object: str
    goal: Point


def plain_job(rng: Random) -> Job:
    """A random scene, and a command that names its objects uniquely and whose goal is free."""
    while True:
        scene = random_tabletop(rng, cluttered=False)
        named = [item for item in scene.objects if _is_unique(item, scene)]
        blocks = [item for item in named if item.shape == "box"]
        if not blocks or len(named) < 2:
            continue
        item = rng.choice(blocks)
        anchor = rng.choice([other for other in named if other is not item])
        side = rng.choice([*_SIDES, "on", "on"])
        if side == "on":
            words, end = "in" if anchor.is_container else "on", (*anchor.position[:2], anchor.seat + item.size[2] / 2)
        else:
            halves = sum(np.ptp(np.reshape(footprint(one).bounds, (2, 2)), axis=0) for one in (item, anchor)) / 2
            x, y = anchor.position[:2] + np.array(COMPASS[side]) * (halves + _GAP)
            words, end = _SIDES[side], (x, y, item.size[2] / 2)
        placed = item.at(end)
        neighbours = [other for other in scene.others(item.id) if other is not anchor]
        is_free = is_on_table(placed, scene) and all(
            footprint(placed).distance(footprint(other)) > 0.012 for other in neighbours
        )
        if is_free and (words != "in" or fits_inside(placed, anchor)):
            return Job(
                scene,
                f"{rng.choice(['put', 'move', 'place'])} {item.name} {words} {anchor.name}",
                item.id,
                placed.position,
            )


def _is_unique(item: SceneObject, scene: Scene) -> bool:
    return item.number is not None or not any(
        (other.color, other.shape) == (item.color, item.shape) for other in scene.others(item.id)
    )


def attempt(grounder: Grounder, cell: Cell, scene: Scene, text: str, object_id: str) -> tuple[Turn, Point, bool]:
    """The turn, where the object truly ends, and whether every other stayed put."""
    rig = Rig(cell, scene)
    before = rig.simulation.truth()
    turn = Conversation(grounder, rig.executor).say(text)
    after = rig.simulation.truth()
    is_tidy = all(
        math.dist(item.position, after[item.id].position) <= _UNDISTURBED for item in before.others(object_id)
    )
    return turn, after[object_id].position, is_tidy


def _outcome(turn: Turn, is_right: bool) -> str:
    return ("done right" if is_right else "done wrong") if turn.status == "done" else turn.status


def evaluate_main_job(grounder: Grounder, count: int, seed: int) -> dict[str, float]:
    cell, outcomes, errors = Cell.named(), Counter(dict.fromkeys(OUTCOMES, 0)), []
    for n in trange(count, desc="scenes", mininterval=2):
        job = plain_job(Random(f"{seed}/{n}"))
        turn, end, is_tidy = attempt(grounder, cell, job.scene, job.text, job.object)
        errors.append(math.dist(end, job.goal))
        outcomes[outcome := _outcome(turn, is_tidy and errors[-1] <= _AT_GOAL)] += 1
        if outcome != "done right":
            tqdm.write(f"{n}: {outcome}: {job.text!r}: {turn.message} ({1000 * errors[-1]:.0f} mm)", sys.stderr)
    return {**outcomes, "median error, mm": 1000 * float(np.median(errors))}


def evaluate_blocks_in_sim(grounder: Grounder, data: Path, count: int, seed: int) -> dict[str, float]:
    """With the suction cup: fingers do not fit between the blocks of a dense build."""
    cell, outcomes = Cell.named("panda_suction"), Counter(dict.fromkeys(OUTCOMES, 0))
    examples = [example for example in read_blocks(data, "labelled", "dev") if is_digit_build(example)]
    for example in tqdm(Random(seed).sample(examples, min(count, len(examples))), "instructions", mininterval=2):
        assert example.end is not None
        turn, end, is_tidy = attempt(
            grounder, cell, example.scene, example.text, example.scene.objects[example.source].id
        )
        outcomes[outcome := _outcome(turn, is_tidy and is_within_tolerance(end, example.end))] += 1
        if outcome not in ("done right", "asked"):
            tqdm.write(f"{outcome}: {example.text!r}: {turn.message}", sys.stderr)
    return dict(outcomes)
