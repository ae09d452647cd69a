"""A command, with whatever the conversation has settled about it, and how it is grounded."""

import itertools
import math
from dataclasses import dataclass, field, replace

from spatial_nlu.dialogue.references import Grounder, References, leans_on_context, pointed_at
from spatial_nlu.planning.placement import prediction_at
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Prediction, Request, Role
from spatial_nlu.world.scene import Point, Scene, SceneObject

# The grounder knows no context. An object that a pronoun means is given one of these labels, and is called by it.
_ALIASES = {"A": "widget", "B": "doodad", "C": "gizmo"}
_SOMEWHERE = "in the middle of the table"
_OPENING = 5  # words
_ROOM = 0.02  # how far from a pointed place an object may go, to find room


@dataclass(frozen=True)
class Command:
    """`said` is the operator's own wording, where that stands without its context."""

    text: str
    aliases: dict[str, str] = field(default_factory=dict)  # by object id
    fixed: dict[Role, str] = field(default_factory=dict)
    only: dict[Role, list[str]] = field(default_factory=dict)
    spot: Point | None = None
    lacks_spot: bool = False  # it says "there", and no one has pointed
    said: Request | None = None
    is_mended: bool = False

    def fixing(self, role: Role, object_id: str) -> "Command":
        return replace(self, fixed=self.fixed | {role: object_id}, is_mended=True)

    def sent_to(self, place: "Command") -> "Command":
        """The other's words for the place, as a mending of this one."""
        return replace(place, said=self.said, is_mended=True)

    def ground(self, grounder: Grounder, scene: Scene) -> Prediction:
        renamed = [
            item.model_copy(update={"label": self.aliases[item.id]}) if item.id in self.aliases else item
            for item in scene.objects
        ]
        if gone := {*self.aliases, *self.fixed.values()} - {item.id for item in scene.objects}:
            raise RefusedError(f"I no longer see {'the object' if len(gone) == 1 else 'the objects'} that we spoke of.")
        request = {"scene": scene.with_objects(renamed), "text": self.text, "only": self.only, "fixed": self.fixed}
        prediction = grounder.ground(Request.parse(request, "Instruction"))
        if prediction.intent != "move" or not (self.spot or self.lacks_spot):
            return prediction
        source = prediction.referents[0]
        if self.spot is None:
            return prediction.model_copy(update={"intent": "no_place", "referents": [source], "ends": [], "places": []})
        aimed = _aimed_at(self.spot, scene[source.candidates[0]], scene)
        sure = {"referents": [source, *aimed.referents[1:]], "confidence": source.chances[0] * source.exists}
        return aimed.model_copy(update=sure)


def _aimed_at(spot: Point, item: SceneObject, scene: Scene) -> Prediction:
    """A point on an object means on it or in it; a point on the table means that place."""
    target = pointed_at(spot, scene.others(item.id), reach=0)
    if target is None or (scene.flat and not target.is_container):
        is_crowded = any(
            math.dist(other.position[:2], spot[:2]) < max(other.size) + max(item.size)
            for other in scene.others(item.id)
        )
        exact = prediction_at(item, spot[:2])
        return exact.model_copy(update={"ends": exact.ends + _nearby(spot) * is_crowded})
    container = next((other for other in scene.objects if other.is_container and pointed_at(spot, [other], 0)), None)
    target = container or target
    return prediction_at(item, target.position[:2], target, raised=True)


def _nearby(spot: Point) -> list[tuple[float, float]]:
    turns = [k * math.pi / 4 for k in range(8)]
    return [(spot[0] + r * math.cos(turn), spot[1] + r * math.sin(turn)) for r in (_ROOM / 2, _ROOM) for turn in turns]


def in_context(text: str, act: Act, references: References, last_end: Point | None, held: str | None) -> Command:
    """With each "it", "that one" and "there" settled, in the order in which they were said and pointed at."""
    if "A" not in act.tags and "it" in act.words[:_OPENING]:
        at, names = act.words.index("it"), {"the", "a", *" ".join(references.scene.names).lower().split()}
        if at and not any(
            word in names or word[0].isdigit() or word == "is" for word in act.words[:at]
        ):  # nothing to be meant
            act = act.model_copy(update={"tags": [*act.tags[:at], "A", *act.tags[at + 1 :]]})
    spans = [
        (tag, [word for word, _ in group])
        for tag, group in itertools.groupby(zip(act.words, act.tags, strict=True), lambda pair: pair[1])
    ]
    attention, words, aliases, spot, says_there = references.attention, list[str](), dict[str, str](), None, False
    pronouns = [tag for tag, span in spans if tag in _ALIASES and leans_on_context(" ".join(span))]
    for tag, span in spans:
        if tag == "T":
            says_there, spot = True, attention.points.pop(0) if attention.points else last_end
            words.append(_SOMEWHERE)
        elif tag in pronouns and tag in _ALIASES and leans_on_context(phrase := " ".join(span)):
            is_held = (
                tag == "A"
                and held
                and (phrase in ("it", "this", "that") or len(attention.points) < len(pronouns) + ("T" in act.tags))
            )
            spared = (
                [attention.points.pop()]
                if "T" in act.tags and len(attention.points) == 1 and _is_place(references)
                else []
            )
            key = held if is_held and held else references.one(phrase, [*aliases, *filter(None, [held])]).id
            attention.points += spared
            words.append(f"the {aliases.setdefault(key, _ALIASES[tag])}" + " 's" * (phrase == "its"))
        else:
            words += span
    if not aliases and not says_there:
        return Command(text, said=Request.parse({"scene": references.scene, "text": text}, "Instruction"))
    return Command(" ".join(words), aliases, spot=spot, lacks_spot=says_there and spot is None)


def _is_place(references: References) -> bool:
    """Whether the one point of "put that there" is the there: it is on the bare table, or in a container."""
    item = pointed_at(references.attention.points[0], references.scene.objects)
    return item is None or item.is_container


def to_place(item_id: str, act: Act, references: References, last_end: Point | None) -> Command:
    """A bare place, such as "left of the bowl" or "there", as a command about this object."""
    kept = [n for n, tag in enumerate(act.tags) if tag != "O"]
    first = kept[0] if kept else 0
    while first and act.tags[kept[0]] == "B" and act.words[first - 1] not in (",", "meant", "mean", "said", "no", "it"):
        first -= 1  # the relation before a pronoun is not tagged
    if {"not", "never", "don't"} & {*act.words[max(first - 1, 0) : first + 1]}:
        raise RefusedError("Understood, not there. Tell me where it should go.")
    last = kept[-1] + 1 if kept else len(act.words)
    verb = ["move" if act.kind == "nudge" else "put", "it"]
    if "it" in act.words[first:last] and not kept:
        first = act.words.index("it") + 1
    words, tags = [*verb, *act.words[first:last]], ["O", "A", *act.tags[first:last]]
    whole = Act(words=words, tags=tags)
    return in_context("", whole, references, last_end, item_id)
