"""The conversation: settling doubt with a simulated operator, describing objects, and telling utterances apart."""

import math
import sys
from collections import Counter
from pathlib import Path
from random import Random

from tqdm import tqdm, trange

from spatial_nlu.dialogue.conversation import Conversation, Grounder
from spatial_nlu.dialogue.decision import decide
from spatial_nlu.dialogue.descriptions import Describer
from spatial_nlu.dialogue.exchange import Question
from spatial_nlu.dialogue.references import Attention, References
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.bundled import bundled
from spatial_nlu.training.corpora import read_blocks
from spatial_nlu.training.example import Example
from spatial_nlu.training.scoring import answer, is_within_tolerance, mean, shuffled
from spatial_nlu.training.tables import random_scene
from spatial_nlu.training.tabletops import random_tabletop
from spatial_nlu.world.messages import MAX_TEXT, Request
from spatial_nlu.world.scene import Scene

_QUESTIONS = 2
_ORDINALS = ("first", "second", "third")


def _reply(question: Question, example: Example, can_click: bool) -> str:
    """A truthful operator: it knows its move, and sees which object and places a question is about."""
    item, end = example.scene.objects[example.source], example.end
    assert end is not None
    if question.on_object and (item.id in question.candidates or not question.candidates):
        return item.name
    if question.subject == item.id:
        for ordinal, place in zip(_ORDINALS, question.places, strict=False):
            if is_within_tolerance(place, end):
                return f"the {ordinal} one" if len(question.places) > 1 else "yes"
        return f"no, there @{end[0]:.4f},{end[1]:.4f}" if can_click else f"no, {_in_words(example)}"
    # The question takes something else for granted, so it says the move again.
    return f"put {item.name} {f'there @{end[0]:.4f},{end[1]:.4f}' if can_click else _in_words(example)}"


def _in_words(example: Example) -> str:
    """Beside the nearest block, or else so far from where the block is now."""
    item, end = example.scene.objects[example.source], example.end
    assert end is not None
    other = min(example.scene.others(item.id), key=lambda other: math.dist(other.position, end))
    x, y = (end[axis] - other.position[axis] for axis in (0, 1))
    if all(abs(offset) < 0.008 or abs(abs(offset) - 0.045) < 0.008 for offset in (x, y)):
        sides = [("left of", "", "right of")[round(x / 0.045) + 1], ("below", "", "above")[round(y / 0.045) + 1]]
        return f"{' and '.join(filter(None, sides[::-1]))} {other.name}"
    x, y = (round(1000 * (end[axis] - item.position[axis])) for axis in (0, 1))
    return f"{abs(x)} mm to the {'right' if x > 0 else 'left'} and {abs(y)} mm {'up' if y > 0 else 'down'}"


def _converse(grounder: Grounder, example: Example, can_click: bool) -> tuple[bool, int, str]:
    """Whether the move ends right with nothing else moved, how many questions it took, and the last status."""
    conversation = Conversation(grounder, DryRun(shuffled(example.scene, example.text)))
    turn, asked, key = conversation.say(example.text[:MAX_TEXT]), 0, example.scene.objects[example.source].id
    while turn.status == "asked" and conversation.question and asked < _QUESTIONS:
        turn, asked = conversation.say(_reply(conversation.question, example, can_click)), asked + 1
    end = next(pose.position for pose in turn.objects if pose.id == key)
    assert example.end is not None
    return turn.status == "done" and turn.moves == [key] and is_within_tolerance(end, example.end), asked, turn.status


def evaluate_doubt(grounder: Grounder, data: Path, count: int | None, seed: int) -> dict[str, float]:
    """A question was needless if the best guess was right."""
    examples, rows, failures = read_blocks(data, "labelled", "dev"), [], Counter[str]()
    for example in tqdm(Random(seed).sample(examples, min(count or len(examples), len(examples))), mininterval=2):
        is_right, asked, status = _converse(grounder, example, can_click=True)
        guess, _ = answer(grounder, example.scene, example.text)
        assert example.end is not None
        is_at_end = guess.end is not None and is_within_tolerance(guess.end, example.end)
        was_right = is_at_end and guess.object == example.scene.objects[example.source].id
        is_right_in_words = _converse(grounder, example, can_click=False)[0] if asked else is_right
        rows.append((is_right, is_right_in_words, asked, was_right))
        failures[f"ends {'wrong' if status == 'done' else status}"] += not is_right
    return {
        "moves": len(rows),
        "right within two questions": mean(row[0] for row in rows),
        "the same, with no clicks": mean(row[1] for row in rows),
        "asks": mean(row[2] > 0 for row in rows),
        "asks needlessly": mean(row[2] > 0 and row[3] for row in rows),
        **{name: total / len(rows) for name, total in failures.items()},
    }


def evaluate_descriptions(grounder: Grounder, count: int, seed: int) -> dict[str, float]:
    """Each description is given back as "pick up ...". Half of the scenes have many objects that look alike."""
    results = []
    for n in trange(count, desc="scenes", mininterval=2):
        rng = Random(f"{seed}/{n}")
        scene = random_tabletop(rng, cluttered=True) if n % 2 else random_scene(rng)
        names = Describer(References(grounder, scene, Attention()))
        for item in scene.objects:
            request = Request(scene=shuffled(scene, str(n)), text=f"pick up {names.name(item)}")
            results.append(decide(request.scene, grounder.ground(request)).object == item.id)
    return {"objects": len(results), "found again": mean(results)}


def evaluate_acts(grounder: Grounder) -> dict[str, float]:
    results, scene = [], Scene(table=(1, 1), objects=())
    for kinds, texts in bundled("talk_held_out").items():
        for text in texts:
            act = grounder.ground(Request(scene=scene, text=text, wants="act")).act
            results.append(act is not None and act.kind in kinds.split())
            if act and not results[-1]:
                print(f"{text!r} was taken for {act.kind}, not {kinds}", file=sys.stderr)
    return {"utterances": len(results), "right kind": mean(results)}
