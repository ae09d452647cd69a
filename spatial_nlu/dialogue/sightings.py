"""Objects that were on the table and are not to be seen now."""

from dataclasses import dataclass, field

from spatial_nlu.world.scene import UNKNOWN, Scene, SceneObject

_REMEMBERED = 50


@dataclass
class Sightings:
    """`lost` has each by its id, with the last scene that it was in."""

    lost: dict[str, tuple[SceneObject, Scene]] = field(default_factory=dict)
    _last: Scene | None = None

    def see(self, scene: Scene) -> None:
        ids, last, self._last = {item.id for item in scene.objects}, self._last, scene
        gone = {item.id: (item, last) for item in last.objects if item.label != UNKNOWN} if last else {}
        self.lost = dict([pair for pair in (self.lost | gone).items() if pair[0] not in ids][-_REMEMBERED:])
