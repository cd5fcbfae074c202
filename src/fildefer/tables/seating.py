"""Who sits where, and a seat changing hands."""

import time
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from fildefer.core.errors import BadInput, Refusal, excerpt
from fildefer.core.game import Json, State
from fildefer.registry import AnyGame, game_of
from fildefer.tables import holders, takebacks
from fildefer.tables.keys import hash_token, new_id
from fildefer.tables.play import advanced, rolled
from fildefer.tables.table import Holder, Seat, Table

MAX_NAME = 40
# How far back a rematch names the tables before it.
MAX_EARLIER = 20


def clean_name(typed: str) -> str:
    """A name as typed, on one line. It may be empty."""
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise BadInput("seat_name_too_long", limit=MAX_NAME)
    if not is_printable(name):
        raise BadInput("seat_name_unprintable")
    return name


def is_printable(text: str) -> bool:
    """Whether text is free of control characters and lone surrogates."""
    return not any(unicodedata.category(character) in ("Cc", "Cs") for character in text)


def person(name: str, token: str) -> Seat:
    """The seat of whoever holds `token`."""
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
    own_dice: bool = False,
    class_id: str | None = None,
) -> Table:
    """A table ready for its first decision, or for the one after `moves`."""
    check_seat_count(start, seats)
    table = replace(
        Table.blank(new_id(), game_of(start), start),
        owner_hash=owner_hash,
        seats=tuple(seats),
        holders=holders.first_holders(seats),
        hints=hints,
        own_dice=own_dice,
        class_id=class_id,
        waiting_since=time.time(),
    )
    return rolled(advanced(table, moves, shown_from=len(moves)))


def check_seat_count(start: State, seats: Sequence[Seat]) -> None:
    if len(seats) != start.players:
        raise BadInput("wrong_seat_count", count=start.players)


def rematch_of(table: Table) -> Table:
    """The same people with the same tokens, and the next seat starting. A handicap moves with its person."""
    if not table.is_over:
        raise Refusal("table_not_over")
    seats = [
        replace(seat, bot=None, is_stand_in=False, has_resigned=False) if seat.has_resigned else seat
        for seat in (*table.seats[1:], table.seats[0])
    ]
    rematch = new_table(
        _rematch_start(table),
        seats,
        table.owner_hash,
        hints=table.hints,
        own_dice=table.own_dice,
        class_id=table.class_id,
    )
    earlier = (table.id, *table.earlier)[:MAX_EARLIER]
    return replace(rematch, is_fair_start=table.is_fair_start, earlier=earlier)


def _rematch_start(table: Table) -> State:
    """Of each seat's options, the fair start stays with the seat and the rest moves one seat up."""
    game, start = table.game, table.start
    options = start.options.to_data()
    fair = game.fair_start(start.players, options, start.board) if table.is_fair_start else None
    for name in game.seat_options:
        by_seat = (fair or {}).get(name, [0] * start.players)
        own = [value - kept for value, kept in zip(options[name], by_seat, strict=True)]
        options[name] = [kept + value for kept, value in zip(by_seat, (*own[1:], own[0]), strict=True)]
    try:
        moved: State = game.start(start.players, options, start.board)
    except BadInput:  # A sum is out of the option's range.
        return start
    return moved


def without_rematch(table: Table, deleted_id: str) -> Table:
    """The table once its rematch has been deleted."""
    return replace(table, rematch=None) if table.rematch == deleted_id else table


def standing(table: Table, token: str) -> Json:
    """The seat that a token plays and whether it is the owner's. Refuses a token that is neither."""
    if table.is_owner(token):
        return {"seat": table.seat_with(hash_token(token)), "is_owner": True}
    return {"seat": table.seat_of(token), "is_owner": False}


def check_owner(table: Table, token: str) -> None:
    """Refuse any token but that of the table's creator."""
    if not table.is_owner(token):
        raise Refusal("wrong_token")


def check_may_rematch(table: Table, token: str) -> None:
    """Refuse a token that may not ask for a rematch."""
    _check_may_change(table, 0 if table.is_owner(token) else table.seat_of(token), token)


def join(table: Table, token: str, name: str, wanted: int | None = None) -> Table:
    """Seat a guest. The browser makes the token, so a retried join finds the same seat."""
    guest = person(name, token)
    if table.seat_with(hash_token(token)) is not None:
        return table
    free = [number for number, seat in enumerate(table.seats) if seat.is_open and wanted in (None, number)]
    if not free or table.is_over:
        raise Refusal("table_full" if wanted is None else "seat_taken")
    return holders.handed_over(table, free[0], guest).noting("joined", seat=free[0])


def rename(table: Table, token: str, number: int, name: str) -> Table:
    """Change a seat's name, in the past too, unless someone else may have taken the seat with a new link."""
    _check_may_change(table, number, token)
    seat = table.seats[number]
    if seat.is_open:
        raise Refusal("seat_is_open")
    if clean_name(name) == (seat.name or ""):
        return table
    # A stand-in that is given a name is a bot like any other, but a resigned seat stays its person's.
    renamed = replace(seat, name=clean_name(name), is_stand_in=seat.is_stand_in and seat.has_resigned)
    if seat.is_person and not table.is_over and _has_new_link(table, number):
        return holders.handed_over(table, number, renamed).noting("renamed", seat=number)
    if seat.has_resigned and (resigner := holders.replaced_person(table, number)):
        table = holders.amended(table, resigner.id, name=renamed.name)
    table = holders.amended(
        table, table.holder(number).id, name=renamed.name, is_stand_in=renamed.is_stand_in
    )
    return table.with_seat(number, renamed).noting("renamed", seat=number)


