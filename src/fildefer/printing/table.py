"""Ruled tables, to read or to fill in."""

from collections.abc import Sequence

from fildefer.printing import fonts
from fildefer.printing.pen import Box, Pen


def ruled(pen: Pen, box: Box, shares: Sequence[float], rows: int, has_total: bool = False) -> list[list[Box]]:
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


def write(pen: Pen, cell: Box, words: str, size: float = 9, font: str = fonts.SANS) -> None:
    """Text from the cell's left edge."""
    pen.label(words, (cell.x + 2, cell.centre[1]), size, font, align="left", room=cell.width - 4)


def head(pen: Pen, cells: Sequence[Box], titles: Sequence[str]) -> None:
    """Column titles, one to a cell."""
    for cell, title in zip(cells, titles, strict=True):
        pen.caps(title, cell.centre, 6.5, pen.inks.ink, room=cell.width - 2)
