"""A pasted list of names, and pupils' cards. A code travels only in a body, so that no log holds it."""

import asyncio

from fastapi import APIRouter
from pydantic import Field

from fildefer.classrooms import cards, name_lists, roster
from fildefer.classrooms.classroom import MAX_PUPILS, Pupil
from fildefer.core import grids, qr
from fildefer.core.game import Json
from fildefer.server.http.classrooms.context import Anyone, Teacher
from fildefer.server.http.shapes import RequestBody, Short

pupils, teachers = APIRouter(), APIRouter()


class Picks(RequestBody):
    separator: grids.Separator
    roles: list[Short] = Field(max_length=grids.MAX_COLUMNS)
    unticked: list[int] = Field(max_length=grids.MAX_ROWS)


class Pasted(RequestBody):
    text: str
    separator: grids.Separator | None = None
    picks: Picks | None = None


class Names(RequestBody):
    names: list[Short] = Field(max_length=grids.MAX_ROWS)


class CardRequest(RequestBody):
    """One pupil's card, or everyone's."""

    pupil: int | None = None


class Code(RequestBody):
    code: Short


@teachers.post("/names/read")
async def read_names(body: Pasted, request: Teacher) -> Json:
    """What a list would add, for the teacher to check. Nothing is stored."""
    request.context.limit("replays")
    room = await request.room()

    def read() -> Json:
        found = name_lists.read_names(body.text, body.separator, body.model_dump()["picks"])
        taken = {roster.plain(name) for pupil in room.pupils for name in (pupil.name, pupil.alias)}
        names = [{**each, "is_known": roster.plain(each["name"]) in taken} for each in found["names"]]
        return {**found, "names": names, "room_left": MAX_PUPILS - len(room.pupils)}

    return await asyncio.to_thread(read)


@teachers.post("/names")
async def add_names(body: Names, request: Teacher) -> Json:
    """Cards are issued too, since they are how these pupils get in."""
    token = request.context.token
    return await request.change(lambda room: cards.issue(roster.add_names(room, body.names), token))


@teachers.post("/cards")
async def cards_to_print(body: CardRequest, request: Teacher) -> Json:
    context = request.context
    context.limit("prints")
    room = await request.store.change(request.id, lambda room: cards.issue(room, context.token))

    def card(pupil: Pupil) -> Json:
        code = cards.code_of(pupil, context.token)
        link = f"{context.base_url}#/class/{room.id}/card/{code}"
        return {"pupil": pupil.id, "name": pupil.name, "code": code, "qr": qr.data_uri(link)}

    wanted = [pupil for pupil in room.members if body.pupil in (None, pupil.id)]
    return {"cards": await asyncio.to_thread(lambda: list(map(card, wanted)))}


@teachers.post("/pupils/{pupil}/card")
async def replace_card(pupil: int, request: Teacher) -> Json:
    return await request.change(lambda room: cards.replace_card(room, pupil, request.context.token))


@pupils.post("/card")
async def redeem_card(body: Code, request: Anyone) -> Json:
    # Paid first and refunded, so that neither a right guess nor many at once get past the limit.
    request.context.limit("wrong_codes")
    token = cards.redeem(await request.room(), body.code)
    request.context.limit("wrong_codes", -1)
    return {"token": token}
