"""SigLIP for a detector that may never need it. Every failure to load or run it is a ModelError."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import Any, Literal

from PIL import Image

from spatial_nlu.perception.interpreter import Embeds
from spatial_nlu.perception.view import Floats
from spatial_nlu.world.errors import ModelError

Method = Literal["pictures", "texts"]


class LazyEmbedder:
    """Imports and loads nothing until its first use."""

    def __init__(self, device: str) -> None:
        self._device = device
        self._model: Embeds | None = None

    def pictures(self, pictures: Sequence[Image.Image]) -> Floats:
        return self.embed("pictures", pictures)

    def texts(self, texts: Sequence[str]) -> Floats:
        return self.embed("texts", texts)

    def embed(self, method: Method, inputs: Sequence[Any]) -> Floats:
        try:
            from spatial_nlu.perception.pretrained import Embedder

            self._model = self._model or Embedder(self._device)
            return self._model.pictures(inputs) if method == "pictures" else self._model.texts(inputs)
        except ModelError:
            raise
        except ModuleNotFoundError as error:
            raise ModelError(f"Knowing things by sight needs {error.name}: install spatial_nlu[objects].") from None
        except Exception as error:  # torch's, the tokenizer's and the disk's errors have no common base
            raise ModelError(f"The model that knows things by sight failed: {error}") from None


class SeparateEmbedder(LazyEmbedder):
    """In a child process, whose imports cannot hold up the caller's other threads, nor its crash end them."""

    def __init__(self, device: str) -> None:
        super().__init__(device)
        self._child: subprocess.Popen[bytes] | None = None

    def embed(self, method: Method, inputs: Sequence[Any]) -> Floats:
        try:
            if (child := self._child) is None or child.poll() is not None:
                command = [sys.executable, "-P", "-m", __name__, self._device]
                child = self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert child.stdin and child.stdout
            pickle.dump((method, list(inputs)), child.stdin)
            child.stdin.flush()
            reply: Floats | ModelError = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            reply = ModelError("The model that knows things by sight ended unexpectedly; memory may be short.")
        if isinstance(reply, ModelError):
            self.close()  # the next try starts afresh
            raise reply
        return reply

    def close(self) -> None:
        if child := self._child:
            child.kill()
            child.wait()


def _serve(device: str) -> None:
    """Ends when the parent does, since its pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)  # the arm and the detector come first
    embedder, replies = LazyEmbedder(device), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library's chatter must not get into the replies
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        while True:
            try:
                pickle.dump(embedder.embed(*pickle.load(sys.stdin.buffer)), replies)
            except ModelError as error:
                pickle.dump(error, replies)
            replies.flush()


if __name__ == "__main__":
    _serve(sys.argv[1])
