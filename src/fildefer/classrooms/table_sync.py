"""The seats, pause and stop that a class requires of each of its tables.

The class is stored first and its tables follow. Applying a target twice changes nothing, so after a crash
any process can finish the job.
"""

from dataclasses import dataclass, replace

from fildefer.classrooms.classroom import Classroom, Games, Group
from fildefer.registry import game_named
from fildefer.tables import play, seating, takebacks
from fildefer.tables.keys import hash_token, new_token
from fildefer.tables.table import Seat, Table


@dataclass(frozen=True)
class TableTarget:
    seats: tuple[Seat, ...]
    is_paused: bool
    stop: str | None


def targets_of(room: Classroom) -> dict[str, TableTarget]:
    """By table id, past games included: a name that is changed must change there too."""
    return {
        group.table_id: _target(room, games, group)
        for games in room.activities
        if isinstance(games, Games)
        for group in games.groups
        if group.table_id
    }


def _target(room: Classroom, games: Games, group: Group) -> TableTarget:
    def seat(place: int | None) -> Seat:
        if place is None or room.pupils[place].is_removed:
            return Seat(bot=games.level)
        pupil = room.pupils[place]
        if place in games.replaced:
            return Seat(pupil.name, bot=games.level)
        return Seat(pupil.name, token_hash=pupil.token_hash)

    is_paused = games is room.current and room.paused_at is not None
    return TableTarget(tuple(map(seat, group.places)), is_paused, games.stop)


def create_tables(room: Classroom) -> tuple[Classroom, list[Table]]:
    """A new table for each group that is playing and has none."""
    games = room.current
    if not isinstance(games, Games) or games.started_at is None or len(games.table_ids) == len(games.groups):
        return room, []
    game = game_named(games.game)
    start = game.start(games.size, games.options, game.board(games.board))
    groups, tables = [], []
    for group in games.groups:
        if group.table_id is None:
            target = _target(room, games, group)
            # Nobody holds the owner's token, so a class's table changes hands only through its class.
            table = seating.new_table(start, target.seats, hash_token(new_token()), class_id=room.id)
            tables.append(apply_target(table, target))
        groups.append(group if group.table_id else replace(group, table_id=tables[-1].id))
    return room.with_games(groups=tuple(groups)), tables


def apply_target(table: Table, target: TableTarget) -> Table:
    """The table with the target's seats, pause and stop."""
    if table.seats != target.seats:
        table = _reseated(table, target.seats)
    table = play.pause(table, target.is_paused)
    if target.stop == "now":
        return play.stop_now(table)
    return play.stop_soon(table) if target.stop else table


def _reseated(table: Table, seats: tuple[Seat, ...]) -> Table:
    before = table.seats
    table = replace(table, seats=seats)
    for number, (was, seat) in enumerate(zip(before, seats, strict=True)):
        if table.is_over or (was.bot, was.token_hash) == (seat.bot, seat.token_hash):
            continue
        if seat.bot:
            table = table.noting("bot", seat=number, level=seat.bot)
        else:
            table = table.noting("joined", seat=number, name=seat.name)
    # A name that the teacher has struck out must not live on in the log.
    names = {seat.name for seat in seats}
    notes = (note | {"name": ""} if note.get("name") not in {*names, None} else note for note in table.notes)
    return takebacks.settled(replace(table, notes=tuple(notes)))
