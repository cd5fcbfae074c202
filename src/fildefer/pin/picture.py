"""Layouts and their strings as one standalone SVG picture."""

import itertools
import math
import random
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fildefer.markup import tag
from fildefer.pin import geometry, notation
from fildefer.pin.colours import fills
from fildefer.pin.geometry import LEFT, Point
from fildefer.pin.layout import Layout
from fildefer.pin.thread import judge

_PITCH = 88
_RIM = 66  # of wood, round the outer holes
_MARGIN = 28  # of paper, round each board
_CORD = 4
_SMALLEST_LABELLED_PEG = 9
_INK, _SOFT_INK, _PAPER, _BURNT = "#27211b", "#5c5041", "#f6edd8", "#5b3a1a"

_DEFINITIONS = """<defs>
<linearGradient id="wood" x2="1" y2="1"><stop stop-color="#e9c992"/><stop offset="1" stop-color="#d3a566"/>
</linearGradient>
<radialGradient id="shine" cx=".35" cy=".3" r=".8"><stop stop-color="#fff" stop-opacity=".45"/>
<stop offset=".5" stop-color="#fff" stop-opacity="0"/><stop offset="1" stop-opacity=".25"/></radialGradient>
</defs>"""


class Panel(NamedTuple):
    """One board, with a legal string or none, under a heading."""

    layout: Layout
    string: str | None
    heading: str


def picture(panels: Sequence[Panel], title: str) -> str:
    """The panels two abreast. All must be of one board."""
    wood = (panels[0].layout.board.holes_per_side - 1) * _PITCH + 2 * _RIM
    captions = [textwrap.wrap(panel.string or "", wood // 10) for panel in panels]
    across, down = wood + 2 * _MARGIN, wood + 2 * _MARGIN + 58 + 22 * max(map(len, captions))
    width, height = across * min(len(panels), 2), down * math.ceil(len(panels) / 2)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" text-anchor="middle" font-family="Georgia, serif">',
        tag("title", title),
        tag("desc", "\n".join(f"{panel.heading}\n{panel.string or ''}" for panel in panels)),
        _DEFINITIONS,
        tag("rect", width=width, height=height, fill=_PAPER),
    ]
    for number, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        left, top = number % 2 * across + _MARGIN, number // 2 * down + _MARGIN + 44
        size = min(24, 1.9 * wood / max(len(panel.heading), 1))
        parts += [
            f'<g transform="translate({left} {top})">',
            tag("text", panel.heading, x=wood / 2, y=-20, font_size=size, fill=_INK),
            *_wood(wood),
            *_Drawing(panel).parts(),
            *(
                tag("text", line, x=wood / 2, y=wood + 36 + 22 * row, font_size=16, fill=_SOFT_INK)
                for row, line in enumerate(caption)
            ),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _wood(size: int) -> Iterator[str]:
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
            ends = [self.board.hole(words[0]), self.board.hole(words[-1])]
            linked = {self.board.hole(name) for name in judge(self.layout, self.string).linked}
            yield from self._cord(self.string)
        paints = fills(self.board)
        for hole, value in self.layout.pegs:
            yield from self._peg(hole, value, paints[value], hole in linked)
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

    def _cord(self, string: str) -> Iterator[str]:
        board, radius = self.board, self.board.radius
        moves = [notation.parse(move) for move in notation.string_moves(string)]
        stops = [(string.split()[0], 0), *((move.hole, move.side) for move in moves)]
        ends = [(board.centre(board.hole(name)), side * radius) for name, side in stops]
        runs = [geometry.tangent(*start, *end) for start, end in itertools.pairwise(ends)]
        path = "M{:.2f} {:.2f}".format(*self._at(runs[0].start))
        for run, onward, move in zip(runs, [*runs[1:], None], moves, strict=True):
            path += "L{:.2f} {:.2f}".format(*self._at(run.end))
            if onward and (turn := geometry.turn(run.heading, onward.heading, move.side)):
                # The picture's y runs down, so a left turn is SVG's sweep 0.
                path += f"A{self.radius:.2f} {self.radius:.2f} 0 {turn > math.pi:d} {move.side != LEFT:d} "
                path += "{:.2f} {:.2f}".format(*self._at(onward.start))
        yield '<g fill="none" stroke-linejoin="round">'
        yield tag(
            "path", d=path, stroke="#000", stroke_width=_CORD + 1, opacity=0.2, transform="translate(1 3)"
        )
        yield tag("path", d=path, stroke="#8f2a1c", stroke_width=_CORD)
        yield tag("path", d=path, stroke="#e58b6d", stroke_width=_CORD - 2, stroke_dasharray="2 4")
        yield "</g>"

    def _peg(self, hole: int, value: int, paint: str, is_linked: bool) -> Iterator[str]:
        x, y = self._at(self.board.centre(hole))
        radius = max(self.radius - 1, 2)
        yield "<g>" if is_linked else '<g opacity=".5">'
        yield self._disc(hole, radius, fill=paint, stroke=_INK, stroke_width=0.8)
        yield self._disc(hole, radius, fill="url(#shine)")
        if radius < _SMALLEST_LABELLED_PEG:
            x, y, size, ink = x + radius + 9, y - radius - 7, 15.0, _INK
        else:
            red, green, blue = bytes.fromhex(paint[1:])
            size, ink = min(1.4 * radius, 30), _INK if 0.3 * red + 0.6 * green + 0.1 * blue > 140 else "#fff"
        font = {"font_family": "Helvetica, Arial, sans-serif", "font_weight": "bold"}
        yield tag("text", str(value), x=x, y=y + 0.36 * size, font_size=size, fill=ink, **font)
        yield "</g>"
