"""A section of the page of speeds."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

WIDTH = 120


class Section(NamedTuple):
    """`rows` begins with the table's header."""

    title: str
    method: str
    rows: Sequence[Sequence[str]]
    remark: str = ""

    def __str__(self) -> str:
        header, *rows = (f"| {' | '.join(row)} |" for row in self.rows)
        table = "\n".join([header, "|---" * len(self.rows[0]) + "|", *rows])
        parts = f"## {self.title}", paragraph(self.method), table, paragraph(self.remark)
        return "\n\n".join(filter(None, parts))


def paragraph(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), WIDTH, break_long_words=False, break_on_hyphens=False)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s" if seconds >= 10 else f"{seconds:.2f} s"
    return f"{1000 * seconds:.0f} ms" if seconds >= 0.01 else f"{1000 * seconds:.1f} ms"
