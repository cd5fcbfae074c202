"""The board at true scale: on one sheet if its holes fit inside the margins, else tiled."""

import functools

from fildefer.pin.board import PinBoard
from fildefer.pin.kit import art
from fildefer.printing import fonts, tiles
from fildefer.printing.booklet import Part, sheet_area
from fildefer.printing.order import Order
from fildefer.printing.pen import Box, Pen, Point

_LEGEND = 20.0
_EDGE_OVERHANG = 5.0  # the wood alone may run this far into the margins
_NAMED_FROM_PITCH_MM = 12


def part(order: Order, board: PinBoard) -> Part:
    """The board's sheet or sheets."""
    area = sheet_area(order)
    holes = _span(board) + board.peg_diameter_mm
    room = area.cut_bottom(_LEGEND)[1]
    if holes <= min(room.width, room.height):
        side = max(holes, min(board.width_mm, room.width + 2 * _EDGE_OVERHANG, room.height))
        return Part("print.pin.board", [functools.partial(_whole, board, side)])
    side = max(holes, min(board.width_mm, holes + board.pitch_mm))
    window = tiles.largest_window(area)
    first = (side - _span(board)) / 2
    # A seam is best half way between holes, and will do wherever the overlap keeps clear of them.
    leeway = max(0, board.pitch_mm / 2 - board.radius - tiles.OVERLAP - 0.5)
    middles = [first + (step + 0.5) * board.pitch_mm for step in range(board.holes_per_side - 1)]
    gaps = [middle + way * leeway for middle in middles for way in (-1, 1)]
    tiling = tiles.Tiling(
        tiles.seams(side, window.width, middles, gaps), tiles.seams(side, window.height, middles, gaps)
    )
    return Part("print.pin.board", tiling.sheets(functools.partial(_board, board, Box(0, 0, side, side))))


def _span(board: PinBoard) -> float:
    return (board.holes_per_side - 1) * board.pitch_mm


def _whole(board: PinBoard, side: float, pen: Pen, area: Box) -> None:
    legend, room = area.cut_bottom(_LEGEND)
    wood = Box.around(room.centre, side, side)
    _board(board, wood, pen, wood)
    tiles.ruler(pen, (legend.x + 1, legend.y + 5))
    values = legend.cut_left(108)[1]
    step = min(13, values.width / len(board.pegs))
    for index, kind in enumerate(reversed(board.pegs)):
        x = values.right - (index + 0.5) * step
        art.peg(pen, (x, values.y + 4.6), 3.3, board, kind.value)
        pen.label(art.colour_name(pen, kind), (x, values.y + 10.2), 7.5, room=step - 0.8)
    measures = pen.say(
        "print.pin.board.measures", pitch=board.pitch_mm, string=art.centimetres(board.string_mm)
    )
    pen.label(
        measures, (values.right, values.y + 14.4), 8, fonts.ITALIC, pen.inks.soft, "right", values.width
    )


def _board(board: PinBoard, wood: Box, pen: Pen, seen: Box) -> None:
    inks = pen.inks
    art.wood(pen, wood, min(4, wood.width / 20))
    grid = Box.around(wood.centre, _span(board), _span(board))
    for step in range(board.holes_per_side):
        x, y = grid.x + step * board.pitch_mm, grid.y + step * board.pitch_mm
        for line in ([(x, grid.y), (x, grid.bottom)], [(grid.x, y), (grid.right, y)]):
            pen.line(line, inks.line, dash=() if inks.has_colour else (0.01, 1.5))
    for hole in board.holes:
        x, y = board.centre(hole)
        centre = grid.x + x, grid.bottom - y
        if seen.inset(-board.radius).holds(centre):
            _hole(pen, centre, board, hole in board.corners)
        _name(pen, centre, board, hole, seen)


def _hole(pen: Pen, centre: Point, board: PinBoard, is_corner: bool) -> None:
    """A ring as wide as a peg, with a point to prick. Corners are square, like the string's pegs."""
    if is_corner:
        square = Box.around(centre, board.peg_diameter_mm, board.peg_diameter_mm)
        pen.rect(square, pen.inks.string_peg, pen.inks.ink, 0.45, board.radius * 0.3)
    else:
        pen.circle(centre, board.radius, pen.inks.panel, pen.inks.wood_dark, 0.45)
    pen.circle(centre, min(0.6, board.radius / 3), pen.inks.ink)


def _name(pen: Pen, centre: Point, board: PinBoard, hole: int, seen: Box) -> None:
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
