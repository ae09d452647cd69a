"""Judging an encoding against the simulator's true tip positions."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import pdist

from spatial_nlu.sim.explorer import Explorer
from spatial_nlu.training.exploring.space import Anchors, Mapping, Space, choose_anchors, fit_affine
from spatial_nlu.training.exploring.transitions import random_motors
from spatial_nlu.world.frame import Vector

_POSES = 2000
_PLACES = 200


@dataclass(frozen=True)
class Score:
    """Positions are in metres."""

    width: float  # of the workspace: the longest distance between two tips
    tips: Vector  # of held-out poses
    fitted: Vector  # their codes, through an affine map that was fitted on other poses
    anchors: Anchors
    places: Vector
    reached: Vector

    def figures(self) -> dict[str, float]:
        fit = np.linalg.norm(self.fitted - self.tips, axis=1).mean()
        misses = 1000 * np.linalg.norm(self.reached - self.places, axis=1)
        return {
            "affine_error_share": float(fit / self.width),
            "affine_error_mm": float(1000 * fit),
            "reach_mean_mm": float(misses.mean()),
            "reach_95th_mm": float(np.percentile(misses, 95)),
            "reach_worst_mm": float(misses.max()),
        }


def score(arm: Explorer, encode: Mapping, anchor_count: int, random: np.random.Generator) -> Score:
    for_fitting, held_out = random_motors(random, 2, _POSES)
    to_metres = fit_affine(encode(for_fitting), arm.true_tips(for_fitting))
    tips = arm.true_tips(held_out)
    width = float(pdist(tips).max())

    motors = choose_anchors(encode, anchor_count)
    anchors = Anchors(motors, arm.true_tips(motors))
    space = Space(encode, anchors)
    # Even over the whole disc, though random poses seldom visit its rim.
    radii, angles = width / 2 * np.sqrt(random.random(_PLACES)), random.uniform(0, 2 * np.pi, _PLACES)
    places = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    reached = arm.true_tips(np.array([space.motor_for(place) for place in places]))
    return Score(width, tips, to_metres(encode(held_out)), anchors, places, reached)
