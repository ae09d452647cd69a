"""`spatial-nlu lessons`."""

import json
from argparse import Namespace
from pathlib import Path

from spatial_nlu.cli.asking import agrees
from spatial_nlu.perception import archive
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.world.errors import InputError, StorageError
from spatial_nlu.world.lessons import Lesson, Lessons
from spatial_nlu.world.storage import write_whole


def run(options: Namespace) -> None:
    action, targets = options.action, options.target
    if action == "list" and not targets:
        _list(options.json)
    elif action == "forget" and targets:
        if not archive.forget(word := " ".join(targets)):
            raise InputError(f"Nothing has been taught about {word!r}. spatial-nlu lessons lists what has.")
        print(f"Forgot {word}.")
    elif action == "export" and len(targets) == 1:
        _export(Path(targets[0]), options.yes)
    elif action == "import" and len(targets) == 1:
        _import(targets[0], options.yes)
    else:
        raise InputError("Use lessons, lessons forget WORD, lessons export FILE or lessons import FILE.")


def _list(as_json: bool) -> None:
    lessons = [*Lessons.stored().all().values()]
    classes = [label for taught in read_taught() for label in taught.labels]
    if as_json:
        for lesson in lessons:
            counts = {"examples": len(lesson.examples), "views": len(lesson.views)}
            print(json.dumps(lesson.model_dump() | counts))
        for label in classes:
            print(json.dumps({"word": label, "kind": "class", "meaning": "", "spot": None, "examples": 0, "views": 0}))
        return
    rows = [(one.word, str(one.kind), _summary(one)) for one in lessons]
    rows += [(label, "class", "from photos") for label in classes]
    width = max((len(word) for word, _, _ in rows), default=0)
    print("\n".join(f"{word:<{width}}  {kind:<11}  {rest}" for word, kind, rest in rows) or "Nothing has been taught.")


def _summary(lesson: Lesson) -> str:
    parts = [" ".join(lesson.meaning.split())]
    if lesson.spot:
        parts.append(f"at ({lesson.spot[0]:.3f}, {lesson.spot[1]:.3f})")
    if lesson.examples:
        parts.append(lesson.examples[0][0].name if lesson.kind == "name" else _count(len(lesson.examples), "example"))
    if lesson.views:
        parts.append(_count(len(lesson.views), "view"))
    return "; ".join(dict.fromkeys(filter(None, parts)))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _export(path: Path, is_agreed: bool) -> None:
    content = archive.export()
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: not a plain file")
    if path.exists() and not (is_agreed or agrees(f"Replace {path}?")):
        raise InputError("Nothing was exported. Name another file, or add --yes.")
    try:
        write_whole(path, content)
    except StorageError as error:
        raise InputError(str(error)) from None
    print(f"Exported to {path}.")


def _import(path: str, is_agreed: bool) -> None:
    lessons, sets = archive.read_archive(path)
    if not archive.take_in(
        lessons, sets, lambda words: is_agreed or agrees(f"Replace what I know of {', '.join(words)}?")
    ):
        raise InputError("Nothing was imported. Answer y, or add --yes, to replace them.")
    print(f"Imported {_count(len(lessons) + sum(len(classes.labels) for classes in sets), 'word')}.")
