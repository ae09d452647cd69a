"""Clauses that say only where things are not to be: clear, take away and take apart."""

from dataclasses import replace

from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.errands import tidy
from spatial_nlu.dialogue.tasks.moving import put
from spatial_nlu.dialogue.tasks.places import anchors_of, facts_for, region_of
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import overlapping
from spatial_nlu.world.goals import Goal, Things
from spatial_nlu.world.relations import support_of
from spatial_nlu.world.wording import listed

_SPREAD_OUT = 0.03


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
            if not items and goal.place and holder.id in above and not holder.is_container:  # "clear it off to ..."
                put(draft, goal.model_copy(update={"kind": "put", "things": [things]}))
            elif not items:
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
