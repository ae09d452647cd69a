"""`spatial-nlu detect`."""

from argparse import Namespace
from functools import cache
from typing import Any

from spatial_nlu.cli.files import Found, for_each_file
from spatial_nlu.perception.photos import read_photo
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.lessons import Lessons
from spatial_nlu.world.messages import MAX_TEXT

_MAX_LABELS = 200


def run(options: Namespace) -> None:
    if len(options.label) > _MAX_LABELS or not all(label.strip() and len(label) <= MAX_TEXT for label in options.label):
        raise InputError(f"Give up to {_MAX_LABELS} labels, each of 1 to {MAX_TEXT} characters.")

    @cache
    def finder() -> Any:
        from spatial_nlu.perception.finder import Finder

        looks = [lesson for lesson in Lessons.stored().all().values() if lesson.kind == "look"]
        return Finder(options.label, read_taught(), options.device or "auto", looks)

    def read(path: str) -> Found:
        photo = read_photo(path)
        return {"objects": [one._asdict() | {"score": round(one.score, 3)} for one in finder().find(photo)]}

    for_each_file(options.images, "image", read, None if options.json else _for_people)


def _for_people(found: Found) -> str:
    lines = (
        f"\n  {one['label']}  {one['score']:.2f}  at {', '.join(f'{x:.0f}' for x in one['box'])}"
        for one in found["objects"]
    )
    return "".join(lines) or "nothing found"
