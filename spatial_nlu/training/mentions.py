"""Generated noun phrases, each with the objects that truly fit it."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from spatial_nlu.grounding.layout import BEARINGS, Array, Layout
from spatial_nlu.grounding.meaning import COMPASS, FIXED_GROUPS, FIXED_KEYS, PAIR_RELATIONS
from spatial_nlu.training.example import Choices
from spatial_nlu.training.nouns import Nouns, UnclearError, coordinated, pluralised
from spatial_nlu.training.wording import BOOK, Pieces, literal, say, untagged, within
from spatial_nlu.world.scene import Scene

_KEYS = [
    *BOOK["keys"],
    *["left", "right", "big", "small"] * 4,
    *["front", "back", "near_mark", "near_mark", "tall", "near_source"] * 3,
]
_RELATIONS = [*PAIR_RELATIONS, *["left", "right", "front", "back", "on", "on", "near", "between", "between"] * 3]
_GROUPS = [*BOOK["groups"], *["back_line1", "front_line1", "in_row", "alone", "clear"] * 3]
_OPPOSITES = {"left": "right", "big": "small", "tall": "short", "front": "back"}
_OPPOSITES |= {b: a for a, b in _OPPOSITES.items()}
_KINDS = {"key": 9, "relation": 7, "group": 1.5, "group key": 6, "relation key": 1.5}


class _Style(NamedTuple):
    kind: str
    relation: str
    group: str


@dataclass
class Mentions:
    """Writes the noun phrases of one sentence, and keeps their meanings."""

    rng: Random
    scene: Scene
    layout: Layout
    phrases: dict[str, Choices] = field(default_factory=dict)
    focus: str | None = None  # the scene's: the source's phrase makes use of it
    opening: Pieces = field(default_factory=list)  # words of the source's phrase that come before the sentence

    def __post_init__(self) -> None:
        self.nouns = Nouns(self.rng, self.scene.objects)

    def mention(self, phrase: str, among: list[int] | None = None, elaborate: float = 0.4) -> Pieces:
        """Mostly one object, sometimes several, now and then none."""
        rng = self.rng
        count = rng.choices([1, 2, 0], [0.88, 0.06, 0.06] if "mark" not in phrase else [0.85, 0.12, 0.03])[0]
        is_elaborate = rng.random() < elaborate
        # The style is kept through the attempts, or those that seldom fit a scene would seldom be seen.
        style = _Style(rng.choices(list(_KINDS), list(_KINDS.values()))[0], rng.choice(_RELATIONS), rng.choice(_GROUPS))
        if self.focus and phrase == "source":
            is_elaborate = True
            stacked = _Style(
                rng.choice(["relation"] * 6 + ["group"]),
                rng.choice(["on"] * 5 + ["under"]),
                rng.choice(["stacked", "covered", "clear"]),
            )
            lined = _Style(
                rng.choice(["group key"] * 3 + ["key"]),
                "none",
                rng.choice([g for g in _GROUPS if "line" in g or "in_" in g]),
            )
            style = stacked if self.focus == "stacks" else lined
        for attempt in range(30 if is_elaborate or rng.random() < 0.35 else 10):
            self.forget(phrase)
            target = rng.choice(among or range(len(self.scene.objects)))
            try:
                pieces = self._draw(phrase, target, count == 0, style if is_elaborate or attempt > 9 else None)
            except UnclearError:
                continue
            fits = self.phrases[phrase].fits
            if min(len(fits), 2) == count and (not among or set(fits) <= set(among)):
                return self._corrected(within(pieces, phrase))
        raise UnclearError

    def unmeant(self) -> Pieces:
        """A phrase for an object that the sentence does not act on."""
        return untagged(Mentions(self.rng, self.scene, self.layout).mention("second", elaborate=0.1))

    def forget(self, phrase: str) -> None:
        if phrase == "source":
            self.opening = []
        self.nouns.forget(phrase)
        for name in (phrase, f"{phrase}_mark", f"{phrase}_mark2"):
            self.phrases.pop(name, None)

    def _corrected(self, pieces: Pieces) -> Pieces:
        if self.rng.random() > 0.05:
            return pieces
        slip = self.unmeant()[: self.rng.choice([2, 9, 9])]
        if len(slip) == 2 and len(pieces) > 1 and self.rng.random() < 0.4:  # "the red, no, blue block"
            pieces = pieces[pieces[0].text in ("the", "block") :]
        elif len(slip) == len(pieces) == 3 and slip[2].text == pieces[2].text and self.rng.random() < 0.5:
            slip[2], pieces = pieces[2], [*pieces[:2], *within(literal("one"), next(iter(pieces[0].tags)))]
        return slip + untagged(say(self.rng, "[,] $oops [,]")) + pieces

    def _draw(self, phrase: str, target: int, absent: bool, style: _Style | None) -> Pieces:
        rng, elaborate = self.rng, style is not None
        choices = self.phrases[phrase] = Choices()
        before, after = list[Pieces](), list[Pieces]()
        if self.focus == "stacks" and style and "mark" not in phrase and rng.random() < 0.2:
            return self._tower(phrase, choices)
        by_relation = elaborate and absent and rng.random() < 0.5
        noun, is_proper = self.nouns.name(
            phrase, choices, self.scene.objects[target], absent and not by_relation, elaborate, after
        )
        if style and is_proper and rng.random() < 0.8:
            raise UnclearError
        if style and not is_proper and choices.fits:
            if "relation" in style.kind and phrase in ("source", "anchor"):
                after.append(self._relate(phrase, choices, style.relation))
            if "group" in style.kind:
                self._group(choices, style.group, before, after)
            if "key" in style.kind and choices.fits:
                self._rank(phrase, choices, before, after)
        if is_proper:
            return noun
        if not elaborate and len(choices.fits) > 1 and rng.random() < 0.15:
            before.append(say(rng, "$unknowable"))
        if not elaborate and phrase == "source" and rng.random() < 0.03:
            after.append(say(rng, "{over there|there|here|you can see|that you see|from the table|over here}"))
        article = "the" if rng.random() < 0.85 else "{that|that|that|this||||my|the only}"
        if choices.key != "none" and after and rng.random() < 0.05:
            article = "whichever"
        if choices.key == "none" and rng.random() < (0.25 if len(choices.fits) > 1 else 0.03):
            article, choices.any_one = "{a|a|any|any|some|either}", True
        if "mark" in phrase and choices.key == "none" and rng.random() < 0.2:
            article = "{a|a|another|the other}"
        if choices.key != "none" and self.nouns.has_own(phrase) and noun[-1].text.isalpha():
            plural, rest = (
                pluralised(noun),
                [piece for part in (*before[::-1], literal("one"), *after[::-1]) for piece in part],
            )
            roll = rng.random()
            if roll < 0.1 and phrase == "source" and not self.opening:
                self.opening = within(say(rng, "$among", N=plural), phrase)
                return literal("the") + (rest[:-1] if not after and rng.random() < 0.4 else rest)
            if roll < 0.2 and len(before) == 1 and not after:
                return say(
                    rng,
                    "the <B> [one] {of the|of all the|among the|of the two|in the set of} <N>",
                    B=before[0],
                    N=plural,
                )
            if roll < 0.6 and choices.group in ("in_row", "in_column"):
                after[0] = after[0] + literal("of") + plural
        if len(after) == 2 and rng.random() < 0.4:
            after[0] = say(rng, "{and|and is|,|but}") + after[0]
        return [piece for part in (say(rng, article), *before[::-1], noun, *after[::-1]) for piece in part]

    def _tower(self, phrase: str, choices: Choices) -> Pieces:
        """A stack stands for its top."""
        stacked, covered = (self.layout.groups[:, FIXED_GROUPS.index(group)] > 0 for group in ("stacked", "covered"))
        if (stacked & covered).any() or not stacked.any():
            raise UnclearError
        choices.group, choices.fits = "stacked", np.flatnonzero(stacked).tolist()
        before, after = list[Pieces](), list[Pieces]()
        if len(choices.fits) > 1:
            self._rank(phrase, choices, before, after)
        words = [piece for part in (*before, say(self.rng, "$tower"), *after) for piece in part]
        return say(self.rng, "$top_of the <T>" if phrase == "source" else "the <T>", T=words)

    def _landmark(self, phrase: str, among: list[int] | None = None) -> tuple[Pieces, list[int]]:
        pieces = self.mention(phrase, among, elaborate=0.05)
        return pieces, self.phrases[phrase].fits

    def _relate(self, phrase: str, choices: Choices, relation: str) -> Pieces:
        rng, layout = self.rng, self.layout
        choices.relation = relation
        if relation == "between":
            (first, these), (second, those) = self._landmark(f"{phrase}_mark"), self._landmark(f"{phrase}_mark2")
            seen = [layout.bearings[:, marks].max(1, initial=0) for marks in (these, those)]
            _keep_clear(choices, (seen[0] * np.roll(seen[1], BEARINGS // 2, -1)).max(-1), 0.15)
            return say(rng, "$that_is $between") + coordinated(rng, first, second)
        pairs = layout.relations[..., PAIR_RELATIONS.index(relation)]
        likely = np.flatnonzero(pairs[choices.fits].max(0) > 0.3).tolist()
        if not likely and relation in ("on", "under"):
            raise UnclearError
        words, marks = self._landmark(f"{phrase}_mark", likely if rng.random() < 0.8 else None)
        scores = pairs[:, marks].max(1, initial=0)
        choices.denied = bool(marks) and rng.random() < (0.25 if relation == "on" else 0.06)
        if choices.denied:
            if scores[choices.fits].max() < 0.4:
                raise UnclearError
            scores = (1 - 2.5 * scores).clip(0)
            scores[marks] = 0
        _keep_clear(choices, scores, 0.7 if choices.denied else 0.25)
        side = f"$sides.{relation}"
        if relation == "on" and marks and self.scene.objects[marks[0]].is_container:
            side = "$sides.in"
        elif relation == "near":
            side = "{$sides.near|$sides.near|near|close to}"
        elif relation in COMPASS:
            side = f"[directly|just|||] {side}"
        if choices.denied:
            outside = side == "$sides.in" and rng.random() < 0.3
            return say(rng, "[that is] outside [of] <M>" if outside else f"$is_not_there {side} <M>", M=words)
        if relation == "on" and phrase == "source" and rng.random() < 0.35:
            return say(rng, "{from|out of|off|off of|from inside|from on top of} <M>", M=words)
        if relation in ("near", "under") and rng.random() < 0.1:
            return say(
                rng,
                "{with|that has} <M> " + ("{next to|beside} it" if relation == "near" else "on [top of] it"),
                M=words,
            )
        return say(rng, f"{{$rel_that_is|}} {side} <M>", M=words)

    def _group(self, choices: Choices, group: str, before: list[Pieces], after: list[Pieces]) -> None:
        choices.group = group
        fits, layout = choices.fits, self.layout
        scores = np.zeros(len(layout.widths), np.float32)
        if group in FIXED_GROUPS:
            scores = layout.groups[:, FIXED_GROUPS.index(group)]
        elif group.startswith("in_"):
            scores = (layout.lines[:, fits, int(group == "in_row")].sum(1) > 2.7).astype(np.float32)
        else:
            side = list(COMPASS).index(group.split("_")[0])
            in_line = layout.lines[:, fits, side // 2].sum(1)
            lines_beyond = layout.beyond[:, fits, side] @ (1 / in_line[fits])
            scores = np.exp(-6 * (lines_beyond - int(group[-1]) + 1) ** 2) * (in_line > 1.7)
        _keep_clear(choices, scores, 0.7)
        if not choices.fits:
            raise UnclearError
        early, late = BOOK["groups"][group]
        if early and self.rng.random() < 0.5:
            before.append(say(self.rng, early))
        else:
            after.append(say(self.rng, late))

    def _rank(self, phrase: str, choices: Choices, before: list[Pieces], after: list[Pieces]) -> None:
        rng, layout, fits = self.rng, self.layout, choices.fits
        key = rng.choice(_KEYS)
        if choices.group[:-1].endswith("line") or choices.group.startswith("in_"):
            across = ("left", "right") if choices.group.startswith(("front", "back", "in_row")) else ("front", "back")
            key = rng.choice([*across * 4, *[across[across[0] != "left"]] * 3, "middle", "big", "small"])
        landmark: Pieces = []
        if key in FIXED_KEYS:
            values = layout.keys[:, FIXED_KEYS.index(key)]
            if key == "high" and not layout.groups[fits, FIXED_GROUPS.index("stacked")].any():
                raise UnclearError
        elif key == "middle":
            values = -np.sqrt((layout.distances[:, fits] ** 2).mean(1))
        else:
            if key.endswith("source") and phrase == "anchor":
                marks = self.phrases["source"].fits
            elif key.endswith("mark") and phrase in ("source", "anchor") and choices.relation == "none":
                landmark, marks = self._landmark(f"{phrase}_mark")
            else:
                raise UnclearError
            if len(marks) != 1:
                raise UnclearError
            fits = [i for i in fits if i not in marks]
            values = layout.distances[:, marks[0]] * (-1 if key.startswith("near") else 1)
        early, late, *counted = BOOK["keys"][key]
        can_count = counted or key in ("big", "small", "tall", "near_mark", "far_mark")
        ordinal = (
            rng.choices(range(6), [12, 5, 4, 3, 2, 1] if self.focus != "rows" else [6, 4, 4, 4, 3, 1])[0]
            if can_count
            else 0
        )
        order = sorted(fits, key=lambda i: -values[i])
        if not order or (len(order) == 1 and rng.random() < 0.85):
            raise UnclearError
        choices.key, choices.ordinal = key, ordinal
        if ordinal >= len(order):
            choices.fits = []
        else:
            apart = np.abs(values[order] - values[order[ordinal]])
            choices.fits = [i for i, distance in zip(order, apart, strict=True) if distance < 2]
            if len(choices.fits) > 1 and (ordinal or apart[apart < 2].max() > 0.3):
                raise UnclearError

        nth = say(rng, BOOK["nth"][ordinal])
        if key in _OPPOSITES and len(order) > 1 and not ordinal and rng.random() < (0.3 if len(order) == 2 else 0.06):
            other = say(rng, BOOK["keys"][_OPPOSITES[key]][0])
            after.append(say(rng, "{$is_not_there|$is_not_there|, not|other than} the <K> [one|one]", K=other))
            if len(order) > 2:  # "not the big one" leaves a choice
                choices.key, choices.fits = "none", order
        elif (
            key in ("left", "back") and choices.group not in FIXED_GROUPS and rng.random() < (0.75 if ordinal else 0.4)
        ):
            before.append(nth)  # rows are counted from the left, and columns from the top
        elif key in ("right", "front") and choices.group not in FIXED_GROUPS and not ordinal and rng.random() < 0.3:
            before.append(literal("last"))
        elif counted and rng.random() < (0.75 if ordinal else 0.05):
            if phrase == "source" and rng.random() < 0.12:
                before.append(nth)
                self.opening = within(say(rng, f"[going|starting] {counted[0]} ,"), phrase)
            elif rng.random() < 0.25:
                after.append(say(rng, f"[that is|that's] <N> {counted[0]}", N=nth))
            else:
                before.append(nth)
                after.append(say(rng, counted[0]))
        elif landmark and rng.random() < 0.25:
            before.append((nth if ordinal else []) + say(rng, early))
            after.append(say(rng, "to <M>" if key == "near_mark" else "from <M>", M=landmark))
        elif landmark or not early or (not ordinal and rng.random() < (0.1 if late.startswith("{that") else 0.5)):
            after.append(
                (nth if ordinal else [])
                + say(rng, late if ordinal or "that" in late else f"$that_is {late}", M=landmark)
            )
        else:
            before.append((nth if ordinal else []) + say(rng, early))


def _keep_clear(choices: Choices, scores: Array, enough: float) -> None:
    """Keep the objects that score well, provided that no other comes close."""
    fits = choices.fits
    best = scores[fits].max(initial=0)
    choices.fits = [i for i in fits if scores[i] >= max(enough, 0.85 * best)]
    if any(scores[i] > (0.45 * best if choices.fits else 0.02) for i in fits if i not in choices.fits):
        raise UnclearError
