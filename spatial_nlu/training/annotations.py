"""Reading a folder of photos with Pascal VOC or COCO boxes."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from spatial_nlu.perception.photos import read_photo
from spatial_nlu.perception.view import Floats
from spatial_nlu.world.errors import InputError

_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff")
_Size = tuple[float, float]


@dataclass(frozen=True)
class Labelled:
    """`size` is the photo's as the labelling tool saw it, or zeros where it did not say."""

    path: Path
    size: _Size
    labels: list[str]
    corners: list[list[float]]

    def read(self) -> tuple[Image.Image, Floats]:
        """The photo, and its boxes in shares of its sides. Some tools do not turn a photo upright to label it."""
        photo = read_photo(self.path)
        if photo.size != self.size and photo.size[::-1] == self.size:
            photo = read_photo(self.path, upright=False)
        pairs = np.reshape(self.corners, (-1, 2, 2)) / (self.size if all(self.size) else photo.size)
        boxes = np.sort(pairs, axis=1).reshape(-1, 4).clip(0, 1)
        if not (boxes[:, 2:] > boxes[:, :2]).all():
            raise InputError(f"{self.path}: one of its boxes is empty, or lies outside the photo")
        return photo, boxes


class _Entry(NamedTuple):
    """`names` are those that its photo may have."""

    names: list[str]
    size: _Size
    labels: list[str]
    corners: list[list[float]]


def read_labelled(folder: Path) -> list[Labelled]:
    """Annotations may be beside the photos or anywhere under the folder. One label is one class, whatever its case."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    files = sorted(
        path for path in folder.rglob("*") if not any(p.startswith(".") for p in path.relative_to(folder).parts)
    )
    photos = defaultdict(list)
    for path in (path for path in files if path.suffix.lower() in _PHOTO_SUFFIXES):
        photos[path.stem.casefold()].append(path)
    found: dict[Path, Labelled] = {}
    for path in (path for path in files if path.suffix.lower() in (".xml", ".json")):
        try:
            for names, size, labels, corners in (_voc if path.suffix.lower() == ".xml" else _coco)(path):
                photo = _photo(photos, names, path)
                found[photo] = Labelled(photo, size, labels, corners)
        except (ElementTree.ParseError, OSError, KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{path}: not a valid annotation: {type(error).__name__}: {error}") from None
    spellings: dict[str, str] = {}
    for one in found.values():
        names = [" ".join(name.split()) for name in one.labels]
        one.labels[:] = [spellings.setdefault(name.casefold(), name) for name in names]
    if not spellings or "" in spellings:
        raise InputError(f"{folder}: {'a box has no label' if spellings else 'no Pascal VOC or COCO boxes in it'}")
    return list(found.values())


def _photo(photos: dict[str, list[Path]], names: list[str], annotation: Path) -> Path:
    for name in map(PureWindowsPath, names):
        if candidates := photos.get(name.stem.casefold()):
            return max(
                candidates,
                key=lambda path: (
                    len(set(path.parents) & set(annotation.parents)),
                    path.parts[-len(name.parts) :] == name.parts,
                ),
            )
    raise InputError(f"{annotation}: its photo {names[-1]} is not in the folder")


def _voc(path: Path) -> list[_Entry]:
    root = ElementTree.parse(path).getroot()
    if root.tag != "annotation":
        return []
    width, height = (float(root.findtext(f"size/{side}") or 0) for side in ("width", "height"))
    things = root.findall("object")
    corners = [[float(one.findtext(f"bndbox/{key}", "")) for key in ("xmin", "ymin", "xmax", "ymax")] for one in things]
    names = [path.name, root.findtext("filename", "").strip() or path.name]
    return [_Entry(names, (width, height), [one.findtext("name", "") for one in things], corners)]


def _coco(path: Path) -> list[_Entry]:
    data = json.loads(path.read_bytes())
    if not isinstance(data, dict) or "annotations" not in data:
        return []
    classes = {category["id"]: str(category["name"] or "") for category in data["categories"]}
    entries = {
        image["id"]: _Entry([image["file_name"]], (float(image.get("width", 0)), float(image.get("height", 0))), [], [])
        for image in data["images"]
    }
    for box in (box for box in data["annotations"] if not box.get("iscrowd")):
        x, y, width, height = map(float, box["bbox"])
        entries[box["image_id"]].labels.append(classes[box["category_id"]])
        entries[box["image_id"]].corners.append([x, y, x + width, y + height])
    return list(entries.values())
