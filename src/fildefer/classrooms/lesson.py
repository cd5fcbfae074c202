"""The lesson: beginning, pausing, timing and ending what the class is doing, and who sits where."""

import math
import random
from collections.abc import Collection
from dataclasses import replace

from fildefer.classrooms.classroom import MAX_ACTIVITIES, Classroom, Games, Group, Race
from fildefer.core.errors import Refusal, excerpt
from fildefer.core.game import Json
from fildefer.registry import game_named
from fildefer.tables.seating import check_level


def begin(room: Classroom, activity: Games | Race) -> Classroom:
    """Close the current activity, and make this one current."""
    return replace(close(room), current=activity)


def count_activity(room: Classroom) -> Classroom:
    """The class with `played` raised to the number of an activity that starts now."""
    if room.played >= MAX_ACTIVITIES:
        raise Refusal("class_has_played_enough", limit=MAX_ACTIVITIES)
    return replace(room, played=room.played + 1)


def start_race(room: Classroom, race: Race, seconds: float | None) -> Classroom:
    """Begin the race, unless one is under way: a request sent twice must not end the first."""
    if isinstance(room.current, Race) and is_running(room):
        return room
    room = count_activity(room)
    return limit_time(begin(room, replace(race, number=room.played)), seconds, race.started_at)


def close(room: Classroom) -> Classroom:
    """Back to the class's first screen. Games still under way stop at once; a mere plan is dropped."""
    room = stop(room, at_once=True)
    ended = [room.current] if room.current and room.current.started_at is not None else []
    return replace(room, past=(*room.past, *ended), current=None)


def is_running(room: Classroom) -> bool:
    activity = room.current
    if isinstance(activity, Games):
        return activity.started_at is not None and activity.stop != "now"
    return activity is not None and not activity.is_over


def pause(room: Classroom, is_paused: bool, now: float) -> Classroom:
    """Pause or resume. The time limit and a race's clock do not count the pause."""
    _check_running(room)
    if is_paused:
        return replace(room, paused_at=room.paused_at or now)
    if room.paused_at is None:
        return room
    lost = now - room.paused_at
    if isinstance(room.current, Race):
        room = replace(room, current=replace(room.current, paused_seconds=room.current.paused_seconds + lost))
    return replace(room, paused_at=None, ends_at=room.ends_at and room.ends_at + lost)


def limit_time(room: Classroom, seconds: float | None, now: float) -> Classroom:
    """Stop the activity after that many more seconds of play. None lifts the limit."""
    _check_running(room)
    return replace(room, ends_at=None if seconds is None else (room.paused_at or now) + seconds)


def stop(room: Classroom, at_once: bool) -> Classroom:
    """End a race, or the games: at once, or when each table's players have had equal turns.

    Tables that have turns left to play stay paused, if they were.
    """
    if not is_running(room):
        return room
    if isinstance(room.current, Games) and not at_once:
        return replace(room.with_games(stop="soon"), ends_at=None)
    room = replace(room, paused_at=None, ends_at=None)
    if isinstance(room.current, Race):
        return replace(room, current=replace(room.current, is_over=True, first_latecomer=room.next_pupil))
    return room.with_games(stop="now")


def deadline(room: Classroom) -> float | None:
    """When the time limit runs out, unless the class is paused or closed."""
    return None if room.paused_at or room.is_closed else room.ends_at


def enforce_limit(room: Classroom, now: float) -> Classroom:
    """Stop the activity if its time is up."""
    due = deadline(room)
    return stop(room, at_once=False) if due is not None and due <= now else room


def _check_running(room: Classroom) -> None:
    if not is_running(room):
        raise Refusal("class_moved_on")


# Who sits at which table. `finished` holds the ids of the tables whose game is over.


def plan_games(name: str, size: int, level: str, board: str | Json | None, options: Json | None) -> Games:
    """Games with nobody seated yet. Refuses whatever a table would refuse."""
    game = game_named(name)
    start = game.start(size, options, game.board(board))
    checked = start.board.to_data() if isinstance(board, dict) else board
    return Games(game.name, size, check_level(game, level), checked, start.options.to_data())


def seat_everyone(room: Classroom, games: Games, absent: Collection[int]) -> Classroom:
    """Draw a seating plan at random. The bots are spread over the tables, and play last."""
    present = [pupil.id for pupil in room.members if pupil.id not in absent]
    if not present:
        raise Refusal("class_empty")
    random.shuffle(present)
    count = math.ceil(len(present) / games.size)
    groups = (
        Group(index + 1, (*present[index::count], *[None] * games.size)[: games.size])
        for index in range(count)
    )
    return begin(room, replace(games, groups=tuple(groups)))


