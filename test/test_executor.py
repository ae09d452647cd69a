"""The executor in physics, through the camera, judged by the simulator's true poses."""

import math
from random import Random

import numpy as np
import pytest
from rigs import END, START, FaultyRig
from things import block, bowl, table, thing

from spatial_nlu.training.evaluate_cell import attempt, plain_job
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.messages import Move, Plan


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cell_name", ["panda", "xarm6", "ur5e"])
def test_the_main_job_on_a_random_scene(grounder, cell_name, seed):
    cell = Cell.named(cell_name)
    job = plain_job(Random(f"test/{seed}"))
    turn, end, is_tidy = attempt(grounder, cell, job.scene, job.text, job.object)
    assert turn.status == "done", (job.text, turn.message)
    assert math.dist(end, job.goal) <= 0.005 and is_tidy


@pytest.mark.parametrize(
    ("cell_name", "item"),
    [
        ("panda", thing("cylinder", "red", -0.1, 0, (0.05, 0.05, 0.06))),
        ("panda", thing("sphere", "red", -0.1, 0, (0.04, 0.04, 0.04))),
        ("panda", bowl(-0.1, 0, 0.1, "red")),
        ("panda_suction", thing("card", "red", -0.1, 0, (0.063, 0.088, 0.002))),
        ("panda_suction", block("red", -0.1, 0, yaw=0.4)),
    ],
    ids=lambda value: getattr(value, "shape", value),
)
def test_other_objects_and_tools(grounder, cell_name, item):
    turn, end, _ = attempt(
        grounder, Cell.named(cell_name), table(item), f"move {item.name} 20 cm to the right", item.id
    )
    assert turn.status == "done", turn.message
    assert math.dist(end, (0.1, 0, item.position[2])) <= 0.005


def test_the_grip_is_friction_and_no_weld(cell):
    rig = FaultyRig(cell)
    rig.simulation.bullet.changeDynamics(rig.simulation.bodies["red"], -1, mass=20)
    outcome = rig.move()
    assert outcome.status == "failed"
    assert math.dist(rig.red, START) < 0.01


def snatcher(times):
    """Takes the block away just before the fingers close."""

    def snatch(rig):
        if rig.snatched < min(rig.closings, times):
            rig.snatched += 1
            rig.put_red((START[0], START[1] + 0.06 * rig.snatched, START[2]))

    return snatch


@pytest.mark.parametrize(("misses", "status"), [(2, "done"), (3, "failed")])
def test_a_missed_grasp_is_retried_twice(cell, misses, status):
    rig = FaultyRig(cell, snatcher(misses))
    rig.snatched = 0
    outcome = rig.move()
    assert (outcome.status, rig.closings) == (status, 3)
    assert (math.dist(rig.red, END) <= 0.005) == (status == "done")


@pytest.mark.parametrize(("drops", "status"), [(1, "done"), (3, "failed")])
def test_a_drop_is_retried_twice(cell, drops, status):
    def slip(rig):
        if rig.closings <= drops and rig.red[2] > 0.06:
            rig.put_red(START)

    rig = FaultyRig(cell, slip)
    outcome = rig.move()
    assert (outcome.status, rig.closings) == (status, min(drops + 1, 3))
    assert (math.dist(rig.red, END) <= 0.005) == (status == "done")
    assert status == "done" or "dropped" in outcome.message


def test_done_needs_the_camera_to_see_the_object_at_the_goal(cell):
    def steal(rig):
        if math.dist(rig.red, END) < 0.002 and rig.arm.opening() > 0.045:
            rig.put_red((2, 0, 0))

    outcome = FaultyRig(cell, steal).move()
    assert outcome.status == "failed"
    assert "can't see it there" in outcome.message


def test_a_table_that_changed_since_the_words_were_grounded_is_not_acted_on(cell):
    rig = FaultyRig(cell)
    scene = rig.control("look").scene
    rig.put_red((0, 0, 0.02))
    rig.forget_frame()
    rig.control("look")
    outcome = rig.executor.execute(Plan(moves=[Move(object=scene.objects[0].id, ends=[END])], scene=scene))
    assert (outcome.status, rig.closings) == ("refused", 0)


def stopped_when(cell, is_time):
    def stop(rig):
        if is_time(rig):
            rig.arm.stop()
            rig.mishap = lambda rig: None

    rig = FaultyRig(cell, stop)
    assert rig.move().status == "stopped"
    return rig


def in_mid_air(rig):
    return rig.red[0] > -0.05


@pytest.mark.parametrize("cell_name", ["panda", "panda_suction"])
def test_stop_halts_the_arm_and_keeps_the_grip(cell_name):
    rig = stopped_when(Cell.named(cell_name), in_mid_air)
    halted = rig.red
    rig.simulation.step(480)
    assert halted[0] < 0.08 and halted[2] > 0.05
    assert rig.red == pytest.approx(halted, abs=0.001)
    rig.arm.halt.clear()
    assert rig.executor.execute(Plan(moves=[Move(object="o1", ends=[END])])).status == "refused"


