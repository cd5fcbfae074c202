"""A class as one immutable value. The other modules here turn one such value into the next."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from fildefer.classrooms.life import Life, Overdue
from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.french.practice import French, StepOrNone

MAX_PUPILS = 100
MAX_ACTIVITIES = 1000

# Why a token that was a pupil's no longer is.
Loss = Literal["card_replaced", "place_moved"]


@dataclass(frozen=True)
class Settings:
    allows_names: bool = False
    is_french: bool = False
    speaks: bool = True
    is_locked: bool = False
    practice: French = field(default_factory=French)


@dataclass(frozen=True)
class Pupil:
    """All that a pupil does is stored under their id, which no rename, card or device changes.

    A removed pupil is kept, so that the teacher can undo it and the same device cannot join afresh. So is a
    duplicate, whose id, device and cards then stand for the pupil that it is `merged_into`.
    """

    id: int
    alias: str
    token_hash: str
    typed_name: str = ""
    named_by: Literal["pupil", "teacher"] | None = None
    is_removed: bool = False
    merged_into: int | None = None
    # The pupil's own step, in place of the class's or a homework's.
    practice: StepOrNone | None = None
    # The hashes of the tokens that their cards give: one for each teacher's link that printed one.
    card_hashes: tuple[str, ...] = ()
    replaced_cards: int = 0
    # They have turned to their homework since the lesson last called them.
    is_at_homework: bool = False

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
    # A homework's table that was damaged, so that its pupil began again.
    is_lost: bool = False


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
    # Of a merged pupil's ids, those that had made fewer moves here than another.
    less_played: tuple[int, ...] = ()
    started_at: float | None = None
    stop: Literal["soon", "now"] | None = None
    # Activities of all kinds are numbered from 1, as they start.
    number: int = 0
    kind: Literal["games"] = "games"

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
    """One of a homework's puzzles. A string that scores `goal` solves it."""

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
    practice: French = field(default_factory=French)
    puzzles: tuple[Puzzle, ...] = ()
    completions: tuple[Completion, ...] = ()
    # Set when it closes: the pupils from this id on never had it to do.
    first_latecomer: int | None = None
    # Of the last day for late work. Until that is certain, its games are only paused.
    overdue: Overdue = field(default_factory=Overdue)
    number: int = 0
    kind: Literal["homework"] = "homework"

    @property
    def has_lapsed(self) -> bool:
        return self.overdue.checks > 0


Activity = Games | Race | Homework


def games_in(activity: Activity | None) -> Games | None:
    """The activity's tables, if it is played at tables."""
    if isinstance(activity, Homework):
        return activity.games
    return activity if isinstance(activity, Games) else None


def best_entry(entries: tuple[Entry, ...], ids: Collection[int]) -> Entry | None:
    """The best string handed in under any of a pupil's ids; of equals, the first."""
    own = (entry for entry in entries if entry.pupil in ids)
    return max(own, key=lambda entry: entry.score, default=None)


