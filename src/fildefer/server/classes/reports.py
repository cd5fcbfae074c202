"""Takes in pupils' answers, and gathers the results and evidence that the teacher asks for."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy.exc import IntegrityError

from fildefer import text
from fildefer.classrooms import results
from fildefer.classrooms.classroom import Classroom
from fildefer.classrooms.evidence import Answer, Tally
from fildefer.core.errors import Refusal
from fildefer.server.classes import answer_rows
from fildefer.server.classes.store import ClassStore, skipping_lost_table
from fildefer.server.live.services import Services
from fildefer.tables.table import Table
from fildefer.tables.views import summary

# An answer may be for a move that has since been taken back, or that is the last of several sent together.
_PLIES_AHEAD = 100
_WORD_KEYS = ("glossary.", "word.")


class Reports:
    """Every process hears of new answers on the bus's topic "class_answers", as `{id}`."""

    def __init__(self, services: Services, store: ClassStore) -> None:
        self._services = services
        self._store = store

    async def add_answers(self, room: Classroom, token_hash: str, answers: Sequence[Answer]) -> None:
        """Store a pupil's answers. One for a seat that was never theirs is dropped, and the rest are kept."""
        pupil, kept = room.member_with(token_hash).id, []
        for table_id in {answer.table_id for answer in answers}:
            with skipping_lost_table():
                table = await self._services.tables.get(table_id)
                seats = _seats_of(table, pupil, token_hash) if table.class_id == room.id else set()
                kept += [
                    _with_known_words(each)
                    for each in answers
                    if each.table_id == table_id
                    and each.seat in seats
                    and each.ply <= len(table.moves) + _PLIES_AHEAD
                ]
        if not kept:
            return
        write = partial(answer_rows.add, class_id=room.id, pupil=pupil, answers=kept, now=time.time())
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
        return {pupil.id: found.get(pupil.id, Tally()) for pupil in room.members}

    async def results(self, room: Classroom, numbers: range | None = None) -> list[results.Result]:
        """The results of the activities with these numbers, or of all. A damaged table is left out."""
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


def _seats_of(table: Table, pupil: int, token_hash: str) -> set[int | None]:
    """The seats that the pupil holds or has held. A table of an earlier release knows only their token."""
    return {table.seat_with(token_hash), *(holder.seat for holder in table.holders if holder.pupil == pupil)}


def _with_known_words(answer: Answer) -> Answer:
    """Only the catalogue's words reach the teacher, never text of a pupil's own."""
    if answer.step == "read":
        return replace(answer, is_right=None, missed=())
    known = {word for word in answer.missed if word.startswith(_WORD_KEYS) and word in text.catalogue("fr")}
    return replace(answer, missed=tuple(sorted(known)))
