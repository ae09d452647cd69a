"""Pretrained models that are too large to ship. Each is downloaded once, and read from the disk ever after."""

import errno
import sys
from pathlib import Path
from typing import NamedTuple

from spatial_nlu.world.errors import ModelError


class Download(NamedTuple):
    repository: str
    files: tuple[str, ...]
    megabytes: int

    def cached(self) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        found = [try_to_load_from_cache(self.repository, name) for name in self.files]
        if not all(isinstance(path, str) for path in found):
            return None
        return Path(str(found[0])).parents[self.files[0].count("/")]

    def folder(self) -> Path:
        if folder := self.cached():
            return folder
        from huggingface_hub import hf_hub_download

        print(f"Downloading {self.repository} ({self.megabytes} MB), once.", file=sys.stderr)
        try:
            for name in self.files:
                hf_hub_download(self.repository, name)
        except Exception as error:  # the hub's errors, its HTTP client's and the disk's have no common base
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS):
                cause = f"{error.strerror}. Set HF_HOME to a folder with {self.megabytes} MB free."
            else:
                first_line = str(error).partition("\n")[0]
                cause = f"{first_line} Run spatial-nlu download where there is a network."
            raise ModelError(f"{self.repository} could not be downloaded: {cause}") from None
        return self.folder()


def piper_voice(name: str, megabytes: int) -> Download:
    return Download("rhasspy/piper-voices", (f"{name}.onnx", f"{name}.onnx.json"), megabytes)


_TRANSFORMERS = ("config.json", "model.safetensors", "tokenizer_config.json")
OWL_VIT = Download("google/owlvit-base-patch32", (*_TRANSFORMERS, "vocab.json", "merges.txt"), 613)
SIGLIP = Download("google/siglip-base-patch16-224", (*_TRANSFORMERS, "spiece.model"), 815)
WHISPER = Download(
    "openai/whisper-base.en",
    (*_TRANSFORMERS, "generation_config.json", "tokenizer.json", "vocab.json", "merges.txt"),
    295,
)
VOICE = piper_voice("en/en_US/ljspeech/medium/en_US-ljspeech-medium", 64)
GROUPS = {"objects": (OWL_VIT, SIGLIP), "speech": (WHISPER,), "voice": (VOICE,)}
