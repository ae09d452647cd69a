"""The steps of a calibration, from the first motion to the record that the executor keeps."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np
from tqdm import trange

from spatial_nlu.perception.hand_eye import Corners, Fit, Shown, find_marker, fit_marker, fit_touches, plane_normal
from spatial_nlu.world.calibration import Calibration, Setup
from spatial_nlu.world.cell import CameraConfig, Cell
from spatial_nlu.world.errors import CalibrationError
from spatial_nlu.world.frame import Frame, Vector
from spatial_nlu.world.marker import BORDER, SIZE
from spatial_nlu.world.messages import MARKER_POSES, Outcome, Plan

MAX_ERROR = 0.003
_MAX_TILT = math.radians(3)
_MAX_SURPRISE = 0.05  # between the table's measured height and the cell file's
Execute = Callable[[Plan], Outcome]


def by_marker(cell: Cell, execute: Execute, take_frame: Callable[[], Frame]) -> Calibration:
    """A pose that the arm cannot reach, or in which the marker is hidden, is passed over."""
    _tool(execute(Plan(marker_pose=0)))
    views = []
    for number in trange(1, MARKER_POSES + 1, desc="Showing the marker", unit="pose", mininterval=2):
        if (outcome := execute(Plan(marker_pose=number))).status != "refused":
            tool = _tool(outcome)
            if corners := find_marker(take_frame()):
                views.append(Shown(tool, corners))
    _tool(execute(Plan(marker_pose=0)))
    frame = take_frame()
    fit = _checked(fit_marker(views, frame.intrinsics))
    return _calibration(cell, "marker", fit, _table_points(cell, fit.camera, frame), [frame])


def by_touch(cell: Cell, touches: Iterable[tuple[Frame, Outcome]]) -> Calibration:
    """Each touch is a frame of the marker lying on the table, and then the arm's state with its tip on the dot."""
    points, markers, frames = [], [], []
    for frame, outcome in touches:
        if corners := find_marker(frame):
            points.append(_tool(outcome)[:3, 3])
            markers.append(corners)
            frames.append(_without_marker(frame, corners))
    fit = fit_touches(np.array(points), markers, frames[0].intrinsics if frames else np.eye(3))
    return _calibration(cell, "touch", _checked(fit), np.array(points), frames)


def _without_marker(frame: Frame, corners: Corners) -> Frame:
    """Blacked out, so that its colours are not taken for the table's."""
    outline = np.array([[(0, 0), (1, 0), (1, 1), (0, 1)]]) * SIZE - BORDER
    pixels = cv2.perspectiveTransform(outline, cv2.findHomography(corners.on_marker[:, :2], corners.pixels)[0])
    return replace(frame, color=cv2.fillConvexPoly(frame.color.copy(), pixels[0].astype(np.int32), (0, 0, 0)))  # type: ignore[arg-type]


def _tool(outcome: Outcome) -> Vector:
    if outcome.status != "done" or outcome.tool is None:
        raise CalibrationError(outcome.message)
    return np.array(outcome.tool)


def _checked(fit: Fit) -> Fit:
    if not fit.held_out_error <= MAX_ERROR:
        raise CalibrationError(
            f"The held-out error is {1000 * fit.held_out_error:.1f} mm, and the limit is {1000 * MAX_ERROR:g}. "
            "Check that the marker is flat and did not slip, the lens's calibration, and gripper.length."
        )
    return fit


def _table_points(cell: Cell, camera: Vector, frame: Frame) -> Vector:
    """In the base frame, from the depth image: those on the plane that fills most of where the table should be."""
    rows, columns = np.nonzero(frame.depth[::4, ::4] > 0)
    rays = np.column_stack([4 * columns, 4 * rows, np.ones(len(rows))]) @ np.linalg.inv(frame.intrinsics).T
    points = (rays * frame.depth[4 * rows, 4 * columns, None]) @ camera[:3, :3].T + camera[:3, 3]
    on_table = points @ cell.arm.rotation.T + cell.arm.base
    points = points[(np.abs(on_table) < (*np.multiply(cell.table.size, 0.45), 2 * _MAX_SURPRISE)).all(1)]
    if len(points) < 200:
        raise CalibrationError("There is no table where the cell file puts it: check arm.base, and the depth's units.")
    heights = points[:, 2] - np.median(points[:, 2])
    for tolerance in (0.02, 0.008, 0.004):
        kept = points[np.abs(heights) < tolerance]
        if len(kept) < len(points) / 2:
            raise CalibrationError("Less than half of the table is flat and bare: clear it.")
        heights = (points - kept.mean(0)) @ plane_normal(kept)
    return np.asarray(kept)


def _calibration(
    cell: Cell, method: Literal["marker", "touch"], fit: Fit, table: Vector, frames: list[Frame]
) -> Calibration:
    level = cell.arm.model_copy(update={"base_tilt": (0.0, 0.0)})
    normal = (
        plane_normal(table) if len(cell.arm.joints) > 5 else np.array([0, 0, 1.0])
    )  # fewer joints cannot lean the tool
    x, y, z = level.rotation @ normal
    tilt, height = (math.atan2(y, z), -math.asin(x)), float(-table.mean(0) @ normal)
    if math.hypot(*tilt) > _MAX_TILT or abs(height - cell.arm.base[2]) > _MAX_SURPRISE:
        raise CalibrationError(
            f"The arm's base seems to be {height:.3f} m above the table, and tilted by "
            f"{math.degrees(math.hypot(*tilt)):.1f} degrees: check arm.base and gripper.length."
        )
    to_table = level.model_copy(update={"base_tilt": tilt}).rotation
    position, turn = to_table @ fit.camera[:3, 3] + (*cell.arm.base[:2], height), to_table @ fit.camera[:3, :3]
    if position[2] <= 0 or turn[2, 2] > -0.2:
        raise CalibrationError("The camera does not look down on the table.")
    looks_at = position - turn[:, 2] * position[2] / turn[2, 2]
    rolled = CameraConfig(position=tuple(position), looks_at=tuple(looks_at), resolution=(64, 64)).rotation.T @ turn
    return Calibration(
        setup=Setup.of(cell),
        method=method,
        error_mm=round(1000 * fit.held_out_error, 2),
        camera_position=tuple(position),
        camera_looks_at=tuple(looks_at),
        camera_roll=math.atan2(rolled[1, 0], rolled[0, 0]),
        base_height=height,
        base_tilt=tilt,
        table_color=_table_color(cell, frames, position, turn),
    )


def _table_color(cell: Cell, frames: list[Frame], position: Vector, turn: Vector) -> tuple[int, int, int]:
    grid = np.stack(np.meshgrid(*(np.linspace(-0.45, 0.45, 40) * side for side in cell.table.size), [0]), -1)
    projected = (grid.reshape(-1, 3) - position) @ turn @ frames[0].intrinsics.T
    pixels = (projected[:, :2] / projected[:, 2:]).round().astype(int)
    if not ((pixels >= 0) & (pixels < frames[0].depth.shape[::-1])).all():
        raise CalibrationError("Part of the table is outside the picture: move the camera, or shrink table.size.")
    colors = np.concatenate([frame.color[pixels[:, 1], pixels[:, 0]] for frame in frames])
    red, green, blue = np.median(colors[colors.any(1)], axis=0).clip(1).astype(int).tolist()
    return red, green, blue
