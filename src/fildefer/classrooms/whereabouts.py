"""Where each pupil should be. The pupil's page goes there, and the teacher's says so."""

from collections.abc import Collection, Hashable
from typing import Literal

from fildefer.classrooms import lesson
from fildefer.classrooms.classroom import Classroom, Games, Pupil, Race
from fildefer.classrooms.life import HOUR_SECONDS

Whereabouts = Literal["lobby", "table", "race", "homework"]
# An activity that began longer ago than this was left over from an earlier lesson.
LESSON_SECONDS = 2 * HOUR_SECONDS


def locate(room: Classroom) -> dict[int, Whereabouts]:
    """For each member, by id."""
    seated = room.seating(room.current) if isinstance(room.current, Games) else {}
    has_homework = bool(room.open_homework)

    def where(pupil: Pupil) -> Whereabouts:
        if pupil.is_at_homework and has_homework:
            return "homework"
        if isinstance(room.current, Race):
            return "race"
        return "table" if pupil.id in seated else "lobby"

    return {pupil.id: where(pupil) for pupil in room.members}


def go(
    room: Classroom,
    pupil: Pupil,
    to: Literal["lesson", "homework"] | None,
    now: float,
    finished: Collection[str],
) -> Classroom:
    """A pupil turns to the lesson, which seats them, or to their homework. With None they only arrive."""
    is_at_homework = bool(room.open_homework) and (to == "homework" if to else _is_left_out(room, pupil, now))
    room = room.with_pupil(pupil, is_at_homework=is_at_homework)
    return room if is_at_homework else lesson.seat_latecomer(room, pupil.id, finished)


def _is_left_out(room: Classroom, pupil: Pupil, now: float) -> bool:
    """Whether the lesson goes on without one who arrives: seated from home, they would hold up a table."""
    activity = room.current
    if activity is None:
        return False
    if activity.started_at is not None and (
        now - activity.started_at > LESSON_SECONDS or not lesson.is_running(room)
    ):
        return True
    return isinstance(activity, Games) and pupil.id not in room.seating(activity)


def call_back(before: Classroom, after: Classroom) -> Classroom:
    """Bring back from their homework those whom a change gives a seat, a start or a race."""
    if any(pupil.is_at_homework for pupil in after.pupils.values()):
        earlier = _calls(before)
        for pupil, call in _calls(after).items():
            if call != earlier.get(pupil):
                after = after.with_pupil(after.pupils[pupil], is_at_homework=False)
    return after


def _calls(room: Classroom) -> dict[int, Hashable]:
    """For each pupil whom the activity waits for, a value that changes when it calls them anew."""
    activity = room.current
    if isinstance(activity, Games):
        return {
            pupil: (activity.number, group.number, seat)
            for pupil, (group, seat) in room.seating(activity).items()
            if pupil not in activity.replaced and activity.stop != "now"
        }
    return {pupil.id: activity.number for pupil in room.members} if activity and not activity.is_over else {}
