"""Commands that print a line for each file."""

import json
import sys
from collections.abc import Callable, Sequence
from typing import Any

from spatial_nlu.world.errors import InputError

Found = dict[str, Any]


def for_each_file(
    paths: Sequence[str], key: str, read: Callable[[str], Found], for_people: Callable[[Found], str] | None
) -> None:
    """JSON, unless there is a form `for_people`. A bad file gets its line too, and the rest are still read."""
    failures = 0
    for path in paths:
        try:
            found = read(path)
        except InputError as error:
            failures, found = failures + 1, {"error": str(error)}
            print(f"spatial-nlu: {error}", file=sys.stderr)
        if for_people is None:
            print(json.dumps({key: path} | found), flush=True)
        elif "error" not in found:
            print(f"{path}: {for_people(found)}", flush=True)
    if failures:
        raise InputError(f"{failures} of {len(paths)} files could not be read.")
