"""Whether an utterance is a task, a lesson or one move, and what is done when it is not understood."""

import re
from collections.abc import Callable
from typing import get_args

from spatial_nlu.dialogue import lessons, new_words, teaching
from spatial_nlu.dialogue.decision import NOTHING_THERE
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.one_move import SURE, is_one_move
from spatial_nlu.dialogue.references import AbsentError, UnknownWordError
from spatial_nlu.dialogue.tasks import searching
from spatial_nlu.dialogue.tasks.performing import estimate, perform
from spatial_nlu.world.acts import ANSWERS, CONTROLS, QUESTIONS, Act
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import MOVES, Goal, Task, Work
from spatial_nlu.world.messages import Outcome

Route = Callable[[Exchange], Outcome]
_TALK: dict[str, Callable[[Exchange, Goal], Outcome]] = {
    "forget": lessons.forget,
    "explain": lessons.explain,
    "recognise": lessons.recognise,
    "portray": lessons.portray,
    "estimate": lambda exchange, _: estimate(exchange),
    "find": searching.find,
}
_STATEMENT = re.compile(r"(?:the|all|every)\b.* (?:is|are) (?!to )")
_PLAUSIBLE = 0.3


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
            new_words.check_numbers(exchange, task)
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
    goals, done = [goal for goal in task.goals if goal.kind != "nothing"], exchange.memory.history.done
    if act.kind == "again" and act.said("A") and exchange.memory.place and done and done[-1].command is None:
        likewise = exchange.grounder.as_things(act.said("A"), exchange.scene)  # "do the same for blue", after a task
        return perform(exchange, Task(goals=[likewise.model_copy(update={"kind": "put", "words": act.said("A")})]))
    if not goals or _is_the_listeners(exchange, act, task) or is_one_move(exchange, text, goals, task):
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
    if act.confidence < SURE or exchange.grounder.used_in(" ".join(act.words)):
        return False
    if act.kind == "where" and act.words[0] == "where" and kinds == {"find"} and "my" not in act.words:
        return True
    if act.kind == "negated":
        return not kinds & {"keep", "test", "define", "find"}
    is_clean = task.confidence > SURE and not any(goal.unread for goal in task.goals)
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