@pytest.mark.parametrize(
    "is_time",
    [
        lambda rig: rig.simulation.time > 1,
        lambda rig: rig.closings,
        in_mid_air,
        lambda rig: rig.red[0] > 0.14 and rig.arm.opening() > 0.045,
    ],
    ids=["approaching", "closing", "carrying", "letting go"],
)
def test_resume_finishes_the_move(cell, is_time):
    rig = stopped_when(cell, is_time)
    assert rig.control("resume").status == "done"
    assert math.dist(rig.red, END) <= 0.005
    assert rig.control("resume").status == "refused"


def test_home_keeps_the_grip_and_release_sets_the_object_down(cell):
    rig = stopped_when(cell, in_mid_air)
    outcome = rig.control("home")
    assert outcome.status == "done" and outcome.held.color == "red"
    assert rig.arm.angles() == pytest.approx(cell.arm.home, abs=0.01)
    assert rig.red == pytest.approx(outcome.held_at, abs=0.003)
    outcome = rig.control("release")
    assert (outcome.status, outcome.held) == ("done", None)
    assert math.dist(rig.red, START) <= 0.005


def test_a_disabled_arm_does_not_move(cell):
    rig = FaultyRig(cell)
    rig.control("disable")
    assert (rig.move().status, rig.closings) == ("refused", 0)
    rig.control("enable")
    assert rig.move().status == "done"


def test_the_fingers_narrow_while_the_arm_sets_off(cell):
    together = []
    rig = FaultyRig(
        cell, lambda rig: together.append(rig.simulation.controller.is_active and 0.055 < rig.arm.opening() < 0.075)
    )
    assert rig.move().status == "done"
    assert any(together[:10]) and any(together[-50:])


def test_fingers_that_are_late_halt_the_arm_above_the_object(cell):
    rig = FaultyRig(cell)
    rig.send_gripper = lambda opening: None
    outcome = rig.move()
    assert outcome.status == "failed" and "not ready in time" in outcome.message
    tip = rig.simulation.bullet.getLinkState(rig.simulation.robot.body, rig.simulation.robot.tip)[4]
    assert tip[2] > 0.04 and math.dist(rig.red, START) < 0.001


def test_a_slip_halts_the_arm_short_of_the_goal(cell):
    places = []

    def slip(rig):
        if rig.closings == 1 and rig.red[2] > 0.05:
            rig.put_red(START)
        if rig.closings == 1:
            places.append(rig.simulation.bullet.getLinkState(rig.simulation.robot.body, rig.simulation.robot.tip)[4])

    rig = FaultyRig(cell, slip)
    assert rig.move().status == "done"
    assert min(math.dist(place, END) for place in places) > 0.08


@pytest.mark.parametrize("seconds", [0.6, 1.15, 1.5, 2.3])
def test_a_stop_brakes_along_the_path_within_the_limits(cell, seconds):
    paths, rig = [], FaultyRig(cell)
    send = rig.send_trajectory
    rig.send_trajectory = lambda path: (paths.append(path), send(path))
    velocities = []

    def stop(rig):
        velocities.append([rig.joints().velocities[name] for name in cell.arm.joints])
        if rig.simulation.time > seconds:
            rig.arm.stop()

    rig.mishap = stop
    assert rig.move().status == "stopped"
    assert (np.abs(np.diff(velocities, axis=0)) * 240 / 5 <= np.array(cell.arm.max_acceleration) * 1.001).all()
    dense = np.linspace(paths[-1].positions[:-1], paths[-1].positions[1:], 50).reshape(-1, 7)
    assert np.abs(dense - rig.arm.angles()).max(1).min() < 0.002


def test_a_resumed_plan_waits_only_for_the_pauses_that_are_left(cell):
    rig, waits = FaultyRig(cell), []
    rig.arm.halt.wait = lambda seconds: bool(waits.append(seconds))
    scene = rig.control("look").scene
    red = next(item.id for item in scene.objects if item.color == "red")
    rig.mishap = lambda rig: in_mid_air(rig) and rig.arm.stop()
    plan = Plan(moves=[Move(object=red, ends=[END], pause=7)], pause=3, scene=scene)
    assert rig.executor.execute(plan).status == "stopped"
    rig.mishap = lambda rig: None
    assert rig.control("resume").status == "done"
    assert waits == [7, 3]


@pytest.mark.parametrize(("x", "y", "yaw"), [(0.136, -0.146, 0.6), (-0.2, 0.1, -0.5), (0, 0, 0)])
def test_a_card_is_still_known_with_a_block_on_it(grounder, cell, x, y, yaw):
    scene = table(block("red", 0.2, 0.14, yaw=yaw), thing("card", "cyan", x, y, (0.063, 0.088, 0.002)))
    turn, end, _ = attempt(grounder, cell, scene, "put the red block on the cyan card", "red")
    assert (turn.status, len(turn.objects)) == ("done", 2), turn.message
    assert math.dist(end, (x, y, 0.022)) <= 0.005
