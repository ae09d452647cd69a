"""The console's server, with WebSocket clients on loopback."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from random import Random
from statistics import median
from typing import NamedTuple

import aiohttp

from benchmarks.report import Section, duration
from benchmarks.scenes import scene_of
from spatial_nlu.console import drawings
from spatial_nlu.console.access import Access
from spatial_nlu.console.server import Action, Server
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.messages import Turn

ROUNDS = 15
FILES = ("", "console.css", "console.js", "drawing.js", "microphone.js")


class Load(NamedTuple):
    objects: int = 20
    pages: int = 1
    replies: int = 20


LOADS = {
    "20 objects, 1 page, 20 earlier replies": Load(),
    "200 objects": Load(objects=200),
    "10 pages": Load(pages=10),
    "1,000 earlier replies": Load(replies=1000),
}


class _Echo:
    """A cell that takes no time to reply."""

    def __init__(self) -> None:
        self.server = Server(Access(port=0), self)

    def act(self, action: Action) -> None:
        turn = Turn(id=action.id, text=action.text, status="done", message="I moved the red block.", moves=["1"])
        self.server.note(turn.model_dump(exclude={"objects"}))

    def hear(self, recording: bytes) -> None:
        raise NotImplementedError


async def _until(page: aiohttp.ClientWebSocketResponse, kind: str) -> None:
    while (message := await page.receive()).type == aiohttp.WSMsgType.BINARY or kind not in message.json():
        pass


async def _opened(session: aiohttp.ClientSession, address: str) -> aiohttp.ClientWebSocketResponse:
    for name in FILES:
        async with session.get(address + name, raise_for_status=True) as response:
            await response.read()
    page = await session.ws_connect(f"{address}socket", origin=address.rstrip("/"))
    await page.send_json({"kind": "hello"})
    await _until(page, "admitted")
    return page


async def _median(work: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    return median(times)


async def _times(load: Load, cell: Cell, frame: Frame) -> list[float]:
    rng, echo, lens = Random(8), _Echo(), drawings.Lens(cell.camera, frame)
    server, scenes = echo.server, [scene_of(load.objects, False, rng) for _ in range(ROUNDS + 1)]
    said = Action(kind="say", text="put the red block left of the bowl")
    server.tell(picture=drawings.picture(frame), table=drawings.table(scenes.pop(), lens))
    for _ in range(load.replies):
        echo.act(said)
    async with aiohttp.ClientSession() as session:
        pages = [await _opened(session, server.address) for _ in range(load.pages)]

        async def load_page() -> None:
            await (await _opened(session, server.address)).close()

        async def update() -> None:
            server.tell(table=drawings.table(scenes.pop(), lens))
            await asyncio.gather(*(_until(page, "table") for page in pages))

        async def reply() -> None:
            await pages[0].send_str(said.model_dump_json())
            await asyncio.gather(*(_until(page, "lines") for page in pages))

        times = [await _median(work) for work in (load_page, update, reply)]
    server.close()
    return times


def measure() -> list[Section]:
    cell = Cell.named()
    frame = Simulation(cell, scene_of(20, False, Random(8))).camera.capture(0)
    rows = [(name, *map(duration, asyncio.run(_times(load, cell, frame)))) for name, load in LOADS.items()]
    method = f"""The console's own server, and clients in the same process; a browser's drawing is not counted. A load
        fetches the page's files, connects, and receives the picture, the table and the history. A new scene is turned
        into shapes and decoded by every open page. A command goes to a cell that replies at once, and its reply to
        every page. Medians of {ROUNDS}. Each row changes one thing in the first."""
    return [Section("The console", method, [("", "A page loads", "A new scene", "A command and its reply"), *rows])]
