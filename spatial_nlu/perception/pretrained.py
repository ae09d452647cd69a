"""The two pretrained models behind real objects: OWL-ViT proposes boxes, and SigLIP says what a crop shows."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image
from transformers.image_transforms import center_to_corners_format
from transformers.utils.constants import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

from spatial_nlu.perception.view import Floats
from spatial_nlu.world.downloads import OWL_VIT, SIGLIP, Download
from spatial_nlu.world.processors import choose_device

_BATCH = 8

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def _load(kind: Any, download: Download, device: str) -> Any:
    return kind.from_pretrained(download.folder()).eval().requires_grad_(False).to(choose_device(device))


def _pixels(pictures: Sequence[Image.Image], side: int, mean: Any, spread: Any, model: Any) -> torch.Tensor:
    resized = np.stack([np.asarray(picture.resize((side, side), Image.Resampling.BICUBIC)) for picture in pictures])
    return torch.from_numpy(((resized / 255 - mean) / spread).astype(np.float32)).permute(0, 3, 1, 2).to(model.device)


def _tokens(download: Download, texts: Sequence[str], length: int, model: Any) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(download.folder())
    return tokenizer(list(texts), padding="max_length", truncation=True, max_length=length, return_tensors="pt").to(
        model.device
    )


def _array(tensor: torch.Tensor) -> Floats:
    return tensor.cpu().numpy()


class Proposer:
    def __init__(self, device: str) -> None:
        self._model = _load(transformers.OwlViTForObjectDetection, OWL_VIT, device)

    def propose(self, photo: Image.Image) -> tuple[Floats, Floats]:
        """A box, in shares of the photo's sides, and a feature vector for each of 576 patches."""
        grid = self._model.image_embedder(_pixels([photo], 768, OPENAI_CLIP_MEAN, OPENAI_CLIP_STD, self._model))[0]
        features = grid.flatten(1, 2)
        return _array(center_to_corners_format(self._model.box_predictor(features, grid)[0])), _array(features[0])

    def queries(self, texts: Sequence[str]) -> torch.Tensor:
        clip = self._model.owlvit
        queries: torch.Tensor = clip.text_projection(clip.text_model(**_tokens(OWL_VIT, texts, 16, clip)).pooler_output)
        return queries

    def scores(self, features: Floats, queries: torch.Tensor) -> Floats:
        """[box, query], from 0 to 1."""
        logits = self._model.class_predictor(torch.from_numpy(features).to(queries.device)[None], queries[None])[0]
        return _array(logits[0].sigmoid())


class Embedder:
    """Unit vectors for pictures and for texts, in one space."""

    def __init__(self, device: str) -> None:
        self._device = device

    @cached_property
    def _vision(self) -> Any:
        return _load(transformers.SiglipVisionModel, SIGLIP, self._device)

    def pictures(self, pictures: Sequence[Image.Image]) -> Floats:
        vectors = [
            self._vision(_pixels(pictures[start : start + _BATCH], 224, 0.5, 0.5, self._vision)).pooler_output
            for start in range(0, len(pictures), _BATCH)
        ]
        return _array(torch.nn.functional.normalize(torch.cat(vectors))) if vectors else np.zeros((0, 768), np.float32)

    def texts(self, texts: Sequence[str]) -> Floats:
        """The text tower is let go afterwards: it is needed once, and is half of the model's memory."""
        model = _load(transformers.SiglipTextModel, SIGLIP, self._device)
        pieces = _tokens(SIGLIP, [text.lower() for text in texts], 64, model).input_ids
        vectors = [model(batch).pooler_output for batch in pieces.split(4 * _BATCH)]
        return _array(torch.nn.functional.normalize(torch.cat(vectors)))
