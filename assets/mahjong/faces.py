#!/usr/bin/env python3
"""Draws the 42 tile faces, in the order of `Tile::all`, nine to a row.

Writes faces.png, and faces-indexed.png with a figure or letter in each corner. The ink lies on
white, which the game tints ivory. Also writes words.png, the calls and the winds in white for the
game to colour. Needs `pip install skia-python pillow`, and Debian's fonts-lxgw-wenkai and
fonts-lato (both under the SIL Open Font License).
"""

from contextlib import contextmanager
from math import cos, pi, sin
from pathlib import Path

import skia
from PIL import Image

WIDTH, HEIGHT, COLUMNS, ROWS = 192, 256, 9, 5
HERE = Path(__file__).parent
FONTS = Path("/usr/share/fonts/truetype")
BRUSH, FIGURES = (
    skia.Typeface.MakeFromData(skia.Data((FONTS / file).read_bytes(), copy=True))
    for file in ("lxgw-wenkai/LXGWWenKai-Bold.ttf", "lato/Lato-Black.ttf")
)

WHITE, INK, BLUE, GREEN, RED = 0xFFFFFFFF, 0xFF101A3C, 0xFF153A8C, 0xFF0A6E37, 0xFFBE1622
LEAF, PINK, GOLD, RUST, BARK, VIOLET = 0xFF3E9B4B, 0xFFE8628A, 0xFFE9A21A, 0xFFD9531E, 0xFF5A3822, 0xFF7B3FA6

# Every face is drawn about its own centre, in pixels, with y downwards.
surface = skia.Surface(WIDTH * COLUMNS, HEIGHT * ROWS)
canvas = surface.getCanvas()


def fill(colour):
    return skia.Paint(Color=colour, AntiAlias=True)


def pen(colour, width):
    paint = skia.Paint(Color=colour, AntiAlias=True, Style=skia.Paint.kStroke_Style, StrokeWidth=width)
    paint.setStrokeCap(skia.Paint.kRound_Cap)
    paint.setStrokeJoin(skia.Paint.kRound_Join)
    return paint


@contextmanager
def at(x, y, degrees=0, scale=1):
    canvas.save()
    canvas.translate(x, y)
    canvas.rotate(degrees)
    canvas.scale(scale, scale)
    yield
    canvas.restore()


def around(count, radius, phase=0):
    angles = (2 * pi * (step + phase) / count for step in range(count))
    return [(radius * sin(angle), -radius * cos(angle)) for angle in angles]


def curve(start, *bends):
    """A path of quadratic curves, each given as its control point and its end."""
    path = skia.Path()
    path.moveTo(*start)
    for bend in bends:
        path.quadTo(*bend)
    return path


def outline(typeface, text):
    font = skia.Font(typeface, 100)
    return font.getPath(font.textToGlyphs(text)[0])


def character(text, colour, y, width, height, x=0, weight=4.0):
    """A brush character, stretched to fill a box as an engraver would."""
    path = outline(BRUSH, text)
    box = skia.Rect.MakeXYWH(x - width / 2, y - height / 2, width, height)
    stretch = skia.Matrix()
    stretch.setRectToRect(path.computeTightBounds(), box, skia.Matrix.kFill_ScaleToFit)
    path.transform(stretch)
    canvas.drawPath(path, fill(colour))
    canvas.drawPath(path, pen(colour, weight))


def figure(text, colour, x, y, scale):
    path = outline(FIGURES, text)
    bounds = path.computeTightBounds()
    path.offset(-bounds.centerX(), -bounds.centerY())
    with at(x, y, scale=scale):
        canvas.drawPath(path, pen(WHITE, 16))
        canvas.drawPath(path, fill(colour))


