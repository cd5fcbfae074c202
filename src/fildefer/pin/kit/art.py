"""Pegs, the string, and the board in small."""

import itertools
import math

from fildefer import text
from fildefer.pin import geometry
from fildefer.pin.board import PegKind, PinBoard, fills
from fildefer.pin.geometry import LEFT, RIGHT
from fildefer.pin.layout import Layout
from fildefer.printing import fonts, ornament
from fildefer.printing.pen import BLACK, WHITE, Box, Pen, Point

_VEINS = 26
_SMALLEST_NUMBERED_PEG_MM = 1.35


def centimetres(millimetres: float) -> float:
    """A length in centimetres, to one decimal."""
    return round(millimetres / 10, 1)


def known_colour(kind: PegKind) -> str | None:
    """The last part of the catalogues' `colour.*` key, if the board names one in either language."""
    typed = kind.colour.strip().lower()
    typed = {"gray": "grey", "brun": "brown"}.get(typed, typed)
    for lang in text.LANGUAGES:
        for key, name in text.catalogue(lang).items():
            if name == typed and key.startswith("colour."):
                return key.removeprefix("colour.")
    return None


def colour_name(pen: Pen, kind: PegKind) -> str:
    """In the kit's language if we know the colour, else as the board spells it."""
    colour = known_colour(kind)
    return pen.say(f"colour.{colour}") if colour else fonts.readable(kind.colour) or ""


def peg(pen: Pen, centre: Point, radius: float, board: PinBoard, value: int) -> None:
    """A peg from above. It always shows its value, so that colour is never needed."""
    paint = fills(board)[value] if pen.inks.has_colour else WHITE
    pen.circle(centre, radius, paint, pen.inks.ink, max(0.2, radius * 0.08))
    red, green, blue = bytes.fromhex(paint[1:])
    is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 140
    pen.label(str(value), centre, radius * 4.5, fonts.BOLD, WHITE if is_dark else BLACK)


def string_peg(pen: Pen, centre: Point, radius: float) -> None:
    """A light-blue peg, square so that it is known in grey too."""
    pen.rect(
        Box.around(centre, 1.8 * radius, 1.8 * radius), pen.inks.string_peg, pen.inks.ink, 0.3, radius * 0.3
    )
    pen.circle(centre, radius * 0.3, pen.inks.ink)


def wood(pen: Pen, box: Box, radius: float) -> None:
    """A plank, with its grain in colour."""
    pen.rect(box, pen.inks.wood, radius=radius)
    if pen.inks.has_colour:
        inner = box.inset(box.width * 0.015, box.height * 0.03)
        for vein in range(_VEINS):
            level = (vein + 0.4 * math.sin(vein * 2.4)) / (_VEINS - 1)
            waves = [(step / 24, level + 0.008 * math.sin(step / 3.3 + vein * 0.7)) for step in range(25)]
            points = [
                (inner.x + across * inner.width, inner.y + down * inner.height) for across, down in waves
            ]
            pen.line(points, pen.inks.grain, 0.15 + 0.12 * (vein % 3))
    pen.rect(box, None, pen.inks.wood_dark, 0.5, radius)


def push_pin(pen: Pen, foot: Point, paint: str) -> None:
    """From the side; `foot` is where its head meets the board."""
    with pen.moved(foot):
        pen.shape([(-0.3, 0), (0.3, 0), (0.3, 4.5), (0, 6), (-0.3, 4.5)], WHITE, pen.inks.ink)
        for part in (Box(-1.6, -9, 3.2, 8), Box(-3.3, -2, 6.6, 2), Box(-2.8, -10.4, 5.6, 1.8)):
            pen.rect(part, paint if pen.inks.has_colour else WHITE, pen.inks.ink, 0.25, 0.7)


