"""Generated wordings of where an object is to go."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from spatial_nlu.grounding.meaning import COMPASS, STEPS
from spatial_nlu.speech.phrasing import NUMBER_WORDS
from spatial_nlu.training.example import Place
from spatial_nlu.training.mentions import Mentions
from spatial_nlu.training.nouns import UnclearError, coordinated, pluralised
from spatial_nlu.training.wording import Piece, Pieces, literal, say, untagged

_TOUCHING, _NEARBY, _EDGE, _SIDE = STEPS.index(1), STEPS.index(1.5), len(STEPS) - 1, 8
_SIDES = ["left", "right", "front", "back"]
_CORNERS = [name for name in COMPASS if name not in _SIDES]


class Destination(NamedTuple):
    """`words` fill the <P> of the sentence template `frame`, and `anchor` its <A>."""

    place: Place
    words: Pieces
    frame: str = "$move"
    anchor: Pieces = []


def destination(mentions: Mentions) -> Destination:
    return mentions.rng.choices(list(_KINDS), list(_KINDS.values()))[0](mentions)


def _along(direction: str, magnitude: int | str) -> tuple[int | str | None, int | str | None]:
    x, y = COMPASS.get(direction, (1, 1))
    return magnitude if x else None, magnitude if y else None


def _distance(rng: Random, axes: str = "xy", unit: str | None = None) -> Pieces:
    unit = unit or rng.choice(["metric"] * 6 + ["widths"])
    amount = rng.choice(
        [str(rng.randint(1, 20))] * 5 + [rng.choice(NUMBER_WORDS[1:])] * 3 + [f"{rng.randint(0, 12)}.5"]
    )
    if unit != "metric":
        amount = rng.choice(["1", "2", "3", "4", "one", "two", "three", "a", "1.5"])
    if rng.random() < 0.15:
        amount = rng.choice(
            ["half a", "half an", "an", "a", "two and a half", "one and a half", "1 1/2", "3/4 of an", "a quarter of a"]
        )
    *number, last = literal(amount) + say(rng, f"$units.{unit}")
    meant = [*number, last]
    pieces = say(rng, "$about") + [Piece(text, dict.fromkeys(axes, "distance")) for text, _ in meant]
    if rng.random() < 0.06:
        slip = say(rng, "<N> [<U>] [,] $oops [,]", N=literal(str(rng.randint(1, 15))), U=[last])
        return untagged(slip) + pieces
    return pieces


def _anchor(
    mentions: Mentions, phrase: str = "anchor", containers: bool | None = None, elaborate: float = 0.18
) -> Pieces:
    """Any object but the moved one, except now and then: the network must notice a move relative to itself."""
    elaborate *= 2.5 if mentions.focus == "stacks" else 1
    source = mentions.phrases["source"].fits
    objects = mentions.scene.objects
    taken = source if len(source) == 1 else []
    if phrase == "second":
        taken = taken + mentions.phrases["anchor"].fits[:1]
    among = [i for i, item in enumerate(objects) if i not in taken and containers in (None, item.is_container)]
    if len(source) == 1 and mentions.rng.random() < 0.025:
        among = source
    if not among:
        raise UnclearError
    return mentions.mention(phrase, among if mentions.rng.random() < 0.93 or containers else None, elaborate)


def _slipped(rng: Random, group: str, direction: str, tail: Pieces) -> Pieces:
    """Sometimes a wrong direction comes first, and is taken back."""
    if rng.random() > 0.07:
        return []
    wrong = rng.choice([side for side in _SIDES if side != direction])
    slip = say(rng, f"${group}.{wrong}")
    if slip[-1].text == "of" and rng.random() < 0.5:  # "left, sorry, right of"
        slip, tail = slip[:-1], []
    return untagged(slip + say(rng, "[<T>] [,] $oops [,]", T=tail))


def _beside(mentions: Mentions) -> Destination:
    rng = mentions.rng
    direction = rng.choice(_SIDES * 6 + _CORNERS)
    anchor = _anchor(mentions)
    place = Place("anchor", direction, _along(direction, _TOUCHING))
    side = f"$sides.{direction}"
    if mentions.scene.flat and direction in ("front", "back") and rng.random() < 0.4:
        side = "$sides.under" if direction == "front" else "$sides.on"
    roll = rng.random()
    if roll < 0.27 and direction in _SIDES:
        place.magnitudes = _along(direction, "gap")
        rarer = [f"{side} <A> [,] $gap"] * 2 + [f"<D> [away] from <A> [,] $after_anchor.{direction}"]
        template = rng.choice([f"<D> {side} <A>"] * 3 + rarer)
        return Destination(place, say(rng, template, A=anchor, D=_distance(rng)))
    if roll < 0.34 and direction in _SIDES:
        return Destination(
            place, say(rng, f"{{$sides.near|$sides.near|,|near|at}} <A> [,] $after_anchor.{direction}", A=anchor)
        )
    if roll < 0.36 and direction in ("left", "right"):
        return Destination(place, say(rng, f"$its_side.{direction}", A=anchor))
    if roll < 0.41:
        ending = f"{{{side} it|$after_anchor.{direction}}}" if direction in _SIDES else f"{side} it"
        return Destination(place, say(rng, ending), "$anchor_first", anchor)
    if roll < 0.43 and direction in _SIDES:
        opposite = next(name for name in _SIDES if COMPASS[name] == tuple(-sign for sign in COMPASS[direction]))
        return Destination(
            place,
            say(rng, f"{{so that|so|such that}} <A> {{is|ends up|sits}} $sides.{opposite} it", A=anchor),
            "$put <S> <P>",
        )
    if roll < 0.45 and direction in _SIDES:
        wrong = rng.choice([other for other in _SIDES if other != direction])
        return Destination(
            place, say(rng, f"{{{side} <A> [,] not $sides.{wrong} it|not $sides.{wrong} but {side} <A>}}", A=anchor)
        )
    if roll < 0.47 and direction in _SIDES:
        wrong = rng.choice([other for other in _SIDES if other != direction])
        return Destination(place, say(rng, f"$sides.{wrong} <A> [,] $oops [,] {side} it", A=anchor))
    slip = _slipped(rng, "sides", direction, anchor)
    return Destination(place, slip + say(rng, f"{{$exactly|$exactly|$exactly|$exactly|$a_bit}} {side} <A>", A=anchor))


def _any_side(mentions: Mentions) -> Destination:
    rng = mentions.rng
    magnitude, template = rng.choice(
        [(_TOUCHING, "$sides.near <A>")] * 4
        + [(_NEARBY, "$nearby <A>")] * 2
        + [("gap", "{<D> [away] from <A>|$sides.near <A> [,] $gap}")]
    )
    words = say(rng, template, A=_anchor(mentions), D=_distance(rng))
    return Destination(Place("anchor", "any_side", _along("any_side", magnitude)), words)


def _on(mentions: Mentions) -> Destination:
    if mentions.scene.flat:
        raise UnclearError
    anchor, rng = _anchor(mentions, containers=False), mentions.rng
    words = _slipped(rng, "sides", "on", anchor) + say(
        rng, "{$exactly $onto|$exactly $onto|$exactly $onto|$onto|$onto|$onto|$onto|$sides.in|into} <A>", A=anchor
    )
    return Destination(Place("anchor", "centre", raised=True), words, rng.choice(["$move", "$move", "$stack"]), anchor)


def _in(mentions: Mentions) -> Destination:
    anchor, rng = _anchor(mentions, containers=True), mentions.rng
    words = _slipped(rng, "sides", "in", anchor) + say(rng, "{$into|$into|$into|$into|on|onto} <A>", A=anchor)
    return Destination(Place("anchor", "centre", raised=True), words, rng.choice(["$move"] * 5 + ["$fill"]), anchor)


def _between(mentions: Mentions) -> Destination:
    rng = mentions.rng
    first = _anchor(mentions, elaborate=0.1)
    pair = mentions.phrases["anchor"]
    if len(pair.fits) == 2 and not pair.any_one and pair.key == pair.relation == pair.group == "none":
        mentions.phrases["second"] = pair
        names = [Piece(text, tags | {"second": "name"}) for text, tags in first if tags.get("anchor") == "name"]
        if len(names) < len(first) - 1 or not names:
            raise UnclearError
        plural = pluralised(names)
        return Destination(Place("between"), say(rng, "$between the [two] <A>", A=plural))
    second = _anchor(mentions, "second", elaborate=0.1)
    return Destination(Place("between"), say(rng, "$between") + coordinated(rng, first, second))


def _crossing(mentions: Mentions) -> Destination:
    rng = mentions.rng
    first, second = _anchor(mentions, elaborate=0), _anchor(mentions, "second", elaborate=0)
    frame, template = rng.choice(
        [
            ("anchor/second", "$sides.column <A> and $sides.row <B>"),
            ("second/anchor", "$sides.row <A> and $sides.column <B>"),
        ]
    )
    return Destination(Place(frame, "centre"), say(rng, template, A=first, B=second))


def _shift(mentions: Mentions) -> Destination:
    rng = mentions.rng
    direction = rng.choice(_SIDES * 8 + _CORNERS)
    way, roll = f"$ways.{direction}", rng.random()
    if roll < 0.13:
        x, y = rng.choice(_SIDES[:2]), rng.choice(_SIDES[2:])
        legs = [
            say(rng, f"{{<D> $ways.{side}|$ways.{side} [by] <D>}}", D=_distance(rng, axis))
            for side, axis in ((x, "x"), (y, "y"))
        ]
        rng.shuffle(legs)
        words = say(rng, "<A> {and|and|,|and then|then} <B>", A=legs[0], B=legs[1])
        return Destination(Place("self", f"{y}_{x}", ("centre", "centre")), words, "$shift")
    if roll < 0.23:
        return Destination(
            Place("self", direction, _along(direction, 0)), say(rng, f"{{$a_bit {way}|{way} $a_bit}}"), "$shift"
        )
    if roll < 0.27:
        return Destination(Place("self", direction, _along(direction, STEPS.index(1.5))), say(rng, way), "$shift")
    distance = _distance(rng, unit="spaces" if roll < 0.31 else None)
    magnitudes = _along(direction, "centre" if direction in _SIDES else "diagonal")
    if roll > 0.93:
        return Destination(
            Place("self", direction, magnitudes),
            say(rng, f"a <D> {{push|nudge|shove|shift|move}} {way}", D=distance),
            "{give <S> <P>|<S> {needs|gets} <P>}",
        )
    words = say(
        rng,
        f"{{<D> <X> {way}|<D> <X> {way}|by <D> <X> {way}|<X> {way} [by] <D>|<X> {way} [,] <D>}}",
        D=distance,
        X=_slipped(rng, "ways", direction, []),
    )
    return Destination(Place("self", direction, magnitudes), words, "$shift")


def _towards(mentions: Mentions) -> Destination:
    rng = mentions.rng
    direction, way = rng.choice(
        [
            ("right", "{towards|toward|closer to|nearer to|in the direction of}"),
            ("left", "{away from|further from|further away from}"),
        ]
    )
    magnitude, amount = rng.choice([("centre", _distance(rng))] * 3 + [(0, say(rng, "$a_bit"))])
    # A plain "5 cm away from" names a gap, not a displacement.
    late = "{further from|further away from|farther from}" if direction == "left" and magnitude else way
    words = say(rng, f"{{<D> {late} <A>|<D> {late} <A>|{way} <A> by <D>}}", A=_anchor(mentions), D=amount)
    return Destination(Place("towards", direction, (magnitude, None)), words, "$shift")


def _on_table(mentions: Mentions) -> Destination:
    rng = mentions.rng
    side, corner = rng.choice(_SIDES), rng.choice(_CORNERS)
    y, x = corner.split("_")
    edge = f"$edges.{side} {{edge|edge|edge|border|end}} $of_table"
    slid = "table/self" if side in ("left", "right") else "self/table"
    options: list[tuple[float, str, str, int | str, str]] = [
        (6, "table", "centre", 0, "$middle"),
        (8, "table", corner, _EDGE, f"$at $corners.{corner} $of_table"),
        (3, "table", side, _EDGE, f"{{at|to|on|by|against|up against|along|near|next to|over to}} {edge}"),
        (1, "table", side, _EDGE, f"{{in|at|to}} the {{middle|centre|center}} of {edge}"),
        (2.5, "table", side, _SIDE, f"{{on|to|at|over on}} $edges.{side} {{side|side|half|part}} $of_table"),
        (0.7, "table", side, _SIDE, f"{{at|to|on}} $edges.{side} of the table"),
        (1, "table", side, _SIDE, f"$regions.{side}"),
        (0.8, "self", "centre", 0, "{on|onto|back on|down on|somewhere on|anywhere on} the {table|table|desk}"),
        (1.2, slid, side, _EDGE, f"{{all the way|as far as possible|as far as it goes}} $ways.{side}"),
        (1.5, slid, side, "gap", f"<D> [away|in] from {edge}"),
        (1.2, "table", side, "centre", f"<D> $sides.{side} the {{centre|center|middle}} $of_table"),
        (
            0.7,
            "table",
            corner,
            "gap",
            f"{{<X> from $edges.{x} edge and <Y> from $edges.{y} edge"
            f"|<Y> from $edges.{y} edge and <X> from $edges.{x} edge}}",
        ),
    ]
    _, frame, direction, magnitude, template = rng.choices(options, [option[0] for option in options])[0]
    words = say(rng, template, D=_distance(rng), X=_distance(rng, "x"), Y=_distance(rng, "y"))
    return Destination(
        Place(frame, direction, (None, None) if direction == "centre" else _along(direction, magnitude)), words
    )


_KINDS: dict[Callable[[Mentions], Destination], float] = {
    _beside: 33,
    _any_side: 10,
    _on: 10,
    _in: 14,
    _between: 7,
    _crossing: 1.5,
    _shift: 13,
    _towards: 2.5,
    _on_table: 14,
}
