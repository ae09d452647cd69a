"""The manual's commands, files and programs that need no running cell, each in a folder of its own."""

import doctest
import gzip
import json
import math
import runpy
import shutil
from pathlib import Path

import pytest
import yaml
from manual import ROOT, example, examples, of_kind
from PIL import Image

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.dialogue.journal import Journal
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.triples import read_triples
from spatial_nlu.world.lessons import Lessons
from spatial_nlu.world.messages import Turn


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, home):
    shutil.copytree(ROOT / "config", tmp_path / "config")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def run(command, *more):
        status = main([*command.arguments, *more])
        output = capsys.readouterr()
        assert status == 0, output.err
        return output.out

    return run


def save(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize("page", sorted({one.page for one in of_kind("pycon")}))
def test_each_python_session_prints_what_its_page_shows(page):
    session = "\n".join(one.text for one in of_kind("pycon") if one.page == page)
    test = doctest.DocTestParser().get_doctest(session, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


def test_ground_finds_the_place_and_draws_its_maps(run):
    assert "object small_yellow, start (-0.220, -0.100, 0.015), end (0.056, 0.060" in run(example("--plot maps.png"))
    assert Image.open("maps.png").size == Image.open(ROOT / "docs/grounding.png").size


def test_ground_answers_a_batch_on_standard_input(run, demo, monkeypatch):
    save("batch", json.dumps({"scene": demo.model_dump(), "text": "pick up block 7"}))
    with open("batch") as batch:
        monkeypatch.setattr("sys.stdin", batch)
        assert json.loads(run(example("spatial-nlu ground --batch -")))["object"] == "seven"


def test_plan_holds_a_conversation(run):
    output = run(example('bowl" "the small one"'))
    assert "asked: Which one" in output and "small_yellow to (0.150, 0.060, 0.018)" in output


def test_plan_takes_the_scene_file(run):
    save("my_scene.yaml", example("table: [0.6, 0.4]").text)
    assert "a to (0.000, -0.100, 0.060)" in run(example("plan --scene my_scene.yaml"))


def test_a_file_of_locations_guides_a_search(capsys):
    save("places.tsv", example("atlocation").text)
    bowls = [
        {"id": label, "label": label, "shape": "bowl", "position": [x, 0, 0.02], "size": [0.14, 0.14, 0.04]}
        for label, x in (("desk tray", -0.1), ("fruit bowl", 0.1))
    ]
    save("hall.json", json.dumps({"table": [0.6, 0.4], "objects": bowls}))
    for options, likeliest in (([], "desk tray"), (["--locations", "places.tsv"], "fruit bowl")):
        assert main(["plan", "--scene", "hall.json", "where is the spare key?", *options]) == 0
        assert f"may be in the {likeliest}" in capsys.readouterr().out


def test_the_turn_is_the_one_that_its_text_gets(grounder, demo):
    shown = Turn.from_json(example('"highlights"').text)
    turn = Conversation(grounder, DryRun(demo)).say(shown.text)
    assert turn.model_copy(update={"objects": shown.objects}) == shown
    assert turn.objects[0].position == pytest.approx(shown.objects[0].position)


def test_lessons_are_listed_exported_forgotten_and_imported(run, home):
    save(home / "lessons.json", example('"lessons": [').text)
    assert [line.split()[:2] for line in run(example("spatial-nlu lessons")).splitlines()] == [
        ["dock", "place"],
        ["caliper", "look"],
    ]
    taught = Lessons.stored().all()
    run(example("lessons export"))
    run(example("lessons forget"))
    assert list(Lessons.stored().all()) == ["caliper"]
    run(example("nlu lessons import"))
    assert Lessons.stored().all() == taught


def test_the_log_is_listed_rerun_and_exported(run, grounder, demo):
    conversation = Conversation(grounder, DryRun(demo))
    conversation.on_entry = Journal(1).write
    for text in ("put the yellow block in the bowl", "the small one"):
        conversation.say(text)
    assert [line.split()[2] for line in run(example("spatial-nlu replay")).splitlines()] == ["asked", "done"]
    assert run(example("replay last")).count("done: I moved the yellow block.") == 2
    run(example("replay --export"))
    assert json.loads(Path("mine.jsonl").read_text())["object"] == "small_yellow"


def test_the_marker_is_saved_for_printing(run):
    run(example("calibrate --print"))
    assert Path("marker.pdf").read_bytes().startswith(b"%PDF")


def test_doctor_finds_the_installation_sound(run):
    assert {line.split()[0] for line in run(example("spatial-nlu doctor")).splitlines()} == {"ok"}


@pytest.mark.parametrize("command", examples("spatial-nlu download"), ids=lambda one: one.text)
def test_download_leaves_the_models_on_the_disk(run, command):
    folders = [Path(line.split(": ")[1]) for line in run(command).splitlines()]
    assert folders and all(any(folder.iterdir()) for folder in folders)


def test_the_schema_is_current(capsys):
    runpy.run_module(example("spatial_nlu.world.schema").words[-1], run_name="__main__")
    assert capsys.readouterr().out == (ROOT / "docs/schema.json").read_text()


def test_a_relationship_is_read_with_the_object_as_its_anchor():
    save("relationships.json", example('"relationships": [').text)
    assert [found[:3] for found in read_triples(Path("relationships.json"))] == [("saucer", "on", "cup")]


@pytest.fixture
def data(demo):
    """A case or two in the format of each data set."""
    before = [[0.3 * (n % 5) - 0.6, 0.0762, 0.3 * (n // 5) - 0.6] for n in range(20)]
    after = [[0.6, 0.0762, 0.466], *before[1:]]
    notes = [{"type": kind, "start": 0, "finish": 1, "notes": ["Put block 1 above block 20."]} for kind in ("A0", "A1")]
    build = gzip.compress(json.dumps({"decoration": "digit", "states": [before, after], "notes": notes}).encode())
    for name in (f"{split}set{suffix}" for split in ("train", "dev") for suffix in ("", "_blank", "_v2")):
        save(f"DATA/blocks/{name}.json.gz", build)
    save("DATA/referring/dev.jsonl", json.dumps({"scene": demo.model_dump(), "text": "pick up #7", "object": "seven"}))
    tidying = {
        "receptacles": ["basket", "box"],
        "seen_placements": [["apple", "basket"], ["hammer", "box"]],
        "unseen_placements": [["banana", "basket"], ["wrench", "box"]],
    }
    save("DATA/tidying/scenarios.yml", yaml.safe_dump([tidying]))
    save("DATA/locations/atlocation.tsv", "milk\tatlocation\tfridge\ncoin\tatlocation\twallet\n")


def figures(output):
    return {name: value for line in output.splitlines() for name, value in json.loads(line).items()}


@pytest.mark.parametrize(
    ("command", "name", "least"),
    [
        (example("evaluate main-job"), "done right", 1),
        (example("evaluate blocks-sim"), "done right", 1),
        (example("evaluate detector"), "in view: both", 1),
        (example("evaluate webcam"), "in view: both", 1),
        (example("evaluate doubt"), "right within two questions", 1),
        (example("evaluate descriptions"), "found again", 1),
        (example("evaluate acts"), "right kind", 0.9),
        (example("evaluate fewest-moves"), "ratio", 1),
        (example("evaluate notes"), "acts, all right", 1),
        (example("evaluate tidying"), "all: right", 1),
        (example("evaluate hiding"), "file: first", 1),
    ],
    ids=lambda value: getattr(value, "text", ""),
)
def test_each_figures_command_measures_a_case(run, data, command, name, least):
    assert figures(run(command, "--count", "1", "--json"))[name] >= least


def test_a_grounder_is_trained_and_its_weights_are_evaluated(run, data):
    trained = run(example("spatial-nlu train --data DATA --out out/mine"), "--steps", "1")
    assert trained == "out/mine/grounder.safetensors\n"
    measured = figures(run(example("evaluate --data DATA --weights"), "--count", "1", "--json"))
    assert math.isfinite(measured["labelled: mean end error, widths"])
    assert measured["dev: right"] < 0.5  # so these are not the shipped weights


def test_a_listener_is_trained(run, data):
    trained = run(example("train --model listener"), "--steps", "1")
    assert Path(trained.strip()).stat().st_size == pytest.approx(
        (ROOT / "models/listener.safetensors").stat().st_size, 0.01
    )
