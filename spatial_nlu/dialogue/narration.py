"""Sentences about objects and about the whole table, from the graph of what rests on, and lies beside, what."""

from collections import Counter
from collections.abc import Sequence

from spatial_nlu.dialogue.descriptions import Describer, bearing, describe_place, region
from spatial_nlu.dialogue.units import Units
from spatial_nlu.world.geometry import nearby
from spatial_nlu.world.relations import gap, support_of
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.wording import counted, is_plural, listed, sentence

MAX_TOLD = 12


def inventory(items: Sequence[SceneObject]) -> str:
    """Such as "2 red blocks, block 7 and a bowl"."""
    kinds = Counter(item.name for item in items)
    if len(kinds) > MAX_TOLD:
        kinds = Counter(f"the {item.label.rstrip('0123456789# ') or item.label}" for item in items)
    told = [_so_many(count, name) for name, count in kinds.most_common(MAX_TOLD)]
    rest = len(items) - sum(count for _, count in kinds.most_common(MAX_TOLD))
    return listed(told + [f"{rest} more"] * bool(rest))


def _so_many(count: int, name: str) -> str:
    noun = name.removeprefix("the ")
    if count == 1 and (noun == name or is_plural(noun)):
        return name if noun == name else f"some {noun}"
    return counted(count, noun)


def be(items: Sequence[SceneObject]) -> str:
    return items[0].be if len(items) == 1 else "are"


def it_is(item: SceneObject) -> str:
    return "They are" if is_plural(item.label) else "It is"


def whereabouts(item: SceneObject, scene: Scene, names: Describer) -> str:
    place = describe_place(item, scene, names)
    is_placed = support_of(item, scene) or place.endswith("the table")
    return place if is_placed else f"{region(item, scene)} of the table, {place}"


def load_of(item: SceneObject, scene: Scene) -> list[SceneObject]:
    near = (one for one in nearby(item, scene.objects, 0.01) if one.bottom > item.bottom and gap(item, one) < 0.01)
    return [other for other in near if (support := support_of(other, scene)) and support.id == item.id]


def describe_objects(items: Sequence[SceneObject], scene: Scene, names: Describer, units: Units) -> str:
    told = []
    for item in items[:MAX_TOLD]:
        where = whereabouts(item, scene, names)
        told.append(sentence(f"{names.name(item, where)} {item.be} {where}"))
        load = [names.name(other, item.name) for other in load_of(item, scene)[:MAX_TOLD]]
        pronoun = "them" if is_plural(item.label) else "it"
        carrying = f", with {listed(load)} {'in' if item.is_container else 'on'} {pronoun}" if load else ""
        told.append(f"{it_is(item)} {units.size(item)}{carrying or ', and empty' * item.is_container}.")
    if len(items) == 2 and (between := gap(*items)) > 0.002:
        told.append(
            sentence(
                f"{names.name(items[0])} {items[0].be} {units.length(between)} {bearing(*items)} {names.name(items[1])}"
            )
        )
    return " ".join(told)


def describe_table(scene: Scene, names: Describer) -> str:
    """What is there; then what stands in each region, with what is on it."""
    if not scene.objects:
        return "The table is empty."
    told = [f"I see {counted(len(scene.objects), 'object')}: {inventory(scene.objects)}."]
    supports = {item.id: support_of(item, scene) for item in scene.objects}
    regions: dict[str, list[SceneObject]] = {}
    for item in sorted(scene.objects, key=lambda item: (region(item, scene), item.position[0])):
        if supports[item.id] is None:
            regions.setdefault(region(item, scene), []).append(item)
    is_crowded = len(scene.objects) > 2 * MAX_TOLD
    for where, items in regions.items():
        subject = inventory(items) if is_crowded else listed([names.name(item, where) for item in items])
        told.append(sentence(f"{subject} {be(items)} {where}"))
    for base in () if is_crowded else sorted(scene.objects, key=lambda item: item.bottom):
        if load := [item for item in scene.objects if supports[item.id] is base]:
            subject = listed([names.name(item, base.name) for item in load])
            told.append(sentence(f"{subject} {be(load)} {'in' if base.is_container else 'on'} {names.name(base)}"))
    return " ".join(told)
