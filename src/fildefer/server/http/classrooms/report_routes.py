"""A class's results, on a page and as spreadsheets."""

from datetime import UTC, tzinfo
from typing import Annotated, TypedDict
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import APIRouter, Depends, Query
from starlette.responses import Response

from fildefer.classrooms import exports, results
from fildefer.classrooms.classroom import MAX_ACTIVITIES
from fildefer.classrooms.results import ResultView
from fildefer.core.operations import Least, Most
from fildefer.server.http.classrooms.host import ClassHost, presenter, teacher

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MOST_UNSURE = 10_000

Number = Annotated[int, Least(1), Most(MAX_ACTIVITIES)]
Teacher = Annotated[ClassHost, Depends(teacher.admit)]
Zone = Annotated[str, Query(max_length=100)]

router = APIRouter(prefix="/ui/classes/{class_id}")


class Results(TypedDict):
    results: list[ResultView]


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
    unsure = [
        (pupil.name, each) for pupil, each in await host.reports.list_unsure(host.room, 0, _MOST_UNSURE)
    ]
    book = await host.compute(exports.as_workbook, found, named, host.language, _read_zone(zone), unsure)
    return Response(book, media_type=_WORKBOOK)


def _read_zone(name: str) -> tzinfo:
    """A browser may name a zone that this server has not heard of. The headings say which was used."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
