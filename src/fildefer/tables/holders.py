"""Who held each seat at each move, so that no move is credited to someone who did not make it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from fildefer.registry import AnyGame
from fildefer.tables.table import Holder, Seat, Table


def holder_of(seat: Seat, holder_id: int, number: int, since: int) -> Holder:
    """Whoever is in `seat`, as the holder of seat `number`."""
    return Holder(
        holder_id, number, since, seat.name, seat.bot, seat.is_open, seat.is_stand_in, pupil=seat.pupil
    )


def first_holders(seats: Sequence[Seat]) -> tuple[Holder, ...]:
    return tuple(holder_of(seat, number, number, 0) for number, seat in enumerate(seats))


def stand_in_level(game: AnyGame) -> str:
    """The level of a bot that takes a seat when nobody has chosen one."""
    return game.levels[:2][-1]


def handed_over(table: Table, number: int, seat: Seat, returning: Holder | None = None) -> Table:
    """The table with a new holder in a seat from the next move on, or with one who is `returning`."""
    holder_id = returning.id if returning else 1 + max(holder.id for holder in table.holders)
    holder = holder_of(seat, holder_id, number, len(table.moves))
    table = replace(table.with_seat(number, seat), holders=(*table.holders, holder))
    if number == table.to_move:
        table = replace(table, waiting_since=time.time())
    # A holder who saw no move and is in no note is dropped, which bounds the list.
    mentioned = {note.get("holder") for note in table.notes}
    kept = (each for each, until in _spans(table) if each.since != until or each.id in mentioned)
    return replace(table, holders=tuple(kept))


def amended(table: Table, holder_id: int, **changes: Any) -> Table:
    """The table with some facts about one holder changed, for the past too."""
    holders = (replace(each, **changes) if each.id == holder_id else each for each in table.holders)
    return replace(table, holders=tuple(holders))


def replaced_person(table: Table, number: int) -> Holder | None:
    """The last person who held a seat."""
    held = (each for each in reversed(table.holders) if each.seat == number)
    return next((each for each in held if not each.bot and not each.is_open), None)


def move_counts(table: Table) -> list[int]:
    """How many moves each of `table.holders` made."""
    return [table.movers.count(holder.seat, holder.since, until) for holder, until in _spans(table)]


def shares(table: Table) -> dict[int, tuple[Holder, int]]:
    """By id, each holder who has moved, with all the moves that they made."""
    found: dict[int, tuple[Holder, int]] = {}
    for holder, count in zip(table.holders, move_counts(table), strict=True):
        if count:
            found[holder.id] = (holder, count + found.get(holder.id, (holder, 0))[1])
    return found


def last_movers(table: Table, ply: int) -> list[int]:
    """For each seat, the id of the holder who made its last move among the first `ply`."""
    plies = (table.movers.rfind(seat, 0, ply) + 1 or ply for seat in range(len(table.seats)))
    return [table.holder(seat, last).id for seat, last in enumerate(plies)]


def _spans(table: Table) -> Iterator[tuple[Holder, int | None]]:
    """Each holder, with the ply at which the next one came: None for those who hold a seat now."""
    following: dict[int, int] = {}
    spans = []
    for holder in reversed(table.holders):
        spans.append((holder, following.get(holder.seat)))
        following[holder.seat] = holder.since
    return reversed(spans)
