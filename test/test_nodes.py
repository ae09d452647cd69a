"""The nodes as separate processes, on the real rclpy."""

import itertools
import json
import math
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from cells import COMMAND, Client, are_gone, children_of, node_pid, running
from geometry_msgs.msg import Point, PointStamped
from manual import ROOT, example
from PIL import Image
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

from spatial_nlu.nodes.base import LATCHED
from spatial_nlu.nodes.displays import transforms
from spatial_nlu.world.assets import asset
from spatial_nlu.world.scene import Scene

pytestmark = pytest.mark.usefixtures("ros")


@pytest.fixture(scope="class")
def served():
    environment = os.environ | {"ROS_AUTOMATIC_DISCOVERY_RANGE": "OFF"}  # what is inherited must not count
    with running([*COMMAND, *example("sim --serve").arguments, "--namespace", "cell_a"], env=environment) as process:
        yield process


@pytest.fixture(scope="class")
def client(served):
    return Client("cell_a")


class TestServedCell:
    def test_a_published_string_moves_a_block(self, client):
        client.send("put the red block left of the bowl")
        turn = client.result()
        assert turn["status"] == "done"
        assert math.dist(client.truth("red"), (0.05, 0.06, 0.02)) <= 0.005
        (seen,) = (pose for pose in turn["objects"] if [pose["id"]] == turn["moves"])
        assert math.dist(seen["position"], client.truth("red")) <= 0.002
        client.wait(lambda: client.poses)
        start, end = ((pose.position.x, pose.position.y) for pose in client.poses[-1].poses)
        assert (*start, *end) == pytest.approx((0.2, -0.11, 0.05, 0.06), abs=0.003)
        assert len(Scene.from_json(client.scenes[-1]).objects) == 7

    def test_each_node_is_a_process_that_keeps_to_localhost(self, served, client):
        environments = [Path(f"/proc/{pid}/environ").read_bytes().split(b"\0") for pid in children_of(served)]
        assert len(environments) == 6
        assert all(b"ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST" in environment for environment in environments)

    def test_bad_messages_are_answered_or_logged_and_the_next_is_served(self, client):
        for topic in ("plan", "grounding/request"):
            publisher = client.node.create_publisher(String, topic, 10)
            client.wait(publisher.get_subscription_count)
            publisher.publish(String(data="{not json"))
        for text, cause in (("", "empty"), ("x" * 5000, "limit"), ("put the banana in the bowl", "banana")):
            client.send(text)
            turn = client.result()
            assert turn["status"] == "refused" and cause in turn["message"]

    @pytest.mark.parametrize("by_words", [True, False])
    def test_stop_keeps_the_grip_calls_off_what_waits_and_resume_goes_on(self, client, by_words):
        x, y, _ = client.truth("twelve")
        client.send(f"move block 12 20 cm to the {'right' if by_words else 'left'}")
        client.send("put the green block in the bowl")
        client.wait(lambda: client.truth("twelve")[2] > 0.04)
        if by_words:
            client.send("stop!")
        else:
            assert client.call("stop").success
        assert [client.result()["status"] for _ in range(2 + by_words)] == ["stopped"] * (2 + by_words)
        halted, count = client.truth("twelve"), len(client.joints)
        client.wait(lambda: len(client.joints) > count + 5)
        assert np.abs(client.joints[-1].velocity).max() < 0.01
        assert halted[2] > 0.04 and client.truth("twelve") == pytest.approx(halted, abs=0.001)

        done = subprocess.run([*COMMAND, "resume", "--namespace", "cell_a"], capture_output=True, text=True, check=True)
        assert done.stdout == "I moved block 12.\n"
        assert math.dist(client.truth("twelve"), (x + (0.2 if by_words else -0.2), y, 0.02)) <= 0.005
        assert client.truth("green") == pytest.approx((-0.2, 0.1, 0.02), abs=0.001)

    def test_a_plan_that_arrives_twice_is_carried_out_once(self, client):
        outcomes, plans = [], client.node.create_publisher(String, "plan", 10)
        client.node.create_subscription(
            String, "outcome", lambda message: outcomes.append(json.loads(message.data)["id"]), 10
        )

        def send(key):
            plans.publish(String(data=json.dumps({"id": key, "control": "home"})))

        probes = (f"probe {n}" for n in itertools.count())
        client.wait(lambda: outcomes or send(next(probes)) or time.sleep(0.3))
        for key in ("twice", "between", "twice", "last"):
            send(key)
        client.wait(lambda: "last" in outcomes)
        assert [key for key in outcomes if "probe" not in key] == ["twice", "between", "last"]

    def test_a_restarted_executor_knows_what_the_last_one_held(self, served, client):
        start = client.truth("seven")
        client.send("put block 7 in the bowl")
        client.wait(lambda: client.truth("seven")[2] > 0.04)
        os.kill(node_pid(served, "executor"), signal.SIGKILL)
        assert client.result()["status"] == "failed"
        turn = client.say("put the green block in the bowl")
        assert turn["status"] == "refused" and "still holding block 7" in turn["message"]
        assert client.say("put it down")["status"] == "done"
        assert math.dist(client.truth("seven"), start) <= 0.005

    def test_rviz_gets_a_marker_for_each_object(self, client):
        arrays = []
        client.node.create_subscription(MarkerArray, "markers", arrays.append, 1)
        client.wait(lambda: arrays)
        labels = sorted(marker.text for marker in arrays[0].markers if marker.text)
        assert labels == sorted(item.label for item in Scene.from_json(client.scenes[-1]).objects)

    def test_detections_and_tf_are_published_where_their_packages_are(self, client):
        vision, tf = pytest.importorskip("vision_msgs.msg"), pytest.importorskip("tf2_msgs.msg")
        arrays, frames = [], []
        client.node.create_subscription(vision.Detection3DArray, "detections", arrays.append, 1)
        client.node.create_subscription(tf.TFMessage, "/tf_static", frames.append, LATCHED)
        client.wait(lambda: arrays and frames)
        assert "block 7" in [one.results[0].hypothesis.class_id for one in arrays[0].detections]
        assert [one.child_frame_id for one in frames[0].transforms] == ["table", "table_camera"]

    def test_an_utterance_that_arrives_twice_is_heard_once_and_a_point_joins_it(self, client):
        utterances = client.node.create_publisher(String, "utterance", 10)
        points = client.node.create_publisher(PointStamped, "pointing", 10)
        client.wait(lambda: utterances.get_subscription_count() > 1 and points.get_subscription_count())
        client.pause(1)
        points.publish(PointStamped(point=Point(x=-0.2, y=0.1)))
        client.pause(0.5)
        for key in ("a", "a", "b"):
            utterances.publish(String(data=json.dumps({"id": key, "text": "what am I pointing at?"})))
        first, second = client.result(), client.result()
        assert (first["id"], first["message"], second["id"]) == ("a", "You are pointing at the green block.", "b")

    def test_a_stop_in_other_words_does_not_wait_its_turn(self, client):
        client.send("put block 7 in the bowl")
        client.wait(lambda: client.truth("seven")[2] > 0.03)
        client.send("whoa, hold everything")
        assert [client.result()["status"] for _ in range(2)] == ["stopped", "stopped"]
        assert client.say("release")["status"] == "done"

    def test_a_control_word_that_waits_behind_a_stop_is_not_taken_for_another(self, client):
        client.send("put block 7 in the bowl")
        client.wait(lambda: client.truth("seven")[2] > 0.03)
        client.send("stop")
        client.send("release")
        assert [client.result()["status"] for _ in range(3)] == ["stopped", "stopped", "done"]

    def test_twenty_clients_get_a_bounded_queue_and_a_stop_jumps_it(self, client):
        senders = [client.node.create_publisher(String, "instruction", 10) for _ in range(20)]
        client.wait(lambda: all(sender.get_subscription_count() == 3 for sender in senders))
        client.pause(1)
        green = client.truth("green")
        client.send("wait 60 seconds, then put the green block in the bowl")
        client.wait(lambda: client.states[-1].get("step") == "waiting")
        texts = [f"move the green block {number} mm to the right" for number in range(200)]
        for sender, text in zip(itertools.cycle(senders), texts):
            sender.publish(String(data=text))
        busy = [client.result() for _ in range(200 - 16)]
        assert {(turn["status"], turn["message"]) for turn in busy} == {
            ("refused", "I am busy: 16 instructions are waiting.")
        }
        client.send("stop")
        stopped = [client.result() for _ in range(1 + 16 + 1)]
        assert {turn["status"] for turn in stopped} == {"stopped"}
        assert sorted(turn["text"] for turn in busy + stopped[1:-1]) == sorted(texts)
        assert client.truth("green") == pytest.approx(green, abs=0.001)
        assert client.say("home")["status"] == "done"

    def test_a_killed_commander_loses_no_instruction_and_repeats_none(self, served, client):
        x, y, z = client.truth("green")
        client.send("move the green block 4 cm to the right")
        client.wait(lambda: client.truth("green")[2] > 0.03)
        os.kill(node_pid(served, "commander"), signal.SIGKILL)
        client.send("how many bowls are there?")
        lost, late = client.result(), client.result()
        assert lost["status"] == "failed" and "not repeated" in lost["message"]
        assert (late["text"], late["status"]) == ("how many bowls are there?", "answered")
        client.pause(1.5)
        assert not client.results and math.dist(client.truth("green"), (x + 0.04, y, z)) <= 0.005

    def test_what_was_said_to_no_commander_is_called_off_by_a_stop(self, served, client):
        green = client.truth("green")
        os.kill(node_pid(served, "commander"), signal.SIGKILL)
        client.send("put the green block in the bowl")
        client.pause(0.1)
        assert client.call("stop").success
        assert client.result()["status"] == "failed"
        assert client.say("where is the bowl?")["status"] == "answered"
        assert client.truth("green") == pytest.approx(green, abs=0.001)

    def test_no_node_outlives_a_killed_parent(self, served, client):
        nodes = children_of(served)
        served.kill()
        assert are_gone(nodes)


