"""Speech and noises to test with."""

from functools import cache

import numpy as np
import soxr
from piper import SynthesisConfig
from scipy.signal import butter, lfilter

from spatial_nlu.speech.audio import RATE
from spatial_nlu.speech.voice import Voice

_voice = cache(Voice)


@cache
def spoken(text):
    """Without Piper's randomness, so that a test hears the same each time."""
    parts = _voice().piper.synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0))
    return soxr.resample(np.concatenate([part.audio_float_array for part in parts]), _voice().rate, RATE)


def kitchen(kind):
    random, times = np.random.default_rng(0), np.arange(6 * RATE) / RATE
    white = random.standard_normal(len(times))

    def clink(start):
        ringing = sum(np.sin(2 * np.pi * random.uniform(900, 6000) * times) for _ in range(4))
        return ringing * np.exp(-25 * np.abs(times - start)) * (times > start)

    sounds = {
        "silence": 0 * white,
        "hiss": 0.002 * white,
        "hum": sum(np.sin(2 * np.pi * 100 * n * times) / n for n in range(1, 8)) / 10 + 0.01 * white,
        "clatter": sum(map(clink, random.uniform(0, 6, 14))) / 8 + 0.005 * white,
        "tap": lfilter(*butter(2, (500, 5000), "bandpass", fs=RATE), white) * (0.15 + 0.05 * np.sin(40 * times)),
        "beeps": 0.3 * np.sin(2 * np.pi * 2000 * times) * (times % 1 < 0.4) + 0.01 * white,
    }
    return sounds[kind].astype(np.float32)
