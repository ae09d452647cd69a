"""What the open pages have been told, and what each has yet to be sent."""

import asyncio
import contextlib
from collections import deque
from typing import Any

from aiohttp import web
from pydantic_core import to_json

HISTORY = 200  # lines


class Page:
    """A slow one is sent only the newest of each kind of news, and never holds up the rest."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self._news: dict[str, bytes] = {"admitted": b"true"}
        self._lines: deque[bytes] = deque(maxlen=HISTORY)
        self._has_news = asyncio.Event()

    def add(self, news: dict[str, bytes], lines: list[bytes]) -> None:
        self._news |= news
        self._lines += lines
        self._has_news.set()

    async def keep_informed(self) -> None:
        with contextlib.suppress(ConnectionError):
            while await self._has_news.wait():
                self._has_news.clear()
                news, self._news = self._news, {}
                if self._lines:
                    news["lines"] = b"[%b]" % b",".join(self._lines)
                    self._lines.clear()
                if picture := news.pop("picture", None):
                    await self.socket.send_bytes(picture)
                if news:
                    members = b",".join(b'"%b":%b' % (kind.encode(), value) for kind, value in news.items())
                    await self.socket.send_str(f"{{{members.decode()}}}")


class Newsroom:
    """News is encoded once, however many pages are open, and is sent only if it has changed."""

    def __init__(self) -> None:
        self.pages: set[Page] = set()
        self._news: dict[str, bytes] = {}
        self._lines: deque[bytes] = deque(maxlen=HISTORY)

    def admit(self, page: Page) -> None:
        self.pages.add(page)
        page.add(self._news, list(self._lines))

    def tell(self, news: dict[str, Any]) -> None:
        encoded = {kind: value if kind == "picture" else to_json(value) for kind, value in news.items()}
        if changed := {kind: value for kind, value in encoded.items() if value != self._news.get(kind)}:
            self._news |= changed
            for page in self.pages:
                page.add(changed, [])

    def note(self, line: dict[str, Any]) -> None:
        self._lines.append(encoded := to_json(line))
        for page in self.pages:
            page.add({}, [encoded])
