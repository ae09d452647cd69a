""" "If" and "otherwise": which clauses each test governs, and whether it is met."""

from collections.abc import Sequence

from spatial_nlu.dialogue.references import AbsentError
from spatial_nlu.dialogue.tasks.places import anchors_of
from spatial_nlu.dialogue.tasks.selection import Selector
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import Goal, Things

Guard = tuple[tuple[Goal, ...], bool]  # tests, and what they must come to


def guarded(goals: Sequence[Goal]) -> list[tuple[Goal, Guard | None]]:
    """The clauses that are not tests. A condition lasts to the end of its sentence, or to an "otherwise"."""
    found: list[tuple[Goal, Guard | None]] = []
    tests: tuple[Goal, ...] = ()
    guard: Guard | None = None
    for before, goal in zip([None, *goals], goals, strict=False):
        follows_test = before is not None and before.kind == "test"
        if goal.kind == "test":
            tests = (*tests, goal) if follows_test else (goal,)
            guard = (tests, True)
            if tests[0].link == "if_last":
                starts = (
                    n for n, (one, _) in enumerate(found) if one.link != "and" or (n and found[n - 1][0].ends_sentence)
                )
                first = max(starts, default=0)
                found[first:], guard = [(one, guard) for one, _ in found[first:]], None
            continue
        if goal.link == "else" and not tests:
            raise RefusedError(f'I didn\'t find the "if" that goes with "{goal.words}".')
        if goal.link == "else":
            guard = (tests, False)
        elif before and before.ends_sentence and not follows_test:
            guard = None
        found.append(
            (goal.model_copy(update={"link": "after_last"}) if follows_test or goal.link == "else" else goal, guard)
        )
    if tests and not any(guard for _, guard in found):
        raise RefusedError("I didn't understand what to do in that case.")
    return found


def are_met(tests: Sequence[Goal], selector: Selector) -> bool:
    results = [_is_true(test, selector) for test in tests]
    return (any if any(test.is_alternative for test in tests) else all)(results) != tests[0].is_denied


def _is_true(test: Goal, selector: Selector) -> bool:
    qualities = test.place.of if test.place and not test.place.relations else []
    is_comparison = bool(test.but) or any(one.counts for one in qualities)  # "taller than three blocks"
    if not test.things or test.unread or is_comparison:
        raise RefusedError(f'I can\'t check "{test.words}".')
    return all(_is_true_of(things, test, selector) for things in test.things)


def _is_true_of(things: Things, test: Goal, selector: Selector) -> bool:
    place = test.place
    is_holder = "it" in things.traits and any("empty" in one.traits for one in (things, *(place.of if place else ())))
    try:
        items = selector.fitting(things) if things.amount == "any" else selector.select(things, is_holder=is_holder)
    except AbsentError:
        if place and place.of:
            raise
        return False
    if place is None:
        passing = items
    elif place.relations == ["on"] and any(one.shape for one in place.of):
        tops = anchors_of(place, selector, []) if items else []
        passing = [item for item in items if (item in tops) != place.is_denied]
    elif place.relations:
        passing = list(filter(selector.test(place), items))
    else:  # "is empty", "is red", "is bigger than the ball"
        likes = [one.every() for one in place.of]
        fits = {
            item.id for one in likes for holder in (False, True) for item in selector.fitting(one, is_holder=holder)
        }
        passing = [item for item in items if (item.id in fits) != place.is_denied]
    anchors = [
        one.id
        for mark in (place.of if place and place.relations else ())
        for one in selector.fitting(mark, is_holder=True)[:1]
    ]
    subjects = passing or items * (not things.counts and things.amount != "all")  # "none of them" leaves no "it"
    selector.attention.notice(*(item.id for item in subjects[:1]), *anchors)
    selector.attention.group = [item.id for item in passing] if things.amount != "one" else selector.attention.group
    if things.amount != "any":
        return len(passing) == len(items)
    low, high = things.counts or (1, len(passing))
    return low <= len(passing) and (len(passing) <= high or (low == high > 0 and "exactly" not in things.words))
