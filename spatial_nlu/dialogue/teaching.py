"""Learning a word from what the operator says of it, or shows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from spatial_nlu.dialogue.decision import NOTHING_THERE
from spatial_nlu.dialogue.descriptions import region
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.lessons import keep
from spatial_nlu.dialogue.references import pointed_at
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.drafting import PARAMETERS, draft_all
from spatial_nlu.dialogue.tasks.places import anchors_of, facts_for
from spatial_nlu.grounding.lexicon import COLOR_WORDS, COMMAND_WORDS, THING_WORDS
from spatial_nlu.grounding.names import called
from spatial_nlu.planning.arranging import Stage, moves_for
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.shapes import SHAPES
from spatial_nlu.planning.structures import Structure, assembly
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import Goal, Place, Things, Work
from spatial_nlu.world.keywords import keyword
from spatial_nlu.world.lessons import MAX_EXAMPLES, MAX_VIEWS, Lesson, LessonKind
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.messages import Outcome
from spatial_nlu.world.scene import UNKNOWN, SceneObject
from spatial_nlu.world.wording import counted, sentence

_SHOWING = re.compile(r"(?:this|that|it|these|those|here|what (?:i|you|we)|the thing i)\b|(?:i|you|we)$")
_QUOTED = re.compile(r'["\u201c](\w[\w ]{0,30})["\u201d]')
DETERMINERS = frozenset("the a an any my our all every each anything everything".split())
_PUTTING = frozenset("put move place set drop stack bring send".split())
_BEING = frozenset("is are 's be form make built made looks , :".split())
_NAMING = frozenset(
    "call called name named label nickname dub known remember save store learn mark record refer refers define "
    "memorise keep mean means stands say tell ask word short".split()
)
_OF_A_PLACE = re.compile(r"\b(?:spot|place|area|point|location|position|corner|zone)\b")
_OF_A_WHOLE = re.compile(r"\b(?:these|those|structure|shape|built|made|building|arrangement|layout)\b")
_PLAIN_KINDS = ("block", "cube", "bowl", "tray", "ball", "cylinder", "card")
_PROBE = SceneObject(id="(probe)", label="thing", position=(0, 0, 1), size=(0.04, 0.04, 0.04))


@dataclass(frozen=True)
class Term:
    """A word to be learned. It `is_common` if it came with "a", or in the plural; `objects` are a verb's, as said."""

    word: str
    is_common: bool = False
    objects: Sequence[str] = ()
    kind: LessonKind | None = None  # where its use has shown that
    is_doubted: bool = False  # the sentence may have been only a remark

    @classmethod
    def of(cls, things: Things, text: str) -> "Term":
        word = " ".join(word for word, *_ in things.names)
        objects = re.findall(r"\b(?:an? \w+|something|anything|things|it|x|y)\b", things.words.partition(word)[2])
        word = (
            typed[0] if (typed := re.search(r"\W+".join(map(re.escape, word.split())), text, re.IGNORECASE)) else word
        )
        word = next((quoted for quoted in _QUOTED.findall(text) if word in quoted and not objects), word)
        is_plural = things.amount == "all" and not objects and word.endswith("s")
        word = re.sub(r"(?<=ss|sh|ch|.x)es$|s$", "", re.sub("ies$", "y", word)) if is_plural else word
        return cls(word, is_plural or things.amount == "any", objects)


def define(exchange: Exchange, goal: Goal, text: str) -> Outcome | None:
    """None if it is only a remark. What may be one, such as "this is a test", is asked about before it is kept."""
    said = set(Counter(goal.words.split()) - Counter(f"{goal.meaning} {goal.term.words if goal.term else ''}".split()))
    if goal.unread or not said & (_NAMING | _BEING):
        return None
    if "how" in goal.words.split() or (goal.term is None and _OF_A_WHOLE.search(goal.meaning)):
        if not exchange.scene.objects:
            raise RefusedError(NOTHING_THERE)
        word = f"{goal.term.names[-1][0] if goal.term and goal.term.names else 'usual'} arrangement"
        return _add_example(
            exchange, word, "arrangement", list(exchange.scene.objects), "I will lay things out like this."
        )
    if goal.term is None or not goal.term.names or not goal.meaning:
        raise RefusedError('I didn\'t catch the word, or its meaning. Try "call the red block Bob".')
    term, is_pointed = Term.of(goal.term, text), bool(exchange.memory.attention.points)
    is_last = goal.words.endswith(goal.term.words) and not (said & _NAMING or is_pointed)
    if is_last and not (term.is_common or term.word[0].isupper() or goal.term.words.startswith("the ")):
        return None
    return learn(exchange, replace(term, is_doubted=is_last and term.is_common), goal.meaning)


