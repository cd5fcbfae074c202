"""Reading a layout as people type it or save it from a spreadsheet. What is ambiguous is refused."""

import re
import unicodedata
from collections import Counter
from string import ascii_lowercase
from typing import NamedTuple

from fildefer import files
from fildefer.errors import BadInput, excerpt
from fildefer.pin.board import PinBoard

MAX_ROWS = 2_000
MAX_LINE = 2_000

_EMPTY = {"", ".", "0", "-", "_", "·", "–", "—"}
_QUOTES = "\"'“”‘’«»"
_CELL_CHARS = {*_EMPTY, *"123456789sS"}
_RULED_LINE = re.compile(r"\s*+(?:[+|] ?:?-{2,}[-+|: ]*+|={3,}\s*+|`{3}\w*+)")
_WORD_OR_DATE = re.compile(r"[^\W\d_]{3}|\b(?:20\d\d[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d[-/.]20\d\d)\b")

Pegs = tuple[tuple[int, int], ...]


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def refuse(self, code: str, **params: object) -> BadInput:
        return BadInput(code, **params).at(line=self.line)


def read_layout(content: str | bytes, board: PinBoard) -> tuple[Pegs, int | None]:
    """The pegs, as (hole, value), and the anchor."""
    side = board.holes_per_side
    rows = _rows(unicodedata.normalize("NFKC", files.decode(content)))
    rows, first_column = _without_headings(rows, side)
    written = [row for row in rows if row.filled]
    typed = [_typed_cells(row, side) for row in written]
    # Where every hole has its mark, blank cells are only padding. Otherwise they are holes.
    all_marked = not any(_has_inner_blank(row) for row in written) and (
        all(len(row.cells) >= side for row in typed) or all(row.cells == row.filled for row in written)
    )
    if written and all_marked and (len(written) >= side or len(written) == len(rows)):
        return _read_grid(_without_numbers(_exactly(typed, side), side), board)
    return _read_sheet(rows, first_column, board)


def _rows(text: str) -> list[_Row]:
    rows: list[_Row] = []
    for number, line in enumerate(text.split("\n"), 1):
        content, comment, _ = line.partition("#")
        if len(content) > MAX_LINE or len(rows) > MAX_ROWS:
            raise BadInput("layout_too_large").at(line=number)
        if _RULED_LINE.fullmatch(content):
            continue
        row = _Row(number, _cells(content.rstrip() if comment and not content.strip() else content))
        if row.filled or (len(row.cells) > 2 and not comment):
            rows.append(row)
    return rows


def _cells(line: str) -> list[str]:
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


def _without_headings(rows: list[_Row], side: int) -> tuple[list[_Row], int | None]:
    """Drop the title and the column letters. The letters tell which cell is column a."""
    letters = ascii_lowercase[:side]
    kept: list[_Row] = []
    first_column = None
    for index, row in enumerate(rows):
        text = "".join(row.filled).lower()
        started = any(earlier.filled for earlier in kept)
        if text == letters:
            if len(row.filled) == side and len(row.cells) > side:
                first_column = row.cells.index(row.filled[0])
            if started:
                return kept + [later for later in rows[index + 1 :] if later.filled], first_column
            kept = []
        elif len(row.filled) > 2 and text.isalpha() and len(set(text)) == len(text) == len(row.filled):
            raise row.refuse("layout_letters", last=letters[-1])
        elif not started and _is_title(row, side, is_extra=len(rows) - index > side):
            kept = []
        else:
            kept.append(row)
    return kept, first_column


def _is_title(row: _Row, side: int, is_extra: bool) -> bool:
    text = "".join(row.filled)
    if any(_WORD_OR_DATE.search(cell) for cell in row.filled):
        return is_extra or not side <= len(row.cells) <= side + 2
    foreign = sum(char not in _CELL_CHARS for char in text)
    return is_extra and (foreign > 1 or (len(row.cells) < side - 2 and 0 < len(text) < side - 2))


def _has_inner_blank(row: _Row) -> bool:
    places = [index for index, cell in enumerate(row.cells) if cell]
    inner = row.cells[places[0] : places[-1] + 1]
    return "" in inner


def _typed_cells(row: _Row, side: int) -> _Row:
    """A row's marks, those written with nothing between them included."""
    cells = row.filled
    longest = max(cells, key=len)
    at = cells.index(longest)
    margins = cells[:at] + cells[at + 1 :]
    if len(longest) > 2 and len(margins) <= 2 and all(margin.isdigit() for margin in margins):
        cells = [*cells[:at], *longest, *cells[at + 1 :]]
    return _Row(row.line, cells)


