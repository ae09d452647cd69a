"""Random scenes for generated instructions."""

import string
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from spatial_nlu.grounding.lexicon import SYNONYMS
from spatial_nlu.training.corpora import LOGOS
from spatial_nlu.world.scene import WALL, Scene, SceneObject

COLORS = ["red", "green", "blue", "yellow"] * 3 + "orange purple pink cyan brown black white gray magenta".split()
MATERIALS = "wooden metal plastic steel glass rubber striped foam ceramic paper spare broken shiny fluffy".split()
_AWKWARD = (
    "watering can,top hat,left glove,back plate,spark plug,test tube,place mat,drop cloth,side panel,end cap,pick axe,"
    "corner bracket,center punch,set square,stop sign,tea bag,ice cube,cup holder,bottle cap,pencil case,"
    "bar of soap,roll of tape,deck of cards,salt shaker,first aid kit,power bank,spirit level,orange juice,gold bar,"
    "inner tube,long nose pliers,paper towel,toy truck,sugar cube,glue stick,coffee pod,lunch box,hard drive"
).split(",")
THINGS = list(SYNONYMS)
_SHAPES = {
    "bowl": "bowl",
    "basket": "bowl",
    "bin": "bowl",
    "bucket": "bowl",
    "tray": "tray",
    "card": "card",
    "ball": "sphere",
}
_SHAPES |= dict.fromkeys(("cup", "mug", "can", "bottle", "cylinder", "jar"), "cylinder")

_MARKS: list[Sequence[int | str]] = [*[range(1, 21)] * 6, range(1, 100), string.ascii_lowercase[:14]]

Spec = dict[str, Any]


def _palette(rng: Random, *palettes: Sequence[str | None]) -> Sequence[str | None]:
    return rng.choice(palettes)


def _from_pool(rng: Random) -> Random:
    """Odd names come from a pool of a few hundred, so that their embeddings stay cached."""
    return Random(rng.randrange(400))


def made_up_word(rng: Random) -> str:
    rng = _from_pool(rng)
    return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(2, 3))) + rng.choice(
        "xnlkt"
    )


def _spec(rng: Random, label: str, color: str | None, width: float, cube: bool = True) -> Spec:
    shape = _SHAPES.get(label, "box")
    size = (width, width, width)
    if shape in ("bowl", "tray"):
        width = rng.uniform(0.09, 0.16)
        size = (width, width * (0.75 if shape == "tray" else 1), 0.03)
    elif not cube:
        size = (width * rng.uniform(0.7, 1.6), width * rng.uniform(0.7, 1.2), width * rng.uniform(0.4, 1.8))
    return {"label": label, "color": color, "shape": shape, "size": size}


def _containers(rng: Random) -> list[Spec]:
    return [
        _spec(rng, rng.choice(["bowl", "bowl", "tray"]), rng.choice(COLORS), 0)
        for _ in range(rng.choice([0, 1, 1, 2, 3]))
    ]


def _coloured(rng: Random) -> list[Spec]:
    palette = [rng.choice(COLORS) for _ in range(rng.randint(2, 9))]
    widths = rng.choice([[0.04], [0.03, 0.05], [0.025, 0.03, 0.035, 0.04, 0.045, 0.05, 0.06]])
    labels = rng.choice([["block"]] * 5 + [["cube"], ["block", "cylinder", "ball", "card"]])
    count = rng.randint(2, 10)
    return _containers(rng) + [
        _spec(rng, rng.choice(labels), rng.choice(palette), rng.choice(widths)) for _ in range(count)
    ]


def _numbered(rng: Random) -> list[Spec]:
    noun = rng.choice(["block"] * 8 + ["cube", "card", "box", "part", "bottle"])
    marks = rng.choice(_MARKS)
    palette = _palette(rng, [None], ["white"], COLORS)
    blocks = [
        _spec(rng, f"{noun} {mark}", rng.choice(palette), 0.04) for mark in rng.sample(list(marks), rng.randint(3, 12))
    ]
    return (_containers(rng) if rng.random() < 0.4 else []) + blocks


def _logos(rng: Random) -> list[Spec]:
    names = rng.sample(LOGOS, 7) if rng.random() < 0.5 else [made_up_word(rng) for _ in range(7)]
    return _containers(rng) + [_spec(rng, f"{name} block", None, 0.04) for name in names]


def _odd_names(rng: Random) -> list[Spec]:
    """Names that share words with each other, and with commands."""
    pool = _from_pool(rng)
    ranks, suits = "ace king queen jack ten nine".split(), "spades hearts clubs diamonds".split()
    families = [
        [f"{rank} of {suit}" for rank in ranks for suit in suits],
        [f"m{size} {part}" for size in (3, 4, 6, 8) for part in ("bolt", "nut", "washer", "screw")],
        [f"{color} {thing}" for color in COLORS[-9:] + COLORS[:4] for thing in pool.sample(THINGS, 2)],
        _AWKWARD,
        _AWKWARD,
    ]
    return _containers(rng) + [
        _spec(rng, name, None, rng.uniform(0.03, 0.06), False) for name in rng.sample(rng.choice(families), 6)
    ]


