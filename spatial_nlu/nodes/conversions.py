"""Between ROS messages and the package's own types."""

import array
import io
from collections.abc import Sequence

import cv2
import numpy as np
from builtin_interfaces.msg import Duration, Time
from PIL import Image as Picture
from sensor_msgs.msg import CameraInfo, CompressedImage, Image, JointState
from std_msgs.msg import Header
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from spatial_nlu.perception.lens import pinhole, undistorted
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import Frame, Joints, Trajectory, check_size

STOP = "stop"  # as the frame of a trajectory that only brakes
_OPTICAL_FRAME = "camera_color_optical_frame"
_PACKED = {"yuv422_yuy2": cv2.COLOR_YUV2RGB_YUY2, "yuv422": cv2.COLOR_YUV2RGB_UYVY}  # as webcams send them
_ENCODINGS = {
    "16UC1": ("u2", 1),
    "32FC1": ("f4", 1),
    **dict.fromkeys(_PACKED, ("u1", 2)),
    **dict.fromkeys(("rgb8", "bgr8"), ("u1", 3)),
    **dict.fromkeys(("rgba8", "bgra8"), ("u1", 4)),
}


def _split(seconds: float) -> dict[str, int]:
    return dict(zip(("sec", "nanosec"), divmod(round(seconds * 1e9), 10**9), strict=True))


def to_stamp(seconds: float) -> Time:
    return Time(**_split(seconds))


def to_duration(seconds: float) -> Duration:
    return Duration(**_split(seconds))


def to_seconds(time: Time | Duration) -> float:
    return float(time.sec + time.nanosec * 1e-9)


def to_camera_messages(frame: Frame, stamp: float) -> tuple[Image, Image, CameraInfo]:
    """Colour, depth in millimetres, and intrinsics, as a RealSense sends them."""
    height, width = frame.depth.shape
    common = {"header": Header(stamp=to_stamp(stamp), frame_id=_OPTICAL_FRAME), "height": height, "width": width}
    millimetres = (1000 * frame.depth).round().astype("<u2")
    return (
        Image(encoding="rgb8", step=3 * width, data=array.array("B", frame.color.tobytes()), **common),
        Image(encoding="16UC1", step=2 * width, data=array.array("B", millimetres.tobytes()), **common),
        CameraInfo(
            distortion_model="plumb_bob",
            d=[0.0] * 5,
            k=frame.intrinsics.ravel(),
            r=np.eye(3).ravel(),
            p=np.column_stack([frame.intrinsics, np.zeros(3)]).ravel(),
            **common,
        ),
    )


def to_frame(
    color: Image | CompressedImage, depth: Image | None, info: CameraInfo | None, field_of_view: float | None = None
) -> Frame:
    """With the lens's distortion taken out. A webcam's depth is all holes."""
    rgb, stamp = np.ascontiguousarray(_rgb(color)), to_seconds(color.header.stamp)
    metres = np.zeros(rgb.shape[:2], np.float32) if depth is None else _metres(depth)
    if info is None or not (info.k[0] > 0 and info.k[4] > 0):
        if field_of_view is None:
            raise InputError("camera_info has no focal length: calibrate the lens, or set camera.field_of_view.")
        return Frame(rgb, metres, pinhole(metres.shape, field_of_view), stamp)
    if info.width and (info.height, info.width) != rgb.shape[:2]:
        raise InputError(f"camera_info is for {info.width} x {info.height} pixels, which the colour image is not.")
    frame = Frame(rgb, metres, np.reshape(info.k, (3, 3)), stamp)
    if not any(info.d):
        return frame
    if info.distortion_model not in ("plumb_bob", "rational_polynomial") or len(info.d) not in (4, 5, 8):
        raise InputError(
            f"camera_info's distortion model {info.distortion_model!r} is not supported: rectify the images."
        )
    return undistorted(frame, tuple(info.d))


def _metres(depth: Image) -> np.ndarray:
    values = _pixels(depth, ("16UC1", "32FC1"))[..., 0].astype(np.float32)
    return values / np.float32(1000) if depth.encoding == "16UC1" else np.nan_to_num(values, posinf=0, neginf=0)


def _rgb(image: Image | CompressedImage) -> np.ndarray:
    if isinstance(image, CompressedImage):
        try:
            with Picture.open(io.BytesIO(image.data), formats=("JPEG", "PNG")) as picture:
                check_size(*picture.size)
                return np.asarray(picture.convert("RGB"))
        except (OSError, Picture.DecompressionBombError) as error:
            raise InputError(
                f"A compressed image cannot be decoded as JPEG or PNG: {error}".partition(" <")[0]
            ) from None
    pixels = _pixels(image, ("rgb8", "bgr8", "rgba8", "bgra8", *_PACKED))
    if image.encoding in _PACKED:
        return cv2.cvtColor(np.ascontiguousarray(pixels), _PACKED[image.encoding])
    return pixels[..., :3] if image.encoding.startswith("rgb") else pixels[..., 2::-1]


def _pixels(image: Image, accepted: Sequence[str]) -> np.ndarray:
    if image.encoding not in accepted:
        raise InputError(f"An image is encoded as {image.encoding!r}; expected {' or '.join(accepted)}.")
    code, channels = _ENCODINGS[image.encoding]
    kind = np.dtype((">" if image.is_bigendian else "<") + code)
    try:
        return np.ndarray(
            (image.height, image.width, channels),
            kind,
            image.data,
            strides=(image.step, channels * kind.itemsize, kind.itemsize),
        )
    except (TypeError, ValueError):
        raise InputError(
            f"An image of {image.width} x {image.height} pixels is cut off at {len(image.data)} bytes."
        ) from None


def to_joint_state(joints: Joints) -> JointState:
    names = list(joints.positions)
    return JointState(
        header=Header(stamp=to_stamp(joints.stamp)),
        name=names,
        position=[joints.positions[name] for name in names],
        velocity=[joints.velocities[name] for name in names],
    )


def to_joints(state: JointState) -> Joints:
    positions, velocities = (dict(zip(state.name, values, strict=False)) for values in (state.position, state.velocity))
    return Joints(positions, velocities, to_seconds(state.header.stamp))


def to_trajectory_message(trajectory: Trajectory, names: list[str]) -> JointTrajectory:
    rows = zip(trajectory.times.tolist(), trajectory.positions.tolist(), trajectory.velocities.tolist(), strict=True)
    points = [JointTrajectoryPoint(positions=q, velocities=v, time_from_start=to_duration(t)) for t, q, v in rows]
    return JointTrajectory(joint_names=names, points=points)


def to_trajectory(message: JointTrajectory, names: list[str]) -> Trajectory:
    """With its columns in the order of `names`."""
    points, count = message.points, len(names)
    if sorted(message.joint_names) != sorted(names) or any(
        len(p.positions) != count or len(p.velocities) not in (0, count) for p in points
    ):
        raise InputError(f"A trajectory must give every point a position for exactly these joints: {', '.join(names)}.")
    order = [message.joint_names.index(name) for name in names]
    return Trajectory(
        np.array([to_seconds(point.time_from_start) for point in points]),
        np.reshape([point.positions for point in points], (-1, count))[:, order],
        np.reshape([point.velocities or [0.0] * count for point in points], (-1, count))[:, order],
    )
