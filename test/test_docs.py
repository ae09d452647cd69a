import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.world.messages import Turn
from spatial_nlu.world.scene import Scene
from spatial_nlu.world.schema import schema

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text()


def fenced(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


@pytest.mark.parametrize("text", re.findall(r"`((?:put|move|stack|pick) [^`]+)`", page("instructions.md")))
def test_each_example_instruction_is_carried_out(grounder, demo, text):
    turn = Conversation(grounder, DryRun(demo)).say(text)
    assert turn.status == "done", turn.message


@pytest.mark.parametrize("text", re.findall(r"^\| `(.+?)` \|", page("tasks.md"), re.MULTILINE))
def test_each_example_task_is_carried_out(grounder, demo, text):
    turn = Conversation(grounder, DryRun(demo)).say(text)
    assert turn.status == "done", turn.message


@pytest.mark.parametrize(("lesson", "use"), re.findall(r"^\| `(.+?)` \| `(.+?)` \|", page("teaching.md"), re.MULTILINE))
def test_each_example_lesson_is_learned_and_used(grounder, demo, lesson, use):
    conversation = Conversation(grounder, DryRun(demo))
    learned, used = conversation.say(lesson), conversation.say(use)
    assert learned.status == "done" and (used.status == "done" or "already" in used.message), used.message


def quoted(section):
    table = re.search(f"## {section}\n.*?\n(\\|.*?)\n\n", page("instructions.md"), re.DOTALL)[1]
    return [text for row in table.splitlines() for text in re.findall('"(.*?)"', row.split("|")[1])]


@pytest.mark.parametrize(
    ("text", "status"),
    [(text, "done") for text in quoted("Context")] + [(text, "answered") for text in quoted("Questions")],
)
def test_each_example_of_context_or_of_a_question_works(grounder, demo, text, status):
    conversation = Conversation(grounder, DryRun(demo))
    turn = [conversation.say(said) for said in ("put the red block left of the bowl", text)][-1]
    assert turn.status == status and "didn't" not in turn.message, turn.message


def test_the_example_records_are_valid():
    assert len(Scene.parse(yaml.safe_load(fenced("cells.md", "yaml"))).objects) == 3
    assert Turn.from_json(fenced("cli.md", "json")).status == "done"


def test_the_example_commands_and_program_run(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "config", tmp_path / "config")
    monkeypatch.chdir(tmp_path)
    assert [main(shlex.split(line)[1:]) for line in fenced("cli.md", "sh").splitlines()] == [0, 0]
    exec(fenced("cli.md", "python"))
    output = capsys.readouterr().out
    assert "act: " in output and "small_yellow to (0.150, 0.060, 0.018)" in output
    assert output.endswith("I moved the red block.\n")


def test_the_schema_is_current():
    assert page("schema.json").strip() == schema()


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("models/*.md")]
    targets = [path.parent / link for path in pages for link in re.findall(r"\]\((?!http)([^)#]+)", path.read_text())]
    assert targets and [target for target in targets if not target.exists()] == []
