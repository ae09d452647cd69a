"""Cell files, and robots' own descriptions."""

import shutil
from pathlib import Path

import pytest
from cells import wired
from things import block, table

from spatial_nlu.cli.main import main
from spatial_nlu.motion.kinematics import Kinematics
from spatial_nlu.training.evaluate_cell import attempt
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import InputError


@pytest.mark.parametrize("name", ["fr3", "ur5e", "xarm6_gripper", "magician"])
def test_each_real_cells_file_does_the_job_in_simulation(grounder, name):
    cell = Cell.named(name).checked_real()
    scene = table(block("red", -0.06, 0, width=0.03), size=cell.table.size, flat=cell.table.flat)
    turn, end, _ = attempt(grounder, cell, scene, "move the red block 12 cm to the right", "red")
    assert turn.status == "done", turn.message
    assert end == pytest.approx((0.06, 0, 0.015), abs=0.003)


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("driver", {"controller": "two words"}, "ROS name"),
        ("driver", {"gripper": {"kind": "set_bool", "name": "vacuum"}}, "cannot work a gripper of the kind fingers"),
        ("driver", {"controler": "arm"}, "controler: unknown key"),
        ("camera", {"topics": {"depth": None}}, "set table.flat"),
        ("camera", {"topics": {"info": None}}, "needs a field_of_view"),
    ],
)
def test_a_cell_that_cannot_work_is_refused_with_the_cause(part, change, cause):
    data = wired().model_dump()
    with pytest.raises(InputError, match=cause):
        Cell.parse(data | {part: data[part] | change})


def test_a_cell_without_a_driver_is_not_real(capsys):
    assert main(["real", "--cell", "panda"]) == 2
    assert "has no driver" in capsys.readouterr().err


def test_a_robots_own_description_is_cut_down_to_the_arm(cell, tmp_path, monkeypatch):
    """With meshes in an installed package, unreadable drawings, turned inertias, a gripper, and ros2_control's tags."""
    import pybullet_data

    shutil.copytree(Path(pybullet_data.getDataPath(), "franka_panda"), tmp_path / "share/maker_description")
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    extras = """<link name="world"/><link name="hand"><collision><geometry><mesh filename="gone.stl"/></geometry>
        </collision></link><ros2_control name="c" type="system"><joint name="panda_joint1"/></ros2_control>
        <joint name="a" type="fixed"><parent link="world"/><child link="panda_link0"/></joint>
        <joint name="b" type="fixed"><parent link="panda_link8"/><child link="hand"/></joint></robot>"""
    text = Path(cell.arm.urdf).read_text().replace("pybullet_data/franka_panda", "maker_description")
    text = text.replace("<inertial><origin xyz", '<inertial><origin rpy="0 1.57 0" xyz')
    (tmp_path / "own.urdf").write_text(text.replace("visual/link1.obj", "visual/link1.dae").replace("</robot>", extras))
    ours, theirs = Kinematics(cell), Kinematics(cell.with_urdf(tmp_path / "own.urdf"))
    assert theirs.tool(theirs.home).position == pytest.approx(ours.tool(ours.home).position, abs=1e-5)
    goal = ours.tool(ours.home)
    goal.position[2] = 0.1
    assert theirs.solve(goal, theirs.home) == pytest.approx(ours.solve(goal, ours.home), abs=1e-3)
