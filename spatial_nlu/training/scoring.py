"""Scoring a grounder on people's instructions, by the definitions of the Blocks corpus."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from spatial_nlu.dialogue.conversation import Grounder
from spatial_nlu.dialogue.decision import Decision, decide
from spatial_nlu.training.corpora import BLOCK_WIDTH, TOLERANCE
from spatial_nlu.training.example import Example
from spatial_nlu.world.messages import MAX_TEXT, Request
from spatial_nlu.world.scene import Point, Scene


class Score(NamedTuple):
    is_right_object: bool
    is_right_end: bool
    error: float  # in block widths
    acts: bool
    confidence: float

    @property
    def is_right(self) -> bool:
        return self.is_right_object and self.is_right_end


def is_within_tolerance(found: Point, wanted: Point) -> bool:
    return all(abs(a - b) < TOLERANCE for a, b in zip(found, wanted, strict=True))


def shuffled(scene: Scene, text: str) -> Scene:
    """So that the order of the objects tells nothing."""
    return scene.with_objects(Random(text).sample(scene.objects, len(scene.objects)))


def answer(grounder: Grounder, scene: Scene, text: str) -> tuple[Decision, float]:
    """What `spatial-nlu ground` decides, and its confidence."""
    request = Request(scene=shuffled(scene, text), text=text[:MAX_TEXT])
    prediction = grounder.ground(request)
    return decide(request.scene, prediction), prediction.confidence


def score(grounder: Grounder, examples: Iterable[Example], title: str) -> list[Score]:
    """Where no end is given for a move, the object counts as left where it was."""
    scores = []
    for example in tqdm(examples, title, mininterval=2, leave=False):
        decision, confidence = answer(grounder, example.scene, example.text)
        item = example.scene.objects[example.source]
        found, wanted = decision.end or item.position, example.end or item.position
        error = math.dist(found, wanted) / BLOCK_WIDTH
        scores.append(
            Score(
                decision.object == item.id,
                is_within_tolerance(found, wanted),
                error,
                decision.verdict == "act",
                confidence,
            )
        )
    return scores


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return float(np.mean(listed)) if listed else math.nan


def calibration_error(scores: Sequence[Score], bins: int = 10) -> float:
    """The expected gap between confidence and accuracy, over equal bins of confidence."""
    confidence, right = np.array([(s.confidence, s.is_right) for s in scores]).T
    gaps = np.bincount((confidence * bins).astype(int).clip(max=bins - 1), confidence - right)
    return float(np.abs(gaps).sum() / len(scores))
