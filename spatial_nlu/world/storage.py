"""The user's own folder, and files that are read up to a limit and never left half written."""

import os
import tempfile
from pathlib import Path

import platformdirs

from spatial_nlu.world.errors import InputError, StorageError


def home(*parts: str) -> Path:
    return Path(os.environ.get("SPATIAL_NLU_HOME") or platformdirs.user_data_dir("spatial_nlu"), *parts).expanduser()


def read_capped(path: str | Path, max_bytes: int) -> bytes:
    """The limit holds for pipes and devices too, whose size is not known beforehand."""
    try:
        with open(path, "rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > max_bytes:
        raise InputError(f"{path}: larger than the limit of {max_bytes / 10**6:g} MB")
    return content


def write_whole(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, whenever the writer is killed."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
            with open(Path(folder, path.name), "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            os.replace(file.name, path)
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}") from None
