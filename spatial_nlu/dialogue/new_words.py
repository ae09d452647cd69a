"""Noticing a word that is not known, asking what it means, and taking the answer for a lesson."""

import re
from collections.abc import Callable, Iterator
from typing import get_args

from spatial_nlu.dialogue import teaching
from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.references import UnknownWordError
from spatial_nlu.grounding.lexicon import COLOR_WORDS, COMMAND_WORDS, THING_WORDS
from spatial_nlu.grounding.sentence import called
from spatial_nlu.grounding.words import forms
from spatial_nlu.world.acts import QUESTIONS, Act
from spatial_nlu.world.goals import MOVES, Goal, Task, Things, Work
from spatial_nlu.world.messages import Outcome

_LEAD_IN = re.compile(
    r"^(?:\W*\b(?:oh|well|sorry|it means|that means|it's|it is|that's|that is|i mean|i meant|they are|they're)\b)+\W*",
    re.I,
)
_SURE = 0.35


def _phrases(task: Task) -> Iterator[tuple[Things, Goal]]:
    for goal in task.goals:
        phrases = [*goal.things, *goal.but, *(goal.place.of if goal.place else ()), *(pin.things for pin in goal.pins)]
        for things in phrases:
            phrases += things.place.of if things.place else []
            yield things, goal


def unknown_words(exchange: Exchange, task: Task, within: str = "") -> Iterator[UnknownWordError]:
    """Names that are no common word, are on nothing in sight, and have not been taught."""
    objects = exchange.grounder.informed(exchange.scene).objects
    lost = [item for item, _ in exchange.memory.sightings.lost.values()]
    for things, goal in _phrases(task) if task.confidence > _SURE else ():
        words = [word for word, *_ in things.names if not any(called(item, word) for item in (*objects, *lost))]
        new = [
            word for word in words if word.isalpha() and not forms(word) & (THING_WORDS | COLOR_WORDS | COMMAND_WORDS)
        ]
        is_thing = any(word not in words and word not in COLOR_WORDS for word, *_ in things.names)  # that is in sight
        if (
            new
            and not is_thing
            and not exchange.grounder.used_in(things.words)
            and (not within or new[0] in within.split())
        ):
            word = " ".join(word for word, *_ in things.names if word not in COLOR_WORDS)
            yield UnknownWordError(
                word, "place" if things not in goal.things else "kind" if things.amount != "one" else "name"
            )


def check_words(exchange: Exchange, text: str, task: Task) -> None:
    if len(task.goals) == 1 and task.goals[0].kind in MOVES and (unknown := next(unknown_words(exchange, task), None)):
        prediction = Command(text).ground(exchange.grounder, exchange.scene)
        if prediction.confidence < 0.5 or any(one.exists < 0.5 for one in prediction.referents):
            raise unknown


def ask_meaning(exchange: Exchange, unknown: UnknownWordError, again: Callable[[Exchange], Outcome]) -> Outcome:
    if unknown.kind == "structure":
        message = f'I don\'t know what a "{unknown.word}" is. Build one, and say "this is a {unknown.word}".'
        return exchange.ask(Question(message, is_doubt=False))
    message = f'I don\'t know "{unknown.word}". What does it mean?'
    return exchange.ask(Question(message, term=unknown, on_learned=again))


def as_meaning(exchange: Exchange, unknown: UnknownWordError, text: str, act: Act, task: Task) -> Outcome | None:
    """None if it is a new command, a cancellation or a whole lesson."""
    meaning = _LEAD_IN.sub("", text).strip(" .!").casefold() or "this"
    first = next(iter(task.goals), Goal(kind="other"))
    if act.kind in ("no", "cancel", "yes") or (first.kind == "define" and unknown.word in text.casefold()):
        return None
    goals = exchange.grounder.goals(meaning, exchange.scene)
    is_command = bool(goals) and goals[0].kind in get_args(Work) and act.kind not in ("object", "place")
    if unknown.kind == "verb":
        is_about = (
            not unknown.objects
            or meaning != text.casefold().strip(" .!")
            or re.search(rf"\b(?:it|them|{re.escape(unknown.objects[0])})\b", meaning)
        )
        term = teaching.Term(unknown.word, objects=unknown.objects, kind="verb")
        return teaching.learn(exchange, term, meaning) if is_command and is_about else None
    if is_command or (text and act.kind in QUESTIONS) or (goals and goals[0].kind in ("define", "forget", "explain")):
        return None
    is_common = unknown.kind == "kind" or meaning.split()[0] in ("a", "an", "any", "anything", "all")
    word = re.sub("s$", "", unknown.word) if unknown.kind == "kind" else unknown.word
    return teaching.learn(exchange, teaching.Term(word, is_common), meaning)
