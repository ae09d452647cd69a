"""Swapping two objects, or two sets."""

from dataclasses import replace

from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.planning.facts import Fact, Mark
from spatial_nlu.planning.grounded import at_point
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import overlapping
from spatial_nlu.world.goals import Goal, Things
from spatial_nlu.world.relations import is_in, support_of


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
        if support and support.id not in {*heir, *(one.id for one in between)}:
            fact = replace(fact, marks=(Mark(support),))
        is_tight = not support and bool(
            [
                one
                for one in overlapping(item.at(model.position), scene.objects)
                if one.id not in heir and one.bottom < model.top - 0.003
            ]
        )
        facts.append(replace(fact, spread=0.03) if is_tight else fact)
    return facts