def _exactly(rows: list[_Row], side: int) -> list[_Row]:
    if len(rows) != side:
        line = rows[min(side, len(rows) - 1)].line if rows else None
        raise BadInput("layout_rows", count=len(rows), side=side).at(line=line)
    return rows


def _without_numbers(rows: list[_Row], side: int) -> list[_Row]:
    """Drop the row numbers, if every row has one on its left, its right or both."""
    for end in (0, -1):
        if (
            min(len(row.cells) for row in rows) < side - 1
            or sum(len(r.cells) > side for r in rows) < side - 1
        ):
            break
        margin = [row.cells[end].rstrip(".") for row in rows]
        expected = [str(number) for number in range(side, 0, -1)]
        if margin == expected:
            rows = [_Row(row.line, row.cells[1:] if end == 0 else row.cells[:-1]) for row in rows]
        elif margin == expected[::-1]:
            raise rows[0].refuse("layout_upside_down", side=side)
        elif sum(map(str.__eq__, margin, expected)) > side // 2:
            row, found, due = next(t for t in zip(rows, margin, expected, strict=True) if t[1] != t[2])
            raise row.refuse("layout_row_number", found=excerpt(found), row=due)
    return rows


def _read_sheet(rows: list[_Row], first_column: int | None, board: PinBoard) -> tuple[Pegs, int | None]:
    """Read a sheet whose blank cells may be holes or margins: the board must fit it in just one way."""
    side = board.holes_per_side
    written = [index for index, row in enumerate(rows) if row.filled]
    if len(rows) < side or not written or written[-1] - written[0] >= side:
        rows = rows if len(rows) <= side or not written else [rows[index] for index in written]
        return _read_grid(_without_numbers(_trimmed(_exactly(rows, side), side), side), board)
    readings: set[tuple[Pegs, int | None]] = set()
    refusals = []
    for top in range(max(0, written[-1] - side + 1), min(written[0], len(rows) - side) + 1):
        for grid in _column_windows(rows[top : top + side], first_column, side):
            try:
                readings.add(_read_grid(grid, board))
            except BadInput as refusal:
                refusals.append(refusal)
    if len(readings) > 1:
        raise rows[written[0]].refuse("layout_ambiguous")
    if not readings:
        raise refusals[0]
    return readings.pop()


def _trimmed(rows: list[_Row], side: int) -> list[_Row]:
    """Without the blank columns that pad every row on the right."""
    widths = Counter(len(row.cells) for row in rows)
    if len(widths) > 1:
        return rows
    used = max((index + 1 for row in rows for index, cell in enumerate(row.cells) if cell), default=0)
    return [_Row(row.line, row.cells[: max(used, side)]) for row in rows]


def _column_windows(rows: list[_Row], first_column: int | None, side: int) -> list[list[_Row]]:
    """Each way to take `side` columns that leaves out only blank cells and row numbers."""
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if width <= side or any(len(row.cells) != width for row in rows):
        return [_without_numbers([_typed_cells(row, side) if _is_packed(row) else row for row in rows], side)]
    columns = [[row.cells[index] for row in rows] for index in range(width)]
    numbers = [str(number) for number in range(side, 0, -1)]
    if numbers[::-1] in columns:
        raise rows[0].refuse("layout_upside_down", side=side)
    used = [index for index, column in enumerate(columns) if any(column)]
    starts = set(range(width - side + 1))
    if columns[used[0]] == numbers and used[0] + 1 in starts:
        starts = {used.pop(0) + 1}
    if used and columns[used[-1]] == numbers:
        starts &= {used.pop() - side}
    if len(starts) > 1 and first_column in starts:
        starts = {first_column}
    starts = {start for start in starts if all(start <= index < start + side for index in used)}
    windows = [[_Row(row.line, row.cells[start : start + side]) for row in rows] for start in sorted(starts)]
    return windows or [_without_numbers(_trimmed(rows, side), side)]


def _is_packed(row: _Row) -> bool:
    return len(row.cells) <= 3 and any(len(cell) > 2 for cell in row.cells)


def _read_grid(rows: list[_Row], board: PinBoard) -> tuple[Pegs, int | None]:
    side = board.holes_per_side
    supply = {kind.value: kind.count for kind in board.pegs}
    pegs: list[tuple[int, int]] = []
    anchor = None
    for row, number in zip(rows, range(side, 0, -1), strict=True):
        if len(row.cells) != side:
            raise row.refuse("layout_cells", row=number, count=len(row.cells), side=side)
        for hole, cell in enumerate(row.cells, (number - 1) * side):
            name = board.hole_name(hole)
            if cell in _EMPTY:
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
