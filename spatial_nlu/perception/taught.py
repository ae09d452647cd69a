"""Classes learned from photos, and the files that keep them."""

import hashlib
import json
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import safetensors.numpy
from scipy.special import erf, expit, softmax

from spatial_nlu.perception.view import Floats
from spatial_nlu.world.errors import ModelError, StorageError
from spatial_nlu.world.storage import home, write_whole
from spatial_nlu.world.weights import read_weights

VERSION = "1"
BOX_SHIFT = 0.2  # of a box's size, for one unit of the finder's output
_LIKENESS_MARGIN = 0.08


@dataclass(frozen=True)
class TaughtClasses:
    """The classes of one set of photos. Each layer's last row is its bias.

    The finder is two layers over OWL-ViT's patches. The classifier is one over SigLIP's embedding of a crop, with a
    last column for "none of them".
    """

    labels: list[str]
    finder_hidden: Floats
    finder_output: Floats
    classifier: Floats
    prototypes: Floats  # each class's mean embedding
    least_likeness: Floats  # to it, among the class's own examples

    def find(self, boxes: Floats, features: Floats) -> tuple[Floats, Floats]:
        """The proposals, corrected, and how well each then fits a taught object."""
        hidden = _layer(features, self.finder_hidden)
        output = _layer(hidden * (1 + erf(hidden / np.sqrt(2))) / 2, self.finder_output)
        return boxes + BOX_SHIFT * output[:, 1:] * np.tile(boxes[:, 2:] - boxes[:, :2], 2), expit(output[:, 0])

    def chances(self, embeddings: Floats) -> Floats:
        """[crop, class]. What is far from every example has none, however the classifier would extrapolate."""
        is_near = (embeddings @ self.prototypes.T > self.least_likeness - _LIKENESS_MARGIN).any(1, keepdims=True)
        return np.asarray(softmax(_layer(embeddings, self.classifier), 1)[:, :-1] * is_near)

    def save(self) -> Path:
        """It replaces only a set of the very same classes, which is then kept beside it."""
        key = hashlib.sha256(json.dumps(sorted(self.labels)).encode()).hexdigest()[:12]
        path = home("classes", f"{key}.safetensors")
        if path.exists():
            write_whole(path.with_suffix(".previous"), path.read_bytes())
        arrays = {field.name: np.ascontiguousarray(getattr(self, field.name), np.float32) for field in fields(self)[1:]}
        write_whole(path, safetensors.numpy.save(arrays, {"version": VERSION, "labels": json.dumps(self.labels)}))
        return path


def _layer(inputs: Floats, weights: Floats) -> Floats:
    return np.asarray(inputs @ weights[:-1] + weights[-1])


def read_taught() -> list[TaughtClasses]:
    return [_read(path) for path in sorted(home("classes").glob("*.safetensors"))]


def _read(path: Path) -> TaughtClasses:
    try:
        arrays, metadata = read_weights(path)
        if metadata["version"] != VERSION:
            raise StorageError(f"{path} is from a newer version of spatial_nlu: upgrade, or move it away.")
        return TaughtClasses(json.loads(metadata["labels"]), **arrays)
    except (ModelError, KeyError, TypeError, ValueError):
        raise StorageError(f"{path} is damaged: move it away, and teach its classes again.") from None
