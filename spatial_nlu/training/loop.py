"""A seeded, resumable optimisation loop, for one process or several under torchrun."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor, distributed, nn
from tqdm import tqdm

from spatial_nlu.world.storage import write_whole

_WARM_UP_STEPS = 100
_DECAY_SHARE = 0.4
_CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Run:
    """`folder` holds the checkpoint and the result; a run resumes from one there with the same `name`."""

    folder: Path
    steps: int
    seed: int
    device: torch.device
    name: str = "run"


def optimise(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    losses: Callable[[Random], Iterable[Tensor]],
    run: Run,
    is_resumable: bool = True,
) -> bool:
    """Step on the sum of `losses`. Each step has its own seed, so a resumed run equals an unbroken one.

    Returns whether this is the process that should write the results.
    """
    rank, processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    if processes > 1:
        distributed.init_process_group("nccl" if run.device.type == "cuda" else "gloo")
    torch.set_flush_denormal(True)
    rates = [group["lr"] for group in optimiser.param_groups]
    checkpoint, first = run.folder / f"checkpoint-{run.name}.pt", 0
    if is_resumable:
        run.folder.mkdir(parents=True, exist_ok=True)
    if is_resumable and checkpoint.exists():
        saved = torch.load(checkpoint, run.device, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]

    network.train()
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    saved_at, averages = time.monotonic(), dict[str, float]()
    pause = 0.5 if sys.stderr.isatty() else 30
    progress = tqdm(
        range(first, run.steps),
        "training",
        run.steps,
        initial=first,
        disable=rank > 0,
        mininterval=pause,
        maxinterval=60,
    )
    for step in progress:
        rng = Random(f"{run.seed}/{step}/{rank}")
        torch.manual_seed(rng.getrandbits(32))
        share = min((step + 1) / _WARM_UP_STEPS, 1, (run.steps - step) / (_DECAY_SHARE * run.steps))
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * share
        for index, loss in enumerate(losses(rng)):
            torch.autograd.backward(loss)
            averages[f"loss{index}"] = 0.98 * averages.get(f"loss{index}", loss.item()) + 0.02 * loss.item()
        if processes > 1:
            _average_gradients(parameters, processes)
        if nn.utils.clip_grad_norm_(parameters, 5.0, foreach=True).isfinite():
            optimiser.step()
        optimiser.zero_grad()
        progress.set_postfix(averages, refresh=False)
        if is_resumable and rank == 0 and (time.monotonic() - saved_at > _CHECKPOINT_SECONDS or step + 1 == run.steps):
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step + 1}
            torch.save(state, content := io.BytesIO())
            write_whole(checkpoint, content.getvalue())
            saved_at = time.monotonic()
    network.eval()
    if processes > 1:
        distributed.destroy_process_group()
    return rank == 0


def _average_gradients(parameters: list[nn.Parameter], processes: int) -> None:
    """In one exchange. A part of the network that this process's examples did not use counts as zero."""
    flat = torch.cat([(torch.zeros_like(p) if p.grad is None else p.grad).flatten() for p in parameters]).div_(
        processes
    )
    distributed.all_reduce(flat)
    for parameter, gradient in zip(parameters, torch.split(flat, [p.numel() for p in parameters]), strict=True):
        parameter.grad = gradient.view_as(parameter)
