"""An operator's shift: a command, perhaps a fault, the answer, and the truth about it."""

import itertools
import os
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

import psutil

from benchmarks import orders
from benchmarks.orders import Order
from benchmarks.shift.troubled_sim import TroubledSim
from spatial_nlu.nodes.base import LATCHED
from spatial_nlu.nodes.ledger import RECEIPTS
from spatial_nlu.nodes.operator import Operator
from spatial_nlu.nodes.processes import Processes
from spatial_nlu.nodes.stack import ROLES
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import ArmState, Receipt, Turn
from spatial_nlu.world.scene import Scene

KILLS = tuple(f"{name} killed" for name in ROLES["all"])
MISHAPS = ("slip", "hand", "hand during a move", "dropped frames")
_PATIENCE = 180.0
_TALK = ("how many blocks are there?", "what is in the bowl?", "which block is furthest to the left?", "hello there")
_NONSENSE = ("put the banana on the piano", "move block 99 to the left", "", "x" * 2000)


@dataclass
class Tally:
    """Each of the `wrongs` breaks a promise."""

    statuses: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    wrongs: dict[str, list[str]] = field(
        default_factory=lambda: {
            name: [] for name in ("collision", "untrue done", "unanswered", "answered twice", "run twice")
        }
    )
    megabytes: list[dict[str, float]] = field(default_factory=list)  # of each node, after each command


