"""Operator language with true answers, for random scenes."""

import string
from random import Random

from spatial_nlu.grounding.layout import Layout
from spatial_nlu.training.destinations import destination
from spatial_nlu.training.example import Example, Parse
from spatial_nlu.training.mentions import Mentions
from spatial_nlu.training.nouns import UnclearError
from spatial_nlu.training.tables import random_scene
from spatial_nlu.training.wording import BOOK, Piece, Pieces, say, untagged

_INTENTS = {"move": 71, "pick": 15, "no_place": 4, "negated": 4.5, "other": 5.5, "several": 4}
_VERBS = {option.split()[0] for entry in ("put", "lift", "shove") for option in BOOK[entry].strip("{}").split("|")}


def generate(rng: Random) -> tuple[Example, Layout]:
    """One example; the same `rng` state gives the same one."""
    intent = rng.choices(list(_INTENTS), list(_INTENTS.values()))[0]
    shares = {"pick": [60, 10, 30], "no_place": [1, 0, 0]}.get(intent, [82, 9, 9])
    focus = rng.choices([None, "stacks", "rows"], shares)[0]
    while True:
        scene = random_scene(rng, focus)
        mentions = Mentions(rng, scene, Layout.of(scene), focus=focus)
        try:
            parse, pieces = _sentence(mentions, intent)
        except UnclearError:
            continue
        text = ""
        for word, tags in _as_spoken(rng, pieces):
            parse.marks.append((len(text), len(text) + len(word), tags))
            text += word + " "
        fits = parse.phrases["source"].fits if parse.phrases else []
        return Example(scene, text.strip(), rng.choice(fits or [0]), parse=parse), mentions.layout


def _sentence(mentions: Mentions, intent: str) -> tuple[Parse, Pieces]:
    rng = mentions.rng
    source = mentions.mention("source", elaborate={"pick": 0.8, "no_place": 0.03}.get(intent, 0.3))
    parse = Parse(intent)
    if intent in ("pick", "no_place"):
        # In patterns of like blocks, people do use bare numbers and "under" for places.
        template = (
            "$unclear_place"
            if intent == "no_place" and not mentions.layout.uniform and not mentions.scene.flat
            else f"${intent}"
        )
        pieces = say(rng, template, S=source, X=mentions.unmeant() if intent == "no_place" else [])
    else:
        goal = destination(mentions)
        slots = {"S": source, "P": goal.words, "A": goal.anchor}
        if intent != "move":
            if goal.frame == "$anchor_first":
                raise UnclearError
            extra = {"X": mentions.unmeant(), "Q": destination(mentions).words} if intent == "several" else {}
            pieces = say(rng, f"${intent}", **slots, **extra)
            return parse, pieces if rng.random() < 0.6 else say(rng, "[$robot [,]] [please] <T> [$thanks]", T=pieces)
        parse.place = goal.place
        pieces = say(rng, goal.frame, **slots)
        if rng.random() < 0.04:
            pieces = _with_second_thoughts(mentions, source, goal.words) if goal.frame == "$move" else pieces
        elif rng.random() < 0.03 and _cannot_be_an_anchor(mentions):
            pieces = (
                say(rng, "$put <X> <P> {,|.} $oops [,] <S>", X=mentions.unmeant(), **slots)
                if goal.frame == "$move"
                else pieces
            )
        elif goal.place.frame == "table" and goal.place.direction == "centre" and rng.random() < 0.1:
            pieces = say(rng, "{centre|center} <S> [on the table|on the table|on the board]", S=source)
    parse.phrases = mentions.phrases
    parse.use_kin = not (mentions.nouns.used_kin and rng.random() < 0.25) and rng.random() > 0.08
    if rng.random() < (0.33 if pieces[0].text in _VERBS else 0.03):
        pieces = say(rng, "$ask") + pieces
    pieces = mentions.opening + pieces
    if rng.random() < 0.08:
        pieces = say(rng, "{$remark {,|.|, so} <T>|<T> [,] $reason}", T=pieces)
    if rng.random() < 0.03:
        pieces = say(rng, "{<T> $aside|$aside_first <T>}", T=pieces, X=mentions.unmeant())
    if rng.random() < 0.14:
        pieces = say(rng, "$robot [,]") + pieces
    if rng.random() < 0.15:
        pieces += say(rng, "[,] $thanks")
    return parse, pieces


def _cannot_be_an_anchor(mentions: Mentions) -> bool:
    """Whether a late correction can only be of the moved object: the place has no anchor, or one of another kind."""
    source, anchor = (mentions.phrases.get(phrase) for phrase in ("source", "anchor"))
    objects = mentions.scene.objects
    is_loose = source is not None and not any(objects[i].is_container for i in source.fits)
    return is_loose and (anchor is None or (bool(anchor.fits) and all(objects[i].is_container for i in anchor.fits)))


def _with_second_thoughts(mentions: Mentions, source: Pieces, place: Pieces) -> Pieces:
    """The speaker takes back a whole destination, or the moved object after the destination."""
    rng = mentions.rng
    other = Mentions(rng, mentions.scene, mentions.layout, {"source": mentions.phrases["source"]})
    return say(rng, "$second_thoughts", S=source, P=place, Q=untagged(destination(other).words), X=mentions.unmeant())


def _as_spoken(rng: Random, pieces: Pieces) -> Pieces:
    """Fillers, stutters, dropped articles and typos."""
    hesitant, terse, sloppy = (rng.random() < share for share in (0.12, 0.1, 0.12))
    spoken = []
    for text, tags in pieces:
        is_amount = "distance" in tags.values()
        if hesitant and not is_amount and rng.random() < 0.15:
            spoken += say(rng, "{$filler|$filler|, $filler ,}") if rng.random() < 0.8 else [Piece(text, tags)]
        if terse and not is_amount and (text == "the" or (text in ("of", "to") and rng.random() < 0.25)):
            continue
        if sloppy and len(text) > 2 and text.isalpha() and rng.random() < 0.2:
            text = _mistyped(rng, text)
        spoken.append(Piece(text, tags))
    if rng.random() < 0.12:  # any word at all, so that an unfamiliar one between the phrases does no harm
        gaps = [i for i in range(len(spoken) + 1) if not any(piece.tags for piece in spoken[max(i - 1, 0) : i])]
        spoken.insert(rng.choice(gaps), *say(rng, "$stray"))
    return spoken + say(rng, "{|||||.|.|.|!|?}")


def _mistyped(rng: Random, word: str) -> str:
    i = rng.randrange(1, len(word) - 1)
    slips = [
        word[i + 1] + word[i],
        word[i + 1],
        word[i] * 2 + word[i + 1],
        rng.choice(string.ascii_lowercase) + word[i + 1],
    ]
    return word[:i] + rng.choice(slips) + word[i + 2 :]
