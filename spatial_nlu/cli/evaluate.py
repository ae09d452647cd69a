"""`spatial-nlu evaluate`."""

import json
from argparse import Namespace
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from spatial_nlu.cli.common import load_grounder
from spatial_nlu.training import (
    evaluate_cell,
    evaluate_detector,
    evaluate_dialogue,
    evaluate_episodes,
    evaluate_grounder,
    evaluate_tasks,
)
from spatial_nlu.training.embedding import shipped_embed
from spatial_nlu.training.evaluate_belonging import evaluate_hiding, evaluate_tidying
from spatial_nlu.training.evaluate_calibration import evaluate_calibration
from spatial_nlu.training.evaluate_economy import evaluate_economy
from spatial_nlu.training.evaluate_structures import evaluate_building, evaluate_recognising
from spatial_nlu.world.errors import InputError

_DEFAULT = ("subset", "blocks", "referring", "synthetic", "operator", "invariance")
_NEED_DATA = "subset blocks referring invariance blocks-sim doubt notes photos looks tidying hiding digits".split()


def _optional(name: str) -> ModuleType:
    """Evaluations that need torch or an extra, which the other suites can do without."""
    return import_module(f"spatial_nlu.training.evaluate_{name}")


def run(options: Namespace) -> None:
    grounder, count, seed = cache(lambda: load_grounder(options)), options.count, options.seed
    data: Path = options.data
    device = options.device or "auto"
    suites: dict[str, Callable[[], dict[str, float]]] = {
        "subset": lambda: evaluate_grounder.evaluate_subset(grounder(), data),
        "blocks": lambda: evaluate_grounder.evaluate_blocks(grounder(), data),
        "referring": lambda: evaluate_grounder.evaluate_referring(grounder(), data),
        "synthetic": lambda: evaluate_grounder.evaluate_synthetic(grounder(), count or 1000, seed),
        "operator": lambda: evaluate_grounder.evaluate_operator(grounder()),
        "invariance": lambda: evaluate_grounder.evaluate_invariance(grounder(), data, seed),
        "detector": lambda: evaluate_detector.evaluate_detector(count or 500, seed),
        "main-job": lambda: evaluate_cell.evaluate_main_job(grounder(), count or 200, seed),
        "blocks-sim": lambda: evaluate_cell.evaluate_blocks_in_sim(grounder(), data, count or 100, seed),
        "webcam": lambda: evaluate_detector.evaluate_detector(count or 200, seed, has_depth=False),
        "calibration": lambda: evaluate_calibration(grounder(), count or 10, seed),
        "doubt": lambda: evaluate_dialogue.evaluate_doubt(grounder(), data, count, seed),
        "descriptions": lambda: evaluate_dialogue.evaluate_descriptions(grounder(), count or 200, seed),
        "acts": lambda: evaluate_dialogue.evaluate_acts(grounder()),
        "tasks": lambda: evaluate_tasks.evaluate_tasks(grounder()),
        "notes": lambda: evaluate_tasks.evaluate_notes(grounder(), data),
        "episodes": lambda: evaluate_episodes.evaluate_episodes(grounder(), count or 100, seed),
        "fewest-moves": lambda: evaluate_economy(grounder(), count or 100, seed),
        "recognising": lambda: evaluate_recognising(count or 3, seed),
        "building": lambda: evaluate_building(count or 3, seed),
        "photos": lambda: _optional("photos").evaluate_photos(data, device),
        "looks": lambda: _optional("looks").evaluate_looks(data, count or 8, seed, device),
        "tidying": lambda: evaluate_tidying(data, shipped_embed()),
        "hiding": lambda: evaluate_hiding(data, shipped_embed(), seed),
        "templates": lambda: _optional("templates").evaluate_templates(shipped_embed(), seed),
        "speech": lambda: _optional("speech").evaluate_speech(grounder(), "test", count or 200, seed, device),
        "speech-dev": lambda: _optional("speech").evaluate_speech(grounder(), "tuning", count or 200, seed, device),
        "digits": lambda: _optional("speech").evaluate_digits(data, device),
    }
    names = options.suites or _DEFAULT
    for name in names:
        if name not in suites:
            raise InputError(f"There is no suite {name!r}. The suites are {', '.join(suites)}.")
        if name in _NEED_DATA and options.data is None:
            raise InputError(f"The {name} suite needs --data, the folder that holds the corpora; see docs/training.md.")
    for name in names:
        figures = suites[name]()
        if options.json:
            print(json.dumps({"suite": name, **figures}), flush=True)
        else:
            print(name, *(f"  {key:<42}{value:.4g}" for key, value in figures.items()), sep="\n", flush=True)
