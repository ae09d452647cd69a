import math
from pathlib import Path
from random import Random

import numpy as np
import pytest
from cells import wired
from rigs import calibration_of
from scipy.spatial.transform import Rotation
from things import block, table

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.perception.calibrating import by_touch
from spatial_nlu.perception.hand_eye import Corners, Shown, fit_marker
from spatial_nlu.sim.marker import SimMarker
from spatial_nlu.training.evaluate_calibration import calibrate_in_sim, job_error, misplaced
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.calibration import Calibration, CalibrationFile
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import CalibrationError, InputError, StorageError
from spatial_nlu.world.marker import BOARD
from spatial_nlu.world.messages import Outcome

INTRINSICS = np.array([[900.0, 0, 400], [0, 900, 300], [0, 0, 1]])
CAMERA = np.array([[1.0, 0, 0, 0.5], [0, -1, 0, 0], [0, 0, -1, 1], [0, 0, 0, 1]])


def test_the_main_job_runs_within_3_mm_of_a_camera_that_was_found(grounder, cell):
    true = misplaced(cell, Random("test"))
    calibration = calibrate_in_sim(true, cell)
    assert calibration.error_mm < 1 and math.dist(calibration.camera_position, true.camera.position) < 0.005
    assert calibration.base_tilt == pytest.approx(true.arm.base_tilt, abs=0.003)
    assert job_error(grounder, true, calibration.applied(cell), Random(1)) <= 0.003


def views(count, axes=(1, 1, 1), scale=1.0, slipped=()):
    random, points = np.random.default_rng(0), np.array(BOARD.getChessboardCorners(), float)
    for number in range(count):
        tool = np.eye(4)
        tool[:3, :3] = Rotation.from_rotvec(random.uniform(-0.4, 0.4, 3) * axes).as_matrix() * [1, -1, -1]
        tool[:3, 3] = random.uniform((0.35, -0.1, 0.1), (0.6, 0.1, 0.3))
        pose = np.linalg.inv(CAMERA) @ tool
        seen = ((scale * points + [0.01 * (number in slipped), 0, 0]) @ pose[:3, :3].T + pose[:3, 3]) @ INTRINSICS.T
        yield Shown(tool, Corners(points, seen[:, :2] / seen[:, 2:] + random.normal(0, 0.1, (len(points), 2))))


@pytest.mark.parametrize("flaw", [{"scale": 0.94}, {"slipped": (3,)}], ids=["printed to fit the page", "one bad view"])
def test_the_fit_stands_up_to(flaw):
    fit = fit_marker(list(views(16, **flaw)), INTRINSICS)
    assert fit.camera == pytest.approx(CAMERA, abs=0.002) and fit.held_out_error < 0.0005


@pytest.mark.parametrize(("samples", "reason"), [((5,), "in 5 poses"), ((16, (0, 0, 1)), "one axis")])
def test_degenerate_views_are_rejected(samples, reason):
    with pytest.raises(CalibrationError, match=reason):
        fit_marker(list(views(*samples)), INTRINSICS)


def touches(true, places, slip=0.0):
    rig = Rig(true, table(size=true.table.size, flat=True))
    marker = SimMarker(rig.simulation.bullet)
    for number, place in enumerate(places):
        tool = np.eye(4)
        tool[:3, 3] = (np.add(marker.lay(*place), slip * (number == 2)) - true.arm.base) @ true.arm.rotation
        yield rig.simulation.camera.capture(0), Outcome(status="done", message="", tool=tool.tolist())


SPREAD = [(-0.04, -0.05), (0.09, -0.05), (0.09, 0.02), (-0.04, 0.02), (0.03, -0.02), (0.06, 0.0)]


@pytest.fixture(scope="module")
def magician():
    believed = Cell.named("magician")
    camera = believed.camera.model_copy(update={"position": (0.05, -0.06, 0.65), "roll": 0.2})
    return believed, believed.model_copy(update={"camera": camera})


def test_a_dobot_under_a_webcam_is_calibrated_by_touch_and_does_the_job(grounder, magician):
    believed, true = magician
    calibrated = by_touch(believed, touches(true, SPREAD)).applied(believed)
    scene = table(
        block("red", -0.08, 0, width=0.03), block("blue", 0.04, 0.02, width=0.03), size=true.table.size, flat=True
    )
    rig = Rig(true, scene, calibrated)
    rig.calibrate(calibrated)
    conversation = Conversation(grounder, rig.executor)
    turn = [conversation.say(text) for text in ("enable", "put the red block right of the blue block")][-1]
    assert turn.status == "done", turn.message
    assert math.dist(rig.simulation.truth()["red"].position, (0.0755, 0.02, 0.015)) <= 0.003  # a flat scene's gap


@pytest.mark.parametrize(
    ("places", "slip", "reason"),
    [
        (SPREAD[:3], 0, "3 points"),
        ([(0.02 * n - 0.03, 0) for n in range(6)], 0, "one line"),
        (SPREAD, 0.015, "held-out error"),
    ],
)
def test_bad_touches_are_rejected(magician, places, slip, reason):
    with pytest.raises(CalibrationError, match=reason):
        by_touch(magician[0], touches(magician[1], places, slip))


def test_a_calibration_holds_only_for_its_own_setup():
    cell = wired()
    moved = cell.model_copy(update={"arm": cell.arm.model_copy(update={"base": (0.1, 0.44, -0.2)})})
    with pytest.raises(InputError, match="changed since"):
        calibration_of(cell).applied(moved)


def test_the_last_calibration_is_kept_and_an_unreadable_one_is_left_alone(home, cell):
    file, first = CalibrationFile("lab/my cell.yaml", "/a"), calibration_of(cell)
    file.write(first)
    file.write(first.model_copy(update={"error_mm": 1.0}))
    assert file.read().error_mm == 1 and Calibration.load(home / "calibration/a/my cell.previous.json") == first
    file.path.write_text('{"version": 2}')
    with pytest.raises(StorageError, match="newer version"):
        file.write(first)
    assert file.path.read_text() == '{"version": 2}'


def test_the_first_stored_format_opens():
    calibration = Calibration.load(Path(__file__).parent / "stored" / "calibration_1.json")
    assert calibration.applied(wired()).camera.roll == 0.1


def test_the_marker_prints(tmp_path):
    assert main(["calibrate", "--print", str(tmp_path / "marker.pdf")]) == 0
    assert b"/MediaBox [ 0 0 595.2" in (tmp_path / "marker.pdf").read_bytes()
