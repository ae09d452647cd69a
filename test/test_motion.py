import math
from random import Random

import numpy as np
import pytest
from things import block, table, thing

from benchmarks import optimum
from spatial_nlu.motion.kinematics import ToolPose
from spatial_nlu.motion.planner import MotionPlanner
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Move


@pytest.fixture(scope="module")
def planner(cell):
    return MotionPlanner(cell)


def plan(planner, scene, end):
    return planner.pick_and_place(scene, Move(object="red", ends=[end]), planner.kinematics.home)


def test_inverse_kinematics_is_exact_and_within_the_limits(planner):
    rng, arm = Random(0), planner.kinematics
    for _ in range(50):
        goal = ToolPose(
            np.array([rng.uniform(-0.28, 0.28), rng.uniform(-0.18, 0.18), rng.uniform(0.01, 0.2)]),
            rng.uniform(-2.6, -0.6),
        )
        angles = arm.solve(goal, arm.seed_for(goal))
        assert (arm.lower < angles).all() and (angles < arm.upper).all()
        assert [*arm.tool(angles).position, arm.tool(angles).yaw] == pytest.approx([*goal.position, goal.yaw], abs=2e-4)
    assert arm.solve(ToolPose(np.array([0, -0.5, 0.02]), -1.6), arm.home) is None


@pytest.mark.parametrize("seed", range(6))
def test_trajectories_keep_the_limits_and_join_up(planner, cell, seed):
    rng = Random(seed)
    start, end = ((rng.uniform(-0.27, 0.27), rng.uniform(-0.17, 0.17)) for _ in range(2))
    approach, _, delivery = plan(planner, table(block("red", *start, yaw=rng.uniform(-3, 3))), (*end, 0.02))
    resting = planner.kinematics.home
    for trajectory in (approach, delivery.carry, delivery.retreat):
        assert trajectory.positions[0] == pytest.approx(resting, abs=0.001)
        assert not trajectory.velocities[-1].any()
        rates, resting = trajectory.positions, trajectory.positions[-1]
        for limit in (cell.arm.max_velocity, cell.arm.max_acceleration, cell.arm.max_jerk):
            rates = np.diff(rates, axis=0) / (trajectory.times[1] - trajectory.times[0])
            assert (np.abs(rates) <= np.array(limit) * 1.001).all()
    assert resting == pytest.approx(planner.kinematics.home)


@pytest.mark.parametrize(("dx", "dy", "closing_axis"), [(0.042, 0, 1), (0, 0.042, 0)])
def test_the_fingers_close_along_the_free_axis(planner, dx, dy, closing_axis):
    _, hold, _ = plan(planner, table(block("red", 0, 0), block("1", dx, dy), block("2", -dx, -dy)), (0.2, 0, 0.02))
    closing = (math.sin(hold.yaw), math.cos(hold.yaw))
    assert abs(closing[closing_axis]) == pytest.approx(1)


HEMMED_IN = table(block("red", 0, 0), block("1", 0.042, 0), block("2", 0, 0.042))


@pytest.mark.parametrize(
    ("scene", "end", "reason"),
    [
        (HEMMED_IN, (0.2, 0, 0.02), "pick up the red block: the gripper would hit block"),
        (table(block("red", 0, 0, width=0.09)), (0.2, 0, 0.045), "wider than the fingers"),
        (table(block("red", 0, 0, width=0.002, size=(0.06, 0.09, 0.002))), (0.2, 0, 0.001), "too thin"),
        (table(block("red", 0, 0)), (0, -0.6, 0.02), "off the table"),
        (table(block("red", 0, 0)), (0, -0.15, 1.2), "there: it is out of reach"),
        (table(block("red", 0, 0), block("1", 0.2, 0)), (0.2, 0.01, 0.02), "would hit block 1"),
    ],
)
def test_an_impossible_move_is_refused_with_the_reason(planner, scene, end, reason):
    with pytest.raises(RefusedError, match=reason):
        plan(planner, scene, end)


def test_a_suction_cup_takes_what_fingers_cannot():
    assert plan(MotionPlanner(Cell.named("panda_suction")), HEMMED_IN, (0.2, 0, 0.02))[2].end == (0.2, 0, 0.02)


def test_a_load_is_carried_over_a_tall_obstacle(planner):
    wall = thing("box", "gray", 0, 0, (0.03, 0.3, 0.2))
    _, hold, delivery = plan(planner, table(block("red", -0.2, 0), wall), (0.2, 0, 0.02))
    path = np.array(
        [planner.collisions.carried(planner.collisions.load(hold), angles)[0] for angles in delivery.carry.positions]
    )
    assert path[np.abs(path[:, 0]) < 0.04, 2].min() > 0.22


@pytest.mark.parametrize("name", ["panda", "xarm6", "ur5e", "magician"])
def test_poses_worked_out_together_are_pybullets(name):
    arm = MotionPlanner(Cell.named(name)).kinematics
    path = np.random.default_rng(0).uniform(arm.lower, arm.upper, (10, len(arm.home)))
    for angles, tip in zip(path, arm.tips(path), strict=True):
        arm.set(angles)
        position, turn = arm.bullet.getLinkState(arm.robot.body, arm.robot.tip, computeForwardKinematics=True)[4:6]
        assert [*tip[:3, 3], *tip[:3, :3].flat] == pytest.approx(
            [*position, *arm.bullet.getMatrixFromQuaternion(turn)], abs=1e-5
        )


@pytest.mark.parametrize("seed", range(3))
def test_trajectories_are_near_the_optimum_and_never_pause(planner, cell, seed):
    rng = Random(f"optimum/{seed}")
    start, end = ((rng.uniform(-0.27, 0.27), rng.uniform(-0.17, 0.17)) for _ in range(2))
    approach, _, delivery = plan(planner, table(block("red", *start, yaw=rng.uniform(-3, 3))), (*end, 0.02))
    paths = approach, delivery.carry, delivery.retreat
    bounds = (optimum.without_jerk_limit, optimum.with_every_limit, lambda path, _: path.times[-1])
    unsmoothed, best, ours = (sum(bound(path, cell.arm) for path in paths) for bound in bounds)
    assert unsmoothed < best <= ours < 1.1 * best
    assert all(np.abs(path.velocities[4:-4]).max(1).min() > 0.1 for path in paths)
