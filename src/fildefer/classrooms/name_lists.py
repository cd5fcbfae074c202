"""Reads pupils' names from a list, as a spreadsheet or a school's system gives it.

Every other column is dropped, and the teacher sees what was read before it is used.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from fildefer.classrooms.roster import plain
from fildefer.core.errors import BadInput
from fildefer.tables.seating import MAX_NAME

MAX_CHARACTERS = 200_000
MAX_LINES = 1000
MAX_LINE = 5000

Row = list[str]

_SEPARATORS = "\t;|,"
# Headings as `_heading` spells them. Of two that one list has, the earlier here is used.
_GIVEN = (
    *("preferred first", "preferred forename", "prenom d usage", "prenom usuel"),
    *("first", "forename", "given", "prenom", "legal first", "legal forename", "christian"),
)
_NICKNAMES = ("preferred", "chosen", "known as")
_FAMILY = (
    *("preferred last", "preferred surname", "nom d usage"),
    *("last", "surname", "family", "nom de famille", "legal last", "legal surname"),
)
_WHOLE = (
    *("full", "nom complet", "nom prenom", "nom et prenom", "prenom nom", "prenom et nom", "last first"),
    *("first last", "surname forename", "forename surname", "name", "nom", "display", "sortable", "legal"),
    *("student", "pupil", "learner", "child", "eleve", "etudiant", "apprenant"),
)
_ALSO_NAMES = ("christian", "given", "child", "last", "legal", "full")
_FILLER = re.compile(r"\b(?:of|the|de l|des|name|student|pupil|learner|child|eleve|etudiant|s)\b")
_NUMBERING = re.compile(r"^(?:(?:#|n[°º]\s*)?\d+\s*(?:[.):/–—-]\s*|\s)|[•·▪◦]\s*|[*–—-]\s+)")
# An address, or a number in brackets, beside a name.
_ASIDE = re.compile(r"<?(?<![^\s<])[^\s<@]+@[^\s>]+>?|[(\[][^()\[\]]*\d{2}[^()\[\]]*[)\]]")
# A title or a total, rather than a pupil.
_LABEL = re.compile(
    r":|^#|^```|^sep=|\d[/.-]\d|^(?:totals?|effectif|class|classe|list|liste|register|roster|printed|exported)\b"
    r"|^(?:year|grade|period|page|group|groupe|form|room|set|french|français)\b.*\d",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Name:
    """`note` says why the teacher should look twice."""

    name: str
    note: Literal["twice", "shortened"] | None = None


@dataclass(frozen=True)
class NameList:
    """`left_out` holds the lines that gave no name, such as headings."""

    names: list[Name]
    left_out: list[str]


def read_names(pasted: str) -> NameList:
    """The names in a pasted list, each with the first name first wherever the list tells which that is."""
    lines = _lines_of(pasted)
    rows, header = _table_of(lines)
    name_in = _by_header(rows[header]) if header is not None else _by_content(rows)
    names: list[Name] = []
    left_out: list[str] = []
    seen_rows: set[tuple[str, ...]] = set()
    uses: Counter[str] = Counter()
    start = _title_lines(rows) if header is None else header + 1
    found = [name_in(row) if index >= start else "" for index, row in enumerate(rows)]
    for row, name in zip(
        rows, _capitals_last([each if _is_name(each) else "" for each in found]), strict=True
    ):
        # Only other cells, such as a pupil's number, can show that two equal names are one pupil.
        is_repeated = tuple(row) in seen_rows and any(re.search(r"\d{3}|@", cell) for cell in row)
        seen_rows.add(tuple(row))
        if not name or _is_header(row) or is_repeated:
            left_out.append(" ".join(filter(None, row)))
            continue
        short = _shortened(name, MAX_NAME)
        uses[plain(short)] += 1
        if (count := uses[plain(short)]) > 1:
            names.append(Name(f"{_shortened(name, MAX_NAME - len(str(count)) - 1)} {count}", "twice"))
        else:
            names.append(Name(short, None if short == name else "shortened"))
    return NameList(names, list(filter(None, left_out)))


def _lines_of(pasted: str) -> list[str]:
    lines = [
        line
        for line in unicodedata.normalize("NFC", pasted[: MAX_CHARACTERS + 1]).splitlines()
        if line.strip()
    ]
    if len(pasted) > MAX_CHARACTERS or len(lines) > MAX_LINES or any(len(line) > MAX_LINE for line in lines):
        raise BadInput("name_list_too_long", limit=MAX_LINES)
    # Control characters, byte-order marks and the like. Some scripts need the two joiners.
    return [
        "".join(sign for sign in line if sign in "\t\u200c\u200d" or unicodedata.category(sign)[0] != "C")
        for line in lines
    ]


def _split(lines: Sequence[str], separator: str) -> list[Row]:
    """A quoted cell may hold a line break, as an address does. A stray quote must not swallow the rest."""
    try:
        rows = list(
            csv.reader(
                (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
            )
        )
    except csv.Error:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _table_of(lines: list[str]) -> tuple[list[Row], int | None]:
    """The cells, and the header's index if there is one."""
    has_separators = any(separator in line for line in lines for separator in _SEPARATORS)
    if not has_separators and 2 * sum("  " in line.strip() for line in lines) > len(lines):
        lines = [re.sub(" {2,}", "\t", line.strip()) for line in lines]  # Columns lined up with spaces.
    tables = {separator: _split(lines, separator) for separator in _SEPARATORS}
    for least_cells in (2, 1):
        for rows in tables.values():
            # Below the middle of the list, a heading is a footer.
            for index, row in enumerate(rows[: len(rows) // 2 + 3]):
                if len(row) >= least_cells and _is_header(row):
                    return rows, index
    used = (each for each, rows in tables.items() if 2 * sum(len(row) > 1 for row in rows) >= len(rows))
    separator = next(used, "\t")
    return _regrouped(tables[separator], separator), None


def _regrouped(rows: list[Row], separator: str) -> list[Row]:
    """The rows of a list with no header, mended where its separators were not between columns."""
    if (
        len(rows) == 1
        and (len(rows[0]) > 2 or separator == ";")
        and all(map(_is_wordy, filter(None, rows[0])))
    ):
        return [[cell] for cell in rows[0]]  # The whole class on one line.
    if separator == "," and all(sum(map(bool, row)) <= 2 for row in rows):
        # "Martin, Emma" is one name, though it looks like two cells.
        return [[", ".join(filter(_is_wordy, row)) or " ".join(row)] for row in rows]
    return rows


def _title_lines(rows: Sequence[Row]) -> int:
    """How many lines stand above a list in which every other line has a separator."""
    is_split = [sum(map(bool, row)) > 1 or "," in "".join(row) for row in rows]
    first = is_split.index(True) if any(is_split) else 0
    return first if all(is_split[first:]) and len(rows) >= 3 * first else 0


def _heading(cell: str) -> str:
    """A heading in one spelling: "Student's First Name", "first_name" and "FirstName" are all "first"."""
    letters = unicodedata.normalize("NFD", re.sub(r"\(.*|\d.*", "", cell).casefold())
    words = " ".join(
        re.findall("[a-z]+", "".join(each for each in letters if not unicodedata.combining(each)))
    )
    words = re.sub(r"\b(first|last|full|given|family|student)(?=name)", r"\1 ", words)
    words = re.sub(r"(name|nom|student|pupil|learner|eleve|etudiant)s\b", r"\1", words)
    if bare := " ".join(_FILLER.sub(" ", words).split()):
        return bare
    return "name" if "name" in words else words


def _is_header(row: Row) -> bool:
    """A cell such as "Pupil 7" may stand for a pupil, and "Christian" or "Child" be one's name."""
    cells = [cell for cell in row if cell and not re.search(r"\d", cell)]
    known = [cell.casefold() for cell in cells if _heading(cell) in (*_GIVEN, *_FAMILY, *_WHOLE)]
    return len(known) > 1 or any(cell not in _ALSO_NAMES for cell in known)


def _by_header(header: Row) -> Callable[[Row], str]:
    headings = [_heading(cell) for cell in header]

    def columns(kinds: Sequence[str]) -> list[int]:
        return [headings.index(kind) for kind in kinds if kind in headings]

    given, family, whole = columns(_GIVEN), columns(_FAMILY), columns(_WHOLE)
    if given and not family:
        family = columns(("nom", "name"))  # Beside « Prénom », « Nom » is the surname.
    given += columns(_NICKNAMES)

    def name_in(row: Row) -> str:
        first, last, full = (
            next((_cleaned(row[at]) for at in group if at < len(row) and _is_name(_cleaned(row[at]))), "")
            for group in (given, family, whole)
        )
        if first and last:
            # A column called "Name" may hold the first name too.
            return (
                _turned(last)
                if set(first.split()) < set(last.replace(",", " ").split())
                else f"{first} {last}"
            )
        return _turned(full or first or last)

    return name_in


def _by_content(rows: Sequence[Row]) -> Callable[[Row], str]:
    """With no header, the name is in the first column or two that hold varied words."""
    full = [row for row in rows if sum(map(bool, row)) > 1]
    found = list(_wordy_columns(full)) if 2 * len(full) >= len(rows) else []
    if not found:
        return lambda row: _turned(_cleaned(next(filter(_is_wordy, row), "")))
    first = [_cleaned(row[found[0]]) for row in full if found[0] < len(row)]
    is_whole = 3 * sum(" " in cell for cell in first) > 2 * len(first)
    chosen = found[:2] if not is_whole and found[0] + 1 in found else found[:1]
    return lambda row: _turned(" ".join(_cleaned(row[at]) for at in chosen if at < len(row)).strip())


def _wordy_columns(rows: Sequence[Row]) -> Iterator[int]:
    for at in range(max(map(len, rows), default=0)):
        words = [row[at] for row in rows if at < len(row) and _is_wordy(row[at]) and len(row[at]) > 1]
        # A column such as sex or form has few values.
        if 2 * len(words) > len(rows) and 2 * len(set(words)) > len(words):
            yield at


def _is_wordy(cell: str) -> bool:
    """Whether a cell has letters, and no digits but for a number at its end, as in "Emma 2"."""
    words = re.sub(r" \d{1,2}$", "", _cleaned(cell))
    return any(map(str.isalpha, words)) and not any(map(str.isdigit, words))


def _is_name(name: str) -> bool:
    return any(map(str.isalpha, name)) and not _LABEL.search(name) and not _is_header([name])


def _cleaned(cell: str) -> str:
    return " ".join(_ASIDE.sub(" ", _NUMBERING.sub("", cell)).split()).strip(',;" ')


def _turned(name: str) -> str:
    """From "Martin, Emma" to "Emma Martin"."""
    family, _, given = (part.strip() for part in name.partition(","))
    is_suffix = re.fullmatch(r"[JS]r\.?|I{2,3}|IV", given)
    return f"{family} {given}" if is_suffix else f"{given.replace(',', '')} {family}".strip()


def _capitals_last(names: list[str]) -> list[str]:
    """From "MARTIN Emma" to "Emma MARTIN", if that is the list's habit: "AJ Brown" alone shows nothing."""

    def turned(name: str) -> str:
        words = name.split()
        capitals = (at for at, word in enumerate(words, 1) if word.isupper() and len(word.strip(".")) > 1)
        end = max(capitals, default=0)
        # Before the capitals there may be a particle, as in "de LA TOUR Anne".
        is_family_first = all(word.isupper() or word.islower() for word in words[:end])
        return " ".join([*words[end:], *words[:end]]) if is_family_first else name

    is_habit = 2 * sum(turned(name) != name for name in names) >= sum(map(bool, names))
    return list(map(turned, names)) if is_habit else names


def _shortened(name: str, limit: int) -> str:
    """With initials for as many of the last words as it takes."""
    words = name.split()
    for at in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > limit:
            words[at] = f"{words[at][0]}."
    return " ".join(words)[:limit].strip()
