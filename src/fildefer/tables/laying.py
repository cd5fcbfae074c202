"""Laying a table from a request: a new game, or one that goes on from a record."""

import json
import time
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from fildefer.core.errors import BadInput
from fildefer.core.game import Json, State
from fildefer.record import Record
from fildefer.registry import AnyGame, game_named
from fildefer.tables import holders, records, seating, work
from fildefer.tables.keys import derived_id, derived_token, hash_token, own_or_new_token
from fildefer.tables.play import rolled
from fildefer.tables.table import Seat, Table


def lay(request: Mapping[str, Any], outside_bots: Collection[str] = ()) -> tuple[Table, Json]:
    """A new table, and the answer that gives its tokens.

    The id and the seats' tokens are derived from the whole request, so a retry that brings the same
    `owner_token` lays the same table.
    """
    past = _past(request) if "record" in request else None
    game = past.game if past else game_named(request["game"])
    owner_token = own_or_new_token(request.get("owner_token"))
    secret = json.dumps({**request, "owner_token": owner_token}, sort_keys=True)
    seats, tokens = [], []
    for number, asked in enumerate(request["seats"]):
        token = derived_token(secret, number)
        seats.append(_seat(game, asked, number, token, outside_bots))
        tokens.append(token if seats[-1].is_person else None)
    # A game with no dice has none to type, and its chance moves stay the server's.
    own_dice = bool(request.get("own_dice")) and "own_dice" in game.offers
    if own_dice and all(seat.bot for seat in seats):
        raise BadInput("nobody_to_roll")
    if past:
        table = _played_on(replace(past, own_dice=own_dice), seats)
    else:
        start = game.start(len(seats), request.get("options"), game.board(request.get("board")))
        table = seating.new_table(start, seats, "", own_dice=own_dice)
    is_fair_start = request.get("fair_start")
    table = replace(
        table,
        id=derived_id(secret),
        owner_hash=hash_token(owner_token),
        hints=bool(request.get("hints")),
        is_fair_start=has_fair_start(game, table.start) if is_fair_start is None else is_fair_start,
    )
    return table, {"id": table.id, "tokens": tokens, "owner_token": owner_token}


def has_fair_start(game: AnyGame, start: State) -> bool:
    """Whether the options are the game's own fair start."""
    options = start.options.to_data()
    fair = game.fair_start(start.players, options, start.board)
    return fair is not None and fair.items() <= options.items()


def board_preview(game_name: str, content: bytes, players: int | None = None) -> Json:
    """A board file, checked, with the opening position on it."""
    game = game_named(game_name)
    board = game.parse_board(content)
    start = game.start(game.player_counts[0] if players is None else players, None, board)
    return {"name": board.name, "data": board.to_data(), "scene": game.scene(start)}


def _seat(
    game: AnyGame, asked: Mapping[str, Any], number: int, token: str, outside_bots: Collection[str]
) -> Seat:
    name, bot = asked.get("name"), asked.get("bot")
    if bool(asked.get("open")) == (name is not None or bot is not None):
        raise BadInput("seat_unclear").at(field=f"seats.{number}")
    if bot is not None:
        return Seat(seating.clean_name(name or "") or None, seating.check_level(game, bot, outside_bots))
    return Seat() if name is None else seating.person(name, token)


def _past(request: Mapping[str, Any]) -> Table:
    """The request's record as far as its `ply`."""
    record = Record.from_data(request["record"])
    return records.table_of(record, until=request.get("ply"))


def _played_on(past: Table, seats: list[Seat]) -> Table:
    seating.check_seat_count(past.start, seats)
    ply = work.last_decision(past)
    table = replace(
        past,
        version=0,
        revision=0,
        cut_short=False,
        is_played_on=True,
        waiting_since=time.time(),
        seats=tuple(seats),
        holders=tuple(replace(holder, has_resigned=False) for holder in past.holders),
        notes=tuple(note | {"number": number} for number, note in enumerate(past.verdicts, 1)),
        # Only a round that has just ended is worth making a bot wait for.
        verdicts_due=tuple(due for due in past.verdicts_due if due == ply),
    )
    for number, seat in enumerate(seats):
        last = table.holder(number)
        if (last.name or "", last.bot, last.is_open) != (seat.name or "", seat.bot, seat.is_open):
            table = holders.handed_over(table, number, seat)
        else:
            table = table.with_seat(number, replace(seat, is_stand_in=last.is_stand_in))
    return rolled(table)
