"""Pegs, the string, the board in small, and the worked example that is drawn on it."""

import dataclasses
import functools
import itertools
import math
from typing import NamedTuple

from fildefer import text
from fildefer.pin import geometry
from fildefer.pin.board import PegKind, PinBoard, fills
from fildefer.pin.game import PIN
from fildefer.pin.geometry import LEFT, RIGHT
from fildefer.pin.layout import Layout
from fildefer.pin.puzzles import draw_numbers, scatter_pegs
from fildefer.pin.puzzles.obvious import obvious_string
from fildefer.pin.thread import Judgement, judge
from fildefer.printing import fonts, ornament
from fildefer.printing.pen import BLACK, WHITE, Box, Pen, Point

_VEINS = 26
_SMALLEST_NUMBERED_PEG_MM = 1.35


def to_cm(millimetres: float) -> float:
    """A length in centimetres, to one decimal."""
    return round(millimetres / 10, 1)


def find_colour(kind: PegKind) -> str | None:
    """The last part of the catalogues' `colour.*` key, if the board names one in either language."""
    typed = kind.colour.strip().lower()
    typed = {"gray": "grey", "brun": "brown"}.get(typed, typed)
    for lang in text.LANGUAGES:
        for key, name in text.catalogue(lang).items():
            if name == typed and key.startswith("colour."):
                return key.removeprefix("colour.")
    return None


def name_colour(pen: Pen, kind: PegKind) -> str:
    """In the kit's language if we know the colour, else as the board spells it."""
    colour = find_colour(kind)
    return pen.say(f"colour.{colour}") if colour else fonts.make_readable(kind.colour) or ""


def draw_peg(pen: Pen, centre: Point, radius: float, board: PinBoard, value: int) -> None:
    """A peg from above. It always shows its value, so that colour is never needed."""
    paint = fills(board)[value] if pen.inks.has_colour else WHITE
    pen.circle(centre, radius, paint, pen.inks.ink, max(0.2, radius * 0.08))
    red, green, blue = bytes.fromhex(paint[1:])
    is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 140
    pen.label(str(value), centre, radius * 4.5, fonts.BOLD, WHITE if is_dark else BLACK)


def draw_string_peg(pen: Pen, centre: Point, radius: float) -> None:
    """A light-blue peg, square so that it is known in grey too."""
    pen.rect(
        Box.around(centre, 1.8 * radius, 1.8 * radius), pen.inks.string_peg, pen.inks.ink, 0.3, radius * 0.3
    )
    pen.circle(centre, radius * 0.3, pen.inks.ink)


def draw_wood(pen: Pen, box: Box, radius: float) -> None:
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


def draw_push_pin(pen: Pen, foot: Point, paint: str) -> None:
    """From the side; `foot` is where its head meets the board."""
    with pen.moved(foot):
        pen.shape([(-0.3, 0), (0.3, 0), (0.3, 4.5), (0, 6), (-0.3, 4.5)], WHITE, pen.inks.ink)
        for part in (Box(-1.6, -9, 3.2, 8), Box(-3.3, -2, 6.6, 2), Box(-2.8, -10.4, 5.6, 1.8)):
            pen.rect(part, paint if pen.inks.has_colour else WHITE, pen.inks.ink, 0.25, 0.7)


def trace_string(board: PinBoard, string: str, thickness: float) -> list[Point]:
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
        points += ornament.trace_arc(centre, radius, start, start + side * turn)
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
        draw_wood(pen, self.wood, pitch * 0.2)
        for hole in board.holes:
            pen.circle(
                self.place(board.centre(hole)), min(max(radius * 0.3, 0.25), pitch / 8), inks.wood_dark
            )
        if self.has_names:
            self._names(pen, pitch)
        if string:
            width = max(0.35, 0.055 * pitch)
            pen.line(
                list(map(self.place, trace_string(board, string, width / self.scale))), inks.accent, width
            )
        for hole, value in layout.pegs:
            self._peg(pen, self.place(board.centre(hole)), value)
        ends = [board.hole(string.split()[end]) for end in (0, -1)] if string else [layout.anchor]
        for end in ends:
            if end is not None:
                draw_string_peg(pen, self.place(board.centre(end)), max(radius, 0.14 * pitch))

    def _peg(self, pen: Pen, centre: Point, value: int) -> None:
        """A peg too small to hold its number has it alongside."""
        radius = self.board.radius * self.scale
        if radius >= _SMALLEST_NUMBERED_PEG_MM:
            draw_peg(pen, centre, radius, self.board, value)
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


# The worked example of the cover, the rules and the model sentences, on the board being printed.

# For the classic board: the ten values of the published rules' example, on a layout of ours.
_CLASSIC_STRING = "a1 b2L b4L b6R d6R d5L f5R f4R e3L f2R d1R d2"
_CLASSIC_ROWS = """
. . . . 2 . .
. 5 . 2 . . 1
. . . 1 . 4 .
. 1 . . . 5 .
4 . . . 4 . 2
. 3 . . . 3 .
. . . 5 . . .
"""
_ENLARGED_PEG_MM = 14
_TRIES = 4


class Example(NamedTuple):
    layout: Layout
    result: Judgement | None
    """None on a board whose string is too short to be planted."""
    drawn: Layout
    """The layout to draw: on the classic board, with pegs enlarged to show their numbers."""

    @property
    def string(self) -> str | None:
        return self.result.string if self.result else None

    @property
    def values(self) -> list[int]:
        """Those of the linked pegs, in the order of the string."""
        if self.result is None:
            return []
        names = dict.fromkeys(word[:-1] for word in self.result.string.split()[1:-1])
        board, linked = self.layout.board, self.result.linked
        return [self.layout.values[board.hole(name)] for name in names if name in linked]


@functools.lru_cache(maxsize=4)
def find_example(board: PinBoard) -> Example:
    """A layout of this board's pegs, and a string that the rules have scored on it."""
    if board == PIN.board("classic"):
        layout = Layout.parse(_CLASSIC_ROWS, board)
        return Example(layout, judge(layout, _CLASSIC_STRING), enlarge(layout))
    pegs = sum(kind.count for kind in board.pegs)
    layouts = (scatter_pegs(board, pegs, draw_numbers(f"example {attempt}")) for attempt in range(_TRIES))
    examples = (Example(layout, obvious_string(layout), layout) for layout in layouts)
    return max(examples, key=lambda example: len(example.values))


def enlarge(layout: Layout) -> Layout:
    """A layout of the classic board with fatter pegs, for a picture too small to show their numbers."""
    board = dataclasses.replace(layout.board, peg_diameter_mm=_ENLARGED_PEG_MM)
    return dataclasses.replace(layout, board=board)
