"""`spatial-nlu train`."""

import hashlib
import os
from argparse import Namespace
from pathlib import Path

import torch

from spatial_nlu.training import train_belonging, train_grounder, train_listener, train_reader, train_templates
from spatial_nlu.training.corpora import SUFFIXES, in_paper_subset, read_blocks, read_jsonl
from spatial_nlu.training.loop import Run
from spatial_nlu.training.train_paper import train_paper
from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.processors import choose_device


def run(options: Namespace) -> None:
    print(_trained(options))


def _name(options: Namespace) -> str:
    """It differs with whatever is learned from, so that no run takes up another's checkpoint."""
    digest = hashlib.sha256(repr((options.seed, options.data is None)).encode())
    for path in (options.extra, options.weights):
        with open(path or os.devnull, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return f"{options.model}-{digest.hexdigest()[:8]}"


def _trained(options: Namespace) -> Path:
    def plan(steps: int, device: torch.device | None = None) -> Run:
        return Run(options.out, options.steps or steps, options.seed, device or torch.device("cpu"), _name(options))

    if options.model == "encoder":
        from spatial_nlu.training.pretrained import convert_encoder

        return convert_encoder(options.out)
    if options.model == "belonging":
        return train_belonging.train_belonging(plan(train_belonging.STEPS))
    if options.model == "templates":
        return train_templates.train_templates(options.extra, plan(train_templates.STEPS))
    if options.data is None and options.extra is None:
        raise InputError(
            "Give --data, the folder that holds blocks/, or --extra, examples of your own; see docs/training.md."
        )
    device = choose_device(options.device or "auto")
    if device.type == "cuda" and "LOCAL_RANK" in os.environ:
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
    extra = read_jsonl(options.extra) if options.extra else []
    people = [example for corpus in SUFFIXES if options.data for example in read_blocks(options.data, corpus, "train")]
    texts = [example.text for example in people + extra]
    if options.model == "listener":
        return train_listener.train_listener(texts, plan(train_listener.STEPS, device))
    if options.model == "reader":
        return train_reader.train_reader(texts, options.weights, plan(train_reader.STEPS, device))
    start = options.weights or (asset("models", "grounder.safetensors") if extra else None)
    steps = train_grounder.FINE_TUNING_STEPS if start else train_grounder.STEPS
    if options.model == "paper":
        return train_paper([*filter(in_paper_subset, people), *extra], plan(steps, device))
    return train_grounder.train_grounder(people, extra, start, plan(steps, device))
