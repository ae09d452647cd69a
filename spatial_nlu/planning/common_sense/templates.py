"""Where things go when nobody says: "put the spoon with the bowl", "set the table"."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spatial_nlu.planning.common_sense.laying import centrepiece, deal, fits, lay, stack
from spatial_nlu.planning.common_sense.network import Array, Embed, plain
from spatial_nlu.planning.common_sense.seating import keep_on_table, seat, step_clear
from spatial_nlu.planning.common_sense.shown import Shown
from spatial_nlu.planning.common_sense.template_network import (
    CENTRED,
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
            return _spot(
                anchor_box[:2] + recalled.offset * clearance(anchor_box, box), anchor.id if recalled.rests else None
            )
        if rests and (fits(box, anchor_box) or not is_implicit):
            return _spot(anchor_box, anchor.id)
        if template.belongs[0, 0] < 0.5 or np.abs(offset).max() < CENTRED:
            offset = np.array([1 if box[0] >= anchor_box[0] else -1, 0])
        box[:2] = anchor_box[:2] + offset / np.abs(offset).max() * clearance(anchor_box, box)
        return _spot(step_clear(box, [anchor_box], offset))

    def arrange(self, items: Sequence[SceneObject], scene: Scene) -> dict[str, Spot]:
        """By id; what has no convention is left out. There is a place for each centrepiece, as for each plate."""
        if len(items) < 2:
            return {}
        boxes, labels = np.array([box_of(item) for item in items]), np.array([plain(item.label) for item in items])
        pairs = self._templates(items, USUAL[0], items, boxes[:, None] * [0, 0, 1, 1])
        pairs.belongs[labels[:, None] == labels] = 0
        roles, resting = self._shown.whole(items)
        centre = centrepiece(pairs, boxes)
        copies = [int(k) for k in np.argsort(boxes[:, 0]) if labels[k] == labels[centre]]
        for k in np.flatnonzero(labels != labels[centre]).tolist():
            if recalled := self._shown.pair(items[k], items[centre]):
                pairs.offset[centre, k], pairs.rests[centre, k], pairs.belongs[centre, k] = *recalled, 1
        others = np.flatnonzero(pairs.belongs[centre] > 0.5).tolist()
        if others and 0 < sum(items[k].id in roles for k in copies) < len(copies):
            roles, resting = {}, {}  # more places are laid than were shown, so each copies the shown one
        spots = _conventional(items, centre, deal(copies, others, labels), pairs, roles, scene) if others else {}
        spots |= {key: _spot(np.array(role.position), resting.get(key)) for key, role in roles.items()}
        return _settle(spots, roles.keys(), {item.id: box for item, box in zip(items, boxes, strict=True)}, scene)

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
    return Spot((float(xy[0]), float(xy[1])), on)


def _conventional(
    items: Sequence[SceneObject],
    centre: int,
    places: list[list[int]],
    pairs: Template,
    roles: dict[str, SceneObject],
    scene: Scene,
) -> dict[str, Spot]:
    """A place whose centrepiece has a role in a shown arrangement is laid where that stood."""
    boxes = np.array([box_of(item) for item in items])
    stacks = [stack(place, pairs, boxes) for place in places]
    laid = [lay(place, pairs.offset[centre], on, boxes) for place, on in zip(places, stacks, strict=True)]
    spots = {}
    for place, on, centres in zip(places, stacks, seat(laid, scene.table), strict=True):
        role = roles.get(items[place[0]].id)
        for k, xy in zip(place, centres - centres[0] + role.position[:2] if role else centres, strict=True):
            spots[items[k].id] = _spot(xy, items[on[k]].id if k in on else None)
    return spots


def _settle(spots: dict[str, Spot], shown: Collection[str], boxes: dict[str, Array], scene: Scene) -> dict[str, Spot]:
    """Everything within the table's edges, and each thing over what it rests on."""
    settled: dict[str, Spot] = {}
    for key in sorted(spots, key=lambda key: -boxes[key][2:].prod()):
        xy, on = spots[key]
        if on in settled and key not in shown:
            xy = settled[on].xy
        settled[key] = _spot(keep_on_table(np.array([*xy, *boxes[key][2:]]), scene.table), None if scene.flat else on)
    return settled
