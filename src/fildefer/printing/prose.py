"""Setting type: columns of headings, paragraphs and figures, fitted to their box; and ruled tables."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Paragraph

from fildefer.printing import fonts
from fildefer.printing.pen import Box, Pen

_SHRINKS = (1, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82, 0.79)
_LEADING = 1.24
_BULLET_INDENT = 3.8
_MOST_SPREAD = 2.3


@dataclass(frozen=True)
class Heading:
    words: str


@dataclass(frozen=True)
class Text:
    """A paragraph from the catalogue, with **bold** words. A ruling has a diamond and slanted type.

    A house rule, which is an option chosen for this kit, has a square and the accent colour.
    """

    words: str
    kind: Literal["plain", "item", "ruling", "house", "aside", "centred"] = "plain"


@dataclass(frozen=True)
class Figure:
    height: float
    draw: Callable[[Pen, Box], None]


Block = Heading | Text | Figure


class Overflow(RuntimeError):
    """The catalogue's text is too long for its place: a fault of ours, never of the user's board."""


def set_column(
    pen: Pen, box: Box, blocks: Sequence[Block], size: float = 10, is_centred: bool = False
) -> None:
    """Set the blocks from the top of the box, or about its middle, in the largest type that fits."""
    size = fit_size(pen, box, blocks, size)
    y = box.y + ((box.height - measure_column(pen, box.width, blocks, size)) / 2 if is_centred else 0)
    _set(pen, box._replace(y=y), blocks, size, spread=1)


def _set(pen: Pen, box: Box, blocks: Sequence[Block], size: float, spread: float) -> None:
    y = box.y
    for index, block in enumerate(blocks):
        y += spread * _measure_gap(block, size) if index else 0
        place = Box(box.x, y, box.width, _measure_block(pen, box.width, block, size))
        _draw(pen, place, block, size)
        y = place.bottom


def set_columns(
    pen: Pen, box: Box, sides: Sequence[Sequence[Block]], size: float = 10, gap: float = 7
) -> None:
    """Columns side by side, in one size of type, their gaps widened so that they end level."""
    places = list(zip(box.grid(len(sides), gap=gap), sides, strict=True))
    size = min(fit_size(pen, place, blocks, size) for place, blocks in places)
    for place, blocks in places:
        gaps = sum(_measure_gap(block, size) for block in blocks[1:])
        spare = place.height - measure_column(pen, place.width, blocks, size)
        _set(pen, place, blocks, size, min(1 + spare / gaps, _MOST_SPREAD))


def fit_size(pen: Pen, box: Box, blocks: Sequence[Block], size: float) -> float:
    """The largest type size, up to `size`, at which the blocks fit. Raises `Overflow` if none does."""
    for shrink in _SHRINKS:
        if measure_column(pen, box.width, blocks, size * shrink) <= box.height:
            return size * shrink
    raise Overflow(f"{blocks[0]} and what follows do not fit in {box}")


def measure_column(pen: Pen, width: float, blocks: Sequence[Block], size: float) -> float:
    """The height of the blocks in a column of this width, in millimetres."""
    gaps = sum(_measure_gap(block, size) for block in blocks[1:])
    return gaps + sum(_measure_block(pen, width, block, size) for block in blocks)


def _measure_gap(block: Block, size: float) -> float:
    return size * {Heading: 0.36, Figure: 0.2, Text: 0.13}[type(block)]


def _measure_block(pen: Pen, width: float, block: Block, size: float) -> float:
    if isinstance(block, Text):
        return _make_paragraph(pen, width, block, size).height / mm
    return size * 0.52 if isinstance(block, Heading) else block.height


def _draw(pen: Pen, place: Box, block: Block, size: float) -> None:
    if isinstance(block, Figure):
        block.draw(pen, place)
    elif isinstance(block, Heading):
        y = place.centre[1]
        at = (place.x, y)
        used = pen.label(block.words, at, size * 1.25, fonts.DISPLAY, pen.inks.accent, "left", place.width)
        if used + 6 < place.width:
            pen.line([(place.x + used + 2.5, y + 0.3), (place.right, y + 0.3)], pen.inks.line)
    else:
        with pen.moved((place.x, place.bottom), 1 / mm):
            pen.canvas.scale(1, -1)
            _make_paragraph(pen, place.width, block, size).drawOn(pen.canvas, 0, 0)


def _make_paragraph(pen: Pen, width: float, text: Text, size: float) -> Paragraph:
    font = fonts.ITALIC if text.kind in ("ruling", "aside") else fonts.SANS
    colours = {"ruling": pen.inks.draft, "house": pen.inks.accent, "aside": pen.inks.soft}
    colour, is_marked = colours.get(text.kind, pen.inks.ink), text.kind in ("ruling", "house")
    bullet = {"ruling": "◆", "house": "■", "item": "•"}.get(text.kind)
    style = ParagraphStyle(
        text.kind,
        fontName=font,
        fontSize=size,
        spaceShrinkage=0,  # or a full line may overrun its box
        leading=size * _LEADING,
        textColor=HexColor(colour),
        alignment=TA_CENTER if text.kind == "centred" else TA_LEFT,
        leftIndent=_BULLET_INDENT * mm if bullet else 0,
        bulletFontName=fonts.SANS,
        bulletFontSize=size * (0.66 if is_marked else 1),
        bulletOffsetY=size * (-0.14 if is_marked else 0),
        bulletColor=pen.inks.draft if text.kind == "ruling" else pen.inks.accent,
    )
    markup = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(fonts.make_printable(text.words, font)))
    paragraph = Paragraph(markup, style, bulletText=bullet)
    paragraph.wrap(width * mm, 1000 * mm)
    return paragraph


def word_blocks(pen: Pen, topic: str, *keys: str, **params: object) -> list[Block]:
    """The catalogue's paragraphs; a key's ending says whether it is a title, a ruling or a house rule."""
    blocks: list[Block] = []
    for key in keys:
        words = pen.say(f"{topic}.{key}", **params)
        if key.endswith(".title"):
            blocks.append(Heading(words))
        elif key.endswith(".house"):
            blocks.append(Text(words, "house"))
        else:
            blocks.append(Text(words, "ruling" if key.endswith(".ruling") else "plain"))
    return blocks


def set_rules(pen: Pen, area: Box, game: str, left: Sequence[Block], right: Sequence[Block]) -> None:
    """Draw two columns of rules above the key to the rulings and the game's credit."""
    has_house_rules = any(isinstance(block, Text) and block.kind == "house" for block in (*left, *right))
    foot, body = area.cut_bottom(17.5 if has_house_rules else 13.5, 3)
    set_columns(pen, body, [left, right], 11.3)
    pen.line([(foot.x, foot.y), (foot.right, foot.y)], pen.inks.line)
    notes = [Text(pen.say("print.rulings"), "ruling"), Text(pen.say(f"print.{game}.credit"), "aside")]
    if has_house_rules:
        notes.insert(0, Text(pen.say("print.house_rules"), "house"))
    set_column(pen, foot.cut_top(1.2)[1], notes, 8)


