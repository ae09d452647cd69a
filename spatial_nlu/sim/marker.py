"""The calibration marker, in the simulator."""

import tempfile

import numpy as np

from spatial_nlu.sim.meshes import Mesh
from spatial_nlu.world import marker
from spatial_nlu.world.bodies import Bullet


class SimMarker:
    """Only a picture, face up about its centre: it has no weight and touches nothing."""

    def __init__(self, bullet: Bullet) -> None:
        self._bullet, mesh = bullet, Mesh([], [], [], [])
        uvs = np.stack(np.meshgrid([0.0, 1.0], [0.0, 1.0]), -1)
        mesh.add_sheet(np.dstack([(uvs - 0.5) * marker.SIZE, np.zeros((2, 2))]), np.array([0, 0, 1.0]), uvs)
        visual = bullet.createVisualShape(bullet.GEOM_MESH, **mesh._asdict())
        self._body = bullet.createMultiBody(0, -1, visual)
        with tempfile.NamedTemporaryFile(suffix=".png") as file:
            marker.picture().save(file.name)
            bullet.changeVisualShape(self._body, -1, textureUniqueId=bullet.loadTexture(file.name))

    def lay(self, x: float, y: float) -> tuple[float, float, float]:
        """Flat on the table. Returns where its dot is."""
        self._bullet.resetBasePositionAndOrientation(self._body, (x, y, 1e-4), (0, 0, 0, 1))
        right, down = np.add(marker.TOUCH_POINT, marker.BORDER) - np.divide(marker.SIZE, 2)
        return x + right, y - down, 0.0

    def follow(self, body: int, tip: int, reach: tuple[float, float]) -> None:
        """Put it where it would be if fixed to the tool, sticking out by `reach` in the tool's frame."""
        tool = self._bullet.getLinkState(body, tip, computeForwardKinematics=True)[4:6]
        pose = self._bullet.multiplyTransforms(*tool, (*reach, -0.03), (1, 0, 0, 0))
        self._bullet.resetBasePositionAndOrientation(self._body, *pose)

    def remove(self) -> None:
        self._bullet.removeBody(self._body)