def _household(rng: Random) -> list[Spec]:
    def label() -> str:
        thing, pool = rng.choice(THINGS), _from_pool(rng)
        compound = f"{pool.choice(MATERIALS * 20 + THINGS)} {pool.choice(THINGS)}"
        odd = [made_up_word(rng), compound, compound, rng.choice([thing, *SYNONYMS[thing]])]
        return rng.choice([thing] * 7 + odd)

    kinds = [label() for _ in range(rng.randint(3, 8))]
    labels = kinds + rng.choices(kinds[: rng.randint(1, 3)], k=rng.choice([0, 0, 0, 2, 4, 7, 10]))
    palette = _palette(rng, [None], COLORS, [None, *COLORS])
    cube = rng.random() < 0.4
    things = [_spec(rng, name, rng.choice(palette), rng.uniform(0.025, 0.075), cube) for name in labels]
    return (_containers(rng) if rng.random() < 0.4 else []) + things


def _repeated(rng: Random) -> list[Spec]:
    """Many of one kind, then a few others."""
    label, palette = (
        rng.choice(["block", rng.choice(THINGS[:12] + THINGS[60:])]),
        _palette(rng, [None], ["red"], COLORS[:2]),
    )
    many = [_spec(rng, label, rng.choice(palette), rng.uniform(0.03, 0.055)) for _ in range(rng.randint(4, 15))]
    return many + [_spec(rng, rng.choice(THINGS[60:]), None, 0.05) for _ in range(rng.randint(1, 4))]


def _alike(rng: Random) -> list[Spec]:
    palette = _palette(rng, [None], rng.sample(COLORS, 4), rng.sample(COLORS, 4))
    return [_spec(rng, "block", rng.choice(palette), 0.04) for _ in range(rng.randint(6, 15))]


_STOCKS: Sequence[Callable[[Random], list[Spec]]] = (
    [_coloured] * 6 + [_household] * 7 + [_numbered] * 3 + [_alike] * 3 + [_logos, _odd_names]
)


def random_scene(rng: Random, focus: str | None = None) -> Scene:
    """Scattered, in rows, or packed on a lattice; a `focus` of "stacks" or "rows" makes sure of those."""
    specs = _repeated(rng) if focus == "rows" else rng.choice(_STOCKS)(rng)
    if focus == "stacks":
        specs = _containers(rng) + specs
    table = rng.choice([(0.6, 0.4), (0.57, 0.57), (rng.uniform(0.5, 1.2), rng.uniform(0.45, 0.9))])
    flat = rng.random() < 0.15 and focus != "stacks"
    pitch = max(max(spec["size"][:2]) for spec in specs[-2:]) * rng.choice([1.1, 1.25, 1.6, 2])
    style = rng.choice(["scatter", "scatter", "rows", "columns", "lattice"])
    per_line, stacking = rng.randint(3, 6), 0 if flat else rng.choice([0, 0, 0.1, 0.3])
    if focus == "rows":
        style = rng.choice(["rows", "rows", "rows", "columns"])
    elif focus == "stacks":
        stacking = 0.45
    elif rng.random() < 0.5:
        specs.sort(key=lambda spec: (spec["shape"] not in ("bowl", "tray"), spec["label"]))
    placed: list[SceneObject] = []
    for n, spec in enumerate(specs):
        size = spec["size"]
        below = (
            rng.choice(placed) if placed and rng.random() < stacking and spec["shape"] not in ("bowl", "tray") else None
        )
        for attempt in range(30):
            x, y = (rng.uniform(-0.5, 0.5) * (side - extent) for side, extent in zip(table, size, strict=False))
            z = size[2] / 2
            if attempt == 0 and below:
                x, y, z = below.position[0], below.position[1], below.seat + z
            elif attempt < 2 and style in ("rows", "columns") and (not focus or spec["label"] == specs[0]["label"]):
                x, y = (n % per_line - per_line / 2 + 0.5) * pitch, (n // per_line - 1) * pitch * 1.3
                x, y = (x + rng.gauss(0, 0.002), y + rng.gauss(0, 0.003))[:: 1 if style == "rows" else -1]
            elif style == "lattice":
                x, y = round(x / pitch * 0.7) * pitch, round(y / pitch * 0.7) * pitch
            if not any(other is not below and _collide(other, (x, y, z), size) for other in placed):
                placed.append(
                    SceneObject(
                        id=str(n), position=(x, y, z), yaw=rng.choice([0, 0, 0, rng.uniform(-0.7, 0.7)]), **spec
                    )
                )
                break
    rng.shuffle(placed)
    return Scene(table=table, flat=flat, objects=tuple(placed))


def _collide(other: SceneObject, position: tuple[float, float, float], size: tuple[float, ...]) -> bool:
    return all(abs(other.position[k] - position[k]) < (other.size[k] + size[k]) / 2 - WALL for k in range(3))
