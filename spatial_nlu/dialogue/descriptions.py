"""Words for objects and places, for the robot's replies."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from spatial_nlu.dialogue.references import References
from spatial_nlu.grounding.lexicon import COLOR_WORDS, SYNONYMS
from spatial_nlu.grounding.names import called
from spatial_nlu.world.geometry import apart, fits_inside, footprint, overlapping
from spatial_nlu.world.relations import HEADINGS, NEAR, SCALES, gap, holds, support_of
from spatial_nlu.world.scene import Scene, SceneObject
from spatial_nlu.world.wording import listed, ordinal

RELATION_WORDS = {
    "left": "left of",
    "right": "right of",
    "front": "in front of",
    "behind": "behind",
    "near": "next to",
    "around": "around",
    "apart": "apart from",
}
SUPERLATIVES = {
    "big": "biggest",
    "small": "smallest",
    "tall": "tallest",
    "short": "shortest",
    "wide": "widest",
    "narrow": "narrowest",
    "long": "longest",
    "left": "leftmost",
    "right": "rightmost",
    "front": "frontmost",
    "back": "rearmost",
    "high": "highest",
    "low": "lowest",
    "near": "nearest",
    "far": "furthest",
}
_BEARINGS = (
    "right of",
    "behind and right of",
    "behind",
    "behind and left of",
    "left of",
    "in front and left of",
    "in front of",
    "in front and right of",
)
SIDES = {
    "left": "on the left",
    "right": "on the right",
    "front": "at the front",
    "behind": "at the back",
    "middle": "in the middle",
}
_SIDES = {aspect: SIDES[aspect.replace("back", "behind")] for aspect in ("left", "right", "front", "back")}
_MAX_OPTIONS = 4
_MAX_TRIES = 14
_LANDMARKS = 3


def bearing(item: SceneObject, other: SceneObject) -> str:
    x, y = (item.position[axis] - other.position[axis] for axis in (0, 1))
    return _BEARINGS[round(math.atan2(y, x) * 4 / math.pi) % 8]


def region(item: SceneObject, scene: Scene) -> str:
    x, y = (round(max(min(3 * item.position[axis] / scene.table[axis], 1), -1)) for axis in (0, 1))
    words = " ".join(filter(None, (("front", "", "back")[y + 1], ("left", "", "right")[x + 1])))
    return "in the middle" if not words else f"{'at' if y else 'on'} the {words}"


def describe_place(placed: SceneObject, scene: Scene, names: "Describer | None" = None) -> str:
    """By what it would rest on, or else by its nearest neighbour."""
    piled, name = overlapping(placed, scene.objects), names.name if names else lambda item: item.name
    if beneath := [other for other in piled if other.bottom < placed.bottom]:
        support = max(beneath, key=lambda other: other.seat)
        return f"{'in' if fits_inside(placed, support) else 'on'} {name(support)}"
    taken = {placed.id, *(other.id for other in piled)}
    if not (others := [other for other in scene.objects if other.id not in taken]):
        return f"{region(placed, scene)} of the table"
    nearest = min(others, key=lambda other: apart(placed, other) - max(other.size[:2]) / 2)
    between = footprint(placed).distance(footprint(nearest))
    return f"{f'{100 * between:.0f} cm ' if between > 0.017 else ''}{bearing(placed, nearest)} {name(nearest)}"


class Describer:
    """Names each object so that the grounder, hearing that name, finds it and no other."""

    def __init__(self, references: References, taught: dict[str, str] | None = None) -> None:
        """`taught` are the operator's own names, by id."""
        self._references, self._scene = references, references.scene
        self._names = dict(taught or {})

    def name(self, item: SceneObject, beside: str = "") -> str:
        """`beside` is the rest of the sentence, whose landmarks would make a silly name for it."""
        if item.id not in self._names:
            self._names[item.id] = self.among(item, self._scene.objects)
        name = self._names[item.id]
        return self.among(item, self._scene.objects, beside) if _repeats(name, beside) else name

    def among(self, item: SceneObject, rivals: Sequence[SceneObject], beside: str = "") -> str:
        """The plainest true description that sets it apart from these."""
        if _is_unmistakable(item, rivals):
            return item.name
        alike = [other for other in rivals if set(other.name.split()) >= set(item.name.split()) - {"the"}]
        wordings = list(dict.fromkeys(_wordings(item, [other for other in alike if other.id != item.id], self._scene)))
        wordings.sort(key=lambda words: _repeats(words, beside))
        only = None if len(rivals) == len(self._scene.objects) else rivals
        for words in wordings[:_MAX_TRIES]:
            if [found.id for found in self._references.fitting(words, only)] == [item.id]:
                return words
        return wordings[0]


