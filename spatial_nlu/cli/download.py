"""`spatial-nlu download`."""

import importlib.util
from argparse import Namespace

from spatial_nlu.world.downloads import GROUPS
from spatial_nlu.world.errors import InputError


def run(options: Namespace) -> None:
    if unknown := set(options.groups) - GROUPS.keys():
        raise InputError(f"There are no models for {min(unknown)!r}. The groups are {', '.join(GROUPS)}.")
    for name in options.groups or GROUPS:
        for download in GROUPS[name]:
            print(f"{download.repository}: {download.folder()}", flush=True)
        if name == "speech" and importlib.util.find_spec("ctranslate2"):
            from spatial_nlu.speech.whisper import converted

            converted()
