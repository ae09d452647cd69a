"""The file that keeps what a run has learned: the motor encoder and its anchors."""

from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save

from spatial_nlu.training.exploring.network import MotorEncoder
from spatial_nlu.training.exploring.space import Anchors, Space
from spatial_nlu.world.errors import InputError, ModelError
from spatial_nlu.world.storage import write_whole
from spatial_nlu.world.weights import read_weights

_NAME = "space.safetensors"
_FORMAT = {"format": "space 1"}


def save_space(folder: Path, encoder: MotorEncoder, anchors: Anchors) -> None:
    arrays = {name: tensor.numpy() for name, tensor in encoder.state_dict().items()}
    write_whole(folder / _NAME, save(arrays | {"anchor_motors": anchors.motors, "anchor_tips": anchors.tips}, _FORMAT))


def load_space(folder: Path) -> Space:
    path = folder / _NAME
    if not path.is_file():
        raise InputError(f"{folder} holds no run: run `spatial-nlu explore` first, or give a run's folder as --out.")
    arrays, metadata = read_weights(path)
    unusable = ModelError(f"{path} is damaged, or from another version: run `spatial-nlu explore` again.")
    if metadata != _FORMAT or not all(np.isfinite(array).all() for array in arrays.values()):
        raise unusable
    try:
        anchors, encoder = Anchors(arrays.pop("anchor_motors"), arrays.pop("anchor_tips")), MotorEncoder()
        encoder.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
        return Space(encoder.encode, anchors)
    except (KeyError, RuntimeError, ValueError):
        raise unusable from None