def learn(exchange: Exchange, term: Term, meaning: str) -> Outcome:
    if keyword(term.word):
        raise RefusedError(f'"{term.word}" always controls the arm. Please choose another word.')
    exchange.recall(meaning)
    goals = exchange.grounder.goals(meaning, exchange.scene)
    first, opening = next(iter(goals), Goal(kind="other")), meaning.split()[0]
    is_showing = bool(_SHOWING.match(meaning)) and not (first.place and first.place.of)
    is_needed = term.word.casefold() in COMMAND_WORDS and not (is_showing and term.is_common)
    if is_needed or (term.word.casefold() in PALETTE and not (term.is_common and term.word.casefold() in THING_WORDS)):
        raise RefusedError(f'"{term.word}" already has a meaning that I need. Please choose another word.')
    is_phrase = (
        opening in DETERMINERS or opening in COLOR_WORDS or any(one.words.startswith(opening) for one in first.things)
    )
    is_place = first.place is not None and not first.things and opening not in _PUTTING
    if term.objects or term.kind == "verb":
        return _verb(exchange, term, meaning, goals)
    if is_showing:
        return _shown(exchange, term, meaning)
    if first.place and is_place and not term.is_common:
        return learn_place(exchange, term, first.place, meaning)
    if first.kind in get_args(Work) and not (is_phrase or term.is_common):
        return _verb(exchange, term, meaning, goals)
    return _described(exchange, term, meaning, exchange.grounder.as_things(meaning, exchange.scene))


def _keep(exchange: Exchange, term: Term, kind: LessonKind, reply: str, adds: bool = False, **fields: Any) -> Outcome:
    lesson = Lesson.parse({"word": term.word, "kind": kind, **fields}, "The lesson")
    return keep(exchange, lesson, reply, adds, term.is_doubted)


def _name(exchange: Exchange, term: Term, item: SceneObject) -> Outcome:
    exchange.memory.attention.notice(item.id)
    exchange.highlights, name = [item.id], exchange.names.among(item, exchange.scene.objects)
    return _keep(exchange, term, "name", f"I will call {name} {term.word}.", meaning=name, examples=[[item]])


def _described(exchange: Exchange, term: Term, meaning: str, goal: Goal) -> Outcome:
    """A kind, if the camera's own labels and colours can tell it; otherwise a look."""
    selector = Draft(exchange, Limits()).selector
    if len(goal.things) > 1 and term.is_common and all(one.amount == "one" for one in goal.things):
        return _structure(exchange, term, selector.several(goal.things))
    if (
        len(goal.things) == 1
        and goal.things[0].amount == "one"
        and not term.is_common
        and meaning.split()[0] not in COLOR_WORDS
    ):
        return _name(
            exchange, term, exchange.references.one(meaning) if goal.unread else selector.select(goal.things[0])[0]
        )
    built = exchange.grounder.goals(f"build {meaning}", exchange.scene)
    if built[0].shape in SHAPES and not built[0].unread:
        draft_all(draft := Draft(exchange, Limits()), built)  # "a totem is a tower of three blocks"
        return _structure(exchange, term, [draft.scene[item.id] for item in draft.last])
    words = [word for things in goal.things for some in things.names for word in some]
    known = exchange.grounder.informed(exchange.scene).objects
    is_plain = all(
        word in COLOR_WORDS or word.removesuffix("s") in _PLAIN_KINDS or any(called(item, word) for item in known)
        for word in words
    )
    if term.word.casefold() in {word.removesuffix("s") for word in words}:
        raise RefusedError(f'That explains "{term.word}" by itself. Please use other words.')
    if goal.things and is_plain and not goal.unread:
        found = [i for things in goal.things for i in selector.fitting(things.every())]
        exchange.highlights = [item.id for item in found]
        reply = f"By {counted(1, term.word)} I will understand {meaning}. I see {len(found) or 'none'}."
        return _keep(exchange, term, "kind", reply, meaning=meaning)
    if len(meaning.split()) < 2 or not any(len(word) > 3 for word in meaning.split()):
        raise RefusedError(f'I didn\'t understand what "{term.word}" means. Please say more.')
    old = exchange.grounder.lesson(term.word, "look")
    reply, adds = f"I will look for {counted(1, term.word)}: {meaning}.", bool(old and not old.meaning)
    return _keep(exchange, term, "look", reply, adds, meaning=meaning, views=old.views if old else [])


