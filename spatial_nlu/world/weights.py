"""Reading and writing model files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import ArrayLike, DTypeLike, NDArray
from safetensors import SafetensorError, safe_open

from spatial_nlu.world.errors import ModelError
from spatial_nlu.world.storage import write_whole


def read_weights(path: Path) -> tuple[dict[str, NDArray[Any]], dict[str, str]]:
    """The arrays and the metadata of a safetensors file."""
    if not path.is_file():
        raise ModelError(f"The model file {path} is missing: check the path, or reinstall the package.")
    try:
        with safe_open(path, "numpy") as file:
            return {name: file.get_tensor(name) for name in file.keys()}, file.metadata() or {}  # noqa: SIM118
    except (SafetensorError, OSError) as error:
        raise ModelError(f"The model file {path} cannot be read: {error}") from None


def write_weights(path: Path, arrays: Mapping[str, ArrayLike], dtype: DTypeLike | None = None, **metadata: str) -> Path:
    """Each array keeps its own type unless one is given."""
    packed = {name: np.asarray(array, dtype, order="C") for name, array in arrays.items()}
    write_whole(path, safetensors.numpy.save(packed, metadata or None))
    return path
