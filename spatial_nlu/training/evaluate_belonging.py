"""Tidying, on TidyBot's scenarios; and ranking places, on an extract of ConceptNet."""

import math
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import yaml
from pydantic import ConfigDict

from spatial_nlu.planning.common_sense.belonging import homes
from spatial_nlu.planning.common_sense.hiding import likely_places
from spatial_nlu.planning.common_sense.knowledge import Knowledge
from spatial_nlu.planning.common_sense.locations import Locations, read_locations
from spatial_nlu.planning.common_sense.network import Embed, embed_once, plain
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import MAX_FILE_BYTES, Record
from spatial_nlu.world.scene import WALL, Scene, SceneObject
from spatial_nlu.world.storage import read_capped

_SIDE, _PITCH = 0.03, 0.045
_CANDIDATES = 5
# The extract's commoner places that hold or cover things. Most of its places are rooms, buildings and countries.
_CONTAINERS = (
    "cabinet, desk, drawer, table, bed, fridge, closet, cupboard, shelf, trash, pantry, suitcase, oven, can, backpack, "
    "jar, box, pocket, purse, plate, sink, rug, medicine cabinet, freezer, trunk, bottle, bag, wallet, toolbox, bowl"
).split(", ")


class Tidying(Record):
    """One of TidyBot's scenarios. A placement is an object and its receptacle."""

    model_config = ConfigDict(extra="ignore")

    receptacles: list[str]
    seen_placements: list[tuple[str, str]]
    unseen_placements: list[tuple[str, str]]


def read_tidying(folder: Path) -> list[Tidying]:
    path = folder / "tidying" / "scenarios.yml"
    try:
        return [Tidying.parse(scenario, str(path)) for scenario in yaml.safe_load(read_capped(path, MAX_FILE_BYTES))]
    except (yaml.YAMLError, TypeError):
        raise InputError(f"{path}: not a YAML list of scenarios") from None


def tidying_scene(scenario: Tidying) -> tuple[Scene, dict[str, str]]:
    """A row of trays that hold the seen objects, with the rest in front; and by id, the tray of each loose one."""
    held = [[thing for thing, home in scenario.seen_placements if home == name] for name in scenario.receptacles]
    loose_counts = [sum(home == name for _, home in scenario.unseen_placements) for name in scenario.receptacles]
    across = math.ceil(math.sqrt(max(len(things) + count for things, count in zip(held, loose_counts, strict=True))))
    side = across * _PITCH + 0.03
    width = max(len(held) * (side + 0.02), len(scenario.unseen_placements) * _PITCH) + 0.04
    objects: list[SceneObject] = []
    wanted = {}

    def add(label: str, x: float, y: float, bottom: float) -> str:
        key, position = f"thing{len(objects)}", (x, y, bottom + _SIDE / 2)
        objects.append(SceneObject(id=key, label=label, position=position, size=(_SIDE, _SIDE, _SIDE)))
        return key

    for k, (name, things) in enumerate(zip(scenario.receptacles, held, strict=True)):
        x, first = (k - (len(held) - 1) / 2) * (side + 0.02), (1 - across) / 2 * _PITCH
        size = (side, side, 0.02)
        objects.append(SceneObject(id=f"tray{k}", label=name, shape="tray", position=(x, 0.05, 0.01), size=size))
        for n, thing in enumerate(things):
            add(thing, x + first + n % across * _PITCH, 0.05 + first + n // across * _PITCH, WALL)
    for k, (thing, home) in enumerate(scenario.unseen_placements):
        x = (k - (len(scenario.unseen_placements) - 1) / 2) * _PITCH
        wanted[add(thing, x, -side / 2 - 0.02, 0)] = f"tray{scenario.receptacles.index(home)}"
    return Scene(table=(width, side + 0.2), objects=tuple(objects)), wanted


def score_tidying(scenario: Tidying, embed: Embed, knowledge: Knowledge) -> dict[str, float]:
    scene, wanted = tidying_scene(scenario)
    found = homes(scene, [scene[key] for key in wanted], embed, knowledge)
    placements = (scenario.seen_placements, scenario.unseen_placements)
    seen, unseen = embed_once(embed, *([thing.lower() for thing, _ in pairs] for pairs in placements))
    nearest = [scenario.seen_placements[k][1] for k in (unseen @ seen.T).argmax(1)]
    return {
        "right": fmean(found[key].container == tray for key, tray in wanted.items()),
        "sure": fmean(home.is_sure for home in found.values()),
        "nearest embedding": fmean(a == b for a, (_, b) in zip(nearest, scenario.unseen_placements, strict=True)),
    }


def evaluate_tidying(folder: Path, embed: Embed) -> dict[str, float]:
    """Means over scenarios, as in the paper. The method was designed on the first, third, fifth and so on."""
    scores = [score_tidying(scenario, embed, Knowledge.load()) for scenario in read_tidying(folder)]
    parts = {"all": scores, "design half": scores[::2], "held-out half": scores[1::2]}
    return {
        f"{name}: {key}": fmean(one[key] for one in part) for name, part in parts.items() if part for key in part[0]
    }


def evaluate_hiding(folder: Path, embed: Embed, seed: int) -> dict[str, float]:
    """One true container among five. Each thing is in one of five folds, and its fold's file does not list it."""
    pairs, rng = read_locations(folder / "locations" / "atlocation.tsv"), Random(seed)
    found = defaultdict(set)
    for thing, place in pairs:
        found[thing].add(place)
    things, ranks = sorted(found), defaultdict(list)
    shipped = Knowledge.load()
    whole = replace(shipped, locations=Locations(pairs))
    for fold in range(5):
        held = set(things[fold::5])
        stems = {thing.removesuffix("s") for thing in held}
        rest = replace(shipped, locations=Locations(pair for pair in pairs if pair[0].removesuffix("s") not in stems))
        for thing, place in sorted({pair for pair in pairs if pair[0] in held and pair[1] in _CONTAINERS}):
            wrong = [other for other in _CONTAINERS if other not in found[thing]]
            names = rng.sample([place, *rng.sample(wrong, _CANDIDATES - 1)], _CANDIDATES)
            candidates = [SceneObject(id=name, label=name, position=(0, 0, 0), size=(1, 1, 1)) for name in names]
            for method, knowledge in {"shipped": shipped, "file, thing held out": rest, "file": whole}.items():
                ranks[method].append(likely_places(thing, candidates, embed, knowledge).index(place) + 1)
            cosines = embed(names) @ embed([plain(thing)])[0]
            ranks["embedding"].append(int((cosines >= cosines[names.index(place)]).sum()))
    figures = {"cases": float(len(ranks["shipped"]))}
    for method, places in (ranks | {"chance": list(range(1, _CANDIDATES + 1))}).items():
        figures |= {f"{method}: first": places.count(1) / len(places), f"{method}: looks": fmean(places)}
    return figures
