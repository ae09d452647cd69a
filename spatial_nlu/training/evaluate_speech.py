"""How well commands and digits are heard, by our transcriber and by the transformers pipeline with whisper-base."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import transformers
from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.grounding.quantities import read_numbers
from spatial_nlu.grounding.words import split_words
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.speech.audio import Samples, read_audio
from spatial_nlu.speech.whisper import Transcriber
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.processors import choose_device
from spatial_nlu.world.scene import Scene

_SAME = {"centimeters": "cm", "centimetres": "cm", "grey": "gray", "one": "1"}


def plain_whisper(device: str) -> Callable[[Samples], str]:
    transformers.logging.set_verbosity_error()
    model = transformers.pipeline("automatic-speech-recognition", "openai/whisper-base", device=choose_device(device))
    settings = {"language": "en", "num_beams": 1, "max_new_tokens": 60}
    return lambda samples: model(samples, generate_kwargs=settings)["text"]


def evaluate_speech(grounder: Grounder, voices: str, count: int, seed: int, device: str) -> dict[str, float]:
    """Ours is primed with the scene. What is heard is judged by what it makes the robot do."""
    from spatial_nlu.training.spoken import spoken_commands  # it needs Piper, which the digits do not

    def action(scene: Scene, text: str) -> tuple[str, list[str], list[list[float]]]:
        turn = Conversation(grounder, DryRun(scene)).say(text)
        return turn.status, turn.moves, [np.round(pose.position, 3).tolist() for pose in turn.objects]

    ours, counts, words = Transcriber(device), Counter[str](), 0
    listeners = {"ours": ours.transcribe, "pipeline": plain_whisper(device)}
    commands = spoken_commands(voices, range(seed * count, (seed + 1) * count))
    for scene, text, samples in tqdm(commands, "commands", count, mininterval=5):
        ours.prime(scene.names)
        wanted, words = action(scene, text), words + len(_words(text))
        for name, listen in listeners.items():
            done = action(scene, heard := listen(samples))
            counts[f"{name}: word errors"] += Levenshtein.distance(_words(text), _words(heard))
            counts[f"{name}: same action"] += done == wanted
            counts[f"{name}: wrong move"] += done != wanted and bool(done[1])
    return {key: total / (words if key.endswith("word errors") else count) for key, total in counts.items()}


def evaluate_digits(data: Path, device: str) -> dict[str, float]:
    """Recordings of the Free Spoken Digit Dataset, whose names begin with the digit."""
    if not (paths := sorted((folder := data / "spoken_digits").glob("*.wav"))):
        raise InputError(f"{folder} has no WAV files.")
    ours = Transcriber(device)
    ours.prime(f"block {n}" for n in range(10))
    return {"recordings": len(paths)} | {
        f"{name}: right": sum(_words(listen(read_audio(path))) == [path.name[0]] for path in tqdm(paths, name))
        for name, listen in (("ours", ours.transcribe), ("pipeline", plain_whisper(device)))
    }


def _words(text: str) -> list[str]:
    return [_SAME.get(word.text, word.text) for word in read_numbers(split_words(text)) if word.text.isalnum()]
