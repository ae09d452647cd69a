"""`python -m spatial_nlu.nodes NAME [--ros-args ...]` runs one node."""

import importlib
import importlib.metadata
import os
import signal
import sys
import threading
import traceback

from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import InputError, SpatialNluError

NAMES = ("sim", "detector", "grounder", "commander", "executor", "watchdog", "speech", "console")
_DDS_PROFILE_VARIABLES = ("FASTDDS_DEFAULT_PROFILES_FILE", "FASTRTPS_DEFAULT_PROFILES_FILE")


def _is_jazzy() -> bool:
    """Its Fast DDS reads the profile from the older variable, which Kilted's warns about."""
    return int(importlib.metadata.version("rclpy").split(".")[0]) < 8


def main() -> int:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name not in NAMES:
        print(f"Name a node: {', '.join(NAMES)}", file=sys.stderr)
        return 2
    ending = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: ending.set())
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the arrays are small, and idle BLAS threads spin
    if name in ("sim", "detector") and not os.environ.keys() & set(_DDS_PROFILE_VARIABLES):
        variable = _DDS_PROFILE_VARIABLES[_is_jazzy()]
        os.environ[variable] = str(asset("config", "fastdds_images.xml"))

    import rclpy
    from rclpy.signals import SignalHandlerOptions

    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)  # the executor must still publish after Ctrl-C
    try:
        getattr(importlib.import_module(f"spatial_nlu.nodes.{name}"), f"{name.title()}Node")().run(ending)
    except SpatialNluError as error:
        print(f"{name}: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except ModuleNotFoundError as error:
        print(f"{name}: it needs {error.name}. Install spatial_nlu[all].", file=sys.stderr)
        return 1
    except Exception:  # unlike a known fault, this earns a restart
        traceback.print_exc()
        return 3
    finally:
        rclpy.shutdown()
    return 0


if __name__ == "__main__":
    sys.exit(main())
