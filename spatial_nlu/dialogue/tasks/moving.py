"""Clauses that give objects their places: put, pick up and undo."""

import itertools
from dataclasses import replace

from spatial_nlu.dialogue.commands import in_context
from spatial_nlu.dialogue.references import AbsentError, UnclearError
from spatial_nlu.dialogue.tasks.building import move_whole, ring_around
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.errands import put_with
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.dialogue.tasks.places import anchors_of, facts_for, vacated
from spatial_nlu.dialogue.tasks.turns import in_turn
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.grounded import as_in, fact_of
from spatial_nlu.planning.scheme import after
from spatial_nlu.planning.sequencing import is_displaced
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.geometry import SLACK, apart
from spatial_nlu.world.goals import Goal, Place
from spatial_nlu.world.relations import is_in
from spatial_nlu.world.scene import SceneObject

_WORTH_ASKING = 0.3
_FORMERLY = frozenset("was were used stood started".split())
_LIKEWISE = frozenset("same too well also likewise repeat".split())


def put(draft: Draft, goal: Goal) -> None:
    place = draft.place = draft.place if is_likewise(goal) else goal.place
    is_free = goal.unread and _is_single(goal) and not draft.exchange.grounder.used_in(goal.words)
    if place is None or not place.relations or is_free:
        return _by_the_grounder(draft, goal)
    if goal.key == "colour" and all(things.amount == "any" for things in goal.things):
        return _some_of_each(draft, goal, place)
    if place.relations == ["on"] and not place.of:
        return _on_top(draft, goal, place)
    if len(place.of) == 1 and place.of[0].shape and place.relations == ["under"] and not draft.scene.flat:
        turned = {"things": place.of, "place": Place(relations=["on"], of=goal.things)}
        return put(draft, goal.model_copy(update=turned))
    if any(things.shape for things in (*place.of, *goal.things)) or (
        any("it" in one.traits for one in place.of) and draft.before_closing
    ):
        draft.close()
    place, chained = _unchained(draft, place)
    if goal.things and all(things.amount == "any" for things in goal.things):
        items, anchors = _any_that_will_do(draft, goal, place)
    else:
        items = draft.objects(goal)
        anchors = anchors_of(place, draft.selector, items)
    items = [item for item in items if item not in anchors] or items
    if len(items) > 1 and all(things.shape and things.amount == "one" for things in goal.things) and goal.things:
        return move_whole(draft, items, place, anchors)
    if place.relations == ["at"] and len(place.of) == 1 and len(anchors) == 1:
        place, anchors = _at(draft, goal, place, anchors[0])
    if len(items) < len(place.of) and {"in", "on", "at"} & {*place.relations} and "or" not in goal.words.split():
        raise NotUnderstoodError(f'I can\'t tell what goes where in "{goal.words}".')
    if "around" in place.relations and len(items) > 2:
        return ring_around(draft, items, anchors[0])
    if "with" in place.relations and len(anchors) == 1:
        return put_with(draft, items, anchors[0])
    if (
        "separate" in place.relations
        and len(items) > len(anchors)
        and {"different", "own", "separate"} & {*goal.words.split()}
    ):
        raise RefusedError(f"There are {len(items)} of them, and only {len(anchors)} to put them in.")
    draft.stage.facts += chained
    facts = facts_for(items, place, anchors, draft.selector, goal.kind != "state")
    if turns := in_turn(goal, items, draft.selector):
        for item in turns:
            draft.close()
            draft.add([fact for fact in facts if fact.item.id == item.id])
        draft.close()
        return draft.about(turns, anchors)
    draft.add(facts, anchors)


def _at(draft: Draft, goal: Goal, place: Place, anchor: SceneObject) -> tuple[Place, Objects]:
    """ "To the tower" adds to it, and "where the red block was" means before this task."""
    if place.of[0].shape:
        side = Place(relations=["on" if anchor.bottom > draft.scene.floor + SLACK else "right"], of=place.of)
        return side, anchors_of(side, draft.selector, [])
    then = draft.exchange.scene.find(anchor.id)
    if then and is_displaced(then, anchor) and _FORMERLY & {*goal.words.split()}:
        return place, [vacated(then)]
    return place, [anchor]


def is_likewise(goal: Goal) -> bool:
    """ "Then the green one", or "do the same with the rest"."""
    rest = set(goal.words.split()).difference(*(things.words.split() for things in goal.things))
    is_bare = not any(word.isalpha() and word != "and" for word in rest)
    return goal.place is None and not goal.unread and (is_bare or bool(rest & _LIKEWISE))


def _on_top(draft: Draft, goal: Goal, place: Place) -> None:
    if place.is_denied:
        raise NotUnderstoodError(f'I didn\'t understand "{goal.words}". Tell me what goes on top.')
    draft.close()
    top = max((draft.scene[item.id] for item in draft.last), key=lambda item: item.top, default=None)
    if top is None:
        raise RefusedError("On top of what?")
    draft.add(facts_for(draft.objects(goal, [top.id]), Place(relations=["on"]), [top], draft.selector, True), [top])


