"""Whole turns with no arm, through `spatial-nlu plan` and through `Conversation.say`."""

from collections import defaultdict
from functools import partial
from random import Random
from statistics import median

from benchmarks.batches import Batch, batch, one_shot
from benchmarks.clock import passes, seconds
from benchmarks.report import Section, duration
from benchmarks.scenes import scene_of
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.world.scene import Scene, SceneObject

ROUNDS, PASSES, STARTS = 5, 5, 3
SIZES = (20, 200)
# Each {n} is another block.
COMMAND = "put {0} in the tray"
UTTERANCES = {
    "A plain command": COMMAND,
    "Ten such commands in one sentence": ", then ".join(f"put {{{n}}} in the tray" for n in range(10)),
    "Where one object is": "where is {0}",
    "Whether one is left of another": "is {0} left of {1}",
    "How many are left of the tray": "how many blocks are left of the tray",
    "A description of the table": "describe the table",
    "A sorted row (of 200, refused as too long)": "line up the blocks by number",
    "A grid": "arrange the blocks in a grid",
    "A pyramid": "build a pyramid",
    "Towers of four": "stack the blocks in towers of four",
    "All into the tray": "put all the blocks in the tray",
    "All to the left of the tray": "move all the blocks to the left of the tray",
    "Four relations among five blocks": "{0} should be left of {1}, {1} behind {2}, {3} next to {0}, "
    "and {4} right of {2}",
}
SCRIPT = (COMMAND, "where is {1}", "swap {1} and {2}", "undo", "undo")  # it leaves the table as it was


def _table(count: int, rng: Random) -> Scene:
    """With room for a row of 20, and a tray that holds them all."""
    blocks = scene_of(count - 1, True, rng)
    side = blocks.table[0]
    tray = SceneObject(
        id="tray", label="tray", shape="tray", position=(side, 0, 0.01), size=(side * 0.6, side * 0.6, 0.02)
    )
    return Scene(table=(min(max(3 * side, 0.051 * count), 5), side + 0.2), objects=(*blocks.objects, tray))


def _worded(form: str, scene: Scene, rng: Random) -> str:
    return form.format(*(item.name for item in rng.sample(scene.objects[:-1], 10)))


def _timed(command: Batch, scene: Scene, texts: list[str]) -> float:
    """A turn that is not carried through would pass for a quick one."""
    taken, answer = command.timed(scene, say=texts)
    for turn in answer["turns"]:
        assert turn["status"] in ("done", "answered") or "no room for the row" in turn["message"], turn["message"]
    return taken


def _script(command: Batch, length: int, rng: Random) -> float:
    scene = _table(SIZES[0], rng)
    return _timed(command, scene, [_worded(SCRIPT[n % len(SCRIPT)], scene, rng) for n in range(length)])


def measure() -> list[Section]:
    rng, grounder, baseline = Random(1), Grounder(device="cpu"), list[float]()
    by_line: dict[tuple[str, int], list[float]] = defaultdict(list)
    by_call: dict[tuple[str, int], list[float]] = defaultdict(list)
    scripts: dict[int, list[float]] = {10: [], 100: []}
    with batch("plan") as command:
        scene, text = _table(SIZES[0], rng), UTTERANCES["A grid"]
        _timed(command, scene, [text])
        Conversation(grounder, DryRun(scene)).say(text)
        for _ in range(ROUNDS):
            baseline += passes(PASSES)
            for name, form in UTTERANCES.items():
                for count in SIZES:
                    scene = _table(count, rng)
                    text = _worded(form, scene, rng)
                    by_line[name, count].append(_timed(command, scene, [text]))
                    by_call[name, count].append(seconds(partial(Conversation(grounder, DryRun(scene)).say, text)))
            for length, times in scripts.items():
                times.append(_script(command, length, rng))
        peak = command.peak_megabytes

    def start(count: int, form: str) -> str:
        scenes = (_table(count, rng) for _ in range(STARTS))
        return duration(median(one_shot("plan", scene, _worded(form, scene, rng)) for scene in scenes))

    one_pass = median(baseline)
    rows = [["", "20 objects", "In passes", "200 objects", "Times that of 20", "From Python: 20", "200"]]
    for name in UTTERANCES:
        small, large = (median(by_line[name, count]) for count in SIZES)
        calls = (duration(median(by_call[name, count])) for count in SIZES)
        rows.append([name, duration(small), f"{small / one_pass:.2f}", duration(large), f"{large / small:.1f}", *calls])
    method = f"""From a sentence to its answer or its last move, on numbered blocks and a tray, with no arm, on the CPU.
        Each is a line of `plan --batch`, timed from its writing to the reading of its answer, and then a call of
        `Conversation.say`. Medians of {ROUNDS} new scenes, in turns with {ROUNDS * PASSES} passes, whose median was
        {duration(one_pass)}."""
    short, long = map(median, scripts.values())
    remark = f"""On 20 objects, a script of 10 commands, questions, swaps and undos takes {duration(short)}, and one of
        100 takes {duration(long)}, {long / short:.1f} times that. The batch's process peaks at {peak:.0f} MB.
        From start to exit, `plan --scene FILE TEXT` takes {start(20, COMMAND)} for a plain command on 20 objects,
        {start(200, COMMAND)} on 200, and {start(20, UTTERANCES["A grid"])} for a grid of 20 (medians of {STARTS})."""
    return [Section("Planning", method, rows, remark)]
