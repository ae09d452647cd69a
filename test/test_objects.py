"""Open vocabulary and taught classes, with the real pretrained models."""

import contextlib
import json
import math
import os
import shutil
import signal
import subprocess
import sys
import uuid
from pathlib import Path
from random import Random

import numpy as np
import pybullet_data
import pytest
from cells import Client, running, saved
from manual import example
from PIL import Image, ImageDraw
from std_msgs.msg import String
from things import block, bowl, table, thing

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.nodes.base import LATCHED
from spatial_nlu.perception.boxes import overlaps
from spatial_nlu.perception.detector import Detector
from spatial_nlu.perception.interpreter import gist
from spatial_nlu.perception.naming import Namer
from spatial_nlu.perception.photos import read_photo
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.training.annotations import read_labelled
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.cell import Safety
from spatial_nlu.world.downloads import Download
from spatial_nlu.world.errors import InputError, ModelError, StorageError
from spatial_nlu.world.lessons import Lesson, Lessons
from spatial_nlu.world.messages import Look
from spatial_nlu.world.scene import UNKNOWN
from spatial_nlu.world.showing import Inspection, KnownLooks

THINGS = {
    "rubber duck": ("duck_vhacd.urdf", (-0.15, -0.05), (math.pi / 2, 0, 0), 0.9),
    "mug": ("objects/mug.urdf", (0.15, 0.05), (0, 0, 1.2), 0.8),
    "teddy bear": ("teddy_vhacd.urdf", (-0.12, 0.16), (math.pi / 2, 0, 0), 1.0),
}


def furnished(cell, namer=None, *more):
    rig = Rig(cell, table(block("red", 0.02, -0.12), *more), namer=namer)
    bullet, rig.things = rig.simulation.bullet, {}
    for label, (urdf, xy, angles, scale) in THINGS.items():
        path, turn = f"{pybullet_data.getDataPath()}/{urdf}", bullet.getQuaternionFromEuler(angles)
        rig.things[label] = bullet.loadURDF(path, (*xy, 0.02), turn, globalScaling=scale)
    rig.simulation.step(480)
    return rig


def test_an_irregular_thing_is_one_unknown_object_and_no_block(cell):
    assert sorted(item.label for item in furnished(cell).look().objects) == [
        "block",
        "bowl",
        *[UNKNOWN] * 3,
    ]  # the mug, and its handle


def test_a_labelled_thing_is_named_once_and_can_be_moved(grounder, cell, home, monkeypatch):
    namer, shown = Namer(["rubber duck", "mug", "hammer"], "cpu"), []
    name = namer.name
    monkeypatch.setattr(namer, "name", lambda view, items: shown.extend(items) or name(view, items))
    rig = furnished(cell, namer)
    first = rig.look()
    assert sorted(item.label for item in first.objects) == ["block", "mug", "rubber duck", UNKNOWN, UNKNOWN]
    rig.forget_frame()
    assert [item.id for item in rig.look().objects] == [item.id for item in first.objects] and len(shown) == 5

    def duck():
        return np.array(rig.simulation.bullet.getBasePositionAndOrientation(rig.things["rubber duck"])[0])

    start, turn = duck(), Conversation(grounder, rig.executor).say("move the duck 8 cm towards me")
    assert turn.status == "done", turn.message
    assert duck() - start == pytest.approx((0, -0.08, 0), abs=0.008)


def look(word, meaning="", views=()):
    return Lesson(word=word, kind="look", meaning=meaning, views=views)


def labels(scene):
    return {item.id: item.label for item in scene.objects}


def at(scene, name):
    return min(scene.objects, key=lambda item: math.dist(item.position[:2], THINGS[name][1])).id


@pytest.fixture(scope="module")
def shown(cell):
    """Shared, so that the model is loaded once."""
    rig = furnished(cell, None, block("yellow", 0.15, -0.12), bowl(0.02, 0.1, 0.11, "red"))
    rig.plain = rig.look()
    return rig


