"""Noticing a word that is not known, asking what it means, and taking the answer for a lesson."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from spatial_nlu.dialogue import teaching
from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.references import AbsentError, UnknownWordError
from spatial_nlu.grounding.lexicon import COLOR_WORDS, COMMAND_WORDS, THING_WORDS
from spatial_nlu.grounding.names import called
from spatial_nlu.grounding.words import forms
from spatial_nlu.world.acts import QUESTIONS, Act
from spatial_nlu.world.goals import MOVES, Goal, Task, Things, Work
from spatial_nlu.world.messages import Outcome

_LEAD_IN = re.compile(
    r"^(?:\W*\b(?:oh|well|sorry|it means|that means|it's|it is|that's|that is|i mean|i meant|they are|they're)\b)+\W*",
    re.I,
)
_SURE, _CLEAR = 0.35, 0.8
_FLUENT = 0.95  # a sentence this like people's single moves is only wordy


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
        new = _new(words)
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
    """The grounder guesses at words that it does not know, so a single move is checked for them first."""
    if len(task.goals) != 1 or task.goals[0].kind not in MOVES:
        return
    unknown = next(unknown_words(exchange, task), None) or _unknown_place(task.goals[0])
    if unknown is None:
        return
    prediction = Command(text).ground(exchange.grounder, exchange.scene)
    naming = [one.exists for one in prediction.referents if unknown.word in one.words]
    is_wordy = task.is_one_move > _FLUENT and (bool(task.goals[0].unread) or task.confidence < _CLEAR)
    is_guess = not naming and (prediction.confidence < exchange.policy.threshold or task.is_one_move < 0.5)
    if min(naming, default=1) < 0.5 or (not is_wordy and (is_guess or prediction.confidence < 0.5)):
        raise unknown


def check_numbers(exchange: Exchange, task: Task) -> None:
    """The grounder takes a number that no block bears for any of them."""
    borne = {item.number for item in exchange.scene.objects} - {None}
    for things, goal in _phrases(task) if borne and task.confidence > _CLEAR else ():
        if things.numbers and things.names and things.numbers[0] not in borne and not goal.unread:
            raise AbsentError(things.words)


def _unknown_place(goal: Goal) -> UnknownWordError | None:
    """The last words of "put it in the loading zone", if the reader could make nothing of them."""
    found = re.search(r" (?:in|into|to|at|on|onto) (?:the |my )?((?:[a-z]+ ?){1,3})$", goal.words)
    is_new = found and not (goal.place and goal.place.of) and _new({*goal.unread} & {*found[1].split()})
    return UnknownWordError(found[1], "place") if found and is_new else None


def _new(words: Iterable[str]) -> list[str]:
    return [word for word in words if word.isalpha() and not forms(word) & (THING_WORDS | COLOR_WORDS | COMMAND_WORDS)]


def as_place_lesson(exchange: Exchange, text: str) -> Outcome | None:
    """ "The dock is left of the bowl" sounds like a statement, but is about nothing that is on the table."""
    subject, copula, meaning = text.strip(" .!").partition(" is ")
    word, objects = re.sub(r"^(?:the|my) ", "", subject, flags=re.IGNORECASE), exchange.scene.objects
    names = word.casefold().split()
    if not (copula and word != subject and len(names) <= 2 and _new(names)) or exchange.grounder.lesson(
        word, "name", "kind"
    ):
        return None
    read = exchange.grounder.goals(f"put it {meaning}", exchange.scene)
    if any(called(item, name) for item in objects for name in names) or len(read) != 1 or read[0].unread:
        return None
    if [things.words for things in read[0].things] != ["it"]:  # "the goal is to have the blocks in the tray"
        return None
    place = read[0].place
    return teaching.learn_place(exchange, teaching.Term(word), place, meaning) if place and place.relations else None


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
    is_command = (
        bool(goals)
        and goals[0].kind in get_args(Work)
        and act.kind not in ("object", "place")
        and meaning.split()[0] not in teaching.DETERMINERS
    )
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
