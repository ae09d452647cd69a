"""Each fault gets a message that names its cause, and files read the same however they were saved."""

import errno
import io
import json
import os
import resource
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from PIL import Image

from spatial_nlu.cli.common import run_batch
from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.perception.lens import pinhole, undistorted
from spatial_nlu.perception.photos import read_photo
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.speech.audio import RATE, read_audio
from spatial_nlu.world.assets import asset
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.downloads import Download
from spatial_nlu.world.errors import InputError, ModelError
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.scene import MAX_OBJECTS, Scene

DEMO, PANDA = asset("config", "scenes", "demo.yaml").read_text(), asset("config", "panda.yaml").read_text()
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
SOUND = np.r_[np.zeros(RATE), np.random.default_rng(0).uniform(-0.3, 0.3, 4 * RATE)]


def saved(folder, content, name="file.yaml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(folder / name)


def capped(*arguments, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    return subprocess.run([sys.executable, *arguments], stderr=subprocess.PIPE, text=True, preexec_fn=cap, **options)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("deep.yaml", f"{BOMB}objects: *a12", "limit of 30000 values"),
        ("wide.yaml", f"objects: [&a {dict.fromkeys(range(9000), 1)}{', *a' * 450}]", "limit of 30000 values"),
        ("many.json", '{"table": [1, 1], "objects": [' + "{}," * 600_000 + "{}]}", "objects.0.id: Field required"),
        ("long.json", " " * 2_000_001, "limit of 2 MB"),
    ],
    ids=lambda value: value[:9],
)
def test_an_enormous_file_is_refused_in_little_memory_and_time(tmp_path, name, content, cause):
    done = capped("-m", "spatial_nlu", "ground", "--scene", saved(tmp_path, content, name), "hello")
    assert done.returncode == 2 and cause in done.stderr


