"""What an operator has taught."""

import json
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from spatial_nlu.world.errors import InputError, StorageError
from spatial_nlu.world.keywords import keyword
from spatial_nlu.world.messages import Control
from spatial_nlu.world.records import Record
from spatial_nlu.world.scene import MAX_OBJECTS, Metres, Name, SceneObject
from spatial_nlu.world.storage import home, read_capped, write_whole

MAX_VIEWS = 5
MAX_EXAMPLES = 10
MAX_LESSONS = 1000
MAX_STORE_BYTES = 16_000_000
VIEW_LENGTH = 768
_PATIENCE = 10.0  # seconds, for another program to finish its change

LessonKind = Literal["name", "kind", "place", "verb", "look", "structure", "arrangement"]
_NEEDS_ONE_OF: dict[LessonKind, tuple[str, ...]] = {
    "name": ("examples",),
    "kind": ("meaning",),
    "place": ("spot", "meaning"),
    "verb": ("meaning",),
    "look": ("meaning", "views"),
    "structure": ("examples",),
    "arrangement": ("examples", "meaning"),
}


def key_of(word: str) -> str:
    """The same for every way of typing one word."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split())


def _teachable(word: str) -> str:
    key = key_of(word)
    if not key.isprintable() or not any(character.isalnum() for character in key):
        raise ValueError("a word needs a letter or a digit, and no invisible characters")
    if keyword(key) or key.replace(" ", "_") in get_args(Control):
        raise ValueError("a control word cannot be taught")
    return " ".join(word.split())


def _unit_length(view: list[float]) -> list[float]:
    if len(view) != VIEW_LENGTH or abs(sum(value * value for value in view) - 1) > 0.05:
        raise ValueError(f"a view is a unit vector of {VIEW_LENGTH} numbers")
    return view


Embedding = Annotated[list[float], AfterValidator(_unit_length)]
Parts = Annotated[list[SceneObject], Field(min_length=1, max_length=MAX_OBJECTS)]


class Lesson(Record):
    """One word has one lesson. `meaning` is the operator's own wording of it.

    A name has one example, the object as last seen. Each example of a structure or an arrangement is its parts as they
    stood. A look has the embedding of each of its `views`.
    """

    word: Annotated[Name, AfterValidator(_teachable)]
    kind: LessonKind
    meaning: Annotated[str, Field(max_length=1000)] = ""
    spot: tuple[Metres, Metres] | None = None
    examples: Annotated[list[Parts], Field(max_length=MAX_EXAMPLES)] = []
    views: Annotated[list[Embedding], Field(max_length=MAX_VIEWS)] = []

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        needs = _NEEDS_ONE_OF[self.kind]
        if not any(self.meaning.strip() if need == "meaning" else getattr(self, need) for need in needs):
            raise ValueError(f"the {self.kind} {self.word!r} needs its {' or '.join(needs)}")
        return self

    @property
    def key(self) -> str:
        return key_of(self.word)


class LessonFile(Record):
    version: Literal[1]
    lessons: Annotated[list[Lesson], Field(max_length=MAX_LESSONS)]

    @model_validator(mode="before")
    @classmethod
    def _is_not_newer(cls, data: Any) -> Any:
        """Checked first, since a newer file's other complaints would mislead."""
        if isinstance(data, dict) and isinstance(version := data.get("version"), int) and version > 1:
            raise ValueError(f"format {version} is from a newer version of spatial_nlu")
        return data

    @model_validator(mode="after")
    def _words_are_unique(self) -> Self:
        for key, count in Counter(lesson.key for lesson in self.lessons).items():
            if count > 1:
                raise ValueError(f"the word {key!r} has more than one lesson")
        return self


def as_json(**lists: Iterable[Record]) -> bytes:
    """A record a line, so that a person can read and compare files."""
    parts = (
        f"{json.dumps(name)}: [\n" + ",\n".join(one.model_dump_json(exclude_defaults=True) for one in records) + "\n]"
        for name, records in lists.items()
    )
    return f'{{"version": 1, {", ".join(parts)}}}\n'.encode()


class Lessons:
    """In memory only, unless it is `stored`."""

    def __init__(self) -> None:
        self._lessons: dict[str, Lesson] = {}

    @staticmethod
    def stored() -> "Lessons":
        """Nothing is read or created until it is used."""
        return _StoredLessons(home("lessons.json"))

    @staticmethod
    def borrowed() -> "Lessons":
        """What is stored now. Changes stay in memory."""
        lessons = Lessons()
        lessons._lessons = Lessons.stored().all()
        return lessons

    def all(self) -> dict[str, Lesson]:
        """By casefolded word, in the order of teaching."""
        return dict(self._lessons)

    def keep(self, lesson: Lesson) -> None:
        """It replaces the word's earlier lesson: ask first."""
        checked = Lesson.parse(lesson.model_dump())  # model_copy skips validation
        with self.changing() as lessons:
            lessons[checked.key] = checked

    def forget(self, word: str) -> bool:
        """Whether it was known."""
        if key_of(word) not in self.all():
            return False
        with self.changing() as lessons:
            return lessons.pop(key_of(word), None) is not None

    @contextmanager
    def changing(self) -> Iterator[dict[str, Lesson]]:
        """Every change to the dictionary is kept, or none if the block raises. No other program writes meanwhile."""
        with self._locked():
            lessons = self.all()
            yield lessons
            if len(lessons) > MAX_LESSONS:
                raise StorageError(f"There is room for {MAX_LESSONS} lessons: forget some first.")
            self._save(lessons)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        yield

    def _save(self, lessons: dict[str, Lesson]) -> None:
        self._lessons = lessons


class _StoredLessons(Lessons):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._read: tuple[bytes | None, dict[str, Lesson]] = None, {}

    def all(self) -> dict[str, Lesson]:
        """The bytes are compared, since two quick writes can share a size and a time stamp."""
        try:
            content = read_capped(self._path, MAX_STORE_BYTES)
        except InputError as error:
            if not os.path.lexists(self._path):
                return {}
            raise StorageError(str(error)) from None
        if content != self._read[0]:
            try:
                lessons = LessonFile.from_json(content, str(self._path)).lessons
            except InputError as error:
                raise StorageError(
                    f"{error}. It is damaged or newer, and has been left as it is: mend it, upgrade, or move it away."
                ) from None
            self._read = content, {lesson.key: lesson for lesson in lessons}
        return dict(self._read[1])

    @contextmanager
    def _locked(self) -> Iterator[None]:
        import filelock  # slow to import, and only a change needs it

        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            held = filelock.FileLock(self._path.with_suffix(".lock")).acquire(_PATIENCE, 0.005)
        except filelock.Timeout:
            raise StorageError(f"Another program has held {self._path} for {_PATIENCE:g} s: try again.") from None
        except OSError as error:
            raise StorageError(f"{self._path} cannot be written: {error.strerror}") from None
        with held:
            yield

    def _save(self, lessons: dict[str, Lesson]) -> None:
        content = as_json(lessons=lessons.values())
        if len(content) > MAX_STORE_BYTES:
            raise StorageError(f"There is room for {MAX_STORE_BYTES // 10**6} MB of lessons: forget some first.")
        write_whole(self._path, content)
        self._read = content, lessons
