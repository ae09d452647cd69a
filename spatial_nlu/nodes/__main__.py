"""`python -m spatial_nlu.nodes NAME [--ros-args ...]` runs one node."""

import gc
import importlib
import os
import sys
import traceback

from spatial_nlu.nodes.threads import set_by_signals
from spatial_nlu.world.errors import InputError, SpatialNluError

NAMES = ("sim", "detector", "grounder", "commander", "executor", "watchdog", "speech", "console")


def main() -> int:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name not in NAMES:
        print(f"Name a node: {', '.join(NAMES)}", file=sys.stderr)
        return 2
    ending = set_by_signals()
    gc.disable()  # to search what the start makes would slow it, and later pause the node
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the arrays are small, and idle BLAS threads spin

    import rclpy
    from rclpy.signals import SignalHandlerOptions

    from spatial_nlu.nodes.stack import make_room_for_images

    if name in ("sim", "detector"):
        make_room_for_images()
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)  # the executor must still publish after Ctrl-C
    try:
        # The first node starts discovery, which can take seconds, and so had better run beside the imports.
        scout = rclpy.create_node(
            f"_{name}_starting", enable_rosout=False, start_parameter_services=False, use_global_arguments=False
        )
        node = getattr(importlib.import_module(f"spatial_nlu.nodes.{name}"), f"{name.title()}Node")()
        scout.destroy_node()
        gc.freeze()
        gc.enable()
        node.run(ending)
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
