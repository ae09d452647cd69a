"""The user's own folder, and writing to it without ever leaving half a file."""

import os
import tempfile
from pathlib import Path

import platformdirs

from spatial_nlu.world.errors import StorageError


def home(*parts: str) -> Path:
    return Path(os.environ.get("SPATIAL_NLU_HOME") or platformdirs.user_data_dir("spatial_nlu"), *parts).expanduser()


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
