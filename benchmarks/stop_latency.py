"""From sending a stop to hearing the halt command on the simulated arm's topic, with every node running."""

import os
import statistics
import subprocess
import sys
import time
from random import Random

import rclpy
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory

from spatial_nlu.nodes.base import LATCHED, QUEUED

STOPS = 12


def measure(node):
    ready, results, halts, moves = [], [], [], []
    words, service = node.create_publisher(String, "instruction", QUEUED), node.create_client(Trigger, "stop")
    node.create_subscription(Empty, "ready", ready.append, LATCHED)
    node.create_subscription(String, "result", results.append, QUEUED)
    node.create_subscription(
        JointTrajectory,
        "arm_controller/joint_trajectory",
        lambda path: (halts if len(path.points) == 1 else moves).append(time.perf_counter()),
        QUEUED,
    )

    def wait(is_over):
        deadline = time.monotonic() + 60
        while not is_over():
            assert time.monotonic() < deadline
            rclpy.spin_once(node, timeout_sec=0.01)

    def wait_until(instant):
        wait(lambda: time.perf_counter() > instant)

    wait(lambda: ready and service.service_is_ready() and words.get_subscription_count() > 1)
    ways = {
        "the service": lambda: service.call_async(Trigger.Request()),
        "the word": lambda: words.publish(String(data="stop")),
    }
    rng = Random(0)
    for name, stop in ways.items():
        delays = []
        for _ in range(STOPS):
            moves.clear()
            results.clear()
            words.publish(String(data="put the red block in the bowl"))
            wait(lambda: moves)
            wait_until(moves[0] + rng.uniform(0.05, 2.2))  # reaching, grasping or carrying
            halts.clear()
            start = time.perf_counter()
            stop()
            wait(lambda: halts)
            delays.append(1000 * (halts[0] - start))
            wait(lambda name=name: len(results) == 1 + (name == "the word"))
            results.clear()
            words.publish(String(data="release"))
            wait(lambda: results)
        print(f"by {name:<12} median {statistics.median(delays):4.1f} ms   worst {max(delays):4.1f} ms of {STOPS}")


def main():
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"], namespace = "LOCALHOST", f"bench_{os.getpid()}"
    command = [sys.executable, "-m", "spatial_nlu", "sim", "--serve", "--namespace", namespace]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as cell:
        rclpy.init()
        try:
            measure(rclpy.create_node("bench", namespace=namespace))
        finally:
            cell.terminate()


if __name__ == "__main__":
    main()