def reissue(table: Table, token: str, number: int, new_token: str) -> Table:
    """Give a seat to the holder of `new_token`, from a person or a bot. The seat's old token dies."""
    token_hash = hash_token(new_token)
    if table.seat_with(token_hash) == number:
        return table  # A retry, whose `token` may be the one that died.
    _check_may_change(table, number, token)
    if table.seat_with(token_hash) is not None:
        raise Refusal("seat_taken")
    seat = table.seats[number]
    if seat.token_hash:
        table = table.with_seat(number, replace(seat, token_hash=token_hash))
    else:
        _check_still_playing(table, number)
        returning = holders.replaced_person(table, number) if seat.is_stand_in else None
        table = holders.handed_over(table, number, Seat(seat.name or "", token_hash=token_hash), returning)
    return table.noting("reissued", seat=number)


def hand_to_bot(
    table: Table, token: str, number: int, level: str, outside_bots: Collection[str] = ()
) -> Table:
    """Let a bot play a seat. A person's token dies."""
    _check_may_change(table, number, token)
    check_level(table.game, level, outside_bots)
    _check_still_playing(table, number)
    seat = table.seats[number]
    if seat.bot == level:
        return table
    return _vacated(table, number, Seat(seat.name, level, is_stand_in=seat.is_person or seat.is_stand_in))


def reopen(table: Table, token: str, number: int) -> Table:
    """Free a seat for a guest."""
    _check_may_change(table, number, token)
    _check_still_playing(table, number)
    return table if table.seats[number].is_open else _vacated(table, number, Seat())


def reseat(table: Table, seats: Sequence[Seat], names: Mapping[int, str]) -> Table:
    """A class's table with the seats that its class wants, and each pupil called as in `names`, by id.

    Gives back `table` itself if nothing changes.
    """
    before = table
    for number, seat in enumerate(seats):
        wanted = _as_it_ended(table.seats[number], seat, names) if table.is_over else seat
        if wanted != table.seats[number]:
            table = _reseated(table, number, wanted)
    named = tuple(_named_as_in_class(holder, names) for holder in table.holders)
    if table is before and named == table.holders:
        return before
    return takebacks.resolved(replace(table, holders=named))


def _as_it_ended(was: Seat, seat: Seat, names: Mapping[int, str]) -> Seat:
    """A finished game's seat follows its pupil's name and token, but does not change hands."""
    if bool(was.bot) == bool(seat.bot):
        return replace(seat, bot=was.bot)
    pupil = seat.pupil if was.pupil is None else was.pupil
    name = was.name and (names.get(pupil, "") if pupil is not None else "")
    return replace(was, name=name, token_hash=None if was.bot else "", pupil=pupil, card_hash=None)


def _reseated(table: Table, number: int, seat: Seat) -> Table:
    was = table.seats[number]
    is_same = was.token_hash == seat.token_hash or (was.pupil is not None and was.pupil == seat.pupil)
    if table.is_over or (was.bot == seat.bot and is_same):
        if was.pupil is None and (
            seat.is_person or seat.is_stand_in
        ):  # Stored before seats knew their pupils.
            table = holders.amended(table, table.holder(number).id, pupil=seat.pupil)
        return table.with_seat(number, seat)
    if seat.bot:
        return _vacated(table, number, seat)
    own = (each for each in table.holders if (each.seat, each.pupil, each.bot) == (number, seat.pupil, None))
    returning = None if seat.pupil is None else next(own, None)
    return holders.handed_over(table, number, seat, returning).noting("joined", seat=number)


def _named_as_in_class(holder: Holder, names: Mapping[int, str]) -> Holder:
    """A name that the teacher has struck out must not live on in the log."""
    pupil = holder.pupil
    if pupil is None and holder.name:
        pupil = next((pupil for pupil, name in names.items() if name == holder.name), None)
        return replace(holder, pupil=pupil, name="" if pupil is None else holder.name)
    return holder if pupil is None else replace(holder, name=names.get(pupil, ""))


def _vacated(table: Table, number: int, seat: Seat) -> Table:
    """The table with a bot or nobody in a seat. The note is about whoever left."""
    table = (
        table.noting("bot", seat=number, level=seat.bot) if seat.bot else table.noting("opened", seat=number)
    )
    return takebacks.resolved(holders.handed_over(table, number, seat))


def _has_new_link(table: Table, number: int) -> bool:
    """Whether the seat has been reissued since it was last given a name."""
    kinds = (note["type"] for note in reversed(table.notes) if note.get("seat") == number)
    return next((kind for kind in kinds if kind in ("reissued", "renamed", "joined")), None) == "reissued"


def _check_may_change(table: Table, number: int, token: str) -> None:
    """A seat may be changed by the table's owner and, except in a class, by whoever sits there."""
    if not table.is_owner(token) and (table.seat_of(token) != number or table.class_id):
        raise Refusal("wrong_token")
    if not 0 <= number < len(table.seats):
        raise Refusal("no_such_seat", seat=excerpt(number))


def _check_still_playing(table: Table, number: int) -> None:
    if table.is_over:
        raise Refusal("game_over")
    if table.seats[number].has_resigned:
        raise Refusal("seat_resigned")
