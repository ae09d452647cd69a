"""One clause's marks, put together as a goal. A marked word that finds no place in it is left `unread`."""

import itertools
from collections.abc import Sequence
from typing import Any, get_args

from spatial_nlu.grounding.marks import SHAPES, Mark
from spatial_nlu.grounding.phrases import (
    MANY,
    RELATIONS,
    SILENT,
    Phrase,
    left_over,
    place_of,
    said,
    things_of,
    whole,
    with_shared_nouns,
)
from spatial_nlu.grounding.quantities import read_seconds
from spatial_nlu.world.goals import SAME_SHAPE, End, Goal, Things

_ENDS = get_args(End)
_PHRASES = ("what", "but", "anchor", "term", *_ENDS)
_ORDERS = {"small": ("size", False), "big": ("size", True), "short": ("height", False), "tall": ("height", True)}
_ONE_WORD = 20  # no larger number is sure to be spelt in one word


def compose(clause: Sequence[Mark], kind: str, link: str) -> Goal:
    phrases, loose = _phrases(clause)
    things = {role: with_shared_nouns([things_of(one) for one in phrases if one.role == role]) for role in _PHRASES}
    shaping = [
        mark for mark in loose if mark.role == "shape" or mark.sense.startswith("by_") or mark.sense == "falling"
    ]
    placing = [mark for mark in loose if mark.role != "shape" and (mark.sense in (*RELATIONS, "amount", "not"))]
    denials = [mark for mark in placing if mark.sense == "not" and mark.role == "none"]
    used = {id(mark) for mark in (*shaping, *placing)}
    unread = [mark.typed for mark in loose if id(mark) not in used and mark.sense not in (*SILENT, "taught", "or")]
    unread += [mark.typed for one in phrases for mark in left_over(one)]
    term = next(iter(things["term"]), None) or _verb(loose)
    unread += [term.words] if term and kind not in ("define", "do", "forget", "explain") else []
    pins = {end: iter(things[end]) for end in _ENDS}
    goal = {
        "kind": kind,
        "link": link,
        "words": said([mark for mark in clause if mark.sense != "link" or mark.role != "none"]).strip(" ,.;:!?"),
        "things": things["what"],
        "but": things["but"],
        "place": None if kind == "wait" else place_of([m for m in placing if m not in denials], things["anchor"]),
        "pins": [{"end": one.role, "things": next(pins[one.role])} for one in phrases if one.role in _ENDS],
        "seconds": read_seconds([mark.word for mark in clause]) if kind == "wait" else None,
        "is_denied": len(denials) % 2 == 1,
        "is_alternative": any(mark.sense == "or" for mark in loose),
        "term": term,
        "meaning": _meaning(clause) if kind == "define" else "",
        "unread": unread,
    }
    return Goal.parse(goal | _figure(shaping), "Instruction")


def _meaning(clause: Sequence[Mark]) -> str:
    """The longest run of words, to one side of the term, that begins and ends with a part to play."""
    runs = []
    for is_term, marks in itertools.groupby(clause, lambda mark: mark.role == "term"):
        run = list(marks)
        if parts := [n for n, mark in enumerate(run) if mark.role != "none" and not is_term]:
            runs.append(run[parts[0] : parts[-1] + 1])
    return " ".join(
        mark.word.text if (mark.word.number or 0) > _ONE_WORD else mark.typed for mark in max(runs, key=len, default=[])
    )


def _verb(loose: Sequence[Mark]) -> Things | None:
    verb = [mark.typed for mark in loose if mark.sense == "taught" and mark.role != "shape"]
    return Things(words=" ".join(verb), names=[[word] for word in verb]) if verb else None


def _phrases(clause: Sequence[Mark]) -> tuple[list[Phrase], list[Mark]]:
    """The noun phrases, and the words outside them."""
    phrases, loose = list[Phrase](), list[Mark]()
    for before, mark in zip([None, *clause], clause, strict=False):
        if mark.role == "mark" and phrases:
            phrases[-1].landmarks.setdefault(len(phrases[-1].marks), []).append(mark)
        elif mark.role in _PHRASES:
            is_resumed = before is not None and (before.role in (mark.role, "mark", "none"))
            if not (phrases and phrases[-1].role == mark.role and mark.opens == "nothing" and is_resumed):
                phrases.append(Phrase(mark.role))
            phrases[-1].marks.append(mark)
        elif mark.role not in ("meaning", "free"):
            loose.append(mark)
    return [one for one in phrases if one.landmarks or any(mark.sense not in SILENT for mark in one.marks)], loose


def _figure(marks: Sequence[Mark]) -> dict[str, Any]:
    """Of two words that say the same kind of thing, the first counts: "from smallest to largest"."""
    figure: dict[str, Any] = {}
    taught = " ".join(mark.typed for mark in marks if mark.sense == "taught")
    for mark in marks:
        sense = mark.sense
        if sense in SHAPES or sense == "taught":
            figure.setdefault("shape", taught or sense)
        elif sense == "structure":
            figure.setdefault("shape", taught or SAME_SHAPE)
        elif sense in ("count", "copies", "levels"):
            figure[sense] = min(max(figure.get(sense, 0), whole(mark)), MANY)
        elif sense.startswith("by_") and figure.get("key") not in ("alphabet", "rainbow"):  # "... order of colour"
            figure["key"] = sense.removeprefix("by_")
        elif sense in _ORDERS or sense in ("rising", "falling"):
            key, is_falling = _ORDERS.get(sense, (None, sense == "falling"))
            figure = {"is_falling": is_falling} | ({"key": key} if key else {}) | figure
        elif sense in _ENDS:
            figure.setdefault("start", sense)
    return figure
