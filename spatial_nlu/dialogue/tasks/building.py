"""Clauses that make a shape, built in or taught."""

from collections.abc import Iterator
from dataclasses import replace

from spatial_nlu.dialogue.references import UnknownWordError
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.figures import (
    KEYS,
    LINES,
    Pins,
    cells_for,
    figure,
    levelled,
    name_of,
    with_ranks_as_order,
)
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.dialogue.tasks.places import anchors_of, facts_for, vacated
from spatial_nlu.grounding.lexicon import COLOR_WORDS
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.shapes import SHAPES, Build, Cell, in_ring
from spatial_nlu.planning.structures import Structure, assemblies, assembly
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import SAME_SHAPE, Goal, Place, Things
from spatial_nlu.world.scene import SceneObject
from spatial_nlu.world.wording import first_few

ANYTHING = Things(words="anything to build with", amount="all")
_EXHAUSTIVE = frozenset("all every each everything both rest others remaining".split())
_ELSEWHERE = 0.03
_LEAST_PYRAMID = 3  # parts


def build(draft: Draft, goal: Goal) -> None:
    draft.close()
    goal = with_ranks_as_order(goal)
    if goal.is_falling and not (goal.things or goal.key or goal.pins) and f"the {goal.shape}" in goal.words:
        goal = goal.model_copy(update={"things": [Things(words=f"the {goal.shape}", shape=goal.shape)]})
    name, is_taught = name_of(goal), goal.shape == SAME_SHAPE or draft.exchange.grounder.knows(goal.shape)
    if not goal.shape and goal.kind == "build" and goal.unread:
        raise UnknownWordError(" ".join(word for word in goal.unread if word not in ("a", "an")), "structure")
    if not is_taught and name not in SHAPES:
        raise UnknownWordError(name, "structure")
    if not goal.shape and goal.place and goal.place.relations == ["on"]:
        name = "tower"
    if not goal.shape and (made := next((things.shape for things in goal.things if things.shape), None)):
        name = "row" if made in ("row", "line") else "tower"
    anchors = anchors_of(goal.place, draft.selector, []) if goal.place else []
    pool, is_open = pool_for(draft, goal, anchors)
    pins = [(pin.end, item) for pin in goal.pins for item in _pinned(draft, pin.things, pool, is_open)]
    pool = list({item.id: item for item in [*(item for _, item in pins), *pool]}.values()) if is_open else pool
    is_listing = len(pins) > (2 if goal.things else 1) or (len(pins) > 1 and all(end == "first" for end, _ in pins))
    if is_open and name in LINES and is_listing and not (goal.count or goal.levels):
        pool = pool[: len(pins)]
    copies = (goal.copies or 1) if is_taught or name not in ("row", "column", "grid", "square") else 1
    if goal.count and not goal.copies and {"towers", "stacks", "piles"} & {*goal.words.split()}:  # "in towers of four"
        copies = max(len(pool) // goal.count, 1)
    if is_taught and (goal.pins or goal.key):
        draft.doubts.append(f"I can't choose which part goes where in a {name}, so this leaves that out.")
    for left in range(copies, 0, -1):
        if is_taught:
            made_up = _taught(draft, goal, pool, is_open)
            parts = [draft.scene[part.id] for part in made_up.parts]
            draft.stage.builds.append(_sited(draft, made_up, goal.place, anchors))
        else:
            share = len(pool) if goal.count or goal.levels else -(-len(pool) // left)
            parts = _add_figure(draft, goal, name, pool[:share], is_open or left > 1, pins * (left == copies), anchors)
        used = {part.id for part in parts}
        pool = [item for item in pool if item.id not in used]
        draft.about(parts, anchors)
    if pool and goal.things and (not is_open or not (goal.count or goal.levels or pins)):
        draft.notes.append(f"It has no place for {first_few([item.name for item in pool], 4)}.")


def pool_for(draft: Draft, goal: Goal, anchors: Objects) -> tuple[Objects, bool]:
    """What may be used, handiest first; and whether some may be left over."""
    is_open = len(goal.things) <= 1 and all(
        things.amount != "one" and not things.counts and not things.shape and not _EXHAUSTIVE & {*things.words.split()}
        for things in goal.things
    )
    is_open |= len(goal.things) == 1 and goal.things[0].words in COLOR_WORDS  # "a red tower"
    phrases = [things.every() if is_open else things for things in goal.things]
    items = draft.objects(goal.model_copy(update={"things": phrases}), [one.id for one in anchors], ANYTHING)
    if not is_open:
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
    may_choose = len(cells) < len(pool) or (is_open and name == "pyramid")
    if may_choose and name in ("pyramid", "staircase") and not pins:  # those most alike in height
        heights = [KEYS["height"](item) for item in pool]
        pool = sorted(pool, key=lambda item: (-heights.count(height := KEYS["height"](item)), -height))
    parts, stage, scene = pool[: len(cells)], draft.stage, draft.scene
    if name == "pyramid" and is_open and not (pins or scene.flat):
        cells, parts = next(_pyramids(goal, pool, cells), (cells, parts))
    hub = anchors[0] if anchors and goal.place and "around" in goal.place.relations else None

    def finish() -> None:
        ids = {part.id for part in parts}
        own = [fact for fact in stage.facts if fact.item.id in ids]
        among = [fact for fact in own if fact.others and all(one.id in ids for one in fact.others)]
        stage.facts = [fact for fact in stage.facts if fact not in own]
        if outside := [fact for fact in own if fact not in among]:
            raise RefusedError(
                f"These conflict, so I have moved nothing: {outside[0].item.name} in the {name}; {outside[0]}."
            )
        made = figure(goal, name, cells, parts, pins, among, scene, hub)
        stage.builds.append(_sited(draft, made, goal.place, anchors))

    draft.before_closing.append(finish)
    return parts


def _pyramids(goal: Goal, pool: Objects, cells: list[Cell]) -> Iterator[tuple[list[Cell], Objects]]:
    """Each that there are parts of the right heights for, from these cells down, unless its size was given."""
    while True:
        if parts := levelled(pool, cells):
            yield cells, parts
        if goal.count or goal.levels or len(cells) <= _LEAST_PYRAMID:
            return
        cells = cells_for(goal, "pyramid", len(cells) - 1, is_open=True)


def _sited(draft: Draft, made: Build, place: Place | None, anchors: Objects) -> Build:
    if place is None:
        return made
    first = draft.scene[made.parts[0].id]
    if "around" in place.relations and anchors:
        return _centred(made, anchors[0])
    if place.relations == ["at"] and any(draft.scene.find(one.id) and not one.is_container for one in anchors):
        place = place.model_copy(update={"relations": ["near"]})
    where = facts_for([first], place, anchors, draft.selector, True)
    if "aside" in place.relations:
        where = [Fact("far", first, tuple(vacated(draft.scene[part.id]) for part in made.parts), _ELSEWHERE)]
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


def carry_on(draft: Draft, goal: Goal) -> None:
    """Finishes a structure, or extends one."""
    draft.close()
    pool, refusals = pool_for(draft, goal, [])[0], []
    for structure in draft.exchange.grounder.structures(goal.shape, draft.scene).values():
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
