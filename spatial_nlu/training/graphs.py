"""Writes the ONNX graphs in models/. Run `python -m spatial_nlu.training.graphs` after changing a network's code."""

from random import Random

import numpy as np
import onnx
import onnxscript.optimizer
import torch
from torch import nn

from spatial_nlu.grounding.beliefs import inputs
from spatial_nlu.grounding.layout import Layout
from spatial_nlu.grounding.marks import FLAGS
from spatial_nlu.grounding.network.encoder import WIDTH, TextEncoder
from spatial_nlu.grounding.network.inference import Believer, MeanPooler, torch_runner
from spatial_nlu.grounding.network.lang_unet import LangUNet
from spatial_nlu.grounding.network.listener import Hearer, ListenerNetwork
from spatial_nlu.grounding.network.reader import Marker, ReaderNetwork
from spatial_nlu.grounding.runtime import Arrays, Weights
from spatial_nlu.grounding.sentence import read_sentence
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.training.tables import random_scene
from spatial_nlu.world.assets import asset


def _write(module: nn.Module, name: str, sample: Arrays, other: Arrays) -> None:
    """An axis is left free wherever the two samples differ in it. The weights are left out."""
    shapes = tuple(
        {
            axis: torch.export.Dim.DYNAMIC
            for axis, (a, b) in enumerate(zip(array.shape, other[key].shape, strict=True))
            if a != b
        }
        for key, array in sample.items()
    )
    tensors = tuple(map(torch.from_numpy, sample.values()))
    program = torch.onnx.export(
        module.eval(),
        tensors,
        input_names=list(sample),
        dynamic_shapes=(shapes,) if len(shapes) > 1 else shapes,
        optimize=False,
    )
    assert program is not None
    # While it is optimised, the weights pass for inputs: otherwise they would be folded into the graph.
    model, state = program.model_proto, module.state_dict()
    used = {name for node in model.graph.node for name in node.input}
    weights = [tensor for tensor in model.graph.initializer if tensor.name in state]
    for tensor in weights:
        model.graph.initializer.remove(tensor)
    weights = [tensor for tensor in weights if tensor.name in used]
    model.graph.input.extend(
        onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims) for tensor in weights
    )
    _free_lengths(model.graph)
    onnxscript.optimizer.fold_constants(model, onnx_shape_inference=True)
    onnxscript.optimizer.remove_unused_nodes(model)
    del model.graph.input[len(sample) :], model.graph.value_info[:], model.graph.metadata_props[:]
    for node in model.graph.node:
        del node.metadata_props[:]  # stack traces, with the paths of the machine that ran this
    for tensor in weights:
        onnx.external_data_helper.set_external_data(tensor, "given_at_load")
        tensor.ClearField("raw_data")
    model.graph.initializer.extend(weights)
    asset("models", f"{name}.onnx").write_bytes(model.SerializeToString())
    asset("models", f"{name}.weights.txt").write_text("".join(f"{tensor.name}\n" for tensor in weights))


def _free_lengths(graph: onnx.GraphProto) -> None:
    """The exporter bakes the sample's length into the reshape that joins an LSTM's two directions."""
    makers = {name: node for node in graph.node for name in node.output}
    for node in graph.node:
        turned = makers.get(node.input[0]) if node.op_type == "Reshape" else None
        if turned and turned.op_type == "Transpose" and makers.get(turned.input[0], node).op_type == "LSTM":
            node.input[1] = f"{node.name}.shape"
            del node.attribute[:], graph.value_info[:]
            graph.initializer.append(onnx.numpy_helper.from_array(np.array([0, 0, -1]), node.input[1]))


def main() -> None:
    pretrained = Weights.of_encoder()
    encoder = TextEncoder.of(pretrained)
    _write(MeanPooler(encoder), "text_encoder", {"pieces": np.ones((3, 5), int)}, {"pieces": np.ones((2, 4), int)})
    _write(
        Hearer(encoder, ListenerNetwork()),
        "listener",
        {"pieces": np.ones((1, 5), int)},
        {"pieces": np.ones((1, 4), int)},
    )
    width = WIDTH + len(FLAGS)
    _write(Marker(ReaderNetwork()), "reader", *({"words": np.ones((1, count, width), np.float32)} for count in (5, 4)))
    vocabulary, samples = Vocabulary(pretrained.pieces, torch_runner(MeanPooler(encoder), torch.device("cpu"))), []
    for count, text in ((5, "put it to the left of the leftmost block, 5 cm away"), (4, "lift it")):
        scene = random_scene(Random(0), "rows")
        scene = scene.with_objects(scene.objects[:count])
        samples.append(
            inputs(read_sentence(text, scene.objects, vocabulary), Layout.of(scene)) | {"lattice": np.arange(count - 2)}
        )
    _write(Believer(encoder, LangUNet(encoder)), "grounder", *samples)


if __name__ == "__main__":
    main()
