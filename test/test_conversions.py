"""Camera and trajectory messages, as real drivers send them."""

import array

import cv2
import numpy as np
import pytest
from sensor_msgs.msg import CompressedImage

from spatial_nlu.nodes.conversions import to_camera_messages, to_frame, to_trajectory, to_trajectory_message
from spatial_nlu.perception.detector import Detector
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.training.evaluate_detector import pair_up
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import Trajectory


@pytest.fixture(scope="module")
def frame(cell, demo):
    return Simulation(cell, demo).camera.capture(0)


def put(image, pixels, encoding):
    image.encoding, image.step, image.data = encoding, pixels[0].nbytes, array.array("B", pixels.tobytes())


def bgr_and_float_depth(frame, color, depth, info):
    put(color, np.pad(frame.color[..., ::-1], ((0, 0), (0, 4), (0, 0))), "bgr8")
    holes = np.random.default_rng(0).random(frame.depth.shape) < 0.02
    put(depth, np.where(holes, np.nan, frame.depth).astype(np.float32), "32FC1")
    return color, depth, info


def jpeg(frame, color, depth, info):
    data = cv2.imencode(".jpg", frame.color[..., ::-1])[1].tobytes()
    return CompressedImage(format="rgb8; jpeg compressed bgr8", data=array.array("B", data)), depth, info


def distorted(frame, color, depth, info):
    info.d = [-0.6, 0.2, 0.002, -0.002, 0.0]
    pixels = np.indices(frame.depth.shape)[::-1].reshape(2, -1).T.astype(np.float32)
    sources = cv2.undistortPoints(pixels[:, None], frame.intrinsics, np.array(info.d), P=frame.intrinsics)
    sources = sources.reshape(*frame.depth.shape, 2)
    put(color, cv2.remap(frame.color, sources, None, cv2.INTER_LINEAR), "rgb8")
    put(depth, cv2.remap(frame.depth, sources, None, cv2.INTER_NEAREST), "32FC1")
    return color, depth, info


@pytest.mark.parametrize("driver", [bgr_and_float_depth, jpeg, distorted])
def test_the_detector_sees_the_same_through_any_driver(cell, demo, frame, driver):
    seen = Detector(cell).see(to_frame(*driver(frame, *to_camera_messages(frame, 0))))
    assert all(pairing.is_named_right and pairing.error <= 0.002 for pairing in pair_up(demo, seen))


@pytest.mark.parametrize(
    ("index", "field", "value", "cause"),
    [
        (0, "encoding", "bayer_rggb8", "bayer_rggb8"),
        (1, "data", b"\0" * 100, "cut off"),
        (2, "k", [0.0] * 9, "focal length"),
    ],
)
def test_a_bad_camera_message_names_the_cause(frame, index, field, value, cause):
    messages = to_camera_messages(frame, 0)
    setattr(messages[index], field, value)
    with pytest.raises(InputError, match=cause):
        to_frame(*messages)


def test_a_trajectory_is_read_by_joint_name():
    message = to_trajectory_message(Trajectory(np.array([1.5]), np.array([[1.0, 2.0]]), np.zeros((1, 2))), ["a", "b"])
    assert to_trajectory(message, ["b", "a"]).positions.tolist() == [[2.0, 1.0]]
    with pytest.raises(InputError, match="exactly these joints"):
        to_trajectory(message, ["a", "c"])


def test_a_compressed_image_is_measured_before_it_is_decoded():
    header = cv2.imencode(".png", np.zeros((8, 5000), np.uint8))[1].tobytes()[:60]
    with pytest.raises(InputError, match="5000 x 8 pixels"):
        to_frame(CompressedImage(data=array.array("B", header)), None, None, 1.0)
