"""Replies as sound, by Piper."""

import numpy as np
from piper import PiperVoice

from spatial_nlu.world.downloads import VOICE, Download

_UNITS = {" cm": " centimetres", " mm": " millimetres"}


class Voice:
    def __init__(self, voice: Download = VOICE) -> None:
        self.piper = PiperVoice.load(voice.folder() / voice.files[0])
        self.rate: int = self.piper.config.sample_rate

    def say(self, text: str) -> np.ndarray:
        for short, spelt in _UNITS.items():
            text = text.replace(short, spelt)
        return np.concatenate(
            [np.zeros(0, np.float32), *(part.audio_float_array for part in self.piper.synthesize(text))]
        )
