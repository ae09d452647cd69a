"""Clauses that make shapes: build, sort, finish and extend."""

import itertools
import re
from collections import defaultdict
from dataclasses import replace

from spatial_nlu.dialogue.descriptions import listed
from spatial_nlu.dialogue.references import UnknownWordError
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.figures import KEYS, LINES, Pins, cells_for, figure, name_of, with_ranks_as_order
from spatial_nlu.dialogue.tasks.places import anchors_of, facts_for
from spatial_nlu.dialogue.tasks.selection import Objects
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.shapes import SHAPES, Build, in_ring
from spatial_nlu.planning.structures import Structure, assemblies, assembly
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import SAME_SHAPE, Goal, Place, Things
from spatial_nlu.world.relations import is_in
from spatial_nlu.world.scene import SceneObject

_ANYTHING = Things(words="anything to build with", amount="all")
_EXHAUSTIVE = frozenset("all every each everything both rest others remaining".split())
_GROUPS_APART = 0.05


def build(draft: Draft, goal: Goal) -> None:
    draft.close()
    goal = with_ranks_as_order(goal)
    name, is_taught = name_of(goal), goal.shape == SAME_SHAPE or draft.exchange.grounder.knows(goal.shape)
    if not goal.shape and goal.kind == "build" and goal.unread:
        raise UnknownWordError(" ".join(word for word in goal.unread if word not in ("a", "an")), "structure")
    if not is_taught and name not in SHAPES:
        raise UnknownWordError(name, "structure")
    if not goal.shape and (made := next((things.shape for things in goal.things if things.shape), None)):
        name = "row" if made in ("row", "line") else "tower"
    anchors = anchors_of(goal.place, draft.selector, []) if goal.place else []
    pool, is_open = _pool(draft, goal, anchors)
    pins = [(pin.end, item) for pin in goal.pins for item in _pinned(draft, pin.things, pool, is_open)]
    pool = list({item.id: item for item in [*(item for _, item in pins), *pool]}.values()) if is_open else pool
    is_listing = len(pins) > (2 if goal.things else 1) or (len(pins) > 1 and all(end == "first" for end, _ in pins))
    if is_open and name in LINES and is_listing and not (goal.count or goal.levels):
        pool = pool[: len(pins)]
    copies = (goal.copies or 1) if is_taught or name not in ("row", "column", "grid", "square") else 1
    if (
        name == "tower"
        and goal.count
        and not goal.copies
        and len(pool) > goal.count
        and re.search(r"(?:tower|stack|pile)s of", goal.words)
    ):
        copies = len(pool) // goal.count
    for left in range(copies, 0, -1):
        if is_taught:
            made_up = _taught(draft, goal, pool, is_open)
            parts = [draft.scene[part.id] for part in made_up.parts]
            draft.stage.builds.append(_sited(draft, made_up, goal.place, anchors))
        else:
            share = len(pool) if goal.count or goal.levels else -(-len(pool) // left)
            parts = _add_figure(draft, goal, name, pool[:share], is_open or left > 1, pins * (left == copies), anchors)
        pool = [item for item in pool if item not in parts]
        draft.about(parts, anchors)
    if pool and goal.things and (not is_open or not (goal.count or goal.levels or pins)):
        draft.notes.append(
            f"It has no place for {listed([item.name for item in pool[:4]] + ['others'] * (len(pool) > 4))}."
        )


def _pool(draft: Draft, goal: Goal, anchors: Objects) -> tuple[Objects, bool]:
    """What may be used, handiest first; and whether some may be left over."""
    is_open = len(goal.things) <= 1 and all(
        things.amount != "one" and not things.counts and not things.shape and not _EXHAUSTIVE & {*things.words.split()}
        for things in goal.things
    )
    phrases = [things.model_copy(update={"amount": "all"}) if is_open else things for things in goal.things]
    is_coloured = (
        len(phrases) == 1 and phrases[0].amount == "one" and len(phrases[0].words.split()) == 1
    )  # "a red tower"
    phrases = [phrases[0].model_copy(update={"amount": "all"})] if is_coloured else phrases
    items = draft.objects(goal.model_copy(update={"things": phrases}), [one.id for one in anchors], _ANYTHING)
    if not (is_open or is_coloured):
        return items, False
    if not goal.things:
        items = [item for item in items if item.kind in ("block", "cube")] or items
    return sorted(items, key=lambda item: item.id in draft.selector.mentioned), True


def _taught(draft: Draft, goal: Goal, pool: Objects, is_open: bool) -> Build:
    """From loose blocks, if there are enough: one that stands already is taken apart only for want of others."""
    size = goal.levels or goal.count
    structure = (
        _last_seen(draft) if goal.shape == SAME_SHAPE else draft.exchange.grounder.structure(goal.shape, draft.scene)
    )
    standing = {item.id for group in assemblies(draft.scene) for item in group if is_open}
    standing |= set(draft.selector.mentioned) if is_open else set()
    try:
        return structure.build([item for item in pool if item.id not in standing], size)
    except RefusedError:
        if goal.shape == SAME_SHAPE and not goal.place:
            raise
        return structure.build(pool, size)


def _last_seen(draft: Draft) -> Structure:
    """What "another one" means: the one that was last spoken of, or else the last that was taught."""
    parts = assembly(draft.scene, [key for key in draft.attention.group[:1] if draft.scene.find(key)])
    if len(parts) > 1:
        return Structure.of(SAME_SHAPE, [parts])
    taught = [lesson.word for lesson in draft.exchange.grounder.lessons.values() if lesson.kind == "structure"]
    if not taught:
        raise RefusedError("I see no structure to copy.")
    return draft.exchange.grounder.structure(taught[-1], draft.scene)


def _pinned(draft: Draft, things: Things, pool: Objects, is_open: bool) -> Objects:
    selector = replace(draft.selector, scene=draft.scene.with_objects(pool))
    if selector.fitting(things):
        return selector.select(things)
    found = draft.selector.select(things)
    if not is_open:  # "stack the red blocks, with the blue one on top"
        pool += found
    return found


def _add_figure(
    draft: Draft,
    goal: Goal,
    name: str,
    pool: Objects,
    is_open: bool,
    pins: Pins,
    anchors: Objects,
) -> Objects:
    """It is made when the stage closes, since a later clause may say how its parts stand to each other."""
    cells = cells_for(goal, name, len(pool), is_open)
    if len(cells) < len(pool) and name in ("pyramid", "staircase") and not pins:  # those most alike in height
        heights = [KEYS["height"](item) for item in pool]
        pool = sorted(pool, key=lambda item: -heights.count(KEYS["height"](item)))
    parts, stage, scene = pool[: len(cells)], draft.stage, draft.scene

    def finish() -> None:
        ids = {part.id for part in parts}
        own = [fact for fact in stage.facts if fact.item.id in ids]
        among = [fact for fact in own if fact.others and all(one.id in ids for one in fact.others)]
        stage.facts = [fact for fact in stage.facts if fact not in own]
        if outside := [fact for fact in own if fact not in among]:
            raise RefusedError(
                f"These conflict, so I have moved nothing: {outside[0].item.name} in the {name}; {outside[0]}."
            )
        made = figure(goal, name, cells, parts, [*pins, *(("hub", one) for one in anchors[:1])], among, scene)
        stage.builds.append(_sited(draft, made, goal.place, anchors))

    draft.before_closing.append(finish)
    return parts


def _sited(draft: Draft, made: Build, place: Place | None, anchors: Objects) -> Build:
    if place is None:
        return made
    first = draft.scene[made.parts[0].id]
    if "around" in place.relations and anchors:
        return _centred(made, anchors[0])
    if (
        place.relations == ["at"]
        and anchors
        and anchors[0].id in {item.id for item in draft.scene.objects}
        and not anchors[0].is_container
    ):
        place = place.model_copy(update={"relations": ["near"]})
    where = facts_for([first], place, anchors, draft.selector, True)
    if "aside" in place.relations:
        where = [
            replace(
                where[0],
                others=tuple(
                    draft.scene[part.id].model_copy(update={"id": f"({n})"}) for n, part in enumerate(made.parts)
                ),
                gap=0.03,
            )
        ]
    return replace(
        made, where=[replace(fact, spread=fact.spread + 0.1 * (fact.kind in ("within", "at"))) for fact in where]
    )


def _centred(made: Build, hub: SceneObject) -> Build:
    parts = [
        part.at((part.position[0] + hub.position[0], part.position[1] + hub.position[1], part.position[2]))
        for part in made.parts
    ]
    return replace(made, parts=parts, where=[Fact("near", parts[0], (hub,))], is_anchored=True)


def move_whole(draft: Draft, items: Objects, place: Place, anchors: Objects) -> None:
    """It is built again there, as it stands."""
    floor = min(item.bottom for item in items)
    parts = [item.at((*item.position[:2], item.position[2] - floor)) for item in items]
    draft.stage.builds.append(_sited(draft, Build("structure", parts, [item.id for item in items]), place, anchors))
    draft.about(items, anchors)


def ring_around(draft: Draft, items: Objects, hub: SceneObject) -> None:
    draft.close()
    ring = Build("circle", in_ring(items, SHAPES["circle"].gap, hub), [item.size for item in items])
    draft.stage.builds.append(_centred(ring, draft.scene[hub.id]))
    draft.about(items, [hub])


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
    items = draft.objects(goal, [one.id for one in holders], _ANYTHING)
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


def structures_meant(draft: Draft, goal: Goal) -> list[Structure]:
    """The one that it names; or else every one that it could mean, the last taught first."""
    glossary = draft.exchange.grounder
    if goal.shape and not glossary.knows(goal.shape) and goal.shape not in SHAPES:
        raise UnknownWordError(goal.shape, "structure")
    taught = [lesson.word for lesson in reversed(glossary.lessons.values()) if lesson.kind == "structure"]
    return [
        glossary.structure(name, draft.scene)
        for name in ([goal.shape] if goal.shape else [*taught, "pyramid", "staircase", "tower", "row"])
    ]


def carry_on(draft: Draft, goal: Goal) -> None:
    """Finishes a structure, or extends one."""
    draft.close()
    pool, refusals = _pool(draft, goal, [])[0], []
    for structure in structures_meant(draft, goal):
        try:
            if goal.kind == "finish":
                made = structure.finish(draft.scene, pool)
            else:
                made = structure.extend(draft.scene, pool, goal.levels, None if goal.levels else goal.count or 1)
        except RefusedError as refusal:
            refusals.append(refusal)
        else:
            draft.stage.builds.append(made)
            draft.doubts += [f"I take it to be a {made.name}."] * (not goal.shape and bool(refusals))
            return draft.about([draft.scene[part.id] for part in made.parts])
    raise refusals[0] if goal.shape else RefusedError(f"I see nothing that I know how to {goal.kind}.")
