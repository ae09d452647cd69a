"""The transcriber beside the transformers pipeline, and `spatial-nlu transcribe`."""

import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import soundfile

from benchmarks.clock import seconds
from benchmarks.command import run_command
from benchmarks.report import Section, duration
from spatial_nlu.speech.audio import RATE
from spatial_nlu.speech.whisper import Transcriber
from spatial_nlu.training.evaluate_speech import plain_whisper
from spatial_nlu.training.spoken import SpokenCommand, spoken_commands


def _beside_the_pipeline(commands: list[SpokenCommand]) -> Section:
    ours, times = Transcriber("cpu"), defaultdict(list)
    listeners = {"Ours": ours.transcribe, "The transformers pipeline, whisper-base": plain_whisper("cpu")}
    for command in commands:
        ours.prime(command.scene.names)
        for name, listen in listeners.items():
            times[name].append(seconds(partial(listen, command.samples)))
    medians = {name: median(taken[1:]) for name, taken in times.items()}
    rows = [(name, duration(taken), f"{taken / medians['Ours']:.1f}") for name, taken in medians.items()]
    method = f"""From a whole clip to its text, with the models loaded, in turns. Medians of {len(commands) - 1}
        commands, after one to warm up, in synthetic voices with noise 10 dB below the speech."""
    return Section("Speech", method, [("", "Time", "Times ours"), *rows])


def _command(commands: list[SpokenCommand]) -> Section:
    with tempfile.TemporaryDirectory() as folder:
        clips, long = [Path(folder, f"{n}.wav") for n in range(len(commands))], Path(folder, "long.wav")
        for path, command in zip(clips, commands, strict=True):
            soundfile.write(path, command.samples, RATE)
        soundfile.write(long, np.concatenate([command.samples for command in commands]), RATE)
        jobs = {"1 clip": clips[:1], f"{len(clips)} clips": clips, "The same clips in one file": [long]}
        sound = {name: sum(soundfile.info(path).duration for path in paths) for name, paths in jobs.items()}
        runs = {name: run_command("transcribe", *paths, "--device=cpu") for name, paths in jobs.items()}
    rows = [("", "Sound", "Time", "Times the first row's", "Words heard")]
    for name, (taken, lines) in runs.items():
        words = sum(len(line["text"].split()) for line in lines)
        rows.append((name, duration(sound[name]), duration(taken), f"{taken / runs['1 clip'][0]:.1f}", str(words)))
    said = sum(len(command.text.split()) for command in commands)
    method = f"One run each, from start to exit, with the model on disk. The clips are those above, of {said} words."
    return Section("`spatial-nlu transcribe`", method, rows)


def measure() -> list[Section]:
    commands = list(spoken_commands("test", range(1000, 1010)))
    return [_beside_the_pipeline(commands), _command(commands)]
