"""What each pupil scored in each activity, for the teacher's page and as a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fildefer import text
from fildefer.classrooms.classroom import Classroom, Games, Group, Race
from fildefer.classrooms.race import ranking
from fildefer.game import Json

_COLUMNS = (
    *("activity", "game", "table", "pupil", "score", "rank", "won", "status", "bot", "best", "seconds"),
    *("moves", "bot_moves", "seat_moves"),
)
# What a spreadsheet would take for the start of a formula, full-width twins included.
_FORMULA_START = re.compile(r"(^|[,;])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


@dataclass(frozen=True)
class Line:
    """One pupil in one seat, or in a race. `status` names a sentence of the catalogue.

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
        if table := summaries.get(group.table_id or ""):
            for seat in sorted(range(games.size), key=lambda seat: -table["scores"][seat]):
                yield from _seat_lines(room, group, table, seat)


def _seat_lines(room: Classroom, group: Group, table: Json, seat: int) -> Iterator[Line]:
    shares, last = table["shares"][seat] if table.get("shares") else [], group.places[seat]
    bot_moves = sum(share["moves"] for share in shares if share["bot"])
    moves: Counter[int | None] = Counter({last: 0})
    for share in reversed(shares):
        if not share["bot"]:
            moves[_pupil_of(room, share, last)] += share["moves"]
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
            won = (
                None
                if line.rank is None
                else say("no" if line.rank > 1 else "with_bot" if line.by_bot else "yes")
            )
            status = text.say(language, f"class.status.{line.status}")
            by_bot = say("yes" if line.by_bot else "no")
            who = (result.number, game, line.table, _as_text(line.name))
            moves = (line.moves, line.bot_moves, line.seat_moves)
            writer.writerow((*who, score, line.rank, won, status, by_bot, result.best, line.seconds, *moves))
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Also after a comma or a semicolon, where a spreadsheet in the other language would cut the cell."""
    return _FORMULA_START.sub(r"\1'", name)
