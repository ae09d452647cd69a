"""`spatial-nlu explore`."""

import json
from argparse import Namespace
from typing import Any

import torch

from spatial_nlu.training.exploring.reaching import reach
from spatial_nlu.training.exploring.saved import load_space
from spatial_nlu.world.errors import InputError

_SETTINGS = ("seed", "transitions", "steps", "anchors", "controls")


def run(options: Namespace) -> None:
    torch.set_num_threads(1)  # the matrices are too small to gain from more
    given = {name: value for name in _SETTINGS if (value := getattr(options, name)) is not None}
    if options.reach:
        if given:
            raise InputError("--reach uses a saved run as it is, so it goes only with --out and --json.")
        for result in reach(load_space(options.out), options.reach):
            print(json.dumps(result) if options.json else _reach_for_people(result))
        return

    from spatial_nlu.training.exploring.experiment import Settings, explore  # needs matplotlib, which reaching does not

    figures = explore(Settings.parse(given, "explore"), options.out)
    print(json.dumps(figures) if options.json else f"{_run_for_people(figures)}\nSaved to {options.out}.")


def _reach_for_people(result: dict[str, Any]) -> str:
    place, tip, joints = (", ".join(f"{value:z.3f}" for value in result[key]) for key in ("place", "reached", "joints"))
    return f"Asked for ({place}) m, reached ({tip}): {result['error_mm']:.1f} mm off. Joints at ({joints}) rad."


def _run_for_people(figures: dict[str, Any]) -> str:
    lines = [
        f"The workspace is {figures['workspace_mm']:.0f} mm wide. Reaching uses {figures['anchors']} known points.",
        f"{'scene':<12}{'affine error':>22}{'reach: mean':>14}{'95th':>11}{'worst':>11}",
    ]
    for name, row in figures["conditions"].items():
        lines.append(
            f"{name:<12}{row['affine_error_share']:>11.2%}{row['affine_error_mm']:>8.1f} mm"
            f"{row['reach_mean_mm']:>11.1f} mm{row['reach_95th_mm']:>8.1f} mm{row['reach_worst_mm']:>8.1f} mm"
        )
    return "\n".join(lines)
