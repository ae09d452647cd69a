"""Whether an utterance is a task, a lesson or one move, and what is done when a word of it is not known."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import get_args

from spatial_nlu.dialogue import lessons, teaching
from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.references import AbsentError, UnknownWordError
from spatial_nlu.dialogue.tasks import searching
from spatial_nlu.dialogue.tasks.carrying import estimate, perform
from spatial_nlu.grounding.lexicon import COLOR_WORDS, COMMAND_WORDS, THING_WORDS
from spatial_nlu.grounding.sentence import called
from spatial_nlu.grounding.words import forms
from spatial_nlu.world.acts import ANSWERS, QUESTIONS, REVISIONS, Act
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import Goal, Task, Things, Work
from spatial_nlu.world.messages import Outcome

Route = Callable[[Exchange], Outcome]
_MOVES = ("put", "state", "pick", "remove")
_GROUNDERS = frozenset(
    "left right front behind on in under near between at middle corner edge there touching aligned".split()
)
_TALK: dict[str, Callable[[Exchange, Goal], Outcome]] = {
    "forget": lessons.forget,
    "explain": lessons.explain,
    "recognise": lessons.recognise,
    "portray": lessons.portray,
}
_LEAD_IN = re.compile(
    r"^(?:\W*\b(?:oh|well|sorry|it means|that means|it's|it is|that's|that is|i mean|i meant|they are|they're)\b)+\W*",
    re.I,
)
_SURE, _CLEAN = 0.35, 0.8


def dispatch(exchange: Exchange, text: str, act: Act, task: Task, single: Route, again: Route) -> Outcome:
    """`single` deals with one move, and with talk about it. `again` hears the same words afresh, after a lesson."""
    question = exchange.question
    try:
        if question and question.term and (outcome := _as_meaning(exchange, question.term, text, act, task)):
            return outcome
        if outcome := _beyond_one_move(exchange, text, act, task):
            return outcome
        if act.kind in ("command", "chatter", "object", "several") and not (question and act.kind == "object"):
            _check_words(exchange, text, task)
        return single(exchange)
    except AbsentError as absent:
        if word := next(_unknown_words(exchange, task, absent.words), None):
            return _ask_meaning(exchange, word, again)
        raise RefusedError(f"{absent} {searching.hint(exchange, absent.words)}".strip()) from None
    except UnknownWordError as unknown:
        if unknown.kind == "verb" and exchange.policy.resources.language_model:
            return _by_language_model(exchange, text) or _ask_meaning(exchange, unknown, again)
        return _ask_meaning(exchange, unknown, again)
    except NotUnderstoodError:
        if exchange.policy.resources.language_model and (outcome := _by_language_model(exchange, text)):
            return outcome
        raise


def _beyond_one_move(exchange: Exchange, text: str, act: Act, task: Task) -> Outcome | None:
    goals = [goal for goal in task.goals if goal.kind != "nothing"]
    if not goals or (exchange.question and act.kind in ANSWERS and act.confidence > _CLEAN > task.confidence):
        return None
    first, is_sure = goals[0], task.confidence > _SURE
    if first.kind == "define" and len(goals) == 1:
        is_answer = (
            exchange.question
            and not exchange.question.term
            and act.kind in ANSWERS
            and not (first.term and first.term.names)
        )
        return teaching.define(exchange, first, text) if is_sure and not is_answer else None
    if len(goals) == 1 and first.kind in _TALK:
        is_lesson = (
            first.kind != "forget"
            or bool(first.term and exchange.grounder.lesson(first.term.words))
            or act.kind != "cancel"
        )
        return _TALK[first.kind](exchange, first) if is_sure and is_lesson else None
    if len(goals) == 1 and first.kind == "estimate":
        return estimate(exchange)
    if (
        len(goals) == 1
        and first.kind == "find"
        and first.things
        and len(first.things) == 1
        and not first.unread
        and not first.place
    ):
        return searching.find(exchange, first.things[0].words)
    if all(goal.kind not in get_args(Work) or goal.kind in ("keep", "undo") for goal in goals) or _is_one_move(
        exchange, goals
    ):
        return None
    if act.kind == "negated" and act.confidence > _CLEAN and not any(goal.kind in ("keep", "test") for goal in goals):
        return None
    is_clean = task.confidence > _CLEAN and not any(goal.unread for goal in goals)
    if not is_clean and _is_better_read_as_one(exchange, text, act, goals):
        return None
    if not is_clean and exchange.policy.resources.language_model and any(goal.unread for goal in goals):
        return _by_language_model(exchange, text) or perform(exchange, task)
    return perform(exchange, task)


def _is_one_move(exchange: Exchange, goals: list[Goal]) -> bool:
    """One object, to a place of a kind that the grounder knows."""
    first = goals[0]
    subjects = [things for goal in goals for things in goal.things if goal is first or "it" not in things.traits]
    places = [goal.place for goal in goals if goal.place]
    if any(goal.kind not in _MOVES or goal.but for goal in goals) or len(subjects) > 1:
        return False
    if first.kind == "remove" or (len(places) > 1 and any(goal.link != "and" for goal in goals[1:])):
        return False
    anchors = [things for place in places for things in place.of]
    is_taught = any(exchange.grounder.place(things, exchange.scene) for things in anchors)
    is_plain = all(_GROUNDERS.issuperset(place.relations) and not place.is_denied for place in places)
    is_displacing = any(
        place.relations == ["at"] and {"where", "place", "spot", "position"} & {*first.words.split()}
        for place in places
    )
    is_chained = any(things.place and things.place.relations == ["on"] for things in anchors)
    is_paired = any("between" in place.relations for place in places)
    is_single = all(_is_one(things) for things in subjects) and all(
        (is_paired or _is_one(one)) and not one.shape for one in anchors
    )
    return (
        is_single
        and is_plain
        and not (is_taught or is_displacing or is_chained)
        and (len(anchors) < 2 or is_paired or len(places) > 1)
    )


def _is_one(things: Things) -> bool:
    return things.amount == "one" or (
        things.amount == "any"
        and (things.counts or (1,))[0] == 1
        and "half" not in things.traits
        and "some" not in things.words
    )


def _is_better_read_as_one(exchange: Exchange, text: str, act: Act, goals: list[Goal]) -> bool:
    """Where the reader is unsure, the listener and the grounder may know better."""
    if (
        len(goals) == 1
        and act.kind in (*QUESTIONS, *REVISIONS, "negated", "stop", "home", "resume")
        and act.confidence > _CLEAN
    ):
        return (
            goals[0].kind in (*_MOVES, "do", "test", "find", "wait") and all(map(_is_one, goals[0].things))
        ) or act.kind in ("negated", "undo_all", *QUESTIONS)
    if act.kind not in ("command", "amended") or exchange.grounder.used_in(text):
        return False
    prediction = Command(text).ground(exchange.grounder, exchange.scene)
    sources = {
        things.words
        for goal in goals
        if goal.kind in _MOVES and goal.place
        for things in goal.things
        if "it" not in things.traits
    }
    is_one = len(sources) <= 1 and all(
        _is_one(things) for goal in goals if goal.kind in _MOVES for things in goal.things
    )
    is_free = any(len(goal.unread) > 2 for goal in goals) or all(
        goal.kind in (*_MOVES, "other", "fragment", "find", "do") for goal in goals
    )
    return prediction.intent == "move" and prediction.confidence > 0.3 and is_one and is_free


def _phrases(task: Task) -> Iterator[tuple[Things, Goal]]:
    for goal in task.goals:
        phrases = [*goal.things, *goal.but, *(goal.place.of if goal.place else ()), *(pin.things for pin in goal.pins)]
        for things in phrases:
            phrases += things.place.of if things.place else []
            yield things, goal


def _unknown_words(exchange: Exchange, task: Task, within: str = "") -> Iterator[UnknownWordError]:
    """Names that are no common thing, are on nothing in sight, and have not been taught."""
    objects = exchange.grounder.informed(exchange.scene).objects
    lost = [item for item, _ in exchange.memory.sightings.lost.values()]
    for things, goal in _phrases(task) if task.confidence > _SURE else ():
        words = [word for word, *_ in things.names if not any(called(item, word) for item in (*objects, *lost))]
        new = [
            word for word in words if word.isalpha() and not forms(word) & (THING_WORDS | COLOR_WORDS | COMMAND_WORDS)
        ]
        is_thing = any(forms(word) & THING_WORDS for word, *_ in things.names)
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


def _check_words(exchange: Exchange, text: str, task: Task) -> None:
    if (
        len(task.goals) == 1
        and task.goals[0].kind in _MOVES
        and (unknown := next(_unknown_words(exchange, task), None))
    ):
        prediction = Command(text).ground(exchange.grounder, exchange.scene)
        if prediction.confidence < 0.5 or any(one.exists < 0.5 for one in prediction.referents):
            raise unknown


def _ask_meaning(exchange: Exchange, unknown: UnknownWordError, again: Route) -> Outcome:
    if unknown.kind == "structure":
        message = f'I don\'t know what a "{unknown.word}" is. Build one, and say "this is a {unknown.word}".'
        return exchange.ask(Question(message, is_doubt=False))
    message = f'I don\'t know "{unknown.word}". What does it mean?'
    return exchange.ask(Question(message, term=unknown, on_learned=again))


def _as_meaning(exchange: Exchange, unknown: UnknownWordError, text: str, act: Act, task: Task) -> Outcome | None:
    """None if it is a new command, a cancellation or a whole lesson."""
    meaning = _LEAD_IN.sub("", text).strip(" .!").casefold() or "this"
    first = next(iter(task.goals), Goal(kind="other"))
    if act.kind in ("no", "cancel", "yes") or (first.kind == "define" and unknown.word in text.casefold()):
        return None
    if unknown.word not in text.casefold() and exchange.question and first.kind == "define":
        exchange.question = (
            replace(exchange.question, on_learned=None)
            if meaning == text.strip(" .!").casefold()
            else exchange.question
        )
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
    if is_command or act.kind in QUESTIONS or (goals and goals[0].kind in ("define", *_TALK)):
        return None
    is_common = unknown.kind == "kind" or meaning.split()[0] in ("a", "an", "any", "anything", "all")
    word = re.sub("s$", "", unknown.word) if unknown.kind == "kind" else unknown.word
    return teaching.learn(exchange, teaching.Term(word, is_common), meaning)


def _by_language_model(exchange: Exchange, text: str) -> Outcome | None:
    """What it proposes is always shown, and asked about, before anything moves."""
    model = exchange.policy.resources.language_model
    assert model is not None
    task = model.translate(text, exchange.scene)
    if not task.goals or any(goal.kind not in get_args(Work) or goal.kind == "do" for goal in task.goals):
        return None
    return perform(exchange, task.worded(), "The language model read that for me.")
