"""Learning classes from labelled photos. Both pretrained models stay frozen, so each sees each input once."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image, ImageEnhance
from torch.nn import functional
from tqdm import tqdm, trange

from spatial_nlu.perception.boxes import distinct, overlaps
from spatial_nlu.perception.finder import in_pixels
from spatial_nlu.perception.pretrained import Embedder, Proposer
from spatial_nlu.perception.taught import BOX_SHIFT, TaughtClasses
from spatial_nlu.perception.view import Floats
from spatial_nlu.training.annotations import Labelled

# With these, two cores take under half an hour however many photos there are.
MAX_PHOTOS, _MAX_CROPS, _MAX_VIEWS = 400, 2400, 12
_FINDER_STEPS, _HIDDEN = 1200, 256
_MATCH = 0.4  # a proposal that overlaps a true box by this much learns to become it


class _Patches(NamedTuple):
    features: Floats
    fits: Floats  # the overlap with the nearest true box
    shifts: Floats  # to that box


def teach(photos: Sequence[Labelled], device: str, seed: int = 0) -> TaughtClasses:
    rng, labels = Random(seed), sorted({label for photo in photos for label in photo.labels})
    photos = _balanced(photos, rng)
    for labelled in photos:  # a bad file is reported now, and not after ten minutes
        labelled.read()
    counts = Counter(label for photo in photos for label in photo.labels)
    views = {label: min(_MAX_VIEWS, _MAX_CROPS / len(labels) / count) for label, count in counts.items()}
    proposer, embedder = Proposer(device), Embedder(device)
    patches, embeddings, classes = list[_Patches](), list[Floats](), list[int]()
    for labelled in tqdm(photos, "Studying the photos", unit="photo", mininterval=2):
        photo, truth = labelled.read()
        photo.thumbnail((1600, 1600))
        boxes, features = proposer.propose(photo)
        patches.append(_patches(boxes, features, truth))
        crops = [
            (_view(photo, box, rng, is_plain=n == 0), labels.index(label))
            for box, label in zip(truth, labelled.labels, strict=True)
            for n in range(int(views[label] + rng.random()))
        ]
        wrong = _wrong_boxes(boxes, patches[-1].fits, rng, min(5, 1 + 60 // len(photos)))
        crops += [(photo.crop(tuple(box)), len(labels)) for box in in_pixels(wrong, photo)]
        embeddings.append(embedder.pictures([crop for crop, _ in crops]))
        classes += [index for _, index in crops]

    torch.manual_seed(seed)
    vectors, targets = np.concatenate(embeddings), np.array(classes)
    members = [vectors[targets == index] for index in range(len(labels))]
    prototypes = np.array([rows.mean(0) / np.linalg.norm(rows.mean(0)) for rows in members])
    least = np.array([np.percentile(rows @ mean, 2) for rows, mean in zip(members, prototypes, strict=True)])
    finder = _fit_finder(_Patches(*map(np.concatenate, zip(*patches, strict=True))))
    return TaughtClasses(labels, *finder, _fit_classifier(vectors, targets, len(labels) + 1), prototypes, least)


def _balanced(photos: Sequence[Labelled], rng: Random) -> list[Labelled]:
    """At most MAX_PHOTOS, with those of rare classes first."""
    seen, ranks = Counter[str](), []
    for photo in (shuffled := rng.sample(list(photos), len(photos))):
        ranks.append(min((seen[label] for label in photo.labels), default=seen[""] * 5))
        seen.update(set(photo.labels) or [""])
    return [shuffled[index] for index in np.argsort(ranks, kind="stable")[:MAX_PHOTOS]]


def _patches(boxes: Floats, features: Floats, truth: Floats) -> _Patches:
    if not len(truth):
        return _Patches(features.astype(np.float16), np.zeros(len(boxes)), np.zeros_like(boxes))
    shared = overlaps(boxes, truth)
    shifts = (truth[shared.argmax(1)] - boxes) / np.tile(boxes[:, 2:] - boxes[:, :2], 2) / BOX_SHIFT
    return _Patches(features.astype(np.float16), shared.max(1), shifts)


def _view(photo: Image.Image, box: Floats, rng: Random, is_plain: bool) -> Image.Image:
    """The box as the finder might draw it, with the thing lying another way round and in other light."""
    jitter = np.array([rng.gauss(0, 0.04) for _ in range(4)]) * np.tile(box[2:] - box[:2], 2)
    crop = photo.crop(tuple(in_pixels((box + jitter * (not is_plain))[None], photo)[0]))
    if is_plain:
        return crop
    return ImageEnhance.Brightness(crop.rotate(90 * rng.randrange(4), expand=True)).enhance(rng.uniform(0.7, 1.2))


def _wrong_boxes(boxes: Floats, fits: Floats, rng: Random, count: int) -> Floats:
    """Background, scraps of an object, and boxes round several."""
    sides = (boxes[:, 2:] - boxes[:, :2]).min(1)
    wrong = distinct(boxes, (0.05 + fits) * (fits < 0.3) * (sides > 0.08), 0.01, 0.3)[: 4 * count]
    return boxes[rng.sample(wrong, min(count, len(wrong)))]


def _standardised(rows: Floats) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    inputs = torch.from_numpy(rows).float()
    spread, mean = torch.std_mean(inputs, 0)
    return inputs.sub_(mean).div_(spread.clamp_(min=1e-4)), mean, spread


def _folded(layer: torch.nn.Linear, mean: torch.Tensor | float = 0.0, spread: torch.Tensor | float = 1.0) -> Floats:
    """The layer with the standardising built in, and its bias as a last row."""
    weight = layer.weight.detach() / spread
    return torch.vstack([weight.T, layer.bias.detach() - (weight * mean).sum(1)]).numpy()


def _fit_finder(patches: _Patches) -> tuple[Floats, Floats]:
    inputs, mean, spread = _standardised(patches.features)
    fits, shifts = torch.from_numpy(patches.fits).float(), torch.from_numpy(patches.shifts).float()
    hidden, output = torch.nn.Linear(inputs.shape[1], _HIDDEN), torch.nn.Linear(_HIDDEN, 5)
    network = torch.nn.Sequential(torch.nn.Dropout(0.2), hidden, torch.nn.GELU(), output)
    optimiser = torch.optim.AdamW(network.parameters(), 2e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=_FINDER_STEPS)
    near = (fits >= min(_MATCH / 2, float(fits.max()))).nonzero()[:, 0]
    for _ in trange(_FINDER_STEPS, desc="Learning to find them", mininterval=2):
        rows = torch.cat([near[torch.randint(len(near), (256,))], torch.randint(len(inputs), (256,))])
        guesses, is_match = network(inputs[rows]), fits[rows] > _MATCH
        loss = functional.binary_cross_entropy_with_logits(guesses[:, 0], (fits[rows] / _MATCH - 1).clamp(0, 1))
        loss += 2 * BOX_SHIFT * (guesses[is_match, 1:] - shifts[rows][is_match]).abs().mean().nan_to_num()
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return _folded(hidden, mean, spread), _folded(output)


def _fit_classifier(vectors: Floats, classes: np.ndarray, count: int) -> Floats:
    inputs, mean, spread = _standardised(vectors.copy())
    layer, targets = torch.nn.Linear(inputs.shape[1], count), torch.from_numpy(classes)
    optimiser = torch.optim.LBFGS(layer.parameters(), max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = functional.cross_entropy(layer(inputs), targets) + 0.02 * layer.weight.square().sum()
        value.backward()  # type: ignore[no-untyped-call]
        return value

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return _folded(layer, mean, spread)
