"""Generated utterances of every kind, each with its act and the words that name things."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from spatial_nlu.grounding.layout import Layout
from spatial_nlu.training.destinations import destination
from spatial_nlu.training.generator import generate
from spatial_nlu.training.mentions import Mentions
from spatial_nlu.training.nouns import UnclearError
from spatial_nlu.training.tables import COLORS, THINGS, made_up_word, random_scene
from spatial_nlu.training.wording import BOOK, Piece, Pieces, expand, literal, say

TALK = BOOK["talk"]
_WEIGHTS = {
    "command": 12,
    "chatter": 5,
    "negated": 2,
    "which": 4,
    "verify": 3.5,
    "undo": 2.5,
    "place": 2.5,
    "object": 2.5,
}
_WEIGHTS |= dict.fromkeys(("count", "where", "exists", "distance", "fit", "describe", "again", "correct_object"), 2)
_WEIGHTS |= dict.fromkeys(("empty", "holding", "last", "help", "option", "home", "put_down", "resume", "colour"), 0.5)
_PRONOUN = (
    "{it|it|it|it|that|that|this|that one|this one|the other one|the other|the other <x>|that <x>|this <x>|that <c> <x>"
    "|this <c> one|the same one|the same <x>|that thing|this thing|this one here|that one there|the last one"
    "|the one you just moved|the <x> you just moved|the one i'm pointing at|the <x> i am pointing at|what i clicked"
    "|what you are holding|the one you picked up|the previous one}"
)
_THERE = (
    "{there|there|there|here|here|over there|over here|right there|right here|in there|on there|in here|to here"
    "|{at|in|on|to} {this|that} {spot|place|position|point|location}|where i'm pointing|where i clicked"
    "|{in|at|to} the same {place|spot}}"
)
_FIXED_RELATIONS = {  # slots whose words stand for one relation
    "Z": {"between": "{between|between|in between|midway between}"},
    "H": {"in": "{contain|hold|have in it|have inside}", "on": "{support|carry|have on top|have on it}"},
    "I": {"in": "the contents of"},
    "V": {"under": "{on|sitting on|resting on|standing on|on top of|stacked on}", "around": "{in|inside|sitting in}"},
    "Y": {"touching": "{touch|contact|meet}", "overlapping": "{overlap|intersect}"},
    "J": {
        "touching": "{touching|in contact|touching each other|connected}",
        "near": "{next to each other|close together|adjacent|side by side|near each other}",
        "apart": "{apart|separate|disconnected}",
        "overlapping": "overlapping",
    },
    "L": {
        "left": "{on the left|on the left side|in the left half|to the left|at the left} [of the table]",
        "right": "{on the right|on the right side|in the right half|to the right|at the right} [of the table]",
        "front": "{at the front|in front|in the front half|on my side|on the near side} [of the table]",
        "behind": "{at the back|in the back|in the back half|on the far side|at the rear} [of the table]",
        "middle": "{in|at} the {middle|centre|center} [of the table]",
    },
    "Lw": {"left": "left", "right": "right", "front": "front", "behind": "{back|rear}"},
    "Jn": {"near": "{next to|beside|near|close to}", "touching": "touching"},
    "E": {"in": "{in|in|inside|into|within}", "on": "{on|on top of|onto}"},
}


@dataclass
class Utterance:
    """Each of the `pieces` that names a thing has its role under the tag "role"."""

    act: str
    pieces: Pieces = field(default_factory=list)
    relation: str = "none"
    aspect: str = "none"


class Stock:
    """Commands, noun phrases and places from the grounder's generator, which is too slow to call each time."""

    def __init__(self, rng: Random, count: int, people: list[str]) -> None:
        generated = (generate(rng)[0] for _ in range(2 * count))
        parsed = [(one.text, one.parse.intent) for one in generated if one.parse and one.parse.intent != "other"]
        self.single_moves = [text for text, intent in parsed if intent in ("move", "pick")]
        self.commands = [text for text, intent in parsed if intent != "no_place"] + people
        self.moves = [text.rstrip(" .!?") for text, intent in parsed if intent == "move" and len(text) < 70]
        self.objects, self.places = list[str](), list[str]()
        while len(self.places) < count:
            scene = random_scene(rng)
            for _ in range(4):
                mentions = Mentions(rng, scene, Layout.of(scene))
                with contextlib.suppress(UnclearError):
                    self.objects.append(_text(mentions.mention("source", elaborate=0.25)))
                    if (goal := destination(mentions)).frame == "$move":
                        self.places.append(_text(goal.words))


def _text(pieces: Pieces) -> str:
    return " ".join(piece.text for piece in pieces)