def test_a_described_thing_is_named_at_once_and_nothing_else_is(shown):
    red_or_yellow = [look("widget", "a small red plastic screw"), look("sponge", "a soft yellow thing full of holes")]
    shown.eyes.know([look("Dax", "a yellow bath toy with an orange beak"), *red_or_yellow])
    assert labels(shown.look()) == labels(shown.plain) | {at(shown.plain, "rubber duck"): "Dax"}
    shown.eyes.know([])
    assert shown.look() == shown.plain


def test_a_view_teaches_what_the_words_do_not(shown):
    teddy = at(shown.plain, "teddy bear")
    shown.eyes.know([look("blicket", "a blicket")])
    assert shown.look() == shown.plain
    shown.eyes.know([look("blicket", "", [shown.eyes.view(teddy)])])
    assert labels(shown.look()) == labels(shown.plain) | {teddy: "blicket"}
    with pytest.raises(InputError, match="can't see"):
        shown.eyes.view("gone")


def test_an_object_is_found_again_from_its_description(shown):
    duck = at(shown.plain, "rubber duck")
    description = shown.eyes.describe(duck)
    shown.eyes.know([look("wug", description)])
    assert "yellow" in description and labels(shown.look()) == labels(shown.plain) | {duck: "wug"}


def test_a_new_name_does_not_lift_a_ban_on_picking(shown):
    mug, strict = at(shown.plain, "mug"), shown.cell.model_copy(update={"safety": Safety(never_pick=["bowl"])})
    shown.eyes.know([look("mug", "a red cup with a handle")])
    assert labels(shown.look()) == labels(shown.plain) | {mug: "mug"}
    assert Detector(strict, eyes=shown.eyes).with_looks(shown.plain) == shown.plain


def test_a_named_thing_can_be_moved_and_keeps_its_name(shown, grounder):
    shown.eyes.know([look("dax", "a yellow bath toy with an orange beak")])
    turn = Conversation(grounder, shown.executor).say("move the dax 8 cm towards me")
    assert turn.status == "done", turn.message
    (duck,) = (item for item in shown.look().objects if item.label == "dax")
    assert duck.position[1] == pytest.approx(shown.plain[at(shown.plain, "rubber duck")].position[1] - 0.08, abs=0.015)


def test_with_no_looks_no_model_is_imported():
    program = (
        "import sys; from spatial_nlu.training.rig import Cell, Rig, Scene;"
        "rig = Rig(Cell.named(), Scene(table=(0.6, 0.4), objects=())); rig.eyes.know([]); rig.look();"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("THIS IS A PICTURE OF AN AWL. It's 2.5 cm long!", "awl, 2.5 cm long"),
        ("italian thistle", "italian thistle"),
    ],
)
def test_the_gist_of_a_description(description, expected):
    assert gist(description) == expected


