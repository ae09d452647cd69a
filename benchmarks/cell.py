"""The whole stack, as `spatial-nlu sim` runs it."""

import subprocess
import sys
import time
from collections import defaultdict
from random import Random
from statistics import median

import numpy as np
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import JointState
from std_srvs.srv import Trigger

from benchmarks import optimum
from benchmarks.clock import passes, seconds
from benchmarks.orders import beside, nudge, onto, table_of
from benchmarks.report import Section, duration
from benchmarks.served import Served, served
from spatial_nlu.nodes.base import QUEUED
from spatial_nlu.nodes.conversions import STOP, to_seconds, to_trajectory
from spatial_nlu.training.pretrained import SOURCE
from spatial_nlu.world.cell import SIMULATED_FINGER_SPEED, Cell

TABLES, MOVES, STOPS, IDLE_SECONDS = 3, 8, 6, 20
_ARM, _HEAVY = Cell.named().arm, ("torch", "transformers", "rclpy")
_BARE = """import torch, transformers, rclpy
transformers.AutoModel.from_pretrained({!r}, local_files_only={})
print(flush=True)"""
Figures = defaultdict[str, list[float]]


def _order(cell: Served, rng: Random) -> str:
    order = rng.choice([beside, beside, onto, nudge])(cell.truth(), rng)
    return order.text if order else _order(cell, rng)


def _latency(cell: Served, rng: Random, figures: Figures) -> None:
    for _ in range(MOVES):
        figures["pass"] += passes(3)
        text = _order(cell, rng)
        cell.pause(rng.uniform(0.2, 0.7))
        sent = cell.publish(text)
        if cell.turn().status == "done" and cell.commands:
            figures["latency"].append(cell.commands[0][0] - sent)


