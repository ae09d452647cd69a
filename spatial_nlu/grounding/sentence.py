"""A sentence as the network reads it: word pieces, and how well each word fits each object."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from spatial_nlu.grounding import lexicon
from spatial_nlu.grounding.meaning import MAX_QUANTITIES
from spatial_nlu.grounding.names import Names, names_of
from spatial_nlu.grounding.quantities import Quantity, read_numbers, read_quantities
from spatial_nlu.grounding.vocabulary import END, START, Vocabulary
from spatial_nlu.grounding.words import Word, forms, instruction_words, mend_spelling
from spatial_nlu.world.scene import SceneObject

_MAX_PIECES_PER_WORD = 3
MATCH_FEATURES = 11
WORD_FEATURES = 6
# The encoder sees these in place of names and distances, so it cannot depend on which they are.
_ANY_NAME, _ANY_AMOUNT, _ANY_UNIT = "toy", "5", "cm"


@dataclass(frozen=True)
class Sentence:
    words: list[Word]
    quantities: list[Quantity]
    pieces: NDArray[np.int64]
    first_piece: NDArray[np.int64]  # [word]
    piece_features: NDArray[np.float32]  # [piece, WORD_FEATURES]
    matches: NDArray[np.float32]  # [word, object, MATCH_FEATURES]


def read_sentence(text: str, objects: Sequence[SceneObject], vocabulary: Vocabulary, use_kin: bool = True) -> Sentence:
    """Without `use_kin`, the lexicon is ignored, as it is for a label that it lacks."""
    names = [names_of(item.label, item.color, item.shape) for item in objects]
    label_words = {word for name in names for word in name.own}
    words = instruction_words(text) or [Word(".", 0)]
    words = read_numbers(mend_spelling(words, label_words, vocabulary.known))
    quantities = sorted(read_quantities(words), key=lambda quantity: (quantity.in_widths, -quantity.last))[
        :MAX_QUANTITIES
    ]

    kinds = {name: index for index, name in enumerate(dict.fromkeys(names))}
    matches = _match(words, list(kinds), vocabulary, use_kin)[:, [kinds[name] for name in names]]
    features = np.zeros((len(words), WORD_FEATURES), np.float32)
    features[:, :2] = matches[..., :2].max(1)
    features[:, 2] = matches[..., 0].sum(1) == 1
    features[:, 3] = matches[:, 0, 9]
    shown = [_ANY_NAME if _is_name(word.text, label_words) else word.text for word in words]
    for quantity in quantities:
        features[quantity.first : quantity.last + 1, 4 + quantity.in_widths] = 1
        if not quantity.in_widths and shown[quantity.last] != "in":
            shown[quantity.last] = _ANY_UNIT
            if words[quantity.last - 1].number is not None:
                shown[quantity.last - 1] = _ANY_AMOUNT

    split = [vocabulary.split(word)[:_MAX_PIECES_PER_WORD] for word in shown]
    counts = np.array([len(pieces) for pieces in split])
    piece_features = np.zeros((counts.sum() + 2, WORD_FEATURES), np.float32)
    piece_features[1:-1] = features.repeat(counts, axis=0)
    pieces = np.array([START, *(piece for word in split for piece in word), END])
    return Sentence(words, quantities, pieces, 1 + counts.cumsum() - counts, piece_features, matches)


def _is_name(word: str, label_words: set[str]) -> bool:
    common = word in lexicon.COMMAND_WORDS or word in lexicon.COLOR_WORDS or word in ("bowl", "tray")
    return word in label_words and word.isalpha() and not common


def _match(words: list[Word], names: list[Names], vocabulary: Vocabulary, use_kin: bool) -> NDArray[np.float32]:
    texts = [word.text if word.number is None else f"{word.number:g}" for word in words]
    spelt_by: dict[str, list[int]] = {}
    for i, text in enumerate(texts):
        for form in forms(text):
            spelt_by.setdefault(form, []).append(i)
            if i:
                spelt_by.setdefault(f"{texts[i - 1]} {form}", []).extend((i - 1, i))
                if text.isalpha():  # "screw driver"
                    spelt_by.setdefault(texts[i - 1] + form, []).extend((i - 1, i))

    features = np.zeros((MATCH_FEATURES, len(texts), len(names)), np.float32)
    exact, kin, spelling, cosine, unrelated, outdone, cosine_gap, _, _, _, _ = features
    said, width = frozenset(spelt_by), len(names)
    exact.flat[
        [i * width + j for j, name in enumerate(names) for form in said.intersection(name.own) for i in spelt_by[form]]
    ] = 1
    kin.flat[[i * width + j for j, name in enumerate(names) for form in said & name.kin for i in spelt_by[form]]] = (
        use_kin
    )
    kin *= np.maximum(exact, 1 - exact.max(1, keepdims=True))  # beside a magenta block, a pink one is not magenta
    is_color = np.array([text in lexicon.COLOR_WORDS for text in texts])
    found = (exact + kin).max(1)
    loose = [i for i, text in enumerate(texts) if text.isalpha() and not found[i] and text not in lexicon.COMMAND_WORDS]
    if loose:
        queries = [texts[i] for i in loose]
        alike = process.cdist(queries, [word for name in names for word in name.own], scorer=OSA.normalized_similarity)
        starts = np.cumsum([0, *(len(name.own) for name in names[:-1])])
        spelling[loose] = np.clip(2 * np.maximum.reduceat(alike, starts, axis=1) - 1, 0, 1)
        meanings = vocabulary.meanings(queries + [name.topic for name in names])
        cosine[loose] = 2 * meanings[: len(loose)] @ meanings[len(loose) :].T * ~is_color[loose, None]
    if use_kin:
        unrelated[:] = np.outer([text in lexicon.THING_WORDS for text in texts], [name.is_known for name in names])
        unrelated *= (1 - kin) * (1 - exact)
    outdone[:] = exact.max(1, keepdims=True) - exact
    cosine_gap[:] = 2 * (cosine - cosine.max(1, keepdims=True))
    features[7] = np.array([word.number is not None for word in words])[:, None]
    features[8] = np.outer(is_color, [not name.has_color for name in names])
    features[9] = is_color[:, None]
    features[10] = np.array([text in vocabulary.known for text in texts])[:, None]
    return features.transpose(1, 2, 0)
