"""What the teacher, a pupil and a stranger are each shown of a class. Nothing here holds a token's hash."""

import time
from dataclasses import asdict

from fildefer.classrooms import homework
from fildefer.classrooms.classroom import Classroom, Games, Homework, Pupil, Race
from fildefer.classrooms.race import entry_of, race_view
from fildefer.core.game import Json


def message(room: Classroom, view: Json) -> Json:
    """A view as it is sent. `now` lets a browser whose clock is wrong count down rightly."""
    return {"type": "class", "revision": room.revision, "now": time.time(), "view": view}


def view_for(room: Classroom, token_hash: str) -> Json:
    shown: Json = {
        "id": room.id,
        "code": room.code,
        "expires_at": room.expires_at,
        "erases_at": room.erases_at,
        "settings": asdict(room.settings),
        "has_cards": any(pupil.card_hash for pupil in room.pupils),
    }
    clock = {"paused_at": room.paused_at, "ends_at": room.ends_at}
    if token_hash == room.teacher_hash:
        return shown | clock | _teachers_view(room)
    pupil = room.holder_of(token_hash)
    shown["claim"] = next((claim.number for claim in room.claims if claim.token_hash == token_hash), None)
    if pupil is None:
        return shown | {"role": "stranger"}
    shown["is_by_card"] = token_hash == pupil.card_hash
    return shown | ({"role": "removed"} if pupil.is_removed else clock | _pupils_view(room, pupil))


def _teachers_view(room: Classroom) -> Json:
    activity, current = None, room.current
    if isinstance(current, Race):
        activity = race_view(room, current) | {"handed_in": sorted(entry.pupil for entry in current.entries)}
    elif current:
        groups = [
            {"number": each.number, "places": each.places, "table_id": each.table_id}
            for each in current.groups
        ]
        activity = _games_view(current) | {"groups": groups, "replaced": current.replaced}
    ids = {pupil.token_hash: pupil.id for pupil in room.pupils}
    return {
        "role": "teacher",
        "pupils": [
            {
                "id": pupil.id,
                "name": pupil.name,
                "alias": pupil.alias,
                "is_removed": pupil.is_removed,
                "practice": pupil.practice,
                "has_card": pupil.card_hash is not None,
            }
            for pupil in room.pupils
        ],
        "claims": [{"number": claim.number, "pupil": ids.get(claim.token_hash)} for claim in room.claims],
        "activity": activity,
        "played": room.played,
        "opened_at": room.opened_at,
        "homework": [
            _homework_view(each) | {"done": [done.pupil for done in each.completions]}
            for each in room.homework
        ],
    }


def _pupils_view(room: Classroom, pupil: Pupil) -> Json:
    activity, current = None, room.current
    if isinstance(current, Race):
        own = entry_of(current.entries, pupil.id)
        activity = race_view(room, current) | {"own": own and {"string": own.string, "score": own.score}}
    elif current:
        activity = _games_view(current) | {
            "number": current.number or room.played + 1,
            "place": _place(room, current, pupil),
        }
    may_type_name = room.settings.allows_names and pupil.named_by is None
    return {
        "role": "pupil",
        "you": {"id": pupil.id, "name": pupil.name, "may_type_name": may_type_name},
        "practice": pupil.practice or room.settings.practice,
        "activity": activity and current and activity | {"started_at": current.started_at},
        "homework": [_own_homework(each, pupil) for each in room.homework],
    }


def _homework_view(task: Homework) -> Json:
    return {
        "number": task.number,
        "due_at": task.due_at,
        "closes_at": homework.closes_at(task),
        "game": task.games and task.games.game,
        "level": task.games and task.games.level,
        "practice": task.practice,
        "puzzles": len(task.puzzles),
    }


def _own_homework(task: Homework, pupil: Pupil) -> Json:
    place = task.games.place_of(pupil.id) if task.games else None
    entries = (entry_of(puzzle.entries, pupil.id) for puzzle in task.puzzles)
    return _homework_view(task) | {
        "practice": pupil.practice or task.practice,
        "done_at": task.done_at(pupil.id),
        "table_id": place[0].table_id if place else None,
        "scores": [entry and entry.score for entry in entries],
        "goals": [puzzle.goal for puzzle in task.puzzles],
    }


def _games_view(games: Games) -> Json:
    return {
        "kind": "games",
        "game": games.game,
        "has_started": games.started_at is not None,
        "stop": games.stop,
    }


def _place(room: Classroom, games: Games, pupil: Pupil) -> Json | None:
    place = games.place_of(pupil.id)
    if place is None:
        return None
    group, seat = place
    names = {member.id: member.name for member in room.members}
    return {
        "number": group.number,
        "seat": seat,
        "names": [None if other is None else names.get(other) for other in group.places],
        "table_id": group.table_id,
        "is_replaced": pupil.id in games.replaced,
        # Until then the table may not know the pupil's token.
        "is_ready": group.table_id not in room.unsynced,
    }
