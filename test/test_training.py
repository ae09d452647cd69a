import gzip
import json
import os
import subprocess
import sys
from random import Random

import pytest
import torch
from manual import example
from things import block, bowl, table

from spatial_nlu.cli.main import main
from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.grounding.marks import HEADS
from spatial_nlu.grounding.network.paper import PaperGrounder
from spatial_nlu.grounding.network.reader import ReaderNetwork
from spatial_nlu.grounding.runtime import Weights, onnx_runner
from spatial_nlu.training import loop, marking, tasks, train_reader
from spatial_nlu.training.augment import mirrored
from spatial_nlu.training.corpora import SUFFIXES, in_paper_subset, read_blocks
from spatial_nlu.training.example import Example
from spatial_nlu.training.generator import generate
from spatial_nlu.training.scoring import Score, answer, calibration_error
from spatial_nlu.world.assets import asset
from spatial_nlu.world.messages import Request
from spatial_nlu.world.weights import read_weights


@pytest.fixture
def data(tmp_path):
    """One build in the format of the Blocks corpora."""
    before = [[0.3 * (n % 5) - 0.6, 0.0762, 0.3 * (n // 5) - 0.6] for n in range(20)]
    after = [[0.6, 0.0762, 0.762], *before[1:]]
    notes = [
        {"type": "A0", "start": 0, "finish": 1, "notes": ["Put 1 far above 20."]},
        {"type": "A1", "start": 0, "finish": 1, "notes": ["All."]},
    ]
    (tmp_path / "blocks").mkdir()
    for name in (f"{split}set{suffix}.json.gz" for split in ("train", "dev") for suffix in SUFFIXES.values()):
        build = {"decoration": "digit", "states": [before, after], "notes": notes}
        (tmp_path / "blocks" / name).write_bytes(gzip.compress(json.dumps(build).encode()))
    return tmp_path


def test_blocks_is_read_as_the_corpus_defines_it(data):
    (example,) = read_blocks(data, "labelled", "dev")
    assert (example.source, example.scene.flat, example.scene.objects[19].label) == (0, True, "block 20")
    assert example.end == pytest.approx((0.15748, 0.2, 0.02), abs=1e-5)
    assert in_paper_subset(example)


def test_a_mirrored_example_stays_true():
    example = Example(
        table(block("1", 0.1, 0.1)), "Put 1 northeast of 2, at the top right, at least upright", end=(0.2, 0.1, 0.02)
    )
    copies = {(copy.text.lower(), copy.end) for copy in (mirrored(example, Random(n)) for n in range(40))}
    assert len(copies) == 4
    assert ("put 1 southwest of 2, at the bottom left, at least upright", (-0.2, -0.1, 0.02)) in copies
    stacking = Example(example.scene, "Put 1 right on top of 2", end=(0.2, 0.1, 0.06))
    assert all(mirrored(stacking, Random(n)) == stacking for n in range(10))


def test_the_generator_is_seeded_and_varied():
    first, again = ([generate(Random(n))[0] for n in range(60)] for _ in range(2))
    assert first == again
    assert len({example.text for example in first}) == 60


def test_calibration_error():
    scores = [
        Score(True, right, 0, True, confidence)
        for right, confidence in [(True, 0.95), (False, 0.95), (False, 0.1), (False, 0.1)]
    ]
    assert calibration_error(scores) == pytest.approx((0.45 + 0.1) / 2)


def test_a_resumed_run_equals_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", -1)

    def fit(folder, crash_after=None):
        torch.manual_seed(0)
        network, calls = torch.nn.Linear(3, 1), []

        def losses(rng):
            if len(calls) == crash_after:
                raise KeyboardInterrupt
            calls.append(rng)
            yield (network(torch.randn(4, 3)) - rng.random()).square().mean()

        loop.optimise(
            network, torch.optim.Adam(network.parameters(), 0.1), losses, loop.Run(folder, 10, 1, torch.device("cpu"))
        )
        return network.weight, len(calls)

    with pytest.raises(KeyboardInterrupt):
        fit(tmp_path / "broken", crash_after=6)
    resumed, steps = fit(tmp_path / "broken")
    assert steps == 4
    assert torch.equal(resumed, fit(tmp_path / "whole")[0])


def test_extra_examples_teach_a_new_wording(tmp_path, grounder, monkeypatch):
    def docking(rng):
        red, green = (
            block(color, x + rng.uniform(-0.03, 0.03), rng.uniform(-0.1, 0.1))
            for color, x in (("red", -0.2), ("green", 0))
        )
        end = (green.position[0] + 0.049, green.position[1], 0.02)
        return table(red, green, bowl(0.2, 0)), "dock the red block to starboard of the green block", end

    lines = [
        {"scene": s.model_dump(), "text": t, "object": "red", "end": e}
        for s, t, e in (docking(Random(n)) for n in range(8))
    ]
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, lines)))
    monkeypatch.chdir(tmp_path)
    assert main([*example("train --extra").arguments, "--steps", "25", "--device", "cpu"]) == 0
    scene, text, end = docking(Random(99))
    assert answer(grounder, scene, text)[0].end != pytest.approx(end, abs=0.002)
    assert answer(Grounder(tmp_path / "out/tuned/grounder.safetensors", "cpu"), scene, text)[0].end == pytest.approx(
        end, abs=0.002
    )


