"""What is where, what it is like, and what the arm has done."""

from spatial_nlu.dialogue import narration
from spatial_nlu.dialogue.answers.query import Query
from spatial_nlu.dialogue.descriptions import bearing, region
from spatial_nlu.dialogue.landmarks import STRIP
from spatial_nlu.dialogue.references import UnclearError, pointed_at
from spatial_nlu.world.relations import gap, holds
from spatial_nlu.world.scene import SceneObject
from spatial_nlu.world.wording import listed, sentence


def where(query: Query) -> str:
    words = query.act.said("A")
    if query.act.said("B"):
        return _placement(query, query.one("A"), query.one("B"))
    try:
        items = [query.one("A")]
    except UnclearError as doubt:  # all of them is a true answer, and quicker than a question
        query.about = items = [item for item in doubt.candidates if query.scene.find(item.id)]
        if len(items) > narration.MAX_TOLD or words in ("it", "that", "this"):
            raise
    told = []
    for item in items:
        name = query.name(item, where := narration.whereabouts(item, query.scene, query.names))
        told.append(sentence(f"I last saw {name} {where}" if item.hidden else f"{name} {item.be} {where}"))
    return " ".join(told)


def _placement(query: Query, item: SceneObject, other: SceneObject) -> str:
    for relation in ("in", "on", "under", "around"):
        if not query.scene.flat and holds(relation, item, other, query.scene):
            return sentence(f"{query.name(item)} {item.be} {relation} {query.called(other)}")
    between = (
        "touching it" if holds("touching", item, other, query.scene) else f"{query.units.length(gap(item, other))} away"
    )
    return sentence(f"{query.name(item)} {item.be} {bearing(item, other)} {query.called(other)}, {between}")


def describe(query: Query) -> str:
    items = []
    for tag in (tag for tag in "ABC" if query.act.said(tag)):
        try:
            items.append(query.one(tag))
        except UnclearError as doubt:
            items += doubt.candidates
    query.about = items = [item for item in items if query.scene.find(item.id)]
    if items:
        return narration.describe_objects(items, query.scene, query.names, query.units)
    return narration.describe_table(query.scene, query.names) + (f" {holding(query)}" if query.held else "")


def colour(query: Query) -> str:
    item = query.one("A")
    return f"{narration.it_is(item)} {item.color}." if item.color else f"I don't know the colour of {query.name(item)}."


def pointed(query: Query) -> str:
    points = query.references.attention.points
    if not points:
        return "I don't see you pointing at anything."
    x, y, _ = point = points[-1]
    if item := pointed_at(point, query.scene.objects):
        return f"You are pointing at {query.named([item])}."
    if max(abs(x) / query.scene.table[0], abs(y) / query.scene.table[1]) > 0.5:
        return "You are pointing off the table."
    spot = SceneObject(id="spot", label="spot", position=(x, y, 0), size=(STRIP,) * 3)
    return f"You are pointing at the bare table, {region(spot, query.scene)}."


def holding(query: Query) -> str:
    query.about = [query.held] if query.held else []
    return f"I am holding {query.held.name}." if query.held else "I am holding nothing."


def last(query: Query) -> str:
    moved = (key for deed in query.history.done[-1:] for key in deed.moved)
    query.about = [item for key in moved if (item := query.references.scene.find(key))]
    return f"I last moved {listed(list(map(query.name, query.about)))}." if query.about else "I have moved nothing."
