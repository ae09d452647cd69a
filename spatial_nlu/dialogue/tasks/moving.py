"""Clauses that move objects to places: put, swap, clear, take away, take apart, and undo."""

import itertools
from dataclasses import replace

from spatial_nlu.dialogue.commands import in_context
from spatial_nlu.dialogue.descriptions import listed
from spatial_nlu.dialogue.references import AbsentError, UnclearError
from spatial_nlu.dialogue.tasks.building import move_whole, ring_around
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.errands import put_with, tidy
from spatial_nlu.dialogue.tasks.places import anchors_of, facts_for, region_of
from spatial_nlu.dialogue.tasks.selection import Objects
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.grounded import as_in, at_point, fact_of
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.geometry import apart, overlapping
from spatial_nlu.world.goals import Goal, Place, Things
from spatial_nlu.world.relations import is_in, support_of

_WORTH_ASKING = 0.3
_LIKEWISE = frozenset("same too well also likewise repeat".split())
_SPREAD_OUT = 0.03


def put(draft: Draft, goal: Goal) -> None:
    place = draft.place = draft.place if _is_likewise(goal) else goal.place
    is_free = goal.unread and _is_single(goal) and not draft.exchange.grounder.used_in(goal.words)
    if place is None or not place.relations or is_free:
        return _by_the_grounder(draft, goal)
    if goal.key:
        return _some_of_each(draft, goal, place)
    if place.relations == ["on"] and not place.of:
        return _on_top(draft, goal)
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
    draft.add(facts_for(items, place, anchors, draft.selector, goal.kind != "state"), anchors)


def _is_likewise(goal: Goal) -> bool:
    """ "Then the green one", or "do the same with the rest"."""
    rest = set(goal.words.split()).difference(*(things.words.split() for things in goal.things))
    is_bare = not any(word.isalpha() and word != "and" for word in rest)
    return goal.place is None and not goal.unread and (is_bare or bool(rest & _LIKEWISE))


def _on_top(draft: Draft, goal: Goal) -> None:
    draft.close()
    top = max((draft.scene[item.id] for item in draft.last), key=lambda item: item.top, default=None)
    if top is None:
        raise RefusedError("On top of what?")
    draft.add(facts_for(draft.objects(goal, [top.id]), Place(relations=["on"]), [top], draft.selector, True), [top])


def _some_of_each(draft: Draft, goal: Goal, place: Place) -> None:
    """ "One block of each colour"."""
    if goal.key != "colour" or len(goal.things) != 1 or goal.things[0].amount != "any":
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


def swap(draft: Draft, goal: Goal) -> None:
    def sides() -> list[Objects]:
        found: list[Objects] = []
        for things in goal.things or [Things(words="them", traits=["it"], amount="all")]:
            found.append(draft.selector.select(things, [item.id for side in found for item in side]))
        return [[item] for item in found[0]] if len(found) == 1 else found

    if draft.is_busy_with(item for side in sides() for item in side):
        draft.close()
    found, scene = sides(), draft.scene
    if len(found) % 2:
        raise RefusedError(f'I need two things to swap, and in "{goal.words}" I find {len(found)}.')
    for first, second in zip(found[::2], found[1::2], strict=True):
        holders = [
            {one.id: one for item in side for one in scene.objects if is_in(item, one)} for side in (first, second)
        ]
        if len(first) == len(second):
            draft.add(_swapped(first + second, second + first, draft))
        elif all(len(found) == 1 for found in holders):
            pairs = zip((first, second), holders[::-1], strict=True)
            draft.add([Fact("in", item, (*other.values(),), is_ordered=True) for side, other in pairs for item in side])
        else:
            raise RefusedError(f"I can't swap {len(first)} things with {len(second)}.")
    draft.about([item for side in found for item in side])


