"""Turns the published all-MiniLM-L6-v2 into the shipped text encoder."""

from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from spatial_nlu.grounding.lexicon import COLOR_WORDS, SYNONYMS, THING_WORDS
from spatial_nlu.grounding.network.encoder import TextEncoder
from spatial_nlu.grounding.network.inference import MeanPooler
from spatial_nlu.grounding.runtime import Weights
from spatial_nlu.world.errors import ModelError
from spatial_nlu.world.weights import write_weights

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_COMMON_WORDS = 9000
_LAYER_PARTS = {
    "self_attn.out_proj": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "linear1": "intermediate.dense",
    "linear2": "output.dense",
    "norm2": "output.LayerNorm",
}


def convert_encoder(folder: Path) -> Path:
    """Download the model, rename its weights for `TextEncoder`, and round its matrices to int8."""
    try:
        bert = AutoModel.from_pretrained(SOURCE).state_dict()
        vocabulary = AutoTokenizer.from_pretrained(SOURCE).get_vocab()
    except OSError as error:
        raise ModelError(f"Could not download {SOURCE}: {error}") from None
    state = {
        "pieces": bert["embeddings.word_embeddings.weight"],
        "positions": bert["embeddings.position_embeddings.weight"] + bert["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for n in range(6):
            projections = [
                bert[f"encoder.layer.{n}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")
            ]
            state[f"layers.{n}.self_attn.in_proj_{kind}"] = torch.cat(projections)
            for ours, theirs in _LAYER_PARTS.items():
                state[f"layers.{n}.{ours}.{kind}"] = bert[f"encoder.layer.{n}.{theirs}.{kind}"]
    pieces = sorted(vocabulary, key=vocabulary.__getitem__)
    _save_int8(state, pieces, folder / "text_encoder.safetensors")
    write_word_meanings(folder)
    return folder


@torch.inference_mode()
def write_word_meanings(folder: Path) -> None:
    """The encoder's vectors for the commonest words and for the lexicon's. BERT lists its pieces by frequency."""
    weights = Weights.read(folder / "text_encoder.safetensors")
    pool, tokenizer = MeanPooler(TextEncoder.of(weights)), AutoTokenizer.from_pretrained(SOURCE)
    common = [piece for piece in weights.pieces if piece.isascii() and piece.isalpha()][:_COMMON_WORDS]
    words = sorted({*common, *THING_WORDS, *SYNONYMS, *COLOR_WORDS})
    batches = (tokenizer(words[k : k + 256], padding=True, return_tensors="pt") for k in range(0, len(words), 256))
    meanings = torch.cat([pool(batch["input_ids"])[0] for batch in batches])
    _save_int8({"meanings": meanings}, words, folder / "word_meanings.safetensors")


def _save_int8(state: dict[str, torch.Tensor], vocabulary: list[str], path: Path) -> None:
    for name, tensor in list(state.items()):
        if tensor.ndim == 2 and name != "positions":
            state[f"{name}.scale"] = tensor.abs().amax(1, keepdim=True) / 127
            state[name] = (tensor / state[f"{name}.scale"]).round().to(torch.int8)
    write_weights(path, state, vocabulary="\n".join(vocabulary))
