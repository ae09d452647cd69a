"""A sentence's goals, taken in their order in time, each added to the draft by the code for its kind."""

import re
from collections.abc import Callable, Sequence

from spatial_nlu.dialogue.references import AbsentError, UnclearError, UnknownWordError
from spatial_nlu.dialogue.tasks import building, clearing, errands, moving, sorting, swapping
from spatial_nlu.dialogue.tasks.conditions import Guard, are_met, guarded
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.grounding.lexicon import COLOR_WORDS
from spatial_nlu.planning.timeline import in_order
from spatial_nlu.world.errors import NotUnderstoodError, RefusedError
from spatial_nlu.world.goals import MOVES, Goal, Things
from spatial_nlu.world.messages import MAX_PAUSE

PARAMETERS = ("X", "Y")  # stand for its objects in a taught verb's meaning
_DENIALS = frozenset("not no never neither nor none don't dont".split())
_EXCEPTING = frozenset(
    "except exception but apart other besides excluding aside save leave leaving not skipping bar barring minus "
    "without instead rather preference doesn't doesnt no".split()
)
_OPENER = re.compile(r"^.*?\b(?:if|unless|whether|when|assuming|provided( that)?|long as|in case) |^\W*(?:and|or) ")
_TAKES = ("no object", "one object", "two objects")
_MAX_DEPTH, _MAX_CLAUSES = 6, 200


def draft_all(draft: Draft, goals: Sequence[Goal], verbs: Sequence[str] = ()) -> None:
    """`verbs` are the taught ones whose meaning these goals are."""
    pairs = guarded(_completed(goals))
    if guesses := [word for goal in goals for word in goal.guesses]:
        draft.doubts.append(f'I\'m not sure what "{" ".join(guesses)}" means here.')
    guards: dict[int, Guard | None] = {id(goal): guard for goal, guard in pairs}
    for goal in (goal for goal, _ in pairs if goal.kind == "keep"):
        draft.kept |= {item.id for item in draft.selector.several(goal.things)}
    results: dict[int, bool] = {}
    for group in in_order([goal for goal, _ in pairs]):
        for goal in group:
            if guard := guards[id(goal)]:
                tests, wanted = guard
                if id(tests) not in results:
                    draft.close()
                    results[id(tests)] = _check(draft, tests, goal)
                if results[id(tests)] != wanted:
                    continue
            _add(draft, goal, verbs)
        draft.close()


def _check(draft: Draft, tests: Sequence[Goal], goal: Goal) -> bool:
    """Whether the condition is met. The reply says what was found, and what "it" was taken to mean."""
    selector = draft.selector
    if tests[0].link == "if_last":  # "..., if it is in the tray", or "..., if it is empty"
        phrases = [*goal.things[:1], *(goal.place.of[:1] if goal.place else ())]
        draft.attention.notice(*(item.id for things in phrases for item in selector.fitting(things)[:1]))
    is_met, clauses = are_met(tests, selector), [_OPENER.sub("", test.words).replace(" 's", "'s") for test in tests]
    if (
        len(tests) == 1
        and clauses[0].startswith("it ")
        and (item := draft.scene.find(next(iter(draft.attention.recent), None)))
    ):
        clauses[0] = item.name + clauses[0].removeprefix("it")
    joint = " or " if any(test.is_alternative for test in tests) else " and "
    is_so = is_met != tests[0].words.startswith(("unless", "except"))
    draft.notes.append(f"I checked whether {joint.join(clauses)}: {'yes' if is_so else 'no'}.")
    return is_met


def _completed(goals: Sequence[Goal]) -> list[Goal]:
    """With what a clause leaves to the one before it: "the red blocks in the red bowl, and the green in the green"."""
    completed = list(goals)
    for index, goal in enumerate(goals[1:], 1):
        last = completed[index - 1]
        if (
            last.kind == "remove"
            and not last.place
            and goal.kind == "put"
            and all("it" in one.traits for one in goal.things)
        ):
            completed[index - 1] = last.model_copy(update={"kind": "find"})  # to take it out is part of putting it
        if last.but and not goal.things and "which" in goal.words.split():  # "except the red, which goes ..."
            goal = completed[index] = goal.model_copy(update={"things": last.but})
        if goal.kind == last.kind and goal.kind in MOVES:
            place = last.place if moving.is_likewise(goal) else goal.place  # whichever of the two is done first
            if place and last.place:
                place = place.model_copy(update={"of": _with_nouns(place.of, last.place.of)})
            completed[index] = goal.model_copy(update={"things": _with_nouns(goal.things, last.things), "place": place})
    return completed


def _with_nouns(phrases: list[Things], models: list[Things]) -> list[Things]:
    """Only where the colour was said with "the": a bare "red" is a name."""
    if len(phrases) != 1 or len(models) != 1:
        return phrases
    (things,), (model,) = phrases, models
    colours = [len(one.names) > 0 and one.names[0][0] in COLOR_WORDS for one in (things, model)]
    if not all(colours) or things.words != f"the {things.names[0][0]}" or len(model.names) != 2:
        return phrases
    words = f"{things.words} {model.names[1][0]}"
    return [things.model_copy(update={"words": words, "names": things.names + model.names[1:], "amount": model.amount})]


