"""The manual as a whole: a test takes each of its examples, and each link leads somewhere."""

import ast
import importlib.util
import itertools
import re
import shlex
import subprocess

import pytest
from manual import EXAMPLES, PAGES, ROOT, example, examples, of_kind, spans

from spatial_nlu.cli.main import _parser, main

FOUND_BY_KIND = ("said", "dialogue", "pycon")  # each of these is run without being named
DIAGRAMS = "──▶"

# Parts of the commands that are only checked, with the reason.
NOT_RUN = {
    "make ": "it installs from the network, and runs these tests",
    "pip install": "it installs from the network",
    "python -m build": "it fetches its tools; test_packaging.py builds the wheel without them",
    "python -m colcon build": "it needs a sourced ROS",
    "ros2 launch": "the ROS wheels have none; with one, test_nodes.py and test_real_cell.py launch both files",
    "ros2 security": "the ROS wheels have no SROS2",
    "export ROS_SECURITY": "the ROS wheels have no SROS2",
    "llama-server": "it is another project's, and needs a large model",
    "speech --microphone": "it needs a microphone and a loudspeaker",
    "python -m spatial_nlu.training.": "it overwrites the shipped models",
    "train --model encoder": "it downloads a model that no other test needs",
    "train --model reader": "even one step takes over 30 s",
    "train --model belonging": "even one step takes 10 s or more",
    "evaluate calibration": "even one case takes 10 s or more",
    "evaluate episodes": "even one case takes 10 s or more",
    "evaluate recognising": "even one case takes 10 s or more",
    "evaluate looks": "even one case takes 10 s or more",
    "evaluate speech": "it needs Flite, and downloads voices that no other test needs",
    "evaluate digits": "it needs the data set's recordings",
    "evaluate tasks": "it takes 8 s, and no option shortens it",
    "evaluate templates": "it trains for 40 s, and no option shortens it",
}


def taken_by_tests():
    finders = {"example": lambda part: [example(part)], "examples": examples}
    for path in ROOT.glob("test/test_*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(str(part))]) if name in finders:
                    yield from finders[name](part)


def test_every_example_is_taken_by_a_test():
    listed = [*NOT_RUN, DIAGRAMS]
    taken = {one.text for one in (*taken_by_tests(), *(one for part in listed for one in examples(part)))}

    def is_taken(one):
        """In prose, the start of a command may stand for it."""
        return one.text in taken or (one.kind == "inline" and any(text.startswith(f"{one.text} ") for text in taken))

    assert [one for one in EXAMPLES if one.kind not in FOUND_BY_KIND and not is_taken(one)] == []


def commands(pattern):
    found = [one for one in of_kind("sh", "inline") if re.search(pattern, one.text)]
    assert found
    return pytest.mark.parametrize("command", found, ids=lambda one: one.text)


@commands(".")
def test_the_shell_can_read_it(command):
    assert subprocess.run(["sh", "-n", "-c", command.text]).returncode == 0


@commands("spatial-nlu |-m spatial_nlu ")
def test_the_parser_accepts_it(command, capsys):
    options = _parser().parse_args(command.arguments)
    if options.command == "evaluate":
        assert main(["evaluate", "none"]) == 2
        assert set(options.suites) <= set(re.findall(r"[\w-]+", capsys.readouterr().err.partition("suites are")[2]))


@commands("^make ")
def test_the_makefile_has_its_target(command):
    assert f"\n{command.words[1]}:" in (ROOT / "Makefile").read_text()


def test_the_demos_script_is_carried_out(demo_file, capsys):
    (line,) = re.findall(r"/spatial-nlu (sim .*)", (ROOT / "Makefile").read_text().replace("\\\n", ""))
    options = _parser().parse_args(shlex.split(line))
    assert (options.record, options.prompt, options.console) == ("out/demo.gif", True, 0)
    assert main(["plan", "--scene", str(demo_file), "--cell", options.cell, *options.say]) == 0
    assert capsys.readouterr().out.count("done: I moved") == 3


@commands(r"^ros2 launch \S")
def test_its_launch_file_declares_its_arguments(command):
    _, _, package, name, *arguments = command.words
    source = (ROOT / "launch" / name).read_text() + (ROOT / package / "nodes/launching.py").read_text()
    assert {argument.split(":=")[0] for argument in arguments} <= set(re.findall(r'"(\w+)": \(', source))


@commands(r"^python -m spatial_nlu\.")
def test_its_module_is_a_program(command):
    spec = importlib.util.find_spec(command.words[2])
    spec = importlib.util.find_spec(f"{spec.name}.__main__") if spec.submodule_search_locations else spec
    assert '__name__ == "__main__"' in spec.loader.get_source(spec.name)


def test_the_extras_that_are_named_exist():
    named = {
        name
        for path in PAGES
        for names in re.findall(r"(?:nlu|whl|`)\[([a-z,]+)\]", path.read_text())
        for name in names.split(",")
    }
    assert named and named <= set(
        re.findall(r'"([\w-]+)":', (ROOT / "setup.py").read_text().partition("extras_require")[2])
    )


def links(path):
    targets = (span.attrs.get("href") or span.attrs.get("src") for span in spans(PAGES[path]))
    for name, _, anchor in (target.partition("#") for target in targets if target and "://" not in target):
        yield (path.parent / name).resolve() if name else path, anchor


def anchors(path):
    headings = (title.content for token, title in itertools.pairwise(PAGES[path]) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert [(path, at) for path, at in links(page) if not path.exists() or (at and at not in anchors(path))] == []


def test_the_readme_leads_to_every_page():
    assert PAGES.keys() - {path for path, _ in links(ROOT / "README.md")} == {ROOT / "README.md"}