def test_the_fullest_scene_is_read_and_may_use_aliases(tmp_path):
    first = "- &a {id: 0, label: block, color: red, shape: box, position: [0, 0, 0], size: [1, 1, 1], yaw: 0}\n"
    rest = "".join(f"- {{<<: *a, id: {n}, position: [0, 0, 1]}}\n" for n in range(1, MAX_OBJECTS))
    last = Scene.load(saved(tmp_path, f"version: 1\ntable: [1, 1]\nflat: yes\nobjects:\n{first}{rest}")).objects[-1]
    assert (last.id, last.color, last.position) == ("499", "red", (0, 0, 1))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("position", "postion", r"objects.0.postion: unknown key \(did you mean position\?\)$"),
        ("objects", "Objects", "did you mean objects"),
        ("yaw", "remarks", "unknown key .expected id, label, color"),
        ("objects:", "table: [1, 1]\nobjects:", "'table' is given twice"),
        ("0.04, 0.04, 0.04", "40, 40, 40", "metres, not millimetres"),
        ("0.04, 0.04, 0.04", "4, 4, 4", "'red' measures 4 m.*not centimetres"),
        ("yaw: 0.4", "yaw: 45", "radians, not degrees"),
        ("yaw: 0.4", "yaw: .nan", r"objects.1.yaw: .*number.*\.nan"),
        ("0.6", "9" * 5000, "table.0: .*finite"),
        ("0.6", "true", "table.0: .*number"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_a_scene_file_is_named(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        Scene.load(saved(tmp_path, DEMO.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("max_opening", "max_openning", "did you mean max_opening"),
        ("kind:", "knd:", "knd: unknown key .did you mean kind"),
        ("table:", "safety: {keep_out: [{nam: a}]}\ntable:", "did you mean name"),
        ("table:", "safety: {speed: 0.2}\nsafety: {payload: 1}\ntable:", "'safety' is given twice"),
        ("table:", "safety: {speed: 1e-7}\ntable:", "safety.speed: .*0.01"),
        ("0.0, 0.44, -0.2", "0, 440, -200", "arm.base.1: .*not millimetres"),
        ("[0.016, 0.005]", "[0.016, 5]", "finger.1: .*not millimetres"),
        ("-1.5707963", "-90", "base_yaw: .*not degrees"),
        ("max_velocity: [2.0", "max_velocity: [150", "max_velocity.0: .*not degrees"),
        ("max_velocity: [2.0", "max_velocity: [1e-7", "max_velocity.0: .*0.05"),
        ("length: 0.1484", "length: -0.1484", "length: .*greater than 0"),
        ("panda_joint2", "panda_joint1", "'panda_joint1' is listed more than once"),
    ],
)
def test_a_mistake_in_a_cell_file_is_named(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        Cell.named(saved(tmp_path, PANDA.replace(old, new)))


def test_a_cell_that_its_urdf_contradicts_is_bad_input(tmp_path, demo_file, capsys):
    cell = saved(tmp_path, PANDA.replace("panda_joint7", "wrist"))
    assert main(["plan", "--scene", str(demo_file), "--cell", cell, "pick up block 7"]) == 2
    assert "'wrist', which its URDF lacks" in capsys.readouterr().err


@pytest.mark.parametrize("written", ["010", "1.10", "no", "2024-13-45", "12:30", "1_0", "7"])
def test_an_id_stays_as_it_was_written(tmp_path, written):
    assert Scene.load(saved(tmp_path, DEMO.replace("id: red", f"id: {written}"))).objects[0].id == written


@pytest.mark.parametrize("name", ["scene.json", "scene.yaml"])
def test_a_repeated_key_or_an_old_encoding_is_named(tmp_path, name):
    for content, cause in ((b'{"flat": true, "flat": false}', "given twice"), (b'{"caf\xe9": 1}', "as UTF-8")):
        with pytest.raises(InputError, match=cause):
            Scene.load(saved(tmp_path, content, name))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_cells_and_batches_read_the_same_however_they_were_saved(tmp_path, capsys, cell, encoding, newline):
    assert Cell.named(saved(tmp_path, f"\n{PANDA}\n".replace("\n", newline).encode(encoding))) == cell
    run_batch(saved(tmp_path, '{"a": "café"}\n\n{"a": "上"}\n'.replace("\n", newline).encode(encoding)), json.loads)
    assert list(map(json.loads, capsys.readouterr().out.splitlines())) == [{"a": "café"}, {"a": "上"}]


def test_a_batch_goes_on_after_each_kind_of_fault(tmp_path, demo, capsys):
    good = json.dumps({"scene": demo.model_dump(), "say": ["pick up block 7"]})
    faults = {
        "finite": good.replace("0.6", "NaN"),
        "not degrees": good.replace('"yaw": 0.4', '"yaw": 45'),
        "the limit is 1000": good.replace("pick up", "a" * 1000),
        "at most 1000": good.replace('"pick up block 7"', '"a", ' * 1000 + '"b"'),
    }
    assert main(["plan", "--batch", saved(tmp_path, "\n".join([*faults.values(), good]))]) == 0
    *errors, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert all(cause in error["error"] for cause, error in zip(faults, errors, strict=True))
    assert last["turns"][0]["status"] == "done"


@pytest.mark.parametrize("text", ["pick up the red block", "put all the blocks in the bowl", "build a tower"])
def test_an_empty_table_is_given_as_the_reason(tmp_path, grounder, text):
    turn = Conversation(grounder, DryRun(Scene.load(saved(tmp_path, "table: [0.6, 0.4]\nobjects:\n")))).say(text)
    assert turn.status == "refused" and "on the table" in turn.message


def test_a_conversation_goes_on_after_too_long_an_instruction(grounder, demo):
    conversation = Conversation(grounder, DryRun(demo))
    long, wordy, plain = map(conversation.say, ["a" * 10**7, "a " * 400, "pick up block 7"])
    assert "the limit is 1000" in long.message and "the limit is 160" in wordy.message and plain.status == "done"


def encoded(kind):
    soundfile.write(file := io.BytesIO(), SOUND, RATE, format=kind)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3"])
def test_a_cut_off_recording_is_refused(tmp_path, kind):
    whole = encoded(kind)
    assert len(read_audio(saved(tmp_path, whole, "sound"))) == len(SOUND)
    for source in (saved(tmp_path, whole[: len(whole) * 2 // 3], "sound"), io.BytesIO(whole[: len(whole) * 2 // 3])):
        with pytest.raises(InputError, match=r"cut off|not a whole"):
            read_audio(source)


def test_a_recording_that_does_not_state_its_length_is_not_cut_off():
    wav, mp3 = encoded("WAV"), encoded("MP3")
    for content in (wav[:40] + b"\xff" * 4 + wav[44:], mp3[mp3.index(mp3[:2], 200) :]):
        assert len(read_audio(io.BytesIO(content))) >= len(SOUND)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_cut_off_photo_is_refused(tmp_path, kind):
    Image.effect_noise((200, 200), 60).save(file := io.BytesIO(), kind)
    with pytest.raises(InputError, match="cut off"):
        read_photo(saved(tmp_path, file.getvalue()[: file.tell() // 2], "photo"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [9000, 11_000, 14_000])
def test_a_huge_photo_is_refused_from_its_header(tmp_path, side):
    with pytest.raises(InputError, match="80 megapixels"):
        read_photo(saved(tmp_path, f"P6 {side} {side} 255 ", "photo.ppm"))


def test_an_impossible_frame_is_refused():
    frame = Frame(np.zeros((4, 6, 3), np.uint8), np.zeros((4, 6), np.float32), pinhole((4, 6), 1), 0)
    for change in (
        {"color": frame.color[:0]},
        {"depth": np.zeros((1, 5000), np.float32)},
        {"intrinsics": frame.intrinsics * (1, 1, 0)},
        {"intrinsics": frame.intrinsics * np.nan},
    ):
        with pytest.raises(InputError, match=r"1 to 4096|no lens"):
            replace(frame, **change)
    with pytest.raises(InputError, match="distortion"):
        undistorted(frame, (np.nan, 0, 0, 0))


def test_a_full_disk_under_the_output_is_named(tmp_path):
    with open("/dev/full", "w") as full:
        done = capped("-m", "spatial_nlu", "ground", "--batch", "-", input="{}", stdout=full)
    assert (done.returncode, done.stderr) == (1, "spatial-nlu: [Errno 28] No space left on device\n")


def test_what_a_solver_prints_from_c_stays_out_of_the_results():
    code = "import ctypes\nfrom spatial_nlu.world.silence import silenced\n"
    code += "with silenced(1): ctypes.CDLL(None).puts(b'noise')\nprint('result')"
    assert capped("-c", code, stdout=subprocess.PIPE).stdout == "result\n"


def test_a_first_download_with_no_network_says_what_to_do(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = capped("-m", "spatial_nlu", "download", "voice", env=offline)
    assert done.returncode == 1 and done.stderr.endswith("Run spatial-nlu download where there is a network.\n")


def test_a_download_to_a_full_disk_does_not_blame_the_network(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("huggingface_hub.hf_hub_download", fail)
    with pytest.raises(ModelError, match=r"No space left on device. Set HF_HOME"):
        Download("no/model", ("file",), 1).folder()
