"""Each test injects a hazard or a fault, and checks what the arm truly does."""

import math

import numpy as np
import pytest
from rigs import END, START, FaultyRig

from spatial_nlu.world.cell import Safety
from spatial_nlu.world.frame import Joints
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
    ],
    ids=["the goal is kept out", "the way to the object is kept out", "never pick"],
)
def test_what_the_cell_forbids_is_refused_before_any_motion(cell, safety, reason):
    rig = FaultyRig(guarded(cell, **safety))
    outcome = rig.move()
    assert outcome.status == "refused" and reason in outcome.message
    assert rig.arm.angles() == pytest.approx(cell.arm.home, abs=1e-4)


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
    rig.fault = lambda rig: touches.extend(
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
    rig.send_trajectory = lambda trajectory: rig.simulation.follow(trajectory) if len(trajectory.times) == 1 else None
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