class _Slots(dict[str, Pieces]):
    """Fills a slot when a template asks for it, and notes what the words chosen mean."""

    def __init__(self, rng: Random, stock: Stock, utterance: Utterance) -> None:
        self._rng, self._stock, self._utterance = rng, stock, utterance

    def __missing__(self, name: str) -> Pieces:
        rng, stock, utterance = self._rng, self._stock, self._utterance
        if name == "Vr":
            return literal(self._words("$talk.revise"))
        if name[0] in "ABC":
            return _as(name[0], self._words(self._noun_phrase(name)))
        if name in ("P", "K", "T"):
            words = {"P": rng.choice(stock.places), "K": rng.choice(stock.moves), "T": self._words(_THERE)}[name]
            return _as("T" if name == "T" else "P", words)
        if name in ("R", "W", *_FIXED_RELATIONS):
            wordings = _FIXED_RELATIONS.get(name) or TALK["relations" if name == "R" else "directions"]
            utterance.relation = rng.choice(list(wordings))
            return say(rng, wordings[utterance.relation])
        if name in "SMDNFG":
            form, kinds = (
                "SMDN".find(name) if name in "SMDN" else "FG".find(name),
                "distances" if name in "FG" else "aspects",
            )
            utterance.aspect = rng.choice([key for key, forms in TALK[kinds].items() if len(forms) > form])
            return say(rng, TALK[kinds][utterance.aspect][form])
        if name == "O":
            utterance.aspect = rng.choice(list(TALK["options"]))
            return say(rng, TALK["options"][utterance.aspect])
        return literal(self._plain(name))

    def _words(self, template: str) -> str:
        return _text(expand(self._rng, template, self))

    def _plain(self, name: str) -> str:
        """Words that play no part in the act."""
        rng = self._rng
        if name == "x":
            return rng.choice(
                ["block", "block", "cube", "bowl", rng.choice(THINGS), rng.choice(THINGS), made_up_word(rng)]
            )
        if name in "cU":
            return rng.choice(COLORS if name == "c" else self._stock.places)
        templates: dict[str, Callable[[], str]] = {
            "X": lambda: self._noun_phrase("A", can_point=False),
            "r": lambda: TALK["relations"][rng.choice(["left", "right", "front", "behind", "on", "on", "in", "near"])],
            "d": lambda: rng.choice(list(TALK["directions"].values())),
            "f": lambda: TALK["distances"][self._utterance.aspect][2],
        }
        return self._words(templates[name]() if name in templates else "{1|2|3|5|10|15|two|five|half an|a} $talk.unit")

    def _noun_phrase(self, name: str, can_point: bool = True) -> str:
        rng, kind = self._rng, "[<c>|<c>|big|small|round||] "
        forms = {
            "s": "its" if name == "Bs" else f"{kind}{self._plain('x')}s",
            "k": f"{kind}<x>",
            "i": f"{{a|a|an}} {kind}<x>",
            "b": "{<c>|<c> one|<c> <x>|big|small|big one|larger|smaller one|7|12|number 3|left one|the left}",
            "c": "<c>",
            "t": "{it|there}",
            "p": _PRONOUN,
        }
        if name[1:] in forms:
            return forms[name[1:]]
        if name[1:] == "w" and rng.random() < 0.25:
            return "{me|me|you|the robot|the arm|the {centre|middle|[left|right|front|back] edge} [of the table]}"
        share = rng.random()
        if share < 0.1 and can_point and self._utterance.act not in ("object", "amended"):
            return _PRONOUN
        if share < 0.16:
            return "{<c>|<c>|the <c>|the table}" if can_point else "the <c>"
        if share < 0.55:
            return f"{{the {kind}<x>|the {kind}<x>|the {{<c>|<c>|big|small|left}} one|block {rng.randint(1, 20)}}}"
        return rng.choice(self._stock.objects)


def _as(role: str, words: str) -> Pieces:
    return literal(words, {"role": role})


def utter(rng: Random, stock: Stock) -> Utterance:
    acts = list(TALK["acts"])
    utterance = Utterance(rng.choices(acts, [_WEIGHTS.get(act, 1) for act in acts])[0])
    if utterance.act == "command" and rng.random() < 0.55:
        return Utterance("command", literal(rng.choice(stock.commands)))
    pieces = expand(rng, rng.choice(TALK["acts"][utterance.act]), _Slots(rng, stock, utterance))
    if utterance.act not in ("object", "again", "yes", "no") and rng.random() < 0.15:
        pieces = say(rng, "{robot|hey|hey robot|ok|okay|so|well|now|um|uh|hmm|alright|and|please} [,]") + pieces
    if rng.random() < 0.1:
        pieces += say(rng, "[,] {please|please|thanks|for me|thank you|robot|now|then}")
    if len(pieces) > 4 and rng.random() < 0.15:  # a word that it has never met in that place
        at = rng.randrange(len(pieces))
        if not pieces[at].tags:
            pieces[at : at + 1] = (
                [pieces[at], *say(rng, "{$filler|$stray}")] if rng.random() < 0.7 else [Piece(made_up_word(rng), {})]
            )
    utterance.pieces = pieces
    return utterance
