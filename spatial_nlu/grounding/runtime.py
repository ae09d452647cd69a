"""Running the networks on arrays. On the CPU that is ONNX Runtime, which needs no torch and is twice as fast."""

import ctypes
import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import ModelError
from spatial_nlu.world.weights import read_weights

Arrays = dict[str, NDArray[Any]]
Runner = Callable[[Arrays], list[NDArray[Any]]]


class Weights(NamedTuple):
    """As float32. `pieces` lists the encoder's word pieces."""

    arrays: Arrays
    path: Path
    pieces: list[str]

    @classmethod
    def read(cls, path: Path) -> "Weights":
        """An int8 matrix comes with a scale for each row."""
        stored, metadata = read_weights(path)
        arrays = {name: array.astype(np.float32) for name, array in stored.items() if not name.endswith(".scale")}
        for name in (name for name in arrays if f"{name}.scale" in stored):
            arrays[name] *= stored[f"{name}.scale"]
        return cls(arrays, path, metadata.get("vocabulary", "").split("\n"))

    @classmethod
    def of_encoder(cls) -> "Weights":
        return cls.read(asset("models", "text_encoder.safetensors"))

    @classmethod
    def of_grounder(cls, path: Path | None) -> "Weights":
        weights = cls.read(path or asset("models", "grounder.safetensors"))
        if "hints.weight" not in weights.arrays:
            raise ModelError(f"{weights.path} does not hold a grounder that this version can read.")
        return weights


@cache
def common_meanings() -> Mapping[str, NDArray[Any]]:
    """The encoder's vector for each common word, worked out ahead to save a pass."""
    stored = Weights.read(asset("models", "word_meanings.safetensors"))
    return dict(zip(stored.pieces, stored.arrays["meanings"], strict=True))


def is_cpu(device: str) -> bool:
    """Without a CUDA driver, `auto` is settled without importing torch."""
    if device != "auto":
        return device == "cpu"
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return True
    import torch

    return not torch.cuda.is_available()


def onnx_runner(graph: str, **parts: Weights) -> Runner:
    """The shipped graph holds no weights, so it serves any that `train` makes."""
    import onnxruntime  # the planner reads weights too, and has no use for it

    path = asset("models", f"{graph}.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(int(os.environ.get("OMP_NUM_THREADS") or 4), len(os.sched_getaffinity(0)))
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # idle threads would take a core
    options.enable_mem_pattern = False  # it keeps a plan for each size of sentence and scene, without limit
    options.log_severity_level = 4
    arrays = {f"{part}.{name}": array for part, weights in parts.items() for name, array in weights.arrays.items()}
    try:
        names = path.with_suffix(".weights.txt").read_text().split()
        options.add_external_initializers(
            names, [onnxruntime.OrtValue.ortvalue_from_numpy(arrays[name]) for name in names]
        )
        session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no common base
        files = " and ".join(str(weights.path) for weights in parts.values())
        raise ModelError(f"The model {path} cannot be loaded with {files}: {error}") from None
    ctypes.CDLL(None).malloc_trim(0)  # loading leaves freed copies of the weights behind
    return lambda inputs: session.run(None, inputs)
