"""Spoken commands through our transcriber and through the transformers pipeline with whisper-base, in turns.

It needs spatial_nlu[voice], jiwer and the flite program, which speak the commands.
"""

import argparse
import io
import statistics
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import jiwer
import numpy as np
import soxr
import transformers
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from scipy.signal import lfilter
from tqdm import trange

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.grounding.quantities import read_numbers
from spatial_nlu.grounding.words import split_words
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.speech.audio import RATE, read_audio
from spatial_nlu.speech.whisper import Transcriber
from spatial_nlu.training.evaluate_cell import plain_job

VOICES = {
    "test": ("en/en_US/john/medium/en_US-john-medium", "en/en_GB/cori/high/en_GB-cori-high", "slt", "rms", "awb"),
    "tuning": ("en/en_US/ljspeech/medium/en_US-ljspeech-medium", "kal16"),
}


def speaker(name):
    if "/" not in name:
        command = ["flite", "-voice", name, "-o", "/dev/stdout", "-t"]
        return lambda text: read_audio(io.BytesIO(subprocess.check_output([*command, text])))
    files = [hf_hub_download("rhasspy/piper-voices", f"{name}.onnx{end}") for end in ("", ".json")]
    voice = PiperVoice.load(*files)
    return lambda text: soxr.resample(
        np.concatenate([part.audio_float_array for part in voice.synthesize(text)]), voice.config.sample_rate, RATE
    )


def with_noise(speech, random, decibels=10):
    """White or rumbling noise, this far below the speech, which also runs for half a second on either side."""
    noise = lfilter([1], [1, -random.choice([0, 0.9])], random.standard_normal(len(speech) + RATE))
    return (np.pad(speech, RATE // 2) + noise / noise.std() * speech.std() / 10 ** (decibels / 20)).astype(np.float32)


def command(rng):
    job = plain_job(rng)
    name, way = job.scene[job.object].name, rng.choice(["to the left", "to the right", "towards me", "away from me"])
    others = [f"pick up {name}", f"move {name} {rng.randint(2, 9)} centimeters {way}", f"could you {job.text} please"]
    return job.scene, rng.choice([job.text, job.text, *others])


def plain(text):
    words = (word.text for word in read_numbers(split_words(text)) if word.text.isalnum())
    return (
        " ".join({"centimeters": "cm", "centimetres": "cm", "grey": "gray", "one": "1"}.get(w, w) for w in words) or "-"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--voices", choices=VOICES, default="test")
    parser.add_argument(
        "--digits", type=Path, help="the Free Spoken Digit Dataset's recordings, to measure real voices"
    )
    options = parser.parse_args()
    transformers.logging.set_verbosity_error()
    ours, grounder = Transcriber("cpu"), Grounder(device="cpu")
    pipeline = transformers.pipeline("automatic-speech-recognition", "openai/whisper-base", device="cpu")
    listeners = {
        "ours": ours.transcribe,
        "pipeline": lambda samples: pipeline(
            samples, generate_kwargs={"language": "en", "num_beams": 1, "max_new_tokens": 60}
        )["text"],
    }

    def action(scene, text):
        turn = Conversation(grounder, DryRun(scene)).say(text)
        return turn.status, turn.moves, [np.round(pose.position, 3).tolist() for pose in turn.objects]

    speakers, rows = [speaker(name) for name in VOICES[options.voices]], defaultdict(list)
    for n in trange(options.count, mininterval=5):
        scene, text = command(Random(f"{options.voices} commands/{n}"))
        samples = with_noise(speakers[n % len(speakers)](f"{text}."), np.random.default_rng([1, n]))
        ours.prime(scene.names)
        wanted = action(scene, text)
        for name, listen in listeners.items():
            start = time.perf_counter()
            heard = listen(samples)
            seconds, done = time.perf_counter() - start, action(scene, heard)
            rows[name].append((seconds, plain(text), plain(heard), done == wanted, done != wanted and bool(done[1])))
    for name, results in rows.items():
        seconds, said, heard, same, wrong = zip(*results, strict=True)
        errors = jiwer.wer(list(said), list(heard))
        print(f"{name:<10}median {1000 * statistics.median(seconds):4.0f} ms   word errors {errors:5.1%}", end="")
        print(f"   same action {np.mean(same):5.1%}   wrong move {np.mean(wrong):5.1%}")
    for _, said, heard, is_same, _ in rows["ours"]:
        if not is_same:
            print(f"  {said!r} was heard as {heard!r}")
    if options.digits:
        ours.prime(f"block {n}" for n in range(10))
        paths = sorted(options.digits.glob("*.wav"))
        for name, listen in listeners.items():
            right = sum(plain(listen(read_audio(path))) == path.name[0] for path in paths)
            print(f"{name:<10}{right} of {len(paths)} spoken digits")


if __name__ == "__main__":
    main()
