"""The console's web server: one static page, and one WebSocket to each browser."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Protocol

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import Field

from spatial_nlu.console.access import Access
from spatial_nlu.console.news import Newsroom, Page
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.records import Record

_PAGE = Path(__file__).with_name("page")
_MAX_MESSAGE = 4_000_000  # a minute of sound
_TOKEN_SECONDS = 10
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_Share = Annotated[float, Field(ge=0, le=1)]


class Action(Record):
    """What a browser asks for. A click is in shares of the camera's picture; a point is on the table, in metres."""

    kind: Literal["hello", "say", "stop", "click", "point", "confirm"]
    text: str = ""
    id: str = ""
    click: tuple[_Share, _Share] = (0, 0)
    point: tuple[float, float] = (0, 0)
    is_on: bool = True


class Cell(Protocol):
    """Neither method may wait."""

    def act(self, action: Action) -> None: ...

    def hear(self, recording: bytes) -> None: ...


class Server:
    """It runs on a thread of its own. `tell` and `note` may be called from any."""

    def __init__(self, access: Access, cell: Cell) -> None:
        self._access, self._cell, self._loop = access, cell, asyncio.new_event_loop()
        self._newsroom = Newsroom()
        application = web.Application(middlewares=[self._guard])
        application.router.add_get("/socket", self._socket)
        application.router.add_get("/{name:[a-z.]*}", self._file)
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        except InputError:
            self.close()
            raise
        host = f"[{access.host}]" if ":" in access.host else access.host
        self.address = f"{access.scheme}://{host}:{self._runner.addresses[0][1]}/"

    @property
    def is_watched(self) -> bool:
        return bool(self._newsroom.pages)

    def tell(self, **news: Any) -> None:
        self._loop.call_soon_threadsafe(self._newsroom.tell, news)

    def note(self, line: dict[str, Any]) -> None:
        """Add to the conversation's history."""
        self._loop.call_soon_threadsafe(self._newsroom.note, line)

    def close(self) -> None:
        async def end() -> None:
            await asyncio.gather(*(page.socket.close(code=WSCloseCode.GOING_AWAY) for page in self._newsroom.pages))
            await self._runner.cleanup()

        asyncio.run_coroutine_threadsafe(end(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _listen(self) -> None:
        host, port = self._access.host, self._access.port
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port, ssl_context=self._access.tls()).start()
        except OSError as error:
            raise InputError(f"The console cannot listen on port {port} of {host}: {error.strerror}") from None

    @web.middleware
    async def _guard(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        if not self._access.admits_host(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="The console answers only to a loopback name.")
        return await handler(request)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        path = _PAGE / (request.match_info["name"] or "index.html")
        if not path.is_file():
            raise web.HTTPNotFound
        return web.FileResponse(path, headers=_HEADERS)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not self._access.admits_origin(request.headers.get("Origin"), request.host):
            raise web.HTTPForbidden(text="Only the console's own page may connect.")
        socket = web.WebSocketResponse(heartbeat=5, max_msg_size=_MAX_MESSAGE, compress=False, timeout=1)
        await socket.prepare(request)
        try:
            hello = Action.from_json(await socket.receive_str(timeout=_TOKEN_SECONDS))
        except (InputError, TimeoutError, TypeError):
            hello = None
        if hello is None or not self._access.admits_token(hello.text):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
            return socket
        self._newsroom.admit(page := Page(socket))
        informing = asyncio.create_task(page.keep_informed())
        try:
            async for message in socket:
                try:
                    if message.type == WSMsgType.BINARY:
                        self._cell.hear(message.data)
                    elif message.type == WSMsgType.TEXT:
                        self._cell.act(Action.from_json(message.data))
                except InputError as error:
                    await socket.send_json({"error": str(error)})
        finally:
            self._newsroom.pages.discard(page)
            informing.cancel()
        return socket
