"""Where things go when nobody says: "put the spoon with the bowl", "set the table"."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spatial_nlu.planning.common_sense.network import Array, Embed, plain
from spatial_nlu.planning.common_sense.seating import keep_on_table, seat, step_clear
from spatial_nlu.planning.common_sense.shown import Shown
from spatial_nlu.planning.common_sense.template_network import (
    FILE_NAME,
    USUAL,
    Template,
    TemplateNetwork,
    box_of,
    clearance,
)
from spatial_nlu.world.assets import asset
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.storage import home

_ALIKE = 0.3  # offsets this close, from each other's place, make two things rivals for it


class Spot(NamedTuple):
    """A wish, in the table frame. It may overlap others. `on` is the id of what the thing rests on or in."""

    xy: tuple[float, float]
    on: str | None = None


class Templates:
    """Conventions, outweighed by the arrangements `shown`. Weights in the user's folder replace the shipped ones."""

    def __init__(self, embed: Embed, shown: Sequence[Sequence[SceneObject]] = (), weights: Path | None = None) -> None:
        own = home(FILE_NAME)
        self._network = TemplateNetwork.read(weights or own) if weights or own.is_file() else _shipped()
        self._embed, self._vectors = embed, dict[str, Array]()
        self._shown, self._shown_labels = Shown(shown, self._vectors), [part.label for one in shown for part in one]

    def place(self, item: SceneObject, relation: str, anchor: SceneObject) -> Spot:
        """With no convention for the two, it goes beside the anchor, on the side where it is."""
        box, anchor_box = box_of(item), box_of(anchor)
        template = self._templates([anchor], relation, [item], anchor_box)
        offset, rests = template.offset[0, 0], template.rests[0, 0] > 0.5
        is_implicit = plain(relation) in USUAL
        if is_implicit and (recalled := self._shown.pair(item, anchor)):
            return _spot(anchor_box[:2] + recalled.offset * clearance(anchor_box, box), anchor.id * recalled.rests)
        if rests and (_fits(box, anchor_box) or not is_implicit):
            return _spot(anchor_box, anchor.id)
        if template.belongs[0, 0] < 0.5 or np.abs(offset).max() < _ALIKE:
            offset = np.array([1 if box[0] >= anchor_box[0] else -1, 0])
        box[:2] = anchor_box[:2] + offset / np.abs(offset).max() * clearance(anchor_box, box)
        return _spot(step_clear(box, [anchor_box], offset))

    def arrange(self, items: Sequence[SceneObject], scene: Scene) -> dict[str, Spot]:
        """By id; what has no convention is left out. There is a place for each centrepiece, as for each plate."""
        if len(items) < 2:
            return {}
        boxes = np.array([box_of(item) for item in items])
        pairs = self._templates(items, USUAL[0], items, boxes[:, None] * [0, 0, 1, 1])
        labels = np.array([plain(item.label) for item in items])
        pairs.belongs[labels[:, None] == labels] = 0
        roles, resting = self._shown.whole(items)
        centre = int((pairs.belongs * pairs.follows).sum(1).argmax())
        if (pairs.belongs[centre] < 0.5).all():
            centre = next((k for k, item in enumerate(items) if item.id in roles), centre)
        copies = [k for k in np.argsort(boxes[:, 0]) if labels[k] == labels[centre]]
        if sum(items[k].id in roles for k in copies) not in (len(copies), 0):  # one place was shown, and more are laid
            roles, resting = {}, {}
        for k, item in enumerate(items):
            if labels[k] != labels[centre] and (recalled := self._shown.pair(item, items[centre])):
                pairs.offset[centre, k], pairs.rests[centre, k], pairs.belongs[centre, k] = *recalled, 1
        places = _deal(copies, np.flatnonzero(pairs.belongs[centre] > 0.5), labels)
        places = places if len(places[0]) > 1 else []
        on = {k: under for place in places for k, under in _stack(place, pairs, boxes).items()}
        laid = [_lay(place, pairs.offset[centre], on, boxes) for place in places]
        spots = {}
        for place, centres in zip(places, seat(laid, scene.table), strict=True):
            if (role := roles.get(items[place[0]].id)) is not None:
                centres = centres - centres[0] + role.position[:2]
            spots |= {
                items[k].id: _spot(xy, items[on[k]].id if k in on else None)
                for k, xy in zip(place, centres, strict=True)
            }
        spots |= {key: _spot(np.array(role.position), resting.get(key)) for key, role in roles.items()}
        return _settle(spots, roles.keys(), dict(zip((item.id for item in items), boxes, strict=True)), scene)

    def _templates(
        self, anchors: Sequence[SceneObject], relation: str, items: Sequence[SceneObject], boxes: Array
    ) -> Template:
        """Anchor by item."""
        texts = [relation, *(one.label for one in (*anchors, *items)), *self._shown_labels]
        if new := sorted({plain(text) for text in texts} - self._vectors.keys()):
            self._vectors.update(zip(new, np.asarray(self._embed(new), np.float32), strict=True))
        first, second = (np.array([self._vectors[plain(one.label)] for one in group]) for group in (anchors, items))
        return self._network(first[:, None], self._vectors[plain(relation)], second, boxes)


