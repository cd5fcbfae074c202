"""The sentences that pupils give: one row for each answer, and their counts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select, text

from fildefer.classrooms.classroom import Step
from fildefer.game import Json
from fildefer.storage.rows import batches
from fildefer.storage.schema import class_answers

_row = class_answers.c
# Both databases read this alike, which SQLAlchemy's two dialect-specific inserts do not.
_INSERT = text(
    "INSERT INTO class_answers (table_id, seat, pupil, ply, class_id, answered_at, step, is_right, missed)"
    " VALUES (:table_id, :seat, :pupil, :ply, :class_id, :answered_at, :step, :is_right, :missed)"
    " ON CONFLICT DO NOTHING"
)


@dataclass(frozen=True)
class Answer:
    """A pupil's first try at the sentence for one move."""

    table_id: str
    ply: int
    seat: int
    step: Step
    is_right: bool | None
    missed: tuple[str, ...] = ()


@dataclass
class Tally:
    """Of `sentences`, `marked` were not merely read aloud, and `right` of those were right first time."""

    sentences: int = 0
    marked: int = 0
    right: int = 0
    missed: Counter[str] = field(default_factory=Counter)

    def add(self, is_right: bool | None, missed: Iterable[str], count: int) -> None:
        """Count `count` answers that are alike."""
        self.sentences += count
        self.marked += 0 if is_right is None else count
        self.right += count if is_right else 0
        for word in missed:
            self.missed[word] += count

    @property
    def words(self) -> list[tuple[str, int]]:
        """Each word missed and how often, the most missed first."""
        return sorted(self.missed.items(), key=lambda pair: (-pair[1], pair[0]))

    def to_data(self) -> Json:
        return {"sentences": self.sentences, "marked": self.marked, "right": self.right, "missed": self.words}


@dataclass(frozen=True)
class HardWord:
    """`word` is a key of the catalogue, missed `misses` times by `pupils` pupils in all."""

    word: str
    misses: int
    pupils: int


def hardest_words(tallies: Iterable[Tally]) -> list[HardWord]:
    """From one tally for each pupil. The word that most pupils missed comes first."""
    misses: Counter[str] = Counter()
    pupils: Counter[str] = Counter()
    for tally in tallies:
        misses.update(tally.missed)
        pupils.update(tally.missed.keys())
    found = (HardWord(word, misses[word], pupils[word]) for word in misses)
    return sorted(found, key=lambda each: (-each.pupils, -each.misses, each.word))


def add(connection: Connection, class_id: str, pupil: int, answers: Sequence[Answer], now: float) -> None:
    """Store each answer, unless this pupil has already given one for the same move."""
    shared = {"class_id": class_id, "pupil": pupil, "answered_at": now}
    connection.execute(
        _INSERT, [asdict(each) | shared | {"missed": " ".join(each.missed)} for each in answers]
    )


def by_pupil(connection: Connection, class_id: str, since: float) -> dict[int, Tally]:
    """The tally of each pupil who has answered since then."""
    is_wanted = (_row.class_id == class_id) & (_row.answered_at >= since)
    return {pupil: tally for (pupil,), tally in _tallies(connection, is_wanted, _row.pupil).items()}


def by_seat(connection: Connection, table_ids: Collection[str]) -> dict[tuple[str, int], dict[int, Tally]]:
    """For each seat of these tables, the tally of each pupil who answered there."""
    found: dict[tuple[str, int], dict[int, Tally]] = {}
    for some in batches(table_ids):
        tallies = _tallies(connection, _row.table_id.in_(some), _row.table_id, _row.seat, _row.pupil)
        for (table_id, seat, pupil), tally in tallies.items():
            found.setdefault((table_id, seat), {})[pupil] = tally
    return found


def _tallies(
    connection: Connection, is_wanted: ColumnElement[bool], *keys: ColumnElement[Any]
) -> dict[tuple[Any, ...], Tally]:
    alike = (*keys, _row.is_right, _row.missed)
    found: dict[tuple[Any, ...], Tally] = defaultdict(Tally)
    query = select(*alike, func.count()).where(is_wanted).group_by(*alike)
    for *key, is_right, missed, count in connection.execute(query):
        found[tuple(key)].add(is_right, missed.split(), count)
    return found
