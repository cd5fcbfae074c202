"""Homework: a game against a bot, or some PIN puzzles, which each pupil does when they like."""

from collections.abc import Mapping
from dataclasses import replace

from fildefer import pin
from fildefer.classrooms import pace
from fildefer.classrooms.classroom import DAY_SECONDS, Classroom, Completion, Group, Homework, Puzzle
from fildefer.classrooms.race import entry_of, with_string
from fildefer.core.errors import Refusal
from fildefer.pin.game import PIN

MAX_OPEN = 10
MAX_PUZZLES = 5
# How long after its due date a homework can still be handed in, late.
LATE_DAYS = 14


def assign(room: Classroom, task: Homework) -> Classroom:
    """Give the task to the whole class, and to whoever joins before it closes."""
    if any(other.request_id == task.request_id for other in room.homework):
        return room
    check_may_assign(room, task.due_at, task.started_at)
    room = pace.counting_one_more(room)
    return replace(room, homework=(*room.homework, replace(task, number=room.played)))


def check_may_assign(room: Classroom, due_at: float, now: float) -> None:
    """Refuse one homework too many, or a due date that cannot be met."""
    if len(room.homework) >= MAX_OPEN:
        raise Refusal("class_has_homework_enough", limit=MAX_OPEN)
    _check_due_date(room, due_at, now)


def set_due_date(room: Classroom, number: int, due_at: float, now: float) -> Classroom:
    """Work that has been handed in is on time or late by the new date."""
    _check_due_date(room, due_at, now)
    return room.with_homework(replace(numbered(room, number), due_at=due_at))


def _check_due_date(room: Classroom, due_at: float, now: float) -> None:
    if due_at <= now:
        raise Refusal("due_in_the_past")
    if due_at > room.expires_at:
        raise Refusal("due_after_closing")


def numbered(room: Classroom, number: int) -> Homework:
    """The open homework with this number."""
    task = next((each for each in room.homework if each.number == number), None)
    if task is None:
        raise Refusal("no_such_homework")
    return task


def begin_game(room: Classroom, token_hash: str, number: int) -> Classroom:
    """Seat the pupil against the bot. Each pupil has one game, whichever device asks and however often."""
    pupil, task = room.member_with(token_hash), numbered(room, number)
    games = task.games
    if games is None:
        raise Refusal("no_such_homework")
    if games.place_of(pupil.id):
        return room
    group = Group(len(games.groups) + 1, (pupil.id, *[None] * (games.size - 1)))
    return room.with_homework(replace(task, games=replace(games, groups=(*games.groups, group))))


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
    return {
        group.table_id: pupil
        for group in (task.games.groups if task.games else ())
        if group.table_id and (pupil := group.places[0]) is not None and task.done_at(pupil) is None
    }


def layout_of(puzzle: Puzzle) -> pin.Layout:
    return pin.Layout.parse(puzzle.picture, PIN.board("classic"))


def hand_in(room: Classroom, token_hash: str, number: int, index: int, string: str, now: float) -> Classroom:
    """Judge a string for one puzzle. The homework is done once the pupil has reached every puzzle's goal."""
    pupil, task = room.member_with(token_hash).id, numbered(room, number)
    if not 0 <= index < len(task.puzzles):
        raise Refusal("no_such_homework")
    puzzle = task.puzzles[index]
    entries = with_string(puzzle.entries, layout_of(puzzle), pupil, string, now - task.started_at)
    puzzles = (*task.puzzles[:index], replace(puzzle, entries=entries), *task.puzzles[index + 1 :])
    task = replace(task, puzzles=puzzles)
    is_done = all((entry := entry_of(each.entries, pupil)) and entry.score >= each.goal for each in puzzles)
    if is_done and task.done_at(pupil) is None:
        task = replace(task, completions=(*task.completions, Completion(pupil, now)))
    return room.with_homework(task)


def closes_at(task: Homework) -> float:
    return task.due_at + LATE_DAYS * DAY_SECONDS


def close(room: Classroom, number: int) -> Classroom:
    """Take no more work, and stop the games under way. Closing it again changes nothing."""
    closed = (
        replace(task, games=task.games and replace(task.games, stop="now"), first_latecomer=len(room.pupils))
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


def close_overdue(room: Classroom, now: float) -> Classroom:
    """Close each homework whose days for late work have passed."""
    for task in () if room.is_closed else room.homework:
        if closes_at(task) <= now:
            room = close(room, task.number)
    return room
