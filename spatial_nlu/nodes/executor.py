"""Plans to motion: the only node that moves the arm."""

import sys
import threading
import time
import uuid
from collections import deque
from functools import partial
from typing import get_args

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future
from std_msgs.msg import Empty
from std_srvs.srv import Trigger

from spatial_nlu.motion.arm import Arm
from spatial_nlu.motion.executor import Executor
from spatial_nlu.motion.interlocks import Interlocks
from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.nodes.displays import FramePublisher
from spatial_nlu.nodes.drivers import real_driver, with_own_description
from spatial_nlu.nodes.inbox import listen
from spatial_nlu.nodes.simulated_arm import SimulatedDriver
from spatial_nlu.nodes.threads import MAX_WAITING, Worker
from spatial_nlu.world.calibration import Calibration, CalibrationFile
from spatial_nlu.world.errors import MotionError, RefusedError, SpatialNluError
from spatial_nlu.world.keywords import keyword
from spatial_nlu.world.latest import Latest
from spatial_nlu.world.messages import HALTING, MAX_TEXT, ArmState, Control, Look, Outcome, Plan, Sighting, Utterance
from spatial_nlu.world.scene import Scene

_HEARTBEAT, _IDLE_HEARTBEAT = 0.1, 0.9
_ASK_AGAIN = 0.4
_BRAKING_SECONDS = 3.0
_MEMORY_SECONDS = 3.0


