"""Answers about the table. Words choose the objects; every fact then comes from their measured geometry."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from spatial_nlu.dialogue import narration
from spatial_nlu.dialogue.descriptions import (
    RELATION_WORDS,
    SIDES,
    SUPERLATIVES,
    Describer,
    bearing,
    listed,
    region,
    sentence,
)
from spatial_nlu.dialogue.landmarks import STRIP, edge, landmark
from spatial_nlu.dialogue.references import References, UnclearError, pointed_at
from spatial_nlu.dialogue.units import Units
from spatial_nlu.grounding.quantities import read_numbers
from spatial_nlu.grounding.words import Word
from spatial_nlu.planning.placement import ends_inside
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, apart, fits_inside, footprint, overlapping
from spatial_nlu.world.relations import HEADINGS, SCALES, gap, holds, support_of
from spatial_nlu.world.scene import Scene, SceneObject

HELP = (
    'Tell me what to move, as in "put the red block left of the bowl". You can also ask about the table, point, '
    'correct me, and say "undo" or "stop".'
)
_SAME = 0.001  # measures this close are equal
_COMPARATIVES = {
    **{aspect: word.removesuffix("st") + "r" for aspect, word in SUPERLATIVES.items()},
    **{side: f"further {side}" for side in ("left", "right", "back")},
    "front": "further forward",
}
_ORDINALS = {"second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3}


class Answers:
    """Each public method answers the act of its name. `about` is left holding the objects that the answer is about."""

    def __init__(
        self,
        act: Act,
        references: References,
        names: Describer,
        units: Units,
        held: SceneObject | None,
        place: Callable[[str, Scene], SceneObject | None],
    ) -> None:
        """`place` finds a taught place by its words."""
        self._act, self._references, self._units, self._held = act, references, units, held
        self._scene = references.scene
        self._names, self._place = names, place
        self._name, self._resolved = self._names.name, dict[str, SceneObject]()
        self.about: list[SceneObject] = []
        if held:  # it is not where the scene has it
            self._scene = self._scene.with_objects(self._scene.others(held.id))

    def answer(self) -> str:
        method: Callable[[], str] = getattr(self, self._act.kind)
        return method()

    def _one(self, tag: str) -> SceneObject:
        if tag not in self._resolved:
            words = self._act.said(tag)
            item = landmark(words, self._scene) or self._place(words, self._scene)
            item = item or self._references.one(words, [one.id for one in self.about])
            if (
                self._held
                and item.id == self._held.id
                and self._act.kind not in ("measure", "colour", "fit", "is_like")
            ):
                raise RefusedError(f"I am holding {item.name}.")
            self._resolved[tag] = item
            self.about += [item] if self._scene.find(item.id) else []
        return self._resolved[tag]

    def _all(self, items: Sequence[SceneObject], beside: str = "") -> str:
        self.about = list(items) or self.about
        return (
            listed([self._name(item, beside) for item in items])
            if len(items) <= narration.MAX_TOLD
            else narration.inventory(items)
        )

    def _relation(self) -> str:
        """In words, with its reference: "left of the bowl"."""
        relation, denial = self._act.relation, "not " * self._is_denied
        if self._is_region:
            return f"{denial}{SIDES[relation]} of the table"
        second = f" and {self._name(self._one('C'))}" if relation == "between" else ""
        return f"{denial}{RELATION_WORDS.get(relation, relation)} {self._called(self._one('B'))}{second}"

    def _called(self, item: SceneObject) -> str:
        return self._name(item) if self._references.scene.find(item.id) else item.label

    @property
    def _is_denied(self) -> bool:
        """But "isn't it in the bowl?" asks whether it is."""
        return "not" in self._act.rest or bool({"isn't", "aren't"} & {*self._act.rest} and self._act.kind != "verify")

    @property
    def _is_region(self) -> bool:
        return self._act.relation in SIDES and self._act.said("B") in ("", "the table")

    def _is_related(self, item: SceneObject) -> bool:
        return self._stands_so(item) != self._is_denied and (self._is_region or item.id != self._one("B").id)

    def _stands_so(self, item: SceneObject) -> bool:
        relation = self._act.relation
        if relation == "middle":
            return region(item, self._scene) == SIDES["middle"]
        if self._is_region:
            return bool(np.dot(item.position[:2], HEADINGS[relation]) > 0)
        other = self._one("B")
        if other.id == "the table":
            return relation in ("on", "in") or (relation == "touching" and not support_of(item, self._scene))
        if relation in ("in", "on") and other.top <= self._scene.floor:  # a taught place
            return bool(overlapping(other, [item]))
        if relation == "on" and other.is_container and holds("in", item, other, self._scene):
            return True
        return holds(relation, item, other, self._scene, self._one("C") if relation == "between" else None)

    def _scale(self, origin: str) -> Callable[[SceneObject], float]:
        """Nearness is between edges, to the object with this tag, or else to the operator."""
        aspect = self._act.aspect
        if aspect not in ("near", "far"):
            return SCALES.get(aspect, SCALES["big"])
        mark = self._one(origin) if self._act.said(origin) else edge("you", 0, -1, self._scene)
        sign = 1 if aspect == "far" else -1
        return lambda item: sign * (gap(item, mark) + 0.01 * apart(item, mark) * (min(mark.size[:2]) > STRIP))

    def _selection(self) -> tuple[list[SceneObject], str]:
        """The objects of kind A that meet the question's condition, and the condition in words."""
        act = self._act
        items = [item for item in self._references.of_kind(act.said("A")) if self._scene.find(item.id)]
        if act.relation != "none" and (act.said("B") or self._is_region):
            return [item for item in items if self._is_related(item)], self._relation()
        if act.aspect in SCALES and act.said("B") and "than" in act.rest:
            scale, other = self._scale("C"), self._one("B")
            condition = f"{_COMPARATIVES[act.aspect]} than {self._name(other)}"
            return [item for item in items if scale(item) > scale(other) + _SAME], condition
        if (act.said("B") and act.aspect == "none") or act.relation not in ("none", "on") or self._is_denied:
            raise RefusedError("I didn't understand all of that question.")
        return items, "on the table"

    def _none(self, condition: str) -> str:
        kind = " ".join(word for word in self._act.said("A").split() if word not in ("a", "an", "any", "the"))
        return f"I see {f'no {kind}' if kind else 'nothing'} {condition}"

    def count(self) -> str:
        items, condition = self._selection()
        self.about = items
        if not items:
            return f"0. {self._none(condition)}."
        told = self._all(items, condition) if len(items) <= 4 else narration.inventory(items)
        return f"There {'is' if len(items) == 1 else 'are'} {len(items)} {condition}: {told}."

    def exists(self) -> str:
        if any(word.number for word in read_numbers([Word(word, 0) for word in self._act.said("A").split()[:1]])):
            return self.count()  # a plain yes would not say whether there are that many
        items, condition = self._selection()
        if not items:
            return f"No, {self._none(condition)}."
        return f"Yes, {self._all(items, condition)} {'is' if len(items) == 1 else 'are'} {condition}."

    def which(self) -> str:
        act, (items, condition) = self._act, self._selection()
        if act.aspect in SUPERLATIVES and "than" not in act.rest:
            scale, word = self._scale("B"), SUPERLATIVES[act.aspect]
            condition = f"the {word}"
            if act.aspect in ("near", "far"):
                mark = self._one("B") if act.said("B") else None
                items = [item for item in items if mark is None or item.id != mark.id]
                condition = f"{word} {'to' if act.aspect == 'near' else 'from'} {self._called(mark) if mark else 'you'}"
            for ordinal in (word for word in act.words if word in _ORDINALS):
                condition = condition.replace(word, f"{ordinal} {word}")
                items = sorted(items, key=scale, reverse=True)[_ORDINALS[ordinal] :]
            best = max(map(scale, items), default=0)
            items = [item for item in items if scale(item) > best - _SAME]
        if not items and act.relation == "under" and self._one("B").id != "the table":
            return sentence(f"nothing is under {self._name(self._one('B'))}: it is on the table")
        if not items:
            return f"{self._none(condition)}."
        return sentence(f"{self._all(items, condition)} {'is' if len(items) == 1 else 'are'} {condition}")

    def choose(self) -> str:
        scale = self._scale("C")
        first, second = sorted((self._one("A"), self._one("B")), key=scale, reverse=True)
        if scale(first) - scale(second) < _SAME:
            return f"Neither: {self._name(first)} and {self._name(second)} measure the same."
        self.about = [first]
        return sentence(f"{self._name(first)} is {_COMPARATIVES.get(self._act.aspect, 'bigger')}")

    def verify(self) -> str:
        act, item = self._act, self._one("A")
        if act.aspect in SUPERLATIVES and act.relation == "none":
            scale = self._scale("C")
            rivals = [self._one("B")] if act.said("B") else self._scene.others(item.id)
            is_so = all(scale(item) > scale(other) + _SAME for other in rivals)
            claim = (
                f"{_COMPARATIVES[act.aspect]} than {self._name(rivals[0])}"
                if act.said("B")
                else f"the {SUPERLATIVES[act.aspect]}"
            )
        elif act.relation == "none":
            raise RefusedError("I didn't understand how you think they are placed.")
        else:
            is_so, claim = self._is_related(item), self._relation()
        return f"{'Yes' if is_so else 'No'}, {self._name(item, claim)} is {'' if is_so else 'not '}{claim}.".replace(
            "not not ", ""
        )

    def every(self) -> str:
        items, condition = self._selection()
        kind = [item for item in self._references.of_kind(self._act.said("A")) if item not in self._resolved.values()]
        if not kind:
            return f"{self._none('on the table')}."
        if rest := [item for item in kind if item not in items]:
            return f"No, {self._all(rest, condition)} {'is' if len(rest) == 1 else 'are'} not {condition}."
        return f"Yes, {self._all(items, condition)} {'is' if len(items) == 1 else 'are'} {condition}."

    def difference(self) -> str:
        scale = self._scale("C")
        first, second = sorted((self._one("A"), self._one("B")), key=scale, reverse=True)
        by, word = self._units.length(scale(first) - scale(second)), _COMPARATIVES.get(self._act.aspect, "bigger")
        return sentence(f"{self._name(first)} is {by} {word} than {self._name(second)}")

    def empty(self) -> str:
        item = self._one("A")
        load = self._scene.objects if item.id == "the table" else narration.load_of(item, self._scene)
        where = f"{'in' if item.is_container else 'on'} {self._called(item)}"
        return (
            f"No, {self._all(load, where)} {'is' if len(load) == 1 else 'are'} {where}."
            if load
            else f"Yes, nothing is {where}."
        )

    def is_like(self) -> str:
        item = self._one("A")
        is_so = item in self._references.of_kind(self._act.said("B"))
        return f"{'Yes' if is_so else 'No'}, it is {narration.inventory([item])}."

    def colour(self) -> str:
        item = self._one("A")
        return f"It is {item.color}." if item.color else f"I don't know the colour of {self._name(item)}."

    def where(self) -> str:
        words = self._act.said("A")
        if self._act.said("B"):
            return self._placement(self._one("A"), self._one("B"))
        try:
            items = [self._one("A")]
        except UnclearError as doubt:  # all of them is a true answer, and quicker than a question
            self.about = items = [item for item in doubt.candidates if self._scene.find(item.id)]
            if len(items) > narration.MAX_TOLD or words in ("it", "that", "this"):
                raise
        told = []
        for item in items:
            name = self._name(item, where := narration.whereabouts(item, self._scene, self._names))
            told.append(sentence(f"I last saw {name} {where}" if item.hidden else f"{name} is {where}"))
        return " ".join(told)

    def _placement(self, item: SceneObject, other: SceneObject) -> str:
        for relation in ("in", "on", "under", "around"):
            if not self._scene.flat and holds(relation, item, other, self._scene):
                return sentence(f"{self._name(item)} is {relation} {self._called(other)}")
        between = (
            "touching it"
            if holds("touching", item, other, self._scene)
            else f"{self._units.length(gap(item, other))} away"
        )
        return sentence(f"{self._name(item)} is {bearing(item, other)} {self._called(other)}, {between}")

    def distance(self) -> str:
        if not self._act.said("B") and {"to", "and", "between", "from"} & {*self._act.words}:
            raise RefusedError("I didn't catch which two things you mean.")
        item, length = self._one("A"), self._units.length
        other = self._one("B") if self._act.said("B") else edge("you", 0, -1, self._scene)
        if self._scene.find(other.id) is None:
            mark = {"you": "your edge of the table", "me": "my edge of the table"}.get(other.label, other.label)
            return sentence(f"{self._name(item)} is {length(footprint(item).distance(footprint(other)))} from {mark}")
        between, centres = length(gap(item, other)), length(math.dist(item.position, other.position))
        pair = f"{self._name(item)} and {self._name(other)}"
        return f"The gap between {pair} is {between}; their centres are {centres} apart."

    def measure(self) -> str:
        item, aspect = self._one("A"), self._act.aspect
        if item.id == "the table":
            return "The table is {} wide and {} deep.".format(*map(self._units.length, self._scene.table))
        words = {"tall": "tall", "short": "tall", "wide": "wide", "narrow": "wide", "long": "long"}
        if aspect not in words:
            return sentence(f"{self._name(item)} is {self._units.size(item)}")
        said = sentence(f"{self._name(item)} is {self._units.length(SCALES[words[aspect]](item))} {words[aspect]}")
        is_raised = words[aspect] == "tall" and item.bottom > self._scene.floor + 2 * SLACK
        return said + f" Its top is {self._units.length(item.top)} above the table." * is_raised

    def fit(self) -> str:
        item, other, length = self._one("A"), self._one("B"), self._units.length
        needs = f"{self._name(item)} needs {length(narrow := min(item.size[:2]))}"
        if self._act.said("C"):
            second = self._one("C")
            room = footprint(other).distance(footprint(second))
            middle = item.at(
                ((other.position[0] + second.position[0]) / 2, (other.position[1] + second.position[1]) / 2, 0)
            )
            blockers = [
                one
                for one in overlapping(middle, self._scene.objects)
                if holds("between", one, other, self._scene, second)
            ]
            if room >= narrow and blockers:
                return f"No, {self._name(blockers[0])} is in the way."
            return f"{'Yes' if room >= narrow else 'No'}, the gap is {length(room)}, and {needs}."
        if not other.is_container:
            if self._act.relation != "on":
                return f"No, {self._name(other)} is not a container."
            is_so = footprint(other, SLACK).contains(footprint(item.at(other.position, other.yaw)))
            top = f"the top of {self._name(other)} is {length(min(other.size[:2]))} across"
            return f"{'Yes' if is_so else 'No'}, {top}, and {needs}."
        turned = (item.at(other.position, other.yaw + turn) for turn in (0, math.pi / 2))
        if (placed := next((one for one in turned if fits_inside(one, other, 0)), None)) is None:
            return f"No, {self._name(item)} is too big for {self._name(other)}."
        try:
            ends_inside(item.at(item.position, placed.yaw), other, self._scene.model_copy(update={"flat": True}))
        except RefusedError:
            return f"No, {self._name(other)} has no room left on its floor for {self._name(item)}."
        return f"Yes, {self._name(item)} fits in {self._name(other)}."

    def describe(self) -> str:
        items = []
        for tag in (tag for tag in "ABC" if self._act.said(tag)):
            try:
                items.append(self._one(tag))
            except UnclearError as doubt:
                items += doubt.candidates
        self.about = items = [item for item in items if self._scene.find(item.id)]
        if items:
            return narration.describe_objects(items, self._scene, self._names, self._units)
        return narration.describe_table(self._scene, self._names) + (f" {self.holding()}" if self._held else "")

    def pointed(self) -> str:
        points = self._references.attention.points
        if not points:
            return "I don't see you pointing at anything."
        x, y, _ = point = points[-1]
        if item := pointed_at(point, self._scene.objects):
            return f"You are pointing at {self._all([item])}."
        if max(abs(x) / self._scene.table[0], abs(y) / self._scene.table[1]) > 0.5:
            return "You are pointing off the table."
        spot = SceneObject(id="spot", label="spot", position=(x, y, 0), size=(STRIP,) * 3)
        return f"You are pointing at the bare table, {region(spot, self._scene)}."

    def holding(self) -> str:
        self.about = [self._held] if self._held else []
        return f"I am holding {self._held.name}." if self._held else "I am holding nothing."

    def help(self) -> str:
        return HELP