def _some_of_each(draft: Draft, goal: Goal, place: Place) -> None:
    """ "One block of each colour"."""
    if len(goal.things) != 1:
        raise NotUnderstoodError(f'I didn\'t understand "{goal.words}".')
    (things,) = goal.things
    colours = dict.fromkeys(item.color for item in draft.selector.fitting(things) if item.color)
    each = [things.model_copy(update={"names": [[colour], *things.names]}) for colour in colours]
    put(draft, goal.model_copy(update={"things": each or [things], "key": None, "place": place}))


def _is_single(goal: Goal) -> bool:
    return len(goal.things) <= 1 and all(things.amount == "one" for things in goal.things)


def _unchained(draft: Draft, place: Place) -> tuple[Place, list[Fact]]:
    """In "red on green on blue", green is to be on blue, if it is not there already."""
    facts, links = list[Fact](), place.of[:1] if len(place.of) == 1 and place.relations == ["on"] else []
    while links and (inner := links[-1].place) and inner.relations == ["on"] and len(inner.of) == 1:
        links = [*links[:-1], links[-1].model_copy(update={"place": None}), inner.of[0]]
    found = [draft.selector.fitting(things) for things in links]
    if len(links) < 2 or any(len(items) != 1 for items in found):
        return place, facts
    facts = [Fact("on", upper[0], (lower[0],), is_ordered=True) for upper, lower in itertools.pairwise(found)]
    return place.model_copy(update={"of": links[:1]}), facts


def _any_that_will_do(draft: Draft, goal: Goal, place: Place) -> tuple[Objects, Objects]:
    """The nearest that are not there already; and for "two in each bowl", that many for each."""
    anchors = anchors_of(place, draft.selector, [])
    if "separate" in place.relations and {"each", "every", "per"} & {*goal.words.split()}:
        counts = [(things.counts or (1,))[0] * len(anchors) for things in goal.things]
        many = [one.model_copy(update={"counts": (n, n)}) for one, n in zip(goal.things, counts, strict=True)]
        goal = goal.model_copy(update={"things": many})
    items = draft.objects(
        goal,
        [one.id for one in anchors],
        cost=lambda item: (
            min((apart(item, one) for one in anchors), default=0) + 9 * any(is_in(item, one) for one in anchors)
        ),
    )
    return items, anchors


def _by_the_grounder(draft: Draft, goal: Goal) -> None:
    if not _is_single(goal):
        raise NotUnderstoodError(f'I didn\'t understand where they go in "{goal.words}".')
    draft.close()
    grounder, scene = draft.exchange.grounder, draft.scene
    act = grounder.hear(goal.words, scene).act or Act()
    prediction = in_context(goal.words, act, draft.selector.references, None, None).ground(grounder, scene)
    for referent in prediction.referents:
        if referent.exists < 0.5 and referent.words and referent.is_clear:
            raise AbsentError(referent.words)
        if len(referent.candidates) > 1 and referent.words not in draft.selector.settled:
            raise UnclearError(referent.words, [scene[key] for key in referent.candidates])
    if fixed := {one.role: key for one in prediction.referents if (key := draft.selector.settled.get(one.words))}:
        command = in_context(goal.words, act, draft.selector.references, None, None)
        prediction = replace(command, fixed=fixed).ground(grounder, scene)
    if prediction.intent != "move" or prediction.confidence < _WORTH_ASKING / 3:
        raise NotUnderstoodError(f'I didn\'t understand "{goal.words}".')
    if prediction.confidence < draft.exchange.policy.threshold:
        draft.doubts.append(f'I\'m not sure about "{goal.words}".')
    draft.add([fact_of(prediction, scene)], [scene[key] for key in list(prediction.roles.values())[1:]])
    draft.close()


def pick(draft: Draft, goal: Goal) -> None:
    draft.close()
    items = draft.objects(goal)
    if len(items) > 1:
        raise RefusedError("I can hold only one thing at a time.")
    draft.stage.holding = items[0].id
    draft.about(items)
    draft.close()


def undo(draft: Draft, goal: Goal) -> None:
    """Of the clause before it, if there is one, and otherwise of the last deed."""
    draft.close()
    if draft.stages:
        before = after([move for moves in draft.moves[:-1] for move in moves], draft.exchange.scene)
        moved = [move.object for move in draft.moves[-1]]
    elif done := draft.exchange.memory.history.done:
        before, moved = done[-1].before, done[-1].moved
    else:
        raise RefusedError("There is nothing to undo.")
    if any(things.names for things in goal.things):
        before, moved = draft.exchange.scene if draft.stages else before, [item.id for item in draft.objects(goal)]
    draft.add(as_in(before, dict.fromkeys(moved)))
    draft.close()
