"""A class's homework as a link, for pupils who have no server, and the table at which they play it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

from fildefer.classrooms import homework, lesson, race, roster
from fildefer.classrooms.classroom import Games, Homework, Puzzle
from fildefer.core import links
from fildefer.core.errors import BadInput
from fildefer.core.fields import Field
from fildefer.core.game import Json, State, without_defaults
from fildefer.french.practice import French, Practice
from fildefer.registry import GAMES, game_named
from fildefer.tables import laying, seating
from fildefer.tables.keys import derive_id, derive_person, derive_token, hash_token
from fildefer.tables.table import Seat, Table

MAX_TITLE = 60
MAX_AT_ONE_SCREEN = 4
# In seconds since 1970. Any spreadsheet can show it.
LAST_MOMENT = 10**10
_SEATS = 2


@dataclass(frozen=True)
class Task(Homework):
    title: str = ""

    @property
    def id(self) -> str:
        """Once read, it comes from the link. So work for an altered link is not for this task."""
        return self.request_id

    @property
    def most_pupils(self) -> int:
        """How many can do it together."""
        return min(MAX_AT_ONE_SCREEN, max(game_named(self.games.game).player_counts)) if self.games else 1


def write_task(task: Task) -> str:
    """The code of its link. Here `task.id` need only tell it from another task that is just like it."""
    data: Json = {
        "key": task.id,
        "title": " ".join(task.title.split()),
        "dates": [task.started_at, task.due_at],
    }
    if games := task.games:
        options = without_defaults(games.options, game_named(games.game).start(_SEATS).options.to_data())
        data |= {"game": [games.game, games.level, games.board, options], "french": task.practice.to_data()}
    else:
        data["puzzles"] = [[each.picture, each.goal, each.best] for each in task.puzzles]
    return links.write_code("task", data)


@lru_cache(maxsize=32)
def read_task(code: str) -> Task:
    link = links.find_link(code)
    data = link.read("task")
    started_at, due_at = (each.integer(1, LAST_MOMENT) for each in data["dates"].items(2, 2))
    task = Task(derive_person(link.code), started_at, due_at, title=data["title"].text(MAX_TITLE, shortest=0))
    if "game" not in data.table():
        return replace(task, puzzles=tuple(map(_read_puzzle, data["puzzles"].items(1, homework.MAX_PUZZLES))))
    name, level, board, options = data["game"].items(4, 4)
    game = GAMES[name.choice(list(GAMES))]
    games = lesson.plan_games(game.name, _SEATS, level.text(40), board.value, dict(options.table()))
    french = French.from_data(data["french"].value) if "sentences" in game.offers else French()
    return replace(task, games=games, practice=french)


def _read_puzzle(field: Field) -> Puzzle:
    picture, goal, best = field.items(3, 3)
    if not isinstance(picture.value, str):
        raise BadInput("link_altered")
    race.load_puzzles().draw(picture.value)
    return Puzzle(picture.value, goal.integer(-1000, 1000), best.integer(-1000, 1000))


def check_names(task: Task, typed: Sequence[str]) -> list[str]:
    """The names of the pupils who do it together."""
    names = list(map(seating.clean_name, typed))
    if not all(map(roster.plain, names)) or not 1 <= len(names) <= task.most_pupils:
        raise BadInput("task_names", count=task.most_pupils)
    if len(set(map(roster.plain, names))) < len(names):
        raise BadInput("task_same_names")
    return names


def make_start(games: Games, pupils: int) -> State:
    """More pupils than it has seats get the fair start for their number, if it has the one for two."""
    game = game_named(games.game)
    start: State = game.start(_SEATS, games.options, game.board(games.board))
    if pupils <= _SEATS:
        return start
    own = without_defaults(games.options, game.start(_SEATS).options.to_data())
    options = {name: value for name, value in own.items() if name not in game.seat_options}
    if laying.has_fair_start(game, start):
        options |= game.fair_start(pupils, options, start.board) or {}
    return cast(State, game.start(pupils, options, start.board))


def lay_table(task: Task, names: Sequence[str], table_id: str, moves: Sequence[str] = ()) -> Table:
    """One pupil plays the bot, and several play each other. As in a class, nobody owns the table."""
    if task.games is None:
        raise BadInput("link_other_kind")
    seats = [seating.person(name, derive_token(table_id, seat)) for seat, name in enumerate(names)]
    seats += [Seat(bot=task.games.level)] * (_SEATS - len(names))
    start, owner = make_start(task.games, len(names)), hash_token(derive_id(table_id))
    table = seating.new_table(start, seats, owner, moves=moves, class_id=task.id)
    return replace(table, id=table_id, practice=Practice(task.practice))
