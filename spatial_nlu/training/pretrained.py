"""Turns the published all-MiniLM-L6-v2 into the shipped text encoder."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer

from spatial_nlu.world.errors import ModelError

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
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
    for name, tensor in list(state.items()):
        if tensor.ndim == 2 and name != "positions":
            state[f"{name}.scale"] = tensor.abs().amax(1, keepdim=True) / 127
            state[name] = (tensor / state[f"{name}.scale"]).round().to(torch.int8)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "text_encoder.safetensors"
    save_file(state, path, {"vocabulary": "\n".join(sorted(vocabulary, key=vocabulary.__getitem__))})
    return path
