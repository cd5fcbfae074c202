"""A position of La Tour Majestueuse as one standalone SVG picture, and in text."""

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


def draw_position(state: TourState, turn: str) -> str:
    """The sheet, with the dice and the seats beside it. `turn` says who is to move."""
    left, bottom, width, height, square = measure(state.board)
    scale = _SQUARE / max(square, _SQUARE * max(width, height) / _LARGEST_SHEET)

    def at(point: Point) -> Point:
        return _MARGIN + (point[0] - left) * scale, _MARGIN + (bottom + height - point[1]) * scale

    bars = [Bar(at(bar.start), at(bar.end), bar.size) for bar in state.board.bars]
    thickness = max(0.5 * square * scale, 4)
    panel, panel_height = _draw_panel(state, turn)
    panel_left = round(width * scale) + 2 * _MARGIN
    joints = dict.fromkeys(end for bar in bars for end in (bar.start, bar.end))
    parts = [
        [_draw_bar(bar, owner, thickness) for bar, owner in zip(bars, state.owners, strict=True)],
        [tag("circle", cx=x, cy=y, r=0.6 * thickness, fill=SOFT_INK, stroke=PAPER) for x, y in joints],
        [_draw_number(bar, number) for number, bar in enumerate(bars, 1)],
        tag("g", panel, transform=f"translate({panel_left} {_MARGIN})"),
    ]
    drawing = tag("g", parts, font_family="Helvetica, Arial, sans-serif", font_size=13, fill=INK)
    whole_height = round(max(height * scale, panel_height)) + 2 * _MARGIN
    return svg(panel_left + _PANEL, whole_height, repr(state), drawing)


def _draw_bar(bar: Bar, owner: int | None, thickness: float) -> Markup:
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


