"""Reading sound files."""

import contextlib
import re
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from spatial_nlu.world.errors import InputError

RATE = 16_000
MAX_SECONDS = 1800
_BLOCK = 65_536
_STREAMED = 0x7F00_0000  # a recorder that writes to a pipe declares at least this many bytes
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
            resampler, parts, frames = soxr.ResampleStream(file.samplerate, RATE, 1), [], 0
            while len(channels := file.read(_BLOCK, "float32", always_2d=True)):
                if not np.isfinite(channels).all():
                    raise InputError(f"{name}: some of its samples are not numbers")
                parts.append(resampler.resample_chunk(channels.mean(1)))
                frames += len(channels)
            if _is_cut_off(file, frames, source):
                raise InputError(f"{name}: cut off after {frames / file.samplerate:.1f} seconds")
    except soundfile.LibsndfileError as error:
        raise InputError(f"{name}: not a whole WAV, FLAC, Ogg or MP3 file: {error.error_string}") from None
    return np.concatenate([*parts, resampler.resample_chunk(np.zeros(0, np.float32), last=True)], dtype=np.float32)


def _is_cut_off(file: soundfile.SoundFile, frames: int, source: str | Path | BinaryIO) -> bool:
    """Half an instruction can be another instruction. libsndfile reads what there is, and only logs the loss."""
    log = file.extra_info
    if sizes := re.search(r"data : (\d+) \(should be (\d+)\)", log):
        return int(sizes[2]) < int(sizes[1]) < _STREAMED
    if file.format == "MP3" and file.frames - frames > file.samplerate / 4:
        with open(source, "rb") if isinstance(source, str | Path) else contextlib.nullcontext(source) as stream:
            stream.seek(0)
            return bool(re.search(rb"(Xing|Info)\0\0\0", stream.read(2**20)))  # without it, the length is a guess
    return "lacks an end-of-stream" in log and "Junk after the last page" in log
