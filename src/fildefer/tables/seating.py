"""Laying a table, and who sits where."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace

from fildefer.errors import BadInput, Refusal, excerpt
from fildefer.game import State
from fildefer.registry import AnyGame, game_of
from fildefer.tables import takebacks
from fildefer.tables.keys import hash_token, new_id
from fildefer.tables.play import advanced, rolled
from fildefer.tables.table import Seat, Table

MAX_NAME = 40


def clean_name(typed: str) -> str:
    """A name as typed, on one line. It may be empty."""
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise BadInput("seat_name_too_long", limit=MAX_NAME)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise BadInput("seat_name_unprintable")
    return name


def person(name: str, token: str) -> Seat:
    return Seat(name=clean_name(name), token_hash=hash_token(token))


def check_level(game: AnyGame, level: str, outside_bots: Collection[str] = ()) -> str:
    """Only a level of the game or a bot named on the command line: never code that a request names."""
    if level not in game.levels and level not in outside_bots:
        raise BadInput("unknown_level", name=excerpt(level), known=[*game.levels, *outside_bots])
    return level


def new_table(
    start: State,
    seats: Sequence[Seat],
    owner_hash: str,
    *,
    moves: Sequence[str] = (),
    hints: bool = False,
    class_id: str | None = None,
) -> Table:
    """A table ready for its first decision, or for the one after `moves`."""
    if len(seats) != start.players:
        raise BadInput("wrong_seat_count", count=start.players)
    table = Table(
        new_id(), game_of(start), start, owner_hash, tuple(seats), (start,), hints=hints, class_id=class_id
    )
    return rolled(advanced(table, moves, shown_from=len(moves)))


def rematch_of(table: Table) -> Table:
    """The same people with the same tokens, and the next seat starting."""
    if not table.is_over:
        raise Refusal("table_not_over")
    seats = [replace(seat, has_resigned=False) for seat in (*table.seats[1:], table.seats[0])]
    return new_table(table.start, seats, table.owner_hash, hints=table.hints, class_id=table.class_id)


def check_keeper(table: Table, number: int, token: str) -> None:
    """A seat is in the hands of the table's creator and, except in a class, of whoever sits there."""
    if not table.is_owner(token) and (table.seat_of(token) != number or table.class_id):
        raise Refusal("wrong_token")
    if not 0 <= number < len(table.seats):
        raise Refusal("no_such_seat", seat=number)


def check_may_rematch(table: Table, token: str) -> None:
    check_keeper(table, 0 if table.is_owner(token) else table.seat_of(token), token)


def join(table: Table, guest: Seat, wanted: int | None = None) -> Table:
    free = [number for number, seat in enumerate(table.seats) if seat.is_open and wanted in (None, number)]
    if not free or table.is_over:
        raise Refusal("table_full" if wanted is None else "seat_taken")
    return table.with_seat(free[0], guest).noting("joined", seat=free[0], name=guest.name)


def rename(table: Table, number: int, name: str) -> Table:
    seat = table.seats[number]
    if seat.is_open:
        raise Refusal("seat_is_open")
    renamed = replace(seat, name=clean_name(name))
    if renamed == seat:
        return table
    return table.with_seat(number, renamed).noting("renamed", seat=number, name=renamed.name)


def reissue(table: Table, number: int, token_hash: str) -> Table:
    """Give the seat to the holder of a new token, from a person or a bot. The old token dies."""
    seat = replace(table.seats[number], bot=None, token_hash=token_hash)
    return table.with_seat(number, seat).noting("reissued", seat=number)


def hand_to_bot(table: Table, number: int, level: str) -> Table:
    seat = replace(_still_playing(table, number), bot=level, token_hash=None)
    return takebacks.settled(table.with_seat(number, seat).noting("bot", seat=number, level=level))


def reopen(table: Table, number: int) -> Table:
    if _still_playing(table, number).is_open:
        return table
    return takebacks.settled(table.with_seat(number, Seat()).noting("opened", seat=number))


def _still_playing(table: Table, number: int) -> Seat:
    if table.is_over:
        raise Refusal("game_over")
    if table.seats[number].has_resigned:
        raise Refusal("seat_resigned")
    return table.seats[number]