class TestLooksInTheDetectorNode:
    """Only the simulator and the detector run, and the test speaks for the commander and the executor."""

    @contextlib.contextmanager
    def started(self, namespace, tmp_path, **environment):
        scene = saved(table(block("red", -0.1, 0), thing("sphere", "orange", 0.1, 0, (0.06,) * 3)), tmp_path / "s.yaml")
        node = [sys.executable, *example("-m spatial_nlu.nodes").words[1:3]]
        arguments = ["--ros-args", "-r", f"__ns:=/{namespace}", "-p", f"scene:={scene}"]
        with (
            running([*node, "sim", *arguments]),
            running([*node, "detector", *arguments], env=os.environ | environment) as self.detector,
        ):
            self.client, self.replies = Client(namespace, is_whole=False), {}
            node = self.client.node
            self.publishers = {
                kind: node.create_publisher(String, topic, LATCHED)
                for kind, topic in ((KnownLooks, "looks"), (Inspection, "inspection"), (Look, "look"))
            }
            for topic in ("impression", "sighting"):
                node.create_subscription(String, topic, lambda message: self.hear(json.loads(message.data)), 10)
            self.client.wait(lambda: self.publishers[Inspection].get_subscription_count() and self.client.scenes)
            yield

    def hear(self, reply):
        self.replies[reply["id"]] = reply

    def send(self, message):
        self.publishers[type(message)].publish(String(data=message.model_dump_json()))

    def ask(self, message):
        self.send(message)
        self.client.wait(lambda: message.id in self.replies)
        return self.replies.pop(message.id)

    def labels(self):
        return {item["label"]: item["id"] for item in self.ask(Look(id=uuid.uuid4().hex))["scene"]["objects"]}

    def test_a_look_is_learned_and_forgotten_and_outlives_the_model(self, ros, tmp_path):
        with self.started("eyes", tmp_path):
            plain = self.labels()
            assert children_of_threads(self.detector) == []
            self.send(Inspection(id="view", object=plain["ball"], wants="view"))
            assert self.labels() == plain and "view" not in self.replies  # the model is still loading
            self.client.wait(lambda: "view" in self.replies)
            known = [look("pompom", "an orange ball", [self.replies["view"]["view"]])]
            assert not self.ask(KnownLooks(id="taught", looks=known))["error"]
            assert self.labels() == {"block": plain["block"], "pompom": plain["ball"]}
            assert "red" in self.ask(Inspection(id="say", object=plain["block"], wants="description"))["description"]
            assert "can't see" in self.ask(Inspection(id="gone", object="gone", wants="view"))["error"]
            os.kill(int(*children_of_threads(self.detector)), signal.SIGKILL)
            assert "pompom" in self.labels()
            assert not self.ask(KnownLooks(id="forgotten"))["error"] and self.labels() == plain

    def test_without_its_model_it_says_so_and_still_sees(self, ros, tmp_path):
        with self.started("offline", tmp_path, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1"):
            assert "spatial-nlu download" in self.ask(KnownLooks(id="1", looks=[look("nut", "a hexagon")]))["error"]
            assert self.labels().keys() == {"block", "ball"}


def children_of_threads(process):
    return [pid for path in Path(f"/proc/{process.pid}/task").glob("*/children") for pid in path.read_text().split()]


def detect(capsys, *arguments):
    capsys.readouterr()
    status = main(["detect", *map(str, arguments), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_detect_finds_what_is_there_under_the_label_as_typed(cell, home, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(furnished(cell).simulation.camera.capture(0).color).save("bench.jpg", quality=95)
    Path("cut.jpg").write_bytes(Path("bench.jpg").read_bytes()[:3000])
    status, (bad, good) = detect(capsys, "cut.jpg", *example("tape measure").arguments[1:], "--label", "Rubber Duck")
    assert status == 2 and "truncated" in bad["error"]
    boxes = {one["label"]: one["box"] for one in good["objects"]}
    assert len(good["objects"]) == 2 and boxes["Rubber Duck"][2] < 400 < boxes["mug"][0]


def test_detect_takes_descriptions_as_labels(cell, home, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(furnished(cell).simulation.camera.capture(0).color).save("bench.jpg", quality=95)
    _, (line,) = detect(capsys, *example("yellow bath toy").arguments[1:])
    duck, cup = sorted(line["objects"], key=lambda one: one["box"])
    assert "bath toy" in duck["label"] and "cup" in cup["label"] and duck["box"][2] < 400 < cup["box"][0]


def test_detect_knows_a_stored_look_by_its_word_and_a_close_up_by_its_description(cell, home, tmp_path, capsys):
    photo = Image.fromarray(furnished(cell).simulation.camera.capture(0).color)
    photo.save(tmp_path / "table.png")
    Lessons.stored().keep(look("dax", "a yellow bath toy with an orange beak"))
    ((found,),) = (line["objects"] for line in detect(capsys, tmp_path / "table.png")[1])
    assert found["label"] == "dax" and found["box"][2] < 400
    photo.crop(np.add(found["box"], (-5, -5, 5, 5)).tolist()).save(tmp_path / "close.png")
    descriptions = ["THIS IS A YELLOW THING", "This is a toy. It is a bird that floats.", "It's a ripe banana"]
    ((found,),) = (
        line["objects"]
        for line in detect(capsys, tmp_path / "close.png", *(f"--label={text}" for text in descriptions))[1]
    )
    assert found["label"] == descriptions[1]


def sign(folder, number):
    """A photo of a drawn sign, with its Pascal VOC file."""
    rng, label = Random(number), ("stop sign", "Go Sign")[number % 2]
    photo = Image.fromarray(np.random.default_rng(number).integers(90, 140, (60, 80, 3), np.uint8)).resize((320, 240))
    x, y, radius = rng.randint(70, 250), rng.randint(60, 180), rng.randint(35, 55)
    ImageDraw.Draw(photo).regular_polygon(
        (x, y, radius), (8, 4)[number % 2], 22, ("red", "green")[number % 2], "white", 4
    )
    folder.mkdir(exist_ok=True)
    photo.save(folder / f"{number}.jpg")
    box = (x - radius, y - radius, x + radius, y + radius)
    corners = "".join(
        f"<{key}>{value}</{key}>" for key, value in zip(("xmin", "ymin", "xmax", "ymax"), box, strict=True)
    )
    (folder / f"{number}.xml").write_text(
        f"<annotation><object><name>{label}</name><bndbox>{corners}</bndbox></object></annotation>"
    )
    return label, box


def test_what_is_taught_is_found_in_other_photos(home, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("spatial_nlu.training.teach._MAX_VIEWS", 2)
    monkeypatch.chdir(tmp_path)
    for number in range(4):
        sign(tmp_path / "cards", number)
    assert main(example("teach --photos").arguments) == 0
    wanted = [sign(tmp_path / "new", number) for number in (20, 21)]
    _, lines = detect(capsys, tmp_path / "new/20.jpg", tmp_path / "new/21.jpg")
    for (label, box), line in zip(wanted, lines, strict=True):
        (found,) = line["objects"]
        assert found["label"] == label and overlaps(np.array([found["box"]]), np.array([box])) > 0.5


def test_coco_and_voc_read_the_same_however_the_photo_was_saved(tmp_path):
    label, (x0, y0, x1, y1) = sign(tmp_path / "voc", 1)
    (tmp_path / "coco/images").mkdir(parents=True)
    exif = Image.Exif()
    exif[274] = 6
    Image.open(tmp_path / "voc/1.jpg").rotate(90, expand=True).save(tmp_path / "coco/images/1.JPG", exif=exif)
    coco = {
        "images": [{"id": 7, "file_name": "C:\\shots\\1.jpg", "width": 320, "height": 240}],
        "categories": [{"id": 3, "name": f" {label} "}],
        "annotations": [{"image_id": 7, "category_id": 3, "bbox": [x0, y0, x1 - x0, y1 - y0]}],
    }
    (tmp_path / "coco/boxes.json").write_text(json.dumps(coco), "utf-8-sig")
    (first,), (second,) = (read_labelled(tmp_path / name) for name in ("voc", "coco"))
    assert first.labels == second.labels and first.read()[1] == pytest.approx(second.read()[1])
    assert np.abs(np.subtract(first.read()[0], second.read()[0], dtype=float)).mean() < 5


def test_a_16_bit_photo_is_not_washed_out(tmp_path):
    Image.fromarray(np.full((4, 4), 100 * 257, np.uint16)).save(tmp_path / "deep.png")
    assert read_photo(tmp_path / "deep.png").getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize(("spoil", "cause"), [("1.jpg", "not in the folder"), ("1.xml", "no Pascal VOC or COCO")])
def test_a_bad_folder_is_named(tmp_path, spoil, cause):
    sign(tmp_path, 1)
    (tmp_path / spoil).unlink()
    with pytest.raises(InputError, match=cause):
        read_labelled(tmp_path)


def test_the_first_stored_format_opens_and_a_damaged_file_is_left_alone(home):
    (home / "classes").mkdir(parents=True)
    path = Path(shutil.copy(Path(__file__).parent / "stored" / "classes_1.safetensors", home / "classes"))
    (classes,) = read_taught()
    assert classes.labels == ["a", "b"] and classes.chances(classes.prototypes).argmax(1).tolist() == [0, 1]
    path.write_bytes(b"cut")
    with pytest.raises(StorageError, match="damaged"):
        read_taught()
    assert path.read_bytes() == b"cut"


def test_no_network_at_the_first_download_is_explained(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ModelError, match="spatial-nlu download"):
        Download("spatial-nlu/none", ("config.json",), 1).folder()
