"""Keeping, forgetting and telling of lessons, and putting them to questions about the table."""

from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.planning.structures import Structure
from spatial_nlu.world.errors import RefusedError, SpatialNluError
from spatial_nlu.world.goals import Goal
from spatial_nlu.world.lessons import Lesson
from spatial_nlu.world.messages import Outcome
from spatial_nlu.world.wording import counted, listed, sentence

_LISTED = 30


def keep(exchange: Exchange, lesson: Lesson, reply: str, adds: bool = False, is_doubted: bool = False) -> Outcome:
    """A lesson that only `adds` to one of its kind replaces nothing. A new one that `is_doubted` is asked about."""
    old = exchange.policy.resources.lessons.all().get(lesson.key)
    pending = exchange.question.on_learned if exchange.question else None

    def store(later: Exchange) -> Outcome:
        later.policy.resources.lessons.keep(lesson)
        message = reply + _tell_the_detector(later, lesson.kind == "look" or bool(old and old.kind == "look"))
        if pending is None:
            return later.reply("done", message)
        try:
            outcome = pending(later)
        except RefusedError as refusal:
            outcome = later.reply("done", str(refusal))
        return outcome.model_copy(update={"message": f"{message} {outcome.message}"})

    if is_doubted and old is None:
        return exchange.ask(Question(f'Shall I learn the word "{lesson.word}"? {reply}', on_yes=store, is_doubt=False))
    is_same = old is not None and (old.kind, old.meaning, old.spot) == (lesson.kind, lesson.meaning, lesson.spot)
    if (
        old is None
        or (adds and old.kind == lesson.kind)
        or (is_same and (old.kind != "name" or old.examples[0][0].id == lesson.examples[0][0].id))
    ):
        return store(exchange)
    return exchange.ask(Question(f"{_told(old)} Shall I replace that?", on_yes=store, is_doubt=False))


def _tell_the_detector(exchange: Exchange, is_news: bool) -> str:
    resources = exchange.policy.resources
    exchange.grounder.lessons = resources.lessons.all()
    try:
        if is_news and resources.sight:
            resources.sight.know(list(exchange.grounder.lessons.values()))
            exchange.look_again()
    except SpatialNluError as error:
        return f" It is saved, but the detector cannot use it yet. {error}"
    return ""


def _told(lesson: Lesson) -> str:
    if lesson.kind == "structure":
        return sentence(f"{counted(1, lesson.word)} is {Structure.of(lesson.word, lesson.examples).describe()}")
    meaning = lesson.meaning or f"what you showed me {counted(len(lesson.views or lesson.examples), 'time')}"
    return f'"{lesson.word}" {"means" if lesson.kind == "verb" else "is"} {meaning}.'


def forget(exchange: Exchange, goal: Goal) -> Outcome:
    lesson = exchange.grounder.lesson(goal.term.words) if goal.term else None
    if lesson is None:
        return exchange.reply("answered", f'I have no lesson about "{goal.term.words if goal.term else goal.words}".')
    exchange.policy.resources.lessons.forget(lesson.word)
    return exchange.reply(
        "done", f'I have forgotten "{lesson.word}".' + _tell_the_detector(exchange, lesson.kind == "look")
    )


def explain(exchange: Exchange, goal: Goal) -> Outcome:
    lessons = list(exchange.grounder.lessons.values())
    if goal.term:
        lesson = exchange.grounder.lesson(goal.term.words)
        return exchange.reply("answered", _told(lesson) if lesson else f'You have not taught me "{goal.term.words}".')
    words = [f"{lesson.word} ({lesson.kind})" for lesson in lessons[-_LISTED:]]
    more = [f"{len(lessons) - _LISTED} more"] * (len(lessons) > _LISTED)
    return exchange.reply("answered", f"You have taught me {listed(words + more) or 'nothing yet'}.")


def recognise(exchange: Exchange, goal: Goal) -> Outcome:
    glossary = exchange.grounder
    structures, group = glossary.structures(goal.shape, exchange.scene), exchange.pointed_group()
    matches = {name: structure.recognise(exchange.scene, group) for name, structure in structures.items()}
    name = max(matches, key=lambda name: len(matches[name].parts) + matches[name].is_whole / 2 + glossary.knows(name))
    match = matches[name]
    exchange.highlights, one = [part.id for part in match.parts], counted(1, name)
    if match.is_whole:
        exchange.memory.attention.group = exchange.highlights
        opening = "Nothing is missing: that" if "missing" in goal.words else "Yes, that" if goal.shape else "That"
        return exchange.reply("answered", f"{opening} is {one}.")
    if len(match.parts) < 2 and not goal.shape:
        return exchange.reply("answered", "I see no structure that I know.")
    if "missing" in goal.words:
        opening = f"The {name} lacks" if match.absent else f"Nothing is missing, but that is not {one}:"
        return exchange.reply("answered", f"{opening} {match.missing}.")
    return exchange.reply("answered", f"No, that is not {one}: {'it lacks ' * bool(match.absent)}{match.missing}.")


def portray(exchange: Exchange, goal: Goal) -> Outcome:
    if not goal.things:
        raise RefusedError("I didn't catch which object you mean.")
    item, sight = exchange.references.one(goal.things[0].words), exchange.policy.resources.sight
    exchange.highlights = [item.id]
    exchange.memory.attention.notice(item.id)
    is_plain = item.kind in ("block", "bowl", "tray")
    words = sight.describe(item.id) if sight and not is_plain else exchange.names.among(item, exchange.scene.objects)
    return exchange.reply("answered", f"It is {words}.")
