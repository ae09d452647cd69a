"""A client of a running cell: what the command line uses in place of a person at the topics."""

import contextlib
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator

import rclpy
from rclpy.exceptions import InvalidNamespaceException
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger

from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.world.cell import CameraConfig
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import ArmState, Outcome, Plan, Turn, Utterance

_DISCOVERY_SECONDS = 10.0


class Operator:
    """`check` is called during every wait, and may raise to end it."""

    def __init__(self, namespace: str, check: Callable[[], None]) -> None:
        try:
            self.node = CellNode("operator", namespace=namespace, cli_args=[], start_parameter_services=False)
        except InvalidNamespaceException:
            raise InputError(f"{namespace!r} is not a ROS namespace: use letters, digits and underscores.") from None
        self._check = check
        self.wake: Callable[[], None] = self.node.create_guard_condition(lambda: None).trigger  # from any thread
        self._turns: deque[Turn] = deque(maxlen=100)
        self._readiness: list[Empty] = []
        self._instructions = self.node.create_publisher(String, "utterance", QUEUED)
        self.node.create_subscription(
            String, "result", lambda message: self._turns.append(Turn.from_json(message.data)), QUEUED
        )
        self.node.create_subscription(Empty, "ready", self._readiness.append, LATCHED)
        self._outcomes: deque[Outcome] = deque(maxlen=20)
        self._send_plan: Callable[[Plan], None] | None = None
        self._arm = Latest[ArmState]()

    def wait(self, is_over: Callable[[], object]) -> None:
        while not is_over():
            self._check()
            self.node.spinner.spin_once(0.05)

    def wait_for(self, is_over: Callable[[], object], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        self.wait(lambda: is_over() or time.monotonic() > deadline)
        return bool(is_over())

    def wait_until_ready(self, is_cut_short: Callable[[], object] = bool) -> None:
        self.wait(lambda: (self._readiness and self._is_heard()) or is_cut_short())

    def _is_heard(self) -> bool:
        """By every node that listens, and so by the commander."""
        listeners = self.node.count_subscribers(self._instructions.topic_name)
        return bool(self._instructions.get_subscription_count() >= max(listeners, 2))

    def send(self, text: str) -> str:
        """Returns the id that its turn will have."""
        utterance = Utterance(id=uuid.uuid4().hex, text=text.encode(errors="replace").decode())
        self._instructions.publish(String(data=utterance.model_dump_json()))
        return utterance.id

    def next_turn(self, is_cut_short: Callable[[], object] = bool) -> Turn | None:
        """None if `is_cut_short` comes true first."""
        self.wait(lambda: self._turns or is_cut_short())
        return self._turns.popleft() if self._turns else None

    def execute(self, plan: Plan) -> Outcome:
        """Straight to the executor. Harmless plans go first, until an answer shows that the way is open."""
        if self._send_plan is None:
            self._send_plan, deadline = self.node.sender("plan"), time.monotonic() + 2 * _DISCOVERY_SECONDS
            self.node.receive("outcome", Outcome, self._outcomes.append)
            self.node.receive("arm_state", ArmState, self._arm.put, LATCHED)
            while not (self._outcomes and self._arm.value):
                if time.monotonic() > deadline:
                    raise SpatialNluError("No executor answers: is the cell running, in this ROS_DOMAIN_ID?")
                self._send_plan(Plan(control="feel"))
                self.wait_for(lambda: self._outcomes and self._arm.value, 1.0)
        key, run = uuid.uuid4().hex, self._arm.value and self._arm.value.id
        self._send_plan(plan.model_copy(update={"id": key}))
        while not self.wait_for(lambda: any(outcome.id == key for outcome in self._outcomes), 0.5):
            if not self._arm.wait(lambda state: state.id == run and self._arm.age < _DISCOVERY_SECONDS, 0):
                raise SpatialNluError("The executor ended before it answered.")
        return next(outcome for outcome in self._outcomes if outcome.id == key)

    def camera(self, config: CameraConfig) -> Callable[[], Frame]:
        """A function that returns a frame taken after it was called."""
        from spatial_nlu.nodes.camera import CameraFeed  # with OpenCV, which would slow the start of `stop`

        feed, triggers = (
            CameraFeed(self.node, config, config.latency),
            self.node.create_publisher(Empty, "camera/trigger", 1),
        )

        def take_frame() -> Frame:
            self.wait_for(bool, config.latency)  # what waited in the queue would pass for new
            asked_at = time.monotonic()
            triggers.publish(Empty())
            if not self.wait_for(lambda: feed.shots.wait(lambda shot: shot.taken_at > asked_at, 0), _DISCOVERY_SECONDS):
                raise SpatialNluError(feed.trouble(_DISCOVERY_SECONDS / 2) or "The camera sends too few frames.")
            assert feed.shots.value is not None
            return feed.frame(feed.shots.value)

        return take_frame

    def call(self, service: str) -> tuple[bool, str]:
        client = self.node.create_client(Trigger, service)
        if not self.wait_for(client.service_is_ready, _DISCOVERY_SECONDS):
            raise SpatialNluError(
                f"No cell answers at {self.node.resolve_service_name(service)}: is it running, in this ROS_DOMAIN_ID?"
            )
        reply = client.call_async(Trigger.Request())
        self.wait(lambda: reply.done() or not client.service_is_ready())
        self.node.destroy_client(client)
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
