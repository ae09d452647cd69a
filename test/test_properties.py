"""What must hold for any input. The examples are drawn in the same order on every run."""

import math
import os
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, event, given, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from scipy.spatial.transform import Rotation
from things import block, bowl, table

from spatial_nlu.motion.kinematics import ToolPose
from spatial_nlu.motion.planner import MotionPlanner
from spatial_nlu.motion.timing import timed
from spatial_nlu.perception.lens import pinhole
from spatial_nlu.perception.view import View
from spatial_nlu.planning.arranging import Stage, moves_for
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.room import Limits
from spatial_nlu.world.bodies import collision_shape, yaw_quaternion
from spatial_nlu.world.braking import braking
from spatial_nlu.world.cell import CameraConfig, Cell, KeepOut, Safety
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.frame import Frame, Joints
from spatial_nlu.world.geometry import SLACK, fits_inside, footprint, is_on_table, overlapping, resting_on
from spatial_nlu.world.messages import Move
from spatial_nlu.world.relations import HEADINGS, NEAR, gap, holds, support_of
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.topology import CONVERSE, rcc8

PANDA = Cell.named()


@pytest.fixture(autouse=True, scope="module")
def same_examples_whatever_is_imported():
    """Hypothesis also draws on the constants that it finds in our source."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(providers, "_get_local_constants", providers.Constants)
        yield


def examples(count):
    """PROPERTY_EXAMPLES=10 draws ten times as many."""
    count *= int(os.environ.get("PROPERTY_EXAMPLES", 1))
    return settings(max_examples=count, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def lengths(least, most):
    """Whole millimetres, in metres."""
    return st.integers(least, most).map(lambda millimetres: millimetres / 1000)


ANGLES = st.integers(-180, 180).map(math.radians)
SPOTS = st.tuples(lengths(-270, 270), lengths(-170, 170))


@st.composite
def objects(draw, key="a"):
    shape = draw(st.sampled_from(["box", "box", "box", "cylinder", "sphere", "bowl", "tray"]))
    width, depth, height = draw(st.tuples(*[lengths(25, 55)] * 3))
    size = {
        "cylinder": (width, width, height),
        "sphere": (width,) * 3,
        "bowl": (3 * width, 3 * width, height),
        "tray": (3 * width, 3 * depth, 0.02),
    }.get(shape, (width, depth, height))
    position = (*draw(SPOTS), size[2] / 2)
    return SceneObject(id=key, label=f"{shape} {key}", shape=shape, position=position, size=size, yaw=draw(ANGLES))


@st.composite
def tables(draw):
    """Things that stand apart, or on or in an earlier one."""
    scene = table()
    for key in "1234567"[: draw(st.integers(3, 7))]:
        item, base = draw(objects(key)), scene.find(str(draw(st.integers(1, 12))))
        others = scene.objects
        if base and base.shape != "sphere" and not item.is_container and not resting_on(base, scene):
            item, others = item.at((*base.position[:2], base.seat + item.size[2] / 2)), scene.others(base.id)
            if base.is_container and not fits_inside(item, base, 0):
                continue
        if is_on_table(item, scene) and all(gap(item, one) > SLACK for one in others):
            scene = scene.with_objects([*scene.objects, item])
    assume(len(scene.objects) > 1)
    return scene


def carried(item, turn, shift):
    """With the whole table, about its middle."""
    return item.at(Rotation.from_euler("z", turn).apply(item.position) + np.array([*shift, 0]), item.yaw + turn)


@examples(25)
@given(st.tuples(lengths(-400, 400), lengths(-700, 0), lengths(700, 1500)), SPOTS, ANGLES)
def test_the_camera_sees_each_point_of_the_table_where_it_is(position, target, roll):
    camera = CameraConfig(position=position, looks_at=(*target, 0), resolution=(200, 150), roll=roll)
    rotation, intrinsics = camera.rotation, pinhole((150, 200), 0.7)
    assert rotation @ rotation.T == pytest.approx(np.eye(3)) and np.linalg.det(rotation) == pytest.approx(1)
    rows, columns = np.indices((150, 200))
    rays = np.stack([columns, rows, np.ones_like(rows)], -1) @ np.linalg.inv(intrinsics).T @ rotation.T
    frame = Frame(np.full((150, 200, 3), 150, np.uint8), np.float32(-position[2] / rays[..., 2]), intrinsics, 0)
    view = View(frame, PANDA.model_copy(update={"camera": camera}))
    assert np.abs(view.xyz[2, 1:-1, 1:-1]).max() < 1e-3
    assert view.project(np.array([*target, 0]))[0] == pytest.approx([99.5, 74.5], abs=0.01)
    assert view.project(view.points(np.array([30 * 200 + 170])))[0][0] == pytest.approx([170, 30], abs=0.01)


@examples(5)
@given(SPOTS, ANGLES, st.tuples(*[st.floats(-0.05, 0.05, allow_subnormal=False)] * 2))
def test_the_tool_in_the_base_frame_does_not_depend_on_where_the_base_is(spot, yaw, tilt):
    arm = PANDA.arm.model_copy(update={"base": (*spot, 0.1), "base_yaw": yaw, "base_tilt": tilt})
    moved, usual = MotionPlanner(PANDA.model_copy(update={"arm": arm})).kinematics, planner("panda").kinematics
    assert moved.tool_in_base(usual.home) == pytest.approx(usual.tool_in_base(usual.home), abs=1e-5)


@examples(60)
@given(st.sampled_from(["panda", "xarm6", "ur5e"]), SPOTS, lengths(10, 250), ANGLES)
def test_a_solved_pose_is_the_one_that_was_asked_for(name, spot, height, yaw):
    arm, goal = planner(name).kinematics, ToolPose(np.array([*spot, height]), yaw)
    angles = arm.solve(goal, arm.seed_for(goal))
    assume(angles is not None)
    assert (arm.lower <= angles).all() and (angles <= arm.upper).all()
    assert arm.tool(angles).position == pytest.approx(goal.position, abs=1e-4)
    assert abs(math.remainder(arm.tool(angles).yaw - yaw, math.tau)) < 1e-3


@examples(100)
@given(objects("a"), objects("b"), st.tuples(*[lengths(-90, 90)] * 2), ANGLES, SPOTS)
def test_two_outlines_agree_about_each_other_wherever_the_table_is(first, second, offset, turn, shift):
    second = second.at((*np.add(first.position[:2], offset), second.position[2]))
    distance = gap(first, second)
    assert distance == pytest.approx(gap(second, first))
    assert distance == pytest.approx(gap(carried(first, turn, shift), carried(second, turn, shift)), abs=1e-9)
    assert bool(overlapping(first, [second])) == footprint(first, -SLACK).intersects(footprint(second))
    assert rcc8(footprint(first), footprint(second), SLACK) == CONVERSE[rcc8(*map(footprint, (second, first)), SLACK)]
    assert not (fits_inside(first, second) and fits_inside(second, first))


@examples(100)
@given(objects("a"), objects("b"))
def test_a_quarter_turn_of_the_table_turns_each_direction_into_the_next(first, second):
    turned = [carried(item, math.pi / 2, (0, 0)) for item in (first, second)]
    words = ["right", "behind", "left", "front"]
    before, after = ([holds(word, *pair, table(*pair)) for word in words] for pair in ((first, second), turned))
    assert after == before[-1:] + before[:-1]
    assert not (before[0] and before[2]) and not (before[1] and before[3])


@examples(30)
@given(tables())
def test_a_scene_is_the_same_after_a_trip_through_json(scene):
    assert Scene.from_json(scene.model_dump_json()) == scene


@st.composite
def tasks(draw):
    scene, facts, is_ordered = draw(tables()), [], draw(st.booleans())
    for _ in range(draw(st.integers(1, 4))):
        item, *others = draw(st.permutations(scene.objects))
        kind = draw(st.sampled_from([*HEADINGS, "on", "on", "near", "touching", "far", "between", "table"]))
        kind = "in" if kind == "on" and others[0].is_container else kind
        count = {"table": 0, "between": 2}.get(kind, 1)
        if count <= len(others):
            is_denied = kind in (*HEADINGS, "on", "in", "near", "touching") and draw(st.integers(0, 7)) == 7
            facts.append(Fact(kind, item, tuple(others[:count]), is_ordered=is_ordered, is_denied=is_denied))
    return scene, facts


def is_true(fact, scene):
    item, others = scene[fact.item.id], [scene[one.id] for one in fact.others]
    if fact.kind == "table":
        return support_of(item, scene) is None
    distance = footprint(item).distance(footprint(others[0]))
    if fact.kind == "far":
        return distance > 0.1
    if fact.is_support:  # perhaps on top of something else that is
        below = support_of(item, scene)
        return holds(fact.kind, item, others[0], scene) or (below and is_true(replace(fact, item=below), scene))
    if fact.kind in ("near", "touching") and not fact.is_denied:
        return distance <= NEAR if fact.kind == "near" else gap(item, others[0]) <= 2 * SLACK
    return holds(fact.kind, item, others[0], scene, *others[1:]) != fact.is_denied


@examples(120)
@given(tasks())
def test_a_stage_is_refused_or_else_each_move_is_possible_and_the_facts_end_true(task):
    scene, facts = task
    try:
        moves = moves_for(Stage(facts), scene, Limits())
    except RefusedError:
        return event("refused")
    for move in moves:
        assert resting_on(scene[move.object], scene) == []
        scene = move.made_in(scene)
        item = scene[move.object]
        in_the_way = [one for one in overlapping(item, scene.objects) if one.top > item.bottom + SLACK]
        assert is_on_table(item, scene) and all(fits_inside(item, one) for one in in_the_way)
        assert abs(item.bottom) < SLACK or support_of(item, scene)
    assert [str(fact) for fact in facts if not is_true(fact, scene)] == []


@pytest.mark.parametrize("is_ordered", [False, True])
@pytest.mark.parametrize("kind", ["touching", "near", "left"])
@pytest.mark.parametrize("pair", [("red", "green"), ("green", "red"), ("red", "bowl")])
def test_one_relation_is_made_true_of_piled_turned_and_round_things(pair, kind, is_ordered):
    scene = table(block("red", 0, 0, yaw=0.5), block("green", 0, 0, 0.04, yaw=0.2), bowl(0.18, 0.1))
    fact = Fact(kind, scene[pair[0]], (scene[pair[1]],), is_ordered=is_ordered)
    for move in moves_for(Stage([fact]), scene, Limits()):
        scene = move.made_in(scene)
    assert holds(kind, scene[pair[0]], scene[pair[1]], scene)


@cache
def planner(name):
    post = KeepOut(name="post", low=(0.05, 0.1, 0), high=(0.1, 0.15, 0.15))
    made = MotionPlanner(Cell.named(name).model_copy(update={"safety": Safety(keep_out=[post])}))
    made.arm, made.post = Cell.named(name).arm, post.solid
    return made


def check_rates(trajectory, arm, speed):
    assert (np.diff(trajectory.times, prepend=0) > 0).all() and not trajectory.velocities[-1].any()
    assert (np.abs(trajectory.velocities) <= np.array(arm.max_velocity) * speed * 1.001).all()
    rates, period = np.pad(trajectory.positions, ((0, 3), (0, 0)), "edge"), np.diff(trajectory.times).max(initial=0.02)
    for order, limit in enumerate((arm.max_velocity, arm.max_acceleration, arm.max_jerk), 1):
        rates = np.diff(rates, axis=0) / period
        assert (np.abs(rates) <= np.array(limit) * speed**order * 1.001).all()


def joint_vectors(most):
    return st.lists(st.floats(-most, most, allow_subnormal=False), min_size=7, max_size=7).map(np.array)


@examples(50)
@given(st.lists(joint_vectors(2), min_size=2, max_size=4), st.floats(0.2, 1), st.floats(0.1, 10))
def test_any_path_is_timed_within_the_limits(corners, speed, rounding):
    trajectory = timed(np.array(corners), PANDA.arm, speed, rounding ** np.arange(len(corners)))
    check_rates(trajectory, PANDA.arm, speed)
    assert trajectory.positions[[0, -1]] == pytest.approx(np.array([corners[0], corners[-1]]), abs=1e-3)


@examples(50)
@given(joint_vectors(2), joint_vectors(2))
def test_braking_never_reverses_or_asks_too_much(angles, velocities):
    names = PANDA.arm.joints
    stop = braking(Joints(*(dict(zip(names, one, strict=True)) for one in (angles, velocities)), 0), PANDA.arm)
    assert (np.abs(velocities) / stop.times[0] <= np.array(PANDA.arm.max_acceleration) * 1.001).all()
    assert ((stop.positions[0] - angles) * velocities >= 0).all() and not stop.velocities.any()


@examples(15)
@given(st.sampled_from(["panda", "panda_suction", "xarm6"]), tables(), SPOTS, st.none() | ANGLES, st.floats(0.5, 1))
def test_a_move_is_refused_or_else_within_the_limits_and_clear_of_the_scene(name, scene, spot, yaw, speed):
    """Measured between real bodies at every point, and not by the planner's own checks."""
    motion, item = planner(name), scene.objects[-1]
    arm, bullet, robot = motion.kinematics, motion.kinematics.bullet, motion.kinematics.robot
    motion.speed, end = speed, (*spot, item.size[2] / 2)
    try:
        approach, grip, delivery = motion.pick_and_place(scene, Move(object=item.id, ends=[end], yaw=yaw), arm.home)
    except RefusedError:
        return event("refused")
    load, *obstacles = (
        bullet.createMultiBody(0, collision_shape(bullet, one), -1, one.position, yaw_quaternion(one.yaw))
        for one in (item, motion.post, *scene.others(item.id))
    )
    try:
        for trajectory in (approach, delivery.carry, delivery.retreat):
            is_carried = trajectory is delivery.carry
            check_rates(trajectory, motion.arm, speed)
            assert (arm.lower <= trajectory.positions).all() and (trajectory.positions <= arm.upper).all()
            for finger in robot.fingers:
                bullet.resetJointState(robot.body, finger, (grip.width if is_carried else grip.opening) / 2)
            for angles in trajectory.positions:
                arm.set(angles)
                assert arm.tool(angles).position[2] > 0
                assert not any(bullet.getClosestPoints(robot.body, one, 0) for one in obstacles)
                if is_carried:
                    pose = motion.collisions.carried(motion.collisions.load(grip), angles)
                    bullet.resetBasePositionAndOrientation(load, *pose)
                    assert all(hit[8] > -0.0025 for one in obstacles for hit in bullet.getClosestPoints(load, one, 0))
        assert pose[0] == pytest.approx(end, abs=0.001)
    finally:
        for body in (load, *obstacles):
            bullet.removeBody(body)
