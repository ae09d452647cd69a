"""A training example: words, a scene, and what is known of the answer."""

from dataclasses import dataclass, field

from spatial_nlu.world.scene import Point, Scene


@dataclass
class Choices:
    """What a noun phrase says, in the terms of `grounding.meaning`, and the objects that fit it."""

    relation: str = "none"
    group: str = "none"
    key: str = "none"
    ordinal: int = 0
    denied: bool = False
    any_one: bool = False
    fits: list[int] = field(default_factory=list)


@dataclass
class Place:
    """A magnitude is an index into STEPS, the name of a measure for a distance in the text, or None if unused."""

    frame: str
    direction: str | None = None
    magnitudes: tuple[int | str | None, int | str | None] = (None, None)
    raised: bool = False


@dataclass
class Parse:
    """The whole meaning of a generated sentence. `marks` gives the tags of each span of the text."""

    intent: str
    phrases: dict[str, Choices] = field(default_factory=dict)
    place: Place | None = None
    marks: list[tuple[int, int, dict[str, str]]] = field(default_factory=list)
    use_kin: bool = True


@dataclass
class Example:
    """People's examples have a `source` and perhaps an `end`; generated ones have a `parse`."""

    scene: Scene
    text: str
    source: int = 0
    end: Point | None = None
    parse: Parse | None = None