def _is_unmistakable(item: SceneObject, rivals: Sequence[SceneObject]) -> bool:
    """A numbered block, or a common thing, whose name fits no rival even loosely. The grounder need not be asked."""
    words = item.name.removeprefix("the ").split()
    if item.number is None:
        *colour, noun = words
        is_plain = noun in SYNONYMS and noun not in COLOR_WORDS and len(colour) < 2 and COLOR_WORDS.issuperset(colour)
    else:
        is_plain, words = words == ["block", str(item.number)], words[1:]
    others = (other for other in rivals if other.id != item.id)
    return is_plain and not any(all(called(other, word) for word in words) for other in others)


def _repeats(words: str, beside: str) -> bool:
    return len(tail := words.split()[-2:]) < len(words.split()) - 2 and " ".join(tail) in beside


def tell_apart(
    candidates: Sequence[SceneObject], scene: Scene, describe: Callable[[SceneObject], str] | None = None
) -> tuple[str, dict[str, SceneObject]]:
    """A question, and the words with which it singles out each candidate. Without `describe`, they go unchecked."""
    if len(candidates) > _MAX_OPTIONS:
        return f"{len(candidates)} objects fit that. Which one do you mean?", {}
    offered, is_one_kind = {}, len({item.name for item in candidates}) == 1
    for item in sorted(candidates, key=lambda item: (round(SCALES["big"](item), 2), item.position[0])):
        rivals = [other for other in candidates if other.name == item.name and other is not item]
        words = describe(item) if describe else next(_wordings(item, rivals, scene))
        offered[words.replace(item.name.removeprefix("the "), "one", 1) if is_one_kind else words] = item
    return f"Which one do you mean: {listed(list(offered), 'or')}?", offered


def _wordings(item: SceneObject, rivals: list[SceneObject], scene: Scene) -> Iterator[str]:
    """Descriptions that are true of it and of none of its rivals, plainest first."""
    noun = item.name.removeprefix("the ")
    if not rivals:
        yield item.name

    def stands_out(aspect: str, margin: float) -> bool:
        return all(SCALES[aspect](item) - SCALES[aspect](other) > margin for other in rivals)

    for aspect in ("big", "small", "tall", "short"):
        if rivals and stands_out(aspect, 0.006):
            yield f"the {aspect if len(rivals) == 1 else SUPERLATIVES[aspect]} {noun}"
    names = Counter(other.name for other in scene.objects)
    landmarks = sorted(
        (other for other in scene.others(item.id) if names[other.name] == 1), key=lambda other: apart(item, other)
    )[:_LANDMARKS]
    for landmark in landmarks:
        for relation in ("in", "on", "under", "near"):
            if holds(relation, item, landmark, scene) and not any(
                holds(relation, one, landmark, scene) for one in rivals
            ):
                yield f"the {noun} {'by' if relation == 'near' else relation} {landmark.name}"
    for aspect, side in _SIDES.items():
        if stands_out(aspect, 0.02):
            yield f"the {noun} {side}" if len(rivals) < 2 else f"the {SUPERLATIVES[aspect]} {noun}"
    if stands_out("high", 0.01) and support_of(item, scene):
        yield f"the top {noun}"
    for landmark in landmarks:
        if all(apart(item, landmark) + 0.015 < apart(other, landmark) for other in rivals):
            yield f"the {noun} closest to {landmark.name}"
        for relation in HEADINGS:
            is_only = not any(holds(relation, other, landmark, scene) for other in rivals)
            if is_only and gap(item, landmark) < 3 * NEAR and holds(relation, item, landmark, scene):
                yield f"the {noun} {RELATION_WORDS[relation]} {landmark.name}"
    ranks = []
    for aspect in _SIDES:
        leads = [SCALES[aspect](other) - SCALES[aspect](item) for other in rivals]
        rank = sum(lead > 0 for lead in leads)
        ranks.append((min(map(abs, leads), default=1) < 0.012, rank, aspect))
    for _, rank, aspect in sorted(ranks):
        yield f"the {ordinal(rank)} {noun} from the {aspect}" if rank else f"the {SUPERLATIVES[aspect]} {noun}"
    for y in ("front", "back"):
        for x in ("left", "right"):
            yield from [f"the {noun} closest to the {y} {x} corner"] * _is_nearest_corner(item, rivals, scene, x, y)


def _is_nearest_corner(item: SceneObject, rivals: list[SceneObject], scene: Scene, x: str, y: str) -> bool:
    corner = (scene.table[0] / (2 if x == "right" else -2), scene.table[1] / (2 if y == "back" else -2))
    return all(math.dist(item.position[:2], corner) < math.dist(other.position[:2], corner) for other in rivals)
