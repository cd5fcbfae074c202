"""What each pupil scored and said in each activity."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NotRequired, TypedDict, cast

from fildefer.classrooms import homework
from fildefer.classrooms.classroom import (
    Activity,
    Classroom,
    Games,
    Group,
    Homework,
    Pupil,
    Race,
    best_entry,
    games_in,
)
from fildefer.classrooms.race import ranking
from fildefer.classrooms.upgrades import is_guessed_bot
from fildefer.core.game import Json
from fildefer.french.evidence import Tally

# By table id and seat, then by the id that the pupil had when they answered.
Tallies = Mapping[tuple[str, int], Mapping[int, Tally]]
Status = Literal[
    "finished",
    "cut_short",
    "playing",
    "not_played",
    "damaged",
    "no_string",
    "not_begun",
    "not_handed_in",
    "unfinished",
    "on_time",
    "late",
]


@dataclass(frozen=True)
class Line:
    """One pupil in one seat, a race or a homework. `status` names a sentence of the catalogue.

    A seat's score and rank go to whoever made most of its moves; its other pupils have neither.
    """

    name: str
    status: Status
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
    started_at: float
    lines: list[Line]
    best: int | None = None
    due_at: float | None = None
    title: str = ""


class LineView(TypedDict):
    name: str
    status: Status
    table: int | None
    score: float | None
    rank: int | None
    by_bot: bool
    seconds: int | None
    moves: int | None
    bot_moves: int | None
    seat_moves: int | None
    practice: NotRequired[Json]
    done_at: float | None


class ResultView(TypedDict):
    number: int
    game: str | None
    started_at: float
    lines: list[LineView]
    best: int | None
    due_at: float | None
    title: str


def show(result: Result, with_french: bool) -> ResultView:
    """A result as a page takes it."""
    lines = [vars(line) | {"practice": line.practice.to_data()} for line in result.lines]
    for line in () if with_french else lines:
        del line["practice"]
    return cast(ResultView, vars(result) | {"lines": lines})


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
            found.append(Result(each.number, each.game, each.started_at or 0, lines))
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
        table = summaries.get(group.table_id or "")
        for seat in sorted(range(games.size), key=lambda seat: -table["scores"][seat] if table else 0):
            yield from _seat_lines(room, games, group, table, seat, tallies)


def _seat_lines(
    room: Classroom, games: Games, group: Group, table: Json | None, seat: int, tallies: Tallies
) -> Iterator[Line]:
    """`table` is None if it is damaged: its pupils' sentences still count."""

    def identify(number: int | None) -> int | None:
        return pupil.id if (pupil := room.find_pupil(number)) else None

    shares, last = table["shares"][seat] if table and table.get("shares") else [], group.places[seat]
    moves: Counter[int | None] = Counter({identify(last): 0})
    bot_moves = 0
    for share in reversed(shares):
        if share["bot"] and not is_guessed_bot(games, share):
            bot_moves += share["moves"]
        else:
            moves[identify(_find_mover(room, share, last))] += share["moves"]
    said = add_up(room, tallies.get((group.table_id or "", seat), {}))
    # A pupil may have given a sentence, and lost the seat before its move was played.
    moves.update(dict.fromkeys(said, 0))
    # Among pupils with as many moves, the latest comes first. A bot with as many takes the credit.
    ranked = moves.most_common()
    for number, own in ranked:
        if (pupil := room.member(number)) is None:
            continue
        line = Line(pupil.name, _status(table), group.number, practice=said.get(pupil.id, Tally()))
        if table:
            total = bot_moves + moves.total()
            line = replace(line, by_bot=bot_moves > 0, moves=own, bot_moves=bot_moves, seat_moves=total)
            if line.status != "not_played" and number == ranked[0][0] and (own > bot_moves or not bot_moves):
                rank = table["ranks"][seat] if table.get("ranks") else None
                line = replace(line, score=table["scores"][seat], rank=rank)
        yield line


def add_up(room: Classroom, tallies: Mapping[int, Tally]) -> dict[int, Tally]:
    """By member, with what they said under a duplicate's id."""
    found: dict[int, Tally] = {}
    for number, tally in tallies.items():
        if pupil := room.member(number):
            found[pupil.id] = found[pupil.id] + tally if pupil.id in found else tally
    return found


def _find_mover(room: Classroom, share: Json, last: int | None) -> int | None:
    """A table stored before seats knew their pupils has at most a name. Without it, assume the last pupil."""
    named = (pupil.id for pupil in room.pupils.values() if pupil.name == share["name"])
    return next(named, last) if share["pupil"] is None else int(share["pupil"])


def _status(table: Json | None) -> Status:
    if table is None:
        return "damaged"
    if not table["is_over"]:
        return "playing"
    if not table["winners"] or (table["cut_short"] and not any(table["scores"])):
        return "not_played"
    return "cut_short" if table["cut_short"] else "finished"


def _concerned(room: Classroom, first_latecomer: int | None) -> list[Pupil]:
    """The members who had joined, under any of their ids, before an activity ended."""
    return [
        each for each in room.members if first_latecomer is None or min(room.ids_of(each)) < first_latecomer
    ]


def _race_lines(room: Classroom, race: Race) -> Iterator[Line]:
    ranked = ranking(room, race)
    for rank, entry in enumerate(ranked, 1):
        name = room.pupils[entry.pupil].name
        yield Line(name, "finished", score=entry.score, rank=rank, seconds=round(entry.seconds))
    entered = {entry.pupil for entry in ranked}
    for pupil in _concerned(room, race.first_latecomer):
        if pupil.id not in entered:
            yield Line(pupil.name, "no_string")


def _homework_lines(
    room: Classroom, task: Homework, summaries: Mapping[str, Json], tallies: Tallies
) -> Iterator[Line]:
    """One for every pupil, since the teacher wants to know who has not begun."""
    undone: Status = "playing" if any(task is each for each in room.open_homework) else "unfinished"
    for pupil in sorted(_concerned(room, task.first_latecomer), key=lambda pupil: sort_key(pupil.name)):
        line, ids = Line(pupil.name, "not_begun"), room.ids_of(pupil)
        if task.games and (group := homework.game_of(room, task, pupil)):
            table = summaries.get(group.table_id or "")
            played = next(_seat_lines(room, task.games, group, table, 0, {}))
            begun = homework.games_of(room, task, pupil)
            said = (each for one in begun for each in tallies.get((one.table_id or "", 0), {}).values())
            line = replace(played, table=None, practice=sum(said, Tally()))
        if entries := [entry for each in task.puzzles if (entry := best_entry(each.entries, ids))]:
            line = Line(pupil.name, undone, score=sum(entry.score for entry in entries))
        if (done_at := homework.done_at(room, task, pupil)) is not None:
            line = replace(line, status="on_time" if done_at <= task.due_at else "late", done_at=done_at)
        elif line.status != "not_begun":
            line = replace(line, status=undone, rank=None)
        yield line


def sort_key(name: str) -> str:
    """Alphabetical order, with « Élodie » among the Es."""
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
