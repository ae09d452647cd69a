"""Which objects are so: how many, whether any, whether all."""

from spatial_nlu.dialogue import narration
from spatial_nlu.dialogue.answers.query import COMPARATIVES, SAME, Query
from spatial_nlu.dialogue.descriptions import SUPERLATIVES
from spatial_nlu.grounding.quantities import with_numbers
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.wording import index_of, sentence


def count(query: Query) -> str:
    items, condition = query.selection()
    query.about = items
    if not items:
        return f"0. {query.absence(condition)}."
    told = query.named(items, condition) if len(items) <= 4 else narration.inventory(items)
    return f"There {'is' if len(items) == 1 else 'are'} {len(items)} {condition}: {told}."


def exists(query: Query) -> str:
    if any(word.number for word in with_numbers(query.act.said("A").split()[:1])):
        return count(query)  # a plain yes would not say whether there are that many
    items, condition = query.selection()
    if not items:
        return f"No, {query.absence(condition)}."
    return f"Yes, {query.are(items, condition)}."


def which(query: Query) -> str:
    act, (items, condition) = query.act, query.selection()
    if items and act.aspect in SUPERLATIVES and "than" not in act.rest:
        scale, word = query.scale("B"), SUPERLATIVES[act.aspect]
        condition = f"the {word}"
        if act.aspect in ("near", "far"):
            mark = query.one("B") if act.said("B") else None
            items = [item for item in items if mark is None or item.id != mark.id]
            condition = f"{word} {'to' if act.aspect == 'near' else 'from'} {query.called(mark) if mark else 'you'}"
        own = (one for one, tag in zip(act.words, act.tags, strict=True) if tag not in ("B", "C"))
        for ordinal in filter(index_of, own):
            condition = condition.replace(word, f"{ordinal} {word}")
            items = sorted(items, key=scale, reverse=True)[index_of(ordinal) :]
        if not items:
            return f"There are too few for any to be {condition}."
        best = max(map(scale, items))
        items = [item for item in items if scale(item) > best - SAME]
    if not items and act.relation == "under" and query.one("B").id != "the table":
        return sentence(f"nothing is under {query.name(query.one('B'))}: it is on the table")
    if not items:
        return f"{query.absence(condition)}."
    return sentence(query.are(items, condition))


def every(query: Query) -> str:
    items, condition = query.selection()
    kind = [item for item in query.references.of_kind(query.act.said("A")) if item not in query.resolved.values()]
    if not kind:
        return f"{query.absence('on the table')}."
    if rest := [item for item in kind if item not in items]:
        return f"No, {query.are(rest, condition, 'not ')}."
    return f"Yes, {query.are(items, condition)}."


def verify(query: Query) -> str:
    act, item = query.act, query.one("A")
    if act.aspect in SUPERLATIVES and act.relation == "none":
        scale = query.scale("C")
        rivals = [query.one("B")] if act.said("B") else query.scene.others(item.id)
        is_so = all(scale(item) > scale(other) + SAME for other in rivals)
        claim = (
            f"{COMPARATIVES[act.aspect]} than {query.name(rivals[0])}"
            if act.said("B")
            else f"the {SUPERLATIVES[act.aspect]}"
        )
    elif act.relation == "none":
        raise RefusedError("I didn't understand how you think they are placed.")
    else:
        is_so, claim = query.is_related(item), query.relation()
    return f"{'Yes' if is_so else 'No'}, {query.name(item, claim)} {item.be} {'' if is_so else 'not '}{claim}.".replace(
        "not not ", ""
    )


def empty(query: Query) -> str:
    item = query.one("A")
    load = query.scene.objects if item.id == "the table" else narration.load_of(item, query.scene)
    where = f"{'in' if item.is_container else 'on'} {query.called(item)}"
    return f"No, {query.are(load, where)}." if load else f"Yes, nothing is {where}."


def is_like(query: Query) -> str:
    item = query.one("A")
    is_so = item in query.references.of_kind(query.act.said("B"))
    return f"{'Yes' if is_so else 'No'}, {narration.it_is(item).lower()} {narration.inventory([item])}."
