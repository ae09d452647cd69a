"""A noun phrase's marks, put together as the things that it asks for."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import get_args

from spatial_nlu.grounding.lexicon import COLOR_WORDS
from spatial_nlu.grounding.marks import IDLE, Mark
from spatial_nlu.grounding.quantities import read_quantities
from spatial_nlu.world.goals import Place, Relation, Things, Trait
from spatial_nlu.world.scene import MAX_METRES, MAX_OBJECTS

RELATIONS = {name: [name] for name in get_args(Relation)} | {"outside": ["in"]}
RELATIONS |= {f"{y}_{x}": [y, x] for y in ("front", "behind") for x in ("left", "right")}
SILENT = (*IDLE, "stray")
MANY = MAX_OBJECTS + 1
_TRAITS = get_args(Trait)
_NAMING = ("name", "noun", "nouns", "taught")
_HEADS = ("noun", "nouns", "thing", "things")
_BOUNDS = {"over": (1, None), "least": (0, None), "below": (None, -1), "most": (None, 0)}  # offsets from the number
_OPPOSITES = {"odd": "even", "stacked": "loose", "big": "small", "tall": "short", "over": "most", "below": "least"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_IN_PHRASES = {*SILENT, *_NAMING, *_TRAITS, *RELATIONS, *_BOUNDS, "thing", "things", "number", "count", "all", "any"}
_IN_PHRASES |= {"not", "or", "through", "structure", "others", "something", "nothing", "amount", "barred"}
_BLOCK_WIDTH = 0.04


@dataclass
class Phrase:
    role: str
    marks: list[Mark] = field(default_factory=list)
    landmarks: dict[int, list[Mark]] = field(default_factory=dict)  # by how many of the marks came before


def said(marks: Sequence[Mark]) -> str:
    return " ".join(mark.word.text for mark in marks)


def _denied(marks: Sequence[Mark]) -> list[Mark]:
    """With each "not" spent on what follows it. One that is left is of a place, or was not understood."""
    senses = {n: sense for at, mark in enumerate(marks) if mark.sense == "not" for n, sense in _denial(marks, at)}
    return [mark._replace(sense=senses.get(n, mark.sense)) for n, mark in enumerate(marks)]


def _denial(marks: Sequence[Mark], at: int) -> list[tuple[int, str]]:
    """The new senses that the "not" at this position brings."""
    after = [n for n in range(at + 1, len(marks)) if marks[n].sense not in (*SILENT, "any", "or", "not")]
    sense = marks[after[0]].sense if after else ""
    if sense in _OPPOSITES:
        return [(at, "none"), (after[0], _OPPOSITES[sense])]
    if marks[at].word.text == "no" and sense in (*_NAMING, *_HEADS):
        return [(at, "nothing")]
    is_headed = any(mark.sense in _HEADS for mark in marks[:at])  # in "the non-red blocks", the noun stands
    if sense in ("name", "number") or (is_headed and sense in _NAMING):
        return [(at, "none"), *((n, "barred") for n in itertools.takewhile(lambda n: marks[n].sense == sense, after))]
    return []


def left_over(phrase: Phrase) -> Iterator[Mark]:
    """The words that have no effect on which things it means."""
    marks = _denied(phrase.marks)
    senses = {mark.sense for mark in marks}
    for mark in marks:
        is_idle_denial = mark.sense == "not" and senses.isdisjoint(RELATIONS)
        is_idle_bound = mark.sense in _BOUNDS and senses.isdisjoint(("number", "count", "amount"))
        if mark.sense not in _IN_PHRASES or is_idle_denial or is_idle_bound:
            yield mark


def things_of(phrase: Phrase) -> Things:
    marks, is_term = _denied(phrase.marks), phrase.role == "term"
    senses, texts = {mark.sense for mark in marks}, [mark.word.text for mark in marks]
    names, last = list[list[str]](), ""
    for mark in (mark for mark in marks if mark.sense != "none"):
        if mark.sense in _NAMING:
            names += [] if last == "or" and names else [[]]
            names[-1].append(mark.typed if is_term else mark.word.text)
        last = mark.sense
    counts, numbers = (0, 0) if "nothing" in senses else _range(marks, "count"), _range(marks, "number")
    is_plural = bool(senses & {"nouns", "things", "all", "others"} or {"them", "these", "those"} & {*texts})
    is_plural |= "rest" in senses and not senses & {"noun", "thing"}
    is_definite = ("all" in senses and "any" not in texts) or "the" in texts[:1]
    is_any = bool(senses & {"something", "half"} or (counts and not is_definite) or "another" in texts)
    is_any |= "any" in senses and (not is_plural or "of" in texts or "some" in texts)
    landmarks = [things_of(Phrase("mark", some)) for some in phrase.landmarks.values()]
    spoken = [mark for n in range(len(marks) + 1) for mark in (*phrase.landmarks.get(n, ()), *marks[n : n + 1])]
    is_numbered = numbers is not None and numbers[0] == numbers[1]
    things = {
        "words": re.sub(
            r"(?: (?:,|and|then|finally))+$", "", " ".join(m.typed for m in marks) if is_term else said(spoken)
        ),
        "names": names,
        "not_names": [mark.word.text for mark in marks if mark.sense == "barred"],
        "amount": "any" if is_any else "all" if (is_plural or counts or numbers) and not is_numbered else "one",
        "counts": counts,
        "numbers": numbers,
        "traits": [mark.sense for mark in marks if mark.sense in _TRAITS] + ["rest"] * ("others" in senses),
        "shape": " ".join(mark.word.text for mark in marks if mark.sense == "structure"),
        "place": _where(marks, landmarks),
    }
    return Things.parse(things, "Instruction")


def _where(marks: Sequence[Mark], landmarks: list[Things]) -> Place | None:
    """ "On green on blue" is on the green that is on blue."""
    placing = [mark for mark in marks if mark.sense in (*RELATIONS, "amount")]
    if len(landmarks) > 1 and len(placing) == len(landmarks):
        inner = landmarks[0].model_copy(update={"place": _where(placing[1:], landmarks[1:])})
        placing, landmarks = placing[:1], [inner]
    place = place_of(placing, landmarks)
    return place.model_copy(update={"is_denied": True}) if place and any(m.sense == "not" for m in marks) else place


def _range(marks: Sequence[Mark], sense: str) -> tuple[int, int] | None:
    """A bound is of the next figure, as in "over 2 and under 5", or else of the last, as in "3 or lower"."""
    figures = [n for n, mark in enumerate(marks) if mark.sense in ("number", "count")]
    if not (values := {n: whole(marks[n]) for n in figures if marks[n].sense == sense}):
        return None
    most = MANY if sense == "count" else 10**9
    lows, highs = list[int](), list[int]()
    for at, mark in enumerate(marks):
        if mark.sense in _BOUNDS and (figure := next((n for n in figures if n > at), figures[-1])) in values:
            low, high = _BOUNDS[mark.sense]
            lows += [] if low is None else [values[figure] + low]
            highs += [] if high is None else [max(values[figure] + high, 0)]
    if len(values) > 1 or not (lows or highs):  # "from 2 up to 5"
        lows, highs = lows or [min(values.values())], highs or [max(values.values())]
    return min(max(lows, default=0), most), min([*highs, most])


def whole(mark: Mark) -> int:
    return int(mark.word.number) if mark.word.number is not None else 2 if mark.word.text in ("couple", "pair") else 1


def with_shared_nouns(phrases: list[Things]) -> list[Things]:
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


def place_of(marks: Sequence[Mark], anchors: list[Things]) -> Place | None:
    if not marks and not anchors:
        return None
    quantities = read_quantities([mark.word for mark in marks if mark.sense == "amount"])
    distance = next((one.value * (_BLOCK_WIDTH if one.in_widths else 1) for one in quantities), None)
    place = {
        "relations": list(dict.fromkeys(relation for mark in marks for relation in RELATIONS.get(mark.sense, ()))),
        "of": anchors,
        "distance": distance and min(distance, MAX_METRES),
        "is_denied": any(mark.sense in ("not", "outside") for mark in marks),
    }
    return Place.parse(place, "Instruction")
