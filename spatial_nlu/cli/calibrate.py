"""`spatial-nlu calibrate`."""

import itertools
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator

from spatial_nlu.cli.asking import agrees, answer
from spatial_nlu.perception.calibrating import Execute, by_marker, by_touch
from spatial_nlu.perception.hand_eye import MIN_TOUCHES, find_marker
from spatial_nlu.world import marker
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import CalibrationError, InputError
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.messages import Outcome, Plan

_INCH = 0.0254


def run(options: Namespace) -> None:
    if options.sheet:
        try:
            marker.sheet().save(options.sheet, "PDF", resolution=marker.DOTS_PER_METRE * _INCH, quality=95)
        except OSError as error:
            raise InputError(f"{options.sheet}: {error.strerror}") from None
        return print(f"Saved the marker to {options.sheet}. Print it at 100%.")
    if options.cell is None:
        raise InputError("Name the running cell's file with --cell, or save the marker with --print.")
    from spatial_nlu.nodes.operator import connected
    from spatial_nlu.nodes.stack import discovery_environment

    cell = Cell.named(options.cell).checked_real()
    os.environ.update(discovery_environment(options.discovery))
    with connected(options.namespace or "") as operator:
        take_frame = operator.camera(cell.camera)
        take_frame()
        if options.touch or cell.camera.topics.depth is None or len(cell.arm.joints) < 6:
            calibration = by_touch(cell, _touches(operator.execute, take_frame))
        else:
            if not (options.yes or agrees("The arm will move. Is the marker fitted, and the table clear?")):
                raise InputError("Nothing has moved. Fit the marker and clear the table, then answer y.")
            try:
                calibration = by_marker(cell, operator.execute, take_frame)
            except KeyboardInterrupt:
                operator.call("stop")
                raise
        saved = operator.execute(Plan(calibration=calibration))
    if saved.status != "done":
        raise CalibrationError(saved.message)
    place = ", ".join(f"{value:.3f}" for value in calibration.camera_position)
    print(f"The camera is at ({place}). Held-out error: {calibration.error_mm:.1f} mm.")
    print(f"{saved.message} Take the marker away.")


def _touches(execute: Execute, take_frame: Callable[[], Frame]) -> Iterator[tuple[Frame, Outcome]]:
    print(f"Touch {MIN_TOUCHES} or more points, out to the table's corners. You move the arm.", file=sys.stderr)
    for number in itertools.count(1):
        while True:
            if answer(f"{number}. Lay the marker in the camera's view and press Enter, or type done:") in (
                "done",
                None,
            ):
                return
            if find_marker(frame := take_frame()):
                break
            print("   I can't see all of the marker.", file=sys.stderr)
        answer("   Leave it there, put the tool's tip on its red dot, and press Enter:")
        yield frame, execute(Plan(control="feel"))
