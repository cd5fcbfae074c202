"""How to make the game from cardboard, with the table of values and labels for the pegs."""

import functools
import math
from collections.abc import Callable

from fildefer.pin.board import PinBoard, fills
from fildefer.pin.kit import art
from fildefer.printing import fonts, ornament, prose, table
from fildefer.printing.pen import Box, Pen, Point
from fildefer.printing.prose import Figure, Heading, Text

_ROW = 7.4
_LABEL = 12.0


def sheet(board: PinBoard, pen: Pen, area: Box) -> None:
    """Draw the four steps, the table of values and the labels."""
    rest, steps = area.cut_bottom(_ROW * 11 + 9, 5)
    measures = {"diameter": board.peg_diameter_mm, "string": art.centimetres(board.string_mm)}
    pictures = (_glue, _pierce, _mark, _tie)
    for number, (picture, place) in enumerate(zip(pictures, steps.grid(2, 2, 6), strict=True), 1):
        key = f"print.pin.making.{number}"
        scene = Figure(place.height - 25, functools.partial(_framed, picture, board))
        prose.column(pen, place, [Heading(pen.say(f"{key}.title")), scene, Text(pen.say(key, **measures))])
    values, labels = rest.grid(2, gap=6)
    rows = len(board.pegs) + 2
    ledger = Figure(min(10, _ROW * 11 / rows) * rows, functools.partial(_values, board))
    prose.column(pen, values, [Heading(pen.say("print.pin.values")), ledger])
    stickers = Figure(_ROW * 11, functools.partial(_labels, board))
    prose.column(pen, labels, [Heading(pen.say("print.pin.labels")), stickers])


def tickets(board: PinBoard, pen: Pen, area: Box) -> None:
    """A ticket for each hole that can take a peg, with which to deal."""
    note, area = area.cut_top(5, 2)
    ornament.cutting_note(pen, note, pen.say("print.pin.tickets.note"))
    holes = [hole for hole in board.holes if hole not in board.corners]
    columns = math.ceil(math.sqrt(len(holes) / 2))
    rows = math.ceil(len(holes) / columns)
    ornament.cut_lines(pen, area, columns, rows)
    for hole, place in zip(holes, area.grid(columns, rows), strict=False):
        size = min(36, 1.6 * place.height)
        pen.label(board.hole_name(hole), place.centre, size, fonts.DISPLAY, room=place.width - 2)


def _values(board: PinBoard, pen: Pen, box: Box) -> None:
    head, *rows, ends = table.ruled(pen, box, (3, 1, 1), len(board.pegs) + 2)
    table.head(pen, head, [pen.say(f"print.pin.values.{title}") for title in ("colour", "points", "count")])
    lines = [(art.colour_name(pen, kind), str(kind.value), kind.count) for kind in board.pegs]
    lines.append((pen.say("print.pin.values.ends"), "–", 2))
    for (colour, points, count), (name, value, number) in zip([*rows, ends], lines, strict=True):
        table.write(pen, colour.cut_left(8.5)[1], name, 10.5)
        pen.label(value, points.centre, 12, fonts.DISPLAY)
        pen.label(f"× {number}", count.centre, 10.5)
    for row, kind in zip(rows, board.pegs, strict=True):
        art.peg(pen, (row[0].x + 5.5, row[0].centre[1]), 2.9, board, kind.value)
    art.string_peg(pen, (ends[0].x + 5.5, ends[0].centre[1]), 2.9)


def _labels(board: PinBoard, pen: Pen, box: Box) -> None:
    values: list[int | None] = [kind.value for kind in board.pegs for _ in range(kind.count)]
    values += [None, None]
    columns = max(6, math.ceil(math.sqrt(len(values))))
    rows = math.ceil(len(values) / columns)
    side = min(box.width / columns, box.height / rows)
    labels = Box(box.x, box.y, side * columns, side * rows)
    ornament.cut_lines(pen, labels, columns, rows)
    for value, place in zip(values, labels.grid(columns, rows), strict=False):
        if value is None:
            art.string_peg(pen, place.centre, min(side, _LABEL) * 0.38)
        else:
            art.peg(pen, place.centre, min(side, _LABEL) * 0.38, board, value)


def _framed(picture: Callable[[Pen, PinBoard], None], board: PinBoard, pen: Pen, box: Box) -> None:
    """Pictures are drawn 80 by 40 about their centre."""
    ornament.panel(pen, box)
    with pen.moved(box.centre, min(box.width / 84, box.height / 42)):
        picture(pen, board)


def _on_slab(across: float, deep: float, level: float) -> Point:
    """A point of a square slab seen from above at a slant; `across` and `deep` run from -1 to 1."""
    return across * 24 - deep * 9, level + deep * 7.5


def _slab(pen: Pen, level: float, thickness: float, holes_per_side: int = 0) -> None:
    corners = [_on_slab(*corner, level) for corner in Box(-1, -1, 2, 2).corners]
    _, back_right, front_right, front_left = corners
    rim = [front_left, front_right, back_right]
    pen.shape(
        [*rim, *((x, y + thickness) for x, y in reversed(rim))], pen.inks.brass, pen.inks.wood_dark, 0.3
    )
    pen.line([front_right, (front_right[0], front_right[1] + thickness)], pen.inks.wood_dark, 0.3)
    pen.shape(corners, pen.inks.wood if holes_per_side else pen.inks.band, pen.inks.wood_dark, 0.3)
    for place in Box(-1, -1, 2, 2).grid(holes_per_side, holes_per_side) if holes_per_side else ():
        pen.circle(_on_slab(*place.centre, level), min(0.45, 4 / holes_per_side), pen.inks.wood_dark)


def _glue(pen: Pen, board: PinBoard) -> None:
    for level in (8, 4.5):
        _slab(pen, level, 2.2)
    _slab(pen, -9, 0.2, board.holes_per_side)
    for x in (-36.5, 36.5):
        ornament.arrow(pen, (x, -9), (x, 3))


def _pierce(pen: Pen, board: PinBoard) -> None:
    _slab(pen, 5, 4.4, board.holes_per_side)
    middle = 0 if board.holes_per_side % 2 else 1 / board.holes_per_side
    x, y = _on_slab(middle, middle, 5)
    art.push_pin(pen, (x, y - 10), pen.inks.brass)
    ornament.arrow(pen, (x + 7, y - 19), (x + 7, y - 9.5))


def _mark(pen: Pen, board: PinBoard) -> None:
    kinds = board.pegs[:5]
    for kind, place in zip(kinds, Box(-38, 0, 76, 0).grid(len(kinds)), strict=True):
        x = place.centre[0]
        art.peg(pen, (x, -12), 4.2, board, kind.value)
        ornament.arrow(pen, (x, -6.6), (x, -1.2))
        art.push_pin(pen, (x, 10.5), fills(board)[kind.value])


def _tie(pen: Pen, board: PinBoard) -> None:
    pen.line([(-32, 3), (32, 3)], pen.inks.accent, 0.7)
    for x in (-32, 32):
        art.push_pin(pen, (x, 8), pen.inks.string_peg)
        for y in (2.5, 3.5):
            pen.line([(x - 1.8, y), (x + 1.8, y)], pen.inks.accent, 0.7)
        pen.line([(x, 3), (x * 1.1, 5), (x * 1.14, 8)], pen.inks.accent, 0.6)
    ornament.dimension(
        pen, (-32, -7), (32, -7), pen.say("print.pin.cm", length=art.centimetres(board.string_mm))
    )