def _swapped(items: Objects, models: Objects, draft: Draft) -> list[Fact]:
    """Each takes its model's place and support. What lies between two of them in a stack stays between them."""
    scene, above = draft.scene, loads(draft.scene.objects)
    heir = {model.id: item for item, model in zip(items, models, strict=True)}
    between = [
        one
        for one in scene.objects
        if one.id not in heir and above[one.id] & heir.keys() and any(one.id in above[key] for key in heir)
    ]
    facts = []
    for item, model in zip([*items, *between], [*models, *between], strict=True):
        support = support_of(model, scene)
        fact = at_point(item, model.position, support and heir.get(support.id, support))
        is_tight = not support and bool(
            [
                one
                for one in overlapping(item.at(model.position), scene.objects)
                if one.id not in heir and one.bottom < model.top - 0.003
            ]
        )
        facts.append(replace(fact, spread=0.03) if is_tight else fact)
    return facts


def clear(draft: Draft, goal: Goal) -> None:
    spared = {item.id for item in draft.selector.several(goal.but)} | draft.kept
    for things in goal.things or [Things(words="it", traits=["it"])]:
        if things.place and not things.names and not things.place.of:
            holders = [region_of(things.place.relations, draft.scene)]
        else:
            holders = draft.selector.select(things, is_holder=True)
        if any(one.id in {o.id for fact in draft.stage.facts for o in fact.others} for one in holders):
            draft.close()
        above, scene = loads(draft.scene.objects), draft.scene
        for holder in holders:
            inside = (
                [scene[key] for key in sorted(above[holder.id])]
                if holder.id in above
                else overlapping(holder, scene.objects)
            )
            items = [item for item in inside if item.id not in spared and (holder.id in above or not item.is_container)]
            if not items:
                draft.notes.append(f"There is nothing to take from {holder.name}.")
            elif goal.place and goal.place.relations != ["table"]:
                anchors = anchors_of(goal.place, draft.selector, [holder])
                draft.add(
                    facts_for([i for i in items if i not in anchors], goal.place, anchors, draft.selector, True),
                    anchors,
                )
            elif holder.label == "table":
                tidy(draft, Goal(kind="tidy", but=goal.but))
            else:
                draft.add(
                    [
                        Fact("table", item) if holder.id in above else Fact("far", item, (holder,), 0.005)
                        for item in items
                    ]
                )
            draft.attention.notice(*[holder.id] * (holder.id in above))


def remove(draft: Draft, goal: Goal) -> None:
    if goal.place:
        return put(draft, goal)
    draft.close()
    items = draft.objects(goal)
    if not (raised := [item for item in items if support_of(item, draft.scene)]):
        raise RefusedError(
            f"I can only move things about the table. Where should I put {listed([i.name for i in items[:3]])}?"
        )
    draft.add([Fact("table", item) for item in raised])


def dismantle(draft: Draft, goal: Goal) -> None:
    draft.close()
    is_pronoun = all("it" in things.traits or "this" in things.traits for things in goal.things)
    whole = Things(words="a structure", shape="row")
    items = (
        draft.selector.select(whole)
        if is_pronoun and all(t.amount == "one" for t in goal.things)
        else draft.objects(goal)
    )
    if raised := [item for item in items if (one := support_of(item, draft.scene)) and not one.is_container]:
        ground = [item for item in items if item not in raised]
        facts = [Fact("far", item, tuple(ground), _SPREAD_OUT) if ground else Fact("table", item) for item in raised]
    else:  # it lies flat, so its parts are moved apart
        facts = [Fact("far", item, tuple(items[:n]), _SPREAD_OUT + 0.015) for n, item in enumerate(items) if n]
    draft.add([replace(fact, spread=1) for fact in facts])
    draft.about(items)


def undo(draft: Draft, goal: Goal) -> None:
    done = draft.exchange.memory.history.done
    if not done or draft.stages:
        raise RefusedError("There is nothing to undo.")
    draft.add(as_in(done[-1].before, dict.fromkeys(done[-1].moved)))
    draft.close()
