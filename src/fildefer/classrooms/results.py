"""What each pupil scored and said in each activity."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from fildefer.classrooms.classroom import Activity, Classroom, Games, Group, Homework, Race, games_in
from fildefer.classrooms.evidence import Tally
from fildefer.classrooms.race import entry_of, ranking
from fildefer.core.game import Json

# By table id and seat, then by pupil.
Tallies = Mapping[tuple[str, int], Mapping[int, Tally]]


@dataclass(frozen=True)
class Line:
    """One pupil in one seat, a race or a homework. `status` names a sentence of the catalogue.

    A seat's score and rank go to whoever made most of its moves; its other pupils have neither.
    """

    name: str
    status: str
    table: int | None = None
    score: float | None = None
    rank: int | None = None
    by_bot: bool = False
    seconds: int | None = None
    moves: int | None = None
    bot_moves: int | None = None
    seat_moves: int | None = None
    practice: Tally = field(default_factory=Tally)
    done_at: float | None = None


@dataclass(frozen=True)
class Result:
    """`game` is None for a race or puzzles, which have a `best` score instead. Homework has `due_at`."""

    number: int
    game: str | None
    started_at: float | None
    lines: list[Line]
    best: int | None = None
    due_at: float | None = None


def table_ids(activities: Iterable[Activity]) -> list[str]:
    return [table for games in map(games_in, activities) if games for table in games.table_ids]


def results_of(
    room: Classroom, numbers: range, summaries: Mapping[str, Json], tallies: Tallies
) -> list[Result]:
    """Of the activities with these numbers. A race under way is left out: the screen may be projected."""
    found = []
    for each in room.activities:
        if each.number not in numbers:
            continue
        if isinstance(each, Games):
            lines = list(_table_lines(room, each, summaries, tallies))
            found.append(Result(each.number, each.game, each.started_at, lines))
        elif isinstance(each, Homework):
            lines = list(_homework_lines(room, each, summaries, tallies))
            game, best = each.games.game if each.games else None, sum(one.best for one in each.puzzles)
            found.append(Result(each.number, game, each.started_at, lines, best or None, each.due_at))
        elif each.is_over:
            found.append(Result(each.number, None, each.started_at, list(_race_lines(room, each)), each.best))
    return found


def _table_lines(
    room: Classroom, games: Games, summaries: Mapping[str, Json], tallies: Tallies
) -> Iterator[Line]:
    for group in games.groups:
        if table := summaries.get(group.table_id or ""):
            for seat in sorted(range(games.size), key=lambda seat: -table["scores"][seat]):
                yield from _seat_lines(room, group, table, seat, tallies)


def _seat_lines(room: Classroom, group: Group, table: Json, seat: int, tallies: Tallies) -> Iterator[Line]:
    shares, last = table["shares"][seat] if table.get("shares") else [], group.places[seat]
    bot_moves = sum(share["moves"] for share in shares if share["bot"])
    moves: Counter[int | None] = Counter({last: 0})
    for share in reversed(shares):
        if not share["bot"]:
            moves[_pupil_of(room, share, last)] += share["moves"]
    said = tallies.get((table["id"], seat), {})
    # A pupil may have given a sentence, and lost the seat before its move was played.
    moves.update(dict.fromkeys(said, 0))
    # Among pupils with as many moves, the latest comes first. A bot with as many takes the credit.
    ranked = moves.most_common()
    status = _status(table)
    for pupil, own in ranked:
        if pupil is None or room.pupils[pupil].is_removed:
            continue
        is_credited = status != "not_played" and pupil == ranked[0][0] and (own > bot_moves or not bot_moves)
        yield Line(
            room.pupils[pupil].name,
            status,
            group.number,
            score=table["scores"][seat] if is_credited else None,
            rank=table["ranks"][seat] if is_credited and table.get("ranks") else None,
            by_bot=bot_moves > 0,
            moves=own,
            bot_moves=bot_moves,
            seat_moves=bot_moves + moves.total(),
            practice=said.get(pupil, Tally()),
        )


def _pupil_of(room: Classroom, share: Json, last: int | None) -> int | None:
    """A table stored before seats knew their pupils has at most a name. Without it, assume the last pupil."""
    named = (pupil.id for pupil in room.pupils if pupil.name == share["name"])
    return next(named, last) if share["pupil"] is None else int(share["pupil"])


def _status(table: Json) -> str:
    if not table["is_over"]:
        return "playing"
    if not table["winners"]:
        return "not_played"
    return "cut_short" if table["cut_short"] else "finished"


def _race_lines(room: Classroom, race: Race) -> Iterator[Line]:
    for rank, entry in enumerate(ranking(room, race), 1):
        name = room.pupils[entry.pupil].name
        yield Line(name, "finished", score=entry.score, rank=rank, seconds=round(entry.seconds))
    entered = {entry.pupil for entry in race.entries}
    for pupil in room.pupils[: race.first_latecomer]:
        if not pupil.is_removed and pupil.id not in entered:
            yield Line(pupil.name, "no_string")


def _homework_lines(
    room: Classroom, task: Homework, summaries: Mapping[str, Json], tallies: Tallies
) -> Iterator[Line]:
    """One for every pupil, since the teacher wants to know who has not begun."""
    for pupil in sorted(room.pupils[: task.first_latecomer], key=lambda pupil: sort_key(pupil.name)):
        if pupil.is_removed:
            continue
        line = None
        place = task.games.place_of(pupil.id) if task.games else None
        if place and (table := summaries.get(place[0].table_id or "")):
            line = next(_seat_lines(room, place[0], table, place[1], tallies), None)
        if entries := [entry for each in task.puzzles if (entry := entry_of(each.entries, pupil.id))]:
            line = Line(pupil.name, "playing", score=sum(entry.score for entry in entries))
        done_at = task.done_at(pupil.id)
        if line is None:
            line = Line(pupil.name, "not_begun")
        elif done_at is None:
            line = replace(line, status="playing" if task in room.homework else "unfinished", rank=None)
        if done_at is not None:
            line = replace(line, status="on_time" if done_at <= task.due_at else "late", done_at=done_at)
        yield replace(line, table=None)


def sort_key(name: str) -> str:
    """Alphabetical order, with « Élodie » among the Es."""
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
