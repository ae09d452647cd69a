"""Each utterance that the manual quotes, and what its page promises of it."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import pytest
from manual import PAGES, ROOT, of_kind, spans
from pytest import approx
from things import block, table

from spatial_nlu.dialogue.conversation import Conversation, Resources
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.speech.gate import Gate
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

DEMO = Scene.load(ROOT / "config/scenes/demo.yaml")
BLOCKS = ("red", "green", "big_yellow", "small_yellow", "seven", "twelve")
YELLOW = ("big_yellow", "small_yellow")


def item(key, x, y, size=(0.04, 0.04, 0.02), bottom=0.0, **more):
    return SceneObject(**{"id": key, "label": key, "position": (x, y, bottom + size[2] / 2), "size": size} | more)


def container(key, x, y, shape="bowl", **more):
    return item(key, x, y, (0.16, 0.16, 0.04), shape=shape, **{"label": shape} | more)


SLIM, LONG = (0.02, 0.11, 0.01), (0.14, 0.04, 0.04)
BOWLS = table(
    *(container(f"{color}_bowl", x, 0.1, color=color) for color, x in (("red", -0.15), ("green", 0.15))),
    *(block(key, x, -0.1) for key, x in (("red", 0.1), ("red_2", 0.2), ("green", -0.1), ("green_2", -0.2))),
)
HALF_TIDY = table(
    *(container("left", -0.15, 0.1, "tray"), item("apple", -0.18, 0.1, bottom=0.003), item("banana", 0.1, -0.1)),
    *(container("right", 0.15, 0.1, "tray"), item("hammer", 0.12, 0.1, bottom=0.003), item("wrench", -0.1, -0.1)),
)
BREAKFAST = table(container("bowl", 0.1, 0.1), item("spoon", -0.2, -0.1, SLIM))
DINNER = table(item("plate", -0.15, 0.1, (0.14, 0.14, 0.02)), item("fork", 0.2, 0, SLIM), item("knife", 0.1, 0, SLIM))
DESK = table(item("laptop", 0.15, 0.1, (0.2, 0.14, 0.02)), item("mouse", -0.2, -0.1))
BENCH = table(item("mug", 0.1, 0.1, (0.05, 0.05, 0.06), shape="cylinder"), item("wrench", 0, -0.1, SLIM))
HALL = table(container("bowl", 0.1, 0.1), item("box", -0.1, 0, (0.08, 0.08, 0.06)))
TOOL = table(block("red", 0.2, -0.1), item("tool", -0.1, 0, SLIM, label=UNKNOWN))
GATE = table(
    *(block("green", -0.05, 0), block("green_2", 0.05, 0), block("red", 0.2, 0.12), block("red_2", 0.2, -0.12)),
    item("lintel", 0, 0, LONG, 0.04, label="block", color="green"),
    item("spare", 0.05, -0.14, LONG, label="block", color="red"),
)
STAIRS = table(
    *(block(f"{10 * x + z + 1}", 0.045 * x - 0.2, 0, 0.04 * z) for x in range(3) for z in range(x + 1)),
    *(block(f"{n + 40}", 0.08 * n, -0.15 + 0.3 * (n % 2)) for n in range(4)),
)


class Sight:
    """Stands for the detector, which test_objects.py runs with the real model."""

    def know(self, looks):
        self.looks = looks

    def view(self, object_id):
        return [1.0] + [0.0] * 767

    def describe(self, object_id):
        return f"a shiny {object_id}"


class Result:
    """The last turn, and the table after it."""

    def __init__(self, turn, scene, resources):
        self.message, self.moves, self.resources = turn.message, turn.moves, resources
        self.poses, self.scene = {pose.id: pose for pose in turn.objects}, scene

    def x(self, key):
        return self.poses[key].position[0]

    def y(self, key):
        return self.poses[key].position[1]

    def level(self, key):
        """The height of its underside, in blocks of 4 cm."""
        return round((self.poses[key].position[2] - self.scene[key].size[2] / 2) / 0.04)

    def levels(self):
        return [count for n in range(9) if (count := sum(self.level(key) == n for key in self.poses))]

    def apart(self, one, other):
        return math.dist(self.poses[one].position[:2], self.poses[other].position[:2])

    def gap(self, one, other, axis):
        """From the first's edge to the other's, along an axis."""

        def half(key):
            size, yaw = self.scene[key].size, self.poses[key].yaw
            return (size[axis] * abs(math.cos(yaw)) + size[1 - axis] * abs(math.sin(yaw))) / 2

        return self.poses[other].position[axis] - self.poses[one].position[axis] - half(one) - half(other)

    def within(self, holder):
        radius = self.scene[holder].size[0] / 2
        return {key for key in self.poses if key != holder and self.apart(key, holder) < radius}

    def is_stack(self, *keys):
        heights = [self.poses[key].position[2] for key in keys]
        return heights == sorted(set(heights)) and all(self.apart(keys[0], key) < 0.002 for key in keys)

    def lines(self, axis):
        """How many rows or columns the blocks stand in."""
        return len({round(self.poses[key].position[axis], 3) for key in BLOCKS})


@dataclass(frozen=True)
class Promise:
    holds: Callable[[Result], bool]
    status: str = "done"
    earlier: tuple[str, ...] = ()
    scene: Scene = DEMO
    points: tuple = ()

    def after(self, *earlier):
        return replace(self, earlier=earlier)

    def on(self, scene):
        return replace(self, scene=scene)

    def pointing(self, *point):
        return replace(self, points=(point,))


def ends(**places):
    return Promise(lambda r: all((r.x(key), r.y(key)) == approx(xy, abs=0.001) for key, xy in places.items()))


def fills(*keys, holder="bowl"):
    return Promise(lambda r: r.within(holder) == set(keys))


def stacks(*keys):
    return Promise(lambda r: r.is_stack(*keys))


def picks(key):
    return Promise(lambda r: r.moves == [key] and "holding" in r.message)


def says(pattern, status="answered"):
    return Promise(lambda r: re.search(pattern, r.message) and not r.moves, status)


def learns(word, kind):
    return Promise(lambda r: r.resources.lessons.all()[word].kind == kind and not r.moves)


def is_by_size(r):
    row = sorted(BLOCKS, key=r.x)
    return r.lines(1) == 1 and (row[0], row[-1]) == ("small_yellow", "big_yellow")


def is_circle(r):
    centre = [sum(map(along, BLOCKS)) / len(BLOCKS) for along in (r.x, r.y)]
    radii = [math.dist(centre, (r.x(key), r.y(key))) for key in BLOCKS]
    return max(radii) - min(radii) < 0.002


def is_gate(r, left, right, lintel):
    middle = ((r.x(left) + r.x(right)) / 2, (r.y(left) + r.y(right)) / 2)
    return r.level(lintel) == 1 and (r.x(lintel), r.y(lintel)) == approx(middle, abs=0.003)


RED, SEVEN, TWELVE, BESIDE = (0.2, -0.11), (-0.08, -0.1), (0.05, -0.13), (0.051, 0.06)
FIRST, WHICH, PICK = "put the red block left of the bowl", "put the yellow block in the bowl", "pick up the red block"
BOB, GEM, A_GATE = "call the red block Bob", "a gem is a yellow block", "this is a gate"
DOCK, DEPOT = "the front left corner is the dock", "call this spot the depot @0,0"
STASH, RESET = "to stash something means put it in the bowl", "when I say reset, line up the blocks by size"
CALIPER, UNBUILT = "A caliper is a flat metal tool with two jaws", (A_GATE, "take the gate apart")
MY_DESK = "this is how I like my desk"
TIDIED = Promise(lambda r: "banana" in r.within("left") and "wrench" in r.within("right")).on(HALF_TIDY)
STOPPED = says("Stopped", "stopped")

PROMISES = {
    # Places
    FIRST: Promise(lambda r: (r.gap("red", "bowl", 0), r.y("red")) == approx((0.009, 0.06), abs=1e-4)),
    "put the red block 3 cm behind block 7": Promise(lambda r: r.gap("seven", "red", 1) == approx(0.03, abs=1e-4)),
    "move the red block 2 inches to the left": ends(red=(0.2 - 0.0508, -0.11)),
    "put the green block next to block 12": Promise(lambda r: 0.005 <= r.gap("green", "twelve", 0) <= 0.015),
    "put the red block near the green block": Promise(lambda r: r.gap("red", "green", 1) == approx(0.03, abs=0.003)),
    "put the red block in the bowl": fills("red"),
    "stack block 7 on block 12": stacks("twelve", "seven"),
    "put block 12 between the green block and block 7": ends(twelve=(-0.14, 0)),
    "put the red block in the far left corner": Promise(lambda r: r.x("red") < -0.26 and r.y("red") > 0.16),
    "put that there @0.2,-0.11 @0,0": ends(red=(0, 0)),
    # Objects
    "pick up the green block": picks("green"),
    "pick up the red cube": picks("red"),
    "pick up #12": picks("twelve"),
    "pick up block seven": picks("seven"),
    "pick up the largest block": picks("big_yellow"),
    "pick up the second block from the left": picks("green"),
    "pick up the block closest to the green block": picks("big_yellow"),
    "pick up the leftmost block that is not yellow": picks("green"),
    "pick up the cup": picks("mug").on(BENCH),
    "pick up the tool": picks("wrench").on(BENCH),
    # Context
    "put the green block on it": stacks("red", "green").after(FIRST),
    "do the same with block 7": Promise(lambda r: 0.005 <= r.gap("seven", "red", 0) <= 0.015).after(FIRST),
    "a bit further": ends(red=(0.031, 0.06)).after(FIRST),
    "3 cm further": ends(red=(0.021, 0.06)).after(FIRST),
    "a little towards me": ends(red=(0.051, 0.04)).after(FIRST),
    "the opposite side": ends(red=(0.249, 0.06)).after(FIRST),
    "no, in the bowl": fills("red").after(FIRST),
    "no, I meant the green block": ends(red=RED, green=(0.045, 0.06)).after(FIRST),
    "undo": ends(red=RED).after(FIRST),
    "put it back": ends(red=RED).after(FIRST),
    "put everything back": ends(red=RED, seven=SEVEN).after(FIRST, "stack block 7 on block 12"),
    "undo the last two moves": ends(red=RED, seven=SEVEN).after(FIRST, "stack block 7 on block 12"),
    "redo": ends(red=BESIDE).after(FIRST, "undo"),
    # Questions, and answers to the robot's
    "where is block 7?": says("front .* 9 cm left of block 12"),
    "what is in the bowl?": says("red block is in").after("put the red block in the bowl"),
    "how many yellow blocks are there?": says("are 2"),
    "which block is the biggest?": says("big yellow block"),
    "what is nearest to the bowl?": says("red block is nearest"),
    "is block 7 left of the bowl?": says("^Yes"),
    "how far is block 7 from the bowl, in inches?": says(r"gap .* 7\.\d+ inches.* centres .* 11\.0\d* inches"),
    "how tall is the bowl?": says("4 cm"),
    "would the red block fit between block 7 and block 12?": says("^Yes"),
    "describe the table": says("7 objects.* big yellow block.* small yellow block"),
    "describe the bowl and the red block": says("14 cm across.* 4 cm wide"),
    "what are you holding?": says("holding the red block").after(PICK),
    "what am I pointing at?": says("the red block").pointing(*RED, 0.04),
    "the small one": fills("small_yellow").after(WHICH),
    "the second": fills("big_yellow").after(WHICH),
    "in the bowl": fills("red").after("move the red block"),
    # Stopping. A dry run has no motion to cut short: test_nodes.py has.
    **dict.fromkeys(("stop", "wait", "halt", "freeze"), STOPPED),
    "resume": says("nothing to resume", "refused"),
    **dict.fromkeys(
        ("release", "put it down"), Promise(lambda r: r.moves == ["red"] and not r.level("red"), earlier=(PICK,))
    ),
    "home": Promise(lambda r: "home" in r.message and r.level("red") > 0).after(PICK),
    "disable": says("disabled", "done"),
    "enable": says("enabled", "done").after("disable"),
    "faster": says("75%", "done").after("slower", "slower"),
    "slower": says("75%", "done"),
    # Sets
    "put the yellow blocks in the bowl": fills(*YELLOW),
    "put two blocks in the bowl": fills("red", "twelve"),
    "put up to two blocks in the bowl": fills("red", "twelve"),
    "put the blocks that aren't yellow in the bowl": fills("red", "green", "seven", "twelve"),
    "put the red block in the bowl after the green one": Promise(
        lambda r: r.moves == ["green", "red"] and r.within("bowl") == {"green", "red"}
    ),
    "put the yellow blocks in the bowl, smallest first": Promise(
        lambda r: r.moves == ["small_yellow", "big_yellow"] and r.within("bowl") == {*YELLOW}
    ),
    "put the red block in the bowl, then put it back": Promise(
        lambda r: r.moves == ["red", "red"] and ends(red=(0.2, -0.11)).holds(r)
    ),
    "put everything except the yellow blocks in the bowl": fills("red", "green", "seven", "twelve"),
    "put the red block in the bowl and the rest on the left": Promise(
        lambda r: r.within("bowl") == {"red"} and max(map(r.x, BLOCKS[1:])) < 0
    ),
    "put the blocks with numbers above 10 in the bowl": fills("twelve"),
    "sort the blocks by colour": Promise(
        lambda r: min(BLOCKS[:2] + BLOCKS[3:], key=lambda key: r.apart(key, "big_yellow")) == "small_yellow"
    ),
    "swap the red block and block 7": ends(red=SEVEN, seven=RED),
    "put the red block in the bowl, then clear the bowl": Promise(
        lambda r: r.moves == ["red", "red"] and not r.within("bowl") and r.apart("red", "bowl") < 0.13
    ),
    "if the bowl is empty, put the red block in it, otherwise stack the yellow blocks": fills("red"),
    "line up the blocks, but leave the red one where it is": Promise(
        lambda r: "red" not in r.moves and len({round(r.y(key), 3) for key in BLOCKS[1:]}) == 1
    ),
    "put the blocks into the matching bowls": Promise(
        lambda r: all(r.within(f"{color}_bowl") == {color, f"{color}_2"} for color in ("red", "green"))
    ).on(BOWLS),
    "put one block in each bowl": Promise(lambda r: len(r.within("red_bowl")) == len(r.within("green_bowl")) == 1).on(
        BOWLS
    ),
    "share the blocks evenly among the bowls": Promise(
        lambda r: len(r.within("red_bowl")) == len(r.within("green_bowl")) == 2
    ).on(BOWLS),
    # Order in time
    "put the red block in the bowl, then put the green block on it": Promise(
        lambda r: r.is_stack("red", "green") and r.within("bowl") == {"red", "green"}
    ),
    "before you swap block 7 and block 12, put the red block in the bowl": Promise(
        lambda r: r.moves[0] == "red" and ends(seven=TWELVE, twelve=SEVEN).holds(r) and r.within("bowl") == {"red"}
    ),
    "put the red block on block 7 and block 7 on block 12": Promise(
        lambda r: r.moves == ["seven", "red"] and r.is_stack("twelve", "seven", "red")
    ),
    "put the red block in the bowl, wait two seconds, then pick up the green block": Promise(
        lambda r: r.moves == ["red", "green"] and "holding the green block" in r.message
    ),
    "How long will that take?": says(r"about \d+ seconds, in 3 moves").after("swap the red block and block 7"),
    "how long would it take to stack the yellow blocks?": says(r"about \d+ seconds, in 1 move"),
    # Layouts
    "arrange the blocks so that red is left of green and block 7 is behind block 12": Promise(
        lambda r: r.gap("red", "green", 0) > 0 and r.gap("twelve", "seven", 1) > 0 and len(r.moves) <= 2
    ),
    "line up the blocks from smallest to largest": Promise(is_by_size),
    "stack the red block, the green block and block 7": stacks("red", "green", "seven"),
    "build a tower with block 12 at the bottom and the red block on top": stacks("twelve", "red"),
    "build a pyramid from the red block, the green block and block 7": Promise(
        lambda r: is_gate(r, *sorted(("red", "green", "seven"), key=r.level))
    ),
    "build a pyramid": Promise(lambda r: len(r.levels()) > 1),
    "put the blocks in a circle": Promise(is_circle),
    "put the blocks in a 2 by 3 grid": Promise(lambda r: {r.lines(0), r.lines(1)} == {2, 3}),
    "build a staircase with three steps": Promise(lambda r: r.levels() == [3 + 1, 2, 1]),  # and the bowl
    # Common sense
    "tidy up": TIDIED,
    "put the others away like those": TIDIED,
    "put the spoon with the bowl": Promise(lambda r: r.moves == ["spoon"] and r.apart("spoon", "bowl") < 0.12).on(
        BREAKFAST
    ),
    "set the table": Promise(lambda r: r.x("fork") < r.x("plate") < r.x("knife")).on(DINNER),
    "arrange my desk": Promise(lambda r: r.x("laptop") < r.x("mouse")).on(DESK),
    "where are the keys?": says("keys.* bowl").on(HALL),
    "find the keys": Promise(
        lambda r: "in the bowl, then under the box" in r.message and ends(box=(-0.1, 0)).holds(r) and r.moves, "failed"
    ).on(HALL),
    # Teaching
    BOB: learns("bob", "name"),
    "put Bob in the bowl": fills("red").after(BOB),
    "this is Ada @0.2,-0.11": learns("ada", "name"),
    "put Ada on block 7": stacks("seven", "red").after("this is Ada @0.2,-0.11"),
    GEM: learns("gem", "kind"),
    "stack the gems": stacks(*YELLOW).after(GEM),
    DOCK: learns("dock", "place"),
    "put the red block at the dock": Promise(lambda r: r.x("red") < -0.25 and r.y("red") < -0.15).after(DOCK),
    DEPOT: learns("depot", "place"),
    "move the yellow blocks to the depot": Promise(
        lambda r: all(math.hypot(r.x(key), r.y(key)) < 0.06 for key in YELLOW)
    ).after(DEPOT),
    STASH: learns("stash", "verb"),
    "stash the yellow blocks": fills(*YELLOW).after(STASH),
    RESET: learns("reset", "verb"),
    "reset": Promise(is_by_size).after(RESET),
    MY_DESK: learns("desk arrangement", "arrangement").on(DESK),
    "What have I taught you?": says("Bob.* gem").after(BOB, GEM),
    "what is a gem?": says("a yellow block").after(GEM),
    "forget Bob": Promise(lambda r: not r.resources.lessons.all()).after(BOB),
    CALIPER: Promise(
        lambda r: [look.meaning for look in r.resources.sight.looks] == ["a flat metal tool with two jaws"]
    ),
    "This is a caliper": Promise(lambda r: len(r.resources.sight.looks[0].views) == 1)
    .on(TOOL)
    .after(CALIPER)
    .pointing(-0.1, 0, 0.01),
    "What does the caliper look like?": says("a shiny tool")
    .on(table(item("tool", 0, 0, label="caliper")))
    .after(CALIPER),
    # Structures
    A_GATE: learns("gate", "structure").on(GATE),
    "take the gate apart": Promise(lambda r: r.levels() == [6]).on(GATE).after(A_GATE),
    "build a gate on the left": Promise(lambda r: is_gate(r, "red", "red_2", "spare") and r.x("spare") < -0.1)
    .on(GATE)
    .after(A_GATE),
    "make another one from the red blocks": Promise(lambda r: is_gate(r, "red", "red_2", "spare"))
    .on(GATE)
    .after(A_GATE),
    "finish the gate": Promise(lambda r: len(r.moves) == 1 and is_gate(r, "green", "green_2", *r.moves))
    .on(GATE)
    .after(*UNBUILT),
    "is this a gate?": says("^Yes").on(GATE).after(A_GATE),
    "what is missing?": says("lacks a long block").on(GATE).after(*UNBUILT),
    "what did I build?": says("a gate").on(GATE).after(A_GATE),
    "build a staircase with four steps": Promise(lambda r: r.levels() == [4, 3, 2, 1])
    .on(STAIRS)
    .after("this is a staircase"),
    "extend the wall": Promise(lambda r: len(r.moves) == 1 and r.y(*r.moves) == approx(r.y("red"), abs=0.003)).after(
        "line up the red block, block 7 and block 12", "this is a wall"
    ),
}
SPOKEN = "robot, put the red block in the bowl"
MENTIONED = {"between", "towards"}  # architecture.md names two frames so


def said():
    return sorted({one.text.casefold() for one in of_kind("said")} - MENTIONED - {SPOKEN})


def check(grounder, text, promise):
    resources = Resources(sight=Sight())
    conversation = Conversation(grounder, DryRun(promise.scene), resources=resources)
    for earlier in promise.earlier:
        assert conversation.say(earlier).status in ("done", "asked"), earlier
    turn = conversation.say(text, points=promise.points)
    assert turn.status == promise.status and promise.holds(Result(turn, promise.scene, resources)), turn


@pytest.mark.parametrize("folded", said())
def test_each_utterance_does_what_its_page_promises(grounder, folded):
    promises = [promise for text, promise in PROMISES.items() if text.casefold() == folded]
    assert promises, "Add what the page promises of it to PROMISES."
    for one in of_kind("said"):
        if one.text.casefold() == folded:
            check(grounder, one.text, *promises)


def test_no_promise_outlives_its_example():
    assert {text.casefold() for text in [*PROMISES, SPOKEN]} <= {one.text.casefold() for one in of_kind("said")}


def test_a_shown_arrangement_outweighs_convention(grounder):
    shown = Promise(lambda r: r.x("mouse") < r.x("laptop")).on(DESK).after(MY_DESK, "swap the mouse and the laptop")
    check(grounder, "arrange my desk", shown)


def test_the_wake_word_opens_an_instruction(grounder):
    assert Gate("computer").admit(SPOKEN, is_addressed=False) is None
    check(grounder, Gate("robot").admit(SPOKEN, is_addressed=False), fills("red"))


@pytest.mark.parametrize(("axis", "end"), [("+x", (0.23, -0.11)), ("+y", (0.2, -0.08))])
def test_the_table_of_directions(grounder, axis, end):
    cells = [span.content for span in spans(PAGES[ROOT / "docs/instructions.md"])]
    for words in cells[cells.index(axis) - 1].split(", "):
        check(grounder, f"move the red block 3 cm {words.replace('your', 'to your')}", ends(red=end))


@pytest.mark.parametrize("dialogue", of_kind("dialogue"), ids=lambda one: one.page)
def test_each_dialogue_goes_as_it_is_written(grounder, dialogue):
    conversation, lines = Conversation(grounder, DryRun(DEMO)), dialogue.text.splitlines()
    for text, reply in zip(lines[::2], lines[1::2], strict=True):
        turn = conversation.say(text.removeprefix("> "))
        assert re.fullmatch(re.escape(reply).replace(re.escape("..."), ".*"), f"{turn.status}: {turn.message}")
