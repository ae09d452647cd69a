"""Structures taught from 1 to 3 hand-built examples: recognised, rebuilt, finished and extended."""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from spatial_nlu.planning.arranging import Stage
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.scheme import planned, rehearsed
from spatial_nlu.planning.shapes import Build
from spatial_nlu.planning.structures import Structure, assembly
from spatial_nlu.training import specimens
from spatial_nlu.training.rig import Rig
from spatial_nlu.training.specimens import Drawing, Piece, blocks_for, by_hand, stands, with_loose
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Plan
from spatial_nlu.world.scene import Scene, SceneObject

GROUPS = ("tuned", "unseen")
_WIDTHS = (0.03, 0.035, 0.04, 0.04, 0.045)
_FAULTS = ("missing", "shifted", "extra")
_Trials = Iterator[tuple[str, str]]  # what was tried, and what went wrong


class Lesson(NamedTuple):
    structure: Structure
    drawings: dict[int | None, Drawing]
    shown: list[int | None]
    rng: Random
    is_real: bool  # or else without camera and physics

    def look(self, scene: Scene) -> Scene:
        return Rig(Cell.named(), scene).look() if self.is_real else scene


def _among_others(drawing: Drawing, rng: Random) -> Scene:
    width = rng.choice(_WIDTHS)
    return with_loose(by_hand(drawing, rng, width), blocks_for([Piece(0, 0, 0)] * 3, rng, width, "loose"), rng)


def teach(name: str, drawings: dict[int | None, Drawing], count: int, rng: Random, is_real: bool) -> Lesson:
    """The first example is of the kind's first size. Which objects make each one up is for `assembly` to find."""
    shown = [next(iter(drawings)), *rng.choices(list(drawings)[:2], k=count - 1)]
    scenes = [_among_others(drawings[size], rng) for size in shown]
    examples = [assembly(Rig(Cell.named(), scene).look() if is_real else scene) for scene in scenes]
    return Lesson(Structure.of(name, examples), drawings, shown, rng, is_real)


def recognising(lesson: Lesson) -> _Trials:
    """A near miss is drawn again if it is in truth the structure, at a size that the examples allow."""
    rng, drawing = lesson.rng, lesson.drawings[lesson.shown[0]]
    for _ in _FAULTS:
        scene = lesson.look(_among_others(lesson.drawings[rng.choice(lesson.shown)], rng))
        yield "recognised", lesson.structure.recognise(scene).missing
    allowed = list(lesson.drawings.values()) if len(set(lesson.shown)) > 1 else [drawing]
    for fault in _FAULTS:
        misses = (specimens.near_miss(drawing, fault, rng) for _ in range(20))
        if miss := next((m for m in misses if not any(stands(one, specimens.exactly(m)) for one in allowed)), None):
            is_whole = lesson.structure.recognise(lesson.look(_among_others(miss, rng))).is_whole
            yield "near misses rejected", f"accepted {fault}: {miss}" * is_whole


def building(lesson: Lesson) -> _Trials:
    structure, rng, size = lesson.structure, lesson.rng, lesson.shown[0]
    drawing = lesson.drawings[size]
    yield (
        "rebuilt",
        _attempt(
            lesson, [], drawing, lambda _, pool: structure.build(pool, None if len(set(lesson.shown)) == 1 else size)
        ),
    )
    rest, _ = specimens.lacking(smallest := min((lesson.drawings[one] for one in lesson.shown), key=len), rng)
    if len(rest) > 3 and len(set(lesson.shown)) == 1:
        rest, _ = specimens.lacking(rest, rng)
    if len(rest) > 1:
        yield "finished", _attempt(lesson, rest, smallest, structure.finish)
    if size and (larger := max(filter(None, lesson.drawings))) > size:
        yield (
            "extended",
            _attempt(
                lesson, drawing, lesson.drawings[larger], lambda scene, pool: structure.extend(scene, pool, larger)
            ),
        )


def _attempt(
    lesson: Lesson, standing: Drawing, wanted: Drawing, plan: Callable[[Scene, Sequence[SceneObject]], Build]
) -> str:
    """What is judged is the true poses of all that stood before, or was chosen. One block is left over."""
    rng, width = lesson.rng, lesson.rng.choice(_WIDTHS)
    needed = sorted(wanted, key=lambda piece: -piece.length)
    for piece in standing:
        needed.remove(next(other for other in needed if other.length == piece.length))
    parts = by_hand(standing, rng, width, wanted) if standing else []
    before = with_loose(parts, blocks_for([*needed, Piece(0, 0, 0)], rng, width, "loose"), rng)
    rig = Rig(Cell.named(), before) if lesson.is_real else None
    after = seen = rig.look() if rig else before
    try:
        build = plan(seen, [item for item in seen.objects if not any(_is_same(item, part) for part in parts)])
        scheme = planned([Stage(builds=[build])], seen, Limits(), 0)
        moves = (rehearsed(scheme, rig.executor.execute) if rig else scheme).plan(None).moves
    except RefusedError as refusal:
        return f"refused: {refusal}"
    if rig:
        if (outcome := rig.executor.execute(Plan(moves=moves, scene=seen))).status != "done":
            return f"{outcome.status}: {outcome.message}"
        after = rig.simulation.truth()
    for move in () if rig else moves:
        after = move.made_in(after)
    chosen = [*parts, *(seen[part.id] for part in build.parts)]
    used = [after[item.id] for item in before.objects if any(_is_same(item, part) for part in chosen)]
    return "" if stands(wanted, used) else "built wrong"


def _is_same(first: SceneObject, second: SceneObject) -> bool:
    return math.dist(first.position, second.position) < 0.014


def _evaluate(
    trials: Callable[[Lesson], _Trials], rounds: int, seed: int, is_real: bool, groups: Sequence[str]
) -> dict[str, float]:
    """In each round, each kind is taught afresh, from one more example than before."""
    results: dict[str, list[bool]] = defaultdict(list)
    cases = [(g, n, *kind) for g in groups for kind in enumerate(specimens.kinds(g).items()) for n in range(rounds)]
    for group, n, index, (name, drawings) in tqdm(cases, "lessons", mininterval=2):
        try:
            lesson = teach(name, drawings, 1 + (n + index) % 3, Random(f"{seed}/{name}/{n}"), is_real)
        except RefusedError as refusal:
            tqdm.write(f"{name} {n}: not taught: {refusal}", sys.stderr)
            results[f"{group}: taught"].append(False)
            continue
        for what, fault in [("taught", ""), *trials(lesson)]:
            results[f"{group}: {what}"].append(not fault)
            if fault:
                tqdm.write(f"{name} {n}: not {what}: {fault}", sys.stderr)
    return {
        label: float(figure)
        for key, passes in results.items()
        for label, figure in ((key, np.mean(passes)), (f"{key}, of", len(passes)))
    }


def evaluate_recognising(
    rounds: int, seed: int, is_real: bool = True, groups: Sequence[str] = GROUPS
) -> dict[str, float]:
    return _evaluate(recognising, rounds, seed, is_real, groups)


def evaluate_building(rounds: int, seed: int, is_real: bool = True, groups: Sequence[str] = GROUPS) -> dict[str, float]:
    return _evaluate(building, rounds, seed, is_real, groups)
