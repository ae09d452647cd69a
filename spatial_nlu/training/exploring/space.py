"""Motor codes tied to metres by a few known points, and reaching with them. No kinematic model enters here."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares

from spatial_nlu.training.exploring.transitions import random_motors
from spatial_nlu.world.frame import Vector

Mapping = Callable[[Vector], Vector]

MIN_ANCHORS, MAX_ANCHORS = 3, 100
# Poses that the arm only imagines: they show how the codes spread, and start the search for a place.
_IMAGINED = random_motors(np.random.default_rng(0), 4000)
_STARTS = 3
_CLOSE_ENOUGH = 1e-4  # metres
_NUDGE = 1e-3  # of a motor command, for slopes; well above the rounding of single precision


@dataclass(frozen=True)
class Anchors:
    """Motor commands, and where each was measured to put the tip, in metres."""

    motors: Vector
    tips: Vector


def fit_affine(inputs: Vector, outputs: Vector) -> Mapping:
    weights = np.linalg.lstsq(np.column_stack([inputs, np.ones(len(inputs))]), outputs)[0]
    return lambda points: points @ weights[:-1] + weights[-1]


def _flattened(encode: Mapping) -> Mapping:
    """Codes along their two widest axes. A few anchors could not fix a third, which holds little but noise."""
    codes = encode(_IMAGINED)
    axes = np.linalg.svd(codes - codes.mean(0), full_matrices=False).Vh[:2]
    return lambda motors: encode(motors) @ axes.T


def choose_anchors(encode: Mapping, count: int) -> Vector:
    """Motor commands worth measuring: each has the code furthest from those before it."""
    codes = _flattened(encode)(_IMAGINED)
    chosen = [np.linalg.norm(codes - codes.mean(0), axis=1).argmax()]
    while len(chosen) < count:
        chosen.append(np.linalg.norm(codes[:, None] - codes[chosen], axis=2).min(1).argmax())
    return _IMAGINED[chosen]


class Space:
    def __init__(self, encode: Mapping, anchors: Anchors) -> None:
        self._encode = _flattened(encode)
        self._to_metres = fit_affine(self._encode(anchors.motors), anchors.tips)
        self._imagined_tips = self.believed_tips(_IMAGINED)

    def believed_tips(self, motors: Vector) -> Vector:
        return self._to_metres(self._encode(motors))

    def motor_for(self, place: Vector) -> Vector:
        """The command, within the joints' ranges, that is believed to put the tip nearest to this place."""

        def miss(motor: Vector) -> Vector:
            return self.believed_tips(motor) - place

        def slopes(motor: Vector) -> Vector:
            nudges = _NUDGE * np.eye(len(motor))
            return (miss(motor + nudges) - miss(motor - nudges)).T / (2 * _NUDGE)

        solutions = []
        for start in _IMAGINED[np.linalg.norm(self._imagined_tips - place, axis=1).argsort()[:_STARTS]]:
            solutions.append(least_squares(miss, start, slopes, bounds=(-1, 1), gtol=1e-6, max_nfev=30))
            if np.linalg.norm(solutions[-1].fun) < _CLOSE_ENOUGH:
                break
        return np.asarray(min(solutions, key=lambda solution: solution.cost).x)
