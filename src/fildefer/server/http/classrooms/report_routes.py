"""Pupils' answers coming in, and the evidence, results and spreadsheets going out."""

import re
import time
from dataclasses import asdict
from datetime import UTC, tzinfo
from typing import Annotated, NotRequired, TypedDict
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import APIRouter, Depends, Query
from starlette.responses import Response

from fildefer.classrooms import evidence, exports, results
from fildefer.classrooms.classroom import MAX_ACTIVITIES, Step
from fildefer.classrooms.life import DAY_SECONDS
from fildefer.classrooms.results import ResultView
from fildefer.core.errors import BadInput
from fildefer.core.game import Json
from fildefer.core.operations import Least, Most, Short
from fildefer.server.http.classrooms.host import ClassHost, anyone, presenter, teacher

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_ANSWER_ID = re.compile(r"([\w-]{22})\.([0-9]{1,6})\.([0-9]{1,2})")
# What a pupil's new device is told of the words that they find hard.
_HARD_WORDS, _HARD_WORD_DAYS = 12, 14

Number = Annotated[int, Least(1), Most(MAX_ACTIVITIES)]
Teacher = Annotated[ClassHost, Depends(teacher.admit)]
Zone = Annotated[str, Query(max_length=100)]

router = APIRouter(prefix="/ui/classes/{class_id}")


class GivenAnswer(TypedDict):
    id: Short
    step: Step
    is_right: bool | None
    missed: NotRequired[Annotated[list[Short], Most(8)]]


class HardWords(TypedDict):
    words: list[str]


class Results(TypedDict):
    results: list[ResultView]


@anyone("POST answers", status=204)
async def add_answers(host: ClassHost, answers: Annotated[list[GivenAnswer], Most(50)]) -> None:
    """Taken by a closed class too: they were given while it was open, and the device sends them only once."""
    host.limit("changes", len(answers))
    await host.reports.add_answers(host.room, host.token_hash, list(map(_read_answer, answers)))


def _read_answer(given: GivenAnswer) -> evidence.Answer:
    if (found := _ANSWER_ID.fullmatch(given["id"])) is None:
        raise BadInput("request_field_invalid", field="id")
    missed = tuple(given.get("missed", ()))
    return evidence.Answer(found[1], int(found[2]), int(found[3]), given["step"], given["is_right"], missed)


@anyone("GET words", limit="replays")
async def get_hard_words(host: ClassHost) -> HardWords:
    pupil = host.room.member_with(host.token_hash)
    tallies = await host.reports.tallies(host.room, time.time() - _HARD_WORD_DAYS * DAY_SECONDS)
    return {"words": [word for word, _ in tallies[pupil.id].words[:_HARD_WORDS]]}


@teacher("GET evidence", limit="replays")
async def get_evidence(host: ClassHost, since: Annotated[int, Least(0), Most(10**12)] = 0) -> Json:
    tallies = await host.reports.tallies(host.room, since)
    return {
        "pupils": [{"pupil": pupil, **tally.to_data()} for pupil, tally in tallies.items()],
        "words": list(map(asdict, evidence.hardest_words(tallies.values()))),
    }


@teacher("GET results", limit="replays")
async def get_results(host: ClassHost, first: Number = 1, last: Number = MAX_ACTIVITIES) -> Results:
    found = await host.reports.results(host.room, range(first, last + 1))
    return {"results": await host.compute(lambda: [results.show(each, with_french=True) for each in found])}


@presenter("GET scores", limit="replays")
async def get_scores(host: ClassHost) -> Results:
    """Of the activity on the screen, for the whole room to see."""
    number = host.room.current.number if host.room.current else 0
    found = await host.reports.results(host.room, range(number, number + 1))
    return {"results": [results.show(each, with_french=False) for each in found]}


@router.get("/results.csv")
async def get_sheet(host: Teacher, zone: Zone = "UTC") -> Response:
    host.limit("prints")
    found = await host.reports.results(host.room)
    sheet = await host.compute(exports.as_csv, found, host.language, _read_zone(zone))
    return Response(sheet, media_type="text/csv")


@router.get("/results.xlsx")
async def get_workbook(host: Teacher, zone: Zone = "UTC") -> Response:
    host.limit("prints")
    found, tallies = await host.reports.results(host.room), await host.reports.tallies(host.room)
    named = {host.room.pupils[pupil].name: tally for pupil, tally in tallies.items()}
    book = await host.compute(exports.as_workbook, found, named, host.language, _read_zone(zone))
    return Response(book, media_type=_WORKBOOK)


def _read_zone(name: str) -> tzinfo:
    """A browser may name a zone that this server has not heard of. The headings say which was used."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
