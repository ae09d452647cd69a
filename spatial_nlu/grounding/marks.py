"""What the reader says of each word. Its weights are tied to the order of these lists."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

import numpy as np

from spatial_nlu.grounding.layout import Array
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.grounding.words import Word
from spatial_nlu.world.goals import End, Key, Link, Relation, Talk, Trait, Work

SHAPES = ("row", "column", "diagonal", "grid", "square", "circle", "tower", "pyramid", "staircase", "group")
OPENS = ("nothing", "phrase", "clause")
# A `mark` singles out the phrase before it. `free` words are left to the grounder.
ROLES = ("none", "what", "but", "place", "anchor", "mark", "shape", "term", "meaning", "free", *get_args(End))
SENSES = (
    *("none", "link", "verb", "stray", "name", "noun", "nouns", "thing", "things", "number", "count", "all", "any"),
    *("not", "or", "over", "below", "through", "least", "most", "amount", "copies", "levels", "taught"),
    *("rising", "falling", "top", "bottom", "structure", "outside", "others", "something", "nothing"),
    *("behind_left", "behind_right", "front_left", "front_right"),
    *get_args(Trait),
    *get_args(Relation),
    *(f"by_{key}" for key in get_args(Key)),
    *SHAPES,
)
IDLE = ("none", "link", "verb")  # senses that add nothing to a goal
_OPEN = ("stray", "name", "noun", "nouns", "thing", "things", "number", "count", "amount", "copies", "levels", "taught")
CLOSED = frozenset(SENSES) - {*IDLE, *_OPEN}  # senses that only a few words have
KINDS = (*get_args(Work), *get_args(Talk))
WHOLES = ("task", "move")  # a whole sentence that is one move is the grounder's, however it is marked
HEADS = (OPENS, ROLES, SENSES, KINDS, get_args(Link), WHOLES)
# What is known of a word beside its meaning. That of a taught word is hidden: it means what it was taught to.
FLAGS = ("label", "taught_thing", "taught_place", "taught_verb", "taught_shape", "number", "plural", "rare")


class Mark(NamedTuple):
    """`typed` is the word before its spelling was mended."""

    word: Word
    typed: str
    opens: str
    role: str
    sense: str


def idle_contexts(texts: Sequence[str], senses: Sequence[str], kind: str) -> list[tuple[str, str, str, str]]:
    """For each word of a clause: it alone, in that kind of clause, after the last sense, and before the next.

    It may be passed over if training saw it mostly idle in one of the first two, or idle at all in both of the others.
    """

    def nearest(others: Sequence[str]) -> str:
        return next((sense for sense in others if sense not in (*IDLE, "stray")), "").removesuffix("s")

    return [
        (text, f"{text} {kind}", f"{text} <{nearest(senses[:n][::-1])}", f"{text} >{nearest(senses[n + 1 :])}")
        for n, text in enumerate(texts)
    ]


def features(words: Sequence[Word], flags: Mapping[int, str], vocabulary: Vocabulary) -> Array:
    """[word, feature], with a last row of zeros for the end. `flags` are by a word's position."""
    rows = np.pad(vocabulary.meanings([word.text for word in words]) * 10, ((0, 1), (len(FLAGS), 0)))
    for index, word in enumerate(words):
        flag = flags.get(index, "")
        rows[index] *= not flag.startswith("taught")
        rows[index, 5:8] = word.number is not None, word.text.endswith("s"), word.text not in vocabulary.known
        if flag:
            rows[index, FLAGS.index(flag)] = 3
    return rows.astype(np.float32)