@cache
def _shipped() -> TemplateNetwork:
    return TemplateNetwork.read(asset("models", FILE_NAME))


def _spot(xy: Array, on: str | None = None) -> Spot:
    return Spot((float(xy[0]), float(xy[1])), on or None)


def _fits(box: Array, under: Array) -> bool:
    return bool((np.sort(box[2:]) < np.sort(under[2:])).all())


def _deal(centres: Sequence[int], others: Array, labels: Array) -> list[list[int]]:
    """Each place starts with its centrepiece. Things of one label go round the places in turn."""
    places, dealt = [[int(k)] for k in centres], Counter[str]()
    for k in others:
        places[dealt[labels[k]] % len(places)].append(int(k))
        dealt[labels[k]] += 1
    return places


def _stack(place: Sequence[int], pairs: Template, boxes: Array) -> dict[int, int]:
    """What rests on what. Only the smaller goes on the larger, and on each only as many as there is room for."""
    areas = boxes[:, 2:].prod(1)
    free, on = areas.copy(), {}
    for k in place[1:]:
        chances = {
            other: pairs.rests[other, k] * pairs.belongs[other, k]
            for other in place
            if _fits(boxes[k], boxes[other]) and areas[k] < free[other] * (1 if free[other] == areas[other] else 0.5)
        }
        if chances and chances[under := max(chances, key=chances.__getitem__)] > 0.5:
            on[k] = under
            free[under] -= areas[k]
    return on


def _lay(place: Sequence[int], offsets: Array, on: dict[int, int], boxes: Array) -> Array:
    """The boxes about the first. Rivals for a spot line up outwards from it."""
    centre = boxes[place[0]] * [0, 0, 1, 1]
    laid = {place[0]: centre}
    for k in sorted(set(place[1:]) - on.keys(), key=lambda k: np.linalg.norm(offsets[k])):
        offset = offsets[k] if np.abs(offsets[k]).max() > _ALIKE else np.array([0, 1])
        wish = np.concatenate([offset * clearance(centre, boxes[k]), boxes[k, 2:]])
        laid[k] = step_clear(wish, list(laid.values()), offset)
    for k in sorted(on.keys() & place, key=lambda k: -boxes[k, 2:].prod()):
        laid[k] = np.concatenate([laid[on[k]][:2], boxes[k, 2:]])
    return np.array([laid[k] for k in place])


def _settle(spots: dict[str, Spot], shown: Collection[str], boxes: dict[str, Array], scene: Scene) -> dict[str, Spot]:
    """Everything within the table's edges, and each thing over what it rests on."""
    settled: dict[str, Spot] = {}
    for key in sorted(spots, key=lambda key: -boxes[key][2:].prod()):
        xy, on = spots[key]
        if on in settled and key not in shown:
            xy = settled[on].xy
        settled[key] = _spot(keep_on_table(np.array([*xy, *boxes[key][2:]]), scene.table), None if scene.flat else on)
    return settled
