"""A whole run: move, learn and score under each condition, and save the results."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from spatial_nlu.sim.explorer import Explorer
from spatial_nlu.training.exploring.network import learn
from spatial_nlu.training.exploring.plot import plot
from spatial_nlu.training.exploring.saved import save_space
from spatial_nlu.training.exploring.scores import score
from spatial_nlu.training.exploring.space import MAX_ANCHORS, MIN_ANCHORS
from spatial_nlu.training.exploring.transitions import Condition, collect
from spatial_nlu.world.records import Record
from spatial_nlu.world.storage import write_whole

_MOVING, _SCORING = 1, 2  # separate random streams, so that no scored pose was trained on
_README = b"A run of spatial-nlu explore. Reach a place with: spatial-nlu explore --out THIS_FOLDER --reach X Y\n"


class Settings(Record):
    seed: int = Field(0, ge=0, lt=2**32)
    transitions: int = Field(40_000, ge=100, le=1_000_000)  # 1.5 kB each
    steps: int = Field(15_000, ge=1)
    anchors: int = Field(4, ge=MIN_ANCHORS, le=MAX_ANCHORS)
    controls: bool = True


def explore(settings: Settings, folder: Path) -> dict[str, Any]:
    """Returns the figures. Every condition gets the same scene, motor commands, first weights and test."""
    write_whole(folder / "README", _README)  # an unwritable folder is reported before the long work
    arm, seed = Explorer(settings.seed), settings.seed
    conditions = list(Condition) if settings.controls else [Condition.SHIFTING]
    encoders, scores, views = {}, {}, {}
    for number, condition in enumerate(conditions, 1):
        print(f"Condition {number} of {len(conditions)}: {condition}", file=sys.stderr)
        transitions = collect(arm, condition, settings.transitions, np.random.default_rng([seed, _MOVING]))
        encoders[condition] = encoder = learn(transitions, settings.steps, seed)
        scores[condition] = score(arm, encoder.encode, settings.anchors, np.random.default_rng([seed, _SCORING]))
        views[condition] = transitions.pictures[:16, 0].astype(np.float64)

    main = Condition.SHIFTING
    figures = settings.model_dump() | {
        "workspace_mm": 1000 * scores[main].width,
        "conditions": {str(condition): result.figures() for condition, result in scores.items()},
    }
    save_space(folder, encoders[main], scores[main].anchors)
    write_whole(folder / "figures.json", f"{json.dumps(figures, indent=2)}\n".encode())
    write_whole(folder / "explore.png", plot(scores, views[main]))
    return figures
