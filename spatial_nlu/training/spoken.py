"""Plain commands in synthetic voices, with noise. It needs spatial_nlu[voice] and the flite program."""

import io
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np
import soxr
from scipy.signal import lfilter

from spatial_nlu.speech.audio import RATE, Samples, read_audio
from spatial_nlu.speech.voice import Voice
from spatial_nlu.training.evaluate_cell import plain_job
from spatial_nlu.world.downloads import VOICE, Download, piper_voice
from spatial_nlu.world.errors import ModelError
from spatial_nlu.world.scene import Scene

_JOHN = piper_voice("en/en_US/john/medium/en_US-john-medium", 64)
_CORI = piper_voice("en/en_GB/cori/high/en_GB-cori-high", 114)
_VOICES: dict[str, tuple[Download | str, ...]] = {
    "test": (_JOHN, _CORI, "slt", "rms", "awb"),
    "tuning": (VOICE, "kal16"),
}
_DECIBELS = 10  # of the speech over the noise


class SpokenCommand(NamedTuple):
    scene: Scene
    text: str
    samples: Samples


def spoken_commands(voices: str, numbers: Iterable[int]) -> Iterator[SpokenCommand]:
    """A number fixes the words, the voice and the noise. Piper's intonation differs from run to run."""
    speakers = [_speaker(voice) for voice in _VOICES[voices]]
    for n in numbers:
        scene, text = _command(Random(f"{voices} commands/{n}"))
        speech = speakers[n % len(speakers)](f"{text}.")
        yield SpokenCommand(scene, text, _with_noise(speech, np.random.default_rng([1, n])))


def _speaker(name: Download | str) -> Callable[[str], Samples]:
    if isinstance(name, Download):
        voice = Voice(name)
        return lambda text: soxr.resample(voice.say(text), voice.rate, RATE)
    if not shutil.which("flite"):
        raise ModelError("Some of the voices are those of the flite program: install it.")
    command = ["flite", "-voice", name, "-o", "/dev/stdout", "-t"]
    return lambda text: read_audio(io.BytesIO(subprocess.check_output([*command, text])))


def _command(rng: Random) -> tuple[Scene, str]:
    job = plain_job(rng)
    name, way = job.scene[job.object].name, rng.choice(["to the left", "to the right", "towards me", "away from me"])
    others = [f"pick up {name}", f"move {name} {rng.randint(2, 9)} centimeters {way}", f"could you {job.text} please"]
    return job.scene, rng.choice([job.text, job.text, *others])


def _with_noise(speech: Samples, random: np.random.Generator) -> Samples:
    """White or rumbling, and running for half a second on either side."""
    noise = lfilter([1], [1, -random.choice([0, 0.9])], random.standard_normal(len(speech) + RATE))
    noise *= speech.std() / noise.std() / 10 ** (_DECIBELS / 20)
    return np.asarray(np.pad(speech, RATE // 2) + noise, np.float32)
