"""Laying a table: a new game, a rematch, or a game that goes on from a record or from another table."""

import json
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NotRequired, TypedDict

from fildefer.core.errors import BadInput, Refusal, excerpt
from fildefer.core.game import State
from fildefer.core.operations import Short
from fildefer.registry import AnyGame, game_named
from fildefer.tables import seating, work
from fildefer.tables.keys import (
    derive_copy_id,
    derive_id,
    derive_person,
    derive_token,
    hash_token,
    own_or_new_token,
)
from fildefer.tables.play import advance, roll_if_due
from fildefer.tables.table import Seat, Table

# How far back a rematch names the tables before it.
MAX_EARLIER = 20


class SeatOrder(TypedDict):
    """A person (`name`), a bot (`bot`, with a `name` if wished) or a seat for a guest (`open`)."""

    name: NotRequired[str | None]
    bot: NotRequired[Short | None]
    open: NotRequired[bool]
    by_message: NotRequired[bool]  # On the static site, for a person on another device.


class NewTable(TypedDict):
    id: str
    tokens: list[str | None]  # For each seat that a person was named for.
    owner_token: str


def lay(
    request: Mapping[str, Any], outside_bots: Collection[str] = (), past: Table | None = None
) -> tuple[Table, NewTable]:
    """A new table, which goes on from `past` if that is given, and its tokens.

    The id and the seats' tokens are derived from the whole request, so a retry that brings the same
    `owner_token` lays the same table.
    """
    game = past.game if past else game_named(request["game"])
    owner_token = own_or_new_token(request.get("owner_token"))
    secret = json.dumps({**request, "owner_token": owner_token}, sort_keys=True)
    tokens = [derive_token(secret, number) for number in range(len(request["seats"]))]
    seats = [_seat(game, asked, n, tokens[n], outside_bots) for n, asked in enumerate(request["seats"])]
    # A game with no dice has none to type, and its chance moves stay the server's.
    own_dice = bool(request.get("own_dice")) and "own_dice" in game.offers
    correspondence = derive_id(secret) if any(seat.token_hash == "" for seat in seats) else None
    if correspondence and not any(seat.token_hash for seat in seats):
        raise BadInput("nobody_here")
    if correspondence and own_dice:
        raise BadInput("own_dice_by_message")
    if own_dice and all(seat.bot for seat in seats):
        raise BadInput("nobody_to_roll")
    if past:
        table = roll_if_due(
            replace(_play_on(past, seats, secret), own_dice=own_dice, correspondence=correspondence)
        )
    else:
        start = game.start(len(seats), request.get("options"), game.board(request.get("board")))
        table = seating.new_table(start, seats, "", own_dice=own_dice, correspondence=correspondence)
    is_fair_start = request.get("fair_start")
    if is_fair_start is None:
        is_fair_start = table.is_fair_start or has_fair_start(game, table.start)
    table = replace(
        table,
        id=derive_copy_id(correspondence) if correspondence else derive_id(secret),
        owner_hash=hash_token(owner_token),
        hints=bool(request.get("hints")),
        is_fair_start=is_fair_start,
    )
    held = [token if seat.token_hash else None for token, seat in zip(tokens, seats, strict=True)]
    return table, {"id": table.id, "tokens": held, "owner_token": owner_token}


def has_fair_start(game: AnyGame, start: State) -> bool:
    """Whether the options are the game's own fair start."""
    options = start.options.to_data()
    fair = game.fair_start(start.players, options, start.board)
    return fair is not None and fair.items() <= options.items()


def _seat(game: AnyGame, asked: SeatOrder, number: int, token: str, outside_bots: Collection[str]) -> Seat:
    name, bot = asked.get("name"), asked.get("bot")
    if bool(asked.get("open")) == (name is not None or bot is not None):
        raise BadInput("seat_unclear").at(field=f"seats.{number}")
    if bot is not None:
        return Seat(seating.clean_name(name or "") or None, seating.check_level(game, bot, outside_bots))
    seat = Seat() if name is None else seating.person(name, token)
    return replace(seat, token_hash="") if asked.get("by_message") else seat


# Playing on


