"""Sorting: into containers, into groups on the table, or into a row."""

import itertools
from collections import defaultdict
from dataclasses import replace

from spatial_nlu.dialogue.tasks.building import ANYTHING, build
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.figures import KEYS, cells_for, figure
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.dialogue.tasks.places import anchors_of, facts_for
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.shapes import SHAPES
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import Goal, Place
from spatial_nlu.world.relations import is_in
from spatial_nlu.world.scene import SceneObject

_GROUPS_APART = 0.05


def sort(draft: Draft, goal: Goal) -> None:
    place = goal.place
    is_into = (
        place is not None and bool(place.of) and bool({"in", "on", "at", "matching", "separate"} & {*place.relations})
    )
    is_ranking = goal.key not in ("colour", "kind", None) or goal.is_falling is not None or goal.pins or goal.start
    if is_ranking and not is_into:
        return build(draft, goal)
    draft.close()
    holders = (
        anchors_of(place, draft.selector, [])
        if place and is_into
        else [o for o in draft.scene.objects if o.is_container]
    )
    items = draft.objects(goal, [one.id for one in holders], ANYTHING)
    key = goal.key or next((key for key in ("kind", "colour") if len(set(map(KEYS[key], items))) > 1), "size")
    if goal.key is None and not is_into and (key == "size" or all(item.number is not None for item in items)):
        return build(draft, goal)
    groups: dict[object, Objects] = defaultdict(list)
    for item in sorted(items, key=KEYS[key]):
        groups[KEYS[key](item)].append(item)
    homes = {} if goal.shape or (place and not is_into) else _homes(list(groups.values()), holders, key == "colour")
    if is_into and len(homes) < len(groups):
        raise RefusedError(
            f"By {key} they fall into {len(groups)} groups, and I see only {len(holders)} to put them in."
        )
    placed: Objects = []
    for index, group in enumerate(groups.values()):
        if index in homes:
            draft.add(facts_for(group, Place(relations=["in"]), [homes[index]], draft.selector, True))
        elif len(group) > 1:
            name = goal.shape if goal.shape in SHAPES else "group"
            plain = Goal(kind="build")
            made = figure(plain, name, cells_for(plain, name, len(group), False), group, [], [], draft.scene)
            draft.stage.builds.append(
                replace(made, where=[Fact("far", group[0], tuple(placed), _GROUPS_APART)] if placed else [])
            )
            placed += group
        else:
            draft.add(
                [Fact("far", group[0], tuple(placed), _GROUPS_APART, spread=1) if placed else Fact("table", group[0])]
            )
            placed += group
    draft.about(items)


def _homes(groups: list[Objects], holders: Objects, is_by_colour: bool) -> dict[int, SceneObject]:
    """A container for each group: of its colour or named for it, or else the one that has the most of it already."""

    def claim(pair: tuple[int, SceneObject]) -> float:
        group, holder = groups[pair[0]], pair[1]
        is_named = group[0].color == holder.color if is_by_colour else group[0].kind in holder.label.lower()
        return 1000 * is_named + sum(is_in(item, holder) for item in group)

    homes: dict[int, SceneObject] = {}
    for pair in sorted(itertools.product(range(len(groups)), holders), key=claim, reverse=True):
        if (
            pair[0] not in homes
            and pair[1] not in homes.values()
            and (len(holders) >= len(groups) or claim(pair) >= 1000)
        ):
            homes[pair[0]] = pair[1]
    return homes
