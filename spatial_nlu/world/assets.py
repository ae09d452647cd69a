"""Where the shipped models, URDFs and configuration are."""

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
    """A path or a `package://` address, from a file in `folder`. Any package but pybullet_data is looked for there."""
    return folder / name.replace("package://pybullet_data", pybullet_data.getDataPath()).removeprefix("package://")
