"""A word list from a pasted table, as Quizlet, Anki, a spreadsheet or a teacher's own typing gives it."""

import html
import re
from collections.abc import Sequence
from typing import Literal, TypedDict

from fildefer.core import grids
from fildefer.core.errors import excerpt
from fildefer.core.grids import Grid, Picks, Row, Separator
from fildefer.french.word_lists import MAX_ITEMS, MAX_SIDE, has_words

# As `grids.simplify` spells them. The last kind are headings that do not tell the language.
_HEADINGS = {
    "french": ("french", "francais", "fr", "en francais", "in french", "french word", "mot francais"),
    "meaning": ("english", "anglais", "en anglais", "in english", "english word", "meaning", "sens", "en"),
    "": (
        "term",
        "terme",
        "definition",
        "front",
        "back",
        "recto",
        "verso",
        "word",
        "mot",
        "translation",
        "traduction",
    ),
}
_FRENCH = re.compile(
    r"\b(?:les?|la|une?|des?|du|je|tu|il|elle|nous|vous|est|se|au|et)\b|\b[cdjlmns]['’]|[àâçèéêëîïôùûœ]"
    r"|(?:ir|dre|oi[rstx]?|eau|eu[rx]?|ou[rx]|ez|ette|gne|ien)\b"
)
_ENGLISH = re.compile(r"\b(?:the|to|an|i|you|is|my|of|it|and)\b|^a |[wk]|th|sh|gh|ee|oo|(?:ing|[^o]y)\b")
_ANKI_LINE = re.compile(r"#(separator|html|tags|columns|notetype|deck|guid|if matches)( column)?:(.*)")
_ANKI_SEPARATORS: dict[str, Separator] = {
    "tab": "tab",
    "comma": "comma",
    "semicolon": "semicolon",
    "pipe": "bar",
}
_BREAK = re.compile(r"\s*(?:\n|<br ?/?>|</?(?:div|p|li)\b[^<>]*>)\s*", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:[abiu]|em|strong|span|font|img|su[bp]|[ou]l)\b[^<>]*>|\[sound:[^\]]*\]", re.IGNORECASE
)
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,8}[!?])")
_NUMBERING = re.compile(r"^(?:\d{1,3}[.)] +|[•·▪◦*–-] +)")


class BadRow(TypedDict):
    """`row` counts from 1, as the grid shows them."""

    row: int
    text: str
    fault: Literal["no_french", "no_meaning", "too_long", "twice", "too_many"]


class PastedWords(Grid):
    items: list[list[str]]
    bad_rows: list[BadRow]


def read_words(pasted: str, separator: Separator | None = None, picks: Picks | None = None) -> PastedWords:
    """The items that `picks` select or, without those, our guess. Roles are "french" and "meaning"."""
    text, declared, ignored = _read_anki_header(grids.clean(pasted))
    if "\n" not in text and re.search("[\t,][^;]*;[^;]*[\t,]", text[:1000]):
        text = grids.clean(text.replace(";", "\n"))  # Quizlet can put a semicolon between cards.
    # An entity ends in a semicolon, which is no separator.
    text = re.sub("&nbsp;|&#160;", " ", text)
    separator = picks["separator"] if picks else separator or declared or grids.guess_separator(text)
    rows = [list(map(_clean_cell, _split_typed(row))) for row in grids.split(text, separator)]
    is_sure = False
    if picks is None:
        roles, unticked, is_sure = _guess(rows, ignored)
        picks = {"separator": separator, "roles": roles, "unticked": unticked}
    items, bad_rows = _read_rows(rows, picks)
    return {**grids.show(text, rows, picks, is_sure and bool(items)), "items": items, "bad_rows": bad_rows}


def _read_anki_header(text: str) -> tuple[str, Separator | None, set[int]]:
    """The text below it, the separator that it names, and the columns that hold decks, tags and the like."""
    separator, ignored = None, set()
    start = 0
    while found := _ANKI_LINE.match(text, start):
        value = found[3].strip().lower()
        if found[1] == "separator":
            separator = _ANKI_SEPARATORS.get(value)
        elif found[2] and re.fullmatch("[0-9]{1,2}", value):
            ignored.add(int(value) - 1)
        start = found.end() + 1
    return text[start:], separator, ignored


