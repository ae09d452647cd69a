"""Keeping what C libraries print out of the results."""

import contextlib
import ctypes
import os
from collections.abc import Iterator

_C = ctypes.CDLL(None)


@contextlib.contextmanager
def silenced(descriptor: int) -> Iterator[None]:
    """PyBullet and HiGHS print from C, past `sys.stdout` and `sys.stderr`."""
    saved = os.dup(descriptor)
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)
    try:
        yield
    finally:
        _C.fflush(None)
        os.dup2(saved, descriptor)
        os.close(saved)
