"""Homework on the static site. The page stores tasks and marked work, and sends what each request needs."""

import base64
import time
from dataclasses import replace
from typing import Annotated, Literal, TypedDict

from fildefer.classrooms import (
    exports,
    hand_ins,
    homework,
    lesson,
    name_lists,
    race,
    results,
    task_results,
    tasks,
)
from fildefer.classrooms.classroom import Puzzle
from fildefer.classrooms.hand_ins import Found, OwnWork, Work
from fildefer.classrooms.name_lists import PastedNames
from fildefer.classrooms.results import ResultView
from fildefer.classrooms.task_results import Attribution, Gathered
from fildefer.classrooms.tasks import Task
from fildefer.core import links
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.game import Json
from fildefer.core.grids import Picks, Separator
from fildefer.core.operations import Count, Host, Least, Most, Operations, Short
from fildefer.french import evidence
from fildefer.french.evidence import HardWord, TallyData
from fildefer.french.practice import French, FrenchData
from fildefer.tables.keys import derive_id, derive_person, derive_token, is_id
from fildefer.tables.operations import TableHost
from fildefer.tables.sharing import Code

operation = OPERATIONS = Operations()


class TaskView(TypedDict):
    """A game against a bot of this `level`, or else some `puzzles`."""

    id: str
    code: str
    title: str
    due_at: int
    game: str | None
    level: str | None
    practice: FrenchData
    puzzles: int
    most_pupils: int


class Beginning(TypedDict):
    """For a game, its table's `tokens` by seat. For puzzles, each one as a board takes it, and its goal."""

    tokens: dict[str, str]
    puzzles: list[Json]
    goals: list[int]


class Collection(TypedDict):
    """All that the teacher has for one task. See `task_results.gather`."""

    code: str
    works: list[Work]
    listed: list[Short]
    renamed: dict[str, Short]


class TaskReport(TypedDict):
    result: ResultView
    pupils: list[TallyData]
    words: list[HardWord]
    attributions: list[Attribution]


class Spreadsheet(TypedDict):
    base64: str


# The teacher sets it


@operation("POST device/homework/game")
async def set_game(
    host: Host,
    request_id: Short,
    title: Short,
    due_at: float,
    game: Short,
    level: Short,
    board: str | Json | None = None,
    options: Json | None = None,
    practice: Json | None = None,
) -> TaskView:
    games = lesson.plan_games(game, 2, level, board, options)
    task = replace(
        _begin_task(request_id, title, due_at), games=games, practice=French.from_data(practice or {})
    )
    return _show(tasks.write_task(task))


@operation("POST device/homework/puzzles", thinks=True)
async def set_puzzles(
    host: Host,
    request_id: Short,
    title: Short,
    due_at: float,
    count: Annotated[int, Least(1), Most(homework.MAX_PUZZLES)],
    pegs: int,
) -> TaskView:
    """The seeds stay out of the link, and so do the answers."""
    task = _begin_task(request_id, title, due_at)
    found = [
        await host.think(race.load_puzzles().pose, derive_id(f"{request_id} {n}"), pegs) for n in range(count)
    ]
    puzzles = (Puzzle(each.picture, each.goal, each.best) for each in found)
    return _show(tasks.write_task(replace(task, puzzles=tuple(puzzles))))


def _begin_task(request_id: str, title: str, due_at: float) -> Task:
    if due_at <= time.time():
        raise Refusal("due_in_the_past")
    return Task(derive_person(request_id)[:6], int(time.time()), int(due_at), title=title)


@operation("POST device/homework/read")
async def read_task(host: Host, code: str) -> TaskView:
    return _show(links.find_link(code).code)


def _show(code: str) -> TaskView:
    task = tasks.read_task(code)
    return {
        "id": task.id,
        "code": code,
        "title": task.title,
        "due_at": int(task.due_at),
        "game": task.games.game if task.games else None,
        "level": task.games.level if task.games else None,
        "practice": task.practice.to_data(has_items=False),
        "puzzles": len(task.puzzles),
        "most_pupils": task.most_pupils,
    }


# A pupil does it


@operation("POST device/homework/begin")
async def begin(host: TableHost, code: str, work_id: Short, names: list[str]) -> Beginning:
    """Asked at every visit. A game's table has the work's id, and is laid if it is not there."""
    task = tasks.read_task(code)
    names = tasks.check_names(task, names)
    if not is_id(work_id):
        raise BadInput("request_field_invalid", field="work_id")
    tokens = {str(seat): derive_token(work_id, seat) for seat in range(len(names))} if task.games else {}
    if task.games:
        await host.add(tasks.lay_table(task, names, work_id), tokens.values())
    puzzles = [{**race.load_puzzles().draw(each.picture), "best": each.best} for each in task.puzzles]
    return {"tokens": tokens, "puzzles": puzzles, "goals": [each.goal for each in task.puzzles]}


@operation("POST device/homework/judge")
async def judge_string(host: Host, code: str, puzzle: Count, string: str) -> int:
    return race.load_puzzles().judge(tasks.read_task(code).puzzles[puzzle].picture, string)[1]


@operation("POST device/homework/hand_in")
async def hand_in(host: TableHost, code: str, work: OwnWork) -> Code:
    task = tasks.read_task(code)
    return {"code": hand_ins.write_code(task, work, await host.load(work["id"]) if task.games else None)}


# The teacher collects it


@operation("POST device/homework/find")
async def find_hand_ins(host: Host, file: bytes) -> list[Found]:
    return hand_ins.find_all(file, host.language)


@operation("POST device/homework/mark")
async def mark_hand_in(host: Host, code: str, known: dict[str, str]) -> list[Work]:
    return hand_ins.mark(code, known)


@operation("POST device/homework/names")
async def read_class_list(
    host: Host, text: str, separator: Separator | None = None, picks: Picks | None = None
) -> PastedNames:
    return name_lists.read_names(text, separator, picks)


@operation("POST device/homework/report")
async def report(host: Host, collection: Collection) -> TaskReport:
    gathered = _gather(collection)
    return {
        "result": results.show(gathered.result, with_french=True),
        "pupils": [tally.to_data() for tally in gathered.tallies.values()],
        "words": evidence.list_hardest_words(gathered.tallies.values()),
        "attributions": gathered.attributions,
    }


@operation("POST device/homework/export")
async def export(
    host: Host, collection: Collection, kind: Literal["csv", "xlsx"], zone: Short
) -> Spreadsheet:
    """`zone` is the name of the device's own time zone."""
    gathered = _gather(collection)
    if kind == "csv":
        content = exports.as_csv([gathered.result], host.language, zone)
    else:
        content = exports.as_workbook(
            [gathered.result], gathered.tallies, host.language, zone, gathered.unsure
        )
    return {"base64": base64.b64encode(content).decode()}


def _gather(collection: Collection) -> Gathered:
    task = tasks.read_task(collection["code"])
    return task_results.gather(task, collection["works"], collection["listed"], collection["renamed"])
