"""A class as one immutable value. The other modules here turn one such value into the next."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from fildefer.core.errors import Refusal
from fildefer.core.game import Json

MAX_PUPILS = 100
MAX_ACTIVITIES = 1000
MAX_DAYS = 365
DAY_SECONDS = 86_400
# From a class's closing to its erasure, so that a clock that is wrong by some days loses nothing.
GRACE_DAYS = 10

# How a pupil gives the sentence for a move before it is played.
Step = Literal["read", "choose", "build", "type"]


@dataclass(frozen=True)
class Settings:
    allows_names: bool = False
    is_french: bool = False
    speaks: bool = True
    is_locked: bool = False
    practice: Step | Literal["none"] = "none"


@dataclass(frozen=True)
class Pupil:
    """A removed pupil is kept, so that the teacher can undo it and the same device cannot join afresh."""

    id: int
    alias: str
    token_hash: str
    typed_name: str = ""
    named_by: Literal["pupil", "teacher"] | None = None
    is_removed: bool = False
    # The pupil's own step, in place of the class's or a homework's.
    practice: Step | Literal["none"] | None = None
    # The hash of the token that their card gives, and how many cards they had before it.
    card_hash: str | None = None
    replaced_cards: int = 0

    @property
    def name(self) -> str:
        return self.typed_name or self.alias


@dataclass(frozen=True)
class Claim:
    """A device's request for an existing pupil's place. It shows `number` until the teacher answers."""

    number: int
    token_hash: str


@dataclass(frozen=True)
class Group:
    """Those who share a table: a pupil's id or None, for a bot, in each seat."""

    number: int
    places: tuple[int | None, ...]
    table_id: str | None = None
    # The pupils who have left one of its seats since the game began.
    former: tuple[int, ...] = ()


@dataclass(frozen=True)
class Games:
    """The whole class at tables of one game. Until it has started, it is only a seating plan."""

    game: str
    size: int
    level: str
    board: str | Json | None
    options: Json
    groups: tuple[Group, ...] = ()
    # The pupils for whom a bot plays.
    replaced: tuple[int, ...] = ()
    started_at: float | None = None
    stop: Literal["soon", "now"] | None = None
    # Activities of all kinds are numbered from 1, as they start.
    number: int = 0
    kind: Literal["games"] = "games"

    def place_of(self, pupil: int) -> tuple[Group, int] | None:
        """The pupil's group and seat."""
        return next(
            ((group, group.places.index(pupil)) for group in self.groups if pupil in group.places), None
        )

    @property
    def table_ids(self) -> list[str]:
        return [group.table_id for group in self.groups if group.table_id]


@dataclass(frozen=True)
class Entry:
    """A pupil's best string, handed in `seconds` after the start."""

    pupil: int
    string: str
    score: int
    seconds: float


@dataclass(frozen=True)
class Race:
    """`drawn` is the puzzle as a browser takes it; `picture` is the same as a layout's text."""

    drawn: Json
    picture: str
    best: int
    best_string: str
    started_at: float
    entries: tuple[Entry, ...] = ()
    paused_seconds: float = 0
    is_over: bool = False
    # Set when the race ends: the pupils from this id on had no part in it.
    first_latecomer: int | None = None
    number: int = 0
    kind: Literal["race"] = "race"


@dataclass(frozen=True)
class Puzzle:
    """One of a homework's PIN puzzles. A string that scores `goal` solves it."""

    picture: str
    goal: int
    best: int
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Completion:
    pupil: int
    at: float


@dataclass(frozen=True)
class Homework:
    """Either `games`, which gains a table against a bot for each pupil who begins, or `puzzles`."""

    # Made by the teacher's browser, so that a retried request sets the homework once.
    request_id: str
    started_at: float
    due_at: float
    games: Games | None = None
    practice: Step | Literal["none"] = "none"
    puzzles: tuple[Puzzle, ...] = ()
    completions: tuple[Completion, ...] = ()
    # Set when it closes: the pupils from this id on never had it to do.
    first_latecomer: int | None = None
    number: int = 0
    kind: Literal["homework"] = "homework"

    def done_at(self, pupil: int) -> float | None:
        return next((each.at for each in self.completions if each.pupil == pupil), None)


Activity = Games | Race | Homework


def games_in(activity: Activity | None) -> Games | None:
    """The activity's tables, if it is played at tables."""
    if isinstance(activity, Homework):
        return activity.games
    return activity if isinstance(activity, Games) else None


@dataclass(frozen=True)
class Classroom:
    """Stored as JSON. An alias is the key that a field is stored under."""

    id: str
    code: str
    teacher_hash: str
    expires_at: float
    settings: Settings = field(default_factory=Settings)
    pupils: tuple[Pupil, ...] = ()
    claims: Annotated[tuple[Claim, ...], Field(alias="knocks")] = ()
    # Ended activities whose tables have yet to stop. The store then moves each to a row of its own.
    past: tuple[Activity, ...] = ()
    current: Games | Race | None = None
    # What pupils can still hand in.
    homework: tuple[Homework, ...] = ()
    # How many activities have started, those in rows of their own included.
    played: int = 0
    opened_at: float = 0
    paused_at: float | None = None
    # The time limit. A pause pushes it back by as long as it lasted.
    ends_at: float | None = None
    # The ids of the tables that this revision has yet to be applied to.
    unsynced: Annotated[tuple[str, ...], Field(alias="unsettled")] = ()
    # The pupils whose name, device or removal has yet to reach the tables of activities in their own rows.
    unsynced_pupils: tuple[int, ...] = ()
    # Whether `expires_at` had passed at the last change. Its tables are then paused.
    is_closed: bool = False
    revision: int = 0
    format: Literal[1, 2] = 2

    @property
    def erases_at(self) -> float:
        return self.expires_at + GRACE_DAYS * DAY_SECONDS

    @property
    def members(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.is_removed]

    @property
    def activities(self) -> tuple[Activity, ...]:
        """Those in this value that have started, oldest first."""
        held = (*self.past, *self.homework, self.current)
        started = (each for each in held if each and each.started_at is not None)
        return tuple(sorted(started, key=lambda each: each.number))

    @property
    def games(self) -> Games:
        if not isinstance(self.current, Games):
            raise Refusal("class_moved_on")
        return self.current

    def pupil(self, number: int) -> Pupil:
        if not 0 <= number < len(self.pupils):
            raise Refusal("no_such_pupil")
        return self.pupils[number]

    def holder_of(self, token_hash: str) -> Pupil | None:
        """The pupil whose device or card has this token."""
        return next((each for each in self.pupils if token_hash in (each.token_hash, each.card_hash)), None)

    def member_with(self, token_hash: str) -> Pupil:
        """The device's pupil. Refuses a device that has not joined, or whose pupil was removed."""
        pupil = self.holder_of(token_hash)
        if pupil is None or pupil.is_removed:
            raise Refusal("pupil_removed" if pupil else "not_in_class")
        return pupil

    def check_teacher(self, token_hash: str) -> None:
        if token_hash != self.teacher_hash:
            raise Refusal("not_the_teacher")

    def with_pupil(self, pupil: Pupil) -> Self:
        return replace(self, pupils=(*self.pupils[: pupil.id], pupil, *self.pupils[pupil.id + 1 :]))

    def with_homework(self, changed: Homework) -> Self:
        homework = (changed if each.number == changed.number else each for each in self.homework)
        return replace(self, homework=tuple(homework))

    def with_games(self, **changes: Any) -> Self:
        return replace(self, current=replace(self.games, **changes))
