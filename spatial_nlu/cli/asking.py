"""Questions at the terminal."""

import sys


def answer(question: str) -> str | None:
    """In lower case; None at the end of the input."""
    print(question, end=" ", file=sys.stderr, flush=True)
    return line.strip().lower() if (line := sys.stdin.readline()) else None


def agrees(question: str) -> bool:
    return answer(f"{question} [y/N]") in ("y", "yes")
