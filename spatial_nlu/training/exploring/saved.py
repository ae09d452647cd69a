"""The file that keeps what a run has learned: the motor encoder and its anchors."""

from pathlib import Path

import numpy as np
import torch

from spatial_nlu.training.exploring.network import MotorEncoder
from spatial_nlu.training.exploring.space import Anchors, Space
from spatial_nlu.world.errors import InputError, ModelError
from spatial_nlu.world.weights import read_weights, write_weights

_NAME = "space.safetensors"
_FORMAT = "space 1"


def save_space(folder: Path, encoder: MotorEncoder, anchors: Anchors) -> None:
    arrays = encoder.state_dict() | {"anchor_motors": anchors.motors, "anchor_tips": anchors.tips}
    write_weights(folder / _NAME, arrays, format=_FORMAT)


def load_space(folder: Path) -> Space:
    path = folder / _NAME
    if not path.is_file():
        raise InputError(f"{folder} holds no run: run `spatial-nlu explore` first, or give a run's folder as --out.")
    arrays, metadata = read_weights(path)
    unusable = ModelError(f"{path} is damaged, or from another version: run `spatial-nlu explore` again.")
    if metadata != {"format": _FORMAT} or not all(np.isfinite(array).all() for array in arrays.values()):
        raise unusable
    try:
        anchors, encoder = Anchors(arrays.pop("anchor_motors"), arrays.pop("anchor_tips")), MotorEncoder()
        encoder.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
        return Space(encoder.encode, anchors)
    except (KeyError, RuntimeError, ValueError):
        raise unusable from None
