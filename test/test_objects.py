"""Open vocabulary and taught classes, with the real pretrained models."""

import json
import math
import shutil
from pathlib import Path
from random import Random

import numpy as np
import pybullet_data
import pytest
from PIL import Image, ImageDraw
from things import block, table

from spatial_nlu.cli.main import main
from spatial_nlu.dialogue.conversation import Conversation
from spatial_nlu.perception.boxes import overlaps
from spatial_nlu.perception.naming import Namer
from spatial_nlu.perception.photos import read_photo
from spatial_nlu.perception.taught import read_taught
from spatial_nlu.training.annotations import read_labelled
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.downloads import Download
from spatial_nlu.world.errors import InputError, ModelError, StorageError
from spatial_nlu.world.scene import UNKNOWN

THINGS = {
    "rubber duck": ("duck_vhacd.urdf", (-0.15, -0.05), (math.pi / 2, 0, 0), 0.9),
    "mug": ("objects/mug.urdf", (0.15, 0.05), (0, 0, 1.2), 0.8),
    "teddy bear": ("teddy_vhacd.urdf", (-0.12, 0.16), (math.pi / 2, 0, 0), 1.0),
}


def furnished(cell, namer=None):
    rig = Rig(cell, table(block("red", 0.02, -0.12)), namer=namer)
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


def detect(capsys, *arguments):
    capsys.readouterr()
    status = main(["detect", *map(str, arguments), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_detect_finds_what_is_there_under_the_label_as_typed(cell, home, tmp_path, capsys):
    Image.fromarray(furnished(cell).simulation.camera.capture(0).color).save(tmp_path / "table.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "table.png").read_bytes()[:3000])
    labels = ["--label", "Rubber Duck", "--label", "mug", "--label", "tape measure"]
    status, (bad, good) = detect(capsys, tmp_path / "cut.png", tmp_path / "table.png", *labels)
    assert status == 2 and "truncated" in bad["error"]
    boxes = {one["label"]: one["box"] for one in good["objects"]}
    assert len(good["objects"]) == 2 and boxes["Rubber Duck"][2] < 400 < boxes["mug"][0]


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
    for number in range(4):
        sign(tmp_path / "taught", number)
    assert main(["teach", "--photos", str(tmp_path / "taught")]) == 0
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
