"""What follows from any change to a class, and from the passing of time."""

from dataclasses import replace

from fildefer.classrooms import homework, lesson, table_sync, whereabouts
from fildefer.classrooms.classroom import Classroom
from fildefer.tables.table import Table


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
    after, tables = table_sync.create_tables(whereabouts.call_back(before, after))
    if list_struck_names(before, after):
        after = replace(after, needs_scrubbing=True)
    return (before if after == before else table_sync.mark_unsynced(before, after)), tables


def _typed_names(room: Classroom) -> set[str]:
    return {pupil.typed_name for pupil in room.pupils.values() if pupil.typed_name}
