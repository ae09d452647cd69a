"""`spatial-nlu detect`."""

import json
import sys
from argparse import Namespace
from functools import cache
from typing import Any

from spatial_nlu.perception.photos import read_photo
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.messages import MAX_TEXT

_MAX_LABELS = 200


def run(options: Namespace) -> None:
    """A bad image gets its line too, and the rest are still read."""
    if len(options.label) > _MAX_LABELS or not all(label.strip() and len(label) <= MAX_TEXT for label in options.label):
        raise InputError(f"Give up to {_MAX_LABELS} labels, each of 1 to {MAX_TEXT} characters.")

    @cache
    def finder() -> Any:
        from spatial_nlu.perception.finder import Finder

        return Finder(options.label, read_taught(), options.device or "auto")

    failures = 0
    for path in options.images:
        try:
            photo = read_photo(path)
        except InputError as error:
            failures += 1
            print(f"spatial-nlu: {error}", file=sys.stderr)
            if options.json:
                print(json.dumps({"image": path, "error": str(error)}), flush=True)
            continue
        objects = [one._asdict() | {"score": round(one.score, 3)} for one in finder().find(photo)]
        print(
            json.dumps({"image": path, "objects": objects}) if options.json else _for_people(path, objects), flush=True
        )
    if failures:
        raise InputError(f"{failures} of {len(options.images)} images could not be read.")


def _for_people(path: str, objects: list[dict[str, Any]]) -> str:
    lines = [f"  {one['label']}  {one['score']:.2f}  at {', '.join(f'{x:.0f}' for x in one['box'])}" for one in objects]
    return "\n".join([path, *(lines or ["  nothing found"])])
