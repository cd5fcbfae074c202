"""A class's results as a CSV file and as an Excel workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from typing import Any

from fildefer import text
from fildefer.classrooms.results import Line, Result, sort_key
from fildefer.french.evidence import Tally, UnsureAnswer, find_word, list_hardest_words

Cell = str | float | datetime | None
# A name alone is that of this device's own zone, for the static site, which has no table of zones.
Zone = tzinfo | str

_PRACTICE_COLUMNS = ("sentences", "right", "missed")
# A column keeps its place for ever, since teachers' formulas refer to it. New ones go last.
_COLUMNS = (
    *("activity", "game", "table", "pupil", "score", "rank", "won", "status", "bot", "best", "seconds"),
    *("moves", "bot_moves", "seat_moves", *_PRACTICE_COLUMNS, "date", "done", "marked"),
)
# What a spreadsheet would take for the start of a formula, full-width twins included.
_FORMULA_START = re.compile(r"(^|[,;])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_WIDEST_COLUMN = 60


def as_csv(results: Iterable[Result], language: str, zone: Zone) -> bytes:
    """With a byte-order mark, and the separators that a spreadsheet in that language expects."""
    decimal_mark = text.number(language, 0.5)[1]

    def written(cell: Cell) -> Cell:
        if isinstance(cell, str):
            # Also after a comma or a semicolon, where a spreadsheet in the other language would cut the cell.
            return _FORMULA_START.sub(r"\1'", cell)
        if isinstance(cell, datetime):
            return f"{cell:%Y-%m-%d %H:%M}"
        return f"{cell:g}".replace(".", decimal_mark) if isinstance(cell, float) else cell

    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=";" if decimal_mark == "," else ",")
    writer.writerow(_say(language, column, zone=str(zone)) for column in _COLUMNS)
    writer.writerows(map(written, row) for row in _result_rows(results, language, zone))
    return sheet.getvalue().encode("utf-8-sig")


def as_workbook(
    results: Sequence[Result],
    pupils: Mapping[str, Tally],
    language: str,
    zone: Zone,
    unsure: Sequence[tuple[str, UnsureAnswer]] = (),
) -> bytes:
    """The CSV's rows, each pupil's totals, the hardest words, the homework and what we could not mark.

    `pupils` and `unsure` are by name.
    """
    import xlsxwriter  # Imported late, so that a server starts without it.

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _add_sheet(book, language, "results", _COLUMNS, _result_rows(results, language, zone), zone=str(zone))
        columns: Sequence[str] = ("pupil", "sentences", "right", "share", "missed", "marked")
        _add_sheet(book, language, "pupils", columns, _pupil_rows(pupils))
        columns = ("word", "meaning", "missed_by", "misses")
        _add_sheet(book, language, "words", columns, _word_rows(pupils.values()))
        if homework := list(_homework_rows(results, language, zone)):
            columns = ("activity", "game", "pupil", "status", "due", "done", *_PRACTICE_COLUMNS, "marked")
            _add_sheet(book, language, "homework", columns, homework, zone=str(zone))
        if unsure:
            rows = ((name, each["typed"], each["model"], _local(each["at"], zone)) for name, each in unsure)
            _add_sheet(book, language, "unsure", ("pupil", "typed", "model", "date"), rows, zone=str(zone))
    return file.getvalue()


def _say(language: str, key: str, **params: str) -> str:
    return text.say(language, f"class.csv.{key}", **params)


def _title(result: Result, language: str) -> str:
    if result.due_at is None:
        return text.say(language, f"game.{result.game}.name" if result.game else "class.race")
    task = text.say(language, f"game.{result.game}.name" if result.game else "class.homework.puzzles")
    return text.say(language, "class.homework.named", task=result.title or task)


def _status(line: Line, language: str) -> str:
    return text.say(language, f"class.status.{line.status}")


def _practice_cells(tally: Tally) -> tuple[Cell, Cell, Cell]:
    found = ((item, count) for key, count in tally.words if (item := find_word(key)))
    words = (item.french + (f" ({count})" if count > 1 else "") for item, count in found)
    # Neither a comma nor a semicolon, which a spreadsheet in the other language would cut at.
    return tally.sentences, tally.right if tally.marked else None, " / ".join(words) or None


def _result_rows(results: Iterable[Result], language: str, zone: Zone) -> Iterator[Sequence[Cell]]:
    yes, no, with_bot = (_say(language, key) for key in ("yes", "no", "with_bot"))
    for result in results:
        title, date = _title(result, language), _local(result.started_at, zone)
        for line in result.lines:
            won = None if line.rank is None else no if line.rank > 1 else with_bot if line.by_bot else yes
            yield (
                *(result.number, title, line.table, line.name, line.score, line.rank, won),
                *(_status(line, language), yes if line.by_bot else no, result.best, line.seconds),
                *(line.moves, line.bot_moves, line.seat_moves, *_practice_cells(line.practice)),
                *(date, _local(line.done_at, zone), line.practice.marked),
            )


def _pupil_rows(pupils: Mapping[str, Tally]) -> Iterator[Sequence[Cell]]:
    for name in sorted(pupils, key=sort_key):
        tally = pupils[name]
        sentences, right, words = _practice_cells(tally)
        yield (
            name,
            sentences,
            right,
            tally.right / tally.marked if tally.marked else None,
            words,
            tally.marked,
        )


def _word_rows(tallies: Iterable[Tally]) -> Iterator[Sequence[Cell]]:
    for each in list_hardest_words(tallies):
        if item := find_word(each["word"]):
            yield item.french, item.meaning, each["pupils"], each["misses"]


def _local(moment: float | None, zone: Zone) -> datetime | None:
    """A cell has no time zone. Whole seconds, so that 23:59:59.9 is not shown as the next day."""
    rules = None if isinstance(zone, str) else zone
    return None if moment is None else datetime.fromtimestamp(int(moment), rules).replace(tzinfo=None)


def _homework_rows(results: Iterable[Result], language: str, zone: Zone) -> Iterator[Sequence[Cell]]:
    for result in results:
        for line in result.lines if result.due_at else ():
            who = (result.number, _title(result, language), line.name, _status(line, language))
            yield (
                *who,
                _local(result.due_at, zone),
                _local(line.done_at, zone),
                *_practice_cells(line.practice),
                line.practice.marked,
            )


def _add_sheet(
    book: Any, language: str, name: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]], **params: str
) -> None:
    sheet = book.add_worksheet(_say(language, f"sheet.{name}"))
    heads = [_say(language, column, **params) for column in columns]
    sheet.write_row(0, 0, heads, book.add_format({"bold": True, "bottom": 1, "bg_color": "#F0E7D2"}))
    # Formatted as text too, so that a name does not become a formula or a date once its cell is edited.
    as_text, as_date = (book.add_format({"num_format": form}) for form in ("@", "yyyy-mm-dd hh:mm"))
    as_share = book.add_format({"num_format": "0%"})
    widths, row = [len(head) + 2 for head in heads], 0
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                _write_text(sheet, row, column, cell, as_text)
            elif isinstance(cell, datetime):
                sheet.write_datetime(row, column, cell, as_date)
            elif cell is not None:
                sheet.write_number(row, column, cell, as_share if columns[column] == "share" else None)
            widths[column] = max(widths[column], len(str(cell)))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width + 2, _WIDEST_COLUMN))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, row, len(columns) - 1)


def _write_text(sheet: Any, row: int, column: int, words: str, style: Any) -> None:
    if words.startswith("<r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped.
        sheet.write_rich_string(row, column, words[0], words[1], words[2:], style)
    else:
        sheet.write_string(row, column, words, style)
