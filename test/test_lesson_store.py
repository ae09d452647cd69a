import io
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.journal import read_journal
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.world.calibration import CalibrationFile
from spatial_nlu.world.errors import InputError, StorageError
from spatial_nlu.world.lessons import Lesson, Lessons

STORED = Path(__file__).parent / "stored"


def verb(word, meaning="put it in the bowl"):
    return Lesson(word=word, kind="verb", meaning=meaning)


def install(home, sample, name):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(STORED / sample, home / name))


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"}


@pytest.fixture
def full(home):
    install(home, "lessons_1.json", "lessons.json")
    install(home, "classes_1.safetensors", "classes/any.safetensors")
    return home


@pytest.fixture
def lessons(capsys, monkeypatch):
    def run(*arguments, answer=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        return main(["lessons", *map(str, arguments)]), *capsys.readouterr()

    return run


def test_one_program_sees_what_another_keeps_and_forgets(home):
    first, second = Lessons.stored(), Lessons.stored()
    assert second.all() == {} and not second.forget("bin") and not home.exists()
    for meaning in ("put it left", "put it back"):  # the same size, and maybe the same time stamp
        first.keep(verb("Bin  It", meaning))
        assert second.all() == {"bin it": verb("Bin It", meaning)}
    assert second.forget("BIN\u00a0it") and first.all() == {}


def test_borrowed_lessons_write_nothing(home):
    Lessons.borrowed().keep(verb("bin"))
    assert not home.exists()
    install(home, "lessons_1.json", "lessons.json")
    before, borrowed = contents(home), Lessons.borrowed()
    borrowed.keep(verb("bin"))
    assert borrowed.forget("bob") and {"bin", "dock"} <= borrowed.all().keys() and "bob" not in borrowed.all()
    assert contents(home) == before and len(os.listdir(home)) == 1


WRITER = """
import sys
from spatial_nlu.world.lessons import Lesson, Lessons
store = Lessons.stored()
for number in range(int(sys.argv[2])):
    store.keep(Lesson(word=f"{sys.argv[1]} {number}", kind="verb", meaning="x" * 1000))
    print(number, flush=True)
"""


def writer(name, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, name, str(count)], stdout=subprocess.PIPE)


def test_two_programs_at_once_lose_nothing(home):
    for process in [writer(name, 60) for name in "ab"]:
        assert len(process.communicate()[0].split()) == 60
    assert len(Lessons.stored().all()) == 120


def test_a_kill_loses_nothing_that_was_kept_and_leaves_no_lock(home):
    for delay in (0.003, 0.011, 0.03):
        with writer(str(delay), 300) as process:
            process.stdout.readline()
            time.sleep(delay)
            process.kill()
            last = (b"0 " + process.stdout.read()).split()[-1].decode()
        assert f"{delay} {last}" in Lessons.stored().all()
    Lessons.stored().keep(verb("bin"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not valid JSON"),
        ('{"version": 1, "lessons": [{"word": "bin", "ki', "not valid JSON"),
        ("{}", "version"),
        ('{"version": 2, "words": {}}', "newer version"),
        ('{"version": 1, "lessons": [{"word": "Stop", "kind": "verb", "meaning": "go on"}]}', "control word"),
        ('{"version": 1, "lessons": [{"word": "bob", "kind": "name"}]}', "needs its examples"),
        ('{"version": 1, "lessons": [{"word": "nut", "kind": "look", "views": [[1]]}]}', "768"),
        (json.dumps({"version": 1, "lessons": [verb(word).model_dump() for word in ("a", "A")]}), "more than one"),
    ],
)
def test_a_bad_file_is_neither_used_nor_touched_nor_imported(home, tmp_path, lessons, content, cause):
    (tmp_path / "bad.json").write_text(content)
    status, _, error = lessons("import", tmp_path / "bad.json", "--yes")
    assert status == 2 and cause in error and not home.exists()
    home.mkdir()
    (home / "lessons.json").write_text(content)
    store = Lessons.stored()
    for use in (store.all, Lessons.borrowed, lambda: store.keep(verb("bin")), lambda: store.forget("bin")):
        with pytest.raises(StorageError, match=cause):
            use()
    assert lessons("import", STORED / "export_1.json", "--yes")[0] == 1
    assert contents(home) == {home / "lessons.json": content.encode()}


