"""Setting homework, and doing it."""

import time
from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from fildefer.classrooms import homework, placing
from fildefer.classrooms.classroom import Homework, Puzzle, Step
from fildefer.core.game import Json
from fildefer.pin.operations import draw_layout
from fildefer.server.http.classrooms.context import Anyone, ClassRequest, Teacher
from fildefer.server.http.shapes import RequestBody, Short
from fildefer.tables.keys import new_id

# The pupil and one bot.
_SEATS = 2

pupils, teachers = APIRouter(prefix="/homework"), APIRouter(prefix="/homework")


class DueDate(RequestBody):
    """A moment, in seconds since 1970. The teacher's browser works it out, in the teacher's time zone."""

    due_at: float = Field(allow_inf_nan=False)


class NewHomework(DueDate):
    request_id: Short


class NewGame(NewHomework):
    game: Short
    level: Short = "easy"
    board: Short | None = None
    options: dict[str, Any] | None = None
    practice: Step | Literal["none"] = "choose"


class NewPuzzles(NewHomework):
    count: int = Field(ge=1, le=homework.MAX_PUZZLES)
    pegs: int


class PuzzleString(RequestBody):
    puzzle: int
    string: str = Field(max_length=2000)


@teachers.post("/game")
async def assign_game(body: NewGame, request: Teacher) -> Json:
    now = time.time()
    games = replace(
        placing.plan_games(body.game, _SEATS, body.level, body.board, body.options), started_at=now
    )
    task = Homework(body.request_id, now, body.due_at, games, body.practice)
    return await request.change(lambda room: homework.assign(room, task))


@teachers.post("/puzzles")
async def assign_puzzles(body: NewPuzzles, request: Teacher) -> Json:
    homework.check_may_assign(await request.room(), body.due_at, time.time())
    request.context.limit("jobs", body.count)
    puzzles = [await _new_puzzle(request, body.pegs) for _ in range(body.count)]
    task = Homework(body.request_id, time.time(), body.due_at, puzzles=tuple(puzzles))
    return await request.change(lambda room: homework.assign(room, task))


async def _new_puzzle(request: ClassRequest, pegs: int) -> Puzzle:
    """From a secret seed: the daily and numbered puzzles show their answers to anyone."""
    found = await request.context.run("fildefer.pin.puzzles:from_seed_in_slices", new_id(), pegs, seconds=120)
    return Puzzle(str(found.layout), found.star_scores[0], found.best)


@teachers.post("/{number}/due")
async def set_due_date(number: int, body: DueDate, request: Teacher) -> Json:
    return await request.change(lambda room: homework.set_due_date(room, number, body.due_at, time.time()))


@teachers.post("/{number}/close")
async def withdraw(number: int, request: Teacher) -> Json:
    await request.store.with_finished_homework(await request.room())
    return await request.change(lambda room: homework.withdraw(room, number))


@pupils.post("/{number}/begin")
async def begin_game(number: int, request: Anyone) -> Json:
    return await request.change(lambda room: homework.begin_game(room, request.token_hash, number))


@pupils.get("/{number}/puzzles")
async def puzzles(number: int, request: Anyone) -> Json:
    room = await request.room()
    room.member_with(request.token_hash)
    found = homework.numbered(room, number).puzzles
    return {"puzzles": [{**draw_layout(homework.layout_of(each)), "best": each.best} for each in found]}


@pupils.post("/{number}/string")
async def hand_in(number: int, body: PuzzleString, request: Anyone) -> Json:
    return await request.change(
        lambda room: homework.hand_in(room, request.token_hash, number, body.puzzle, body.string, time.time())
    )
