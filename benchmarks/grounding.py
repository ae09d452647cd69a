"""One move at a time, through `spatial-nlu ground` and through `Grounder.ground`."""

from collections import defaultdict
from functools import partial
from random import Random
from statistics import median

from benchmarks.batches import batch, one_shot
from benchmarks.clock import passes, seconds
from benchmarks.report import Section, duration
from benchmarks.scenes import scene_of
from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.training.generator import generate
from spatial_nlu.world.messages import Request
from spatial_nlu.world.scene import Scene

ROUNDS, PER_ROUND, PASSES, STARTS = 10, 10, 3, 3
CASES = {  # objects, whether they are numbered blocks, and sentences
    "20 numbered blocks": (20, True, 1),
    "20 mixed objects": (20, False, 1),
    "200 numbered blocks": (200, True, 1),
    "200 mixed objects": (200, False, 1),
    "20 numbered blocks, ten sentences as one": (20, True, 10),
}


def _plain(scene: Scene, rng: Random) -> str:
    first, second = rng.sample(scene.objects, 2)
    return f"Move {first.name} so that it is directly to the left of {second.name}."


def _request(count: int, numbered: bool, sentences: int, rng: Random) -> Request:
    scene = scene_of(count, numbered, rng)
    plain = " ".join(_plain(scene, rng) for _ in range(sentences))
    return Request(scene=scene, text=generate(rng)[0].text if sentences == 1 and rng.random() < 0.5 else plain)


def measure() -> list[Section]:
    rng, grounder, baseline = Random(1), Grounder(device="cpu"), list[float]()
    by_line: dict[str, list[float]] = defaultdict(list)
    by_call: dict[str, list[float]] = defaultdict(list)
    with batch("ground") as command:
        first = _request(20, True, 1, rng)
        command.timed(first.scene, text=first.text)
        grounder.ground(first)
        for _ in range(ROUNDS):
            baseline += passes(PASSES)
            for name, case in CASES.items():
                requests = [_request(*case, rng) for _ in range(PER_ROUND)]
                by_line[name] += [command.timed(one.scene, text=one.text)[0] for one in requests]
                by_call[name] += [seconds(partial(grounder.ground, one)) for one in requests]
        peak = command.peak_megabytes

    def start(count: int) -> str:
        scenes = (scene_of(count, True, rng) for _ in range(STARTS))
        return duration(median(one_shot("ground", scene, _plain(scene, rng)) for scene in scenes))

    one_pass, usual = median(baseline), median(by_line[next(iter(CASES))])
    rows = [["", "`ground --batch`", "In passes", "Times the first", "`Grounder.ground`"]]
    for name in CASES:
        taken = median(by_line[name])
        ratios = f"{taken / one_pass:.2f}", f"{taken / usual:.1f}"
        rows.append([name, duration(taken), *ratios, duration(median(by_call[name]))])
    method = f"""One request at a time, on the CPU, each with a new scene and a new sentence. Half of the short
        sentences name two objects that are there, and half are the training generator's. A line of the batch is timed
        from its writing to the reading of its answer. Medians of {ROUNDS * PER_ROUND} requests, in turns with
        {ROUNDS * PASSES} passes, whose median was {duration(one_pass)}."""
    remark = f"""The batch's process peaks at {peak:.0f} MB. `ground --scene FILE TEXT` takes {start(20)} from start to
        exit with 20 objects, and {start(200)} with 200 (medians of {STARTS})."""
    return [Section("Grounding", method, rows, remark)]