@dataclass(frozen=True)
class Classroom:
    id: str
    code: str
    teacher_hash: str
    life: Life
    # Keys the cards' tokens. It is never sent, and outlives the teacher's link.
    card_salt: str
    settings: Settings = field(default_factory=Settings)
    pupils: dict[int, Pupil] = field(default_factory=dict)
    next_pupil: int = 0
    claims: tuple[Claim, ...] = ()
    # By hash, the latest tokens that have stopped working, so that their devices can be told why.
    lost_tokens: dict[str, Loss] = field(default_factory=dict)
    # Ended activities whose tables have yet to stop. The store then moves each to a row of its own.
    past: tuple[Activity, ...] = ()
    current: Games | Race | None = None
    # What is not closed for good.
    homework: tuple[Homework, ...] = ()
    # How many activities have started, those in rows of their own included.
    played: int = 0
    paused_at: float | None = None
    # The time limit. A pause pushes it back by as long as it lasted.
    ends_at: float | None = None
    # The ids of the tables that this revision has yet to be applied to.
    unsynced: tuple[str, ...] = ()
    # The pupils whose name, device or removal has yet to reach the tables of activities in their own rows.
    unsynced_pupils: tuple[int, ...] = ()
    # A name has been struck out, and may still be on the disk.
    needs_scrubbing: bool = False
    # As of the last change. Its tables are then paused.
    is_closed: bool = False
    # The tables that were under way when browsers still marked answers, and may have some to send.
    older_tables: tuple[str, ...] = ()
    revision: int = 0
    format: Literal[3] = 3

    @property
    def members(self) -> list[Pupil]:
        return [each for each in self.pupils.values() if not each.is_removed and each.merged_into is None]

    @property
    def has_cards(self) -> bool:
        return any(pupil.card_hashes for pupil in self.pupils.values())

    @property
    def activities(self) -> tuple[Activity, ...]:
        """Those in this value that have started, oldest first."""
        held = (*self.past, *self.homework, self.current)
        started = (each for each in held if each and each.started_at is not None)
        return tuple(sorted(started, key=lambda each: each.number))

    @property
    def open_homework(self) -> list[Homework]:
        """What pupils can hand in now."""
        return [] if self.is_closed else [task for task in self.homework if not task.has_lapsed]

    @property
    def games(self) -> Games:
        if not isinstance(self.current, Games):
            raise Refusal("class_moved_on")
        return self.current

    def find_pupil(self, number: int | None) -> Pupil | None:
        """The pupil whom an id stands for, after any merges."""
        pupil = None if number is None else self.pupils.get(number)
        return self.find_pupil(pupil.merged_into) if pupil and pupil.merged_into is not None else pupil

    def pupil(self, number: int) -> Pupil:
        if (pupil := self.find_pupil(number)) is None:
            raise Refusal("no_such_pupil")
        return pupil

    def member(self, number: int | None) -> Pupil | None:
        """As `find_pupil`, but None for one who was removed."""
        pupil = self.find_pupil(number)
        return None if pupil is None or pupil.is_removed else pupil

    def ids_of(self, pupil: Pupil) -> list[int]:
        """The pupil's id, then those of the duplicates that were merged into them."""
        duplicates = (each for each in self.pupils.values() if each.merged_into == pupil.id)
        return [pupil.id, *(number for each in duplicates for number in self.ids_of(each))]

    def holder_of(self, token_hash: str) -> Pupil | None:
        """The pupil whose device or card has this token."""
        for each in self.pupils.values():
            if token_hash == each.token_hash or token_hash in each.card_hashes:
                return self.find_pupil(each.id)
        return None

    def member_with(self, token_hash: str) -> Pupil:
        """The device's pupil. Refuses a device that has not joined, or whose pupil was removed."""
        pupil = self.holder_of(token_hash)
        if pupil is None or pupil.is_removed:
            raise Refusal("pupil_removed" if pupil else "not_in_class")
        return pupil

    def seating(self, games: Games) -> dict[int, tuple[Group, int]]:
        """Each seated member's group and seat, by id.

        A merged pupil keeps the seat with the most moves, and at a tie their own rather than a duplicate's.
        """
        found: dict[int, tuple[Group, int]] = {}
        priorities: dict[int, tuple[bool, bool]] = {}
        for group in games.groups:
            for seat, place in enumerate(group.places):
                if pupil := self.member(place):
                    priority = place not in games.less_played, place == pupil.id
                    if pupil.id not in found or priority > priorities[pupil.id]:
                        found[pupil.id], priorities[pupil.id] = (group, seat), priority
        return found

    def occupants(self, games: Games) -> dict[int, list[Pupil | None]]:
        """By group number, the member in each seat, or None for a bot."""
        found: dict[int, list[Pupil | None]] = {group.number: [None] * games.size for group in games.groups}
        for pupil, (group, seat) in self.seating(games).items():
            found[group.number][seat] = self.pupils[pupil]
        return found

    def get_french(self, pupil: Pupil, task: Homework | None = None) -> French:
        """That of the lesson or of a homework, at the pupil's own step if they have one."""
        french = task.practice if task else self.settings.practice
        return replace(french, step=pupil.practice or french.step)

    def with_pupil(self, pupil: Pupil, **changes: Any) -> Self:
        return replace(self, pupils=self.pupils | {pupil.id: replace(pupil, **changes)})

    def with_homework(self, changed: Homework) -> Self:
        homework = (changed if each.number == changed.number else each for each in self.homework)
        return replace(self, homework=tuple(homework))

    def with_games(self, **changes: Any) -> Self:
        return replace(self, current=replace(self.games, **changes))
