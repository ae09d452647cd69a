"""What a noun phrase means: by its words, by what was last talked of, or by where the operator points."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import shapely

from spatial_nlu.grounding.lexicon import COMMAND_WORDS, THING_WORDS
from spatial_nlu.grounding.names import as_heard, called
from spatial_nlu.grounding.words import singular
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import footprint
from spatial_nlu.world.lessons import LessonKind
from spatial_nlu.world.messages import Prediction, Request
from spatial_nlu.world.scene import Point, Scene, SceneObject
from spatial_nlu.world.wording import is_plural

POINTED_AT = 0.025  # a gesture may miss by this much
_SURE_GUESS = 0.75  # that a word means an object, where neither its label nor the lexicon says so
_DEMONSTRATIVES = frozenset("this that these those here there".split())
_GESTURES = frozenset("pointing point pointed clicked click clicking selected".split())
_OTHERS = frozenset("other another".split())
_RECENT = frozenset("it its them same last previous just you holding".split())
_EMPTY = frozenset(
    "the a an one ones thing things object objects item items stuff what i i'm m am at to on are moved picked up any "
    "all of anything something everything 's".split()
)
_LEANING = _DEMONSTRATIVES | _GESTURES | _OTHERS | _RECENT | _EMPTY
_WRITTEN_POINT = re.compile(r"@\s*\(?(-?\d*\.?\d+)\s*,\s*(-?\d*\.?\d+)(?:\s*,\s*(-?\d*\.?\d+))?\)?")


class Grounder(Protocol):
    def ground(self, request: Request) -> Prediction: ...


class UnclearError(RefusedError):
    """A phrase fits several objects."""

    def __init__(self, words: str, candidates: list[SceneObject]) -> None:
        super().__init__(words)
        self.words, self.candidates = words, candidates


class AbsentError(RefusedError):
    """A phrase fits nothing."""

    def __init__(self, words: str) -> None:
        is_vague = words.startswith("anything ")
        super().__init__(f"I don't see {words}." if is_vague else f'I don\'t see "{words}" on the table.')
        self.words = words


class UnknownWordError(RefusedError):
    """A word has yet to be taught. Its use suggests a `kind` of lesson; a verb was used with these `objects`."""

    def __init__(self, word: str, kind: LessonKind, objects: Sequence[str] = ()) -> None:
        super().__init__(f'I don\'t know "{word}".')
        self.word, self.kind, self.objects = word, kind, objects


@dataclass
class Attention:
    """Ids. `recent` has the last thing moved or talked of first; `rivals` are those it was last chosen among.

    `group` is what "them" means.
    """

    recent: list[str] = field(default_factory=list)
    rivals: list[str] = field(default_factory=list)
    group: list[str] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)  # not yet used, oldest first

    def notice(self, *ids: str) -> None:
        self.recent = list(dict.fromkeys([*ids, *self.recent]))[:8]


def written_points(text: str) -> tuple[str, list[Point]]:
    """Points typed as `@x,y` or `@x,y,z`. With no z, a point is on top of whatever is there."""
    points = [(float(x), float(y), float(z or math.inf)) for x, y, z in _WRITTEN_POINT.findall(text)]
    return " ".join(_WRITTEN_POINT.sub(" ", text).split()), points


def pointed_at(point: Point, objects: Sequence[SceneObject], reach: float = POINTED_AT) -> SceneObject | None:
    """Of a stack, the one at the point's height; in a container, the contents before the container."""
    spot = shapely.Point(point[:2])

    def miss(item: SceneObject) -> tuple[float, float, float]:
        above = max(item.bottom - point[2], point[2] - item.top, 0) if math.isfinite(point[2]) else -item.seat
        return round(footprint(item).distance(spot), 3), round(above, 3), math.prod(item.size[:2])

    near = (item for item in objects if math.dist(item.position[:2], point[:2]) < max(item.size[:2]) + reach)
    best = min(near, key=miss, default=None)
    return best if best and miss(best)[0] <= reach else None


def leans_on_context(words: str) -> bool:
    first, *rest = words.split() or [""]
    is_bare = _LEANING.issuperset([first, *rest]) and not _EMPTY.issuperset([first, *rest])
    return (
        is_bare
        or first in _DEMONSTRATIVES
        or bool(({first, *rest[:1]} & _OTHERS) or {*rest} & (_GESTURES | {"just", "same"}))
    )


