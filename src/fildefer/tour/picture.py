"""A position of La Tour Majestueuse as one standalone SVG picture."""

import math
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from fildefer.core.errors import excerpt
from fildefer.core.markup import INK, PAPER, SOFT_INK, Markup, svg, tag
from fildefer.tour.board import Bar, Point, TourBoard
from fildefer.tour.dice import pool_of
from fildefer.tour.rules import TourState
from fildefer.tour.tokens import TOKENS

_SEATS = ("#a93a28", "#1f5c96", "#2d6e45", "#8a5a00", "#74418f", "#44525c")
_FREE = "#fffcf3"
_SQUARE = 28  # The length of a usual square, if the sheet then fits.
_LARGEST_SHEET = 640
_MARGIN = 30
_PANEL = 270
_DIE, _DICE_A_ROW = 20, 6


class Measures(NamedTuple):
    """A sheet's frame and the length of its usual square, in the board's own units."""

    left: float
    bottom: float
    width: float
    height: float
    square: float


def measure(board: TourBoard) -> Measures:
    """A board may use any unit, so pictures take their scale from these."""
    xs, ys = zip(*(end for bar in board.bars for end in (bar.start, bar.end)), strict=True)
    square = statistics.median(math.dist(bar.start, bar.end) / bar.size for bar in board.bars)
    return Measures(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys), max(square, 1e-300))


def position_picture(state: TourState, turn: str) -> str:
    """The sheet, with the dice and the seats beside it. `turn` says who is to move."""
    left, bottom, width, height, square = measure(state.board)
    scale = _SQUARE / max(square, _SQUARE * max(width, height) / _LARGEST_SHEET)

    def at(point: Point) -> Point:
        return _MARGIN + (point[0] - left) * scale, _MARGIN + (bottom + height - point[1]) * scale

    bars = [Bar(at(bar.start), at(bar.end), bar.size) for bar in state.board.bars]
    thickness = max(0.5 * square * scale, 4)
    panel, panel_height = _panel(state, turn)
    panel_left = round(width * scale) + 2 * _MARGIN
    joints = dict.fromkeys(end for bar in bars for end in (bar.start, bar.end))
    parts = [
        [_bar(bar, owner, thickness) for bar, owner in zip(bars, state.owners, strict=True)],
        [tag("circle", cx=x, cy=y, r=0.6 * thickness, fill=SOFT_INK, stroke=PAPER) for x, y in joints],
        [_number(bar, number) for number, bar in enumerate(bars, 1)],
        tag("g", panel, transform=f"translate({panel_left} {_MARGIN})"),
    ]
    drawing = tag("g", parts, font_family="Helvetica, Arial, sans-serif", font_size=13, fill=INK)
    whole_height = round(max(height * scale, panel_height)) + 2 * _MARGIN
    return svg(panel_left + _PANEL, whole_height, repr(state), drawing)


def _bar(bar: Bar, owner: int | None, thickness: float) -> Markup:
    """One box for each square."""
    (x, y), (end_x, end_y) = bar.start, bar.end
    whole = math.dist(bar.start, bar.end)
    inset = min(0.45 * thickness, whole / 4)
    length = (whole - 2 * inset) / bar.size
    boxes = [
        tag("rect", x=inset + index * length, y=-thickness / 2, width=length, height=thickness)
        for index in range(bar.size)
    ]
    place = f"translate({x:.1f} {y:.1f}) rotate({math.degrees(math.atan2(end_y - y, end_x - x)):.1f})"
    fill, stroke = (_FREE, SOFT_INK) if owner is None else (_SEATS[owner], PAPER)
    return tag("g", boxes, transform=place, fill=fill, stroke=stroke)


def _number(bar: Bar, number: int) -> Markup:
    """On a square near the bar's middle, so that the lines between squares can still be counted."""
    along = ((bar.size - 1) // 2 + 0.5) / bar.size
    along = max(along, 0.36)  # Clear of the joint.
    x, y = (start + (end - start) * along for start, end in zip(bar.start, bar.end, strict=True))
    disc = tag("circle", cx=x, cy=y, r=8.5, fill=_FREE, stroke=SOFT_INK)
    return tag("g", disc, tag("text", str(number), x=x, y=y + 3.5, font_size=10, text_anchor="middle"))


def _panel(state: TourState, turn: str) -> tuple[list[Markup], float]:
    """The parts, and their height."""
    board, name = state.board, excerpt(state.board.name, 30)
    parts = [
        tag("text", name, y=10, font_size=min(20, 300 / len(name)), font_family="Georgia, serif"),
        tag("text", f"{len(board.bars)} bars, {sum(board.sizes)} squares", y=32, fill=SOFT_INK),
        tag("text", f"round {state.round}, {turn}" if state.round else turn, y=62, font_weight="bold"),
    ]
    y = 76
    for label, faces in _offers(state):
        parts.append(tag("text", label, y=y + 15, fill=SOFT_INK))
        parts += [_die(42 + index * (_DIE + 3), y, face) for index, face in enumerate(faces)]
        y += _DIE + 6
    y += 22
    for seat, score in enumerate(state.scores):
        title = f"seat {seat}: score {score:g}, rivets {state.rivets[seat]}"
        facts = [token.name for token, holder in zip(TOKENS, state.tokens, strict=True) if holder == seat]
        lines = [f"most {', '.join(facts)}"] * bool(facts) + ["on strike"] * state.on_strike[seat]
        parts.append(tag("rect", y=y - 12, width=14, height=14, rx=2, fill=_SEATS[seat]))
        parts.append(tag("text", title, x=22, y=y, font_weight="bold" if seat == state.to_move else "normal"))
        parts += [tag("text", line, x=22, y=y + 17 * row, fill=SOFT_INK) for row, line in enumerate(lines, 1)]
        y += 26 + 17 * len(lines)
    return parts, y - 20


def _offers(state: TourState) -> Iterator[tuple[str, list[int]]]:
    """Each row of dice, with its label."""
    if state.to_move is None:
        return
    offers = [("group", [face] * count) for face, count in enumerate(state.groups, 1)]
    for label, faces in [*offers, ("pool", pool_of(state.dice) if state.pool else [])]:
        for first in range(0, len(faces), _DICE_A_ROW):
            yield "" if first else label, faces[first : first + _DICE_A_ROW]


def _die(x: float, y: float, face: int) -> Markup:
    pairs = [(1, -1), (1, 1), (1, 0)][: face // 2]
    spots = [(0, 0)] * (face % 2) + [(sign * across, sign * up) for across, up in pairs for sign in (1, -1)]
    pips = [
        tag("circle", cx=x + _DIE / 2 + 5 * across, cy=y + _DIE / 2 + 5 * up, r=1.9) for across, up in spots
    ]
    return tag("g", tag("rect", x=x, y=y, width=_DIE, height=_DIE, rx=4, fill=_FREE, stroke=SOFT_INK), pips)
