"""The log of every turn, as JSON Lines in the user's folder."""

import datetime
import itertools
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path

from spatial_nlu.world.errors import InputError, StorageError
from spatial_nlu.world.messages import Entry
from spatial_nlu.world.storage import home

_PARTS = 20  # the log is kept in files of this share of its cap, and the oldest file goes first


class Journal:
    """Each conversation writes files of its own, so that no two programs share one."""

    def __init__(self, megabytes: float) -> None:
        self._cap, self._parts = megabytes * 1e6, itertools.count(1)
        self._name = f"{datetime.datetime.now(datetime.UTC):%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:6]}"
        self._path: Path | None = None

    def write(self, entry: Entry) -> None:
        now = datetime.datetime.now().astimezone().isoformat(timespec="milliseconds")
        line = f"{entry.model_copy(update={'time': now}).model_dump_json(exclude_none=True)}\n".encode()
        try:
            if (
                self._path is None
                or not self._path.exists()
                or self._path.stat().st_size + len(line) > self._cap / _PARTS
            ):
                self._path = home("log", f"{self._name}.{next(self._parts):05}.jsonl")
                self._make_room(max(len(line), self._cap / _PARTS))
            with open(self._path, "ab") as file:
                file.write(line)
        except OSError as error:
            self._path = None  # the next entry must not be joined to half of this one
            raise StorageError(f"The log in {home('log')} cannot be written: {error.strerror}") from None

    def _make_room(self, size: float) -> None:
        home("log").mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in sorted(_files(), key=lambda path: path.stat().st_mtime, reverse=True):
            size += path.stat().st_size
            if size > self._cap:
                path.unlink(missing_ok=True)


def _files() -> list[Path]:
    return sorted(home("log").glob("*.[0-9][0-9][0-9][0-9][0-9].jsonl"))


def read_journal() -> Iterator[tuple[str, Entry]]:
    """Each entry with its conversation's name. A line that cannot be read is reported and passed over."""
    for path in _files():
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            try:
                if line.strip():
                    yield path.name.partition(".")[0], Entry.from_json(line, f"{path}, line {number}")
            except InputError as error:
                print(f"Skipping a damaged or newer entry: {error}", file=sys.stderr)
