import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHARED = ("config", "launch", "models", "urdf")


def files(folder):
    found = (path.relative_to(ROOT) for path in (ROOT / folder).rglob("*") if path.is_file())
    return [path for path in found if not any(part.startswith((".", "__pycache__")) for part in path.parts)]


def test_the_wheel_holds_every_file(tmp_path):
    """Built from empty files of the same names, since the models are slow to compress."""
    package, shared = files("spatial_nlu"), [path for folder in SHARED for path in files(folder)]
    for path in (*package, *shared, *files("resource")):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    for name in ("setup.py", "pyproject.toml", "package.xml"):
        shutil.copy(ROOT / name, tmp_path)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        packed = {Path(name.split(".data/data/")[-1]) for name in wheel.namelist()}
    assert {*package, *(Path("share/spatial_nlu", path) for path in [*shared, "package.xml"])} - packed == set()
