"""Whether an utterance is a task, a lesson or one move, and what is done when it is not understood."""

import re
from collections.abc import Callable
from typing import get_args

from spatial_nlu.dialogue import lessons, new_words, teaching
from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.decision import NOTHING_THERE
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.references import AbsentError, UnknownWordError
from spatial_nlu.dialogue.tasks import searching
from spatial_nlu.dialogue.tasks.performing import estimate, perform
from spatial_nlu.world.acts import ANSWERS, CONTROLS, QUESTIONS, Act
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import MOVES, Goal, Place, Task, Things, Work
from spatial_nlu.world.messages import Outcome

Route = Callable[[Exchange], Outcome]
_GROUNDED = frozenset(
    "left right front behind on in under near between at middle corner edge there touching aligned".split()
)
_TALK: dict[str, Callable[[Exchange, Goal], Outcome]] = {
    "forget": lessons.forget,
    "explain": lessons.explain,
    "recognise": lessons.recognise,
    "portray": lessons.portray,
    "estimate": lambda exchange, _: estimate(exchange),
    "find": searching.find,
}
_STATEMENT = re.compile(r"(?:the|all|every)\b.* (?:is|are) (?!to )")
_PLAUSIBLE, _SURE = 0.3, 0.8
_PERHAPS_ONE, _SURELY_ONE = 0.1, 0.9


def dispatch(exchange: Exchange, text: str, act: Act, task: Task, single: Route, again: Route) -> Outcome:
    """`single` deals with one move, and with talk about it. `again` hears the same words afresh, after a lesson."""
    question = exchange.question
    try:
        if question and question.term and (outcome := new_words.as_meaning(exchange, question.term, text, act, task)):
            return outcome
        if outcome := new_words.as_place_lesson(exchange, text) or _beyond_one_move(exchange, text, act, task):
            return outcome
        if act.kind in ("command", "chatter", "several") or (act.kind == "object" and not question):
            new_words.check_words(exchange, text, task)
        if act.kind not in QUESTIONS and (name := exchange.grounder.missing(text, exchange.scene)):
            raise AbsentError(f"the {name}")
        if act.kind == "command":
            exchange.memory.place = task.goals[-1].place if task.goals and not task.goals[-1].unread else None
        return single(exchange)
    except AbsentError as absent:
        if word := next(new_words.unknown_words(exchange, task, absent.words), None):
            return new_words.ask_meaning(exchange, word, again)
        reason = absent if exchange.scene.objects else NOTHING_THERE
        raise RefusedError(f"{reason} {searching.hint(exchange, absent.words, is_asked=False)}".strip()) from None
    except UnknownWordError as unknown:
        outcome = _by_language_model(exchange, text) if unknown.kind in ("verb", "structure") else None
        return outcome or new_words.ask_meaning(exchange, unknown, again)
    except NotUnderstoodError:
        if outcome := _by_language_model(exchange, text):
            return outcome
        raise


def _beyond_one_move(exchange: Exchange, text: str, act: Act, task: Task) -> Outcome | None:
    """None for what the listener and the grounder should have."""
    goals = [goal for goal in task.goals if goal.kind != "nothing"]
    if not goals or _is_the_listeners(exchange, act, task) or _is_one_move(exchange, text, goals, task):
        return None
    if len(goals) == 1 and goals[0].kind == "define":
        return teaching.define(exchange, goals[0], text) if task.confidence > _PLAUSIBLE else None
    if len(goals) == 1 and goals[0].kind in _TALK:
        return _TALK[goals[0].kind](exchange, goals[0]) if task.confidence > _PLAUSIBLE else None
    if all(goal.kind not in get_args(Work) or goal.kind in ("keep", "undo") for goal in goals):
        return None
    outcome = _by_language_model(exchange, text) if any(goal.unread for goal in goals) else None
    return outcome or perform(exchange, task)


