"""A class's French in the database: a row for each answer, and for each word list."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, text, update

from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field
from fildefer.french.evidence import Tally, UnsureAnswer
from fildefer.french.lexicon import fold
from fildefer.french.practice import Answer, Due, make_older_answer, update_due
from fildefer.french.word_lists import WordList
from fildefer.server.storage.engines import ask_for_scrub
from fildefer.server.storage.rows import batches, report_damage
from fildefer.server.storage.schema import class_answers, class_word_lists

MAX_LISTS = 100
# The words that are due are those missed in so many of a pupil's latest answers.
_REMEMBERED_ANSWERS = 300

_row, _list = class_answers.c, class_word_lists.c
# Both databases read this alike, which SQLAlchemy's two dialect-specific inserts do not.
_INSERT = text(
    f"INSERT INTO class_answers ({', '.join(_row.keys())}) VALUES (:{', :'.join(_row.keys())})"
    " ON CONFLICT DO NOTHING"
)


def add(
    connection: Connection, class_id: str, table_id: str, seat: int, pupil: int, number: int, answer: Answer
) -> None:
    """Store an answer, unless that number is taken. Its sentences may name pupils, so are kept apart."""
    detail = json.dumps(replace(answer, person="", given="", model="").to_data())
    typed = f"{answer.given}\n{answer.model}" if answer.verdict == "unsure" else None
    key = {"class_id": class_id, "table_id": table_id, "seat": seat, "pupil": pupil, "number": number}
    facts = {"step": answer.ask.step, "is_right": answer.is_right, "missed": " ".join(answer.missed)}
    connection.execute(_INSERT, key | facts | {"answered_at": answer.at, "detail": detail, "typed": typed})


def recall(
    connection: Connection, class_id: str, table_id: str, seat: int, ids: Sequence[int]
) -> tuple[list[Answer], int, Due]:
    """The answers that a pupil gave in one seat, the number for their next, and their words that are due."""
    theirs = select(class_answers).where(_row.class_id == class_id, _row.pupil.in_(ids))
    is_here = (_row.table_id == table_id) & (_row.seat == seat) & _row.pupil.in_(ids)
    here = connection.execute(select(class_answers).where(is_here).order_by(_row.number, _row.pupil)).all()
    latest = theirs.order_by(_row.answered_at.desc(), _row.number.desc()).limit(_REMEMBERED_ANSWERS)
    due = update_due({}, map(_read_answer, reversed(connection.execute(latest).all())))
    return list(map(_read_answer, here)), here[-1].number + 1 if here else 0, due


def _read_answer(row: Row[Any]) -> Answer:
    """From its columns if it has no detail that can be read."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        return Answer.from_data({"person": ""} | json.loads(row.detail))
    return make_older_answer("", row.answered_at, row.step, row.is_right, str(row.missed).split(), row.number)


def list_unsure(
    connection: Connection, class_id: str, since: float, most: int
) -> list[tuple[int, UnsureAnswer]]:
    """Each with its pupil's id, the latest first."""
    query = select(_row.pupil, _row.answered_at, _row.typed).order_by(_row.answered_at.desc()).limit(most)
    is_wanted = (_row.class_id == class_id) & (_row.answered_at >= since) & _row.typed.is_not(None)
    found = (
        (pupil, at, *str(both).partition("\n"))
        for pupil, at, both in connection.execute(query.where(is_wanted))
    )
    return [(pupil, {"at": int(at), "typed": typed, "model": model}) for pupil, at, typed, _, model in found]


def erase_typed(connection: Connection, class_id: str, names: Collection[str] | None = None) -> None:
    """All that was typed, or only what holds a word of these names. The answers still count."""
    is_typed = (_row.class_id == class_id) & _row.typed.is_not(None)
    texts = set(connection.scalars(select(_row.typed).where(is_typed)))
    if names is not None:
        struck = _list_words(" ".join(names))
        texts = {typed for typed in texts if struck & _list_words(typed)}
    for some in batches(texts):
        connection.execute(update(class_answers).where(is_typed, _row.typed.in_(some)).values(typed=None))
    if texts:
        ask_for_scrub(connection)


def _list_words(written: str) -> set[str]:
    return set(re.findall(r"\w{2,}", fold(written.casefold())))


def load_lists(connection: Connection, class_id: str) -> list[WordList]:
    """A damaged one is left out."""
    found = []
    for state in connection.scalars(select(_list.state).where(_list.class_id == class_id)):
        try:
            found.append(WordList.from_field(Field(json.loads(state))))
        except (ValueError, TypeError, BadInput) as error:
            report_damage("word list of class", class_id, error)
    return found


def save_list(connection: Connection, class_id: str, list_id: str, words: WordList | None) -> None:
    """With None, delete it."""
    connection.execute(delete(class_word_lists).where(_list.class_id == class_id, _list.id == list_id))
    if words is None:
        return
    if connection.execute(select(func.count()).where(_list.class_id == class_id)).scalar_one() >= MAX_LISTS:
        raise Refusal("too_many_lists", limit=MAX_LISTS)
    state = json.dumps(words.to_data())
    connection.execute(insert(class_word_lists).values(class_id=class_id, id=list_id, state=state))


def by_pupil(connection: Connection, class_id: str, since: float) -> dict[int, Tally]:
    """The tally of each pupil who has answered since then."""
    is_wanted = (_row.class_id == class_id) & (_row.answered_at >= since)
    return {pupil: tally for (pupil,), tally in _tallies(connection, is_wanted, _row.pupil).items()}


def by_seat(connection: Connection, table_ids: Collection[str]) -> dict[tuple[str, int], dict[int, Tally]]:
    """For each seat of these tables, the tally of each pupil who answered there."""
    found: dict[tuple[str, int], dict[int, Tally]] = {}
    for some in batches(table_ids):
        tallies = _tallies(connection, _row.table_id.in_(some), _row.table_id, _row.seat, _row.pupil)
        for (table_id, seat, pupil), tally in tallies.items():
            found.setdefault((table_id, seat), {})[pupil] = tally
    return found


def _tallies(
    connection: Connection, is_wanted: ColumnElement[bool], *keys: ColumnElement[Any]
) -> dict[tuple[Any, ...], Tally]:
    alike = (*keys, _row.is_right, _row.missed)
    found: dict[tuple[Any, ...], Tally] = defaultdict(Tally)
    query = select(*alike, func.count()).where(is_wanted).group_by(*alike)
    for *key, is_right, missed, count in connection.execute(query):
        found[tuple(key)].add(is_right, str(missed).split(), count)
    return found
