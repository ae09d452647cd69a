"""The meanings of words, without a grounder."""

import numpy as np

from spatial_nlu.grounding.runtime import Weights, onnx_runner
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.planning.common_sense.network import Embed

_BATCH = 256


def shipped_embed() -> Embed:
    """The shipped encoder, for any number of texts."""
    encoder = Weights.of_encoder()
    vocabulary = Vocabulary(encoder.pieces, onnx_runner("text_encoder", encoder=encoder))
    return lambda texts: np.vstack([vocabulary.meanings(texts[k : k + _BATCH]) for k in range(0, len(texts), _BATCH)])
