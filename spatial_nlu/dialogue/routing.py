"""From what kind of thing was said, and what is open, to what is done about it."""

from collections.abc import Callable, Sequence
from typing import cast

from spatial_nlu.dialogue import revisions
from spatial_nlu.dialogue.answers import Answers
from spatial_nlu.dialogue.commands import Command, in_context, to_place
from spatial_nlu.dialogue.decision import NOT_A_MOVE
from spatial_nlu.dialogue.descriptions import SIDES, listed
from spatial_nlu.dialogue.dispatch import dispatch
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.references import AbsentError, UnclearError, leans_on_context, pointed_at
from spatial_nlu.dialogue.tasks.searching import hint
from spatial_nlu.world.acts import ANSWERS, CONTROLS, QUESTIONS, Act
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import Goal, Task
from spatial_nlu.world.keywords import Keyword
from spatial_nlu.world.messages import Control, Outcome, Plan
from spatial_nlu.world.scene import Point

_SURE_ENOUGH_TO_MOVE = 0.75
_LONG = 10  # words
_PLAINLY_CHATTER = 0.9
_PLACES = ("place", "correct_place", "nudge")
_THERE = Act(kind="place", words=["there"], tags=["T"])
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
        act = _asked_of(last_query, act.said("A"))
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


def _asked_of(query: Act, words: str) -> Act:
    """ "And the blue one?" asks the last question again, about that."""
    kept = [
        (word, tag)
        for word, tag in zip(query.words, query.tags, strict=True)
        if tag != "A" and (tag != "B" or query.said("A"))
    ]
    pairs = kept + [(word, "A" if query.said("A") else "B") for word in words.split()]
    return query.model_copy(update={"words": [word for word, _ in pairs], "tags": [tag for _, tag in pairs]})


def _settling(exchange: Exchange, text: str, act: Act, task: Task, settled: dict[str, str]) -> Outcome:
    """A phrase that fits several objects gets a question, whose answer takes up the same utterance again."""
    points = list(exchange.memory.attention.points)
    exchange.references.settled = settled

    def again(later: Exchange) -> Outcome:
        later.question = None
        later.look_again()
        return respond(later, text, points, None)

    try:
        return dispatch(exchange, text, act, task, lambda now: _route(now, text, act), again)
    except UnclearError as unclear:
        words, question = unclear.words, exchange.question
        if question and question.on_object and not question.command:
            question = None  # it is one of these, and they would form an endless chain

        def take_up(later: Exchange, key: str) -> Outcome:
            later.question, later.memory.attention.points = question, points
            return _settling(later, text, act, task, settled | {words: key})

        return exchange.ask_which(unclear.candidates, take_up)


def _route(exchange: Exchange, text: str, act: Act) -> Outcome:
    question, kind = exchange.question, act.kind
    if question and (outcome := _as_answer(exchange, question, act, is_bare_point=not text)):
        return outcome
    if kind in ("verify", "place") and len(act.words) > _LONG and "?" not in text and _grounds_well(exchange, text):
        return exchange.obey(Command(text), is_unsure=True)  # a move told as a story sounds like one of these
    if kind in ("negated", "several"):
        raise (RefusedError if kind == "negated" else NotUnderstoodError)(NOT_A_MOVE[kind])
    if kind in QUESTIONS:
        exchange.memory.question = question if question and question.command else None  # it may help to answer ours
        return _query(exchange, act)
    if kind in CONTROLS and (kind == "stop" or act.confidence > _SURE_ENOUGH_TO_MOVE):
        if kind == "put_down" and not exchange.state.held:
            raise RefusedError("I am not holding anything.")
        resume, outcome = exchange.memory.resume, exchange.policy.execute(Plan(control=cast(Control, kind)))
        return resume(exchange, outcome) if resume and kind == "resume" and outcome.status != "refused" else outcome
    if exchange.state.is_halted:
        raise RefusedError(exchange.state.message)
    if exchange.refused and kind in ("correct_object", "correct_place", "place", "side", "opposite"):
        return revisions.mend_refused(exchange, act, *exchange.refused)
    if kind == "retract" and not exchange.memory.has_just_moved:
        kind = "cancel"
    if kind in _REVISIONS and not (kind in _PLACES and exchange.state.held):
        if act.confidence < _SURE_ENOUGH_TO_MOVE:
            exchange.policy = exchange.policy._replace(confirms=True)
        return _REVISIONS[kind](exchange, act)
    if kind in ("no", "cancel") and {"don't", "not"} & {*act.words}:
        raise RefusedError(NOT_A_MOVE["negated"])
    if kind in ("yes", "no", "cancel", "option", "either", "not_object"):
        return exchange.reply("answered", "I have no open question. What shall I move?")
    return _command(exchange, text, act)


def _command(exchange: Exchange, text: str, act: Act) -> Outcome:
    references, held, there = exchange.references, exchange.state.held, revisions.last_end(exchange)
    if act.kind in _PLACES and held:
        return exchange.obey(to_place(held.id, act, references, there))
    if act.kind == "amended":
        command = Command(act.said("P"))
        roles = command.ground(exchange.grounder, exchange.scene).roles
        return exchange.obey(revisions.with_other_object(exchange, act, command, roles) if roles else command)
    if act.kind == "place" and (recent := references.attention.recent) and exchange.scene.find(recent[0]):
        return exchange.obey(to_place(recent[0], act, references, there), is_unsure=True)
    if act.kind not in ("command", "object"):  # the two models disagree, so the grounder must be sure even to ask
        is_plain = act.kind == "chatter" and act.confidence > _PLAINLY_CHATTER
        if is_plain or not _grounds_well(exchange, text):
            raise NotUnderstoodError(NOT_A_MOVE["other"])
        return exchange.obey(Command(text), is_unsure=True)
    return exchange.obey(in_context(text, act, references, there, held.id if held else None))


