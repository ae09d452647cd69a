"""Whisper, in CTranslate2."""

import os
import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import platformdirs
from tokenizers import Tokenizer
from tqdm import tqdm

from spatial_nlu.speech.activity import speech_in
from spatial_nlu.speech.audio import RATE, Samples
from spatial_nlu.speech.phrasing import Phrasing, words_of
from spatial_nlu.world.downloads import WHISPER
from spatial_nlu.world.errors import ModelError

_WINDOW, _HOP, _FULL_SECONDS = 400, 160, 30
# Whisper was trained on 30 s windows, and most of its time goes on the padding. With much less than this, it repeats.
_LEAST_SECONDS, _SPARE_SECONDS = 7, 2
_LEAST_LOG_CHANCE = -1.2
_ECHO = re.compile(r"(?<!\S)(\S.*?) \1(?!\S)")  # commands are repetitive, so how well they compress tells nothing
_MAX_PROMPT = 120
_MAX_LEFT_OUT = 2  # words
_BEAMS, _RIVALS, _MENDINGS, _MAX_MENDED = 4, 8, 2, 25
_PHRASING, _LEAST_GAIN = 0.6, 2.5  # the trigram model's weight against Whisper's, and the least that is worth trying
# Whisper may echo its prompt when it cannot make out the sound, so this names things that are seldom on a table.
_USUAL = (
    "Put the walnut left of the sieve. Could you move the walnut 4 cm to the right, please? Pick up the sieve. I see"
)


def converted() -> Path:
    """The published weights, rounded to int8. That is done once, and kept in the cache."""
    folder = platformdirs.user_cache_path("spatial_nlu") / WHISPER.repository.replace("/", "--")
    if not folder.is_dir():
        source = WHISPER.folder()
        from transformers import WhisperFeatureExtractor

        print("Preparing Whisper, once.", file=sys.stderr)
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                made = Path(scratch, "model")
                converter = ctranslate2.converters.TransformersConverter(str(source), copy_files=["tokenizer.json"])
                converter.convert(str(made), quantization="int8")
                np.save(made / "mel.npy", WhisperFeatureExtractor().mel_filters.astype(np.float32))
                made.rename(folder)
        except OSError as error:
            if not folder.is_dir():  # another program may have made it meanwhile
                raise ModelError(f"Whisper cannot be kept in {folder}: {error}") from None
    return folder


class Transcriber:
    def __init__(self, device: str = "auto") -> None:
        folder, (kind, _, index) = converted(), device.partition(":")
        threads = min(int(os.environ.get("OMP_NUM_THREADS") or 4), len(os.sched_getaffinity(0)))
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder), kind, device_index=int(index or 0), intra_threads=threads
            )
        except (RuntimeError, ValueError) as error:
            raise ModelError(f"Whisper cannot be loaded from {folder} on the device {device!r}: {error}") from None
        self._tokenizer, self._mel = Tokenizer.from_file(str(folder / "tokenizer.json")), np.load(folder / "mel.npy")
        self._phrasing, self._start = Phrasing(), self._tokenizer.token_to_id("<|startoftranscript|>")
        self.prime(["block", "bowl", "tray"])

    def prime(self, names: Iterable[str]) -> None:
        """With the names of what is on the table, so that "bowl" is not heard as "ball"."""
        names = list(dict.fromkeys(name.lower().replace("<|", "") for name in names))
        self._phrasing.prime(names)
        listed = ", ".join(names)
        pieces = self._tokenizer.encode(f" {_USUAL} {listed}.", add_special_tokens=False).tokens[:_MAX_PROMPT]
        self._prompt = ["<|startofprev|>", *pieces, "<|startoftranscript|>", "<|notimestamps|>"]

    def transcribe(self, samples: Samples) -> str:
        """A whole recording; empty where nobody speaks."""
        pieces = speech_in(samples)
        return " ".join(
            filter(None, map(self.words, tqdm(pieces, "Listening", disable=len(pieces) < 4, mininterval=2)))
        )

    def words(self, speech: Samples) -> str:
        """Of one stretch of speech. A doubtful short pass is done again with the whole window."""
        seconds = len(speech) / RATE
        for window in dict.fromkeys((min(max(_LEAST_SECONDS, seconds + _SPARE_SECONDS), _FULL_SECONDS), _FULL_SECONDS)):
            heard = self._model.encode(ctranslate2.StorageView.from_array(self._spectrum(speech, window)))
            most = int(10 + 8 * seconds)
            (result,) = self._model.generate(
                heard,
                [self._prompt],
                beam_size=_BEAMS,
                num_hypotheses=_BEAMS,
                max_length=min(2 * (len(self._prompt) + most), 448),
                return_scores=True,
            )
            score, pieces = self._likeliest(list(zip(result.scores, result.sequences_ids, strict=True)))
            text: str = self._tokenizer.decode(pieces).strip()
            is_looping = len(pieces) > most or _ECHO.search(" ".join(words_of(text)))
            if score > _LEAST_LOG_CHANCE and not (is_looping and window < _FULL_SECONDS):
                return self._mended(text, heard, int(seconds * RATE / _HOP)) if words_of(text) else ""
        return ""

    def _likeliest(self, hypotheses: list[tuple[float, list[int]]]) -> tuple[float, list[int]]:
        """Whisper's own best comes first. The trigram model likes any text better for stopping a sentence early."""
        worded = [(score, pieces, words_of(self._tokenizer.decode(pieces))) for score, pieces in hypotheses]
        whole = (one for one in worded if len(one[2]) >= len(worded[0][2]) - _MAX_LEFT_OUT)
        return max(whole, key=lambda one: one[0] * len(one[1]) + _PHRASING * self._phrasing.log_chance(one[2]))[:2]

    def _mended(self, text: str, heard: Any, frames: int) -> str:
        """A likelier wording replaces it only if Whisper agrees that the sound fits that nearly as well."""
        log_chance = self._phrasing.log_chance

        def merit(words: list[str]) -> float:
            pieces = self._tokenizer.encode(f" {' '.join(words).capitalize()}.", add_special_tokens=False).ids
            (aligned,) = self._model.align(heard, [self._start], [pieces], [frames])
            return float(np.log(np.add(aligned.text_token_probs, 1e-12)).sum()) + _PHRASING * log_chance(words)

        words = first = words_of(text)
        for _ in range(_MENDINGS if len(words) <= _MAX_MENDED else 0):
            least = log_chance(words) + _LEAST_GAIN
            ranked = sorted(((log_chance(other), other) for other in self._phrasing.variants(words)), reverse=True)
            rivals = [other for chance, other in ranked[:_RIVALS] if chance > least]
            if not rivals or (best := max([words, *rivals], key=merit)) is words:
                break
            words = best
        return text if words is first else f"{' '.join(words).capitalize()}."

    def _spectrum(self, speech: Samples, seconds: float) -> np.ndarray:
        """Whisper's log-mel features, padded with silence."""
        frames = np.lib.stride_tricks.sliding_window_view(np.pad(speech, _WINDOW // 2, "reflect"), _WINDOW)[::_HOP]
        power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))) ** 2
        heard = np.log10(np.maximum(power @ self._mel, 1e-10)).T
        features = np.full((1, len(heard), 2 * int(seconds * RATE / _HOP / 2)), heard.max() - 8, np.float32)
        features[0, :, : heard.shape[1]] = np.maximum(heard, heard.max() - 8)
        return (features + 4) / 4
