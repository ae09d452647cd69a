"""What every node shares."""

import threading
from collections.abc import Callable
from typing import TypeVar

from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.timer import Timer
from std_msgs.msg import String

from spatial_nlu.world.cell import DEFAULT_CELL, Cell
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import Record

QUEUED = QoSProfile(depth=100)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)

Value = TypeVar("Value")
R = TypeVar("R", bound=Record)


class CellNode(Node):  # type: ignore[misc]  # rclpy is untyped
    def __init__(self, name: str, **options: object) -> None:
        super().__init__(name, **options)
        self.is_real = self.parameter("real", False)
        self.spinner = SingleThreadedExecutor()
        self.spinner.add_node(self)

    def run(self, ending: threading.Event) -> None:
        while not ending.is_set():
            self.spinner.spin_once(0.2)

    def parameter(self, name: str, default: Value) -> Value:
        value: Value = (
            self.get_parameter(name) if self.has_parameter(name) else self.declare_parameter(name, default)
        ).value
        return value

    def cell(self) -> Cell:
        cell = Cell.named(self.parameter("cell", DEFAULT_CELL))
        if self.is_real:
            return cell.checked_real()
        width, depth = self.parameter("table", list(cell.table.size))
        return cell.simulated((width, depth), self.parameter("flat", cell.table.flat))

    def neighbours(self) -> list[str]:
        """The names of the nodes in its namespace."""
        return [name for name, space in self.get_node_names_and_namespaces() if space == self.get_namespace()]

    def every(self, seconds: float, callback: Callable[[], None]) -> Timer:
        """By the wall's clock, which goes on when a simulator's does not."""
        return self.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def sender(self, topic: str, qos: QoSProfile = QUEUED, has_nulls: bool = False) -> Callable[[Record], None]:
        """Publishes records as JSON. Nulls are left out, unless they differ from the record's defaults."""
        publisher = self.create_publisher(String, topic, qos)
        return lambda record: publisher.publish(String(data=record.model_dump_json(exclude_none=not has_nulls)))

    def receive(self, topic: str, kind: type[R], callback: Callable[[R], None], qos: QoSProfile = QUEUED) -> None:
        """Subscribes to JSON records."""

        def hear(message: String) -> None:
            if (record := self.parsed(message, kind, topic)) is not None:
                callback(record)

        self.create_subscription(String, topic, hear, qos)

    def parsed(self, message: String, kind: type[R], topic: str) -> R | None:
        """A malformed one is logged, so that the next is served."""
        try:
            return kind.from_json(message.data, topic)
        except InputError as error:
            self.get_logger().error(str(error))
            return None
