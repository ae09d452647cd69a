"""Clauses that give no directions, and lean on common sense: tidy, arrange, and put with."""

from dataclasses import replace

from spatial_nlu.dialogue.references import AbsentError
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.planning.common_sense.belonging import homes
from spatial_nlu.planning.common_sense.templates import Spot, Templates
from spatial_nlu.planning.facts import Fact, Mark
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import Goal, Things
from spatial_nlu.world.relations import is_in
from spatial_nlu.world.scene import UNKNOWN, SceneObject
from spatial_nlu.world.wording import first_few, listed

_ANYTHING = Things(words="anything to put away", amount="all")
_LEEWAY = 0.15  # how far from its usual place a thing may go, to find room


def tidy(draft: Draft, goal: Goal) -> None:
    draft.close()
    scene, exchange = draft.scene, draft.exchange
    containers = [item for item in scene.objects if item.is_container]
    if not containers:
        raise RefusedError("I see no bowl or tray to put things away in.")
    try:
        items = draft.objects(goal, default=_ANYTHING)
    except AbsentError:
        if any(things.names for things in goal.things):
            raise
        items = []
    loose = [item for item in items if not item.is_container and not any(is_in(item, one) for one in containers)]
    found = homes(scene, loose, exchange.grounder.meanings, exchange.policy.resources.knowledge)
    if guesses := [item.name for item in loose if not found[item.id].is_sure]:
        draft.doubts.append(f"I can only guess where {listed(guesses[:3])} should go.")
    draft.add([Fact("in", item, (scene[found[item.id].container],), is_ordered=True) for item in loose])


def arrange(draft: Draft, goal: Goal) -> None:
    draft.close()
    named = draft.objects(goal) if goal.things else draft.scene.objects
    items = [item for item in named if item.label != UNKNOWN and item.id not in draft.kept]
    spots = _templates(draft).arrange(items, draft.scene)
    if not spots:
        raise RefusedError(
            'I know no usual places for these things. Lay them out, and say "remember this arrangement".'
        )
    if rest := [item.name for item in items if item.id not in spots]:
        draft.notes.append(f"I know no usual place for {first_few(rest, 4)}.")
    largest_first = sorted(spots, key=lambda key: -draft.scene[key].size[0] * draft.scene[key].size[1])
    draft.add([_at(draft, draft.scene[key], spots[key]) for key in largest_first])


def put_with(draft: Draft, items: Objects, anchor: SceneObject) -> None:
    if draft.is_busy_with([anchor]):
        draft.close()
    templates, anchor = _templates(draft), draft.scene[anchor.id]
    facts = (_at(draft, item, templates.place(item, "with", anchor)) for item in items)
    draft.add([replace(fact, marks=(Mark(anchor),)) for fact in facts], [anchor])


def _templates(draft: Draft) -> Templates:
    glossary = draft.exchange.grounder
    shown = [example for one in glossary.lessons.values() if one.kind == "arrangement" for example in one.examples]
    return Templates(glossary.meanings, shown)


def _at(draft: Draft, item: SceneObject, spot: Spot) -> Fact:
    if holder := draft.scene.find(spot.on):
        return Fact("in" if holder.is_container else "on", item, (holder,), is_ordered=True)
    return Fact("at", item, point=spot.xy, spread=_LEEWAY, is_ordered=True)