def blade(start, control, end, width, colour):
    """A leaf or a feather: pointed at both ends, and bent towards `control`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = (dx * dx + dy * dy) ** 0.5
    nx, ny = -dy / length * width, dx / length * width
    there = (control[0] + nx, control[1] + ny, *end)
    back = (control[0] - nx, control[1] - ny, *start)
    canvas.drawPath(curve(start, there, back), fill(colour))


def petal(length, width, colour):
    path = curve((0, 0), (width, -length * 0.6, 0, -length), (-width, -length * 0.6, 0, 0))
    canvas.drawPath(path, pen(WHITE, 3))
    canvas.drawPath(path, fill(colour))


def spray(x, y, angles, length, width, colour):
    for degrees in angles:
        with at(x, y, degrees):
            petal(length, width, colour)


# Characters


def characters(rank):
    numeral = "一二三四伍六七八九"[rank - 1]
    width, height = {1: (128, 19), 2: (126, 58), 4: (122, 68), 8: (132, 70)}.get(rank, (124, 84))
    character(numeral, INK, -66, width, height, weight=5)
    character("萬", RED, 50, 132, 124, weight=3)


# Dots


def coin(x, y, radius, colour):
    with at(x, y, scale=radius / 30):
        canvas.drawCircle(0, 0, 30, fill(colour))
        canvas.drawCircle(0, 0, 21.5, pen(WHITE, 3.4))
        for petal_x, petal_y in around(6, 11.5):
            canvas.drawCircle(petal_x, petal_y, 3.1, fill(WHITE))
        canvas.drawCircle(0, 0, 3.6, fill(WHITE))


def great_coin():
    for x, y in around(20, 69):
        canvas.drawCircle(x, y, 12, fill(GREEN))
    canvas.drawCircle(0, 0, 70, fill(GREEN))
    for x, y in around(20, 68):
        canvas.drawCircle(x, y, 4, fill(WHITE))
    canvas.drawCircle(0, 0, 58, fill(WHITE))
    canvas.drawCircle(0, 0, 54, fill(BLUE))
    spray(0, 0, range(0, 360, 30), 50, 11, WHITE)
    canvas.drawCircle(0, 0, 32, fill(WHITE))
    coin(0, 0, 28, RED)


def grid(xs, ys, *colours):
    """Places in reading order, coloured by `colours` over and over."""
    places = [(x, y) for y in ys for x in xs]
    return [(x, y, colours[index % len(colours)]) for index, (x, y) in enumerate(places)]


DOTS = {
    2: (46, grid([0], [-54, 54], GREEN, BLUE)),
    3: (35, [(-45, -73, BLUE), (0, 0, RED), (45, 73, GREEN)]),
    4: (36, grid([-41, 41], [-54, 54], BLUE, GREEN, GREEN, BLUE)),
    5: (33, grid([-46, 46], [-70, 70], BLUE, GREEN, GREEN, BLUE) + [(0, 0, RED)]),
    6: (31, grid([-36, 36], [-78], GREEN) + grid([-36, 36], [14, 80], RED)),
    7: (26, [(-53, -88, GREEN), (0, -64, GREEN), (53, -40, GREEN)] + grid([-32, 32], [31, 87], RED)),
    8: (27, grid([-34, 34], [-87, -29, 29, 87], BLUE)),
    9: (26.5, grid([-56, 0, 56], [-76, 0, 76], *[BLUE] * 3, *[RED] * 3, *[GREEN] * 3)),
}


def dots(rank):
    if rank == 1:
        return great_coin()
    radius, coins = DOTS[rank]
    for x, y, colour in coins:
        coin(x, y, radius, colour)


# Bamboo


def stick(x, y, length, colour, degrees=0):
    end = length / 2 - 6
    with at(x, y, degrees):
        for margin, paint in ((2.5, fill(WHITE)), (0, fill(colour))):
            canvas.drawRect(skia.Rect(-10, -end, 10, end).makeOutset(margin, 0), paint)
            for joint in (-end, 0, end):
                knot = skia.Rect(-16, joint - 6, 16, joint + 6).makeOutset(margin, margin)
                canvas.drawRoundRect(knot, 7, 7, paint)
        for side in (-1, 1):
            canvas.drawLine(0, side * 8, 0, side * (end - 6), pen(WHITE, 4))
        canvas.drawLine(-8, 0, 8, 0, pen(WHITE, 2))


def bird():
    """The one of bamboo is a long-tailed bird on a cane."""
    tail = [((-26, 70), (-66, 98), GREEN), ((-2, 72), (-32, 114), RED), ((16, 70), (4, 116), GREEN),
            ((32, 66), (38, 112), BLUE), ((50, 56), (68, 94), GREEN)]
    for control, end, colour in tail:
        blade((18, 6), control, end, 19, colour)
        eye = [0.1 * start + 0.42 * bend + 0.48 * tip for start, bend, tip in zip((18, 6), control, end)]
        canvas.drawCircle(*eye, 5, fill(WHITE))
        canvas.drawCircle(*eye, 2.6, fill(colour))
    with at(-4, 40, 82):
        stick(0, 0, 150, GREEN)
    for x in (-20, -2):
        canvas.drawPath(curve((x + 6, 4), (x + 8, 20, x, 34), (x - 6, 34, x - 9, 40)), pen(RED, 5))
    body = curve((-50, -72), (-48, -96, -26, -94), (-6, -92, -4, -66), (44, -50, 40, 18),
                 (-4, 26, -32, 0), (-56, -24, -42, -56), (-50, -62, -50, -72))
    canvas.drawPath(body, pen(WHITE, 6))
    canvas.drawPath(body, fill(GREEN))
    blade((-40, -54), (-50, -10), (-4, 12), 17, RED)
    for degrees, length in ((150, 62), (132, 76), (114, 86), (96, 84), (78, 74)):
        spray(-12, -44, [degrees], length, 17, BLUE)
    spray(-24, -92, (5, 40, 75), 27, 11, RED)
    canvas.drawPath(curve((-48, -82), (-62, -80, -76, -70), (-60, -68, -47, -66)), fill(RED))
    canvas.drawCircle(-32, -76, 7.5, fill(WHITE))
    canvas.drawCircle(-33, -76, 4, fill(INK))


BAMBOO = {
    2: (98, grid([0], [-56, 56], GREEN)),
    3: (98, grid([0], [-56], GREEN) + grid([-44, 44], [56], GREEN)),
    4: (98, grid([-40, 40], [-56, 56], GREEN)),
    5: (98, grid([-53, 53], [-56, 56], GREEN) + [(0, 0, RED)]),
    6: (98, grid([-53, 0, 53], [-56, 56], GREEN)),
    7: (68, [(0, -76, RED)] + grid([-53, 0, 53], [0, 76], GREEN)),
    9: (68, grid([-53, 0, 53], [-76, 0, 76], GREEN, RED, GREEN)),
}


def bamboo(rank):
    if rank == 1:
        return bird()
    if rank == 8:
        for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            stick(25 * x, 50 * y, 82, GREEN, 35 * x * y)
            stick(64 * x, 58 * y, 98, GREEN)
        return
    length, sticks = BAMBOO[rank]
    for x, y, colour in sticks:
        stick(x, y, length, colour)


# Honours


def white_dragon():
    canvas.drawRoundRect(skia.Rect(-66, -96, 66, 96), 8, 8, pen(BLUE, 11))
    for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        corner = [(0, 78), (30, 78), (30, 60), (48, 60), (48, 0)]
        points = [skia.Point(x * across, y * down) for across, down in corner]
        canvas.drawPoints(skia.Canvas.kPolygon_PointMode, points, pen(BLUE, 6))
        canvas.drawCircle(45 * x, 75 * y, 5, fill(BLUE))


def honour(rank):
    if rank == 5:
        return white_dragon()
    text, colour, width, height = {
        1: ("東", INK, 150, 176), 2: ("南", INK, 144, 176), 3: ("西", INK, 148, 140),
        4: ("北", INK, 152, 146), 6: ("發", GREEN, 156, 174), 7: ("中", RED, 132, 200),
    }[rank]
    character(text, colour, 0, width, height, weight={6: 4, 7: 10}.get(rank, 6.5))


# Flowers


def blossom(x, y, radius, colour):
    for margin, paint in ((2, fill(WHITE)), (0, fill(colour))):
        for dx, dy in around(5, radius * 0.58):
            canvas.drawCircle(x + dx, y + dy, radius * 0.42 + margin, paint)
    canvas.drawCircle(x, y, radius * 0.33, fill(WHITE))
    canvas.drawCircle(x, y, radius * 0.2, fill(GOLD))


def peony():
    canvas.drawPath(curve((0, 40), (-8, 80, 6, 112)), pen(GREEN, 6))
    spray(-4, 82, (-115, -80, 80, 112), 72, 26, GREEN)
    for count, reach, radius, colour in ((9, 38, 20, PINK), (6, 21, 17, RED), (3, 8, 11, PINK)):
        for x, y in around(count, reach, 0.3):
            canvas.drawCircle(x, 22 + y * 0.85, radius + 2, fill(WHITE))
            canvas.drawCircle(x, 22 + y * 0.85, radius, fill(colour))
    canvas.drawCircle(0, 22, 7, fill(GOLD))


def lotus():
    for y, reach in ((100, 70), (112, 44)):
        canvas.drawPath(curve((-reach, y), (-reach / 2, y - 8, 0, y), (reach / 2, y + 8, reach, y)), pen(BLUE, 4))
    canvas.drawPath(curve((-6, 44), (-22, 70, -18, 96)), pen(GREEN, 6))
    canvas.drawOval(skia.Rect(-6, 60, 80, 92), fill(GREEN))
    for x, y in around(8, 1):
        canvas.drawLine(37, 76, 37 + 32 * x, 76 + 11 * y, pen(WHITE, 1.6))
    spray(-6, 46, (-88, 88, -58, 58), 70, 30, PINK)
    spray(-6, 46, (-28, 28, 0), 80, 34, RED)


def maple():
    canvas.drawPath(curve((-70, 112), (-10, 80, 26, 20)), pen(BARK, 6))
    for x, y, degrees, scale, colour in ((-42, 36, -30, 0.72, GOLD), (42, 84, 110, 0.66, RUST), (24, 22, 20, 1, RED)):
        with at(x, y, degrees, scale):
            for angle, length in ((-120, 32), (120, 32), (-78, 48), (78, 48), (-38, 58), (38, 58), (0, 64)):
                spray(0, 0, [angle], length, 22, colour)


def pine():
    canvas.drawPath(curve((-24, 112), (26, 76, -4, 46), (-16, 26, 8, 0)), pen(BARK, 12))
    canvas.drawPath(curve((-42, 52), (-20, 66, 4, 62), (24, 84, 44, 80)), pen(BARK, 6))
    for x, y in ((-42, 52), (44, 80), (36, 32), (-2, 4)):
        spray(x, y, range(-90, 91, 18), 38, 9, GREEN)
    for x, y in ((-62, 92), (-60, -10), (64, -18)):
        for dx, dy in around(6, 11):
            canvas.drawLine(x, y, x + dx, y + dy, pen(BLUE, 3))


def plum():
    canvas.drawPath(curve((-66, 110), (-40, 66, -6, 60), (26, 44, 40, -6)), pen(BARK, 9))
    canvas.drawPath(curve((-44, 8), (-44, 50, -24, 66), (20, 92, 66, 76)), pen(BARK, 5))
    for x, y, radius in ((38, -2, 29), (-44, 14, 25), (0, 54, 31), (52, 84, 23)):
        blossom(x, y, radius, RED)


def orchid():
    for control, end in (((-34, 20), (-80, 52)), ((-28, 70), (-76, 98)), ((30, 30), (82, 56)),
                         ((34, 76), (76, 102)), ((4, 20), (70, -18))):
        blade((-2, 112), control, end, 13, GREEN)
    for x, y in ((-36, 2), (18, 16)):
        canvas.drawPath(curve((-2, 108), (x / 3, 50, x, y)), pen(LEAF, 4))
        spray(x, y, (-140, -75, 0, 70, 135), 36, 16, VIOLET)
        canvas.drawCircle(x, y, 6, fill(GOLD))


def canes():
    for x, degrees, width, top in ((-26, 4, 15, -30), (10, 12, 10, 6)):
        with at(x, 112, degrees):
            for y in range(0, top - 100, -36):
                canvas.drawRoundRect(skia.Rect(-width / 2, y - 33, width / 2, y), 3, 3, fill(GREEN))
    spray(-14, -8, (70, 100, 130), 74, 15, LEAF)
    spray(-26, 26, (-60, -105, -145), 58, 14, GREEN)
    spray(22, 56, (75, 115, 155), 60, 14, GREEN)


def chrysanthemum():
    canvas.drawPath(curve((4, 30), (-10, 76, 0, 112)), pen(GREEN, 6))
    spray(-3, 98, (-95, -62, 66, 98), 66, 22, GREEN)
    spray(2, 20, range(0, 360, 18), 62, 15, GOLD)
    spray(2, 20, range(9, 369, 24), 42, 13, RUST)
    canvas.drawCircle(2, 20, 10, fill(GOLD))


def flower(rank):
    (peony, lotus, maple, pine, plum, orchid, canes, chrysanthemum)[rank - 1]()
    colour, other = (RED, BLUE) if rank <= 4 else (BLUE, RED)
    character("春夏秋冬梅蘭竹菊"[rank - 1], colour, -79, 72, 70, x=42, weight=2)
    figure(str((rank - 1) % 4 + 1), other, -60, -90, 0.6)


def sheet(file, indexed):
    faces = [(suit, rank, str(rank)) for suit in (characters, dots, bamboo) for rank in range(1, 10)]
    faces += [(honour, rank, letter) for rank, letter in enumerate("ESWNPFC", 1)]
    faces += [(flower, rank, None) for rank in range(1, 9)]
    canvas.clear(WHITE)
    for place, (draw, rank, index) in enumerate(faces):
        row, column = divmod(place, COLUMNS)
        with at((column + 0.5) * WIDTH, (row + 0.5) * HEIGHT):
            marked = indexed and index
            with at(7, 20, scale=0.82) if marked else at(0, 0):
                draw(rank)
            if marked:
                figure(index, INK if draw is characters else RED, -62, -96, 0.58)
    drawing().convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(HERE / file, optimize=True)


def words(file):
    """One row of square cells. Grey stands for white under premultiplied alpha."""
    canvas.clear(skia.ColorBLACK)
    for place, word in enumerate("東南西北吃碰杠和花"):
        path = outline(BRUSH, word)
        bounds = path.computeTightBounds()
        path.offset(-bounds.centerX(), -bounds.centerY())
        with at((place + 0.5) * WIDTH, WIDTH / 2, scale=1.8):
            canvas.drawPath(path, fill(WHITE))
            canvas.drawPath(path, pen(WHITE, 2.5))
    ink = drawing().crop((0, 0, WIDTH * COLUMNS, WIDTH)).convert("L")
    Image.merge("RGBA", [ink] * 4).save(HERE / file, optimize=True)


def drawing():
    return Image.fromarray(surface.makeImageSnapshot().toarray(colorType=skia.kRGBA_8888_ColorType))


sheet("faces.png", indexed=False)
sheet("faces-indexed.png", indexed=True)
words("words.png")
