"""The words that an object goes by."""

from dataclasses import dataclass
from functools import lru_cache

from spatial_nlu.grounding import lexicon
from spatial_nlu.grounding.quantities import read_numbers
from spatial_nlu.grounding.words import forms, split_words
from spatial_nlu.world.scene import SceneObject


@dataclass(frozen=True, eq=False)
class Names:
    own: tuple[str, ...]  # the words of the label and the colour
    kin: frozenset[str]  # synonyms and categories
    topic: str  # the telling part of the label
    is_known: bool
    has_color: bool


@lru_cache(maxsize=4096)
def names_of(label: str, color: str | None, shape: str) -> Names:
    words = [word.text if word.text != "one" else "1" for word in read_numbers(split_words(label))]
    colors = [word.text for word in split_words(color or "")]
    nouns = [word for word in words if word.isalpha()] or [label]
    topic = " ".join([word for word in nouns if word != "block"] or nouns)
    kin = lexicon.other_names(topic) | lexicon.other_names(nouns[-1])
    shades = [shade for word in (*colors, *words) for shade in lexicon.COLORS.get(word, ())]
    extra = {"".join(nouns), *shades, *lexicon.SHAPE_WORDS[shape]}
    return Names(tuple(words + colors) or (label,), kin | extra, topic, bool(lexicon.other_names(topic)), bool(colors))


def called(item: SceneObject, word: str) -> float:
    """1 if the word is in its label or colour, a half if it is a synonym or a category of that, and otherwise 0."""
    return _called(item.label, item.color, item.shape, word)


def as_heard(item: SceneObject, text: str) -> SceneObject:
    """A key bowl is no key: where the text speaks of what a container is named for, it is just a bowl."""
    if not item.is_container or " " not in item.label:
        return item
    *modifiers, head = item.label.split()
    said, kin = [word.text for word in split_words(text)], names_of(head, None, item.shape).kin

    def is_contents(word: str) -> bool:
        if not forms(word) & lexicon.THING_WORDS or word in kin or word in lexicon.COLOR_WORDS:
            return False
        following = [after for one, after in zip(said, [*said[1:], "."], strict=False) if forms(one) & forms(word)]
        return bool(following) and not any(after in ("one", "'s") or called(item, after) for after in following)

    kept = [word for word in modifiers if not is_contents(word.lower())]
    is_named_last = bool(forms(head.lower()) & lexicon.THING_WORDS)  # unlike "tray 2"
    return item.model_copy(update={"label": " ".join([*kept, head])}) if is_named_last and kept != modifiers else item


@lru_cache(maxsize=16384)
def _called(label: str, color: str | None, shape: str, word: str) -> float:
    names, said = names_of(label, color, shape), forms(word)
    if any(said & forms(own) for own in names.own):
        return 1.0
    return 0.5 * bool(said & names.kin)
