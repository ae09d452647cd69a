"""The colour and the noun of a generated phrase, and the objects that they fit."""

from collections.abc import Sequence
from random import Random

from spatial_nlu.grounding import lexicon
from spatial_nlu.speech.phrasing import NUMBER_WORDS
from spatial_nlu.training.example import Choices
from spatial_nlu.training.tables import COLORS, MATERIALS, THINGS, made_up_word
from spatial_nlu.training.wording import Pieces, literal, say
from spatial_nlu.world.scene import SceneObject


class UnclearError(Exception):
    """People would disagree on what the phrase means in this scene; draw another."""


class Nouns:
    """Those of one sentence, in which a later phrase may borrow an earlier one's."""

    def __init__(self, rng: Random, objects: Sequence[SceneObject]) -> None:
        self._rng, self._objects = rng, objects
        self._said: dict[str, tuple[str, dict[str, str]]] = {}  # each phrase's noun, and its tags
        self.used_kin = False

    def has_own(self, phrase: str) -> bool:
        return phrase in self._said

    def forget(self, phrase: str) -> None:
        for _, tags in self._said.values():
            tags.pop(phrase, None)
        self._said.pop(phrase, None)

    def name(
        self, phrase: str, choices: Choices, item: SceneObject, absent: bool, vague: bool, after: list[Pieces]
    ) -> tuple[Pieces, bool]:
        """The colour and the noun, and whether they make a proper name such as "block 7"."""
        rng, objects, tag = self._rng, self._objects, {phrase: "name"}
        *stem, mark = item.label.split()
        if len(stem) == 1 and (mark.isdigit() or len(mark) == 1) and not (vague and rng.random() < 0.5):
            mark = str(rng.randint(1, 30)) if absent else mark
            choices.fits = [i for i, other in enumerate(objects) if other.label.split()[-1] == mark]
            spoken = NUMBER_WORDS[int(mark)] if mark.isdigit() and int(mark) <= 20 and rng.random() < 0.3 else mark
            kind = rng.choice(["block"] * 4 + ["cube", "box"]) if stem == ["block"] else stem[0]
            template = "$numbered" if mark.isdigit() else "<noun> <number>"
            return say(rng, template, noun=literal(kind, tag), number=literal(spoken, tag)), True

        noun, color = self._noun(item), item.color if rng.random() < (0.6 if vague else 0.85) else None
        if absent and color and rng.random() < 0.55:
            color = rng.choice(COLORS)
        elif absent:
            noun = rng.choice(
                [rng.choice(THINGS)] * 6
                + [
                    made_up_word(rng),
                    "bowl",
                    "tray",
                    "block",
                    f"{made_up_word(rng)} block",
                    f"{rng.choice(MATERIALS)} {noun}",
                ]
            )
        generic = not absent and rng.random() < (0.17 if color or vague else 0.01)
        fits = list(range(len(objects))) if generic else self._called(noun)
        words = say(rng, "$generic") if generic else literal(noun, noun_tags := dict(tag))
        if not generic:
            self._said[phrase] = noun, noun_tags
        if phrase != "source" and "source" in self._said and not absent and (color or vague):
            earlier, earlier_tags = self._said["source"]
            if (
                phrase != "source_mark"
                and objects.index(item) in (same := self._called(earlier))
                and rng.random() < 0.25
            ):
                fits, words, generic = same, literal("one"), False  # "the red block on the blue one"
                earlier_tags[phrase] = "name"
                self._said.pop(phrase, None)
            elif generic and words[0].text == "one" and not item.is_container:
                words = literal("thing")
        if generic and color and not vague and rng.random() < 0.3:
            words = []
        palette = sorted({objects[i].color or "" for i in fits} - {item.color or "", ""})
        if palette and not absent and rng.random() < (0.3 if len(palette) < 3 else 0.03):
            ruled_out = rng.sample(palette, min(len(palette), rng.choice([1, 2])))
            fits = [i for i in fits if objects[i].color not in ruled_out]
            first, last = (literal(ruled_out[k], {phrase: "negated"}) for k in (0, -1))
            words = words or say(rng, "$generic")
            if len(ruled_out) == 2:
                after.append(
                    say(
                        rng,
                        "{that is|that's|which is} {neither <A> nor|not <A> or|not <A> and not} <B>",
                        A=first,
                        B=last,
                    )
                )
            elif rng.random() < 0.25:
                words = say(rng, "{non|non|not} <A>", A=first) + words
            else:
                after.append(
                    say(rng, "{$is_not <A>|$is_not <A>|{that isn't|other than|except|but not} the <A> one}", A=first)
                )
        elif color:
            shade = rng.choice(lexicon.COLORS[color]) if rng.random() < 0.04 else color
            exact = [i for i in fits if shade in (objects[i].color, *objects[i].label.split())]
            fits = exact or [i for i in fits if shade in lexicon.COLORS.get(objects[i].color or "", ())]
            if words and rng.random() < 0.06:
                after.append(say(rng, "$coloured_after") + literal(shade, tag))
            else:
                words = literal(shade, tag) + (say(rng, "{coloured|colored}") if rng.random() < 0.02 else []) + words
        elif generic and not vague and len(objects) < 5 and not absent:
            raise UnclearError
        choices.fits = fits
        return words, False

    def _noun(self, item: SceneObject) -> str:
        *stem, last = item.label.split()
        words = stem if stem and (last.isdigit() or len(last) == 1) else [*stem, last]
        label, roll = " ".join(words), self._rng.random()
        if roll < (0.2 if label == "block" else 0.22) and (kin := sorted(lexicon.other_names(label))):
            self.used_kin = label != "block"
            return self._rng.choice(["cube", "cube", "cube", "box", "brick"] if label == "block" else kin)
        if roll > 0.65 and len(words) > 1:
            return " ".join(words[:-1]) if words[-1] == "block" else words[0 if "of" in words else -1]
        return label

    def _called(self, noun: str) -> list[int]:
        objects = self._objects
        exact = [i for i, item in enumerate(objects) if set(noun.split()) <= {*item.label.split(), item.color}]

        def kin(item: SceneObject) -> set[str]:
            last = [word for word in item.label.split() if len(word) > 1 and not word.isdigit()][-1]
            return {*lexicon.other_names(item.label), *lexicon.other_names(last), *lexicon.SHAPE_WORDS[item.shape]}

        return exact or [i for i, item in enumerate(objects) if noun in kin(item)]


def pluralised(words: Pieces) -> Pieces:
    return [*words[:-1], words[-1]._replace(text=words[-1].text + "s")]


def coordinated(rng: Random, first: Pieces, second: Pieces) -> Pieces:
    """Two phrases joined, sharing their noun where they can: "the green and yellow blocks", "blocks 4 and 6"."""
    a, b = ([piece.text for piece in phrase] for phrase in (first, second))
    if len(a) == len(b) == 3 and a[2] == b[2] != "one" and "name" in first[1].tags.values() and rng.random() < 0.6:
        noun = second[2]._replace(tags=first[2].tags | second[2].tags)
        return say(
            rng, "<A> and [the] <B>", A=first[:2], B=rng.choice([[second[1], noun], pluralised([second[1], noun])])
        )
    if len(a) == len(b) == 2 and a[0] == b[0] and a[1].isdigit() and rng.random() < 0.5:
        return say(rng, "<A> <N> and <B>", A=pluralised(first[:1]), N=first[1:], B=second[1:])
    return say(rng, "<A> {and|and|and|and|&} <B>", A=first, B=second)
