"""Classes learned from photos, and the files that keep them."""

import hashlib
import json
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
from scipy.special import erf, expit, softmax

from spatial_nlu.perception.interpreter import layer
from spatial_nlu.perception.view import Floats
from spatial_nlu.world.errors import ModelError, StorageError
from spatial_nlu.world.lessons import VIEW_LENGTH, key_of
from spatial_nlu.world.storage import home, write_whole
from spatial_nlu.world.weights import read_weights, write_weights

_VERSIONS = ("1", "2")
_INPUTS = VIEW_LENGTH + 1  # both models give vectors of this length, and then comes the bias
BOX_SHIFT = 0.2  # of a box's size, for one unit of the finder's output
_LIKENESS_MARGIN = 0.08


@dataclass(frozen=True)
class TaughtClasses:
    """The classes of one set of photos. Each layer's last row is its bias.

    The finder is two layers over OWL-ViT's patches. The classifier is one over SigLIP's embedding of a crop, with
    further columns for "none of them".
    """

    labels: list[str]
    finder_hidden: Floats
    finder_output: Floats
    classifier: Floats
    prototypes: Floats  # each class's mean embedding
    least_likeness: Floats  # to it, among the class's own examples

    def find(self, boxes: Floats, features: Floats) -> tuple[Floats, Floats]:
        """The proposals, corrected, and how well each then fits a taught object."""
        hidden = layer(features, self.finder_hidden)
        output = layer(hidden * (1 + erf(hidden / np.sqrt(2))) / 2, self.finder_output)
        return boxes + BOX_SHIFT * output[:, 1:] * np.tile(boxes[:, 2:] - boxes[:, :2], 2), expit(output[:, 0])

    def chances(self, embeddings: Floats) -> Floats:
        """[crop, class]. What is far from every example has none, however the classifier would extrapolate."""
        is_near = (embeddings @ self.prototypes.T > self.least_likeness - _LIKENESS_MARGIN).any(1, keepdims=True)
        return np.asarray(softmax(layer(embeddings, self.classifier), 1)[:, : len(self.labels)] * is_near)

    def without(self, word: str) -> "TaughtClasses":
        """Its column joins those for "none of them", so that it is not then taken for the next most like it."""
        kept = [index for index, label in enumerate(self.labels) if key_of(label) != key_of(word)]
        rest = [index for index in range(self.classifier.shape[1]) if index not in kept]
        return replace(
            self,
            labels=[self.labels[index] for index in kept],
            classifier=self.classifier[:, kept + rest],
            prototypes=self.prototypes[kept],
            least_likeness=self.least_likeness[kept],
        )

    @property
    def arrays(self) -> dict[str, Floats]:
        return {field.name: np.ascontiguousarray(getattr(self, field.name), np.float32) for field in fields(self)[1:]}

    def is_same(self, other: "TaughtClasses") -> bool:
        return self.labels == other.labels and all(map(np.array_equal, self.arrays.values(), other.arrays.values()))

    @property
    def path(self) -> Path:
        key = hashlib.sha256(json.dumps(sorted(self.labels)).encode()).hexdigest()[:12]
        return home("classes", f"{key}.safetensors")

    def write(self, path: Path) -> None:
        version = "1" if self.classifier.shape[1] == len(self.labels) + 1 else "2"  # the oldest that can hold it
        write_weights(path, self.arrays, version=version, labels=json.dumps(self.labels))

    def save(self) -> Path:
        """It replaces only a set of the very same classes, which is then kept beside it."""
        if self.path.exists():
            write_whole(self.path.with_suffix(".previous"), self.path.read_bytes())
        self.write(self.path)
        return self.path


def checked(labels: object, arrays: dict[str, Floats]) -> TaughtClasses:
    """Raises ValueError, KeyError or TypeError unless the parts fit together."""
    if not (isinstance(labels, list) and labels and all(isinstance(label, str) and label.strip() for label in labels)):
        raise ValueError("no labels")
    hidden, columns, count = arrays["finder_hidden"].size // _INPUTS, arrays["classifier"].size // _INPUTS, len(labels)
    classes = TaughtClasses(labels, **arrays)
    shapes = [(_INPUTS, hidden), (hidden + 1, 5), (_INPUTS, columns), (count, VIEW_LENGTH), (count,)]
    found = classes.arrays.values()
    if columns <= count or [one.shape for one in found] != shapes or not all(np.isfinite(one).all() for one in found):
        raise ValueError("the arrays do not fit")
    return classes


def taught_files() -> dict[Path, TaughtClasses]:
    return {path: _read(path) for path in sorted(home("classes").glob("*.safetensors"))}


def read_taught() -> list[TaughtClasses]:
    return list(taught_files().values())


def _read(path: Path) -> TaughtClasses:
    try:
        arrays, metadata = read_weights(path)
        if metadata["version"] not in _VERSIONS:
            raise StorageError(f"{path} is from a newer version of spatial_nlu: upgrade, or move it away.")
        return checked(json.loads(metadata["labels"]), arrays)
    except (ModelError, KeyError, TypeError, ValueError):
        raise StorageError(f"{path} is damaged: move it away, and teach its classes again.") from None
