"""What makes the game from cardboard: the steps, the pegs' labels, the tickets and the board."""

import functools
import math
from collections.abc import Callable

from fildefer.pin.board import PinBoard, fills
from fildefer.pin.kit import art
from fildefer.printing import fonts, ornament, prose, tiles
from fildefer.printing.booklet import Part, find_area
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen, Point
from fildefer.printing.prose import Figure, Heading, Text

_ROW = 7.4
_LABEL = 12.0
_LEGEND = 20.0
_EDGE_OVERHANG = 5.0  # the wood alone may run this far into the margins
_NAMED_FROM_PITCH_MM = 12


def draw_sheet(board: PinBoard, pen: Pen, area: Box) -> None:
    """Draw the four steps, the table of values and the labels."""
    rest, steps = area.cut_bottom(_ROW * 11 + 9, 5)
    measures = {"diameter": board.peg_diameter_mm, "string": art.to_cm(board.string_mm)}
    pictures = (_draw_gluing, _draw_piercing, _draw_marking, _draw_tying)
    for number, (picture, place) in enumerate(zip(pictures, steps.grid(2, 2, 6), strict=True), 1):
        key = f"print.pin.making.{number}"
        scene = Figure(place.height - 25, functools.partial(_frame, picture, board))
        prose.set_column(
            pen, place, [Heading(pen.say(f"{key}.title")), scene, Text(pen.say(key, **measures))]
        )
    values, labels = rest.grid(2, gap=6)
    rows = len(board.pegs) + 2
    ledger = Figure(min(10, _ROW * 11 / rows) * rows, functools.partial(_draw_values, board))
    prose.set_column(pen, values, [Heading(pen.say("print.pin.values")), ledger])
    stickers = Figure(_ROW * 11, functools.partial(_draw_labels, board))
    prose.set_column(pen, labels, [Heading(pen.say("print.pin.labels")), stickers])


def draw_tickets(board: PinBoard, pen: Pen, area: Box) -> None:
    """A ticket for each hole that can take a peg, with which to deal."""
    note, area = area.cut_top(5, 2)
    ornament.draw_cutting_note(pen, note, pen.say("print.pin.tickets.note"))
    holes = [hole for hole in board.holes if hole not in board.corners]
    columns = math.ceil(math.sqrt(len(holes) / 2))
    rows = math.ceil(len(holes) / columns)
    ornament.draw_cut_lines(pen, area, columns, rows)
    for hole, place in zip(holes, area.grid(columns, rows), strict=False):
        size = min(36, 1.6 * place.height)
        pen.label(board.hole_name(hole), place.centre, size, fonts.DISPLAY, room=place.width - 2)


def _draw_values(board: PinBoard, pen: Pen, box: Box) -> None:
    head, *rows, ends = prose.draw_table(pen, box, (3, 1, 1), len(board.pegs) + 2)
    prose.write_head(
        pen, head, [pen.say(f"print.pin.values.{title}") for title in ("colour", "points", "count")]
    )
    lines = [(art.name_colour(pen, kind), str(kind.value), kind.count) for kind in board.pegs]
    lines.append((pen.say("print.pin.values.ends"), "–", 2))
    for (colour, points, count), (name, value, number) in zip([*rows, ends], lines, strict=True):
        prose.write_cell(pen, colour.cut_left(8.5)[1], name, 10.5)
        pen.label(value, points.centre, 12, fonts.DISPLAY)
        pen.label(f"× {number}", count.centre, 10.5)
    for row, kind in zip(rows, board.pegs, strict=True):
        art.draw_peg(pen, (row[0].x + 5.5, row[0].centre[1]), 2.9, board, kind.value)
    art.draw_string_peg(pen, (ends[0].x + 5.5, ends[0].centre[1]), 2.9)


def _draw_labels(board: PinBoard, pen: Pen, box: Box) -> None:
    values: list[int | None] = [kind.value for kind in board.pegs for _ in range(kind.count)]
    values += [None, None]
    columns = max(6, math.ceil(math.sqrt(len(values))))
    rows = math.ceil(len(values) / columns)
    side = min(box.width / columns, box.height / rows)
    labels = Box(box.x, box.y, side * columns, side * rows)
    ornament.draw_cut_lines(pen, labels, columns, rows)
    for value, place in zip(values, labels.grid(columns, rows), strict=False):
        if value is None:
            art.draw_string_peg(pen, place.centre, min(side, _LABEL) * 0.38)
        else:
            art.draw_peg(pen, place.centre, min(side, _LABEL) * 0.38, board, value)


