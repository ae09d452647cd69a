"""`spatial-nlu train`."""

import os
from argparse import Namespace

import torch

from spatial_nlu.training import train_belonging, train_listener, train_reader, train_templates
from spatial_nlu.training.corpora import SUFFIXES, in_paper_subset, read_blocks, read_jsonl
from spatial_nlu.training.loop import Run
from spatial_nlu.training.train import FINE_TUNING_STEPS, STEPS, train_grounder
from spatial_nlu.training.train_paper import train_paper
from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.processors import choose_device


def run(options: Namespace) -> None:
    if options.model == "encoder":
        from spatial_nlu.training.pretrained import convert_encoder

        return print(convert_encoder(options.out))
    if options.model == "belonging":
        plan = Run(options.out, options.steps or train_belonging.STEPS, options.seed, torch.device("cpu"))
        return print(train_belonging.train_belonging(plan))
    if options.model == "templates":
        plan = Run(options.out, options.steps or train_templates.STEPS, options.seed, torch.device("cpu"))
        return print(train_templates.train_templates(options.extra, plan))
    if options.data is None and options.extra is None:
        raise InputError(
            "Give --data, the folder that holds blocks/, or --extra, examples of your own; see docs/training.md."
        )
    device = choose_device(options.device or "auto")
    if device.type == "cuda" and "LOCAL_RANK" in os.environ:
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
    extra = read_jsonl(options.extra) if options.extra else []
    people = [example for corpus in SUFFIXES if options.data for example in read_blocks(options.data, corpus, "train")]
    if options.model == "listener":
        plan = Run(options.out, options.steps or train_listener.STEPS, options.seed, device)
        return print(train_listener.train_listener([example.text for example in people + extra], plan))
    if options.model == "reader":
        plan = Run(options.out, options.steps or train_reader.STEPS, options.seed, device)
        return print(train_reader.train_reader([example.text for example in people + extra], options.weights, plan))
    start = options.weights or (asset("models", "grounder.safetensors") if extra else None)
    plan = Run(options.out, options.steps or (FINE_TUNING_STEPS if start else STEPS), options.seed, device)
    if options.model == "paper":
        print(train_paper([example for example in people if in_paper_subset(example)] + extra, plan))
    else:
        print(train_grounder(people, extra, start, plan))
