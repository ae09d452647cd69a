import dataclasses
import math
from random import Random

import numpy as np
import pytest
from things import block, bowl, table, thing

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.motion.kinematics import Kinematics, ToolPose
from spatial_nlu.perception.detector import Detector
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.training.evaluate_detector import evaluate_detector, pair_up, with_webcam
from spatial_nlu.training.rig import Rig
from spatial_nlu.training.tabletops import random_conditions
from spatial_nlu.world.bodies import yaw_quaternion
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.frame import Trajectory
from spatial_nlu.world.looks import PALETTE

SCENES = {
    "every number, packed": table(
        *(block(str(n + 1), 0.0436 * (n % 5), 0.0436 * (n // 5) - 0.1, yaw=n * math.pi / 2) for n in range(20))
    ),
    "every colour": table(
        *(block(color, 0.1 * (n % 5) - 0.2, 0.1 * (n // 5) - 0.1, yaw=0.2 * n) for n, color in enumerate(PALETTE))
    ),
    "touching twins": table(block("red", 0, 0), block("red_2", 0.04, 0), block("red__2", 0, 0.04)),
    "a tower": table(
        *(block(number, 0, 0, 0.04 * level, yaw=0.3) for level, number in enumerate(["6", "9", "16", "1"]))
    ),
    "a pyramid": table(
        *(block(str(3 * row + n + 1), 0.042 * (n + row / 2), 0, 0.04 * row) for row in range(3) for n in range(3 - row))
    ),
    "containers": table(
        bowl(-0.15, 0),
        block("blue", -0.15, 0, 0.003),
        thing("tray", "green", 0.12, 0, (0.2, 0.14, 0.02), yaw=0.2),
        block("3", 0.1, 0, 0.003),
    ),
    "other shapes": table(
        thing("card", "white", -0.2, 0, (0.063, 0.088, 0.001), yaw=0.3),
        thing("cylinder", "red", -0.05, 0, (0.05, 0.05, 0.07)),
        thing("sphere", "green", 0.05, 0.1, (0.05, 0.05, 0.05)),
        block("purple", 0.2, 0, size=(0.1, 0.03, 0.04), yaw=0.5),
        block("orange", 0.05, -0.1, width=0.07, size=(0.03, 0.03, 0.07)),
    ),
    "an empty table": table(),
}


@pytest.mark.parametrize("name", SCENES)
def test_it_finds_every_object_in_a_noisy_frame(cell, name):
    simulation = Simulation(cell, SCENES[name])
    seen = Detector(cell).see(simulation.camera.capture(0, random_conditions(Random(name))))
    assert len(seen.objects) == len(SCENES[name].objects)
    for pairing in pair_up(simulation.truth(), seen):
        assert pairing.is_named_right and pairing.error <= 0.002, pairing
        assert sorted(pairing.found.size) == pytest.approx(sorted(pairing.true.size), abs=0.003)
        if not pairing.true.is_round:
            assert math.remainder(pairing.found.yaw - pairing.true.yaw, math.pi / 2) == pytest.approx(0, abs=0.04)


def test_random_scenes():
    figures = evaluate_detector(15, seed=7)
    assert figures["both"] >= 0.97


def move_by_hand(simulation, object_id, position):
    simulation.bullet.resetBasePositionAndOrientation(simulation.bodies[object_id], position, yaw_quaternion(0))


def test_ids_follow_objects_and_hidden_ones_are_remembered(cell):
    scene = table(
        block("red", -0.1, 0),
        block("red_2", 0.1, 0.05, width=0.025),
        block("red__2", -0.2, 0),
        block("blue", 0.2, -0.1, width=0.09),
    )
    simulation, detector = Simulation(cell, scene), Detector(cell)

    def look():
        return detector.see(simulation.camera.capture(0))

    ids = {pairing.true.id: pairing.found.id for pairing in pair_up(scene, look())}
    move_by_hand(simulation, "red", (-0.25, 0.1, 0.02))
    move_by_hand(simulation, "blue", (0.1, -0.009, 0.045))
    seen = look()
    assert seen[ids["red"]].position == pytest.approx((-0.25, 0.1, 0.02), abs=0.002)
    assert seen[ids["red_2"]].position == pytest.approx(scene["red_2"].position, abs=0.002)
    assert [item.id for item in seen.objects if item.hidden] == [ids["red_2"]]

    move_by_hand(simulation, "red", (2, 0, 0))
    assert look().find(ids["red"]) is None
    move_by_hand(simulation, "red", (0, 0.15, 0.02))
    assert {item.id for item in look().objects} == set(ids.values())


@pytest.mark.parametrize("push", [0, 0.008])
def test_a_sliver_changes_a_known_pose_only_if_it_shows_a_move(cell, push):
    behind, top = block("1", 0.0625, -0.0172, yaw=-0.354), block("7", -0.15, -0.1)
    tower = block("5", 0.062, -0.0801, yaw=-0.63), block("12", 0.0626, -0.0809, 0.04, yaw=-0.414)
    simulation, detector = Simulation(cell, table(behind, top, *tower)), Detector(cell)
    detector.see(simulation.camera.capture(0))
    behind = behind.at((0.0625 + push, -0.0172, 0.02))
    for item in (behind, top.at((0.0629, -0.0806, 0.1), -0.022)):
        simulation.bullet.resetBasePositionAndOrientation(
            simulation.bodies[item.id], item.position, yaw_quaternion(item.yaw)
        )
    seen = next(item for item in detector.see(simulation.camera.capture(1)).objects if item.label == "block 1")
    if push:
        assert seen.position[0] > 0.0625 + push / 2
    else:
        assert math.dist(seen.position, behind.position) < 0.001 and seen.yaw == pytest.approx(behind.yaw, abs=0.03)


@pytest.mark.parametrize("seed", [10, 23, 1081])
def test_a_corner_that_shows_past_a_new_tower_is_no_small_block(cell, seed):
    rng = Random(seed)
    x, y = rng.uniform(-0.15, 0.15), rng.uniform(-0.1, 0.05)
    behind = block("1", x + rng.uniform(-0.02, 0.02), y + rng.uniform(0.058, 0.09), yaw=rng.uniform(-0.7, 0.7))
    others = block("7", -0.26, -0.15), block("12", 0.26, -0.15), block("5", x, y, yaw=rng.uniform(-0.7, 0.7))
    simulation, detector = Simulation(cell, table(behind, *others)), Detector(cell)
    detector.see(simulation.camera.capture(0))
    for key, z in (("12", 0.06), ("7", 0.1)):
        turn = yaw_quaternion(rng.uniform(-0.7, 0.7))
        simulation.bullet.resetBasePositionAndOrientation(simulation.bodies[key], (x, y, z), turn)
        scene = detector.see(simulation.camera.capture(1))
    seen = next(item for item in scene.objects if item.label == "block 1")
    assert math.dist(seen.position, behind.position) < 0.002


def test_the_arm_is_no_object_and_what_it_hides_is_remembered(cell, demo):
    simulation, detector, arm = Simulation(cell, demo), Detector(cell), Kinematics(cell)
    before = detector.see(simulation.camera.capture(0))
    pose = ToolPose(np.array([-0.07, -0.06, 0.08]), -math.pi / 2)
    simulation.controller.follow(
        Trajectory(np.array([1.5]), arm.solve(pose, arm.seed_for(pose))[None], np.zeros((1, 7)))
    )
    simulation.step(400)
    after = detector.see(simulation.camera.capture(1))
    assert any(item.hidden for item in after.objects)
    assert [item.id for item in after.objects] == [item.id for item in before.objects]
    assert all(math.dist(item.position, before[item.id].position) < 0.002 for item in after.objects)


def test_depth_in_the_wrong_units_is_reported(cell, demo):
    frame = Simulation(cell, demo).camera.capture(0)
    with pytest.raises(InputError, match="depth's units"):
        Detector(cell).see(dataclasses.replace(frame, depth=frame.depth * 1000))


def test_a_webcam_finds_a_flat_scene_without_depth():
    assert evaluate_detector(8, seed=3, has_depth=False)["both"] == 1


def test_a_webcam_does_the_main_job_and_waits_for_a_hand(grounder, cell):
    rig = Rig(with_webcam(cell), table(block("red", -0.15, -0.05), bowl(0.1, 0), flat=True))
    conversation, bullet = Conversation(grounder, rig.executor), rig.simulation.bullet
    conversation.say("where is the red block")
    hand = bullet.createVisualShape(bullet.GEOM_BOX, halfExtents=(0.15, 0.03, 0.02), rgbaColor=(0.9, 0.6, 0.6, 1))
    hand = bullet.createMultiBody(0, -1, hand, (-0.3, 0.12, 0.1))
    rig.forget_frame()
    assert "reaching over" in conversation.say("put the red block in the bowl").message
    bullet.removeBody(hand)
    rig.forget_frame()
    turn = conversation.say("put the red block in the bowl")
    assert turn.status == "done", turn.message
    assert rig.simulation.truth()["red"].position == pytest.approx((0.1, 0, 0.023), abs=0.003)


@pytest.mark.parametrize("height", [0.04, 0.07, 0.1])
def test_a_tall_cylinder_stands_on_the_table(cell, height):
    (seen,) = Rig(cell, table(thing("cylinder", "red", 0, -0.1, (0.04, 0.04, height)))).look().objects
    assert (seen.shape, seen.bottom, seen.top) == (
        "cylinder",
        pytest.approx(0, abs=0.002),
        pytest.approx(height, abs=0.002),
    )
