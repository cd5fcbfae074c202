"""What only the teacher's secret link may do."""

import time
from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from fildefer.classrooms import pace, placing, roster
from fildefer.classrooms.classroom import MAX_DAYS, MAX_PUPILS, Classroom, Race, Step
from fildefer.core.game import Json
from fildefer.pin.operations import draw_layout
from fildefer.server.http.classrooms import card_routes, homework_routes, report_routes
from fildefer.server.http.classrooms.context import Anyone, Teacher
from fildefer.server.http.shapes import Named, RequestBody, Short
from fildefer.tables.keys import new_id

MAX_SECONDS = 4 * 3600

router = APIRouter(prefix="/ui/classes/{class_id}")
for routes in (card_routes, homework_routes, report_routes):
    router.include_router(routes.teachers)


class SettingsChange(RequestBody):
    allows_names: bool | None = None
    is_french: bool | None = None
    speaks: bool | None = None
    is_locked: bool | None = None
    practice: Step | Literal["none"] | None = None


class OwnStep(RequestBody):
    """With None, the pupil follows the class."""

    practice: Step | Literal["none"] | None


class Lifetime(RequestBody):
    days: int = Field(ge=1, le=MAX_DAYS)


class Switch(RequestBody):
    on: bool


class ClaimAnswer(RequestBody):
    """The pupil whose place the device gets, or a new one. With neither, the claim is refused."""

    pupil: int | None = None
    is_new: bool = False


class Place(RequestBody):
    table: int | None
    seat: int = 0


class Plan(RequestBody):
    game: Short
    size: int
    level: Short = "easy"
    board: Short | dict[str, Any] | None = None
    options: dict[str, Any] | None = None
    absent: list[int] = Field([], max_length=MAX_PUPILS)


class TimeLimit(RequestBody):
    seconds: int | None = Field(None, ge=1, le=MAX_SECONDS)


class StopRequest(RequestBody):
    at_once: bool = False


class RaceRequest(TimeLimit):
    pegs: int


@router.delete("", status_code=204)
async def delete(request: Anyone) -> None:
    await request.store.delete(request.id, request.token_hash)


@router.post("/settings")
async def settings(body: SettingsChange, request: Teacher) -> Json:
    chosen = body.model_dump(exclude_none=True)
    return await request.change(lambda room: roster.with_settings(room, replace(room.settings, **chosen)))


@router.post("/lifetime")
async def prolong(body: Lifetime, request: Teacher) -> Json:
    return await request.change(lambda room: pace.prolong(room, body.days))


@router.post("/claims/{number}")
async def answer_claim(number: int, body: ClaimAnswer, request: Teacher) -> Json:
    def change(room: Classroom, finished: set[str]) -> Classroom:
        device = roster.claimant(room, number)
        if body.pupil is None and not body.is_new:
            return roster.withdraw_claim(room, device)
        room = roster.grant_claim(room, device, body.pupil)
        return placing.seat_latecomer(room, room.member_with(device).id, finished)

    return await request.change_places(change)


@router.post("/pupils/{pupil}/name")
async def rename(pupil: int, body: Named, request: Teacher) -> Json:
    return await request.change(lambda room: roster.rename(room, pupil, body.name))


@router.post("/pupils/{pupil}/practice")
async def set_practice(pupil: int, body: OwnStep, request: Teacher) -> Json:
    return await request.change(lambda room: roster.set_practice(room, pupil, body.practice))


@router.post("/pupils/{pupil}/removed")
async def remove(pupil: int, body: Switch, request: Teacher) -> Json:
    def change(room: Classroom, finished: set[str]) -> Classroom:
        room = roster.set_removed(room, pupil, body.on)
        return room if body.on else placing.seat_latecomer(room, pupil, finished)

    return await request.change_places(change)


@router.post("/pupils/{pupil}/bot")
async def replace_by_bot(pupil: int, body: Switch, request: Teacher) -> Json:
    return await request.change_places(lambda room, over: placing.set_replaced(room, pupil, body.on, over))


@router.post("/pupils/{pupil}/place")
async def move(pupil: int, body: Place, request: Teacher) -> Json:
    return await request.change_places(
        lambda room, over: placing.move(room, pupil, body.table, body.seat, over)
    )


@router.post("/seating")
async def seat_everyone(body: Plan, request: Teacher) -> Json:
    games = placing.plan_games(body.game, body.size, body.level, body.board, body.options)
    return await request.change(lambda room: placing.seat_everyone(room, games, body.absent))


@router.post("/seating/again")
async def seat_again(request: Teacher) -> Json:
    return await request.change(placing.seat_again)


@router.post("/start")
async def start(request: Teacher) -> Json:
    request.context.limit("tables", len((await request.room()).games.groups))
    return await request.change(lambda room: placing.start(room, time.time()))


@router.post("/race")
async def start_race(body: RaceRequest, request: Teacher) -> Json:
    request.context.limit("jobs")
    puzzle = await request.context.run(
        "fildefer.pin.puzzles:from_seed_in_slices", new_id(), body.pegs, seconds=120
    )
    race = Race(
        dict(draw_layout(puzzle.layout)), str(puzzle.layout), puzzle.best, puzzle.best_string, time.time()
    )
    return await request.change(lambda room: pace.start_race(room, race, body.seconds))


@router.post("/pause")
async def pause(body: Switch, request: Teacher) -> Json:
    return await request.change(lambda room: pace.pause(room, body.on, time.time()))


@router.post("/limit")
async def limit_time(body: TimeLimit, request: Teacher) -> Json:
    return await request.change(lambda room: pace.limit_time(room, body.seconds, time.time()))


@router.post("/stop")
async def stop(body: StopRequest, request: Teacher) -> Json:
    return await request.change(lambda room: pace.stop(room, body.at_once))


@router.post("/close")
async def close(request: Teacher) -> Json:
    return await request.change(pace.close)
