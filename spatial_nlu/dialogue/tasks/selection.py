"""Which objects a noun phrase of a task means, in the scene as it will then be."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from spatial_nlu.dialogue.descriptions import region
from spatial_nlu.dialogue.glossary import Glossary
from spatial_nlu.dialogue.landmarks import edge, landmark
from spatial_nlu.dialogue.references import AbsentError, Attention, References, UnclearError
from spatial_nlu.grounding.lexicon import COLOR_WORDS, THING_WORDS
from spatial_nlu.grounding.sentence import called
from spatial_nlu.grounding.words import forms
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.planning.structures import assemblies
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import apart, overlapping
from spatial_nlu.world.goals import Place, Things
from spatial_nlu.world.relations import HEADINGS, SCALES, holds, is_in, volume
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

Objects = list[SceneObject]
SUPERLATIVES = {"biggest": "big", "smallest": "small", "tallest": "tall", "shortest": "short", "highest": "high"}
SUPERLATIVES |= {"lowest": "low", **{f"{side}most": side for side in ("left", "right", "front", "back")}}
_SYNONYMOUS = 0.7
_ALIKE = 0.003  # measures this close are the same


@dataclass
class Selector:
    """`mentioned` are the objects that the sentence has dealt with so far."""

    glossary: Glossary
    scene: Scene
    attention: Attention
    settled: dict[str, str]
    mentioned: list[str] = field(default_factory=list)

    @property
    def references(self) -> References:
        return References(self.glossary, self.scene, self.attention, self.settled)

    def several(self, phrases: Sequence[Things], but: Collection[str] = (), is_holder: bool = False) -> Objects:
        found: dict[str, SceneObject] = {}
        for things in phrases:
            found |= {item.id: item for item in self.select(things, [*but, *found], is_holder)}
        return list(found.values())

    def select(
        self,
        things: Things,
        but: Collection[str] = (),
        is_holder: bool = False,
        cost: Callable[[SceneObject], float] = lambda _: 0,
    ) -> Objects:
        """Just as many as it asks for. Where any will do, those that are easiest to get at, and `cost` least."""
        if (settled := self.scene.find(self.settled.get(things.words))) and things.amount == "one":
            return [settled]
        fits = self.fitting(things, but, is_holder)
        if things.amount != "one" or len(fits) > 1:
            fits = [item for item in fits if item.id not in but]
        if not fits:
            raise AbsentError(things.words)
        if things.amount == "one" and len(fits) > 1 and not things.shape:
            raise UnclearError(things.words, fits)
        count = things.counts[0] if things.counts else None
        if things.amount == "any":
            count = count or (math.ceil(len(fits) / 2) if "half" in things.traits else 1)
            above = loads(self.scene.objects)
            fits = sorted(fits, key=lambda item: (item.id in self.mentioned, cost(item) + len(above[item.id])))[:count]
        if count is not None and count != len(fits):
            raise RefusedError(f'For "{things.words}" I need {count}, and I see {len(fits)}.')
        return fits

    def fitting(self, things: Things, but: Collection[str] = (), is_holder: bool = False) -> Objects:
        """Every object that the words fit."""
        if spot := self.glossary.place(things.words, self.scene):
            return [spot]
        items = self._named(things)
        if items is None or ("this" in things.traits and things.amount == "one"):
            return self.references.candidates(things.words, list(but))
        if "it" in things.traits or "this" in things.traits:
            items = self._recent(things, items, but, is_holder)
        elif things.shape:
            items = self._making_up(things, items)
        elif not any(
            called(item.model_copy(update={"color": None}), word) for item in items[:1] for (word, *_) in things.names
        ):
            items = [item for item in items if item.is_container == is_holder] or (items if things.names else [])
        if "rest" in things.traits:
            items = self._rest(things, items)
        return self._ranked(things, self._placed(things, self._with_traits(things, items)), but)

    def _named(self, things: Things) -> Objects | None:
        """None where only the grounder can tell."""
        known = self.glossary.informed(self.scene)
        items = [item for item in known.objects if item.label != UNKNOWN or ["unknown"] in things.names]

        def fitting(word: str) -> set[str]:
            fits = [called(item, word) for item in known.objects]
            best = max(fits, default=0)
            if not best and things.amount != "one":
                return self._like(word, known)
            return {item.id for item, fit in zip(known.objects, fits, strict=True) if fit == best > 0}

        allowed = [set[str]().union(*map(fitting, words)) for words in things.names]
        if things.amount == "one" and not all(allowed):
            return None
        barred = set[str]().union(*map(fitting, things.not_names))
        low, high = things.numbers or (None, None)
        return [
            item
            for item in map({one.id: one for one in self.scene.objects}.__getitem__, (one.id for one in items))
            if item.id not in barred
            and all(item.id in keys for keys in allowed)
            and (low is None or high is None or (item.number is not None and low <= item.number <= high))
        ]

    def _like(self, word: str, scene: Scene) -> set[str]:
        """By meaning, for a word or a label that the lexicon lacks."""
        kinds = sorted(
            {item.kind for item in scene.objects if not (forms(word) & THING_WORDS and item.kind in THING_WORDS)}
        )
        if not kinds or word in COLOR_WORDS:
            return set()
        meaning, *others = self.glossary.meanings([word.removesuffix("s"), *kinds])
        alike = {kind for kind, other in zip(kinds, others, strict=True) if meaning @ other > _SYNONYMOUS}
        return {item.id for item in scene.objects if item.kind in alike}

    def _recent(self, things: Things, items: Objects, but: Collection[str], is_holder: bool) -> Objects:
        if things.amount != "one":
            group = self.attention.group or self.attention.rivals
            group = self.attention.recent[:2] if len(group) == 1 and len(self.attention.recent) > 1 else group
            return [item for key in group for item in items if item.id == key] or [
                i for i in items if not i.is_container
            ]
        recent = [item for key in self.attention.recent for item in items if item.id == key and key not in but]
        return ([item for item in recent if item.is_container] * is_holder or recent)[:1] or items

    def _making_up(self, things: Things, items: Objects) -> Objects:
        """The parts of "the tower": of the one that was last built, or else of the one that fits best."""
        if labelled := [item for item in items if called(item, things.shape) == 1]:
            return labelled
        wanted, is_flat = {item.id for item in items}, things.shape in ("row", "line") or self.scene.flat
        groups = self.glossary.instances(things.shape, self.scene) or assemblies(self.scene)
        if things.shape.rstrip("s") in ("tower", "stack", "pile") and not self.scene.flat:
            above = loads(self.scene.objects)
            raised = set[str]().union(*(keys for key, keys in above.items() if not self.scene[key].is_container))
            bases = (
                item
                for item in self.scene.objects
                if above[item.id] and not item.is_container and item.id not in raised
            )
            stacks = [[base, *map(self.scene.__getitem__, sorted(above[base.id]))] for base in bases]
            groups = [
                next((g for g in groups if sum(s[0] in g for s in stacks) > 1 and stack[0] in g), stack)
                for stack in stacks
            ]
        groups = [
            g
            for g in groups
            if is_flat or self.glossary.knows(things.shape) or len({round(i.bottom, 2) for i in g}) > 1
        ]
        groups = sorted(
            (g for g in groups if wanted & {item.id for item in g}), key=lambda g: -len(wanted & {i.id for i in g})
        )
        if not things.shape.endswith("s") and len({frozenset(item.id for item in g) for g in groups}) > 1:
            chosen = self.settled.get(things.words) or next(iter(self.attention.recent), "")
            if not (known := [g for g in groups if any(item.id == chosen for item in g)]):
                raise UnclearError(things.words, [max(g, key=lambda item: item.top) for g in groups])
            groups = known[:1]
        parts = {item.id: item for group in groups for item in group}
        return sorted(parts.values(), key=lambda item: (round(item.bottom, 2), item.position[0]))

    def _rest(self, things: Things, items: Objects) -> Objects:
        """Those not yet dealt with; with no noun, the likes of those that were."""
        done = self.mentioned or self.attention.group or self.attention.recent[:1]
        if not self.mentioned:
            containers = [one for one in self.scene.objects if one.is_container]
            items = [item for item in items if not any(is_in(item, one) for one in containers)]
        items = [item for item in items if item.id not in done]
        kinds = {item.kind for key in done if (item := self.scene.find(key)) and not item.is_container}
        is_like = not things.names and "else" not in things.words.split()
        return [item for item in items if item.kind in kinds] * is_like or items

    def _with_traits(self, things: Things, items: Objects) -> Objects:
        marks = (
            self.several(things.place.of)
            if things.place
            and not things.place.relations
            and things.traits
            and things.place.of
            and things.place.of[0].names != [["me"]]
            else []
        )
        for trait in things.traits:
            if trait in SCALES and items:
                measures = [SCALES[trait](item) for item in items]
                middle = (min(measures) + max(measures)) / 2 if max(measures) - min(measures) > _ALIKE else -math.inf
                least = SCALES[trait](marks[0]) + _ALIKE if marks else middle
                least = max(measures) - _ALIKE if things.amount == "one" and not marks else least
                items = [item for item, measure in zip(items, measures, strict=True) if measure > least]
            elif trait in ("odd", "even"):
                items = [item for item in items if item.number is not None and item.number % 2 == (trait == "odd")]
            elif trait == "alike":
                items = [item for item in items if any(item.color == one.color and item != one for one in marks)]
            elif trait in ("empty", "stacked", "loose"):
                above = loads(self.scene.objects)
                raised = set[str]().union(*above.values())
                is_loaded = {
                    item.id: bool(above[item.id]) or (trait != "empty" and item.id in raised) for item in items
                }
                items = [item for item in items if is_loaded[item.id] == (trait == "stacked")]
        return items

    def _placed(self, things: Things, items: Objects) -> Objects:
        if things.place is None or not things.place.relations:
            return items
        stands_so = self.test(things.place)
        found = [item for item in items if stands_so(item)]
        if things.amount == "one" and len(found) != 1 and not things.place.is_denied:
            return self.references.fitting(things.words, items) or found if items else []
        return found

    def test(self, place: Place) -> Callable[[SceneObject], bool]:
        """Whether an object is at that place now."""
        relations = [relation for relation in place.relations if relation not in ("corner", "edge")]
        is_holder = bool({"in", "at"} & {*relations})
        marks = [
            one
            for things in place.of
            for one in self.select(
                things.model_copy(update={"amount": "all"}) if things.amount == "any" else things, is_holder=is_holder
            )
        ]
        above = loads(self.scene.objects)
        self._in_passing(marks)

        def is_so(item: SceneObject, relation: str) -> bool:
            if not marks:
                if relation in HEADINGS:
                    return bool(np.dot(item.position[:2], HEADINGS[relation]) > 0)
                is_raised = any(item.id in keys for keys in above.values())
                return region(item, self.scene) == "in the middle" if relation == "middle" else not is_raised
            if relation == "between":
                return holds(relation, item, marks[0], self.scene, marks[-1])
            if relation in ("in", "on", "at") and not (self.scene.flat and relation == "on"):
                is_part = any(things.shape for things in place.of) and item in marks
                return is_part or any(
                    item.id in above[one.id] if one.id in above else overlapping(one, [item]) for one in marks
                )
            if relation == "far":
                return not is_so(item, "near")
            if relation not in (*HEADINGS, "on", "under", "near", "touching", "with"):
                raise RefusedError(f'I can\'t tell what is "{relation}" something.')
            return any(holds(relation.replace("with", "near"), item, one, self.scene) for one in marks)

        return lambda item: (
            all(is_so(item, relation) for relation in relations) != place.is_denied
            and (item not in marks or not place.is_denied)
        )

    def _in_passing(self, marks: Objects) -> None:
        """ "It" may mean a landmark, but only for want of anything better."""
        self.attention.recent = list(dict.fromkeys([*self.attention.recent, *(one.id for one in marks[:1])]))

    def _ranked(self, things: Things, items: Objects, but: Collection[str]) -> Objects:
        for trait in things.traits:
            if trait in SUPERLATIVES:
                scale = SCALES[SUPERLATIVES[trait]]
            elif trait in ("nearest", "furthest"):
                words = things.place.of[0] if things.place and things.place.of else None
                mark = (
                    landmark(words.words, self.scene) or self.select(words)[0]
                    if words
                    else edge("you", 0, -1, self.scene)
                )
                self._in_passing([mark])
                items, scale = [item for item in items if item.id != mark.id], _nearness(mark, trait == "nearest")
            else:
                continue
            items = sorted(items, key=lambda item: (-scale(item), volume(item)))
            last = min(things.counts[0] if things.counts else 1, len(items)) - 1
            ties = [item for item in items if scale(item) > scale(items[last]) - _ALIKE / 3]
            items = ties[: last + 1] if things.counts else ties
        return items


def _nearness(mark: SceneObject, is_near: bool) -> Callable[[SceneObject], float]:
    return lambda item: (
        (-1 if is_near else 1)
        * (abs(item.position[1] - mark.position[1]) if mark.size[1] < 0.001 else apart(item, mark))
    )
