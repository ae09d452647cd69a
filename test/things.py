"""Short ways to write scenes."""

from spatial_nlu.world.scene import Scene, SceneObject


def block(id, x, y, bottom=0.0, width=0.04, **more):
    """Its id is its number, or else its colour."""
    look = {"label": f"block {id}"} if id.isdigit() else {"label": "block", "color": id.rstrip("_2")}
    return SceneObject(**{"id": id, "position": (x, y, bottom + width / 2), "size": (width,) * 3} | look | more)


def thing(shape, color, x, y, size, **more):
    label = {"sphere": "ball"}.get(shape, shape)
    return SceneObject(id=shape, label=label, color=color, shape=shape, position=(x, y, size[2] / 2), size=size, **more)


def bowl(x, y, width=0.14, color="blue"):
    return thing("bowl", color, x, y, (width, width, 0.04))


def table(*objects, size=(0.6, 0.4), flat=False):
    return Scene(table=size, flat=flat, objects=objects)
