"""The console's page in headless Chromium, on a server alone and on a simulated cell."""

import math
import os
import queue
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from cells import COMMAND, Client, running
from playwright.sync_api import expect, sync_playwright
from sounds import spoken
from std_msgs.msg import String
from things import block, table

from spatial_nlu.console import drawings
from spatial_nlu.console.access import Access
from spatial_nlu.console.news import HISTORY
from spatial_nlu.console.server import Server
from spatial_nlu.speech.audio import RATE

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "command.wav"
    soundfile.write(path, np.pad(spoken("Put the green block in the bowl."), RATE // 2), RATE)
    return path


@pytest.fixture(scope="module")
def browser(recording):
    flags = [
        *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"),
        f"--use-file-for-fake-audio-capture={recording}%noloop",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@contextmanager
def opened(browser, address):
    errors = []
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        yield page
    assert not errors


@pytest.fixture
def alone(browser):
    """A page whose server has no cell behind it."""
    actions = queue.SimpleQueue()
    server = Server(Access(port=0), SimpleNamespace(act=actions.put))
    server.tell(health={"console": ""})
    with opened(browser, server.address) as page:
        expect(page.locator("#health li")).to_have_count(1)
        yield page, server, lambda: actions.get(timeout=60)
    server.close()


@pytest.fixture(scope="module")
def cell(ros, browser):
    with (
        running([*COMMAND, "sim", "--serve", "--speech", "--namespace", "shown"]),
        running([*COMMAND, "console", "--namespace", "shown", "--port", "0"], stderr=subprocess.PIPE) as console,
    ):
        client = Client("shown")
        address = re.fullmatch(r"The console is at (http://127.0.0.1:\d+/)\n", console.stderr.readline())[1]
        with opened(browser, address) as client.page:
            expect(client.page.locator("#overlay polygon")).to_have_count(7)
            expect(client.page.locator("#health li:not(.ill)")).to_have_count(7)
            yield client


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


@contextmanager
def glimpsing(page, selector, text=""):
    """Waits, at its end, for something that may show too briefly to be found by polling."""
    watch = """([selector, text]) => {
        window.glimpse = new Promise((resolve) => {
            const look = () => document.querySelector(selector)?.textContent.includes(text) && resolve(true);
            new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
            setTimeout(resolve, 60000, false);
        });
    }"""
    page.evaluate(watch, [selector, text])
    yield
    assert page.evaluate("window.glimpse")


def set_confirming(page, is_on):
    """The box shows what the commander has agreed to."""
    page.click("#confirm")
    expect(page.locator("#confirm")).to_be_checked(checked=is_on)


def screenshots(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        for label, size in (("tablet", (820, 1180)), ("desktop", (1280, 800))):
            page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            page.screenshot(path=f"{folder}/{name}-{label}.png")


def test_the_history_is_bounded_and_keeps_a_waiting_command_last(alone):
    page, server, next_action = alone
    type_in(page, "home")
    for number in range(1000):
        server.note({"id": str(number), "text": f"command {number}", "status": "done", "message": ""})
    recent = [f"command {number}" for number in range(1000 - HISTORY, 1000)]
    expect(page.locator("#history .said")).to_have_text([*recent, "home"])
    server.note({"id": next_action().id, "text": "home", "status": "done", "message": ""})
    expect(page.locator("#history .status")).to_have_text(["done"] * HISTORY)
    page.reload()
    expect(page.locator("#history .said")).to_have_text([*recent[1:], "home"])


def test_a_click_on_an_object_outlasts_a_redraw(alone):
    page, server, next_action = alone
    server.tell(table=drawings.table(table(block("red", 0.1, 0.05)), None))
    page.locator("#start polygon").hover(force=True)
    page.mouse.down()
    server.tell(table=drawings.table(table(block("red", 0.1, 0.05), block("blue", 0, 0)), None))
    expect(page.locator("#start polygon")).to_have_count(2)
    page.mouse.up()
    assert next_action().point == pytest.approx((0.1, 0.05), abs=0.005)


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
    with glimpsing(page, "#steps .now", "carrying"):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert "I moved the yellow block" in reply(page, count + 1)
    assert math.dist(cell.truth("small_yellow"), (0.15, 0.06, 0.018)) < 0.005
    assert "I moved" in reply(page, type_in(page, "undo"))


def test_confirming_shows_the_plan_and_escape_stops_it(cell):
    page, start = cell.page, cell.truth("red")
    set_confirming(page, True)
    assert "Shall I put the red block" in reply(page, count := type_in(page, "put the red block left of the bowl"))
    expect(page.locator("#result .arrow")).to_have_count(1)
    for belief in ("#start .heat", "#end .heat"):
        expect(page.locator(belief).first).to_be_attached()
    assert cell.truth("red") == pytest.approx(start, abs=1e-4)
    screenshots(page, "confirm")
    with glimpsing(page, "#steps .now", "reaching"):
        page.click("#yes")
    page.keyboard.press("Escape")
    expect(page.locator("#history .stopped")).to_have_count(2)
    expect(page.locator("#state")).to_contain_text("Halted")
    page.click("[data-say=release]")
    assert "DONE" in reply(page, count + 3) and math.dist(cell.truth("red"), start) < 0.005
    set_confirming(page, False)


def test_a_task_is_previewed_with_its_timeline_and_each_step_is_followed(cell):
    page = cell.page
    set_confirming(page, True)
    assert "Shall I" in reply(page, count := type_in(page, "build a pyramid from the red block, block 7 and block 12"))
    expect(page.locator("#timeline li")).to_have_count(2)
    expect(page.locator("#result .arrow")).to_have_count(2)
    screenshots(page, "task")
    set_confirming(page, False)
    with glimpsing(page, "#timeline li:last-child.now"):
        page.click("#yes")
    assert "DONE" in reply(page, count + 1)
    assert max(cell.truth(key)[2] for key in ("red", "seven", "twelve")) == pytest.approx(0.06, abs=0.002)
    assert "DONE" in reply(page, type_in(page, "undo"))


def test_words_stay_text_and_come_back_with_the_up_key(cell):
    page, text = cell.page, "<img src=x onerror=\"document.title='lost'\"> <b>where</b> is the bowl"
    assert text in reply(page, type_in(page, text))
    assert page.locator("#history img, #history b").count() == 0 and page.title() == "spatial_nlu console"
    page.press("#text", "ArrowUp")
    expect(page.locator("#text")).to_have_value(text)


def test_the_microphone_button_and_a_sound_file_give_commands(cell, recording):
    page = cell.page
    count = replies(page)
    page.click("#microphone")
    expect(page.locator("#microphone")).to_have_text("Done")
    time.sleep(soundfile.info(recording).duration + 2)  # the fake microphone plays it in real time
    page.click("#microphone")
    assert "I moved the green block" in reply(page, count)
    assert "I moved" in reply(page, type_in(page, "undo"))
    files = cell.node.create_publisher(String, "speech/file", 1)
    cell.wait(files.get_subscription_count)
    cell.pause(1)
    files.publish(String(data=str(recording)))
    assert "I moved the green block" in reply(page, count + 2)
    assert not os.path.exists(f"{os.environ['SPATIAL_NLU_HOME']}/audio")