def _frame(picture: Callable[[Pen, PinBoard], None], board: PinBoard, pen: Pen, box: Box) -> None:
    """Pictures are drawn 80 by 40 about their centre."""
    ornament.draw_panel(pen, box)
    with pen.moved(box.centre, min(box.width / 84, box.height / 42)):
        picture(pen, board)


def _project(across: float, deep: float, level: float) -> Point:
    """A point of a square slab seen from above at a slant; `across` and `deep` run from -1 to 1."""
    return across * 24 - deep * 9, level + deep * 7.5


def _draw_slab(pen: Pen, level: float, thickness: float, holes_per_side: int = 0) -> None:
    corners = [_project(*corner, level) for corner in Box(-1, -1, 2, 2).corners]
    _, back_right, front_right, front_left = corners
    rim = [front_left, front_right, back_right]
    pen.shape(
        [*rim, *((x, y + thickness) for x, y in reversed(rim))], pen.inks.brass, pen.inks.wood_dark, 0.3
    )
    pen.line([front_right, (front_right[0], front_right[1] + thickness)], pen.inks.wood_dark, 0.3)
    pen.shape(corners, pen.inks.wood if holes_per_side else pen.inks.band, pen.inks.wood_dark, 0.3)
    for place in Box(-1, -1, 2, 2).grid(holes_per_side, holes_per_side) if holes_per_side else ():
        pen.circle(_project(*place.centre, level), min(0.45, 4 / holes_per_side), pen.inks.wood_dark)


def _draw_gluing(pen: Pen, board: PinBoard) -> None:
    for level in (8, 4.5):
        _draw_slab(pen, level, 2.2)
    _draw_slab(pen, -9, 0.2, board.holes_per_side)
    for x in (-36.5, 36.5):
        ornament.draw_arrow(pen, (x, -9), (x, 3))


def _draw_piercing(pen: Pen, board: PinBoard) -> None:
    _draw_slab(pen, 5, 4.4, board.holes_per_side)
    middle = 0 if board.holes_per_side % 2 else 1 / board.holes_per_side
    x, y = _project(middle, middle, 5)
    art.draw_push_pin(pen, (x, y - 10), pen.inks.brass)
    ornament.draw_arrow(pen, (x + 7, y - 19), (x + 7, y - 9.5))


def _draw_marking(pen: Pen, board: PinBoard) -> None:
    kinds = board.pegs[:5]
    for kind, place in zip(kinds, Box(-38, 0, 76, 0).grid(len(kinds)), strict=True):
        x = place.centre[0]
        art.draw_peg(pen, (x, -12), 4.2, board, kind.value)
        ornament.draw_arrow(pen, (x, -6.6), (x, -1.2))
        art.draw_push_pin(pen, (x, 10.5), fills(board)[kind.value])


def _draw_tying(pen: Pen, board: PinBoard) -> None:
    pen.line([(-32, 3), (32, 3)], pen.inks.accent, 0.7)
    for x in (-32, 32):
        art.draw_push_pin(pen, (x, 8), pen.inks.string_peg)
        for y in (2.5, 3.5):
            pen.line([(x - 1.8, y), (x + 1.8, y)], pen.inks.accent, 0.7)
        pen.line([(x, 3), (x * 1.1, 5), (x * 1.14, 8)], pen.inks.accent, 0.6)
    ornament.draw_dimension(
        pen, (-32, -7), (32, -7), pen.say("print.pin.cm", length=art.to_cm(board.string_mm))
    )


