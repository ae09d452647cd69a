"""Triangle meshes for drawing objects."""

import itertools
from typing import NamedTuple

import numpy as np

from spatial_nlu.world.frame import Vector
from spatial_nlu.world.looks import EDGE_SHARE
from spatial_nlu.world.scene import WALL, SceneObject

_EDGE = 0.002  # the width of a block's dark edges
_SEGMENTS = 40
# Each face of a box, as the directions that are right and up on it.
_FACES = np.array(
    [
        [(1, 0, 0), (0, 1, 0)],
        [(1, 0, 0), (0, -1, 0)],
        *([(x, y, 0), (0, 0, 1)] for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))),
    ]
)


class Mesh(NamedTuple):
    """Under the names that `createVisualShape` takes."""

    vertices: list[list[float]]
    normals: list[list[float]]
    uvs: list[list[float]]
    indices: list[int]

    def add_sheet(self, points: Vector, normals: Vector, uvs: Vector | None = None) -> None:
        """A [row, column] grid of points; columns run right and rows up, seen from outside."""
        corner = len(self.vertices) + np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
        a, b, c, d = corner[:-1, :-1], corner[:-1, 1:], corner[1:, 1:], corner[1:, :-1]
        self.indices.extend(np.stack([a, b, c, a, c, d], -1).ravel().tolist())
        self.vertices.extend(points.reshape(-1, 3).tolist())
        self.normals.extend(np.broadcast_to(normals, points.shape).reshape(-1, 3).tolist())
        self.uvs.extend((points[..., :2] * 0 if uvs is None else uvs).reshape(-1, 2).tolist())


def mesh_of(item: SceneObject) -> Mesh:
    mesh, halves = Mesh([], [], [], []), np.array(item.size) / 2
    radius, top = halves[:2].min(), halves[2]
    if item.shape == "sphere":
        arc = np.linspace(-np.pi / 2, np.pi / 2, 17)
        _revolve(mesh, (halves.min() * np.column_stack([np.cos(arc), np.sin(arc)])).tolist())
    elif item.shape == "cylinder":
        _revolve(mesh, [(0, -top), (radius, -top), (radius, top), (0, top)])
    elif item.shape == "bowl":
        inner = radius - WALL
        _revolve(mesh, [(0, -top), (radius, -top), (radius, top), (inner, top), (inner, WALL - top), (0, WALL - top)])
    elif item.shape == "tray":
        _add_box(mesh, np.array([*halves[:2], WALL / 2]), np.array([0, 0, WALL / 2 - top]))
        for axis in np.eye(3)[:2]:
            for side in (-1, 1):
                _add_box(mesh, halves * (1 - axis) + axis * WALL / 2, side * axis * (halves - WALL / 2))
    else:
        _add_box(mesh, halves, np.zeros(3))
    return mesh


def _add_box(mesh: Mesh, halves: Vector, centre: Vector) -> None:
    """Each face is cut in nine, so that the picture's edges are equally wide on a box of any size."""
    uvs = np.stack(np.meshgrid(*[[0.001, EDGE_SHARE, 1 - EDGE_SHARE, 0.999]] * 2), -1)
    for right, up in _FACES:
        normal = np.cross(right, up)
        spans = [(half, max(half - _EDGE, 0.8 * half)) for half in (np.abs(right) @ halves, np.abs(up) @ halves)]
        u, v = np.meshgrid(*[[-outer, -inner, inner, outer] for outer, inner in spans])
        mesh.add_sheet(centre + normal * halves + u[..., None] * right + v[..., None] * up, normal, uvs)


def _revolve(mesh: Mesh, profile: list[tuple[float, float]]) -> None:
    """Turn a (radius, height) outline about z."""
    angles = np.linspace(0, 2 * np.pi, _SEGMENTS + 1)
    outward, upward = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles]), np.array([0, 0, 1])
    for (r0, z0), (r1, z1) in itertools.pairwise(profile):
        normals = ((z1 - z0) * outward - (r1 - r0) * upward) / np.hypot(r1 - r0, z1 - z0)
        mesh.add_sheet(np.stack([r0 * outward + z0 * upward, r1 * outward + z1 * upward]), normals)
