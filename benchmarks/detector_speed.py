"""A new scene of 20 blocks through a new detector, in turns with one pass of OWL-ViT over the same picture."""

import statistics
import time
from random import Random

import torch
from PIL import Image
from transformers import AutoTokenizer, OwlViTForObjectDetection

from spatial_nlu.perception.detector import Detector
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.training.evaluate_detector import pair_up
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.downloads import OWL_VIT
from spatial_nlu.world.looks import PALETTE
from spatial_nlu.world.scene import Scene, SceneObject

SCENES = 10


def blocks(rng, is_numbered):
    places = rng.sample([(0.075 * x - 0.225, 0.075 * y - 0.15, 0.02) for x in range(7) for y in range(5)], 20)
    objects = [
        SceneObject(
            id=str(n),
            label=f"block {n}" if is_numbered else "block",
            color="white" if is_numbered else rng.choice(list(PALETTE)),
            position=place,
            size=(0.04,) * 3,
            yaw=rng.uniform(-0.7, 0.7),
        )
        for n, place in enumerate(places, 1)
    ]
    return Scene(table=(0.6, 0.4), objects=objects)


@torch.inference_mode()
def main():
    cell, rng, owl = Cell.named(), Random(5), OwlViTForObjectDetection.from_pretrained(OWL_VIT.folder()).eval()
    query = AutoTokenizer.from_pretrained(OWL_VIT.folder())(["a block"], padding="max_length", return_tensors="pt")
    times, right = {"OWL-ViT, one pass": [], "20 coloured blocks": [], "20 numbered blocks": []}, 0
    for _ in range(SCENES + 1):  # the first round warms both up
        for name in list(times)[1:]:
            scene = blocks(rng, "numbered" in name)
            frame = Simulation(cell, scene).camera.capture(0)
            start = time.perf_counter()
            seen = Detector(cell).see(frame)
            times[name].append(time.perf_counter() - start)
            right += sum(pair.is_named_right and pair.error < 0.002 for pair in pair_up(scene, seen))
        resized = Image.fromarray(frame.color).resize((768, 768))
        pixels = torch.frombuffer(bytearray(resized.tobytes()), dtype=torch.uint8).reshape(1, 768, 768, 3) / 255
        start = time.perf_counter()
        owl(pixel_values=pixels.permute(0, 3, 1, 2).contiguous(), **query)
        times["OWL-ViT, one pass"].append(time.perf_counter() - start)
    medians = {name: statistics.median(values[1:]) for name, values in times.items()}
    for name, median in medians.items():
        print(f"{name:<22}median {1000 * median:6.1f} ms   {medians['OWL-ViT, one pass'] / median:5.1f}x")
    print(f"{right} of {40 * (SCENES + 1)} blocks right")


if __name__ == "__main__":
    main()
