"""Camera frames to a scene of labelled, tracked objects."""

import math

from spatial_nlu.perception.containers import find_containers
from spatial_nlu.perception.eyes import Eyes
from spatial_nlu.perception.faces import find_faces
from spatial_nlu.perception.leftovers import find_leftovers
from spatial_nlu.perception.naming import Namer
from spatial_nlu.perception.numbers import read_number
from spatial_nlu.perception.overhead import see_from_above
from spatial_nlu.perception.solids import Solid, find_solids
from spatial_nlu.perception.tracker import Tracker
from spatial_nlu.perception.view import View
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.frame import Frame
from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

_UNMOVED = 0.008


class Detector:
    """Knows the camera's pose and the table from the cell, and everything else from the frames.

    The `namer` is slow, so it sees each object once: a regular one is then known by its id, and an irregular one for
    as long as it lies still.
    """

    def __init__(self, cell: Cell, namer: Namer | None = None, id_prefix: str = "o", eyes: Eyes | None = None) -> None:
        self._cell, self._namer, self._eyes = cell, namer, eyes
        self._regular, self._irregular = Tracker(id_prefix), Tracker(f"{id_prefix}x", is_irregular=True)
        self._names: dict[str, str | None] = {}
        self._last_irregular: list[SceneObject] = []

    def see(self, frame: Frame) -> Scene:
        has_depth = self._cell.camera.topics.depth is not None
        view, solids, rest = self._in_depth(frame) if has_depth else see_from_above(frame, self._cell)
        for solid in solids:
            item = solid.item
            if item.shape in ("box", "card") and (number := read_number(view, item)) is not None:
                solid.item = item.model_copy(update={"label": f"{item.label} {number}"})
        objects = self._named(view, self._regular.update(view, solids))
        if not view.is_obstructed:
            self._last_irregular = self._named_irregular(view, rest)
        objects += self._irregular.update(
            view, [Solid(item, True, 0) for item in self._last_irregular if not view.is_obstructed]
        )
        table = self._cell.table
        scene = Scene(
            table=table.size,
            flat=table.flat,
            obstructed=view.is_obstructed,
            stamp=frame.stamp,
            objects=tuple(map(_rounded, objects)),
        )
        if self._eyes:
            self._eyes.notice(scene, view)
        return scene

    def with_looks(self, scene: Scene) -> Scene:
        """A scene from `see`, with the words that the eyes know. Ids stay, and no new name lifts a ban on picking."""
        words, objects = self._eyes.words(scene) if self._eyes else {}, []
        for item in scene.objects:
            if item.id in words and item.label == UNKNOWN:
                item = self._as(item, words[item.id])
            elif item.id in words and not self._cell.safety.objection(item):
                item = item.model_copy(update={"label": words[item.id]})
            objects.append(item)
        return scene.with_objects(objects)

    def _in_depth(self, frame: Frame) -> tuple[View, list[Solid], list[SceneObject]]:
        view = View(frame, self._cell)
        containers, remaining = find_containers(view)
        solids = find_solids(view, find_faces(view, remaining), containers)
        solids, rest = find_leftovers(view, remaining, solids, [*containers, *self._regular.still_there(view)])
        return view, [Solid(item, True, item.bottom) for item in containers] + solids, rest

    def _named(self, view: View, objects: list[SceneObject]) -> list[SceneObject]:
        if self._namer and not view.is_obstructed:
            new = [item for item in objects if item.id not in self._names and item.number is None and not item.hidden]
            self._names = {key: self._names[key] for key in self._regular.ids & self._names.keys()}
            self._names.update(zip((item.id for item in new), self._namer.name(view, new), strict=True))
        return [item.model_copy(update={"label": self._names.get(item.id) or item.label}) for item in objects]

    def _named_irregular(self, view: View, items: list[SceneObject]) -> list[SceneObject]:
        if self._namer is None:
            return items
        labels = {
            item.id: old.label
            for item in items
            for old in self._last_irregular
            if math.dist(item.position[:2], old.position[:2]) + math.dist(item.size[:2], old.size[:2]) < _UNMOVED
        }
        new = [item for item in items if item.id not in labels]
        labels |= {item.id: name or UNKNOWN for item, name in zip(new, self._namer.name(view, new), strict=True)}
        return [self._as(item, labels[item.id]) for item in items]

    def _as(self, item: SceneObject, label: str) -> SceneObject:
        """Without depth, a thing whose height the cell does not give cannot be grasped, and stays unknown."""
        camera = self._cell.camera
        if camera.topics.depth is not None:
            return item.model_copy(update={"label": label})
        if label not in camera.heights:
            return item
        shape = {"size": (*item.size[:2], camera.heights[label]), "label": label}
        return item.model_copy(update=shape).at((*item.position[:2], camera.heights[label] / 2))


def _rounded(item: SceneObject) -> SceneObject:
    """To a tenth of a millimetre."""
    lengths = {name: tuple(round(float(value), 4) for value in getattr(item, name)) for name in ("position", "size")}
    return item.model_copy(update=lengths | {"yaw": round(float(item.yaw), 3)})
