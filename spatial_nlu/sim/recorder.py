"""An animation of the cell, from a spectator's view."""

import textwrap
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from spatial_nlu.sim.camera import Camera
from spatial_nlu.sim.simulation import Simulation
from spatial_nlu.world.cell import CameraConfig
from spatial_nlu.world.errors import StorageError

_INTERVAL = 0.12  # simulated seconds between frames
_MAX_FRAMES = 2000
_VIEW = CameraConfig(position=(0.35, -1.05, 0.85), looks_at=(0, 0, 0.1), resolution=(560, 440))


class Recorder:
    """Keeps the first four minutes of motion, each frame under the instruction being carried out."""

    def __init__(self, simulation: Simulation, path: Path) -> None:
        self._simulation, self._path = simulation, path
        self._camera = Camera(simulation.bullet, _VIEW, simulation.cell.table.size, headroom=0.55)
        self._frames: list[Image.Image] = []
        self._due = 0.0
        self.caption = ""

    def observe(self) -> None:
        now = self._simulation.time
        if now < self._due or len(self._frames) >= _MAX_FRAMES:
            return
        self._due = now + _INTERVAL
        width, height = _VIEW.resolution
        picture = Image.new("RGB", (width, height + 36), (32, 36, 44))
        picture.paste(Image.fromarray(self._camera.capture(now).color))
        caption = textwrap.shorten(self.caption, 62, placeholder="...")
        ImageDraw.Draw(picture).text((width / 2, height + 18), caption, "white", ImageFont.load_default(18), "mm")
        self._frames.append(picture.quantize(96, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))

    def save(self) -> None:
        self._due = 0.0
        self.observe()
        durations = [1000 * _INTERVAL] * (len(self._frames) - 1) + [1500]
        try:
            self._frames[0].save(
                self._path, "GIF", save_all=True, append_images=self._frames[1:], duration=durations, loop=0
            )
        except OSError as error:
            raise StorageError(f"{self._path} cannot be written: {error.strerror}") from None
