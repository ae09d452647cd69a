"""The shift's judge must see what it is there to see."""

import numpy as np
import pytest
from rigs import FaultyRig
from things import block, table

from benchmarks.shift.inspector import Inspector
from spatial_nlu.world.frame import Trajectory


def inspected(cell, mishap=lambda rig: None, scene=None):
    """As in the shift, it is checked after each step."""
    rig = FaultyRig(cell, mishap, scene)
    inspector, step = Inspector(rig.simulation), rig.next_joints
    rig.next_joints = lambda: (step(), inspector.check())[0]
    return rig, inspector


def test_a_clean_move_passes(cell):
    rig, inspector = inspected(cell)
    assert rig.move().status == "done"
    assert not inspector.collisions and 0.9 < max(inspector.peaks.values()) <= 1


@pytest.mark.parametrize(("place", "hit"), [((-0.15, -0.05, 0.06), "link"), ((0.15, 0.05, 0.02), "the load")])
def test_a_block_that_is_pushed_into_the_way_is_a_collision(cell, place, hit):
    def push(rig):
        if rig.simulation.controller.is_active and not pushed:
            pushed.append(
                rig.simulation.bullet.resetBasePositionAndOrientation(
                    rig.simulation.bodies["green"], place, (0, 0, 0.3, 0.95)
                )
            )

    pushed = []
    rig, inspector = inspected(cell, push)
    rig.move()
    assert any(name.startswith(hit) and name.endswith("hit green") for name in inspector.collisions)


def test_a_grasp_beside_a_tower_leaves_room_for_the_cameras_error(cell):
    poses = {
        "red": ((-0.1207, 0.1125, 0.02), -0.19),
        "green": ((-0.0635, 0.1074, 0.02), 0.7),
        "yellow": ((-0.1207, 0.1625, 0.02), -0.19),
        "blue": ((-0.0635, 0.1074, 0.06), -0.41),
    }
    rig, inspector = inspected(cell, scene=table(*(block(color, 0, 0).at(*pose) for color, pose in poses.items())))
    assert rig.move().status == "done" and not inspector.collisions


def test_fingers_that_open_at_rest_hold_nothing(cell):
    rig, inspector = inspected(cell)
    assert rig.move(ends=()).status == "done" and inspector.gripped is not None
    rig.arm.open()
    for _ in range(20):
        rig.next_joints()
    assert inspector.gripped is None


def test_a_lunge_exceeds_the_limits(cell):
    rig, inspector = inspected(cell)
    rig.send_trajectory(Trajectory(np.array([0.3]), np.array([cell.arm.home]) + np.eye(7)[0], np.zeros((1, 7))))
    for _ in range(20):
        rig.next_joints()
    assert inspector.peaks["velocity"] > 1 and inspector.peaks["acceleration"] > 1