def seat_again(room: Classroom) -> Classroom:
    """The same tables, so that nobody changes chairs, with the next seat starting."""
    games = room.games
    if games.started_at is None:
        return room  # The request was sent twice.
    groups = [
        Group(number, tuple(pupil.id if pupil else None for pupil in (*others, first)))
        for number, (first, *others) in room.occupants(games).items()
    ]
    games = replace(games, groups=tuple(groups), replaced=(), less_played=())
    return begin(room, replace(games, started_at=None, stop=None, number=0))


def start(room: Classroom, now: float) -> Classroom:
    """Start the planned games, leaving out any table that has no pupil."""
    games = room.games
    if games.started_at is not None:
        return room
    occupants = room.occupants(games)
    groups = tuple(group for group in games.groups if any(occupants[group.number]))
    if not groups:
        raise Refusal("class_empty")
    room = count_activity(room)
    return room.with_games(groups=groups, started_at=now, number=room.played)


def seat_latecomer(room: Classroom, pupil: int, finished: Collection[str]) -> Classroom:
    """In a bot's place if a game has one, and otherwise at a new table. Not once the games are ending."""
    games = room.current
    if not isinstance(games, Games) or games.stop or pupil in room.seating(games):
        return room
    playing = [group for group in games.groups if group.table_id not in finished]
    if games.groups and not playing:
        return room
    occupants = room.occupants(games)

    def bot_seats(group: Group) -> list[int]:
        # A removed pupil's seat goes last, since they may yet be brought back.
        seats = (seat for seat, occupant in enumerate(occupants[group.number]) if not occupant)
        return sorted(seats, key=lambda seat: group.places[seat] is not None)

    # The table with the fewest pupils, so that one who is alone gets company; an empty table last.
    best = max(filter(bot_seats, playing), key=lambda group: len(bot_seats(group)) % games.size, default=None)
    if best is None:
        return move(room, pupil, None, 0, finished)
    return move(room, pupil, best.number, bot_seats(best)[0], finished)


def move(room: Classroom, pupil: int, table: int | None, seat: int, finished: Collection[str]) -> Classroom:
    """Swap the pupil with whoever has that seat. A `table` of None is a new one."""
    games, pupil = room.games, room.pupil(pupil).id
    if room.pupils[pupil].is_removed:
        raise Refusal("pupil_removed")
    if table is None:
        if games.stop:
            raise Refusal("class_moved_on")
        if len(games.groups) > len(room.pupils):
            raise Refusal("class_has_tables_enough")
        table = max((group.number for group in games.groups), default=0) + 1
        games = replace(games, groups=(*games.groups, Group(table, (None,) * games.size)))
    target = next((group for group in games.groups if group.number == table), None)
    if target is None or not 0 <= seat < games.size:
        raise Refusal("no_such_seat", seat=excerpt(seat))
    origin = room.seating(games).get(pupil)
    if target.table_id in finished or (origin and origin[0].table_id in finished):
        raise Refusal("class_table_over")
    if origin:
        games = _with_place(games, origin[0].number, origin[1], target.places[seat])
    else:
        games = replace(games, replaced=tuple(other for other in games.replaced if other != pupil))
    # A pupil who sat under a duplicate's id keeps it, and so stays one person in the table's log.
    return replace(
        room, current=_with_place(games, table, seat, origin[0].places[origin[1]] if origin else pupil)
    )


def _with_place(games: Games, table: int, seat: int, pupil: int | None) -> Games:
    def changed(group: Group) -> Group:
        leaver = group.places[seat]
        if group.table_id and leaver is not None and leaver not in group.former:
            group = replace(group, former=(*group.former, leaver))
        return replace(group, places=(*group.places[:seat], pupil, *group.places[seat + 1 :]))

    groups = (changed(group) if group.number == table else group for group in games.groups)
    return replace(games, groups=tuple(groups))


def set_replaced(room: Classroom, pupil: int, by_bot: bool, finished: Collection[str]) -> Classroom:
    """Let a bot play the pupil's seat, or give it back."""
    games, pupil = room.games, room.pupil(pupil).id
    place = room.seating(games).get(pupil)
    if place is None:
        raise Refusal("pupil_not_seated")
    if place[0].table_id in finished:
        raise Refusal("class_table_over")
    others = tuple(other for other in games.replaced if other != pupil)
    return room.with_games(replaced=(*others, pupil) if by_bot else others)