def _is_the_listeners(exchange: Exchange, act: Act, task: Task) -> bool:
    """It is sure of something else, and the reader is not; a prohibition needs only the listener's word."""
    kinds = {goal.kind for goal in task.goals}
    if act.confidence < _SURE or exchange.grounder.used_in(" ".join(act.words)):
        return False
    if act.kind == "where" and act.words[0] == "where" and kinds == {"find"} and "my" not in act.words:
        return True
    if act.kind == "negated":
        return not kinds & {"keep", "test", "define", "find"}
    is_clean = task.confidence > _SURE and not any(goal.unread for goal in task.goals)
    if (
        len(task.goals) == 1
        and kinds <= {"clear", *MOVES}
        and act.kind in (*QUESTIONS, "chatter")
        and _STATEMENT.match(task.goals[0].words)
    ):
        return True  # "the bowl is empty" orders nothing
    is_answer = exchange.question is not None and act.kind in ANSWERS
    is_other = act.kind in (*QUESTIONS, *CONTROLS, "undo_all", "cancel") and kinds <= {*MOVES, "do", "test", "forget"}
    return not is_clean and (is_answer or (is_other and len(task.goals) == 1))


def _is_one_move(exchange: Exchange, text: str, goals: list[Goal], task: Task) -> bool:
    """By the reader's marks, if they leave nothing over; or else by its sense of the whole, if the grounder agrees."""
    places = [goal.place for goal in goals if goal.place]
    if any(_needs_planning(exchange, place, goals[0]) for place in places):
        return False
    subjects = [things for goal in goals for things in goal.things if goal is goals[0] or "it" not in things.traits]
    is_one_step = len(places) < 2 or all(goal.link == "and" for goal in goals[1:])
    is_plain = all(goal.kind in MOVES and not goal.but for goal in goals) and all(map(_is_grounded, places))
    is_read = not any(goal.unread for goal in goals)
    if is_read and task.confidence > _SURE and any(place.relations == ["with"] and place.of for place in places):
        return False  # a matter of convention
    if is_plain and is_one_step and len(subjects) <= 1 and all(map(_is_one, subjects)):
        return is_read or task.is_one_move > _PERHAPS_ONE
    if task.is_one_move < (_SURELY_ONE if is_read and task.confidence > _SURE else 0.5):
        return False
    return Command(text).ground(exchange.grounder, exchange.scene).intent in ("move", "pick", "no_place")


def _needs_planning(exchange: Exchange, place: Place, goal: Goal) -> bool:
    """A taught place, or another object's own."""
    is_displacing = (
        place.relations == ["at"]
        and bool(place.of)
        and bool({"where", "place", "spot", "position"} & {*goal.words.split()[1:]})
    )
    return (is_displacing and not goal.unread) or any(
        exchange.grounder.place(one.words, exchange.scene) for one in place.of
    )


def _is_grounded(place: Place) -> bool:
    """Whether it is a kind of place that the grounder knows."""
    is_chained = any(things.place and things.place.relations == ["on"] and things.place.of for things in place.of)
    is_by_one = "between" in place.relations or (len(place.of) < 2 and all(map(_is_one, place.of)))
    return _GROUNDED.issuperset(place.relations) and is_by_one and not (place.is_denied or is_chained)


def _is_one(things: Things) -> bool:
    is_any_one = things.amount == "any" and (things.counts or (1,))[0] == 1 and "half" not in things.traits
    return (things.amount == "one" or is_any_one) and not things.shape


def _by_language_model(exchange: Exchange, text: str) -> Outcome | None:
    """What it proposes is always shown, and asked about, before anything moves."""
    if (model := exchange.policy.resources.language_model) is None:
        return None
    task = model.translate(text, exchange.scene)
    if not task.goals or any(goal.kind not in get_args(Work) or goal.kind == "do" for goal in task.goals):
        return None
    try:
        return perform(exchange, task.worded(), "The language model read that for me.")
    except (AbsentError, UnknownWordError, NotUnderstoodError) as error:  # its words, so there is nothing to be taught
        raise RefusedError(
            f"I didn't understand that, nor could I do what the language model made of it. {error}"
        ) from None
