"""The marks that the reader should give each word, from a template's notation."""

from dataclasses import dataclass, replace

from spatial_nlu.grounding.words import Word, split_words
from spatial_nlu.training.wording import Pieces

ANY = ""  # a mark that is not trained


@dataclass
class Marked:
    word: Word
    opens: str = "nothing"
    role: str = ANY
    sense: str = ANY
    kind: str = "other"
    link: str = "and"
    flag: str = ""
    whole: str = ANY


def read_marks(pieces: Pieces) -> list[Marked]:
    """Reads the marks that tasks.yaml explains."""
    words: list[Marked] = []
    role, outer, opens, first, link, kind, is_quoted = "none", "none", "nothing", 0, "and", "other", False
    for text, _ in pieces:
        if text == '"':
            is_quoted = not is_quoted
            role, opens = ("meaning", "phrase" if opens == "nothing" else opens) if is_quoted else ("none", opens)
        elif text[0] in "#=@+()" and is_quoted:
            continue
        elif text[0] == "#":
            role, opens, first, link = "none", "clause", len(words), text[1:]
        elif text[0] == "=":
            kind = text[1:]
            words[first:] = [replace(word, kind=kind) for word in words[first:]]
        elif text[0] in "@+()":
            outer = role if text == "(" else outer
            role = {"+": role, "(": "mark", ")": outer, "@": "none"}.get(text, text[1:])
            opens = "phrase" if opens != "clause" and text not in "@)" else opens
            opens = "nothing" if opens == "phrase" and role in ("none", "place", "shape") else opens
        else:
            spelling, tilde, mark = text.partition("~")
            sense, _, flag = mark.partition("!")
            for word in split_words(spelling):
                words.append(Marked(word, opens, role, "none", kind, link, flag))
                opens = "nothing"
            if tilde and len(words) > first:
                _give_sense(words[first:], sense or spelling)
    return [replace(word, sense=ANY) if word.role in ("meaning", "free") else word for word in words]


def _give_sense(clause: list[Marked], sense: str) -> None:
    if sense in ("links", "strays"):  # of every word so far
        for word in clause:
            is_taken = word.sense == "none" or sense == "strays"
            word.sense = sense.removesuffix("s") if is_taken else word.sense
    else:
        clause[-1].sense = sense
