"""Whole tasks from a sentence to their last move, with no arm, beside forward passes of the published Lang-UNet."""

import statistics
from functools import partial
from random import Random

import torch
from grounder_speed import scene_of, seconds

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.grounding.network.paper import PaperLangUNet
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.world.scene import Scene, SceneObject

ROUNDS = 5
TASKS = (
    "line up the blocks by number",
    "arrange the blocks in a grid",
    "build a pyramid",
    "put all the blocks in the tray",
    "move all the blocks to the left of the tray",
    "stack the blocks in towers of four",
    "block 1 should be left of block 2, block 2 behind block 3, block 4 next to block 1, and block 5 right of block 3",
)


def table_of(count: int, rng: Random) -> Scene:
    """Long enough for one row of them all, with a tray that holds them all."""
    blocks = scene_of(count - 1, True, rng)
    side = blocks.table[0]
    tray = SceneObject(
        id="tray", label="tray", shape="tray", position=(side, 0, 0.01), size=(side * 0.6, side * 0.6, 0.02)
    )
    return Scene(table=(min(max(3 * side, 0.051 * count), 5), side + 0.2), objects=(*blocks.objects, tray))


def main() -> None:
    rng, grounder = Random(1), Grounder(device="cpu")
    paper = PaperLangUNet([str(n) for n in range(1000)], [f"block {n + 1}" for n in range(20)]).eval()
    inputs = paper.inputs("Move block 3 so that it is directly to the left of block 7.", scene_of(20, True, rng))

    def plan(text: str, scene: Scene) -> None:
        turn = Conversation(grounder, DryRun(scene)).say(text)
        assert turn.status == "done" or "no room for the row" in turn.message, f"{text}: {turn.message}"

    plan(TASKS[0], table_of(20, rng))
    passes, times = [], {(text, count): [] for text in TASKS for count in (20, 200)}
    for _ in range(ROUNDS):
        with torch.inference_mode():
            passes += [seconds(partial(paper, *inputs)) for _ in range(5)]
        for (text, count), taken in times.items():
            taken.append(seconds(partial(plan, text, table_of(count, rng))))
    one_pass = statistics.median(passes)
    print(f"published network, one pass: {1000 * one_pass:.0f} ms")
    for text in TASKS:
        small, large = (statistics.median(times[text, count]) for count in (20, 200))
        print(f"{text[:44]:<46}20: {1000 * small:4.0f} ms, {small / one_pass:4.1f} passes", end="   ")
        print(f"200: {1000 * large:5.0f} ms, {large / small:4.1f} times that")


if __name__ == "__main__":
    main()
