"""Which of the words in the room are meant for the robot."""

import re
import time
from collections import deque

from rapidfuzz import fuzz

from spatial_nlu.world.errors import InputError

_ALARMS = frozenset(("stop", "halt", "freeze"))
_GREETINGS = frozenset(("hey", "hi", "ok", "okay", "hello", "uh", "um", "so", "a"))
_AWAKE_SECONDS = 6.0  # after the wake word alone
_ECHO_SECONDS = 20.0
_ALIKE = 80


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.casefold())


class Gate:
    """With no wake word, only the talk button opens it. A stop always passes."""

    def __init__(self, wake_word: str) -> None:
        self._wake = _words(wake_word)
        if wake_word and not self._wake:
            raise InputError(f"The wake word {wake_word!r} has no letters.")
        self._replies: deque[tuple[float, str]] = deque(maxlen=4)
        self._awake_until = 0.0

    def robot_said(self, reply: str) -> None:
        self._replies.append((time.monotonic(), " ".join(_words(reply))))

    def _recent_replies(self) -> list[str]:
        return [reply for at, reply in self._replies if time.monotonic() - at < _ECHO_SECONDS]

    def is_alarm(self, text: str, was_speaking: bool = False) -> bool:
        """Anywhere in the sentence, since to halt in error costs little; but not the robot's own."""
        own = {word for reply in self._recent_replies() for word in reply.split()} if was_speaking else set()
        return bool(_ALARMS.intersection(_words(text)) - own)

    def admit(self, text: str, is_addressed: bool, was_speaking: bool = False) -> str | None:
        """The instruction in what was heard. `is_addressed`: by the button, or as a recording that was sent."""
        if self.is_alarm(text, was_speaking):
            return "stop"
        said = " ".join(_words(text))
        if not said or was_speaking or any(fuzz.ratio(said, reply) > 90 for reply in self._recent_replies()):
            return None
        is_awake, self._awake_until = time.monotonic() < self._awake_until, 0.0
        rest = self._after_wake_word(text)
        if rest == "":
            self._awake_until = time.monotonic() + _AWAKE_SECONDS
            return None
        return rest or (text if is_addressed or is_awake else None)

    def _after_wake_word(self, text: str) -> str | None:
        found = list(re.finditer(r"[\w']+", text))
        for start in range(min(2, len(found)) if self._wake else 0):
            heard = found[start : start + len(self._wake)]
            is_opening = start == 0 or found[0][0].casefold() in _GREETINGS
            if (
                is_opening
                and fuzz.ratio(" ".join(word[0] for word in heard).casefold(), " ".join(self._wake)) >= _ALIKE
            ):
                return text[heard[-1].end() :].lstrip(" ,.:;!?-")
        return None
