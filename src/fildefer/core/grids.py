"""A pasted table as a grid of cells, and the person's choice of what its columns and rows hold."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Literal, TypedDict

from fildefer.core.errors import BadInput, excerpt

MAX_CHARACTERS = 1_000_000
MAX_ROWS = 1000
# A gradebook may have hundreds, but what we want is among its first.
MAX_COLUMNS = 40
_SHOWN_CHARACTERS = 60

Separator = Literal["tab", "semicolon", "bar", "comma", "equals", "dash", "colon", "spaces", "none"]
Row = list[str]

# Of two separators that cut a text equally well, the earlier is taken.
_SIGNS: dict[Separator, str] = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
_TYPED: dict[Separator, re.Pattern[str]] = {
    "equals": re.compile(" ?(?:=>?|->|→) ?"),
    "dash": re.compile(" [-–—] |[–—]"),
    "colon": re.compile(": "),
    "spaces": re.compile(r"(?<=\S) {2,}+"),
}
# A row with nothing in it, or only a rule.
_BLANK = re.compile(r"\s*+(?:[-_=:|\s]{3,})?")
# Control characters, byte-order marks and the like. Some scripts need the two joiners, so those stay.
_UNSEEN = re.compile(
    "[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


class Picks(TypedDict):
    """How to read a grid. `roles` has what each column holds, or "" to leave it out."""

    separator: Separator
    roles: list[str]
    unticked: list[int]


class Grid(TypedDict):
    """What the page shows of a pasted table. Unless `is_sure`, the person must check `picks`."""

    rows: list[Row]
    separators: list[Separator]
    picks: Picks
    is_sure: bool


def clean(pasted: str) -> str:
    """The text with plain line ends and spaces, and nothing that does not show. Refuses a huge one."""
    if len(pasted) > MAX_CHARACTERS:
        raise BadInput("paste_too_long", limit=MAX_ROWS)
    text = _UNSEEN.sub("", re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", pasted))
    if sum(1 for line in text.split("\n") if line.strip(" \t;,")) > MAX_ROWS:
        raise BadInput("paste_too_long", limit=MAX_ROWS)
    return unicodedata.normalize("NFC", re.sub("[\xa0\u202f]", " ", text)).strip("\n")


def find_separators(text: str) -> list[Separator]:
    """Those that the text holds."""
    signs = [name for name, sign in _SIGNS.items() if sign in text]
    return [*signs, *(name for name, pattern in _TYPED.items() if pattern.search(text)), "none"]


def guess_separator(text: str) -> Separator:
    """The one that gives most rows the same number of cells. It must cut at least half of them."""
    best: Separator = "none"
    most = 0
    for separator in find_separators(text):
        rows = split(text[:20_000], separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths and 2 * widths.total() >= len(rows):
            if separator == "tab" and ("=" not in text or widths.total() == len(rows)):
                return separator
            if max(widths.values()) > most:
                best, most = separator, max(widths.values())
    return best


def split(text: str, separator: Separator, widest: int = MAX_COLUMNS) -> list[Row]:
    """The rows that are not empty. A line break inside a quoted cell is kept."""
    if separator in ("none", "dash", "colon", "spaces"):
        text = text.replace("\t", " ")
    if separator in _TYPED:
        # Tabs count beside equals signs, so that rows can be pasted under a list that is being edited.
        text = _TYPED[separator].sub("\t", text)
    sign = _SIGNS.get(separator, "\t")
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=sign, skipinitialspace=True, strict=True))
    except csv.Error:
        # Quizlet and people do not escape quotes, and a stray one must not swallow the rows after it.
        rows = [line.split(sign) for line in text.split("\n")]
    filled = (row for row in rows if not _BLANK.fullmatch("".join(row[:widest])))
    return [[cell.strip() for cell in row[:widest]] for row in islice(filled, MAX_ROWS)]


def unfold(text: str, separator: Separator) -> str:
    """A list that was written on one line, with a line for each of its entries."""
    rows = split(text, separator, MAX_ROWS + 1)
    return clean("\n".join(rows[0])) if len(rows) == 1 else text


def get_column(rows: Sequence[Row], index: int) -> list[str]:
    return [row[index] if index < len(row) else "" for row in rows]


def show(text: str, rows: Sequence[Row], picks: Picks, is_sure: bool) -> Grid:
    """The grid for a page, with a role for every column and long cells cut short."""
    width = max(map(len, rows), default=0)
    return {
        "rows": [[excerpt(cell, _SHOWN_CHARACTERS) for cell in row] for row in rows],
        "separators": find_separators(text),
        "picks": picks | {"roles": [*picks["roles"], *[""] * width][:width]},
        "is_sure": is_sure,
    }


def simplify(cell: str) -> str:
    """A cell's words in lower case with no accents, to compare with those that we know."""
    letters = unicodedata.normalize("NFD", cell[:200].casefold())
    return " ".join(re.findall("[a-z0-9]+", re.sub("[\u0300-\u036f]", "", letters)))
