"""Where an object would come to rest at a grounded place, or why it cannot go there."""

import math
from collections.abc import Iterable, Iterator

import shapely

from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.geometry import SLACK, apart, fits_inside, footprint, is_on_table, overlapping, resting_on
from spatial_nlu.world.messages import Prediction, Referent
from spatial_nlu.world.scene import Point, Scene, SceneObject

_MAX_ENDS = 8
_FINGER_ROOM = 0.011


class OccupiedError(RefusedError):
    """No end is possible. `occupant` is the id of what is at the best one, if anything is."""

    def __init__(self, message: str, occupant: str | None) -> None:
        super().__init__(message)
        self.occupant = occupant


def prediction_at(
    item: SceneObject, xy: Iterable[float], anchor: SceneObject | None = None, raised: bool = False
) -> Prediction:
    """A sure one, for a place that was worked out or pointed at and not grounded."""
    named = {"source": item} | ({"anchor": anchor} if anchor else {})
    referents = [
        Referent.parse({"role": role, "words": one.name, "candidates": [one.id], "chances": [1], "exists": 1})
        for role, one in named.items()
    ]
    x, y = (round(float(value), 5) for value in xy)
    return Prediction(intent="move", referents=referents, ends=[(x, y)], raised=raised, confidence=1)


def check_free(item: SceneObject, scene: Scene) -> None:
    if load := resting_on(item, scene):
        raise RefusedError(
            f"I can't move {item.name}: {load[0].name} {load[0].be} {'in' if item.is_container else 'on'} it."
        )


def best_guess(scene: Scene, prediction: Prediction) -> Point:
    """The likeliest end, possible or not."""
    item = scene[prediction.referents[0].candidates[0]]
    return lowered(item, prediction.ends[0], scene, prediction.raised).position


def possible_ends(scene: Scene, prediction: Prediction) -> list[Point]:
    """The ends that satisfy the words and are free, best first."""
    item, *anchors = (scene[referent.candidates[0]] for referent in prediction.referents)
    check_free(item, scene)
    if not prediction.ends:
        return []
    container = anchors[0] if len(anchors) == 1 and anchors[0].is_container else None
    if container and math.dist(prediction.ends[0], container.position[:2]) < SLACK and item.size[0] < container.size[0]:
        return ends_inside(item, container, scene)

    # Beside something in a tray is in the tray too; but "left of the block" never means a bowl that is there.
    allowed = [
        other
        for other in scene.objects
        if other.is_container and any(fits_inside(one, other) for one in anchors or [item])
    ]
    allowed = [] if prediction.latitude else allowed
    ends, objections = list[Point](), []
    for xy in (spot for end in prediction.ends for spot in _around(end, prediction.latitude, 0.02)):
        placed = lowered(item, xy, scene, prediction.raised)
        if reason := objection(placed, scene, prediction.raised, allowed):
            objections.append(reason)
        elif not prediction.latitude or not overlapping(_with_finger_room(placed), scene.objects):
            ends.append(placed.position)
        if len(ends) == _MAX_ENDS:
            break
    if not ends:
        occupant = next(iter(overlapping(item.at((*prediction.ends[0], 0)), scene.objects)), None)
        reason = objections[0] if objections else "there is no room"
        raise OccupiedError(f"I can't put {item.name} there: {reason}.", occupant.id if occupant else None)
    return ends


def _with_finger_room(item: SceneObject) -> SceneObject:
    return item.model_copy(update={"size": tuple(extent + 2 * _FINGER_ROOM for extent in item.size)})


def _around(centre: tuple[float, float], radius: float, step: float) -> Iterator[tuple[float, float]]:
    """The centre, then rings of growing size."""
    for ring in range(int(radius / step) + 1):
        count = max(8 * ring, 1)
        for angle in (2 * math.pi * k / count for k in range(count)):
            yield centre[0] + ring * step * math.cos(angle), centre[1] + ring * step * math.sin(angle)


def lowered(item: SceneObject, xy: tuple[float, float], scene: Scene, raised: bool) -> SceneObject:
    """At rest there: on whatever is beneath if `raised`, or else on the table or a container's floor."""
    placed, seats = item.at((*xy, 0)), [scene.floor]
    outline = footprint(placed)
    for other in overlapping(placed, scene.objects):
        if fits_inside(placed, other):
            seats.append(other.seat)
        elif raised and (shape := footprint(other)).intersection(outline).area > 0.15 * min(outline.area, shape.area):
            seats.append(other.top)
    return item.at((*xy, round(max(seats) + item.size[2] / 2, 5)))


def objection(placed: SceneObject, scene: Scene, raised: bool, allowed: list[SceneObject]) -> str | None:
    if not is_on_table(placed, scene):
        return "that place is off the table"
    beneath = []
    for other in overlapping(placed, scene.objects):
        inside = fits_inside(placed, other)
        if (inside and not raised and other not in allowed) or (not inside and other.top > placed.bottom + SLACK / 2):
            return f"that place is occupied by {other.name}"
        if not inside and other.top > placed.bottom - 2 * SLACK:
            beneath.append(other)
    if any(other.shape == "sphere" for other in beneath) or (beneath and not _is_balanced(placed, beneath)):
        return f"it would fall off {beneath[0].name}"
    return None


def _is_balanced(placed: SceneObject, beneath: list[SceneObject]) -> bool:
    contact = shapely.union_all([footprint(other) for other in beneath]).intersection(footprint(placed))
    return contact.convex_hull.buffer(-SLACK).contains(shapely.Point(placed.position[:2]))


def ends_inside(item: SceneObject, container: SceneObject, scene: Scene) -> list[Point]:
    """Free floor, with room for fingers if there is any; failing that, on top of what is in there."""
    contents = [other for other in overlapping(container, scene.others(item.id)) if other.top > container.seat]
    taken = shapely.union_all([footprint(other) for other in contents])
    reach = max(container.size[:2]) / 2
    height = container.seat + item.size[2] / 2
    spots = [
        item.at((*xy, height))
        for xy in _around((container.position[0], container.position[1]), reach * bool(contents), reach / 10)
    ]
    gaps = [
        (spot, footprint(spot).distance(taken) if contents else 1.0)
        for spot in spots
        if fits_inside(spot, container, 0.001)
    ]
    if not gaps:
        raise RefusedError(f"I can't put {item.name} in {container.name}: it does not fit.")
    free = sorted(
        (pair for pair in gaps if pair[1] > 0.003),
        key=lambda pair: (pair[1] < _FINGER_ROOM, round(apart(pair[0], container), 3)),
    )
    piled = (
        lowered(item, (other.position[0], other.position[1]), scene, raised=True)
        for other in contents
        if not scene.flat
    )
    ends = [spot for spot, _ in free[: 3 * _MAX_ENDS : 2]] + [
        spot for spot in piled if not objection(spot, scene, True, [])
    ]
    if not ends:
        raise RefusedError(f"I can't put {item.name} in {container.name}: it is full.")
    return [spot.position for spot in ends]
