"""Things that cannot be seen: where they were last, where they are likely to be, and looking there."""

import math

from spatial_nlu.dialogue.descriptions import describe_place
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.narration import whereabouts
from spatial_nlu.dialogue.references import References
from spatial_nlu.dialogue.tasks.carrying import follow
from spatial_nlu.dialogue.tasks.places import vacated
from spatial_nlu.dialogue.tasks.selection import Selector
from spatial_nlu.grounding.lexicon import THING_WORDS
from spatial_nlu.grounding.names import called
from spatial_nlu.grounding.words import forms
from spatial_nlu.planning.arranging import Stage
from spatial_nlu.planning.common_sense.hiding import likely_places
from spatial_nlu.planning.facts import Fact
from spatial_nlu.planning.grounded import as_in
from spatial_nlu.planning.scheme import planned, rehearsed
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import Goal
from spatial_nlu.world.messages import Outcome
from spatial_nlu.world.relations import support_of
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject
from spatial_nlu.world.wording import listed, sentence

_RAISED = 0.008  # higher than this, with nothing to be seen beneath, it rests on something hidden
_MAX_LOOKS = 4
_COVER = 0.004  # square metres; anything smaller hides nothing


def hint(exchange: Exchange, words: str, is_asked: bool = True) -> str:
    """Empty if there is nothing to go on. Unless it `is_asked`, it guesses only at a kind of thing that is not here."""
    if last := _last_seen(exchange, words):
        item, then = last
        return f"I last saw {item.name} {describe_place(item, then)}."
    noun = words.split()[-1] if words else ""
    if not is_asked and (not forms(noun) & THING_WORDS or any(called(item, noun) for item in exchange.scene.objects)):
        return ""
    places = [_inside(place) for place in _places(exchange, words)[:3]]
    return f"It may be {listed(places, 'or')}." if places else ""


def _last_seen(exchange: Exchange, words: str) -> tuple[SceneObject, Scene] | None:
    lost = exchange.memory.sightings.lost
    scene = exchange.scene.with_objects([*exchange.scene.objects, *(item for item, _ in lost.values())][-400:])
    found = References(exchange.grounder, scene, exchange.memory.attention).fitting(words) if lost else []
    return next((lost[item.id] for item in found if item.id in lost), None)


def _places(exchange: Exchange, words: str) -> list[SceneObject]:
    """Whatever stands where it was last seen comes first."""
    scene, last = exchange.scene, _last_seen(exchange, words)
    candidates = [item for item in scene.objects if item.is_container or _covers(item, scene)]
    ranked = [
        scene[key]
        for key in likely_places(words, candidates, exchange.grounder.meanings, exchange.policy.resources.knowledge)
    ]
    return sorted(
        ranked, key=lambda one: not last or math.dist(one.position[:2], last[0].position[:2]) > max(one.size[:2]) / 2
    )


def _covers(place: SceneObject, scene: Scene) -> list[SceneObject]:
    """What must be lifted to look there."""
    items = [scene[key] for key in sorted(loads(scene.objects)[place.id])] if place.is_container else [place]
    hovers = not place.is_container and place.bottom > scene.floor + _RAISED and not support_of(place, scene)
    return [item for item in items if item.label != UNKNOWN and (hovers or math.prod(item.size[:2]) > _COVER)]


def _inside(place: SceneObject) -> str:
    return f"{'in' if place.is_container else 'under'} {place.name}"


def find(exchange: Exchange, goal: Goal, is_agreed: bool = False) -> Outcome:
    """A question moves nothing."""
    if len(goal.things) != 1:
        raise RefusedError("Tell me one thing to look for.")
    words = " ".join("the" if word in ("my", "our", "a", "any") else word for word in goal.things[0].words.split())
    if found := [item for item in _fitting(exchange, goal, exchange.scene) if not item.hidden]:
        exchange.highlights = [item.id for item in found]
        exchange.memory.attention.notice(*exchange.highlights)
        told = (
            f"{exchange.names.name(item)} {item.be} {whereabouts(item, exchange.scene, exchange.names)}"
            for item in found[:4]
        )
        return exchange.reply("answered", " ".join(map(sentence, told)))
    hidden = _fitting(exchange, goal, exchange.scene)
    preface = (
        f"I last saw {hidden[0].name} {describe_place(hidden[0], exchange.scene)}." if hidden else hint(exchange, words)
    )
    places = _places(exchange, words)[:_MAX_LOOKS]
    if goal.words.split()[0] in ("where", "have") or hidden:
        return exchange.reply("answered", f"I don't see {words}. {preface}".strip())
    if not any(_covers(place, exchange.scene) for place in places):
        empty = f" I looked {', then '.join(map(_inside, places))}." * bool(places)
        known = preface if preface.startswith("I last") else ""
        return exchange.reply("answered", f"I don't see {words}.{empty} {known}".strip())
    if exchange.policy.confirms and not is_agreed:
        message = f"I don't see {words}. Shall I look {', then '.join(map(_inside, places))}?"
        return exchange.ask(Question(message, on_yes=lambda later: find(later, goal, True), is_doubt=False))
    return _search(exchange, goal, words, places)


def _fitting(exchange: Exchange, goal: Goal, scene: Scene) -> list[SceneObject]:
    selector = Selector(exchange.grounder, scene, exchange.memory.attention, {})
    return selector.fitting(goal.things[0].every())


def _search(exchange: Exchange, goal: Goal, words: str, places: list[SceneObject]) -> Outcome:
    """Whatever is moved to look is put back, unless it was hiding the thing."""
    outcome, moved, looked = exchange.state, list[str](), list[str]()

    def make(facts: list[Fact]) -> bool:
        nonlocal outcome
        scheme = planned([Stage(facts)], outcome.scene or exchange.scene, exchange.limits(), 0)
        outcome = follow(exchange, rehearsed(scheme, exchange.policy.execute))
        moved.extend(outcome.moves)
        return outcome.status == "done" and outcome.scene is not None

    for place in places:
        before = outcome.scene or exchange.scene
        lifted = _covers(place, before)
        try:
            if lifted and not make([Fact("far", item, (vacated(place),), 0.02, spread=1) for item in lifted]):
                break
            seen = outcome.scene or before
            found = _fitting(exchange, goal, seen)
            if found := found or [item for item in seen.objects if not before.find(item.id) and item.label == UNKNOWN]:
                exchange.highlights = [found[0].id]
                exchange.memory.attention.notice(found[0].id)
                what = found[0].name if found[0].label != UNKNOWN else "something that I can't name"
                return outcome.model_copy(update={"message": f"I found {what} {_inside(place)}.", "moves": moved})
            looked.append(_inside(place))
            if lifted and not make(as_in(before, dict.fromkeys(outcome.moves))):
                break
        except RefusedError:
            continue
    else:
        message = (
            f"I don't see {words}. I looked {', then '.join(looked)}."
            if looked
            else f"I don't see {words}, and can move nothing to look."
        )
        return outcome.model_copy(
            update={"status": "failed" if moved else "answered", "message": message, "moves": moved}
        )
    return outcome.model_copy(update={"moves": moved})
