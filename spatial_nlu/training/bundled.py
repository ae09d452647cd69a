"""The model-written data that is kept beside this code."""

from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent


def bundled(name: str) -> Any:
    return yaml.load((FOLDER / f"{name}.yaml").read_bytes(), yaml.CSafeLoader)
