"""Writes models/phrasing.json. Run `python -m spatial_nlu.training.phrasing` after changing the generated language."""

import json
from collections import Counter
from random import Random

from tqdm import trange

from spatial_nlu.grounding.lexicon import COMMAND_WORDS
from spatial_nlu.speech.phrasing import EDGE, class_of, words_of
from spatial_nlu.training.tables import THINGS
from spatial_nlu.training.talk import Stock, utter
from spatial_nlu.training.wording import literal, say
from spatial_nlu.world.assets import asset

_SENTENCES, _LEAST = 80_000, 4
# Most of what is spoken to an arm is a short command, and the generators are tuned to variety.
_COMMAND = (
    "[$ask||] {$put <A> {on|on|in|in|into|on top of|behind|left of|right of|to the left of|to the right of|in front of|"
    "next to|near} <B>|$put <A> between <B> and <A>|$lift <A>|"
    "$shove <A> 5 cm {to the left|to the right|$talk.directions.front|"
    "$talk.directions.behind}} [please||]"
)


def main() -> None:
    rng = Random(0)
    things = sorted({word for thing in THINGS for word in thing.split()[-1:]} - COMMAND_WORDS - {"can", "watch"})
    stock, counts, is_thing = Stock(rng, 3000, []), Counter[str](), frozenset(things)
    plain = [
        "the red block",
        "block 1",
        "the red bowl",
        "the bowl",
        "the red tray",
        "the tray",
        "the mug",
        "the red mug",
    ]
    for _ in trange(_SENTENCES, mininterval=5):
        names = {slot: literal(rng.choice(plain)) for slot in "AB"}
        pieces = say(rng, _COMMAND, **names) if rng.random() < 0.4 else utter(rng, stock).pieces
        words = words_of(" ".join(piece.text for piece in pieces))
        kinds = [EDGE, EDGE, *(class_of(word, is_thing) for word in words), EDGE]
        counts.update(" ".join(kinds[end - size : end]) for end in range(3, len(kinds) + 1) for size in (1, 2, 3))
    kept = {gram: count for gram, count in sorted(counts.items()) if count >= _LEAST * (1 if " " in gram else 3)}
    asset("models", "phrasing.json").write_text(json.dumps({"things": things, "counts": kept}, separators=(",", ":")))


if __name__ == "__main__":
    main()
