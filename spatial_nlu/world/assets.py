"""Where the shipped models, URDFs and configuration are."""

import os
from pathlib import Path

import pybullet_data

from spatial_nlu.world.errors import ModelError


def asset(*parts: str) -> Path:
    """A path under the checkout, or under `share/spatial_nlu` of the install prefix."""
    package = Path(__file__).resolve().parents[1]
    for root in (package.parent, *(prefix / "share" / "spatial_nlu" for prefix in package.parents)):
        if (root / "package.xml").is_file():
            return root.joinpath(*parts)
    raise ModelError(f"No share/spatial_nlu folder above {package}: reinstall the package.")


def resolved(name: str, folder: Path) -> Path:
    """A path or an address, from a file in `folder`. A package that ROS has not installed is looked for there."""
    if not name.startswith("package://"):
        return folder / name.removeprefix("file://")
    prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    roots = [*(Path(prefix, "share") for prefix in prefixes), Path(pybullet_data.getDataPath()).parent]
    inner = name.removeprefix("package://")
    return next((root / inner for root in roots if (root / inner).exists()), folder / inner)
