"""A question about the table, with its words matched to objects."""

from collections.abc import Callable, Sequence

import numpy as np

from spatial_nlu.dialogue import narration
from spatial_nlu.dialogue.descriptions import RELATION_WORDS, SIDES, SUPERLATIVES, region
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.landmarks import STRIP, edge, landmark
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import apart, overlapping
from spatial_nlu.world.relations import HEADINGS, SCALES, gap, holds, support_of
from spatial_nlu.world.scene import SceneObject
from spatial_nlu.world.wording import listed

SAME = 0.001  # measures this close are equal
COMPARATIVES = {
    **{aspect: word.removesuffix("st") + "r" for aspect, word in SUPERLATIVES.items()},
    **{side: f"further {side}" for side in ("left", "right", "back")},
    "front": "further forward",
}


class Query:
    """`about` is left holding the objects that the answer is about."""

    def __init__(self, act: Act, exchange: Exchange) -> None:
        self.act, self.references, self._glossary = act, exchange.references, exchange.grounder
        self.units, self.history, self.held = exchange.memory.units, exchange.memory.history, exchange.state.held
        self.names, self.name = exchange.names, exchange.names.name
        self.scene = exchange.scene
        if self.held:  # it is not where the scene has it
            self.scene = self.scene.with_objects(self.scene.others(self.held.id))
        self.resolved: dict[str, SceneObject] = {}  # by tag
        self.about: list[SceneObject] = []

    def one(self, tag: str) -> SceneObject:
        if tag not in self.resolved:
            words = self.act.said(tag)
            item = landmark(words, self.scene) or self._glossary.place(words, self.scene)
            item = item or self.references.one(words, [one.id for one in self.about])
            if self.held and item.id == self.held.id and self.act.kind not in ("measure", "colour", "fit", "is_like"):
                raise RefusedError(f"I am holding {item.name}.")
            self.resolved[tag] = item
            self.about += [item] if self.scene.find(item.id) else []
        return self.resolved[tag]

    def named(self, items: Sequence[SceneObject], beside: str = "") -> str:
        self.about = list(items) or self.about
        return (
            listed([self.name(item, beside) for item in items])
            if len(items) <= narration.MAX_TOLD
            else narration.inventory(items)
        )

    def relation(self) -> str:
        """In words, with its reference: "left of the bowl"."""
        relation, denial = self.act.relation, "not " * self.is_denied
        if self._is_region:
            return f"{denial}{SIDES[relation]} of the table"
        second = f" and {self.name(self.one('C'))}" if relation == "between" else ""
        return f"{denial}{RELATION_WORDS.get(relation, relation)} {self.called(self.one('B'))}{second}"

    def called(self, item: SceneObject) -> str:
        return self.name(item) if self.references.scene.find(item.id) else item.label

    @property
    def is_denied(self) -> bool:
        """But "isn't it in the bowl?" asks whether it is."""
        return "not" in self.act.rest or bool({"isn't", "aren't"} & {*self.act.rest} and self.act.kind != "verify")

    @property
    def _is_region(self) -> bool:
        return self.act.relation in SIDES and self.act.said("B") in ("", "the table")

    def is_related(self, item: SceneObject) -> bool:
        return self._stands_so(item) != self.is_denied and (self._is_region or item.id != self.one("B").id)

    def _stands_so(self, item: SceneObject) -> bool:
        relation = self.act.relation
        if relation == "middle":
            return region(item, self.scene) == SIDES["middle"]
        if self._is_region:
            return bool(np.dot(item.position[:2], HEADINGS[relation]) > 0)
        other = self.one("B")
        if other.id == "the table":
            return relation in ("on", "in") or (relation == "touching" and not support_of(item, self.scene))
        if relation in ("in", "on") and other.top <= self.scene.floor:  # a taught place
            return bool(overlapping(other, [item]))
        if relation == "on" and other.is_container and holds("in", item, other, self.scene):
            return True
        return holds(relation, item, other, self.scene, self.one("C") if relation == "between" else None)

    def scale(self, origin: str) -> Callable[[SceneObject], float]:
        """Nearness is between edges, to the object with this tag, or else to the operator."""
        aspect = self.act.aspect
        if aspect not in ("near", "far"):
            return SCALES.get(aspect, SCALES["big"])
        mark = self.one(origin) if self.act.said(origin) else edge("you", 0, -1, self.scene)
        sign = 1 if aspect == "far" else -1
        return lambda item: sign * (gap(item, mark) + 0.01 * apart(item, mark) * (min(mark.size[:2]) > STRIP))

    def selection(self) -> tuple[list[SceneObject], str]:
        """The objects of kind A that meet the question's condition, and the condition in words."""
        act = self.act
        items = [item for item in self.references.of_kind(act.said("A")) if self.scene.find(item.id)]
        if act.relation != "none" and (act.said("B") or self._is_region):
            return [item for item in items if self.is_related(item)], self.relation()
        if act.aspect in SCALES and act.said("B") and "than" in act.rest:
            scale, other = self.scale("C"), self.one("B")
            condition = f"{COMPARATIVES[act.aspect]} than {self.name(other)}"
            return [item for item in items if scale(item) > scale(other) + SAME], condition
        if (act.said("B") and act.aspect == "none") or act.relation not in ("none", "on") or self.is_denied:
            raise RefusedError("I didn't understand all of that question.")
        return items, "on the table"

    def are(self, items: Sequence[SceneObject], condition: str, denial: str = "") -> str:
        return f"{self.named(items, condition)} {narration.be(items)} {denial}{condition}"

    def absence(self, condition: str) -> str:
        kind = " ".join(word for word in self.act.said("A").split() if word not in ("a", "an", "any", "the"))
        return f"I see {f'no {kind}' if kind else 'nothing'} {condition}"
