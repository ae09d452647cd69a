import json
import subprocess
import sys

import pytest
from PIL import Image

from spatial_nlu.cli.main import main


def run_batch(command, lines, *more):
    done = subprocess.run(
        [sys.executable, "-m", "spatial_nlu", command, "--batch", "-", *more],
        input=b"\r\n".join(lines),
        capture_output=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def line(demo, **fields):
    return json.dumps({"scene": demo.model_dump(), **fields}).encode()


def test_ground_answers_each_line_and_survives_bad_ones(demo):
    lines = [
        b"\xef\xbb\xbf" + line(demo, text="put the red block in the bowl"),
        b"",
        b"{oops",
        b"\xff\xfe\xfa",
        line(demo, text=""),
        line(demo, txt="hello"),
        b"[" * 3_000_000,
        line(demo, text="pick up block 7"),
        line(demo, text="put the yellow block on block 12"),
    ]
    moved, *errors, picked, asked = run_batch("ground", lines)
    assert moved.pop("confidence") > 0.9
    assert moved == {
        "decision": "act",
        "object": "red",
        "start": [0.2, -0.11, 0.02],
        "end": [0.15, 0.06, pytest.approx(0.023)],
        "message": "I will put the red block in the blue bowl.",
    }
    for error, cause in zip(
        errors, ["not valid JSON", "not valid JSON", "empty", "txt: unknown key", "longer than"], strict=True
    ):
        assert cause in error["error"]
    assert (picked["decision"], picked["object"], picked["end"]) == ("act", "seven", None)
    assert asked["decision"] == "ask" and "yellow" in asked["object"] and asked["end"][:2] == [0.05, -0.13]


def test_plan_starts_afresh_on_each_line(demo):
    script = line(demo, say=["move the red block 3 cm to the left", "move the red block 3 cm to the left"])
    first, second = run_batch("plan", [script, script], "--cell", "panda")
    assert first == second
    assert [turn["objects"][0]["position"][0] for turn in first["turns"]] == pytest.approx([0.17, 0.14])


def test_ground_draws_a_plot(demo_file, tmp_path, capsys):
    assert (
        main(
            ["ground", "--scene", str(demo_file), "put the $red$ block in the bowl", "--plot", str(tmp_path / "a.png")]
        )
        == 0
    )
    assert capsys.readouterr().out.startswith("act: I will put the red block in the blue bowl.")
    assert Image.open(tmp_path / "a.png").size == (1100, 620)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["ground", "--scene", "nowhere.json", "pick it"], 2, "nowhere.json: No such file"),
        (["ground", "--scene", "DEMO", " "], 2, "the instruction is empty"),
        (["ground", "--scene", "DEMO", "go", "--weights", "gone.safetensors"], 1, "gone.safetensors is missing"),
        (["ground", "--scene", "DEMO", "go", "--model", "paper"], 2, "train --model paper"),
        (["ground", "--batch", "nowhere.jsonl"], 2, "nowhere.jsonl: No such file"),
        (["plan", "--scene", "DEMO", "go", "--cell", "kuka"], 2, "panda, panda_suction"),
        (["sim", "--scene", "nowhere.json"], 2, "nowhere.json: No such file"),
        (["sim", "--say", ""], 2, "the instruction is empty"),
        (["sim", "--record", "/no/such/folder/a.gif"], 2, "cannot write"),
        (["sim", "--namespace", "2 cells"], 2, "not a ROS namespace"),
        (["evaluate", "blocks"], 2, "needs --data"),
        (["train", "--data", "nowhere"], 2, "Cannot read the Blocks corpus"),
    ],
)
def test_bad_input_gets_a_message(arguments, status, cause, demo_file, capsys):
    assert main([str(demo_file) if word == "DEMO" else word for word in arguments]) == status
    output = capsys.readouterr()
    assert cause in output.err and not output.out


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [("['--help']", "numpy"), ("['plan', '--scene', sys.argv[1], '--device=cpu', 'hello']", "torch")],
)
def test_commands_import_only_what_they_need(arguments, unwanted, demo_file):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from spatial_nlu.cli.main import main"
    code += f"; main({arguments})"
    modules = subprocess.run(
        [sys.executable, "-c", code, demo_file], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "argparse" in modules and not {unwanted, "rclpy", "transformers"} & set(modules)
