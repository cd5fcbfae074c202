"""Pegs on a board and the anchor, and reading them as people write them."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import mode
from string import ascii_lowercase
from typing import NamedTuple

from fildefer.core import files
from fildefer.core.errors import BadInput, excerpt
from fildefer.pin.board import PinBoard, PinBoardReader
from fildefer.pin.geometry import Point

_BOARDS = PinBoardReader()


@dataclass(frozen=True)
class Layout:
    board: PinBoard
    pegs: tuple[tuple[int, int], ...] = ()
    """(hole, value), in the order of the holes."""
    anchor: int | None = None

    @classmethod
    def parse(cls, text: str | bytes, board: PinBoard | str | os.PathLike[str] | None = None) -> "Layout":
        """Read a picture of the board. `board` is a standard board's name or a TOML file's path."""
        if not isinstance(board, PinBoard):
            board = _BOARDS.read_board(board)
        return cls(board, *read_layout(text, board))

    @cached_property
    def values(self) -> dict[int, int]:
        """The value of the peg in each hole that has one."""
        return dict(self.pegs)

    @cached_property
    def centres(self) -> dict[int, Point]:
        return {hole: self.board.centre(hole) for hole, _ in self.pegs}

    def with_peg(self, hole: int, value: int) -> "Layout":
        return Layout(self.board, tuple(sorted((*self.pegs, (hole, value)))), self.anchor)

    def with_anchor(self, hole: int | None) -> "Layout":
        return Layout(self.board, self.pegs, hole)

    def rows(self) -> list[str]:
        """The picture, top row first."""
        side = self.board.holes_per_side
        cells = ["S" if hole == self.anchor else str(self.values.get(hole, ".")) for hole in self.board.holes]
        return [" ".join(cells[row * side : (row + 1) * side]) for row in reversed(range(side))]

    def __str__(self) -> str:
        return "\n".join(self.rows())


# Reading a layout as people type it or save it from a spreadsheet. What is ambiguous is refused.
#
# A blank cell may be an empty hole or mere padding, so the board is tried in every place where it fits.
# All the places that make sense must give the same layout.

Reading = tuple[tuple[tuple[int, int], ...], int | None]
"""The pegs, as (hole, value), and the anchor."""


MAX_ROWS = 2_000
MAX_LINE = 2_000

EMPTY_HOLES = {"", ".", "0", "-", "_", "·", "–", "—"}
_MARKS = {*EMPTY_HOLES, *"123456789sS"}
_QUOTES = "\"'“”‘’«»"
_RULED_LINE = re.compile(r"\s*+(?:[+|] ?:?-{2,}[-+|: ]*+|={3,}\s*+|`{3}\w*+)")
_WORD = re.compile(r"[^\W\d_]{3}")
_DATE = re.compile(r"20\d\d-\d\d-\d\d|\d\d?[-.]\d\d[-.]20\d\d|\d\d[-.]\d\d[-.]\d\d|\d+(?:/\d+)+")


class Row(NamedTuple):
    """A blank cell is `""`: an empty hole, or a spreadsheet's padding."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def with_cells(self, cells: list[str]) -> "Row":
        return Row(self.line, cells)

    def refuse(self, code: str, **params: object) -> BadInput:
        return BadInput(code, **params).at(line=self.line)


def read_layout(content: str | bytes, board: PinBoard) -> Reading:
    side = board.holes_per_side
    rows, letters = _read_rows(files.decode(content), side)
    if _marks_every_hole(rows, side):
        rows = [row.with_cells(row.filled) for row in rows if row.filled]
    elif letters:
        rows = _drop_padding_beside(letters, rows)
    bands = (_drop_numbers(band, side) for band in _list_row_choices(rows, side))
    readings, refusals = set(), []
    for grid in [grid for band in bands for grid in _list_column_choices(band, side)]:
        try:
            readings.add(_read_grid(grid, board))
        except BadInput as refusal:
            refusals.append(refusal)
    if len(readings) > 1:
        raise next(row for row in rows if row.filled).refuse("layout_ambiguous")
    if not readings:
        raise refusals[0]
    return readings.pop()


def _marks_every_hole(rows: list[Row], side: int) -> bool:
    """If so, every blank cell is padding."""
    written = [row for row in rows if row.filled]
    if len(written) < side and len(written) < len(rows):
        return False
    return all(
        row.cells == row.filled or len(_find_extent([row])) == len(row.filled) >= side for row in written
    )


