"""Ironwork and draughtsman's marks that both kits use."""

import math

from fildefer.printing import fonts
from fildefer.printing.pen import CUT_DASH, HAIRLINE, WHITE, Box, Pen, Point


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Angles run clockwise from the right, since y runs down the page."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def trace_arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along a circle, between two angles in degrees."""
    steps = max(2, math.ceil(abs(end - start) / 6))
    return [polar(centre, radius, start + (end - start) * step / steps) for step in range(steps + 1)]


def trace_star(centre: Point, radius: float) -> list[Point]:
    """The outline of a five-pointed star."""
    return [polar(centre, radius * (0.45 if tip % 2 else 1), 36 * tip - 90) for tip in range(10)]


def draw_star(pen: Pen, centre: Point, radius: float, is_lit: bool = True) -> None:
    """A star, filled if it is lit."""
    pen.shape(trace_star(centre, radius), pen.inks.brass if is_lit else WHITE, pen.inks.brass_dark)


def draw_rivet(pen: Pen, centre: Point, radius: float) -> None:
    """A rivet's head, from above."""
    pen.circle(centre, radius, pen.inks.brass, pen.inks.brass_dark, max(HAIRLINE, radius * 0.06))
    if radius > 1.2:
        gleam = pen.inks.brass_light if pen.inks.has_colour else pen.inks.ink
        pen.line(
            trace_arc(centre, radius * 0.62, 190, 265), gleam, radius * (0.2 if pen.inks.has_colour else 0.08)
        )


def draw_plate(pen: Pen, box: Box) -> None:
    """An iron plate with a rivet in each corner."""
    pen.rect(box, pen.inks.iron, pen.inks.ink, 0.4, radius=0.8)
    inset = min(2.4, box.height / 4)
    for corner in box.inset(inset).corners:
        draw_rivet(pen, corner, inset * 0.36)


def draw_panel(pen: Pen, box: Box) -> None:
    """The tinted background of a figure."""
    pen.rect(box, pen.inks.panel, pen.inks.line, radius=0.8)


def draw_double_rule(pen: Pen, box: Box, colour: str | None = None) -> None:
    """A frame of two lines."""
    pen.rect(box, None, colour or pen.inks.ink, 0.45)
    pen.rect(box.inset(0.9), None, colour or pen.inks.ink)


def draw_paper(pen: Pen, box: Box) -> None:
    """Cream, with a faint 5 mm grid; left blank when saving ink."""
    if not pen.inks.has_colour:
        return
    pen.rect(box, pen.inks.panel)
    for step in range(5, int(box.width), 5):
        pen.line([(box.x + step, box.y), (box.x + step, box.bottom)], pen.inks.grid, 0.12)
    for step in range(5, int(box.height), 5):
        pen.line([(box.x, box.y + step), (box.right, box.y + step)], pen.inks.grid, 0.12)


def draw_lattice(pen: Pen, box: Box) -> None:
    """A girder of crossed braces."""
    for bay in box.grid(max(1, round(box.width / box.height))):
        top_left, top_right, bottom_right, bottom_left = bay.corners
        pen.line([top_left, bottom_right, top_right, bottom_left, top_left], pen.inks.line)
    for y in (box.y, box.bottom):
        pen.line([(box.x, y), (box.right, y)], pen.inks.ink, 0.45)


def draw_arrow(pen: Pen, start: Point, end: Point, colour: str | None = None, head: float = 1.8) -> None:
    """An arrow whose head is `head` millimetres long."""
    colour = colour or pen.inks.draft
    back = math.degrees(math.atan2(start[1] - end[1], start[0] - end[0]))
    pen.line([start, polar(end, head / 2, back)], colour, 0.25)
    pen.shape([end, polar(end, head, back - 20), polar(end, head, back + 20)], colour)


def draw_dimension(pen: Pen, start: Point, end: Point, words: str) -> None:
    """A measured length, with its figure above the line (to the left of an upright one)."""
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    heading = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    for tip in (start, end):
        draw_arrow(pen, middle, tip)
        pen.line([polar(tip, 1.3, heading + 90), polar(tip, 1.3, heading - 90)], pen.inks.draft)
    with pen.moved(middle, turn_degrees=heading):
        pen.label(words, (0, -2.1), 8, fonts.ITALIC, pen.inks.draft)


def draw_cut_lines(pen: Pen, box: Box, columns: int, rows: int = 1) -> None:
    """Straight dashed lines round and between equal cells, so that a guillotine can cut them."""
    for column in range(columns + 1):
        x = box.x + box.width * column / columns
        pen.line([(x, box.y), (x, box.bottom)], pen.inks.soft, dash=CUT_DASH)
    for row in range(rows + 1):
        y = box.y + box.height * row / rows
        pen.line([(box.x, y), (box.right, y)], pen.inks.soft, dash=CUT_DASH)


def draw_scissors(pen: Pen, centre: Point, scale: float = 1) -> None:
    """A small pair of scissors."""
    with pen.moved(centre, scale):
        for side in (-1, 1):
            pen.shape([(-1.2, side * 0.9), (3, -side * 1.2), (-0.2, -side * 0.2)], pen.inks.ink, pen.inks.ink)
            pen.circle((-2, side * 1.15), 0.8, WHITE, pen.inks.ink, 0.35)


def draw_cutting_note(pen: Pen, box: Box, words: str) -> None:
    """One line of instructions, after a pair of scissors."""
    y = box.centre[1]
    draw_scissors(pen, (box.x + 3, y))
    pen.label(words, (box.x + 8, y), 9, fonts.ITALIC, pen.inks.soft, "left", box.width - 8)


def draw_blank(pen: Pen, box: Box, words: str) -> None:
    """A label, then a line to write on."""
    used = pen.caps(words, (box.x, box.bottom - 1), 6.5, align="left", room=box.width / 2)
    pen.line([(box.x + used + 1.5, box.bottom), (box.right, box.bottom)], pen.inks.line)
