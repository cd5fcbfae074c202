"""Small pictures of a board: in text, and as one standalone SVG."""

import itertools
import math
import random
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fildefer.core.errors import excerpt
from fildefer.core.markup import INK, PAPER, SOFT_INK, tag
from fildefer.pin import geometry
from fildefer.pin.board import fills
from fildefer.pin.geometry import LEFT, RIGHT, Point
from fildefer.pin.layout import Layout
from fildefer.pin.rules import PinState
from fildefer.pin.thread import judge

_PITCH = 88
_RIM = 66  # of wood, round the outer holes
_MARGIN = 28  # of paper, round each board
_CORD = 4
_SMALLEST_LABELLED_PEG = 9
_USUAL_WOOD = 6 * _PITCH + 2 * _RIM
_TRAY_PLACE, _TRAY_ROW = 84, 46
_BURNT = "#5b3a1a"

_DEFINITIONS = """<defs>
<linearGradient id="wood" x2="1" y2="1"><stop stop-color="#e9c992"/><stop offset="1" stop-color="#d3a566"/>
</linearGradient>
<radialGradient id="shine" cx=".35" cy=".3" r=".8"><stop stop-color="#fff" stop-opacity=".45"/>
<stop offset=".5" stop-color="#fff" stop-opacity="0"/><stop offset="1" stop-opacity=".25"/></radialGradient>
</defs>"""


class Panel(NamedTuple):
    """One board under a heading, with none or a legal string, which need not be planted yet."""

    layout: Layout
    string: str | None
    heading: str
    notes: Sequence[str] = ()
    """Lines to write under the string."""
    tray: Sequence[tuple[int, int]] = ()
    """(value, pegs left) for each colour to show under the board."""


def write_lines(state: PinState, turn: str) -> list[str]:
    """The round, the board, the strings and the scores. `turn` says who is to move."""
    board = state.board
    side = board.holes_per_side
    lines = [f"round {state.round + 1} of {state.options.rounds}, seat {state.setter} sets, {turn}"]
    lines += [f"{side - index:>2} {row}" for index, row in enumerate(state.layout.rows())]
    lines.append("   " + " ".join(board.hole_name(column)[0] for column in range(side)))
    if state.phase == "place":
        lines.append("tray: " + " ".join(str(value) * left for value, left in state.tray if left))
    lines += [f"seat {final.seat}: {final.string or 'drop'} = {final.score}" for final in state.strings]
    if thread := state.thread:
        lines.append(f"string: {state.string} ({thread.length_mm:.1f} of {board.string_mm:g} mm)")
    return [*lines, "scores: " + " ".join(map(str, state.scores))]


def draw_position(state: PinState, turn: str) -> str:
    """A position, with the string being wound or else the round's best. `turn` says who is to move."""
    board = state.board
    heading = f"{excerpt(board.name, 30)}: round {state.round + 1} of {state.options.rounds}, {turn}"
    best = max(state.strings, key=lambda final: final.score, default=None)
    length = f"{board.string_mm:g} mm of string"
    notes = [length if state.string_left_mm is None else f"{state.string_left_mm:.0f} of {length} left"]
    notes.append("scores: " + " to ".join(map(str, state.scores)))
    tray = [(value, left) for value, left in state.tray if left]
    panel = Panel(state.layout, state.string or (best.string if best else None), heading, notes, tray)
    return draw_panels([panel], repr(state), shown_width=min(280 + 24 * board.holes_per_side, 900))


