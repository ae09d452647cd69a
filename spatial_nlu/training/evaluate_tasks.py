"""Sentences that state whole tasks, judged by what then holds on the table."""

import itertools
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml
from tqdm import tqdm

from spatial_nlu.dialogue.conversation import Conversation, Grounder
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.corpora import read_notes
from spatial_nlu.training.scoring import is_within_tolerance
from spatial_nlu.world.geometry import apart
from spatial_nlu.world.messages import Turn
from spatial_nlu.world.relations import holds, is_in
from spatial_nlu.world.scene import Scene, SceneObject

_CONTAINERS = {"bowl": (0.14, 0.14, 0.04), "tray": (0.2, 0.14, 0.02)}
_CLOSE = 0.008
Objects = Sequence[SceneObject]


class Case(NamedTuple):
    scene: Scene
    say: list[str]
    claims: list[str]


def read_cases(name: str) -> Iterator[Case]:
    scenes = yaml.safe_load(Path(__file__).with_name("task_scenes.yaml").read_bytes())
    for line in Path(__file__).with_name(f"tasks_{name}.txt").read_text().splitlines()[1:]:
        scene, say, claims = line.split(" | ")
        objects = tuple(_object(key, *fields) for key, fields in scenes[scene].items())
        yield Case(Scene(table=(0.6, 0.4), objects=objects), say.split(" // "), claims.split("; "))


def _object(
    key: str, label: str, color: str, x: float, y: float, width: float = 0.04, bottom: float = 0
) -> SceneObject:
    size, shape = _CONTAINERS.get(label, (width,) * 3), label if label in _CONTAINERS else "box"
    fields = {"id": key, "label": label, "color": color, "position": (x, y, bottom + size[2] / 2), "size": size}
    return SceneObject.parse(fields | {"shape": shape})


def is_stack(top_down: Objects) -> bool:
    return all(apart(a, b) < _CLOSE and abs(a.bottom - b.top) < 0.003 for a, b in itertools.pairwise(top_down))


def is_row(items: Objects, axis: int = 0) -> bool:
    steps = np.diff([item.position[axis] for item in items])
    is_straight = np.ptp([item.position[1 - axis] for item in items]) < _CLOSE
    return bool(is_straight and (steps > 0).all() and all(item.bottom < 0.002 for item in items))


def is_pyramid(items: Objects) -> bool:
    ordered = sorted(items, key=lambda item: (round(item.bottom, 2), item.position[0]))
    layers = [list(layer) for _, layer in itertools.groupby(ordered, lambda item: round(item.bottom, 2))]
    return [len(layer) for layer in layers] == list(range(len(layers), 0, -1)) and all(
        math.dist(item.position[:2], np.mean([lower[n].position[:2], lower[n + 1].position[:2]], 0)) < _CLOSE
        for lower, upper in itertools.pairwise(layers)
        for n, item in enumerate(upper)
    )


def is_met(claim: str, before: Scene, after: Scene, turn: Turn) -> bool:
    """A claim is a word and its operands: ids with commas between them, a status or a count."""
    word, operand, *rest = claim.split()
    keys = operand.split(",")
    items = [item for key in keys if (item := after.find(key))]
    displaced = {item.id for item in after.objects if math.dist(item.position, before[item.id].position) > 0.002}
    checks: dict[str, Callable[[], bool]] = {
        "status": lambda: turn.status == operand,
        "moves": lambda: len(turn.moves) == int(operand),
        "order": lambda: [key for key in dict.fromkeys(turn.moves) if key in keys] == keys,
        "only": lambda: displaced == {*keys},
        "still": lambda: displaced.isdisjoint(keys),
        "in": lambda: all(is_in(item, after[rest[0]]) for item in items),
        "count": lambda: sum(is_in(item, after[rest[0]]) for item in after.objects) == int(operand),
        "on": lambda: is_stack(items),
        "tower": lambda: is_stack(sorted(items, key=lambda item: -item.top)),
        "down": lambda: all(item.bottom < 0.002 for item in items),
        "over": lambda: items[0].bottom > items[1].position[2],
        "floor": lambda: all(item.bottom < 0.005 for item in items),
        "row": lambda: is_row(items),
        "line": lambda: is_row(sorted(items, key=lambda item: item.position[0])),
        "column": lambda: is_row(sorted(items, key=lambda item: item.position[1]), 1),
        "pyramid": lambda: is_pyramid(items),
        "at": lambda: apart(items[0], before[keys[1]]) < _CLOSE,
        "near": lambda: math.dist(items[0].position[:2], list(map(float, keys[1:]))) < 0.03,
        "swapped": lambda: all(apart(after[a], before[b]) < _CLOSE for a, b in itertools.permutations(keys)),
    }
    return checks[word]() if word in checks else holds(word, items[0], items[1], after)


def judge(grounder: Grounder, case: Case) -> tuple[Turn, list[str]]:
    """The last turn, and the claims that are not met after it."""
    conversation = Conversation(grounder, DryRun(case.scene))
    turn = [conversation.say(text) for text in case.say][-1]
    after = case.scene.with_objects([case.scene[pose.id].at(pose.position, pose.yaw) for pose in turn.objects])
    return turn, [claim for claim in case.claims if not is_met(claim, case.scene, after, turn)]


def evaluate_tasks(grounder: Grounder) -> dict[str, float]:
    figures = {}
    for name in ("dev", "held_out"):
        results = [(case, *judge(grounder, case)) for case in read_cases(name)]
        for case, turn, unmet in results:
            if unmet:
                print(f"{' // '.join(case.say)}: not {unmet[0]}: {turn.status}: {turn.message}", file=sys.stderr)
        figures[f"{name}, cases"] = float(len(results))
        figures[f"{name}, right"] = sum(not unmet for *_, unmet in results) / len(results)
        figures[f"{name}, wrong moves"] = sum(bool(unmet and turn.moves) for _, turn, unmet in results)
    return figures


def evaluate_notes(grounder: Grounder, data: Path) -> dict[str, float]:
    """People's notes on several moves at once, from Blocks dev. A plan that it asks about is agreed to."""
    counts, notes = Counter[str](), read_notes(data, "labelled", "dev", "A1")
    for text, before, after in tqdm(notes, "notes", mininterval=2):
        conversation = Conversation(grounder, DryRun(before))
        turn = conversation.say(text)
        way = "acts" if turn.moves else "offers a plan" if "Shall I" in turn.message else "declines"
        turn = conversation.say("yes") if way == "offers a plan" else turn
        wanted = [item for item in after.objects if math.dist(item.position, before[item.id].position) > 0.002]
        ends = {pose.id: pose.position for pose in turn.objects}
        placed = [is_within_tolerance(ends[item.id], item.position) for item in wanted]
        counts.update([way, *[f"{way}, all right"] * (bool(turn.moves) and all(placed))])
        counts.update({"blocks to move": len(wanted), "blocks placed right": sum(placed) * bool(turn.moves)})
    return {"notes": len(notes), **dict(sorted(counts.items()))}
