"""What each pupil scored in each activity, for the teacher's page and as a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fildefer import text
from fildefer.classrooms.classroom import Classroom, Games, Race
from fildefer.classrooms.race import ranking
from fildefer.game import Json

_COLUMNS = ("activity", "game", "table", "pupil", "score", "rank", "won", "status", "bot", "best", "seconds")
# What a spreadsheet would take for the start of a formula, full-width twins included.
_FORMULA_START = re.compile(r"(^|[,;])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


@dataclass(frozen=True)
class Line:
    """`rank` is at the pupil's table, or in the race. `status` names a sentence of the catalogue."""

    name: str
    status: str
    table: int | None = None
    score: float | None = None
    rank: int | None = None
    by_bot: bool = False
    seconds: int | None = None


@dataclass(frozen=True)
class Result:
    """`game` is None for a race, which has a `best` score instead."""

    number: int
    game: str | None
    started_at: float | None
    lines: list[Line]
    best: int | None = None


def table_ids(room: Classroom) -> list[str]:
    return [table for games in room.activities if isinstance(games, Games) for table in games.table_ids]


def results_of(room: Classroom, summaries: Mapping[str, Json]) -> list[Result]:
    """A race under way is left out, since the teacher's screen may be projected."""
    found = []
    for number, each in enumerate(room.activities, 1):
        if isinstance(each, Games):
            found.append(
                Result(number, each.game, each.started_at, list(_table_lines(room, each, summaries)))
            )
        elif each.is_over:
            found.append(Result(number, None, each.started_at, list(_race_lines(room, each)), each.best))
    return found


def _table_lines(room: Classroom, games: Games, summaries: Mapping[str, Json]) -> Iterator[Line]:
    for group in games.groups:
        table = summaries.get(group.table_id or "")
        if table is None:
            continue
        scores = table["scores"]
        status = "cut_short" if table["cut_short"] else "finished" if table["is_over"] else "playing"
        for place, score in sorted(zip(group.places, scores, strict=True), key=lambda seat: -seat[1]):
            if place is not None and not room.pupils[place].is_removed:
                rank = 1 + sum(other > score for other in scores) if table["is_over"] else None
                yield Line(
                    room.pupils[place].name, status, group.number, score, rank, place in games.replaced
                )


def _race_lines(room: Classroom, race: Race) -> Iterator[Line]:
    for rank, entry in enumerate(ranking(room, race), 1):
        name = room.pupils[entry.pupil].name
        yield Line(name, "finished", score=entry.score, rank=rank, seconds=round(entry.seconds))
    entered = {entry.pupil for entry in race.entries}
    yield from (Line(pupil.name, "no_string") for pupil in room.members if pupil.id not in entered)


def as_csv(results: list[Result], language: str) -> bytes:
    """With a byte-order mark, and the separators that a spreadsheet in that language expects."""
    decimal_mark = text.number(language, 0.5)[1]

    def say(key: str) -> str:
        return text.say(language, f"class.csv.{key}")

    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=";" if decimal_mark == "," else ",")
    writer.writerow(map(say, _COLUMNS))
    for result in results:
        game = text.say(language, f"game.{result.game}.name" if result.game else "class.race")
        for line in result.lines:
            score = None if line.score is None else f"{line.score:g}".replace(".", decimal_mark)
            won = None if line.rank is None else say("yes" if line.rank == 1 else "no")
            status = text.say(language, f"class.status.{line.status}")
            by_bot = say("yes" if line.by_bot else "no")
            who = (result.number, game, line.table, _as_text(line.name))
            writer.writerow((*who, score, line.rank, won, status, by_bot, result.best, line.seconds))
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Also after a comma or a semicolon, where a spreadsheet in the other language would cut the cell."""
    return _FORMULA_START.sub(r"\1'", name)
