"""The console's guards on its own server, and the whole page in headless Chromium on a simulated cell."""

import asyncio
import math
import os
import shutil
import socket
import ssl
import subprocess
import time

import aiohttp
import numpy as np
import pytest
import soundfile
import trustme
from cells import COMMAND, Client, running
from playwright.sync_api import expect, sync_playwright
from sounds import spoken
from std_msgs.msg import String

from spatial_nlu.console.access import Access
from spatial_nlu.console.server import Server
from spatial_nlu.speech.audio import RATE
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


@pytest.fixture(scope="module")
def cell(ros, tmp_path_factory):
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    recording = tmp_path_factory.mktemp("sound") / "command.wav"
    soundfile.write(recording, np.pad(spoken("Put the green block in the bowl."), RATE // 2), RATE)
    flags = [
        *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"),
        f"--use-file-for-fake-audio-capture={recording}%noloop",
    ]
    with (
        running([*COMMAND, "sim", "--serve", "--speech", "--namespace", "shown"]),
        running([*COMMAND, "console", "--namespace", "shown", "--port", str(port)], stderr=subprocess.PIPE) as console,
        sync_playwright() as playwright,
    ):
        client = Client("shown")
        assert console.stderr.readline() == f"The console is at http://127.0.0.1:{port}/\n"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        client.page, client.recording, errors = browser.new_page(viewport={"width": 1280, "height": 800}), recording, []
        client.page.on("pageerror", lambda error: errors.append(error))
        client.page.goto(f"http://127.0.0.1:{port}/")
        expect.set_options(timeout=60_000)
        expect(client.page.locator("#overlay polygon")).to_have_count(7)
        yield client
        browser.close()
        assert not errors


def reply(page, count):
    expect(page.locator("#history .status:not(:text('working'))")).to_have_count(count + 1)
    return page.locator("#history li").nth(count).inner_text()


def replies(page):
    return page.locator("#history .status:not(:text('working'))").count()


def type_in(page, text):
    count = replies(page)
    page.fill("#text", text)
    page.press("#text", "Enter")
    return count


def screenshots(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        for label, size in (("tablet", (820, 1180)), ("desktop", (1280, 800))):
            page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            page.screenshot(path=f"{folder}/{name}-{label}.png")


def test_a_click_answers_a_question_whose_candidates_are_lit(cell):
    page = cell.page
    assert "Which one" in reply(page, count := type_in(page, "put the yellow block in the bowl"))
    expect(page.locator("#overlay .lit")).to_have_count(2)
    screenshots(page, "question")
    # In one step, since each new scene replaces the outlines.
    boxes = page.evaluate(
        "[...document.querySelectorAll('#overlay .lit')].map(lit => lit.getBoundingClientRect().toJSON())"
    )
    box = min(boxes, key=lambda box: box["x"])
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#steps .now")).to_have_text("carrying")
    assert "I moved the yellow block" in reply(page, count + 1)
    assert math.dist(cell.truth("small_yellow"), (0.15, 0.06, 0.018)) < 0.005
    assert "I moved" in reply(page, type_in(page, "undo"))


def test_confirming_shows_the_plan_and_escape_stops_it(cell):
    page, start = cell.page, cell.truth("red")
    page.click("#confirm")
    expect(page.locator("#confirm")).to_be_checked()
    assert "Shall I put the red block" in reply(page, count := type_in(page, "put the red block left of the bowl"))
    expect(page.locator("#result .arrow")).to_have_count(1)
    assert page.locator("#start .heat").count() and page.locator("#end .heat").count()
    assert cell.truth("red") == pytest.approx(start, abs=1e-4)
    screenshots(page, "confirm")
    page.click("#yes")
    expect(page.locator("#steps .now")).to_have_text("reaching")
    page.keyboard.press("Escape")
    expect(page.locator("#history .stopped")).to_have_count(2)
    expect(page.locator("#state")).to_contain_text("Halted")
    page.click("[data-say=release]")
    assert "DONE" in reply(page, count + 3) and math.dist(cell.truth("red"), start) < 0.005
    page.click("#confirm")
    expect(page.locator("#confirm")).not_to_be_checked()


def test_a_task_is_previewed_with_its_timeline_and_each_step_is_followed(cell):
    page = cell.page
    page.click("#confirm")
    expect(page.locator("#confirm")).to_be_checked()
    assert "Shall I" in reply(page, count := type_in(page, "build a pyramid from the red block, block 7 and block 12"))
    expect(page.locator("#timeline li")).to_have_count(2)
    expect(page.locator("#result .arrow")).to_have_count(2)
    screenshots(page, "task")
    page.click("#confirm")
    page.click("#yes")
    expect(page.locator("#timeline li").last).to_have_class("now")
    assert "DONE" in reply(page, count + 1)
    assert max(cell.truth(key)[2] for key in ("red", "seven", "twelve")) == pytest.approx(0.06, abs=0.002)
    assert "DONE" in reply(page, type_in(page, "undo"))


def test_words_stay_text_and_come_back_with_the_up_key(cell):
    page, text = cell.page, "<img src=x onerror=\"document.title='lost'\"> <b>where</b> is the bowl"
    assert text in reply(page, type_in(page, text))
    assert page.locator("#history img, #history b").count() == 0 and page.title() == "spatial_nlu console"
    page.press("#text", "ArrowUp")
    expect(page.locator("#text")).to_have_value(text)


def test_the_microphone_button_and_a_sound_file_give_commands(cell):
    page = cell.page
    expect(page.locator("#health li:not(.ill)")).to_have_count(7)
    count = replies(page)
    page.click("#microphone")
    expect(page.locator("#microphone")).to_have_text("Done")
    time.sleep(4)
    page.click("#microphone")
    assert "I moved the green block" in reply(page, count)
    assert "I moved" in reply(page, type_in(page, "undo"))
    files = cell.node.create_publisher(String, "speech/file", 1)
    cell.wait(files.get_subscription_count)
    cell.pause(1)
    files.publish(String(data=str(cell.recording)))
    assert "I moved the green block" in reply(page, count + 2)
    assert not os.path.exists(f"{os.environ['SPATIAL_NLU_HOME']}/audio")
