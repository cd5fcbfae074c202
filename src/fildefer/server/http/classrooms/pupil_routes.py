"""What a pupil's device asks of a class. A card's code travels only in a body, so that no log holds it."""

import time
from typing import Annotated, Literal, TypedDict

from fildefer.classrooms import cards, homework, lesson, race, roster, whereabouts
from fildefer.classrooms.classroom import Classroom
from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.core.operations import Most, Short
from fildefer.server.classes.store import skipping_lost_table
from fildefer.server.http.classrooms.host import ClassHost, Shown, anyone

SHORTEST_DEVICE_TOKEN = 32

String = Annotated[str, Most(2000)]


class CardToken(TypedDict):
    token: str


class HomeworkPuzzles(TypedDict):
    puzzles: list[Json]


@anyone("GET")
async def get_class(host: ClassHost) -> Shown:
    return host.show_class(await host.store.with_finished_homework(host.room))


@anyone("POST join")
async def join(host: ClassHost, name: Short = "") -> Shown:
    device = _get_device(host)

    def change(room: Classroom, finished: set[str]) -> Classroom:
        room = roster.join(room, device, name)
        return lesson.seat_latecomer(room, room.member_with(device).id, finished)

    return await host.seat(change)


@anyone("POST go")
async def go(host: ClassHost, to: Literal["lesson", "homework"] | None = None) -> Shown:
    return await host.seat(
        lambda room, finished: whereabouts.go(
            room, room.member_with(host.token_hash), to, time.time(), finished
        )
    )


@anyone("POST card")
async def redeem_card(host: ClassHost, code: Short) -> CardToken:
    """Only wrong codes are limited. One of 60 bits cannot be guessed, however fast the answers come."""
    try:
        return {"token": cards.redeem(host.room, code)}
    except Refusal:
        host.limit("wrong_cards")
        raise


@anyone("POST claim")
async def claim(host: ClassHost) -> Shown:
    device = _get_device(host)
    return await host.act(lambda room: roster.claim(room, device))


@anyone("POST claim/withdraw")
async def withdraw_claim(host: ClassHost) -> Shown:
    return await host.act(lambda room: roster.withdraw_claim(room, host.token_hash))


@anyone("POST string")
async def hand_in_to_race(host: ClassHost, number: int, string: String) -> Shown:
    return await host.act(lambda room: race.hand_in(room, host.token_hash, number, string, time.time()))


@anyone("POST homework/{number}/begin")
async def begin_game(host: ClassHost, number: int) -> Shown:
    """Asked at every visit, so that a pupil whose table is damaged gets a new one."""
    room = host.room
    group = homework.game_of(room, homework.find_open(room, number), room.member_with(host.token_hash))
    if lost := group.table_id if group else None:
        with skipping_lost_table():
            await host.load(lost)
            lost = None
    return await host.act(lambda room: homework.begin_game(room, host.token_hash, number, lost))


@anyone("GET homework/{number}/puzzles")
async def get_puzzles(host: ClassHost, number: int) -> HomeworkPuzzles:
    host.room.member_with(host.token_hash)
    found = homework.find_open(host.room, number).puzzles
    return {"puzzles": [race.load_puzzles().draw(each.picture) | {"best": each.best} for each in found]}


@anyone("POST homework/{number}/string")
async def hand_in_to_homework(host: ClassHost, number: int, puzzle: int, string: String) -> Shown:
    return await host.act(
        lambda room: homework.hand_in(room, host.token_hash, number, puzzle, string, time.time())
    )


def _get_device(host: ClassHost) -> str:
    """The browser makes the token, so a retried join finds the same pupil."""
    if len(host.token) < SHORTEST_DEVICE_TOKEN:
        raise Refusal("not_in_class")
    return host.token_hash