def _draw_number(bar: Bar, number: int) -> Markup:
    """On a square near the bar's middle, so that the lines between squares can still be counted."""
    along = ((bar.size - 1) // 2 + 0.5) / bar.size
    along = max(along, 0.36)  # Clear of the joint.
    x, y = (start + (end - start) * along for start, end in zip(bar.start, bar.end, strict=True))
    disc = tag("circle", cx=x, cy=y, r=8.5, fill=_FREE, stroke=SOFT_INK)
    return tag("g", disc, tag("text", str(number), x=x, y=y + 3.5, font_size=10, text_anchor="middle"))


def _draw_panel(state: TourState, turn: str) -> tuple[list[Markup], float]:
    """The parts, and their height."""
    board, name = state.board, excerpt(state.board.name, 30)
    parts = [
        tag("text", name, y=10, font_size=min(20, 300 / len(name)), font_family="Georgia, serif"),
        tag("text", f"{len(board.bars)} bars, {sum(board.sizes)} squares", y=32, fill=SOFT_INK),
        tag("text", f"round {state.round}, {turn}" if state.round else turn, y=62, font_weight="bold"),
    ]
    y = 76
    for label, faces in _list_dice(state):
        parts.append(tag("text", label, y=y + 15, fill=SOFT_INK))
        parts += [_draw_die(42 + index * (_DIE + 3), y, face) for index, face in enumerate(faces)]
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


def _list_dice(state: TourState) -> Iterator[tuple[str, list[int]]]:
    """Each row of dice, with its label."""
    if state.to_move is None:
        return
    groups = [("group", [face] * count) for face, count in enumerate(state.groups, 1)]
    for label, faces in [*groups, ("pool", pool_of(state.dice) if state.pool else [])]:
        for first in range(0, len(faces), _DICE_A_ROW):
            yield "" if first else label, faces[first : first + _DICE_A_ROW]


def _draw_die(x: float, y: float, face: int) -> Markup:
    pairs = [(1, -1), (1, 1), (1, 0)][: face // 2]
    spots = [(0, 0)] * (face % 2) + [(sign * across, sign * up) for across, up in pairs for sign in (1, -1)]
    pips = [
        tag("circle", cx=x + _DIE / 2 + 5 * across, cy=y + _DIE / 2 + 5 * up, r=1.9) for across, up in spots
    ]
    return tag("g", tag("rect", x=x, y=y, width=_DIE, height=_DIE, rx=4, fill=_FREE, stroke=SOFT_INK), pips)


# In text

_MOST_COLUMNS, _MOST_ROWS = 72, 32
_ROWS_A_SQUARE = 1.3
# A character is about twice as tall as wide, and the sheet is widened a little more to fit its labels.
_COLUMNS_A_ROW = 2.8


def write_lines(state: TourState, turn: str) -> list[str]:
    """The round, the dice, each seat and the free bars. `turn` says who is to move."""
    struck = ", has struck" if state.has_struck else ""
    lines = [f"round {state.round}, {state.idle_rounds} idle, {turn}{struck}"]
    if state.to_move is not None:
        groups = " ".join(str(face) * count for face, count in enumerate(state.groups, 1) if count)
        pool = "+".join(map(str, pool_of(state.dice))) if state.pool else "-"
        has_built = sum(state.groups) + len(pool_of(state.dice)) < sum(state.dice)
        lines.append(f"groups {groups or '-'}, pool {pool}" + (", a bar built this round" * has_built))
    for seat, score in enumerate(state.scores):
        facts = [f"score {score:g}", f"rivets {state.rivets[seat]}", f"bars {_list_bars(state, seat)}"]
        facts += [f"most {t.name}" for t, holder in zip(TOKENS, state.tokens, strict=True) if holder == seat]
        facts += ["on strike"] * state.on_strike[seat]
        facts += [] if state.strikes_left is None else [f"strikes left {state.strikes_left[seat]}"]
        lines.append(f"seat {seat}: {', '.join(facts)}")
    return [*lines, f"free: {_list_bars(state, None)}"]


def _list_bars(state: TourState, owner: int | None) -> str:
    """Each as its number and size: `7(3h)` is bar 7, of size 3 and horizontal."""
    bars = [
        f"{index + 1}({bar.size}{'h' * bar.is_horizontal})"
        for index, bar in enumerate(state.board.bars)
        if state.owners[index] == owner
    ]
    return " ".join(bars) or "-"


def write_sheet(state: TourState) -> list[str]:
    """The tower in characters. A bar bears its number, if there is room, and a built one its seat: `7:0`."""
    board = state.board
    left, bottom, width, height, square = measure(board)
    rows_a_unit = _ROWS_A_SQUARE / max(
        square,
        _ROWS_A_SQUARE * height / _MOST_ROWS,
        _ROWS_A_SQUARE * _COLUMNS_A_ROW * width / _MOST_COLUMNS,
    )

    def cell(point: Point) -> tuple[int, int]:
        across, up = (point[0] - left) * rows_a_unit, (point[1] - bottom) * rows_a_unit
        return round(across * _COLUMNS_A_ROW), round(up)

    paths = [_trace(cell(bar.start), cell(bar.end)) for bar in board.bars]
    cells: dict[tuple[int, int], str] = {}
    for path, owner in zip(paths, state.owners, strict=True):
        cells |= dict.fromkeys(path, _pick_stroke(path) if owner is None else "#")
    cells |= {path[end]: "+" for path in paths for end in (0, -1)}
    taken = {at for at, mark in cells.items() if mark == "+"}
    for number, (path, owner) in enumerate(zip(paths, state.owners, strict=True), 1):
        label = str(number) if owner is None else f"{number}:{owner}"
        for index in sorted(range(len(path)), key=lambda index: abs(2 * index - len(path) + 1)):
            x, y = path[index][0] - len(label) // 2, path[index][1]
            span = [(x + offset, y) for offset in range(len(label))]
            if taken.isdisjoint(span):
                cells |= dict(zip(span, label, strict=True))
                taken |= {(x - 1, y), *span, (x + len(label), y)}
                break
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return ["".join(cells.get((x, y), " ") for x in xs).rstrip() for y in reversed(ys)]


def _trace(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    """One cell a row, or every cell of a bar that is nearly level."""
    across, up = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across) if abs(across) > 4 * abs(up) else abs(up), 1)
    return [
        (start[0] + round(across * n / steps), start[1] + round(up * n / steps)) for n in range(steps + 1)
    ]


def _pick_stroke(path: list[tuple[int, int]]) -> str:
    across, up = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    if abs(across) > 4 * abs(up):
        return "-"
    return "|" if 2 * abs(across) < abs(up) else "/" if across * up > 0 else "\\"
