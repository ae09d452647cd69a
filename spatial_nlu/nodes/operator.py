"""A client of a running cell: what the command line uses in place of a person at the topics."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger

from spatial_nlu.nodes.base import LATCHED, QUEUED
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.messages import Turn

_DISCOVERY_SECONDS = 10.0


class Operator:
    """`check` is called during every wait, and may raise to end it."""

    def __init__(self, namespace: str, check: Callable[[], None]) -> None:
        try:
            self._node = rclpy.create_node("operator", namespace=namespace, cli_args=[], start_parameter_services=False)
        except InvalidNamespaceException:
            raise InputError(f"{namespace!r} is not a ROS namespace: use letters, digits and underscores.") from None
        self._spinner, self._check = SingleThreadedExecutor(), check
        self._spinner.add_node(self._node)
        self._turns: deque[Turn] = deque(maxlen=100)
        self._readiness: list[Empty] = []
        self._instructions = self._node.create_publisher(String, "instruction", QUEUED)
        self._node.create_subscription(
            String, "result", lambda message: self._turns.append(Turn.from_json(message.data)), QUEUED
        )
        self._node.create_subscription(Empty, "ready", self._readiness.append, LATCHED)

    def _wait(self, is_over: Callable[[], object]) -> None:
        while not is_over():
            self._check()
            self._spinner.spin_once(0.05)

    def wait_until_ready(self, is_cut_short: Callable[[], object] = bool) -> None:
        self._wait(lambda: (self._readiness and self._instructions.get_subscription_count()) or is_cut_short())

    def send(self, text: str) -> None:
        self._instructions.publish(String(data=text))

    def next_turn(self, is_cut_short: Callable[[], object] = bool) -> Turn | None:
        """None if `is_cut_short` comes true first."""
        self._wait(lambda: self._turns or is_cut_short())
        return self._turns.popleft() if self._turns else None

    def call(self, service: str) -> tuple[bool, str]:
        client, deadline = self._node.create_client(Trigger, service), time.monotonic() + _DISCOVERY_SECONDS
        self._wait(lambda: client.service_is_ready() or time.monotonic() > deadline)
        if not client.service_is_ready():
            raise SpatialNluError(
                f"No cell answers at {self._node.resolve_service_name(service)}: is it running, in this ROS_DOMAIN_ID?"
            )
        reply = client.call_async(Trigger.Request())
        self._wait(lambda: reply.done() or not client.service_is_ready())
        self._node.destroy_client(client)
        if not reply.done():
            raise SpatialNluError(f"The cell ended before it answered {service}.")
        return reply.result().success, reply.result().message


@contextlib.contextmanager
def connected(namespace: str, check: Callable[[], None] = lambda: None) -> Iterator[Operator]:
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield Operator(namespace, check)
    finally:
        rclpy.shutdown()
