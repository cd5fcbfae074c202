"""Gathers the results and evidence that the teacher asks for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from fildefer.classrooms import results
from fildefer.classrooms.classroom import Classroom, Pupil
from fildefer.core.errors import Refusal
from fildefer.french.evidence import Tally, UnsureAnswer
from fildefer.french.word_lists import WordList
from fildefer.server.classes import answer_rows
from fildefer.server.classes.store import ClassStore, skipping_lost_table
from fildefer.server.live.services import Services
from fildefer.tables.views import summary


class Reports:
    """Every process hears of new answers on the bus's topic "class_answers", as `{id}`."""

    def __init__(self, services: Services, store: ClassStore) -> None:
        self._services = services
        self._store = store

    async def write(self, room: Classroom, write: Callable[[Connection], None]) -> None:
        """Change the class's answers or lists."""
        try:
            await self._services.database.write(write)
        except IntegrityError:
            raise Refusal("no_such_class") from None
        self._services.bus.publish("class_answers", {"id": room.id})

    async def keep_list(self, room: Classroom, words: WordList | None) -> None:
        """Put a list on the class's shelf. A full shelf does not stop it being used."""
        if words:
            with suppress(Refusal):
                await self.write(
                    room, lambda connection: answer_rows.save_list(connection, room.id, words.id, words)
                )

    async def list_unsure(self, room: Classroom, since: float, most: int) -> list[tuple[Pupil, UnsureAnswer]]:
        read = partial(answer_rows.list_unsure, class_id=room.id, since=since, most=most)
        found = await self._services.database.read(read)
        return [(pupil, answer) for number, answer in found if (pupil := room.member(number))]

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
