"""Each test injects a hazard or a fault, and checks what the arm truly does."""

import math
import time
from pathlib import Path

import numpy as np
import pytest
from rigs import END, START, FaultyRig

from spatial_nlu.motion.executor import Executor
from spatial_nlu.motion.interlocks import Interlocks
from spatial_nlu.world.cell import Safety
from spatial_nlu.world.frame import Joints
from spatial_nlu.world.messages import Move, Plan
from spatial_nlu.world.scene import UNKNOWN


def guarded(cell, **safety):
    return cell.model_copy(update={"safety": Safety.parse(safety)})


def box(low, high):
    return [{"name": "fixture", "low": low, "high": high}]


def add_obstacle(rig, halves, position, tilt=0.0):
    bullet = rig.simulation.bullet
    shape = bullet.createCollisionShape(bullet.GEOM_BOX, halfExtents=halves)
    body = bullet.createMultiBody(0, shape, -1, position, bullet.getQuaternionFromEuler((tilt, tilt, 0)))
    rig.forget_frame()
    return body


@pytest.mark.parametrize(
    ("safety", "reason"),
    [
        ({"keep_out": box((0.1, 0, 0), (0.2, 0.1, 0.05))}, 'keep-out box "fixture"'),
        ({"keep_out": box((-0.2, -0.1, 0.1), (-0.1, 0, 0.15))}, 'keep-out box "fixture"'),
        ({"never_pick": ["Red Block"]}, "does not allow it"),
        ({"payload": 0.05}, "the payload is 0.05 kg"),
    ],
    ids=["the goal is kept out", "the way to the object is kept out", "never pick", "too heavy"],
)
def test_what_the_cell_forbids_is_refused_before_any_motion(cell, safety, reason):
    rig = FaultyRig(guarded(cell, **safety))
    outcome = rig.move()
    assert outcome.status == "refused" and reason in outcome.message
    assert rig.arm.angles() == pytest.approx(cell.arm.home, abs=1e-4)


@pytest.mark.parametrize("end", [(0.9, 0, 0.02), (0, 0.35, 0.02), (0.15, 0.05, -0.03), (0.15, 0.05, 1.5)])
def test_a_target_outside_the_workspace_is_refused_before_any_motion(cell, end):
    rig = FaultyRig(cell)
    assert rig.move([end]).status == "refused"
    assert rig.arm.angles() == pytest.approx(cell.arm.home, abs=1e-4)


def test_a_target_past_a_joint_limit_is_refused_before_any_motion(cell, tmp_path):
    urdf = Path(cell.arm.urdf).read_text()
    (tmp_path / "stiff.urdf").write_text(urdf.replace('lower="-1.7628" upper="1.7628"', 'lower="-1" upper="-0.5"'))
    rig = FaultyRig(cell.with_urdf(tmp_path / "stiff.urdf"))
    outcome = rig.move()
    assert outcome.status == "refused" and "out of reach" in outcome.message
    assert rig.arm.angles() == pytest.approx(cell.arm.home, abs=1e-4)


def test_a_stale_scene_is_looked_at_again(cell):
    rig = FaultyRig(cell)
    scene = rig.control("look").scene
    rig.put_red((0, 0, 0.02))
    rig.forget_frame()
    time.sleep(1.1)
    outcome = rig.executor.execute(Plan(moves=[Move(object=scene.objects[0].id, ends=[END])], scene=scene))
    assert (outcome.status, rig.closings) == ("refused", 0) and "has changed" in outcome.message


@pytest.mark.parametrize("word", ["put_down", "release"])
def test_a_start_with_something_unknown_in_the_gripper_waits_to_be_told(cell, word):
    rig = FaultyRig(cell)
    assert rig.move([]).status == "done"
    held_at = rig.red
    rig.executor = Executor(cell, rig.arm, rig.look)
    assert "something in the gripper" in rig.control("look").message
    for control in ("home", "resume"):
        outcome = rig.control(control)
        assert outcome.status == "refused" and "something in the gripper" in outcome.message
    assert rig.red == pytest.approx(held_at, abs=0.001)
    heights = []
    rig.mishap = lambda rig: rig.arm.opening() < 0.042 and heights.append(rig.red[2])
    assert rig.control(word).status == "done" and not rig.arm.is_holding()
    assert heights[-1] < 0.06 if word == "put_down" else heights[-1] > 0.2


def test_a_real_cell_starts_slow_and_never_passes_its_files_speed(cell):
    locks = Interlocks.at_start(guarded(cell, speed=0.6), is_real=True)
    speeds = [locks.speed]
    for word in ["faster"] * 3 + ["slower"] * 3:
        locks.switch(Plan(control=word))
        speeds.append(locks.speed)
    assert speeds == pytest.approx([0.25, 0.5, 0.6, 0.6, 0.35, 0.25, 0.25])
    assert not locks.is_enabled and not locks.is_calibrated


def test_the_load_goes_over_a_keep_out_box(cell):
    path = []
    rig = FaultyRig(
        guarded(cell, keep_out=box((-0.01, -0.2, 0), (0.01, 0.2, 0.12)), never_pick=["green"]),
        lambda rig: path.append(rig.red),
    )
    assert rig.move().status == "done"
    assert min(z for x, _, z in path if abs(x) < 0.03) > 0.14


def test_speed_scales_the_limits(cell):
    speeds = []
    rig = FaultyRig(
        guarded(cell, speed=0.25),
        lambda rig: speeds.append([rig.joints().velocities[name] for name in cell.arm.joints]),
    )
    assert rig.move().status == "done"
    assert 0.1 < (np.abs(speeds) / cell.arm.max_velocity).max() <= 0.25


def test_something_unknown_in_the_path_is_avoided(cell):
    touches = []
    rig = FaultyRig(cell)
    rock = add_obstacle(rig, (0.03, 0.06, 0.06), (0, 0, 0.07), tilt=0.6)
    rig.mishap = lambda rig: touches.extend(
        hit for hit in rig.simulation.bullet.getContactPoints(rock) if hit[8] < 0.002
    )
    outcome = rig.move()
    assert UNKNOWN in [item.label for item in outcome.scene.objects]
    assert outcome.status == "done" and not touches


def test_nothing_moves_while_something_reaches_over_the_table(cell):
    rig = FaultyRig(cell)
    rig.control("look")
    hand = add_obstacle(rig, (0.4, 0.03, 0.02), (0.5, 0, 0.12))
    outcome = rig.move()
    assert (outcome.status, rig.closings) == ("refused", 0) and "reaching over" in outcome.message
    rig.simulation.bullet.removeBody(hand)
    rig.forget_frame()
    assert rig.move().status == "done"


def test_an_arm_that_stops_short_is_braked_and_reported(cell):
    rig = FaultyRig(cell)
    rig.control("look")
    rig.send_trajectory = lambda trajectory: None
    outcome = rig.move()
    assert (outcome.status, rig.closings) == ("failed", 0) and "did not reach its goal" in outcome.message
    assert math.dist(rig.red, START) < 0.001


def test_joint_names_may_come_in_any_order(cell):
    rig = FaultyRig(cell)
    read = rig.simulation.joints

    def backwards():
        joints = read()
        return Joints(dict(reversed(joints.positions.items())), dict(reversed(joints.velocities.items())), joints.stamp)

    rig.simulation.joints = backwards
    assert rig.move().status == "done"
    assert math.dist(rig.red, END) <= 0.005