# Ruled tables, to read or to fill in.


def draw_table(
    pen: Pen, box: Box, shares: Sequence[float], rows: int, has_total: bool = False
) -> list[list[Box]]:
    """Draw an empty table whose first row is its head, and return its cells. `shares` weigh the columns."""
    lines = box.grid(1, rows)
    pen.rect(lines[0], pen.inks.band)
    if has_total:
        pen.rect(lines[-1], pen.inks.panel)
    edges = [box.x + box.width * sum(shares[:count]) / sum(shares) for count in range(len(shares) + 1)]
    for x in edges[1:-1]:
        pen.line([(x, box.y), (x, box.bottom)], pen.inks.line)
    for index, line in enumerate(lines[1:], 1):
        is_heavy = index == 1 or (has_total and index == rows - 1)
        colour, width = (pen.inks.ink, 0.4) if is_heavy else (pen.inks.line, 0.2)
        pen.line([(box.x, line.y), (box.right, line.y)], colour, width)
    pen.rect(box, None, pen.inks.ink, 0.45)
    return [
        [
            Box(edges[index], line.y, edges[index + 1] - edges[index], line.height)
            for index in range(len(shares))
        ]
        for line in lines
    ]


def write_cell(pen: Pen, cell: Box, words: str, size: float = 9, font: str = fonts.SANS) -> None:
    """Text from the cell's left edge."""
    pen.label(words, (cell.x + 2, cell.centre[1]), size, font, align="left", room=cell.width - 4)


def write_head(pen: Pen, cells: Sequence[Box], titles: Sequence[str]) -> None:
    """Column titles, one to a cell."""
    for cell, title in zip(cells, titles, strict=True):
        pen.caps(title, cell.centre, 6.5, pen.inks.ink, room=cell.width - 2)
