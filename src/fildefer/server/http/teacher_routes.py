"""What the teacher asks of a class: from their own page or, to run the lesson, from the projector too."""

import time
from dataclasses import replace
from datetime import UTC, tzinfo
from typing import Annotated, TypedDict
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import APIRouter
from starlette.responses import Response

from fildefer.classrooms import exports, homework, lesson, name_lists, race, results, roster, whereabouts
from fildefer.classrooms.classroom import MAX_ACTIVITIES, MAX_PUPILS, Classroom, Homework, Pupil, Puzzle, Race
from fildefer.classrooms.life import HOUR_SECONDS, MAX_DAYS
from fildefer.classrooms.name_lists import PastedName
from fildefer.classrooms.results import ResultView
from fildefer.classrooms.views import Viewer
from fildefer.core import grids, qr
from fildefer.core.errors import Refusal
from fildefer.core.fields import Field
from fildefer.core.game import Json
from fildefer.core.operations import Least, Most, Short
from fildefer.core.puzzles import Posed
from fildefer.french import evidence
from fildefer.french.evidence import HardWord, Tally, TallyData, UnsureAnswer
from fildefer.french.practice import USUAL_IN_A_CLASS, French, StepOrNone
from fildefer.french.word_lists import WordList, WordListData
from fildefer.server.classes import answer_rows
from fildefer.server.http.class_routes import Audience, ClassHost, Shown, check_open, shelve_list
from fildefer.server.http.ui_routes import add_operations
from fildefer.tables.keys import new_id, own_or_new_token

MAX_SECONDS = 4 * HOUR_SECONDS
# The pupil and one bot.
_HOMEWORK_SEATS = 2
_MOST_UNSURE_SHOWN = 200
_MOST_UNSURE_EXPORTED = 10_000
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Seconds = Annotated[int, Least(1), Most(MAX_SECONDS)]
Number = Annotated[int, Least(1), Most(MAX_ACTIVITIES)]

presenter, teacher = Audience("teacher", "projector"), Audience("teacher")


class Card(TypedDict):
    pupil: int
    name: str
    code: str
    qr: str


class Cards(TypedDict):
    cards: list[Card]


class ReadName(PastedName):
    is_known: bool


class ReadNames(grids.Grid):
    names: list[ReadName]
    room_left: int


class PupilTally(TallyData):
    pupil: int


class PupilsUnsure(UnsureAnswer):
    name: str


class Evidence(TypedDict):
    pupils: list[PupilTally]
    words: list[HardWord]
    unsure: list[PupilsUnsure]


class WordLists(TypedDict):
    lists: list[WordListData]


class Results(TypedDict):
    results: list[ResultView]


# The class


@teacher("POST settings")
async def set_settings(
    host: ClassHost,
    allows_names: bool | None = None,
    is_french: bool | None = None,
    speaks: bool | None = None,
    is_locked: bool | None = None,
    practice: Json | None = None,
) -> Shown:
    french = None if practice is None else await _take_french(host, practice)
    given: Json = {"allows_names": allows_names, "is_french": is_french, "speaks": speaks}
    given |= {"is_locked": is_locked, "practice": french}
    chosen = {name: value for name, value in given.items() if value is not None}
    return await host.amend(lambda room: roster.set_settings(room, replace(room.settings, **chosen)))


async def _take_french(host: ClassHost, practice: Json) -> French:
    """The lesson's word list need not be sent again. Any other is kept with the class."""
    held = host.room.settings.practice.words
    french = await host.compute(French.from_data, practice, [held])
    await shelve_list(host.store, host.room.id, None if french.words == held else french.words)
    return french


@teacher("POST lifetime")
async def prolong(host: ClassHost, days: Annotated[int, Least(1), Most(MAX_DAYS)]) -> Shown:
    return await host.amend(lambda room: replace(room, life=room.life.prolong(days, time.time())))


