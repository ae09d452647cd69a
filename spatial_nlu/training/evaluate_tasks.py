"""Sentences that state whole tasks, judged by what then holds on the table."""

import math
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from spatial_nlu.dialogue.conversation import Conversation, Grounder
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.bundled import FOLDER, bundled
from spatial_nlu.training.claims import Case, is_met
from spatial_nlu.training.corpora import read_notes
from spatial_nlu.training.scoring import is_within_tolerance
from spatial_nlu.world.messages import Turn
from spatial_nlu.world.scene import Scene, SceneObject

_CONTAINERS = {"bowl": (0.14, 0.14, 0.04), "tray": (0.2, 0.14, 0.02)}


def read_cases(name: str) -> Iterator[Case]:
    scenes = bundled("task_scenes")
    for line in (FOLDER / f"tasks_{name}.txt").read_text().splitlines()[1:]:
        scene, say, claims = line.split(" | ")
        objects = tuple(_object(key, *fields) for key, fields in scenes[scene].items())
        yield Case(Scene(table=(0.6, 0.4), objects=objects), say.split(" // "), claims.split("; "))


def _object(
    key: str, label: str, color: str, x: float, y: float, width: float = 0.04, bottom: float = 0
) -> SceneObject:
    size, shape = _CONTAINERS.get(label, (width,) * 3), label if label in _CONTAINERS else "box"
    fields = {"id": key, "label": label, "color": color, "position": (x, y, bottom + size[2] / 2), "size": size}
    return SceneObject.parse(fields | {"shape": shape})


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
