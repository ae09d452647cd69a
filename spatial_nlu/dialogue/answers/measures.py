"""Sizes, distances, and what fits where."""

import math

from spatial_nlu.dialogue.answers.query import COMPARATIVES, SAME, Query
from spatial_nlu.dialogue.landmarks import edge
from spatial_nlu.planning.placement import ends_inside
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, fits_inside, footprint, overlapping
from spatial_nlu.world.relations import SCALES, gap, holds
from spatial_nlu.world.wording import sentence


def choose(query: Query) -> str:
    scale = query.scale("C")
    first, second = sorted((query.one("A"), query.one("B")), key=scale, reverse=True)
    if scale(first) - scale(second) < SAME:
        return f"Neither: {query.name(first)} and {query.name(second)} measure the same."
    query.about = [first]
    return sentence(f"{query.name(first)} {first.be} {COMPARATIVES.get(query.act.aspect, 'bigger')}")


def difference(query: Query) -> str:
    scale = query.scale("C")
    first, second = sorted((query.one("A"), query.one("B")), key=scale, reverse=True)
    by, word = query.units.length(scale(first) - scale(second)), COMPARATIVES.get(query.act.aspect, "bigger")
    return sentence(f"{query.name(first)} {first.be} {by} {word} than {query.name(second)}")


def distance(query: Query) -> str:
    if not query.act.said("B") and {"to", "and", "between", "from"} & {*query.act.words}:
        raise RefusedError("I didn't catch which two things you mean.")
    item, length = query.one("A"), query.units.length
    other = query.one("B") if query.act.said("B") else edge("you", 0, -1, query.scene)
    if query.scene.find(other.id) is None:
        mark = {"you": "your edge of the table", "me": "my edge of the table"}.get(other.label, other.label)
        return sentence(
            f"{query.name(item)} {item.be} {length(footprint(item).distance(footprint(other)))} from {mark}"
        )
    between, centres = length(gap(item, other)), length(math.dist(item.position, other.position))
    pair = f"{query.name(item)} and {query.name(other)}"
    return f"The gap between {pair} is {between}; their centres are {centres} apart."


def measure(query: Query) -> str:
    item, aspect = query.one("A"), query.act.aspect
    if item.id == "the table":
        return "The table is {} wide and {} deep.".format(*map(query.units.length, query.scene.table))
    words = {"tall": "tall", "short": "tall", "wide": "wide", "narrow": "wide", "long": "long"}
    if aspect not in words:
        return sentence(f"{query.name(item)} {item.be} {query.units.size(item)}")
    said = sentence(f"{query.name(item)} {item.be} {query.units.length(SCALES[words[aspect]](item))} {words[aspect]}")
    is_raised = words[aspect] == "tall" and item.bottom > query.scene.floor + 2 * SLACK
    return said + f" Its top is {query.units.length(item.top)} above the table." * is_raised


def fit(query: Query) -> str:
    item, other, length = query.one("A"), query.one("B"), query.units.length
    needs = f"{query.name(item)} needs {length(narrow := min(item.size[:2]))}"
    if query.act.said("C"):
        second = query.one("C")
        room = footprint(other).distance(footprint(second))
        middle = item.at(
            ((other.position[0] + second.position[0]) / 2, (other.position[1] + second.position[1]) / 2, 0)
        )
        blockers = [
            one for one in overlapping(middle, query.scene.objects) if holds("between", one, other, query.scene, second)
        ]
        if room >= narrow and blockers:
            return f"No, {query.name(blockers[0])} {blockers[0].be} in the way."
        return f"{'Yes' if room >= narrow else 'No'}, the gap is {length(room)}, and {needs}."
    if not other.is_container:
        if query.act.relation != "on":
            return f"No, {query.name(other)} {other.be} not a container."
        is_so = footprint(other, SLACK).contains(footprint(item.at(other.position, other.yaw)))
        top = f"the top of {query.name(other)} {other.be} {length(min(other.size[:2]))} across"
        return f"{'Yes' if is_so else 'No'}, {top}, and {needs}."
    turned = (item.at(other.position, other.yaw + turn) for turn in (0, math.pi / 2))
    if (placed := next((one for one in turned if fits_inside(one, other, 0)), None)) is None:
        return f"No, {query.name(item)} {item.be} too big for {query.name(other)}."
    try:
        ends_inside(item.at(item.position, placed.yaw), other, query.scene.model_copy(update={"flat": True}))
    except RefusedError:
        return f"No, {query.name(other)} has no room left on its floor for {query.name(item)}."
    return f"Yes, {query.name(item)} fits in {query.name(other)}."
