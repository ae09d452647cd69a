"""What colours and numbered faces look like."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

PALETTE = {
    "red": (215, 40, 40),
    "green": (45, 165, 65),
    "blue": (45, 85, 215),
    "yellow": (235, 210, 40),
    "orange": (240, 130, 25),
    "purple": (130, 60, 185),
    "pink": (240, 145, 185),
    "cyan": (50, 200, 215),
    "magenta": (215, 45, 190),
    "brown": (120, 75, 45),
    "white": (235, 235, 235),
    "gray": (140, 140, 140),
    "black": (62, 62, 62),
}
NUMBERS = range(1, 21)
EDGE_SHARE = 1 / 16  # of a face's picture, on each side


@cache
def face(number: int | None) -> Image.Image:
    """A block's face in grey: darker edges, and its number, underlined so that 6 is not 9."""
    side = 128
    picture = Image.new("L", (side, side), 255)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, side - 1, side - 1), outline=130, width=round(side * EDGE_SHARE))
    if number is not None:
        font = ImageFont.load_default(68 if number < 100 else 46)
        draw.text((side / 2, 82), str(number), 0, font, "ms", stroke_width=2)
        draw.rectangle((38, 93, 90, 101), 0)
    return picture
