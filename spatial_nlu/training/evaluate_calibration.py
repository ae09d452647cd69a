"""Calibrating a simulated cell whose camera is not where its file says, and then doing the main job with the result."""

import math
from random import Random

import numpy as np
from tqdm import trange

from spatial_nlu.dialogue.conversation import Conversation, Grounder
from spatial_nlu.perception.calibrating import by_marker
from spatial_nlu.sim.camera import Conditions
from spatial_nlu.sim.marker import SimMarker
from spatial_nlu.training.evaluate_cell import plain_job
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.calibration import Calibration
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.messages import Plan
from spatial_nlu.world.scene import Scene

MARKER_REACH = (0.13, 0.0)  # towards the operator, with the Panda at home
_NOISY = Conditions(blur=0.5, color_noise=2, depth_noise=0.001, holes=0.01)
_JOBS = 3


def misplaced(cell: Cell, rng: Random) -> Cell:
    """The camera up to 20 cm away and rolled by up to 10 degrees; the base up to 1 cm high or low, and tilted."""

    def near(values: tuple[float, ...], *spans: float) -> tuple[float, ...]:
        return tuple(value + rng.uniform(-span, span) for value, span in zip(values, spans, strict=True))

    camera = {
        "position": near(cell.camera.position, 0.2, 0.15, 0.1),
        "looks_at": near(cell.camera.looks_at, 0.05, 0.05, 0),
        "roll": math.radians(rng.uniform(-10, 10)),
    }
    arm = {"base": near(cell.arm.base, 0, 0, 0.01), "base_tilt": near((0, 0), 0.01, 0.01)}
    return cell.model_copy(
        update={"camera": cell.camera.model_copy(update=camera), "arm": cell.arm.model_copy(update=arm)}
    )


def calibrate_in_sim(true: Cell, believed: Cell) -> Calibration:
    rig = Rig(true, Scene(table=true.table.size, objects=()), believed)
    simulation = rig.simulation
    marker = SimMarker(simulation.bullet)

    def take_frame() -> Frame:
        marker.follow(simulation.robot.body, simulation.robot.tip, MARKER_REACH)
        return simulation.camera.capture(0, _NOISY)

    rig.executor.execute(Plan(control="enable"))
    return by_marker(believed, rig.executor.execute, take_frame)


def job_error(grounder: Grounder, true: Cell, calibrated: Cell, rng: Random) -> float:
    """How far from its goal the object truly ends; infinite unless the turn is `done`."""
    job = plain_job(rng)
    rig = Rig(true, job.scene, calibrated)
    rig.calibrate(calibrated)
    conversation = Conversation(grounder, rig.executor)
    turn = [conversation.say(text) for text in ("enable", "faster", "faster", "faster", job.text)][-1]
    return math.dist(rig.simulation.truth()[job.object].position, job.goal) if turn.status == "done" else math.inf


def evaluate_calibration(grounder: Grounder, count: int, seed: int) -> dict[str, float]:
    believed, reported, offsets, errors = Cell.named(), [], [], []
    for n in trange(count, desc="cells", mininterval=2):
        rng = Random(f"{seed}/{n}")
        true = misplaced(believed, rng)
        calibration = calibrate_in_sim(true, believed)
        reported.append(calibration.error_mm)
        offsets.append(math.dist(calibration.camera_position, true.camera.position))
        errors += [job_error(grounder, true, calibration.applied(believed), rng) for _ in range(_JOBS)]
    return {
        "worst held-out error, mm": max(reported),
        "worst camera position error, mm": 1000 * max(offsets),
        "jobs": len(errors),
        "jobs within 3 mm": sum(error <= 0.003 for error in errors),
        "median job error, mm": 1000 * float(np.median(errors)),
        "worst job error, mm": 1000 * max(errors),
    }
