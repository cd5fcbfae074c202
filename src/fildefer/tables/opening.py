"""A record seen as a table that is stored nowhere, so that the same page can show it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeGuard

from fildefer.record import Record
from fildefer.tables.play import advanced
from fildefer.tables.table import MAX_NOTES, Note, Seat, Table

# A record's notes may hold anything, so only those that a table could have written are shown.
_NOTE_FIELDS: dict[str, dict[str, type]] = {
    "joined": {"seat": int, "name": str},
    "renamed": {"seat": int, "name": str},
    "reissued": {"seat": int},
    "opened": {"seat": int},
    "bot": {"seat": int, "level": str},
    "bot_failed": {"seat": int},
    "hint": {"seat": int},
    "takeback": {"seat": int, "moves": int},
    "resigned": {"seat": int},
    "paused": {},
    "resumed": {},
    "stopping": {},
    "cut_short": {},
    "verdict": {},
}


def table_of(record: Record, shown_from: int | None = None) -> Table:
    """Its latest steps are those past ply `shown_from`; by default there are none."""
    seats = tuple(
        Seat(name, token_hash="", has_resigned=number in record.resigned)
        for number, name in enumerate(record.players)
    )
    start, plies = record.start, len(record.moves)
    table = Table("", record.game, start, "", seats, (start,))
    table = advanced(table, record.moves, plies if shown_from is None else shown_from)
    notes = [note for note in record.notes if _is_sound(note, table)][-MAX_NOTES:]
    return replace(
        table,
        version=plies,
        revision=plies,
        cut_short=record.cut_short,
        notes=tuple(note for note in notes if note["type"] != "verdict"),
        verdicts=tuple(_verdicts(notes, table)),
    )


def _is_sound(note: object, table: Table) -> TypeGuard[Note]:
    if not isinstance(note, dict) or str(note.get("type")) not in _NOTE_FIELDS:
        return False
    fields = {"ply": int} | _NOTE_FIELDS[note["type"]]
    if any(type(note.get(name)) is not kind for name, kind in fields.items()):
        return False
    return note["ply"] in range(len(table.moves) + 1) and note.get("seat", 0) in range(len(table.seats))


def _verdicts(notes: list[Note], table: Table) -> Iterable[Note]:
    by_ply = {note["ply"]: note for note in notes if note["type"] == "verdict"}
    return [by_ply[ply] for ply in table.verdicts_due if ply in by_ply]
