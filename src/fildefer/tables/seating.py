"""Who sits where, and a seat changing hands."""

import time
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from fildefer.core.errors import BadInput, Refusal, excerpt
from fildefer.core.game import State
from fildefer.registry import AnyGame, game_of
from fildefer.tables import takebacks
from fildefer.tables.keys import derive_person, hash_token, new_id
from fildefer.tables.play import advance, roll_if_due
from fildefer.tables.table import Holder, Seat, Table, first_holders

MAX_NAME = 40

Who = TypeVar("Who", Seat, Holder)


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
    """The seat of a newcomer who holds `token`."""
    token_hash = hash_token(token)
    return Seat(name=clean_name(name), token_hash=token_hash, person=derive_person(token_hash))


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
    correspondence: str | None = None,
) -> Table:
    """A table ready for its first decision, or for the one after `moves`."""
    check_seat_count(start, seats)
    seats = [_identify_pupil(seat, class_id) for seat in seats]
    table = replace(
        Table.blank(new_id(), game_of(start), start),
        owner_hash=owner_hash,
        seats=tuple(seats),
        holders=first_holders(seats),
        hints=hints,
        own_dice=own_dice,
        class_id=class_id,
        correspondence=correspondence,
        waiting_since=time.time(),
    )
    return roll_if_due(advance(table, moves, shown_from=len(moves)))


def check_seat_count(start: State, seats: Sequence[Seat]) -> None:
    if len(seats) != start.players:
        raise BadInput("wrong_seat_count", count=start.players)


def join(
    table: Table, token: str, name: str, wanted: int | None = None, is_back: bool | None = None, by: str = ""
) -> Table:
    """Seat a guest. The browser makes the token, so a retried join finds the same seat.

    `is_back` says whether they are the person who last held that seat. If they were not asked, their name
    decides. With the owner's token as `by`, the `wanted` seat may be a bot's.
    """
    guest = person(name, token)
    if table.seat_with(hash_token(token)) is not None:
        return table
    free = [number for number, seat in enumerate(table.seats) if seat.is_open and wanted in (None, number)]
    if not free and wanted is not None and table.is_owner(by):
        _check_may_change(table, wanted, by)
        _check_still_playing(table, wanted)
        free = [wanted] if table.seats[wanted].bot else []
    if not free or table.is_over:
        raise Refusal("table_full" if wanted is None else "seat_taken")
    left = {number: former for number in free if (former := table.last_person(number))}
    if is_back is None:
        left = {n: each for n, each in left.items() if guest.name and _fold(each.name) == _fold(guest.name)}
    if left and is_back is not False:
        number, former = next(iter(left.items()))
        guest = replace(guest, person=former.person, name=guest.name or former.name or "")
    else:
        number = free[0]
    return table.hand_over(number, guest).with_note("joined", seat=number)


def _fold(name: str | None) -> str:
    return unicodedata.normalize("NFC", name or "").casefold()


def rename(table: Table, token: str, number: int, name: str) -> Table:
    """Change the name of whoever holds a seat, in the past too."""
    _check_may_change(table, number, token)
    seat, name = table.seats[number], clean_name(name)
    if seat.is_open:
        raise Refusal("seat_is_open")
    if name == (seat.name or ""):
        return table
    if seat.person:
        table = table.with_name(seat.person, name)
    else:
        table = table.with_seat(number, replace(seat, name=name)).amend_holder(
            table.holder(number).id, name=name
        )
    return table.with_note("renamed", seat=number)


def reissue(table: Table, token: str, number: int, new_token: str) -> Table:
    """Give the person in a seat a new token. Their old one dies."""
    token_hash = hash_token(new_token)
    if table.seat_with(token_hash) == number:
        return table  # A retry, whose `token` may be the one that died.
    _check_may_change(table, number, token)
    if table.seat_with(token_hash) is not None:
        raise Refusal("seat_taken")
    seat = table.seats[number]
    if seat.token_hash is None:
        raise Refusal("seat_has_nobody")
    return table.with_seat(number, replace(seat, token_hash=token_hash)).with_note("reissued", seat=number)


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
    is_stand_in = seat.is_person or seat.is_stand_in
    return _vacate(table, number, Seat(seat.name, level, is_stand_in=is_stand_in, person=seat.person))


def reopen(table: Table, token: str, number: int) -> Table:
    """Free a seat for a guest."""
    _check_may_change(table, number, token)
    _check_still_playing(table, number)
    return table if table.seats[number].is_open else _vacate(table, number, Seat())


def reseat(table: Table, seats: Sequence[Seat], names: Mapping[int, str]) -> Table:
    """A class's table with the seats that its class wants, and each pupil called as in `names`, by id.

    Gives back `table` itself if nothing changes.
    """
    before = table
    for number, seat in enumerate(seats):
        wanted = _keep_finisher(table.seats[number], seat, names) if table.is_over else seat
        if (wanted := _identify_pupil(wanted, table.class_id)) != table.seats[number]:
            table = _seat_pupil(table, number, wanted)
    named = tuple(_identify_pupil(_name_as_in_class(each, names), table.class_id) for each in table.holders)
    if table is before and named == table.holders:
        return before
    return takebacks.settle(replace(table, holders=named))


def _identify_pupil(who: Who, class_id: str | None) -> Who:
    """A pupil is the same person at every table of their class."""
    return who if who.pupil is None else replace(who, person=derive_person(f"{class_id} {who.pupil}"))


def _keep_finisher(was: Seat, seat: Seat, names: Mapping[int, str]) -> Seat:
    """A finished game's seat follows its pupil's name and token, but does not change hands."""
    if bool(was.bot) == bool(seat.bot):
        return replace(seat, bot=was.bot)
    pupil = seat.pupil if was.pupil is None else was.pupil
    name = was.name and (names.get(pupil, "") if pupil is not None else "")
    return replace(was, name=name, token_hash=None if was.bot else "", pupil=pupil, other_hashes=())


def _seat_pupil(table: Table, number: int, seat: Seat) -> Table:
    was = table.seats[number]
    is_same = was.token_hash == seat.token_hash or (was.pupil is not None and was.pupil == seat.pupil)
    if table.is_over or (was.bot == seat.bot and is_same):
        if was.pupil is None and seat.pupil is not None:  # Stored before seats knew their pupils.
            table = table.amend_holder(table.holder(number).id, pupil=seat.pupil)
        return table.with_seat(number, seat)
    if seat.bot:
        return _vacate(table, number, seat)
    return table.hand_over(number, seat).with_note("joined", seat=number)


def _name_as_in_class(holder: Holder, names: Mapping[int, str]) -> Holder:
    """A name that the teacher has struck out must not live on in the log."""
    pupil = holder.pupil
    if pupil is None and holder.name:
        pupil = next((pupil for pupil, name in names.items() if name == holder.name), None)
        return replace(holder, pupil=pupil, name="" if pupil is None else holder.name)
    return holder if pupil is None else replace(holder, name=names.get(pupil, ""))


def _vacate(table: Table, number: int, seat: Seat) -> Table:
    """The table with a bot or nobody in a seat. The note is about whoever left."""
    kind, details = ("bot", {"level": seat.bot}) if seat.bot else ("opened", {})
    return takebacks.settle(table.with_note(kind, seat=number, **details).hand_over(number, seat))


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
