"""Taught classes, on labelled photos that they were not taught from."""

from pathlib import Path

import numpy as np
from tqdm import tqdm

from spatial_nlu.perception.boxes import overlaps
from spatial_nlu.perception.finder import Finder
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.training.annotations import read_labelled


def evaluate_photos(folder: Path, device: str) -> dict[str, float]:
    """A finding is right if its label is, and it overlaps by half a true box that no better finding has claimed."""
    finder, right, found, wanted = Finder([], read_taught(), device), 0, 0, 0
    for labelled in tqdm(read_labelled(folder), "photos", mininterval=2):
        photo, truth = labelled.read()
        findings, is_free = finder.find(photo), np.ones(len(truth), bool)
        for finding in findings:
            shared = overlaps(np.array([finding.box]) / np.tile(photo.size, 2), truth)[0]
            shared *= is_free & np.array([label == finding.label for label in labelled.labels], bool)
            if shared.max(initial=0) >= 0.5:
                is_free[shared.argmax()] = False
        right, found, wanted = right + int((~is_free).sum()), found + len(findings), wanted + len(truth)
    return {"objects": wanted, "recall": right / wanted, "precision": right / max(found, 1)}
