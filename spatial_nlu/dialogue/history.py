"""What has been moved, so that it can be undone, redone and corrected."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from spatial_nlu.dialogue.commands import Command
from spatial_nlu.planning.arranging import Stage, moves_for
from spatial_nlu.planning.grounded import as_in
from spatial_nlu.planning.placement import check_free, possible_ends, prediction_at
from spatial_nlu.planning.room import Limits
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, overlapping
from spatial_nlu.world.messages import Move, Prediction
from spatial_nlu.world.scene import Point, Scene

MAX_DEPTH = 100
_SAME_PLACE = 0.006


@dataclass
class Deed:
    """One utterance's moves. `command` and `prediction` are those of the last of them."""

    before: Scene
    moved: list[str]
    command: Command | None = None
    prediction: Prediction | None = None
    grounded_in: Scene | None = None
    after: Scene | None = None
    is_task: bool = False
    is_made: bool = False  # it is the one to undo, even if its object was there already


@dataclass
class History:
    done: list[Deed] = field(default_factory=list)
    undone: list[Deed] = field(default_factory=list)
    _pending: tuple[Deed, Callable[[Scene], bool]] | None = None

    def begin(self, deed: Deed, undoes: int = 0, redoes: int = 0) -> None:
        """It is entered only when the arm has let go: it may yet be stopped, resumed or put back."""
        source, target = (self.done, self.undone) if undoes else (self.undone, self.done)
        stepped = source[len(source) - undoes - redoes :]

        def step(scene: Scene) -> bool:
            goal = stepped[0].before if undoes else stepped[0].after if redoes else None
            if goal is None or _displaced(deed.moved, goal, scene):
                return False
            target.extend(source.pop() for _ in stepped)
            return True

        self._pending = deed, step

    def settle(self, scene: Scene) -> None:
        if self._pending is None:
            return
        (deed, step), self._pending = self._pending, None
        if not step(scene) and (deed.is_made or _displaced(deed.moved, deed.before, scene, SLACK)):
            deed.after = scene
            if deed.prediction and deed.prediction.roles["source"] != deed.moved[-1]:  # it got only as far as parking
                deed.command = deed.prediction = None
            self.done, self.undone = [*self.done[1 - MAX_DEPTH :], deed], []

    def undoing(self, count: int, scene: Scene) -> list[Move]:
        if any(deed.is_task for deed in self.done[-count:]):
            return _rearranging(self.done[-count:], self.done[-count].before, scene)
        steps = [(key, deed.before) for deed in self.done[: -count - 1 : -1] for key in reversed(deed.moved)]
        return restoring(steps, scene)

    def redoing(self, count: int, scene: Scene) -> list[Move]:
        if any(deed.is_task for deed in self.undone[-count:]):
            return _rearranging(self.undone[-count:], self.undone[-count].after or scene, scene)
        steps = [(key, deed.after or scene) for deed in self.undone[: -count - 1 : -1] for key in deed.moved]
        return restoring(steps, scene)


def _rearranging(deeds: Sequence[Deed], then: Scene, scene: Scene) -> list[Move]:
    """A task is taken back as a whole, which may need a parking spot. Nothing else is moved for it."""
    keys = dict.fromkeys(key for deed in deeds for key in deed.moved if then.find(key))
    others = {item.id for item in scene.objects} - keys.keys()
    return moves_for(Stage(as_in(then, keys), kept=others, settled=others), scene, Limits())


def _displaced(ids: Sequence[str], then: Scene, now: Scene, reach: float = _SAME_PLACE) -> bool:
    pairs = ((then.find(key), now.find(key)) for key in ids)
    return any(old and new and math.dist(old.position, new.position) > reach for old, new in pairs)


def restoring(steps: Sequence[tuple[str, Scene]], scene: Scene) -> list[Move]:
    """Moves that take each object to where it was in its scene. All are checked before the first is made."""
    moves = []
    for (key, then), following in zip(steps, [*steps[1:], None], strict=True):
        if following and following[0] == key:
            continue
        if scene.find(key) is None:
            raise RefusedError(f"I no longer see {then[key].name}.")
        if _displaced([key], then, scene, SLACK):
            moves.append(Move(object=key, ends=[_end(key, then, scene)]))
            scene = scene.replacing(scene[key].at(moves[-1].ends[0]))
    return moves


def _end(key: str, then: Scene, scene: Scene) -> Point:
    old = then[key]
    neighbours, now = (
        {item.id for item in overlapping(old, one.objects) if item.bottom < old.top - SLACK} for one in (then, scene)
    )
    if neighbours == now and not _displaced(list(now), then, scene):
        check_free(scene[key], scene)
        return old.position
    end = possible_ends(scene, prediction_at(scene[key], old.position[:2], raised=old.bottom > then.floor + SLACK))[0]
    if abs(end[2] - old.position[2]) > _SAME_PLACE:
        raise RefusedError(f"I can't put {old.name} back: what it stood on has changed.")
    return end
