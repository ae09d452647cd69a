"""What every node shares."""

import threading
from collections.abc import Callable
from typing import TypeVar

from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String

from spatial_nlu.world.cell import DEFAULT_CELL, Cell
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import Record

QUEUED = QoSProfile(depth=100)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)

Value = TypeVar("Value")
R = TypeVar("R", bound=Record)


class CellNode(Node):  # type: ignore[misc]  # rclpy is untyped
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.spinner = SingleThreadedExecutor()
        self.spinner.add_node(self)

    def run(self, ending: threading.Event) -> None:
        while not ending.is_set():
            self.spinner.spin_once(0.2)

    def parameter(self, name: str, default: Value) -> Value:
        value: Value = self.declare_parameter(name, default).value
        return value

    def cell(self) -> Cell:
        cell = Cell.named(self.parameter("cell", DEFAULT_CELL))
        width, depth = self.parameter("table", list(cell.table.size))
        return cell.with_table((width, depth), self.parameter("flat", cell.table.flat))

    def sender(self, topic: str, qos: QoSProfile = QUEUED) -> Callable[[Record], None]:
        """Publishes records as JSON."""
        publisher = self.create_publisher(String, topic, qos)
        return lambda record: publisher.publish(String(data=record.model_dump_json(exclude_none=True)))

    def receive(self, topic: str, kind: type[R], callback: Callable[[R], None], qos: QoSProfile = QUEUED) -> None:
        """Subscribes to JSON records. A malformed one is logged, and the next is served."""

        def parse(message: String) -> None:
            try:
                record = kind.from_json(message.data, topic)
            except InputError as error:
                self.get_logger().error(str(error))
            else:
                callback(record)

        self.create_subscription(String, topic, parse, qos)
