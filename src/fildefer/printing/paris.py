"""Pictures of Paris in 1889, for covers and the lesson: the Eiffel Tower, roofs, sky and a placard."""

import itertools
import math

from fildefer.printing import fonts, ornament
from fildefer.printing.pen import WHITE, Box, Pen, Point

# The picture is drawn in metres of the real tower, from the middle of its base, with y down.
_TOP = 276
_FLOORS = ((57, 37, 7), (115, 21.5, 6), (_TOP, 8, 5))  # height, half width, thickness
_LEGS_MEET = 190


def _outer(height: float) -> float:
    return 3.2 + 59.3 * math.exp(-height / 82)


def _inner(height: float) -> float:
    return max(0, 40.5 * math.exp(-height / 68) - 40.5 * math.exp(-_LEGS_MEET / 68))


def draw_skyline(pen: Pen, box: Box, has_tower: bool = True) -> None:
    """The roofs and the sky, and the Eiffel Tower with its height."""
    scale = box.height / 334
    reach = box.width / scale / 2
    with pen.moved((box.centre[0], box.bottom - 2), scale):
        if pen.inks.has_colour:
            pen.circle((0, -172), min(reach - 8, 118), pen.inks.band)
        _draw_roofs(pen, reach)
        for centre, size in (((-78, -215), 1.5), ((72, -150), 1.15), ((-62, -120), 0.8)):
            draw_cloud(pen, centre, size)
        draw_balloon(pen, (74, -248), 1.15)
        if has_tower:
            draw_tower(pen)
        pen.line([(-reach, 0), (reach, 0)], pen.inks.ink, 1.5)
    if has_tower:
        ornament.draw_dimension(
            pen, (box.x + 4, box.bottom - 2), (box.x + 4, box.bottom - 2 - 300 * scale), "300 m"
        )


def draw_cloud(pen: Pen, centre: Point, scale: float) -> None:
    """A cloud, 34 mm wide at a scale of 1."""
    outline = [
        *ornament.trace_arc((-13, -4), 4, 90, 280),
        *ornament.trace_arc((-5, -8), 7, 185, 335),
        *ornament.trace_arc((6, -7), 5.5, 225, 350),
        *ornament.trace_arc((13, -4), 4, 255, 450),
    ]
    with pen.moved(centre, scale):
        pen.shape(outline, WHITE, pen.inks.line, 0.5)


def draw_balloon(pen: Pen, centre: Point, scale: float) -> None:
    """A hot-air balloon, 28 mm wide at a scale of 1."""
    profile = [*ornament.trace_arc((0, 0), 14, -90, 45), (3, 17.5)]
    with pen.moved(centre, scale):
        for share, fill in ((1, pen.inks.accent), (0.68, WHITE), (0.26, pen.inks.accent)):
            half = [(x * share, y) for x, y in profile]
            outline = half + [(-x, y) for x, y in reversed(half)]
            pen.shape(outline, fill if pen.inks.has_colour else WHITE, pen.inks.ink, 0.45)
        for x in (-2.6, 2.6):
            pen.line([(x, 17.5), (x, 22)], pen.inks.ink, 0.45)
        pen.rect(Box(-3.4, 22, 6.8, 4), pen.inks.brass, pen.inks.ink, 0.45, 0.8)


def draw_flag(pen: Pen, foot: Point, height: float) -> None:
    """The French flag on its pole."""
    with pen.moved(foot, height / 10):
        stripes = (pen.inks.seats[1], WHITE, pen.inks.seats[0]) if pen.inks.has_colour else (WHITE,) * 3
        for stripe, fill in zip(Box(0, -10, 7.5, 4.8).grid(3), stripes, strict=True):
            pen.rect(stripe, fill, pen.inks.ink)
        pen.line([(0, 0), (0, -10.4)], pen.inks.ink, 0.45)


def _draw_roofs(pen: Pen, reach: float) -> None:
    houses = Box(-reach + 22, 0, 2 * reach - 24, 0).grid(14)
    for house, storeys in zip(houses, itertools.cycle((2, 3, 2, 1, 3)), strict=False):
        if not pen.inks.has_colour and abs(house.centre[0]) < 70:
            continue  # In black lines, it would be lost among the tower's legs.
        eaves = -5.0 * storeys - 2
        roof = [
            (house.x, eaves),
            (house.x + 2, eaves - 5),
            (house.right - 2, eaves - 5),
            (house.right, eaves),
        ]
        pen.shape(roof, pen.inks.grid, pen.inks.line, 0.5)
        walls = house._replace(y=eaves, height=-eaves)
        pen.rect(walls, pen.inks.panel, pen.inks.line, 0.5)
        for window in walls.inset(1.5, 1).grid(3, storeys):
            pen.line(
                [(window.centre[0], window.y + 1.6), (window.centre[0], window.bottom - 1.6)],
                pen.inks.line,
                0.9,
            )


def draw_tower(pen: Pen, boldness: float = 1) -> None:
    """From its base at the origin, a unit to the metre."""
    ink = pen.inks.ink
    upper = [118 + 158 * (bay / 19) ** 0.85 for bay in range(1, 20)]
    levels = [0, 14, 28, 41, 53, 60, 74, 87, 100, 112, 118, *upper]
    for side in (-1, 1):
        for edge in (_outer, _inner):
            pen.line(
                [(side * edge(height), -height) for height in range(0, _TOP + 1, 4)], ink, 1.4 * boldness
            )
        for low, high in itertools.pairwise(levels):
            a, b, c, d = ((side * edge(h), -h) for h in (low, high) for edge in (_inner, _outer))
            pen.line([a, d, c, b], ink, 0.65 * boldness)
        pen.rect(Box.around((side * 50, -1.5), 31, 3), pen.inks.iron, ink, 0.6)
    arches = [
        [(x * radius, y * (radius + 4)) for x, y in ornament.trace_arc((0, 0), 1, 198, 342)]
        for radius in (37, 42)
    ]
    for arch in arches:
        pen.line(arch, ink, boldness)
    pen.line([arches[step % 2][step] for step in range(len(arches[0]))], ink, 0.5)
    for height, half_width, thickness in _FLOORS:
        floor = Box.around((0, -height), 2 * half_width, thickness)
        pen.rect(floor, pen.inks.brass, ink, 0.9)
        for post in floor.inset(1, 1.6).grid(round(half_width / 1.6)):
            pen.line([(post.centre[0], post.y), (post.centre[0], post.bottom)], ink, 0.6)
    pen.shape(
        [(-4.5, -279), *ornament.trace_arc((0, -285), 4.5, 180, 360), (4.5, -279)], pen.inks.iron, ink, 0.8
    )
    pen.rect(Box(-1.5, -298, 3, 9), pen.inks.iron, ink, 0.8)
    draw_flag(pen, (0, -298), 24)


def draw_placard(pen: Pen, box: Box) -> None:
    """The strikers' sign on its pole. It speaks French in either language."""
    with pen.moved(box.centre, box.height / 24, -5):
        pen.rect(Box(-0.9, 0, 1.8, 11.5), pen.inks.wood, pen.inks.wood_dark, 0.3)
        sign = Box(-16, -10.5, 32, 13.5)
        pen.rect(sign, WHITE, pen.inks.accent, 0.6, 0.6)
        pen.label(pen.say("print.placard"), sign.centre, 17, fonts.DISPLAY, pen.inks.accent, room=28)
