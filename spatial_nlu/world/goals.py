"""What a sentence asks for, before any of it is matched to the table. The reader and a language model both make it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from spatial_nlu.world.records import Record
from spatial_nlu.world.scene import MAX_METRES, MAX_OBJECTS

MAX_GOALS = 40
SAME_SHAPE = "copy"  # the shape of "build another one"

Work = Literal[
    "put", "state", "pick", "swap", "sort", "build", "clear", "remove", "dismantle", "finish", "extend",
    "tidy", "arrange", "find", "keep", "wait", "undo", "do", "test", "estimate", "nothing",
]  # fmt: skip
MOVES = ("put", "state", "pick")
Talk = Literal["define", "forget", "explain", "recognise", "portray", "fragment", "other"]
Link = Literal[
    "and", "after_last", "before_last", "after_next", "before_next", "first", "finally", "if_next", "if_last", "else"
]
Trait = Literal[
    "it", "this", "rest", "half", "big", "small", "tall", "short", "odd", "even", "stacked", "loose", "empty", "alike",
    "biggest", "smallest", "tallest", "shortest", "leftmost", "rightmost", "frontmost", "backmost", "highest", "lowest",
    "nearest", "furthest",
]  # fmt: skip
Relation = Literal[
    "left", "right", "front", "behind", "on", "in", "under", "near", "far", "touching", "between", "around", "at",
    "with", "aligned", "middle", "corner", "edge", "table", "there", "aside", "matching", "mismatched", "separate",
]  # fmt: skip
Key = Literal["size", "height", "width", "number", "colour", "kind", "alphabet", "rainbow"]
End = Literal["left", "right", "front", "behind", "top", "bottom", "middle", "first", "last"]
Count = Annotated[int, Field(ge=0, le=MAX_OBJECTS + 1)]


class Things(Record):
    """A noun phrase. An object must fit one word of each list in `names`, and none of `not_names`.

    `amount` is "one" for "the block", "any" for "a block" or "three blocks", and "all" for "the blocks". `counts` and
    `numbers` are the least and the most: of how many there are, and of the number on each. `place` is where they are,
    and `shape` what they make up, as in "the tower".
    """

    words: str = ""
    names: list[Annotated[list[str], Field(min_length=1)]] = []
    not_names: list[str] = []
    amount: Literal["one", "any", "all"] = "one"
    counts: tuple[Count, Count] | None = None
    numbers: tuple[int, int] | None = None
    traits: list[Trait] = []
    shape: str = ""
    place: "Place | None" = None

    def every(self) -> "Things":
        return self.model_copy(update={"amount": "all"})


class Place(Record):
    """With nothing to be `of`, it is a part of the table, or, given a `distance` in metres, a way to go."""

    relations: list[Relation] = []
    of: list[Things] = []
    distance: Annotated[float, Field(ge=0, le=MAX_METRES)] | None = None
    is_denied: bool = False


class Pin(Record):
    """These take the next free positions of a shape, counting from that end."""

    end: End
    things: Things


class Goal(Record):
    """One clause, in its `words`. `link` ties it to the last clause or to the next one.

    A `shape` is built `copies` times, of `count` parts each or to so many `levels`, in the order of its `key` from its
    `start`. In a lesson, `term` is given a `meaning`. `unread` words are those that were not understood;
    of those, the `strays` are known to be no part of a move. The sense of the `guesses` was taken from similar words.
    """

    kind: Work | Talk
    words: str = ""
    link: Link = "and"
    things: list[Things] = []
    but: list[Things] = []
    place: Place | None = None
    shape: str = ""
    copies: Count | None = None
    count: Count | None = None
    levels: Count | None = None
    key: Key | None = None
    is_falling: bool | None = None
    start: End | None = None
    pins: list[Pin] = []
    seconds: Annotated[float, Field(ge=0)] | None = None
    is_denied: bool = False
    is_alternative: bool = False  # it is joined to the last by "or"
    ends_sentence: bool = False
    term: Things | None = None
    meaning: str = ""
    unread: list[str] = []
    strays: list[str] = []
    guesses: list[str] = []


class Task(Record):
    """`confidence` is that of the reader's least sure mark, and `is_one_move` the chance that it is only that."""

    goals: Annotated[list[Goal], Field(max_length=MAX_GOALS)]
    confidence: float = 1.0
    is_one_move: float = 0.0

    def worded(self) -> "Task":
        """With words for each phrase and clause that has none, so that replies can speak of them."""

        def filled(value: Any) -> Any:
            if isinstance(value, list):
                return [filled(one) for one in value]
            if not isinstance(value, dict):
                return value
            words = value.get("kind") or " ".join(["the", *(" or ".join(some) for some in value.get("names", ()))])
            return {key: filled(one) or words if key == "words" else filled(one) for key, one in value.items()}

        return Task.parse(filled(self.model_dump()))
