"""Words for objects and places, for the robot's replies."""

import itertools
import math

from spatial_nlu.world.geometry import apart, fits_inside, footprint, overlapping
from spatial_nlu.world.scene import Scene, SceneObject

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
_MAX_OPTIONS = 4


def describe_place(placed: SceneObject, scene: Scene) -> str:
    """By what it would rest on, or else by its nearest neighbour."""
    others = scene.others(placed.id)
    if beneath := overlapping(placed, others):
        support = max(beneath, key=lambda other: other.seat)
        return f"{'in' if fits_inside(placed, support) else 'on'} {support.name}"
    x, y, _ = placed.position
    if not others:
        return f"at x = {100 * x:.0f} cm, y = {100 * y:.0f} cm"
    outline = footprint(placed)
    nearest = min(others, key=lambda other: apart(placed, other) - max(other.size[:2]) / 2)
    bearing = _BEARINGS[round(math.atan2(y - nearest.position[1], x - nearest.position[0]) * 4 / math.pi) % 8]
    gap = outline.distance(footprint(nearest))
    return f"{f'{100 * gap:.0f} cm ' if gap > 0.017 else ''}{bearing} {nearest.name}"


def tell_apart(candidates: list[SceneObject], scene: Scene) -> str:
    """A question whose answers each single out one of the candidates."""
    names = [item.name for item in candidates]
    if len(candidates) > _MAX_OPTIONS:
        return f"{len(candidates)} objects fit that. Which one do you mean?"
    if len(set(names)) < len(names):
        names = _by_contrast(candidates) or [f"the one {describe_place(item, scene)}" for item in candidates]
    return f"Which one do you mean: {', '.join(names[:-1])} or {names[-1]}?"


def _by_contrast(candidates: list[SceneObject]) -> list[str] | None:
    """By size if that differs plainly, else by position."""
    scales = [
        ([math.prod(item.size) ** (1 / 3) for item in candidates], 0.008, "the small one", "the big one"),
        ([item.position[0] for item in candidates], 0.03, "the one on the left", "the one on the right"),
        ([item.position[1] for item in candidates], 0.03, "the one at the front", "the one at the back"),
    ]
    for values, step, lowest, highest in scales[len(candidates) > 2 :]:
        ordered = sorted(values)
        if len(values) <= 3 and all(b - a > step for a, b in itertools.pairwise(ordered)):
            return [lowest, *["the one in the middle"] * (len(values) - 2), highest]
    return None