@teacher("POST link")
async def replace_link(host: ClassHost, token: Short, replaces_cards: bool = False) -> Shown:
    """The browser makes the new token and keeps it first, so that a lost answer does not lose the class."""
    successor = Viewer.from_token(own_or_new_token(token))

    def change(room: Classroom) -> Classroom:
        if room.teacher_hash != host.token_hash:
            raise Refusal("not_the_teacher")
        if room.holder_of(successor.token_hash):
            raise Refusal("already_in_class")
        for pupil in room.pupils.values() if replaces_cards else ():
            room = roster.replace_card(room, pupil.id, token) if pupil.card_hashes else room
        return replace(room, teacher_hash=successor.token_hash)

    host.viewer = successor
    return await host.amend(change)


# Its pupils


@teacher("POST names/read", limit="replays")
async def read_names(
    host: ClassHost, text: str, separator: grids.Separator | None = None, picks: grids.Picks | None = None
) -> ReadNames:
    """What a list would add, for the teacher to check. Nothing is stored."""
    found = await host.compute(name_lists.read_names, text, separator, picks)
    taken = {roster.plain(name) for pupil in host.room.pupils.values() for name in (pupil.name, pupil.alias)}
    names: list[ReadName] = [
        {**each, "is_known": roster.plain(each["name"]) in taken} for each in found["names"]
    ]
    return {**found, "names": names, "room_left": MAX_PUPILS - len(host.room.members)}


@teacher("POST names")
async def add_names(host: ClassHost, names: Annotated[list[Short], Most(grids.MAX_ROWS)]) -> Shown:
    """Cards are issued too, since they are how these pupils get in."""

    def change(room: Classroom) -> Classroom:
        room = roster.add_names(room, names)
        return roster.issue_cards(
            room, [pupil for pupil in room.members if not pupil.card_hashes], host.token
        )

    return await host.act(change)


@teacher("POST cards", limit="prints")
async def print_cards(host: ClassHost, pupil: int | None = None) -> Cards:
    """One pupil's card, or everyone's."""

    def choose(room: Classroom) -> list[Pupil]:
        return [each for each in room.members if pupil in (None, each.id)]

    def draw(holder: Pupil) -> Card:
        code = roster.derive_card_code(holder, host.token)
        link = f"{host.base_url}#/class/{host.room.id}/card/{code}"
        return {"pupil": holder.id, "name": holder.name, "code": code, "qr": qr.data_uri(link)}

    await host.amend(lambda room: roster.issue_cards(room, choose(room), host.token))
    return {"cards": await host.compute(lambda: list(map(draw, choose(host.room))))}


@teacher("POST pupils/{pupil}/card")
async def replace_card(host: ClassHost, pupil: int) -> Shown:
    return await host.amend(lambda room: roster.replace_card(room, pupil, host.token))


@teacher("POST pupils/{pupil}/practice")
async def set_practice(host: ClassHost, pupil: int, practice: StepOrNone | None) -> Shown:
    """With None, the pupil follows the class."""
    return await host.amend(lambda room: roster.set_practice(room, pupil, practice))


@teacher("POST pupils/{pupil}/merge")
async def merge(host: ClassHost, pupil: int, into: int) -> Shown:
    moves = await host.store.count_moves(host.room)
    return await host.amend(lambda room: roster.merge(room, pupil, into, moves))


@teacher("POST pupils/{pupil}/split")
async def split(host: ClassHost, pupil: int) -> Shown:
    return await host.amend(lambda room: roster.split(room, pupil))


@presenter("POST pupils/{pupil}/name")
async def rename(host: ClassHost, pupil: int, name: Short = "") -> Shown:
    return await host.amend(lambda room: roster.rename(room, pupil, name))


@presenter("POST pupils/{pupil}/removed")
async def set_removed(host: ClassHost, pupil: int, on: bool) -> Shown:
    finished = await host.store.finished_tables(host.room)

    def change(room: Classroom) -> Classroom:
        room = roster.set_removed(room, pupil, on)
        return room if on or room.is_closed else lesson.seat_latecomer(room, room.pupil(pupil).id, finished)

    return await host.amend(change)


@presenter("POST claims/{number}")
async def answer_claim(host: ClassHost, number: int, pupil: int | None = None, is_new: bool = False) -> Shown:
    """Give the device that pupil's place, or a new one. With neither, turn it away."""
    moves = {} if pupil is None else await host.store.count_moves(host.room)

    def change(room: Classroom, finished: set[str]) -> Classroom:
        device = roster.claimant(room, number)
        if pupil is None and not is_new:
            return roster.withdraw_claim(room, device)
        room = roster.grant_claim(room, device, pupil, moves)
        return whereabouts.go(room, room.member_with(device), "lesson", time.time(), finished)

    return await host.seat(change)


