"""Sending the arm to a place of the user's, with what a run has learned."""

from typing import Any

import numpy as np

from spatial_nlu.sim.explorer import Explorer
from spatial_nlu.training.exploring.space import Space
from spatial_nlu.world.errors import InputError

_TOLERANCE = 0.01  # metres between a place and the nearest that the arm believes it can reach
_FAR = 1000.0  # metres; keeps the search's squares finite


def reach(space: Space, places: list[list[float]]) -> list[dict[str, Any]]:
    """The learned space alone picks each command, or refuses. The simulator then says where the tip went."""
    arm = Explorer()
    return [_reach_one(arm, space, x, y) for x, y in places]


def _reach_one(arm: Explorer, space: Space, x: float, y: float) -> dict[str, Any]:
    place = np.array([x, y])
    if not (np.abs(place) < _FAR).all():
        raise InputError(f"({x:g}, {y:g}) is not a place: give metres from the arm's base.")
    motor = space.motor_for(place)
    nearest = space.believed_tips(motor)
    if np.linalg.norm(nearest - place) > _TOLERANCE:
        raise InputError(
            f"({x:g}, {y:g}) is out of reach, by what the arm has learned. "
            f"The nearest place is ({nearest[0]:.3f}, {nearest[1]:.3f}), in metres from its base."
        )
    tip = arm.true_tips(motor[None])[0]
    return {
        "place": [x, y],
        "joints": arm.angles(motor).tolist(),
        "reached": tip.tolist(),
        "error_mm": float(1000 * np.linalg.norm(tip - place)),
    }
