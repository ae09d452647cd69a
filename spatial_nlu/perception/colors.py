"""Naming a surface's colour."""

import numpy as np

from spatial_nlu.perception.view import Floats
from spatial_nlu.world.looks import PALETTE

_RGB = np.array(list(PALETTE.values()), np.float32)
Shading = list[tuple[Floats, float]]  # upright faces: the normal, and the brightness over that of the top
_ONES = np.ones(3, np.float32)  # sums along a short axis are far quicker as products
_SIDE_SHADE = 0.76  # upright faces catch about this share of the light on upward ones


def hue(rgb: Floats) -> Floats:
    """Colour without its brightness."""
    return np.asarray(rgb / ((rgb @ _ONES)[..., None] + 1))


_HUES = hue(_RGB)


def hue_gap(pixels: Floats, paint: Floats) -> Floats:
    return np.asarray(np.sqrt(np.square(hue(pixels) - hue(paint)) @ _ONES))


def nearest_hue(rgb: Floats) -> np.ndarray:
    """An index into the palette for each colour; every grey counts as white."""
    index = (np.square(_HUES).sum(1) - 2 * hue(rgb) @ _HUES.T).argmin(1)
    return np.asarray(np.minimum(index, list(PALETTE).index("white")))


def paint_of(pixels: Floats) -> Floats:
    """The mean of the brighter half: the darker may be ink and edges."""
    brighter = np.argpartition(pixels @ _ONES, len(pixels) // 2)[len(pixels) // 2 :]
    return np.asarray(np.ones(len(brighter), np.float32) @ pixels.take(brighter, 0) / len(brighter))


def color_name(paint: Floats, trust_in_brightness: float = 0.16) -> str:
    """For a surface lit as the table is."""
    dimming = np.log((paint.sum() + 1) / _RGB.sum(1))
    misses = np.square(hue(paint) - _HUES).sum(1) + np.square(dimming * trust_in_brightness)
    return list(PALETTE)[int(misses.argmin())]


def side_color_name(paint: Floats, normal: Floats | None, shading: Shading) -> str:
    """For an upright surface, lit as those are that face the same way."""
    shades = [shade for other, shade in shading if normal is not None and other @ normal > 0.9]
    return color_name(paint / (float(np.median(shades)) if shades else _SIDE_SHADE), 0.08)
