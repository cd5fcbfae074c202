"""Drawing in millimetres from the page's top left corner. Type sizes are in points."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from fildefer import text
from fildefer.printing import fonts

WHITE = "#ffffff"
BLACK = "#000000"
Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

HAIRLINE = 0.2  # the thinnest line that a photocopier keeps
CUT_DASH = (1.6, 1.1)
_CAP_HEIGHT = 0.66
_SMALLEST_SHRINK = 0.7
_parsed = functools.lru_cache(HexColor)


@dataclass(frozen=True)
class Palette:
    """The defaults are the screen's colours by day."""

    has_colour: bool = True
    ink: str = "#27211b"
    soft: str = "#5c5041"
    line: str = "#a8956f"
    grid: str = "#ece2ca"
    draft: str = "#35597a"
    accent: str = "#8f3323"
    panel: str = "#fbf5e6"
    band: str = "#f1e7d0"
    iron: str = "#2c3136"
    on_iron: str = "#f6edd8"
    brass: str = "#c79a3d"
    brass_light: str = "#efd388"
    brass_dark: str = "#8a6420"
    wood: str = "#ecd3a8"
    grain: str = "#e2c493"
    wood_dark: str = "#7d5229"
    string_peg: str = "#a9d6f0"
    seats: tuple[str, ...] = ("#a93a28", "#1f5c96", "#2d6e45", "#8a5a00", "#74418f", "#44525c")


COLOUR = Palette()

# A photocopier drops pale tints and muddies dark ones, so this has black lines and no fills.
INK_SAVING = Palette(
    has_colour=False,
    ink=BLACK,
    soft=BLACK,
    line=BLACK,
    grid=WHITE,
    draft=BLACK,
    accent=BLACK,
    panel=WHITE,
    band=WHITE,
    iron=WHITE,
    on_iron=BLACK,
    brass=WHITE,
    brass_light=WHITE,
    brass_dark=BLACK,
    wood=WHITE,
    grain=WHITE,
    wood_dark=BLACK,
    string_peg=WHITE,
    seats=(BLACK,) * 6,
)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        return [(self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)]

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip off the top, and what is left."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal cells, in reading order."""
        width = (self.width - gap * (columns - 1)) / columns
        height = (self.height - gap * (rows - 1)) / rows
        return [
            Box(self.x + column * (width + gap), self.y + row * (height + gap), width, height)
            for row in range(rows)
            for column in range(columns)
        ]


class Pen:
    """A canvas with its inks and its language."""

    def __init__(self, canvas: Canvas, inks: Palette, language: str) -> None:
        self.canvas = canvas
        self.inks = inks
        self.language = language

    def say(self, key: str, **params: object) -> str:
        return text.say(self.language, key, **params)

    @contextmanager
    def moved(self, origin: Point, scale: float = 1, turn_degrees: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(*origin)
        self.canvas.rotate(turn_degrees)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.clipPath(self._path(box.corners, is_closed=True), stroke=0)
        yield
        self.canvas.restoreState()

    def line(
        self, points: Sequence[Point], stroke: str, width: float = HAIRLINE, dash: Sequence[float] = ()
    ) -> None:
        self._paint(self._path(points, is_closed=False), None, stroke, width, dash)

    def shape(
        self, points: Sequence[Point], fill: str | None, stroke: str | None = None, width: float = HAIRLINE
    ) -> None:
        self._paint(self._path(points, is_closed=True), fill, stroke, width, ())

    def rect(
        self,
        box: Box,
        fill: str | None,
        stroke: str | None = None,
        width: float = HAIRLINE,
        radius: float = 0,
        dash: Sequence[float] = (),
    ) -> None:
        path = self.canvas.beginPath()
        if radius:
            path.roundRect(*box, radius)
        else:
            path.rect(*box)
        self._paint(path, fill, stroke, width, dash)

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: str | None,
        stroke: str | None = None,
        width: float = HAIRLINE,
        dash: Sequence[float] = (),
    ) -> None:
        path = self.canvas.beginPath()
        path.circle(*centre, radius)
        path.close()
        self._paint(path, fill, stroke, width, dash)

    def label(
        self,
        words: str,
        at: Point,
        size: float,
        font: str = fonts.SANS,
        colour: str | None = None,
        align: Align = "centre",
        room: float = 1000,
        spacing: float = 0,
    ) -> float:
        """One line of plain text, its capitals centred on the height of `at`. Returns its width.

        A line wider than `room` is set smaller, then cut short. `spacing` parts the letters, in ems.
        """
        words = fonts.make_printable(words, font)

        def width_per_point() -> float:
            return (stringWidth(words, font, 1) + spacing * (len(words) - 1)) / mm

        while len(words) > 1 and width_per_point() * size * _SMALLEST_SHRINK > room:
            words = words[:-2].rstrip() + "…"
        if width_per_point() * size > room:
            size = room / width_per_point()
        width = width_per_point() * size
        self.canvas.saveState()
        self.canvas.translate(at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align], at[1])
        self.canvas.scale(1 / mm, -1 / mm)
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(_parsed(colour or self.inks.ink))
        self.canvas.drawString(0, -size * _CAP_HEIGHT / 2, words, charSpace=spacing * size)
        self.canvas.restoreState()
        return width

    def caps(
        self,
        words: str,
        at: Point,
        size: float = 7,
        colour: str | None = None,
        align: Align = "centre",
        room: float = 1000,
    ) -> float:
        """A draughtsman's label, in spaced capitals."""
        return self.label(words.upper(), at, size, fonts.BOLD, colour or self.inks.soft, align, room, 0.09)

    def _path(self, points: Sequence[Point], is_closed: bool) -> PDFPathObject:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if is_closed:
            path.close()
        return path

    def _paint(
        self, path: PDFPathObject, fill: str | None, stroke: str | None, width: float, dash: Sequence[float]
    ) -> None:
        if fill:
            self.canvas.setFillColor(_parsed(fill))
        if stroke:
            self.canvas.setStrokeColor(_parsed(stroke))
            self.canvas.setLineWidth(width)
            self.canvas.setDash(list(dash))
        self.canvas.drawPath(path, stroke=bool(stroke), fill=bool(fill))