def draw_panels(panels: Sequence[Panel], title: str, shown_width: int | None = None) -> str:
    """The panels two abreast. All must be of one board."""
    wood = (panels[0].layout.board.holes_per_side - 1) * _PITCH + 2 * _RIM
    # The lettering grows with a large board, which is shown smaller.
    zoom = max(wood / _USUAL_WOOD, 1)
    page = round(wood / zoom)
    captions = [[*textwrap.wrap(panel.string or "", page // 10), *panel.notes] for panel in panels]
    tray_height = _TRAY_ROW * math.ceil(max(len(panel.tray) for panel in panels) / (page // _TRAY_PLACE))
    across, down = page + 2 * _MARGIN, page + 2 * _MARGIN + 58 + tray_height + 22 * max(map(len, captions))
    width, height = across * min(len(panels), 2), down * math.ceil(len(panels) / 2)
    scale = shown_width / width if shown_width else zoom
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="0 0 {width} {height}" role="img" text-anchor="middle" font-family="Georgia, serif">',
        tag("title", title),
        tag("desc", "\n".join(f"{panel.heading}\n{panel.string or ''}" for panel in panels)),
        _DEFINITIONS,
        tag("rect", width=width, height=height, fill=PAPER),
    ]
    for number, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        left, top = number % 2 * across + _MARGIN, number // 2 * down + _MARGIN + 44
        size = min(24, 1.9 * page / max(len(panel.heading), 1))
        first_line = page + 36 + tray_height
        parts += [
            f'<g transform="translate({left} {top})">',
            tag("text", panel.heading, x=page / 2, y=-20, font_size=size, fill=INK),
            f'<g transform="scale({1 / zoom:.5f})">',
            *_draw_wood(wood),
            *_Drawing(panel).parts(),
            "</g>",
            *_draw_tray(panel, page),
            *(
                tag("text", line, x=page / 2, y=first_line + 22 * row, font_size=16, fill=SOFT_INK)
                for row, line in enumerate(caption)
            ),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _draw_tray(panel: Panel, page: int) -> Iterator[str]:
    paints, abreast = fills(panel.layout.board), page // _TRAY_PLACE
    for index, (value, left) in enumerate(panel.tray):
        row, place = divmod(index, abreast)
        in_row = min(len(panel.tray) - row * abreast, abreast)
        x, y = page / 2 + (place - in_row / 2) * _TRAY_PLACE + 22, page + 40 + row * _TRAY_ROW
        yield from _draw_peg((x, y), 16, value, paints[value])
        yield tag("text", f"× {left}", x=x + 21, y=y + 6, font_size=17, fill=INK, text_anchor="start")


def _draw_peg(centre: Point, radius: float, value: int, paint: str) -> Iterator[str]:
    x, y = centre
    yield tag("circle", cx=x, cy=y, r=radius, fill=paint, stroke=INK, stroke_width=0.8)
    yield tag("circle", cx=x, cy=y, r=radius, fill="url(#shine)")
    if radius < _SMALLEST_LABELLED_PEG:
        x, y, size, ink = x + radius + 9, y - radius - 7, 15.0, INK
    else:
        red, green, blue = bytes.fromhex(paint[1:])
        size, ink = min(1.4 * radius, 30), INK if 0.3 * red + 0.6 * green + 0.1 * blue > 140 else "#fff"
    font = {"font_family": "Helvetica, Arial, sans-serif", "font_weight": "bold"}
    yield tag("text", str(value), x=x, y=y + 0.36 * size, font_size=size, fill=ink, **font)


def _draw_wood(size: int) -> Iterator[str]:
    yield tag("rect", y=7, width=size, height=size, rx=18, fill="#7d5229")
    yield tag("rect", width=size, height=size, rx=18, fill="url(#wood)", stroke="#7d5229", stroke_width=1.5)
    rng = random.Random(1889)
    for y in range(20, size - 16, 11):
        rise, fall = (y + rng.uniform(-12, 12) for _ in range(2))
        grain = f"M2 {y}C{size / 3:.0f} {rise:.0f} {size * 2 / 3:.0f} {fall:.0f} {size - 2} {y}"
        weight, strength = rng.uniform(0.6, 2.4), rng.uniform(0.04, 0.13)
        yield tag("path", d=grain, fill="none", stroke="#8a5a28", stroke_width=weight, opacity=strength)
    inlay = size - 68
    yield tag("rect", x=34, y=34, width=inlay, height=inlay, rx=6, fill="none", stroke=_BURNT, opacity=0.35)


class _Drawing:
    """What stands on one board, in the board's own coordinates."""

    def __init__(self, panel: Panel) -> None:
        self.layout, self.board, self.string = panel.layout, panel.layout.board, panel.string
        self.scale = _PITCH / self.board.pitch_mm
        self.radius = self.board.radius * self.scale
        self.span = (self.board.holes_per_side - 1) * _PITCH

    def parts(self) -> Iterator[str]:
        yield from self._names()
        for hole in self.board.holes:
            if hole not in self.layout.values:
                yield self._disc(hole, min(max(self.radius * 0.42, 2.5), 8), fill=_BURNT, opacity=0.7)
        ends = [] if self.layout.anchor is None else [self.layout.anchor]
        linked = set(self.layout.values)
        if self.string:
            words = self.string.split()
            ends = [self.board.hole(word) for word in words if word[-1].isdigit()]
            if len(ends) == 2:
                linked = {self.board.hole(name) for name in judge(self.layout, self.string).linked}
            if len(words) > 1:
                yield from self._cord(words)
        paints = fills(self.board)
        for hole, value in self.layout.pegs:
            yield "<g>" if hole in linked else '<g opacity=".5">'
            yield from _draw_peg(
                self._at(self.board.centre(hole)), max(self.radius - 1, 2), value, paints[value]
            )
            yield "</g>"
        for hole in ends:
            yield self._disc(hole, 8, fill="#a9d6f0", stroke="#35597a", stroke_width=1.5)
        if ends:
            yield self._disc(ends[0], 14, fill="none", stroke="#35597a", stroke_width=1.5)

    def _at(self, point: Point) -> Point:
        return _RIM + point[0] * self.scale, _RIM + self.span - point[1] * self.scale

    def _disc(self, hole: int, radius: float, **paint: str | float) -> str:
        x, y = self._at(self.board.centre(hole))
        return tag("circle", cx=x, cy=y, r=radius, **paint)

    def _names(self) -> Iterator[str]:
        side, foot = self.board.holes_per_side, self.span + 2 * _RIM - 12
        for line in range(side):
            name = self.board.hole_name(line * side + line)
            x, y = self._at(self.board.centre(line * side + line))
            yield tag("text", name[0], x=x, y=foot, font_size=17, fill=_BURNT)
            yield tag("text", name[1:], x=17, y=y + 5, font_size=17, fill=_BURNT)

    def _cord(self, words: Sequence[str]) -> Iterator[str]:
        board, radius = self.board, self.board.radius
        stops = [(word.rstrip("LR"), {"L": LEFT, "R": RIGHT}.get(word[-1], 0)) for word in words]
        ends = [(board.centre(board.hole(name)), side * radius) for name, side in stops]
        runs = [geometry.tangent(*start, *end) for start, end in itertools.pairwise(ends)]
        path = "M{:.2f} {:.2f}".format(*self._at(runs[0].start))
        for run, onward, (_, side) in zip(runs, [*runs[1:], None], stops[1:], strict=True):
            path += "L{:.2f} {:.2f}".format(*self._at(run.end))
            if onward and (turn := geometry.turn(run.heading, onward.heading, side)):
                # The picture's y runs down, so a left turn is SVG's sweep 0.
                path += f"A{self.radius:.2f} {self.radius:.2f} 0 {turn > math.pi:d} {side != LEFT:d} "
                path += "{:.2f} {:.2f}".format(*self._at(onward.start))
        yield '<g fill="none" stroke-linejoin="round">'
        yield tag(
            "path", d=path, stroke="#000", stroke_width=_CORD + 1, opacity=0.2, transform="translate(1 3)"
        )
        yield tag("path", d=path, stroke="#8f2a1c", stroke_width=_CORD)
        yield tag("path", d=path, stroke="#e58b6d", stroke_width=_CORD - 2, stroke_dasharray="2 4")
        yield "</g>"
