"""A class's French: questions asked and marked here, the teacher's word lists, and the evidence."""

import re
import time
from functools import partial
from typing import Annotated, NotRequired, TypedDict

from fildefer.core.errors import Refusal
from fildefer.core.fields import Field
from fildefer.core.game import Json
from fildefer.core.operations import Least, Most, Short
from fildefer.french import evidence, glossary
from fildefer.french.evidence import HardWord, TallyData, UnsureAnswer
from fildefer.french.practice import Answer, make_older_answer
from fildefer.french.questions import Step
from fildefer.french.word_lists import WordList, WordListData
from fildefer.server.classes import answer_rows
from fildefer.server.http.classrooms.host import ClassHost, anyone, check_open, teacher
from fildefer.tables import prompts
from fildefer.tables.prompts import Given, Learner, Offer, PromptKey, Reply, Turn

# The workbook has more.
_MOST_UNSURE_SHOWN = 200
_UNSENT_ID = re.compile(r"([\w-]{22})\.([0-9]{1,6})\.([0-9]{1,2})")


class UnsentAnswer(TypedDict):
    """As release 1.0 kept it in a browser. `id` has its table, move and seat."""

    id: Short
    step: Step
    is_right: bool | None
    missed: NotRequired[Annotated[list[Short], Most(8)]]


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


@anyone("POST french/prompt")
async def get_prompt(host: ClassHost, table_id: Short, turn: Turn) -> Offer:
    learner, _ = await _find_learner(host, table_id)
    return await host.compute(prompts.offer, learner, turn, host.language, time.time())


@anyone("POST french/answer")
async def give_answer(host: ClassHost, table_id: Short, key: PromptKey, given: Given | None) -> Reply:
    learner, number = await _find_learner(host, table_id)
    reply, answer = await host.compute(prompts.take, learner, key, given, host.language, time.time())
    if answer:
        await _keep(host, table_id, learner.seat, number, answer)
    return reply


async def _keep(host: ClassHost, table_id: str, seat: int, number: int, answer: Answer) -> None:
    where = (host.room.id, table_id, seat, host.room.member_with(host.token_hash).id, number)
    await host.reports.write(host.room, lambda connection: answer_rows.add(connection, *where, answer))


async def _find_learner(host: ClassHost, table_id: str) -> tuple[Learner, int]:
    """With the number under which their next answer is stored."""
    host.limit("changes")
    room, table = check_open(host.room), await host.load(table_id)
    pupil = room.member_with(host.token_hash)
    if table.class_id != room.id:
        raise Refusal("wrong_token")
    table.game.require("sentences")
    seat = table.seat_of(host.token)
    task = next((each for each in room.homework if each.games and table_id in each.games.table_ids), None)
    recall = partial(
        answer_rows.recall, class_id=room.id, table_id=table_id, seat=seat, ids=room.ids_of(pupil)
    )
    answers, number, due = await host.services.database.read(recall)
    return Learner(table, seat, room.get_french(pupil, task), answers, due), number


@anyone("POST french/unsent", status=204)
async def add_unsent(host: ClassHost, answers: Annotated[list[UnsentAnswer], Most(500)]) -> None:
    """A browser's marking is believed only at a table that release 1.0 laid, for the pupil's own moves."""
    host.limit("changes", len(answers))
    room = host.room
    ids = room.ids_of(room.member_with(host.token_hash))
    for each in answers:
        if not (found := _UNSENT_ID.fullmatch(each["id"])) or found[1] not in room.older_tables:
            continue
        table, ply, seat = await host.load(found[1]), int(found[2]), int(found[3])
        own = {table.seat_with(host.token_hash), *(held.seat for held in table.holders if held.pupil in ids)}
        if seat in own and [*table.movers, table.to_move][ply : ply + 1] == [seat]:
            missed = filter(glossary.entry, each.get("missed", ()))
            answer = make_older_answer("", time.time(), each["step"], each["is_right"], missed, ply)
            await _keep(host, table.id, seat, ply, answer)


@teacher("GET evidence", limit="replays")
async def get_evidence(host: ClassHost, since: Annotated[int, Least(0), Most(10**12)] = 0) -> Evidence:
    tallies = await host.reports.tallies(host.room, since)
    unsure = await host.reports.list_unsure(host.room, since, _MOST_UNSURE_SHOWN)
    return {
        "pupils": [{"pupil": pupil, **tally.to_data()} for pupil, tally in tallies.items()],
        "words": evidence.list_hardest_words(tallies.values()),
        "unsure": [{"name": pupil.name, **answer} for pupil, answer in unsure],
    }


@teacher("POST french/typed/erase", status=204, limit="changes")
async def erase_typed(host: ClassHost) -> None:
    await host.reports.write(host.room, partial(answer_rows.erase_typed, class_id=host.room.id))


@teacher("GET lists", limit="replays")
async def get_lists(host: ClassHost) -> WordLists:
    found = await host.services.database.read(partial(answer_rows.load_lists, class_id=host.room.id))
    return {"lists": [words.to_data() for words in found]}


@teacher("POST lists", status=204, limit="changes")
async def save_list(host: ClassHost, words: Json) -> None:
    checked = await host.compute(WordList.from_field, Field(words))
    await host.reports.write(
        host.room, partial(answer_rows.save_list, class_id=host.room.id, list_id=checked.id, words=checked)
    )


@teacher("POST lists/delete", status=204, limit="changes")
async def delete_list(host: ClassHost, list_id: Short) -> None:
    await host.reports.write(
        host.room, partial(answer_rows.save_list, class_id=host.room.id, list_id=list_id, words=None)
    )
