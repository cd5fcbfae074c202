"""What earlier releases did not store with a table or a record, worked out as it is read."""

from collections.abc import Sequence
from dataclasses import replace

from fildefer.core.game import Json
from fildefer.tables.keys import derive_person
from fildefer.tables.laying import has_fair_start
from fildefer.tables.table import Holder, Note, Table, stand_in_level

_CHANGES = ("joined", "opened", "bot", "reissued", "resigned")
# These notes are about whoever leaves the seat.
_DEPARTURES = ("opened", "bot", "resigned")


def upgrade_seat(stored: Json) -> Json:
    """A seat once had no second token, and then only that of one card."""
    others = {"other_hashes": [stored["card_hash"]] if stored.get("card_hash") else []}
    return others | {name: value for name, value in stored.items() if name != "card_hash"}


def upgrade_table(table: Table, progress: Json) -> Table:
    """`table`, which was read from `progress`, with all that today's tables have."""
    if "holders" not in progress:
        table = _upgrade_first_format(table, progress["verdicts"])
    return table if "person" in progress["seats"][0] else add_people(table)


def add_people(table: Table) -> Table:
    """Give each holder a `person`. It comes from their token if they have one, so that rematches agree."""
    last_ids = {holder.seat: holder.id for holder in table.holders if holder.is_person}
    hashes = {holder_id: table.seats[seat].token_hash for seat, holder_id in last_ids.items()}
    holders, latest = [], {}
    for holder in table.holders:
        if holder.pupil is not None:
            latest[holder.seat] = derive_person(f"{table.class_id} {holder.pupil}")
        elif holder.is_person or (holder.is_stand_in and holder.seat not in latest):
            latest[holder.seat] = derive_person(hashes.get(holder.id) or f"{table.id} {holder.id}")
        is_somebody = holder.is_person or holder.is_stand_in
        holders.append(replace(holder, person=latest.get(holder.seat) if is_somebody else None))
    table = replace(table, holders=tuple(holders))
    seats = (replace(seat, person=table.holder(number).person) for number, seat in enumerate(table.seats))
    return replace(table, seats=tuple(seats))


def _upgrade_first_format(table: Table, verdicts: list[Json]) -> Table:
    """It had no holders, its notes had no numbers, and its verdicts were kept apart."""
    table = add_holders(table, table.notes)
    given = [{"type": "verdict", **each, "holders": table.last_movers(each["ply"])} for each in verdicts]
    notes = sorted([*given, *table.notes], key=lambda note: note["ply"])
    # A resigned seat whose note has been dropped still needs its bot.
    seats = tuple(
        replace(seat, bot=stand_in_level(table.game), is_stand_in=True)
        if seat.has_resigned and not table.is_over
        else seat
        for seat in table.seats
    )
    return replace(
        table,
        seats=seats,
        waiting_since=table.updated_at,
        notes=tuple(note | {"number": number} for number, note in enumerate(notes, 1)),
        is_fair_start=has_fair_start(table.game, table.start),
    )


def add_holders(table: Table, notes: Sequence[Note]) -> Table:
    """`table`, whose seats are as they are now, with `notes` and the holders that they tell of.

    The notes do not say who had a seat first. Where that cannot be told, the first holder has no name.
    """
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
        return Holder.of(table.seats[number], number, number, 0)
    if first_change == "joined":
        # In a class, whoever joined took over from a bot or from a pupil, and nothing says which.
        return Holder(number, number, 0, is_open=not table.class_id)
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