class ExecutorNode(CellNode):
    def __init__(self) -> None:
        super().__init__("executor")
        self._cell = with_own_description(self.cell(), self) if self.is_real else self.cell()
        self._patience, self._run = self.parameter("silence_timeout", 10.0), uuid.uuid4().hex
        self._sighting, self._memory, self._told = Latest[Sighting](), Latest[ArmState](), ArmState()
        self._accepted: deque[str] = deque(maxlen=1000)
        self._is_started, self._beating = False, threading.Lock()
        # Or planning would keep the callbacks, and so a stop, waiting for the interpreter.
        sys.setswitchinterval(0.0005)
        self._driver = (
            real_driver(self._cell, self) if self.is_real else SimulatedDriver(self._cell, self, self._patience)
        )
        self._arm = Arm(self._driver)
        self._arm.on_moving = self._beat
        self._logic = Executor(self._cell, self._arm, self._look, Interlocks.at_start(self._cell, self.is_real))

        self._stops = self.create_publisher(Empty, "stopped", QUEUED)
        self._report, self._ask_to_look = self.sender("outcome"), self.sender("look")
        self._tell_state, self._tell_calibration = (self.sender(name, LATCHED) for name in ("arm_state", "calibration"))
        self._frames, self._tell_camera = FramePublisher(self), self.sender("camera/config", LATCHED, has_nulls=True)
        self._calibration_file = CalibrationFile(self.parameter("cell", ""), self.get_namespace())
        self._calibration: Calibration | None = None
        self._start_calibrated()

        self._pulse = self.every(_HEARTBEAT, self._beat_while_busy)
        self.every(_IDLE_HEARTBEAT, partial(self._beat, is_due=True))
        self._worker = Worker(self._execute, self._arm.halt)
        self._worker.add((Plan(control="feel"), None))
        self.receive("sighting", Sighting, self._sighting.put)
        self.receive("watchdog/memory", ArmState, self._memory.put, LATCHED)
        self.receive("plan", Plan, self._accept)
        listen(self, self._overhear)
        group = ReentrantCallbackGroup()  # a service that waits for the arm must not hold up the rest
        for control in get_args(Control):
            self.create_service(Trigger, control, partial(self._serve, control), callback_group=group)

    def run(self, ending: threading.Event) -> None:
        super().run(ending)
        self._halt()
        deadline = time.monotonic() + _BRAKING_SECONDS
        while self._worker.unfinished and time.monotonic() < deadline:
            self.spinner.spin_once(0.02)
        self._beat()
        self._driver.close()

    def _start_calibrated(self) -> None:
        self._tell_camera(self._cell.camera)
        if not self.is_real:
            return self._frames.publish(self._cell)
        try:
            if calibration := self._calibration_file.read():
                self._use(calibration)
        except SpatialNluError as error:
            self.get_logger().warning(f"The cell counts as not calibrated. {error}")

    def _use(self, calibration: Calibration) -> None:
        cell = calibration.applied(self._cell)
        self._logic.calibrate(cell)
        self._calibration = calibration
        self._tell_calibration(calibration)
        self._tell_camera(cell.camera)
        self._frames.publish(cell)

    def _beat_while_busy(self) -> None:
        if not self._worker.unfinished:
            self._pulse.cancel()
        self._beat()

    def _beat(self, is_due: bool = False) -> None:
        if not self._is_started:  # the watchdog would forget the last executor's grasp
            return
        with self._beating:
            now = {"id": self._run, "is_busy": bool(self._worker.unfinished), "is_moving": self._arm.is_moving}
            state = self._logic.state().model_copy(update=now)
            if is_due or state.is_moving or state != self._told:
                self._told = state
                self._tell_state(state)

    def _halt(self) -> None:
        self._worker.interrupt()
        self._arm.stop()

    def _overhear(self, utterance: Utterance) -> None:
        """A stop in words must not depend on the commander being alive."""
        if keyword(utterance.text[:MAX_TEXT]) in HALTING and self._worker.unfinished:
            self._halt()

    def _accept(self, plan: Plan, finished: Future | None = None) -> None:
        """A plan that arrives twice is carried out once. A question is answered again: the answer may be lost."""
        is_question = plan.control in ("look", "feel")
        if plan.id and plan.id in self._accepted and (self._worker.unfinished or not is_question):
            return
        self._accepted.append(plan.id)
        if plan.control in HALTING:
            self._halt()
        if self._worker.unfinished <= MAX_WAITING or plan.control == "disable":
            self._worker.add((plan, finished))
            if self._pulse.is_canceled():
                self._pulse.reset()
        elif plan.control == "stop":
            self._finish(plan, finished, Outcome(status="stopped", message="Stopped."))
        else:
            self._finish(
                plan, finished, Outcome(status="refused", message=f"I am busy: {MAX_WAITING} requests are waiting.")
            )

    async def _serve(self, control: Control, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        finished = Future(executor=self.spinner)
        self._accept(Plan(control=control), finished)
        if control in HALTING:
            self._stops.publish(Empty())
        outcome = await finished
        response.success, response.message = (
            outcome.status == ("stopped" if control == "stop" else "done"),
            outcome.message,
        )
        return response

    def _execute(self, job: tuple[Plan, Future | None]) -> None:
        plan, finished = job
        outcome = Outcome(status="failed", message="The executor met an error of its own; see its log.")
        try:
            outcome = self._carry_out(plan) if self._is_started else self._start()
        except SpatialNluError as error:
            outcome = Outcome(status="refused" if isinstance(error, RefusedError) else "failed", message=str(error))
        finally:
            self._finish(plan, finished, outcome)

    def _finish(self, plan: Plan, finished: Future | None, outcome: Outcome) -> None:
        self._report(outcome.model_copy(update={"id": plan.id}))
        if finished:
            finished.set_result(outcome)

    def _start(self) -> Outcome:
        memory = self._memory.wait(lambda _: True, _MEMORY_SECONDS)
        self._logic.recall(memory.grip if memory else None)
        self._is_started = True
        outcome = self._logic.execute(Plan(control="feel"))
        self._driver.send_halt()
        self._beat()
        if outcome.message:
            self.get_logger().warning(outcome.message)
        return outcome

    def _carry_out(self, plan: Plan) -> Outcome:
        if plan.calibration:
            if not self.is_real:
                raise RefusedError("A simulated cell takes no calibration: it knows where its camera is.")
            plan.calibration.applied(self._cell)
            self._calibration_file.write(plan.calibration)
            self._use(plan.calibration)
            return Outcome(status="done", message=f"Saved the calibration to {self._calibration_file.path}.")
        if self.is_real and plan.control not in ("look", "feel", *HALTING) and not plan.is_rehearsal:
            self._driver.connect()
            self._await_watchdog()
        return self._logic.execute(plan)

    def _await_watchdog(self) -> None:
        deadline = time.monotonic() + self._patience
        while not self.count_publishers(self.resolve_topic_name("watchdog/memory")):
            if time.monotonic() > deadline:
                raise RefusedError("The watchdog node is not running, so the arm stays still.")
            time.sleep(_HEARTBEAT)

    def _look(self) -> Scene:
        question, cause = Look(id=uuid.uuid4().hex, calibration=self._calibration), "The detector node does not answer."
        deadline, next_asking = time.monotonic() + self._patience, 0.0
        while time.monotonic() < deadline:
            if time.monotonic() > next_asking:
                self._ask_to_look(question)
                next_asking = time.monotonic() + _ASK_AGAIN
            if seen := self._sighting.wait(lambda seen: seen.id == question.id and seen.scene, _HEARTBEAT):
                assert seen.scene is not None
                return seen.scene
            if (last := self._sighting.value) and last.id == question.id:
                cause = last.error
        raise MotionError(f"I have not seen the table for {self._patience:g} s. {cause}")
