"""Timing, and the unit that times are compared with."""

import time
from collections.abc import Callable
from functools import cache
from random import Random

import torch

from benchmarks.scenes import scene_of
from spatial_nlu.grounding.network.paper import PaperLangUNet


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@cache
def _published_network() -> Callable[[], object]:
    paper = PaperLangUNet([str(n) for n in range(1000)], [f"block {n + 1}" for n in range(20)]).eval()
    inputs = paper.inputs("Move block 3 so that it is directly to the left of block 7.", scene_of(20, True, Random(1)))

    def forward() -> None:
        with torch.inference_mode():
            paper(*inputs)

    forward()
    return forward


def passes(count: int) -> list[float]:
    """The times of that many forward passes of the published Lang-UNet."""
    return [seconds(_published_network()) for _ in range(count)]
