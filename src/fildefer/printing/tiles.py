"""A drawing too large for one sheet, printed in parts that are trimmed and joined."""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fildefer.printing import fonts, ornament, prose
from fildefer.printing.booklet import Sheet
from fildefer.printing.pen import CUT_DASH, WHITE, Box, Pen, Point

OVERLAP = 4.0
_LEGEND = 25.0
_RULER_MM = 100

# Draws the part of the picture that lies in the given window, in the picture's own millimetres.
Picture = Callable[[Pen, Box], None]


@dataclass(frozen=True)
class Tiling:
    """Where a picture is cut, across and down, its own edges included."""

    across: Sequence[float]
    down: Sequence[float]

    @property
    def columns(self) -> int:
        return len(self.across) - 1

    @property
    def rows(self) -> int:
        return len(self.down) - 1

    @property
    def windows(self) -> list[Box]:
        return [
            Box(left, top, right - left, bottom - top)
            for top, bottom in itertools.pairwise(self.down)
            for left, right in itertools.pairwise(self.across)
        ]

    def sheets(self, picture: Picture) -> list[Sheet]:
        return [
            functools.partial(_draw_tile, self, picture, index) for index in range(self.columns * self.rows)
        ]


def find_window(area: Box) -> Box:
    """The most of a drawing that one sheet can show, besides its overlap and legend."""
    return area.cut_bottom(_LEGEND)[1].inset(OVERLAP)


def place_seams(length: float, widest: float, *wishes: Sequence[float]) -> list[float]:
    """The fewest cuts that leave no part over `widest`: at the first wish that serves, else even."""
    cuts = [0.0]
    for left in range(math.ceil(length / widest - 1e-9) - 1, 0, -1):
        even = cuts[-1] + (length - cuts[-1]) / (left + 1)
        possible = [
            (rank, abs(place - even), place)
            for rank, places in enumerate([*wishes, [even]])
            for place in places
            if place == even or length - left * widest <= place <= cuts[-1] + widest
        ]
        cuts.append(min(possible)[-1])
    return [*cuts, length]


def draw_ruler(pen: Pen, start: Point) -> None:
    """Ten centimetres, to check that the printer did not resize the page. It takes 11 mm of height."""
    x, y = start
    pen.line([start, (x + _RULER_MM, y)], pen.inks.ink, 0.3)
    for tick in range(_RULER_MM + 1):
        length = 3.6 if tick % 10 == 0 else 2.5 if tick % 5 == 0 else 1.5
        pen.line([(x + tick, y), (x + tick, y + length)], pen.inks.ink, 0.15)
        if tick % 10 == 0:
            pen.label(str(tick // 10), (x + tick, y + 5.4), 6.5)
    pen.label(pen.say("print.ruler"), (x, y + 9.4), 8, fonts.ITALIC, pen.inks.soft, "left", _RULER_MM)


def _draw_tile(tiling: Tiling, picture: Picture, index: int, pen: Pen, area: Box) -> None:
    legend, room = area.cut_bottom(_LEGEND)
    window = tiling.windows[index]
    with pen.moved((room.centre[0] - window.centre[0], room.centre[1] - window.centre[1])):
        with pen.clipped(window.inset(-OVERLAP)):
            picture(pen, window.inset(-OVERLAP))
        pen.rect(window, None, pen.inks.ink, dash=CUT_DASH)
        for corner in window.corners:
            _draw_mark(pen, corner)
    words, rest = legend.inset(0, 1.5).cut_left(legend.width - 27, 5)
    note, foot = words.cut_top(9.5, 1)
    place = {"row": index // tiling.columns + 1, "column": index % tiling.columns + 1}
    prose.set_column(pen, note, [prose.Text(pen.say("print.tile", **place))], 9)
    draw_ruler(pen, (foot.x + 1, foot.y))
    _draw_key_plan(pen, rest, tiling, index)


def _draw_mark(pen: Pen, centre: Point) -> None:
    pen.circle(centre, 2.4, WHITE, pen.inks.ink)
    for start in (0, 180):
        pen.shape([centre, *ornament.trace_arc(centre, 2.4, start, start + 90)], pen.inks.ink)
    for angle in (0, 90):
        pen.line([ornament.polar(centre, reach, angle) for reach in (-3.6, 3.6)], pen.inks.ink)


def _draw_key_plan(pen: Pen, box: Box, tiling: Tiling, index: int) -> None:
    side = min(box.width / tiling.columns, box.height / tiling.rows)
    plan = Box.around(box.centre, side * tiling.columns, side * tiling.rows)
    for number, cell in enumerate(plan.grid(tiling.columns, tiling.rows)):
        pen.rect(cell, None, pen.inks.ink)
        if number == index:
            pen.circle(cell.centre, side * 0.3, pen.inks.accent)