def string_path(board: PinBoard, string: str, thickness: float) -> list[Point]:
    """The middle of a cord lying against its pegs, as short straight lines in the board's millimetres."""
    radius = min(board.radius + thickness / 2, 0.499 * board.pitch_mm)
    first, *wound, last = string.split()
    stops = [(word[:-1], LEFT if word[-1] == "L" else RIGHT) for word in wound]
    posts = [(board.centre(board.hole(name)), side) for name, side in [(first, 0), *stops, (last, 0)]]
    runs = [
        geometry.tangent(start, start_side * radius, end, end_side * radius)
        for (start, start_side), (end, end_side) in itertools.pairwise(posts)
    ]
    points = [runs[0].start]
    for (centre, side), (arriving, leaving) in zip(posts[1:-1], itertools.pairwise(runs), strict=True):
        start = math.degrees(arriving.heading) - side * 90
        turn = math.degrees(geometry.turn(arriving.heading, leaving.heading, side))
        points += ornament.arc(centre, radius, start, start + side * turn)
    return [*points, runs[-1].end]


class Diagram:
    """A board in small, filling a square, with its pegs at their true size for the scale."""

    def __init__(self, board: PinBoard, box: Box, has_names: bool = True, edge: float | None = None) -> None:
        """`edge` is the width of wood outside the outer holes, in the board's millimetres."""
        self.board = board
        self.has_names = has_names
        edge = edge or 0.55 * board.pitch_mm
        span = (board.holes_per_side - 1) * board.pitch_mm
        self.scale = (box.width - (3 if has_names else 0)) / (span + 2 * edge)
        side = (span + 2 * edge) * self.scale
        self.wood = Box(box.right - side, box.y, side, side)
        self._origin = self.wood.x + edge * self.scale, self.wood.bottom - edge * self.scale

    def place(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self.scale, self._origin[1] - point[1] * self.scale

    def draw(self, pen: Pen, layout: Layout, string: str | None = None) -> None:
        board, inks = self.board, pen.inks
        pitch, radius = board.pitch_mm * self.scale, board.radius * self.scale
        wood(pen, self.wood, pitch * 0.2)
        for hole in board.holes:
            pen.circle(
                self.place(board.centre(hole)), min(max(radius * 0.3, 0.25), pitch / 8), inks.wood_dark
            )
        if self.has_names:
            self._names(pen, pitch)
        if string:
            width = max(0.35, 0.055 * pitch)
            pen.line(
                list(map(self.place, string_path(board, string, width / self.scale))), inks.accent, width
            )
        for hole, value in layout.pegs:
            self._peg(pen, self.place(board.centre(hole)), value)
        ends = [board.hole(string.split()[end]) for end in (0, -1)] if string else [layout.anchor]
        for end in ends:
            if end is not None:
                string_peg(pen, self.place(board.centre(end)), max(radius, 0.14 * pitch))

    def _peg(self, pen: Pen, centre: Point, value: int) -> None:
        """A peg too small to hold its number has it alongside."""
        radius = self.board.radius * self.scale
        if radius >= _SMALLEST_NUMBERED_PEG_MM:
            peg(pen, centre, radius, self.board, value)
            return
        pitch = self.board.pitch_mm * self.scale
        pen.circle(
            centre, max(radius, 0.4), fills(self.board)[value] if pen.inks.has_colour else BLACK, BLACK
        )
        beside = ornament.polar(centre, radius + min(1.6, 0.3 * pitch), -40)
        pen.label(str(value), beside, min(9, 1.5 * pitch), fonts.BOLD)

    def _names(self, pen: Pen, pitch: float) -> None:
        side, size = self.board.holes_per_side, min(7, 1.9 * pitch)
        for step in range(side):
            hole = step * side + step
            name, (x, y) = self.board.hole_name(hole), self.place(self.board.centre(hole))
            pen.label(name[0], (x, self.wood.bottom + 1.9), size, colour=pen.inks.soft)
            pen.label(name[1:], (self.wood.x - 1.8, y), size, colour=pen.inks.soft)
