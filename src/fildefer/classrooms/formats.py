"""Reading a class that an earlier release stored."""

from dataclasses import replace
from typing import TypeVar

from fildefer.classrooms.classroom import DAY_SECONDS, Activity, Classroom, Games, Race

_LONGEST_DAYS_IN_FORMAT_1 = 30

Kind = TypeVar("Kind", bound=Activity)


def upgraded(room: Classroom) -> Classroom:
    """The class in today's format. Format 1 numbered activities by their place in `past`."""
    if room.format == 2:
        return room
    current, played = room.current, len(room.past)
    if current and current.started_at is not None:
        played += 1
        current = _upgraded_activity(current, played, len(room.pupils))
    return replace(
        room,
        past=tuple(
            _upgraded_activity(each, number, len(room.pupils)) for number, each in enumerate(room.past, 1)
        ),
        current=current,
        played=played,
        # Not stored, so the earliest that it can have been.
        opened_at=room.expires_at - _LONGEST_DAYS_IN_FORMAT_1 * DAY_SECONDS,
        format=2,
    )


def _upgraded_activity(activity: Kind, number: int, pupils: int) -> Kind:
    if isinstance(activity, Games):
        # Who had left a seat was not stored, so anyone may have.
        groups = tuple(replace(group, former=tuple(range(pupils))) for group in activity.groups)
        return replace(activity, groups=groups, number=number)
    if isinstance(activity, Race) and activity.is_over and activity.first_latecomer is None:
        return replace(activity, first_latecomer=pupils, number=number)
    return replace(activity, number=number)
