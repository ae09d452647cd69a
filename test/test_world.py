import json

import pytest
import yaml
from things import block, bowl, table

from spatial_nlu.world.assets import asset
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.geometry import is_on_table, resting_on
from spatial_nlu.world.scene import Scene
from spatial_nlu.world.storage import read_capped

CUBE = {"id": "a", "label": "block", "position": [0, 0, 0.02], "size": [0.04, 0.04, 0.04]}


@pytest.mark.parametrize(
    ("objects", "cause"),
    [
        ([CUBE | {"colour": "red"}], "objects.0.colour: unknown key"),
        ([CUBE | {"size": [40, 40, 40]}], "metres, not millimetres"),
        ([CUBE | {"size": [0.04, -0.04, 0.04]}], "greater than 0"),
        ([CUBE | {"position": [float("nan"), 0, 0]}], "finite"),
        ([CUBE | {"position": [0, 0]}], "objects.0.position.2"),
        ([CUBE | {"shape": "blob"}], "'bowl' or 'tray'"),
        ([CUBE, CUBE], "'a' is used more than once"),
        ([CUBE | {"id": str(n)} for n in range(501)], "at most 500"),
    ],
)
def test_a_malformed_scene_names_the_cause(objects, cause):
    with pytest.raises(InputError, match=cause):
        Scene.parse({"table": [0.6, 0.4], "objects": objects})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("suffix", "dump"), [(".json", lambda d: json.dumps(d, indent="\t")), (".yaml", yaml.dump)])
def test_a_scene_reads_the_same_however_it_was_saved(tmp_path, encoding, suffix, dump):
    path = tmp_path / f"scene{suffix}"
    loud = {"table": [0.6, 0.4], "objects": [CUBE | {"label": "café", "color": "RED ", "shape": "Box"}]}
    path.write_text(f"\n{dump(loud)}\n\n", encoding, newline="\r\n")
    assert Scene.load(path) == table(block("red", 0, 0).model_copy(update={"id": "a", "label": "café"}))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.json", "{", "not valid JSON"), ("a.yaml", "a: [", "not valid YAML"), ("a.yaml", "", "expected a mapping")],
)
def test_an_unreadable_file_names_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        Scene.load(tmp_path / name)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("max_jerk: [100, ", "max_jerk: [", "max_jerk has 6 values for 7 joints"),
        ("panda.urdf", "other.urdf", "no such file as other.urdf"),
        ("kind: fingers", "kind: magnet", "'fingers', 'suction'"),
    ],
)
def test_a_malformed_cell_names_the_cause(tmp_path, old, new, cause):
    (tmp_path / "cell.yaml").write_text(asset("config", "panda.yaml").read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        Cell.named(str(tmp_path / "cell.yaml"))


def test_what_rests_on_what():
    scene = table(
        block("1", 0, 0), block("2", 0.01, 0, 0.04), block("3", 0.04, 0), bowl(-0.2, 0), block("4", -0.2, 0, 0.003)
    )
    loads = {item.id: [other.id for other in resting_on(item, scene)] for item in scene.objects}
    assert loads == {"1": ["2"], "2": [], "3": ["2"], "bowl": ["4"], "4": []}


def test_a_turned_block_overhangs_sooner():
    assert is_on_table(block("1", 0.278, 0), table())
    assert not is_on_table(block("1", 0.278, 0, yaw=0.7), table())


def test_a_file_is_read_up_to_its_limit(tmp_path):
    (path := tmp_path / "full").write_bytes(bytes(500_000))
    assert len(read_capped(path, 500_000)) == 500_000
    for name, cause in (("full", "larger than the limit of 0.4 MB"), ("lost", "No such file"), ("", "Is a directory")):
        with pytest.raises(InputError, match=cause):
            read_capped(tmp_path / name, 400_000)
