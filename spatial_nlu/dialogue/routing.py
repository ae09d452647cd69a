"""From what kind of thing was said, and what is open, to what is done about it."""

from collections.abc import Callable, Sequence
from typing import cast

from spatial_nlu.dialogue import revisions
from spatial_nlu.dialogue.answers.answering import answer, asked_of
from spatial_nlu.dialogue.commands import Command, in_context, to_place
from spatial_nlu.dialogue.decision import NOT_A_MOVE
from spatial_nlu.dialogue.dispatch import dispatch
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.obeying import obey
from spatial_nlu.dialogue.one_move import is_spoken_of
from spatial_nlu.dialogue.references import UnclearError, leans_on_context
from spatial_nlu.dialogue.replies import PLACES, as_answer
from spatial_nlu.world.acts import CONTROLS, QUESTIONS, Act
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import Goal, Task
from spatial_nlu.world.keywords import Keyword
from spatial_nlu.world.messages import Control, Outcome, Plan
from spatial_nlu.world.scene import Point

_SURE_ENOUGH_TO_MOVE = 0.75
_LONG = 10  # words
_PLAINLY_CHATTER, _ONE_MOVE = 0.9, 0.9
_REVISIONS: dict[str, Callable[[Exchange, Act], Outcome]] = {
    **dict.fromkeys(("undo", "undo_all", "retract"), revisions.undo),
    **dict.fromkeys(("further", "less", "nudge", "opposite"), revisions.adjust),
    "redo": revisions.redo,
    "side": revisions.other_side,
    "again": revisions.again,
    "correct_object": revisions.correct_object,
    "correct_place": revisions.correct_place,
}


def respond(exchange: Exchange, text: str, points: Sequence[Point], word: Keyword | None) -> Outcome:
    memory = exchange.memory
    if word == "put_down" and exchange.state.held:
        return exchange.policy.execute(Plan(control="put_down"))
    task = Task(goals=[])
    if word in ("yes", "no"):
        act = Act(kind=str(word))
    elif points and not text:
        act = Act(kind="pointed")
    else:
        exchange.recall(text := exchange.grounder.with_articles(text))
        heard = exchange.grounder.hear(text, exchange.scene)
        act, task = heard.act or Act(), heard.task or task
    exchange.act = act
    memory.units.hear(act.words)
    last_query, memory.last_query = memory.last_query, None
    if last_query and act.kind in ("again", "object", "correct_object") and act.said("A") and not exchange.question:
        act = asked_of(last_query, act.said("A"))
    wanted = max(1, sum(leans_on_context(act.said(tag)) for tag in "ABC") + ("T" in act.tags)) + (act.kind == "pointed")
    wanted = max(wanted, sum(_points_in(goal) for goal in task.goals) * (len(task.goals) > 1))
    memory.attention.points = [*memory.attention.points, *points][-wanted:]
    try:
        return _settling(exchange, text, act, task, {})
    finally:
        if act.kind != "pointed" or exchange.question:  # a bare point waits for the words that follow it
            memory.attention.points = []


def _points_in(goal: Goal) -> int:
    phrases = [*goal.things, *(goal.place.of if goal.place else ())]
    return sum("this" in things.traits for things in phrases) + bool(goal.place and "there" in goal.place.relations)


def _settling(exchange: Exchange, text: str, act: Act, task: Task, settled: dict[str, str]) -> Outcome:
    """A phrase that fits several objects gets a question, whose answer takes up the same utterance again."""
    points = list(exchange.memory.attention.points)
    exchange.references.settled = settled

    def again(later: Exchange) -> Outcome:
        later.question = None
        later.look_again()
        return respond(later, text, points, None)

    try:
        return dispatch(exchange, text, act, task, lambda now: _route(now, text, act, task), again)
    except UnclearError as unclear:
        words, question = unclear.words, exchange.question
        if question and question.on_object and not question.command:
            question = None  # it is one of these, and they would form an endless chain

        def take_up(later: Exchange, key: str) -> Outcome:
            later.question, later.memory.attention.points = question, points
            return _settling(later, text, act, task, settled | {words: key})

        return exchange.ask_which(unclear.candidates, take_up)