def _grounds_well(exchange: Exchange, text: str) -> bool:
    return Command(text).ground(exchange.grounder, exchange.scene).confidence >= 0.3


def _query(exchange: Exchange, act: Act) -> Outcome:
    memory = exchange.memory
    if act.kind == "last":
        moved = [item for deed in memory.history.done[-1:] for key in deed.moved if (item := exchange.scene.find(key))]
        message = f"I last moved {listed(list(map(exchange.names.name, moved)))}." if moved else "I have moved nothing."
    else:
        answers = Answers(
            act, exchange.references, exchange.names, memory.units, exchange.state.held, exchange.grounder.place
        )
        try:
            message, moved = answers.answer(), answers.about
        except UnclearError:
            raise
        except RefusedError as absence:  # that the thing is not there is the answer
            is_sought = isinstance(absence, AbsentError) and act.kind == "where"
            message, moved = f"{absence} {hint(exchange, act.said('A')) if is_sought else ''}".strip(), []
    exchange.highlights, memory.last_query = [item.id for item in moved], act
    if len(moved) > 1 and act.kind in ("count", "where", "exists"):
        memory.attention.rivals, memory.attention.recent = exchange.highlights, []
        memory.attention.group = exchange.highlights
    else:
        memory.attention.notice(*exchange.highlights)
    return exchange.reply("answered", message)


def _as_answer(exchange: Exchange, question: Question, act: Act, is_bare_point: bool) -> Outcome | None:
    """None if it is no answer, but a new command or a question of the operator's."""
    kind, command, subject = act.kind, question.command or Command(""), exchange.scene.find(question.subject)
    if (index := question.option(act)) is not None:
        if question.on_place:
            return question.on_place(exchange, question.places[index])
        if question.on_object:
            return question.on_object(exchange, question.candidates[index])
    if kind == "no" and subject and question.is_doubt and question.on_place:
        return exchange.ask_where(command, subject, "All right. ")
    if kind in ("no", "cancel", "retract"):
        return exchange.reply("stopped", "All right: I won't move anything.")
    if kind == "either" and question.on_object and question.candidates:
        return question.on_object(exchange, question.candidates[0])
    if kind in ("yes", "either") and question.on_yes:
        return question.on_yes(exchange)
    if question.on_object and (
        is_bare_point
        or kind in ("object", "not_object", "correct_object", "place", "again", "side", "nudge", "less", "further")
    ):
        return _choice(exchange, question, act)
    if question.on_object and kind == "command" and _is_only_a_name(exchange, act):
        return _choice(exchange, question, act.model_copy(update={"tags": ["A"] * len(act.words)}))
    if subject and (is_bare_point or kind in _PLACES):
        place = to_place(
            subject.id, _THERE if is_bare_point else act, exchange.references, revisions.last_end(exchange)
        )
        return exchange.obey(command.sent_to(place))
    if subject and kind in ("correct_object", "object") and command.text and question.on_yes:
        roles = command.ground(exchange.grounder, exchange.scene).roles
        return exchange.obey(revisions.with_other_object(exchange, act, command, roles))
    if subject and kind == "command":
        exchange.memory.attention.notice(subject.id)
    elif kind in ANSWERS or kind in ("further", "less", "opposite", "side"):
        return exchange.ask(question)
    return None


def _is_only_a_name(exchange: Exchange, act: Act) -> bool:
    """ "The mug by the tray" could be a terse command; after "which one?" it is the answer."""
    if act.words[:1] != ["the"]:
        return False
    found = exchange.references.read(" ".join(act.words))
    return found.intent == "pick" and found.referents[0].exists >= 0.5


def _choice(exchange: Exchange, question: Question, act: Act) -> Outcome:
    assert question.on_object is not None
    scene, references = exchange.scene, exchange.references
    among = [item for key in question.candidates if (item := scene.find(key))] or list(scene.objects)
    if (
        act.kind == "not_object" or not (act.said("A") or act.said("P"))
    ) and "the" in act.words:  # one phrase, to the end
        act = act.model_copy(
            update={"tags": ["O" if n < act.words.index("the") else "A" for n in range(len(act.words))]}
        )
    words = act.said("A") or f"the one {act.said('P') or SIDES.get(act.relation) or ' '.join(act.words)}"
    is_denied = act.kind == "not_object" or words.startswith("not ") or ("not" in act.rest and not act.said("B"))
    words = words.removeprefix("not ")
    if references.attention.points and (not act.words or leans_on_context(words)):
        point = references.attention.points.pop()
        found = [*filter(None, [pointed_at(point, among) or pointed_at(point, scene.objects)])]
    elif leans_on_context(words):
        found = []
    else:
        found = references.fitting(words, among)
        anywhere = found or references.fitting(words)
        if not found and not is_denied and len(anywhere) == 1:
            found = anywhere  # the operator may name one that was not offered
        if not found and not anywhere and act.said("A"):
            exchange.memory.question = question
            raise RefusedError(f'I don\'t see "{words}" on the table.')
    if is_denied and found:
        found = [item for item in among if item not in found]
    if len(found) == 1:
        return question.on_object(exchange, found[0].id)
    if 1 < len(found) < len(among):
        return exchange.ask_which(found, question.on_object, question.command)
    return exchange.ask(question).model_copy(update={"message": f"I can't tell which from that. {question.message}"})
