"""An arm's own URDF, with the cell's gripper fitted to its flange."""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, parse

from spatial_nlu.world.assets import resolved
from spatial_nlu.world.cell import Cell, Fingers

TIP_LINK = "tool_tip"
_DARK, _LIGHT = "0.2 0.2 0.22 1", "0.92 0.92 0.92 1"

_Triple = tuple[float, float, float]


def with_tool(cell: Cell, visible: bool) -> "ElementTree[Element[str]]":
    """Mesh paths are made absolute, because PyBullet cannot find another package's meshes."""
    tree, gripper = parse(cell.arm.urdf), cell.gripper
    robot, flange, turn = tree.getroot(), cell.arm.flange_link, f"0 0 {gripper.yaw}"
    _bare(robot, flange, visible)
    if isinstance(gripper, Fingers):
        (width, thickness), reach = gripper.finger, gripper.length - gripper.body[2]
        body = _add_link(robot, "gripper_body", 0.7, gripper.body, (0, 0, gripper.body[2] / 2), _LIGHT)
        if gripper.mesh and visible:
            visual = SubElement(body, "visual")
            body.remove(body.findall("visual")[0])
            SubElement(SubElement(visual, "geometry"), "mesh", filename=gripper.mesh)
        _add_joint(robot, "gripper_mount", "fixed", flange, "gripper_body", 0, turn)
        for name, side in zip(gripper.joints, (1, -1), strict=True):
            _add_link(
                robot, f"{name}_link", 0.1, (width, thickness, reach), (0, side * thickness / 2, reach / 2), _DARK
            )
            joint = _add_joint(robot, name, "prismatic", "gripper_body", f"{name}_link", gripper.body[2])
            SubElement(joint, "axis", xyz=f"0 {side} 0")
            SubElement(
                joint, "limit", lower="0", upper=str(gripper.max_opening / 2), effort=str(gripper.force), velocity="0.1"
            )
        _add_link(robot, TIP_LINK, 0.001, None, (0, 0, 0), _DARK)
    else:
        _add_link(
            robot,
            TIP_LINK,
            0.2,
            (gripper.diameter, gripper.diameter, gripper.length),
            (0, 0, -gripper.length / 2),
            _DARK,
        )
    _add_joint(robot, "tool_mount", "fixed", flange, TIP_LINK, gripper.length, turn)
    for mesh in tree.iter("mesh"):
        mesh.set("filename", str(resolved(mesh.get("filename", ""), Path(cell.arm.urdf).parent)))
    return tree


def _bare(robot: Element, flange: str, visible: bool) -> None:
    """Keep the chain from the root to the flange. A robot's own description also has its gripper, and much else."""
    joints = {child.get("link"): joint for joint in robot.findall("joint") for child in joint.findall("child")}
    chain = [flange]
    while (joint := joints.pop(chain[-1], None)) is not None:
        chain += [parent.get("link", "") for parent in joint.findall("parent")]
    for part in list(robot):
        is_off_chain = part in joints.values() or (part.tag == "link" and part.get("name") not in chain)
        if is_off_chain or part.tag not in ("link", "joint", "material"):
            robot.remove(part)
        for visual in () if visible else part.findall("visual"):
            part.remove(visual)


def _add_link(robot: Element, name: str, mass: float, box: _Triple | None, centre: _Triple, color: str) -> Element:
    link, origin = SubElement(robot, "link", name=name), " ".join(map(str, centre))
    inertial = SubElement(link, "inertial")
    SubElement(inertial, "origin", xyz=origin)
    SubElement(inertial, "mass", value=str(mass))
    SubElement(inertial, "inertia", dict.fromkeys(("ixx", "iyy", "izz"), str(mass / 300)), ixy="0", ixz="0", iyz="0")
    for kind in ("collision", "visual") if box else ():
        part = SubElement(link, kind)
        SubElement(part, "origin", xyz=origin)
        SubElement(SubElement(part, "geometry"), "box", size=" ".join(map(str, box or ())))
        if kind == "visual":
            SubElement(SubElement(part, "material", name=f"{name}_paint"), "color", rgba=color)
    return link


def _add_joint(robot: Element, name: str, kind: str, parent: str, child: str, z: float, rpy: str = "0 0 0") -> Element:
    joint = SubElement(robot, "joint", name=name, type=kind)
    SubElement(joint, "parent", link=parent)
    SubElement(joint, "child", link=child)
    SubElement(joint, "origin", xyz=f"0 0 {z}", rpy=rpy)
    return joint
