"""A table as a record, and a record as a table that is stored nowhere, so that one page shows both."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import TypeGuard

from fildefer import text
from fildefer.core.game import Json
from fildefer.record import Record
from fildefer.tables import upgrades
from fildefer.tables.play import advance
from fildefer.tables.seating import is_printable
from fildefer.tables.table import LASTING_NOTES, Holder, Note, Seat, Table, trim_notes

# A record's notes may hold anything, so only those that a table could have written are read.
_NOTE_FIELDS: dict[str, dict[str, type]] = {
    "joined": {"seat": int, "name": str},
    "renamed": {"seat": int, "name": str},
    "reissued": {"seat": int},
    "moved": {"seat": int},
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
    "laid": {"hints": bool, "own_dice": bool},
}
_HOLDER_FIELDS = {"name": str, "bot": str, "is_open": bool, "is_stand_in": bool, "has_resigned": bool}
MAX_HOLDERS = 1000
_MOST_FIELDS = 12
_LONGEST_NAME = 200
_LONGEST_TEXT = 4000
_LARGEST_NUMBER = 10**9


def record_of(table: Table, language: str) -> Record:
    """The game so far. Seats with no name are named in `language`."""
    players = tuple(_player_name(table, number, language) for number in range(len(table.seats)))
    # `players` alone tells of seats that one person held throughout.
    is_plain = len(table.holders) == len(players) and all(each.is_person for each in table.holders)
    listed = () if is_plain else tuple(_holder_entry(holder, players) for holder in table.holders)
    names = {holder.id: holder.name or "" for holder in table.holders}
    left_out = ("number", "holders", "holder") if is_plain else ("number", "holders")
    notes = tuple(
        {key: value for key, value in note.items() if key not in left_out}
        | ({"name": names[note["holder"]]} if "name" in _NOTE_FIELDS.get(note["type"], ()) else {})
        for note in table.notes
    )
    if table.hints or table.own_dice:
        notes = ({"type": "laid", "ply": 0, "hints": table.hints, "own_dice": table.own_dice}, *notes)
    return Record.unchecked(
        table.start,
        players,
        table.moves,
        cut_short=table.cut_short,
        resigned=tuple(sorted(table.forfeits)),
        notes=notes,
        holders=listed,
    )


def table_of(record: Record) -> Table:
    """The table that a record tells of."""
    moves = record.moves
    table = replace(
        advance(Table.blank("", record.game, record.start), moves, shown_from=len(moves)),
        seats=tuple(
            Seat(name, token_hash="", has_resigned=number in record.resigned)
            for number, name in enumerate(record.players)
        ),
        version=len(moves),
        revision=len(moves),
        cut_short=record.cut_short,
    )
    sound = [
        _keep_known_fields(note) for note in map(_with_whole_numbers, record.notes) if _is_sound(note, record)
    ]
    aids = next((note for note in sound if note["type"] == "laid"), {})
    hints = aids.get("hints", any(note["type"] == "hint" for note in sound))
    table = replace(table, hints=hints, own_dice=aids.get("own_dice", False))
    told = [note for note in sound if note["type"] != "laid"]
    notes = list(trim_notes(list(_drop_repeats(told, table.verdicts_due, record.resigned))))
    if listed := _read_holders(record):
        seats = {holder.id: holder.seat for holder in listed}
        notes = [
            {key: value for key, value in note.items() if key != "name"}
            for note in notes
            if "seat" not in note or seats.get(note.get("holder", -1)) == note["seat"]
        ]
        table = replace(table, holders=listed, notes=tuple(notes))
    else:
        table = upgrades.add_holders(table, notes)
    return upgrades.add_people(_seat_holders(table, record))


def _seat_holders(table: Table, record: Record) -> Table:
    """Seat the last holders, and number the notes."""
    seats = []
    for number in range(len(table.seats)):
        last = table.holder(number)
        has_resigned = number in record.resigned and (not last.is_open or number in table.movers)
        seats.append(
            Seat(last.name, last.bot, "" if last.is_person else None, has_resigned, last.is_stand_in)
        )
    notes = [
        note | {"holders": table.last_movers(note["ply"])} if note["type"] == "verdict" else note
        for note in table.notes
    ]
    given = {note["ply"] for note in notes if note["type"] == "verdict"}
    return replace(
        table,
        seats=tuple(seats),
        notes=tuple(note | {"number": number} for number, note in enumerate(notes, 1)),
        verdicts_due=tuple(due for due in table.verdicts_due if due not in given),
    )


def _player_name(table: Table, number: int, language: str) -> str:
    seat, holder = table.seats[number], table.holder(number)
    name = seat.name or text.say(language, "server.seat_name", number=number + 1)
    if seat.has_resigned or not seat.bot:
        return name
    if seat.is_stand_in:
        has_moved = holder.id in table.shares()
        return text.say(language, "server.stand_in_name", name=name) if has_moved else name
    if seat.name or seat.bot not in table.game.levels:
        return seat.name or seat.bot
    return text.say(language, "server.bot_name", level=text.say(language, f"level.{seat.bot}"))


def _holder_entry(holder: Holder, players: Sequence[str]) -> Json:
    """A name that is in `players` is not repeated, so that changing it there changes it throughout."""
    facts = {key: value for key, value in asdict(holder).items() if key in _HOLDER_FIELDS and value}
    entry = {"id": holder.id, "seat": holder.seat, "since": holder.since, "name": ""} | facts
    if holder.name == players[holder.seat]:
        del entry["name"]
    return entry


def _read_holders(record: Record) -> tuple[Holder, ...]:
    """A record's holders; none unless all are sound and they account for every seat, in order."""
    listed = []
    reached: dict[int, int] = {}
    for entry in map(_with_whole_numbers, record.holders):
        if not _has_fields(entry, {"id": int, "seat": int, "since": int}, record):
            return ()
        seat, since = entry["seat"], entry["since"]
        if not (reached[seat] <= since <= len(record.moves) if seat in reached else since == 0):
            return ()
        reached[seat] = since
        facts = {key: entry[key] for key, kind in _HOLDER_FIELDS.items() if type(entry.get(key)) is kind}
        facts["name"] = facts.get("name", record.players[seat]) or None
        listed.append(Holder(entry["id"], seat, since, **facts))
    return tuple(listed) if len(reached) == len(record.players) and len(listed) <= MAX_HOLDERS else ()


