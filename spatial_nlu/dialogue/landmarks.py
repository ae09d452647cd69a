"""The speaker, the robot, and the table and its parts, as objects that a question can measure from."""

from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.scene import Scene, SceneObject

STRIP = 1e-4


def edge(label: str, x: int, y: int, scene: Scene) -> SceneObject:
    width, depth = scene.table
    size = (width if y else STRIP, depth if x else STRIP, 1.0)
    return SceneObject(id=label, label=label, position=(x * width / 2, y * depth / 2, 0.5), size=size)


def landmark(words: str, scene: Scene) -> SceneObject | None:
    said = set(words.split()) - {"the", "of", "where", "i", "am"}
    if said in ({"me"}, {"us"}, {"myself"}):
        return edge("you", 0, -1, scene)
    if said in ({"you"}, {"robot"}, {"arm"}):
        return edge("me", 0, 1, scene)
    if said in ({"table"}, {"desk"}):
        return SceneObject(id="the table", label="the table", position=(0, 0, -0.005), size=(*scene.table, 0.01))
    if said - {"table"} in ({"centre"}, {"center"}, {"middle"}):
        return edge("the middle of the table", 0, 0, scene)
    sides = {"left": (-1, 0), "right": (1, 0), "front": (0, -1), "near": (0, -1), "back": (0, 1), "far": (0, 1)}
    if "edge" in said and said <= {"edge", "table", *sides}:
        if side := min(said & sides.keys(), default=None):
            return edge(f"the {side} edge", *sides[side], scene)
        raise RefusedError("Which edge do you mean: left, right, front or back?")
    return None
