"""What each audience is shown of a class. Nothing here holds a token's hash.

The projector is seen by the whole room, so its view holds nothing of a pupil's French, homework or card.
"""

import time
from dataclasses import dataclass
from typing import Generic, Literal, Self, TypedDict, TypeVar, cast

from fildefer.classrooms import homework
from fildefer.classrooms.classroom import Classroom, Games, Homework, Loss, Pupil, Race, best_entry
from fildefer.classrooms.race import ranking
from fildefer.classrooms.whereabouts import Whereabouts, locate
from fildefer.core.game import Json
from fildefer.french.practice import FrenchData, StepOrNone
from fildefer.tables.keys import hash_token

Role = Literal["teacher", "projector", "pupil", "removed", "stranger"]
_PROJECTOR = ".projector"


@dataclass(frozen=True)
class Viewer:
    token_hash: str
    is_projector: bool = False

    @classmethod
    def from_token(cls, token: str) -> Self:
        """The projector's page adds a suffix to the teacher's token, and gives up most of its rights."""
        return cls(hash_token(token.removesuffix(_PROJECTOR)), token.endswith(_PROJECTOR))

    def role_in(self, room: Classroom) -> Role:
        if self.token_hash == room.teacher_hash:
            return "projector" if self.is_projector else "teacher"
        pupil = room.holder_of(self.token_hash)
        return "stranger" if pupil is None else "removed" if pupil.is_removed else "pupil"

    def belongs_to(self, room: Classroom) -> bool:
        return self.role_in(room) not in ("removed", "stranger")


class SettingsView(TypedDict):
    allows_names: bool
    is_french: bool
    speaks: bool
    is_locked: bool
    practice: FrenchData


class Basics(TypedDict):
    """Times are in seconds since 1970."""

    id: str
    code: str
    expires_at: float
    erases_at: float
    is_closed: bool
    settings: SettingsView
    has_cards: bool


class Clock(TypedDict):
    paused_at: float | None
    ends_at: float | None


class Attempt(TypedDict):
    string: str
    score: int


class Rank(TypedDict):
    pupil: int
    name: str
    score: int
    seconds: int


class RaceOutcome(TypedDict):
    best: int
    string: str
    winning_string: str | None
    ranking: list[Rank]


class RaceView(TypedDict):
    """Until there is an `outcome`, nobody sees the solution or another's string: not even the teacher."""

    kind: Literal["race"]
    number: int
    puzzle: Json
    outcome: RaceOutcome | None


class RoomsRace(RaceView):
    handed_in: list[int]


class PupilsRace(RaceView):
    own: Attempt | None


class GamesView(TypedDict):
    kind: Literal["games"]
    game: str
    has_started: bool
    stop: Literal["soon", "now"] | None


class GroupView(TypedDict):
    number: int
    places: list[int | None]
    table_id: str | None


class RoomsGames(GamesView):
    groups: list[GroupView]
    replaced: list[int]


class Place(TypedDict):
    """`is_ready` once the table knows the pupil's token. A bot has no name."""

    number: int
    seat: int
    names: list[str | None]
    table_id: str | None
    is_replaced: bool
    is_ready: bool


class PupilsGames(GamesView):
    number: int
    place: Place | None


class HomeworkView(TypedDict):
    """A game against a bot of this `level`, or else some `puzzles`. Late work is taken until `closes_at`."""

    number: int
    due_at: float
    closes_at: float
    game: str | None
    level: str | None
    practice: FrenchData
    puzzles: int


class TeachersHomework(HomeworkView):
    done: list[int]


class PupilsHomework(HomeworkView):
    done_at: float | None
    table_id: str | None
    scores: list[int | None]
    goals: list[int]


class ShownPupil(TypedDict):
    """`where` is None for a pupil who was removed."""

    id: int
    name: str
    alias: str
    is_removed: bool
    where: Whereabouts | None


class Duplicate(TypedDict):
    id: int
    name: str


class TeachersPupil(ShownPupil):
    practice: StepOrNone | None
    has_card: bool
    duplicates: list[Duplicate]


class ClaimView(TypedDict):
    """`pupil` is whom the claiming device is now."""

    number: int
    pupil: int | None


