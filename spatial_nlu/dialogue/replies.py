"""What the operator says while a question of ours is open."""

from spatial_nlu.dialogue import revisions
from spatial_nlu.dialogue.commands import Command, to_place
from spatial_nlu.dialogue.descriptions import SIDES
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.obeying import obey
from spatial_nlu.dialogue.references import leans_on_context, pointed_at
from spatial_nlu.world.acts import ANSWERS, Act
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Outcome

PLACES = ("place", "correct_place", "nudge")
_THERE = Act(kind="place", words=["there"], tags=["T"])


def as_answer(exchange: Exchange, question: Question, act: Act, is_bare_point: bool) -> Outcome | None:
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
    if subject and (is_bare_point or kind in PLACES):
        place = to_place(
            subject.id, _THERE if is_bare_point else act, exchange.references, revisions.last_end(exchange)
        )
        return obey(exchange, command.sent_to(place))
    if subject and kind in ("correct_object", "object") and command.text and question.on_yes:
        roles = command.ground(exchange.grounder, exchange.scene).roles
        return obey(exchange, revisions.with_other_object(exchange, act, command, roles))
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
