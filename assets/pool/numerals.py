#!/usr/bin/env python3
"""Draws numerals.png: the balls' numerals, four to a row, as distances to their outlines.

A distance stays sharp at any size. Mid-grey is the outline, and black to white is half a cell.
Needs `pip install numpy pillow`.
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).parent
CELL = 64
FINE = 512


def numeral(number):
    picture = Image.new("1", (FINE, FINE))
    draw = ImageDraw.Draw(picture)
    font = ImageFont.truetype(HERE.parent / "fonts/strong.ttf", 400 if number < 10 else 330)
    left, top, right, bottom = draw.textbbox((0, 0), str(number), font)
    underlined = number in (6, 9)
    x, y = (FINE - left - right) / 2, (FINE - top - bottom) / 2 - 24 * underlined
    draw.text((x, y), str(number), 1, font, stroke_width=4)
    if underlined:
        draw.rectangle((176, y + bottom + 26, 336, y + bottom + 58), 1)
    return np.array(picture)


def distances(ink):
    outline = np.argwhere((ink != np.roll(ink, 1, 0)) | (ink != np.roll(ink, 1, 1)))
    centres = np.arange(CELL) * (FINE // CELL) + FINE // CELL // 2
    down, across = (centres[:, None] - outline[:, axis] for axis in (0, 1))
    nearest = np.hypot(down[:, None], across[None]).min(axis=2)
    return np.where(ink[np.ix_(centres, centres)], nearest, -nearest) / (FINE / 2)


cells = [distances(numeral(number)) for number in range(16)]
sheet = np.block([cells[row : row + 4] for row in range(0, 16, 4)])
grey = np.round((sheet + 0.5).clip(0, 1) * 255).astype(np.uint8)
Image.fromarray(grey).save(HERE / "numerals.png", optimize=True)