class RoomView(Basics, Clock):
    claims: list[ClaimView]
    activity: RoomsGames | RoomsRace | None
    played: int


class ProjectorView(RoomView):
    role: Literal["projector"]
    pupils: list[ShownPupil]


class TeacherView(RoomView):
    role: Literal["teacher"]
    pupils: list[TeachersPupil]
    homework: list[TeachersHomework]


class You(TypedDict):
    id: int
    name: str
    may_type_name: bool


class PupilView(Basics, Clock):
    role: Literal["pupil"]
    claim: int | None
    is_by_card: bool
    you: You
    where: Whereabouts
    practice: FrenchData
    activity: PupilsGames | PupilsRace | None
    homework: list[PupilsHomework]


class OutsiderView(Basics):
    """A closed class has no other view for a pupil."""

    role: Literal["stranger", "removed", "closed"]
    claim: int | None
    is_by_card: bool
    loss: Loss | None


ClassView = TeacherView | ProjectorView | PupilView | OutsiderView
Shown = TypeVar("Shown")


class ClassMessage(TypedDict, Generic[Shown]):
    """`now` lets a browser whose clock is wrong count down rightly."""

    type: Literal["class"]
    revision: int
    now: float
    view: Shown


def message(room: Classroom, view: ClassView) -> ClassMessage[ClassView]:
    return {"type": "class", "revision": room.revision, "now": time.time(), "view": view}


def view_for(room: Classroom, viewer: Viewer) -> ClassView:
    role, token_hash = viewer.role_in(room), viewer.token_hash
    if role == "teacher":
        return _teachers_view(room)
    if role == "projector":
        return {**_room_view(room), "role": role, "pupils": _shown_pupils(room)}
    claim = next((claim.number for claim in room.claims if claim.token_hash == token_hash), None)
    is_by_card = any(token_hash in pupil.card_hashes for pupil in room.pupils.values())
    if role == "pupil" and not room.is_closed:
        return _pupils_view(room, room.member_with(token_hash), claim, is_by_card)
    return {
        **_basics(room),
        "role": "closed" if room.is_closed or role == "pupil" else role,
        "claim": claim,
        "is_by_card": is_by_card,
        "loss": room.lost_tokens.get(token_hash) if role == "stranger" else None,
    }


def _basics(room: Classroom) -> Basics:
    return {
        "id": room.id,
        "code": room.code,
        "expires_at": room.life.expires_at,
        "erases_at": room.life.erases_at,
        "is_closed": room.is_closed,
        "settings": cast(SettingsView, vars(room.settings) | {"practice": room.settings.practice.show()}),
        "has_cards": room.has_cards,
    }


def _room_view(room: Classroom) -> RoomView:
    activity: RoomsGames | RoomsRace | None = None
    if isinstance(current := room.current, Race):
        handed_in = sorted(entry.pupil for entry in ranking(room, current))
        activity = {**_race_view(room, current), "handed_in": handed_in}
    elif current:
        occupants = room.occupants(current)
        groups: list[GroupView] = [
            {
                "number": group.number,
                "places": [pupil.id if pupil else None for pupil in occupants[group.number]],
                "table_id": group.table_id,
            }
            for group in current.groups
        ]
        activity = {**_games_view(current), "groups": groups, "replaced": list(current.replaced)}
    return {
        **_basics(room),
        "paused_at": room.paused_at,
        "ends_at": room.ends_at,
        "claims": [
            {
                "number": claim.number,
                "pupil": pupil.id if (pupil := room.holder_of(claim.token_hash)) else None,
            }
            for claim in room.claims
        ],
        "activity": activity,
        "played": room.played,
    }


def _shown_pupils(room: Classroom) -> list[ShownPupil]:
    """A removed pupil's own name may be why they were removed."""
    where = locate(room)
    return [
        {
            "id": pupil.id,
            "name": pupil.alias if pupil.is_removed else pupil.name,
            "alias": pupil.alias,
            "is_removed": pupil.is_removed,
            "where": where.get(pupil.id),
        }
        for pupil in room.pupils.values()
        if pupil.merged_into is None
    ]


