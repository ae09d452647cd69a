"""With the real Whisper, on synthetic speech."""

import io
import itertools
import json

import numpy as np
import pytest
import soundfile
import soxr
from manual import example
from sounds import kitchen, spoken

from spatial_nlu.cli.main import main
from spatial_nlu.speech.audio import RATE, read_audio
from spatial_nlu.speech.ears import Ears
from spatial_nlu.speech.gate import Gate
from spatial_nlu.speech.whisper import Transcriber
from spatial_nlu.world.errors import InputError

COMMAND = "put the red block in the bowl"


@pytest.fixture(scope="module")
def transcriber():
    return Transcriber("cpu")


def plain(text):
    return text.lower().replace(",", "").strip(".!")


def test_any_format_rate_and_channels_read_the_same_and_a_bad_file_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    speech, paths = spoken(COMMAND), []
    for suffix, rate, channels in (("wav", 8000, 1), ("flac", 44100, 2), ("ogg", 22050, 1), ("mp3", 48000, 2)):
        paths.append("order.mp3" if suffix == "mp3" else f"é {rate}.{suffix}")
        soundfile.write(paths[-1], np.tile(soxr.resample(0.5 * speech, RATE, rate)[:, None], channels), rate)
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), RATE)
    (tmp_path / "bad.wav").write_bytes(b"RIFF")
    assert (
        main(["transcribe", "bad.wav", "empty.wav", *paths[:-1], *example("transcribe order.mp3").arguments[1:]]) == 2
    )
    bad, empty, *good = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(line["audio"], plain(line["text"])) for line in good] == [(path, COMMAND) for path in paths]
    assert "not a whole" in bad["error"] and empty["text"] == ""


@pytest.mark.parametrize("kind", ["silence", "hiss", "hum", "clatter", "tap", "beeps"])
def test_noise_gives_no_words(transcriber, kind):
    assert transcriber.transcribe(kitchen(kind)) == ""


def test_a_long_quiet_recording_is_heard_to_its_end(transcriber):
    samples = np.concatenate([spoken(COMMAND), np.zeros(40 * RATE, np.float32), spoken("pick up the green block")])
    assert plain(transcriber.transcribe(0.02 * samples)).replace(".", "") == f"{COMMAND} pick up the green block"


@pytest.mark.parametrize("count", [2, 7])
def test_no_sentence_of_a_recording_is_left_out(transcriber, count):
    colors = "red green blue yellow orange purple white black".split()[: count + 1]
    sentences = [f"move the {a} block to the right of the {b} block" for a, b in itertools.pairwise(colors)]
    samples = np.concatenate([np.pad(spoken(sentence), RATE // 2) for sentence in sentences])
    assert plain(transcriber.transcribe(samples)).replace(".", "") == " ".join(sentences)


@pytest.mark.parametrize(
    ("pause", "sentences"),
    [
        (0.5, ["put the orange block in the bowl", "swap orange and blue"]),
        (0.15, ["pick up the red block", "swap green and orange"]),
    ],
)
def test_no_sentence_is_heard_twice(transcriber, pause, sentences):
    samples = np.concatenate([np.pad(spoken(sentence), int(RATE * pause)) for sentence in sentences])
    assert plain(transcriber.transcribe(samples)).replace(".", "") == " ".join(sentences)


def test_a_recording_past_the_limit_is_refused():
    soundfile.write(file := io.BytesIO(), np.zeros(3 * RATE), RATE, format="WAV")
    file.seek(0)
    with pytest.raises(InputError, match="limit of 2 seconds"):
        read_audio(file, "it", max_seconds=2)


def heard(transcriber, *parts, wake_word="robot", reply=""):
    """Each part is a sentence, and whether the button is pressed or the robot speaks during it."""
    gate, instructions = Gate(wake_word), []
    gate.robot_said(reply)
    ears = Ears(transcriber.words, gate)
    for text, state in parts:
        for samples, now in ((spoken(text), state), (np.zeros(RATE, np.float32), "")):
            for block in np.array_split(samples, len(samples) // 1500):
                instructions += [plain(words) for words, _ in ears.hear(block, now == "pressed", now == "speaking")]
    return instructions


def test_hands_free_obeys_only_what_follows_the_wake_word(transcriber):
    assert heard(transcriber, ("Pick up the green block.", ""), (f"Hey robot, {COMMAND}.", "")) == [COMMAND]


def test_push_to_talk_obeys_only_while_the_button_is_down(transcriber):
    assert heard(transcriber, ("Robot, pick up the green block.", ""), (COMMAND, "pressed"), wake_word="") == [COMMAND]


def test_stop_needs_no_wake_word_and_no_pause(transcriber):
    ears, speech = (
        Ears(transcriber.words, Gate("robot")),
        spoken("Please stop, you are about to knock over my cup of tea"),
    )
    assert [words for words, _ in ears.hear(speech[: 2 * RATE], False, False)] == ["stop"]


def test_the_robot_does_not_obey_its_own_voice(transcriber):
    reply = f"Robot, {COMMAND}, or say stop."
    assert heard(transcriber, (reply, "speaking"), reply=reply) == []


def test_the_gate():
    gate = Gate("computer")
    gate.robot_said("Shall I put the red block in the bowl?")
    assert gate.admit("Shall I put the red block in the bowl", is_addressed=True) is None
    assert gate.admit("Put the red block in the bowl", is_addressed=True)
    assert gate.admit("Stop!", is_addressed=False, was_speaking=True) == "stop"
    assert gate.admit("My computer is slow", is_addressed=False) is None
    assert [gate.admit(text, is_addressed=False) for text in ("Computer.", "undo", "undo")] == [None, "undo", None]
