"""Beginning, pausing, timing and ending whatever the class is doing."""

from dataclasses import replace

from fildefer.classrooms.classroom import DAY_SECONDS, MAX_ACTIVITIES, Classroom, Games, Race
from fildefer.core.errors import Refusal


def begin(room: Classroom, activity: Games | Race) -> Classroom:
    """Close the current activity, and make this one current."""
    return replace(close(room), current=activity)


def counting_one_more(room: Classroom) -> Classroom:
    """The class with `played` raised to the number of an activity that starts now."""
    if room.played >= MAX_ACTIVITIES:
        raise Refusal("class_has_played_enough", limit=MAX_ACTIVITIES)
    return replace(room, played=room.played + 1)


def start_race(room: Classroom, race: Race, seconds: float | None) -> Classroom:
    """Begin the race, unless one is under way: a request sent twice must not end the first."""
    if isinstance(room.current, Race) and is_running(room):
        return room
    room = counting_one_more(room)
    return limit_time(begin(room, replace(race, number=room.played)), seconds, race.started_at)


def close(room: Classroom) -> Classroom:
    """Back to the class's first screen. Games still under way stop at once; a mere plan is dropped."""
    room = stop(room, at_once=True)
    ended = [room.current] if room.current and room.current.started_at is not None else []
    return replace(room, past=(*room.past, *ended), current=None)


def prolong(room: Classroom, days: int) -> Classroom:
    """Keep the class open until that many days after its opening, if that is later than now planned."""
    return replace(room, expires_at=max(room.expires_at, room.opened_at + days * DAY_SECONDS))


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
    """End a race, or the games: at once, or when each table's players have had equal turns."""
    if not is_running(room):
        return room
    room = replace(room, paused_at=None, ends_at=None)
    if isinstance(room.current, Race):
        return replace(room, current=replace(room.current, is_over=True, first_latecomer=len(room.pupils)))
    return room.with_games(stop="now" if at_once else "soon")


def deadline(room: Classroom) -> float | None:
    """When the time limit runs out, unless the class is paused."""
    return None if room.paused_at else room.ends_at


def follow_clock(room: Classroom, now: float) -> Classroom:
    """Close a class that has expired, or else enforce its time limit. A clock that is put back reopens it."""
    room = replace(room, is_closed=room.expires_at <= now)
    due = deadline(room)
    return stop(room, at_once=False) if not room.is_closed and due is not None and due <= now else room


def _check_running(room: Classroom) -> None:
    if not is_running(room):
        raise Refusal("class_moved_on")