class References:
    """For one utterance, in one scene. `settled` holds the phrases that a question has cleared up."""

    def __init__(
        self, grounder: Grounder, scene: Scene, attention: Attention, settled: dict[str, str] | None = None
    ) -> None:
        self._grounder, self.scene, self.attention = grounder, scene, attention
        self.settled = settled or {}

    def read(self, words: str, among: Sequence[SceneObject] | None = None) -> Prediction:
        only = {"source": [item.id for item in among]} if among else {}
        text = " ".join(["pick up", *(self._as_trained(word, words) for word in words.split())])
        return self._grounder.ground(Request.parse({"scene": self.scene, "text": text, "only": only}))

    def _as_trained(self, word: str, phrase: str) -> str:
        """The grounder has learnt to tell that a thing is absent only in the singular."""
        if not is_plural(word) or word in _LEANING or (word in COMMAND_WORDS and singular(word) not in THING_WORDS):
            return word
        is_here = any(called(as_heard(item, phrase), word) for item in self.scene.objects)
        return word if is_here else singular(word)

    def of_kind(self, words: str) -> list[SceneObject]:
        """Every object that a plural or an indefinite fits; for "things", every object."""
        if _EMPTY.issuperset(words.split()):
            return list(self.scene.objects)
        bare = " ".join(word for word in words.split() if word not in ("a", "an", "any", "the", "all"))
        found, noun = self.fitting(f"the {bare}"), bare.rpartition(" ")[2]
        is_guess = len(found) == len(self.scene.objects) and noun not in _EMPTY  # an unknown word fits everything
        return [] if is_guess and not any(called(as_heard(item, words), noun) for item in found) else found

    def fitting(self, words: str, among: Sequence[SceneObject] | None = None) -> list[SceneObject]:
        found = next(iter(self.read(words, among).referents), None)
        if not (found and found.words):
            return []
        items = [self.scene[key] for key in found.candidates]
        is_guess = found.is_named and not any(called(as_heard(items[0], words), word) for word in words.split())
        return items if found.exists >= (_SURE_GUESS if is_guess else 0.5) else []

    def one(self, words: str, but: Sequence[str] = ()) -> SceneObject:
        if settled := self.scene.find(self.settled.get(words)):
            return settled
        found = self.candidates(words, but)
        if len(found) > 1:
            raise UnclearError(words, found)
        if not found:
            raise AbsentError(words) if words else RefusedError("I didn't catch which object you mean.")
        return found[0]

    def candidates(self, words: str, but: Sequence[str] = ()) -> list[SceneObject]:
        if not leans_on_context(words):
            return self.fitting(words) if words else []
        said, attention = set(words.split()), self.attention
        content = " ".join(word for word in words.split() if word not in _LEANING)
        fits = [item for item in (self.of_kind(content)) if item.id not in but]
        if said & (_DEMONSTRATIVES | _GESTURES) and attention.points:
            return (
                [item]
                if (item := pointed_at(attention.points.pop(0), fits))
                else fits
                if content
                else self._nothing_there()
            )
        recent = [item for key in attention.recent for item in fits if item.id == key]
        if words in ("there", "here"):  # a place, so what the last thing was put in or on
            recent = recent[1:] or recent
        if said & _OTHERS:
            return self._others(fits, is_named=bool(content))
        return recent[:1] if recent and not said & _GESTURES else fits

    def _nothing_there(self) -> list[SceneObject]:
        raise RefusedError("I see nothing where you are pointing.")

    def _others(self, fits: list[SceneObject], is_named: bool) -> list[SceneObject]:
        """Those that the last one was chosen over, or else its likes."""
        attention = self.attention
        known = [item for key in attention.recent if (item := self.scene.find(key))]
        last = next((item for item in known if item.id in attention.rivals or item in fits), None)
        rest = [item for item in fits if last is None or item.id != last.id]
        if last is None:
            return rest
        likes = (
            [item for item in rest if item.id in attention.rivals and last.id in attention.rivals],
            [item for item in rest if item.name == last.name],
            [item for item in rest if item.shape == last.shape or is_named],
        )
        return next(filter(None, likes), [])