def _motion(cell: Served, rng: Random, figures: Figures) -> None:
    """From the first of a move's three trajectories to the end of the last."""
    states: list[tuple[float, JointState]] = []
    subscription = cell.operator.node.create_subscription(
        JointState, "joint_states", lambda state: states.append((time.perf_counter(), state)), QUEUED
    )
    for _ in range(MOVES // 2):
        text = _order(cell, rng)
        cell.pause(0.3)
        states.clear()
        cell.publish(text)
        is_done, answered = cell.turn().status == "done", time.perf_counter()
        if not is_done or len(cell.commands) != 3:
            continue
        paths = [to_trajectory(message, _ARM.joints) for _, message in cell.commands]
        taken = cell.commands[2][0] + paths[2].times[-1] - cell.commands[0][0]
        closing = [
            sum(state.position[-2:])
            for at, state in states
            if cell.commands[0][0] + paths[0].times[-1] < at < cell.commands[1][0] + 0.1
        ]
        fingers = 2 * float(np.ptp(closing)) / SIMULATED_FINGER_SPEED
        figures["move"].append(taken)
        figures["looking"].append(answered - cell.commands[0][0] - taken)
        figures["optimum"].append(fingers + sum(optimum.with_every_limit(path, _ARM) for path in paths))
        figures["toppra"].append(fingers + sum(optimum.without_jerk_limit(path, _ARM) for path in paths))
        figures["fingers"].append(fingers)
    cell.operator.node.destroy_subscription(subscription)


def _stopping(cell: Served, rng: Random, figures: Figures) -> None:
    service = cell.operator.node.create_client(Trigger, "stop")
    for way in ("service", "word") * (STOPS // 2):
        cell.publish(_order(cell, rng))
        if not cell.operator.wait_for(lambda: cell.commands, 2):
            cell.turn()
            continue
        cell.pause(rng.uniform(0.05, 2))
        sent = cell.publish("stop") if way == "word" else time.perf_counter()
        if way == "service":
            service.call_async(Trigger.Request())
        cell.operator.wait(lambda: any(message.header.frame_id == STOP for _, message in cell.commands))
        figures["stop"].append(next(at for at, message in cell.commands if message.header.frame_id == STOP) - sent)
        cell.publish("release")
        while cell.turn().text != "release":
            pass


def _idling(cell: Served, figures: Figures) -> None:
    processes = [cell.process, *cell.process.children(recursive=True)]
    before, start = sum(sum(one.cpu_times()[:2]) for one in processes), time.perf_counter()
    time.sleep(IDLE_SECONDS)
    figures["idle"].append(
        (sum(sum(one.cpu_times()[:2]) for one in processes) - before) / (time.perf_counter() - start)
    )
    figures["memory"].append(sum(one.memory_info().rss for one in processes) / 1e9)


def _headless(cell: Served, rng: Random, figures: Figures) -> None:
    stamps: list[float] = []
    cell.operator.node.create_subscription(
        JointState, "joint_states", lambda state: stamps.append(to_seconds(state.header.stamp)), qos_profile_sensor_data
    )
    cell.operator.wait(lambda: len(stamps) > 1)
    began, start = stamps[-1], time.perf_counter()
    for _ in range(MOVES):
        cell.publish(_order(cell, rng))
        cell.turn()
    figures["headless"].append((stamps[-1] - began) / (time.perf_counter() - start))


def _bare(is_offline: bool = True) -> float:
    with subprocess.Popen(
        [sys.executable, "-c", _BARE.format(SOURCE, is_offline)], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout
        taken = seconds(process.stdout.readline)
    assert process.returncode == 0
    return taken


def _help(figures: Figures) -> None:
    command = [sys.executable, "-X", "importtime", "-m", "spatial_nlu", "sim", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    figures["heavy"].append(len({line.rpartition("|")[2].strip() for line in log.splitlines()} & {*_HEAVY}))
    figures["help"].append(seconds(lambda: subprocess.run(command[:1] + command[3:], capture_output=True, check=True)))


def measure() -> list[Section]:
    rng, figures = Random(7), Figures(list)
    _bare(is_offline=False)
    for _ in range(TABLES):
        _help(figures)
        figures["bare"].append(_bare())
        with served(table_of(20, rng)) as cell:
            figures["start"].append(cell.seconds_to_start)
            _latency(cell, rng, figures)
            _motion(cell, rng, figures)
            _stopping(cell, rng, figures)
            _idling(cell, figures)
        with served(table_of(20, rng), is_paced=False) as cell:
            _headless(cell, rng, figures)
    return [_section(figures)]


def _section(figures: Figures) -> Section:
    def against(name: str, baseline: str, words: str) -> list[str]:
        ours, theirs = median(figures[name]), median(figures[baseline])
        return [duration(ours), f"{ours / theirs:.2f} times {words}, {duration(theirs)}"]

    ratios = {name: sum(figures["move"]) / sum(figures[name]) for name in ("optimum", "toppra")}
    rows = [
        ["What", "Measured", "Against"],
        ["An instruction to the first joint command", *against("latency", "pass", "a pass")],
        ["The slowest of those", duration(max(figures["latency"])), ""],
        [
            "A pick and place, from home to home",
            duration(median(figures["move"])),
            f"{ratios['optimum']:.2f} times the optimum; {ratios['toppra']:.2f} times that with no limit on jerk",
        ],
        ["Then looking at the result, and answering", duration(median(figures["looking"])), ""],
        ["A stop to the halt command, at worst", duration(max(figures["stop"])), ""],
        ["Headless, with camera and detection", f"{median(figures['headless']):.1f} times real time", ""],
        ["From start to ready", *against("start", "bare", "the bare imports")],
        ["`--help`", duration(median(figures["help"])), f"It imports {max(figures['heavy']):.0f} of those three"],
        ["Idle", f"{max(figures['idle']):.1%} of a core; {max(figures['memory']):.2f} GB", ""],
    ]
    counts = {name: len(values) for name, values in figures.items()}
    method = f"""`spatial-nlu sim` with the default cell, on {TABLES} new tables of 20 numbered blocks, timed by a
        client of its topics. Times are medians: of {counts["latency"]} instructions, in turns with passes, and of
        {counts["move"]} moves. The {counts["stop"]} stops came at random moments, by word and by service."""
    remark = f"""The optimum is the least time for the same three paths under the cell's limits of velocity,
        acceleration and jerk, by sequential linear programming, plus the fingers' travel at full speed. Without jerk
        it is TOPP-RA's. The arm rests only to grasp and to let go. The bare imports are torch, transformers and rclpy,
        with all-MiniLM-L6-v2 loaded. Idle is the worst {IDLE_SECONDS} s after the moves, summed over every process,
        and counts shared memory once for each."""
    return Section("The whole cell", method, rows, remark)
