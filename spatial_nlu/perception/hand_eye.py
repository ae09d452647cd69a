"""Where the camera is in the frame of the arm's base, from a marker that the arm has shown it or points it touched."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from spatial_nlu.world.errors import CalibrationError
from spatial_nlu.world.frame import Frame, Vector
from spatial_nlu.world.marker import BOARD, TOUCH_POINT

MIN_VIEWS, MIN_TOUCHES = 8, 5
_MIN_CORNERS = 8
_MIN_TURN = np.radians(5)  # spread about a second axis
_MIN_SPREAD = 0.02  # of touched points, across their longest direction
_FOLDS = 4


class Corners(NamedTuple):
    on_marker: Vector
    pixels: Vector


class Shown(NamedTuple):
    """The tool's pose in the base frame, and what the camera then saw of the marker."""

    tool: Vector
    corners: Corners


class Fit(NamedTuple):
    camera: np.ndarray  # its optical frame to the base frame
    held_out_error: float  # root mean square, in metres


def find_marker(frame: Frame) -> Corners | None:
    """The picture is enlarged first: at a metre, a tag's cells are three or four pixels wide."""
    grey = cv2.resize(cv2.cvtColor(frame.color, cv2.COLOR_RGB2GRAY), None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    pixels, ids, _, _ = cv2.aruco.CharucoDetector(BOARD).detectBoard(grey)
    if ids is None or len(ids) < _MIN_CORNERS:
        return None
    criteria = (cv2.TERM_CRITERIA_EPS + cv2.TERM_CRITERIA_COUNT, 30, 0.01)
    pixels = cv2.cornerSubPix(cv2.GaussianBlur(grey, (0, 0), 1.5), pixels, (4, 4), (-1, -1), criteria)
    return Corners(
        np.array(BOARD.getChessboardCorners(), float)[ids.ravel().astype(int)], (pixels.reshape(-1, 2) - 0.5) / 2
    )


def _matrix(pose: np.ndarray) -> Vector:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = Rotation.from_rotvec(pose[:3]).as_matrix(), pose[3:6]
    return matrix


def _vector(matrix: np.ndarray) -> Vector:
    return np.concatenate([Rotation.from_matrix(matrix[:3, :3]).as_rotvec(), matrix[:3, 3]])


def _moved(matrix: Vector, points: Vector) -> Vector:
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


def _located(points: Vector, pixels: Vector, intrinsics: Vector) -> Vector:
    """The points' frame to the camera's."""
    points, pixels = np.ascontiguousarray(points, float), np.ascontiguousarray(pixels, float)
    _, turn, shift = cv2.solvePnP(points, pixels, intrinsics, np.zeros(5), flags=cv2.SOLVEPNP_SQPNP)
    return _matrix(np.concatenate(cv2.solvePnPRefineLM(points, pixels, intrinsics, np.zeros(5), turn, shift)).ravel())


def _misses(to_camera: Vector, points: Vector, pixels: Vector, intrinsics: Vector) -> Vector:
    """How far each point lies beside its pixel's line of sight, in metres."""
    seen = _moved(to_camera, points)
    return np.asarray(seen[:, :2] - seen[:, 2:] * (pixels - intrinsics[:2, 2]) / np.diag(intrinsics)[:2])


def _rms(misses: Vector) -> float:
    return float(np.sqrt(np.square(misses).sum(-1).mean()))


def fit_marker(views: Sequence[Shown], intrinsics: Vector) -> Fit:
    """From OpenCV's hand-eye solution, the camera, the marker's mount and its printed scale are refined together."""

    def misses(unknowns: Vector, some: Sequence[Shown]) -> Vector:
        to_camera, mount = _matrix(unknowns), _matrix(unknowns[6:])
        return np.concatenate(
            [
                _misses(to_camera @ tool @ mount, unknowns[12] * corners.on_marker, corners.pixels, intrinsics)
                for tool, corners in some
            ]
        )

    def refined(start: Vector, some: Sequence[Shown]) -> Vector:
        return np.asarray(least_squares(lambda x: misses(x, some).ravel(), start, loss="soft_l1", f_scale=0.001).x)

    _check_varied(views)
    markers = [_located(*view.corners, intrinsics) for view in views]
    bases = [np.linalg.inv(view.tool) for view in views]
    camera = np.eye(4)
    camera[:3, :3], camera[:3, 3:] = cv2.calibrateHandEye(
        *([pose[:3, part] for pose in poses] for poses in (bases, markers) for part in (np.s_[:3], np.s_[3:])),  # type: ignore[call-overload]
        method=cv2.CALIB_HAND_EYE_PARK,
    )
    if not np.isfinite(camera).all():
        raise CalibrationError("The marker did not move with the tool: fix it firmly to the gripper.")
    start = np.concatenate([_vector(np.linalg.inv(camera)), _vector(bases[0] @ camera @ markers[0]), [1.0]])
    best = refined(start, views)
    errors = np.array([_rms(misses(best, [view])) for view in views])
    views = [view for view, error in zip(views, errors, strict=True) if error < max(3 * np.median(errors), 0.001)]
    _check_varied(views)
    best = refined(best, views)
    held_out = [
        misses(refined(best, [view for n, view in enumerate(views) if n % _FOLDS != fold]), views[fold::_FOLDS])
        for fold in range(_FOLDS)
    ]
    return Fit(np.linalg.inv(_matrix(best)), _rms(np.concatenate(held_out)))


def _check_varied(views: Sequence[Shown]) -> None:
    if len(views) < MIN_VIEWS:
        raise CalibrationError(
            f"The marker was seen well in {len(views)} poses, and {MIN_VIEWS} are needed. "
            "Fix it face up, on the camera's side of the gripper."
        )
    turns = Rotation.from_matrix([view.tool[:3, :3] for view in views])
    if np.linalg.svd((turns * turns.mean().inv()).as_rotvec(), compute_uv=False)[1] < _MIN_TURN * np.sqrt(len(views)):
        raise CalibrationError("The tool turned about one axis only, which cannot fix the camera: use --touch.")


def plane_normal(points: Vector) -> Vector:
    normal = np.linalg.eigh(np.cov(points.T))[1][:, 0]
    return np.asarray(normal * np.sign(normal[2]))


def fit_touches(points: Vector, markers: Sequence[Corners], intrinsics: Vector) -> Fit:
    """The markers' corners give the table's plane, and so each dot's place, in the camera's frame."""
    if len(points) < MIN_TOUCHES:
        raise CalibrationError(f"{len(points)} points were touched, and {MIN_TOUCHES} are needed.")
    rests = [np.arange(len(points)) != left_out for left_out in range(len(points))]
    if min(np.linalg.eigvalsh(np.cov(points[rest].T))[1] for rest in rests) < _MIN_SPREAD**2:
        raise CalibrationError("The touched points lie nearly on one line: spread them to the table's corners.")
    poses = [_located(*corners, intrinsics) for corners in markers]
    plane = np.concatenate([_moved(pose, one.on_marker) for pose, one in zip(poses, markers, strict=True)])
    rays, normal = np.array([_moved(pose, np.array([*TOUCH_POINT, 0])) for pose in poses]), plane_normal(plane)
    dots = rays * (plane.mean(0) @ normal / (rays @ normal))[:, None]
    held_out = [_moved(_similarity(dots[rest], points[rest]), dots[~rest]) - points[~rest] for rest in rests]
    camera = _similarity(dots, points)
    camera[:3, :3] /= np.cbrt(np.linalg.det(camera))  # the scale is only the printer's
    return Fit(camera, _rms(np.concatenate(held_out)))


def _similarity(these: Vector, those: Vector) -> Vector:
    spokes, wanted = these - these.mean(0), those - those.mean(0)
    matrix = np.eye(4)
    matrix[:3, :3] = (
        Rotation.align_vectors(wanted, spokes)[0].as_matrix() * np.linalg.norm(wanted) / np.linalg.norm(spokes)
    )
    matrix[:3, 3] = those.mean(0) - matrix[:3, :3] @ these.mean(0)
    return matrix
