"""Starting cells as processes, and using them as an integrator's own node would."""

import contextlib
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import rclpy
import yaml
from geometry_msgs.msg import PoseArray
from sensor_msgs.msg import JointState
from std_msgs.msg import Bool, Empty, String
from std_srvs.srv import SetBool, Trigger

from spatial_nlu.nodes.base import LATCHED
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.scene import Scene

COMMAND = [sys.executable, "-m", "spatial_nlu"]


class Client:
    def __init__(self, namespace, is_whole=True):
        self.node = rclpy.create_node("test_client", namespace=namespace)
        self.results, self.joints, self.poses, self.scenes, ready = [], [], [], [], []
        self.instruction = self.node.create_publisher(String, "instruction", 10)
        self.node.create_subscription(
            String, "result", lambda message: self.results.append(json.loads(message.data)), 1000
        )
        self.node.create_subscription(String, "scene", lambda message: self.scenes.append(message.data), LATCHED)
        self.node.create_subscription(JointState, "joint_states", self.joints.append, 1)
        self.node.create_subscription(PoseArray, "start_end", self.poses.append, LATCHED)
        self.node.create_subscription(Empty, "ready", ready.append, LATCHED)
        self.events, self.states = [], []
        self.node.create_subscription(String, "events", lambda message: self.events.append(message.data), 100)
        self.node.create_subscription(
            String, "arm_state", lambda message: self.states.append(json.loads(message.data)), LATCHED
        )
        self._faults = self.node.create_publisher(String, "inject", 10)
        self.wait(lambda: not is_whole or (ready and self.instruction.get_subscription_count() >= 3))

    def wait(self, is_over):
        deadline = time.monotonic() + 90
        while not is_over():
            assert time.monotonic() < deadline
            rclpy.spin_once(self.node, timeout_sec=0.05)

    def send(self, text):
        self.instruction.publish(String(data=text))

    def result(self):
        self.wait(lambda: self.results)
        return self.results.pop(0)

    def say(self, text):
        self.send(text)
        return self.result()

    def pause(self, seconds):
        until = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() > until)

    def inject(self, fault):
        """Into the test controller."""
        self.wait(
            lambda: (
                self._faults.get_subscription_count()
                and self.node.count_publishers(self.node.resolve_topic_name("events"))
            )
        )
        self.events.clear()
        while not any(event.startswith("injected") for event in self.events):
            self._faults.publish(String(data=fault))
            self.pause(0.1)

    def wait_for_rest(self):
        self.joints.clear()
        self.wait(lambda: len(self.joints) > 5 and np.abs([state.velocity for state in self.joints[-5:]]).max() < 0.01)
        return list(self.joints[-1].position)

    def confirm(self, is_on):
        """Sets the mode, and returns what it was."""
        modes = []
        subscription = self.node.create_subscription(Bool, "confirming", modes.append, LATCHED)
        self.wait(lambda: modes)
        self.node.destroy_subscription(subscription)
        assert self.call("confirm", SetBool, data=is_on).success
        return modes[0].data

    def call(self, service, kind=Trigger, **request):
        client = self.node.create_client(kind, service)
        self.wait(client.service_is_ready)
        reply = client.call_async(kind.Request(**request))
        self.wait(reply.done)
        self.node.destroy_client(client)
        return reply.result()

    def truth(self, object_id):
        return Scene.from_json(self.call("sim/truth").message)[object_id].position


def children_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def are_gone(pids):
    def is_running(pid):
        with contextlib.suppress(OSError):
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"

    deadline = time.monotonic() + 30
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return len(pids) >= 5 and not any(map(is_running, pids))


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(60)


def node_pid(process, name):
    def is_it(pid):
        with contextlib.suppress(OSError):
            return name.encode() in Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0")

    return next((int(pid) for pid in children_of(process) if is_it(pid)), None)


GRIPPERS = {
    "gripper_command": {"name": "plain"},
    "parallel_gripper_command": {"name": "parallel"},
    "franka": {"name": "franka"},
    "set_bool": {"name": "vacuum"},
    "ur_io": {"name": "set_io", "pin": 3},
}


def wired(kind="gripper_command"):
    """A shipped cell, wired to the test controller."""
    has_fingers = kind not in ("set_bool", "ur_io")
    gripper = {
        "kind": kind,
        **GRIPPERS[kind],
        **({"joint": "drive_joint", "open": 0, "closed": 0.85} if has_fingers else {}),
    }
    topics = ["joint_states", "gripper/joint_states"]
    driver = {"kind": "ros2_control", "controller": "arm", "gripper": gripper, "joint_states": topics}
    return Cell.parse(Cell.named("panda" if has_fingers else "panda_suction").model_dump() | {"driver": driver})


def saved(record, path):
    path.write_text(yaml.safe_dump(record.model_dump(mode="json")))
    return str(path)


def controller(namespace, cell_file, scene_file, prefix=()):
    parameters = ["-p", f"cell:={cell_file}", "-p", f"scene:={scene_file}", "-r", f"__ns:=/{namespace}"]
    return running([*prefix, sys.executable, str(Path(__file__).with_name("controller.py")), "--ros-args", *parameters])
