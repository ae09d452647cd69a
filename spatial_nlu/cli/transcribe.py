"""`spatial-nlu transcribe`."""

from argparse import Namespace
from functools import cache

from spatial_nlu.cli.files import for_each_file
from spatial_nlu.speech.audio import read_audio
from spatial_nlu.speech.whisper import Transcriber
from spatial_nlu.world.scene import Scene


def run(options: Namespace) -> None:
    names = Scene.load(options.scene).names if options.scene else []

    @cache
    def transcriber() -> Transcriber:
        made = Transcriber(options.device or "auto")
        if names:
            made.prime(names)
        return made

    def read(path: str) -> dict[str, str]:
        samples = read_audio(path)
        return {"text": transcriber().transcribe(samples)}

    for_each_file(options.audio, "audio", read, None if options.json else lambda found: found["text"] or "(no speech)")
