"""`python -m spatial_nlu.training.sights` writes the embeddings that the interpreter and the describer start from."""

import colorsys
import json
from random import Random

import numpy as np
import pybullet
import pybullet_data
from PIL import Image

from spatial_nlu.perception.interpreter import prompts
from spatial_nlu.perception.pretrained import Embedder
from spatial_nlu.world.assets import asset
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.weights import write_weights

_TYPICAL, _SIDE = 72, 256
_SHAPES = (pybullet.GEOM_BOX, pybullet.GEOM_SPHERE, pybullet.GEOM_CYLINDER, pybullet.GEOM_CAPSULE, None, None)
_BACKGROUNDS = ((0, 0, 0), (0, 0, 0), (200, 172, 128), (230, 230, 230))
_NOUNS = """
block, cube, cylinder, ball, cone, wedge, ring, disc, rod, tube, arch, dome, bar, card, bowl, tray, plate, cup, mug,
bottle, can, jar, box, bag, lid, spoon, fork, knife, sponge, cloth, brush, hammer, screwdriver, wrench, pair of
pliers, pair of scissors, clamp, ruler, roll of tape, bolt, gear, spring, bracket, hook, key, cable, battery, circuit
board, phone, remote control, pen, eraser, book, coin, die, toy brick, toy car, toy animal, duck, teddy bear, doll,
shoe, glove, stone, leaf, flower, apple, pear, citrus fruit, banana, berry, tomato, pepper, onion, potato, carrot,
cucumber, leafy vegetable, ear of corn, egg, piece of bread, biscuit
"""
_QUALITIES = """
round, square, rectangular, triangular, oval, long, flat, curved, pointed, hollow, shiny, bumpy, furry, striped,
spotted, transparent, metal, wooden, plastic, rubber, ceramic, paper
"""


def typical_things() -> list[Image.Image]:
    """Plain shapes and PyBullet's random blobs, in any colour."""
    rng, client, pictures = Random(1), pybullet.connect(pybullet.DIRECT), []
    for number in range(_TYPICAL):
        pybullet.resetSimulation()
        color = (*colorsys.hsv_to_rgb(rng.random(), rng.choice([0.1, 0.6, 0.9, 1]), rng.uniform(0.4, 1)), 1)
        turn = pybullet.getQuaternionFromEuler([rng.choice([0, 1.57]), 0, rng.uniform(0, 6)])
        if (shape := _SHAPES[number % len(_SHAPES)]) is None:
            mesh = f"{pybullet_data.getDataPath()}/random_urdfs/{number:03}/{number:03}.obj"
            body = pybullet.createVisualShape(pybullet.GEOM_MESH, fileName=mesh, meshScale=[0.25] * 3, rgbaColor=color)
        else:
            sizes = {"radius": rng.uniform(0.3, 0.6), "length": rng.uniform(0.3, 1.4)}
            halves = [rng.uniform(0.2, 0.7) for _ in range(3)]
            body = pybullet.createVisualShape(shape, **sizes, halfExtents=halves, rgbaColor=color)
        pybullet.createMultiBody(0, -1, body, [0, 0, 0], turn)
        pictures.append(_picture(rng))
    pybullet.disconnect(client)
    return pictures


def _picture(rng: Random) -> Image.Image:
    pose = pybullet.computeViewMatrix([0, -5, rng.uniform(1, 5)], [0, 0, 0], [0, 0, 1])
    lens, light = pybullet.computeProjectionMatrixFOV(30, 1, 0.1, 20), [rng.uniform(-2, 2), -2, 3]
    _, _, rgba, _, bodies = pybullet.getCameraImage(_SIDE, _SIDE, pose, lens, lightDirection=light)
    rgb, is_thing = np.reshape(rgba, (_SIDE, _SIDE, 4))[..., :3].astype(np.uint8), np.reshape(bodies, (_SIDE, -1)) >= 0
    rgb[~is_thing] = rng.choice(_BACKGROUNDS)
    rows, columns = np.nonzero(is_thing)
    box = np.clip([columns.min() - 8, rows.min() - 8, columns.max() + 8, rows.max() + 8], 0, _SIDE)
    return Image.fromarray(rgb).crop(tuple(box))


def main() -> None:
    embedder = Embedder("cpu")
    nouns, qualities = ([" ".join(word.split()) for word in words.split(",")] for words in (_NOUNS, _QUALITIES))
    words = {"nouns": nouns, "colors": list(PALETTE), "qualities": qualities}
    arrays = {
        name: embedder.texts([prompts(word if name == "nouns" else f"{word} object")[0] for word in row])
        for name, row in words.items()
    }
    arrays["typical"] = embedder.pictures(typical_things())
    write_weights(asset("models", "sights.safetensors"), arrays, np.float16, words=json.dumps(words))


if __name__ == "__main__":
    main()