def _route(exchange: Exchange, text: str, act: Act, task: Task) -> Outcome:
    question, kind = exchange.question, act.kind
    if question and (outcome := as_answer(exchange, question, act, is_bare_point=not text)):
        return outcome
    is_a_move = task.is_one_move > _ONE_MOVE and not exchange.state.held and not exchange.state.is_halted
    is_story = kind in ("verify", "place") and len(act.words) > _LONG  # a move told as one sounds like these
    is_outvoted = is_a_move and kind in ("place", *QUESTIONS)  # as does a terse one, but only to the listener
    if (is_story or is_outvoted) and "?" not in text and _grounds_well(exchange, text):
        return obey(exchange, Command(text), is_unsure=is_story or kind != "place")
    if kind in ("negated", "several"):
        raise (RefusedError if kind == "negated" else NotUnderstoodError)(NOT_A_MOVE[kind])
    if kind in QUESTIONS:
        exchange.memory.question = question if question and question.command else None  # it may help to answer ours
        return answer(exchange, act)
    if kind in CONTROLS and (kind == "stop" or act.confidence > _SURE_ENOUGH_TO_MOVE):
        if kind == "put_down" and not exchange.state.held:
            raise RefusedError("I am not holding anything.")
        outcome = exchange.execute(Plan(control=cast(Control, kind)))
        return exchange.take_up(outcome) if kind == "resume" else outcome
    if exchange.state.is_halted:
        raise RefusedError(exchange.state.message)
    if exchange.refused and kind in ("correct_object", "correct_place", "place", "side", "opposite"):
        return revisions.mend_refused(exchange, act, *exchange.refused)
    if kind == "retract" and not exchange.memory.has_just_moved:
        kind = "cancel"
    if kind in _REVISIONS and not (kind in PLACES and exchange.state.held):
        if act.confidence < _SURE_ENOUGH_TO_MOVE:
            exchange.policy = exchange.policy._replace(confirms=True)
        return _REVISIONS[kind](exchange, act)
    if kind in ("no", "cancel") and {"don't", "not"} & {*act.words}:
        raise RefusedError(NOT_A_MOVE["negated"])
    if kind in ("yes", "no", "cancel", "option", "either", "not_object"):
        return exchange.reply("answered", "I have no open question. What shall I move?")
    is_idle = not (exchange.state.held or exchange.memory.attention.points)
    if kind == "place" and "T" in act.tags and is_idle and any(goal.unread for goal in task.goals):
        raise NotUnderstoodError(NOT_A_MOVE["other"])  # "hello there"
    if kind == "command" and is_spoken_of(task):
        exchange.policy = exchange.policy._replace(confirms=True)
    return _command(exchange, text, act)


def _command(exchange: Exchange, text: str, act: Act) -> Outcome:
    references, held, there = exchange.references, exchange.state.held, revisions.last_end(exchange)
    if act.kind in PLACES and held:
        return obey(exchange, to_place(held.id, act, references, there))
    if act.kind == "amended":
        command = Command(act.said("P"))
        roles = command.ground(exchange.grounder, exchange.scene).roles
        return obey(exchange, revisions.with_other_object(exchange, act, command, roles) if roles else command)
    if act.kind == "place" and (recent := references.attention.recent) and exchange.scene.find(recent[0]):
        return obey(exchange, to_place(recent[0], act, references, there), is_unsure=True)
    if act.kind not in ("command", "object"):  # the two models disagree, so the grounder must be sure even to ask
        is_plain = act.kind == "chatter" and act.confidence > _PLAINLY_CHATTER
        if is_plain or not _grounds_well(exchange, text):
            raise NotUnderstoodError(NOT_A_MOVE["other"])
        return obey(exchange, Command(text), is_unsure=True)
    return obey(exchange, in_context(text, act, references, there, held.id if held else None))


def _grounds_well(exchange: Exchange, text: str) -> bool:
    return Command(text).ground(exchange.grounder, exchange.scene).confidence >= 0.3
