"""Which objects a noun phrase of a task means, in the scene as it will then be."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from spatial_nlu.dialogue.decision import NOT_A_MOVE
from spatial_nlu.dialogue.glossary import Glossary
from spatial_nlu.dialogue.landmarks import edge, landmark
from spatial_nlu.dialogue.references import AbsentError, Attention, References, UnclearError
from spatial_nlu.dialogue.tasks import filters
from spatial_nlu.dialogue.tasks.filters import Objects
from spatial_nlu.grounding.lexicon import COLOR_WORDS, THING_WORDS
from spatial_nlu.grounding.names import called
from spatial_nlu.grounding.words import forms
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import Place, Things
from spatial_nlu.world.relations import is_in
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

_SYNONYMOUS = 0.7
_CRISP = {"in", "at", "between"}  # of other relations the grounder may have a looser view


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
        count = (things.counts[0] or min(things.counts[1], len(fits))) if things.counts else None  # "up to three"
        if count == 0:
            raise RefusedError(NOT_A_MOVE["negated"])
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
        elif all(word in COLOR_WORDS for word, *_ in things.names):  # with no noun, its use shows what kind is meant
            items = [item for item in items if item.is_container == is_holder] or (items if things.names else [])
        if "rest" in things.traits:
            items = self._rest(things, items)
        return self._narrowed(things, items)

    def _named(self, things: Things) -> Objects | None:
        """None where only the grounder can tell."""
        known = self.glossary.informed(self.scene, things.words)
        items = [item for item in self.scene.objects if item.label != UNKNOWN or ["unknown"] in things.names]

        def fitting(word: str) -> set[str]:
            fits = [called(item, word) for item in known.objects]
            best = max(fits, default=0)
            if not best and things.amount != "one":
                return self._like(word, known)
            return {item.id for item, fit in zip(known.objects, fits, strict=True) if fit == best > 0}

        allowed = [set[str]().union(*map(fitting, words)) for words in things.names]
        if things.amount == "one" and not all(allowed) and not self.glossary.missing(things.words, self.scene):
            return None
        barred = set[str]().union(*map(fitting, things.not_names))
        low, high = things.numbers or (None, None)
        return [
            item
            for item in items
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
            found = [item for key in group for item in items if item.id == key]
            return found or [item for item in items if not item.is_container]
        recent = [item for key in self.attention.recent for item in items if item.id == key and key not in but]
        return ([item for item in recent if item.is_container] * is_holder or recent)[:1] or items

    def _making_up(self, things: Things, items: Objects) -> Objects:
        """The parts of "the tower": of the one that was last spoken of, if there are several."""
        if labelled := [item for item in items if called(item, things.shape) == 1]:
            return labelled
        groups = self.glossary.instances(things.shape, self.scene) or filters.wholes(things.shape, self.scene)
        groups = [group for group in groups if any(item in items for item in group)]
        if len(groups) > 1 and not things.shape.endswith("s"):
            chosen = self.settled.get(things.words) or next(iter(self.attention.recent), "")
            if not (known := [group for group in groups if any(item.id == chosen for item in group)]):
                raise UnclearError(things.words, [max(group, key=lambda item: item.top) for group in groups])
            groups = known[:1]
        parts = (item for group in groups for item in group)
        return sorted(parts, key=lambda item: (round(item.bottom, 2), item.position[0]))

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

    def _narrowed(self, things: Things, items: Objects) -> Objects:
        """By their traits, then by where they are, then by rank."""
        place = things.place
        marks = self._landmarks(place) if place and not place.relations else []
        if marks and not things.traits:
            raise NotUnderstoodError(f'I didn\'t understand "{things.words}".')
        items = filters.with_traits(things, items, marks, self.scene)
        if place and place.relations:
            found = list(filter(self.test(place), items))
            is_crisp = place.is_denied or (bool(place.of) and {*place.relations} <= _CRISP)
            is_vague = things.amount == "one" and len(found) != 1 and bool(items) and not is_crisp
            items = (is_vague and self.references.fitting(things.words, items)) or found
        return filters.ranked(things, items, marks[0] if marks else edge("you", 0, -1, self.scene))

    def test(self, place: Place) -> Callable[[SceneObject], bool]:
        """Whether an object is at that place now."""
        return filters.is_at(place, self._landmarks(place), self.scene)

    def _landmarks(self, place: Place) -> Objects:
        """ "It" may then mean the first, but only for want of anything better."""
        marks: Objects = []
        for things in place.of:
            fixture = landmark(things.words, self.scene)
            things = things.every() if things.amount == "any" else things
            marks += [fixture] if fixture else self.select(things, is_holder=bool({"in", "at"} & {*place.relations}))
        self.attention.recent = list(dict.fromkeys([*self.attention.recent, *(one.id for one in marks[:1])]))
        return marks
