"""What follows from any change to a class, and from the passing of time: for the class and its tables."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace

from fildefer.classrooms import homework, lesson, whereabouts
from fildefer.classrooms.classroom import Activity, Classroom, Games, Group, Homework, Pupil, games_in
from fildefer.registry import game_named
from fildefer.tables import play, seating
from fildefer.tables.keys import hash_token, new_token
from fildefer.tables.table import Seat, Table


def follow_clock(room: Classroom, now: float) -> Classroom:
    """The class as the dates leave it. A closed one keeps its homework, in case it is prolonged."""
    room = replace(room, life=room.life.follow_clock(now), is_closed=room.life.state(now) != "open")
    return room if room.is_closed else homework.follow_clock(room, now)


def next_check(room: Classroom, now: float) -> float:
    """When the clock may next change the class."""
    if room.is_closed:
        return room.life.next_check(now)
    lapses = (task.overdue.next_check(homework.lapses_at(task)) for task in room.homework)
    return min(room.life.expires_at, lesson.deadline(room) or room.life.expires_at, *lapses)


def list_struck_names(before: Classroom, after: Classroom) -> set[str]:
    return set() if after.pupils is before.pupils else _typed_names(before) - _typed_names(after)


def complete(before: Classroom, after: Classroom) -> tuple[Classroom, list[Table]]:
    """The changed class as it is to be stored, and the new tables to store with it."""
    after, tables = create_tables(whereabouts.call_back(before, after))
    if list_struck_names(before, after):
        after = replace(after, needs_scrubbing=True)
    return (before if after == before else mark_unsynced(before, after)), tables


def _typed_names(room: Classroom) -> set[str]:
    return {pupil.typed_name for pupil in room.pupils.values() if pupil.typed_name}


# The seats, pause and stop that a class requires of each table. The class is stored first and its tables
# follow. Applying a target twice changes nothing, so after a crash any process can finish the job.


@dataclass(frozen=True)
class TableTarget:
    seats: tuple[Seat, ...]
    is_paused: bool
    stop: str | None


def targets_of(room: Classroom) -> dict[str, TableTarget]:
    """By table id, for each activity in the value."""
    return {
        group.table_id: target
        for activity in room.activities
        for group, target in _find_targets(room, activity)
        if group.table_id
    }


def names_of(room: Classroom) -> dict[int, str]:
    """What tables call each pupil, by id. A removed pupil's own name may be why they were removed."""
    return {
        number: pupil.name if (pupil := room.member(number)) else room.pupil(number).alias
        for number in room.pupils
    }


def mark_unsynced(before: Classroom, after: Classroom) -> Classroom:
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

    def show(room: Classroom, number: int) -> object:
        return (pupil := room.member(number)) and (pupil.name, _hashes_of(room, pupil))

    if before.pupils is after.pupils:
        return set()
    return {number for number in before.pupils if show(before, number) != show(after, number)}


def tables_of(room: Classroom, pupils: Set[int]) -> list[str]:
    """The ids of the tables at which any of these pupils has sat, the latest first."""
    return [
        group.table_id
        for games in map(games_in, reversed(room.activities))
        if games
        for group in games.groups
        if group.table_id and not pupils.isdisjoint((*group.places, *group.former))
    ]


def _hashes_of(room: Classroom, pupil: Pupil) -> list[str]:
    own = (room.pupils[number] for number in room.ids_of(pupil))
    return [token_hash for each in own for token_hash in (each.token_hash, *each.card_hashes)]


def _find_targets(room: Classroom, activity: Activity) -> Iterator[tuple[Group, TableTarget]]:
    if (games := games_in(activity)) is None:
        return
    if isinstance(activity, Homework):
        # A pupil who was merged may have two games here, though only one seat in a lesson.
        occupants = {group.number: list(map(room.member, group.places)) for group in games.groups}
        is_paused = activity.has_lapsed
    else:
        occupants, is_paused = room.occupants(games), activity is room.current and room.paused_at is not None

    def seat(place: int | None, pupil: Pupil | None) -> Seat:
        if pupil is None:
            return Seat(bot=games.level)
        if pupil.id in games.replaced:
            return Seat(pupil.name, bot=games.level, is_stand_in=True, pupil=place)
        first, *others = _hashes_of(room, pupil)
        return Seat(pupil.name, token_hash=first, pupil=place, other_hashes=tuple(others))

    for group in games.groups:
        seats = tuple(map(seat, group.places, occupants[group.number]))
        # Bots do not play on alone: the table waits for a pupil, and cannot finish its round without one.
        is_deserted = all(each.bot for each in seats)
        stop = "now" if games.stop and is_deserted else games.stop
        yield group, TableTarget(seats, is_paused or is_deserted or room.is_closed, stop)


def create_tables(room: Classroom) -> tuple[Classroom, list[Table]]:
    """A new table for each group that is playing, in the lesson or for homework, and has none."""
    tables: list[Table] = []

    def lay(games: Games, group: Group, target: TableTarget) -> Group:
        game = game_named(games.game)
        start = game.start(games.size, games.options, game.board(games.board))
        # Nobody holds the owner's token, so a class's table changes hands only through its class.
        table = seating.new_table(start, target.seats, hash_token(new_token()), class_id=room.id)
        tables.append(apply_target(table, target, names_of(room)))
        return replace(group, table_id=table.id)

    def lay_all(activity: Activity, games: Games) -> Games:
        if all(group.table_id for group in games.groups):
            return games
        found = _find_targets(room, activity)
        return replace(
            games, groups=tuple(each if each.table_id else lay(games, each, to) for each, to in found)
        )

    current = room.current
    if isinstance(current, Games) and current.started_at is not None:
        current = lay_all(current, current)
    homework = tuple(replace(each, games=each.games and lay_all(each, each.games)) for each in room.homework)
    return replace(room, current=current, homework=homework), tables


def apply_target(table: Table, target: TableTarget, names: Mapping[int, str]) -> Table:
    """The table with the target's seats, pause and stop."""
    table = play.pause(seating.reseat(table, target.seats, names), target.is_paused)
    if target.stop == "now":
        return play.stop_now(table)
    return play.stop_soon(table) if target.stop else table
