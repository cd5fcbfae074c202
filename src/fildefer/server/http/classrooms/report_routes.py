"""Pupils' answers coming in, and the teacher's evidence, results and spreadsheets going out."""

import asyncio
import time
from dataclasses import asdict
from datetime import UTC, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import APIRouter, Query
from pydantic import Field
from starlette.responses import Response

from fildefer.classrooms import evidence, exports
from fildefer.classrooms.classroom import DAY_SECONDS, MAX_ACTIVITIES, Step
from fildefer.classrooms.results import Result
from fildefer.core.game import Json
from fildefer.server.http.answers import large_json
from fildefer.server.http.classrooms.context import Anyone, Teacher
from fildefer.server.http.limits import Limits
from fildefer.server.http.shapes import RequestBody, Short

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# What a pupil's new device is told of the words that they find hard.
_HARD_WORDS, _HARD_WORD_DAYS = 12, 14

Number = Annotated[int, Query(ge=1, le=MAX_ACTIVITIES)]

pupils, teachers = APIRouter(), APIRouter()


class GivenAnswer(RequestBody):
    id: str = Field(pattern=r"^[\w-]{22}\.[0-9]{1,6}\.[0-9]{1,2}$")
    step: Step
    is_right: bool | None
    missed: list[Short] = Field([], max_length=8)

    def read(self) -> evidence.Answer:
        table_id, ply, seat = self.id.split(".")
        return evidence.Answer(table_id, int(ply), int(seat), self.step, self.is_right, tuple(self.missed))


class Answers(RequestBody):
    answers: list[GivenAnswer] = Field(max_length=50)


@pupils.post("/answers", status_code=204)
async def add_answers(body: Answers, request: Anyone) -> None:
    room = await request.room()
    limits: Limits = request.context.request.app.state.limits
    # By pupil rather than by address, which all of a school's classes may share.
    limits.take("changes", f"{room.id} {room.member_with(request.token_hash).id}", len(body.answers))
    await request.reports.add_answers(room, request.token_hash, [each.read() for each in body.answers])


@pupils.get("/words")
async def own_hard_words(request: Anyone) -> Json:
    request.context.limit("replays")
    room = await request.room()
    pupil = room.member_with(request.token_hash)
    tallies = await request.reports.tallies(room, time.time() - _HARD_WORD_DAYS * DAY_SECONDS)
    return {"words": [word for word, _ in tallies[pupil.id].words[:_HARD_WORDS]]}


@teachers.get("/evidence")
async def evidence_page(
    request: Teacher, since: Annotated[float, Query(allow_inf_nan=False)] = 0
) -> Response:
    request.context.limit("replays")
    tallies = await request.reports.tallies(await request.room(), since)
    shown = {
        "pupils": [{"pupil": pupil, **tally.to_data()} for pupil, tally in tallies.items()],
        "words": list(map(asdict, evidence.hardest_words(tallies.values()))),
    }
    return large_json(request.context.request, shown)


@teachers.get("/results")
async def results_page(request: Teacher, first: Number = 1, last: Number = MAX_ACTIVITIES) -> Response:
    request.context.limit("replays")
    found = await request.reports.results(await request.room(), range(first, last + 1))
    return await asyncio.to_thread(
        lambda: large_json(request.context.request, {"results": list(map(_result_data, found))})
    )


@teachers.get("/results.csv")
async def results_sheet(request: Teacher) -> Response:
    request.context.limit("prints")
    found = await request.reports.results(await request.room())
    return Response(
        await asyncio.to_thread(exports.as_csv, found, request.context.language), media_type="text/csv"
    )


@teachers.get("/results.xlsx")
async def results_workbook(request: Teacher, zone: Annotated[str, Query(max_length=100)] = "UTC") -> Response:
    request.context.limit("prints")
    room = await request.room()
    found, tallies = await request.reports.results(room), await request.reports.tallies(room)
    named = {room.pupils[pupil].name: tally for pupil, tally in tallies.items()}
    book = await asyncio.to_thread(exports.as_workbook, found, named, request.context.language, _zone(zone))
    return Response(book, media_type=_WORKBOOK)


def _result_data(result: Result) -> Json:
    return vars(result) | {
        "lines": [vars(line) | {"practice": line.practice.to_data()} for line in result.lines]
    }


def _zone(name: str) -> tzinfo:
    """A browser may name a zone that this server has not heard of. The workbook says which was used."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