def make_board_part(order: Order, board: PinBoard) -> Part:
    """The board at true scale: on one sheet if its holes fit inside the margins, else tiled."""
    area = find_area(order)
    holes = _measure_span(board) + board.peg_diameter_mm
    room = area.cut_bottom(_LEGEND)[1]
    if holes <= min(room.width, room.height):
        side = max(holes, min(board.width_mm, room.width + 2 * _EDGE_OVERHANG, room.height))
        return Part("print.pin.board", [functools.partial(_draw_whole, board, side)])
    side = max(holes, min(board.width_mm, holes + board.pitch_mm))
    window = tiles.find_window(area)
    first = (side - _measure_span(board)) / 2
    # A seam is best half way between holes, and will do wherever the overlap keeps clear of them.
    leeway = max(0, board.pitch_mm / 2 - board.radius - tiles.OVERLAP - 0.5)
    middles = [first + (step + 0.5) * board.pitch_mm for step in range(board.holes_per_side - 1)]
    gaps = [middle + way * leeway for middle in middles for way in (-1, 1)]
    tiling = tiles.Tiling(
        tiles.place_seams(side, window.width, middles, gaps),
        tiles.place_seams(side, window.height, middles, gaps),
    )
    return Part(
        "print.pin.board", tiling.sheets(functools.partial(_draw_board, board, Box(0, 0, side, side)))
    )


def _measure_span(board: PinBoard) -> float:
    return (board.holes_per_side - 1) * board.pitch_mm


def _draw_whole(board: PinBoard, side: float, pen: Pen, area: Box) -> None:
    legend, room = area.cut_bottom(_LEGEND)
    wood = Box.around(room.centre, side, side)
    _draw_board(board, wood, pen, wood)
    tiles.draw_ruler(pen, (legend.x + 1, legend.y + 5))
    values = legend.cut_left(108)[1]
    step = min(13, values.width / len(board.pegs))
    for index, kind in enumerate(reversed(board.pegs)):
        x = values.right - (index + 0.5) * step
        art.draw_peg(pen, (x, values.y + 4.6), 3.3, board, kind.value)
        pen.label(art.name_colour(pen, kind), (x, values.y + 10.2), 7.5, room=step - 0.8)
    measures = pen.say("print.pin.board.measures", pitch=board.pitch_mm, string=art.to_cm(board.string_mm))
    pen.label(
        measures, (values.right, values.y + 14.4), 8, fonts.ITALIC, pen.inks.soft, "right", values.width
    )


def _draw_board(board: PinBoard, wood: Box, pen: Pen, seen: Box) -> None:
    inks = pen.inks
    art.draw_wood(pen, wood, min(4, wood.width / 20))
    grid = Box.around(wood.centre, _measure_span(board), _measure_span(board))
    for step in range(board.holes_per_side):
        x, y = grid.x + step * board.pitch_mm, grid.y + step * board.pitch_mm
        for line in ([(x, grid.y), (x, grid.bottom)], [(grid.x, y), (grid.right, y)]):
            pen.line(line, inks.line, dash=() if inks.has_colour else (0.01, 1.5))
    for hole in board.holes:
        x, y = board.centre(hole)
        centre = grid.x + x, grid.bottom - y
        if seen.inset(-board.radius).holds(centre):
            _draw_hole(pen, centre, board, hole in board.corners)
        _draw_name(pen, centre, board, hole, seen)


def _draw_hole(pen: Pen, centre: Point, board: PinBoard, is_corner: bool) -> None:
    """A ring as wide as a peg, with a point to prick. Corners are square, like the string's pegs."""
    if is_corner:
        square = Box.around(centre, board.peg_diameter_mm, board.peg_diameter_mm)
        pen.rect(square, pen.inks.string_peg, pen.inks.ink, 0.45, board.radius * 0.3)
    else:
        pen.circle(centre, board.radius, pen.inks.panel, pen.inks.wood_dark, 0.45)
    pen.circle(centre, min(0.6, board.radius / 3), pen.inks.ink)


def _draw_name(pen: Pen, centre: Point, board: PinBoard, hole: int, seen: Box) -> None:
    """Beside the hole, on the side that keeps it on the board."""
    if board.pitch_mm - board.peg_diameter_mm / 2 < _NAMED_FROM_PITCH_MM:
        return
    row, column = divmod(hole, board.holes_per_side)
    reach = 0.71 * board.radius + 3
    at = (
        centre[0] + (-reach if column == board.holes_per_side - 1 else reach),
        centre[1] + (-reach if row == 0 else reach),
    )
    if seen.inset(2).holds(at):
        pen.label(board.hole_name(hole), at, 9, colour=pen.inks.wood_dark)
