"""The console's server, with clients that are no browser: who is admitted, and what they are told."""

import asyncio
import ssl
from urllib.parse import urlsplit

import aiohttp
import pytest
import trustme

from spatial_nlu.console.access import Access
from spatial_nlu.console.news import HISTORY
from spatial_nlu.console.server import Server
from spatial_nlu.world.errors import InputError

TOKEN = "a token that is long enough"


class Recorder(list):
    act = hear = list.append


def attempt(server, headers, token="", tls=True):
    """Connects and says something. Returns the HTTP status or the code with which the socket was closed."""

    async def connect():
        async with aiohttp.ClientSession() as session:
            try:
                async with session.ws_connect(f"{server.address}socket", headers=headers, ssl=tls) as browser:
                    await browser.send_json({"kind": "hello", "text": token})
                    await browser.send_json({"kind": "say", "text": "home"})
                    await browser.receive()
                return browser.close_code
            except aiohttp.WSServerHandshakeError as refusal:
                return refusal.status

    return asyncio.run(connect())


@pytest.mark.parametrize(
    ("headers", "is_admitted"),
    [
        (lambda own: {"Origin": own}, True),
        (lambda own: {}, False),
        (lambda own: {"Origin": "null"}, False),
        (lambda own: {"Origin": "http://elsewhere.example"}, False),
        (lambda own: {"Origin": "http://127.0.0.1:1"}, False),
        (lambda own: {"Origin": "http://rebound.example", "Host": "rebound.example"}, False),
    ],
    ids=["its own page", "no origin", "a file", "another site", "another port", "a rebound name"],
)
def test_only_its_own_page_may_connect(headers, is_admitted):
    server = Server(Access(port=0), actions := Recorder())
    code = attempt(server, headers(server.address.rstrip("/")))
    server.close()
    assert (code == 403, len(actions)) == (not is_admitted, is_admitted)


@pytest.mark.parametrize("given", [{}, {"token": TOKEN}, {"certificate": "c.pem"}])
@pytest.mark.parametrize("host", ["0.0.0.0", "", "robot.example"])
def test_any_other_address_needs_a_token_and_tls(host, given):
    with pytest.raises(InputError, match="needs a token"):
        Access(host, **given)


def test_over_tls_the_token_decides(tmp_path):
    authority, client = trustme.CA(), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "both.pem")
    authority.configure_trust(client)
    server = Server(Access(port=0, token=TOKEN, certificate=tmp_path / "both.pem"), actions := Recorder())
    own = {"Origin": server.address.rstrip("/")}
    assert [attempt(server, own, token, client) for token in ("", "é" + TOKEN)] == [1008, 1008] and not actions
    attempt(server, own, TOKEN, client)
    server.close()
    assert len(actions) == 1


def test_a_port_that_is_taken_is_named():
    first = Server(Access(port=0), Recorder())
    with pytest.raises(InputError, match=f"cannot listen on port {(port := urlsplit(first.address).port)}"):
        Server(Access(port=port), Recorder())
    first.close()


def test_a_page_is_sent_the_recent_history_once_and_then_only_what_is_new():
    server = Server(Access(port=0), Recorder())
    server.tell(confirms=True, health={"camera": "é"})
    for number in range(1000):
        server.note({"text": number})

    async def listen():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{server.address}socket", origin=server.address.rstrip("/")) as page,
        ):
            await page.send_json({"kind": "hello"})
            first = await page.receive_json()
            server.tell(confirms=False, health={"camera": "é"})
            second = await page.receive_json()
            server.note({"text": 1000})
            return first, second, await page.receive_json()

    first, second, third = asyncio.run(listen())
    server.close()
    recent = [{"text": number} for number in range(1000 - HISTORY, 1000)]
    assert first == {"admitted": True, "confirms": True, "health": {"camera": "é"}, "lines": recent}
    assert (second, third) == ({"confirms": False}, {"lines": [{"text": 1000}]})
