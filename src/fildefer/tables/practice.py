"""French at a table outside a class: setting it, asking, answering and each player's report."""

import time
from dataclasses import replace
from typing import Annotated, TypedDict

from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.core.grids import Picks, Separator
from fildefer.core.operations import Count, Encoded, Host, Most, Operations, Short
from fildefer.french import evidence, list_reading
from fildefer.french.evidence import TallyData, UnsureAnswer
from fildefer.french.list_reading import PastedWords
from fildefer.french.practice import (
    MAX_DUE,
    Answer,
    Due,
    French,
    Practice,
    StepOrNone,
    make_older_answer,
    update_due,
)
from fildefer.french.questions import Step
from fildefer.tables import prompts
from fildefer.tables.keys import hash_token
from fildefer.tables.operations import TableHost
from fildefer.tables.prompts import Given, Learner, Offer, PromptKey, Reply, SpokenTurn, Turn
from fildefer.tables.table import Table
from fildefer.tables.views import View

DeviceDue = Annotated[Due, Most(MAX_DUE)]

operation = OPERATIONS = Operations()


class OlderAnswer(TypedDict):
    """As release 1.0 kept it in the browser. `at` is in milliseconds."""

    holder: int
    step: Step
    is_right: bool | None
    missed: Annotated[list[Short], Most(8)]
    sentence: Annotated[str, Most(400)]
    at: float


class Report(TypedDict):
    """One person's French in one game. `holder` is theirs, and `at` is when they last answered."""

    holder: int
    at: int
    steps: list[Step]
    tally: TallyData
    to_revise: list[str]
    unsure: list[UnsureAnswer]


class Reports(TypedDict):
    reports: list[Report]


class SpokenTurns(TypedDict):
    turns: list[SpokenTurn]


@operation("GET ui/tables/{table_id}/french/sentences", limit="replays")
async def get_sentences(host: TableHost, table_id: str, first: Count, last: Count) -> SpokenTurns:
    table = await host.load(table_id)
    table.game.require("sentences")
    return {"turns": await host.compute(prompts.word_turns, table, first, last)}


@operation("POST ui/word-lists/read", limit="replays")
async def read_word_list(
    host: Host, text: str, separator: Separator | None = None, picks: Picks | None = None
) -> PastedWords:
    return await host.compute(list_reading.read_words, text, separator, picks)


@operation("POST ui/tables/{table_id}/french", limit="changes")
async def set_french(host: TableHost, table_id: str, french: Json) -> Encoded[View]:
    def change(table: Table) -> Table:
        practice = _get_practice(table)
        if not table.is_owner(host.token):
            raise Refusal("wrong_token")
        chosen = French.from_data(french, [practice.french.words])
        return replace(table, practice=replace(practice, french=chosen, changed_at=time.time()))

    return host.show(await host.change(table_id, change))


@operation("POST ui/tables/{table_id}/french/step", limit="changes")
async def set_own_step(host: TableHost, table_id: str, step: StepOrNone | None) -> Encoded[View]:
    """With None, the player has the table's step again."""

    def change(table: Table) -> Table:
        practice, person = _get_practice(table), table.seats[table.seat_of(host.token)].person or ""
        if table.class_id:
            raise Refusal("class_forbids")
        steps = {other: own for other, own in practice.steps.items() if other != person}
        steps |= {person: step} if step else {}
        return replace(table, practice=replace(practice, steps=steps, changed_at=time.time()))

    return host.show(await host.change(table_id, change))


@operation("POST ui/tables/{table_id}/french/prompt", limit="changes")
async def get_prompt(host: TableHost, table_id: str, turn: Turn, due: DeviceDue | None = None) -> Offer:
    """`due` is what the device remembers of this player from other games."""
    learner = _find_learner(await host.load(table_id), host.token, due)
    return await host.compute(prompts.offer, learner, turn, host.language, time.time())


@operation("POST ui/tables/{table_id}/french/answer", limit="changes")
async def give_answer(
    host: TableHost, table_id: str, key: PromptKey, given: Given | None, due: DeviceDue | None = None
) -> Reply:
    learner = _find_learner(await host.load(table_id), host.token, due)
    reply, answer = await host.compute(prompts.take, learner, key, given, host.language, time.time())
    if answer is None:
        # The reply to the first try may have been lost.
        return reply | {"due": update_due(learner.due, learner.answers[key["number"] : key["number"] + 1])}

    def keep(table: Table) -> Table:
        practice = _get_practice(table)
        if sum(each.person == answer.person for each in practice.answers) != key["number"]:
            return table
        return replace(table, practice=replace(practice, answers=(*practice.answers, answer)))

    await host.change(table_id, keep)
    return reply | {"due": update_due(learner.due, [answer])}


@operation("POST ui/tables/{table_id}/french/reports", limit="replays")
async def get_reports(
    host: TableHost,
    table_id: str,
    tokens: Annotated[list[Short], Most(20)],
    older: Annotated[list[OlderAnswer], Most(5000)],
) -> Reports:
    """Of those whose seats' `tokens` are given. Whoever laid the table gets everyone's."""
    table = await host.load(table_id)
    persons = {holder.id: holder.person for holder in table.holders if holder.person}
    seats = [table.seat_with(hash_token(token)) for token in tokens]
    own = {table.seats[seat].person for seat in seats if seat is not None}
    answers = [_upgrade(each, persons[each["holder"]]) for each in older if each["holder"] in persons]
    answers += [
        each for each in _get_practice(table).answers if each.person in own or table.is_owner(host.token)
    ]
    reports: list[Report] = []
    for person, holder in {person: holder for holder, person in persons.items()}.items():
        if theirs := [each for each in answers if each.person == person]:
            reports.append(
                {
                    "holder": holder,
                    "at": theirs[-1].at,
                    "steps": list(dict.fromkeys(each.ask.step for each in theirs)),
                    "tally": evidence.count_answers(theirs).to_data(),
                    "to_revise": list(
                        dict.fromkeys(each.model for each in theirs if each.verdict == "wrong" and each.model)
                    ),
                    "unsure": evidence.list_unsure(theirs),
                }
            )
    return {"reports": reports}


def _get_practice(table: Table) -> Practice:
    """A table of homework by link has its own French, which nobody may change."""
    if table.class_id and not table.practice:
        raise Refusal("class_forbids")
    table.game.require("sentences")
    return table.practice or Practice()


def _find_learner(table: Table, token: str, due: Due | None) -> Learner:
    practice, seat = _get_practice(table), table.seat_of(token)
    person = table.seats[seat].person
    answers = [answer for answer in practice.answers if answer.person == person]
    due = update_due({}, answers) if due is None else due
    return Learner(table, seat, practice.get_french(person), answers, due, keeps_typing=bool(table.class_id))


def _upgrade(older: OlderAnswer, person: str) -> Answer:
    answer = make_older_answer(person, older["at"] / 1000, older["step"], older["is_right"], older["missed"])
    return replace(answer, model=older["sentence"])
