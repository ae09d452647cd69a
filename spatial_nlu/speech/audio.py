"""Reading sound files."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from spatial_nlu.world.errors import InputError

RATE = 16_000
MAX_SECONDS = 1800
Samples = NDArray[np.float32]  # mono, at RATE


def read_audio(source: str | Path | BinaryIO, name: str = "", max_seconds: float = MAX_SECONDS) -> Samples:
    """WAV, FLAC, Ogg or MP3, at any rate and with any channels."""
    name = name or str(source)
    if isinstance(source, str | Path) and not Path(source).is_file():
        raise InputError(f"{name}: no such file")
    try:
        with soundfile.SoundFile(source) as file:
            if file.frames > max_seconds * file.samplerate:
                raise InputError(f"{name}: longer than the limit of {max_seconds:g} seconds")
            channels = file.read(dtype="float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise InputError(f"{name}: not a whole WAV, FLAC, Ogg or MP3 file: {error.error_string}") from None
    if not np.isfinite(channels).all():
        raise InputError(f"{name}: some of its samples are not numbers")
    return np.asarray(soxr.resample(channels.mean(1), file.samplerate, RATE), np.float32)
