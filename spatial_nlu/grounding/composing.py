"""One clause's marks, put together as a goal. A marked word that finds no place in it is left `unread`."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

from spatial_nlu.grounding.lexicon import COLOR_WORDS
from spatial_nlu.grounding.marks import IDLE, SHAPES, Mark
from spatial_nlu.grounding.quantities import read_quantities, read_seconds
from spatial_nlu.world.goals import SAME_SHAPE, End, Goal, Place, Relation, Things, Trait
from spatial_nlu.world.scene import MAX_METRES, MAX_OBJECTS

_ENDS, _TRAITS = get_args(End), get_args(Trait)
_PHRASES = ("what", "but", "anchor", "term", *_ENDS)
_RELATIONS = {name: [name] for name in get_args(Relation)} | {"outside": ["in"]}
_RELATIONS |= {f"{y}_{x}": [y, x] for y in ("front", "behind") for x in ("left", "right")}
_IDLE = (*IDLE, "stray")
_NAMING = ("name", "noun", "nouns", "taught")
_IN_PHRASES = {*_IDLE, *_NAMING, *_TRAITS, *_RELATIONS, "thing", "things", "number", "count", "all", "any", "not", "or"}
_IN_PHRASES |= {"over", "below", "through", "least", "most", "structure", "others", "something", "nothing", "amount"}
_ORDERS = {"small": ("size", False), "big": ("size", True), "short": ("height", False), "tall": ("height", True)}
_MANY = MAX_OBJECTS + 1
_ONE_WORD = 20  # no larger number is sure to be spelt in one word
_BLOCK_WIDTH = 0.04


@dataclass
class _Phrase:
    role: str
    marks: list[Mark] = field(default_factory=list)
    landmarks: dict[int, list[Mark]] = field(default_factory=dict)  # by how many of the marks came before


def compose(clause: Sequence[Mark], kind: str, link: str) -> Goal:
    phrases, loose = _phrases(clause)
    things = {role: _shared([_things(one) for one in phrases if one.role == role]) for role in _PHRASES}
    shaping = [
        mark for mark in loose if mark.role == "shape" or mark.sense.startswith("by_") or mark.sense == "falling"
    ]
    placing = [mark for mark in loose if mark.role != "shape" and (mark.sense in (*_RELATIONS, "amount", "not"))]
    denials = [mark for mark in placing if mark.sense == "not" and mark.role == "none"]
    used = {id(mark) for mark in (*shaping, *placing)}
    unread = [mark.typed for mark in loose if id(mark) not in used and mark.sense not in (*_IDLE, "taught", "or")]
    unread += [mark.typed for one in phrases for mark in one.marks if mark.sense not in _IN_PHRASES]
    term = next(iter(things["term"]), None) or _verb(loose)
    unread += [term.words] if term and kind not in ("define", "do", "forget", "explain") else []
    pins = {end: iter(things[end]) for end in _ENDS}
    goal = {
        "kind": kind,
        "link": link,
        "words": _said([mark for mark in clause if mark.sense != "link" or mark.role != "none"]).strip(" ,.;:!?"),
        "things": things["what"],
        "but": things["but"],
        "place": None if kind == "wait" else _place([m for m in placing if m not in denials], things["anchor"]),
        "pins": [{"end": one.role, "things": next(pins[one.role])} for one in phrases if one.role in _ENDS],
        "seconds": read_seconds([mark.word for mark in clause]) if kind == "wait" else None,
        "is_denied": len(denials) % 2 == 1,
        "is_alternative": any(mark.sense == "or" for mark in loose),
        "term": term,
        "meaning": _meaning(clause) if kind == "define" else "",
        "unread": unread,
    }
    return Goal.parse(goal | _figure(shaping), "Instruction")


def _said(marks: Sequence[Mark]) -> str:
    return " ".join(mark.word.text for mark in marks)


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


def _phrases(clause: Sequence[Mark]) -> tuple[list[_Phrase], list[Mark]]:
    """The noun phrases, and the words outside them."""
    phrases, loose = list[_Phrase](), list[Mark]()
    for before, mark in zip([None, *clause], clause, strict=False):
        if mark.role == "mark" and phrases:
            phrases[-1].landmarks.setdefault(len(phrases[-1].marks), []).append(mark)
        elif mark.role in _PHRASES:
            is_resumed = before is not None and (before.role in (mark.role, "mark", "none"))
            if not (phrases and phrases[-1].role == mark.role and mark.opens == "nothing" and is_resumed):
                phrases.append(_Phrase(mark.role))
            phrases[-1].marks.append(mark)
        elif mark.role not in ("meaning", "free"):
            loose.append(mark)
    return [one for one in phrases if one.landmarks or any(mark.sense not in _IDLE for mark in one.marks)], loose


def _things(phrase: _Phrase) -> Things:
    marks, is_term = phrase.marks, phrase.role == "term"
    senses, texts = {mark.sense for mark in marks}, [mark.word.text for mark in marks]
    names, not_names, is_denied, last = list[list[str]](), list[str](), False, ""
    for mark in (mark for mark in marks if mark.sense != "none"):
        text = mark.typed if is_term else mark.word.text
        if mark.sense in _NAMING and is_denied and mark.sense == "name":
            not_names.append(text)
        elif mark.sense in _NAMING:
            names += [] if last == "or" and names else [[]]
            names[-1].append(text)
        is_denied, last = (
            (mark.sense == "not" and text != "no") or (is_denied and mark.sense in ("or", "name")),
            mark.sense,
        )
    counts, numbers = _range(marks, "count"), _range(marks, "number")
    is_plural = bool(senses & {"nouns", "things", "all", "others"} or {"them", "these", "those"} & {*texts})
    is_plural |= "rest" in senses and not senses & {"noun", "thing"}
    is_definite = ("all" in senses and "any" not in texts) or "the" in texts[:1]
    if "no" in texts[:1] or "nothing" in senses:
        counts = (0, 0)
    is_any = bool(senses & {"something", "half"} or (counts and not is_definite) or "another" in texts)
    is_any |= "any" in senses and (not is_plural or "of" in texts or "some" in texts)
    landmarks = [_things(_Phrase("mark", some)) for some in phrase.landmarks.values()]
    spoken = [mark for n in range(len(marks) + 1) for mark in (*phrase.landmarks.get(n, ()), *marks[n : n + 1])]
    is_numbered = numbers is not None and numbers[0] == numbers[1]
    things = {
        "words": re.sub(
            r"(?: (?:,|and|then|finally))+$", "", " ".join(m.typed for m in marks) if is_term else _said(spoken)
        ),
        "names": names,
        "not_names": not_names,
        "amount": "any" if is_any else "all" if (is_plural or counts) and not is_numbered else "one",
        "counts": counts,
        "numbers": numbers,
        "traits": [mark.sense for mark in marks if mark.sense in _TRAITS] + ["rest"] * ("others" in senses),
        "shape": " ".join(mark.word.text for mark in marks if mark.sense == "structure"),
        "place": _where(marks, landmarks, is_denied=bool(not_names) != ("not" in senses and counts != (0, 0))),
    }
    return Things.parse(things, "Instruction")


def _where(marks: Sequence[Mark], landmarks: list[Things], is_denied: bool) -> Place | None:
    """ "On green on blue" is on the green that is on blue."""
    placing = [mark for mark in marks if mark.sense in (*_RELATIONS, "amount")]
    if len(landmarks) > 1 and len(placing) == len(landmarks):
        inner = landmarks[0].model_copy(update={"place": _where(placing[1:], landmarks[1:], False)})
        placing, landmarks = placing[:1], [inner]
    place = _place(placing, landmarks)
    return place.model_copy(update={"is_denied": True}) if place and is_denied else place


def _range(marks: Sequence[Mark], sense: str) -> tuple[int, int] | None:
    values = [_whole(mark) for mark in marks if mark.sense == sense]
    if not values:
        return None
    senses, value, most = {mark.sense for mark in marks}, values[0], _MANY if sense == "count" else 10**9
    bounds = {"over": (value + 1, most), "least": (value, most), "below": (0, max(value - 1, 0)), "most": (0, value)}
    is_bounded = sense == "number" or all(mark.sense != "number" for mark in marks)
    low, high = next(
        (pair for word, pair in bounds.items() if word in senses and is_bounded), (min(values), max(values))
    )
    return min(low, most), min(high, most)


def _whole(mark: Mark) -> int:
    return int(mark.word.number) if mark.word.number is not None else 2 if mark.word.text in ("couple", "pair") else 1


def _shared(phrases: list[Things]) -> list[Things]:
    """In "the red, green and blue blocks", the noun is said once for all."""
    for index in reversed(range(len(phrases) - 1)):
        one, following = phrases[index : index + 2]
        is_bare = bool(one.names) and one.words.split()[-1] in COLOR_WORDS
        if (
            is_bare
            and following.words.split()[-1] not in COLOR_WORDS
            and following.names
            and following.names[0][0] in COLOR_WORDS
        ):
            words = f"{one.words} {following.words.split()[-1]}"
            shared = {"words": words, "names": one.names + following.names[1:], "place": following.place}
            phrases[index] = one.model_copy(
                update=shared | ({"amount": following.amount} if one.amount == "one" else {})
            )
    return phrases


def _place(marks: Sequence[Mark], anchors: list[Things]) -> Place | None:
    if not marks and not anchors:
        return None
    quantities = read_quantities([mark.word for mark in marks if mark.sense == "amount"])
    distance = next((one.value * (_BLOCK_WIDTH if one.in_widths else 1) for one in quantities), None)
    place = {
        "relations": list(dict.fromkeys(relation for mark in marks for relation in _RELATIONS.get(mark.sense, ()))),
        "of": anchors,
        "distance": distance and min(distance, MAX_METRES),
        "is_denied": any(mark.sense in ("not", "outside") for mark in marks),
    }
    return Place.parse(place, "Instruction")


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
            figure[sense] = min(max(figure.get(sense, 0), _whole(mark)), _MANY)
        elif sense.startswith("by_"):
            figure["key"] = sense.removeprefix("by_")
        elif sense in _ORDERS or sense in ("rising", "falling"):
            key, is_falling = _ORDERS.get(sense, (None, sense == "falling"))
            figure = {"is_falling": is_falling} | ({"key": key} if key else {}) | figure
        elif sense in _ENDS:
            figure.setdefault("start", sense)
    return figure