def _shown(exchange: Exchange, term: Term, meaning: str) -> Outcome:
    scene, attention, old = exchange.scene, exchange.memory.attention, exchange.grounder.lesson(term.word)
    point = attention.points[-1] if attention.points else None
    item = pointed_at(point, scene.objects, 0.01) if point else None
    if _OF_A_PLACE.search(meaning) or term.kind == "place" or (point and not item and not term.is_common):
        if point is None:
            raise RefusedError("Point at the place, or say it in words.")
        return _at(exchange, term, point[:2], "")
    is_whole = bool(_OF_A_WHOLE.search(meaning)) or term.kind == "structure" or bool(old and old.kind == "structure")
    if is_whole or (
        term.is_common and not (old and old.kind == "look") and (item is None or item.kind in _PLAIN_KINDS[:2])
    ):
        seeds = [item.id] if item else [key for key in attention.recent[:1] if scene.find(key)]
        parts = assembly(scene, seeds)
        if len(parts := parts if len(parts) > 1 or item else assembly(scene)) > 1:
            return _structure(exchange, term, parts)
        if is_whole:
            raise RefusedError("I see no structure there. Its parts should touch, or lie close together.")
    if meaning in ("i", "you", "we"):
        raise RefusedError("I see nothing that has been built.")
    item = scene.find(exchange.references.settled.get(meaning)) or item or exchange.references.one(meaning)
    if not term.is_common and not (old and old.kind == "look"):
        return _name(exchange, term, item)
    sight = exchange.policy.resources.sight
    if sight and (item.kind not in _PLAIN_KINDS[:4] or (old and old.kind == "look")):
        views = [*(old.views if old else ()), sight.view(item.id)][-MAX_VIEWS:]
        reply = f"I have {counted(len(views), 'view')} of {counted(1, term.word)}."
        described = old.meaning if old and old.kind == "look" else ""
        return _keep(exchange, term, "look", reply, adds=True, meaning=described, views=views)
    if item.label == UNKNOWN:
        raise RefusedError("I need a camera to learn how it looks.")
    like = counted(1, f"{item.color or ''} {item.label}".strip())
    return _keep(exchange, term, "kind", f"I take {counted(1, term.word)} to be {like}.", meaning=like)


def _structure(exchange: Exchange, term: Term, parts: list[SceneObject]) -> Outcome:
    old = exchange.grounder.lesson(term.word, "structure")
    structure = Structure.of(term.word, [*(old.examples if old else ()), parts][-MAX_EXAMPLES:])
    exchange.highlights = exchange.memory.attention.group = [part.id for part in parts]
    return _add_example(
        exchange, term.word, "structure", parts, sentence(f"{counted(1, term.word)} is {structure.describe()}")
    )


def _add_example(exchange: Exchange, word: str, kind: LessonKind, parts: list[SceneObject], reply: str) -> Outcome:
    old = exchange.grounder.lesson(word, kind)
    examples = [*(old.examples if old else ()), parts][-MAX_EXAMPLES:]
    return _keep(exchange, Term(old.word if old else word), kind, reply, adds=True, examples=examples)


def learn_place(exchange: Exchange, term: Term, place: Place, meaning: str) -> Outcome:
    """Where a block would go, if nothing but what the words speak of were on the table."""
    selector = Draft(exchange, Limits()).selector
    anchors = anchors_of(place, selector, [])
    if place.relations == ["at"] and anchors:
        return _at(exchange, term, anchors[0].position[:2], meaning)
    facts = facts_for([_PROBE], place, anchors, selector, True)
    scene = exchange.scene.with_objects([*(one for one in anchors if exchange.scene.find(one.id)), _PROBE])
    return _at(exchange, term, moves_for(Stage(facts), scene, Limits())[-1].ends[0][:2], meaning)


def _at(exchange: Exchange, term: Term, spot: tuple[float, float], meaning: str) -> Outcome:
    if any(abs(spot[axis]) > exchange.scene.table[axis] / 2 for axis in (0, 1)):
        raise RefusedError("That place is off the table.")
    where = f"{region(_PROBE.at((*spot, 0)), exchange.scene)} of the table"
    reply = f'"{term.word}" is {where}, at {spot[0]:.2f}, {spot[1]:.2f}.'
    return _keep(exchange, term, "place", reply, meaning=meaning or where, spot=[round(value, 4) for value in spot])


def _verb(exchange: Exchange, term: Term, meaning: str, goals: Sequence[Goal]) -> Outcome:
    meaning = re.sub(r"^(?:to|you should|you|i want you to) ", "", meaning)
    first = goals[0] if goals else Goal(kind="other")
    phrases = [*first.things, *(first.place.of if first.place else ())]
    for name, said in zip(PARAMETERS, term.objects, strict=False):
        noun = re.escape(said.split()[-1])
        meaning = re.sub(rf"\b{re.escape(said)}\b|\b(?:the|that) {noun}\b", name, meaning)
    if PARAMETERS[0] not in meaning.split():
        meaning, count = (
            re.subn(r"\b(?:it|them|that thing|something|x)\b", PARAMETERS[0], meaning, count=1)
            if term.objects or any({"it", "this"} & {*one.traits} or one.words in ("x", "something") for one in phrases)
            else (meaning, 0)
        )
        if not count and first.kind == "put" and not first.things:
            meaning = meaning.replace(" ", f" {PARAMETERS[0]} ", 1)
    sample = " ".join({"X": "the red block", "Y": "the blue block"}.get(word, word) for word in meaning.split())
    for goal in exchange.grounder.goals(sample, exchange.scene):
        verb = exchange.grounder.lesson(goal.term.words, "verb") if goal.kind == "do" and goal.term else None
        if goal.kind not in get_args(Work) or (
            goal.kind == "do" and (verb is None or verb.key == term.word.casefold())
        ):
            raise RefusedError(f"I can't learn that: I don't know how to \"{goal.words}\".")
    objects = " with ".join(name for name in PARAMETERS if name in meaning.split())
    reply = f"To {f'{term.word} {objects}'.strip()}, I will {meaning.replace(' ,', ',')}."
    return _keep(exchange, term, "verb", reply, meaning=meaning)