@pytest.mark.parametrize(
    "word", ["stop", " STOP! ", "halt it", "please wait", "go home", "put down", "yes", "\uff53top", "st\u200bop"]
)
def test_no_control_word_is_kept(word):
    with pytest.raises(InputError, match=r"control word|invisible"):
        Lessons().keep(verb("bin").model_copy(update={"word": word}))


@pytest.mark.parametrize(("limit", "value"), [("MAX_LESSONS", 1), ("MAX_STORE_BYTES", 120)])
def test_a_full_store_says_so_and_stays_readable(home, monkeypatch, limit, value):
    monkeypatch.setattr(f"spatial_nlu.world.lessons.{limit}", value)
    Lessons.stored().keep(verb("bin"))
    with pytest.raises(StorageError, match="forget some"):
        Lessons.stored().keep(verb("stow"))
    assert list(Lessons.stored().all()) == ["bin"]


def test_an_export_brings_everything_to_another_home(full, tmp_path, lessons):
    known, (classes,), listed = Lessons.stored().all(), read_taught(), lessons("--json")
    assert [json.loads(line)["word"].lower() for line in listed[1].splitlines()] == [*known, "a", "b"]
    assert [lessons("export", tmp_path / "all.json", *yes)[0] for yes in ([], [], ["--yes"])] == [0, 2, 0]
    shutil.rmtree(full)
    assert lessons()[1] == "Nothing has been taught.\n"
    for _ in range(2):  # the same again is no replacement, so nothing is asked
        assert lessons("import", tmp_path / "all.json") == (0, "Imported 9 words.\n", "")
    assert Lessons.stored().all() == known and classes.is_same(*read_taught()) and lessons("--json") == listed


def test_an_import_replaces_only_after_asking(full, lessons):
    Lessons.stored().keep(verb("Bob"))
    assert lessons("forget", "dock")[0] == lessons("forget", "A")[0] == 0
    before = contents(full)
    for answer in ("", "n\n"):
        status, _, error = lessons("import", STORED / "export_1.json", answer=answer)
        assert status == 2 and "Bob, b?" in error and contents(full) == before
    assert lessons("import", STORED / "export_1.json", answer="Yes\n")[0] == 0
    assert Lessons.stored().all()["bob"].kind == "name" and "dock" in Lessons.stored().all()
    assert [classes.labels for classes in read_taught()] == [["a", "b"]]


def test_an_import_that_fails_part_way_changes_nothing(home, tmp_path, lessons, monkeypatch):
    install(home, "classes_2.safetensors", "classes/any.safetensors")
    before, archive = contents(home), json.loads((STORED / "export_1.json").read_text())
    archive["classes"][0]["labels"].append("c")
    (tmp_path / "bad.json").write_text(json.dumps(archive))
    assert lessons("import", tmp_path / "bad.json", "--yes")[0] == 2
    monkeypatch.setattr("spatial_nlu.world.lessons.MAX_LESSONS", 3)
    assert lessons("import", STORED / "export_1.json", "--yes")[0] == 1
    assert contents(home) == before


def test_a_forgotten_class_is_not_taken_for_another(full, lessons):
    (before,) = read_taught()
    assert lessons("forget", "a")[0] == 0 and lessons("forget", "a")[0] == 2
    (after,) = read_taught()
    assert after.labels == ["b"] and (after.chances(before.prototypes)[:, 0] > 0.5).tolist() == [False, True]
    assert lessons("forget", "b")[0] == 0 and os.listdir(full / "classes") == []


def test_the_first_stored_lessons_open_whole(full):
    lessons = Lessons.stored().all()
    written = json.loads((STORED / "lessons_1.json").read_text())["lessons"]
    assert [one.model_dump(mode="json", exclude_unset=True) for one in lessons.values()] == written
    assert " ".join(one.kind for one in lessons.values()) == "name kind place verb look structure arrangement"


def test_the_stored_calibration_and_log_open_whole(home):
    path = install(home, "calibration_1.json", "calibration/cell.json")
    assert CalibrationFile("cell.yaml", "").read().model_dump(mode="json") == json.loads(path.read_text())
    lines = install(home, "log_1.jsonl", "log/a.00001.jsonl").read_text().splitlines()
    entries = [entry.model_dump(mode="json", exclude_unset=True) for _, entry in read_journal()]
    assert entries == list(map(json.loads, lines))


def test_the_second_stored_classes_open(home):
    install(home, "classes_2.safetensors", "classes/any.safetensors")
    (classes,) = read_taught()
    assert classes.labels == ["b"] and classes.chances(classes.prototypes).item() > 0.5
