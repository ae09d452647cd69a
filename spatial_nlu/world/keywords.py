"""The few utterances that are recognised by their words, without waiting for a model."""

import re
from typing import Literal

from spatial_nlu.world.messages import Control

Keyword = Control | Literal["yes", "no"]

_PADDING = re.compile(
    r"\b(?:please|right now|right away|all right|^right|now|robot|arm|the|hey|just|then"
    r"|thanks|thank you|immediately|can you|could you)\b"
)
_PHRASES: dict[Keyword, str] = {
    "stop": r"(?:no )*(?:wait|hold on|hold it|hang on|pause|do(?:n't| not) move"
    r"|cancel(?: that)?|never ?mind|forget it)",
    "resume": r"resume|continue|carry on|go on|keep going|proceed",
    "home": r"(?:(?:go|return|move) )?(?:back )?(?:to )?home(?: position)?",
    "release": r"release(?: it)?|let (?:it )?go(?: of it)?|drop it|open (?:gripper|fingers)",
    "put_down": r"(?:put|set) it (?:down|back)",
    "faster": r"(?:(?:go|move) )?(?:a (?:bit|little) )?(?:faster|quicker)|speed up",
    "slower": r"(?:(?:go|move) )?(?:a (?:bit|little) )?(?:slower|more slowly)|slow down",
    "enable": r"enable",
    "disable": r"disable",
    "yes": r"(?:(?:yes|yeah|yep|sure|ok|okay|correct|do it|go ahead|that's it|that's right) ?)+",
    "no": r"(?:(?:no|nope|neither|none|wrong|not that|not there) ?)+",
}
# A sentence that opens with one of these is a stop, whatever follows: to halt in error costs little.
_ALARM = re.compile(r"(?:(?:no|oh|ok|okay|wait|whoa|emergency) )*(?:stop|stopp|halt|freeze|abort)\b")


def _plain(text: str) -> str:
    return " ".join(_PADDING.sub("", " ".join(re.findall(r"[\w']+", text.casefold().replace("\u2019", "'")))).split())


def is_retraction(text: str) -> bool:
    """The one stop that, after a move, means undo."""
    return _plain(text).endswith("cancel that")


def keyword(text: str) -> Keyword | None:
    plain = _plain(text)
    if _ALARM.match(plain):
        return "stop"
    return next(
        (name for name, pattern in _PHRASES.items() if re.fullmatch(f"(?:ok |okay )?(?:{pattern})", plain)), None
    )