def _teachers_view(room: Classroom) -> TeacherView:
    def describe(shown: ShownPupil) -> TeachersPupil:
        pupil = room.pupils[shown["id"]]
        own = [room.pupils[number] for number in room.ids_of(pupil)]
        return {
            **shown,
            "name": pupil.name,
            "practice": pupil.practice,
            "has_card": any(each.card_hashes for each in own),
            "duplicates": [
                {"id": each.id, "name": each.name} for each in own if each.merged_into == pupil.id
            ],
        }

    tasks: list[TeachersHomework] = [
        {
            **_homework_view(room, task),
            "done": [each.id for each in room.members if homework.done_at(room, task, each) is not None],
        }
        for task in room.open_homework
    ]
    pupils = list(map(describe, _shown_pupils(room)))
    return {**_room_view(room), "role": "teacher", "pupils": pupils, "homework": tasks}


def _pupils_view(room: Classroom, pupil: Pupil, claim: int | None, is_by_card: bool) -> PupilView:
    activity: PupilsGames | PupilsRace | None = None
    if isinstance(current := room.current, Race):
        own = best_entry(current.entries, room.ids_of(pupil))
        activity = {
            **_race_view(room, current),
            "own": {"string": own.string, "score": own.score} if own else None,
        }
    elif current:
        number = current.number or room.played + 1
        activity = {**_games_view(current), "number": number, "place": _place(room, current, pupil)}
    may_type_name = room.settings.allows_names and pupil.named_by is None
    return {
        **_basics(room),
        "paused_at": room.paused_at,
        "ends_at": room.ends_at,
        "role": "pupil",
        "claim": claim,
        "is_by_card": is_by_card,
        "you": {"id": pupil.id, "name": pupil.name, "may_type_name": may_type_name},
        "where": locate(room)[pupil.id],
        "practice": room.get_french(pupil).show(),
        "activity": activity,
        "homework": [_own_homework(room, task, pupil) for task in room.open_homework],
    }


def _race_view(room: Classroom, race: Race) -> RaceView:
    shown: RaceView = {"kind": "race", "number": race.number, "puzzle": race.drawn, "outcome": None}
    if race.is_over:
        ranked = ranking(room, race)
        shown["outcome"] = {
            "best": race.best,
            "string": race.best_string,
            "winning_string": ranked[0].string if ranked else None,
            "ranking": [
                {
                    "pupil": entry.pupil,
                    "name": room.pupils[entry.pupil].name,
                    "score": entry.score,
                    "seconds": round(entry.seconds),
                }
                for entry in ranked
            ],
        }
    return shown


def _games_view(games: Games) -> GamesView:
    return {
        "kind": "games",
        "game": games.game,
        "has_started": games.started_at is not None,
        "stop": games.stop,
    }


def _place(room: Classroom, games: Games, pupil: Pupil) -> Place | None:
    if (place := room.seating(games).get(pupil.id)) is None:
        return None
    group, seat = place
    return {
        "number": group.number,
        "seat": seat,
        "names": [other.name if other else None for other in room.occupants(games)[group.number]],
        "table_id": group.table_id,
        "is_replaced": pupil.id in games.replaced,
        "is_ready": group.table_id not in room.unsynced,
    }


def _homework_view(room: Classroom, task: Homework) -> HomeworkView:
    return {
        "number": task.number,
        "due_at": task.due_at,
        "closes_at": min(homework.lapses_at(task), room.life.expires_at),
        "game": task.games.game if task.games else None,
        "level": task.games.level if task.games else None,
        "practice": task.practice.show(),
        "puzzles": len(task.puzzles),
    }


def _own_homework(room: Classroom, task: Homework, pupil: Pupil) -> PupilsHomework:
    group, ids = homework.game_of(room, task, pupil), room.ids_of(pupil)
    entries = (best_entry(puzzle.entries, ids) for puzzle in task.puzzles)
    return {
        **_homework_view(room, task),
        "practice": room.get_french(pupil, task).show(),
        "done_at": homework.done_at(room, task, pupil),
        "table_id": group.table_id if group else None,
        "scores": [entry.score if entry else None for entry in entries],
        "goals": [puzzle.goal for puzzle in task.puzzles],
    }