def test_sim_prints_true_poses_under_the_files_ids_and_records(tmp_path):
    (tmp_path / "config").symlink_to(ROOT / "config")
    done = subprocess.run(
        [*COMMAND, *example("sim --scene").arguments, "--record", "a.gif"],
        cwd=tmp_path,
        capture_output=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    asked, moved = map(json.loads, done.stdout.splitlines())
    assert (asked["status"], asked["moves"], moved["status"], moved["moves"]) == ("asked", [], "done", ["big_yellow"])
    assert (
        math.dist(
            next(pose["position"] for pose in moved["objects"] if pose["id"] == "big_yellow"), (0.15, 0.06, 0.028)
        )
        <= 0.005
    )
    assert Image.open(tmp_path / "a.gif").n_frames > 20


def test_ctrl_c_halts_the_arm_with_its_load_and_leaves_no_process():
    with running(
        [*COMMAND, "sim", "--serve", "--json", "--namespace", "cell_b", "--say", "put block 7 in the bowl"]
    ) as process:
        client, nodes = Client("cell_b"), children_of(process)
        client.wait(lambda: client.truth("seven")[2] > 0.04)
        process.send_signal(signal.SIGINT)
        turn = json.loads(process.stdout.readline())
        assert process.wait(60) == 130
    assert (turn["status"], turn["moves"]) == ("stopped", ["seven"])
    assert next(pose["position"] for pose in turn["objects"] if pose["id"] == "seven")[2] > 0.04
    assert are_gone(nodes)


def test_a_missing_model_ends_sim_with_a_message():
    done = subprocess.run(
        [*COMMAND, "sim", "--weights", "gone.safetensors", "--say", "hello"],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1
    assert "gone.safetensors is missing" in done.stderr and "Traceback" not in done.stderr


def test_the_launch_file_starts_the_same_cell():
    pytest.importorskip("launch_ros")
    launch = ["ros2", "launch", str(asset("launch", "sim.launch.py")), "namespace:=launched"]
    with running(launch):
        client = Client("launched")
        client.send("put the red block in the bowl")
        assert client.result()["status"] == "done"
        assert math.dist(client.truth("red"), (0.15, 0.06, 0.023)) <= 0.005


def test_the_tables_frames_lead_back_to_the_arms_base(cell):
    to_table, to_camera = transforms(cell)
    assert (to_table.header.frame_id, to_table.child_frame_id) == ("panda_link0", "table")
    shift = to_table.transform.translation
    assert (shift.x, shift.y, shift.z) == pytest.approx((0.44, 0, 0.2), abs=1e-6)
    assert to_camera.transform.translation.z == cell.camera.position[2]


def test_a_task_and_its_lessons_go_through_the_nodes_and_outlast_them(home):
    def run(*texts):
        options = [word for text in texts for word in ("--say", text)]
        done = subprocess.run([*COMMAND, "sim", "--json", *options], capture_output=True, text=True, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    taught = run("call the red block Bob", "to flip something means swap it with block 7")
    (flipped,) = run("flip Bob")
    assert [turn["status"] for turn in (*taught, flipped)] == ["done"] * 3
    assert flipped["moves"] == ["red", "seven", "red"]
    (red,) = (pose["position"] for pose in flipped["objects"] if pose["id"] == "red")
    assert math.dist(red, (-0.08, -0.1, 0.02)) < 0.005


def test_piped_lines_are_carried_out_and_a_node_is_restarted_between_them():
    with subprocess.Popen(
        [*COMMAND, "sim", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def say(text):
            print(text, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["status"]

        assert say("\ufeffwhere is the bowl?\r") == "answered"
        os.kill(first := node_pid(process, "grounder"), signal.SIGKILL)
        deadline = time.monotonic() + 60
        while node_pid(process, "grounder") in (first, None):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert say("put the red block in the bowl") == "done"
    assert process.returncode == 0