def _add(draft: Draft, goal: Goal, verbs: Sequence[str]) -> None:
    if len(draft.stages) > _MAX_CLAUSES:
        raise RefusedError(f"That comes to more than {_MAX_CLAUSES} steps.")
    if goal.kind == "do":
        return _do(draft, goal, verbs)
    if goal.kind not in _KINDS:
        raise NotUnderstoodError(f'I can\'t do "{goal.words}" as part of a task, so I have done none of it.')
    if goal.is_alternative:
        raise RefusedError(f'I won\'t choose between "{goal.words}" and what came before it. Tell me which to do.')
    if unread := _passed_over(goal):
        draft.doubts.append(f'I didn\'t understand "{" ".join(unread)}", so this leaves it out.')
    try:
        _KINDS[goal.kind](draft, goal)
    except (AbsentError, NotUnderstoodError):
        if not unread:
            raise
        raise NotUnderstoodError(f'I didn\'t understand "{" ".join(unread)}", so I have moved nothing.') from None
    except RefusedError as refusal:
        if not unread or isinstance(refusal, UnclearError | UnknownWordError):
            raise
        raise RefusedError(f'I didn\'t understand "{" ".join(unread)}". {refusal}') from None


def _passed_over(goal: Goal) -> list[str]:
    """The words that nothing will act on: those that were not read, and parts that its kind has no use for."""
    is_grounders = goal.kind in ("put", "state") and not (goal.place and goal.place.relations)
    is_shaped = goal.kind in ("build", "sort", "finish", "extend")
    is_in_turn = goal.kind == "put" and all(pin.end in ("first", "last") for pin in goal.pins)
    order = [goal.key, *(pin.things.words for pin in goal.pins)]
    unused = [goal.shape, *order * (not is_in_turn)] * (not is_shaped)
    if goal.place and goal.kind not in ("put", "state", "build", "sort", "clear", "remove", "keep"):
        unused += [*goal.place.relations, *(things.words for things in goal.place.of)]
    if not (is_excepting := bool(_EXCEPTING & {*goal.words.split()})):
        unused += [things.words for things in goal.but]
    is_negated = any(things.not_names for things in goal.things) or (bool(goal.but) and is_excepting)
    is_forbidden = _DENIALS & {*goal.unread} or ({"neither", "nor"} & {*goal.words.split()} and not is_negated)
    if (goal.is_denied or is_forbidden) and goal.kind not in ("keep", "nothing", "find"):
        raise RefusedError("Understood: I won't move anything.")
    return goal.strays if is_grounders else [*goal.unread, *filter(None, unused)]


def _do(draft: Draft, goal: Goal, verbs: Sequence[str]) -> None:
    glossary, word = draft.exchange.grounder, goal.term.words if goal.term else goal.words.split()[0]
    lesson = glossary.lesson(word, "verb")
    if lesson is None:
        raise UnknownWordError(word, "verb", [things.words for things in goal.things])
    if lesson.key in verbs or len(verbs) > _MAX_DEPTH:
        raise RefusedError(f'"{lesson.word}" is defined by itself, so it would never end.')
    if goal.unread:
        draft.doubts.append(f'I didn\'t understand "{" ".join(goal.unread)}", so this leaves it out.')
    subjects = " and ".join(things.words for things in goal.things)
    subjects += "".join(f" except {things.words}" for things in goal.but)
    given = [*filter(None, [subjects]), *(things.words for things in (goal.place.of if goal.place else ()))]
    needed = [name for name in PARAMETERS if name in lesson.meaning.split()]
    if len(needed) == 2 and len(goal.things) == 2:
        given = [things.words for things in goal.things]
    if len(needed) == 1 and " and " in goal.words:
        given = [" and ".join(given)]
    if needed and not given and draft.attention.recent:
        given = ["it"]
    if len(given) != len(needed):
        raise RefusedError(f'"{lesson.word}" means "{lesson.meaning}", so it takes {_TAKES[len(needed)]}.')
    text = " ".join(dict(zip(needed, given, strict=True)).get(word, word) for word in lesson.meaning.split())
    draft.close()
    draft.exchange.recall(text)
    draft_all(draft, glossary.goals(text, draft.scene), [*verbs, lesson.key])


def _wait(draft: Draft, goal: Goal) -> None:
    if goal.seconds is None:
        raise NotUnderstoodError("I didn't understand how long to wait.")
    draft.close()
    draft.stage.pause += goal.seconds
    if draft.stage.pause > MAX_PAUSE:
        raise RefusedError(f"I wait for {MAX_PAUSE} seconds at most.")


def _notice(draft: Draft, goal: Goal) -> None:
    draft.about(draft.objects(goal))


_KINDS: dict[str, Callable[[Draft, Goal], None]] = {
    **dict.fromkeys(("put", "state"), moving.put),
    **dict.fromkeys(("finish", "extend"), building.carry_on),
    **dict.fromkeys(("keep", "nothing", "estimate"), lambda *_: None),
    "pick": moving.pick,
    "swap": swapping.swap,
    "clear": clearing.clear,
    "remove": clearing.remove,
    "dismantle": clearing.dismantle,
    "undo": moving.undo,
    "build": building.build,
    "sort": sorting.sort,
    "tidy": errands.tidy,
    "arrange": errands.arrange,
    "wait": _wait,
    "find": _notice,
}
