"""Makes a control_msgs importable, here and in child processes, where the real one is not installed."""

import ctypes
import fcntl
import hashlib
import importlib.util
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

SOURCE = Path(__file__).parent / "control_msgs_subset"


def provide_control_msgs():
    if importlib.util.find_spec("control_msgs"):
        return
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(SOURCE.rglob("*.*")))).hexdigest()[:8]
    prefix = Path(sys.prefix, "test_interfaces", digest)  # off the usual paths: it must never meet a real robot
    prefix.mkdir(parents=True, exist_ok=True)
    with open(prefix / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "built").exists():
            build(SOURCE, prefix)
            (prefix / "built").touch()
    packages = sysconfig.get_path("purelib", vars={"base": str(prefix)})
    sys.path.append(packages)
    for name, path in (("PYTHONPATH", packages), ("LD_LIBRARY_PATH", prefix / "lib")):
        os.environ[name] = os.pathsep.join(filter(None, [os.environ.get(name), str(path)]))
    for library in (prefix / "lib").glob("*.so"):
        ctypes.CDLL(library)


def build(source, prefix):
    for path in Path(sys.prefix, "share").rglob(
        "*.cmake"
    ):  # the ROS wheels name folders of the machine that built them
        if "/opt/python" in (text := path.read_text()):
            path.write_text(re.sub(r'/opt/python[^;"]*;?', "", text))
    environment = os.environ | {"AMENT_PREFIX_PATH": sys.prefix, "PATH": f"{sys.prefix}/bin:{os.environ['PATH']}"}
    settings = {
        "CMAKE_PREFIX_PATH": sys.prefix,
        "CMAKE_INSTALL_PREFIX": prefix,
        "CMAKE_INSTALL_RPATH": prefix / "lib",
        "Python3_EXECUTABLE": sys.executable,
        "BUILD_TESTING": "OFF",
    }
    with tempfile.TemporaryDirectory() as folder:
        configure = ["-S", source, "-B", folder, *(f"-D{name}={value}" for name, value in settings.items())]
        for arguments in (configure, ["--build", folder, "-j2", "--target", "install"]):
            subprocess.run(["cmake", *arguments], env=environment, check=True)
