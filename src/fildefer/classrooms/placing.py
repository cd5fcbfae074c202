"""Who sits at which table. `finished` holds the ids of the tables whose game is over."""

import math
import random
from collections.abc import Collection
from dataclasses import replace

from fildefer.classrooms import pace
from fildefer.classrooms.classroom import Classroom, Games, Group
from fildefer.core.errors import Refusal, excerpt
from fildefer.core.game import Json
from fildefer.registry import game_named
from fildefer.tables.seating import check_level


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
    return pace.begin(room, replace(games, groups=tuple(groups)))


def seat_again(room: Classroom) -> Classroom:
    """The same tables, so that nobody changes chairs, with the next seat starting."""
    games, members = room.games, {pupil.id for pupil in room.members}
    if games.started_at is None:
        return room  # The request was sent twice.
    groups = []
    for group in games.groups:
        places = [place if place in members else None for place in group.places]
        groups.append(Group(group.number, (*places[1:], places[0])))
    return pace.begin(
        room, replace(games, groups=tuple(groups), replaced=(), started_at=None, stop=None, number=0)
    )


def start(room: Classroom, now: float) -> Classroom:
    """Start the planned games, leaving out any table that has no pupil."""
    games, members = room.games, {pupil.id for pupil in room.members}
    if games.started_at is not None:
        return room
    groups = tuple(group for group in games.groups if members.intersection(group.places))
    if not groups:
        raise Refusal("class_empty")
    room = pace.counting_one_more(room)
    return room.with_games(groups=groups, started_at=now, number=room.played)


def seat_latecomer(room: Classroom, pupil: int, finished: Collection[str]) -> Classroom:
    """In a bot's place if a game has one, and otherwise at a new table. Not once the games are ending."""
    games = room.current
    if not isinstance(games, Games) or games.stop or games.place_of(pupil):
        return room
    playing = [group for group in games.groups if group.table_id not in finished]
    if games.groups and not playing:
        return room
    members = {member.id for member in room.members}

    def bot_seats(group: Group) -> list[int]:
        # A removed pupil's seat goes last, since they may yet be brought back.
        seats = (seat for seat, place in enumerate(group.places) if place not in members)
        return sorted(seats, key=lambda seat: group.places[seat] is not None)

    # The table with the fewest pupils, so that one who is alone gets company; an empty table last.
    best = max(filter(bot_seats, playing), key=lambda group: len(bot_seats(group)) % games.size, default=None)
    if best is None:
        return move(room, pupil, None, 0, finished)
    return move(room, pupil, best.number, bot_seats(best)[0], finished)


def move(room: Classroom, pupil: int, table: int | None, seat: int, finished: Collection[str]) -> Classroom:
    """Swap the pupil with whoever has that seat. A `table` of None is a new one."""
    games = room.games
    if room.pupil(pupil).is_removed:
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
    origin = games.place_of(pupil)
    if target.table_id in finished or (origin and origin[0].table_id in finished):
        raise Refusal("class_table_over")
    if origin:
        games = _with_place(games, origin[0].number, origin[1], target.places[seat])
    else:
        games = replace(games, replaced=tuple(other for other in games.replaced if other != pupil))
    return replace(room, current=_with_place(games, table, seat, pupil))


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
    games = room.games
    place = games.place_of(room.pupil(pupil).id)
    if place is None:
        raise Refusal("pupil_not_seated")
    if place[0].table_id in finished:
        raise Refusal("class_table_over")
    others = tuple(other for other in games.replaced if other != pupil)
    return room.with_games(replaced=(*others, pupil) if by_bot else others)