class Shift:
    def __init__(
        self, operator: Operator, processes: Processes, sim: TroubledSim, rng: Random, log: Callable[[str], None]
    ) -> None:
        self._operator, self._processes, self._sim, self._rng, self._log = operator, processes, sim, rng, log
        self.tally, self._arm = Tally(), Latest[ArmState]()
        self._turns, self._takings = dict[str, Turn](), Counter[str]()
        self._killed_at = dict.fromkeys(KILLS, -60.0)
        operator.node.receive("arm_state", ArmState, self._arm.put, LATCHED)
        operator.node.receive("result", Turn, self._hear_turn)
        operator.node.receive("receipt", Receipt, self._hear_receipt, RECEIPTS)

    def _hear_turn(self, turn: Turn) -> None:
        if turn.id in self._turns:
            self.tally.wrongs["answered twice"].append(turn.text)
        self._turns[turn.id] = turn.model_copy(update={"objects": []})

    def _hear_receipt(self, receipt: Receipt) -> None:
        self._takings[receipt.id] += not receipt.is_answered
        if self._takings[receipt.id] > 1 and not receipt.is_answered:
            self.tally.wrongs["run twice"].append(receipt.id)

    def faults(self, share: float) -> Iterator[str]:
        """Each kind comes once, in a random order, before any comes again."""
        while True:
            kinds = [*KILLS, *MISHAPS * 3]
            for kind in self._rng.sample(kinds, len(kinds)):
                yield from itertools.takewhile(lambda _: self._rng.random() > share, itertools.repeat(""))
                yield kind

    def job(self, fault: str) -> None:
        """One command, or a few that belong together. A fault always comes with one that moves the arm."""
        if fault == "hand":
            self._sim.do(self._sim.move_by_hand)
        scene, rng = self._settled(), self._rng
        moves = [orders.beside] * 6 + [orders.nudge, orders.onto] * 2 + [orders.swap, orders.tower]
        kind = "move" if fault else rng.choices(["move", "undo", "pick", "stop", "talk"], [8, 1, 1, 1, 4])[0]
        order, block = rng.choice(moves)(scene, rng), rng.choice(orders.loose(scene))
        if kind == "talk" or order is None:
            self._say(Order(rng.choice([*_TALK, *_NONSENSE, f"where is {block.name}?"]), lambda _: False))
        elif kind == "pick":
            if self._say(Order(f"pick up {block.name}", lambda now: now[block.id].bottom > block.bottom + 0.05)):
                self._say(Order("put it down", orders.at_place(block)))
        elif kind == "stop":
            key = self._operator.send(order.text)
            self._operator.wait_for(lambda: key in self._turns, rng.uniform(0, 2.5) * self._pace)
            self._say(Order("stop", lambda _: False))
            if self._judge(key, order).status == "stopped" and self._state().is_halted:
                self._say(Order("resume", order.is_true))
        elif self._say(order, fault) and kind == "undo":
            self._say(Order("undo", orders.at_place(*scene.objects, reach=2 * orders.AT_GOAL)))
        self._recover()

    @property
    def _pace(self) -> float:
        return 1.0 if self._sim.parameter("real_time", True) else 0.25

    def _say(self, order: Order, fault: str = "") -> bool:
        """Whether it was done."""
        self._sim.do(lambda: self._sim.arm(fault))
        if is_early := self._rng.random() < 0.25:
            self._kill(fault)
        key = self._operator.send(order.text)
        if fault in KILLS and not is_early:
            self._operator.wait_for(lambda: key in self._turns, self._rng.uniform(0, 3) * self._pace)
            self._kill(fault)
        return self._judge(key, order, fault).status == "done"

    def _kill(self, fault: str) -> None:
        """A node that keeps dying at once is rightly given up on, so each gets some time between."""
        if fault in KILLS and time.monotonic() > self._killed_at[fault] + 20:
            os.kill(self._processes.pid(fault.split()[0]), signal.SIGKILL)
            self._killed_at[fault] = time.monotonic()
            self.tally.faults[fault] += 1

    def _judge(self, key: str, order: Order, fault: str = "") -> Turn:
        tally, sim, start = self.tally, self._sim, time.monotonic()
        if not self._operator.wait_for(lambda: key in self._turns, _PATIENCE):
            tally.wrongs["unanswered"].append(order.text)
        turn = self._turns.get(key) or Turn(text=order.text, status="failed", message="(no answer)")
        told = f"{tally.statuses.total() + 1}. {order.text[:80]!r} [{fault}] {turn.status}: {turn.message[:200]}"
        tally.statuses[turn.status] += 1
        if turn.status == "done" and not order.is_true(sim.do(sim.truth)):
            tally.wrongs["untrue done"].append(told)
        self._settled()
        collisions, injected = sim.do(self._take_incidents)
        tally.wrongs["collision"] += [f"{told} ({collision})" for collision in collisions]
        tally.faults.update(set(injected))
        tally.megabytes.append(self._memory())
        self._log(f"{told} {collisions or ''} {time.monotonic() - start:.1f} s")
        return turn

    def _take_incidents(self) -> tuple[set[str], list[str]]:
        sim = self._sim
        sim.arm("")
        found, sim.inspector.collisions, sim.injected = (sim.inspector.collisions, sim.injected), set(), []
        return found

    def _state(self) -> ArmState:
        """Once the executor is there, and idle. It goes on with a plan whose commander has died."""
        self._operator.wait_for(bool, 0.12)
        self._operator.wait(lambda: self._arm.is_recent(1.5) and self._arm.value and not self._arm.value.is_busy)
        assert self._arm.value is not None
        return self._arm.value

    def _settled(self) -> Scene:
        self._state()
        self._operator.wait(lambda: self._sim.do(self._sim.is_at_rest))
        return self._sim.do(self._sim.truth)

    def _recover(self) -> None:
        for _ in range(3):
            if (state := self._state()).is_halted or state.grip:
                self._say(Order("release", lambda now: self._sim.inspector.gripped is None))
        self._sim.do(self._sim.tidy)

    def _memory(self) -> dict[str, float]:
        pids = {name: self._processes.pid(name) for name in ROLES["all"]} | {"sim": os.getpid()}
        return {
            name: psutil.Process(pid).memory_info().rss / 1e6 for name, pid in pids.items() if psutil.pid_exists(pid)
        }
