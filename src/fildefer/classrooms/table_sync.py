"""The seats, pause and stop that a class requires of each of its tables.

The class is stored first and its tables follow. Applying a target twice changes nothing, so after a crash
any process can finish the job.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace

from fildefer.classrooms.classroom import Classroom, Games, Group, games_in
from fildefer.registry import game_named
from fildefer.tables import play, seating
from fildefer.tables.keys import hash_token, new_token
from fildefer.tables.table import Seat, Table


@dataclass(frozen=True)
class TableTarget:
    seats: tuple[Seat, ...]
    is_paused: bool
    stop: str | None


def targets_of(room: Classroom) -> dict[str, TableTarget]:
    """By table id, for each activity in the value."""
    return {
        group.table_id: _target(room, games, group)
        for games in map(games_in, room.activities)
        if games
        for group in games.groups
        if group.table_id
    }


def names_of(room: Classroom) -> dict[int, str]:
    """What tables call each pupil, by id. A removed pupil's own name may be why they were removed."""
    return {pupil.id: pupil.alias if pupil.is_removed else pupil.name for pupil in room.pupils}


def with_unsynced(before: Classroom, after: Classroom) -> Classroom:
    """The changed class, listing the tables that the change affects."""
    earlier = targets_of(before)
    # Any table may have a pupil's name in its log, from a seat that they have left since.
    is_renamed = not names_of(before).items() <= names_of(after).items()
    changed = (
        table
        for table, target in targets_of(after).items()
        if is_renamed or earlier.get(table, target) != target
    )
    has_history = after.played > len(after.activities)
    pupils = changed_pupils(before, after) if has_history else set()
    return replace(
        after,
        unsynced=tuple({*before.unsynced, *changed}),
        unsynced_pupils=tuple(sorted({*after.unsynced_pupils, *pupils})),
    )


def changed_pupils(before: Classroom, after: Classroom) -> set[int]:
    """Those who have changed in a way that their finished games must show."""
    return {
        was.id
        for was, now in zip(before.pupils, after.pupils, strict=False)
        if (was.name, was.token_hash, was.is_removed) != (now.name, now.token_hash, now.is_removed)
    }


def tables_of(room: Classroom, pupils: Set[int]) -> list[str]:
    """The ids of the tables at which any of these pupils has sat, the latest first."""
    return [
        group.table_id
        for games in map(games_in, reversed(room.activities))
        if games
        for group in games.groups
        if group.table_id and not pupils.isdisjoint((*group.places, *group.former))
    ]


def _target(room: Classroom, games: Games, group: Group) -> TableTarget:
    def seat(place: int | None) -> Seat:
        if place is None or room.pupils[place].is_removed:
            return Seat(bot=games.level)
        pupil = room.pupils[place]
        if place in games.replaced:
            return Seat(pupil.name, bot=games.level, is_stand_in=True, pupil=place)
        others = (pupil.card_hash,) if pupil.card_hash else ()
        return Seat(pupil.name, token_hash=pupil.token_hash, pupil=place, other_hashes=others)

    seats = tuple(map(seat, group.places))
    # Bots do not play on alone: the table waits for a pupil, and cannot finish its round without one.
    is_deserted = all(each.bot for each in seats)
    is_paused = is_deserted or room.is_closed or (games is room.current and room.paused_at is not None)
    return TableTarget(seats, is_paused, "now" if games.stop and is_deserted else games.stop)


def create_tables(room: Classroom) -> tuple[Classroom, list[Table]]:
    """A new table for each group that is playing, in the lesson or for homework, and has none."""
    tables: list[Table] = []

    def with_table(games: Games, group: Group) -> Group:
        if group.table_id:
            return group
        game, target = game_named(games.game), _target(room, games, group)
        start = game.start(games.size, games.options, game.board(games.board))
        # Nobody holds the owner's token, so a class's table changes hands only through its class.
        table = seating.new_table(start, target.seats, hash_token(new_token()), class_id=room.id)
        tables.append(apply_target(table, target, names_of(room)))
        return replace(group, table_id=table.id)

    def with_tables(games: Games) -> Games:
        return replace(games, groups=tuple(with_table(games, group) for group in games.groups))

    current = room.current
    if isinstance(current, Games) and current.started_at is not None:
        current = with_tables(current)
    homework = tuple(replace(each, games=each.games and with_tables(each.games)) for each in room.homework)
    return replace(room, current=current, homework=homework), tables


def apply_target(table: Table, target: TableTarget, names: Mapping[int, str]) -> Table:
    """The table with the target's seats, pause and stop."""
    table = play.pause(seating.reseat(table, target.seats, names), target.is_paused)
    if target.stop == "now":
        return play.stop_now(table)
    return play.stop_soon(table) if target.stop else table
