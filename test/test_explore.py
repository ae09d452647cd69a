import json
import shutil

import numpy as np
import pytest
from manual import example
from PIL import Image
from safetensors.numpy import save_file

from spatial_nlu.cli.main import main
from spatial_nlu.sim.explorer import Explorer
from spatial_nlu.training.exploring.network import learn
from spatial_nlu.training.exploring.scores import score
from spatial_nlu.training.exploring.transitions import Condition, collect, random_motors
from spatial_nlu.world.weights import read_weights


@pytest.fixture(scope="module", autouse=True)
def few_places():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("spatial_nlu.training.exploring.scores._PLACES", 10)  # a control's searches are slow to give up
        yield


@pytest.fixture(scope="module")
def arm():
    return Explorer()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder, small = tmp_path_factory.mktemp("explore"), ["--transitions", "1500", "--steps", "1000"]
    assert main([*example("spatial-nlu explore").arguments, "--out", str(folder), *small]) == 0
    return folder


def figures_of(run):
    return json.loads((run / "figures.json").read_text())["conditions"]


def test_the_picture_depends_only_on_where_the_tip_is_over_the_scene(arm):
    first, second = random_motors(np.random.default_rng(0), 2)
    arm.shift_scene(np.zeros(2))
    seen = arm.look(first).astype(int)
    assert seen.shape == (16, 16, 3) and np.abs(arm.look(second) - seen).mean() > 10
    arm.shift_scene(np.diff(arm.true_tips(np.array([first, second])), axis=0)[0])
    assert np.abs(arm.look(second) - seen).mean() < 0.5


@pytest.mark.parametrize(("condition", "placings"), [("shifting", 5), ("static", 1), ("inconsistent", 10)])
def test_the_scene_shifts_when_the_condition_says(arm, monkeypatch, condition, placings):
    shifts = []
    monkeypatch.setattr(arm, "shift_scene", lambda shift: shifts.append(tuple(shift)))
    collect(arm, Condition(condition), 5, np.random.default_rng(0))
    assert len(set(shifts)) == placings
    assert (shifts[::2] == shifts[1::2]) == (condition != "inconsistent")


def test_learning_needs_no_position_and_follows_its_seed(arm, monkeypatch):
    monkeypatch.delattr(Explorer, "true_tips")
    moved = collect(arm, Condition.SHIFTING, 50, np.random.default_rng(0))
    first, again, other = (learn(moved, 5, seed).encode(moved.motors) for seed in (0, 0, 1))
    assert np.array_equal(first, again) and not np.allclose(first, other)


def test_any_affine_image_of_the_tip_scores_as_exact(arm):
    def encode(motors):
        angles = arm.angles(motors).cumsum(-1)
        return np.stack([np.cos(angles).sum(-1), np.sin(angles).sum(-1)], -1) @ [[2, 1, 0], [-1, 3, 1]] + 5

    result = score(arm, encode, 3, np.random.default_rng(0))
    assert result.width == pytest.approx(0.9, abs=0.01)
    assert result.figures()["affine_error_mm"] < 0.01 and result.figures()["reach_worst_mm"] < 0.1


def test_space_emerges_only_when_the_scene_shifts_between_transitions(run):
    figures = figures_of(run)
    learned = figures.pop("shifting")
    assert learned["affine_error_share"] < 0.05 and learned["reach_mean_mm"] < 45
    assert set(figures) == {"static", "inconsistent"}
    assert all(control["affine_error_share"] > 2 * learned["affine_error_share"] for control in figures.values())
    assert Image.open(run / "explore.png").width > 1000


def test_a_saved_run_reaches_the_users_places(run, capsys):
    assert main([*example("explore --reach").arguments, "--out", str(run), "--reach", "-0.1", "0.3", "--json"]) == 0
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [result["place"] for result in results] == [[0.2, -0.1], [-0.1, 0.3]]
    for result in results:
        angles = np.cumsum(result["joints"])
        tip = 0.15 * np.array([np.cos(angles).sum(), np.sin(angles).sum()])
        assert result["reached"] == pytest.approx(tip, abs=1e-4)
        assert result["error_mm"] == pytest.approx(1000 * np.linalg.norm(tip - result["place"]), abs=0.1)
        assert result["error_mm"] < 2 * figures_of(run)["shifting"]["reach_worst_mm"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--reach 0.7 0", "out of reach"),
        ("--reach 200 100", "in metres"),
        ("--reach nan 0", "not a place"),
        ("--reach 0 0 --seed 0", "saved run"),
        ("--reach 0 0 --out nowhere", "holds no run"),
        ("--anchors 2", "anchors"),
        ("--seed -1", "seed"),
        ("--transitions 5", "transitions"),
    ],
)
def test_bad_input_is_explained(run, capsys, arguments, message):
    assert main(["explore", "--out", str(run), *arguments.split()]) == 2
    assert message in capsys.readouterr().err


def test_an_unwritable_folder_is_reported_before_the_work(run, capsys):
    assert main(["explore", "--out", str(run / "explore.png" / "inside")]) == 1
    error = capsys.readouterr().err
    assert "cannot be written" in error and "moving" not in error


@pytest.mark.parametrize("fault", ["cut short", "newer", "incomplete"])
def test_an_unusable_run_is_reported(run, tmp_path, capsys, fault):
    path = shutil.copy(run / "space.safetensors", tmp_path / "space.safetensors")
    arrays, metadata = read_weights(path)
    if fault == "cut short":
        path.write_bytes(path.read_bytes()[:1000])
    elif fault == "newer":
        save_file(arrays, path, {"format": "space 2"})
    else:
        save_file({name: array for name, array in arrays.items() if "bias" not in name}, path, metadata)
    assert main(["explore", "--out", str(tmp_path), "--reach", "0", "0"]) == 1
    assert str(path) in capsys.readouterr().err
