"""The printed ChArUco board that a cell is calibrated with."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

SQUARES, SQUARE = (5, 4), 0.03
BORDER = 0.008  # of white, which the detector needs
BOARD = cv2.aruco.CharucoBoard(SQUARES, SQUARE, 0.023, cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
SIZE = (SQUARES[0] * SQUARE + 2 * BORDER, SQUARES[1] * SQUARE + 2 * BORDER)
TOUCH_POINT = (-BORDER / 2, -BORDER / 2)  # in the board's frame: x right, y down
DOTS_PER_METRE = 10_000
_A4 = (2100, 2970)


def picture() -> Image.Image:
    """The board, and in its border the dot that the tool touches."""
    size = tuple(round(side * DOTS_PER_METRE) for side in SIZE)
    board = Image.fromarray(BOARD.generateImage(size, marginSize=round(BORDER * DOTS_PER_METRE))).convert("RGB")
    ImageDraw.Draw(board).circle(tuple((np.add(TOUCH_POINT, BORDER) * DOTS_PER_METRE).tolist()), 12, "red")
    return board


def sheet() -> Image.Image:
    page, board = Image.new("RGB", _A4, "white"), picture()
    page.paste(board, (220, 300))
    draw = ImageDraw.Draw(page)
    draw.rectangle((219, 299, 220 + board.width, 300 + board.height), outline="gray")
    caption = f"Print at 100%: each square is {1000 * SQUARE:g} mm. Cut along the line, and glue it to something flat."
    draw.text((220, 380 + board.height), caption, "black", ImageFont.load_default(38))
    return page
