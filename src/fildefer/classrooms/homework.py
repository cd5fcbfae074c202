"""Homework: a game against a bot, or some puzzles, which each pupil does when they like."""

import math
from collections.abc import Mapping
from dataclasses import replace

from fildefer.classrooms import lesson
from fildefer.classrooms.classroom import Classroom, Completion, Group, Homework, Pupil, best_entry
from fildefer.classrooms.life import DAY_SECONDS
from fildefer.classrooms.race import add_string
from fildefer.core.errors import Refusal

MAX_OPEN = 10
MAX_PUZZLES = 5
# How long after its due date a homework can still be handed in, late.
LATE_DAYS = 14


def assign(room: Classroom, task: Homework) -> Classroom:
    """Give the task to the whole class, and to whoever joins before it closes."""
    if any(other.request_id == task.request_id for other in room.homework):
        return room
    check_may_assign(room, task.due_at, task.started_at)
    room = lesson.count_activity(room)
    return replace(room, homework=(*room.homework, replace(task, number=room.played)))


def check_may_assign(room: Classroom, due_at: float, now: float) -> None:
    """Refuse one homework too many, or a due date that cannot be met."""
    if len(room.open_homework) >= MAX_OPEN:
        raise Refusal("class_has_homework_enough", limit=MAX_OPEN)
    _check_due_date(room, due_at, now)


def set_due_date(room: Classroom, number: int, due_at: float, now: float) -> Classroom:
    """Work that has been handed in is on time or late by the new date."""
    _check_due_date(room, due_at, now)
    return room.with_homework(replace(find_open(room, number), due_at=due_at))


def _check_due_date(room: Classroom, due_at: float, now: float) -> None:
    if due_at <= now:
        raise Refusal("due_in_the_past")
    if due_at > room.life.expires_at:
        raise Refusal("due_after_closing")


def find_open(room: Classroom, number: int) -> Homework:
    """The open homework with this number."""
    task = next((each for each in room.open_homework if each.number == number), None)
    if task is None:
        raise Refusal("no_such_homework")
    return task


def begin_game(room: Classroom, token_hash: str, number: int, lost: str | None = None) -> Classroom:
    """Seat the pupil against the bot. Each has one game, and another only if its table is `lost`."""
    pupil, task = room.member_with(token_hash), find_open(room, number)
    if task.games is None:
        raise Refusal("no_such_homework")
    groups = [
        replace(each, is_lost=True) if lost and each.table_id == lost else each for each in task.games.groups
    ]
    games = replace(task.games, groups=tuple(groups))
    if game_of(room, replace(task, games=games), pupil) is None:
        group = Group(len(groups) + 1, (pupil.id, *[None] * (games.size - 1)))
        games = replace(games, groups=(*groups, group))
    return room.with_homework(replace(task, games=games))


def games_of(room: Classroom, task: Homework, pupil: Pupil) -> list[Group]:
    """All that the pupil has begun: more than one after a merge, or if a table was lost."""
    ids = room.ids_of(pupil)
    return [group for group in (task.games.groups if task.games else ()) if group.places[0] in ids]


def game_of(room: Classroom, task: Homework, pupil: Pupil) -> Group | None:
    """The game that counts: the first that the pupil finished, or else the one with the most moves."""
    finished: dict[int | None, float] = {each.pupil: each.at for each in task.completions}
    sound = (group for group in reversed(games_of(room, task, pupil)) if not group.is_lost)
    less_played = task.games.less_played if task.games else ()
    return min(
        sound,
        key=lambda each: (finished.get(each.places[0], math.inf), each.places[0] in less_played),
        default=None,
    )


def done_at(room: Classroom, task: Homework, pupil: Pupil) -> float | None:
    """When the pupil had done it, under whichever of their ids."""
    ids = room.ids_of(pupil)
    moments = [each.at for each in task.completions if each.pupil in ids]
    solved = [
        entry
        for each in task.puzzles
        if (entry := best_entry(each.entries, ids)) and entry.score >= each.goal
    ]
    if not moments and solved and len(solved) == len(task.puzzles):
        return task.started_at + max(entry.seconds for entry in solved)
    return min(moments, default=None)


def unfinished_tables(room: Classroom) -> list[str]:
    """The ids of the homework games that are not known to have ended."""
    return [table_id for task in room.homework for table_id in _unfinished(task)]


def finish_games(room: Classroom, finished: Mapping[str, float]) -> Classroom:
    """Mark as done the games that have ended. `finished` gives when, by table id."""
    for task in room.homework:
        done = (
            Completion(pupil, finished[table])
            for table, pupil in _unfinished(task).items()
            if table in finished
        )
        room = room.with_homework(replace(task, completions=(*task.completions, *done)))
    return room


def _unfinished(task: Homework) -> dict[str, int]:
    """Each pupil who has a game under way, by its table's id."""
    done = {each.pupil for each in task.completions}
    return {
        group.table_id: pupil
        for group in (task.games.groups if task.games else ())
        if group.table_id
        and not group.is_lost
        and (pupil := group.places[0]) is not None
        and pupil not in done
    }


def hand_in(room: Classroom, token_hash: str, number: int, index: int, string: str, now: float) -> Classroom:
    """Judge a string for one puzzle. The homework is done once the pupil has reached every puzzle's goal."""
    pupil, task = room.member_with(token_hash), find_open(room, number)
    if not 0 <= index < len(task.puzzles):
        raise Refusal("no_such_homework")
    puzzle = task.puzzles[index]
    entries = add_string(puzzle.entries, puzzle.picture, pupil.id, string, now - task.started_at)
    puzzles = (*task.puzzles[:index], replace(puzzle, entries=entries), *task.puzzles[index + 1 :])
    was_done_at, task = done_at(room, task, pupil), replace(task, puzzles=puzzles)
    # Stored, since a better string later on must not move the date.
    if done_at(room, task, pupil) and all(each.pupil != pupil.id for each in task.completions):
        task = replace(task, completions=(*task.completions, Completion(pupil.id, was_done_at or now)))
    return room.with_homework(task)


def lapses_at(task: Homework) -> float:
    """The end of the days for late work, if the class is open for that long."""
    return task.due_at + LATE_DAYS * DAY_SECONDS


def close(room: Classroom, number: int) -> Classroom:
    """Take no more work, and stop the games under way. Closing it again changes nothing."""
    closed = (
        replace(
            task,
            games=task.games and replace(task.games, stop="now"),
            first_latecomer=room.next_pupil if task.first_latecomer is None else task.first_latecomer,
        )
        for task in room.homework
        if task.number == number
    )
    still_open = tuple(task for task in room.homework if task.number != number)
    return replace(room, past=(*room.past, *closed), homework=still_open)


def withdraw(room: Classroom, number: int) -> Classroom:
    """Close a homework early. If nobody had begun it, it was set by mistake, and leaves no results."""
    task = next((each for each in room.homework if each.number == number), None)
    if task is None or (task.games and task.games.groups) or any(each.entries for each in task.puzzles):
        return close(room, number)
    return replace(room, homework=tuple(other for other in room.homework if other is not task))


def follow_clock(room: Classroom, now: float) -> Classroom:
    """Set aside each homework whose days for late work have passed, and close it once that is certain."""
    for task in room.homework:
        overdue = task.overdue.check(lapses_at(task), now)
        if overdue != task.overdue:
            latecomer = task.first_latecomer if task.has_lapsed else room.next_pupil
            room = room.with_homework(
                replace(task, overdue=overdue, first_latecomer=latecomer if overdue.checks else None)
            )
        if overdue.is_certain:
            room = close(room, task.number)
    return room
