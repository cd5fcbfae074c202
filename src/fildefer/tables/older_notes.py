"""Works out holders from notes alone, for tables and records that do not list them.

The notes do not say who had a seat first. Where that cannot be told, the first holder has no name.
"""

from collections.abc import Sequence
from dataclasses import replace

from fildefer.tables.holders import holder_of, stand_in_level
from fildefer.tables.table import Holder, Note, Table

_CHANGES = ("joined", "opened", "bot", "reissued", "resigned")
# These notes are about whoever leaves the seat.
_DEPARTURES = ("opened", "bot", "resigned")


def with_holders(table: Table, notes: Sequence[Note]) -> Table:
    """`table`, whose seats are as they are now, with `notes` and the holders that they tell of."""
    holders = [_first_holder(table, number, notes) for number in range(len(table.seats))]
    present, credited = list(range(len(holders))), []
    for note in notes:
        if "seat" not in note:
            credited.append(note)
            continue
        seat = note["seat"]
        about = present[seat]
        if note["type"] == "resigned":
            holders[about] = replace(holders[about], has_resigned=True)
        if successor := _successor(table, holders[about], note):
            present[seat] = len(holders)
            holders.append(replace(successor, id=len(holders), since=max(note["ply"], holders[about].since)))
        if note["type"] not in _DEPARTURES:
            about = present[seat]
        if "name" in note:
            holders[about] = replace(holders[about], name=note["name"])
        credited.append({key: value for key, value in note.items() if key != "name"} | {"holder": about})
    for number, index in enumerate(present):
        last, now = holders[index], table.seats[number]
        has_resigned = now.has_resigned and not any(h.has_resigned for h in holders if h.seat == number)
        bot = now.bot or (None if now.token_hash and not now.has_resigned else last.bot)
        holders[index] = replace(
            last,
            name=now.name,
            bot=bot,
            is_open=now.is_open,
            is_stand_in=last.is_stand_in and bot is not None,
            has_resigned=last.has_resigned or has_resigned,
        )
    seats = tuple(
        replace(seat, bot=holders[index].bot, is_stand_in=holders[index].is_stand_in)
        for seat, index in zip(table.seats, present, strict=True)
    )
    return replace(table, seats=seats, holders=tuple(holders), notes=tuple(credited))


def _first_holder(table: Table, number: int, notes: Sequence[Note]) -> Holder:
    kinds = [note["type"] for note in notes if note.get("seat") == number]
    first_change = next((kind for kind in kinds if kind in _CHANGES), None)
    if first_change is None:
        return holder_of(table.seats[number], number, number, 0)
    if first_change == "joined":
        # In a class, a pupil who joins late takes over from a bot.
        bot = stand_in_level(table.game) if table.class_id else None
        return Holder(number, number, 0, bot=bot, is_open=bot is None)
    has_kept_name = not {"joined", "opened", "renamed"}.intersection(kinds)
    return Holder(number, number, 0, table.seats[number].name if has_kept_name else None)


def _successor(table: Table, before: Holder, note: Note) -> Holder | None:
    """The holder that a note brings in, if it brings one."""
    kind, fresh = note["type"], Holder(0, before.seat, 0)
    if kind in ("joined", "opened"):
        return replace(fresh, is_open=kind == "opened")
    if kind == "reissued" and (before.bot or before.is_open):
        return replace(fresh, name=before.name)
    if kind == "bot":
        is_stand_in = before.is_stand_in or not (before.bot or before.is_open)
        return replace(fresh, name=before.name, bot=note["level"], is_stand_in=is_stand_in)
    if kind == "resigned" and (note["ply"] < len(table.moves) or not table.is_over):
        return replace(fresh, name=before.name, bot=stand_in_level(table.game), is_stand_in=True)
    return None
