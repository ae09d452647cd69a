"""The kinds of thing that an operator says."""

from spatial_nlu.world.records import Record

ANSWERS = ("object", "not_object", "place", "option", "either", "yes", "no", "cancel")
REVISIONS = (
    *("undo", "undo_all", "redo", "retract", "again"),
    *("further", "less", "nudge", "opposite", "side", "correct_object", "correct_place"),
)
QUESTIONS = (
    *("where", "count", "which", "choose", "verify", "exists", "every", "empty", "is_like", "colour"),
    *("distance", "difference", "measure", "fit", "describe", "pointed", "holding", "last", "help"),
)
CONTROLS = ("stop", "resume", "home", "put_down")
ACTS = ("command", "amended", *ANSWERS, *REVISIONS, *QUESTIONS, *CONTROLS, "negated", "several", "chatter")
RELATIONS = (
    *("none", "left", "right", "front", "behind", "on", "in", "under", "around"),
    *("near", "touching", "apart", "overlapping", "between", "middle"),
)
ASPECTS = (
    *("none", "big", "small", "tall", "short", "wide", "narrow", "long", "left", "right", "front", "back"),
    *("high", "low", "near", "far", "first", "second", "third", "last"),
)
# A, B and C name things, in order; in a command, only where they lean on the context. P is a place, or the command
# that is then amended. T is a "there".
TAGS = ("O", "A", "B", "C", "P", "T")


class Act(Record):
    """`words` are the utterance's, spelling mended, and `tags` has one for each."""

    kind: str = "command"
    confidence: float = 1.0
    relation: str = "none"
    aspect: str = "none"
    words: list[str] = []
    tags: list[str] = []

    def said(self, tag: str) -> str:
        return " ".join(word for word, its in zip(self.words, self.tags, strict=True) if its == tag)

    @property
    def rest(self) -> list[str]:
        """The words that name nothing."""
        return self.said("O").split()
