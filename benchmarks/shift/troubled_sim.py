"""The simulator's node, with slips, hands and lost frames, on a thread of the shift's own process."""

import math
import queue
from collections.abc import Callable
from concurrent.futures import Future, wait
from random import Random
from typing import TypeVar

from trajectory_msgs.msg import JointTrajectory

from benchmarks.orders import is_free, loose
from benchmarks.shift.inspector import Inspector
from spatial_nlu.nodes.conversions import to_trajectory
from spatial_nlu.nodes.sim import SimNode
from spatial_nlu.world.bodies import yaw_quaternion
from spatial_nlu.world.geometry import is_on_table
from spatial_nlu.world.messages import Proposal
from spatial_nlu.world.scene import Scene, SceneObject

Result = TypeVar("Result")
_SLIPPERY_SECONDS, _FRICTION = 0.3, 0.8
_OUT_OF_THE_WAY = 0.12  # the camera is not consulted during a motion, so a hand keeps this far from the arm's goals


class TroubledSim(SimNode):
    """Everything but `do` is for its own thread. `injected` names each fault once it has really happened."""

    def __init__(self, rng: Random, **options: object) -> None:
        super().__init__(**options)
        self._rng, self._errands = rng, queue.SimpleQueue[Callable[[], None]]()
        self._errand_signal = self.create_guard_condition(self._run_errands)
        self.inspector = Inspector(self._simulation)
        self.injected: list[str] = []
        self._due: tuple[float, Callable[[], bool]] | None = None  # after that many more seconds of motion
        self._slippery: tuple[int, float] | None = None
        self._frames_to_lose, self._busy_spots = 0, list[tuple[float, ...]]()
        self._anchors: list[tuple[float, ...]] = []
        self.receive("proposal", Proposal, self._hear_proposal)

    def do(self, errand: Callable[[], Result]) -> Result:
        outcome = Future[Result]()
        self._errands.put(lambda: outcome.set_result(errand()))
        for _ in range(60):  # again and again, in case a wake-up is lost
            self._errand_signal.trigger()
            if wait([outcome], 1).done:
                break
        return outcome.result(0)

    def _run_errands(self) -> None:
        while not self._errands.empty():
            self._errands.get()()

    def truth(self) -> Scene:
        return self._simulation.truth()

    def is_at_rest(self) -> bool:
        return self._simulation.is_at_rest

    def arm(self, fault: str) -> None:
        """For the command to come. Any other name calls off a fault that has not happened."""
        mishaps = {"slip": self._slip, "hand during a move": lambda: self.move_by_hand("hand during a move")}
        self._due = (self._rng.uniform(0, 2.2), mishaps[fault]) if fault in mishaps else None
        self._frames_to_lose = self._rng.randint(1, 4) * (fault == "dropped frames")
        self._busy_spots, self._anchors = [], []

    def move_by_hand(self, name: str = "hand") -> bool:
        """During a move it is, as often as not, the object that the goal was told by."""
        scene = self.truth()
        blocks = [
            item
            for item in loose(scene)
            if item.bottom < 0.15 and self._simulation.bodies[item.id] != self.inspector.gripped
        ]
        blocks = [item for item in blocks if not self._is_within(item, self._busy_spots, 0.03)]
        anchors = [item for item in blocks if self._is_within(item, self._anchors, 0.01)]
        if not blocks or not self._put_anywhere(
            self._rng.choice(anchors if anchors and self._rng.random() < 0.5 else blocks), scene
        ):
            return False
        self.injected.append(name)
        return True

    def tidy(self) -> None:
        """As an operator would, with what a slip has left tilted, wedged against another, or on the floor."""
        for item in self.truth().objects:
            _, turn = self._simulation.bullet.getBasePositionAndOrientation(self._simulation.bodies[item.id])
            is_held = self._simulation.bodies[item.id] == self.inspector.gripped
            if not is_held and (math.hypot(*turn[:2]) > 0.02 or item.top < 0 or not is_on_table(item, self.truth())):
                self._put_anywhere(item, self.truth())

    @staticmethod
    def _is_within(item: SceneObject, spots: list[tuple[float, ...]], reach: float) -> bool:
        return any(math.dist(item.position[:2], spot[:2]) < reach for spot in spots)

    def _put_anywhere(self, item: SceneObject, scene: Scene) -> bool:
        for _ in range(200):
            x, y = (self._rng.uniform(-0.42, 0.42) * side for side in scene.table)
            placed = item.at((x, y, item.size[2] / 2), self._rng.uniform(-0.7, 0.7))
            if is_free(placed, scene, gap=0.02) and not self._is_within(placed, self._busy_spots, _OUT_OF_THE_WAY):
                body = self._simulation.bodies[item.id]
                self._simulation.bullet.resetBasePositionAndOrientation(
                    body, placed.position, yaw_quaternion(placed.yaw)
                )
                self._simulation.wake()
                return True
        return False

    def _hear_proposal(self, proposal: Proposal) -> None:
        scene, roles = proposal.scene, proposal.prediction.roles if proposal.prediction else {}
        self._busy_spots = [spot for move in proposal.moves for spot in (scene[move.object].position, *move.ends[:1])]
        self._anchors = [item.position for role, key in roles.items() if role != "source" and (item := scene.find(key))]

    def _slip(self) -> bool:
        if (body := self.inspector.gripped) is None:
            return False
        self._simulation.bullet.changeDynamics(body, -1, lateralFriction=0, frictionAnchor=False)
        self._slippery = body, self._simulation.time + _SLIPPERY_SECONDS
        self.injected.append("slip")
        return True

    def _advance(self) -> None:
        simulation, before = self._simulation, self._simulation.time
        super()._advance()
        self.inspector.check()
        if self._slippery and simulation.time > self._slippery[1]:
            simulation.bullet.changeDynamics(self._slippery[0], -1, lateralFriction=_FRICTION, frictionAnchor=True)
            self._slippery = None
        if self._due and simulation.controller.is_active:
            seconds, mishap = self._due
            self._due = None if seconds <= 0 and mishap() else (seconds - (simulation.time - before), mishap)

    def _follow(self, message: JointTrajectory) -> None:
        self.inspector.check_command(to_trajectory(message, self._simulation.cell.arm.joints))
        super()._follow(message)

    def _publish_frame(self) -> None:
        """Its colour image is lost, or its depth, or both."""
        outlets = self._camera_out
        if self._frames_to_lose:
            self._frames_to_lose -= 1
            self.injected.append("dropped frames")
            lost = self._rng.choice([{0}, {1}, {0, 1}])
            self._camera_out = [_Nowhere() if n in lost else outlet for n, outlet in enumerate(outlets)]
        super()._publish_frame()
        self._camera_out = outlets


class _Nowhere:
    def publish(self, _: object) -> None:
        pass