def _drop_padding_beside(letters: Row, rows: list[Row]) -> list[Row]:
    """Where the letters head the columns, a blank column with no letter is no part of the board."""
    if any(len(row.cells) != len(letters.cells) for row in rows) or len(letters.filled) == 1:
        return rows
    kept = _list_used_columns([letters, *rows])
    return [row.with_cells([row.cells[index] for index in kept]) for row in rows]


def _list_row_choices(rows: list[Row], side: int) -> Iterator[list[Row]]:
    """Each way to take `side` rows that leaves out only blank ones."""
    written = [index for index, row in enumerate(rows) if row.filled]
    if not written:
        yield _check_count(rows[:side], side)
    elif len(rows) < side:
        yield _check_count(rows, side)
    elif written[-1] - written[0] >= side:
        yield _check_count([rows[index] for index in written], side)
    else:
        yield from (rows[top : top + side] for top in _list_starts(written[0], written[-1], len(rows), side))


def _list_column_choices(rows: list[Row], side: int) -> list[list[Row]]:
    """Each way to take `side` columns that leaves out only blank ones. With none, the rows as they are."""
    width, used = len(rows[0].cells), _find_extent(rows)
    if not used or any(len(row.cells) != width for row in rows):
        return [_trim(rows, side)]
    starts = _list_starts(used[0], used[-1], width, side)
    choices = [[row.with_cells(row.cells[start : start + side]) for row in rows] for start in starts]
    return choices or [_trim(rows, side)]


def _list_starts(first: int, last: int, total: int, side: int) -> range:
    """Where `side` places out of `total` can start, if they include `first` and `last`."""
    return range(max(0, last - side + 1), min(first, total - side) + 1)


def _check_count(rows: list[Row], side: int) -> list[Row]:
    if len(rows) != side:
        line = rows[min(side, len(rows) - 1)].line if rows else None
        raise BadInput("layout_rows", count=len(rows), side=side).at(line=line)
    return rows


def _drop_numbers(rows: list[Row], side: int) -> list[Row]:
    """Drop the row numbers on the left, then those on the right."""
    for _ in range(2):
        rows = [row.with_cells(row.cells[::-1]) for row in _drop_left_numbers(rows, side)]
    return rows


def _drop_left_numbers(rows: list[Row], side: int) -> list[Row]:
    first = _find_extent(rows).start
    if mode(len(row.cells) for row in rows) - first <= side:
        return rows
    margin = ["".join(row.cells[first : first + 1]).rstrip(".") for row in rows]
    numbers = [str(number) for number in range(side, 0, -1)]
    if margin == numbers:
        return _trim([row.with_cells(row.cells[first + 1 :]) for row in rows], side)
    if margin == numbers[::-1]:
        raise rows[0].refuse("layout_upside_down", side=side)
    wrong = [index for index in range(side) if margin[index] != numbers[index]]
    if len(wrong) < side / 2:
        raise rows[wrong[0]].refuse("layout_row_number", found=excerpt(margin[wrong[0]]), row=side - wrong[0])
    return rows


def _trim(rows: list[Row], side: int) -> list[Row]:
    """Without the blank columns that pad every row on the right."""
    if len({len(row.cells) for row in rows}) > 1:
        return rows
    width = max(_find_extent(rows).stop, side)
    return [row.with_cells(row.cells[:width]) for row in rows]


def _list_used_columns(rows: list[Row]) -> list[int]:
    return sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})


def _find_extent(rows: list[Row]) -> range:
    """From the first column that holds anything to the last."""
    used = _list_used_columns(rows)
    return range(used[0], used[-1] + 1) if used else range(0)


def _read_grid(rows: list[Row], board: PinBoard) -> Reading:
    side = board.holes_per_side
    supply = {kind.value: kind.count for kind in board.pegs}
    pegs: list[tuple[int, int]] = []
    anchor = None
    for row, number in zip(rows, range(side, 0, -1), strict=True):
        if len(row.cells) != side:
            raise row.refuse("layout_cells", row=number, count=len(row.cells), side=side)
        for hole, cell in enumerate(row.cells, (number - 1) * side):
            name = board.hole_name(hole)
            if cell in EMPTY_HOLES:
                continue
            if cell in ("S", "s"):
                if hole not in board.corners:
                    raise row.refuse("anchor_not_corner", hole=name)
                if anchor is not None:
                    raise row.refuse("layout_two_anchors", first=board.hole_name(anchor), hole=name)
                anchor = hole
            elif cell not in map(str, supply):
                raise row.refuse("layout_cell", cell=excerpt(cell), hole=name, values=sorted(supply))
            elif hole in board.corners:
                raise row.refuse("peg_in_corner", hole=name)
            elif sum(value == int(cell) for _, value in pegs) == supply[int(cell)]:
                raise row.refuse("layout_extra_peg", hole=name, value=int(cell), count=supply[int(cell)])
            else:
                pegs.append((hole, int(cell)))
    return tuple(sorted(pegs)), anchor


