"""The rule for when to act on a grounding, when to ask, and when to refuse."""

from dataclasses import dataclass, replace
from typing import Literal

from spatial_nlu.dialogue.descriptions import describe_place, tell_apart
from spatial_nlu.planning.placement import best_guess, possible_ends
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Move, Prediction, Referent
from spatial_nlu.world.scene import Point, Scene, SceneObject

THRESHOLD = 0.85
NOTHING_THERE = "I see nothing on the table."
NOT_A_MOVE = {
    "negated": "Understood: I won't move anything.",
    "other": 'I only move things, and answer questions about the table. Try "put the red block left of the bowl".',
    "several": "That takes more than one move, and I can't make out what they are.",
}


@dataclass(frozen=True)
class Decision:
    """The best guess is filled in whatever the verdict. `move` is set where it could be made."""

    verdict: Literal["act", "ask", "refuse"]
    message: str
    object: str | None = None
    end: Point | None = None
    move: Move | None = None
    absent: str = ""  # a phrase that fits nothing
    doubt: Referent | None = None  # the phrase that a question is about; none if it is about the place


def decide(scene: Scene, prediction: Prediction, threshold: float = THRESHOLD) -> Decision:
    if not prediction.referents:
        return Decision("refuse", NOTHING_THERE)
    item, is_sure = scene[prediction.referents[0].candidates[0]], prediction.confidence >= threshold
    decision = _objection(scene, prediction, item, is_sure) or _proposal(scene, prediction, item, is_sure)
    guess = best_guess(scene, prediction) if prediction.ends and not decision.end else decision.end
    return replace(decision, object=item.id, end=guess)


def _objection(scene: Scene, prediction: Prediction, item: SceneObject, is_sure: bool) -> Decision | None:
    """What is wrong with the words themselves."""
    if prediction.intent in NOT_A_MOVE:
        return Decision("refuse", NOT_A_MOVE[prediction.intent])
    for referent in (referent for referent in prediction.referents if referent.exists < 0.5):
        if referent.is_source and referent.is_clear:
            return Decision("refuse", f"I can't place {item.name} relative to itself.")
        if referent.words and referent.is_clear:
            return Decision("refuse", f'I don\'t see "{referent.words}" on the table.', absent=referent.words)
        if referent.role == "source":
            return Decision("ask", "I didn't understand which object you mean. Which one?", doubt=referent)
        return _ask_where(item, "I didn't understand the place. ")
    for referent in prediction.referents:
        if len(referent.candidates) > 1 and not is_sure:
            return Decision("ask", tell_apart([scene[key] for key in referent.candidates], scene)[0], doubt=referent)
    return _ask_where(item) if prediction.intent == "no_place" else None


def _ask_where(item: SceneObject, preface: str = "") -> Decision:
    return Decision("ask", f"{preface}Where should I put {item.name}?")


def _proposal(scene: Scene, prediction: Prediction, item: SceneObject, is_sure: bool) -> Decision:
    try:
        move = Move(object=item.id, ends=possible_ends(scene, prediction))
    except RefusedError as refusal:
        is_meant = prediction.confidence >= 0.5 or not prediction.ends
        return Decision("refuse", str(refusal)) if is_meant else _ask_where(item)
    end = move.ends[0] if move.ends else None
    action = f"put {item.name} {describe_place(item.at(end), scene)}" if end else f"pick up {item.name}"
    if is_sure:
        return Decision("act", f"I will {action}.", end=end, move=move)
    return Decision("ask", f"I'm not sure I understood. Shall I {action}?", end=end, move=move)
