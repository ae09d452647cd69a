"""The examples in the manual, as they stand on its pages.

A test takes a command or a file with `example` or `examples`, by a literal part of its text. test_docs.py finds those
calls, and fails for any example that no test takes.
"""

import itertools
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = {
    path: MarkdownIt().enable("table").parse(path.read_text())
    for path in sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("models/*.md")])
}
_REPORT, _GENERATED = "figures.md", "speed.md"  # what the one quotes is data; the other names what it has just run
_COMMAND = re.compile(r"(spatial-nlu|make|pip|python|ros2|torchrun) (?!the )")


class Example(NamedTuple):
    """`kind` is a fenced block's language, `inline` for a command in prose, or `said`. Each line of `sh` is one."""

    page: str
    kind: str
    text: str

    @property
    def words(self):
        return shlex.split(self.text)

    @property
    def arguments(self):
        """Those that the command line's parser gets."""
        return self.words[self.words.index("spatial_nlu" if "-m" in self.words else "spatial-nlu") + 1 :]


def spans(tokens):
    return [span for token in tokens if token.type == "inline" for span in token.children]


def _blocks(tokens):
    for token in tokens:
        if token.type == "fence" and token.info == "sh":
            lines = re.sub(r"\\\n *", "", token.content).splitlines()
            yield from (("sh", line.split(" # ")[0].strip()) for line in lines if line)
        elif token.type in ("fence", "code_block"):
            yield token.info, token.content


def _inline_commands(tokens):
    """A table's heading may open a command with dots, which each row's first cell completes."""
    opening = ""
    for row, cell, token in zip(tokens, tokens[1:], tokens[2:], strict=False):
        codes = [span.content for span in spans([token]) if span.type == "code_inline"]
        if row.type == "tr_open" and cell.type == "th_open":
            opening = codes.pop(0).removesuffix("...") if codes and codes[0].endswith(" ...") else ""
        elif row.type == "tr_open" and opening and codes:
            codes[0] = opening + codes[0]
        yield from (("inline", code) for code in codes if _COMMAND.match(code))


def _utterances(tokens):
    """They stand in quotation marks. Words that are only mentioned are in italics."""
    for token in tokens:
        prose = "".join(span.content if span.type == "text" else " " for span in spans([token]))
        yield from (("said", text) for text in re.findall('"(.*?)"', prose))
    codes = (span.content for span in spans(tokens) if span.type == "code_inline")
    yield from (("said", code) for code in codes if " the " in code and not _COMMAND.match(code))


EXAMPLES = [
    Example(str(path.relative_to(ROOT)), kind, text)
    for path, tokens in PAGES.items()
    if path.name != _GENERATED
    for kind, text in itertools.chain(
        _blocks(tokens), _inline_commands(tokens), () if path.name == _REPORT else _utterances(tokens)
    )
]


def of_kind(*kinds):
    """One for each text."""
    return list({one.text: one for one in EXAMPLES if one.kind in kinds}.values())


def examples(part):
    found = {one.text: one for one in EXAMPLES if one.kind != "said" and part in one.text}
    assert found, f"No page has {part!r}."
    return list(found.values())


def example(part):
    """The one that is this, or else the only one that has it."""
    found = [one for one in examples(part) if one.text == part] or examples(part)
    assert len(found) == 1, f"{part!r} is in each of {found}."
    return found[0]