# The lesson


@presenter("POST seating")
async def seat_everyone(
    host: ClassHost,
    game: Short,
    size: int,
    level: Short = "easy",
    board: Short | Json | None = None,
    options: Json | None = None,
    absent: Annotated[list[int], Most(MAX_PUPILS)] | None = None,
) -> Shown:
    games = await host.compute(lesson.plan_games, game, size, level, board, options)
    return await host.act(lambda room: lesson.seat_everyone(room, games, absent or ()))


@presenter("POST seating/again")
async def seat_again(host: ClassHost) -> Shown:
    return await host.act(lesson.seat_again)


@presenter("POST pupils/{pupil}/place")
async def move(host: ClassHost, pupil: int, table: int | None, seat: int = 0) -> Shown:
    return await host.seat(lambda room, finished: lesson.move(room, pupil, table, seat, finished))


@presenter("POST pupils/{pupil}/bot")
async def set_replaced(host: ClassHost, pupil: int, on: bool) -> Shown:
    return await host.seat(lambda room, finished: lesson.set_replaced(room, pupil, on, finished))


@presenter("POST start")
async def start(host: ClassHost) -> Shown:
    return await host.act(lambda room: lesson.start(room, time.time()))


@presenter("POST race", limit="jobs")
async def start_race(host: ClassHost, pegs: int, seconds: Seconds | None = None) -> Shown:
    check_open(host.room)
    picture, _, best, answer = await _pose(host, pegs)
    posed = Race(race.load_puzzles().draw(picture), picture, best, answer, time.time())
    return await host.act(lambda room: lesson.start_race(room, posed, seconds))


async def _pose(host: ClassHost, size: int) -> Posed:
    """From a secret seed: the daily and numbered puzzles show their answers to anyone."""
    return Posed(*await host.run(race.load_puzzles().pose, new_id(), size, seconds=120))


@presenter("POST pause")
async def pause(host: ClassHost, on: bool) -> Shown:
    return await host.act(lambda room: lesson.pause(room, on, time.time()))


@presenter("POST limit")
async def limit_time(host: ClassHost, seconds: Seconds | None = None) -> Shown:
    return await host.act(lambda room: lesson.limit_time(room, seconds, time.time()))


@presenter("POST stop")
async def stop(host: ClassHost, at_once: bool = False) -> Shown:
    return await host.act(lambda room: lesson.stop(room, at_once))


@presenter("POST close")
async def close(host: ClassHost) -> Shown:
    return await host.act(lesson.close)


# Homework. `due_at` is in seconds since 1970: the teacher's browser works it out, in their time zone.


@teacher("POST homework/game")
async def assign_game(
    host: ClassHost,
    request_id: Short,
    due_at: float,
    game: Short,
    level: Short = "easy",
    board: Short | None = None,
    options: Json | None = None,
    practice: Json | None = None,
) -> Shown:
    now = time.time()
    games = replace(lesson.plan_games(game, _HOMEWORK_SEATS, level, board, options), started_at=now)
    french = await _take_french(host, USUAL_IN_A_CLASS if practice is None else practice)
    task = Homework(request_id, now, due_at, games, french)
    return await host.act(lambda room: homework.assign(room, task))


@teacher("POST homework/puzzles")
async def assign_puzzles(
    host: ClassHost,
    request_id: Short,
    due_at: float,
    count: Annotated[int, Least(1), Most(homework.MAX_PUZZLES)],
    pegs: int,
) -> Shown:
    homework.check_may_assign(check_open(host.room), due_at, time.time())
    host.limit("jobs", count)
    posed = [await _pose(host, pegs) for _ in range(count)]
    puzzles = tuple(Puzzle(each.picture, each.goal, each.best) for each in posed)
    task = Homework(request_id, time.time(), due_at, puzzles=puzzles)
    return await host.act(lambda room: homework.assign(room, task))


