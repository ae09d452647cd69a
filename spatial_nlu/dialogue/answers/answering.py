"""From a kind of question to its answer, and to what "it" and "them" mean afterwards."""

from collections.abc import Callable

from spatial_nlu.dialogue.answers import measures, reports, selections
from spatial_nlu.dialogue.answers.query import Query
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.references import AbsentError, UnclearError
from spatial_nlu.dialogue.tasks.searching import hint
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Outcome

_HELP = (
    'Tell me what to move, as in "put the red block left of the bowl". You can also ask about the table, point, '
    'correct me, and say "undo" or "stop".'
)
_ANSWERS: dict[str, Callable[[Query], str]] = {
    "count": selections.count,
    "exists": selections.exists,
    "which": selections.which,
    "every": selections.every,
    "verify": selections.verify,
    "empty": selections.empty,
    "is_like": selections.is_like,
    "choose": measures.choose,
    "difference": measures.difference,
    "distance": measures.distance,
    "measure": measures.measure,
    "fit": measures.fit,
    "where": reports.where,
    "describe": reports.describe,
    "colour": reports.colour,
    "pointed": reports.pointed,
    "holding": reports.holding,
    "last": reports.last,
    "help": lambda _: _HELP,
}


def answer(exchange: Exchange, act: Act) -> Outcome:
    memory, query = exchange.memory, Query(act, exchange)
    try:
        message, about = _ANSWERS[act.kind](query), query.about
    except UnclearError:
        raise
    except RefusedError as absence:  # that the thing is not there is the answer
        is_sought = isinstance(absence, AbsentError) and act.kind == "where"
        message, about = f"{absence} {hint(exchange, act.said('A')) if is_sought else ''}".strip(), []
    exchange.highlights, memory.last_query = [item.id for item in about], act
    if len(about) > 1 and act.kind in ("count", "where", "exists"):
        memory.attention.rivals, memory.attention.recent = exchange.highlights, []
        memory.attention.group = exchange.highlights
    else:
        memory.attention.notice(*exchange.highlights)
    return exchange.reply("answered", message)


def asked_of(query: Act, words: str) -> Act:
    """ "And the blue one?" asks the last question again, about that."""
    kept = [
        (word, tag)
        for word, tag in zip(query.words, query.tags, strict=True)
        if tag != "A" and (tag != "B" or query.said("A"))
    ]
    pairs = kept + [(word, "A" if query.said("A") else "B") for word in words.split()]
    return query.model_copy(update={"words": [word for word, _ in pairs], "tags": [tag for _, tag in pairs]})