def cut_at(table: Table, ply: int | None) -> Table:
    """A table's game as it stood after `ply` moves, with those who had played it and its verdicts."""
    moves = table.moves[:ply]
    past = advance(Table.blank(table.id, table.game, table.start), moves, shown_from=len(moves))
    verdicts = [note for note in table.verdicts if note["ply"] <= len(moves)]
    is_unjudged = all(note["ply"] != work.last_decision(past) for note in verdicts)
    return replace(
        past,
        seats=table.seats,
        holders=tuple(
            replace(each, has_resigned=False) for each in table.holders if each.since <= len(moves)
        ),
        notes=tuple(note | {"number": number} for number, note in enumerate(verdicts, 1)),
        # Only a round that has just ended is worth making a bot wait for.
        verdicts_due=tuple(
            due for due in past.verdicts_due if due == work.last_decision(past) and is_unjudged
        ),
        is_fair_start=table.is_fair_start,
        practice=table.practice and table.practice.begin_again(),
    )


def _play_on(past: Table, seats: Sequence[Seat], secret: str) -> Table:
    """Whoever is proposed for a seat and left there is the same person or bot as before."""
    seating.check_seat_count(past.start, seats)
    holders = past.holders
    if not past.id:  # A record's people are known only within it.
        holders = tuple(replace(h, person=h.person and derive_person(secret + h.person)) for h in holders)
    table = replace(past, seats=tuple(seats), holders=holders, is_played_on=True, waiting_since=time.time())
    for number, seat in enumerate(seats):
        last, former = table.holder(number), table.last_person(number)
        if seat.is_person and former and (former.name or "") == seat.name:
            seat = replace(seat, person=former.person)
        elif seat.bot and seat.bot == last.bot and seat.name in (None, last.name):
            seat = replace(seat, name=last.name, is_stand_in=last.is_stand_in, person=last.person)
        if (last.name or "", last.bot, last.person) == (seat.name or "", seat.bot, seat.person):
            table = table.with_seat(number, seat)
        else:
            table = table.hand_over(number, seat)
    return table


def carry(table: Table, number: int, owner_token: str) -> tuple[Table, NewTable]:
    """A copy of a game, owned by someone who has lost seat `number`. The others' tokens open it."""
    if table.class_id:
        raise Refusal("class_forbids")
    if table.is_over:
        raise Refusal("game_over")
    if not 0 <= number < len(table.seats):
        raise Refusal("no_such_seat", seat=excerpt(number))
    if not table.seats[number].is_person:
        raise Refusal("seat_has_nobody")
    secret = f"{table.id} {own_or_new_token(owner_token)}"
    token = derive_token(secret, number)
    copy = replace(
        table.with_seat(number, replace(table.seats[number], token_hash=hash_token(token))),
        id=derive_id(secret),
        owner_hash=hash_token(owner_token),
        revision=0,
        takeback=None,
        chance_to_come=(),
        is_played_on=True,
        code=None,
        code_expires_at=0,
        moved_to=None,
        earlier=(table.id, *table.earlier)[:MAX_EARLIER],
    )
    tokens = [token if seat == number else None for seat in range(len(table.seats))]
    return copy.with_note("reissued", seat=number), {
        "id": copy.id,
        "tokens": tokens,
        "owner_token": owner_token,
    }


def stay(table: Table, token: str) -> Table:
    """Refuse to follow the game to the table that it was carried to."""
    table.check_known(token)
    return replace(table, moved_to=None) if table.moved_to else table


# Rematches


def check_may_rematch(table: Table, token: str) -> None:
    """A class's tables are laid by its teacher alone."""
    table.check_known(token)
    if table.class_id and not table.is_owner(token):
        raise Refusal("wrong_token")


def lay_rematch(table: Table) -> Table:
    """The same people with the same tokens, and the next seat starting. A handicap moves with its person."""
    if not table.is_over:
        raise Refusal("table_not_over")
    seats = [
        replace(seat, bot=None, is_stand_in=False, has_resigned=False) if seat.has_resigned else seat
        for seat in (*table.seats[1:], table.seats[0])
    ]
    # Whoever asks first on their own device lays the same game, with the same dice.
    correspondence = table.correspondence and derive_id(f"{table.correspondence} again")
    rematch = seating.new_table(
        _rematch_start(table),
        seats,
        table.owner_hash,
        hints=table.hints,
        own_dice=table.own_dice,
        class_id=table.class_id,
        correspondence=correspondence,
    )
    if correspondence:
        rematch = replace(rematch, id=derive_copy_id(correspondence))
    earlier = (table.id, *table.earlier)[:MAX_EARLIER]
    practice = table.practice and table.practice.begin_again()
    return replace(rematch, is_fair_start=table.is_fair_start, earlier=earlier, practice=practice)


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


def forget_sequel(table: Table, deleted_id: str) -> Table:
    """The table once its rematch, or the copy that it was carried to, has been deleted."""
    if table.moved_to == deleted_id:
        return replace(table, moved_to=None)
    return replace(table, rematch=None) if table.rematch == deleted_id else table