def test_a_run_never_takes_up_the_checkpoint_of_other_examples(tmp_path):
    results = []
    for text in ("dock the red block", "moor the red block"):
        line = {"scene": table(block("red", 0, 0)).model_dump(), "text": text, "object": "red"}
        (tmp_path / "mine.jsonl").write_text(json.dumps(line))
        assert main(["train", "--extra", str(tmp_path / "mine.jsonl"), "--out", str(tmp_path), "--steps", "1"]) == 0
        results.append((tmp_path / "grounder.safetensors").read_bytes())
    assert results[0] != results[1] and len(list(tmp_path.glob("checkpoint-*"))) == 2


def test_training_runs_under_torchrun(data, tmp_path):
    launcher = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--rdzv-backend=c10d",
        "--rdzv-endpoint=127.0.0.1:0",
        "--local-addr=127.0.0.1",
    ]
    (tmp_path / "DATA").symlink_to(data)
    arguments = [*example("-m spatial_nlu train --data DATA --out").words[1:], "--steps", "2", "--device", "cpu"]
    subprocess.run(
        launcher + arguments, cwd=tmp_path, check=True, timeout=240, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"}
    )
    assert (
        answer(Grounder(tmp_path / "out/mine/grounder.safetensors", "cpu"), table(block("1", 0, 0)), "pick up 1")[
            0
        ].object
        == "1"
    )


def test_the_published_network_trains_and_answers(data, tmp_path):
    assert main(["train", "--model", "paper", "--data", str(data), "--steps", "1", "--out", str(tmp_path)]) == 0
    scene = table(block("1", 0, 0), block("2", 0.25, 0.15))
    prediction = PaperGrounder(tmp_path / "paper.safetensors").ground(Request(scene=scene, text="put 1 above 2"))
    assert prediction.referents[0].candidates == ["1"]  # an untrained soft-argmax lands in the middle
    assert prediction.ends[0] == pytest.approx((0, 0), abs=0.02)


@pytest.mark.parametrize("model", ["listener", "reader"])
def test_a_small_network_trains_into_the_form_of_the_shipped_one(model, data, tmp_path, monkeypatch):
    for module, name in ((tasks, "_STOCK"), (tasks, "_SURVEYED"), (train_reader, "_SURVEYED")):
        monkeypatch.setattr(module, name, 60)
    assert main(["train", "--model", model, "--data", str(data), "--steps", "1", "--out", str(tmp_path / "new")]) == 0
    (new, words), (shipped, _) = (
        read_weights(at / f"{model}.safetensors") for at in (tmp_path / "new", asset("models"))
    )
    assert {key: (one.shape, one.dtype) for key, one in new.items()} == {
        key: (one.shape, one.dtype) for key, one in shipped.items()
    }
    assert "the" in words["vocabulary"].split()


@pytest.mark.parametrize("length", [2, 9, 40])
def test_the_readers_graph_is_its_network_at_any_length(length):
    weights, network = Weights.read(asset("models", "reader.safetensors")), ReaderNetwork()
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.arrays.items()})
    words = torch.randn(1, length, network.inlet[0].in_features)
    (logits,) = onnx_runner("reader", network=weights)({"words": words.numpy()})
    assert torch.allclose(torch.from_numpy(logits), network(words), atol=1e-3)


def test_every_mark_of_the_task_templates_is_one_that_the_reader_has(monkeypatch):
    monkeypatch.setattr(tasks, "_STOCK", 60)
    writer, rng = tasks.Writer(Random(0), [], ["river"]), Random(0)
    for word in (word for _ in range(3000) for word in writer.write(rng)):
        marks = (word.opens, word.role, word.sense, word.kind, word.link, word.whole)
        assert all(mark in (marking.ANY, *head) for mark, head in zip(marks, HEADS, strict=True)), word
