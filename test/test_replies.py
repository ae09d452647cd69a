"""What is said of things that are absent, plural or alike, and what is made of few directions."""

import pytest
from things import block, bowl, table, thing

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.dialogue.descriptions import Describer
from spatial_nlu.dialogue.references import Attention, References
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.world.relations import gap, is_in

BLOCKS = table(block("red", -0.2, -0.1), block("7", -0.05, -0.12), block("12", 0.1, -0.12), bowl(0.15, 0.1))


def labelled(label, x, y, size=(0.04, 0.04, 0.02), shape="box"):
    return thing(shape, None, x, y, size).model_copy(update={"id": label, "label": label})


def talk(grounder, scene, *texts):
    """The last turn, and the table after it."""
    conversation = Conversation(grounder, DryRun(scene))
    turn = [conversation.say(text) for text in texts][-1]
    return turn, scene.with_objects([scene[pose.id].at(pose.position, pose.yaw) for pose in turn.objects])


@pytest.mark.parametrize("things", ["keys", "bananas", "knives", "batteries", "scissors", "tomatoes", "flanges"])
def test_what_is_absent_in_the_plural_is_not_taken_for_what_is_there(grounder, things):
    assert talk(grounder, BLOCKS, f"where are the {things}?")[0].message.startswith(f'I don\'t see "the {things}"')
    assert talk(grounder, BLOCKS, f"how many {things} are there?")[0].message.startswith("0.")


@pytest.mark.parametrize(
    "text",
    ["find the spare key", "where are the keys?", "find the keys", "pick up the key", "put all the keys in the bowl"],
)
def test_a_key_bowl_is_no_key(grounder, text):
    scene = table(block("red", -0.2, -0.1), labelled("key bowl", 0.1, 0.1, (0.14, 0.14, 0.04), "bowl"))
    turn, _ = talk(grounder, scene, text)
    assert turn.message.startswith("I don't see") and not turn.moves


def test_a_key_bowl_is_still_told_from_another_bowl(grounder):
    scene = table(*BLOCKS.objects, labelled("key bowl", -0.1, 0.1, (0.14, 0.14, 0.04), "bowl"))
    _, after = talk(grounder, scene, "put the red block in the key bowl")
    assert is_in(after["red"], after["key bowl"])


@pytest.mark.parametrize("width, fits", [(0.2, True), (0.12, False)])
def test_a_spoon_goes_in_its_bowl_or_else_beside_it(grounder, width, fits):
    scene = table(bowl(0.1, 0.05, width), labelled("spoon", -0.2, -0.1, (0.02, 0.14, 0.01)))
    turn, after = talk(grounder, scene, "put the spoon with the bowl")
    assert turn.status == "done" and gap(after["spoon"], after["bowl"]) < 0.05
    assert fits or not is_in(after["spoon"], after["bowl"])


@pytest.mark.parametrize(
    "widths, raised",
    [("444453", [0.04]), ("444445", [0.04, 0.04, 0.08]), ("333554", [0.03, 0.03, 0.08]), ("4455", [0.05])],
)
def test_a_pyramid_is_the_largest_whose_levels_can_be_bridged(grounder, widths, raised):
    blocks = (block(str(n + 1), 0.09 * n - 0.23, 0.12 * (-1) ** n, width=int(w) / 100) for n, w in enumerate(widths))
    turn, after = talk(grounder, table(*blocks), "build a pyramid")
    assert turn.status == "done", turn.message
    assert sorted(item.bottom for item in after.objects if item.bottom > 0.001) == pytest.approx(raised)


KEYS = table(labelled("keys", 0.2, 0), labelled("lens", -0.2, 0), bowl(0, 0))
GATE = table(
    *(block("green", -0.05, 0), block("green_2", 0.05, 0)),
    block("red", 0, 0, size=(0.14, 0.04, 0.04), bottom=0.04),
)


@pytest.mark.parametrize(
    "scene, texts, reply",
    [
        (KEYS, ["where are the keys?"], "The keys are on the right"),
        (KEYS, ["where is the lens?"], "The lens is on the left"),
        (KEYS, ["are the keys left of the bowl?"], "No, the keys are not left of the blue bowl."),
        (KEYS, ["describe the table"], "I see 3 objects: some keys, a lens and a blue bowl."),
        (
            BLOCKS,
            ["put the red block in the bowl", "move the bowl 10 cm to the left"],
            "I moved the blue bowl, with the red block in it.",
        ),
        (
            BLOCKS,
            ["put block 7 on block 12", "put block 12 in the bowl"],
            "I moved block 7 out of the way. I moved block 12.",
        ),
        (
            BLOCKS,
            ["if the bowl is empty, put block 7 in it"],
            "I checked whether the bowl is empty: yes. I moved block 7.",
        ),
        (
            BLOCKS,
            ["put block 12 in the bowl", "put block 7 in the bowl, but only if it is empty"],
            "I checked whether the blue bowl is empty: no.",
        ),
        (
            BLOCKS,
            ["if block 7 is in the bowl and block 12 is in the bowl, pick up the red block"],
            "I checked whether block 7 is in the bowl and block 12 is in the bowl: no.",
        ),
        (
            GATE,
            ["this is a gate", "put the red block at the back", "what is missing?"],
            "The gate lacks a long block on the 2 green blocks.",
        ),
        (BLOCKS, ["check whether there's a red block and if so put it in the bowl"], "I checked whether there's a red"),
        (BLOCKS, ["put the blocks with numbers from 5 to 10 in the bowl"], "I moved block 7."),
    ],
)
def test_a_reply_is_true_and_reads_well(grounder, scene, texts, reply):
    assert reply in talk(grounder, scene, *texts)[0].message


def test_only_a_name_that_could_be_mistaken_is_tried_on_the_grounder(grounder):
    class Counting:
        def ground(self, request):
            tried.append(request.text)
            return grounder.ground(request)

    tried, scene = [], table(*BLOCKS.objects, labelled("cup", -0.2, 0.1), labelled("mug", -0.05, 0.1))
    names = Describer(References(Counting(), scene, Attention()))
    assert [names.name(item) for item in BLOCKS.objects] == ["the red block", "block 7", "block 12", "the blue bowl"]
    assert tried == []
    names.name(scene["cup"])
    assert tried[0] == "pick up the cup"