def _read_rows(text: str, side: int) -> tuple[list[Row], Row | None]:
    """The rows that may belong to the board, and the row of column letters if there is one."""
    rows = _split_rows(unicodedata.normalize("NFKC", text), side)
    kept: list[Row] = []
    letters = None
    has_begun = False
    for index, row in enumerate(rows):
        if _is_letters(row, side):
            letters = row
            if has_begun:
                kept += [later for later in rows[index + 1 :] if later.filled]
                break
            kept = []
        elif not has_begun and _is_title(row, side, is_spare=len(rows) - index > side):
            kept = []
        else:
            kept.append(row)
            has_begun = has_begun or bool(row.filled)
    return [_unpack(row, side) for row in kept], letters


def _split_rows(text: str, side: int) -> list[Row]:
    rows: list[Row] = []
    for number, line in enumerate(text.splitlines(), 1):
        content, comment, _ = line.partition("#")
        if len(content) > MAX_LINE or len(rows) > MAX_ROWS:
            raise BadInput("layout_too_large").at(line=number)
        if content and not _RULED_LINE.fullmatch(content):
            row = Row(number, _split_cells(content))
            # A few blank cells are only a stray tab, or a comment's indent.
            if row.filled or len(row.cells) >= (side if comment else 3):
                rows.append(row)
    return rows


def _split_cells(line: str) -> list[str]:
    """Spaces part cells too, but only a tab, comma, semicolon or bar can leave one blank."""
    line = "".join(char for char in line if unicodedata.category(char) != "Cf")
    line = re.sub(r"^(\s*\d+)[:)]", r"\1 ", line)
    # Tabs beside another separator are only spacing.
    separator = "[,;|]" if re.search("[,;|]", line) else "\t"
    cells: list[str] = []
    for part in re.split(separator, line):
        words = [word.strip(_QUOTES) for word in part.split()]
        cells += words if any(words) or len(words) > 2 else [""]
    # Some tools write the numbers of a column that has blanks as 5.0.
    return [re.sub(r"^(\d)\.0+$", r"\1", cell) for cell in cells] if len(cells) > 3 else cells


def _is_letters(row: Row, side: int) -> bool:
    text = "".join(row.filled).lower()
    if text == ascii_lowercase[:side]:
        return True
    if len(row.filled) > 2 and text.isalpha() and len(set(text)) == len(text) == len(row.filled):
        raise row.refuse("layout_letters", last=ascii_lowercase[side - 1])
    return False


def _is_title(row: Row, side: int, is_spare: bool) -> bool:
    """Whether this is no top row, even a mistyped one. `is_spare`: enough rows follow for a board."""
    if any(_WORD.search(cell) or _DATE.fullmatch(cell) for cell in row.filled):
        return is_spare or not side <= len(row.cells) <= side + 2
    text, first = "".join(row.filled), row.cells[0]
    # A spreadsheet pads a short title to a row's width, but a row starts with one mark or its number.
    is_no_row = len(row.cells) < side - 2 or (len(first) > 1 and first.rstrip(".") != str(side))
    is_short = 0 < len(text) < side - 2 and is_no_row
    return is_spare and (is_short or sum(char not in _MARKS for char in text) > 1)


def _unpack(row: Row, side: int) -> Row:
    """Part the marks of a row written with nothing between them, such as `6 .2...4.`."""
    cells = row.filled
    word = max(cells, key=len, default="")
    if len(word) < 3 or len(word) < side <= len(row.cells):
        return row
    at = cells.index(word)
    before, after = cells[:at], cells[at + 1 :]
    if len(cells) <= 3 and all(number.rstrip(".").isdigit() for number in before + after):
        return row.with_cells([*before, *word, *after])
    return row