@teacher("POST homework/{number}/due")
async def set_due_date(host: ClassHost, number: int, due_at: float) -> Shown:
    return await host.act(lambda room: homework.set_due_date(room, number, due_at, time.time()))


@teacher("POST homework/{number}/close")
async def withdraw(host: ClassHost, number: int) -> Shown:
    await host.store.with_finished_homework(host.room)
    return await host.act(lambda room: homework.withdraw(room, number))


# Word lists, evidence and results


@teacher("GET lists", limit="replays")
async def get_lists(host: ClassHost) -> WordLists:
    found = await host.services.database.read(answer_rows.load_lists, host.room.id)
    return {"lists": [words.to_data() for words in found]}


@teacher("POST lists", status=204, limit="changes")
async def save_list(host: ClassHost, words: Json) -> None:
    checked = await host.compute(WordList.from_field, Field(words))
    await host.store.write_french(host.room.id, answer_rows.save_list, checked.id, checked)


@teacher("POST lists/delete", status=204, limit="changes")
async def delete_list(host: ClassHost, list_id: Short) -> None:
    await host.store.write_french(host.room.id, answer_rows.save_list, list_id, None)


@teacher("POST french/typed/erase", status=204, limit="changes")
async def erase_typed(host: ClassHost) -> None:
    await host.store.write_french(host.room.id, answer_rows.erase_typed)


@teacher("GET evidence", limit="replays")
async def get_evidence(host: ClassHost, since: Annotated[int, Least(0), Most(10**12)] = 0) -> Evidence:
    tallies, unsure = await _read_evidence(host, since, _MOST_UNSURE_SHOWN)
    return {
        "pupils": [{"pupil": pupil, **tally.to_data()} for pupil, tally in tallies.items()],
        "words": evidence.list_hardest_words(tallies.values()),
        "unsure": [{"name": name, **answer} for name, answer in unsure],
    }


async def _read_evidence(
    host: ClassHost, since: float, most: int
) -> tuple[dict[int, Tally], list[tuple[str, UnsureAnswer]]]:
    """Each member's tally by their id, and the latest answers that we could not mark, each with a name."""
    room, read = host.room, host.services.database.read
    found = results.add_up(room, await read(answer_rows.by_pupil, room.id, since))
    unsure = await read(answer_rows.list_unsure, room.id, since, most)
    named = [(pupil.name, answer) for number, answer in unsure if (pupil := room.member(number))]
    return {pupil.id: found.get(pupil.id, Tally()) for pupil in room.members}, named


@teacher("GET results", limit="replays")
async def get_results(host: ClassHost, first: Number = 1, last: Number = MAX_ACTIVITIES) -> Results:
    found = await host.store.read_results(host.room, range(first, last + 1))
    return {"results": await host.compute(lambda: [results.show(each, with_french=True) for each in found])}


@presenter("GET scores", limit="replays")
async def get_scores(host: ClassHost) -> Results:
    """Of the activity on the screen, for the whole room to see."""
    number = host.room.current.number if host.room.current else 0
    found = await host.store.read_results(host.room, range(number, number + 1))
    return {"results": [results.show(each, with_french=False) for each in found]}


@teacher("GET results.csv", limit="prints")
async def get_sheet(host: ClassHost, zone: Short = "UTC") -> Response:
    found = await host.store.read_results(host.room)
    sheet = await host.compute(exports.as_csv, found, host.language, _read_zone(zone))
    return Response(sheet, media_type="text/csv")


@teacher("GET results.xlsx", limit="prints")
async def get_workbook(host: ClassHost, zone: Short = "UTC") -> Response:
    found = await host.store.read_results(host.room)
    tallies, unsure = await _read_evidence(host, 0, _MOST_UNSURE_EXPORTED)
    named = {host.room.pupils[pupil].name: tally for pupil, tally in tallies.items()}
    book = await host.compute(exports.as_workbook, found, named, host.language, _read_zone(zone), unsure)
    return Response(book, media_type=_WORKBOOK)


def _read_zone(name: str) -> tzinfo:
    """A browser may name a zone that this server has not heard of. The headings say which was used."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


router = APIRouter()
add_operations(router, presenter, presenter.admit)
add_operations(router, teacher, teacher.admit)
