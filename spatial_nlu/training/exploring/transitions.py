"""What the arm experiences: pairs of a motor command and the picture that it led to."""

import sys
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from spatial_nlu.sim.explorer import JOINTS, MAX_SHIFT, PIXELS, Explorer
from spatial_nlu.world.frame import Vector


class Condition(StrEnum):
    SHIFTING = "shifting"  # the scene shifts between transitions: the paper's MME
    STATIC = "static"  # it never shifts: MM
    INCONSISTENT = "inconsistent"  # it shifts within each transition too: MEM


@dataclass(frozen=True)
class Transitions:
    """All that the learner is given. The second axis is before and after."""

    motors: Vector
    pictures: NDArray[np.uint8]


def random_motors(random: np.random.Generator, *shape: int) -> Vector:
    return random.uniform(-1, 1, (*shape, JOINTS))


def collect(arm: Explorer, condition: Condition, count: int, random: np.random.Generator) -> Transitions:
    motors, shifts = random_motors(random, count, 2), random.uniform(-MAX_SHIFT, MAX_SHIFT, (count, 2, 2))
    if condition is Condition.SHIFTING:
        shifts[:, 1] = shifts[:, 0]
    elif condition is Condition.STATIC:
        shifts[:] = 0
    pictures = np.empty((count, 2, PIXELS, PIXELS, 3), np.uint8)
    for index in trange(count, desc="moving", mininterval=0.5 if sys.stderr.isatty() else 30, maxinterval=60):
        for instant in range(2):
            arm.shift_scene(shifts[index, instant])
            pictures[index, instant] = arm.look(motors[index, instant])
    return Transitions(motors, pictures)
