"""Whether a sentence is one move, which the grounder reads best, or needs the planner."""

from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.planning.room import Limits
from spatial_nlu.world.goals import MOVES, Goal, Place, Task, Things

_GROUNDED = frozenset(
    "left right front behind on in under near between at middle corner edge there touching aligned".split()
)
_SPOTS, _REPLACING = {"where", "place", "spot", "position"}, {"replace", "substitute"}
_LIKELY, SURE = 0.55, 0.8  # the reader's confidence
_PERHAPS_ONE, _SURELY_ONE = 0.1, 0.9


def is_one_move(exchange: Exchange, text: str, goals: list[Goal], task: Task) -> bool:
    """By the reader's marks, if they leave nothing over; or else by its sense of the whole, if the grounder agrees."""
    places = [goal.place for goal in goals if goal.place]
    if any(_needs_planning(exchange, place, goals[0]) for place in places):
        return False
    if any(goal.strays for goal in goals) and task.is_one_move < _SURELY_ONE:
        return False
    subjects = [things for goal in goals for things in goal.things if goal is goals[0] or "it" not in things.traits]
    is_one_step = len(places) < 2 or all(goal.link == "and" for goal in goals[1:])
    is_plain = all(map(_is_plain, goals))
    is_read = not any(goal.unread for goal in goals)
    if is_read and task.confidence > SURE and any(place.relations == ["with"] and place.of for place in places):
        return False  # a matter of convention
    if is_plain and is_one_step and len(subjects) <= 1 and all(map(_is_one, subjects)):
        is_known = is_read and task.confidence > _LIKELY and not any(goal.guesses for goal in goals)
        if is_known and task.is_one_move < 0.5 and subjects:
            return not _is_misplaced(exchange, subjects[0])
        return is_known or task.is_one_move > _PERHAPS_ONE
    if task.is_one_move < (_SURELY_ONE if is_read and task.confidence > SURE else 0.5):
        return False
    return Command(text).ground(exchange.grounder, exchange.scene).intent in ("move", "pick", "no_place")


def is_spoken_of(task: Task) -> bool:
    """By the reader's account it orders nothing, as in "he told me to put ..."."""
    is_talk = all(goal.kind == "other" for goal in task.goals)
    return is_talk and task.confidence > SURE and task.is_one_move < _PERHAPS_ONE


def _is_plain(goal: Goal) -> bool:
    is_ordered = bool(goal.key or goal.pins) or goal.is_falling is not None
    return goal.kind in MOVES and not (goal.but or is_ordered) and (goal.place is None or _is_grounded(goal.place))


def _is_misplaced(exchange: Exchange, things: Things) -> bool:
    """The grounder would take "the red block in the bowl" for a red block anywhere."""
    if not (things.place and things.place.of and things.place.relations in (["in"], ["at"])):
        return False
    selector = Draft(exchange, Limits()).selector
    holders = [item for one in things.place.of for item in selector.fitting(one, is_holder=True)]
    return len(holders) == 1 and holders[0].is_container and not selector.fitting(things)


def _needs_planning(exchange: Exchange, place: Place, goal: Goal) -> bool:
    """A taught place, or another object's own."""
    is_displacing = (
        place.relations == ["at"]
        and bool(place.of)
        and bool({*goal.words.split()[1:]} & _SPOTS or {*goal.words.split()} & _REPLACING)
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
    is_any_one = things.amount == "any" and not things.counts and "half" not in things.traits
    is_by_number = "number" in things.words and not {"highest", "lowest"}.isdisjoint(things.traits)
    is_in_structure = any(one.shape for one in (things, *(things.place.of if things.place else ())))
    return (things.amount == "one" or is_any_one) and not (is_in_structure or is_by_number)
