"""RGB-D frames to a scene of labelled, tracked objects."""

from spatial_nlu.perception.containers import find_containers
from spatial_nlu.perception.faces import find_faces
from spatial_nlu.perception.leftovers import find_leftovers
from spatial_nlu.perception.numbers import read_number
from spatial_nlu.perception.solids import Solid, find_solids
from spatial_nlu.perception.tracker import Tracker
from spatial_nlu.perception.view import View
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.scene import Scene, SceneObject


class Detector:
    """Knows the camera's pose and the table from the cell, and everything else from the frames."""

    def __init__(self, cell: Cell) -> None:
        self._cell, self._tracker = cell, Tracker()

    def see(self, frame: Frame) -> Scene:
        view = View(frame, self._cell)
        containers, remaining = find_containers(view)
        solids = find_solids(view, find_faces(view, remaining), containers)
        for solid in solids:
            item = solid.item
            if not item.is_round and (number := read_number(view, item)) is not None:
                solid.item = item.model_copy(update={"label": f"{item.label} {number}"})
        objects = self._tracker.update(view, [Solid(item, True, item.bottom) for item in containers] + solids)
        if not view.is_obstructed:
            leftovers = find_leftovers(view, remaining, objects)
            objects = objects + [item.model_copy(update={"id": f"unknown{n}"}) for n, item in enumerate(leftovers, 1)]
        table = self._cell.table
        return Scene(
            table=table.size,
            flat=table.flat,
            obstructed=view.is_obstructed,
            stamp=frame.stamp,
            objects=tuple(map(_rounded, objects)),
        )


def _rounded(item: SceneObject) -> SceneObject:
    """To a tenth of a millimetre."""
    lengths = {name: tuple(round(float(value), 4) for value in getattr(item, name)) for name in ("position", "size")}
    return item.model_copy(update=lengths | {"yaw": round(float(item.yaw), 3)})
