"""The scene and the cell's frames for RViz and other ROS tools, as far as their message packages are installed."""

import importlib.util
from xml.etree import ElementTree

import numpy as np
from geometry_msgs.msg import Point, Pose, Quaternion, Transform, TransformStamped, Vector3
from rclpy.node import Node
from scipy.spatial.transform import Rotation
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from spatial_nlu.nodes.base import LATCHED
from spatial_nlu.nodes.grippers import interface
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.scene import Scene, SceneObject

TABLE_FRAME = "table"
_MARKER_TYPES = {"sphere": Marker.SPHERE, "cylinder": Marker.CYLINDER, "bowl": Marker.CYLINDER}


def _fields(names: str, values: object) -> dict[str, float]:
    return dict(zip(names, np.asarray(values, float).tolist(), strict=True))


def _pose(item: SceneObject, lift: float = 0.0) -> Pose:
    turn = Quaternion(z=float(np.sin(item.yaw / 2)), w=float(np.cos(item.yaw / 2)))
    return Pose(position=Point(**_fields("xyz", np.add(item.position, (0, 0, lift)))), orientation=turn)


class ScenePublisher:
    def __init__(self, node: Node) -> None:
        self._node, self._detections = node, None
        self._markers = node.create_publisher(MarkerArray, "markers", 1)
        if importlib.util.find_spec("vision_msgs"):
            self._detections = node.create_publisher(interface("vision_msgs.msg", "Detection3DArray"), "detections", 1)

    def publish(self, scene: Scene) -> None:
        header = Header(stamp=self._node.get_clock().now().to_msg(), frame_id=TABLE_FRAME)
        if self._markers.get_subscription_count():
            self._markers.publish(_markers(scene, header))
        if self._detections and self._detections.get_subscription_count():
            from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

            detections = []
            for item in (item for item in scene.objects if not item.hidden):
                result = ObjectHypothesisWithPose()
                result.hypothesis.class_id, result.hypothesis.score, result.pose.pose = item.label, 1.0, _pose(item)
                detection = Detection3D(header=header, id=item.id, results=[result])
                detection.bbox.center, detection.bbox.size = _pose(item), Vector3(**_fields("xyz", item.size))
                detections.append(detection)
            self._detections.publish(Detection3DArray(header=header, detections=detections))


def _markers(scene: Scene, header: Header) -> MarkerArray:
    top = SceneObject(id="table", label="table", color="brown", position=(0, 0, -0.005), size=(*scene.table, 0.01))
    markers = [Marker(header=header, action=Marker.DELETEALL)]
    for number, item in enumerate([top, *scene.objects]):
        opacity = 0.5 if item.hidden or item.is_container else 1.0
        color = ColorRGBA(**_fields("rgb", np.divide(PALETTE.get(item.color or "", PALETTE["gray"]), 255)), a=opacity)
        body = Marker(header=header, ns="objects", id=number, pose=_pose(item), color=color)
        body.type, body.scale = _MARKER_TYPES.get(item.shape, Marker.CUBE), Vector3(**_fields("xyz", item.size))
        label = Marker(header=header, ns="labels", id=number, pose=_pose(item, item.size[2] / 2 + 0.015))
        label.type, label.text, label.scale.z = Marker.TEXT_VIEW_FACING, item.label, 0.015
        label.color = ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)
        markers += [body] if item is top else [body, label]
    return MarkerArray(markers=markers)


class FramePublisher:
    """The table hangs from the robot's root link. The camera gets a frame of ours, since its own has a parent."""

    def __init__(self, node: Node) -> None:
        self._type = interface("tf2_msgs.msg", "TFMessage") if importlib.util.find_spec("tf2_msgs") else None
        self._publisher = self._type and node.create_publisher(self._type, "/tf_static", LATCHED)

    def publish(self, cell: Cell) -> None:
        if self._type and self._publisher:
            self._publisher.publish(self._type(transforms=transforms(cell)))


def transforms(cell: Cell) -> list[TransformStamped]:
    def transform(parent: str, child: str, shift: object, turn: Rotation) -> TransformStamped:
        pose = Transform(
            translation=Vector3(**_fields("xyz", shift)), rotation=Quaternion(**_fields("xyzw", turn.as_quat()))
        )
        return TransformStamped(header=Header(frame_id=parent), child_frame_id=child, transform=pose)

    robot = ElementTree.parse(cell.arm.urdf)
    children = {child.get("link") for child in robot.findall("joint/child")}
    root = next(link.attrib["name"] for link in robot.findall("link") if link.get("name") not in children)
    to_base = Rotation.from_matrix(cell.arm.rotation).inv()
    return [
        transform(root, TABLE_FRAME, -to_base.apply(cell.arm.base), to_base),
        transform(TABLE_FRAME, "table_camera", cell.camera.position, Rotation.from_matrix(cell.camera.rotation)),
    ]