def _split_typed(row: Row) -> Row:
    """A line such as `le chien = dog` may be typed under a list of any kind."""
    return row[0].split(" = ") if len(row) == 1 else row


def _clean_cell(cell: str) -> str:
    """Plain text on one line. Each line of a card is another answer, unless it is in brackets."""
    if _SPREADSHEET_ERROR.fullmatch(cell):
        return ""
    bare = _MARKUP.sub("", _NUMBERING.sub("", cell[:1000]))
    lines = filter(None, (" ".join(grids.clean(html.unescape(line)).split()) for line in _BREAK.split(bare)))
    return re.sub(r"(?<=[/,;]) /| /(?= \()", "", " / ".join(lines))


def _guess(rows: Sequence[Row], ignored: set[int]) -> tuple[list[str], list[int], bool]:
    """Each column's role, the rows to leave out, and whether the table can be read in no other way."""
    header = next((index for index, row in enumerate(rows[:6]) if _is_header(row)), -1)
    body = rows[header + 1 :]
    roles = [""] * max(map(len, rows), default=0)
    for index, cell in enumerate(rows[header] if header >= 0 else ()):
        role = next((role for role, known in _HEADINGS.items() if grids.simplify(cell) in known), "")
        roles[index] = "" if role in roles else role
    unticked = list(range(header + 1))
    if {"french", "meaning"} <= set(roles):
        return roles, unticked, True
    columns = {index: grids.get_column(body, index) for index in range(len(roles)) if index not in ignored}
    filled = [
        index for index, cells in columns.items() if 2 * len(set(cells) - {""}) > len(set(map(tuple, body)))
    ]
    worded = [index for index in filled if any(map(str.isalpha, "".join(columns[index])))]
    candidates = worded if len(worded) > 1 else filled
    if len(candidates) < 2:
        return ["french", "meaning"], unticked, False
    first, second = candidates[:2]
    lead = _weigh_french(columns[first]) - _weigh_french(columns[second])
    roles = [""] * len(roles)
    roles[first], roles[second] = ("french", "meaning") if lead >= 0 else ("meaning", "french")
    # A few longer rows may have been cut in the middle of an item.
    strays = [
        cells for index, cells in columns.items() if index not in filled and any(cells) and not all(cells)
    ]
    return roles, unticked, len(candidates) == 2 and not strays and abs(lead) >= max(2, len(body) / 4)


def _is_header(row: Row) -> bool:
    """One such word alone may be an item, and so may « français » beside "French"."""
    known = {grids.simplify(cell) for cell in row} & {each for some in _HEADINGS.values() for each in some}
    translations = ({"french", "francais"}, {"english", "anglais"}, {"mot", "word"}, {"sens", "meaning"})
    return len(known) > 1 and known not in translations


def _weigh_french(cells: Sequence[str]) -> int:
    lower = [cell.lower() for cell in cells]
    return sum(bool(_FRENCH.search(cell)) - bool(_ENGLISH.search(cell)) for cell in lower)


def _read_rows(rows: Sequence[Row], picks: Picks) -> tuple[list[list[str]], list[BadRow]]:
    """Several columns of one role are joined, as an article's column is to its noun's."""
    items: dict[tuple[str, str], None] = {}
    bad_rows: list[BadRow] = []
    left_out = set(picks["unticked"])
    for index, row in enumerate(rows):
        if index in left_out:
            continue
        french, meaning = (
            " ".join(cell for cell, role in zip(row, picks["roles"], strict=False) if role == side and cell)
            for side in ("french", "meaning")
        )
        bad: BadRow = {"row": index + 1, "text": excerpt(" · ".join(filter(None, row))), "fault": "twice"}
        if max(len(french), len(meaning)) > MAX_SIDE:
            bad["fault"] = "too_long"
        elif not (has_words(french) and has_words(meaning)):
            bad["fault"] = "no_meaning" if has_words(french) else "no_french"
        elif len(items) == MAX_ITEMS:
            bad["fault"] = "too_many"
        elif (french, meaning) not in items:
            items[french, meaning] = None
            continue
        bad_rows.append(bad)
    return list(map(list, items)), bad_rows
