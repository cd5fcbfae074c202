"""A layout's text as rows of cells, without its comments, its title and its column letters."""

import re
import unicodedata
from string import ascii_lowercase
from typing import NamedTuple

from fildefer.core.errors import BadInput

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


def read_rows(text: str, side: int) -> tuple[list[Row], Row | None]:
    """The rows that may belong to the board, and the row of column letters if there is one."""
    rows = _all_rows(unicodedata.normalize("NFKC", text), side)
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
    return [_unpacked(row, side) for row in kept], letters


def _all_rows(text: str, side: int) -> list[Row]:
    rows: list[Row] = []
    for number, line in enumerate(text.splitlines(), 1):
        content, comment, _ = line.partition("#")
        if len(content) > MAX_LINE or len(rows) > MAX_ROWS:
            raise BadInput("layout_too_large").at(line=number)
        if content and not _RULED_LINE.fullmatch(content):
            row = Row(number, _cells(content))
            # A few blank cells are only a stray tab, or a comment's indent.
            if row.filled or len(row.cells) >= (side if comment else 3):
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


def _unpacked(row: Row, side: int) -> Row:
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
