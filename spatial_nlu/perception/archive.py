"""All that has been taught, lessons and classes from photos together: forgetting it, and moving it as one file."""

import base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import safetensors.numpy

from spatial_nlu.perception.taught import TaughtClasses, checked, read_taught, taught_files
from spatial_nlu.world.errors import InputError, StorageError
from spatial_nlu.world.lessons import Lesson, LessonFile, Lessons, as_json, key_of
from spatial_nlu.world.records import Record
from spatial_nlu.world.storage import read_capped, write_whole

MAX_ARCHIVE_BYTES = 100_000_000


class PackedClasses(Record):
    labels: list[str]
    weights: str  # a safetensors file, in base64

    @classmethod
    def of(cls, classes: TaughtClasses) -> Self:
        return cls(labels=classes.labels, weights=base64.b64encode(safetensors.numpy.save(classes.arrays)).decode())


class Archive(LessonFile):
    classes: list[PackedClasses] = []


def export() -> bytes:
    content = as_json(lessons=Lessons.stored().all().values(), classes=map(PackedClasses.of, read_taught()))
    if len(content) > MAX_ARCHIVE_BYTES:
        raise StorageError(f"An export may have {MAX_ARCHIVE_BYTES // 10**6} MB: copy SPATIAL_NLU_HOME instead.")
    return content


def read_archive(path: str) -> tuple[list[Lesson], list[TaughtClasses]]:
    archive, sets = Archive.from_json(read_capped(path, MAX_ARCHIVE_BYTES), path), []
    for index, packed in enumerate(archive.classes):
        try:
            sets.append(checked(packed.labels, safetensors.numpy.load(base64.b64decode(packed.weights))))
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
            raise InputError(f"{path}: classes.{index}: the weights are damaged, or do not fit the labels") from None
    return archive.lessons, sets


def take_in(lessons: list[Lesson], sets: list[TaughtClasses], may_replace: Callable[[list[str]], bool]) -> bool:
    """All of it or, if a different lesson may not be replaced, none. The store is not locked while someone decides."""
    store = Lessons.stored()
    agreed = _replaced(lessons, sets, store.all())
    if agreed and not may_replace(agreed):
        return False
    with _or_undone() as put, store.changing() as known:
        if not set(_replaced(lessons, sets, known)) <= set(agreed):
            raise StorageError("Another program has just taught one of these words. Nothing was imported: try again.")
        for path, old in taught_files().items():
            if words := _retaught(old, sets):
                put(path, _without(old, words))
        for classes in sets:
            if not any(map(classes.is_same, read_taught())):
                put(_free_path(classes), classes)
        known.update({lesson.key: lesson for lesson in lessons})
    return True


def forget(word: str) -> bool:
    """Its lesson, and its class in every set of photos. Returns whether there was either."""
    store = Lessons.stored()
    paths = [path for path, classes in taught_files().items() if key_of(word) in map(key_of, classes.labels)]
    if not paths:
        return store.forget(word)
    with _or_undone() as put, store.changing() as known:
        for path, classes in taught_files().items():
            if path in paths:
                put(path, classes.without(word))
                put(path.with_suffix(".previous"), None)
        known.pop(key_of(word), None)
    return True


def _replaced(lessons: list[Lesson], sets: list[TaughtClasses], known: dict[str, Lesson]) -> list[str]:
    words = [lesson.word for lesson in lessons if known.get(lesson.key, lesson) != lesson]
    return words + [word for old in read_taught() for word in _retaught(old, sets)]


def _retaught(old: TaughtClasses, sets: list[TaughtClasses]) -> list[str]:
    keys = set() if any(map(old.is_same, sets)) else {key_of(label) for new in sets for label in new.labels}
    return [label for label in old.labels if key_of(label) in keys]


def _without(classes: TaughtClasses, words: list[str]) -> TaughtClasses:
    return _without(classes.without(words[0]), words[1:]) if words else classes


def _free_path(classes: TaughtClasses) -> Path:
    path = classes.path
    while path.exists():
        path = path.with_stem(f"{path.stem}+")
    return path


@contextmanager
def _or_undone() -> Iterator[Callable[[Path, TaughtClasses | None], None]]:
    """Gives a function that writes a set's file, or deletes it if no class is left. An error restores every file."""
    before: dict[Path, bytes | None] = {}

    def put(path: Path, classes: TaughtClasses | None) -> None:
        try:
            before.setdefault(path, path.read_bytes() if path.exists() else None)
            if classes and classes.labels:
                classes.write(path)
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"{path} cannot be changed: {error.strerror}") from None

    try:
        yield put
    except BaseException:
        for path, content in before.items():
            if content is not None:
                write_whole(path, content)
            elif path.exists():
                path.unlink()
        raise