def _drop_repeats(notes: list[Note], verdict_plies: Sequence[int], resigned: Sequence[int]) -> Iterator[Note]:
    """The notes to show: at most one verdict a round, and one resignation for each resigned seat."""
    awaited = {("verdict", ply) for ply in verdict_plies} | {("resigned", seat) for seat in resigned}
    for note in notes:
        key = (note["type"], note["seat" if note["type"] == "resigned" else "ply"])
        if key in awaited or note["type"] not in LASTING_NOTES:
            awaited.discard(key)
            yield note


def _with_whole_numbers(entry: object) -> object:
    """Some programs write 3 as 3.0."""
    if not isinstance(entry, dict):
        return entry
    return {
        key: int(value) if type(value) is float and value.is_integer() else value
        for key, value in entry.items()
    }


def _is_sound(note: object, record: Record) -> TypeGuard[Note]:
    fields = _NOTE_FIELDS.get(str(note.get("type"))) if isinstance(note, dict) else None
    if fields is None or not _has_fields(note, {"ply": int} | fields, record):
        return False
    return note["ply"] in range(len(record.moves) + 1)


def _has_fields(entry: object, fields: dict[str, type], record: Record) -> TypeGuard[Json]:
    """Whether `entry` is a small flat object with these fields, and any seat in it is one of the record's."""
    return (
        isinstance(entry, dict)
        and len(entry) <= _MOST_FIELDS
        and all(map(_is_small, (*entry, *entry.values())))
        and all(type(entry.get(name)) is kind for name, kind in fields.items())
        and all(len(str(entry.get(name))) <= _LONGEST_NAME for name in ("name", "level", "bot"))
        and entry.get("seat", 0) in range(len(record.players))
    )


def _is_small(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_TEXT and is_printable(value)
    return value is None or (isinstance(value, int | float) and abs(value) <= _LARGEST_NUMBER)


def _keep_known_fields(note: Note) -> Note:
    """A verdict's fields are its game's own, and it is about no seat."""
    if note["type"] == "verdict":
        return {key: value for key, value in note.items() if key not in ("seat", "holder", "name")}
    fields = _NOTE_FIELDS[note["type"]]
    known = ("type", "ply", *fields, *(["holder"] if "seat" in fields else []))
    known += ("roll",) if note["type"] == "takeback" and isinstance(note.get("roll"), str) else ()
    return {key: note[key] for key in known if key in note}
