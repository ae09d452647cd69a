"""Objects known from descriptions, on UMBC's grounded language data set: a folder KIND_N of photos for each object."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from spatial_nlu.perception.describer import describe
from spatial_nlu.perception.finder import Finder, close_up_embedding
from spatial_nlu.perception.interpreter import Described, Interpreter, layer
from spatial_nlu.perception.photos import read_photo
from spatial_nlu.perception.pretrained import Embedder
from spatial_nlu.perception.view import Floats
from spatial_nlu.world.errors import InputError

_PHOTOS = 4
_TABLE = 6  # objects among which one is described


def evaluate_looks(data: Path, draws: int, seed: int, device: str) -> dict[str, float]:
    """For the objects of each number N apart. Each draw gives every kind one person's description of that object."""
    folders = sorted(path.parent for path in (data / "descriptions").glob("*_[0-9]/*.txt"))
    if not folders:
        raise InputError(f"{data / 'descriptions'} has no folders of photos with descriptions; see docs/objects.md.")
    figures: dict[str, float] = {}
    for number in sorted({folder.name[-1] for folder in folders}):
        group = [folder for folder in folders if folder.name[-1] == number]
        figures |= {f"{name}_{number}": value for name, value in measure(group, draws, Random(seed), device).items()}
    return figures


def measure(folders: Sequence[Path], draws: int, rng: Random, device: str) -> dict[str, float]:
    photos = [[read_photo(path) for path in sorted(folder.glob("*.png"))[:_PHOTOS]] for folder in folders]
    drawn = [[rng.choice(_descriptions(folder)) for folder in folders] for _ in range(draws)]
    embedder = Embedder(device)
    interpreter, kinds = Interpreter(embedder), np.arange(len(folders))[:, None]
    whole = np.array([embedder.pictures(row) for row in photos])
    close = np.array([[close_up_embedding(embedder, photo) for photo in row] for row in tqdm(photos, "photos")])

    def with_views(texts: Sequence[str], count: int) -> float:
        """The first photos are the views, and the last is to be named."""
        weights = interpreter.weights([Described([text], row[:count]) for text, row in zip(texts, close, strict=True)])
        return float((layer(close[:, -1:], weights).argmax(-1) == kinds).mean())

    def by_detect(texts: Sequence[str]) -> float:
        """Kinds that drew the very same words share the credit for them."""
        finder = Finder(texts, [], device)
        best = [[next(iter(finder.find(photo)), None) for photo in row] for row in tqdm(photos, "detect")]
        same = [text.casefold() for text in texts]
        return float(
            np.mean(
                [
                    (one is not None and one.label.casefold() == text) / same.count(text)
                    for text, row in zip(same, best, strict=True)
                    for one in row
                ]
            )
        )

    def over_draws(count: int) -> float:
        return float(np.mean([with_views(texts, count) for texts in drawn]))

    plain = [(whole @ embedder.texts(texts).T).argmax(-1) == kinds for texts in drawn]
    interpreted = [layer(close, interpreter.weights([Described([text]) for text in texts])) for texts in drawn]
    return {
        "siglip_whole_photo": float(np.mean(plain)),
        "interpreter": float(np.mean([logits.argmax(-1) == kinds for logits in interpreted])),
        "detect_first_draw": by_detect(drawn[0]),
        "siglip_first_draw": float(np.mean(plain[0])),
        "with_one_view": over_draws(1),
        "with_three_views": over_draws(3),
        "found_again": _found_again(close, interpreter, rng),
    }


def _descriptions(folder: Path) -> list[str]:
    """Each line is a photo's name and what one person wrote."""
    lines = next(folder.glob("*.txt")).read_text(errors="replace").splitlines()
    return [parts[1].strip() for line in lines if len(parts := line.split(maxsplit=1)) == 2]


def _found_again(embeddings: Floats, interpreter: Interpreter, rng: Random) -> float:
    """Each object is described from its first photo, and then looked for among the last photos of the same ones."""
    found = []
    for target in range(len(embeddings)):
        rest = [other for other in range(len(embeddings)) if other != target]
        table = embeddings[[target, *rng.sample(rest, min(_TABLE - 1, len(rest)))]]
        weights = interpreter.weights([Described([describe(table[0, 0], table[1:, 0], interpreter)])])
        found.append(layer(table[:, -1], weights).argmax() == 0)
    return float(np.mean(found))
