"""Prints the page of speeds; or, given their names, only some of its sections."""

import argparse
import importlib
import importlib.metadata
import os
import platform
import re
import sys
from pathlib import Path

import psutil
from tqdm import tqdm

from benchmarks.report import paragraph

NAMES = ("cell", "grounding", "planning", "detection", "speech", "console")


def _preface() -> str:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    return paragraph(
        f"""`make bench` writes this page. It was measured on {len(os.sched_getaffinity(0))} cores of an {processor}
        with {psutil.virtual_memory().total / 2**30:.0f} GiB, on the CPU alone, with Python {platform.python_version()}
        and torch {importlib.metadata.version("torch")}. **A pass** is one forward pass of the published Lang-UNet,
        on a grid of 96 x 96 in eager PyTorch. Each ratio is from one run, with both sides timed in turns."""
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"no benchmark is called {unknown[0]}")
    print(f"# Speed\n\n{_preface()}")
    for name in tqdm(names, "Benchmarks", file=sys.stderr):
        for section in importlib.import_module(f"benchmarks.{name}").measure():
            print(f"\n{section}", flush=True)


if __name__ == "__main__":
    main()
