import numpy as np
import pytest
import torch
from things import block, bowl, table

from spatial_nlu.grounding.beliefs import inputs
from spatial_nlu.grounding.grounder import Grounder, torch_runners
from spatial_nlu.grounding.layout import Layout
from spatial_nlu.grounding.runtime import Weights, onnx_runner
from spatial_nlu.grounding.sentence import read_sentence
from spatial_nlu.grounding.vocabulary import Vocabulary
from spatial_nlu.training.evaluate_grounder import evaluate_synthetic
from spatial_nlu.training.operator_set import is_right, read_cases
from spatial_nlu.training.scoring import answer, mean
from spatial_nlu.world.assets import asset
from spatial_nlu.world.errors import InputError, ModelError
from spatial_nlu.world.messages import Request


def labelled(first, second, dx=0.0):
    return table(block("red", dx - 0.1, 0, label=first), block("green", dx + 0.1, 0.05, label=second), bowl(dx, -0.1))


def test_names_ids_order_and_position_do_not_matter(grounder):
    plain = grounder.ground(Request(scene=labelled("mug", "apple"), text="put the mug behind the apple"))
    odd = labelled("quopple", "fenwick", dx=0.05)
    odd = odd.with_objects([item.model_copy(update={"id": item.id[::-1]}) for item in reversed(odd.objects)])
    renamed = grounder.ground(Request(scene=odd, text="put the quopple behind the fenwick"))
    assert (plain.referents[0].candidates, renamed.referents[0].candidates) == (["red"], ["der"])
    assert plain.ends[0] == pytest.approx((0.1, 0.099))
    assert renamed.ends[0] == pytest.approx((0.15, 0.099))
    assert renamed.confidence == pytest.approx(plain.confidence, abs=0.02)


@pytest.mark.parametrize(
    ("label", "said"), [("mug", "cup"), ("wrench", "tool"), ("tape measure", "measuring tape"), ("pear", "fruit")]
)
def test_synonyms_and_categories(grounder, label, said):
    decision, _ = answer(grounder, labelled(label, "phone"), f"put the {said} in the bowl")
    assert (decision.verdict, decision.object) == ("act", "red")


@pytest.mark.parametrize(
    ("exact", "akin"), [({"color": "magenta"}, {"color": "pink"}), ({"label": "cup"}, {"label": "mug"})]
)
def test_the_very_word_beats_a_synonym(grounder, exact, akin):
    scene = table(block("red_2", -0.2, 0, **akin), block("red", 0, 0, **exact), bowl(0.2, 0))
    decision, _ = answer(grounder, scene, f"put {scene['red'].name} in the bowl")
    assert (decision.verdict, decision.object) == ("act", "red")


def test_operator_sentences(grounder):
    decided = [(case, answer(grounder, case.scene, case.text)[0]) for case in read_cases("dev")]
    assert mean(is_right(*pair) for pair in decided) >= 0.9
    assert [case.text for case, decision in decided if case.wanted == "none" and decision.verdict == "act"] == []


def test_the_synthetic_task(grounder):
    assert evaluate_synthetic(grounder, 200, seed=5)["right object"] >= 0.97


def test_the_models_fit_in_50_mb():
    assert 0 < sum(path.stat().st_size for path in asset("models").iterdir()) < 50e6


def test_a_missing_or_damaged_model_is_named(tmp_path):
    path = tmp_path / "weights.safetensors"
    with pytest.raises(ModelError, match="is missing"):
        Grounder(path)
    path.write_bytes(asset("models", "grounder.safetensors").read_bytes()[:5000])
    with pytest.raises(ModelError, match="cannot be read"):
        Grounder(path)
    with pytest.raises(ModelError, match="does not hold a grounder"):
        Grounder(asset("models", "text_encoder.safetensors"))


def test_an_unknown_device_is_named():
    with pytest.raises(InputError, match="'abacus'"):
        Grounder(device="abacus")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_agrees_with_the_cpu(grounder):
    on_gpu = Grounder(device="cuda")
    for case in read_cases("dev"):
        ours, theirs = (answer(model, case.scene, case.text) for model in (grounder, on_gpu))
        assert (ours[0].object, ours[0].end) == (theirs[0].object, theirs[0].end)
        assert ours[1] == pytest.approx(theirs[1], abs=0.01)


@pytest.mark.parametrize("count", [1, 2, 7, 40])
def test_the_onnx_graphs_compute_what_the_torch_code_does(count):
    """If this fails after a change to the network, run `python -m spatial_nlu.training.graphs`."""
    encoder, network = Weights.of_encoder(), Weights.of_grounder(None)
    believe, pool = torch_runners(encoder, network, "cpu")
    scene = table(*(block(str(n + 1), 0.05 * (n % 9) - 0.2, 0.07 * (n // 9) - 0.15) for n in range(count)))
    text = "go" if count == 1 else "put the second block from the left 2 cm behind the one that is next to block 1"
    request = inputs(read_sentence(text, scene.objects, Vocabulary(encoder.pieces, pool)), Layout.of(scene))
    words = {"pieces": np.array([[101, 4524, 102, 0]] * (count + 1))}
    ours = onnx_runner("grounder", encoder=encoder, network=network)(request) + onnx_runner(
        "text_encoder", encoder=encoder
    )(words)
    for from_graph, from_code in zip(ours, believe(request) + pool(words), strict=True):
        np.testing.assert_allclose(from_graph, from_code, atol=2e-3)
