"""Takes in pupils' answers, and gathers the results and evidence that the teacher asks for."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy.exc import IntegrityError

from fildefer.classrooms import results
from fildefer.classrooms.classroom import Classroom
from fildefer.classrooms.evidence import Answer, Tally, known_words
from fildefer.core.errors import Refusal
from fildefer.server.classes import answer_rows
from fildefer.server.classes.store import ClassStore, skipping_lost_table
from fildefer.server.live.services import Services
from fildefer.tables.table import Table
from fildefer.tables.views import summary


class Reports:
    """Every process hears of new answers on the bus's topic "class_answers", as `{id}`."""

    def __init__(self, services: Services, store: ClassStore) -> None:
        self._services = services
        self._store = store

    async def add_answers(self, room: Classroom, token_hash: str, answers: Sequence[Answer]) -> None:
        """Store a pupil's answers. One for a move that was never theirs is dropped, and the rest are kept."""
        ids, kept = room.ids_of(room.member_with(token_hash)), []
        for table_id in {answer.table_id for answer in answers}:
            with skipping_lost_table():
                table = await self._services.tables.get(table_id)
                kept += [
                    _with_known_words(each)
                    for each in answers
                    if (each.table_id, table.class_id) == (table_id, room.id)
                    and _is_for_own_move(each, table, ids, token_hash)
                ]
        if not kept:
            return
        write = partial(answer_rows.add, class_id=room.id, ids=ids, answers=kept, now=time.time())
        try:
            await self._services.database.write(write)
        except IntegrityError:
            raise Refusal("no_such_class") from None
        self._services.bus.publish("class_answers", {"id": room.id})

    async def tallies(self, room: Classroom, since: float = 0) -> dict[int, Tally]:
        """By pupil, for everyone who is in the class."""
        found = await self._services.database.read(
            partial(answer_rows.by_pupil, class_id=room.id, since=since)
        )
        found = results.add_up(room, found)
        return {pupil.id: found.get(pupil.id, Tally()) for pupil in room.members}

    async def results(self, room: Classroom, numbers: range | None = None) -> list[results.Result]:
        """The results of the activities with these numbers, or of all."""
        numbers = range(1, room.played + 1) if numbers is None else numbers
        room = await self._store.with_history(await self._store.with_finished_homework(room), numbers)
        tables = self._services.tables
        table_ids = results.table_ids(each for each in room.activities if each.number in numbers)
        summaries = {table["id"]: table for table in await tables.summaries(table_ids)}
        for table_id, stored in summaries.items():
            if stored.get("shares") is None:  # Stored by a release that did not count each holder's moves.
                with skipping_lost_table():
                    summaries[table_id] = summary(await tables.get(table_id))
        tallies = await self._services.database.read(partial(answer_rows.by_seat, table_ids=table_ids))
        return await asyncio.to_thread(results.results_of, room, numbers, summaries, tallies)


def _is_for_own_move(answer: Answer, table: Table, ids: list[int], token_hash: str) -> bool:
    """Whether the pupil's seat made that move, or is to make it. An old table knows only their token."""
    seats = {table.seat_with(token_hash), *(holder.seat for holder in table.holders if holder.pupil in ids)}
    movers = [*table.movers, table.state.to_move]
    return answer.seat in seats and answer.ply < len(movers) and movers[answer.ply] == answer.seat


def _with_known_words(answer: Answer) -> Answer:
    if answer.step == "read":
        return replace(answer, is_right=None, missed=())
    return replace(answer, missed=tuple(known_words(answer.missed)))
